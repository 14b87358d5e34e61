//! The part of a row's speed that a joint's curve accounts for.
//!
//! Seen from the middle of a sub-step, an anchor that goes round starts by moving outwards, and must end by
//! moving inwards as fast: see [`dynamics`](super::dynamics). Any other speed of a rigid row is *wrong*.

use super::JointRecord;
use super::dynamics::SNAPPED;
use crate::math::{Vec2, inverse_or_zero};
use crate::solver::BodyRecord;

/// The share of a held row's wrong speed that is not reflected, however small it is. It would otherwise
/// grow in a fast spin.
const CALMING: f32 = 0.3;
/// The share of a wrong speed that a taut rope or a limit reflects.
const STOP_REFLECTION: f32 = 0.5;

impl JointRecord {
    /// What the speed along its track or line is to be at the end of the sub-step, beyond what takes it to
    /// where it is held. Its curves are reflected in full, and little of the rest: a rope would go slack.
    #[inline(never)]
    pub(super) fn stop_reflection(&self, ends: [&BodyRecord; 2], substep: f32) -> f32 {
        if self.is_pin() || self.reflection == SNAPPED {
            return 0.0;
        }
        let curve = self.curve_along(ends, substep);
        let wrong = self.in_rows(self.relative(ends, BodyRecord::start_velocity))[0] - curve;
        let kept = if self.freedom.is_locked() || self.is_stiff() {
            1.0 - CALMING
        } else if self.reflects_freedom() {
            STOP_REFLECTION
        } else {
            0.0
        };
        -curve - kept * self.reflection() * wrong
    }

    /// How fast its anchors seem to part along its track or line as the sub-step begins, if they do not,
    /// since that is seen from the middle.
    #[inline(never)]
    pub(super) fn curve_along(&self, ends: [&BodyRecord; 2], substep: f32) -> f32 {
        let mut outward = -self.axis.dot(self.inward(ends));
        if !self.has_track() {
            let across = self
                .axis
                .cross(self.relative(ends, BodyRecord::start_velocity).linear);
            outward += across * across * inverse_or_zero(self.freedom.position);
        }
        0.5 * substep * outward
    }

    /// The same for the row of its motor.
    #[inline]
    pub(super) fn motor_curve(&self, ends: [&BodyRecord; 2], substep: f32) -> f32 {
        if self.motor_row() == 0 {
            self.curve_along(ends, substep)
        } else {
            0.0
        }
    }

    /// The acceleration of its first anchor against its second that the bodies' spins account for.
    #[inline(always)]
    pub(super) fn inward(&self, ends: [&BodyRecord; 2]) -> Vec2 {
        let spins = ends.map(|body| body.start_velocity().angular);
        self.arms[1] * (spins[1] * spins[1]) - self.arms[0] * (spins[0] * spins[0])
    }

    /// What a joint's own curves, which accelerate it `inward`, add to the speed that its held rows ask for.
    /// They are reflected in full, or it would creep open, and what they do not account for is calmed.
    #[inline(always)]
    pub(super) fn calming(&self, ends: [&BodyRecord; 2], inward: Vec2, substep: f32) -> Vec2 {
        let (curve, reflection) = (inward * (0.5 * substep), self.reflection());
        let rest = f32::from(self.reflection != SNAPPED) * (1.0 - reflection);
        (self.relative(ends, BodyRecord::start_velocity).linear + curve) * (CALMING * reflection)
            + curve * rest
    }
}
