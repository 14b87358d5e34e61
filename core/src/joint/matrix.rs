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

    /// What is left of this response once a constraint of `mass` holds the end of `arm`, with its first
    /// row along `axis`. The rows are taken off one by one, which adds no more than rounding.
    #[inline(always)]
    pub fn held_by(mut self, mass: &Mass, arm: Vec2, axis: Option<Vec2>) -> Self {
        let column = |x, y, angular| Twist::new(Vec2::new(x, y), angular);
        let a = column(self.xa, self.ya, self.aa);
        let mut x = column(self.xx, self.xy, self.xa) - a * arm.y;
        let mut y = column(self.xy, self.yy, self.ya) + a * arm.x;
        if let Some(axis) = axis {
            (x, y) = (x * axis.x + y * axis.y, y * axis.x - x * axis.y);
        }
        let y = y - x * mass.y_by_x;
        let a = a - x * mass.a_by_x - y * mass.a_by_y;
        for (Twist { linear, angular }, pivot) in [x, y, a].into_iter().zip(mass.pivots) {
            let scaled = linear * pivot;
            self.xx -= scaled.x * linear.x;
            self.xy -= scaled.x * linear.y;
            self.yy -= scaled.y * linear.y;
            self.xa -= scaled.x * angular;
            self.ya -= scaled.y * angular;
            self.aa -= pivot * angular * angular;
        }
        self
    }

    /// Turns a response into a mass. Each row also yields by its `softness`, and takes no part if
    /// that is infinite. Its `rounding` is the least that it can be told to respond by.
    #[inline(always)]
    pub fn inverse(self, softness: [f32; 3], rounding: [f32; 3]) -> Mass {
        let pivot = |value: f32, row: usize| {
            inverse_or_zero(max(value, 0.0) + rounding[row] + softness[row])
        };
        let first = pivot(self.xx, 0);
        let (y_by_x, a_by_x) = (self.xy * first, self.xa * first);
        let second = pivot(self.yy - y_by_x * self.xy, 1);
        let ya = self.ya - y_by_x * self.xa;
        let a_by_y = ya * second;
        let third = pivot(self.aa - a_by_x * self.xa - a_by_y * ya, 2);
        Mass {
            pivots: [first, second, third],
            y_by_x,
            a_by_x,
            a_by_y,
        }
    }
}

/// The inverse of a response, as the factors L D Lᵀ. Multiplied out, the rounding of a direction
/// that hardly gives way would swamp one that does.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Mass {
    /// The mass that each row meets while those before it hold.
    pub pivots: [f32; 3],
    y_by_x: f32,
    a_by_x: f32,
    a_by_y: f32,
}

impl Mass {
    /// The impulses that change the rows' speeds by this much.
    #[inline(always)]
    pub fn times(&self, [x, y, a]: [f32; 3]) -> [f32; 3] {
        let y = y - self.y_by_x * x;
        let a = (a - self.a_by_x * x - self.a_by_y * y) * self.pivots[2];
        let y = y * self.pivots[1] - self.a_by_y * a;
        [x * self.pivots[0] - self.y_by_x * y - self.a_by_x * a, y, a]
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
