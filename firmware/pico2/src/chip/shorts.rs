//! Lets go of any output that something is holding down.
//!
//! One display's outputs are another's buttons, and no display can be asked what it is. So with the
//! wrong firmware a press shorts an output to ground, and all that can be done is to notice it.

use core::sync::atomic::{AtomicU16, AtomicU32, Ordering::Relaxed};

use super::pins::{self, GPIO_COUNT, Level, Override};

/// How many samples must find a pin driven high and low all the same, with none that finds it high.
/// A sample can catch a fast pin on its way up, but not this many in a row.
const SAMPLES_TO_BE_SURE: u16 = 32;

/// A pin that floats says nothing of the short, so it is driven again after this many samples.
const SAMPLES_TO_REST: u16 = 1000;

/// A bit for each GPIO.
static GUARDED: AtomicU32 = AtomicU32::new(0);
static EVER_SHORTED: AtomicU32 = AtomicU32::new(0);

/// For each GPIO, the samples that found it held down, and then those for which it has floated.
static SAMPLES: [AtomicU16; GPIO_COUNT] = [const { AtomicU16::new(0) }; GPIO_COUNT];

/// Adds a pin to those that are sampled.
pub fn guard(pin: u8) {
    GUARDED.fetch_or(1 << pin, Relaxed);
}

/// A bit for each GPIO that has had to be let go since start-up.
pub fn found() -> u32 {
    EVER_SHORTED.load(Relaxed)
}

/// Call it every millisecond.
pub fn sample() {
    let mut unsampled = GUARDED.load(Relaxed);
    while unsampled != 0 {
        let pin = unsampled.trailing_zeros() as u8;
        unsampled &= unsampled - 1;
        let samples = &SAMPLES[usize::from(pin)];
        samples.store(sample_pin(pin, samples.load(Relaxed)), Relaxed);
    }
}

fn sample_pin(pin: u8, samples: u16) -> u16 {
    if samples < SAMPLES_TO_BE_SURE {
        return match pins::level(pin) {
            Level::High => 0,
            Level::Low => samples,
            Level::HeldDown => samples + 1,
        };
    }
    match samples - SAMPLES_TO_BE_SURE {
        0 => {
            pins::overrule(pin, Override::Floating);
            EVER_SHORTED.fetch_or(1 << pin, Relaxed);
            samples + 1
        }
        SAMPLES_TO_REST => {
            pins::overrule(pin, Override::None);
            0
        }
        _ => samples + 1,
    }
}
