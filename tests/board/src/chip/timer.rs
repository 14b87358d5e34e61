//! The microsecond timer and its first alarm.

const ALARM: u32 = 0x10;
const COUNT_HIGH: u32 = 0x24;
const COUNT_LOW: u32 = 0x28;
const ARMED: u32 = 0x20;
const RAISED: u32 = 0x3c;
const ENABLED: u32 = 0x40;
const FORCED: u32 = 0x44;

#[derive(Default)]
pub struct Timer {
    /// The count at which the alarm rings, while it is armed.
    alarm: Option<u64>,
    raised: bool,
    enabled: bool,
    forced: bool,
}

impl Timer {
    pub fn read(&self, offset: u32, count: u64) -> u32 {
        match offset {
            ALARM => self.alarm.unwrap_or_default() as u32,
            ARMED => self.alarm.is_some().into(),
            COUNT_HIGH => (count >> 32) as u32,
            COUNT_LOW => count as u32,
            RAISED => self.raised.into(),
            ENABLED => self.enabled.into(),
            FORCED => self.forced.into(),
            _ => panic!("the timer's register {offset:#x} is not modelled"),
        }
    }

    pub fn write(&mut self, offset: u32, value: u32, count: u64) {
        let first_alarm = value & 1 != 0;
        match offset {
            // Only the low half is compared, so an alarm set just too late rings in 71 minutes.
            ALARM => self.alarm = Some(count + u64::from(value.wrapping_sub(count as u32))),
            ARMED => self.alarm = self.alarm.filter(|_| !first_alarm),
            RAISED => self.raised &= !first_alarm,
            ENABLED => self.enabled = first_alarm,
            FORCED => self.forced = first_alarm,
            _ => panic!("the timer's register {offset:#x} is not modelled"),
        }
    }

    /// Whether the interrupt line is high, now that the timer has reached `count`.
    pub fn interrupts(&mut self, count: u64) -> bool {
        self.raised |= self.alarm.take_if(|alarm| count >= *alarm).is_some();
        self.enabled && (self.raised || self.forced)
    }
}
