//! Forces that vary as a body moves: damping, thrusters and springs. A flying body follows them by
//! classic Runge-Kutta.

use core::ops::{Add, Mul};

use super::Step;
use crate::integrate::rk4;
use crate::math::{max, min};
use crate::rolled::Rolled;
use crate::solver::Twist;
use crate::store::{Actuator, BodyFlags};

/// The most that a damping rate times the sub-step, or a spring's angular frequency times the
/// sub-step and squared, may be. Explicit integrators blow up not far beyond it.
const STABLE: f32 = 1.9;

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
    /// Accelerates the bodies whose forces vary as they move.
    #[inline(never)]
    pub(super) fn drive_bodies(&mut self) {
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

    /// Whether the forces on a body cancel, or would after a way too short to keep it awake.
    pub(super) fn is_balanced(&self, index: usize) -> bool {
        let pull_after = |travel| {
            let velocity = Twist::ZERO;
            self.rate_of(index, Flight { travel, velocity }).0.velocity
        };
        let (body, pull) = (&self.store.bodies[index], pull_after(Twist::ZERO));
        let way = self.settings.sleep_speed * self.settings.sleep_delay;
        let strength = body.extent(pull);
        strength < f32::MIN_POSITIVE || {
            let later = pull_after(pull * (way / strength));
            let power = body.mass * pull.linear.dot(later.linear)
                + body.inertia * pull.angular * later.angular;
            power < 0.0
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

        let clamped = self.actuate(index, flight.travel, &mut acceleration) || clamped;

        let rate = Flight {
            travel: flight.velocity,
            velocity: acceleration,
        };
        (rate, clamped)
    }

    /// Adds what thrusters and springs do after `travel`. Returns whether a spring was weakened.
    fn actuate(&self, index: usize, travel: Twist, acceleration: &mut Twist) -> bool {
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
