//! Settling what a mechanism's contacts have wrongly given or taken.

use super::exchange::{impulses, work_of_contacts};
use super::{Mechanisms, has_ended};
use crate::joint::Cargo;
use crate::math::min;
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::step::collision_world::CollisionWorld;

impl Mechanisms<'_> {
    /// Ends the sub-step of each awake mechanism, and balances its energy.
    #[inline]
    pub fn end_substep(&mut self, world: &mut CollisionWorld<'_>) {
        let mut place = 0;
        while !self.order.is_empty()
            && let Some(root) = self.next_root(&world.bodies, &mut place)
        {
            if has_ended(&world.bodies[root]) {
                continue;
            }
            let mut cargo = Cargo::with(self.find_riders(world, root));
            let deficit = self.end_substep_of(world, root, &mut cargo);
            if world.bodies.queue.len() > 0 {
                self.carry_riders(world, root, cargo.ratio);
            }
            if deficit > 0.0 {
                self.reclaim(world, root, deficit);
            }
        }
    }

    /// Returns the joules by which it has done more work than it had energy for.
    #[inline(never)]
    fn end_substep_of(
        &mut self,
        world: &mut CollisionWorld<'_>,
        root: usize,
        cargo: &mut Cargo,
    ) -> f32 {
        let (tick, pairs, shapes) = (self.tick, &world.pairs, &world.collider.shapes);
        self.with_root(world.bodies.records, root).end_substep(
            tick.gravity,
            &mut |bodies, body| work_of_contacts(pairs, shapes, bodies, body, tick),
            tick.settings.bounce_threshold,
            tick.substep,
            tick.length,
            cargo,
        )
    }

    /// Takes so many `joules` from what a mechanism has just pushed on, and from what those have in turn.
    /// A bridge that snaps taut can throw with more energy than it has, and so can a light link that is
    /// caught between heavy ones.
    #[cold]
    fn reclaim(&mut self, world: &mut CollisionWorld<'_>, root: usize, mut joules: f32) {
        world.bodies.enqueue(root);
        let mut place = 0;
        while joules > 0.0
            && let Some(root) = world.bodies.queue.get(place)
        {
            if place > 0 {
                if !has_ended(&world.bodies[root]) {
                    joules += self.end_substep_of(world, root, &mut Cargo::with(0.0));
                }
                if world.bodies[root].is(BodyFlags::BOOKED) {
                    joules -= self
                        .with_root(world.bodies.records, root)
                        .give_up(joules, world.tick.substep);
                }
            }
            self.for_each_link(world, root, &mut |world, link| {
                joules = reclaim_at(world, link, joules)
            });
            // A deficit too small to have stopped it is not worth braking another mechanism for.
            if place == 0 && !world.bodies[root].is(BodyFlags::KICKED) {
                break;
            }
            place += 1;
        }
        world.bodies.queue.clear(world.bodies.records);
        if joules > 0.0 {
            // What is left has gone into its springs, if it has any.
            let wound = self
                .with_root(world.bodies.records, root)
                .energy_in_soft_springs();
            self.charge(world, root, min(joules, wound));
        }
    }
}

/// Takes so many `joules` from the loose bodies that a barrier has just thrown, and returns the rest. Puts
/// the roots of the mechanisms that a link has pushed in the queue.
#[cold]
fn reclaim_at(world: &mut CollisionWorld<'_>, index: usize, mut joules: f32) -> f32 {
    let is_barrier = world.bodies[index].is_barrier();
    let mut link = world.bodies[index].first_pair;
    while let Some(pair) = world.pairs.peek(link) {
        let side = 1 - pair.key.side_of(index);
        let impulse = impulses(&world.pairs, link, pair.key.bodies_in(world.bodies.records))[side];
        let body = &mut world.bodies[pair.key.body_indices()[side]];
        link = pair.next_of(index);
        if pair.touches() && !impulse.is_zero() && joules > 0.0 {
            if body.is_jointed() && body.is(BodyFlags::AWAKE) {
                let root = body.root.into();
                world.bodies.enqueue(root);
            } else if is_barrier && !body.is_jointed() {
                joules -= undo_push(body, impulse, joules);
            }
        }
    }
    joules
}

/// Undoes as much of a loose body's `impulse` as takes so many `joules` from it. Returns how many it did.
#[inline(always)]
fn undo_push(body: &mut BodyRecord, impulse: Twist, joules: f32) -> f32 {
    let change = body.motion.response(impulse.linear, impulse.angular);
    let (work, twice_energy) = (impulse.dot(body.motion.velocity), impulse.dot(change));
    if min(work, twice_energy) <= 0.0 {
        return 0.0;
    }
    // Undoing more would turn it round.
    let most = min(work / twice_energy, 1.0);
    let given = most * (work - 0.5 * most * twice_energy);
    body.motion.velocity -= change * (most * min(joules / given, 1.0));
    body.flags |= BodyFlags::STALE;
    given
}
