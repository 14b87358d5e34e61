//! Meetings, resolved one at a time in the order in which they happened.
//!
//! The bodies are already at the end of the sub-step. An impact changes their velocities, and moves
//! them by that change for the time that was left, which is where they would have got to.
//!
//! A pair that can have no impact, for lack of budget or because it is jammed, is left to the next
//! sweeps. If it would sink too deep meanwhile, its bodies are *halted* where that begins. They keep
//! their momentum and lose a moment of time, so nothing passes through anything.

use super::advance::keep_tame;
use super::agenda::Next;
use super::blow::Blow;
use super::collider::{Snapshot, TOUCHING};
use super::course::Course;
use super::detect::{Detector, stamp};
use super::encounter::{STILL, bounce_speed};
use super::walls::guard;
use super::{Mechanisms, Outlet};
use crate::math::{max, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, Twist};
use crate::store::{Link, Pair, PairFlags};

/// What an impact costs before it is passed on, in the units of the budget.
const IMPACT_COST: usize = 20;
/// What it costs to find what a body meets next.
const REVISIT_COST: usize = 12;
/// The most times that the agenda is filled again in a sub-step.
const MAX_STALLS: f32 = 64.0;
/// A body whose velocity changes by less than this many tolerances in a sub-step keeps its meetings.
const NUDGE: f32 = 0.02;

/// Resolves all meetings on the agenda, and those that they lead to, from when so many seconds were
/// `left` in the sub-step.
#[inline(never)]
pub(super) fn resolve(
    world: &mut Detector<'_>,
    mechanisms: &mut Mechanisms<'_>,
    outlet: &mut Outlet<'_>,
    mut left: f32,
) {
    let mut refilled = f32::INFINITY;
    loop {
        let meeting = match world.agenda.pop() {
            Next::Meet(meeting) => meeting,
            Next::Refill => {
                // Time must pass, or meetings that come to nothing could fill the agenda for ever.
                left = min(left, refilled - world.tick.substep / MAX_STALLS);
                refilled = left;
                if left > 0.0 {
                    refill(world, left);
                }
                continue;
            }
            Next::Finish => return,
        };
        let [a, b] = meeting.shapes.map(usize::from);
        if let Some(mut pair) = world.collider.pair_of(world.bodies.records, a, b)
            && stamp(pair.key.bodies_in(world.bodies.records)) == meeting.stamp()
        {
            let link = world.pairs.find(world.bodies.records, pair.key);
            pair = world.pairs.get(link).map_or(pair, |listed| *listed);
            left = min(left, meeting.left());
            meet(world, mechanisms, outlet, &pair, left);
        }
    }
}

#[cold]
fn refill(world: &mut Detector<'_>, left: f32) {
    let mut place = 0;
    while let Some(body) = world.bodies.awake_at(place) {
        world.revisit(body, 0.0, left);
        world.budget.impacts.spend(REVISIT_COST);
        place += 1;
    }
}

#[inline(never)]
fn meet(
    world: &mut Detector<'_>,
    mechanisms: &mut Mechanisms<'_>,
    outlet: &mut Outlet<'_>,
    pair: &Pair,
    left: f32,
) {
    #[cfg(feature = "events")]
    if pair.is(PairFlags::WATCHED) {
        super::hook::consult(world, pair, left);
    }
    let mut blow = match size_up(world, pair, left) {
        Verdict::Strike(blow) => blow,
        #[cfg(feature = "events")]
        Verdict::Pass => return super::touches::pass(world, outlet, pair, left),
        Verdict::Later(later) => return world.schedule(pair.key, later),
        verdict @ (Verdict::Halt | Verdict::Nothing) => {
            if matches!(verdict, Verdict::Halt) {
                halt(world, pair, left);
            }
            // The sweeps take over, and need a contact for it.
            let link = world.pairs.find(world.bodies.records, pair.key);
            let pair = world.pairs.get(link).map_or(*pair, |listed| *listed);
            world.update(&pair, link, -1.0);
            return;
        }
    };
    world.wake_both(pair.key);
    world.budget.impacts.spend(IMPACT_COST);
    let Some(scale) = blow.spread(world, mechanisms) else {
        // Jammed. Each revisit finds the pair again, as one that can have no impact.
        let owner = &mut world.bodies[pair.key.owner()];
        owner.impacts = owner.impacts.max(world.tick.settings.max_impacts);
        world.bodies.queue.clear(world.bodies.records);
        return world.revisit(pair.key.owner(), 0.0, left);
    };
    outlet.report.impacts += 1;
    #[cfg(feature = "joints")]
    mechanisms.record_blow(&mut world.bodies, scale);
    #[cfg(feature = "events")]
    blow.report(world, mechanisms, outlet, scale);
    deliver(world, pair, scale, left);
}

enum Verdict {
    Strike(Blow),
    /// One shape enters another that lets it through.
    #[cfg(feature = "events")]
    Pass,
    /// It meets with so many seconds left instead.
    Later(f32),
    Halt,
    Nothing,
}

/// Collides a pair at the time of its meeting, which a linear model may have got wrong.
#[inline(never)]
fn size_up(world: &mut Detector<'_>, pair: &Pair, left: f32) -> Verdict {
    let link = world.pairs.find(world.bodies.records, pair.key);
    let load = world.pairs.impulse(link);
    world.budget.impacts.allows();
    let encounter = world.encounter(pair);
    let mut snapshot = encounter.snapshot(left, min(TOUCHING, encounter.tolerance));
    let manifold = &{ snapshot.manifold };
    #[cfg(feature = "events")]
    if !encounter.is_solid(manifold) {
        return Verdict::Pass;
    }
    if manifold.count > 0 && encounter.may_strike {
        if pair.is_against_wall() {
            let first = encounter.bodies[1].first_pair;
            widen_over_seams(world, pair, first, &mut snapshot, left);
        }
        let mixture = world.mixture(pair);
        let contact = snapshot.contact(encounter.bodies, mixture.friction);
        let mut velocities = encounter.courses.map(|course| course.velocity_before(left));
        if !mixture.is_plain() {
            velocities[0].linear += mixture.surface_velocity(contact.normal);
        }
        let [first, second] = contact.at_points(velocities[0], velocities[1]);
        let speed = -min(first, second);
        if speed > STILL {
            let mut loaded = contact;
            loaded.adopt(load);
            let bounces = speed > bounce_speed(&loaded, world.tick);
            return Verdict::Strike(Blow {
                pair: *pair,
                contact,
                velocities,
                speed,
                restitution: bounces.then_some(mixture.restitution),
                leans: true,
                left,
                #[cfg(feature = "events")]
                point: super::touches::middle(&encounter, manifold),
            });
        }
    }
    // Time must pass, or a pair that never quite meets would come up for ever.
    let moment = max(
        0.25 * encounter.tolerance / encounter.speeds().1,
        world.tick.substep / 1024.0,
    );
    match encounter.time_of_impact(left) {
        Some(later) if later < left - moment => Verdict::Later(later),
        Some(_) if !encounter.may_strike => Verdict::Halt,
        Some(_) if left > moment => {
            world.budget.impacts.spend(IMPACT_COST);
            Verdict::Later(left - moment)
        }
        _ => Verdict::Nothing,
    }
}

/// Stretches a snapshot of a shape against a wall over all that lies flush with that wall and is met
/// at the same instant, so that a box lands on tiles as it would on one slab.
#[inline(never)]
fn widen_over_seams(
    world: &Detector<'_>,
    pair: &Pair,
    mut link: Link,
    snapshot: &mut Snapshot,
    left: f32,
) {
    while let Some(other) = world.pairs.peek(link)
        && other.key.owner() == pair.key.owner()
    {
        link = other.next_of_owner();
        let is_alike = other.is_against_wall()
            && other.is(PairFlags::AGAINST_FIXED) == pair.is(PairFlags::AGAINST_FIXED)
            && (other.is(PairFlags::AGAINST_FIXED) || other.key.bodies == pair.key.bodies);
        if is_alike && other.key != pair.key && (other.touches() || other.budget < 0.0) {
            let encounter = world.encounter(other);
            let beside = encounter
                .snapshot(left, min(TOUCHING, encounter.tolerance))
                .manifold;
            if encounter.is_solid(&beside) {
                snapshot.manifold.widen(&beside);
            }
        }
    }
}

/// Gives each body in the queue `scale` times the velocity in its scratch, and finds what it meets.
#[inline(never)]
fn deliver(world: &mut Detector<'_>, pair: &Pair, scale: f32, left: f32) {
    // What is left in each scratch is how far the body has moved, if its course has changed.
    let mut place = 0;
    while let Some(index) = world.bodies.queue.get(place) {
        let body = &mut world.bodies[index];
        let (before, mut distance) = (body.motion.velocity, -1.0);
        if !body.is(BodyFlags::HALTED) {
            body.motion.velocity += body.scratch * scale;
            keep_tame(body);
            let change = body.motion.velocity - before;
            body.motion.offset += change * left;
            let speed = body.extent(change);
            if pair.key.bodies.contains(&(index as u16))
                || speed * world.tick.substep > NUDGE * body.tolerance()
            {
                (body.impacts, distance) = (body.impacts.saturating_add(1), speed * left);
            }
        }
        body.scratch.angular = distance;
        place += 1;
    }
    while let Some(index) = world.bodies.queue.pop(world.bodies.records) {
        let distance = world.bodies[index].scratch.angular;
        if distance >= 0.0 {
            world.revisit(index, distance, left);
            world.budget.impacts.spend(REVISIT_COST);
        }
    }
}

/// Takes a pair's bodies back to where they met, and keeps them there.
#[cold]
fn halt(world: &mut Detector<'_>, pair: &Pair, left: f32) {
    world.wake_both(pair.key);
    let [wall, body] = pair.key.bodies_in(world.bodies.records);
    let mut carried = Twist::ZERO;
    if !wall.is_dynamic() {
        // That does not stop for it, but takes it along.
        let span = wall.span_to(body, [wall.motion.offset.linear, body.motion.offset.linear]);
        carried.linear = wall.motion.velocity.at(span) * left;
    }
    for index in pair.key.body_indices().into_iter().rolled() {
        guard(world, index);
        let body = &mut world.bodies[index];
        if body.is_dynamic() && !body.is(BodyFlags::HALTED) {
            let offset = Course::of(body, world.tick).offset_before(left) + carried;
            body.flags = (body.flags - BodyFlags::FLYING) | BodyFlags::HALTED;
            let distance = body.extent(offset - body.motion.offset);
            (body.motion.offset, body.impacts) = (offset, body.impacts.saturating_add(1));
            world.revisit(index, distance, left);
            world.budget.impacts.spend(REVISIT_COST);
        }
    }
}
