//! A character as a game would move it.

use tumblebox::{Character, Movement};

use super::*;
use crate::rig::*;

/// The room that it keeps, in metres.
pub const SKIN: f32 = 0.006;

/// A game's hero: 1.2 m high and 0.6 m wide, with its origin at its feet.
pub struct Hero {
    pub world: World<'static>,
    pub character: Character,
    pub moved: Movement,
    pub events: Vec<Event>,
}

/// Runs `test` with a box and with a capsule that have settled at `feet` in what `build` makes.
pub fn with_heroes<T>(
    feet: (f32, f32),
    build: impl Fn(&mut World<'_>) -> T,
    test: impl Fn(Hero, T),
) {
    for figure in [
        Shape::rectangle(0.6, 1.2).offset((0.0, 0.6)),
        Shape::capsule((0.0, 0.3), (0.0, 0.9), 0.3),
    ] {
        println!("with {figure:?}");
        let mut world = earth();
        let built = build(&mut world);
        let character =
            Character::new(add(&mut world, Body::kinematic().at(feet), figure)).mass(70.0);
        let mut hero = Hero {
            world,
            character,
            moved: Movement::default(),
            events: Vec::new(),
        };
        hero.walk(0.0, 0.5);
        test(hero, built);
    }
}

impl Hero {
    pub fn feet(&self) -> Vec2 {
        position(&self.world, self.character.body())
    }

    pub fn tick(&mut self, speed: f32) {
        let velocity = (speed, self.moved.velocity.y - G * TICK);
        self.moved = self
            .world
            .move_character(self.character, velocity, TICK)
            .unwrap();
        self.world
            .step_with_events(TICK, |event| self.events.push(event))
            .unwrap();
    }

    /// Returns for how many ticks it had no floor.
    pub fn walk(&mut self, speed: f32, seconds: f32) -> usize {
        let mut is_aloft = |_: &u32| {
            self.tick(speed);
            self.moved.floor.is_none()
        };
        (0..(seconds / TICK).round() as u32)
            .filter(&mut is_aloft)
            .count()
    }

    pub fn jump(&mut self, speed: f32) {
        self.moved.velocity.y = speed;
    }
}

pub fn add_ground(world: &mut World<'_>) -> BodyId {
    add_floor(world, |it| it)
}
