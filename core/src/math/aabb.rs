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

    /// The smallest box that holds this one, given in the frame of `pose`.
    pub(crate) fn placed_at(self, pose: super::Pose) -> Self {
        let (center, half) = (pose.to_world(self.center()), self.size() * 0.5);
        let (cos, sin) = (pose.rotation.cos.abs(), pose.rotation.sin.abs());
        let reach = Vec2::new(cos * half.x + sin * half.y, sin * half.x + cos * half.y);
        Self {
            min: center - reach,
            max: center + reach,
        }
    }

    /// This box, moved by `shift`.
    #[inline]
    pub(crate) fn shifted(self, shift: Vec2) -> Self {
        Self {
            min: self.min + shift,
            max: self.max + shift,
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
