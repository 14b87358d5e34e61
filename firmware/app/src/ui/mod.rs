//! Everything on the screen but the scene itself.

mod chrome;
mod help;
pub mod key_list;
mod list;
mod menu;
mod notice;
mod picker;
mod play;
mod tuner;

use chrome::Caption;
pub use chrome::Chrome;
use help::Help;
use menu::Menu;
use picker::Picker;
use tuner::Tuner;

use crate::input::Controls;
use crate::paint::Canvas;
use crate::session::Session;

/// What the buttons are talking to.
pub enum Page {
    Scene,
    Menu(Menu),
    Tuner(Tuner),
    Help(Help),
    Picker(Picker),
}

impl Page {
    /// Acts on one tick's input, and returns the page to turn to, if any.
    pub fn tick(&mut self, controls: Controls, session: &mut Session) -> Option<Self> {
        match self {
            Self::Scene => play::tick(controls, session),
            Self::Menu(menu) => menu.tick(controls, session),
            Self::Tuner(tuner) => tuner.tick(controls, session),
            Self::Help(help) => help.tick(controls, session),
            Self::Picker(picker) => picker.tick(controls, session),
        }
    }

    /// Acts on a mouse wheel that is turned away from the user by some notches.
    pub fn scroll(&mut self, notches: i32, session: &mut Session) {
        match self {
            Self::Scene => {}
            Self::Menu(menu) => menu.scroll(-notches, session),
            Self::Tuner(tuner) => tuner.turn(notches, session),
            Self::Help(help) => help.scroll(-notches, session),
            Self::Picker(picker) => picker.scroll(-notches, session),
        }
    }

    /// Paints the stage, and returns what to write around it.
    pub fn draw(&self, canvas: &mut Canvas, session: &Session) -> Caption {
        match self {
            Self::Scene => play::draw(canvas, session),
            Self::Menu(menu) => menu.draw(canvas, session),
            Self::Tuner(tuner) => tuner.draw(canvas, session),
            Self::Help(help) => help.draw(canvas, session),
            Self::Picker(picker) => picker.draw(canvas, session),
        }
    }
}
