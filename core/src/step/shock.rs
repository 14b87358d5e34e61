//! Stopping what still sinks when the sweeps are over (shock propagation, after Guendelman and
//! others, 2003).
//!
//! Each body that is still hot is stopped by what lies beneath it, as if that could not give way,
//! and then those above it are. Such an impulse has no reaction, so it is only ever allowed to slow
//! a body down, and it is never stored.

use super::Tick;
use super::contacts::{self, Among, Visit};
use super::detect::Detector;
use crate::math::{max, min};
use crate::rolled::Rolled;
use crate::solver::BodyFlags;

/// The most layers of a pile that are stopped in one sub-step.
const LAYERS: usize = 30;
/// A contact bears a body if this share of its normal points up.
pub(super) const BEARING: f32 = 0.3;
/// In m/s. A body that is slowed by less leaves those above it alone.
const FAINT: f32 = 0.02;

/// Works upwards from the bodies in the queue.
#[inline(never)]
pub(super) fn propagate(world: &mut Detector<'_>) {
    for _ in (0..LAYERS).rolled() {
        if world.bodies.queue.len() == 0 {
            break;
        }
        for _ in (0..world.bodies.queue.len()).rolled() {
            if let Some(body) = world.bodies.queue.pop(world.bodies.records) {
                stop_body(world, body);
            }
        }
    }
}

fn stop_body(world: &mut Detector<'_>, body: usize) {
    let (tick, mut slowing) = (world.tick, 0.0);
    let tally = contacts::visit(world, body, Among::All, &mut |visit| {
        slowing = max(slowing, stop_on_support(visit, body, tick));
    });
    world.budget.spend(tally.cost());
    if slowing > FAINT {
        contacts::visit(world, body, Among::All, &mut |visit| {
            if lowness_of_other(&visit, body, tick) < -BEARING {
                let (side, [a, b]) = (1 - visit.pair.key.side_of(body), visit.bodies);
                visit.queue.push(
                    if side == 0 { a } else { b },
                    visit.pair.key.bodies[side].into(),
                );
            }
        });
    }
}

/// 1 if the other body is straight beneath `body`, and -1 if it is straight above.
#[inline]
fn lowness_of_other(visit: &Visit<'_, '_>, body: usize, tick: &Tick) -> f32 {
    visit.contact.normal.dot(tick.down) * [1.0, -1.0][visit.pair.key.side_of(body)]
}

/// Returns by how much the contact has slowed `body`, in m/s.
fn stop_on_support(visit: Visit<'_, '_>, body: usize, tick: &Tick) -> f32 {
    let (side, lowness) = (
        visit.pair.key.side_of(body),
        lowness_of_other(&visit, body, tick),
    );
    let [a, b] = visit.bodies;
    let (own, other) = if side == 1 { (b, a) } else { (a, b) };
    let flags = own.flags | other.flags;
    let bears =
        lowness >= BEARING && (visit.contact.is_loaded() || flags.contains(BodyFlags::UNLISTED));
    let sinking = (own.motion.velocity.linear - other.motion.velocity.linear).dot(tick.down);
    if !bears || sinking < 0.0 || flags.contains(BodyFlags::JOINTED) {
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
        residual * share
    } else {
        0.0
    }
}
