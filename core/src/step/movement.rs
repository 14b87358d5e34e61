//! Advancing the bodies, and noticing which have moved enough to matter.

use super::Step;
use crate::limits::{MAX_DISTANCE, MAX_SPEED, MAX_SPIN};
use crate::math::{Vec2, clamp, max, min};
use crate::solver::{Motion, Twist};
use crate::store::{BodyFlags, BodyRecord};

/// Metres. The sweeps can throw a body further than this off the course that was surveyed only
/// once it has used up its impacts. It then goes no further in that sub-step, lest it pass through
/// something unseen.
const MAX_JOLT: f32 = 0.03;
/// Seconds. A moving body is given slack for about this long, which sets how often it is surveyed.
const LOOKAHEAD: f32 = 0.08;
/// The most slack, in tolerances. The error of a kept contact grows with the square of it.
const MAX_SLACK: f32 = 5.0;
const DECAY: f32 = 0.98;
const GROW: f32 = 1.0;

impl Step<'_> {
    /// Moves each body by its velocity, and notices those that the next sub-step would take beyond
    /// their slack.
    #[inline(never)]
    pub(super) fn advance(&mut self) {
        let (substep, gain) = (self.substep, self.most_gain);
        let quick = 0.5 * self.settings.bounce_threshold;
        let always = if self.settings.reuse_contacts {
            BodyFlags::empty()
        } else {
            BodyFlags::DISTURBED
        };
        let mut any_body = BodyFlags::empty();
        for (body, motion) in self
            .store
            .bodies
            .iter_mut()
            .zip(self.store.motions.iter_mut())
        {
            if !body.is(BodyFlags::AWAKE) {
                continue;
            }
            let mut flags = body.flags - BodyFlags::FREE - BodyFlags::QUICK | always;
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
            // Of two bodies that meet above the threshold, one has half of it.
            if speed > quick {
                flags |= BodyFlags::QUICK;
            }
            // What is allowed shrinks as the body slows, so that it comes to rest on true contacts.
            body.slack = min(body.slack, max(body.slack * DECAY, body.least_slack() + speed * LOOKAHEAD));
            let stays = body.extent(motion.drift) + speed * substep <= body.slack;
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
        for index in 0..self.store.bodies.len() {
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
            self.prepare_survey(index, 0.0);
        }
    }

    /// Chooses a body's slack, and bounds its shapes for all that it may do from `now` on.
    #[inline(always)]
    pub(super) fn prepare_survey(&mut self, index: usize, now: f32) {
        let (body, motion) = (&mut self.store.bodies[index], &self.store.motions[index]);
        let mut speed = body.extent(motion.velocity);
        if body.is_flying() {
            speed += self.most_gain;
        }
        let most_slack = MAX_SLACK * body.tolerance;
        let is_swift = now > 0.0 || speed * self.substep > most_slack;
        body.flags |= BodyFlags::MOVED;
        body.flags.set(BodyFlags::SWIFT, is_swift);
        body.flags.set(
            BodyFlags::QUICK,
            speed > 0.5 * self.settings.bounce_threshold,
        );
        self.any_body |= body.flags;
        if is_swift {
            body.slack = body.least_slack();
            self.bound_course(index, now);
        } else {
            let lookahead = if self.settings.reuse_contacts {
                max(LOOKAHEAD, self.substep)
            } else {
                self.substep
            };
            body.slack = min(max(body.slack * GROW, body.least_slack() + speed * lookahead), most_slack);
            let (pose, margin) = (body.origin_at(body.anchor), body.slack);
            self.store.bound(index, pose, Vec2::ZERO, margin);
        }
    }

    /// Bounds a body's shapes along its course, from `now` to the end of the sub-step.
    #[inline(never)]
    fn bound_course(&mut self, index: usize, now: f32) {
        let (body, course) = (&self.store.bodies[index], self.course(index));
        let (start, left) = (course.drift_at(now), self.substep - now);
        let travel = course.drift_at(self.substep) - start;
        let swing = min(travel.angular.abs(), 2.0) * body.lever;
        // A parabola strays from its chord by an eighth of this.
        let sag = 0.125 * course.acceleration.length_bound() * left * left;
        let pose = body.origin_at(body.center_after(start));
        let margin = body.tolerance + swing + sag;
        self.store.bound(index, pose, travel.linear, margin);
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
