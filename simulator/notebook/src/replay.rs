//! Playing a recording.

use alloc::format;
use alloc::string::String;

use tumblebox_app::App;

use crate::{Recording, Step};

/// The steps of a [`Recording`], for an app that was started from its [`setup`](Recording::setup).
pub struct Replay {
    recording: Recording,
    tick: u64,
    /// How many of its commands have been given.
    commands: usize,
}

impl Replay {
    /// A replay that is at its start.
    pub fn new(recording: Recording) -> Self {
        Self {
            recording,
            tick: 0,
            commands: 0,
        }
    }

    /// How many steps have been played, and how many there are.
    pub fn progress(&self) -> (u64, u64) {
        let all = self.recording.ticks() + self.recording.commands.len() as u64;
        (self.tick + self.commands as u64, all)
    }

    /// What to tell the user before it is played, if anything.
    pub fn warning_at_start(&self) -> Option<String> {
        let ours = tumblebox::VERSION;
        let theirs = (self.recording.engine.as_ref()).filter(|&theirs| theirs != ours)?;
        Some(format!(
            "recorded with engine {theirs}, but this is {ours}: the outcome may differ"
        ))
    }

    /// What to tell the user once `app` has played it, if anything.
    pub fn warning_at_end(&self, app: &App) -> Option<String> {
        let ((played, all), hash) = (self.progress(), app.state_hash());
        match self.recording.hash {
            // The hash is of the final state, so it says nothing about a replay cut short.
            _ if played < all => None,
            None => Some("the recording has no hash, so its outcome was not checked".into()),
            Some(recorded) if recorded != hash => Some(format!(
                "the outcome differs from the recording: its hash is {recorded:016x}, \
                 but the replay ended at {hash:016x}"
            )),
            Some(_) => None,
        }
    }
}

impl Iterator for Replay {
    type Item = Step;

    fn next(&mut self) -> Option<Step> {
        match self.recording.commands.get(self.commands) {
            Some(order) if order.tick <= self.tick => {
                self.commands += 1;
                Some(Step::Command(order.command.clone()))
            }
            _ if self.tick < self.recording.ticks() => {
                self.tick += 1;
                Some(Step::Tick(self.recording.input_at(self.tick - 1)))
            }
            _ => None,
        }
    }
}
