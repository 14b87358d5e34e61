//! The energy that passes between a mechanism and what it touches.

use super::Mechanisms;
use crate::joint::is_lively;
use crate::math::{max, min};
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::step::Tick;
use crate::step::collision_world::CollisionWorld;
use crate::store::{Pairs, Shapes};

impl Mechanisms<'_> {
    /// Ends the sub-step of each awake mechanism, and balances its energy.
    #[inline]
    pub fn end_substep(&mut self, world: &mut CollisionWorld<'_>) {
        let mut place = 0;
        while !self.order.is_empty()
            && let Some(root) = self.next_root(&world.bodies, &mut place)
        {
            self.end_substep_of(world, root);
        }
    }

    #[inline(never)]
    fn end_substep_of(&mut self, world: &mut CollisionWorld<'_>, root: usize) {
        let (tick, pairs, shapes) = (self.tick, &world.pairs, &world.collider.shapes);
        let mut deficit = self.with_root(world.bodies.records, root).end_substep(
            tick.gravity,
            &mut |bodies, body| work_of_contacts(pairs, shapes, bodies, body),
            tick.substep,
            tick.length,
        );
        if deficit > 0.0 && world.bodies[root].is_barrier() {
            self.for_each_link(world, root, &mut |world, link| {
                deficit = reclaim(world, link, deficit)
            });
        }
    }
}

/// The work that a jointed body's contacts do on it in this sub-step, in joules, less any that they
/// create. They do if they push where the mechanism was parting from them as the sub-step began. A
/// conveyor may, since it is driven.
#[inline(never)]
fn work_of_contacts(
    pairs: &Pairs<'_>,
    shapes: &Shapes<'_>,
    bodies: &[BodyRecord],
    index: usize,
) -> f32 {
    let is_member = |body: &BodyRecord| body.is_jointed() && body.root == bodies[index].root;
    let mean = |body: &BodyRecord| {
        if is_member(body) {
            (body.motion.velocity + body.scratch) * 0.5
        } else {
            body.motion.velocity
        }
    };
    let (mut link, mut work) = (bodies[index].first_pair, 0.0);
    while let Some(pair) = pairs.peek(link) {
        if pair.touches() {
            let (ends @ [a, b], on_b) = (pair.key.bodies_in(bodies), pairs.impulse(link));
            let works = [a.reaction_to(b, on_b).dot(mean(a)), on_b.dot(mean(b))];
            let sharers = ends.into_iter().filter(|end| is_member(end)).count();
            let is_driven = shapes.has_surfaces() && shapes.mixture(pair.key).surface_speed != 0.0;
            let created = if is_driven {
                0.0
            } else {
                max(works[0] + works[1], 0.0)
            };
            work += works[pair.key.side_of(index)] - created / sharers as f32;
        }
        link = pair.next_of(index);
    }
    work
}

/// Takes so many `joules` from the loose bodies that a link has just thrown, by undoing a share of
/// its push. A bridge that snaps taut can throw with more energy than it has. Returns the rest.
#[cold]
fn reclaim(world: &mut CollisionWorld<'_>, index: usize, mut joules: f32) -> f32 {
    let mut link = world.bodies[index].first_pair;
    while let Some(pair) = world.pairs.peek(link) {
        let side = 1 - pair.key.side_of(index);
        let ([a, b], on_b) = (
            pair.key.bodies_in(world.bodies.records),
            world.pairs.impulse(link),
        );
        let impulse = [a.reaction_to(b, on_b), on_b][side];
        let body = &mut world.bodies[pair.key.body_indices()[side]];
        let change = body.motion.response(impulse.linear, impulse.angular);
        let (work, twice_energy) = (impulse.dot(body.motion.velocity), impulse.dot(change));
        if pair.touches() && !body.is_jointed() && min(joules, min(work, twice_energy)) > 0.0 {
            // Undoing more would turn it round.
            let most = min(work / twice_energy, 1.0);
            let given = most * (work - 0.5 * most * twice_energy);
            body.motion.velocity -= change * (most * min(joules / given, 1.0));
            body.flags |= BodyFlags::STALE;
            joules -= given;
        }
        link = pair.next_of(index);
    }
    joules
}

/// Makes a loose body pay with its speed for being moved out of a barrier to `offset`, or it would
/// bounce ever higher. A lively link lifts it no further than it can pay for.
#[inline(never)]
pub(in crate::step) fn charge_for_lift(
    body: &mut BodyRecord,
    offset: &mut Twist,
    link: &BodyRecord,
    tick: &Tick,
) {
    if link.is_barrier() && !body.is_jointed() {
        let shift = *offset - body.motion.offset;
        let energy = body.energy_of_lift(shift.linear, tick.gravity);
        let unpaid = body.pay(energy);
        if unpaid > 0.0 && is_lively(link.motion.velocity) {
            *offset -= shift * (unpaid / energy);
        }
    }
}
