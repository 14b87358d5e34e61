//! A run as text that people can read and edit. docs/simulator.md describes the format.

mod change;
mod error;
mod order;
mod parse;
mod text;

use alloc::borrow::ToOwned;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

use tumblebox_app::{App, Input, TICKS_PER_SECOND};

use self::change::Change;
pub use self::error::RecordingError;
use self::order::{Order, SceneText};
use crate::{Setup, Step};

/// The version of the file format. It changes only when older programs could not read the file.
///
/// Format 2 added tilt, touch screens, `do` lines and experiment files. It reads all of format 1.
const FORMAT: u32 = 2;
/// Bytes kept free for the lines that end the file.
const RESERVED_BYTES: usize = 4096;

/// Everything needed to repeat a run bit for bit: how it started, and each step.
///
/// [`Display`](fmt::Display) gives the text of its file, and [`Replay`](crate::Replay) plays it.
pub struct Recording {
    /// The version of the engine that made it.
    pub(crate) engine: Option<String>,
    setup: Setup,
    /// The app's state hash after the last tick.
    pub(crate) hash: Option<u64>,
    /// In order of tick.
    changes: Vec<Change>,
    pub(crate) commands: Vec<Order>,
    ticks: u64,
    /// The length of its file so far, while it is being recorded.
    bytes: usize,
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
    /// If it is over the size limit, or is not a whole and valid recording.
    pub fn read(bytes: &[u8]) -> Result<Self, RecordingError> {
        if bytes.len() > Self::MAX_BYTES {
            return Err(RecordingError::in_file(format_args!(
                "the file is over the limit of {} MiB for a recording",
                Self::MAX_BYTES >> 20
            )));
        }
        parse::recording(&tumblebox_experiment::read::decode(bytes))
    }

    /// How the run began.
    pub fn setup(&self) -> Setup {
        self.setup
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

    /// An empty recording of a run that starts from `setup`.
    pub fn new(setup: Setup) -> Self {
        let mut recording = Self {
            engine: Some(tumblebox::VERSION.to_owned()),
            setup,
            hash: None,
            changes: Vec::new(),
            commands: Vec::new(),
            ticks: 0,
            bytes: 0,
        };
        recording.bytes = saved_length(&recording);
        recording
    }

    /// Adds a step that `app` is about to take. If that would make a file that
    /// [`read`](Self::read) refuses, the recording is finished instead.
    ///
    /// A pointer must be on the screen: hold a drag that leaves it at the edge.
    pub fn record(&mut self, app: &App, step: &Step) {
        let tick = self.ticks;
        match step {
            _ if self.is_finished() => {}
            Step::Tick(_) if tick >= Self::MAX_TICKS => self.finish(app),
            &Step::Tick(input) => {
                let change = Change { tick, input };
                if input != self.input_at(tick) && self.make_room(app, &change) {
                    self.changes.push(change);
                }
                self.ticks += u64::from(!self.is_finished());
            }
            Step::Command(command) => {
                let command = command.clone();
                let order = Order { tick, command };
                if self.make_room(app, &order) {
                    self.commands.push(order);
                }
            }
        }
    }

    /// Ends it at the state that `app` is in, unless it has already ended.
    pub fn finish(&mut self, app: &App) {
        self.hash.get_or_insert_with(|| app.state_hash());
    }

    /// Whether it has ended, by [`finish`](Self::finish) or at a limit.
    pub fn is_finished(&self) -> bool {
        self.hash.is_some()
    }

    fn make_room(&mut self, app: &App, lines: &impl fmt::Display) -> bool {
        self.bytes += saved_length(lines);
        if self.bytes + RESERVED_BYTES > Self::MAX_BYTES {
            self.finish(app);
        }
        !self.is_finished()
    }
}

/// Leaves room for an editor to save the file with two-byte line endings.
fn saved_length(lines: &impl fmt::Display) -> usize {
    (lines.to_string().split('\n').map(|line| line.len() + 2)).sum()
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
        writeln!(f, "scene {}", SceneText(settings.scene()))?;
        for (setting, value) in settings.iter() {
            writeln!(f, "set {}={value}", setting.name())?;
        }
        writeln!(f, "seed {seed}")?;
        writeln!(f, "memory {memory}")?;
        write!(f, "screen {}x{}", screen.width(), screen.height())?;
        if screen.is_touch_only() {
            f.write_str(",touch")?;
        }
        if screen.corner_radius() > 0 {
            write!(f, ",corners={}", screen.corner_radius())?;
        }

        writeln!(
            f,
            "\n\n# What is held from each tick on, and what is done. There are 60 ticks in a second."
        )?;
        let mut orders = self.commands.iter().peekable();
        for change in &self.changes {
            while let Some(order) = orders.next_if(|order| order.tick <= change.tick) {
                writeln!(f, "{order}")?;
            }
            writeln!(f, "{change}")?;
        }
        orders.try_for_each(|order| writeln!(f, "{order}"))?;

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
        let setup = Setup::new(Settings::default());
        let (mut recording, app) = (Recording::new(setup), setup.start(&mut []));
        while !recording.is_finished() {
            recording.record(&app, &Step::Tick(input(recording.ticks)));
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
