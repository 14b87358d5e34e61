//! Stopping what still sinks when the sweeps are over (shock propagation, after Guendelman and
//! others, 2003).
//!
//! Each body that is still hot is stopped by what lies beneath it, as if that could not give way,
//! and then those above it are. Such an impulse has no reaction, so it is only ever allowed to slow
//! a body down, and it is never stored.

use super::Tick;
use super::blow::ELASTIC_RESTITUTION;
use super::budget::Account;
use super::collision_world::CollisionWorld;
use super::contacts::{self, Visit};
use super::impact_queue::ImpactQueue;
use crate::math::{max, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord};
use crate::store::{PairFlags, Shapes};

/// The most times that the awake bodies are stopped in one sub-step, on average.
const VISITS: usize = 2;
/// The most bodies that one passes a shock on to. The sweeps see to any others.
const MAX_BURDENS: usize = 8;
/// The most budget that is left to the contacts of a body that was still hot, in tolerances.
const WARY: f32 = 2.0;
/// A contact bears a body if this share of its normal points up.
pub(super) const BEARING: f32 = 0.3;
/// In m/s. A body that is slowed by less leaves those above it alone.
const FAINT: f32 = 0.02;

/// Works upwards from the bodies with any of these flags, lowest first.
#[inline(never)]
pub(super) fn propagate(
    world: &mut CollisionWorld<'_>,
    impacts: &mut ImpactQueue<'_>,
    account: &mut Account,
    from: BodyFlags,
) {
    world.bodies.queue_flagged(from);
    while let Some(body) = world.bodies.queue.take_last() {
        line_up(impacts, &mut world.bodies[body], body, world.tick);
    }
    let mut visits_left = VISITS * world.bodies.census.awake;
    while let Some(body) = impacts.pop_body() {
        world.bodies[body].flags -= BodyFlags::QUEUED;
        if visits_left > 0 {
            account.spend(stop_body(world, impacts, body));
            visits_left -= 1;
        }
    }
}

fn line_up(impacts: &mut ImpactQueue<'_>, body: &mut BodyRecord, index: usize, tick: &Tick) {
    let depth = (body.base.position + body.motion.offset.linear).dot(tick.down);
    body.flags
        .set(BodyFlags::QUEUED, impacts.push_body(index, depth));
}

/// Returns what that cost, in the units of the budget.
fn stop_body(world: &mut CollisionWorld<'_>, impacts: &mut ImpactQueue<'_>, body: usize) -> usize {
    let (tick, mut slowing) = (world.tick, 0.0);
    let shapes = world.collider.shapes;
    let (mut burdens, mut count) = ([0; MAX_BURDENS], 0);
    let cost = contacts::visit(world, body, &mut |visit| {
        // It may yet sink, which the contact is not to hide for long.
        visit.pair.budget = min(visit.pair.budget, WARY * visit.bodies[1].tolerance());
        let lowness = lowness_of_other(&visit, body, tick);
        if lowness >= BEARING && !throws_back(&shapes, &visit) {
            slowing = max(slowing, stop_on_support(visit, body, tick));
        } else if lowness < -BEARING && count < MAX_BURDENS {
            burdens[count] = visit.pair.key.bodies[1 - visit.pair.key.side_of(body)];
            count += 1;
        }
    });
    if slowing * f32::from(tick.settings.velocity_sweeps) > FAINT {
        for burden in burdens.into_iter().take(count).map(usize::from).rolled() {
            let record = &mut world.bodies[burden];
            if record.is_dynamic() && !record.is(BodyFlags::QUEUED) {
                line_up(impacts, record, burden, tick);
            }
        }
    }
    cost
}

/// Whether a pair is elastic, and has a link on the move. What a shock took there would be owed.
#[inline]
fn throws_back(shapes: &Shapes<'_>, visit: &Visit<'_>) -> bool {
    visit.bodies.iter().any(|it| it.is_lively())
        && shapes.mixture(visit.pair.key).restitution >= ELASTIC_RESTITUTION
}

/// 1 if the other body is straight beneath `body`, and -1 if it is straight above.
#[inline]
fn lowness_of_other(visit: &Visit<'_>, body: usize, tick: &Tick) -> f32 {
    visit.contact.normal.dot(tick.down) * [1.0, -1.0][visit.pair.key.side_of(body)]
}

/// Returns by how much the contact has slowed `body`, in m/s.
fn stop_on_support(visit: Visit<'_>, body: usize, tick: &Tick) -> f32 {
    let side = visit.pair.key.side_of(body);
    let [a, b] = visit.bodies;
    let (own, other) = if side == 1 { (b, a) } else { (a, b) };
    let flags = own.flags | other.flags;
    let bears = visit.contact.is_loaded() || flags.contains(BodyFlags::UNLISTED);
    let sinking = (own.motion.velocity.linear - other.motion.velocity.linear).dot(tick.down);
    // To stop a point short of its impact would add to that.
    let is_left_to_impact = visit.pair.is(PairFlags::IMPACT_DUE);
    // A link that swings is no ground, and may have nothing beneath it.
    if !bears || is_left_to_impact || sinking < 0.0 || own.is_jointed() || other.is_swinging() {
        return 0.0;
    }
    let mut motions = [other.motion.yielding(0.0); 2];
    motions[side] = own.motion;
    let [a, b] = &mut motions;
    let mut contact = visit.contact.between(a, b);
    let (gaps, _) = contact.gaps_and_speeds(a, b);
    let residual = contact.solve(a, b, gaps.map(|gap| max(gap, 0.0) / tick.substep));
    let (change, impulse) = (
        motions[side].velocity - own.motion.velocity,
        contact.impulse_on(side),
    );
    let share = min(-impulse.dot(own.motion.velocity) / impulse.dot(change), 1.0);
    if share > 0.0 {
        own.motion.velocity += change * share;
        own.flags |= BodyFlags::STALE;
        residual * share
    } else {
        0.0
    }
}
