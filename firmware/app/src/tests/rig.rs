//! An app with an arena and a frame, and a hand to press its buttons.

use embedded_graphics::geometry::Point;

use super::std::vec;
use super::std::vec::Vec;
use crate::scenes::AnyScene;
use crate::scenes::experiment::Experiment;
use crate::{
    ARENA_BYTES, App, DEFAULT_SEED, Input, Key, Keys, Pace, SceneInfo, Screen, Settings,
    TICKS_PER_SECOND,
};

/// What an app is started with.
#[derive(Clone, Copy)]
pub struct Setup {
    pub settings: Settings,
    pub screen: Screen,
    pub memory: usize,
    pub seed: u64,
}

impl Setup {
    /// Takes a scene's name and settings, as in `"boxes count=3 sleep=off"`.
    pub fn new(line: &str) -> Self {
        let mut words = line.split_whitespace();
        let mut settings = Settings::new(SceneInfo::find(words.next().unwrap()).unwrap());
        for (name, value) in words.map(|word| word.split_once('=').unwrap()) {
            settings.set(name, value).unwrap();
        }
        Self {
            settings,
            screen: Screen::default(),
            memory: ARENA_BYTES,
            seed: DEFAULT_SEED,
        }
    }

    /// Takes the text of an experiment file, without its `format` line.
    pub fn from_file(text: &str) -> Self {
        Self {
            settings: Settings::new(Rig::read(text)),
            ..Self::new("boxes")
        }
    }

    /// The panel of 240 by 280 with rounded corners and no buttons.
    pub fn touch_screen(mut self) -> Self {
        let plain = Screen::new(240, 280).unwrap();
        self.screen = plain.with_touch_only().with_corner_radius(44);
        self
    }

    pub fn screen(mut self, (width, height): (u32, u32)) -> Self {
        self.screen = Screen::new(width, height).unwrap();
        self
    }

    pub fn memory(self, memory: usize) -> Self {
        Self { memory, ..self }
    }

    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    pub fn start(self) -> Rig {
        let arena = vec![0; self.memory].leak();
        Rig {
            app: App::new(arena, self.screen, self.settings, self.seed),
        }
    }
}

pub struct Rig {
    pub app: App<'static>,
}

impl Rig {
    /// Starts a scene on the default screen. See [`Setup::new`].
    pub fn new(line: &str) -> Self {
        Setup::new(line).start()
    }

    /// Reads the text of an experiment file, without its `format` line.
    pub fn read(text: &str) -> &'static SceneInfo {
        SceneInfo::from_experiment(["format = 1\n", text].concat().as_bytes()).unwrap()
    }

    pub fn hold(&mut self, input: impl Into<Input> + Copy, ticks: u32) {
        for _ in 0..ticks {
            self.app.tick(input.into());
        }
    }

    pub fn wait(&mut self, ticks: u32) {
        self.hold(Keys::NONE, ticks);
    }

    pub fn wait_seconds(&mut self, seconds: u32) {
        self.wait(seconds * TICKS_PER_SECOND);
    }

    /// One tick down and one tick up.
    pub fn tap(&mut self, input: impl Into<Input> + Copy) {
        self.hold(input, 1);
        self.wait(1);
    }

    pub fn taps(&mut self, keys: &[Key]) {
        keys.iter().for_each(|&key| self.tap(key));
    }

    /// The input of a pointer that is pressed on a pixel.
    pub fn pointer(at: impl Into<Point>) -> Input {
        Input::default().with_pointer(at.into())
    }

    /// Opens the menu, and goes down to the entry with this name.
    pub fn go_to(&mut self, entry: &str) {
        let scene = self.app.settings().scene();
        let mut entries = (["Pause", "Single step", "Slow motion", "Restart"].into_iter())
            .chain(scene.actions.iter().map(|&(name, _)| name))
            .chain(scene.settings.iter().map(|setting| setting.name()))
            .chain((!scene.settings.is_empty()).then_some("Default settings"))
            .chain(["Help", "Scenes"]);
        self.tap(Key::A);
        for _ in 0..entries.position(|name| name == entry).unwrap() {
            self.tap(Key::Y);
        }
    }

    pub fn choose(&mut self, entry: &str) {
        self.go_to(entry);
        self.tap(Key::X);
    }

    /// Moves a setting by some notches with the joystick, and closes the menu.
    pub fn adjust(&mut self, setting: &str, notches: i32) {
        self.go_to(setting);
        for _ in 0..notches.abs() {
            self.tap(if notches > 0 { Key::Right } else { Key::Left });
        }
        self.tap(Key::A);
    }

    pub fn setting(&self, name: &str) -> crate::paint::Text {
        let mut settings = self.app.settings().iter();
        let (_, value) = settings
            .find(|(setting, _)| setting.name() == name)
            .unwrap();
        crate::paint::text!("{value}")
    }

    pub fn row(&self) -> Vec<(&'static str, f32)> {
        let mut row = Vec::new();
        self.app.report(|name, value| row.push((name, value)));
        row
    }

    #[track_caller]
    pub fn column(&self, name: &str) -> f32 {
        let found = self.row().into_iter().find(|&(column, _)| column == name);
        found.expect("no such column").1
    }

    pub fn experiment(&self) -> &Experiment {
        match &self.app.session.scene {
            Ok(AnyScene::Experiment(experiment)) => experiment,
            _ => panic!("no experiment is running"),
        }
    }

    pub fn message(&self) -> Option<&str> {
        self.app.session.lab.message()
    }

    pub fn frame(&self) -> Vec<u8> {
        self.frame_at(Pace::default())
    }

    /// Draws a frame, and checks that no pixel was left out.
    pub fn frame_at(&self, pace: Pace) -> Vec<u8> {
        const UNUSED_COLOR: u8 = 0xff;
        let mut frame = vec![UNUSED_COLOR; self.app.screen().pixels()];
        self.app.draw(&mut frame, pace);
        assert!(!frame.contains(&UNUSED_COLOR), "a pixel was not painted");
        frame
    }
}
