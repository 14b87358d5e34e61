//! Changing one number while the scene runs: digit by digit, or by typing it.

mod view;

use tumblebox_experiment::quantity::{self, MINUSES, Quantity};
use view::Layout;

use super::{Caption, Menu, Page, notice, play};
use crate::input::Controls;
use crate::paint::{Canvas, text};
use crate::scene::Legends;
use crate::session::Session;
use crate::settings::Dial;
use crate::{Key, Keys, Setting, SettingError};

const ENTER: char = '\n';
const BACKSPACE: char = '\x08';
const ESCAPE: char = '\x1b';

pub struct Tuner {
    setting: &'static Setting,
    dial: Dial,
    /// The digit that is being changed, counted from the right.
    place: u32,
    typed: heapless::String<24>,
    /// Why the typed value was not taken.
    refusal: Option<SettingError>,
    menu: Menu,
}

impl Tuner {
    pub fn new(setting: &'static Setting, menu: Menu) -> Self {
        let dial = Dial::new(setting);
        Self {
            setting,
            dial,
            place: dial.usual_place(),
            typed: heapless::String::new(),
            refusal: None,
            menu,
        }
    }

    pub fn tick(&mut self, controls: Controls, session: &mut Session) -> Option<Page> {
        let layout = Layout::new(self, &session.lab);
        let clicked_beside = (controls.click()).is_some_and(|at| !layout.panel.contains(at));
        if controls.pressed(Key::A | Key::Press | Key::Space) || clicked_beside {
            return self.enter(session).then_some(Page::Menu(self.menu));
        }

        let leftward = controls.steps(Keys::RIGHT | Key::X, Keys::LEFT);
        self.place = (self.place as i32 + leftward).rem_euclid(self.dial.digits as i32) as u32;
        if let Some(place) = controls.click().and_then(|at| layout.place_at(at)) {
            self.place = place;
        }
        let by_arrow = controls
            .repeated_click()
            .map_or(0, |at| layout.steps_at(at));
        let run = session.lab.runs;
        self.turn(
            by_arrow + controls.steps(Keys::DOWN | Key::B, Keys::UP | Key::Y),
            session,
        );
        // A run that has just begun stays at time 0 for this tick, so that its data has that row.
        if session.lab.runs == run {
            session.play(Controls::default());
        }
        None
    }

    /// Moves the chosen digit up or down. Whatever was being typed is dropped.
    pub fn turn(&mut self, steps: i32, session: &mut Session) {
        if steps != 0 {
            self.clear();
            let mut settings = session.lab.settings;
            let number = settings.unless_auto(self.setting);
            settings.store(self.setting, self.dial.turned(number, self.place, steps));
            session.apply(settings);
        }
    }

    /// Letters stay buttons until a number has been begun.
    pub fn takes(&self, character: char) -> bool {
        match character {
            ESCAPE | '0'..='9' | '.' | ',' | '+' => true,
            _ if self.typed.is_empty() => MINUSES.contains(&character),
            _ => matches!(character, ENTER | BACKSPACE) || !character.is_control(),
        }
    }

    pub fn type_character(&mut self, character: char, session: &mut Session) -> Option<Page> {
        self.refusal = None;
        match character {
            _ if !self.takes(character) => {}
            ESCAPE if self.typed.is_empty() => return Some(Page::Menu(self.menu)),
            ESCAPE => self.clear(),
            ENTER => _ = self.enter(session),
            BACKSPACE => _ = self.typed.pop(),
            _ => _ = self.typed.push(character),
        }
        None
    }

    /// Takes what has been typed, if anything. Returns false if that is refused.
    fn enter(&mut self, session: &mut Session) -> bool {
        if self.typed.is_empty() {
            return true;
        }
        // A bare number is in the unit that is on show.
        let is_bare = matches!(quantity::read(&self.typed), Ok(Quantity { unit: None, .. }));
        let unit = if is_bare && self.setting.is_angle() {
            "°"
        } else {
            ""
        };
        let mut settings = session.lab.settings;
        let value = text!("{}{unit}", self.typed);
        self.refusal = settings.set(self.setting.name(), &value).err();
        if self.refusal.is_none() {
            self.clear();
            session.apply(settings);
        }
        self.refusal.is_none()
    }

    fn clear(&mut self) {
        self.typed.clear();
        self.refusal = None;
    }

    pub fn draw(&self, canvas: &mut Canvas, session: &Session) -> Caption {
        play::draw_scene(canvas, session);
        view::draw(self, canvas, &session.lab);
        if let Some(refusal) = &self.refusal {
            notice::draw_message(canvas, &session.lab, &refusal.for_the_screen());
        }
        let legends = Legends {
            b: "Less",
            x: if self.dial.digits > 1 { "Digit" } else { "" },
            y: "More",
        };
        play::caption(session, "Done", legends)
    }
}
