//! The linear algebra of three rows solved together.

use core::ops::Sub;

use bytemuck::{Pod, Zeroable};

use crate::Vec2;
use crate::math::inverse_or_zero;
use crate::solver::Motion;

/// The relative error of a few dozen operations.
const ROUNDING: f32 = 2e-6;
/// Diagonals grow by this factor, so that cancellation can never make a mass
/// negative or far too large.
const MARGIN: f32 = 1.0 + ROUNDING;

/// A symmetric 2 × 2 matrix.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Symmetric {
    pub xx: f32,
    pub xy: f32,
    pub yy: f32,
}

impl Symmetric {
    /// How fast two anchors part for each unit of impulse between them.
    #[inline(always)]
    pub fn response(bodies: [&Motion; 2], [first, second]: [Vec2; 2]) -> Self {
        let shove = bodies[0].inverse_mass + bodies[1].inverse_mass;
        let first_turn = first * bodies[0].inverse_inertia;
        let second_turn = second * bodies[1].inverse_inertia;
        Self {
            xx: shove + first_turn.y * first.y + second_turn.y * second.y,
            xy: -(first_turn.x * first.y + second_turn.x * second.y),
            yy: shove + first_turn.x * first.x + second_turn.x * second.x,
        }
    }

    /// How much less `body` responds at `arm`, because this mass holds it at `held_at`.
    #[inline(always)]
    pub fn seen_through(self, body: &Motion, held_at: Vec2, arm: Vec2) -> Self {
        let (shove, turn) = (body.inverse_mass, held_at.perp() * body.inverse_inertia);
        let from_x = Vec2::new(shove - turn.x * arm.y, -turn.y * arm.y);
        let from_y = Vec2::new(turn.x * arm.x, shove + turn.y * arm.x);
        // Understated by a bound on the rounding error, which long arms make large.
        let rounding =
            ROUNDING * (from_x.length_squared() + from_y.length_squared()) * (self.xx + self.yy);
        self.between(from_x, from_y).softened(-rounding)
    }

    /// The same matrix for axes whose first is the unit vector `axis`.
    pub fn along(self, axis: Vec2) -> Self {
        self.between(axis, axis.perp())
    }

    #[inline(always)]
    fn between(self, x: Vec2, y: Vec2) -> Self {
        let times_x = self.times(x);
        Self {
            xx: times_x.dot(x),
            xy: times_x.dot(y),
            yy: self.times(y).dot(y),
        }
    }

    #[inline(always)]
    pub fn padded(self) -> Self {
        Self {
            xx: self.xx * MARGIN,
            yy: self.yy * MARGIN,
            ..self
        }
    }

    #[inline(always)]
    pub fn softened(self, softness: f32) -> Self {
        Self {
            xx: self.xx + softness,
            yy: self.yy + softness,
            ..self
        }
    }

    #[inline]
    pub fn times(self, vector: Vec2) -> Vec2 {
        Vec2::new(
            self.xx * vector.x + self.xy * vector.y,
            self.xy * vector.x + self.yy * vector.y,
        )
    }

    /// Turns a response into a mass.
    #[inline(always)]
    pub fn inverse(self) -> Self {
        let scale = inverse_or_zero(self.xx * self.yy - self.xy * self.xy);
        Self {
            xx: self.yy * scale,
            xy: -self.xy * scale,
            yy: self.xx * scale,
        }
    }
}

impl Sub for Symmetric {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self {
            xx: self.xx - other.xx,
            xy: self.xy - other.xy,
            yy: self.yy - other.yy,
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
    /// `held` is how the held rows respond to their own impulses; a row with no response is not
    /// held. `cross` and `free` are how they and the free row respond to an impulse in that.
    pub fn new(held: Symmetric, cross: Vec2, free: f32) -> Self {
        let held_mass = if held.yy == 0.0 {
            Symmetric {
                xx: inverse_or_zero(held.xx * MARGIN),
                ..Symmetric::default()
            }
        } else {
            held.padded().inverse()
        };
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
