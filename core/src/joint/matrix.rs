//! Symmetric 3 × 3 matrices, which turn impulses into velocities and back.

use core::ops::Add;

use bytemuck::{Pod, Zeroable};

use crate::Vec2;
use crate::math::{inverse_or_zero, max};
use crate::solver::{Motion, Twist};

/// Its rows and columns are x, y and the angle.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Symmetric {
    pub xx: f32,
    pub xy: f32,
    pub yy: f32,
    pub xa: f32,
    pub ya: f32,
    pub aa: f32,
}

impl Symmetric {
    /// How a free body responds at its centre of mass.
    #[inline(always)]
    pub fn of(motion: &Motion) -> Self {
        Self {
            xx: motion.inverse_mass,
            yy: motion.inverse_mass,
            aa: motion.inverse_inertia,
            ..Self::default()
        }
    }

    /// The same response, to impulses and in velocities at the end of `arm`.
    #[inline(always)]
    pub fn at(self, arm: Vec2) -> Self {
        let (xa, ya) = (self.xa - arm.y * self.aa, self.ya + arm.x * self.aa);
        Self {
            xx: self.xx - arm.y * (self.xa + xa),
            xy: self.xy - arm.y * self.ya + arm.x * xa,
            yy: self.yy + arm.x * (self.ya + ya),
            xa,
            ya,
            aa: self.aa,
        }
    }

    /// The same matrix for axes whose first is the unit vector `axis`.
    #[inline(never)]
    pub fn in_frame(self, axis: Vec2) -> Self {
        let times = |it: Vec2| {
            Vec2::new(
                self.xx * it.x + self.xy * it.y,
                self.xy * it.x + self.yy * it.y,
            )
        };
        let (along, turning) = (times(axis), Vec2::new(self.xa, self.ya));
        Self {
            xx: along.dot(axis),
            xy: axis.cross(along),
            yy: axis.cross(times(axis.perp())),
            xa: axis.dot(turning),
            ya: axis.cross(turning),
            aa: self.aa,
        }
    }

    #[inline(always)]
    pub fn times(
        &self,
        Twist {
            linear: Vec2 { x, y },
            angular,
        }: Twist,
    ) -> Twist {
        let linear = Vec2::new(
            self.xx * x + self.xy * y + self.xa * angular,
            self.xy * x + self.yy * y + self.ya * angular,
        );
        Twist::new(linear, self.xa * x + self.ya * y + self.aa * angular)
    }

    /// What is left of this response once a constraint of `mass` holds it.
    #[inline(always)]
    pub fn held_by(self, mass: &Self) -> Self {
        let column = |x, y, angular| Twist::new(Vec2::new(x, y), angular);
        let x = column(self.xx, self.xy, self.xa);
        let y = column(self.xy, self.yy, self.ya);
        let a = column(self.xa, self.ya, self.aa);
        let (for_x, for_y) = (mass.times(x), mass.times(y));
        Self {
            xx: self.xx - for_x.dot(x),
            xy: self.xy - for_x.dot(y),
            yy: self.yy - for_y.dot(y),
            xa: self.xa - for_x.dot(a),
            ya: self.ya - for_y.dot(a),
            aa: self.aa - mass.times(a).dot(a),
        }
    }

    /// Turns a response into a mass. Each row also yields by its `softness`, and takes no part if
    /// that is infinite. Its `rounding` is the least that it can be told to respond by.
    #[inline(always)]
    pub fn inverse(self, softness: [f32; 3], rounding: [f32; 3]) -> Self {
        let pivot = |value: f32, row: usize| {
            inverse_or_zero(max(value, 0.0) + rounding[row] + softness[row])
        };
        // By L D Lᵀ.
        let first = pivot(self.xx, 0);
        let (y_by_x, a_by_x) = (self.xy * first, self.xa * first);
        let second = pivot(self.yy - y_by_x * self.xy, 1);
        let ya = self.ya - y_by_x * self.xa;
        let a_by_y = ya * second;
        let aa = pivot(self.aa - a_by_x * self.xa - a_by_y * ya, 2);
        let through = y_by_x * a_by_y - a_by_x;
        let (xa, ya) = (through * aa, -a_by_y * aa);
        Self {
            xx: first + y_by_x * y_by_x * second + through * xa,
            xy: through * ya - y_by_x * second,
            yy: second - a_by_y * ya,
            xa,
            ya,
            aa,
        }
    }
}

impl Add for Symmetric {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self {
            xx: self.xx + other.xx,
            xy: self.xy + other.xy,
            yy: self.yy + other.yy,
            xa: self.xa + other.xa,
            ya: self.ya + other.ya,
            aa: self.aa + other.aa,
        }
    }
}
