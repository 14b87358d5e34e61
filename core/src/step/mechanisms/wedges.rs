//! Letting a body give that is wedged in a turning mechanism.
//!
//! Its contacts were found at different times, and links end a sub-step with velocities that lean inwards.
//! So the walls of the wedge seem to close, though they do not. No squeeze can stop that, and the impulses
//! would grow until their errors flung the body. Beyond any load that its motion explains, such a contact
//! may therefore close as fast as it can seem to.

use crate::math::{Vec2, clamp, max, min};
use crate::solver::{BodyRecord, Contact};
use crate::step::Tick;
use crate::step::collider::tolerance;
use crate::step::collision_world::CollisionWorld;
use crate::step::detect::CONTACT_BUDGET;
use crate::store::PairLink;

/// A push is a squeeze from this many times the heavier body's weight and centrifugal force.
const SQUEEZE: f32 = 5.0;
/// The most that it gives, as a multiple of the error. Friction may bear most of a squeeze.
const MOST_GIVE: f32 = 3.0;
/// In rad/s. A slower link does not turn.
const STILL: f32 = 0.003;
/// Added to the coefficients of friction. What all but locks is as hard to solve as what does.
const MARGIN: f32 = 0.2;

/// How fast a link's contact may close beyond its gap, in m/s.
#[inline]
pub(super) fn give(contact: &Contact, [a, b]: [&BodyRecord; 2], tick: &Tick) -> f32 {
    let turn_together = a.motion.velocity.angular * b.motion.velocity.angular > 0.0;
    if turn_together && a.is_dynamic() {
        give_while_turning(contact, [a, b], tick)
    } else {
        0.0
    }
}

#[inline(never)]
fn give_while_turning(contact: &Contact, [a, b]: [&BodyRecord; 2], tick: &Tick) -> f32 {
    let [first, second] = [a, b].map(|it| it.motion.velocity);
    let spin = min(first.angular.abs(), second.angular.abs());
    let speed = max(first.linear.length_bound(), second.linear.length_bound());
    let acceleration = tick.gravity.length_bound() + spin * speed;
    let explained = SQUEEZE * max(a.mass, b.mass) * acceleration * tick.substep;
    if contact.push <= explained {
        return 0.0;
    }
    let span = (b.center() - a.center()).length_bound();
    let outdated = CONTACT_BUDGET * tolerance([a, b]) + spin * tick.substep * span;
    spin * outdated * clamp(contact.push / explained - 1.0, 0.0, MOST_GIVE)
}

/// A turning link, where something loose or of another mechanism presses on it.
pub(super) struct Jaw {
    root: u16,
    /// Out of the link.
    normal: Vec2,
    friction: f32,
    /// The centre of what presses on it.
    load: Vec2,
}

impl Jaw {
    #[inline(never)]
    pub fn at(world: &CollisionWorld<'_>, link: PairLink) -> Option<Self> {
        let (pair, contact) = world.pairs.peek_contact(link)?;
        let [a, b] = pair.key.bodies_in(world.bodies.records);
        let (own, other, sign) = if a.is_barrier() || !b.is_jointed() {
            (a, b, 1.0)
        } else {
            (b, a, -1.0)
        };
        let turns = own.is_jointed() && own.motion.velocity.angular.abs() > STILL;
        (turns && a.is_dynamic()).then(|| Self {
            root: own.root,
            normal: contact.normal * sign,
            friction: contact.friction(),
            load: other.center(),
        })
    }

    /// Whether the two are of one mechanism, and their cones of friction let them push against each other. A
    /// link that is only caught between two loads is no wedge.
    #[inline]
    pub fn opposes(&self, other: &Self) -> bool {
        let squared = (self.friction + MARGIN) * (other.friction + MARGIN);
        let face_each_other = (other.load - self.load).dot(self.normal - other.normal) >= 0.0;
        self.root == other.root
            && face_each_other
            && self.normal.dot(other.normal) * (squared + 1.0) < squared - 1.0
    }
}
