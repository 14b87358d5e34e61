//! The one interrupt: a thousand times a second, however slow the frame is.

use core::cell::RefCell;

use cortex_m::peripheral::NVIC;
use critical_section::Mutex;
use rp235x_hal::fugit::MicrosDurationU32;
use rp235x_hal::pac::{Interrupt, interrupt};
use rp235x_hal::timer::{Alarm, Alarm0, CopyableTimer0};

use crate::chip::{shorts, uart};
use crate::{input, sensors};

const PERIOD: MicrosDurationU32 = MicrosDurationU32::millis(1);

static ALARM: Mutex<RefCell<Option<Alarm0<CopyableTimer0>>>> = Mutex::new(RefCell::new(None));

#[interrupt]
fn TIMER0_IRQ_0() {
    critical_section::with(|token| ALARM.borrow_ref_mut(token).as_mut().map(wind));
    input::sample();
    sensors::poll();
    shorts::sample();
    uart::pump();
}

#[expect(unsafe_code, reason = "enabling an interrupt")]
pub fn start(mut alarm: Alarm0<CopyableTimer0>) {
    alarm.enable_interrupt();
    wind(&mut alarm);
    critical_section::with(|token| ALARM.replace(token, Some(alarm)));
    // SAFETY: the handler reaches its data only through critical sections and atomics.
    unsafe { NVIC::unmask(Interrupt::TIMER0_IRQ_0) };
}

fn wind(alarm: &mut Alarm0<CopyableTimer0>) {
    alarm.clear_interrupt();
    alarm
        .schedule(PERIOD)
        .expect("the period is within the alarm's range");
}
