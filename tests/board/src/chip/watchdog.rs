//! The watchdog, whose reason and scratch registers outlive the restart that it causes.

use super::CYCLES_PER_MICRO;

const CONTROL: u32 = 0x00;
const LOAD: u32 = 0x04;
const REASON: u32 = 0x08;

const ENABLED: u32 = 1 << 30;
const TRIGGER: u32 = 1 << 31;

const TIMED_OUT: u32 = 1;
const FORCED: u32 = 2;

#[derive(Default)]
pub struct Watchdog {
    /// The three above, and eight scratch registers.
    registers: [u32; 11],
    runs_out: u64,
}

impl Watchdog {
    pub fn read(&self, offset: u32) -> u32 {
        self.registers[offset as usize / 4]
    }

    pub fn write(&mut self, offset: u32, value: u32, now: u64) {
        self.registers[offset as usize / 4] = value;
        if offset == LOAD {
            self.runs_out = now + u64::from(value) * CYCLES_PER_MICRO;
        }
    }

    /// Whether it restarts the chip now. If so, it records why and turns itself off.
    pub fn bites(&mut self, now: u64) -> bool {
        let reason = match self.read(CONTROL) {
            control if control & TRIGGER != 0 => FORCED,
            control if control & ENABLED != 0 && now >= self.runs_out => TIMED_OUT,
            _ => return false,
        };
        self.write(REASON, reason, now);
        self.write(CONTROL, 0, now);
        true
    }
}
