//! One run of the app, tick by tick. The window and headless runs differ only in who calls it.

use std::process::ExitCode;

use tumblebox_app::{App, Input};

use crate::message;
use crate::output::Outputs;
use crate::recording::Recording;

/// The app, where its input comes from, where its results go, and when it stops.
pub struct Session<'a> {
    app: App<'a>,
    outputs: Outputs,
    replay: Option<Replay>,
    /// Ticks in which simulated time advanced, which it does not while paused or in the menu.
    simulated_ticks: u64,
    simulated_tick_limit: Option<u64>,
}

impl<'a> Session<'a> {
    pub fn new(
        app: App<'a>,
        mut outputs: Outputs,
        replay: Option<Replay>,
        simulated_tick_limit: Option<u64>,
    ) -> Self {
        outputs.start(&app);
        Self {
            app,
            outputs,
            replay,
            simulated_ticks: 0,
            simulated_tick_limit,
        }
    }

    pub fn app(&self) -> &App<'a> {
        &self.app
    }

    pub fn outputs(&self) -> &Outputs {
        &self.outputs
    }

    pub fn simulated_ticks(&self) -> u64 {
        self.simulated_ticks
    }

    /// How much of the run is done, from 0 to 1. A run with no set end stays at 0.
    pub fn progress(&self) -> f64 {
        let fraction = |(done, all)| {
            if done < all {
                done as f64 / all as f64
            } else {
                1.0
            }
        };
        let by_time = self
            .simulated_tick_limit
            .map(|limit| (self.simulated_ticks, limit));
        let by_replay = self
            .replay
            .as_ref()
            .map(|replay| (replay.tick, replay.recording.ticks()));
        by_time
            .into_iter()
            .chain(by_replay)
            .map(fraction)
            .fold(0.0, f64::max)
    }

    pub fn is_over(&self) -> bool {
        self.progress() >= 1.0
    }

    /// Runs one tick. A replay takes the place of the `live` input.
    pub fn tick(&mut self, live: Input) {
        let input = self.replay.as_mut().map_or(live, Replay::next_input);
        self.simulated_ticks += u64::from(self.app.tick(input));
        self.outputs.tick(&self.app, input);
    }

    /// Checks a replay's outcome and saves the outputs. Fails if any of them was not written.
    pub fn finish(self) -> ExitCode {
        if let Some(replay) = &self.replay {
            replay.check_outcome(self.app.state_hash());
        }
        self.outputs.finish(&self.app)
    }
}

/// A recording being played.
pub struct Replay {
    recording: Recording,
    tick: u64,
}

impl Replay {
    pub fn new(recording: Recording) -> Self {
        let ours = tumblebox::VERSION;
        if let Some(theirs) = recording.engine.as_ref().filter(|&theirs| theirs != ours) {
            message::warn(format_args!(
                "recorded with engine {theirs}, but this is {ours}: the outcome may differ"
            ));
        }
        Self { recording, tick: 0 }
    }

    fn next_input(&mut self) -> Input {
        self.tick += 1;
        self.recording.input_at(self.tick - 1)
    }

    fn check_outcome(&self, hash: u64) {
        match self.recording.hash {
            // The hash is of the final state, so it says nothing about a replay cut short.
            _ if self.tick < self.recording.ticks() => {}
            None => message::warn("the recording has no hash, so its outcome was not checked"),
            Some(recorded) if recorded != hash => message::warn(format_args!(
                "the outcome differs from the recording: its hash is {recorded:016x}, \
                 but the replay ended at {hash:016x}"
            )),
            Some(_) => {}
        }
    }
}
