//! One run of the app, tick by tick. The window and headless runs differ only in who calls it.

use std::process::ExitCode;

use tumblebox_app::{App, Input};
use tumblebox_notebook::{Replay, Step};

use crate::message;
use crate::output::Outputs;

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
        if let Some(warning) = replay.as_ref().and_then(Replay::warning_at_start) {
            message::warn(warning);
        }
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
        let by_replay = self.replay.as_ref().map(Replay::progress);
        by_time
            .into_iter()
            .chain(by_replay)
            .map(fraction)
            .fold(0.0, f64::max)
    }

    pub fn is_over(&self) -> bool {
        self.progress() >= 1.0
    }

    /// Runs one tick. A replay takes the place of the `live` input, and brings its own commands.
    pub fn tick(&mut self, live: Input) {
        if self.replay.is_none() {
            return self.take(&Step::Tick(live));
        }
        while !self.is_over()
            && let Some(step) = self.replay.as_mut().and_then(Replay::next)
        {
            self.take(&step);
            if matches!(step, Step::Tick(_)) {
                break;
            }
        }
    }

    /// Takes a step between two ticks, unless this is a replay.
    #[cfg_attr(
        not(window),
        expect(dead_code, reason = "only the window has commands")
    )]
    pub fn interject(&mut self, step: &Step) {
        if self.replay.is_none() {
            self.take(step);
        }
    }

    fn take(&mut self, step: &Step) {
        self.outputs.foresee(&self.app, step);
        match step.apply(&mut self.app) {
            Ok(advanced) => self.simulated_ticks += u64::from(advanced),
            Err(refusal) => message::warn(refusal),
        }
        self.outputs.observe(&self.app);
        if matches!(step, Step::Tick(_)) {
            self.outputs.tick(&self.app);
        }
    }

    /// Checks a replay's outcome and saves the outputs. Fails if any of them was not written.
    pub fn finish(self) -> ExitCode {
        if let Some(warning) = (self.replay).and_then(|replay| replay.warning_at_end(&self.app)) {
            message::warn(warning);
        }
        self.outputs.finish(&self.app)
    }
}
