//! An outline that is in no world, to ask questions with.

use super::{Outline, Piece, Placed};
use crate::error::in_range;
use crate::limits::MAX_QUERY_SIDES;
use crate::{Aabb, Error, Pose, Vec2};

/// A polygon takes two entries for each corner.
const POOL: usize = if super::ALL_SHAPES {
    2 * MAX_QUERY_SIDES
} else {
    0
};

/// An outline at a pose, with a pool of its own.
pub(crate) struct Probe {
    first: Piece,
    pieces: usize,
    pool: [Vec2; POOL],
    pose: Pose,
}

impl Probe {
    pub fn new(outline: &Outline, pose: Pose) -> Result<Self, Error> {
        let footprint = outline.footprint()?;
        let sides = footprint.pieces.max(footprint.points / 2) as f32;
        in_range(
            "number of sides in a query",
            sides,
            0.0,
            MAX_QUERY_SIDES as f32,
        )?;
        let mut pool = [Vec2::ZERO; POOL];
        outline.write_points(&mut pool[..footprint.points]);
        Ok(Self {
            first: outline.piece(0, 0),
            pieces: footprint.pieces,
            pool,
            pose,
        })
    }

    /// What `measure` says of each piece.
    pub fn each<T>(&self, measure: impl Fn(Placed) -> T) -> impl Iterator<Item = T> {
        (0..self.pieces).map(move |index| {
            measure(Placed {
                piece: &self.first.sibling(index),
                pool: &self.pool,
                pose: self.pose,
            })
        })
    }

    pub fn bounds(&self) -> Aabb {
        self.each(|piece| piece.bounds())
            .reduce(Aabb::union)
            .unwrap_or_default()
    }

    pub fn overlaps(&self, other: &Placed) -> bool {
        self.each(|piece| piece.overlaps(other))
            .any(|overlaps| overlaps)
    }
}
