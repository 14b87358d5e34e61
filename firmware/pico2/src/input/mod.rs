//! Buttons, sampled by an interrupt a thousand times a second however slow the frame is.

mod buttons;
mod debounce;

use core::cell::RefCell;

use cortex_m::peripheral::NVIC;
use critical_section::Mutex;
use rp235x_hal::Sio;
use rp235x_hal::fugit::MicrosDurationU32;
use rp235x_hal::pac::{Interrupt, interrupt};
use rp235x_hal::timer::{Alarm, Alarm0, CopyableTimer0};

pub use buttons::{Button, Buttons};
use debounce::Debouncer;

use crate::Board;
use crate::chip::pins;

const SAMPLE_PERIOD: MicrosDurationU32 = MicrosDurationU32::millis(1);

static GPIOS: Mutex<RefCell<Debouncer>> = Mutex::new(RefCell::new(Debouncer::new()));
static ALARM: Mutex<RefCell<Option<Alarm0<CopyableTimer0>>>> = Mutex::new(RefCell::new(None));

#[interrupt]
fn TIMER0_IRQ_0() {
    critical_section::with(|token| ALARM.borrow_ref_mut(token).as_mut().map(wind));
    with_debouncer(|gpios| gpios.sample(!Sio::read_bank0()));
}

fn wind(alarm: &mut Alarm0<CopyableTimer0>) {
    alarm.clear_interrupt();
    alarm
        .schedule(SAMPLE_PERIOD)
        .expect("the period is within the alarm's range");
}

fn with_debouncer<T>(action: impl FnOnce(&mut Debouncer) -> T) -> T {
    critical_section::with(|token| action(&mut GPIOS.borrow_ref_mut(token)))
}

/// The buttons of one board.
pub struct Keypad {
    pins: [Option<u8>; Button::COUNT],
}

impl Keypad {
    /// Sets up the board's button pins and starts sampling them.
    #[expect(unsafe_code, reason = "enabling an interrupt")]
    pub fn start(board: &Board, mut alarm: Alarm0<CopyableTimer0>) -> Self {
        for pin in board.button_pins.into_iter().flatten() {
            pins::pull_up(pin);
            with_debouncer(|gpios| gpios.watch(1 << pin));
        }
        alarm.enable_interrupt();
        wind(&mut alarm);
        critical_section::with(|token| ALARM.replace(token, Some(alarm)));
        // SAFETY: the handler reaches its data only through critical sections.
        unsafe { NVIC::unmask(Interrupt::TIMER0_IRQ_0) };
        Self {
            pins: board.button_pins,
        }
    }

    /// The buttons held, as of the oldest change not yet read.
    pub fn read(&mut self) -> Buttons {
        self.buttons_on(with_debouncer(Debouncer::read))
    }

    /// The buttons that are down at this moment, ignored ones included.
    pub fn down(&self) -> Buttons {
        self.buttons_on(with_debouncer(|gpios| gpios.down()))
    }

    /// Forgets past presses, and ignores each button that is down until it comes up.
    pub fn start_afresh(&mut self) {
        with_debouncer(Debouncer::start_afresh);
    }

    /// The buttons that the board has.
    pub fn fitted(&self) -> Buttons {
        self.buttons_on(u32::MAX)
    }

    fn buttons_on(&self, gpios: u32) -> Buttons {
        let is_on =
            |button: &Button| self.pins[*button as usize].is_some_and(|pin| gpios >> pin & 1 != 0);
        Button::ALL.into_iter().filter(is_on).collect()
    }
}
