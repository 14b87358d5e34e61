//! Paying for the height that removing overlap gives. A ball on a bridge would else bounce ever higher,
//! and a wrecking ball would climb on the sticks that it has caught. Likewise, a drum would be slowed by its load.

use crate::math::{Vec2, max};
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::step::Tick;

/// Takes note that a body is being moved out of another, which may be a barrier.
#[inline]
pub(in crate::step) fn note_lift(body: &mut BodyRecord, link: &BodyRecord) {
    if link.is_barrier() && !body.is_jointed() {
        body.flags |= BodyFlags::LIFTED;
        if link.is_lively() {
            body.flags |= BodyFlags::TOSSED;
        }
    }
}

/// Makes a body pay with its speed for a `shift` out of an overlap, if it is loose and leaves a barrier,
/// or is a lively link. Returns how much of that it may go: a lively barrier lifts it no further than it
/// can pay for.
#[inline]
pub(in crate::step) fn charge_for_lift(body: &mut BodyRecord, shift: Twist, tick: &Tick) -> Twist {
    if !body.is(BodyFlags::LIFTED) && !body.is_lively() {
        return shift;
    }
    let is_tossed = body.is(BodyFlags::TOSSED);
    body.flags -= BodyFlags::LIFTED | BodyFlags::TOSSED;
    let energy = body.energy_of_lift(shift.linear, tick.gravity);
    let unpaid = body.pay(max(energy, 0.0));
    if unpaid > 0.0 && is_tossed {
        let lift = tick.down * tick.down.dot(shift.linear);
        shift - Twist::new(lift * (unpaid / energy), 0.0)
    } else {
        shift
    }
}

/// Keeps a loose body's angular momentum about a `drum` that it has just been moved inwards in, `from` an
/// offset. It goes straight in each sub-step, and so sinks into a wall that goes round.
#[inline(never)]
pub(in crate::step) fn keep_orbit(body: &mut BodyRecord, drum: &BodyRecord, from: Vec2) {
    let (shift, span) = (
        body.motion.offset.linear - from,
        body.center() - drum.center(),
    );
    if shift.dot(span) < 0.0 && span.length_bound() > body.lever {
        let gained = shift.cross(body.motion.velocity.linear - drum.motion.velocity.linear);
        body.motion.velocity.linear -= span.perp() * (gained / span.length_squared());
    }
}
