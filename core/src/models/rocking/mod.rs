//! Housner's rocking block.

mod settings;
mod swing;

use core::f32::consts::FRAC_PI_2;

pub use settings::{Integrator, RockingSettings};
use swing::{Equation, Swing};

use crate::error::{in_range, within};
use crate::limits::{MAX_SPIN, MAX_STEP, MIN_STEP};
use crate::math::clamp;
use crate::{Error, Pose, Rotation, Vec2};

/// A block that pivots on one bottom corner at a time, and never slides or leaves the floor.
///
/// With θ the tilt towards the pivot, x the width, y the height and b the drag:
///
/// ```text
/// θ'' = -(m g / I) (x/2 cos θ - y/2 sin θ) - b θ'
/// ```
///
/// As the block passes upright, the other corner strikes the floor and becomes the pivot, and a
/// share of the spin is lost. Beyond the [toppling tilt](Self::toppling_tilt) it falls on its side.
/// The model is G. W. Housner's, of 1963.
///
/// Tilt, spin and acceleration are signed: positive is counter-clockwise, on the left corner.
///
/// ```
/// use tumblebox::models::{RockingBlock, RockingSettings};
///
/// let mut block = RockingBlock::new(RockingSettings::default())?;
/// block.set_state(0.15, 0.0)?;
/// let mut steps = 0;
/// while block.step(0.01)?.is_none() {
///     steps += 1;
/// }
/// assert_eq!(steps, 59); // The first impact comes just before 0.6 s.
/// assert!(block.tilt() < 0.0);
/// # Ok::<(), tumblebox::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RockingBlock {
    settings: RockingSettings,
    equation: Equation,
    swing: Swing,
    /// 1 on the left corner, -1 on the right.
    side: f32,
}

impl RockingBlock {
    /// A block that stands upright and still, or an error that names the setting out of range.
    pub fn new(settings: RockingSettings) -> Result<Self, Error> {
        settings.check()?;
        Ok(Self {
            settings,
            equation: Equation::new(&settings),
            swing: Swing::default(),
            side: 1.0,
        })
    }

    /// The settings in force.
    pub fn settings(&self) -> RockingSettings {
        self.settings
    }

    /// Changes the settings, and keeps the tilt and the spin.
    pub fn set_settings(&mut self, settings: RockingSettings) -> Result<(), Error> {
        *self = Self {
            swing: self.swing,
            side: self.side,
            ..Self::new(settings)?
        };
        Ok(())
    }

    /// Places the block at `tilt` radians, at most a quarter turn either way, with `spin` rad/s.
    pub fn set_state(&mut self, tilt: f32, spin: f32) -> Result<(), Error> {
        within("tilt", tilt, FRAC_PI_2)?;
        within("spin", spin, MAX_SPIN)?;
        let leaning = if tilt == 0.0 { spin } else { tilt };
        self.side = if leaning < 0.0 { -1.0 } else { 1.0 };
        self.settle(Swing { tilt, spin } * self.side);
        Ok(())
    }

    /// Adds `spin` rad/s, as a sharp push would.
    pub fn nudge(&mut self, spin: f32) -> Result<(), Error> {
        self.set_state(self.tilt(), self.spin() + spin)
    }

    /// Advances by one step of the integrator, `step` seconds long.
    ///
    /// If a corner struck the floor, returns how many seconds into the step one first did.
    pub fn step(&mut self, step: f32) -> Result<Option<f32>, Error> {
        in_range("time step", step, MIN_STEP, MAX_STEP)?;
        if self.is_at_rest() {
            return Ok(None);
        }
        let integrator = self.settings.integrator;
        let stepped = self.equation.step(integrator, self.swing, step);
        if stepped.impacts % 2 == 1 {
            self.side = -self.side;
        }
        self.settle(stepped.swing);
        Ok(stepped.first_impact)
    }

    /// The angle from upright, in radians.
    pub fn tilt(&self) -> f32 {
        self.signed(self.swing.tilt)
    }

    /// The angular velocity, in rad/s.
    pub fn spin(&self) -> f32 {
        self.signed(self.swing.spin)
    }

    /// The angular acceleration, in rad/s². It jumps at each impact, and is zero at rest.
    pub fn acceleration(&self) -> f32 {
        if self.is_at_rest() {
            return 0.0;
        }
        self.signed(self.equation.acceleration(self.swing.tilt, self.swing.spin))
    }

    /// The tilt beyond which the block falls over, atan(width / height).
    pub fn toppling_tilt(&self) -> f32 {
        self.equation.toppling_tilt
    }

    /// The inertia about a bottom corner in kg m², whether given or derived.
    pub fn inertia(&self) -> f32 {
        self.settings.corner_inertia()
    }

    /// The share of the spin that an impact leaves, whether given or derived.
    pub fn impact(&self) -> f32 {
        self.settings.spin_kept()
    }

    /// In joules, counted from the upright block's.
    pub fn potential_energy(&self) -> f32 {
        self.inertia() * self.equation.lift(self.swing.tilt)
    }

    /// ½ I ω² about the pivot, in joules.
    pub fn rotational_energy(&self) -> f32 {
        0.5 * self.inertia() * self.swing.spin * self.swing.spin
    }

    /// Whether the block is still, upright or on its side.
    pub fn is_at_rest(&self) -> bool {
        self.swing == Swing::default() || self.has_toppled()
    }

    /// Whether the block lies on its side.
    pub fn has_toppled(&self) -> bool {
        self.swing.tilt >= FRAC_PI_2 && self.swing.spin >= 0.0
    }

    /// The corner on the floor. The origin is the middle of the upright block's base.
    pub fn pivot(&self) -> Vec2 {
        Vec2::new(-0.5 * self.side * self.settings.width, 0.0)
    }

    /// Where the block's centre is and how it is turned, in the frame of [`pivot`](Self::pivot).
    pub fn pose(&self) -> Pose {
        let rotation = Rotation::from_angle(self.tilt());
        let arm = Vec2::new(0.0, 0.5 * self.settings.height) - self.pivot();
        Pose {
            position: self.pivot() + rotation.rotate(arm),
            rotation,
        }
    }

    /// Takes on `swing`, as far as the floor and the spin limit allow.
    fn settle(&mut self, swing: Swing) {
        self.swing = Swing {
            tilt: clamp(swing.tilt, 0.0, FRAC_PI_2),
            spin: clamp(swing.spin, -MAX_SPIN, MAX_SPIN),
        };
        if self.has_toppled() {
            self.swing.spin = 0.0;
        }
    }

    /// Adding zero turns -0 into 0, which reads better in a table.
    fn signed(&self, towards_pivot: f32) -> f32 {
        self.side * towards_pivot + 0.0
    }
}
