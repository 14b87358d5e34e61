//! Accelerating the bodies, moving them, and holding them to the supported ranges.

use super::Tick;
use super::collision_world::CollisionWorld;
use super::detect::LEAST_BUDGET;
use super::trajectory::Trajectory;
use crate::limits::{MAX_DISTANCE, MAX_SPEED, MAX_SPIN};
use crate::math::{Rotation, Vec2, clamp};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord, Motion, Twist};
use crate::store::{Bodies, Pairs};

/// A support of this share of a body's velocity is what rounding has left of none.
const ROUNDING: f32 = 1e-6;

/// In m/s and rad/s. A velocity whose parts add up to less is within the supported range.
const TAME: f32 = MAX_SPEED.min(MAX_SPIN);
/// Radians from its base, beyond which a body's pose would soon be slow to work out.
const FAR_TURN: f32 = 0.8 * Rotation::SMALL_ANGLE;
/// Metres from its base, beyond which it would lose digits.
const FAR_WAY: f32 = 0.3;

/// In m/s. A body that its contacts slow by more in a sub-step is still being stopped.
const JOLT: f32 = 0.1;
/// In m/s. A body that leaves a pile more slowly is not yet in flight.
const HOPPING: f32 = 0.5;

/// Gives each body the velocity that it ends the sub-step with if its contacts push as they last
/// did: the warm start. Its scratch gets the velocity without them, to tell later what they did. A
/// jointed body's scratch gets the velocity that it began with instead.
#[inline(never)]
pub(super) fn apply_forces(bodies: &mut Bodies<'_>, pairs: &mut Pairs<'_>, tick: &Tick) {
    let (gain, (awake, records, _)) = (tick.gravity * tick.substep, bodies.split());
    for index in awake.rolled() {
        let body = &mut records[index];
        if body.is(FORCED.union(BodyFlags::STALE)) {
            apply_afresh(records, pairs, index, tick);
        } else {
            let mut free = body.motion.velocity;
            free.linear += gain * body.gravity_scale;
            body.motion.velocity = free + core::mem::replace(&mut body.scratch, free);
        }
    }
}

/// Does the same for any body, without relying on its scratch.
#[inline(never)]
fn apply_afresh(records: &mut [BodyRecord], pairs: &mut Pairs<'_>, index: usize, tick: &Tick) {
    let impulse = pairs.sum_impulses(records, index);
    let body = &mut records[index];
    body.flags -= BodyFlags::STALE;
    if body.is_jointed() && impulse.is_zero() {
        body.flags -= BodyFlags::PILED;
    }
    if !body.is(BodyFlags::DRIVEN | BodyFlags::KINEMATIC) {
        let start = body.motion.velocity;
        body.motion.velocity += body.steady_acceleration(tick.gravity) * tick.substep;
        body.scratch = if body.is_jointed() {
            start
        } else {
            body.motion.velocity
        };
    }
    body.motion.velocity += body.motion.response(impulse.linear, impulse.angular);
}

#[inline(never)]
pub(super) fn acceleration_of(body: &BodyRecord, tick: &Tick) -> Twist {
    body.steady_acceleration(tick.gravity)
}

/// Moves each body to the end of the sub-step, as if it met nothing on the way. Returns how many
/// have gone so far that their pairs must be counted down. If the last sub-step left a backlog, what
/// they went then counts too.
#[inline(never)]
pub(super) fn move_bodies(world: &mut CollisionWorld<'_>, has_backlog: bool) -> usize {
    let substep = world.tick.substep;
    let bend = world.tick.gravity * (0.5 * substep * substep);
    world.pairs.ledger.has_unlisted = false;
    let (mut overdue, (awake, records, queue)) = (0, world.bodies.split());
    for index in awake.rolled() {
        let body = &mut records[index];
        let (mut velocity, mut offset) = (body.motion.velocity, body.motion.offset);
        let (mut speed, mut extra) = (velocity.linear.length_bound(), 0.0);
        let size = speed + velocity.angular.abs();
        if size < TAME && !body.is(UNUSUAL) {
            body.flags -= BodyFlags::FLYING | BodyFlags::HOT;
            body.scratch = velocity - body.scratch;
            // A body of a pile that hops for a moment would gain height on its neighbours.
            let is_hopping = || body.is(BodyFlags::PILED) && size < HOPPING;
            if magnitude(body.scratch) <= ROUNDING * size && !is_hopping() {
                body.scratch = Twist::ZERO;
                // On a parabola rather than by semi-implicit Euler.
                body.flags = (body.flags - BodyFlags::PILED) | BodyFlags::FLYING;
                let bend = bend * body.gravity_scale;
                offset.linear -= bend;
                extra = 2.0 * bend.length_bound();
            }
        } else {
            world.is_count_due |= body.is(BodyFlags::PINCHED);
            extra = prepare_unusual(records, &mut world.pairs, index, world.tick);
            Motion {
                velocity,
                offset,
                ..
            } = records[index].motion;
            speed = velocity.linear.length_bound();
        }
        let body = &mut records[index];
        let turning = velocity.angular.abs() * body.lever * substep;
        let sliding = speed * substep;
        body.motion.offset = offset + velocity * substep;
        let (unseen, mut swing) = (LEAST_BUDGET * body.tolerance(), turning + extra);
        if has_backlog && body.swing < unseen {
            swing += body.swing;
        }
        (body.swing, body.impacts) = (swing, 0);
        overdue += (unseen - swing - sliding).to_bits() >> 31;
        body.room -= sliding + extra;
        if !body.is(BodyFlags::ROUND) {
            body.room -= turning;
        }
        if body.room < 0.0 || body.motion.offset.angular.abs() > FAR_TURN {
            queue.push_any(index);
        }
    }
    while let Some(index) = world.bodies.queue.take_last() {
        catch_up_with(world, index);
    }
    overdue as usize
}

/// Bodies on which more than gravity and their contacts act.
const FORCED: BodyFlags = BodyFlags::DRIVEN
    .union(BodyFlags::KINEMATIC)
    .union(BodyFlags::LOADED)
    .union(BodyFlags::JOINTED);

const UNUSUAL: BodyFlags = FORCED
    .union(BodyFlags::HALTED)
    .union(BodyFlags::PINCHED)
    .union(BodyFlags::UNLISTED)
    .union(BodyFlags::ESCAPED);

/// Does for any body what [`move_bodies`] does for a plain one before it moves. Returns how far its
/// surface goes beyond what its velocity says.
#[inline(never)]
fn prepare_unusual(
    records: &mut [BodyRecord],
    pairs: &mut Pairs<'_>,
    index: usize,
    tick: &Tick,
) -> f32 {
    let body = &mut records[index];
    body.flags |= BodyFlags::STALE;
    body.flags -= BodyFlags::HOT | BodyFlags::FLYING | BodyFlags::HALTED;
    if body.is_jointed() || (body.motion.velocity - body.scratch).linear.length_bound() < JOLT {
        body.flags -= BodyFlags::PINCHED;
    }
    if body.is(BodyFlags::UNLISTED | BodyFlags::ESCAPED) {
        body.room = -1.0;
    }
    let mut is_flying =
        body.is_jointed() || (body.motion.velocity == body.scratch && body.is_dynamic());
    if !is_tame(body.motion.velocity) && tame(body) {
        is_flying = false;
        // Impulses that threw it out of range would only grow.
        pairs.scale_impulses(records, index, 0.0, true);
        mend_neighbours(records, pairs, index);
    }
    let body = &mut records[index];
    body.flags.set(BodyFlags::FLYING, is_flying);
    if body.is_carried() {
        // It has been moved by its bend already.
        body.scratch = body.motion.velocity - body.scratch;
        return 0.0;
    }
    let bend = Trajectory::of(body, tick).acceleration * (0.5 * tick.substep * tick.substep);
    if !body.is(BodyFlags::DRIVEN) || body.is_jointed() {
        body.motion.offset -= bend;
    }
    2.0 * body.extent(bend)
}

#[inline(never)]
fn catch_up_with(world: &mut CollisionWorld<'_>, index: usize) {
    let body = &mut world.bodies[index];
    body.flags -= BodyFlags::ESCAPED;
    keep_in_world(body);
    let offset = body.motion.offset;
    if offset.angular.abs() > FAR_TURN || offset.linear.length_bound() > FAR_WAY {
        // Each difference of velocities has left its rounding error in the support.
        body.flags.set(
            BodyFlags::STALE,
            body.is(BodyFlags::STALE) || !body.is(BodyFlags::FLYING),
        );
        world.move_base(index, offset);
    }
    if world.bodies[index].room < 0.0 {
        world.fit_bounds(index, world.tick.substep);
    }
}

/// Mends the velocities of the walls and sleepers that a runaway body is near. An impulse that has overflowed makes
/// those NaN, even with an inverse mass of zero.
#[cold]
fn mend_neighbours(records: &mut [BodyRecord], pairs: &Pairs<'_>, index: usize) {
    let mut link = records[index].first_pair;
    while let Some(pair) = pairs.peek(link) {
        link = pair.next_of(index);
        let other = &mut records[pair.key.body_indices()[1 - pair.key.side_of(index)]];
        if !other.is(BodyFlags::AWAKE) {
            other.motion.velocity = held(other.motion.velocity);
        }
    }
}

/// Holds a body's velocity to the supported range.
#[inline]
pub(super) fn keep_tame(body: &mut BodyRecord) {
    if !is_tame(body.motion.velocity) {
        tame(body);
    }
}

#[inline]
fn is_tame(velocity: Twist) -> bool {
    magnitude(velocity) < TAME
}

#[inline]
fn magnitude(twist: Twist) -> f32 {
    twist.linear.length_bound() + twist.angular.abs()
}

/// Holds a velocity to the supported range, and turns NaN into rest. Returns whether it had to.
#[cold]
fn tame(body: &mut BodyRecord) -> bool {
    let velocity = held(body.motion.velocity);
    let is_changed = velocity != core::mem::replace(&mut body.motion.velocity, velocity);
    if is_changed {
        body.flags |= BodyFlags::CLAMPED;
        body.clear_scratch();
    }
    is_changed
}

/// A velocity, or the displacement in a second, held to the supported range. NaN becomes zero.
#[inline(never)]
pub(super) fn held(twist: Twist) -> Twist {
    let hold = |value: f32, limit: f32| {
        if value.is_nan() {
            0.0
        } else {
            clamp(value, -limit, limit)
        }
    };
    let Vec2 { x, y } = twist.linear;
    let linear = Vec2::new(hold(x, MAX_SPEED), hold(y, MAX_SPEED));
    Twist::new(linear, hold(twist.angular, MAX_SPIN))
}

/// Stops a body at the edge of the world, if it is there.
#[inline(always)]
pub(super) fn keep_in_world(body: &mut BodyRecord) {
    if body.center().length_bound() >= MAX_DISTANCE {
        hold_at_edge(body);
    }
}

#[cold]
fn hold_at_edge(body: &mut BodyRecord) {
    let (offset, velocity) = (
        &mut body.motion.offset.linear,
        &mut body.motion.velocity.linear,
    );
    for (base, offset, speed) in [
        (body.base.position.x, &mut offset.x, &mut velocity.x),
        (body.base.position.y, &mut offset.y, &mut velocity.y),
    ]
    .into_iter()
    .rolled()
    {
        let position = base + *offset;
        if position.abs() >= MAX_DISTANCE {
            *offset = MAX_DISTANCE.copysign(position) - base;
            if position * *speed >= 0.0 {
                *speed = 0.0;
                body.flags |= BodyFlags::ESCAPED;
            }
        }
    }
}
