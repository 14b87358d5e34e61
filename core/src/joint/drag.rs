//! The drag joint: a damped spring of bounded force, from a body to a target.
//!
//! It borrows the freedom's stiffness and damping, the motor's strength as its bound, and the
//! motor's impulse for the torque that calms a swing.

use super::{JointFrame, JointRecord};
use crate::Vec2;
use crate::math::inverse_or_zero;
use crate::solver::{Motion, Twist};

/// The rate at which a held body's swing about the grip dies down, in 1/s.
const SWING_DAMPING: f32 = 4.0;

impl JointRecord {
    /// The spring is implicit, because a light corner of a heavy body may be what is held.
    #[inline(never)]
    pub(super) fn prepare_drag(&mut self, frames: &[JointFrame; 2], motions: &[Motion]) {
        self.arms = [Vec2::ZERO, frames[1].arm(self.anchors[1])];
        let stretch = frames[1].center.position + self.arms[1] - self.anchors[0];
        let drag = self.freedom.damping + self.freedom.stiffness * self.substep;
        self.softness = inverse_or_zero(drag * self.substep);
        self.bend = stretch * (self.freedom.stiffness * self.substep * self.softness);
        let response = self.pair(motions).linear_response();
        self.mass = response.padded().softened(self.softness).inverse();
    }

    #[inline(never)]
    pub(super) fn solve_drag(&mut self, motions: &mut [Motion]) {
        self.damp_swing(motions);
        let pair = self.pair(motions);
        let error = pair.velocity().linear + self.bend + self.impulse * self.softness;
        let mut total = self.impulse - self.mass.times(error);
        let most = self.motor.strength * self.substep;
        if total.length_squared() > most * most {
            total *= most / total.length();
        }
        pair.push(Twist::new(total - self.impulse, 0.0), motions);
        self.impulse = total;
    }

    fn damp_swing(&mut self, motions: &mut [Motion]) {
        let body = &mut motions[usize::from(self.bodies[1])];
        let inertia = inverse_or_zero(body.inverse_inertia)
            + inverse_or_zero(body.inverse_mass) * self.arms[1].length_squared();
        let drag = SWING_DAMPING * self.substep * inertia;
        let added = -(self.motor.impulse + drag * body.velocity.angular)
            / (1.0 + drag * body.inverse_inertia);
        self.motor.impulse += added;
        body.velocity += body.response(Vec2::ZERO, added);
    }
}
