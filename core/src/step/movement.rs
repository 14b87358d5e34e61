//! Advancing the bodies, and noticing which have moved enough to matter.

use super::Step;
use crate::limits::{MAX_DISTANCE, MAX_SPEED, MAX_SPIN};
use crate::math::{Vec2, clamp, min};
use crate::rolled::Rolled;
use crate::solver::{Motion, Twist};
use crate::store::{BodyFlags, BodyRecord};

/// Metres. The sweeps can throw a body further than this off the course that was surveyed only
/// once it has used up its impacts. It then goes no further in that sub-step, lest it pass through
/// something unseen.
const MAX_JOLT: f32 = 0.03;

impl Step<'_> {
    /// Moves each body by its velocity, and notices those that the next sub-step would take beyond
    /// their slack.
    #[inline(never)]
    pub(super) fn advance(&mut self) {
        let (substep, gain) = (self.substep, self.most_gain);
        let quick = self.settings.quick_speed();
        let always = if self.settings.reuse_contacts {
            BodyFlags::empty()
        } else {
            BodyFlags::DISTURBED
        };
        let mut any_body = BodyFlags::empty();
        for (body, motion) in self.store.bodies_and_motions() {
            if !body.is(BodyFlags::AWAKE) {
                continue;
            }
            let mut flags = (body.flags | always) - BodyFlags::FREE - BodyFlags::QUICK;
            let mut speed = body.extent(motion.velocity);
            body.support = motion.velocity - body.support;
            if speed * substep <= MAX_JOLT || body.extent(body.support) * substep <= MAX_JOLT {
                motion.drift += motion.velocity * substep;
            } else {
                advance_jolted(body, motion, substep);
                flags |= BodyFlags::DISTURBED;
            }
            if body.support == Twist::ZERO && body.is(BodyFlags::DYNAMIC) {
                flags |= BodyFlags::FREE;
                speed += gain;
            }
            if speed > quick {
                flags |= BodyFlags::QUICK;
                self.is_jostled |= !flags.contains(BodyFlags::FREE);
            }
            let stays = body.use_slack(motion, speed, substep);
            if !stays {
                flags |= BodyFlags::DISTURBED;
            }
            (body.flags, body.impacts, body.struck_at) = (flags, 0, 0.0);
            any_body |= flags;
        }
        self.any_body = any_body;
    }

    /// Gives the disturbed bodies new anchors and bounds, ready for their survey.
    #[inline(never)]
    pub(super) fn renew_anchors(&mut self) {
        if !self.any_body.contains(BodyFlags::DISTURBED) {
            return;
        }
        self.any_body |= BodyFlags::MOVED;
        for index in (0..self.store.bodies.len()).rolled() {
            let (body, motion) = (
                &mut self.store.bodies[index],
                &mut self.store.motions[index],
            );
            if !body.flags.contains(BodyFlags::DISTURBED | BodyFlags::AWAKE) {
                continue;
            }
            body.flags -= BodyFlags::DISTURBED | BodyFlags::ESCAPED;
            let size = |twist: Twist| twist.linear.length_bound() + twist.angular.abs();
            let is_tame = size(motion.velocity) + size(motion.drift) < min(MAX_SPEED, MAX_SPIN);
            if !is_tame {
                tame(body, motion);
            }
            body.drop_anchor(motion);
            if body.anchor.position.length_bound() >= MAX_DISTANCE {
                hold_at_edge(body, motion);
            }
            if body.is(BodyFlags::CLAMPED) {
                // Impulses that threw it out of range would only grow.
                self.store.forget_impulses(index);
                self.supports_are_stale = true;
            }
            self.prepare_survey(index, 0.0);
        }
    }
}

#[cold]
fn advance_jolted(body: &BodyRecord, motion: &mut Motion, substep: f32) {
    if body.is(BodyFlags::JOINTED) && body.impacts == 0 {
        // A joint swung it round. Holding it back would tear that joint.
        motion.drift += motion.velocity * substep;
        return;
    }
    let surveyed = (motion.velocity - body.support) * body.struck_at;
    let onward = motion.velocity * (substep - body.struck_at);
    motion.drift += surveyed + onward * min(MAX_JOLT / body.extent(onward), 1.0);
}

/// Holds a velocity and a drift to the supported range, and turns NaN into rest.
#[cold]
fn tame(body: &mut BodyRecord, motion: &mut Motion) {
    let held = |twist: Twist, linear: f32, angular: f32| {
        let hold = |value: f32, limit: f32| {
            if value.is_nan() {
                0.0
            } else {
                clamp(value, -limit, limit)
            }
        };
        let linear = Vec2::new(hold(twist.linear.x, linear), hold(twist.linear.y, linear));
        Twist::new(linear, hold(twist.angular, angular))
    };
    let velocity = held(motion.velocity, MAX_SPEED, MAX_SPIN);
    let drift = held(motion.drift, MAX_SPEED, MAX_SPIN);
    if velocity != motion.velocity || drift != motion.drift {
        (motion.velocity, motion.drift) = (velocity, drift);
        body.flags |= BodyFlags::CLAMPED;
    }
}

#[cold]
fn hold_at_edge(body: &mut BodyRecord, motion: &mut Motion) {
    let (position, velocity) = (&mut body.anchor.position, &mut motion.velocity.linear);
    for (position, speed) in [
        (&mut position.x, &mut velocity.x),
        (&mut position.y, &mut velocity.y),
    ] {
        if position.abs() >= MAX_DISTANCE && *position * *speed >= 0.0 {
            *speed = 0.0;
            body.flags |= BodyFlags::ESCAPED | BodyFlags::DISTURBED;
        }
        *position = clamp(*position, -MAX_DISTANCE, MAX_DISTANCE);
    }
}
