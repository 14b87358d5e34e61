//! Events, sensors and one-way platforms: all that needs two shapes to be remembered.

use super::Outlet;
use super::collider::TOUCHING;
use super::contacts::for_each_unlisted;
use super::detect::Detector;
use super::encounter::{Encounter, Gate};
use crate::geometry::Manifold;
use crate::handle::Handle;
use crate::math::{Vec2, max};
use crate::solver::BodyFlags;
use crate::store::{
    Detail, NO_PAIR, Pair, PairFlags, PairKey, Relation, ShapeFlags, Tracked, pieces_from,
};
use crate::{BodyId, Event, EventKind, ShapeId};

/// Metres. Touching shapes have parted at this gap, which is wider than where they begin to touch
/// so that a resting pair does not flicker.
const PARTED: f32 = 3.0 * TOUCHING;
/// A one-way platform is solid for normals within 60° of its up.
const UPWARD: f32 = 0.5;
/// Metres. A shape that is first seen deeper than this in a one-way platform did not land on it.
const MAX_LANDING_DEPTH: f32 = 0.03;

/// What a watched pair lets through.
#[inline(never)]
pub(super) fn gate(world: &Detector<'_>, pair: &Pair) -> Gate {
    let (relation, untracked) = if world.collider.either_is(pair.key, ShapeFlags::SENSOR) {
        (Relation::TOUCHING, Gate::Sensor)
    } else if world.collider.either_is(pair.key, ShapeFlags::ONE_WAY) {
        (
            Relation::PASSING,
            Gate::OneWay(pair.detail() == Detail::None),
        )
    } else {
        return Gate::Nothing;
    };
    let place = world.pairs.place_of(&record(world, pair.key, relation));
    place.map_or(untracked, |_| Gate::Open)
}

/// Whether what meets a one-way platform like this comes down on it.
#[inline(never)]
pub(super) fn lands(encounter: &Encounter<'_>, manifold: &Manifold, is_new: bool) -> bool {
    let shapes = encounter.key.shapes_in(encounter.collider.shapes);
    let is_from_below = |side: usize, outward: Vec2| {
        shapes[side].is(ShapeFlags::ONE_WAY)
            && outward.dot(encounter.bodies[side].pose().rotation.y_axis()) < UPWARD
    };
    let is_buried = is_new && manifold.gap < -MAX_LANDING_DEPTH;
    !is_buried && !is_from_below(0, manifold.normal) && !is_from_below(1, -manifold.normal)
}

/// The middle of a manifold's points, in the world.
pub(super) fn middle(encounter: &Encounter<'_>, manifold: &Manifold) -> Vec2 {
    let ends = [0, manifold.count.max(1) - 1].map(|point| manifold.points[point].position);
    encounter.bodies[1].base.position + (ends[0] + ends[1]) * 0.5
}

/// Tracks a pair that enters a sensor, or a one-way platform from below, with so many seconds left.
#[inline(never)]
pub(super) fn pass(world: &mut Detector<'_>, outlet: &mut Outlet<'_>, pair: &Pair, left: f32) {
    let encounter = world.encounter(pair);
    match encounter.gate {
        Gate::Sensor => {
            let manifold = encounter.snapshot(left, f32::MAX).manifold;
            let event = begin_event(
                world,
                pair.key,
                middle(&encounter, &manifold),
                manifold.normal,
            );
            begin(world, outlet, pair.key, event);
        }
        Gate::OneWay(_) => _ = remember(world, outlet, pair.key, Relation::PASSING),
        Gate::Nothing | Gate::Open => {}
    }
}

/// Ends the touches and passages that are over, and begins those that no impact has.
#[inline(never)]
pub(super) fn track(world: &mut Detector<'_>, outlet: &mut Outlet<'_>) {
    if core::mem::take(&mut world.pairs.ledger.has_orphans) {
        for index in (0..world.pairs.tracked().len()).rev() {
            review(world, outlet, index);
        }
    }
    queue_watched(world);
    while let Some(body) = world.bodies.queue.take_last() {
        let mut link = world.bodies[body].first_pair;
        while let Some(&mut pair) = world.pairs.get(link) {
            link = pair.next_of(body);
            let is_near = pair.detail() != Detail::None || pair.budget < PARTED;
            let next = world.pairs.get(link).map(|next| next.key);
            if (is_near || pair.is(PairFlags::TRACKED)) && watch(world, outlet, body, &pair) {
                link = next.map_or(NO_PAIR, |next| world.pairs.find(world.bodies.records, next));
            }
        }
        if world.bodies[body].is(BodyFlags::UNLISTED) {
            for_each_unlisted(world, body, &mut |world, pair| {
                _ = watch(world, outlet, body, &pair)
            });
        }
    }
}

#[inline(always)]
pub(super) fn queue_watched(world: &mut Detector<'_>) {
    if world.pairs.ledger.has_watched {
        world.bodies.queue_flagged(BodyFlags::WATCHED);
    }
}

/// Sends what is due for a pair, if it is up to `body` to. Returns whether links may have changed.
#[inline(never)]
fn watch(world: &mut Detector<'_>, outlet: &mut Outlet<'_>, body: usize, pair: &Pair) -> bool {
    let (key, owner) = (pair.key, pair.key.owner());
    if !pair.is(PairFlags::WATCHED) || (owner != body && world.bodies[owner].is(BodyFlags::AWAKE)) {
        return false;
    }
    let encounter = world.encounter(pair);
    let manifold = encounter.snapshot(0.0, TOUCHING).manifold;
    let is_sensed = world.collider.either_is(key, ShapeFlags::SENSOR);
    let touches = manifold.count > 0
        && (is_sensed
            || (encounter.is_solid(&manifold)
                && world.collider.either_is(key, ShapeFlags::EVENTS)));
    let point = middle(&encounter, &manifold);

    let link = world.pairs.find(world.bodies.records, key);
    if let Some(listed) = world.pairs.get(link) {
        listed.flags -= PairFlags::TRACKED;
    }
    for (relation, parted) in [(Relation::TOUCHING, PARTED), (Relation::PASSING, 0.0)] {
        if let Ok(index) = world.pairs.place_of(&record(world, key, relation)) {
            if manifold.gap <= parted {
                mark_tracked(world, key);
            } else {
                review(world, outlet, index);
            }
        }
    }
    if touches {
        let event = Event {
            impulse: manifold.normal.dot(world.pairs.impulse(link).linear),
            ..begin_event(world, key, point, manifold.normal)
        };
        begin(world, outlet, key, event);
    }
    true
}

/// Ends what is tracked at `index`, unless some pair of its shapes' pieces still bears it out.
#[inline(never)]
fn review(world: &mut Detector<'_>, outlet: &mut Outlet<'_>, index: usize) {
    let tracked = world.pairs.tracked()[index];
    if let Some(key) = bearer(world, &tracked) {
        return mark_tracked(world, key);
    }
    world.pairs.untrack(index);
    if tracked.relation == Relation::TOUCHING {
        (outlet.sink)(end_event(&tracked));
    }
    // Its pairs took it for granted that they were let through.
    if let Some(owner) = Handle::new(tracked.bodies[1], 0).find(world.bodies.records) {
        world.pairs.expire_watched(world.bodies.records, owner);
    }
}

/// A pair of pieces that is still near enough for what is tracked.
fn bearer(world: &Detector<'_>, tracked: &Tracked) -> Option<PairKey> {
    let shapes = world.collider.shapes;
    let [a, b] = tracked
        .shapes
        .map(|serial| Handle::new(serial, 0).find(shapes));
    let (a, b) = (a?, b?);
    let parted = if tracked.relation == Relation::TOUCHING {
        PARTED
    } else {
        0.0
    };
    // Searching around the shape with fewer pieces keeps long chains cheap.
    let is_chain = shapes
        .get(a + 1)
        .is_some_and(|it| it.serial == shapes[a].serial);
    let (few, many) = if is_chain { (b, a) } else { (a, b) };
    pieces_from(shapes, few).find_map(|piece| {
        let mut search = world.broad_phase.search_around(piece);
        core::iter::from_fn(|| search.next(world.broad_phase.proxies))
            .filter(|&other| shapes[other].serial == shapes[many].serial)
            .filter_map(|other| world.collider.pair_of(world.bodies.records, piece, other))
            .find(|pair| world.encounter(pair).snapshot(0.0, parted).manifold.gap <= parted)
            .map(|pair| pair.key)
    })
}

#[inline(never)]
fn mark_tracked(world: &mut Detector<'_>, key: PairKey) {
    let link = world.pairs.find(world.bodies.records, key);
    world.pairs.ledger.has_orphans |= link == NO_PAIR;
    if let Some(pair) = world.pairs.get(link) {
        pair.flags |= PairFlags::TRACKED;
    }
}

fn record(world: &Detector<'_>, key: PairKey, relation: Relation) -> Tracked {
    Tracked::new(key, relation, world.collider.shapes, world.bodies.records)
}

/// Returns whether that is news, and there was room for it.
#[inline(never)]
fn remember(
    world: &mut Detector<'_>,
    outlet: &mut Outlet<'_>,
    key: PairKey,
    relation: Relation,
) -> bool {
    let record = record(world, key, relation);
    let Err(index) = world.pairs.place_of(&record) else {
        return false;
    };
    let fits = world.pairs.track(world.bodies.records, record, index);
    outlet.report.untracked += u32::from(!fits);
    if fits {
        mark_tracked(world, key);
    }
    fits
}

pub(super) fn begin(world: &mut Detector<'_>, outlet: &mut Outlet<'_>, key: PairKey, event: Event) {
    if remember(world, outlet, key, Relation::TOUCHING) {
        (outlet.sink)(event);
    }
}

#[inline(never)]
pub(super) fn begin_event(world: &Detector<'_>, key: PairKey, point: Vec2, normal: Vec2) -> Event {
    let [velocity_a, velocity_b] = key.bodies_in(world.bodies.records).map(|body| {
        let arm = point - body.base.position - body.motion.offset.linear;
        body.motion.velocity.at(arm)
    });
    let shape = |it: usize| ShapeId(Handle::new(world.collider.shapes[it].serial, it));
    Event {
        kind: EventKind::Begin,
        shapes: key.shape_indices().map(shape),
        bodies: key
            .body_indices()
            .map(|it| BodyId(Handle::new(world.bodies[it].serial, it))),
        point,
        normal,
        impulse: 0.0,
        speed: max(normal.dot(velocity_a - velocity_b), 0.0),
    }
}

fn end_event(tracked: &Tracked) -> Event {
    Event {
        kind: EventKind::End,
        shapes: tracked.shapes.map(|serial| ShapeId(Handle::new(serial, 0))),
        bodies: tracked.bodies.map(|serial| BodyId(Handle::new(serial, 0))),
        point: Vec2::ZERO,
        normal: Vec2::ZERO,
        impulse: 0.0,
        speed: 0.0,
    }
}
