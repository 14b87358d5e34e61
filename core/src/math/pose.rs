use bytemuck::{Pod, Zeroable};

use super::{Rotation, Vec2};

/// Where something is and how it is turned: the map from its own frame to the world's.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Pose {
    /// The frame's origin, in metres.
    pub position: Vec2,
    /// The frame's orientation.
    pub rotation: Rotation,
}

impl Pose {
    /// At the origin, unturned.
    pub const IDENTITY: Self = Self {
        position: Vec2::ZERO,
        rotation: Rotation::IDENTITY,
    };

    /// A pose at `position`, turned counter-clockwise by `angle` radians.
    pub fn new(position: impl Into<Vec2>, angle: f32) -> Self {
        Self {
            position: position.into(),
            rotation: Rotation::from_angle(angle),
        }
    }

    /// The world position of a point given in this frame.
    #[inline]
    pub fn to_world(self, local: impl Into<Vec2>) -> Vec2 {
        self.position + self.rotation.rotate(local)
    }

    /// The position in this frame of a point given in the world.
    #[inline]
    pub fn to_local(self, world: impl Into<Vec2>) -> Vec2 {
        self.rotation.unrotate(world.into() - self.position)
    }

    /// The world pose of a frame given in this one.
    #[inline]
    pub(crate) fn carrying(self, local: Self) -> Self {
        Self {
            position: self.to_world(local.position),
            rotation: local.rotation.then(self.rotation),
        }
    }
}
