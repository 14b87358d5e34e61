//! Advancing the bodies, and noticing which have moved enough to matter.

use super::Step;
use crate::limits::{MAX_DISTANCE, MAX_SPEED, MAX_SPIN};
use crate::math::{Vec2, clamp, min};
use crate::solver::{Motion, Twist};
use crate::store::{BodyFlags, BodyRecord};

/// Metres. The sweeps can throw a body further than this off the course that was surveyed only
/// once it has used up its impacts. It then goes no further in that sub-step, lest it pass through
/// something unseen.
const MAX_JOLT: f32 = 0.03;

impl Step<'_> {
    /// Moves each body by its velocity, and works out what the sweeps added to that.
    #[inline(never)]
    pub(super) fn advance(&mut self) {
        let substep = self.substep;
        for (body, motion) in self
            .store
            .bodies
            .iter_mut()
            .zip(self.store.motions.iter_mut())
        {
            if !body.is(BodyFlags::AWAKE) {
                continue;
            }
            body.support += motion.velocity;
            let jolt = body.extent(body.support) * substep;
            if jolt == 0.0 && body.is(BodyFlags::DYNAMIC) {
                body.flags |= BodyFlags::FREE;
            } else {
                body.flags -= BodyFlags::FREE;
            }
            if jolt <= MAX_JOLT {
                motion.drift += motion.velocity * substep;
            } else {
                advance_jolted(body, motion, substep);
            }
        }
    }

    /// Flags the bodies that need a survey before the next sub-step, and gives them new bounds.
    #[inline(never)]
    pub(super) fn notice_movement(&mut self) {
        let (substep, settings) = (self.substep, self.settings);
        let always = if settings.reuse_contacts {
            BodyFlags::DISTURBED
        } else {
            BodyFlags::AWAKE
        };
        for index in 0..self.store.bodies.len() {
            let (body, motion) = (&mut self.store.bodies[index], &self.store.motions[index]);
            if !body.is(BodyFlags::AWAKE) {
                continue;
            }
            let mut speed = body.extent(motion.velocity);
            if body.is_flying() {
                speed += body.extent(body.steady_acceleration(motion, self.store.state.gravity))
                    * substep;
            }
            // Of two bodies that meet above the threshold, one has half of it.
            body.flags
                .set(BodyFlags::QUICK, speed + speed > settings.bounce_threshold);
            let mut tolerance = body.tolerance;
            if body.is(BodyFlags::WARY) {
                tolerance = min(tolerance, settings.slop);
            }
            let stays = body.extent(motion.drift) + speed * substep <= tolerance;
            if !stays || body.is(always) {
                self.start_afresh(index, speed);
            }
        }
    }

    #[inline(never)]
    fn start_afresh(&mut self, index: usize, speed: f32) {
        let (body, motion) = (
            &mut self.store.bodies[index],
            &mut self.store.motions[index],
        );
        body.flags = body.flags - BodyFlags::DISTURBED - BodyFlags::ESCAPED | BodyFlags::MOVED;
        (body.impacts, body.struck_at) = (0, 0.0);
        let is_tame = speed + motion.velocity.angular.abs() + body.extent(motion.drift) < MAX_SPEED;
        if !is_tame {
            tame(body, motion);
        }
        body.drop_anchor(motion);
        if body.anchor.position.length_bound() >= MAX_DISTANCE {
            hold_at_edge(body, motion);
        }
        self.bound_course(index, 0.0);
    }

    /// Bounds a body's shapes from `now` to the end of the sub-step.
    #[inline(never)]
    pub(super) fn bound_course(&mut self, index: usize, now: f32) {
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
fn advance_jolted(body: &mut BodyRecord, motion: &mut Motion, substep: f32) {
    let surveyed = (motion.velocity - body.support) * body.struck_at;
    let onward = motion.velocity * (substep - body.struck_at);
    motion.drift += surveyed + onward * min(MAX_JOLT / body.extent(onward), 1.0);
    body.flags |= BodyFlags::DISTURBED;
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
