//! The part of a body that the solver reads and writes.

use core::ops::{Add, AddAssign, Mul, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};

use crate::Vec2;

/// A linear and an angular part: a velocity, an acceleration, a displacement or a load.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Twist {
    pub linear: Vec2,
    pub angular: f32,
}

impl Twist {
    pub const ZERO: Self = Self::new(Vec2::ZERO, 0.0);

    #[inline]
    pub const fn new(linear: Vec2, angular: f32) -> Self {
        Self { linear, angular }
    }

    /// The linear part at `arm` from the centre of mass.
    #[inline]
    pub fn at(self, arm: Vec2) -> Vec2 {
        self.linear + arm.perp() * self.angular
    }

    /// Whether all of it is zero, of either sign.
    #[inline]
    pub fn is_zero(self) -> bool {
        (self.linear.x.to_bits() | self.linear.y.to_bits() | self.angular.to_bits()) << 1 == 0
    }

    /// For a velocity, how briskly it moves a body of a metre or two, in rad/s or m/s.
    #[inline]
    pub fn vigour(self) -> f32 {
        self.angular.abs() + 0.5 * self.linear.length_bound()
    }

    /// For a load and a velocity, the power.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.linear.dot(other.linear) + self.angular * other.angular
    }
}

impl Add for Twist {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.linear + other.linear, self.angular + other.angular)
    }
}

impl Sub for Twist {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.linear - other.linear, self.angular - other.angular)
    }
}

impl Neg for Twist {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.linear, -self.angular)
    }
}

impl Mul<f32> for Twist {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.linear * factor, self.angular * factor)
    }
}

impl AddAssign for Twist {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Twist {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

/// A body's hot data.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Motion {
    /// Of the centre of mass, in m/s and rad/s.
    pub velocity: Twist,
    /// How far the body is from its [base pose](super::BodyRecord::base), in metres and radians.
    /// Advancing a body and correcting its position both just add to this.
    pub offset: Twist,
    /// 1/kg; zero for a body that nothing can push.
    pub inverse_mass: f32,
    /// 1/(kg m²); zero for a body that nothing can turn.
    pub inverse_inertia: f32,
}

impl Motion {
    /// The same motion for a body that gives way `share` times as readily.
    #[inline]
    pub fn yielding(self, share: f32) -> Self {
        Self {
            inverse_mass: self.inverse_mass * share,
            inverse_inertia: self.inverse_inertia * share,
            ..self
        }
    }

    /// The change of velocity that an impulse causes, or the acceleration that a load does.
    #[inline]
    pub fn response(&self, linear: Vec2, angular: f32) -> Twist {
        Twist::new(linear * self.inverse_mass, angular * self.inverse_inertia)
    }
}
