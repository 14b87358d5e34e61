//! The host's half of the benchmark: builds the guest programs, runs them under QEMU, and reports.

#![forbid(unsafe_code)]

pub mod accuracy;
mod chart;
mod firmware;
pub mod measure;
pub mod page;
pub mod profile;
pub mod program;
pub mod qemu;
mod reading;
pub mod scene;
pub mod script;
pub mod table;
pub mod targets;

use std::process::{Command, ExitCode, Stdio};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Turns a program's outcome into its message and exit code.
pub fn exit_code(outcome: Result<()>) -> ExitCode {
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error}");
    ExitCode::from(if error.is::<lexopt::Error>() { 2 } else { 1 })
}

/// Runs a command to its successful end, and returns what it printed.
fn output_of(command: &mut Command) -> Result<String> {
    let name = command.get_program().display().to_string();
    let output = command
        .stderr(Stdio::inherit())
        .output()
        .map_err(|error| format!("{name}: {error}"))?;
    if !output.status.success() {
        return Err(format!("{name} failed").into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
