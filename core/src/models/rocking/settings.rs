//! What describes a rocking block.

use crate::Error;
use crate::error::in_range;
use crate::limits::{MAX_MASS, MAX_SIZE, MIN_MASS, MIN_SIZE};

/// The strongest gravity, in m/s².
const MAX_GRAVITY: f32 = 1_000.0;
/// The strongest drag, in 1/s.
const MAX_DRAG: f32 = 1_000.0;
/// How many times smaller or larger than a solid block's a given inertia may be.
const MAX_INERTIA_RATIO: f32 = 1e9;

/// How a [`RockingBlock`](super::RockingBlock) is stepped.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum Integrator {
    /// Fourth-order Runge-Kutta. The instant of an impact is found inside the step.
    #[default]
    Rk4,
    /// Semi-implicit Euler. The instant of an impact is found inside the step.
    SemiImplicit,
    /// Euler's method as taught: both updates use the old state, and a tilt that has passed
    /// upright is set to zero. It gains energy, enough to keep even a lossy block trembling.
    Euler,
}

/// The shape, losses and integrator of a [`RockingBlock`](super::RockingBlock).
///
/// The default is a solid block of 1 kg, 0.5 m wide and 2 m high, on Earth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct RockingSettings {
    /// In metres.
    pub width: f32,
    /// In metres.
    pub height: f32,
    /// In kg.
    pub mass: f32,
    /// About a bottom corner, in kg m². `None` is a solid block's, m (x² + y²) / 3.
    pub inertia: Option<f32>,
    /// The rate at which spin is lost between impacts, in 1/s.
    pub drag: f32,
    /// The share of its spin that the block keeps in an impact, from 0 to 1. `None` is Housner's,
    /// 1 - m x² / (2 I), which keeps the angular momentum about the corner that lands; or zero for a
    /// block so squat that this is negative.
    pub impact: Option<f32>,
    /// Downwards, in m/s².
    pub gravity: f32,
    /// The method of each step.
    pub integrator: Integrator,
}

impl Default for RockingSettings {
    fn default() -> Self {
        Self {
            width: 0.5,
            height: 2.0,
            mass: 1.0,
            inertia: None,
            drag: 0.0,
            impact: None,
            gravity: 9.81,
            integrator: Integrator::Rk4,
        }
    }
}

impl RockingSettings {
    pub(super) fn check(&self) -> Result<(), Error> {
        in_range("width", self.width, MIN_SIZE, MAX_SIZE)?;
        in_range("height", self.height, MIN_SIZE, MAX_SIZE)?;
        in_range("mass", self.mass, MIN_MASS, MAX_MASS)?;
        let solid = self.solid_inertia();
        let (least, most) = (solid / MAX_INERTIA_RATIO, solid * MAX_INERTIA_RATIO);
        in_range("inertia", self.corner_inertia(), least, most)?;
        in_range("drag", self.drag, 0.0, MAX_DRAG)?;
        in_range("impact", self.spin_kept(), 0.0, 1.0)?;
        in_range("gravity", self.gravity, 0.0, MAX_GRAVITY)?;
        Ok(())
    }

    pub(super) fn corner_inertia(&self) -> f32 {
        self.inertia.unwrap_or_else(|| self.solid_inertia())
    }

    pub(super) fn spin_kept(&self) -> f32 {
        let housner = || match self.inertia {
            Some(inertia) => 1.0 - self.mass * self.width * self.width / (2.0 * inertia),
            None => 1.0 - 1.5 * self.width * self.width / self.diagonal_squared(),
        };
        self.impact
            .unwrap_or_else(|| crate::math::max(housner(), 0.0))
    }

    pub(super) fn diagonal_squared(&self) -> f32 {
        self.width * self.width + self.height * self.height
    }

    fn solid_inertia(&self) -> f32 {
        self.mass * self.diagonal_squared() / 3.0
    }
}
