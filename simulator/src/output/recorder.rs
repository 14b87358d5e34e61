//! Keeps a run's input, and saves it as a recording at the end.

use std::io::{self, Write};

use tumblebox_app::{App, Input};

use super::{Destination, Format};
use crate::message;
use crate::recording::Recording;
use crate::setup::Setup;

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
    fn tick(&mut self, app: &App, input: Input) -> io::Result<()> {
        if self.recording.is_full() {
            return Ok(());
        }
        self.recording.push(input);
        if self.recording.is_full() {
            self.recording.hash = Some(app.state_hash());
            message::warn("the recording has reached its size limit, and ends here");
        }
        Ok(())
    }

    fn finish(mut self: Box<Self>, app: &App) -> io::Result<Destination> {
        self.recording.hash.get_or_insert_with(|| app.state_hash());
        write!(self.out, "{}", self.recording)?;
        Ok(self.out)
    }
}
