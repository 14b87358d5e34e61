//! Five toys that show off joints, shapes, events and tile maps.

pub mod bridge;
pub mod car;
pub mod cradle;
pub mod platformer;
mod scenery;
pub mod slingshot;

use crate::scene::grip;
