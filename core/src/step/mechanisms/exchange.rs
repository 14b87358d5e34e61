//! The energy that passes between a mechanism and what it touches in a sub-step.

use crate::joint::Exchange;
use crate::math::{max, min};
use crate::solver::{BodyFlags, BodyRecord, Contact, Twist};
use crate::step::Tick;
use crate::step::blow::ELASTIC_RESTITUTION;
use crate::step::thresholds::centripetal;
use crate::store::{PairLink, Pairs, Shapes};

/// In m/s. What the sweeps leave of a rider's speed against its link.
const CREEP: f32 = 1e-3;
/// A link is fast at this many times the bounce threshold.
const PRESSING: f32 = 3.0;
/// A bounce adds at most this many times what a dead blow did to a link. The rest is a lighter loose body's, and
/// would give the link momentum from nowhere.
const BOUNCE_GAIN: f32 = 3.0;

/// The work that a jointed body's contacts do on it in this sub-step, in joules, less any that they
/// create. They do if they push where the mechanism was parting from them as the sub-step began. A
/// conveyor may, since it is driven.
///
/// The sweeps take a blow that the joints bring about as a dead one, so what an elastic material would
/// have given back counts as work too. Its mechanism's riders must be in the queue.
#[inline(never)]
pub(super) fn work_of_contacts(
    pairs: &Pairs<'_>,
    shapes: &Shapes<'_>,
    bodies: &[BodyRecord],
    index: usize,
    tick: &Tick,
) -> Exchange {
    let (own, mut link) = (&bodies[index], bodies[index].first_pair);
    let own_mean = (own.motion.velocity + own.scratch) * 0.5;
    let mut sum = Exchange::default();
    while let Some(pair) = pairs.peek(link) {
        let contact = pairs.peek_contact(link).map(|(_, contact)| contact);
        if contact.map_or(pair.touches(), Contact::is_loaded) {
            let (ends, side) = (pair.key.bodies_in(bodies), pair.key.side_of(index));
            let (other, mixture) = (ends[1 - side], shapes.mixture(pair.key));
            let mut kept = kept_share(mixture.restitution);
            let partner = Partner::of(other, own, bodies, tick);
            let mut means = [partner.mean_velocity; 2];
            means[side] = own_mean;
            let impulses = impulses(pairs, link, ends);
            let works = [0, 1].map(|end| impulses[end].dot(means[end]));
            let absorbed = contact.map_or(0.0, |it| -it.normal_work(means[0], means[1]));
            let least = contact.map_or(0.0, |it| 0.5 * it.push * tick.settings.bounce_threshold);
            let is_rider = other.is(BodyFlags::QUEUED) && !other.is_jointed();
            // A fast link that presses on something gives it many slow blows for one fast one.
            let presses = (is_rider && own.is_barrier())
                || own.extent(own_mean) > PRESSING * tick.settings.bounce_threshold;
            let is_dead = absorbed <= least && !(other.is_dynamic() && presses);
            if is_dead || !partner.is_known {
                kept = 0.0;
            }
            let gain = works[0] + works[1];
            // In a wedge, friction gives back what the push seems to take.
            let mut taken = max(min(absorbed, -gain), 0.0);
            if other.is_dynamic() && !other.is_jointed() && other.mass < own.mass {
                taken = min(taken, BOUNCE_GAIN * works[side].abs());
            }
            let rebound = partner.share * kept * taken;
            // What a rider loses by creeping is as false as a gain, and a long swing would show it.
            let creep = contact.map_or(0.0, |it| f32::from(is_rider) * CREEP * it.push);
            let is_false = mixture.surface_speed == 0.0 && gain > -creep;
            let created = f32::from(is_false) * partner.share * gain;
            if centripetal(own, other, tick) > 0.0 {
                sum.swung[0] += max(created, 0.0);
                sum.swung[1] += partner.share * max(-gain, 0.0);
            }
            let done = works[side] + rebound - created;
            (sum.rebound, sum.created) = (sum.rebound + rebound, sum.created + created);
            sum.impulse += impulses[side];
            sum.is_walled |= other.is_fixed();
            (sum.work, sum.dead) = (sum.work + done, sum.dead + done * (1.0 - kept));
            if is_rider {
                sum.to_riders += (done - gain) * (1.0 - kept);
            }
        }
        link = pair.next_of(index);
    }
    sum
}

/// The body on the other side of a link's contact.
struct Partner {
    /// Over this sub-step.
    mean_velocity: Twist,
    /// Whether that is exact enough to tell what a blow took.
    is_known: bool,
    /// The share of the contact's gain or loss that the link answers for. Of two mechanisms, the first
    /// answers for all.
    share: f32,
}

impl Partner {
    #[inline(always)]
    fn of(body: &BodyRecord, link: &BodyRecord, bodies: &[BodyRecord], tick: &Tick) -> Self {
        let velocity = body.motion.velocity;
        let mut partner = Self {
            mean_velocity: velocity,
            is_known: true,
            share: 1.0,
        };
        if body.is_jointed() && bodies[usize::from(body.root)].is(BodyFlags::STIFFENED) {
            partner.mean_velocity = (velocity + body.scratch) * 0.5;
            partner.share = if body.root == link.root { 0.5 } else { 1.0 };
        } else if body.is_jointed() && body.is(BodyFlags::AWAKE) {
            // Its mechanism has ended the sub-step, and left its acceleration in its scratch.
            partner.mean_velocity = velocity - body.scratch * (0.5 * tick.substep);
            partner.share = f32::from(!body.is(BodyFlags::BOOKED));
        } else if body.is_jointed() || body.is(BodyFlags::DRIVEN) {
            partner.is_known = false;
        } else if body.is_dynamic() {
            let start = body.scratch - body.steady_acceleration(tick.gravity) * tick.substep;
            partner.mean_velocity = (velocity + start) * 0.5;
        }
        partner
    }
}

/// The share of what a dead blow takes that a material is owed.
#[inline]
fn kept_share(restitution: f32) -> f32 {
    if restitution >= ELASTIC_RESTITUTION {
        min(restitution * restitution, 1.0)
    } else {
        0.0
    }
}

/// What a pair has given each of its bodies in this sub-step.
#[inline(never)]
pub(super) fn impulses(pairs: &Pairs<'_>, link: PairLink, [a, b]: [&BodyRecord; 2]) -> [Twist; 2] {
    if let Some((_, contact)) = pairs.peek_contact(link) {
        contact.impulses()
    } else {
        let on_b = pairs.impulse(link);
        [a.reaction_to(b, on_b), on_b]
    }
}
