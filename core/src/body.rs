//! The description of a body that is yet to be added.

use crate::error::{Error, in_range, vector_within, within};
use crate::limits::{MAX_ANGLE, MAX_DISTANCE, MAX_MASS, MAX_SIZE, MAX_SPEED, MAX_SPIN, MIN_MASS};
use crate::math::Vec2;

/// What moves a body.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum BodyKind {
    /// Nothing: floors and walls.
    Fixed,
    /// Only the velocity that you give it: lifts and paddles. It pushes, and is never pushed.
    Kinematic,
    /// Forces, contacts and joints.
    Dynamic,
}

/// Describes a body for [`World::add_body`](crate::World::add_body), which checks the values.
///
/// ```
/// # use tumblebox::Body;
/// let thrown = Body::dynamic().at((0.0, 2.0)).velocity((3.0, 1.0)).spin(5.0);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Body {
    pub(crate) kind: BodyKind,
    pub(crate) position: Vec2,
    pub(crate) angle: f32,
    pub(crate) velocity: Vec2,
    pub(crate) spin: f32,
    pub(crate) mass: Option<f32>,
    pub(crate) inertia: Option<f32>,
    pub(crate) center_of_mass: Option<Vec2>,
    pub(crate) linear_damping: f32,
    pub(crate) angular_damping: f32,
    pub(crate) gravity_scale: f32,
    pub(crate) locks_rotation: bool,
    pub(crate) tag: u32,
}

impl Body {
    const fn new(kind: BodyKind) -> Self {
        Self {
            kind,
            position: Vec2::ZERO,
            angle: 0.0,
            velocity: Vec2::ZERO,
            spin: 0.0,
            mass: None,
            inertia: None,
            center_of_mass: None,
            linear_damping: 0.0,
            angular_damping: 0.0,
            gravity_scale: 1.0,
            locks_rotation: false,
            tag: 0,
        }
    }

    /// A body that never moves.
    pub const fn fixed() -> Self {
        Self::new(BodyKind::Fixed)
    }

    /// A body that keeps the velocity that you give it, whatever is in its way.
    pub const fn kinematic() -> Self {
        Self::new(BodyKind::Kinematic)
    }

    /// A body that falls, collides and can be pushed.
    pub const fn dynamic() -> Self {
        Self::new(BodyKind::Dynamic)
    }

    /// Where its origin is, in metres. Its shapes are placed from there.
    pub fn at(mut self, position: impl Into<Vec2>) -> Self {
        self.position = position.into();
        self
    }

    /// How it is turned, in radians counter-clockwise.
    pub const fn angle(mut self, angle: f32) -> Self {
        self.angle = angle;
        self
    }

    /// The velocity of its centre of mass, in m/s.
    pub fn velocity(mut self, velocity: impl Into<Vec2>) -> Self {
        self.velocity = velocity.into();
        self
    }

    /// Its angular velocity, in rad/s.
    pub const fn spin(mut self, spin: f32) -> Self {
        self.spin = spin;
        self
    }

    /// Its mass in kg, spread as its shapes' densities say. Without this it weighs what its shapes
    /// do, or 1 kg if they weigh nothing.
    pub const fn mass(mut self, mass: f32) -> Self {
        self.mass = Some(mass);
        self
    }

    /// Its moment of inertia about its centre of mass, in kg m², instead of its shapes'.
    pub const fn inertia(mut self, inertia: f32) -> Self {
        self.inertia = Some(inertia);
        self
    }

    /// Its centre of mass in its own frame, instead of its shapes'.
    pub fn center_of_mass(mut self, center: impl Into<Vec2>) -> Self {
        self.center_of_mass = Some(center.into());
        self
    }

    /// The rate at which it loses velocity, in 1/s: a force of `-rate * mass * velocity`.
    #[cfg(feature = "forces")]
    pub const fn linear_damping(mut self, rate: f32) -> Self {
        self.linear_damping = rate;
        self
    }

    /// The rate at which it loses spin, in 1/s: a torque of `-rate * inertia * spin`.
    #[cfg(feature = "forces")]
    pub const fn angular_damping(mut self, rate: f32) -> Self {
        self.angular_damping = rate;
        self
    }

    /// How strongly gravity pulls at it: 1 is the default, 0 floats and -1 rises.
    pub const fn gravity_scale(mut self, scale: f32) -> Self {
        self.gravity_scale = scale;
        self
    }

    /// Keeps anything from changing its spin, as a game's characters need.
    pub const fn lock_rotation(mut self) -> Self {
        self.locks_rotation = true;
        self
    }

    /// A number of your own, to tell later what the body stands for.
    pub const fn tag(mut self, tag: u32) -> Self {
        self.tag = tag;
        self
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_pose(self.position, self.angle)?;
        check_velocity(self.velocity)?;
        check_spin(self.spin)?;
        check_mass(self.mass.unwrap_or(1.0))?;
        check_inertia(self.inertia.unwrap_or(1.0))?;
        check_center(self.center_of_mass.unwrap_or_default())?;
        check_damping("linear_damping", self.linear_damping)?;
        check_damping("angular_damping", self.angular_damping)?;
        check_gravity_scale(self.gravity_scale)?;
        if self.kind == BodyKind::Fixed && (self.velocity != Vec2::ZERO || self.spin != 0.0) {
            return Err(FIXED_CANNOT_MOVE);
        }
        Ok(())
    }
}

pub(crate) const FIXED_CANNOT_MOVE: Error = Error::NotApplicable {
    reason: "a fixed body has no velocity; make it kinematic",
};

pub(crate) fn check_pose(position: Vec2, angle: f32) -> Result<(), Error> {
    vector_within("position", position, MAX_DISTANCE)?;
    within("angle", angle, MAX_ANGLE)?;
    Ok(())
}

pub(crate) fn check_velocity(velocity: Vec2) -> Result<Vec2, Error> {
    vector_within("velocity", velocity, MAX_SPEED)
}

pub(crate) fn check_spin(spin: f32) -> Result<f32, Error> {
    within("spin", spin, MAX_SPIN)
}

pub(crate) fn check_mass(mass: f32) -> Result<f32, Error> {
    in_range("mass", mass, MIN_MASS, MAX_MASS)
}

pub(crate) fn check_inertia(inertia: f32) -> Result<f32, Error> {
    in_range("inertia", inertia, MIN_MASS * MIN_MASS, MAX_MASS * MAX_MASS)
}

pub(crate) fn check_center(center: Vec2) -> Result<Vec2, Error> {
    vector_within("center_of_mass", center, MAX_SIZE)
}

pub(crate) fn check_damping(name: &'static str, rate: f32) -> Result<f32, Error> {
    in_range(name, rate, 0.0, crate::limits::MAX_DAMPING)
}

pub(crate) fn check_gravity_scale(scale: f32) -> Result<f32, Error> {
    within("gravity_scale", scale, crate::limits::MAX_GRAVITY_SCALE)
}
