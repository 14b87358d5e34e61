//! Counting down each pair's budget of relative motion, and seeing to those that have spent it.

use super::Detector;
use crate::math::{Vec2, inverse_or_zero, max, min};
use crate::solver::{BodyFlags, BodyRecord};
use crate::step::contacts::for_each_unlisted;
use crate::store::{NO_PAIR, Pair, PairFlags, entry_at};

/// The share of a kinematic body's swing that counts even against what it carries along, since
/// contacts do not turn with it.
const CURVING: f32 = 0.1;

impl Detector<'_> {
    /// Accounts for the motion of the last `left` seconds, and puts what met on the agenda. If that
    /// is negative, nothing has moved or met, and only pairs whose budget is spent are collided.
    #[inline(never)]
    pub fn update_pairs(&mut self, left: f32) {
        let mut place = 0;
        while let Some(body) = self.bodies.awake_at(place) {
            if self.count_down(body, left) {
                self.attend(body, left, false);
            }
            place += 1;
        }
        self.is_count_due = false;
    }

    /// Counts down the pairs that a body looks after: its own, and those with sleepers. Returns
    /// whether any needs more than that.
    #[inline(always)]
    fn count_down(&mut self, body: usize, left: f32) -> bool {
        let (bodies, words) = (&*self.bodies.records, &mut *self.pairs.room.words);
        let own = &bodies[body];
        let (mut link, mut least, mut flags) = (own.first_pair, 0, PairFlags::empty());
        let (velocity, swing, left) = (own.motion.velocity.linear, own.swing, max(left, 0.0));
        let mut count = |pair: &mut Pair, other: &BodyRecord| {
            let (sliding, swing) = if pair.is(PairFlags::AGAINST_KINEMATIC) {
                let (velocity, swing) = against_kinematic(pair.key.bodies_in(bodies));
                (velocity.length_bound(), swing)
            } else {
                (
                    (other.motion.velocity.linear - velocity).length_bound(),
                    swing + other.swing,
                )
            };
            pair.budget -= sliding * left + swing;
            (least, flags) = (least | pair.budget.to_bits(), flags | pair.flags);
        };
        while let Some((pair, _)) = entry_at(words, link)
            && pair.key.owner() == body
        {
            count(pair, &bodies[usize::from(pair.key.bodies[0])]);
            link = pair.next_of_owner;
        }
        let mut is_disturbing = own.is(BodyFlags::UNLISTED);
        if own.is(BodyFlags::BESIDE_SLEEPER) {
            let mut has_sleepers = false;
            while let Some((pair, _)) = entry_at(words, link) {
                let owner = &bodies[pair.key.owner()];
                if !owner.is(BodyFlags::AWAKE) {
                    count(pair, owner);
                    if pair.touches() {
                        // What it lies on has begun to move.
                        (pair.budget, is_disturbing) = (-1.0, true);
                    }
                    has_sleepers = true;
                }
                link = pair.next_of(body);
            }
            self.bodies[body]
                .flags
                .set(BodyFlags::BESIDE_SLEEPER, has_sleepers);
        }
        // The sign bit tells whether any budget is negative.
        f32::from_bits(least).is_sign_negative()
            || flags.contains(PairFlags::IMPACT_DUE)
            || is_disturbing
    }

    /// Takes note that a body's course has changed from when so many seconds were `left`, which
    /// moves it by `distance`, and finds what it meets now.
    #[inline(never)]
    pub fn revisit(&mut self, body: usize, distance: f32, left: f32) {
        let record = &mut self.bodies[body];
        let turning = record.motion.velocity.angular.abs() * record.lever * self.tick.substep;
        record.swing = max(record.swing, turning);
        self.spend(body, distance, left);
        self.attend(body, left, true);
    }

    /// Takes `distance` off a body's room and off its pairs' budgets.
    #[inline(never)]
    pub fn spend(&mut self, body: usize, distance: f32, left: f32) {
        self.pairs.spend(self.bodies.records, body, distance);
        self.bodies[body].room -= distance;
        if self.bodies[body].room < 0.0 {
            self.fit_bounds(body, left);
        }
    }

    /// Sees to the pairs that a body looks after, or to `all` that it is in because it was struck.
    #[inline(never)]
    fn attend(&mut self, body: usize, left: f32, all: bool) {
        // A pair that changes its place in the list may come up twice, and then has nothing to do.
        let mut link = self.bodies[body].first_pair;
        while let Some(pair) = self.pairs.get(link) {
            let (own, owner) = (
                core::mem::replace(&mut link, pair.next_of(body)),
                pair.key.owner(),
            );
            if owner != body && !all {
                if !self.bodies[body].is(BodyFlags::BESIDE_SLEEPER) {
                    break;
                } else if self.bodies[owner].is(BodyFlags::AWAKE) {
                    continue;
                }
            }
            if pair.budget < 0.0 {
                let (pair, next) = (*pair, self.pairs.get(link).map(|next| next.key));
                if self.update(&pair, own, left) {
                    link = next.map_or(NO_PAIR, |next| self.pairs.find(self.bodies.records, next));
                    // The next was evicted, and the body is now unlisted.
                    if link == NO_PAIR && next.is_some() {
                        link = self.bodies[body].first_pair;
                    }
                }
            } else if pair.is(PairFlags::CONTACT) && (all || pair.is(PairFlags::IMPACT_DUE)) {
                self.watch(own, left);
            } else if pair.is(PairFlags::IMPULSE) && (all || pair.is(PairFlags::IMPACT_DUE)) {
                let pair = *pair;
                self.update(&pair, NO_PAIR, left);
            }
        }
        if self.bodies[body].is(BodyFlags::UNLISTED) {
            for_each_unlisted(self, body, &mut |world, pair| {
                let owner = pair.key.owner();
                if all || owner == body || !world.bodies[owner].is(BodyFlags::AWAKE) {
                    world.update(&pair, NO_PAIR, left);
                }
            });
        }
    }
}

/// How b moves in the frame of the kinematic body a: its velocity, and how far it swings. What rides
/// in a drum is then as still as it looks, however large the drum is.
#[inline(never)]
pub(super) fn against_kinematic([a, b]: [&BodyRecord; 2]) -> (Vec2, f32) {
    let span = a.span_to(b, [a.motion.offset.linear, b.motion.offset.linear]);
    let share = min(CURVING + b.lever * inverse_or_zero(a.lever), 1.0);
    (
        b.motion.velocity.linear - a.motion.velocity.at(span),
        b.swing + share * a.swing,
    )
}
