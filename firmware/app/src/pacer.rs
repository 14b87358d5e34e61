//! Wall time decides how many ticks a frame runs, and nothing else.

use crate::TICKS_PER_SECOND;

const MICROS_PER_SECOND: u32 = 1_000_000;
/// The most wall time that one frame makes up for, in microseconds: six ticks.
const LONGEST_FRAME: u32 = 100_000;

/// How fast the app is being shown. The default is "not measured", which draws no readout.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Pace {
    frames_per_second: Option<u32>,
    slow: bool,
}

impl Pace {
    /// The frame rate, once a second of it has been measured.
    pub fn frames_per_second(self) -> Option<u32> {
        self.frames_per_second
    }

    /// Whether the device is too slow for real time, so that the scene plays slower.
    pub fn is_slow(self) -> bool {
        self.slow
    }
}

/// Turns elapsed time into a bounded number of ticks, and measures the frame rate.
#[derive(Clone, Debug, Default)]
pub struct Pacer {
    /// Time not yet spent, in millionths of a tick, so that no rounding builds up.
    owed: u32,
    second: Measurement,
    pace: Pace,
}

/// What has happened since the readout was last brought up to date.
#[derive(Clone, Debug, Default)]
struct Measurement {
    micros: u32,
    dropped_micros: u32,
    frames: u32,
}

impl Pacer {
    /// A pacer that owes no time.
    pub fn new() -> Self {
        Self::default()
    }

    /// Returns how many ticks to run, from 0 to 6, after `elapsed_micros` more of wall time.
    ///
    /// A call that returns more than 0 counts as a frame. Time beyond 0.1 s is dropped. Leave out
    /// any time for which the app was hidden.
    pub fn advance(&mut self, elapsed_micros: u32) -> u32 {
        let used = elapsed_micros.min(LONGEST_FRAME);
        self.owed += used * TICKS_PER_SECOND;
        let ticks = self.owed / MICROS_PER_SECOND;
        self.owed %= MICROS_PER_SECOND;

        let second = &mut self.second;
        second.micros = second.micros.saturating_add(elapsed_micros);
        second.dropped_micros = second.dropped_micros.saturating_add(elapsed_micros - used);
        second.frames += u32::from(ticks > 0);
        if second.micros >= MICROS_PER_SECOND {
            self.update_pace();
        }
        ticks
    }

    /// How long a front end may rest before [`advance`](Self::advance) has a tick for it.
    pub fn micros_to_next_tick(&self) -> u32 {
        (MICROS_PER_SECOND - self.owed).div_ceil(TICKS_PER_SECOND)
    }

    /// The readout to pass to [`App::draw`](crate::App::draw).
    pub fn pace(&self) -> Pace {
        self.pace
    }

    fn update_pace(&mut self) {
        let second = core::mem::take(&mut self.second);
        let millis = second.micros / 1000;
        let measured = (second.frames * 1000 + millis / 2) / millis;
        // A frame may fall on either side of the second's end. Ignoring that keeps a still
        // picture still.
        let rate = match self.pace.frames_per_second {
            _ if measured + 1 >= TICKS_PER_SECOND => TICKS_PER_SECOND,
            Some(shown) if shown.abs_diff(measured) <= 1 => shown,
            _ => measured,
        };
        self.pace = Pace {
            frames_per_second: Some(rate),
            slow: second.dropped_micros > second.micros / 50,
        };
    }
}
