//! The linear algebra of three rows solved together.

use bytemuck::{Pod, Zeroable};

use crate::Vec2;
use crate::math::inverse_or_zero;

/// Diagonals grow by this factor, a few roundings, so that cancellation can never make a mass
/// negative or far too large.
const MARGIN: f32 = 1.0 + 2e-6;

/// A symmetric 2 × 2 matrix.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Symmetric {
    pub xx: f32,
    pub xy: f32,
    pub yy: f32,
}

impl Symmetric {
    #[inline]
    pub fn times(self, vector: Vec2) -> Vec2 {
        Vec2::new(
            self.xx * vector.x + self.xy * vector.y,
            self.xy * vector.x + self.yy * vector.y,
        )
    }

    /// Turns a response into a mass. A second row that nothing responds to gets none.
    #[inline]
    pub fn inverse(self) -> Self {
        let (xx, yy) = (self.xx * MARGIN, self.yy * MARGIN);
        if yy == 0.0 {
            return Self {
                xx: inverse_or_zero(xx),
                ..Self::default()
            };
        }
        let scale = inverse_or_zero(xx * yy - self.xy * self.xy);
        Self {
            xx: yy * scale,
            xy: -self.xy * scale,
            yy: xx * scale,
        }
    }
}

/// Two held rows and a free one. The free row is seen as it behaves while the other two hold: a
/// motor at a hinge feels the inertia about the hinge, not that about the centre of mass.
#[derive(Clone, Copy, Debug)]
pub(super) struct Block {
    held_mass: Symmetric,
    /// What the held rows push back with, for each unit of impulse in the free row.
    coupling: Vec2,
    pub free_mass: f32,
}

impl Block {
    /// `cross` and `free` are how the held rows and the free row respond to an impulse in the
    /// free row.
    #[inline]
    pub fn new(held_mass: Symmetric, cross: Vec2, free: f32) -> Self {
        let coupling = held_mass.times(cross);
        Self {
            held_mass,
            coupling,
            free_mass: inverse_or_zero(free * MARGIN - cross.dot(coupling)),
        }
    }

    /// What the free row's speed or error will be once that of the held rows is removed.
    #[inline]
    pub fn free_once_held(&self, held: Vec2, free: f32) -> f32 {
        free - self.coupling.dot(held)
    }

    /// The impulse that removes `held`, while the free row takes `free_impulse`.
    #[inline]
    pub fn held_impulse(&self, held: Vec2, free_impulse: f32) -> Vec2 {
        -(self.held_mass.times(held) + self.coupling * free_impulse)
    }

    /// The held and free impulses that remove position errors. A free row without error is let be.
    pub fn correction(&self, held: Vec2, free: f32) -> (Vec2, f32) {
        let free_impulse = if free == 0.0 {
            0.0
        } else {
            -self.free_mass * self.free_once_held(held, free)
        };
        (self.held_impulse(held, free_impulse), free_impulse)
    }
}
