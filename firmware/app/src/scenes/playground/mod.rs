//! Four toys that show off joints, shapes and events.

pub mod bridge;
pub mod car;
pub mod cradle;
mod scenery;
pub mod slingshot;

use crate::scene::grip;
