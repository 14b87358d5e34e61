//! What a front end with controls of its own can ask of the app between two ticks.
//!
//! These calls are input too: a run replays only if they are made again at the same ticks.

use crate::ui::Page;
use crate::{App, SceneInfo, SettingError};

impl App<'_> {
    /// Changes a setting as the menu would: the scene follows, or restarts if it must. The text is
    /// read as by [`Settings::set`](crate::Settings::set).
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), SettingError> {
        let mut settings = *self.settings();
        settings.set(name, value)?;
        self.session.apply(settings);
        Ok(())
    }

    /// Starts a scene with the settings that it was left with, and closes the menu.
    ///
    /// An experiment from a file joins the list of scenes, in place of the last such one. If the
    /// two have the same name, settings that were changed carry over, unless their default is new.
    pub fn open(&mut self, scene: &'static SceneInfo) {
        self.session.open(scene);
        self.page = Page::Scene;
    }

    /// Starts the scene again, with the same settings and seed.
    pub fn restart(&mut self) {
        self.session.restart();
    }

    /// Stops time, or lets it run.
    pub fn set_paused(&mut self, paused: bool) {
        self.session.paused = paused;
    }

    /// Whether time is stopped, other than by the menu.
    pub fn is_paused(&self) -> bool {
        self.session.paused
    }

    /// Turns slow motion on or off.
    pub fn set_slow_motion(&mut self, slow: bool) {
        self.session.slow_motion = slow;
    }

    /// Whether slow motion is on.
    pub fn is_slow_motion(&self) -> bool {
        self.session.slow_motion
    }

    /// Pauses, and advances by one tick. Returns whether simulated time advanced.
    pub fn single_step(&mut self) -> bool {
        self.session.single_step();
        self.session.take_advanced()
    }

    /// Turns a mouse wheel by some notches, away from the user if positive. That scrolls a list, or
    /// changes the number that is being adjusted.
    pub fn scroll(&mut self, notches: i8) {
        self.page.scroll(notches.into(), &mut self.session);
    }

    /// Whether any page but the scene's is showing. Only there can anything be typed.
    pub fn is_in_menu(&self) -> bool {
        !matches!(self.page, Page::Scene)
    }

    /// Whether this character would go into a value just now. If so, its key is not a button.
    pub fn can_type(&self, character: char) -> bool {
        matches!(&self.page, Page::Tuner(tuner) if tuner.takes(character))
    }

    /// Types a character of a value. `'\n'` enters the value, `'\x08'` is Backspace, and `'\x1b'`
    /// is Escape.
    pub fn type_character(&mut self, character: char) {
        if let Page::Tuner(tuner) = &mut self.page
            && let Some(next) = tuner.type_character(character, &mut self.session)
        {
            self.page = next;
        }
    }
}
