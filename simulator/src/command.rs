//! The command from start to finish: check everything, play, save.

use std::fs::File;
use std::path::Path;
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use clap::Parser;
use tumblebox_app::TICKS_PER_SECOND;

use crate::arguments::Arguments;
use crate::output::Outputs;
use crate::recording::Recording;
use crate::session::{Replay, Session};
use crate::{headless, message, window};

/// Exit status when an argument is wrong and nothing was run. It is the one clap uses.
const BAD_ARGUMENT: u8 = 2;
/// How long a headless run lasts when nothing else ends it.
const DEFAULT_HEADLESS_TICKS: u64 = 10 * TICKS_PER_SECOND as u64;

/// Runs the `tumblebox-sim` command on the process's arguments.
pub fn run() -> ExitCode {
    let arguments = Arguments::parse();
    let mut arena = Vec::new();
    let session = match prepare(&arguments, &mut arena) {
        Ok(session) => session,
        Err(error) => {
            message::error(&error);
            return ExitCode::from(BAD_ARGUMENT);
        }
    };
    play(session, &arguments).unwrap_or_else(|error| {
        message::error(&error);
        ExitCode::FAILURE
    })
}

/// Finds every fault that can be found before the run, which may be long.
fn prepare<'a>(arguments: &Arguments, arena: &'a mut Vec<u8>) -> Result<Session<'a>> {
    let recording = arguments.replay.as_deref().map(load).transpose()?;
    let (setup, memory_source) = match &recording {
        Some(recording) => (recording.setup, "the recording's memory"),
        None => (arguments.setup()?, "--memory"),
    };

    *arena = vec![0; setup.memory];
    let app = setup.start(arena);
    if let Some(fault) = app.fault() {
        let (bytes, scene) = (setup.memory, setup.settings.scene().name());
        match setup.least_memory() {
            Some(least) => bail!("{memory_source} {bytes}: {scene} needs at least {least} bytes"),
            None => bail!("{scene} cannot start with these settings: {fault}"),
        }
    }

    let outputs = Outputs::open(arguments, &setup)?;
    let endless = arguments.headless && recording.is_none();
    let ticks = arguments
        .ticks
        .or(endless.then_some(DEFAULT_HEADLESS_TICKS));
    Ok(Session::new(
        app,
        outputs,
        recording.map(Replay::new),
        ticks,
    ))
}

fn load(path: &Path) -> Result<Recording> {
    let read = || anyhow::Ok(Recording::read(File::open(path)?)?);
    read().with_context(|| format!("--replay {}", path.display()))
}

fn play(mut session: Session, arguments: &Arguments) -> Result<ExitCode> {
    if arguments.headless {
        headless::play(&mut session)?;
    } else {
        window::play(&mut session, arguments.scale)?;
    }
    Ok(session.finish())
}
