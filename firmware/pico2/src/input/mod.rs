//! Buttons, sampled by the heartbeat.

mod buttons;
mod debounce;

use core::cell::RefCell;

use critical_section::Mutex;
use rp235x_hal::Sio;

pub use buttons::{Button, Buttons};
use debounce::Debouncer;

use crate::Board;
use crate::chip::pins;

static GPIOS: Mutex<RefCell<Debouncer>> = Mutex::new(RefCell::new(Debouncer::new()));

/// Sets up a pin that a switch connects to ground, and adds it to those that are sampled.
pub fn watch(pin: u8) {
    pins::pull_up(pin);
    with_debouncer(|gpios| gpios.watch(1 << pin));
}

/// Call it every millisecond.
pub fn sample() {
    with_debouncer(|gpios| gpios.sample(!Sio::read_bank0()));
}

/// Whether the switch on a watched pin is closed at this moment.
pub fn is_down(pin: u8) -> bool {
    with_debouncer(|gpios| gpios.down()) >> pin & 1 != 0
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
    pub fn start(board: &Board) -> Self {
        board.button_pins.into_iter().flatten().for_each(watch);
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
