//! The command from start to finish: check everything, play, save.

use std::fs::File;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::Parser;
use tumblebox_app::{ARENA_BYTES, TICKS_PER_SECOND};
use tumblebox_notebook::{Replay, Setup};

use crate::arguments::Arguments;
use crate::experiment_file::ExperimentFile;
use crate::output::Outputs;
use crate::recording::Recording;
use crate::session::Session;
use crate::{headless, message, window};

/// Exit status when an argument is wrong and nothing was run. It is the one clap uses.
const BAD_ARGUMENT: u8 = 2;
/// How long a headless run lasts when nothing else ends it.
const DEFAULT_HEADLESS_TICKS: u64 = 10 * TICKS_PER_SECOND as u64;

/// Runs the `tumblebox-sim` command on the process's arguments.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let mut arena = Vec::new();
    let (session, file) = match prepare(&arguments, &mut arena) {
        Ok(prepared) => prepared,
        Err(error) => {
            message::error(&error);
            return ExitCode::from(BAD_ARGUMENT);
        }
    };
    play(session, file, &arguments).unwrap_or_else(|error| {
        message::error(&error);
        ExitCode::FAILURE
    })
}

/// Finds every fault that can be found before the run, which may be long.
fn prepare<'a>(
    arguments: &Arguments,
    arena: &'a mut Vec<u8>,
) -> Result<(Session<'a>, Option<ExperimentFile>)> {
    let recording = arguments.replay.as_deref().map(load).transpose()?;
    let ((setup, file), memory_source) = match &recording {
        Some(recording) => ((recording.0.setup(), None), "the recording's memory"),
        None => (arguments.setup()?, "--memory"),
    };

    *arena = vec![0; setup.memory];
    let app = setup.start(arena);
    if let Some(fault) = app.fault() {
        let (bytes, scene) = (setup.memory, setup.settings.scene().name());
        match least_memory(&setup) {
            Some(least) => bail!("{memory_source} {bytes}: {scene} needs at least {least} bytes"),
            None => bail!("{scene} cannot start with these settings: {fault}"),
        }
    }

    // An older release may have recorded what this one knows to be impossible.
    if let Err(impossible) = setup.settings.check() {
        message::warn(impossible);
    }

    let outputs = Outputs::open(arguments, &setup, file.as_ref().map(ExperimentFile::path))?;
    let endless = arguments.headless && recording.is_none();
    let ticks = arguments
        .ticks
        .or(endless.then_some(DEFAULT_HEADLESS_TICKS));
    let replay = recording.map(|recording| Replay::new(recording.0));
    Ok((Session::new(app, outputs, replay, ticks), file))
}

/// The smallest arena in which the scene starts, if the board's is enough. The engine's own error
/// counts only the bytes missing for the first body that did not fit.
fn least_memory(setup: &Setup) -> Option<usize> {
    let mut arena = vec![0; ARENA_BYTES];
    let sizes: Vec<_> = (0..=ARENA_BYTES).collect();
    let too_small = |&size: &usize| setup.start(&mut arena[..size]).fault().is_some();
    sizes.get(sizes.partition_point(too_small)).copied()
}

fn load(path: &Path) -> Result<Recording> {
    let read = || anyhow::Ok(Recording::read(File::open(path)?)?);
    read().with_context(|| format!("--replay {}", path.display()))
}

fn play(
    mut session: Session,
    file: Option<ExperimentFile>,
    arguments: &Arguments,
) -> Result<ExitCode> {
    if arguments.headless {
        headless::play(&mut session)?;
    } else {
        window::play(&mut session, arguments.scale, file)?;
    }
    Ok(session.finish())
}
