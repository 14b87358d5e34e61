//! What a surface is made of, and how two of them act together.

use crate::error::{Error, in_range, within};
use crate::limits::{MAX_FRICTION, MAX_RESTITUTION, MAX_ROLLING_RESISTANCE, MAX_SPEED};
use crate::math::{max, min};

/// Whether a material can have more than friction and restitution. Where not, the code for the rest
/// is optimised away.
pub(crate) const ALL_MATERIALS: bool = cfg!(feature = "materials");

/// What a shape, or a cell of a tile map, is made of.
///
/// ```
/// # use tumblebox::{Material, Shape};
/// const RUBBER: Material = Material::new().friction(1.2).restitution(0.8);
/// let eraser = Shape::rectangle(0.06, 0.02).material(RUBBER);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
#[must_use]
pub struct Material {
    /// See [`Shape::friction`](crate::Shape::friction).
    pub friction: f32,
    /// See [`Shape::restitution`](crate::Shape::restitution).
    pub restitution: f32,
    /// How fast its surface runs clockwise around it, in m/s. Needs the feature `materials`.
    pub surface_speed: f32,
    /// Its coefficient of rolling resistance. Needs the feature `materials`.
    pub rolling_resistance: f32,
}

impl Material {
    /// A friction of 0.6, and nothing else.
    pub const fn new() -> Self {
        Self::from_array([0.6, 0.0, 0.0, 0.0])
    }

    /// Sets its coefficient of friction.
    pub const fn friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Sets how it bounces.
    pub const fn restitution(mut self, restitution: f32) -> Self {
        self.restitution = restitution;
        self
    }

    /// Sets its [surface speed](crate::Shape::surface_speed).
    #[cfg(feature = "materials")]
    pub const fn surface_speed(mut self, speed: f32) -> Self {
        self.surface_speed = speed;
        self
    }

    /// Sets its [rolling resistance](crate::Shape::rolling_resistance).
    #[cfg(feature = "materials")]
    pub const fn rolling_resistance(mut self, resistance: f32) -> Self {
        self.rolling_resistance = resistance;
        self
    }

    pub(crate) const fn from_array(values: [f32; 4]) -> Self {
        let [friction, restitution, surface_speed, rolling_resistance] = values;
        Self {
            friction,
            restitution,
            surface_speed,
            rolling_resistance,
        }
    }

    #[cfg(feature = "tiles")]
    pub(crate) const fn to_array(self) -> [f32; 4] {
        [
            self.friction,
            self.restitution,
            self.surface_speed,
            self.rolling_resistance,
        ]
    }

    /// Whether it has only friction and restitution.
    pub(crate) fn is_plain(&self) -> bool {
        self.surface_speed == 0.0 && self.rolling_resistance == 0.0
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_friction(self.friction)?;
        check_restitution(self.restitution)?;
        if !ALL_MATERIALS && !self.is_plain() {
            return Err(Error::MissingFeature { name: "materials" });
        }
        within("surface_speed", self.surface_speed, MAX_SPEED)?;
        in_range(
            "rolling_resistance",
            self.rolling_resistance,
            0.0,
            MAX_ROLLING_RESISTANCE,
        )?;
        Ok(())
    }
}

impl Default for Material {
    fn default() -> Self {
        Self::new()
    }
}

pub(crate) fn check_friction(friction: f32) -> Result<f32, Error> {
    in_range("friction", friction, 0.0, MAX_FRICTION)
}

pub(crate) fn check_restitution(restitution: f32) -> Result<f32, Error> {
    in_range("restitution", restitution, 0.0, MAX_RESTITUTION)
}

/// How the frictions, or the restitutions, of two shapes make that of the pair.
///
/// A shape that names a rule has its way with one that does not. If both do, the one that is listed
/// later here counts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Mix {
    /// Half their sum.
    Average = 1,
    /// The root of their product. Frictions mix so by default.
    GeometricMean,
    /// The smaller.
    Min,
    /// Their product.
    Product,
    /// The larger. Restitutions mix so by default.
    Max,
}

impl Mix {
    /// The rule that has this number. Zero is none.
    pub(crate) fn from_number(number: u16) -> Option<Self> {
        use Mix::*;
        let all = [Average, GeometricMean, Min, Product, Max];
        all.get(usize::from(number).wrapping_sub(1)).copied()
    }

    #[inline]
    pub(crate) fn of(self, a: f32, b: f32) -> f32 {
        match self {
            Self::Average => 0.5 * (a + b),
            Self::GeometricMean if a == b => a,
            Self::GeometricMean => libm::sqrtf(a * b),
            Self::Min => min(a, b),
            Self::Product => a * b,
            Self::Max => max(a, b),
        }
    }
}
