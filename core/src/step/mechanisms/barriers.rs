//! The invariant that nothing passes through a *barrier*: a link of a mounted or closed mechanism.
//!
//! An impact feels the joints only as they lie at that instant. A bridge gives way freely at first, and
//! is taut a moment later. Its joints then pull the link back, through whatever is heavy enough to go
//! on. So the bodies that were [guarded](walls) with a mechanism are checked once that is closed.
//!
//! One that has run deep into a link is moved back out, and [slowed or thrown back](super::rebound).
//! If that only takes it into another, the mechanism goes back to where it began the sub-step, and stops
//! the body as if it were rigid. The body pays for a lift with its speed.

use super::Mechanisms;
use super::crossing::{Crossing, Way};
use crate::math::{max, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, Twist};
use crate::step::advance::keep_tame;
use crate::step::collision_world::CollisionWorld;
use crate::step::walls;
use crate::store::shape_ring;

/// Metres. A mechanism that ends its closing further than this from the end has not closed.
const UNCLOSED: f32 = 0.005;
/// Tolerances. A core is moved this much further out, or rounding would find it in the barrier again.
const CLEARANCE: f32 = 0.1;
/// How often all bodies are checked at most. Two mechanisms can move each other and go back without end.
const MAX_PASSES: usize = 8;

impl Mechanisms<'_> {
    /// Guards all links of each mechanism that has a guarded barrier, and all that is near them. So it does
    /// for a loop that whirls, which could leap a dead point to where it cannot close. Returns whether
    /// there was any.
    #[inline]
    pub fn guard_barriers(&mut self, world: &mut CollisionWorld<'_>) -> bool {
        !self.order.is_empty() && self.guard_some(world)
    }

    #[inline(never)]
    fn guard_some(&mut self, world: &mut CollisionWorld<'_>) -> bool {
        let (mut place, mut has_any) = (0, false);
        while let Some(root) = self.next_root(&world.bodies, &mut place) {
            if !world.bodies[root].is_barrier() {
                continue;
            }
            let mechanism = self.with_root(world.bodies.records, root);
            if (world.has_guarded && mechanism.members().any(|it| it.is(BodyFlags::GUARDED)))
                || (mechanism.is_closed() && mechanism.is_whirling(world.tick.substep))
            {
                self.for_each_link(world, root, &mut guard_with_neighbours);
                has_any = true;
            }
        }
        has_any
    }

    /// Checks the bodies that were guarded in this sub-step, and releases them.
    #[inline(never)]
    pub fn check_barriers(&mut self, world: &mut CollisionWorld<'_>) {
        let travel = self.close_barriers(world);
        self.keep_all_out(world, travel);
        // A link that was moved out of a barrier has torn its own joints.
        let (mut place, mut has_torn) = (0, false);
        while let Some(root) = self.next_root(&world.bodies, &mut place) {
            let mechanism = self.with_root(world.bodies.records, root);
            if mechanism.members().any(|link| link.is(BodyFlags::BLOCKED)) {
                self.close(world, root, true);
                has_torn = true;
            }
        }
        if has_torn {
            self.keep_all_out(world, travel);
        }
        world.bodies.for_each_awake(|body| {
            if body.is(BodyFlags::GUARDED) {
                body.flags -= BodyFlags::GUARDED | BodyFlags::BLOCKED;
                keep_tame(body);
            }
        });
    }

    /// Keeps the guarded bodies out of barriers that have moved by at most `travel` metres.
    #[inline(never)]
    fn keep_all_out(&mut self, world: &mut CollisionWorld<'_>, travel: f32) {
        // A mechanism that goes back may pass what was clear of it, so all are checked again.
        for _ in (0..MAX_PASSES).rolled() {
            let mut is_due = false;
            world.bodies.queue_flagged(BodyFlags::GUARDED);
            while let Some(index) = world.bodies.queue.take_last() {
                let shapes = world.collider.shapes.records;
                for shape in shape_ring(shapes, world.bodies[index].last_shape).rolled() {
                    is_due |= self.keep_out(world, shape, travel);
                }
            }
            if !is_due {
                break;
            }
        }
    }

    /// Closes the guarded mechanisms, and takes back those that were flung too far for that. Returns the
    /// furthest that any of their surfaces has moved in this sub-step, in metres.
    #[inline(never)]
    fn close_barriers(&mut self, world: &mut CollisionWorld<'_>) -> f32 {
        let (mut place, mut travel) = (0, 0.0);
        while let Some(root) = self.next_root(&world.bodies, &mut place) {
            if world.bodies[root].is_barrier() && world.bodies[root].is(BodyFlags::GUARDED) {
                let is_open = self.close(world, root, true) > UNCLOSED;
                let mechanism = self.with_root(world.bodies.records, root);
                if is_open && !mechanism.began_torn(world.tick.substep) {
                    self.take_back(world, root);
                    self.with_root(world.bodies.records, root).freeze(f32::MAX);
                }
                for body in self.with_root(world.bodies.records, root).members() {
                    travel = max(travel, body.extent(body.motion.offset));
                }
            }
        }
        travel
    }

    /// Keeps a shape's core out of all barriers. Returns whether a mechanism went back for that.
    #[inline(never)]
    fn keep_out(&mut self, world: &mut CollisionWorld<'_>, shape: usize, travel: f32) -> bool {
        let index = usize::from(world.collider.shapes[shape].body);
        for attempt in (0..3).rolled() {
            let Some(crossing) = Way::of(world, shape).first_crossing(world, travel) else {
                break;
            };
            let Crossing {
                root,
                normal,
                beyond,
                ..
            } = crossing;
            let restitution = min(crossing.restitution, 1.0);
            if attempt == 2 && !crossing.is_swept_along {
                let has_moved = self.take_back(world, root);
                // Only mounts can throw a body back with the energy of a mechanism that has stopped.
                let is_mounted = self.with_root(world.bodies.records, root).is_mounted();
                self.stop_on(
                    world,
                    index,
                    root,
                    normal,
                    f32::from(is_mounted) * restitution,
                );
                if has_moved {
                    return true;
                }
            }
            self.slow_down(world, index, &crossing, restitution);
            let body = &mut world.bodies[index];
            body.flags.set(BodyFlags::BLOCKED, body.is_jointed());
            // Sliding along one link may take it into the next.
            let depth = if attempt == 0 {
                normal * normal.dot(beyond)
            } else {
                beyond
            };
            let shift = normal * (CLEARANCE * body.tolerance()) - depth;
            // An elastic body that is lowered keeps that energy too.
            let lift = body.energy_of_lift(shift, world.tick.gravity);
            body.pay(max(lift, lift * restitution * restitution));
            _ = walls::shift(world, index, Twist::new(shift, 0.0));
        }
        false
    }

    /// Puts a guarded mechanism where it began the sub-step, with the energy that it has. Returns
    /// whether it had moved.
    #[cold]
    fn take_back(&mut self, world: &mut CollisionWorld<'_>, root: usize) -> bool {
        let mut has_moved = false;
        let balance = self
            .with_root(world.bodies.records, root)
            .balance_for_closing(world.tick.gravity);
        self.for_each_link(world, root, &mut |world, link| {
            let body = &mut world.bodies[link];
            let offset = core::mem::take(&mut body.motion.offset);
            let distance = body.extent(offset);
            body.flags -= BodyFlags::FLYING;
            has_moved |= !offset.is_zero();
            world.spend(link, distance, 0.0);
        });
        if let Some(balance) = balance {
            self.with_root(world.bodies.records, root)
                .settle_closing(balance);
        }
        has_moved
    }
}

fn guard_with_neighbours(world: &mut CollisionWorld<'_>, body: usize) {
    walls::guard(world, body);
    let mut link = world.bodies[body].first_pair;
    while let Some(&pair) = world.pairs.peek(link) {
        link = pair.next_of(body);
        let other = pair.key.body_indices()[1 - pair.key.side_of(body)];
        if world.bodies[other].is(BodyFlags::AWAKE) {
            walls::guard(world, other);
        }
    }
}
