use core::ops::{Add, Mul};

use super::{Quat, Vec3};

/// All that changes as a body moves, in the world's frame; or a change or rate of it.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct State {
    pub position: Vec3,
    pub velocity: Vec3,
    pub orientation: Quat,
    pub angular_momentum: Vec3,
}

impl State {
    /// No change. Its quaternion is zero, not a turn.
    pub const ZERO: Self = Self {
        position: Vec3::ZERO,
        velocity: Vec3::ZERO,
        orientation: Quat {
            vector: Vec3::ZERO,
            scalar: 0.0,
        },
        angular_momentum: Vec3::ZERO,
    };

    /// Adds `change`, and returns the part of it that was lost to rounding (Kahan's summation).
    #[inline]
    pub fn absorb(&mut self, change: Self) -> Self {
        let before = *self;
        *self = before + change;
        change + (before + *self * -1.0)
    }

    /// The angular momentum along the body's own axes.
    #[inline]
    pub fn body_momentum(&self) -> Vec3 {
        self.orientation.unrotate(self.angular_momentum)
    }
}

impl Add for State {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self {
            position: self.position + other.position,
            velocity: self.velocity + other.velocity,
            orientation: self.orientation.plus(other.orientation),
            angular_momentum: self.angular_momentum + other.angular_momentum,
        }
    }
}

impl Mul<f32> for State {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self {
            position: self.position * factor,
            velocity: self.velocity * factor,
            orientation: self.orientation.scaled(factor),
            angular_momentum: self.angular_momentum * factor,
        }
    }
}
