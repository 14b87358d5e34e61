//! The places where a number can stand: the unit and the range of each.

use tumblebox::limits::*;

#[derive(Clone, Copy)]
pub struct Slot {
    pub unit: &'static str,
    pub min: f32,
    pub max: f32,
}

impl Slot {
    pub const PLACE: Self = Self::within("m", MAX_DISTANCE);
    pub const SIZE: Self = Self::new("m", MIN_SIZE, MAX_SIZE);
    pub const LENGTH: Self = Self::new("m", 0.0, MAX_SIZE);
    pub const EXTENT: Self = Self::new("m", MIN_SIZE, 2.0 * MAX_DISTANCE);
    pub const DIRECTION: Self = Self::within("", MAX_DISTANCE);
    pub const ANGLE: Self = Self::within("rad", MAX_ANGLE);
    pub const SPEED: Self = Self::within("m/s", MAX_SPEED);
    pub const SPIN: Self = Self::within("rad/s", MAX_SPIN);
    pub const GRAVITY: Self = Self::within("m/s²", 1000.0);
    pub const MASS: Self = Self::new("kg", MIN_MASS, MAX_MASS);
    pub const INERTIA: Self = Self::new("kg m²", 1e-9, MAX_FORCE);
    pub const FRICTION: Self = Self::new("", 0.0, MAX_FRICTION);
    pub const RESTITUTION: Self = Self::new("", 0.0, 1.0);
    pub const ROLLING: Self = Self::new("", 0.0, 1.0);
    pub const DRAG: Self = Self::new("1/s", 0.0, MAX_DAMPING);
    pub const FORCE: Self = Self::within("N", MAX_FORCE);
    pub const TORQUE: Self = Self::within("N m", MAX_FORCE);
    /// Down to 100 sub-steps in a tick.
    pub const SUBSTEP: Self = Self::new("s", 1.0 / 6000.0, 1.0);
    pub const PLOT_TIME: Self = Self::new("s", 1.0, 600.0);

    /// A stiffness, a damping or a strength.
    pub const fn strength(unit: &'static str) -> Self {
        Self::new(unit, 0.0, MAX_FORCE)
    }

    const fn new(unit: &'static str, min: f32, max: f32) -> Self {
        Self { unit, min, max }
    }

    const fn within(unit: &'static str, limit: f32) -> Self {
        Self::new(unit, -limit, limit)
    }
}
