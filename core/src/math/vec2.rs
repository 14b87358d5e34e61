use core::ops::{Add, AddAssign, Div, Mul, MulAssign, Neg, Sub, SubAssign};

use bytemuck::{Pod, Zeroable};

/// A point or direction in the plane, with y up.
///
/// Functions take `impl Into<Vec2>`, so `(1.0, 2.0)` and `[1.0, 2.0]` do as well.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Vec2 {
    /// Positive to the right.
    pub x: f32,
    /// Positive upwards.
    pub y: f32,
}

impl Vec2 {
    /// The origin.
    pub const ZERO: Self = Self::new(0.0, 0.0);
    /// One unit to the right.
    pub const X: Self = Self::new(1.0, 0.0);
    /// One unit up.
    pub const Y: Self = Self::new(0.0, 1.0);

    /// A vector from its components.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The dot product.
    #[inline]
    pub fn dot(self, other: Self) -> f32 {
        self.x * other.x + self.y * other.y
    }

    /// The z component of the cross product: positive when `other` is counter-clockwise of `self`.
    #[inline]
    pub fn cross(self, other: Self) -> f32 {
        self.x * other.y - self.y * other.x
    }

    /// This vector turned a quarter turn counter-clockwise.
    #[inline]
    pub fn perp(self) -> Self {
        Self::new(-self.y, self.x)
    }

    /// The length.
    #[inline]
    pub fn length(self) -> f32 {
        libm::sqrtf(self.length_squared())
    }

    /// The square of the length, which needs no root.
    #[inline]
    pub fn length_squared(self) -> f32 {
        self.dot(self)
    }

    /// The unit vector in this direction, or `None` if there is no direction.
    #[inline]
    pub fn normalized(self) -> Option<Self> {
        let length = self.length();
        (length > 1e-15 && length.is_finite()).then(|| self * (1.0 / length))
    }

    /// Whether neither component is infinite or NaN.
    #[inline]
    pub fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }

    /// An upper bound of the length, at most 42 % over, for when a root is too dear.
    #[inline]
    pub(crate) fn length_bound(self) -> f32 {
        self.x.abs() + self.y.abs()
    }

    #[inline]
    pub(crate) fn min(self, other: Self) -> Self {
        Self::new(super::min(self.x, other.x), super::min(self.y, other.y))
    }

    #[inline]
    pub(crate) fn max(self, other: Self) -> Self {
        Self::new(super::max(self.x, other.x), super::max(self.y, other.y))
    }
}

impl Add for Vec2 {
    type Output = Self;
    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Vec2 {
    type Output = Self;
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Neg for Vec2 {
    type Output = Self;
    #[inline]
    fn neg(self) -> Self {
        Self::new(-self.x, -self.y)
    }
}

impl Mul<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl Mul<Vec2> for f32 {
    type Output = Vec2;
    #[inline]
    fn mul(self, vector: Vec2) -> Vec2 {
        vector * self
    }
}

impl Div<f32> for Vec2 {
    type Output = Self;
    #[inline]
    fn div(self, divisor: f32) -> Self {
        Self::new(self.x / divisor, self.y / divisor)
    }
}

impl AddAssign for Vec2 {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Vec2 {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign<f32> for Vec2 {
    #[inline]
    fn mul_assign(&mut self, factor: f32) {
        *self = *self * factor;
    }
}

impl From<(f32, f32)> for Vec2 {
    fn from((x, y): (f32, f32)) -> Self {
        Self::new(x, y)
    }
}

impl From<[f32; 2]> for Vec2 {
    fn from([x, y]: [f32; 2]) -> Self {
        Self::new(x, y)
    }
}

impl From<Vec2> for (f32, f32) {
    fn from(vector: Vec2) -> Self {
        (vector.x, vector.y)
    }
}

impl From<Vec2> for [f32; 2] {
    fn from(vector: Vec2) -> Self {
        [vector.x, vector.y]
    }
}

#[cfg(feature = "mint")]
mod mint_conversions {
    use super::Vec2;

    macro_rules! both_ways {
        ($other:ty) => {
            impl From<$other> for Vec2 {
                fn from(other: $other) -> Self {
                    Self::new(other.x, other.y)
                }
            }

            impl From<Vec2> for $other {
                fn from(Vec2 { x, y }: Vec2) -> Self {
                    Self { x, y }
                }
            }
        };
    }

    both_ways!(mint::Vector2<f32>);
    both_ways!(mint::Point2<f32>);
}
