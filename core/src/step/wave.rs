//! Passing a [blow](super::blow) on to all that it reaches.
//!
//! It goes out as a wave, in which each mechanism gives its share to its joints, and each body tries to give all
//! of its share to its [supports](super::supports) (shock propagation, after Guendelman and others, 2003).

use super::Mechanisms;
use super::blow::Blow;
use super::budget::is_small_world;
use super::collision_world::CollisionWorld;
use crate::math::{max, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, Contact};
use crate::store::Pair;

/// How often a blow may go from a mechanism's joints to its supports and back.
const MECHANISM_ROUNDS: usize = 3;
/// The most times in all. Each storey of mechanisms that stand on each other gets one more.
const MAX_ROUNDS: usize = 10;
/// The share of a dead blow's energy that a body may keep rather than pass on, for each body that the
/// blow has reached. It falls to nothing for an elastic one.
const KEPT: f32 = 0.03;
/// The share that it may keep beside that, of any blow.
const LEAST_KEPT: f32 = 0.002;
/// Of both shares, what is left for a blow that bounces, in a world that has the time to get that right.
const WHEN_EXACT: f32 = 0.25;

/// Hears what each support took, on its body b.
pub(super) type Listener<'l> = &'l mut dyn FnMut(&mut CollisionWorld<'_>, &Pair, &Contact);

impl Blow {
    /// Applies the contact's impulse to the scratches, and passes it on. Returns whether anything
    /// but the two bodies had a part in it.
    #[inline(never)]
    pub(super) fn pass_on(
        &mut self,
        world: &mut CollisionWorld<'_>,
        mechanisms: &mut Mechanisms<'_>,
        listener: Listener<'_>,
    ) -> bool {
        world.bodies.queue.clear(world.bodies.records);
        self.support_work = 0.0;
        give(world, &self.pair, &self.contact, self.taut_side());
        let (allowance, mut is_shared, mut last) = (self.allowance(world), false, MECHANISM_ROUNDS);
        for round in (0..=MAX_ROUNDS).rolled() {
            let cost = mechanisms.pass_on_blow(world, self);
            let is_jointed = cost > 0;
            self.cost += cost;
            is_shared |= is_jointed;
            if round == last || (round > 0 && !is_jointed) {
                break;
            }
            if is_jointed && self.leans && self.restitution.is_some() {
                let reached = world.bodies.queue.len();
                mechanisms.brace(world, self, allowance.among(0), listener);
                if world.bodies.queue.len() > reached {
                    last = (last + 1).min(MAX_ROUNDS);
                }
            }
            is_shared |= self.leans && self.lean_all(world, allowance, listener);
        }
        is_shared
    }

    /// The queue must hold only the struck pair.
    #[inline(always)]
    fn allowance(&self, world: &CollisionWorld<'_>) -> Allowance {
        let (sum, least) = energies(world);
        let deadness = max(1.0 - self.restitution.unwrap_or(0.0), 0.0);
        let is_exact = self.bounces() && is_small_world(world.bodies.census.awake);
        Allowance {
            twice_energy: least * if is_exact { WHEN_EXACT } else { 1.0 },
            share_for_each: KEPT * deadness * deadness * min(2.0 * least / sum, 1.0),
        }
    }

    /// Has each body in the queue that has too much lean on its supports: a link each time, and any other once.
    /// Returns whether those took any.
    #[inline(always)]
    fn lean_all(
        &mut self,
        world: &mut CollisionWorld<'_>,
        allowance: Allowance,
        listener: Listener<'_>,
    ) -> bool {
        let (mut place, mut is_shared) = (0, false);
        while let Some(index) = world.bodies.queue.get(place) {
            let kept = allowance.among(world.bodies.queue.len());
            let body = &mut world.bodies[index];
            let is_due = body.is_jointed() || !body.is(BodyFlags::PASSED_ON);
            if is_due && body.twice_energy(body.scratch) > kept {
                if !body.is_jointed() {
                    body.flags |= BodyFlags::PASSED_ON;
                }
                is_shared |= self.lean_on_supports(world, index, kept, listener);
            }
            place += 1;
        }
        is_shared
    }
}

/// How much of a blow a body may keep rather than pass on.
#[derive(Clone, Copy)]
struct Allowance {
    /// What the shares are of.
    twice_energy: f32,
    share_for_each: f32,
}

impl Allowance {
    /// Twice the joules, once the blow has `reached` so many bodies.
    #[inline(always)]
    fn among(self, reached: usize) -> f32 {
        self.twice_energy * (LEAST_KEPT + self.share_for_each * reached as f32)
    }
}

/// Adds what a contact's impulse does to the scratches of its bodies, and puts those in the queue. The
/// one on a `spared` side gets nothing.
#[inline(never)]
pub(super) fn give(
    world: &mut CollisionWorld<'_>,
    pair: &Pair,
    contact: &Contact,
    spared: Option<usize>,
) {
    for (side, index) in pair.key.body_indices().into_iter().enumerate().rolled() {
        super::walls::guard(world, index);
        if cfg!(feature = "joints") && spared == Some(side) {
            continue;
        }
        let body = &mut world.bodies.records[index];
        if world.bodies.queue.push(body, index) || !body.is_dynamic() {
            body.clear_scratch();
        }
        let impulse = contact.impulse_on(side);
        body.scratch += body.motion.response(impulse.linear, impulse.angular);
        body.unsettle();
    }
}

/// Twice the kinetic energy in the scratches of the bodies in the queue: the sum, and the least.
#[inline(never)]
pub(super) fn energies(world: &CollisionWorld<'_>) -> (f32, f32) {
    let (mut sum, mut least, mut place) = (0.0, f32::MAX, 0);
    while let Some(body) = world.bodies.queue.get(place) {
        let energy = world.bodies[body].twice_energy(world.bodies[body].scratch);
        (sum, least, place) = (sum + energy, min(least, energy), place + 1);
    }
    (sum, least)
}
