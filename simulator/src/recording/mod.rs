//! A run as text that people can read and edit. docs/simulator.md describes the format.

mod change;
mod error;
mod parse;
mod text;

use std::fmt;
use std::io::Read;

use tumblebox_app::{Input, TICKS_PER_SECOND};

use self::change::Change;
pub use self::error::RecordingError;
use crate::setup::Setup;

/// The version of the file format. It changes only when older programs could not read the file.
const FORMAT: u32 = 1;
/// Bytes kept free for the lines that are not input, and for the input line that crosses the mark.
const RESERVED_BYTES: usize = 4096;

/// Everything needed to repeat a run bit for bit: how it started, and the input at each tick.
///
/// [`Display`](fmt::Display) gives the text of its file.
///
/// ```
/// use tumblebox_sim::Recording;
///
/// let text = "
///     format 1
///     scene boxes
///     at 10 space   # drop a box
///     at 11 none
///     ticks 120
/// ";
/// assert_eq!(Recording::read(text.as_bytes())?.ticks(), 120);
///
/// let error = Recording::read(text.replace("space", "spice").as_bytes()).unwrap_err();
/// assert_eq!(error.line(), Some(4));
/// # Ok::<(), tumblebox_sim::RecordingError>(())
/// ```
pub struct Recording {
    /// The version of the engine that made it.
    pub(crate) engine: Option<String>,
    pub(crate) setup: Setup,
    /// The app's state hash after the last tick.
    pub(crate) hash: Option<u64>,
    /// In order of tick.
    changes: Vec<Change>,
    ticks: u64,
    /// The length of the input lines pushed so far.
    pushed_bytes: usize,
}

impl Recording {
    /// The size limit of a recording's file: 16 MiB.
    pub const MAX_BYTES: usize = 16 << 20;
    /// The longest recording, in ticks: 24 hours.
    pub const MAX_TICKS: u64 = 24 * 3600 * TICKS_PER_SECOND as u64;

    /// Reads a recording from the bytes of its file.
    ///
    /// # Errors
    ///
    /// If the source cannot be read, is over the size limit, or is not a whole and valid recording.
    pub fn read(source: impl Read) -> Result<Self, RecordingError> {
        parse::recording(&text::read(source)?)
    }

    /// The length of the run, in ticks of 1/60 s. Ticks spent paused or in the menu count.
    pub fn ticks(&self) -> u64 {
        self.ticks
    }

    /// The input in tick number `tick`, counted from 0.
    pub fn input_at(&self, tick: u64) -> Input {
        let so_far = &self.changes[..self.changes.partition_point(|change| change.tick <= tick)];
        so_far.last().map(|change| change.input).unwrap_or_default()
    }

    pub(crate) fn new(setup: Setup) -> Self {
        Self {
            engine: Some(tumblebox::VERSION.to_owned()),
            setup,
            hash: None,
            changes: Vec::new(),
            ticks: 0,
            pushed_bytes: 0,
        }
    }

    /// Adds one tick.
    pub(crate) fn push(&mut self, input: Input) {
        let tick = self.ticks;
        if input != self.input_at(tick) {
            let change = Change { tick, input };
            // Leaves room for an editor to save the file with two-byte line endings.
            self.pushed_bytes += format!("{change}\r\n").len();
            self.changes.push(change);
        }
        self.ticks += 1;
    }

    /// Whether one more tick could make a file that [`read`](Self::read) refuses.
    pub(crate) fn is_full(&self) -> bool {
        self.ticks >= Self::MAX_TICKS || self.pushed_bytes + RESERVED_BYTES >= Self::MAX_BYTES
    }
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Setup {
            settings,
            seed,
            memory,
            screen,
        } = &self.setup;
        writeln!(
            f,
            "# A Tumblebox recording. Play it with: tumblebox-sim --replay FILE"
        )?;
        writeln!(f, "format {FORMAT}")?;
        if let Some(engine) = &self.engine {
            writeln!(f, "engine {engine}")?;
        }
        writeln!(f, "scene {}", settings.scene().name())?;
        for (setting, value) in settings.iter() {
            writeln!(f, "set {}={value}", setting.name())?;
        }
        writeln!(f, "seed {seed}")?;
        writeln!(f, "memory {memory}")?;
        writeln!(f, "screen {}x{}", screen.width(), screen.height())?;

        writeln!(
            f,
            "\n# What is held from each tick on. There are 60 ticks in a second."
        )?;
        for change in &self.changes {
            writeln!(f, "{change}")?;
        }

        writeln!(f, "\nticks {}", self.ticks)?;
        self.hash
            .map_or(Ok(()), |hash| writeln!(f, "hash {hash:016x}"))
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

#[cfg(test)]
mod tests {
    use embedded_graphics::prelude::Point;
    use tumblebox_app::{Key, Keys, Settings};

    use super::*;

    /// Records `input` until the recording is full, and reads the file back.
    fn fill_and_reopen(input: impl Fn(u64) -> Input) -> Recording {
        let mut recording = Recording::new(Setup::new(Settings::default(), None, None, None));
        while !recording.is_full() {
            recording.push(input(recording.ticks));
        }
        let reopened = Recording::read(recording.to_string().as_bytes()).unwrap();
        assert_eq!(reopened.ticks, recording.ticks);
        assert_eq!(
            reopened.input_at(recording.ticks - 1),
            input(recording.ticks - 1)
        );
        reopened
    }

    #[test]
    fn a_recording_that_fills_its_day_still_opens() {
        assert_eq!(
            fill_and_reopen(|_| Input::default()).ticks,
            Recording::MAX_TICKS
        );
    }

    #[test]
    fn a_recording_that_fills_its_bytes_still_opens() {
        let all = Input::from(Keys::from_iter(Key::ALL.iter().copied()));
        let reopened = fill_and_reopen(|tick| all.with_pointer(Point::new(tick as i32 % 300, 200)));
        assert!(reopened.to_string().len() > Recording::MAX_BYTES / 100 * 99);
    }
}
