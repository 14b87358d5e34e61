//! The events that tell of blows.

use super::Output;
use super::collision_world::CollisionWorld;
use super::touches::{begin, begin_event, queue_watched};
use crate::math::{Vec2, max};
use crate::solver::{BodyFlags, BodyRecord, Contact};
use crate::store::{NO_PAIR, Pair, PairFlags, ShapeFlags};
use crate::{Event, EventKind};

/// The share of the bounce threshold from which a jolt is a hit if it follows an impact, or its impulse
/// is a hit's: a heavy body is stopped through a light one over several sub-steps.
const AFTERSHOCK: f32 = 0.1;

/// Reports that a contact took `scale` times its impulse in a blow.
#[inline(never)]
pub(super) fn hit(
    world: &mut CollisionWorld<'_>,
    output: &mut Output<'_>,
    pair: &Pair,
    contact: &Contact,
    point: Vec2,
    scale: f32,
    speed: f32,
) {
    if world.collider.either_is(pair.key, ShapeFlags::EVENTS) {
        let event = Event {
            impulse: contact.push * scale,
            speed,
            ..begin_event(world, pair.key, point, contact.normal)
        };
        begin(world, output, pair.key, event);
        (output.sink)(Event {
            kind: EventKind::Hit,
            ..event
        });
    }
}

/// Reports the blows that the sweeps have just taken, because no impact did.
#[inline(never)]
pub(super) fn hit_in_sweeps(world: &mut CollisionWorld<'_>, output: &mut Output<'_>) {
    let tick = world.tick;
    queue_watched(world);
    let jolt = |body: &BodyRecord| {
        let change = body.motion.velocity - body.scratch;
        let is_plain = body.is_dynamic() && !body.is_jointed();
        if is_plain {
            (change.linear + tick.gravity * (body.gravity_scale * tick.substep)).length_bound()
        } else {
            0.0
        }
    };
    while let Some(body) = world.bodies.queue.take_last() {
        let mut link = world.bodies[body].first_pair;
        while let Some((&pair, &contact)) = world.pairs.peek_contact(link)
            && pair.key.owner() == body
        {
            link = pair.next_of_owner();
            let [a, b] = pair.key.bodies_in(world.bodies.records);
            let speed = max(jolt(a), jolt(b));
            let threshold = tick.settings.bounce_threshold;
            let was_struck = a.is_dynamic() && (a.flags | b.flags).contains(BodyFlags::PINCHED);
            let is_blow = speed > threshold
                || (speed > AFTERSHOCK * threshold
                    && (was_struck || contact.load_speed() > 2.0 * threshold));
            if pair.is(PairFlags::WATCHED) && contact.is_loaded() && is_blow {
                let next = world.pairs.peek(link).map(|next| next.key);
                hit_support(world, output, &pair, &contact, 1.0, speed);
                link = next.map_or(NO_PAIR, |next| world.pairs.find(world.bodies.records, next));
            }
        }
    }
}

/// The same as [`hit`], at the contact's centre of pressure.
pub(super) fn hit_support(
    world: &mut CollisionWorld<'_>,
    output: &mut Output<'_>,
    pair: &Pair,
    contact: &Contact,
    scale: f32,
    speed: f32,
) {
    let owner = &world.bodies[pair.key.owner()];
    let point = owner.base.position + owner.motion.offset.linear + contact.center_of_pressure();
    hit(world, output, pair, contact, point, scale, speed);
}
