//! Impacts, resolved one at a time in the order in which they happened.
//!
//! The bodies are already at the end of the sub-step. An impact changes their velocities, and moves
//! them by that change for the time that was left, which is where they would have got to.
//!
//! A pair that can have no impact, for lack of budget or because it is jammed, is left to the next
//! sweeps. If it would sink too deep meanwhile, its bodies are [halted](super::halt).

use super::advance::keep_tame;
use super::blow::Blow;
use super::collider::{Snapshot, TOUCHING};
use super::collision_world::CollisionWorld;
use super::detect::{Detector, stamp};
use super::halt::halt;
use super::impact_queue::Next;
use super::rows::Row;
use super::shock::BEARING;
use super::thresholds::{ROUNDING_SPEED, bounce_speed, is_mismatched};
use super::{Mechanisms, Output};
use crate::math::{max, min};
#[cfg(feature = "joints")]
use crate::rolled::Rolled;
use crate::solver::BodyFlags;
use crate::store::{Pair, PairFlags, PairLink};

/// What an impact costs before it is passed on, in the units of the budget.
const IMPACT_COST: usize = 20;
/// What it costs to find what a body meets next.
pub(super) const RESCHEDULE_COST: usize = 12;
/// The most times that the impact queue is filled again in a sub-step.
const MAX_STALLS: f32 = 64.0;
/// A body whose velocity changes by less than this many tolerances in a sub-step keeps its pending
/// impacts.
const NUDGE: f32 = 0.02;

/// Resolves all impacts in the queue, and those that they lead to.
#[inline(never)]
pub(super) fn resolve(
    detector: &mut Detector<'_>,
    mechanisms: &mut Mechanisms<'_>,
    output: &mut Output<'_>,
) {
    let (mut left, mut refilled) = (detector.world.tick.substep, f32::INFINITY);
    loop {
        let pending = match detector.impacts.pop() {
            Next::Impact(pending) => pending,
            Next::Refill => {
                // Time must pass, or impacts that come to nothing could fill the queue for ever.
                left = min(left, refilled - detector.world.tick.substep / MAX_STALLS);
                refilled = left;
                if left > 0.0 {
                    refill(detector, left);
                }
                continue;
            }
            Next::Finish => return,
        };
        let [a, b] = pending.shapes.map(usize::from);
        if let Some(mut pair) = detector
            .world
            .collider
            .pair_of(detector.world.bodies.records, a, b)
            && stamp(pair.key.bodies_in(detector.world.bodies.records)) == pending.stamp()
        {
            let link = detector
                .world
                .pairs
                .find(detector.world.bodies.records, pair.key);
            pair = detector
                .world
                .pairs
                .get(link)
                .map_or(pair, |listed| *listed);
            left = min(left, pending.left());
            resolve_pair(detector, mechanisms, output, &pair, left);
        }
    }
}

#[cold]
fn refill(detector: &mut Detector<'_>, left: f32) {
    let mut place = 0;
    while let Some(body) = detector.world.bodies.awake_at(place) {
        detector.reschedule(body, 0.0, left);
        detector.budget.impacts.spend(RESCHEDULE_COST);
        place += 1;
    }
}

#[inline(never)]
fn resolve_pair(
    detector: &mut Detector<'_>,
    mechanisms: &mut Mechanisms<'_>,
    output: &mut Output<'_>,
    pair: &Pair,
    left: f32,
) {
    #[cfg(feature = "events")]
    if pair.is(PairFlags::WATCHED) {
        super::hook::consult(&mut detector.world, &mut detector.hook_caller, pair, left);
    }
    let mut outcome = examine(detector, pair, left);
    #[cfg(feature = "joints")]
    if matches!(outcome, Outcome::Strike(_)) && straighten(detector, mechanisms, pair, left) {
        outcome = examine(detector, pair, left);
    }
    let blow = match &mut outcome {
        Outcome::Strike(blow) => blow,
        #[cfg(feature = "events")]
        Outcome::Pass => return super::touches::pass(&mut detector.world, output, pair, left),
        Outcome::Later(later) => return detector.schedule(pair.key, *later),
        verdict @ (Outcome::Halt | Outcome::Nothing) => {
            if matches!(verdict, Outcome::Halt) {
                #[cfg(feature = "joints")]
                let wound =
                    mechanisms.windings(detector.world.bodies.records, pair.key.body_indices());
                halt(detector, pair, left);
                #[cfg(feature = "joints")]
                mechanisms.charge_for_halt(&mut detector.world, wound);
            }
            // The sweeps take over, and need a contact for it.
            let link = detector
                .world
                .pairs
                .find(detector.world.bodies.records, pair.key);
            let pair = detector
                .world
                .pairs
                .get(link)
                .map_or(*pair, |listed| *listed);
            detector.update(&pair, link, -1.0);
            return;
        }
    };
    detector.wake_both(pair.key);
    let Some(scale) = blow.spread(&mut detector.world, mechanisms) else {
        detector.budget.impacts.spend(blow.cost);
        // Jammed. Each reschedule finds the pair again, as one that can have no impact.
        let owner = &mut detector.world.bodies[pair.key.owner()];
        owner.impacts = owner.impacts.max(detector.world.tick.settings.max_impacts);
        detector
            .world
            .bodies
            .queue
            .clear(detector.world.bodies.records);
        return detector.reschedule(pair.key.owner(), 0.0, left);
    };
    output.report.impacts += 1;
    #[cfg(feature = "joints")]
    {
        mechanisms.record_blow(&mut detector.world.bodies, scale);
        mechanisms.record_hold(&mut detector.world.bodies, blow, scale);
    }
    #[cfg(feature = "events")]
    blow.report(&mut detector.world, mechanisms, output, scale);
    detector.budget.impacts.spend(blow.cost);
    mechanisms.enter_woken(&mut detector.world.bodies);
    deliver(detector, blow, scale);
}

/// Readies the mechanisms of an elastic pair for its blow. Returns whether that changed any.
///
/// A link's velocity at the end of the sub-step does not keep to its joints as they were at the
/// impact. A blow that was scaled to keep the energy of those velocities would not part the pair.
#[cfg(feature = "joints")]
#[inline(never)]
fn straighten(
    detector: &mut Detector<'_>,
    mechanisms: &mut Mechanisms<'_>,
    pair: &Pair,
    left: f32,
) -> bool {
    let world = &mut detector.world;
    for body in pair.key.body_indices().into_iter().rolled() {
        if world.bodies[body].is_jointed()
            && world.mixture(pair).restitution >= super::blow::ELASTIC_RESTITUTION
        {
            mechanisms.straighten(world, body, left);
        }
    }
    let is_changed = world.bodies.queue.len() > 0;
    while let Some(index) = detector
        .world
        .bodies
        .queue
        .pop(detector.world.bodies.records)
    {
        let body = &mut detector.world.bodies[index];
        keep_tame(body);
        let distance = body.extent(body.motion.velocity) * left;
        detector.reschedule(index, distance, left);
        detector.budget.impacts.spend(RESCHEDULE_COST);
    }
    is_changed
}

#[allow(
    clippy::large_enum_variant,
    reason = "there is no heap, and only one at a time"
)]
enum Outcome {
    Strike(Blow),
    /// One shape enters another that lets it through.
    #[cfg(feature = "events")]
    Pass,
    /// It meets with so many seconds left instead.
    Later(f32),
    Halt,
    Nothing,
}

/// Collides a pair at its time of impact, which a linear model may have got wrong.
#[inline(never)]
fn examine(detector: &mut Detector<'_>, pair: &Pair, left: f32) -> Outcome {
    let link = detector
        .world
        .pairs
        .find(detector.world.bodies.records, pair.key);
    let load = detector.world.pairs.impulse(link);
    detector.budget.impacts.allows();
    let moving = detector.moving_pair(pair);
    let mut snapshot = moving.snapshot(left, min(TOUCHING, moving.tolerance));
    let manifold = &{ snapshot.manifold };
    #[cfg(feature = "events")]
    if !moving.is_solid(manifold) {
        return Outcome::Pass;
    }
    if manifold.count > 0 && moving.may_have_impact {
        if pair.is_against_wall() {
            let first = moving.bodies[1].first_pair;
            widen_over_seams(&detector.world, pair, first, &mut snapshot, left);
        }
        let mixture = detector.world.mixture(pair);
        let contact = snapshot.contact(moving.bodies, mixture.friction);
        let mut velocities = moving
            .trajectories
            .map(|trajectory| trajectory.velocity_before(left));
        if !mixture.is_plain() {
            velocities[0].linear += mixture.surface_velocity(contact.normal);
        }
        let [first, second] = contact.at_points(velocities[0], velocities[1]);
        let speed = -min(first, second);
        if speed > ROUNDING_SPEED {
            let mut loaded = contact;
            // What a swinging link presses on is not at rest on it, nor is what a lively one pushes aside.
            let is_aside = contact.normal.dot(moving.tick.down).abs() < BEARING;
            if !moving
                .bodies
                .iter()
                .any(|it| it.is_swinging() || (is_aside && it.is_lively()))
            {
                loaded.adopt(load);
            }
            let bounces = speed
                > min(
                    bounce_speed(&loaded, detector.world.tick),
                    moving.echo_speed(&loaded),
                );
            return Outcome::Strike(Blow {
                pair: *pair,
                contact,
                velocities,
                speed,
                restitution: bounces.then_some(mixture.restitution),
                leans: true,
                row: Row::None,
                left,
                cost: IMPACT_COST,
                support_work: 0.0,
                has_ram: is_mismatched(moving.bodies),
                #[cfg(feature = "joints")]
                taut: None,
                #[cfg(feature = "joints")]
                is_locked: false,
                #[cfg(feature = "events")]
                point: super::touches::middle(&moving, manifold),
            });
        }
    }
    // Time must pass, or a pair that never quite meets would come up for ever.
    let moment = max(
        0.25 * moving.tolerance / moving.speeds().1,
        detector.world.tick.substep / 1024.0,
    );
    match moving.time_of_impact(left) {
        Some(later) if later < left - moment => Outcome::Later(later),
        Some(_) if !moving.may_have_impact => Outcome::Halt,
        Some(_) if left > moment => {
            detector.budget.impacts.spend(IMPACT_COST);
            Outcome::Later(left - moment)
        }
        _ => Outcome::Nothing,
    }
}

/// Stretches a snapshot of a shape against a wall over all that lies flush with that wall and is met
/// at the same instant, so that a box lands on tiles as it would on one slab.
#[inline(never)]
fn widen_over_seams(
    world: &CollisionWorld<'_>,
    pair: &Pair,
    mut link: PairLink,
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
            let moving = world.moving_pair(other);
            let beside = moving
                .snapshot(left, min(TOUCHING, moving.tolerance))
                .manifold;
            if moving.is_solid(&beside) {
                snapshot.manifold.widen(&beside);
            }
        }
    }
}

/// Gives each body in the queue `scale` times the velocity in its scratch, and finds what it meets.
/// A halted link takes its part too, though it stays where it is.
#[inline(never)]
fn deliver(detector: &mut Detector<'_>, blow: &Blow, scale: f32) {
    let (pair, left) = (&blow.pair, blow.left);
    // What is left in each scratch is how far the body has moved, if its trajectory has changed.
    let mut place = 0;
    while let Some(index) = detector.world.bodies.queue.get(place) {
        let body = &mut detector.world.bodies[index];
        let (before, mut distance) = (body.motion.velocity, -1.0);
        body.motion.velocity += body.scratch * scale;
        keep_tame(body);
        if body.is_jointed() && blow.bounces() {
            body.flags |= BodyFlags::BOUNCED;
        }
        if !body.is(BodyFlags::HALTED) {
            let change = body.motion.velocity - before;
            body.motion.offset += change * left;
            let speed = body.extent(change);
            if pair.key.bodies.contains(&(index as u16))
                || speed * detector.world.tick.substep > NUDGE * body.tolerance()
            {
                (body.impacts, distance) = (body.impacts.saturating_add(1), speed * left);
            }
        }
        body.scratch.angular = distance;
        place += 1;
    }
    while let Some(index) = detector
        .world
        .bodies
        .queue
        .pop(detector.world.bodies.records)
    {
        let distance = detector.world.bodies[index].scratch.angular;
        if distance >= 0.0 {
            detector.reschedule(index, distance, left);
            detector.budget.impacts.spend(RESCHEDULE_COST);
        }
    }
}
