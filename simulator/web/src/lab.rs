//! What the page's controls do to the run: live, or while a recording plays.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use embedded_graphics::prelude::Point;
use tumblebox_app::{
    App, Keys, Pace, Pacer, SceneInfo, Screen, Setting, Settings, TICKS_PER_SECOND, Value,
};
use tumblebox_notebook::{Assignment, Command, Recording, Replay, Setup, Step};

use crate::data::{self, Folder};
use crate::inputs::Inputs;
use crate::link::Link;
use crate::problem::{Outcome, Problem};
use crate::run::Run;

/// A replay in slow motion plays one tick in this many, as the app does.
const SLOW_MOTION: u32 = 4;
/// A replay spreads any more commands than this over several ticks, so that the page still answers.
const COMMANDS_AT_ONCE: usize = 64;

/// A recording that is being played. Its pause and slow motion are the viewer's, and leave those
/// that were recorded alone.
struct Playback {
    file: Vec<u8>,
    replay: Replay,
    clock: Clock,
    ticks_waited: u32,
}

#[derive(Clone, Copy, Default)]
pub struct Clock {
    pub paused: bool,
    pub slow: bool,
}

pub struct Lab {
    pub run: Run,
    pub folder: Folder,
    pub inputs: Inputs,
    /// What the user has yet to be told.
    pub notices: Vec<String>,
    playback: Option<Playback>,
    pacer: Pacer,
}

impl Default for Lab {
    fn default() -> Self {
        let (mut folder, mut pacer) = (Folder::default(), Pacer::new());
        // Half a tick in hand keeps the jitter of a 60 Hz display from doubling and dropping ticks.
        pacer.advance(pacer.micros_to_next_tick() / 2);
        let run = Run::start(Setup::new(Settings::default()), &mut folder);
        Self {
            run: run.expect("any browser has as much memory as the board"),
            folder,
            inputs: Inputs::default(),
            notices: Vec::new(),
            playback: None,
            pacer,
        }
    }
}

impl Lab {
    pub fn app(&self) -> &App<'_> {
        self.run.app()
    }

    pub fn link(&self) -> Link {
        Link {
            settings: *self.app().settings(),
            seed: self.run.setup().seed,
            board: self.app().screen() == Screen::default(),
        }
    }

    pub fn pace(&self) -> Pace {
        self.pacer.pace()
    }

    pub fn clock(&self) -> Clock {
        let live = Clock {
            paused: self.app().is_paused(),
            slow: self.app().is_slow_motion(),
        };
        self.playback
            .as_ref()
            .map_or(live, |playback| playback.clock)
    }

    /// How much of a recording has been played, from 0 to 1.
    pub fn progress(&self) -> Option<f64> {
        let (played, all) = self.playback.as_ref()?.replay.progress();
        Some(played as f64 / all.max(1) as f64)
    }

    /// Starts what a link holds, on the `large` screen unless it asks for the board's.
    pub fn follow(&mut self, link: Link, large: Screen) -> Outcome {
        let mut setup = Setup::new(link.settings);
        setup.seed = link.seed;
        if !link.board {
            setup.screen = large;
        }
        self.start(setup)
    }

    /// Like [`follow`](Self::follow), but stays paused or slow.
    pub fn start_over(&mut self, link: Link, large: Screen) -> Outcome {
        let clock = self.clock();
        self.follow(link, large)?;
        self.set_clock(clock)
    }

    /// Restarts within the same recording, unless the window now calls for another screen.
    pub fn restart(&mut self, large: Screen) -> Outcome {
        if let Some(Playback { file, clock, .. }) = self.playback.take() {
            self.play(&file)?;
            self.set_clock(clock)
        } else if self.link().board || self.app().screen() == large {
            self.command(Command::Restart)
        } else {
            self.start_over(self.link(), large)
        }
    }

    /// Runs a new version of the experiment.
    pub fn replace_scene(&mut self, scene: &'static SceneInfo) -> Outcome {
        self.stop_playback();
        let (clock, before) = (self.clock(), *self.app().settings());
        self.command(Command::Open(scene))?;
        // The app carries settings from one file to the next, but not from a scene that ships.
        for (old, value) in before
            .iter()
            .filter(|_| before.scene().name() == scene.name())
        {
            let is_alike = |new: &Setting| declaration(new) == declaration(old);
            if value != old.default_value() && scene.settings().iter().any(is_alike) {
                // A value that no longer lies in the range is rightly left behind.
                self.set(old.name(), &format!("{value}")).ok();
            }
        }
        self.set_clock(clock)
    }

    pub fn set(&mut self, name: &str, value: &str) -> Outcome {
        // Tried first, so that a refused value stays out of the recording.
        let mut settings = *self.app().settings();
        settings.set(name, value)?;
        for (setting, value) in settings.iter().filter(|(it, _)| it.name() == name) {
            let assignment = Assignment::new(setting.name(), &format!("{value}"));
            self.command(Command::Set(assignment))?;
        }
        Ok(())
    }

    pub fn set_defaults(&mut self) -> Outcome {
        let mut defaults = Settings::new(self.app().settings().scene()).iter();
        defaults.try_for_each(|(setting, value)| self.set(setting.name(), &format!("{value}")))
    }

    pub fn set_clock(&mut self, clock: Clock) -> Outcome {
        if let Some(playback) = &mut self.playback {
            playback.clock = clock;
        }
        if clock.paused != self.clock().paused {
            self.command(Command::Pause(clock.paused))?;
        }
        if clock.slow != self.clock().slow {
            self.command(Command::SlowMotion(clock.slow))?;
        }
        Ok(())
    }

    pub fn single_step(&mut self) -> Outcome {
        let Some(playback) = &mut self.playback else {
            return self.command(Command::SingleStep);
        };
        playback.clock.paused = true;
        self.play_tick();
        Ok(())
    }

    /// A pointer that leaves the screen is held at its edge, as a recording needs it to be.
    pub fn hold(&mut self, keys: Keys, pointer: Option<Point>) {
        let screen = self.app().screen();
        let corner = Point::new(screen.width() as i32 - 1, screen.height() as i32 - 1);
        let inside = |point: Point| point.component_max(Point::zero()).component_min(corner);
        if self.playback.is_none() {
            self.inputs.hold(keys, pointer.map(inside));
        }
    }

    /// Gives the app a command if its menu has a use for it just now, and returns whether it has.
    pub fn offer(&mut self, command: Command) -> bool {
        let is_wanted = match command {
            Command::Type(character) => self.app().can_type(character),
            _ => self.app().is_in_menu(),
        };
        is_wanted && self.command(command).is_ok()
    }

    pub fn play(&mut self, file: &[u8]) -> Outcome {
        let recording = Recording::read(file)?;
        self.start(recording.setup())?;
        let replay = Replay::new(recording);
        let warning = replay.warning_at_start();
        self.notices
            .extend(warning.map(|warning| format!("This was {warning}.")));
        self.playback = Some(Playback {
            file: file.into(),
            replay,
            clock: Clock::default(),
            ticks_waited: 0,
        });
        Ok(())
    }

    /// Hands the scene to the user as it is.
    pub fn stop_playback(&mut self) {
        self.playback = None;
    }

    /// Lets wall time pass, and returns whether any tick did.
    pub fn advance(&mut self, micros: u32) -> bool {
        let ticks = self.pacer.advance(micros);
        (0..ticks).for_each(|_| self.tick());
        ticks > 0
    }

    fn start(&mut self, setup: Setup) -> Outcome {
        self.run = Run::start(setup, &mut self.folder)?;
        self.playback = None;
        self.inputs.release_all();
        Ok(())
    }

    fn tick(&mut self) {
        match &mut self.playback {
            None => {
                let input = self.inputs.for_next_tick();
                self.take(&Step::Tick(input));
            }
            Some(playback) if playback.clock.paused => {}
            Some(playback) => {
                playback.ticks_waited = (playback.ticks_waited + 1) % SLOW_MOTION;
                if !playback.clock.slow || playback.ticks_waited == 0 {
                    self.play_tick();
                }
            }
        }
    }

    /// Plays one tick of the recording, and the commands that come before it.
    fn play_tick(&mut self) {
        for _ in 0..COMMANDS_AT_ONCE {
            let Some(step) = self.playback.as_mut().and_then(|it| it.replay.next()) else {
                return self.finish_playback();
            };
            self.take(&step);
            if matches!(step, Step::Tick(_)) {
                return;
            }
        }
    }

    fn finish_playback(&mut self) {
        if let Some(Playback { replay, .. }) = self.playback.take() {
            self.notices.push(match replay.warning_at_end(self.app()) {
                Some(warning) => format!("The replay is over, but {warning}."),
                None => "The replay is over, and ended exactly as it was recorded.".into(),
            });
            self.take(&Step::Command(Command::Pause(true)));
        }
    }

    fn command(&mut self, command: Command) -> Outcome {
        if self.playback.is_some() {
            return Err(Problem::new(
                "a recording is playing; take over from it first",
            ));
        }
        self.take(&Step::Command(command));
        Ok(())
    }

    fn take(&mut self, step: &Step) {
        let before = (self.run.is_recording_full(), self.folder.has_overflowed);
        if let Err(refusal) = self.run.take(step, &mut self.folder) {
            self.notices.push(refusal.message);
        }
        if self.run.is_recording_full() && !before.0 {
            let hours = Recording::MAX_TICKS / u64::from(3600 * TICKS_PER_SECOND);
            self.notices.push(format!(
                "The recording has reached its limit of {} MiB or {hours} hours, and ends here.",
                Recording::MAX_BYTES >> 20
            ));
        }
        if self.folder.has_overflowed && !before.1 {
            self.notices.push(format!(
                "The data has reached its limit of {} MiB. The oldest runs make way for new ones, \
                 and a run that fills it alone gets no more rows.",
                data::MAX_BYTES >> 20
            ));
        }
    }
}

/// What must stay the same for a setting to keep its value: a new default is a wish to see it.
fn declaration(setting: &Setting) -> (&str, &str, Value) {
    (setting.name(), setting.unit(), setting.default_value())
}
