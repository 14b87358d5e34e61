//! The work that a joint does in a sub-step, for the books in [`energy`](super::energy).

use super::JointRecord;
use super::rows::Drive;
use crate::math::min;
use crate::solver::{BodyRecord, Twist};

/// In m/s. A joint that meets its stop more slowly was lying on it.
const GENTLE: f32 = 0.01;

impl JointRecord {
    /// How its second anchor moves against its first over this sub-step.
    #[inline]
    pub(super) fn mean_velocity(&self, ends: [&BodyRecord; 2]) -> Twist {
        self.relative(ends, |body| body.motion.velocity + body.start_velocity()) * 0.5
    }

    /// The joules that its soft spring gains in this sub-step. A length is measured, since it does not
    /// change in proportion to the velocities.
    #[inline(never)]
    pub(super) fn winding(&self, ends @ [a, b]: [&BodyRecord; 2], substep: f32) -> f32 {
        let energy_after = |seconds: f32| {
            let position = if self.is_pin() {
                self.freedom.position + self.mean_velocity(ends).angular * seconds
            } else {
                let way = |body: &BodyRecord| {
                    (body.motion.velocity + body.start_velocity()) * (0.5 * seconds)
                };
                self.length_at(ends, [a, b].map(|body| body.motion.offset + way(body)))
            };
            self.freedom.energy_at(position)
        };
        energy_after(substep) - energy_after(0.0)
    }

    /// Whether a rope or a limit holds it, and did not have to stop it. That does no work.
    #[inline(never)]
    fn lies_on_stop(&self, ends: [&BodyRecord; 2], substep: f32) -> bool {
        if self.is_pin() || !self.is_stopped() {
            return false;
        }
        let curve = self.curve_along(ends, substep);
        let arrival = self.in_rows(self.relative(ends, BodyRecord::start_velocity))[0] - curve;
        arrival.abs() < curve.abs() + GENTLE
    }

    /// The work of its damper, its motor, its limit and a stiff spring in this sub-step, in joules.
    #[inline(never)]
    pub(super) fn work(&self, ends: [&BodyRecord; 2], substep: f32) -> f32 {
        let mean = self.mean_velocity(ends);
        let total = self.load * substep + self.impulse;
        if self.is_drag() {
            return total.dot(mean);
        }
        let (speeds, impulses) = (self.in_rows(mean), self.in_rows(total));
        let (row, motor_row) = (self.freedom_row(), self.motor_row());
        let mut work = impulses[row] * speeds[row];
        let before = self.freedom.position;
        let after = if self.is_stiff() {
            self.reckon(ends, substep)
        } else {
            before + speeds[row] * substep
        };
        let released = self.freedom.energy_at(before) - self.freedom.energy_at(after);
        if self.freedom.is_locked() {
            work = 0.0;
        } else if self.lies_on_stop(ends, substep) {
            work = released;
        } else if self.drive() == Drive::Off || motor_row != row {
            work = min(work, released);
        }
        if self.has_soft_spring() {
            work -= released;
        }
        if motor_row != row {
            work += impulses[motor_row] * speeds[motor_row];
        }
        work
    }
}
