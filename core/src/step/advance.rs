//! Accelerating the bodies, moving them, and holding them to the supported ranges.

use super::Tick;
use super::course::Course;
use super::detect::{Detector, LEAST_BUDGET};
use crate::limits::{MAX_DISTANCE, MAX_SPEED, MAX_SPIN};
use crate::math::{Vec2, clamp, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::store::Bodies;

/// A support of this share of a body's velocity is what rounding has left of none.
const ROUNDING: f32 = 1e-6;

/// In m/s. A body that leaves a pile more slowly is not yet in flight.
const HOPPING: f32 = 0.5;

/// Gives each body the velocity that it ends the sub-step with if nothing stops it. That is also
/// left in its scratch, to tell later what did. A jointed body's scratch gets the velocity that it
/// began with instead. If the scratches hold the bodies' supports, those are added as well.
#[inline(never)]
pub(super) fn apply_forces(bodies: &mut Bodies<'_>, tick: &Tick, has_supports: bool) {
    let (gain, substep) = (tick.gravity * tick.substep, tick.substep);
    bodies.for_each_awake(|body| {
        let mut velocity = body.motion.velocity;
        if body
            .is(BodyFlags::DRIVEN | BodyFlags::KINEMATIC | BodyFlags::LOADED | BodyFlags::JOINTED)
        {
            if !body.is(BodyFlags::DRIVEN | BodyFlags::KINEMATIC) {
                body.motion.velocity += acceleration_of(body, tick) * substep;
                body.scratch = if body.is_jointed() {
                    velocity
                } else {
                    body.motion.velocity
                };
            }
            return;
        }
        velocity.linear += gain * body.gravity_scale;
        let support = core::mem::replace(&mut body.scratch, velocity);
        body.motion.velocity = if has_supports {
            velocity + support
        } else {
            velocity
        };
    });
}

#[inline(never)]
pub(super) fn acceleration_of(body: &BodyRecord, tick: &Tick) -> Twist {
    body.steady_acceleration(tick.gravity)
}

/// Moves each body to the end of the sub-step, as if it met nothing on the way.
#[inline(never)]
pub(super) fn move_bodies(world: &mut Detector<'_>, was_counted: bool) {
    let (tick, mut place) = (world.tick, 0);
    let (substep, bend) = (
        tick.substep,
        tick.gravity * (0.5 * tick.substep * tick.substep),
    );
    let (unusual, carried) = (UNUSUAL, if was_counted { 0.0 } else { 1.0 });
    world.pairs.ledger.has_unlisted = false;
    let mut overdue = 0;
    while let Some(index) = world.bodies.awake_at(place) {
        place += 1;
        let body = &mut world.bodies[index];
        let mut extra = 0.0;
        if body.is(unusual) || !is_tame(body.motion.velocity) {
            extra = prepare_unusual(world, index);
        } else {
            body.flags -= BodyFlags::FLYING;
            body.scratch = body.motion.velocity - body.scratch;
            // A body of a pile that hops for a moment would gain height on its neighbours.
            let is_hopping = || body.is(BodyFlags::PILED) && size(body.motion.velocity) < HOPPING;
            if size(body.scratch) <= ROUNDING * size(body.motion.velocity) && !is_hopping() {
                body.scratch = Twist::ZERO;
                // On a parabola rather than by semi-implicit Euler.
                body.flags = (body.flags - BodyFlags::PILED) | BodyFlags::FLYING;
                let bend = bend * body.gravity_scale;
                body.motion.offset.linear -= bend;
                extra = 2.0 * bend.length_bound();
            }
        }
        let body = &mut world.bodies[index];
        let travel = body.motion.velocity * substep;
        let (sliding, turning) = (
            travel.linear.length_bound(),
            travel.angular.abs() * body.lever,
        );
        body.motion.offset += travel;
        (body.swing, body.impacts) = (body.swing * carried + turning + extra, 0);
        overdue |= (LEAST_BUDGET * body.tolerance() - body.swing - sliding).to_bits();
        body.room -= sliding
            + extra
            + if body.is(BodyFlags::ROUND) {
                0.0
            } else {
                turning
            };
        if body.room < 0.0 || Detector::is_far_from_base(body.motion.offset) {
            catch_up_with(world, index);
        }
    }
    world.is_count_due |= f32::from_bits(overdue).is_sign_negative();
}

/// Adds the latest sub-step's travel to each body's swing, since its pairs are not counted down.
#[inline(never)]
pub(super) fn put_off_count(bodies: &mut Bodies<'_>, substep: f32) {
    bodies
        .for_each_awake(|body| body.swing += body.motion.velocity.linear.length_bound() * substep);
}

const UNUSUAL: BodyFlags = BodyFlags::DRIVEN
    .union(BodyFlags::KINEMATIC)
    .union(BodyFlags::LOADED)
    .union(BodyFlags::JOINTED)
    .union(BodyFlags::HALTED)
    .union(BodyFlags::PINCHED)
    .union(BodyFlags::UNLISTED)
    .union(BodyFlags::ESCAPED);

/// Does for any body what [`move_bodies`] does for a plain one before it moves. Returns how far its
/// surface goes beyond what its velocity says.
#[inline(never)]
fn prepare_unusual(world: &mut Detector<'_>, index: usize) -> f32 {
    let (tick, body) = (world.tick, &mut world.bodies[index]);
    world.is_count_due |= body.is(BodyFlags::PINCHED);
    body.flags -= BodyFlags::FLYING | BodyFlags::HALTED | BodyFlags::PINCHED;
    if body.is(BodyFlags::UNLISTED | BodyFlags::ESCAPED) {
        body.room = -1.0;
    }
    world.has_supports &= !body.is_dynamic();
    let mut is_flying =
        body.is_jointed() || (body.motion.velocity == body.scratch && body.is_dynamic());
    if !is_tame(body.motion.velocity) && tame(body) {
        is_flying = false;
        // Impulses that threw it out of range would only grow.
        world
            .pairs
            .scale_impulses(world.bodies.records, index, 0.0, true);
    }
    let body = &mut world.bodies[index];
    body.flags.set(BodyFlags::FLYING, is_flying);
    let bend = Course::of(body, tick).acceleration * (0.5 * tick.substep * tick.substep);
    if !body.is(BodyFlags::DRIVEN) || body.is_jointed() {
        body.motion.offset -= bend;
    }
    2.0 * body.extent(bend)
}

#[inline(never)]
fn catch_up_with(world: &mut Detector<'_>, index: usize) {
    let body = &mut world.bodies[index];
    body.flags -= BodyFlags::ESCAPED;
    if (body.base.position + body.motion.offset.linear).length_bound() >= MAX_DISTANCE {
        hold_at_edge(body);
    }
    if Detector::is_far_from_base(body.motion.offset) {
        world.move_base(index, world.bodies[index].motion.offset);
        // Each difference of velocities has left its rounding error in the supports.
        world.has_supports = false;
    }
    if world.bodies[index].room < 0.0 {
        world.fit_bounds(index, world.tick.substep);
    }
}

#[inline]
pub(super) fn is_tame(velocity: Twist) -> bool {
    size(velocity) < min(MAX_SPEED, MAX_SPIN)
}

#[inline]
fn size(twist: Twist) -> f32 {
    twist.linear.length_bound() + twist.angular.abs()
}

/// Holds a velocity to the supported range, and turns NaN into rest. Returns whether it had to.
#[cold]
pub(super) fn tame(body: &mut BodyRecord) -> bool {
    let velocity = held(body.motion.velocity);
    let is_changed = velocity != core::mem::replace(&mut body.motion.velocity, velocity);
    if is_changed {
        body.flags |= BodyFlags::CLAMPED;
        body.scratch = Twist::ZERO;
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
