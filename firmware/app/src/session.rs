//! The running scene and its clock: restart, pause, single step and slow motion.

use tumblebox::Error;

use crate::hash::StateHash;
use crate::input::Controls;
use crate::scene::{Lab, Row, Scene};
use crate::scenes::AnyScene;
use crate::shelf::Shelf;
use crate::ui::Chrome;
use crate::{SceneInfo, Setting, Settings, TICKS_PER_SECOND};

/// Slow motion runs one tick in this many. The ticks are the same, so it changes no outcome.
const SLOW_MOTION: u8 = 4;

/// Why no scene is running.
#[derive(Clone, Copy)]
pub enum Halt {
    Engine(Error),
    /// [`Settings::check`] has the reason.
    Impossible,
}

pub struct Session<'a> {
    pub lab: Lab<'a>,
    pub shelf: Shelf,
    pub paused: bool,
    pub slow_motion: bool,
    pub(crate) scene: Result<AnyScene, Halt>,
    seed: u64,
    /// Whether the scene has taken a tick since this was last asked.
    advanced: bool,
    /// Input since the last tick that slow motion ran, and how many it has skipped.
    waiting: Controls,
    skipped: u8,
}

impl<'a> Session<'a> {
    /// A session whose scene has yet to be [started](Self::restart).
    pub fn new(arena: &'a mut [u8], settings: Settings, chrome: &Chrome, seed: u64) -> Self {
        Self {
            shelf: Shelf::new(&settings),
            lab: Lab::new(arena, settings, chrome.stage, chrome.style),
            paused: false,
            slow_motion: false,
            scene: Err(Halt::Impossible),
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
    pub fn scene(&self) -> Result<&dyn Scene, Halt> {
        self.scene.as_ref().map(AnyScene::get).map_err(|&halt| halt)
    }

    pub fn take_advanced(&mut self) -> bool {
        core::mem::take(&mut self.advanced)
    }

    pub fn restart(&mut self) {
        self.lab.reset(self.seed);
        self.scene = match self.lab.settings.check() {
            Ok(()) => AnyScene::start(&mut self.lab).map_err(Halt::Engine),
            Err(_) => Err(Halt::Impossible),
        };
        self.waiting = Controls::default();
    }

    /// Starts another scene with the settings that it was left with. The one that is running
    /// carries on if it is chosen.
    pub fn open(&mut self, scene: &'static SceneInfo) {
        if scene != self.info() {
            self.shelf.put(&self.lab.settings);
            self.lab.settings = self.shelf.take(scene);
            self.lab.pick = 0;
            (self.paused, self.slow_motion) = (false, false);
            self.restart();
        }
    }

    /// Moves a setting by a notch, and has the scene follow.
    pub fn adjust(&mut self, setting: &'static Setting, up: bool) {
        let mut settings = self.lab.settings;
        settings.adjust(setting, up);
        self.apply(settings);
    }

    /// Has the scene follow new values of its settings.
    pub fn apply(&mut self, settings: Settings) {
        let before = core::mem::replace(&mut self.lab.settings, settings);
        let pairs = settings.iter().zip(before.iter());
        let changed = pairs.filter(|((_, new), (_, old))| new != old);
        match changed.map(|((setting, _), _)| setting.restarts).max() {
            None => {}
            Some(false) if self.scene.is_ok() && settings.check().is_ok() => {
                self.with_scene(|scene, lab| scene.apply_settings(lab));
            }
            Some(_) => self.restart(),
        }
    }

    pub fn act(&mut self, action: usize) {
        self.with_scene(|scene, lab| scene.act(action, lab));
    }

    /// Lets one tick of wall time pass.
    pub fn play(&mut self, controls: Controls) {
        if self.paused {
            return self.with_scene(|scene, lab| {
                scene.inspect(&controls, lab);
                Ok(())
            });
        }
        self.waiting = self.waiting.followed_by(controls);
        self.skipped += 1;
        if !self.slow_motion || self.skipped >= SLOW_MOTION {
            let controls = core::mem::take(&mut self.waiting);
            self.skipped = 0;
            self.step(controls);
        }
    }

    /// Pauses, and simulates one tick.
    pub fn single_step(&mut self) {
        self.paused = true;
        self.step(Controls::default());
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
            self.scene = Err(Halt::Engine(error));
        }
    }
}
