//! Holding a spring rigid that is too stiff to be told from a rod.
//!
//! Rounding stretches such a spring as far as any load does. In a loop, the springs would then strain
//! each other with forces that stop the whole. So it is *seized*: locked at its rest for the tick.

use super::control::NO_LIMITS;
use super::tree::Mechanism;
use super::{Flags, JointRecord};
use crate::solver::BodyRecord;

/// (ω h)² for its two bodies, from which a spring is seized. A loop's rigid joints are about as elastic.
const SEIZING: f32 = 300.0;
/// The same outside a loop, where it has only its own rounding to bear.
const SEIZING_IN_TREES: f32 = 3e3;
/// Metres or radians. A spring that is stretched further has energy to give first.
const SLACK: f32 = 0.005;

impl Mechanism<'_> {
    /// Makes stiff springs at their rest of its seized joints, for the caller to see.
    #[inline(never)]
    pub fn end_tick(&mut self) {
        self.for_each_joint(|joint, _| {
            if joint.freedom.stiffness < 0.0 {
                joint.swap_spring_for(NO_LIMITS);
                joint.freedom.position = joint.freedom.rest;
                joint.flags |= Flags::STIFF;
            }
        });
    }
}

impl JointRecord {
    /// Seizes its spring if that is due. It is `measured` to be at some position.
    #[inline(never)]
    pub(super) fn seize_if_due(&mut self, [a, b]: [&BodyRecord; 2], measured: f32, substep: f32) {
        let (freedom, response) = (&self.freedom, a.motion.inverse_mass + b.motion.inverse_mass);
        let least = if self.is(Flags::ELASTIC) {
            SEIZING
        } else {
            SEIZING_IN_TREES
        };
        if freedom.stiffness * substep * substep * response > least
            && !freedom.is_limited()
            && (self.motor.strength == 0.0 || self.motor_row() != self.freedom_row())
            && (freedom.position - freedom.rest).abs() < SLACK
        {
            self.swap_spring_for([self.freedom.rest; 2]);
            (self.freedom.position, self.flags) = (measured, self.flags - Flags::STIFF);
        }
    }

    /// Turns its spring off or on again by its sign, and gives it these `limits`.
    #[inline]
    fn swap_spring_for(&mut self, limits: [f32; 2]) {
        let freedom = &mut self.freedom;
        (freedom.stiffness, freedom.damping) = (-freedom.stiffness, -freedom.damping);
        freedom.limits = limits;
    }
}
