//! Visiting a body's contacts, however much of each the cache holds.
//!
//! A pair that has only its impulse is collided again for each visit. One that has no record at
//! all is found again as well, and starts from no impulse.

use super::collider::tolerance;
use super::detect::Detector;
use super::encounter::TRUST;
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord, Contact};
use crate::store::{
    Bodies, Link, NO_PAIR, Pair, PairFlags, PairKey, Pairs, Queue, entry_at, shape_ring,
};

/// What colliding a pair costs, in the units of the budget.
const COLLIDING: u32 = 3;

/// Something to do with a contact.
pub(super) type Visitor<'v> = &'v mut dyn FnMut(Visit<'_, '_>);

pub(super) struct Visit<'v, 'q> {
    pub pair: &'v mut Pair,
    pub contact: &'v mut Contact,
    pub bodies: [&'v mut BodyRecord; 2],
    pub queue: &'v mut Queue<'q>,
}

impl Visit<'_, '_> {
    /// Puts both bodies in the queue, for another sweep.
    #[inline(never)]
    pub fn heat(self) {
        let [a, b] = self.bodies;
        self.queue.push(a, self.pair.key.bodies[0].into());
        self.queue.push(b, self.pair.key.owner());
    }
}

/// Visits the contacts that each awake body owns and the cache holds in full.
///
/// The order never changes, since that would pump energy into a stack. Each body's walls come last,
/// so that a crush overlaps two bodies rather than pressing one into a wall.
#[inline(always)]
pub(super) fn visit_cached(
    bodies: &mut Bodies<'_>,
    pairs: &mut Pairs<'_>,
    mut visitor: impl FnMut(Visit<'_, '_>),
) {
    let ((awake, records, queue), words) = (bodies.split(), &mut *pairs.room.words);
    for body in awake {
        let mut link = records[body].first_pair;
        while let Some((pair, tail)) = entry_at(words, link)
            && pair.touches()
            && pair.key.owner() == body
        {
            link = pair.next_of_owner;
            if pair.is(PairFlags::CONTACT)
                && let Some(contact) = tail.contact()
                && let Ok(bodies) = records.get_disjoint_mut([pair.key.bodies[0].into(), body])
            {
                visitor(Visit {
                    pair,
                    contact,
                    bodies,
                    queue,
                });
            }
        }
    }
}

/// Visits all contacts that the awake bodies own, in that same order. Returns how many were not
/// cached in full.
#[cold]
pub(super) fn visit_all(world: &mut Detector<'_>, visitor: Visitor<'_>) -> u32 {
    let mut uncached = 0;
    for place in (0..world.bodies.census.awake).rolled() {
        if let Some(body) = world.bodies.awake_at(place) {
            uncached += visit(world, body, Among::Owned, visitor).collided;
        }
    }
    uncached
}

/// Visits the contacts of the bodies that are in the queue now, and takes those out of it. Returns
/// what that cost, in the units of the budget.
#[inline(never)]
pub(super) fn visit_queued(world: &mut Detector<'_>, visitor: Visitor<'_>) -> usize {
    let mut cost = 0;
    for _ in (0..world.bodies.queue.len()).rolled() {
        if let Some(body) = world.bodies.queue.pop(world.bodies.records) {
            cost += visit(world, body, Among::Unqueued, visitor).cost();
        }
    }
    cost
}

/// How many contacts were visited, and how many of those had to be collided for it.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    visited: u32,
    collided: u32,
}

impl Tally {
    /// In the units of the budget.
    pub fn cost(self) -> usize {
        (1 + self.visited + COLLIDING * self.collided) as usize
    }
}

/// Which of a body's contacts to visit.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Among {
    Owned,
    /// All, but for those with a body that still waits in the queue.
    Unqueued,
    All,
}

#[inline(never)]
pub(super) fn visit(
    world: &mut Detector<'_>,
    body: usize,
    among: Among,
    visitor: Visitor<'_>,
) -> Tally {
    let is_wanted = |key: PairKey, bodies: &[BodyRecord]| match among {
        Among::Owned => key.owner() == body,
        Among::Unqueued => {
            !bodies[usize::from(key.bodies[1 - key.side_of(body)])].is(BodyFlags::QUEUED)
        }
        Among::All => true,
    };
    let mut tally = Tally::default();
    let mut link = world.bodies[body].first_pair;
    while let Some((pair, tail)) = world.pairs.entry(link) {
        let own = core::mem::replace(&mut link, pair.next_of(body));
        let records = &mut *world.bodies.records;
        if !pair.touches() || !is_wanted(pair.key, records) {
            continue;
        }
        tally.visited += 1;
        if pair.is(PairFlags::IMPULSE) {
            let pair = *pair;
            visit_uncached(world, pair, own, visitor);
            tally.collided += 1;
        } else if let (Some(contact), Some(bodies)) =
            (tail.contact(), pair.key.bodies_in_mut(records))
        {
            let queue = &mut world.bodies.queue;
            visitor(Visit {
                pair,
                contact,
                bodies,
                queue,
            });
        }
    }
    if world.bodies[body].is(BodyFlags::UNLISTED) {
        for walls in [false, true].into_iter().rolled() {
            for_each_unlisted(world, body, &mut |world, pair| {
                let [a, b] = pair.key.bodies_in(world.bodies.records);
                if pair.is_against_wall() == walls
                    && is_wanted(pair.key, world.bodies.records)
                    && !a.is_asleep()
                    && !b.is_asleep()
                {
                    visit_uncached(world, pair, NO_PAIR, visitor);
                    tally.visited += 1;
                    tally.collided += 1;
                }
            });
        }
    }
    tally
}

#[inline(never)]
fn visit_uncached(world: &mut Detector<'_>, mut pair: Pair, link: Link, visitor: Visitor<'_>) {
    let bodies @ [a, b] = pair.key.bodies_in(world.bodies.records);
    let offsets = [a.motion.offset, b.motion.offset];
    let speed = (b.motion.velocity.linear - a.motion.velocity.linear).length_bound();
    let reach = TRUST * tolerance(bodies) + speed * world.tick.substep;
    let snapshot = world.collider.collide(pair.key, bodies, &offsets, reach);
    let manifold = &snapshot.manifold;
    let is_solid = link != NO_PAIR
        || (b.is_dynamic()
            && world.encounter(&pair).is_solid(manifold)
            && !world.collider.is_seam(bodies, manifold));
    if manifold.count == 0 || !is_solid {
        // Its impulse would go on pushing unchecked.
        if let Some((pair, tail)) = world.pairs.entry(link) {
            pair.budget = -1.0;
            _ = tail.impulse().map(|impulse| *impulse = Default::default());
        }
        return;
    }
    let contact = &mut world.collider.contact(pair.key, bodies, &snapshot);
    let (listed, held) = match world.pairs.entry(link) {
        Some((listed, tail)) => (listed, tail.impulse()),
        None => (&mut pair, None),
    };
    if let Some(impulse) = &held {
        contact.adopt(**impulse);
    }
    if let Some(bodies) = listed.key.bodies_in_mut(world.bodies.records) {
        let queue = &mut world.bodies.queue;
        visitor(Visit {
            pair: listed,
            contact,
            bodies,
            queue,
        });
    }
    if let Some(impulse) = held {
        *impulse = contact.impulse_on(1);
    }
}

/// Visits the pairs of a body that have no record.
#[inline(never)]
pub(super) fn for_each_unlisted<'t>(
    world: &mut Detector<'t>,
    body: usize,
    act: &mut dyn FnMut(&mut Detector<'t>, Pair),
) {
    for shape in shape_ring(world.collider.shapes, world.bodies[body].last_shape).rolled() {
        let mut search = world.broad_phase.search_around(shape);
        while let Some(other) = search.next(world.broad_phase.proxies) {
            if let Some(pair) = world.collider.pair_of(world.bodies.records, shape, other)
                && world.pairs.find(world.bodies.records, pair.key) == NO_PAIR
            {
                act(world, pair);
            }
        }
    }
}
