//! The one way that a joint can still move, and what acts along it.
//!
//! Units here are metres, newtons and kilograms for a travel or a length, and radians, newton
//! metres and kg m² for an angle.

use bytemuck::{Pod, Zeroable};

use crate::math::{clamp, inverse_or_zero, max};

/// (ω h)² up to which a spring is stepped explicitly, which loses no energy. A stiffer one is
/// damped just enough to stay stable. The limit is 4 for one spring; this allows a body sixteen.
const MAX_EXPLICIT_STIFFNESS: f32 = 0.25;

/// Drives towards a speed, with a bounded force.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Motor {
    pub speed: f32,
    /// Zero is no motor.
    pub strength: f32,
    pub impulse: f32,
}

impl Motor {
    pub fn is_running(&self) -> bool {
        self.speed != 0.0 && self.strength > 0.0
    }

    /// The impulse to add, for a row that now moves at `speed`.
    #[inline]
    pub fn solve(&mut self, speed: f32, mass: f32, substep: f32) -> f32 {
        let most = self.strength * substep;
        let wanted = self.impulse + mass * (self.speed - speed);
        replace(&mut self.impulse, clamp(wanted, -most, most))
    }
}

/// The limits and the spring.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Freedom {
    /// As last measured.
    pub position: f32,
    /// Infinite where there is no limit, and equal for a rigid joint.
    pub limits: [f32; 2],
    /// Where the spring is slack.
    pub rest: f32,
    pub stiffness: f32,
    pub damping: f32,
    pub limit_impulse: f32,
    pub spring_impulse: f32,
}

impl Freedom {
    #[inline]
    pub fn is_limited(&self) -> bool {
        self.limits[1] < f32::INFINITY
    }

    pub fn is_locked(&self) -> bool {
        self.limits[0] == self.limits[1]
    }

    #[inline]
    pub fn has_spring(&self) -> bool {
        self.stiffness > 0.0 || self.damping > 0.0
    }

    #[inline]
    pub fn impulse(&self) -> f32 {
        self.limit_impulse + self.spring_impulse
    }

    pub fn scale_impulses(&mut self, ratio: f32) {
        self.limit_impulse *= ratio;
        self.spring_impulse *= ratio;
    }

    /// What has been switched off must not go on pushing through the warm start.
    pub fn forget_idle_impulses(&mut self) {
        if !self.is_limited() {
            self.limit_impulse = 0.0;
        }
        if !self.has_spring() {
            self.spring_impulse = 0.0;
        }
    }

    /// How far `position` is past a limit: negative below the lower one.
    pub fn overshoot(&self, position: f32) -> f32 {
        position - clamp(position, self.limits[0], self.limits[1])
    }

    /// The impulse to add for the spring, `motor` and limits, which have the last word.
    pub fn solve(&mut self, motor: Option<&mut Motor>, speed: f32, mass: f32, substep: f32) -> f32 {
        let response = inverse_or_zero(mass);
        let mut added = 0.0;
        if self.has_spring() {
            added += self.solve_spring(speed, mass, substep);
        }
        if let Some(motor) = motor {
            added += motor.solve(speed + added * response, mass, substep);
        }
        if self.is_limited() {
            let unstopped = speed + (added - self.limit_impulse) * response;
            let [least, most] = self.allowed_speeds(substep);
            let stopping = mass * (clamp(unstopped, least, most) - unstopped);
            added += replace(&mut self.limit_impulse, stopping);
        }
        added
    }

    /// Solves for impulse = -h (stiffness × stretch + damping × the speed that results).
    fn solve_spring(&mut self, speed: f32, mass: f32, substep: f32) -> f32 {
        let too_stiff = self.stiffness * substep * substep - MAX_EXPLICIT_STIFFNESS * mass;
        let drag = self.damping * substep + max(too_stiff, 0.0);
        let pull = self.stiffness * substep * (self.position - self.rest);
        let share = mass * inverse_or_zero(mass + drag);
        let added = -(self.spring_impulse + pull + drag * speed) * share;
        self.spring_impulse += added;
        added
    }

    /// The speeds that just reach each limit by the end of the sub-step.
    fn allowed_speeds(&self, substep: f32) -> [f32; 2] {
        let [lower, upper] = self.limits;
        let position = clamp(self.position, lower, upper);
        [lower, upper].map(|limit| (limit - position) / substep)
    }
}

/// Stores a new total impulse, and returns how much that added.
#[inline]
fn replace(total: &mut f32, new: f32) -> f32 {
    new - core::mem::replace(total, new)
}
