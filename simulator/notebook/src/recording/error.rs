use alloc::string::{String, ToString};
use core::fmt;

/// Why a [`Recording`](super::Recording) could not be read. It displays as the line and the cause.
#[derive(Clone, Debug)]
pub struct RecordingError {
    line: Option<usize>,
    cause: String,
}

impl RecordingError {
    /// The line at fault, counted from 1. `None` if the fault is with the file as a whole.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(super) fn on_line(line: usize, cause: impl fmt::Display) -> Self {
        let line = Some(line);
        Self {
            line,
            ..Self::in_file(cause)
        }
    }

    /// A fault of the file as a whole, such as that it cannot be read.
    pub fn in_file(cause: impl fmt::Display) -> Self {
        // The cause repeats parts of the file, which must not be able to steer a terminal.
        let cause = cause.to_string().replace(char::is_control, " ");
        Self { line: None, cause }
    }
}

impl fmt::Display for RecordingError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl core::error::Error for RecordingError {}
