//! Where pairs begin and end: the bounds of the bodies that move.

use super::CollisionWorld;
use crate::broad_phase::Bounds;
use crate::math::{Aabb, Vec2, clamp, max, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, Twist};
use crate::step::search::{PairSearch, is_near};
use crate::store::{Detail, NO_PAIR, Pair, PairFlags, shape_ring};

/// Seconds of travel that new bounds leave room for.
const LOOKAHEAD: f32 = 0.06;
/// The same while memory is short, which makes for fewer pairs.
const SHORT_LOOKAHEAD: f32 = 0.01;
/// Radians. A lone shape that turns this far in that time gets bounds that hold it at any angle.
const ROUND_TURN: f32 = 0.18;
/// The most of that travel, in tolerances. Longer bounds would hold many pairs that never meet.
const MAX_LEAD: f32 = 50.0;
/// The least and the most room on every side, in tolerances. In between, it grows with speed.
const MARGINS: [f32; 2] = [1.0, 7.0];
/// While memory is short, bounds with more room than this on every side are fitted anew, in tolerances.
const LOOSE: f32 = 2.0;

impl CollisionWorld<'_> {
    /// Finds all of a body's pairs afresh, and has them collided.
    #[inline(never)]
    pub fn renew_pairs(&mut self, body: usize) {
        let mut link = self.bodies[body].first_pair;
        while let Some(pair) = self.pairs.get(link) {
            pair.budget = f32::NEG_INFINITY;
            let ([a, b], next) = (pair.key.shape_indices(), pair.next_of(body));
            let is_same = |fresh: Pair| fresh.is(PairFlags::WATCHED) == pair.is(PairFlags::WATCHED);
            if !self
                .collider
                .pair_of(self.bodies.records, a, b)
                .is_some_and(is_same)
            {
                self.pairs.ledger.has_orphans = true;
                self.pairs.remove(self.bodies.records, link);
            }
            link = next;
        }
        self.bodies[body].flags |= BodyFlags::UNLISTED | BodyFlags::STALE;
        self.fit_bounds(body, 0.0);
    }

    /// Makes a body's bounds hold its trajectory of the last `left` seconds and the sub-step to come.
    #[inline(never)]
    pub fn fit_bounds(&mut self, body: usize, left: f32) {
        let (record, substep, shapes) = (
            &self.bodies[body],
            self.tick.substep,
            self.collider.shapes.records,
        );
        let (velocity, tolerance) = (record.motion.velocity, record.tolerance());
        let (sliding, turning) = (
            velocity.linear.length_bound(),
            velocity.angular.abs() * record.lever,
        );
        let last = usize::from(record.last_shape);
        let is_short = self.pairs.has_uncached()
            || (record.is(BodyFlags::UNLISTED) && !record.is(BodyFlags::DISTURBED));
        let lookahead = if is_short { SHORT_LOOKAHEAD } else { LOOKAHEAD };
        let is_round = turning * lookahead >= ROUND_TURN * record.lever
            && shapes
                .get(last)
                .is_some_and(|it| usize::from(it.next) == last && !it.is_map());
        let (mut near, mut speed) = (self.tick.settings.skin + tolerance, sliding);
        if record
            .flags
            .contains(BodyFlags::JOINTED | BodyFlags::FLYING)
        {
            // Its joints may have bent its trajectory far from where its velocity points.
            near += 0.5 * left * left * record.scratch.linear.length_bound();
        }
        let mut pose = record.base;
        if is_round {
            pose.position += record.motion.offset.linear;
        } else {
            near += min(
                max(record.swing, turning * substep),
                2.0 * record.lever + tolerance,
            );
            (pose, speed) = (record.pose(), speed + turning);
        }
        let (is_unlisted, lever) = (record.is(BodyFlags::UNLISTED), record.lever);
        let record = &mut self.bodies[body];
        record.flags -= BodyFlags::UNLISTED;
        record.flags.set(BodyFlags::ROUND, is_round);
        let (mut room, mut has_moved) = (f32::MAX, false);
        for shape in shape_ring(shapes, last as u16).rolled() {
            let needed = if is_round {
                Aabb {
                    min: pose.position,
                    max: pose.position,
                }
                .grown(lever + shapes[shape].piece.rounding())
            } else {
                self.collider.bounds(shape, pose)
            };
            let (needed, old) = (needed.grown(near), self.broad_phase.proxies[shape].bounds);
            let mut own_room = old.room_around(needed);
            let is_loose = || {
                old.girth()
                    > Bounds::around(needed.grown(LOOSE * tolerance + speed * lookahead)).girth()
            };
            let has_left = own_room <= speed * substep || (is_short && is_loose());
            if has_left {
                own_room = self.place_ahead(
                    shape,
                    needed,
                    velocity.linear,
                    speed,
                    tolerance,
                    [left, lookahead],
                );
                has_moved = true;
            }
            let mut is_due = has_left || is_unlisted;
            if shapes[shape].is_map()
                && let Some(map) = self.collider.shapes.maps.with(shape)
            {
                // Its cells move within its bounds.
                (own_room, is_due, has_moved) = (min(own_room, map.leeway()), true, true);
            }
            if is_due {
                self.begin_pairs(shape, (!is_unlisted).then_some(old));
            }
            room = min(room, own_room);
        }
        self.bodies[body].room = room;
        if has_moved {
            self.end_pairs(body);
        }
    }

    /// Gives a shape new bounds around what it `needs` now, and returns the room in them.
    #[inline(never)]
    fn place_ahead(
        &mut self,
        shape: usize,
        needs: Aabb,
        velocity: Vec2,
        speed: f32,
        tolerance: f32,
        [left, lookahead]: [f32; 2],
    ) -> f32 {
        let seconds = max(
            min(lookahead, MAX_LEAD * tolerance / speed),
            self.tick.substep,
        );
        let margin = clamp(
            0.25 * speed * seconds,
            MARGINS[0] * tolerance,
            MARGINS[1] * tolerance,
        );
        let (ahead, behind) = (velocity * seconds, velocity * -left);
        let (least, most) = (ahead.min(behind), ahead.max(behind));
        let bounds = Aabb {
            min: needs.min + least,
            max: needs.max + most,
        };
        self.broad_phase
            .place(shape, Bounds::around(bounds.grown(margin)));
        margin
    }

    /// Adds the pairs of a shape. What overlaps its `old` bounds has one already.
    #[inline(never)]
    fn begin_pairs(&mut self, shape: usize, old: Option<Bounds>) {
        let (proxies, bodies) = (&*self.broad_phase.proxies, &mut *self.bodies.records);
        let mut search = PairSearch::around(shape, self.broad_phase.levels, proxies).skipping(old);
        while let Some(pair) = search.next_inline(&self.collider, bodies, proxies) {
            if self.pairs.find(bodies, pair.key) == NO_PAIR {
                let [a, b] = pair.key.body_indices();
                if !bodies[b].is(BodyFlags::AWAKE) {
                    bodies[a].flags |= BodyFlags::BESIDE_SLEEPER;
                }
                if pair.is(PairFlags::WATCHED) {
                    self.pairs.ledger.has_watched = true;
                    bodies[a].flags |= BodyFlags::WATCHED;
                    bodies[b].flags |= BodyFlags::WATCHED;
                }
                if self.pairs.insert(bodies, pair, Detail::None) == NO_PAIR {
                    self.pairs.note_unlisted(bodies, &pair);
                }
            }
        }
    }

    /// Removes the pairs of a body whose bounds have parted.
    #[inline(never)]
    fn end_pairs(&mut self, body: usize) {
        let mut link = self.bodies[body].first_pair;
        while let Some(pair) = self.pairs.get(link) {
            let (next, proxies) = (pair.next_of(body), &*self.broad_phase.proxies);
            if !is_near(pair.key, &self.collider, self.bodies.records, proxies)
                && !pair.is(PairFlags::TRACKED)
            {
                self.pairs.remove(self.bodies.records, link);
            }
            link = next;
        }
    }

    /// Moves a body's base by `offset`. No gap changes.
    #[inline(never)]
    pub fn move_base(&mut self, body: usize, offset: Twist) {
        let moved = self.bodies[body].move_base(offset);
        let mut link = self.bodies[body].first_pair;
        while let Some((pair, tail)) = self.pairs.entry(link) {
            link = pair.next_of(body);
            if pair.is(PairFlags::CONTACT)
                && let Some(contact) = tail.contact()
            {
                contact.follow_base(pair.key.side_of(body), moved);
            }
        }
    }
}
