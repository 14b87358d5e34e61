//! What the guest reads from its script: a [`Setup`], the commands that prepare a scene, and the
//! commands that are counted. Each is one frame, and each list of commands ends with a `None`.
//!
//! Units are SI. A body is named by its place in the order of adding.

use serde::{Deserialize, Serialize};

/// The length of a tick, in seconds.
pub const TICK: f32 = 1.0 / 60.0;
/// Every item is encoded by postcard and padded to this length, so the guest holds one at a time.
pub const FRAME_BYTES: usize = 64;

pub type Vector = [f32; 2];

/// What holds for a whole run.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Setup {
    /// The downward acceleration at the start.
    pub gravity: f32,
    pub material: Material,
    /// Whether bodies may sleep.
    pub sleep: bool,
    /// Whether Tumblebox uses its `precise` preset.
    pub precise: bool,
    /// The bytes that the engine gets, if not all that the machine has.
    pub memory: Option<usize>,
}

/// How any two shapes meet.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
#[repr(C)]
pub struct Material {
    pub friction: f32,
    pub restitution: f32,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub enum Command {
    AddBody(Body, Shape),
    /// Gives one more shape to a body that is not dynamic.
    AddShape(usize, Shape),
    AddHinge(Hinge),
    /// Steps until every body sleeps.
    Settle,
    /// Steps once, after the call that a game would make first.
    Tick(Option<Input>),
    Cast(Cast),
    Map(MapEdit),
}

/// Builds the one tile map of a scene, whose lower left corner is at the origin.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub enum MapEdit {
    /// So many columns and rows of empty cells of this size.
    Add([u16; 2], f32),
    /// Fills so many cells to the right from a column and a row, with the tile that has these bits.
    Fill([u16; 2], u16, u8),
}

/// A query for the first shape on the way from `origin` to `origin + travel`. There must be one.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Cast {
    pub origin: Vector,
    pub travel: Vector,
    /// The side of the square that is cast; without one, it is a ray.
    pub side: Option<f32>,
}

#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub enum Input {
    Gravity(Vector),
    Velocity(usize, Vector),
    /// Moves a body as a character under gravity: at a speed to the right, and with a jump of a speed
    /// if it stands on a floor.
    Walk(usize, Vector),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[repr(u8)]
pub enum BodyKind {
    #[default]
    Fixed,
    Kinematic,
    Dynamic,
}

#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[repr(C)]
pub struct Body {
    pub kind: BodyKind,
    pub position: Vector,
    pub angle: f32,
    pub velocity: Vector,
    pub spin: f32,
    /// Of a dynamic body, whose one shape is centred on its origin.
    pub mass: f32,
}

impl Body {
    pub fn fixed(position: Vector) -> Self {
        Self {
            position,
            ..Self::default()
        }
    }

    pub fn dynamic(position: Vector, mass: f32) -> Self {
        Self {
            kind: BodyKind::Dynamic,
            mass,
            ..Self::fixed(position)
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Deserialize, Serialize)]
#[repr(u8)]
pub enum Outline {
    #[default]
    Rectangle,
    Circle,
    Capsule,
}

/// A shape in its body's frame.
#[derive(Clone, Copy, Debug, Default, Deserialize, Serialize)]
#[repr(C)]
pub struct Shape {
    pub outline: Outline,
    /// Whether it asks Tumblebox for events.
    pub events: bool,
    pub center: Vector,
    /// From the centre to a rectangle's corner, or to an end of a capsule's axis.
    pub extent: Vector,
    pub radius: f32,
}

impl Shape {
    pub fn rectangle(width: f32, height: f32) -> Self {
        Self {
            extent: [0.5 * width, 0.5 * height],
            ..Self::default()
        }
    }

    pub fn square(side: f32) -> Self {
        Self::rectangle(side, side)
    }

    pub fn circle(radius: f32) -> Self {
        Self {
            outline: Outline::Circle,
            radius,
            ..Self::default()
        }
    }

    pub fn capsule(extent: Vector, radius: f32) -> Self {
        Self {
            outline: Outline::Capsule,
            extent,
            ..Self::circle(radius)
        }
    }

    pub fn at(self, center: Vector) -> Self {
        Self { center, ..self }
    }
}

/// A pin through two bodies that start unturned. They do not collide with each other.
#[derive(Clone, Copy, Debug, Deserialize, Serialize)]
pub struct Hinge {
    pub bodies: [usize; 2],
    /// Where the pin starts, in the world.
    pub pin: Vector,
    /// The least and the most that the second body may turn against the first.
    pub limits: Option<[f32; 2]>,
}
