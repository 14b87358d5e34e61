//! How far a body may move before it is surveyed again.
//!
//! A survey finds every shape that the body can reach within its *slack*, which grows with its
//! speed. Little slack means many surveys; much means many contacts that never touch.

use super::Step;
use crate::math::{Vec2, max, min};
use crate::solver::Motion;
use crate::store::{BodyFlags, BodyRecord, Pair};

/// Seconds of travel that a body is given slack for.
const LOOKAHEAD: f32 = 0.08;
/// The most slack, in tolerances. The error of a kept contact grows with the square of it.
const MAX_SLACK: f32 = 5.0;
/// The slack of a body at rest, in tolerances. Overlap of about this much can go unnoticed.
const MIN_SLACK: f32 = 0.25;
/// What is left after a sub-step of the slack that a body no longer needs. It fades so that the
/// body comes to rest on true contacts, and slowly because a jostled body soon needs it again.
const FADE: f32 = 0.97;

impl BodyRecord {
    #[inline]
    fn slack_for(&self, speed: f32, seconds: f32) -> f32 {
        MIN_SLACK * self.tolerance + speed * seconds
    }

    /// Accounts for a sub-step. Returns whether the last survey also covers the next one.
    #[inline(always)]
    pub(super) fn use_slack(&mut self, motion: &Motion, speed: f32, substep: f32) -> bool {
        if self.slack > self.slack_for(speed, LOOKAHEAD) {
            self.slack *= FADE;
        }
        self.extent(motion.drift) + speed * substep <= self.slack
    }
}

impl Step<'_> {
    /// Chooses a body's slack, and bounds its shapes for all that it may do from `now` on.
    #[inline(never)]
    pub(super) fn prepare_survey(&mut self, index: usize, now: f32) {
        let (body, motion) = (&mut self.store.bodies[index], &self.store.motions[index]);
        let gain = if body.is_flying() {
            self.most_gain
        } else {
            0.0
        };
        let speed = body.extent(motion.velocity) + gain;
        let most = MAX_SLACK * body.tolerance;
        let is_swift = now > 0.0 || speed * self.substep > most;
        body.flags |= BodyFlags::MOVED;
        body.flags.set(BodyFlags::SWIFT, is_swift);
        body.flags
            .set(BodyFlags::QUICK, speed > self.settings.quick_speed());
        self.any_body |= body.flags;
        if is_swift {
            body.slack = MIN_SLACK * body.tolerance;
            return self.bound_course(index, now);
        }

        // Slack that does not last for a second sub-step would only find idle contacts.
        body.slack = if self.settings.reuse_contacts && 2.0 * speed * self.substep <= most {
            let wanted = body.slack_for(speed, max(LOOKAHEAD, self.substep));
            min(max(body.slack, wanted), most)
        } else {
            body.slack_for(speed, self.substep)
        };
        let (pose, margin) = (body.origin_at(body.anchor), body.slack);
        self.store.bound(index, pose, Vec2::ZERO, margin);
    }

    /// Has a pair without a contact surveyed again before it can close its gap.
    #[inline]
    pub(super) fn keep_clear(&mut self, pair: Pair, gap: f32) {
        let ([a, b], bodies) = (pair.body_indices(), &mut *self.store.bodies);
        let reach = bodies[a].slack + bodies[b].slack;
        if gap < reach {
            for body in [a, b] {
                let body = &mut bodies[body];
                let share = body.slack * max(gap, 0.0) / reach;
                body.slack = min(body.slack, share + 0.5 * MIN_SLACK * body.tolerance);
            }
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
        let pose = body.pose_after(start);
        let margin = body.tolerance + swing + sag;
        self.store.bound(index, pose, travel.linear, margin);
    }
}
