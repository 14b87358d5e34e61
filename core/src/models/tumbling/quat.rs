use super::Vec3;
use crate::error::within;
use crate::{Error, Rotation};

/// An orientation in space, kept as a unit quaternion.
///
/// ```
/// use tumblebox::models::{Quat, Vec3};
///
/// let quarter_turn = Quat::from_axis_angle(Vec3::Z, std::f32::consts::FRAC_PI_2)?;
/// assert!((quarter_turn.rotate(Vec3::X) - Vec3::Y).length() < 1e-6);
/// # Ok::<(), tumblebox::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Quat {
    pub(super) vector: Vec3,
    pub(super) scalar: f32,
}

impl Quat {
    /// No turn at all.
    pub const IDENTITY: Self = Self {
        vector: Vec3::ZERO,
        scalar: 1.0,
    };

    /// A right-handed turn by `angle` radians about `axis`, which may have any length but zero.
    pub fn from_axis_angle(axis: impl Into<Vec3>, angle: f32) -> Result<Self, Error> {
        let axis = axis.into().normalized().ok_or(Error::NotApplicable {
            reason: "an axis needs a finite length above zero",
        })?;
        let half = Rotation::from_angle(0.5 * within("angle", angle, f32::MAX)?);
        Ok(Self {
            vector: axis * half.sin,
            scalar: half.cos,
        })
    }

    /// The components x, y, z and w, the scalar last.
    pub fn to_array(self) -> [f32; 4] {
        [self.vector.x, self.vector.y, self.vector.z, self.scalar]
    }

    /// Turns a vector: from the body's frame to the world's.
    #[inline]
    pub fn rotate(self, vector: impl Into<Vec3>) -> Vec3 {
        let vector = vector.into();
        // Dividing by the length keeps this a pure turn for an integrator's trial stages too.
        let across = self.vector.cross(vector) * (2.0 / self.length_squared());
        vector + (across * self.scalar + self.vector.cross(across))
    }

    /// Turns a vector back: from the world's frame to the body's.
    #[inline]
    pub fn unrotate(self, vector: impl Into<Vec3>) -> Vec3 {
        let inverse = Self {
            vector: -self.vector,
            ..self
        };
        inverse.rotate(vector)
    }

    /// This turn followed by `other`.
    #[must_use]
    pub fn then(self, other: Self) -> Self {
        let product = other.times(self);
        product.plus(product.length_correction())
    }

    /// Hamilton's product.
    #[inline]
    pub(super) fn times(self, other: Self) -> Self {
        Self {
            vector: other.vector * self.scalar
                + self.vector * other.scalar
                + self.vector.cross(other.vector),
            scalar: self.scalar * other.scalar - self.vector.dot(other.vector),
        }
    }

    #[inline]
    pub(super) fn plus(self, other: Self) -> Self {
        Self {
            vector: self.vector + other.vector,
            scalar: self.scalar + other.scalar,
        }
    }

    #[inline]
    pub(super) fn scaled(self, factor: f32) -> Self {
        Self {
            vector: self.vector * factor,
            scalar: self.scalar * factor,
        }
    }

    /// What to add to remove the small error that turning leaves in the length.
    #[inline]
    pub(super) fn length_correction(self) -> Self {
        self.scaled(0.5 - 0.5 * self.length_squared())
    }

    #[inline]
    fn length_squared(self) -> f32 {
        self.vector.dot(self.vector) + self.scalar * self.scalar
    }
}

impl Default for Quat {
    fn default() -> Self {
        Self::IDENTITY
    }
}
