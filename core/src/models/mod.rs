//! Two small systems with equations of their own. Neither needs a world or a buffer.
//!
//! - [`RockingBlock`] rocks from one bottom corner to the other, or topples.
//! - [`TumblingBody`] is a free rigid body in three dimensions, with [`Vec3`], [`Quat`] and
//!   [`InertiaTensor`] to describe it.

mod rocking;
mod tumbling;

pub use rocking::{Integrator, RockingBlock, RockingSettings};
pub use tumbling::{InertiaTensor, Quat, TumblingBody, Vec3};
