use std::fmt;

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

    pub(super) fn in_file(cause: impl fmt::Display) -> Self {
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

impl std::error::Error for RecordingError {}

/// Quotes a piece of the file for a message, cut short if it is long.
pub(super) fn quoted(text: &str) -> String {
    const SHOWN_CHARACTERS: usize = 40;
    let shown: String = text.chars().take(SHOWN_CHARACTERS).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("`{shown}{more}`")
}
