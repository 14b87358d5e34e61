//! Steady forces, and the flight of a body that touches nothing.

use super::Step;
use crate::math::{Vec2, max};
use crate::rolled::Rolled;
use crate::solver::{Motion, Twist};
use crate::store::{BodyFlags, BodyRecord};

/// Where a body goes in this sub-step if nothing stops it.
#[derive(Clone, Copy)]
pub(super) struct Course {
    drift: Twist,
    pub velocity: Twist,
    pub acceleration: Vec2,
}

impl Course {
    #[inline]
    pub fn new(body: &BodyRecord, motion: &Motion, gravity: Vec2) -> Self {
        Self {
            drift: motion.drift,
            velocity: motion.velocity,
            acceleration: if body.is_flying() {
                body.steady_acceleration(motion, gravity).linear
            } else {
                Vec2::ZERO
            },
        }
    }

    #[inline]
    pub fn drift_at(&self, time: f32) -> Twist {
        if time == 0.0 {
            return self.drift;
        }
        self.drift + self.velocity_at(0.5 * time) * time
    }

    #[inline]
    pub fn velocity_at(&self, time: f32) -> Twist {
        let linear = self.velocity.linear + self.acceleration * time;
        Twist::new(linear, self.velocity.angular)
    }
}

impl Step<'_> {
    #[inline(never)]
    pub(super) fn course(&self, body: usize) -> Course {
        let store = &self.store;
        Course::new(
            &store.bodies[body],
            &store.motions[body],
            store.state.gravity,
        )
    }

    /// The most that gravity and loads add to the speed between two bodies in a sub-step.
    pub(super) fn most_gain(&self) -> f32 {
        let (store, gravity) = (&self.store, self.store.state.gravity);
        let mut most = 0.0;
        for (body, motion) in store.bodies.iter().zip(store.motions.iter()).rolled() {
            if body.is(BodyFlags::LOADED) || body.gravity_scale != 1.0 {
                most = max(
                    most,
                    body.steady_acceleration(motion, gravity)
                        .linear
                        .length_bound(),
                );
            }
        }
        (gravity.length_bound() + 2.0 * most) * self.substep
    }

    /// Gives each body the velocity that it ends the sub-step with if nothing stops it, and then
    /// the support that it had in the last one, as the sweeps' first guess.
    ///
    /// Every body later advances by its velocity, which is semi-implicit Euler. What true flight
    /// differs from that is added to a flying body's drift here.
    #[inline(never)]
    pub(super) fn apply_forces(&mut self) {
        #[cfg(feature = "forces")]
        if self.any_body.contains(BodyFlags::DRIVEN) {
            self.drive_bodies();
        }
        self.supports_are_stale |= self.store.state.overflowing;
        #[cfg(feature = "joints")]
        {
            self.supports_are_stale |= !self.store.joints.is_empty();
        }
        let (substep, gravity) = (self.substep, self.store.state.gravity);
        let has_supports = !self.supports_are_stale;
        for (body, motion) in self.store.bodies_and_motions() {
            if !body.is(BodyFlags::AWAKE) {
                continue;
            }
            let mut velocity = motion.velocity;
            if !body.is(BodyFlags::DRIVEN | BodyFlags::KINEMATIC) {
                let gain = body.steady_acceleration(motion, gravity) * substep;
                velocity += gain;
                if body.is_flying() {
                    // The parabola, which is what Runge-Kutta makes of a steady force.
                    motion.drift -= gain * (0.5 * substep);
                }
            }
            motion.velocity = if has_supports {
                velocity + body.support
            } else {
                velocity
            };
            // `advance` takes this from the final velocity, which leaves the new support.
            body.support = velocity;
        }
    }
}
