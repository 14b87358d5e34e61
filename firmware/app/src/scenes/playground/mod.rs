//! Four toys that show off joints, shapes and events.

pub mod bridge;
pub mod car;
pub mod cradle;
mod grip;
mod scenery;
pub mod slingshot;
