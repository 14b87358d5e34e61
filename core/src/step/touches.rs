//! Beginning and ending what is remembered of two shapes: touches, passages and the hook's verdicts.

use super::Output;
use super::collider::TOUCHING;
use super::collision_world::CollisionWorld;
use super::contacts::UnlistedPairs;
use super::search::PairSearch;
use super::time_of_impact::{Gate, MovingPair};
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
/// The same for a pair that the hook has judged, in tolerances: further than any contact lasts.
const JUDGED_PARTED: f32 = 2.0;

/// The middle of a manifold's points, in the world.
pub(super) fn middle(moving: &MovingPair<'_>, manifold: &Manifold) -> Vec2 {
    let ends = [0, manifold.count.max(1) - 1].map(|point| manifold.points[point].position);
    moving.bodies[1].base.position + (ends[0] + ends[1]) * 0.5
}

/// Tracks a pair that enters a sensor, or a one-way platform from below, with so many seconds left.
#[inline(never)]
pub(super) fn pass(
    world: &mut CollisionWorld<'_>,
    output: &mut Output<'_>,
    pair: &Pair,
    left: f32,
) {
    let moving = world.moving_pair(pair);
    match moving.gate {
        Gate::Sensor => {
            let manifold = moving.snapshot(left, f32::MAX).manifold;
            let event = begin_event(world, pair.key, middle(&moving, &manifold), manifold.normal);
            begin(world, output, pair.key, event);
        }
        Gate::OneWay(_) => _ = remember(world, output, pair.key, Relation::PASSING),
        Gate::Nothing | Gate::Open => {}
    }
}

/// Ends the touches and passages that are over, and begins those that no impact has.
#[inline(never)]
pub(super) fn track(world: &mut CollisionWorld<'_>, output: &mut Output<'_>) {
    if core::mem::take(&mut world.pairs.ledger.has_orphans) {
        for index in (0..world.pairs.tracked().len()).rev() {
            review(world, output, index);
        }
    }
    queue_watched(world);
    while let Some(body) = world.bodies.queue.take_last() {
        let mut link = world.bodies[body].first_pair;
        while let Some(&mut pair) = world.pairs.get(link) {
            link = pair.next_of(body);
            let is_near = pair.detail() != Detail::None || pair.budget < PARTED;
            let next = world.pairs.get(link).map(|next| next.key);
            if (is_near || pair.is(PairFlags::TRACKED)) && watch(world, output, body, &pair) {
                link = next.map_or(NO_PAIR, |next| world.pairs.find(world.bodies.records, next));
            }
        }
        if world.bodies[body].is(BodyFlags::UNLISTED) {
            let mut unlisted = UnlistedPairs::of(&world.bodies[body]);
            while let Some(pair) = unlisted.next(world) {
                watch(world, output, body, &pair);
            }
        }
    }
}

#[inline(always)]
pub(super) fn queue_watched(world: &mut CollisionWorld<'_>) {
    if world.pairs.ledger.has_watched {
        world.bodies.queue_flagged(BodyFlags::WATCHED);
    }
}

/// Sends what is due for a pair, if it is up to `body` to. Returns whether links may have changed.
#[inline(never)]
fn watch(
    world: &mut CollisionWorld<'_>,
    output: &mut Output<'_>,
    body: usize,
    pair: &Pair,
) -> bool {
    let (key, owner) = (pair.key, pair.key.owner());
    if !pair.is(PairFlags::WATCHED) || (owner != body && world.bodies[owner].is(BodyFlags::AWAKE)) {
        return false;
    }
    let moving = world.moving_pair(pair);
    let manifold = moving.snapshot(0.0, TOUCHING).manifold;
    let is_sensed = world.collider.either_is(key, ShapeFlags::SENSOR);
    let touches = manifold.count > 0
        && (is_sensed
            || (moving.is_solid(&manifold) && world.collider.either_is(key, ShapeFlags::EVENTS)));
    let point = middle(&moving, &manifold);
    let relations = [Relation::TOUCHING, Relation::PASSING, Relation::JUDGED];
    let holding = relations.map(|relation| holds(relation, &moving, &manifold));

    let link = world.pairs.find(world.bodies.records, key);
    if let Some(listed) = world.pairs.get(link) {
        listed.flags -= PairFlags::TRACKED;
    }
    for (relation, holds) in relations.into_iter().zip(holding) {
        if let Some(index) = world.relations().find(key, relation) {
            if holds {
                mark_tracked(world, key);
            } else {
                review(world, output, index);
            }
        }
    }
    if touches {
        let event = Event {
            impulse: manifold.normal.dot(world.pairs.impulse(link).linear),
            ..begin_event(world, key, point, manifold.normal)
        };
        begin(world, output, key, event);
    }
    true
}

/// Ends what is tracked at `index`, unless some pair of its shapes' pieces still bears it out.
#[inline(never)]
fn review(world: &mut CollisionWorld<'_>, output: &mut Output<'_>, index: usize) {
    let tracked = world.pairs.tracked()[index];
    if let Some(key) = bearer(world, index) {
        return mark_tracked(world, key);
    }
    world.pairs.untrack(index);
    if tracked.relation == Relation::TOUCHING {
        (output.sink)(end_event(world, &tracked));
    }
    // Its pairs took it for granted that they were let through.
    for serial in tracked.shapes {
        if let Some(shape) = Handle::new(serial, 0).find(world.collider.shapes.records) {
            let body = world.collider.shapes[shape].body.into();
            world.pairs.expire_watched(world.bodies.records, body);
        }
    }
}

/// Whether a pair that lies like this is still near enough for what is tracked.
fn holds(relation: Relation, moving: &MovingPair<'_>, manifold: &Manifold) -> bool {
    let [a, b] = moving
        .trajectories
        .map(|trajectory| trajectory.velocity.linear);
    match relation {
        Relation::TOUCHING => manifold.gap <= PARTED,
        Relation::PASSING => manifold.gap <= 0.0,
        _ => {
            let closing = max(manifold.normal.dot(a - b), 0.0) + moving.speeds().0;
            manifold.gap <= JUDGED_PARTED * moving.tolerance + closing * moving.tick.length
        }
    }
}

/// A pair of pieces that bears out what is tracked at `index`.
fn bearer(world: &CollisionWorld<'_>, index: usize) -> Option<PairKey> {
    let (tracked, shapes) = (world.pairs.tracked()[index], world.collider.shapes.records);
    let [a, b] = tracked
        .shapes
        .map(|serial| Handle::new(serial, 0).find(shapes));
    let (a, b) = (a?, b?);
    // Searching around the shape with fewer pieces keeps long chains and maps cheap.
    let is_chain = shapes
        .get(a + 1)
        .is_some_and(|it| it.serial == shapes[a].serial);
    let few = if is_chain || shapes[a].is_map() { b } else { a };
    let (levels, proxies) = (&*world.broad_phase.levels, &*world.broad_phase.proxies);
    pieces_from(shapes, few).find_map(|piece| {
        let mut search = PairSearch::around(piece, levels, proxies);
        core::iter::from_fn(|| search.next(&world.collider, world.bodies.records, proxies))
            .filter(|pair| world.relations().find(pair.key, tracked.relation) == Some(index))
            .find(|pair| {
                let moving = world.moving_pair(pair);
                holds(
                    tracked.relation,
                    &moving,
                    &moving.snapshot(0.0, f32::MAX).manifold,
                )
            })
            .map(|pair| pair.key)
    })
}

#[inline(never)]
pub(super) fn mark_tracked(world: &mut CollisionWorld<'_>, key: PairKey) {
    let link = world.pairs.find(world.bodies.records, key);
    world.pairs.ledger.has_orphans |= link == NO_PAIR;
    if let Some(pair) = world.pairs.get(link) {
        pair.flags |= PairFlags::TRACKED;
    }
}

/// Returns whether that is news, and there was room for it.
#[inline(never)]
fn remember(
    world: &mut CollisionWorld<'_>,
    output: &mut Output<'_>,
    key: PairKey,
    relation: Relation,
) -> bool {
    let record = world.relations().record(key, relation);
    let Err(index) = record.place_in(world.pairs.tracked()) else {
        return false;
    };
    let fits = world.pairs.track(world.bodies.records, record, index);
    output.report.untracked += u32::from(!fits);
    if fits {
        mark_tracked(world, key);
    }
    fits
}

pub(super) fn begin(
    world: &mut CollisionWorld<'_>,
    output: &mut Output<'_>,
    key: PairKey,
    event: Event,
) {
    if remember(world, output, key, Relation::TOUCHING) {
        (output.sink)(event);
    }
}

#[inline(never)]
pub(super) fn begin_event(
    world: &CollisionWorld<'_>,
    key: PairKey,
    point: Vec2,
    normal: Vec2,
) -> Event {
    let [velocity_a, velocity_b] = key.bodies_in(world.bodies.records).map(|body| {
        let arm = point - body.base.position - body.motion.offset.linear;
        body.motion.velocity.at(arm)
    });
    let (shapes, bodies) = (&world.collider.shapes, key.bodies_in(world.bodies.records));
    Event {
        kind: EventKind::Begin,
        shapes: key.shape_indices().map(|shape| shapes.id(shape)),
        bodies: key
            .body_indices()
            .map(|it| BodyId(Handle::new(world.bodies[it].serial, it))),
        shape_tags: key.shape_indices().map(|shape| shapes.tag(shape)),
        body_tags: bodies.map(|body| body.tag),
        cell: shapes.cell_near(key.shapes[0].into(), bodies[0].pose(), point),
        point,
        normal,
        impulse: 0.0,
        speed: max(normal.dot(velocity_a - velocity_b), 0.0),
    }
}

fn end_event(world: &CollisionWorld<'_>, tracked: &Tracked) -> Event {
    let kept_tag = |serial| world.collider.shapes.extras_of(serial).tag;
    let body_tag = |serial| match Handle::new(serial, 0).find(world.bodies.records) {
        Some(body) => world.bodies[body].tag,
        None => kept_tag(serial),
    };
    Event {
        kind: EventKind::End,
        shapes: tracked.shapes.map(ShapeId::from_bits),
        bodies: tracked.detail.map(BodyId::from_bits),
        shape_tags: tracked.shapes.map(kept_tag),
        body_tags: tracked.detail.map(body_tag),
        cell: None,
        point: Vec2::ZERO,
        normal: Vec2::ZERO,
        impulse: 0.0,
        speed: 0.0,
    }
}
