//! Removing overlap by moving bodies without changing their velocity.
//!
//! As with velocities, one sweep visits every contact, and further ones only those of the bodies
//! that are still too deep in something.

use super::Tick;
use super::advance::keep_tame;
use super::collider::tolerance;
use super::collision_world::CollisionWorld;
use super::contacts::{self, Visit};
use super::shock::BEARING;
use super::thresholds::is_delicate;
use crate::limits::MAX_SIZE;
use crate::math::{Vec2, max, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord, Contact};
use crate::store::{Pair, PairFlags, State};

/// The share of its overlap that one sweep takes from a pair of dynamic bodies.
const MUTUAL_SHARE: f32 = 0.85;
/// Correction aims at this share of the slop, so that it ends rather than only approaching it.
const AIM: f32 = 0.75;
/// Tolerances beyond the slop. Overlap this shallow gets only the first sweep.
const SHALLOW: f32 = 0.25;
/// Tolerances beyond the slop. Overlap this deep would show, and earns further sweeps.
const DEEP: f32 = 1.0;
/// Each further sweep leaves this many tolerances more, up to the deepest. Where a row is jammed between
/// walls, its overlap is then shared out rather than all pressed into one pair.
const PATIENCE: f32 = 0.15;
const DEEPEST: f32 = 2.0;
/// The most sweeps for deep overlap, as a multiple of the setting.
const DEEP_EFFORT: u32 = 6;
/// The share of the lower body's way down that both are lifted by.
const LIFT: f32 = 0.5;
/// In a settling pile, a body gives way this many times as readily to one that lies on it. A deep pile would
/// else take half a minute to rise out of its overlaps, and stay awake meanwhile.
const LOWER_SHARE: f32 = 0.25;
/// A body lies on another if this share of their normal is vertical.
const STACKED: f32 = 0.7;
/// Radians. Bodies that lie this level on each other are not lifted, since a column would hop.
const LEVEL: f32 = 0.02;
/// The furthest that one correction shifts a body, in its tolerances. Further on, there may be
/// things that it has no contact with yet.
const MAX_CORRECTION: f32 = 6.0;
/// If that is less than this share of its way, a second correction is worth its cost.
const CUT_SHORT: f32 = 0.6;
/// A body that one correction shifts by this share of the slop is not at rest.
pub(super) const RESTLESS: f32 = 0.2;
/// While nothing moves and nothing overlaps, that is checked only once in this many ticks.
const IDLE_TICKS: u8 = 4;
/// Seconds. Overlap in a pile is left alone unless it is deep, or more than the pair slides in this
/// time: such a contact is about to change anyway.
const FLEETING: f32 = 0.02;
/// Seconds. Shapes that will have parted by themselves this soon are not moved, since lifting them
/// would add energy.
const SOON: f32 = 0.02;

#[inline(never)]
pub(super) fn correct_positions(world: &mut CollisionWorld<'_>, state: &mut State) {
    let (tick, sweeps) = (world.tick, u32::from(world.tick.settings.position_sweeps));
    if !core::mem::take(&mut state.may_overlap)
        && !state.ticks.is_multiple_of(IDLE_TICKS)
        && tick.settings.reuse_contacts
    {
        return;
    }
    let mut wanted = BodyFlags::DYNAMIC;
    for done in (0..sweeps * DEEP_EFFORT).rolled() {
        let deep = if done + 1 < sweeps.max(2) {
            SHALLOW
        } else {
            min(
                DEEP + PATIENCE * done.saturating_sub(sweeps) as f32,
                DEEPEST,
            )
        };
        let mut has_heated = false;
        if world.pairs.has_uncached() {
            contacts::sweep_any(world, wanted, &mut |visit| {
                correct(visit, tick, deep, &mut has_heated)
            });
        } else {
            contacts::sweep_cached(&mut world.bodies, &mut world.pairs, wanted, |visit| {
                correct(visit, tick, deep, &mut has_heated)
            });
        }
        if !has_heated {
            break;
        }
        wanted = BodyFlags::HOT;
    }

    world.bodies.queue_flagged(BodyFlags::SHIFTED);
    state.may_overlap = world.bodies.queue.len() > 0;
    while let Some(index) = world.bodies.queue.take_last() {
        let body = &mut world.bodies[index];
        body.flags -= BodyFlags::HOT;
        // Its joints are yet to be closed around it.
        body.flags.set(BodyFlags::SHIFTED, body.is_jointed());
        let shift = body.motion.offset - body.scratch;
        let share = min(MAX_CORRECTION * body.tolerance() / body.extent(shift), 1.0);
        world.is_cut_short |= share < CUT_SHORT && !body.is_jointed();
        let shift = shift * share;
        #[cfg(feature = "joints")]
        let shift = super::mechanisms::charge_for_lift(body, shift, tick);
        body.motion.offset = body.scratch;
        keep_tame(body);
        let moved = super::walls::shift(world, index, shift).unwrap_or(0.0);
        let body = &mut world.bodies[index];
        if moved > RESTLESS * tick.settings.slop {
            body.rest_time = 0.0;
        }
        if body.is_jointed() {
            // Its base may have moved too.
            body.scratch = body.motion.offset - shift * f32::from(moved > 0.0);
        }
    }
}

/// Whether a sweep leaves a body any overlap that is not deep: the later ones do in a pile.
#[inline]
fn is_lenient(body: &BodyRecord, deep: f32) -> bool {
    deep > SHALLOW && body.is(BodyFlags::PILED | BodyFlags::JOINTED)
}

/// Takes some of a contact's overlap away. If that was over `deep` tolerances, its bodies become hot.
#[inline(always)]
fn correct(mut visit: Visit<'_>, tick: &Tick, deep: f32, has_heated: &mut bool) {
    let [a, b] = &mut visit.bodies;
    if !(a.flags & b.flags).contains(BodyFlags::PILED)
        && a.is_dynamic()
        && visit.contact.is_loaded()
        && visit.contact.normal.dot(tick.down).abs() > BEARING
    {
        a.flags |= BodyFlags::PILED;
        b.flags |= BodyFlags::PILED;
    }
    let gaps = visit.contact.gaps(a.motion.offset, b.motion.offset);
    let excess = -min(gaps[0], gaps[1]) - tick.settings.slop;
    let allowance = || {
        let sliding = (b.motion.velocity.linear - a.motion.velocity.linear).length_bound();
        if is_lenient(a, deep) {
            deep * tolerance([a, b])
        } else if b.is(BodyFlags::PILED) && visit.contact.is_loaded() {
            min(sliding * FLEETING, DEEP * tolerance([a, b]))
        } else {
            0.0
        }
    };
    if excess > 0.0 && excess > allowance() {
        let [a, b] = visit.bodies;
        *has_heated |= part(visit.pair, visit.contact, a, b, tick, deep, gaps);
    }
}

/// Returns whether the overlap was over `deep` tolerances.
#[inline(never)]
fn part(
    pair: &Pair,
    contact: &Contact,
    a: &mut BodyRecord,
    b: &mut BodyRecord,
    tick: &Tick,
    deep: f32,
    mut gaps: [f32; 2],
) -> bool {
    let slop = tick.settings.slop;
    let excess = -min(gaps[0], gaps[1]) - slop;
    let tolerance = tolerance([a, b]);
    for body in [&mut *a, &mut *b] {
        if body.flags & (BodyFlags::DYNAMIC | BodyFlags::SHIFTED) == BodyFlags::DYNAMIC {
            body.clear_scratch();
            (body.flags, body.scratch) = (body.flags | BodyFlags::SHIFTED, body.motion.offset);
        }
    }
    if !contact.is_loaded() && excess < DEEP * tolerance {
        let (_, speeds) = contact.gaps_and_speeds(&a.motion, &b.motion);
        gaps = [0, 1].map(|point| gaps[point] + max(speeds[point], 0.0) * SOON);
    }
    // What cannot give way has the last word.
    let share = if a.is_dynamic() { MUTUAL_SHARE } else { 1.0 };
    let aim = AIM * slop
        + if is_lenient(a, deep) {
            deep * tolerance
        } else {
            0.0
        };
    // Contacts that contradict each other can deepen each other with every sweep, until that overflows.
    let wanted = gaps.map(|gap| -share * (max(gap, -MAX_SIZE) + aim));
    let downward = contact.normal.dot(tick.down);
    // Unequal bodies keep their true masses until the first sweeps have failed to part them.
    let is_loose = a.is_dynamic()
        && !(a.flags | b.flags)
            .intersects(BodyFlags::PILED | BodyFlags::JOINTED | BodyFlags::LOCKED_ROTATION)
        && (excess < DEEP * tolerance || deep <= SHALLOW || !is_delicate([a, b], false));
    let is_unequal =
        a.is_dynamic() && !is_loose && pair.is(PairFlags::DELICATE) && contact.is_loaded();
    let is_stacked = !is_unequal && is_stacked(contact, [a, b], downward);
    #[cfg(feature = "joints")]
    let before = [a.motion.offset.linear, b.motion.offset.linear];
    let push = if is_unequal {
        separate_unequal(contact, [a, b], wanted, downward)
    } else if is_stacked {
        let shares = if downward < 0.0 {
            [LOWER_SHARE, 1.0]
        } else {
            [1.0, LOWER_SHARE]
        };
        separate_by(contact, [a, b], shares, wanted)
    } else {
        contact.separate(&mut a.motion, &mut b.motion, wanted)
    };
    #[cfg(feature = "joints")]
    if a.is_barrier() && !b.is_jointed() {
        super::mechanisms::keep_orbit(b, a, before[1]);
    } else if b.is_barrier() && a.is_dynamic() && !a.is_jointed() {
        super::mechanisms::keep_orbit(a, b, before[0]);
    }
    if is_loose {
        keep_angular_momentum([a, b], contact.normal * push, tolerance);
    } else if a.is_dynamic()
        && !is_stacked
        && !a.is_jointed()
        && !b.is_jointed()
        && contact.is_loaded()
        && contact.normal.cross(tick.down).abs() > LEVEL
    {
        // The lower body would mostly be pressed into what it stands on, so both are lifted by a
        // share of that (shock propagation).
        let pressed =
            push * min(a.motion.inverse_mass, b.motion.inverse_mass) * downward * downward;
        let lift = tick.down * (-LIFT * pressed);
        a.motion.offset.linear += lift;
        b.motion.offset.linear += lift;
    }
    let is_deep = excess > deep * tolerance;
    if is_deep {
        contacts::mark([a, b], BodyFlags::HOT);
    }
    is_deep
}

/// Takes back the angular momentum that two bodies got by being moved apart with a `push`, in kg m, as they
/// slid past each other. It comes out of their spins, which costs the least energy. But nothing need ever
/// stop a ball's spin, so there it would pile up: it comes out of their orbit instead.
#[inline(always)]
fn keep_angular_momentum([a, b]: [&mut BodyRecord; 2], push: Vec2, tolerance: f32) {
    let gained = push.cross(b.motion.velocity.linear - a.motion.velocity.linear);
    if min(a.lever, b.lever) > tolerance {
        let spin = gained / (a.inertia + b.inertia);
        a.motion.velocity.angular -= spin;
        b.motion.velocity.angular -= spin;
    } else {
        let (span, least) = (b.center() - a.center(), MAX_CORRECTION * tolerance);
        let impulse = span.perp() * (gained / max(span.length_squared(), least * least));
        a.motion.velocity.linear += impulse * a.motion.inverse_mass;
        b.motion.velocity.linear -= impulse * b.motion.inverse_mass;
    }
}

/// Parts two bodies as if they weighed the same, since the lighter would only be pressed into what
/// is behind it. A barrier does not give way to a loose body that lies on it: a kink in a taut
/// bridge would hold energy.
#[inline(always)]
fn separate_unequal(
    contact: &Contact,
    [a, b]: [&mut BodyRecord; 2],
    wanted: [f32; 2],
    downward: f32,
) -> f32 {
    let heavier = max(a.mass, b.mass);
    let shares = [(&*a, &*b, -downward), (&*b, &*a, downward)].map(|(own, other, lowness)| {
        let is_bearing = own.is_barrier() && !other.is_jointed() && lowness > 0.0;
        if is_bearing { 0.0 } else { own.mass / heavier }
    });
    #[cfg(feature = "joints")]
    {
        super::mechanisms::note_lift(a, b);
        super::mechanisms::note_lift(b, a);
    }
    separate_by(contact, [a, b], shares, wanted)
}

/// Parts two bodies that give way by these `shares` of how they would.
#[inline(never)]
fn separate_by(
    contact: &Contact,
    [a, b]: [&mut BodyRecord; 2],
    shares: [f32; 2],
    wanted: [f32; 2],
) -> f32 {
    let (mut first, mut second) = (a.motion.yielding(shares[0]), b.motion.yielding(shares[1]));
    let push = contact
        .between(&first, &second)
        .separate(&mut first, &mut second, wanted);
    (a.motion.offset, b.motion.offset) = (first.offset, second.offset);
    push
}

/// Whether one loose body lies on another in a pile that is settling.
#[inline]
fn is_stacked(contact: &Contact, [a, b]: [&BodyRecord; 2], downward: f32) -> bool {
    (a.flags & b.flags).contains(BodyFlags::PILED | BodyFlags::SETTLING)
        && !(a.is_jointed() || b.is_jointed())
        && contact.is_loaded()
        && downward.abs() > STACKED
}
