//! Applying the impulses of the last sub-step again, as the first guess for this one.

use super::contacts::{self, Visit};
use crate::rolled::Rolled;
use crate::solver::{BodyRecord, Twist};
use crate::store::{Bodies, Detail, PairFlags, Pairs};

#[inline(never)]
pub(super) fn warm_start(bodies: &mut Bodies<'_>, pairs: &mut Pairs<'_>) {
    contacts::visit_cached(
        bodies,
        pairs,
        |Visit {
             contact,
             bodies: [a, b],
             ..
         }| {
            if contact.is_loaded() {
                contact.apply(&mut a.motion, &mut b.motion);
            }
        },
    );
    if pairs.ledger.count(Detail::Impulse) > 0 {
        apply_bare_impulses(bodies, pairs);
    }
}

/// Does the same for the pairs that had room for their impulse, but not for their contact.
#[cold]
fn apply_bare_impulses(bodies: &mut Bodies<'_>, pairs: &mut Pairs<'_>) {
    let (awake, records, _) = bodies.split();
    for body in awake.rolled() {
        let mut link = records[body].first_pair;
        while let Some((pair, tail)) = pairs.entry(link)
            && pair.touches()
            && pair.key.owner() == body
        {
            link = pair.next_of_owner;
            if pair.is(PairFlags::IMPULSE)
                && let (Some(impulse), Some(bodies)) =
                    (tail.impulse(), pair.key.bodies_in_mut(records))
            {
                apply_impulse(*impulse, bodies);
            }
        }
    }
}

/// Applies an impulse to b, and to a what keeps both momenta.
#[inline(always)]
fn apply_impulse(Twist { linear, angular }: Twist, [a, b]: [&mut BodyRecord; 2]) {
    let span = a.span_to(b, [a.motion.offset.linear, b.motion.offset.linear]);
    a.motion.velocity -= a.motion.response(linear, angular + span.cross(linear));
    b.motion.velocity += b.motion.response(linear, angular);
}
