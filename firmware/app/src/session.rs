//! The running scene and its clock: restart, pause, single step and slow motion.

use tumblebox::Error;

use crate::hash::StateHash;
use crate::input::Controls;
use crate::scene::{Lab, Row, Scene};
use crate::scenes::AnyScene;
use crate::{SceneInfo, Setting, Settings, TICKS_PER_SECOND};

/// Slow motion runs one tick in this many. The ticks are the same, so it changes no outcome.
const SLOW_MOTION: u8 = 4;

pub struct Session<'a> {
    pub lab: Lab<'a>,
    pub paused: bool,
    pub slow_motion: bool,
    scene: Result<AnyScene, Error>,
    seed: u64,
    /// Whether the scene has taken a tick since this was last asked.
    advanced: bool,
    /// Input since the last tick that slow motion ran, and how many it has skipped.
    waiting: Controls,
    skipped: u8,
}

impl<'a> Session<'a> {
    pub fn new(mut lab: Lab<'a>, seed: u64) -> Self {
        lab.reset(seed);
        Self {
            scene: AnyScene::start(&mut lab),
            lab,
            paused: false,
            slow_motion: false,
            seed,
            advanced: false,
            waiting: Controls::default(),
            skipped: 0,
        }
    }

    pub fn info(&self) -> &'static SceneInfo {
        self.lab.settings.scene()
    }

    /// The scene, or why it is not running.
    pub fn scene(&self) -> Result<&dyn Scene, Error> {
        self.scene
            .as_ref()
            .map(AnyScene::get)
            .map_err(|&error| error)
    }

    pub fn take_advanced(&mut self) -> bool {
        core::mem::take(&mut self.advanced)
    }

    pub fn restart(&mut self) {
        self.lab.reset(self.seed);
        self.scene = AnyScene::start(&mut self.lab);
        self.waiting = Controls::default();
    }

    /// Starts another scene as it comes. The one that is running carries on if it is chosen.
    pub fn open(&mut self, scene: &'static SceneInfo) {
        if scene != self.info() {
            self.lab.settings = Settings::new(scene);
            (self.paused, self.slow_motion) = (false, false);
            self.restart();
        }
    }

    /// Moves a setting by a notch, and has the scene follow.
    pub fn adjust(&mut self, setting: &Setting, up: bool) {
        let before = self.lab.settings;
        self.lab.settings.adjust(setting, up);
        if self.lab.settings == before {
            return;
        }
        if setting.restarts || self.scene.is_err() {
            self.restart();
        } else {
            self.with_scene(|scene, lab| scene.apply_settings(lab));
        }
    }

    pub fn act(&mut self, action: usize) {
        self.with_scene(|scene, lab| scene.act(action, lab));
    }

    /// Lets one tick of wall time pass.
    pub fn play(&mut self, controls: Controls) {
        if self.paused {
            return;
        }
        self.waiting = self.waiting.followed_by(controls);
        self.skipped += 1;
        if !self.slow_motion || self.skipped >= SLOW_MOTION {
            let controls = core::mem::take(&mut self.waiting);
            self.skipped = 0;
            self.step(controls);
        }
    }

    /// Simulates one tick, even while paused.
    pub fn step(&mut self, controls: Controls) {
        self.advanced = self.scene.is_ok();
        self.with_scene(|scene, lab| {
            lab.ticks = lab.ticks.wrapping_add(1);
            scene.tick(&controls, lab)
        });
    }

    pub fn report(&self, row: &mut Row) {
        row("time", self.lab.ticks as f32 / TICKS_PER_SECOND as f32);
        if let Ok(scene) = self.scene() {
            scene.report(&self.lab, row);
        }
    }

    pub fn state_hash(&self) -> u64 {
        let mut hash = StateHash::new();
        self.lab.settings.hash(&mut hash);
        hash.integer(self.lab.ticks);
        hash.integer(self.lab.world.state_hash());
        if let Ok(scene) = self.scene() {
            scene.hash(&mut hash);
        }
        hash.finish()
    }

    fn with_scene(&mut self, call: impl FnOnce(&mut dyn Scene, &mut Lab) -> Result<(), Error>) {
        if let Ok(scene) = &mut self.scene
            && let Err(error) = call(scene.get_mut(), &mut self.lab)
        {
            self.scene = Err(error);
        }
    }
}
