//! The host's half of the benchmark: builds the guest programs, runs them under QEMU, and reports.

#![forbid(unsafe_code)]

mod chart;
pub mod firmware;
pub mod measure;
mod overlap;
pub mod page;
pub mod profile;
pub mod program;
pub mod qemu;
pub mod table;
pub mod targets;

use std::process::{Command, ExitCode, Stdio};

use bench_common::scene::{SCENES, Scene};

pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error + Send + Sync>>;

/// Turns a program's outcome into its message and exit code.
pub fn exit_code(outcome: Result<()>) -> ExitCode {
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    eprintln!("error: {error}");
    ExitCode::from(if error.is::<lexopt::Error>() { 2 } else { 1 })
}

/// The scene that a command line names.
pub fn parse_scene(name: &str) -> std::result::Result<Scene, String> {
    Scene::named(name).ok_or_else(|| {
        format!(
            "the scenes are {}",
            SCENES.map(|scene| scene.name).join(", ")
        )
    })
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
