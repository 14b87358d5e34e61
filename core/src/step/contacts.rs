//! Visiting a body's contacts, however much of each the cache holds.
//!
//! A pair that has only its impulse is collided again for each visit. One that has no record at
//! all is found again as well, and starts from no impulse.

use super::collider::tolerance;
use super::collision_world::CollisionWorld;
use super::search::PairSearch;
use super::time_of_impact::LINEAR_RANGE;
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord, Contact};
use crate::store::{
    Bodies, NO_PAIR, Pair, PairFlags, PairKey, PairLink, Pairs, contact_at, entry_at,
};

/// What colliding a pair costs, in the units of the budget.
const COLLIDING: usize = 5;

/// Something to do with a contact.
pub(super) type Visitor<'v> = &'v mut dyn FnMut(Visit<'_>);

pub(super) struct Visit<'v> {
    pub pair: &'v mut Pair,
    pub contact: &'v mut Contact,
    pub bodies: [&'v mut BodyRecord; 2],
}

/// Gives `flags` to those of a contact's bodies that are dynamic.
#[inline]
pub(super) fn mark([a, b]: [&mut BodyRecord; 2], flags: BodyFlags) {
    a.flags.set(flags, a.is_dynamic());
    b.flags |= flags;
}

/// One sweep over the contacts of the awake bodies that have any of the `wanted` flags, if the cache
/// holds all in full. Returns how many there were.
///
/// The order never changes, since that would pump energy into a stack. Each body's walls come last,
/// so that a crush overlaps two bodies rather than pressing one into a wall.
#[inline(always)]
pub(super) fn sweep_cached(
    bodies: &mut Bodies<'_>,
    pairs: &mut Pairs<'_>,
    wanted: BodyFlags,
    mut visitor: impl FnMut(Visit<'_>),
) -> usize {
    let ((awake, records, _), words, mut count) = (bodies.split(), &mut *pairs.room.words, 0);
    for body in awake {
        let mut link = records[body].first_pair;
        while let Some((pair, contact)) = contact_at(words, link)
            && pair.key.owner() == body
            && let Ok([a, b]) = records.get_disjoint_mut([pair.key.bodies[0].into(), body])
        {
            link = pair.next_of_owner();
            if (a.flags | b.flags).intersects(wanted) {
                count += 1;
                visitor(Visit {
                    pair,
                    contact,
                    bodies: [a, b],
                });
            }
        }
    }
    count
}

/// The same sweep, whatever the cache holds.
#[cold]
pub(super) fn sweep_any(
    world: &mut CollisionWorld<'_>,
    wanted: BodyFlags,
    visitor: Visitor<'_>,
) -> Tally {
    let mut tally = Tally::default();
    for place in (0..world.bodies.census.awake).rolled() {
        if let Some(body) = world.bodies.awake_at(place) {
            visit_some(world, body, Some(wanted), visitor, &mut tally);
        }
    }
    tally
}

/// How many contacts were visited, and how many of those had to be collided for it.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub visited: usize,
    pub collided: usize,
}

impl Tally {
    /// In the units of the budget.
    pub fn cost(self) -> usize {
        self.visited + COLLIDING * self.collided
    }
}

/// Visits all contacts of a body, and returns what that cost, in the units of the budget.
#[inline(never)]
pub(super) fn visit(world: &mut CollisionWorld<'_>, body: usize, visitor: Visitor<'_>) -> usize {
    let mut tally = Tally::default();
    if world.pairs.has_uncached() {
        visit_some(world, body, None, visitor, &mut tally);
    } else {
        let (records, words) = (&mut *world.bodies.records, &mut *world.pairs.room.words);
        let mut link = records[body].first_pair;
        while let Some((pair, tail)) = entry_at(words, link) {
            link = pair.next_of(body);
            if pair.is(PairFlags::CONTACT)
                && let (Some(contact), Some(bodies)) =
                    (tail.contact(), pair.key.bodies_in_mut(records))
            {
                tally.visited += 1;
                visitor(Visit {
                    pair,
                    contact,
                    bodies,
                });
            }
        }
    }
    2 + tally.cost()
}

/// Visits all contacts of a body, or only those that it owns and that have a body with `wanted` flags.
#[cold]
fn visit_some(
    world: &mut CollisionWorld<'_>,
    body: usize,
    wanted: Option<BodyFlags>,
    visitor: Visitor<'_>,
    tally: &mut Tally,
) {
    let is_wanted = |key: PairKey, bodies: &[BodyRecord]| {
        let [a, b] = key.bodies_in(bodies);
        wanted.is_none_or(|flags| key.owner() == body && (a.flags | b.flags).intersects(flags))
    };
    let mut link = world.bodies[body].first_pair;
    while let Some((pair, tail)) = world.pairs.entry(link)
        && (wanted.is_none() || (pair.touches() && pair.key.owner() == body))
    {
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
            visitor(Visit {
                pair,
                contact,
                bodies,
            });
        }
    }
    if world.bodies[body].is(BodyFlags::UNLISTED) {
        for walls in [false, true].into_iter().rolled() {
            let mut unlisted = UnlistedPairs::of(&world.bodies[body]);
            while let Some(pair) = unlisted.next(world) {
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
            }
        }
    }
}

#[inline(never)]
fn visit_uncached(
    world: &mut CollisionWorld<'_>,
    mut pair: Pair,
    link: PairLink,
    visitor: Visitor<'_>,
) {
    let bodies @ [a, b] = pair.key.bodies_in(world.bodies.records);
    let offsets = [a.motion.offset, b.motion.offset];
    let speed = (b.motion.velocity.linear - a.motion.velocity.linear).length_bound();
    let reach = LINEAR_RANGE * tolerance(bodies) + speed * world.tick.substep;
    let snapshot = world.collider.collide(pair.key, bodies, &offsets, reach);
    let manifold = &snapshot.manifold;
    let is_solid = link != NO_PAIR
        || (b.is_dynamic()
            && world.moving_pair(&pair).is_solid(manifold)
            && !world.collider.is_seam(bodies, manifold));
    if manifold.count == 0 || !is_solid {
        // Its impulse would go on pushing unchecked.
        world.is_count_due = true;
        if let Some((pair, tail)) = world.pairs.entry(link) {
            pair.budget = -1.0;
            pair.key.outdate_supports(world.bodies.records);
            _ = tail.impulse().map(|impulse| *impulse = Default::default());
        }
        return;
    }
    let contact = &mut snapshot.contact(bodies, world.mixture(&pair).friction);
    let (listed, held) = match world.pairs.entry(link) {
        Some((listed, tail)) => (listed, tail.impulse()),
        None => (&mut pair, None),
    };
    if let Some(impulse) = &held {
        contact.adopt(**impulse);
    }
    if let Some(bodies) = listed.key.bodies_in_mut(world.bodies.records) {
        visitor(Visit {
            pair: listed,
            contact,
            bodies,
        });
    }
    if let Some(impulse) = held {
        *impulse = contact.impulse_on(1);
    }
}

/// A walk over the pairs of a body that have no record. The world may change between its steps.
pub(super) struct UnlistedPairs {
    /// The shape that is being searched around, and the last in the body's ring.
    shapes: [u16; 2],
    search: Option<PairSearch>,
}

impl UnlistedPairs {
    #[inline]
    pub fn of(body: &BodyRecord) -> Self {
        Self {
            shapes: [body.last_shape; 2],
            search: None,
        }
    }

    #[inline(never)]
    pub fn next(&mut self, world: &mut CollisionWorld<'_>) -> Option<Pair> {
        let (bodies, proxies) = (&*world.bodies.records, &*world.broad_phase.proxies);
        let [shape, last] = &mut self.shapes;
        loop {
            if let Some(search) = &mut self.search {
                while let Some(pair) = search.next(&world.collider, bodies, proxies) {
                    if world.pairs.find(bodies, pair.key) == NO_PAIR {
                        return Some(pair);
                    }
                }
                if shape == last {
                    return None;
                }
            }
            *shape = world.collider.shapes.records.get(usize::from(*shape))?.next;
            let levels = &*world.broad_phase.levels;
            self.search = Some(PairSearch::around((*shape).into(), levels, proxies));
        }
    }
}
