//! Everything a run writes. Each output stands alone: one that fails does not cost the others.

mod csv;
mod destination;
mod gif;
mod picture;
mod png;
mod recorder;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail};
use tumblebox_app::{App, Input};

use self::destination::Destination;
use self::picture::Camera;
use crate::arguments::Arguments;
use crate::message;
use crate::setup::Setup;

/// Follows a run, and writes it in one file format.
trait Format {
    /// Sees the app before its first tick.
    fn start(&mut self, _app: &App) -> io::Result<()> {
        Ok(())
    }

    /// Sees the app after a tick, and the input that the tick had.
    fn tick(&mut self, _app: &App, _input: Input) -> io::Result<()> {
        Ok(())
    }

    /// Sees the app at the end, writes what is left, and hands back where it wrote.
    fn finish(self: Box<Self>, app: &App) -> io::Result<Destination>;
}

struct Output {
    /// The flag and path, as the user gave them.
    label: String,
    format: Box<dyn Format>,
}

/// The outputs that the command line asked for.
#[derive(Default)]
pub struct Outputs {
    running: Vec<Output>,
    /// The files in use (`-` for standard output), each with the flag that has it.
    claims: Vec<(PathBuf, &'static str)>,
    any_stopped: bool,
    any_failed: bool,
}

impl Outputs {
    /// Opens every output, so that a path that cannot be written is known before the run.
    pub fn open(arguments: &Arguments, setup: &Setup) -> Result<Self> {
        let mut outputs = Self::default();
        if let Some(Ok(replayed)) = arguments.replay.as_deref().map(Path::canonicalize) {
            outputs.claims.push((replayed, "--replay"));
        }
        let camera = || Camera::new(setup.screen, arguments.scale);
        outputs.add("--record", &arguments.record, |to| {
            Ok(recorder::Recorder::new(to, *setup))
        })?;
        outputs.add("--csv", &arguments.csv, |to| Ok(csv::Csv::new(to)))?;
        outputs.add("--png", &arguments.png, |to| {
            Ok(png::Png::new(to, camera()))
        })?;
        outputs.add("--gif", &arguments.gif, |to| gif::Gif::new(to, camera()))?;
        Ok(outputs)
    }

    fn add<F: Format + 'static>(
        &mut self,
        flag: &'static str,
        path: &Option<PathBuf>,
        make: impl FnOnce(Destination) -> io::Result<F>,
    ) -> Result<()> {
        let Some(path) = path else { return Ok(()) };
        let label = format!("{flag} {}", path.display());
        let destination = Destination::open(path).with_context(|| cannot_write(&label))?;
        if let Some(claim) = destination.claim() {
            if let Some((_, other)) = self.claims.iter().find(|(taken, _)| taken == claim) {
                bail!("{label}: {other} uses the same file; give each its own");
            }
            self.claims.push((claim.to_owned(), flag));
        }
        let format = Box::new(make(destination).with_context(|| cannot_write(&label))?);
        self.running.push(Output { label, format });
        Ok(())
    }

    /// Whether standard output carries one of them.
    pub fn use_stdout(&self) -> bool {
        self.claims
            .iter()
            .any(|(path, _)| destination::is_stdout(path))
    }

    /// Whether there were outputs, and the last of them has closed or failed.
    pub fn have_all_stopped(&self) -> bool {
        self.any_stopped && self.running.is_empty()
    }

    pub fn start(&mut self, app: &App) {
        self.for_each(|format| format.start(app));
    }

    pub fn tick(&mut self, app: &App, input: Input) {
        self.for_each(|format| format.tick(app, input));
    }

    /// Puts every output in place. Fails if any was not written, now or earlier.
    pub fn finish(mut self, app: &App) -> ExitCode {
        for Output { label, format } in std::mem::take(&mut self.running) {
            if let Err(error) = format.finish(app).and_then(Destination::commit) {
                self.note_stopped(&label, error);
            }
        }
        if self.any_failed {
            ExitCode::FAILURE
        } else {
            ExitCode::SUCCESS
        }
    }

    fn for_each(&mut self, mut write: impl FnMut(&mut dyn Format) -> io::Result<()>) {
        for mut output in std::mem::take(&mut self.running) {
            match write(output.format.as_mut()) {
                Ok(()) => self.running.push(output),
                Err(error) => self.note_stopped(&output.label, error),
            }
        }
    }

    fn note_stopped(&mut self, label: &str, error: io::Error) {
        self.any_stopped = true;
        // A reader that closes its pipe, as `head` does, has all it wanted.
        if error.kind() != io::ErrorKind::BrokenPipe {
            message::error(&anyhow::Error::new(error).context(cannot_write(label)));
            self.any_failed = true;
        }
    }
}

fn cannot_write(label: &str) -> String {
    format!("cannot write {label}")
}
