//! What a caller can read from a joint.

use super::{JointKind, JointRecord};
use crate::Vec2;
use crate::limits::MAX_FORCE;
use crate::math::{clamp, min};
use crate::solver::{BodyRecord, Twist};

impl JointRecord {
    /// Where the anchors are in the world.
    pub fn world_anchors(&self, bodies: &[BodyRecord]) -> [Vec2; 2] {
        let ends = self.ends(bodies);
        let [first, second] = [0, 1].map(|end| ends[end].pose().to_world(self.anchors[end]));
        [
            if self.is_drag() {
                self.anchors[0]
            } else {
                first
            },
            second,
        ]
    }

    /// The angle between the bodies, whole turns included.
    pub fn angle(&self, bodies: &[BodyRecord]) -> f32 {
        self.angle_between(self.ends(bodies).map(|body| body.pose().rotation))
    }

    /// How far the second anchor is from the first: along the track, if there is one.
    pub fn translation(mut self, bodies: &[BodyRecord]) -> f32 {
        let gap = self.place_now(bodies);
        if self.has_track() {
            self.axis.dot(gap)
        } else {
            gap.length()
        }
    }

    /// The length of a rod or a rope, or that at which a spring is slack.
    pub fn length(&self) -> f32 {
        self.freedom.rest
    }

    pub fn limits(&self) -> Option<(f32, f32)> {
        let can_have = !matches!(
            self.kind(),
            JointKind::Weld | JointKind::Rope | JointKind::Drag
        );
        (can_have && self.freedom.is_limited()).then_some(self.freedom.limits.into())
    }

    pub fn motor(&self) -> Option<(f32, f32)> {
        (!self.is_drag() && self.motor.strength > 0.0)
            .then_some((self.motor.speed, self.motor.strength))
    }

    pub fn max_force(&self) -> Option<f32> {
        self.is_drag().then_some(self.motor.strength)
    }

    pub fn stiffness_and_damping(&self) -> (f32, f32) {
        (self.freedom.stiffness, self.freedom.damping)
    }

    pub fn world_axis(&self, bodies: &[BodyRecord]) -> Option<Vec2> {
        self.has_track()
            .then(|| self.ends(bodies)[0].pose().rotation.rotate(self.local_axis))
    }

    pub fn has_spring(&self) -> bool {
        self.freedom.has_spring()
    }

    pub fn spring_energy(&self, bodies: &[BodyRecord]) -> f32 {
        let stretch = match self.kind() {
            JointKind::Hinge | JointKind::Weld => self.angle(bodies),
            _ => self.translation(bodies) - self.freedom.rest,
        };
        let measured = 0.5 * self.freedom.stiffness * stretch * stretch;
        if self.is_stiff() {
            // What joints are left open by would count for far more than it holds.
            min(self.freedom.energy_at(self.freedom.position), measured)
        } else {
            measured
        }
    }

    /// The mean force and torque on the second body, at its anchor, in the last tick. A runaway's
    /// may have overflowed, and then reads as the largest force there is.
    pub fn reaction(&self) -> Twist {
        let held = |value| clamp(value, -MAX_FORCE, MAX_FORCE);
        let Twist { linear, angular } = self.reaction;
        Twist::new(Vec2::new(held(linear.x), held(linear.y)), held(angular))
    }
}
