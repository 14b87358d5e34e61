//! Keeping a loose body with the link that carries it.
//!
//! A link moves by its mean velocity over a sub-step, and a body that is pushed by its velocity at the end.
//! The two would part while they speed up or slow down together, and meet again in a dead blow: a ball
//! on a spring would lose half of its energy. So such a *rider* moves by its mean too, as does what rides
//! on that.

use super::Mechanisms;
use super::bearings::bears_a_few;
use crate::math::{max, min};
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::step::collision_world::CollisionWorld;
use crate::step::thresholds::centripetal;
use crate::step::{Tick, walls};
use crate::store::Bodies;

/// In m/s. A body whose velocity lags by less stays with the link by itself.
const STEADY: f32 = 5e-4;
/// A body rides if its contact's lag differs from its carrier's by less than this share of its own, and by
/// less than a tolerance in the sub-step.
const ALIKE: f32 = 0.5;

impl Mechanisms<'_> {
    /// Puts a mechanism's riders in the queue, once the velocities are solved. Returns their kinetic energy,
    /// in joules. A heap has none: it is neither solved well enough, nor does it swing.
    #[inline(never)]
    pub(super) fn find_riders(&mut self, world: &mut CollisionWorld<'_>, root: usize) -> f32 {
        if !bears_a_few(&self.with_root(world.bodies.records, root)) {
            return 0.0;
        }
        let has_ended = super::has_ended(&world.bodies[root]);
        self.for_each_link(world, root, &mut |world, link| {
            if world.bodies[link].is(BodyFlags::STALE) {
                enqueue_riders_of(world, link, has_ended);
            }
        });
        let (mut place, mut twice_energy) = (0, 0.0);
        while let Some(index) = world.bodies.queue.get(place) {
            enqueue_riders_of(world, index, has_ended);
            let rider = &world.bodies[index];
            (place, twice_energy) = (
                place + 1,
                twice_energy + rider.twice_energy(rider.motion.velocity),
            );
        }
        0.5 * twice_energy
    }

    /// Multiplies the velocities of the riders in the queue by a `ratio`, once their mechanism has ended the
    /// sub-step. Moves those that still ride by what their mean velocities add: a link that was stopped dead
    /// does not go as far as its velocities said.
    #[inline(never)]
    pub(super) fn carry_riders(&mut self, world: &mut CollisionWorld<'_>, root: usize, ratio: f32) {
        while let Some(index) = world.bodies.queue.pop(world.bodies.records) {
            let rider = &mut world.bodies[index];
            rider.motion.velocity = rider.motion.velocity * ratio;
            // Rounding in its support would act as a steady force, which a long swing shows.
            rider.flags |= BodyFlags::STALE;
        }
        self.find_riders(world, root);
        while let Some(index) = world.bodies.queue.pop(world.bodies.records) {
            let rider = &mut world.bodies[index];
            rider.flags |= BodyFlags::STALE;
            let shift = lag(rider, world.tick, true) * world.tick.substep;
            // One that a wall has kept from that goes straight. Its trajectory must tell where it began.
            if walls::shift(world, index, shift).is_ok() {
                world.bodies[index].flags |= BodyFlags::CARRIED;
                self.has_riders = true;
            }
        }
    }

    /// Ends the sub-step of the riders.
    #[inline]
    pub fn release_riders(&mut self, bodies: &mut Bodies<'_>) {
        if core::mem::take(&mut self.has_riders) {
            bodies.for_each_awake(|body| {
                if body.is_carried() {
                    body.flags -= BodyFlags::CARRIED;
                }
            });
        }
    }
}

#[inline(never)]
fn enqueue_riders_of(world: &mut CollisionWorld<'_>, carrier: usize, has_ended: bool) {
    let mut link = world.bodies[carrier].first_pair;
    while let Some(pair) = world.pairs.peek(link) {
        let side = 1 - pair.key.side_of(carrier);
        let ends = pair.key.bodies_in(world.bodies.records);
        let unfit = BodyFlags::JOINTED | BodyFlags::DRIVEN | BodyFlags::CARRIED | BodyFlags::QUEUED;
        if ends[side]
            .flags
            .contains(BodyFlags::DYNAMIC | BodyFlags::AWAKE)
            && !ends[side].is(unfit)
            && let Some((_, contact)) = world.pairs.peek_contact(link)
            && contact.is_loaded()
        {
            let lags = ends.map(|body| lag(body, world.tick, has_ended));
            let own = lags[side].linear.length_bound();
            let parting = contact.normal_work(lags[0], lags[1]) / contact.push;
            if own > STEADY
                && !is_whirled(ends, own, world.tick)
                && parting.abs() < min(ALIKE * own, ends[side].tolerance() / world.tick.substep)
            {
                world.bodies.enqueue(pair.key.body_indices()[side]);
            }
        }
        link = pair.next_of(carrier);
    }
}

/// Whether so much `lag`, in m/s, is mostly that of going round the other body's centre or its mount. A link's
/// surface does not take that from its mean velocity, so a body that did would gain angular momentum.
#[inline]
fn is_whirled([a, b]: [&BodyRecord; 2], lag: f32, tick: &Tick) -> bool {
    let squared_spin = a.motion.velocity.angular * b.motion.velocity.angular;
    let about_centre = squared_spin * (b.center() - a.center()).length_bound();
    let about_mount = centripetal(a, b, tick) + centripetal(b, a, tick);
    0.5 * max(about_centre, about_mount) * tick.substep > ALIKE * lag
}

/// By how much a dynamic body's mean velocity over the sub-step exceeds that at the end. A link that
/// `has_ended` that has its acceleration in its scratch.
#[inline(never)]
fn lag(body: &BodyRecord, tick: &Tick, has_ended: bool) -> Twist {
    let mut gain = body.motion.velocity - body.scratch;
    if !body.is_jointed() {
        gain += body.steady_acceleration(tick.gravity) * tick.substep;
    } else if has_ended {
        gain = body.scratch * tick.substep;
    }
    gain * -0.5
}
