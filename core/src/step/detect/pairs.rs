//! Colliding a pair, keeping what that shows, and finding when it meets.

use super::Detector;
use super::countdown::relative_motion;
use crate::math::{clamp, max, min};
use crate::solver::{BodyFlags, BodyRecord, Contact, Twist};
use crate::step::blow::ELASTIC_RESTITUTION;
use crate::step::collider::{Snapshot, tolerance};
use crate::step::impact_queue::PendingImpact;
use crate::step::thresholds::{ECHO_SPEED, IMPACT_SPEED, has_impacts_left, is_delicate};
use crate::step::time_of_impact::{LINEAR_RANGE, MovingPair, WALL_DEPTH};
use crate::store::{Axis, Detail, NO_PAIR, Pair, PairFlags, PairKey, PairLink};

/// Shapes this near have a contact even if they are still, in tolerances.
pub(super) const NEAR: f32 = 0.5;
/// Shapes keep their contact until they are this far apart, in tolerances, since most come back.
const CONTACT_LOST: f32 = 1.5;
/// A fast pair is not followed for a graze of half this depth, in tolerances.
const UNSEEN_GRAZE: f32 = 2.0;
/// The budget of a pair that has a contact, in tolerances.
pub(in crate::step) const CONTACT_BUDGET: f32 = 10.0;
/// The same outside a pile, where stale lever arms would show in the angular momentum.
const FREE_BUDGET: f32 = 5.0;
/// The least budget, in tolerances. Overlap of about this much can go unnoticed.
pub(in crate::step) const LEAST_BUDGET: f32 = 0.25;
/// How deep a shape's centre lies at least, in tolerances, less a little to spare.
const THICKNESS: f32 = 3.5;
/// How far a recycled contact's lever arms may be out in all, in tolerances.
const RECYCLING: f32 = 2.0;

/// What colliding a pair has shown.
pub(super) enum Finding {
    /// It may close by this many metres along an axis before it needs a contact.
    Apart(f32, Axis),
    /// It needs a contact, for which it was collided like this.
    Near,
    /// It has met, so how it lies at the end means nothing yet.
    Met,
    /// The hook has just been asked about it, so it must be looked at again.
    #[cfg(feature = "events")]
    Judged,
}

impl Detector<'_> {
    /// Asks a cached contact whether its pair has met.
    #[inline(never)]
    pub(super) fn check_contact(&mut self, link: PairLink, left: f32) {
        let Some((pair, tail)) = self.world.pairs.entry(link) else {
            return;
        };
        let Some(contact) = tail.contact() else {
            return;
        };
        let [a, b] = pair.key.bodies_in(self.world.bodies.records);
        if (a.flags | b.flags).contains(BodyFlags::HALTED) {
            // Their velocities do not tell how they moved.
            let (pair, contact) = (*pair, *contact);
            return self.schedule_arrival(&pair, &contact, left, false);
        }
        let (gaps, speeds) = contact.gaps_and_speeds(&a.motion, &b.motion);
        let approach = -min(speeds[0], speeds[1]);
        if approach <= 0.0 {
            pair.flags -= PairFlags::IMPACT_DUE;
        }
        if may_have_met(
            pair,
            min(gaps[0], gaps[1]),
            approach,
            self.world.tick.settings.bounce_threshold,
        ) {
            let (pair, contact) = (*pair, *contact);
            self.schedule_arrival(&pair, &contact, left, false);
        }
    }

    #[inline(never)]
    fn schedule_arrival(&mut self, pair: &Pair, contact: &Contact, left: f32, is_fast: bool) {
        if left >= 0.0
            && let Some(time) = self.moving_pair(pair).arrival(contact, left, is_fast)
        {
            self.schedule(pair.key, time);
        }
    }

    /// Collides a pair, and keeps what that shows at `link`. Returns whether links have changed.
    #[inline(never)]
    pub fn update(&mut self, pair: &Pair, link: PairLink, left: f32) -> bool {
        let (key, substep) = (pair.key, self.world.tick.substep);
        if pair.touches() && self.world.bodies[key.owner()].is_asleep() {
            self.wake_both(key);
        }
        let bodies @ [a, b] = key.bodies_in(self.world.bodies.records);
        let tolerance = tolerance(bodies);
        let (velocity, swing) = relative_motion(bodies, pair);
        let sliding = velocity.length_bound();
        let motion = sliding * substep + swing;
        // A faster approach needs no contact beforehand, if it can be an impact.
        let is_piled = (a.is_dynamic() && !a.is(BodyFlags::FLYING)) || !b.is(BodyFlags::FLYING);
        let lookahead = if is_piled || self.budget.impacts.is_spent() {
            motion
        } else {
            min(motion, IMPACT_SPEED * substep)
        };
        let offsets = [a.motion.offset, b.motion.offset];
        let mut end = self.world.collider.collide(
            key,
            bodies,
            &offsets,
            lookahead + CONTACT_BUDGET * tolerance,
        );
        let (manifold, is_fast) = (&end.manifold, motion > LINEAR_RANGE * tolerance);
        let is_plain = !pair.is(PairFlags::WATCHED)
            && (a.flags & b.flags).contains(BodyFlags::AWAKE | BodyFlags::DYNAMIC);
        let parting = manifold.normal.dot(velocity);
        let lookahead = clamp(swing - parting * substep, 0.0, lookahead);
        let near = lookahead
            + tolerance
                * if pair.is(PairFlags::CONTACT) {
                    CONTACT_LOST
                } else {
                    NEAR
                };
        let mut finding = if manifold.gap > near && !pair.is(PairFlags::AGAINST_KINEMATIC) {
            Finding::Apart(manifold.gap - lookahead, Axis::near(manifold.normal))
        } else if manifold.count == 0 || manifold.gap > near {
            Finding::Apart(manifold.gap - lookahead, Axis::NONE)
        } else {
            Finding::Near
        };
        // A chain has one side, so a shape that has gone behind it seems to have left it.
        let mut needs_guard = manifold.gap < -WALL_DEPTH * tolerance
            || ((pair.touches() || link == NO_PAIR) && manifold.count == 0);
        // One that leaves a wall may have come from deep in its other side.
        needs_guard |= manifold.gap + THICKNESS * tolerance < parting * substep + swing;
        if is_fast && left > 0.0 {
            // How it lies at the end often shows that it cannot have met on the way.
            let parting = parting * left;
            let is_clear = manifold.gap >= max(parting + swing - UNSEEN_GRAZE * tolerance, 0.0)
                || (parting.abs() + swing < LEAST_BUDGET * tolerance
                    && pair.touches()
                    && manifold.gap > -tolerance);
            needs_guard |= !is_clear;
            if (!is_clear || (a.flags | b.flags).contains(BodyFlags::HALTED))
                && self.schedule_fast(pair, left)
            {
                finding = Finding::Met;
            }
        }
        if needs_guard && left >= 0.0 {
            self.guard(pair, &mut end);
        }
        if !is_plain && matches!(finding, Finding::Near) {
            finding = self.filter_contact(pair, &end, left);
        }
        match finding {
            Finding::Met => {
                _ = self
                    .world
                    .pairs
                    .get(link)
                    .map(|listed| listed.axis = Axis::NONE);
                false
            }
            Finding::Apart(clearance, axis) => {
                self.keep_apart(pair, link, max(clearance, LEAST_BUDGET * tolerance), axis)
            }
            Finding::Near => self.keep_contact(pair, link, &end, is_fast, left),
            #[cfg(feature = "events")]
            Finding::Judged => {
                let is_listed = link != NO_PAIR;
                let link = is_listed.then(|| self.world.pairs.find(self.world.bodies.records, key));
                self.update(pair, link.unwrap_or(NO_PAIR), left);
                true
            }
        }
    }

    /// Has a pair's bodies checked at the end of the sub-step, if one must not pass through the other.
    #[inline(never)]
    fn guard(&mut self, pair: &Pair, end: &mut Snapshot) {
        let [a, b] = pair.key.bodies_in(self.world.bodies.records);
        if pair.is_against_wall() || a.is_barrier() || b.is_barrier() {
            for (body, offset) in pair.key.body_indices().into_iter().zip(&mut end.offsets) {
                if self.world.bodies[body].is(BodyFlags::AWAKE) {
                    crate::step::walls::guard(&mut self.world, body);
                    *offset = self.world.bodies[body].motion.offset;
                }
            }
        }
    }

    /// Follows a fast pair along its trajectory. Returns whether it met.
    #[inline(never)]
    fn schedule_fast(&mut self, pair: &Pair, left: f32) -> bool {
        let moving = self.moving_pair(pair);
        #[cfg(feature = "events")]
        if moving.gate == crate::step::time_of_impact::Gate::Open {
            return false;
        }
        let time = moving.time_of_impact(left);
        time.map(|time| self.schedule(pair.key, time)).is_some()
    }

    #[inline(always)]
    fn keep_apart(&mut self, pair: &Pair, link: PairLink, budget: f32, axis: Axis) -> bool {
        if let Some(listed) = self.world.pairs.get(link) {
            (listed.budget, listed.axis) = (budget, axis);
        }
        if pair.touches() && link != NO_PAIR {
            self.world
                .pairs
                .resize(self.world.bodies.records, link, Detail::None);
            return true;
        }
        false
    }

    #[inline(never)]
    fn keep_contact(
        &mut self,
        pair: &Pair,
        mut link: PairLink,
        end: &Snapshot,
        is_fast: bool,
        left: f32,
    ) -> bool {
        let (key, tick, gap) = (pair.key, self.world.tick, end.manifold.gap);
        let bodies @ [a, b] = key.bodies_in(self.world.bodies.records);
        let mixture = self.world.mixture(pair);
        let mut fresh = end.contact(bodies, mixture.friction);
        let (tolerance, mut flags) = (tolerance(bodies), pair.flags);
        flags.set(
            PairFlags::DELICATE,
            mixture.restitution >= ELASTIC_RESTITUTION
                || !mixture.is_plain()
                || is_delicate(bodies, is_fast),
        );
        let mut budget = CONTACT_BUDGET * tolerance;
        if !tick.settings.reuse_contacts
            || ((a.flags & b.flags).contains(BodyFlags::FLYING) && gap < 0.0)
        {
            // Only fresh lever arms keep the angular momentum of free bodies that scrape.
            budget = 0.0;
        } else if a.is_dynamic()
            && !(a.flags | b.flags).intersects(BodyFlags::PILED | BodyFlags::JOINTED)
        {
            budget = if a.impacts.min(b.impacts) > 0 {
                0.0
            } else {
                FREE_BUDGET * tolerance
            };
        } else if pair.is_against_wall() {
            // So its centre is still on its own side when it is next collided.
            budget = clamp(THICKNESS * tolerance + gap, 0.0, budget);
            if end.manifold.corner_radius > 0.0 {
                budget = min(budget, LEAST_BUDGET * tolerance);
            }
        }
        let (mut approach, offsets) = (0.0, end.offsets);
        if (a.flags | b.flags).contains(BodyFlags::HALTED) {
            approach = f32::MAX;
        } else if gap < 0.0 && !is_fast {
            let [first, second] = fresh.at_points(a.motion.velocity, b.motion.velocity);
            approach = -min(first, second);
        }

        let is_resized = !pair.is(PairFlags::CONTACT) && link != NO_PAIR;
        let mut held = Twist::ZERO;
        if is_resized {
            held = self.world.pairs.impulse(link);
            link = self
                .world
                .pairs
                .resize(self.world.bodies.records, link, Detail::Contact);
            fresh.adopt(held);
        }
        if let Some((listed, tail)) = self.world.pairs.entry(link) {
            let may_recycle = tick.settings.reuse_contacts && listed.budget > f32::NEG_INFINITY;
            listed
                .flags
                .set(PairFlags::DELICATE, flags.contains(PairFlags::DELICATE));
            (listed.budget, listed.axis) = (budget, Axis::NONE);
            if listed.is(PairFlags::IMPULSE) {
                _ = tail.impulse().map(|impulse| *impulse = held);
            } else if let Some(contact) = tail.contact() {
                if !is_resized && contact.is_loaded() {
                    if may_recycle && contact.recycle(&fresh, offsets, RECYCLING * tolerance) {
                        return false;
                    }
                    fresh.inherit(contact);
                    if let Some([a, b]) = key.bodies_in_mut(self.world.bodies.records) {
                        let [more, less] = [fresh.impulses(), contact.impulses()];
                        a.add_to_support(more[0] - less[0]);
                        b.add_to_support(more[1] - less[1]);
                    }
                }
                *contact = fresh;
            }
        }
        if may_have_met(
            &Pair::new(key, flags),
            gap,
            approach,
            tick.settings.bounce_threshold,
        ) {
            self.schedule_arrival(pair, &fresh, left, false);
        }
        is_resized
    }

    /// The same pair as the world gives, which also knows whether it can have an impact.
    #[inline(never)]
    pub fn moving_pair(&self, pair: &Pair) -> MovingPair<'_> {
        let mut moving = self.world.moving_pair(pair);
        moving.may_have_impact = (pair.is(PairFlags::IMPACT_DUE)
            || !self.budget.impacts.is_spent())
            && has_impacts_left(moving.bodies, moving.tick);
        moving
    }

    #[inline(never)]
    pub fn schedule(&mut self, key: PairKey, left: f32) {
        let stamp = stamp(key.bodies_in(self.world.bodies.records));
        self.impacts
            .push(PendingImpact::new(key.shapes, left, stamp));
    }
}

/// A cheap test that every pair that has met passes, and few others.
#[inline(always)]
fn may_have_met(pair: &Pair, gap: f32, approach: f32, bounce_threshold: f32) -> bool {
    let least = if pair.is(PairFlags::DELICATE) {
        ECHO_SPEED
    } else {
        0.9 * IMPACT_SPEED
    };
    gap <= 0.0
        && approach > 0.0
        && (approach > min(least, 0.9 * bounce_threshold) || pair.is_against_wall())
}

/// A number that changes with the trajectory of either body.
#[inline]
pub(in crate::step) fn stamp([a, b]: [&BodyRecord; 2]) -> u8 {
    a.impacts.wrapping_add(b.impacts)
}
