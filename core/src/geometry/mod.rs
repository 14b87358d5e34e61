//! Shapes and how they touch. Nothing here knows of bodies or the arena.
//!
//! An [`Outline`] is what the user described. It is stored as one or more convex [`Piece`]s, which
//! keep any further points in a pool that they share. A piece with a pose is [`Placed`], and
//! [`collide`] gives the [`Manifold`] of two of those.

mod cast;
mod collide;
#[cfg(feature = "shapes")]
mod concave;
mod grid;
mod hull;
mod manifold;
mod measure;
mod outline;
mod piece;
mod probe;
#[cfg(all(test, feature = "shapes"))]
pub(crate) mod tests;
mod tile;
mod wrap;

pub(crate) use cast::Touch;
pub(crate) use collide::{Tiles, collide, collide_outlined};
pub(crate) use grid::{Grid, LONGEST_RUN, Run, RunScratch, Window};
pub(crate) use manifold::{ContactPoint, Manifold};
pub(crate) use outline::{Footprint, Outline};
pub use piece::Geometry;
pub(crate) use piece::{Piece, Placed};
pub(crate) use probe::Probe;
pub use tile::{Cell, Tile};

/// Whether anything but rectangles can exist. Where not, the code for the rest is optimised away.
pub(crate) const ALL_SHAPES: bool = cfg!(feature = "shapes");
/// Likewise for tile maps.
pub(crate) const TILE_MAPS: bool = cfg!(feature = "tiles");
