//! Everything a run writes. Each output stands alone: one that fails does not cost the others.

mod csv;
mod data;
mod destination;
mod gif;
mod picture;
mod png;
mod recorder;

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

use anyhow::{Context, Result, bail, ensure};
use tumblebox_app::App;
use tumblebox_notebook::{Setup, Step, Tables};

use self::destination::Destination;
use self::picture::Camera;
use crate::arguments::Arguments;
use crate::message;

/// Follows a run, and writes it in one file format.
trait Format {
    /// Sees the app before its first step.
    fn start(&mut self, app: &App) -> io::Result<()> {
        self.observe(app)
    }

    /// Sees a step that the app is about to take.
    fn foresee(&mut self, _app: &App, _step: &Step) {}

    /// Sees the app after each step.
    fn observe(&mut self, _app: &App) -> io::Result<()> {
        Ok(())
    }

    /// Sees the app after each 1/60 s of wall time, whether or not the scene has moved.
    fn tick(&mut self, _app: &App) -> io::Result<()> {
        Ok(())
    }

    /// Sees the app at the end, writes what is left, and puts it in place.
    fn finish(self: Box<Self>, app: &App) -> io::Result<()>;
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
    pub fn open(arguments: &Arguments, setup: &Setup, experiment: Option<&Path>) -> Result<Self> {
        let mut outputs = Self::default();
        for (input, flag) in [
            (arguments.replay.as_deref(), "--replay"),
            (experiment, "the experiment"),
        ] {
            if let Some(Ok(path)) = input.map(Path::canonicalize) {
                outputs.claims.push((path, flag));
            }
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
        if let Some(folder) = &arguments.data {
            let (label, tables) = (format!("--data {}", folder.display()), Tables::new(setup));
            ensure!(
                !destination::is_stdout(folder),
                "{label}: this needs a folder; --csv - writes to standard output"
            );
            let tables = if arguments.poses {
                tables.with_poses()
            } else {
                tables
            };
            let format =
                Box::new(data::Data::new(folder, tables).with_context(|| cannot_write(&label))?);
            outputs.running.push(Output { label, format });
        }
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

    pub fn foresee(&mut self, app: &App, step: &Step) {
        for output in &mut self.running {
            output.format.foresee(app, step);
        }
    }

    pub fn observe(&mut self, app: &App) {
        self.for_each(|format| format.observe(app));
    }

    pub fn tick(&mut self, app: &App) {
        self.for_each(|format| format.tick(app));
    }

    /// Puts every output in place. Fails if any was not written, now or earlier.
    pub fn finish(mut self, app: &App) -> ExitCode {
        for Output { label, format } in std::mem::take(&mut self.running) {
            if let Err(error) = format.finish(app) {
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
