use bytemuck::{Pod, Zeroable};

use super::Vec2;
use crate::rolled::Rolled;

/// An orientation, kept as a unit complex number so that using it needs no trigonometry.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[repr(C)]
pub struct Rotation {
    pub(crate) cos: f32,
    pub(crate) sin: f32,
}

impl Rotation {
    /// No turn at all.
    pub const IDENTITY: Self = Self { cos: 1.0, sin: 0.0 };

    /// A counter-clockwise turn by `angle` radians.
    pub fn from_angle(angle: f32) -> Self {
        let (sin, cos) = libm::sincosf(angle);
        Self { cos, sin }
    }

    /// The angle in radians, from -π to π.
    pub fn angle(self) -> f32 {
        libm::atan2f(self.sin, self.cos)
    }

    /// Where this rotation takes the x axis: (cos, sin).
    #[inline]
    pub fn x_axis(self) -> Vec2 {
        Vec2::new(self.cos, self.sin)
    }

    /// Where this rotation takes the y axis: (-sin, cos).
    #[inline]
    pub fn y_axis(self) -> Vec2 {
        self.x_axis().perp()
    }

    /// Turns a vector.
    #[inline]
    pub fn rotate(self, vector: impl Into<Vec2>) -> Vec2 {
        let Vec2 { x, y } = vector.into();
        Vec2::new(self.cos * x - self.sin * y, self.sin * x + self.cos * y)
    }

    /// Turns a vector back.
    #[inline]
    pub fn unrotate(self, vector: impl Into<Vec2>) -> Vec2 {
        let Vec2 { x, y } = vector.into();
        Vec2::new(self.cos * x + self.sin * y, self.cos * y - self.sin * x)
    }

    /// This rotation followed by `other`.
    #[inline]
    pub(crate) fn then(self, other: Self) -> Self {
        let Vec2 { x: cos, y: sin } = other.rotate(self.x_axis());
        Self { cos, sin }
    }

    /// This rotation as seen from a frame turned by `frame`.
    #[inline]
    pub(crate) fn relative_to(self, frame: Self) -> Self {
        let Vec2 { x: cos, y: sin } = frame.unrotate(self.x_axis());
        Self { cos, sin }
    }

    /// This rotation turned further by `angle`, which is usually small.
    ///
    /// This is how spin is integrated, so it cannot afford libm's sine, which takes 2,250
    /// instructions on a Cortex-M33. A larger turn is a small one, doubled over and over.
    #[inline]
    pub(crate) fn turned(self, angle: f32) -> Self {
        self.then(if angle.abs() <= Self::SMALL_ANGLE {
            Self::from_small_angle(angle)
        } else {
            Self::by_doubling(angle)
        })
    }

    /// Radians up to which the short series is exact in f32.
    pub(crate) const SMALL_ANGLE: f32 = 0.3;

    #[inline]
    fn from_small_angle(angle: f32) -> Self {
        let square = angle * angle;
        Self {
            cos: 1.0 - square * (0.5 - square * (1.0 / 24.0 - square * (1.0 / 720.0))),
            sin: angle - angle * square * (1.0 / 6.0 - square * (1.0 / 120.0)),
        }
    }

    #[cold]
    fn by_doubling(mut angle: f32) -> Self {
        let mut doublings = 0;
        while angle.abs() > Self::SMALL_ANGLE && angle.is_finite() {
            (angle, doublings) = (0.5 * angle, doublings + 1);
        }
        let start = Self::from_small_angle(angle);
        let doublings = (0..doublings).rolled();
        doublings.fold(start, |half, _| half.then(half).renormalized())
    }

    /// Removes the rounding error that repeated turning leaves in the length.
    #[inline]
    pub(crate) fn renormalized(self) -> Self {
        let scale = 1.5 - 0.5 * self.x_axis().length_squared();
        Self {
            cos: self.cos * scale,
            sin: self.sin * scale,
        }
    }
}

impl Default for Rotation {
    fn default() -> Self {
        Self::IDENTITY
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_short_series_agrees_with_libm() {
        for step in -300..=300 {
            let angle = step as f32 * 0.001;
            let series = Rotation::IDENTITY.turned(angle).x_axis();
            let exact = Rotation::from_angle(angle).x_axis();
            assert!((series - exact).length() < 2e-7, "at {angle}");
        }
    }

    #[test]
    fn a_large_turn_is_as_exact_as_its_angle() {
        for step in -400..=400 {
            let angle = step as f32 * 0.37;
            let doubled = Rotation::IDENTITY.turned(angle).x_axis();
            let exact = Rotation::from_angle(angle).x_axis();
            assert!(
                (doubled - exact).length() <= 4e-7 * angle.abs(),
                "at {angle}"
            );
        }
    }
}
