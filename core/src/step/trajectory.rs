//! The way that a body took through the latest sub-step.
//!
//! Bodies are already at its end, so a moment is named by the seconds *left* from then.

use super::Tick;
use crate::solver::{BodyFlags, BodyRecord, Twist};

#[derive(Clone, Copy)]
pub(super) struct Trajectory {
    /// At the end.
    pub offset: Twist,
    /// At the end.
    pub velocity: Twist,
    pub acceleration: Twist,
}

impl Trajectory {
    #[inline(never)]
    pub fn of(body: &BodyRecord, tick: &Tick) -> Self {
        let mut trajectory = Self::straight(body.motion.offset, body.motion.velocity);
        if body.is(BodyFlags::HALTED) {
            trajectory.velocity = Twist::ZERO;
        } else if body.is(BodyFlags::FLYING) {
            trajectory.acceleration = if body.is_jointed() {
                body.scratch
            } else {
                super::advance::acceleration_of(body, tick)
            };
        } else if body.is_carried() {
            trajectory.acceleration =
                super::advance::acceleration_of(body, tick) + body.scratch * (1.0 / tick.substep);
        }
        trajectory
    }

    #[inline]
    pub fn straight(offset: Twist, velocity: Twist) -> Self {
        Self {
            offset,
            velocity,
            acceleration: Twist::ZERO,
        }
    }

    #[inline(never)]
    pub fn offset_before(&self, left: f32) -> Twist {
        self.offset - self.velocity_before(0.5 * left) * left
    }

    #[inline]
    pub fn velocity_before(&self, left: f32) -> Twist {
        self.velocity - self.acceleration * left
    }
}
