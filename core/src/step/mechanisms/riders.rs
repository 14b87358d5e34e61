//! Keeping a loose body with the link that carries it.
//!
//! A link moves by its mean velocity over a sub-step, and a body that is pushed by its velocity at the end.
//! The two would part while they speed up or slow down together, and meet again in a dead blow: a ball
//! on a spring would lose half of its energy. So such a *rider* moves by its mean too, as does what rides
//! on that.

use super::Mechanisms;
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::step::collision_world::CollisionWorld;
use crate::step::{Tick, walls};

/// In m/s. A body whose velocity lags by less stays with the link by itself.
const STEADY: f32 = 5e-4;
/// A body rides if its contact's lag differs from its carrier's by less than this share of its own.
const ALIKE: f32 = 0.5;

impl Mechanisms<'_> {
    /// Moves each rider of a mechanism by what its mean velocity adds, and leaves them in the queue. The
    /// velocities must just have been solved. Returns their kinetic energy, in joules.
    #[inline(never)]
    pub(super) fn carry_riders(&mut self, world: &mut CollisionWorld<'_>, root: usize) -> f32 {
        self.for_each_link(world, root, &mut |world, link| {
            if world.bodies[link].is(BodyFlags::STALE) {
                enqueue_riders_of(world, link);
            }
        });
        let (mut place, mut twice_energy) = (0, 0.0);
        while let Some(index) = world.bodies.queue.get(place) {
            enqueue_riders_of(world, index);
            let rider = &mut world.bodies[index];
            rider.flags |= BodyFlags::CARRIED;
            twice_energy += rider.twice_energy(rider.motion.velocity);
            let shift = lag(rider, world.tick) * world.tick.substep;
            _ = walls::shift(world, index, shift);
            place += 1;
        }
        0.5 * twice_energy
    }
}

/// Empties the queue of riders, and multiplies their velocities by a `ratio`.
#[inline(never)]
pub(super) fn rescale_riders(world: &mut CollisionWorld<'_>, ratio: f32) {
    while let Some(index) = world.bodies.queue.pop(world.bodies.records) {
        let rider = &mut world.bodies[index];
        rider.motion.velocity = rider.motion.velocity * ratio;
        // Rounding in its support would also act as a steady force, which a long swing shows.
        rider.flags |= BodyFlags::STALE;
    }
}

#[inline(never)]
fn enqueue_riders_of(world: &mut CollisionWorld<'_>, carrier: usize) {
    let mut link = world.bodies[carrier].first_pair;
    while let Some(pair) = world.pairs.peek(link) {
        let side = 1 - pair.key.side_of(carrier);
        let ends = pair.key.bodies_in(world.bodies.records);
        if ends[side].is_dynamic()
            && !ends[side].is(BodyFlags::JOINTED | BodyFlags::DRIVEN | BodyFlags::CARRIED)
            && let Some((_, contact)) = world.pairs.peek_contact(link)
            && contact.is_loaded()
        {
            let lags = ends.map(|body| lag(body, world.tick));
            let own = lags[side].linear.length_bound();
            let parting = contact.normal_work(lags[0], lags[1]) / contact.push;
            if own > STEADY && parting.abs() < ALIKE * own {
                let (bodies, rider) = (&mut world.bodies, pair.key.body_indices()[side]);
                bodies.queue.push(&mut bodies.records[rider], rider);
            }
        }
        link = pair.next_of(carrier);
    }
}

/// By how much a dynamic body's mean velocity over the sub-step exceeds that at the end.
#[inline(never)]
fn lag(body: &BodyRecord, tick: &Tick) -> Twist {
    let mut start = body.scratch;
    if !body.is_jointed() {
        start -= body.steady_acceleration(tick.gravity) * tick.substep;
    }
    (start - body.motion.velocity) * 0.5
}
