//! 2D rigid-body physics for microcontrollers: `no_std`, no heap, and one buffer that you supply.
//!
//! ```
//! use tumblebox::{Body, Shape, World};
//!
//! let mut buffer = [0; 2048];
//! let mut world = World::new(&mut buffer);
//! world.add_body(Body::fixed().at((0.0, -0.5)), &[Shape::rectangle(10.0, 1.0)])?;
//! let tilted = Body::dynamic().at((0.0, 2.0)).angle(0.3);
//! let falling = world.add_body(tilted, &[Shape::square(0.5).restitution(0.25)])?;
//!
//! for _ in 0..180 {
//!     world.step(1.0 / 60.0)?;
//! }
//! assert!((world.body(falling)?.position().y - 0.25).abs() < 0.002);
//! # Ok::<(), tumblebox::Error>(())
//! ```
//!
//! Units are SI, y is up, and angles are counter-clockwise. A mistake in a call returns an
//! [`Error`] and leaves the world as it was. The same calls give the same bits on every target.
//!
//! # A tour
//!
//! - [`World`] holds everything. [`Body`] and [`Shape`] describe what to add to it, and ids such as
//!   [`BodyId`] name what was added. [`BodyRef`] reads a body, and [`BodyMut`] changes it.
//! - [`World::step`] advances it by a tick, as its [`Settings`] say, and returns a [`StepReport`].
//! - [`World::cast_ray`] and the other queries find shapes, as a [`QueryFilter`] allows.
//! - [`BodyRef::contacts`] lists what a body touches, and [`World::move_character`] walks a
//!   [`Character`] through a level.
//! - [`World::save`] writes a world to bytes that every later release can [`load`](World::load).
//! - [`limits`] has the supported ranges.
//! - [`models`] has a rocking block and a tumbling 3D body, which need no world. They share the
//!   world's integrators, in [`integrate`].
//!
//! Inside, each layer knows only those before it: `math`; `geometry`, which collides shapes;
//! `solver` and `joint`, which constrain velocities in plain slices; `arena` and `broad_phase`;
//! `store`, the records; `step`, the phases of a tick; and `world`, the public face.
//!
//! # Features
//!
//! | feature | default | adds |
//! | --- | --- | --- |
//! | `draw` | on | drawing on any embedded-graphics target |
//! | `shapes` | on | circles, capsules, polygons, concave outlines, segments and chains; rectangles are always there |
//! | `joints` | on | hinges, sliders and the other joints |
//! | `events` | on | contact events, the hook, sensors and one-way platforms |
//! | `materials` | on | conveyors, rolling resistance and mixing rules |
//! | `tiles` | on | tile maps; needs `shapes` and `events` |
//! | `forces` | on | damping, thrusters, and springs to world points |
//! | `defmt` | off | `defmt::Format` for errors, ids and reports |
//! | `mint` | off | conversions to and from `mint` vectors |
#![no_std]
#![forbid(unsafe_code)]

mod arena;
mod body;
mod broad_phase;
#[cfg(feature = "draw")]
pub mod draw;
mod error;
#[cfg(feature = "events")]
mod event;
mod geometry;
mod handle;
pub mod integrate;
#[cfg(feature = "joints")]
mod joint;
pub mod limits;
mod material;
mod math;
pub mod models;
mod report;
mod rolled;
mod settings;
mod shape;
mod solver;
mod sort;
mod step;
mod store;
#[cfg(feature = "tiles")]
mod tile_map;
mod wire;
mod world;

pub use body::{Body, BodyKind};
pub use error::Error;
#[cfg(feature = "events")]
pub use event::{Approach, Event, EventKind};
pub use geometry::{Cell, Geometry, Tile};
#[cfg(feature = "joints")]
pub use handle::JointId;
pub use handle::{BodyId, ShapeId};
#[cfg(feature = "forces")]
pub use handle::{SpringId, ThrusterId};
#[cfg(feature = "joints")]
pub use joint::JointKind;
pub use material::{Material, Mix};
pub use math::{Aabb, Pose, Rotation, Vec2};
pub use report::{Energy, Memory, StepReport};
pub use settings::Settings;
pub use shape::Shape;
#[cfg(feature = "tiles")]
pub use tile_map::TileMap;
pub use world::{
    BodyMut, BodyRef, CastHit, Character, Contact, Movement, QueryFilter, ShapeMut, ShapeRef,
    StorageError, Surface, World,
};
#[cfg(feature = "joints")]
pub use world::{Joint, JointMut, JointRef};
#[cfg(feature = "forces")]
pub use world::{Spring, Thruster};

/// The engine's version. Only runs made by the same version are sure to agree bit for bit.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
