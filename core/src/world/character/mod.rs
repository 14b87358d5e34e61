//! Moving a game's character: a kinematic body that walks, rather than being pushed about.

mod forces;
mod surroundings;
mod walker;

use core::f32::consts::FRAC_PI_2;

use bytemuck::{Pod, Zeroable};

use super::World;
use crate::body::{check_mass, check_velocity};
use crate::error::in_range;
use crate::limits::{MAX_FORCE, MAX_SIZE, MAX_SPEED, MAX_STEP, MIN_STEP};
use crate::math::clamp;
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::store::{ShapeFlags, shape_ring};
use crate::{BodyId, Cell, Error, Material, ShapeId, Vec2};
use surroundings::{Hit, Surroundings};
use walker::Walker;

/// How a kinematic body walks, for [`World::move_character`]. It holds only settings: all that lasts
/// from tick to tick is in the world, and is copied and saved with that.
///
/// The body's first shape that is no sensor is its figure. A capsule or a box suits best.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Character {
    body: BodyId,
    up: Vec2,
    max_slope: f32,
    step_height: f32,
    mass: Option<f32>,
    push_force: Option<f32>,
    drops_through: bool,
}

impl Character {
    /// One that walks on slopes of up to 45°, and up and down steps of up to 0.25 m.
    pub const fn new(body: BodyId) -> Self {
        Self {
            body,
            up: Vec2::Y,
            max_slope: 0.5 * FRAC_PI_2,
            step_height: 0.25,
            mass: None,
            push_force: None,
            drops_through: false,
        }
    }

    /// The body that it moves.
    pub const fn body(&self) -> BodyId {
        self.body
    }

    /// The steepest slope that is a floor, in radians. It slides down any steeper.
    pub const fn max_slope(mut self, angle: f32) -> Self {
        self.max_slope = angle;
        self
    }

    /// The highest ledge that it walks up, and down without leaving the floor, in metres.
    pub const fn step_height(mut self, height: f32) -> Self {
        self.step_height = height;
        self
    }

    /// The mass in kg with which it weighs on a dynamic floor. By default, that of its figure.
    pub const fn mass(mut self, mass: f32) -> Self {
        self.mass = Some(mass);
        self
    }

    /// The hardest that it pushes what it walks into, in newtons. By default, its weight on Earth. A crate
    /// whose friction holds more than that stops it.
    pub const fn push_force(mut self, force: f32) -> Self {
        self.push_force = Some(force);
        self
    }

    /// The way that its floors face, instead of +y.
    pub fn up(mut self, up: impl Into<Vec2>) -> Self {
        self.up = up.into();
        self
    }

    /// Whether one-way platforms let it fall through. One tick of this is enough to leave one.
    pub const fn drop_through(mut self, drops: bool) -> Self {
        self.drops_through = drops;
        self
    }

    /// The same with a unit `up`.
    fn checked(mut self) -> Result<Self, Error> {
        in_range("max_slope", self.max_slope, 0.0, 0.99 * FRAC_PI_2)?;
        in_range("step_height", self.step_height, 0.0, MAX_SIZE)?;
        check_mass(self.mass.unwrap_or(1.0))?;
        in_range("push_force", self.push_force.unwrap_or(0.0), 0.0, MAX_FORCE)?;
        self.up = self.up.normalized().ok_or(Error::NotApplicable {
            reason: "a character's up needs a finite length above zero",
        })?;
        Ok(self)
    }
}

/// What a character met in a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Movement {
    /// The velocity that it was given, less what floors, walls and ceilings took of that. Begin the next
    /// tick with this. It gains the velocity of a moving floor when it leaves one.
    pub velocity: Vec2,
    /// What it stands on at the end.
    pub floor: Option<Surface>,
    /// What it ran into, or slides down because that is too steep.
    pub wall: Option<Surface>,
    /// What it struck from below.
    pub ceiling: Option<Surface>,
    /// Whether something has moved into it, and it has no room to give way.
    pub is_squeezed: bool,
}

/// A floor, a wall or a ceiling.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct Surface {
    /// Its body.
    pub body: BodyId,
    /// Its shape.
    pub shape: ShapeId,
    /// If that is a tile map: the cell.
    pub cell: Option<Cell>,
    /// Where it was met, in the world.
    pub point: Vec2,
    /// The unit direction out of it there.
    pub normal: Vec2,
    /// What it is made of, for a game to make ice slippery.
    pub material: Material,
}

/// What a character's body keeps from tick to tick, in place of a load.
#[derive(Clone, Copy, Default, Pod, Zeroable)]
#[repr(C)]
struct Footing {
    /// The force that it put on a dynamic floor, in newtons.
    weight: f32,
    /// How fast that floor was sinking, in m/s.
    sinking: f32,
    /// 1 if it stood on a floor, or else 0.
    stands: f32,
}

impl World<'_> {
    /// Finds how far a character gets in a tick of `seconds` at `velocity`, and gives its body the velocity
    /// that takes it there. Call this once before each step, after setting the velocities of platforms.
    ///
    /// Gravity and jumps are yours to add. On a floor, the velocity counts against that floor, and its
    /// sideways part is the speed along the slope; any upward part leaves the floor. The figure keeps a
    /// gap of up to 6 mm from all that it meets. What is dynamic rests on it and bounces off it.
    ///
    /// ```
    /// use tumblebox::{Body, Character, Movement, Shape, World};
    ///
    /// const TICK: f32 = 1.0 / 60.0;
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// world.add_body(Body::fixed().at((0.0, -0.5)), &[Shape::rectangle(20.0, 1.0)])?;
    /// let wall = world.add_body(Body::fixed().at((3.0, 1.0)), &[Shape::square(2.0)])?;
    /// let body = world.add_body(Body::kinematic().at((0.0, 1.0)), &[Shape::rectangle(0.6, 1.2)])?;
    /// let hero = Character::new(body);
    ///
    /// let mut moved = Movement::default();
    /// for _ in 0..60 {
    ///     # let is_jump_pressed = false;
    ///     let mut velocity = moved.velocity + world.gravity() * TICK;
    ///     velocity.x = 4.0;
    ///     if is_jump_pressed && moved.floor.is_some() {
    ///         velocity.y = 6.0;
    ///     }
    ///     moved = world.move_character(hero, velocity, TICK)?;
    ///     world.step(TICK)?;
    /// }
    /// assert_eq!(moved.wall.map(|it| it.body), Some(wall));
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn move_character(
        &mut self,
        character: Character,
        velocity: impl Into<Vec2>,
        seconds: f32,
    ) -> Result<Movement, Error> {
        self.move_checked(
            &character.checked()?,
            check_velocity(velocity.into())?,
            seconds,
        )
    }

    #[inline(never)]
    fn move_checked(
        &mut self,
        character: &Character,
        velocity: Vec2,
        seconds: f32,
    ) -> Result<Movement, Error> {
        in_range("time step", seconds, MIN_STEP, MAX_STEP)?;
        let index = self.find::<BodyRecord>(character.body.0)?;
        let (body, shapes) = (&self.arena.all::<BodyRecord>()[index], self.stored_shapes());
        let figure = shape_ring(shapes.records, body.last_shape)
            .find(|&shape| !shapes[shape].is(ShapeFlags::SENSOR))
            .filter(|&shape| body.is(BodyFlags::KINEMATIC) && !shapes[shape].is_map() && shapes[shape].piece.has_area())
            .ok_or(Error::NotApplicable {
                reason: "a character needs an enabled kinematic body, whose first solid shape has an area",
            })?;
        let footing: Footing = bytemuck::cast(body.load);

        let around = Surroundings::new(
            self,
            shapes,
            figure,
            velocity * seconds,
            character.drops_through,
        );
        let mut walker = Walker::new(around, character, velocity, seconds);
        walker.go(footing.stands > 0.0);
        let outcome = walker.outcome;
        let surface = |hit: Option<Hit>| hit.map(|hit| walker.around.surface(&hit));
        let mut movement = Movement {
            velocity: outcome.velocity,
            floor: surface(outcome.floor),
            wall: surface(outcome.wall),
            ceiling: surface(outcome.ceiling),
            is_squeezed: outcome.is_squeezed,
        };

        let mut store = self.store();
        let mut actor = forces::Actor {
            store: &mut store,
            character,
            figure,
            seconds,
        };
        let footing = actor.act(&outcome, velocity, footing, &mut movement);
        let held = |way: f32| clamp(way / seconds, -MAX_SPEED, MAX_SPEED);
        let course = Twist::new(Vec2::new(held(outcome.way.x), held(outcome.way.y)), 0.0);
        let body = &mut store.bodies[index];
        body.load = bytemuck::cast(footing);
        if course != core::mem::replace(&mut body.motion.velocity, course) {
            store.wake(index);
        }
        Ok(movement)
    }
}
