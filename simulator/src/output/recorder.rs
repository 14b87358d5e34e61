//! Keeps a run's steps, and saves them as a recording at the end.

use std::io::{self, Write};

use tumblebox_app::App;
use tumblebox_notebook::{Recording, Setup, Step};

use super::{Destination, Format};
use crate::message;

pub struct Recorder {
    out: Destination,
    recording: Recording,
}

impl Recorder {
    pub fn new(out: Destination, setup: Setup) -> Self {
        let recording = Recording::new(setup);
        Self { out, recording }
    }
}

impl Format for Recorder {
    fn foresee(&mut self, app: &App, step: &Step) {
        if !self.recording.is_finished() {
            self.recording.record(app, step);
            if self.recording.is_finished() {
                message::warn("the recording has reached its size limit, and ends here");
            }
        }
    }

    fn finish(mut self: Box<Self>, app: &App) -> io::Result<()> {
        self.recording.finish(app);
        write!(self.out, "{}", self.recording)?;
        self.out.commit()
    }
}
