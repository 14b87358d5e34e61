//! Counting down each pair's budget of relative motion, and seeing to those that have spent it.

use super::{Detector, LEAST_BUDGET};
use crate::math::{Vec2, inverse_or_zero, max, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord};
use crate::step::contacts::UnlistedPairs;
use crate::store::{NO_PAIR, Pair, PairFlags, PairLink, entry_at};

/// The share of a kinematic body's swing that counts even against what it carries along, since
/// contacts do not turn with it.
const CURVING: f32 = 0.1;

/// Counting from the overdue bodies costs about this many times as much for each.
const FEW: usize = 3;

/// Why a body's pairs are seen to, and so which.
#[derive(Clone, Copy, PartialEq)]
enum Reason {
    /// Those that it owns, or that sleepers do.
    Owner,
    /// All, since their owners may be left out.
    Overdue,
    /// All, and each contact may have met.
    Struck,
}

impl Detector<'_> {
    /// Accounts for the motion of the latest sub-step, and queues the pairs that met. If few bodies
    /// are `overdue`, the slow ones are left to gather a backlog in their swing.
    #[inline]
    pub fn update_pairs(&mut self, overdue: usize, ends_tick: bool) {
        self.state.has_backlog = FEW * overdue < self.world.bodies.census.awake
            && self.world.tick.settings.reuse_contacts
            && !self.world.is_count_due
            && !(ends_tick && self.world.pairs.ledger.has_expired);
        if self.state.has_backlog {
            self.update_overdue_pairs();
        } else {
            self.update_all_pairs(self.world.tick.substep);
        }
    }

    #[inline(never)]
    fn update_overdue_pairs(&mut self) {
        let (substep, (awake, bodies, queue)) =
            (self.world.tick.substep, self.world.bodies.split());
        for index in awake.rolled() {
            let body = &mut bodies[index];
            let travel = body.swing + body.motion.velocity.linear.length_bound() * substep;
            if travel < LEAST_BUDGET * body.tolerance() {
                body.swing = travel;
            } else {
                body.flags |= BodyFlags::QUEUED;
                queue.push_any(index);
            }
        }
        // Each pair is counted once, and before any is collided.
        let words = &mut *self.world.pairs.room.words;
        for body in (0..).map_while(|place| queue.get(place)) {
            let mut link = bodies[body].first_pair;
            while let Some((pair, _)) = entry_at(words, link) {
                let ends @ [_, owner] = pair.key.bodies_in(bodies);
                let is_left_out =
                    owner.flags & (BodyFlags::AWAKE | BodyFlags::QUEUED) == BodyFlags::AWAKE;
                if is_left_out || pair.key.owner() == body {
                    pair.budget -= travel(ends, pair, substep);
                }
                link = pair.next_of(body);
            }
            if bodies[body].is(BodyFlags::BESIDE_SLEEPER) {
                count_down_sleepers(bodies, words, (body, bodies[body].first_pair), substep);
            }
        }
        while let Some(body) = self.world.bodies.queue.pop(self.world.bodies.records) {
            self.update_pairs_of(body, substep, Reason::Overdue);
        }
    }

    /// Does so for all pairs, over the last `left` seconds. If that is negative, nothing has moved or
    /// met, and only pairs whose budget is spent are collided.
    #[inline(never)]
    pub fn update_all_pairs(&mut self, left: f32) {
        let (seconds, (awake, bodies, queue)) = (max(left, 0.0), self.world.bodies.split());
        let words = &mut *self.world.pairs.room.words;
        for body in awake.rolled() {
            let own = &bodies[body];
            let (velocity, swing) = (own.motion.velocity.linear, own.swing);
            let (mut link, mut least, mut flags) = (own.first_pair, 0, PairFlags::empty());
            while let Some((pair, _)) = entry_at(words, link)
                && pair.key.owner() == body
            {
                let other = &bodies[usize::from(pair.key.bodies[0])];
                pair.budget -= if pair.is(PairFlags::AGAINST_KINEMATIC) {
                    travel([other, own], pair, seconds)
                } else {
                    pair.axis.closing(velocity - other.motion.velocity.linear) * seconds
                        + (swing + other.swing)
                };
                (least, flags) = (least | pair.budget.to_bits(), flags | pair.flags);
                link = pair.next_of_owner();
            }
            // The sign bit tells whether any budget is negative.
            let mut is_due =
                f32::from_bits(least).is_sign_negative() || flags.contains(PairFlags::IMPACT_DUE);
            if own.is(BodyFlags::BESIDE_SLEEPER | BodyFlags::UNLISTED) {
                is_due |= count_down_sleepers(bodies, words, (body, link), seconds);
            }
            if is_due {
                queue.push_any(body);
            }
        }
        while let Some(body) = self.world.bodies.queue.take_last() {
            self.update_pairs_of(body, left, Reason::Owner);
        }
        (self.world.is_count_due, self.world.pairs.ledger.has_expired) = (false, false);
    }

    /// Takes note that a body's trajectory has changed from when so many seconds were `left`, which
    /// moves it by `distance`, and finds what it meets now.
    #[inline(never)]
    pub fn reschedule(&mut self, body: usize, distance: f32, left: f32) {
        let record = &mut self.world.bodies[body];
        let turning = record.motion.velocity.angular.abs() * record.lever * self.world.tick.substep;
        record.swing = max(record.swing, turning);
        self.world.spend(body, distance, left);
        self.update_pairs_of(body, left, Reason::Struck);
    }

    /// Sees to a body's pairs.
    #[inline(never)]
    fn update_pairs_of(&mut self, body: usize, left: f32, reason: Reason) {
        let (all, is_struck) = (reason != Reason::Owner, reason == Reason::Struck);
        // A pair that changes its place in the list may come up twice, and then has nothing to do.
        let mut link = self.world.bodies[body].first_pair;
        while let Some(pair) = self.world.pairs.get(link) {
            let (own, owner) = (
                core::mem::replace(&mut link, pair.next_of(body)),
                pair.key.owner(),
            );
            if owner != body && !all {
                if !self.world.bodies[body].is(BodyFlags::BESIDE_SLEEPER) {
                    break;
                } else if self.world.bodies[owner].is(BodyFlags::AWAKE) {
                    continue;
                }
            }
            if pair.budget < 0.0 {
                let (pair, next) = (*pair, self.world.pairs.get(link).map(|next| next.key));
                if self.update(&pair, own, left) {
                    link = next.map_or(NO_PAIR, |next| {
                        self.world.pairs.find(self.world.bodies.records, next)
                    });
                    // The next was evicted, and the body is now unlisted.
                    if link == NO_PAIR && next.is_some() {
                        link = self.world.bodies[body].first_pair;
                    }
                }
            } else if pair.is(PairFlags::CONTACT) && (is_struck || pair.is(PairFlags::IMPACT_DUE)) {
                self.check_contact(own, left);
            } else if pair.is(PairFlags::IMPULSE) && (is_struck || pair.is(PairFlags::IMPACT_DUE)) {
                let pair = *pair;
                self.update(&pair, NO_PAIR, left);
            }
        }
        if self.world.bodies[body].is(BodyFlags::UNLISTED) {
            self.update_unlisted(body, left, all);
        }
    }

    #[cold]
    fn update_unlisted(&mut self, body: usize, left: f32, all: bool) {
        let mut unlisted = UnlistedPairs::of(&self.world.bodies[body]);
        while let Some(pair) = unlisted.next(&mut self.world) {
            let owner = pair.key.owner();
            if all || owner == body || !self.world.bodies[owner].is(BodyFlags::AWAKE) {
                self.update(&pair, NO_PAIR, left);
            }
        }
    }
}

/// Counts down the pairs that sleepers own in a body's list, from `link` on. Returns whether the body
/// needs more than that.
#[inline(never)]
fn count_down_sleepers(
    bodies: &mut [BodyRecord],
    words: &mut [u32],
    (body, mut link): (usize, PairLink),
    seconds: f32,
) -> bool {
    let (mut is_due, mut has_sleepers) = (bodies[body].is(BodyFlags::UNLISTED), false);
    while let Some((pair, _)) = entry_at(words, link) {
        let ends @ [_, owner] = pair.key.bodies_in(bodies);
        if !owner.is(BodyFlags::AWAKE) {
            pair.budget -= travel(ends, pair, seconds);
            if pair.touches() {
                // What it lies on has begun to move.
                pair.budget = -1.0;
            }
            (is_due, has_sleepers) = (is_due || pair.budget < 0.0, true);
        }
        link = pair.next_of(body);
    }
    bodies[body]
        .flags
        .set(BodyFlags::BESIDE_SLEEPER, has_sleepers);
    is_due
}

/// What the last so many seconds take off a pair's budget, in metres.
#[inline(never)]
fn travel(bodies: [&BodyRecord; 2], pair: &Pair, seconds: f32) -> f32 {
    let (velocity, swing) = relative_motion(bodies, pair);
    pair.axis.closing(velocity) * seconds + swing
}

/// How b moves against a: its velocity, and how far their surfaces swing.
#[inline(always)]
pub(super) fn relative_motion(bodies @ [a, b]: [&BodyRecord; 2], pair: &Pair) -> (Vec2, f32) {
    if pair.is(PairFlags::AGAINST_KINEMATIC) {
        against_kinematic(bodies)
    } else {
        let velocity = |body: &BodyRecord| {
            if body.is(BodyFlags::HALTED) {
                Vec2::ZERO
            } else {
                body.motion.velocity.linear
            }
        };
        (velocity(b) - velocity(a), a.swing + b.swing)
    }
}

/// How b moves in the frame of the kinematic body a: its velocity, and how far it swings. What rides
/// in a drum is then as still as it looks, however large the drum is.
#[inline]
fn against_kinematic([a, b]: [&BodyRecord; 2]) -> (Vec2, f32) {
    let span = a.span_to(b, [a.motion.offset.linear, b.motion.offset.linear]);
    let share = min(CURVING + b.lever * inverse_or_zero(a.lever), 1.0);
    (
        b.motion.velocity.linear - a.motion.velocity.at(span),
        b.swing + share * a.swing,
    )
}
