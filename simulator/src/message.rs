//! Messages on standard error. Unlike `eprintln!`, these do not panic when nobody is listening.

use std::fmt::Display;
use std::io::{self, Write};

/// Reports something the user should know, which does not stop the run.
pub fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}

/// Reports a failure, with its chain of causes.
pub fn error(error: &anyhow::Error) {
    let _ = writeln!(io::stderr(), "error: {error:#}");
}
