//! 2D rigid-body physics for microcontrollers.
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "draw")]
pub mod draw;
mod error;
mod geometry;
pub mod integrate;
#[cfg(feature = "joints")]
mod joint;
pub mod limits;
mod math;
pub mod models;
mod solver;

pub use error::Error;
pub use geometry::Geometry;
pub use math::{Aabb, Pose, Rotation, Vec2};

/// The engine's version. Only runs made by the same version are sure to agree bit for bit.
pub const VERSION: &str = env!("CARGO_PKG_VERSION");
