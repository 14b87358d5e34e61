//! Recordings as files. The format itself is the notebook's.

use std::fmt;
use std::io::Read;

use tumblebox_app::Input;
use tumblebox_notebook::{self as notebook, RecordingError};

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
pub struct Recording(pub(crate) notebook::Recording);

impl Recording {
    /// The size limit of a recording's file: 16 MiB.
    pub const MAX_BYTES: usize = notebook::Recording::MAX_BYTES;
    /// The longest recording, in ticks: 24 hours.
    pub const MAX_TICKS: u64 = notebook::Recording::MAX_TICKS;

    /// Reads a recording from the bytes of its file.
    ///
    /// # Errors
    ///
    /// If the source cannot be read, is over the size limit, or is not a whole and valid recording.
    pub fn read(source: impl Read) -> Result<Self, RecordingError> {
        let bytes = read_past(Self::MAX_BYTES, source).map_err(RecordingError::in_file)?;
        notebook::Recording::read(&bytes).map(Self)
    }

    /// The length of the run, in ticks of 1/60 s. Ticks spent paused or in the menu count.
    pub fn ticks(&self) -> u64 {
        self.0.ticks()
    }

    /// The input in tick number `tick`, counted from 0.
    pub fn input_at(&self, tick: u64) -> Input {
        self.0.input_at(tick)
    }
}

/// Reads at most one byte more than `limit`: enough to tell that an endless source is over it.
pub(crate) fn read_past(limit: usize, source: impl Read) -> std::io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    source.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

impl fmt::Display for Recording {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl fmt::Debug for Recording {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
