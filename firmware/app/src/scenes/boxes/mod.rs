//! Boxes fall, turn and pile up in a closed room.

mod info;
mod spot;
mod view;

use core::f32::consts::PI;

pub use info::INFO;
use info::{CLEAR, COUNT, FRICTION, RESTITUTION, SIZE, SKIN, SLEEP, SLOP, SOLVER};
use spot::Square;
use tumblebox::{Body, Error, Rotation, Shape, Vec2};

use crate::hash::StateHash;
use crate::input::Controls;
use crate::paint::{Canvas, text};
use crate::scene::{Lab, Legends, Room, Row, Scene, report_world_from};
use crate::{Key, Keys, TICK};

const ROOM: Room = Room {
    min: Vec2::new(-2.8, 0.0),
    max: Vec2::new(2.8, 4.2),
};
/// While the screen is upright, in m/s².
const GRAVITY: f32 = 9.81;
/// Of each box, in kg.
const MASS: f32 = 1.0;
/// The gap that a new box keeps from everything, in metres.
const CLEARANCE: f32 = 0.025;
/// Ticks from one drop to the next, by `count` or while a button is held.
const DROP_PERIOD: u8 = 15;
/// How many places `count` tries in one tick before it waits for its next turn.
const TRIES: u32 = 8;
/// In m/s.
const CURSOR_SPEED: f32 = 3.0;

/// Why a box was not dropped.
enum Refusal {
    NoSpot,
    Engine(Error),
}

#[derive(Default)]
pub struct Boxes {
    /// Where the next box drops, in metres from the middle.
    cursor: f32,
    /// How many of `count` have dropped.
    counted: u32,
    /// Ticks until `count`, and a held button, drop again.
    count_wait: u8,
    hold_wait: u8,
    /// Whether a box has been refused for want of memory, and none removed since.
    memory_full: bool,
    /// Whether the last step had contacts that did not fit in the cache.
    cache_short: bool,
}

impl Boxes {
    fn drop_by_hand(&mut self, controls: &Controls, lab: &mut Lab) {
        self.cursor += controls.axis(Keys::B_OR_LEFT, Keys::Y_OR_RIGHT) * CURSOR_SPEED * TICK;
        if let Some(pointer) = controls.pointer() {
            self.cursor = view::camera(lab).to_world(pointer).x;
        }
        self.cursor = self.cursor.clamp(ROOM.min.x, ROOM.max.x);

        let (in_middle, at_cursor) = (Keys::UP | Key::Space, Keys::DOWN | Key::X | Key::Press);
        let fresh = controls.pressed(in_middle | at_cursor) || controls.click().is_some();
        let held = controls.held(in_middle | at_cursor) || controls.pointer().is_some();
        self.hold_wait = self.hold_wait.saturating_sub(1);
        if fresh || (held && self.hold_wait == 0) {
            self.hold_wait = DROP_PERIOD;
            let x = if controls.held(in_middle) {
                0.0
            } else {
                self.cursor
            };
            let outcome = add_box(lab, x);
            self.tell(outcome, lab);
        }
    }

    fn drop_by_count(&mut self, lab: &mut Lab) {
        self.count_wait = self.count_wait.saturating_sub(1);
        if self.count_wait > 0 || self.counted as usize >= lab.settings.whole(&COUNT) {
            return;
        }
        self.count_wait = DROP_PERIOD;
        let mut outcome = Err(Refusal::NoSpot);
        for _ in 0..TRIES {
            if let Err(Refusal::NoSpot) = outcome {
                let x = lab.random.within(ROOM.max.x);
                outcome = add_box(lab, x);
            }
        }
        self.counted += u32::from(outcome.is_ok());
        self.tell(outcome, lab);
    }

    /// Says why a box was refused, if it was.
    fn tell(&mut self, outcome: Result<(), Refusal>, lab: &mut Lab) {
        match outcome {
            Ok(()) => {}
            Err(Refusal::NoSpot) => lab.say("No free spot to drop a box"),
            Err(Refusal::Engine(Error::OutOfMemory { .. })) => {
                self.memory_full = true;
                lab.say("No memory for another box");
            }
            Err(Refusal::Engine(error)) => lab.say(&text!("{error}")),
        }
    }
}

/// Adds a box at rest, at a random angle, as near above `x` as is free.
fn add_box(lab: &mut Lab, x: f32) -> Result<(), Refusal> {
    let settings = &lab.settings;
    let (side, angle) = (settings.number(&SIZE), lab.random.within(PI));
    // The skins of two shapes must not meet either.
    let skins = 2.0 * settings.number(&SKIN);
    let grown = Square {
        half: 0.5 * side + if skins > CLEARANCE { skins } else { CLEARANCE },
        rotation: Rotation::from_angle(angle),
    };
    let spot = spot::lowest_free(&lab.world, grown, x).ok_or(Refusal::NoSpot)?;
    let shape = Shape::square(side)
        .friction(settings.number(&FRICTION))
        .restitution(settings.number(&RESTITUTION));
    let body = Body::dynamic().at(spot).angle(angle).mass(MASS);
    let body = body.tag(lab.world.body_count() as u32);
    let added = lab.world.add_body(body, &[shape]);
    added.map(drop).map_err(Refusal::Engine)
}

impl Scene for Boxes {
    fn start(lab: &mut Lab) -> Result<Self, Error> {
        ROOM.build(&mut lab.world)?;
        let mut scene = Self::default();
        scene.apply_settings(lab)?;
        Ok(scene)
    }

    fn apply_settings(&mut self, lab: &mut Lab) -> Result<(), Error> {
        let (settings, world) = (&lab.settings, &mut lab.world);
        let presets = [tumblebox::Settings::fast(), tumblebox::Settings::precise()];
        let mut engine = presets[settings.whole(&SOLVER)];
        engine.sleep = settings.is_on(&SLEEP);
        engine.slop = settings.number(&SLOP);
        engine.skin = settings.number(&SKIN);
        world.set_settings(engine)?;
        Room::set_material(
            world,
            settings.number(&FRICTION),
            settings.number(&RESTITUTION),
        )
    }

    fn act(&mut self, action: usize, lab: &mut Lab) -> Result<(), Error> {
        if action == CLEAR {
            (self.memory_full, self.cache_short) = (false, false);
            lab.world.clear();
            ROOM.build(&mut lab.world)?;
            return self.apply_settings(lab);
        }
        let outcome = add_box(lab, 0.0);
        self.tell(outcome, lab);
        Ok(())
    }

    fn tick(&mut self, controls: &Controls, lab: &mut Lab) -> Result<(), Error> {
        lab.world.set_gravity(lab.plumb.gravity(GRAVITY))?;
        self.drop_by_hand(controls, lab);
        self.drop_by_count(lab);
        self.cache_short = lab.world.step(TICK)?.uncached > 0;
        Ok(())
    }

    fn legends(&self, _: &Lab) -> Legends {
        Legends {
            b: "Left",
            x: "Drop",
            y: "Right",
        }
    }

    fn draw(&self, canvas: &mut Canvas, lab: &Lab) {
        view::draw(self, canvas, lab);
    }

    fn report(&self, lab: &Lab, row: &mut Row) {
        report_world_from(&lab.world, ROOM.lowest_corner(lab.world.gravity()), row);
    }

    fn hash(&self, hash: &mut StateHash) {
        hash.floats([self.cursor]);
        hash.integer(self.counted);
    }
}
