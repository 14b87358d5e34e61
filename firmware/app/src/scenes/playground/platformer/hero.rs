//! How the player moves the hero.

use tumblebox::{Body, Character, Error, Shape, Vec2, World};

use super::info::{JUMP, SPEED};
use super::level::{self, GRAVITY, HERO, LAVA};
use crate::hash::StateHash;
use crate::input::Controls;
use crate::scene::Lab;
use crate::{Keys, TICK};

/// The layer that only the hero lies on, so that a crate collects no coin.
pub const LAYER: u32 = 1 << 1;
/// In metres. Its origin is at its feet.
pub const RADIUS: f32 = 0.22;
pub const HEIGHT: f32 = 0.8;
/// The most that it still rises at once the button is let go, in m/s.
const HOP: f32 = 3.5;
/// How quickly it changes speed on the ground and in the air, in m/s².
const GRIP: [f32; 2] = [40.0, 22.0];
/// Ticks by which a jump may be pressed too late after an edge, or too early before a landing.
const GRACE: u8 = 6;

/// Metres from its feet. A pointer further to the side, up or down than this runs, jumps or drops.
const REACH: [f32; 3] = [0.4, 1.3, 0.6];

/// What the player asks for.
#[derive(Clone, Copy, Default)]
pub struct Wishes {
    /// -1, 0 or 1.
    way: f32,
    jumps: bool,
    drops: bool,
}

impl Wishes {
    /// A touch screen has one finger for everything, so the `pointer` counts by where it is from the feet.
    pub fn of(controls: &Controls, pointer: Option<Vec2>) -> Self {
        let Vec2 { x, y } = pointer.unwrap_or_default();
        let by_keys = controls.axis(Keys::B_OR_LEFT, Keys::Y_OR_RIGHT);
        let way = if x.abs() > REACH[0] {
            x.signum()
        } else {
            by_keys
        };
        Self {
            way,
            jumps: controls.held(Keys::ACTION | Keys::UP) || y > REACH[1],
            drops: controls.held(Keys::DOWN)
                || (way == 0.0 && (controls.held(Keys::B_OR_LEFT) || y < -REACH[2])),
        }
    }
}

pub struct Hero {
    pub character: Character,
    pub velocity: Vec2,
    /// -1 or 1.
    pub facing: f32,
    /// Ticks for which it may still jump, and for which a press is still remembered.
    footing: u8,
    urge: u8,
    /// Whether a jump was asked for in the last tick.
    jumps: bool,
}

impl Hero {
    pub fn add(world: &mut World) -> Result<Self, Error> {
        let feet = level::places(HERO).next().unwrap_or_default() - Vec2::Y * (0.5 * level::CELL);
        let figure = Shape::capsule((0.0, RADIUS), (0.0, HEIGHT - RADIUS), RADIUS).layers(LAYER);
        let body = world.add_body(Body::kinematic().at(feet).tag(HERO), &[figure])?;
        Ok(Self::standing(
            Character::new(body)
                .step_height(0.15)
                .mass(30.0)
                .push_force(420.0),
        ))
    }

    pub fn standing(character: Character) -> Self {
        Self {
            character,
            velocity: Vec2::ZERO,
            facing: 1.0,
            footing: 0,
            urge: 0,
            jumps: false,
        }
    }

    pub fn is_on_floor(&self) -> bool {
        self.footing == GRACE
    }

    /// Moves it for one tick. Returns whether it has stepped in lava.
    pub fn run(&mut self, wishes: Wishes, lab: &mut Lab) -> Result<bool, Error> {
        let (world, [height, speed]) = (
            &mut lab.world,
            [&JUMP, &SPEED].map(|it| lab.settings.number(it)),
        );
        let Wishes { way, jumps, drops } = wishes;
        let is_new_jump = !core::mem::replace(&mut self.jumps, jumps) && jumps;
        if way != 0.0 {
            self.facing = way;
        }
        self.urge = if is_new_jump {
            GRACE
        } else {
            self.urge.saturating_sub(1)
        };

        let change = GRIP[usize::from(!self.is_on_floor())] * TICK;
        self.velocity.x += (way * speed - self.velocity.x).clamp(-change, change);
        self.velocity.y -= GRAVITY * TICK;
        if self.urge > 0 && self.footing > 0 {
            (self.velocity.y, self.urge, self.footing) =
                (libm::sqrtf(2.0 * GRAVITY * height), 0, 0);
        } else if self.velocity.y > HOP && !jumps {
            self.velocity.y = HOP;
        }

        let moved =
            world.move_character(self.character.drop_through(drops), self.velocity, TICK)?;
        self.velocity = moved.velocity;
        self.footing = if moved.floor.is_some() {
            GRACE
        } else {
            self.footing.saturating_sub(1)
        };
        let Some((map, cell)) = moved
            .floor
            .and_then(|floor| Some((floor.shape, floor.cell?)))
        else {
            return Ok(false);
        };
        Ok(world.shape(map)?.tile(cell)?.material_number() == LAVA)
    }

    pub fn hash(&self, hash: &mut StateHash) {
        hash.floats([self.velocity.x, self.velocity.y, self.facing]);
        hash.integer(self.footing);
        hash.integer(self.urge);
        hash.integer(self.jumps);
    }
}
