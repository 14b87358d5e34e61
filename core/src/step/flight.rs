//! Forces, and the flight of a body that touches nothing.

use core::ops::{Add, Mul};

use super::Step;
use crate::rolled::Rolled;
use crate::integrate::rk4;
use crate::math::{Vec2, max, min};
use crate::solver::{Motion, Twist};
use crate::store::{BodyFlags, BodyRecord};

/// The most that a damping rate times the sub-step, or a spring's angular frequency times the
/// sub-step and squared, may be. Explicit integrators blow up not far beyond it.
const STABLE: f32 = 1.9;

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

/// What the integrator advances: the way gone in this sub-step, and the velocity.
#[derive(Clone, Copy)]
struct Flight {
    travel: Twist,
    velocity: Twist,
}

impl Add for Flight {
    type Output = Self;
    fn add(self, other: Self) -> Self {
        Self {
            travel: self.travel + other.travel,
            velocity: self.velocity + other.velocity,
        }
    }
}

impl Mul<f32> for Flight {
    type Output = Self;
    fn mul(self, factor: f32) -> Self {
        Self {
            travel: self.travel * factor,
            velocity: self.velocity * factor,
        }
    }
}

impl Step<'_> {
    #[inline]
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
        for (body, motion) in self
            .store
            .bodies
            .iter_mut()
            .zip(self.store.motions.iter_mut()).rolled() {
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

    /// Accelerates the bodies whose forces vary as they move.
    #[inline(never)]
    fn drive_bodies(&mut self) {
        let substep = self.substep;
        for index in (0..self.store.bodies.len()).rolled() {
            let body = &self.store.bodies[index];
            let wanted = BodyFlags::AWAKE | BodyFlags::DYNAMIC | BodyFlags::DRIVEN;
            if !body.flags.contains(wanted) {
                continue;
            }
            let start = Flight {
                travel: Twist::ZERO,
                velocity: self.store.motions[index].velocity,
            };
            let (rate, clamped) = self.rate_of(index, start);
            if body.is_flying() {
                let end = rk4(start, substep, |flight| self.rate_of(index, flight).0);
                let motion = &mut self.store.motions[index];
                motion.velocity = end.velocity;
                motion.drift += end.travel - end.velocity * substep;
            } else {
                self.store.motions[index].velocity += rate.velocity * substep;
            }
            if clamped {
                self.store.bodies[index].flags |= BodyFlags::CLAMPED;
            }
        }
    }

    /// The rate of change of a flight, and whether anything was weakened to keep it stable.
    #[inline(never)]
    fn rate_of(&self, index: usize, flight: Flight) -> (Flight, bool) {
        let (body, motion) = (&self.store.bodies[index], &self.store.motions[index]);
        let mut acceleration = body.steady_acceleration(motion, self.store.state.gravity);

        let most = STABLE / self.substep;
        acceleration.linear -= flight.velocity.linear * min(body.linear_damping, most);
        acceleration.angular -= flight.velocity.angular * min(body.angular_damping, most);
        let clamped = body.linear_damping > most || body.angular_damping > most;

        #[cfg(feature = "forces")]
        let clamped = self.actuate(index, flight.travel, &mut acceleration) || clamped;

        let rate = Flight {
            travel: flight.velocity,
            velocity: acceleration,
        };
        (rate, clamped)
    }

    /// Adds what thrusters and springs do after `travel`. Returns whether a spring was weakened.
    #[cfg(feature = "forces")]
    fn actuate(&self, index: usize, travel: Twist, acceleration: &mut Twist) -> bool {
        use crate::store::Actuator;

        let (body, motion) = (&self.store.bodies[index], &self.store.motions[index]);
        let center = body.center_after(motion.drift + travel);
        // The body's springs share what is stable, as a squared angular frequency.
        let mut allowance = STABLE / (self.substep * self.substep);
        for actuator in self.store.actuators {
            if usize::from(actuator.body) != index {
                continue;
            }
            let arm = center.rotation.rotate(actuator.point - body.local_center);
            let force = if actuator.kind == Actuator::THRUSTER {
                center.rotation.rotate(actuator.vector) * actuator.strength
            } else {
                let response = motion.inverse_mass + motion.inverse_inertia * arm.length_squared();
                let stiffness = min(actuator.strength, max(allowance, 0.0) / response);
                allowance -= actuator.strength * response;
                (actuator.vector - center.position - arm) * stiffness
            };
            *acceleration += motion.response(force, arm.cross(force));
        }
        allowance < 0.0
    }
}
