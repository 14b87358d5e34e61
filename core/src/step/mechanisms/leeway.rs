//! How much faster than its gap allows a link's contact may close.

use crate::solver::{BodyRecord, Contact};
use crate::step::Tick;
use crate::step::thresholds::JOINTED_IMPACT_SPEED;

/// Adds to the speeds at which a contact's points are `allowed` to approach, if it has a link.
#[inline]
pub(in crate::step) fn add_leeway(
    allowed: &mut [f32; 2],
    contact: &Contact,
    [a, b]: [&BodyRecord; 2],
    tick: &Tick,
) {
    if a.is_jointed() || b.is_jointed() {
        let [first, second] = leeway(contact, [a, b], tick);
        *allowed = [allowed[0] + first, allowed[1] + second];
    }
}

/// In m/s, for each point.
///
/// A link moves by its mean velocity. One that began the sub-step leaving the contact has opened the gap by
/// the time that a spring brings it back, so it may end the sub-step coming as fast as it went. To stop it
/// would be to push on it from afar, which creates energy.
#[inline(never)]
fn leeway(contact: &Contact, [a, b]: [&BodyRecord; 2], tick: &Tick) -> [f32; 2] {
    let give = super::wedges::give(contact, [a, b], tick);
    let partings = contact.at_points(a.start_velocity(), b.start_velocity());
    partings.map(|parting| {
        give + if parting > JOINTED_IMPACT_SPEED {
            parting
        } else {
            0.0
        }
    })
}
