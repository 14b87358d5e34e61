//! Which approaches call for an impact, and which the sweeps can stop.

use super::Tick;
use super::collider::TOUCHING;
use crate::math::{max, min};
use crate::solver::{BodyFlags, BodyRecord, Contact};

/// In m/s. Slower approach is rounding error, even where everything bounces.
pub(super) const ROUNDING_SPEED: f32 = 1e-4;
/// In m/s. The sweeps can stop a body this fast against one of its own mass.
pub(super) const IMPACT_SPEED: f32 = 1.0;
/// In m/s. They can stop a jointed body this fast.
pub(super) const JOINTED_IMPACT_SPEED: f32 = 0.5;
/// In m/s. They can stop any body this fast.
pub(super) const LEAST_IMPACT_SPEED: f32 = 0.1;
/// In m/s. A fast body that met several facets in one sweep would lose more than each takes.
pub(super) const GRAZING_SPEED: f32 = 0.05;
/// In m/s. A link that is struck more gently passes no bounce on.
pub(super) const ECHO_SPEED: f32 = 0.02;
/// The sweeps pass a load on to a body this many times lighter too slowly.
pub(super) const MISMATCH: f32 = 4.0;

/// Whether a pair is one in which the sweeps cannot be left even a slow approach: it is fast, or one
/// body is much the lighter. A jointed body may have any mass behind it.
#[inline]
pub(super) fn is_delicate([a, b]: [&BodyRecord; 2], is_fast: bool) -> bool {
    is_fast || is_mismatched([a, b]) || a.is_jointed() || b.is_jointed()
}

/// Whether one of two dynamic bodies is much the lighter.
#[inline]
pub(super) fn is_mismatched([a, b]: [&BodyRecord; 2]) -> bool {
    a.is_dynamic() && max(a.mass, b.mass) > MISMATCH * min(a.mass, b.mass)
}

/// The lighter body's mass over the heavier's, or 1 against a wall.
#[inline]
pub(super) fn mass_ratio([a, b]: [&BodyRecord; 2]) -> f32 {
    if a.is_dynamic() {
        min(
            a.mass * b.motion.inverse_mass,
            b.mass * a.motion.inverse_mass,
        )
    } else {
        1.0
    }
}

/// The approach speed above which a pair bounces. What a loaded contact has left over from the
/// sweeps is no bounce, however low the threshold is set.
#[inline]
pub(super) fn bounce_speed(contact: &Contact, tick: &Tick) -> f32 {
    max(
        tick.settings.bounce_threshold,
        min(2.0 * contact.load_speed(), IMPACT_SPEED) + ROUNDING_SPEED,
    )
}

/// The approach speed above which a pair has an impact, with a bounce or without.
#[inline(never)]
pub(super) fn impact_speed(
    contact: &Contact,
    [a, b]: [&BodyRecord; 2],
    is_fast: bool,
    tick: &Tick,
) -> f32 {
    let mut manageable = IMPACT_SPEED;
    if is_fast && !contact.is_loaded() {
        manageable = GRAZING_SPEED;
    } else if a.is_jointed() || b.is_jointed() {
        manageable = JOINTED_IMPACT_SPEED;
    }
    let ratio = mass_ratio([a, b]);
    manageable = min(
        manageable,
        max(MISMATCH * IMPACT_SPEED * ratio * ratio, LEAST_IMPACT_SPEED),
    );
    min(bounce_speed(contact, tick), manageable) + chord_speed([a, b], tick)
}

/// The acceleration in m/s² with which a barrier's `link` swings a `load` round, if that is what presses them
/// together rather than gravity. It is zero otherwise.
#[inline(never)]
pub(super) fn centripetal(link: &BodyRecord, load: &BodyRecord, tick: &Tick) -> f32 {
    let acceleration =
        link.motion.velocity.angular.abs() * load.motion.velocity.linear.length_bound();
    let is_swung =
        link.is_barrier() && link.is_swinging() && acceleration > tick.gravity.length_bound();
    f32::from(is_swung) * acceleration
}

/// How fast a loose body that a link swings round seems to come at that link, in m/s. It goes along a chord, which
/// leads inwards of the link's circle at first, and back out at the end.
#[inline]
pub(super) fn chord_speed([a, b]: [&BodyRecord; 2], tick: &Tick) -> f32 {
    let (link, load) = if a.is_jointed() { (a, b) } else { (b, a) };
    if link.is_jointed() && !load.is(BodyFlags::FLYING | BodyFlags::JOINTED) {
        0.5 * tick.substep * centripetal(link, load, tick)
    } else {
        0.0
    }
}

/// Whether a pair touches, and approached at no more than `least` m/s as the sub-step began.
#[inline(never)]
pub(super) fn began_at_rest(contact: &Contact, [a, b]: [&BodyRecord; 2], least: f32) -> bool {
    let gaps = contact.gaps(a.motion.offset, b.motion.offset);
    let speeds = contact.at_points(a.start_velocity(), b.start_velocity());
    min(gaps[0], gaps[1]) <= TOUCHING && -min(speeds[0], speeds[1]) <= least
}

/// Whether both bodies may have another impact in this sub-step.
#[inline]
pub(super) fn has_impacts_left([a, b]: [&BodyRecord; 2], tick: &Tick) -> bool {
    a.impacts.max(b.impacts) < tick.settings.max_impacts
        && !(a.flags | b.flags).intersects(BodyFlags::HALTED)
}
