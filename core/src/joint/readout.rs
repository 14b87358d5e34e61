//! What a caller can read from a joint.

use super::{JointFrame, JointKind, JointRecord};
use crate::Vec2;
use crate::limits::MAX_FORCE;
use crate::math::{clamp, inverse_or_zero};
use crate::solver::Twist;

impl JointRecord {
    /// Where the anchors are in the world.
    pub fn world_anchors(&self, frames: &[JointFrame; 2]) -> [Vec2; 2] {
        let arms = self.arms_in(frames);
        let [first, second] = [0, 1].map(|end| frames[end].center.position + arms[end]);
        match self.kind() {
            JointKind::Drag => [self.anchors[0], second],
            _ => [first, second],
        }
    }

    /// How far the second anchor is from the first: along the track, if there is one.
    pub fn translation(&self, frames: &[JointFrame; 2]) -> f32 {
        if self.has_track() {
            return self.line(frames).along;
        }
        let [first, second] = self.world_anchors(frames);
        (second - first).length()
    }

    /// The length of a rod or a rope, or that at which a spring is slack.
    pub fn length(&self) -> f32 {
        self.freedom.rest
    }

    pub fn has_spring(&self) -> bool {
        self.freedom.has_spring()
    }

    pub fn spring_energy(&self, frames: &[JointFrame; 2]) -> f32 {
        let stretch = match self.kind() {
            JointKind::Hinge | JointKind::Weld => self.angle(frames),
            _ => self.translation(frames) - self.freedom.rest,
        };
        0.5 * self.freedom.stiffness * stretch * stretch
    }

    /// The mean force and torque on the second body, at its anchor, in the last tick. A runaway's
    /// may have overflowed, and then reads as the largest force there is.
    pub fn reaction(&self) -> Twist {
        let mean = (self.carried + self.total_impulse()) * inverse_or_zero(self.elapsed);
        let held = |value| clamp(value, -MAX_FORCE, MAX_FORCE);
        let force = Vec2::new(held(mean.linear.x), held(mean.linear.y));
        Twist::new(force, held(mean.angular))
    }
}
