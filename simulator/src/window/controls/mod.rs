//! Turns keyboard and mouse events into the steps of a run.

#[cfg(test)]
mod tests;

use std::collections::VecDeque;
use std::f32::consts::FRAC_PI_2;

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use sdl2::keyboard::Scancode;
use sdl2::mouse::MouseButton;
use tumblebox_app::{App, Input, Keys, Screen, TICKS_PER_SECOND, Tilt};
use tumblebox_notebook::{Command, Step};

use super::event::Event;
use super::keymap::{Effect, editing_character, effect_of};

/// How fast a key swings gravity, in radians for each tick: a quarter turn in a second.
const TURN_RATE: f32 = FRAC_PI_2 / TICKS_PER_SECOND as f32;

/// Every press and release gets a tick of its own, in order, so that a tap shorter than a tick is
/// not lost, nor a double tap taken for one.
///
/// Events are read only as their turn comes, since the app's page decides whether a key is a
/// button or types a digit.
pub struct Controls {
    screen: Rectangle,
    waiting: VecDeque<Event>,
    /// The keyboard keys that are down. Several may have one effect.
    held: Vec<(Scancode, Effect)>,
    pointer: Option<Point>,
    /// Where down is, in radians from the bottom of the screen towards its right. It is `None`
    /// while the screen stands upright.
    down: Option<f32>,
    is_tilting_by_mouse: bool,
}

impl Controls {
    pub fn new(screen: Screen) -> Self {
        Self {
            screen: Rectangle::new(Point::zero(), Size::new(screen.width(), screen.height())),
            waiting: VecDeque::new(),
            held: Vec::new(),
            pointer: None,
            down: None,
            is_tilting_by_mouse: false,
        }
    }

    pub fn push(&mut self, event: Event) {
        self.waiting.push_back(event);
    }

    /// What to do to `app` next, or `None` if Escape was pressed and the app has no use for it.
    pub fn next_step(&mut self, app: &App) -> Option<Step> {
        while let Some(event) = self.waiting.pop_front() {
            if let Some(command) = command_for(event, app) {
                return Some(Step::Command(command));
            }
            if matches!(event, Event::KeyDown(Scancode::Escape, _)) {
                return None;
            }
            let before = (self.held.len(), self.pointer);
            self.follow(event, app);
            // A mouse reports far more often than the app ticks, so only its latest place counts.
            let goes_on = matches!(
                (event, self.waiting.front()),
                (Event::MouseMove(_), Some(Event::MouseMove(_)))
            );
            if before != (self.held.len(), self.pointer) && !goes_on {
                break;
            }
        }
        Some(Step::Tick(self.input_of_tick()))
    }

    fn follow(&mut self, event: Event, app: &App) {
        match event {
            Event::KeyDown(place, modifiers) => {
                let types =
                    matches!(self.waiting.front(), Some(&Event::Text(it)) if app.can_type(it));
                let effect = effect_of(place, modifiers).filter(|_| !types);
                self.held.extend(effect.map(|effect| (place, effect)));
                self.drop_text_of(place);
            }
            Event::KeyRepeat(place) => self.drop_text_of(place),
            Event::KeyUp(place) => self.held.retain(|&(held, _)| held != place),
            Event::MouseDown(MouseButton::Left, point) if self.screen.contains(point) => {
                self.pointer = Some(point);
            }
            Event::MouseDown(MouseButton::Right, point) => {
                self.is_tilting_by_mouse = true;
                self.move_mouse(point);
            }
            Event::MouseUp(MouseButton::Left) => self.pointer = None,
            Event::MouseUp(MouseButton::Right) => self.is_tilting_by_mouse = false,
            Event::MouseMove(point) => self.move_mouse(point),
            _ => {}
        }
    }

    /// A key that went down as a button types nothing, even if it has just opened the adjuster.
    fn drop_text_of(&mut self, place: Scancode) {
        let is_button = self.held.iter().any(|&(held, _)| held == place);
        if is_button && matches!(self.waiting.front(), Some(Event::Text(_))) {
            self.waiting.pop_front();
        }
    }

    fn move_mouse(&mut self, point: Point) {
        // A drag that leaves the screen carries on along its edge.
        let inside = |corner| point.component_max(Point::zero()).component_min(corner);
        self.pointer = self.pointer.and(self.screen.bottom_right().map(inside));
        if self.is_tilting_by_mouse {
            let Point { x, y } = point - self.screen.center();
            self.down = Some((x as f32).atan2(y as f32));
        }
    }

    fn input_of_tick(&mut self) -> Input {
        let mut keys = Keys::NONE;
        for &(_, effect) in &self.held {
            match effect {
                Effect::Key(key) => keys = keys.with(key),
                Effect::Turn(way) => *self.down.get_or_insert(0.0) += f32::from(way) * TURN_RATE,
                Effect::Level => self.down = None,
            }
        }
        // A sensor reads 1 g away from the ground.
        let milli_g = |part: f32| (1000.0 * part).round() as i16;
        let tilt = (self.down).map(|angle| Tilt::new(milli_g(-angle.sin()), milli_g(angle.cos())));
        Input::from(keys).with_pointer(self.pointer).with_tilt(tilt)
    }
}

fn command_for(event: Event, app: &App) -> Option<Command> {
    let typed = match event {
        Event::Wheel(notches) if app.is_in_menu() => return Some(Command::Scroll(notches)),
        Event::KeyDown(place, _) | Event::KeyRepeat(place @ Scancode::Backspace) => {
            editing_character(place)?
        }
        Event::Text(character) => character,
        _ => return None,
    };
    app.can_type(typed).then_some(Command::Type(typed))
}
