//! The power key of a board that runs on a battery.
//!
//! The key itself connects the battery, but only while it is held. From then on an output must.

use embedded_hal::digital::PinState;

use crate::chip::pins::{self, Output};
use crate::input;

/// How long the key is held to switch off.
const SWITCH_OFF_MICROS: u64 = 1_000_000;

/// How long the press that switched the board on must last to open the test screen. The program
/// has been showing for two seconds by then, so nobody holds it that long just to be sure.
const TEST_SCREEN_MICROS: u64 = 3_000_000;

/// GPIO numbers.
#[derive(Clone, Copy, Debug)]
pub struct PowerPins {
    /// Low while the key is held.
    pub key: u8,
    /// Keeps the battery connected while it is high.
    pub latch: u8,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Gesture {
    HeldFromPowerUp,
    Tap,
    Hold,
}

#[derive(Clone, Copy)]
enum Press {
    None,
    /// Since power-up, which was at this time.
    First(u64),
    Since(u64),
    /// It has had its effect, and the key has yet to come up.
    Spent,
}

pub struct Power {
    key: u8,
    latch: Output,
    press: Press,
}

impl Power {
    /// Takes over from the finger on the key, so it must be the first thing that start-up does.
    pub fn latch(PowerPins { key, latch }: PowerPins) -> Self {
        let latch = pins::output(latch, PinState::High);
        input::watch(key);
        Self {
            key,
            latch,
            press: Press::None,
        }
    }

    /// Call it once the key has been sampled for a while. `started` is when the timer was.
    pub fn notice_first_press(&mut self, started: u64) {
        if input::is_down(self.key) {
            self.press = Press::First(started);
        }
    }

    /// What the key has done since the last call.
    pub fn gesture(&mut self, now: u64) -> Option<Gesture> {
        let gesture;
        (self.press, gesture) = match (self.press, input::is_down(self.key)) {
            (Press::None, true) => (Press::Since(now), None),
            (Press::First(start), true) if now - start >= TEST_SCREEN_MICROS => {
                (Press::Spent, Some(Gesture::HeldFromPowerUp))
            }
            (Press::Since(start), true) if now - start >= SWITCH_OFF_MICROS => {
                (Press::Spent, Some(Gesture::Hold))
            }
            (press, true) => (press, None),
            (Press::Since(_), false) => (Press::None, Some(Gesture::Tap)),
            (_, false) => (Press::None, None),
        };
        gesture
    }

    /// Lets go of the battery, so that the board dies when the key comes up. On USB it cannot, and
    /// this calls `wait` until the key is pressed again.
    pub fn switch_off(&mut self, mut wait: impl FnMut()) {
        pins::set(&mut self.latch, PinState::Low);
        for down in [true, false] {
            while input::is_down(self.key) == down {
                wait();
            }
        }
        pins::set(&mut self.latch, PinState::High);
    }
}
