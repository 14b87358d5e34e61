use bytemuck::{Pod, Zeroable};

use super::Vec2;

/// A box whose sides run along the axes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Aabb {
    /// The lower left corner.
    pub min: Vec2,
    /// The upper right corner.
    pub max: Vec2,
}

impl Aabb {
    /// The box with these two opposite corners, in any order.
    pub fn new(corner: impl Into<Vec2>, opposite: impl Into<Vec2>) -> Self {
        let (corner, opposite) = (corner.into(), opposite.into());
        // The arguments are crossed so that a NaN in either corner stays in the box.
        Self {
            min: corner.min(opposite),
            max: opposite.max(corner),
        }
    }

    /// The middle.
    #[inline]
    pub fn center(self) -> Vec2 {
        (self.min + self.max) * 0.5
    }

    /// Width and height.
    #[inline]
    pub fn size(self) -> Vec2 {
        self.max - self.min
    }

    /// Whether the two boxes share a point.
    #[inline]
    pub fn overlaps(self, other: Self) -> bool {
        self.min.y <= other.max.y
            && other.min.y <= self.max.y
            && self.min.x <= other.max.x
            && other.min.x <= self.max.x
    }

    /// The smallest box that holds both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// This box with each side moved outwards by `margin`.
    #[inline]
    pub fn grown(self, margin: f32) -> Self {
        let margin = Vec2::new(margin, margin);
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }
}
