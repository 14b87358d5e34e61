//! Why something was refused, in words for the user.

use alloc::string::{String, ToString};
use core::fmt::Display;

use tumblebox_app::{ExperimentError, ScreenError, SettingError};
use tumblebox_notebook::RecordingError;

pub type Outcome<T = ()> = Result<T, Problem>;

#[derive(Debug)]
pub struct Problem {
    pub message: String,
    /// The line of an experiment that is at fault, counted from 1.
    pub line: Option<usize>,
}

impl Problem {
    pub fn new(message: impl Display) -> Self {
        Self {
            message: message.to_string(),
            line: None,
        }
    }
}

impl From<ExperimentError> for Problem {
    fn from(error: ExperimentError) -> Self {
        Self {
            line: error.line(),
            ..Self::new(error)
        }
    }
}

impl From<RecordingError> for Problem {
    fn from(error: RecordingError) -> Self {
        Self::new(error)
    }
}

impl From<ScreenError> for Problem {
    fn from(error: ScreenError) -> Self {
        Self::new(error)
    }
}

impl From<SettingError> for Problem {
    fn from(error: SettingError) -> Self {
        Self::new(error)
    }
}
