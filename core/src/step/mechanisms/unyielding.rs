//! Blows that a mechanism cannot give way to as its joints, just as they lie, would let it.
//!
//! A link with no slack takes one as a wall would. One that would be levered into a whirl takes it with
//! its joints locked.

use super::Mechanisms;
use crate::joint::Hold;
use crate::limits::MAX_SPIN;
use crate::math::{max, min};
use crate::solver::{BodyRecord, Twist};
use crate::step::blow::Blow;
use crate::step::collision_world::CollisionWorld;
use crate::step::thresholds::IMPACT_SPEED;
use crate::store::Bodies;

/// A link is taut if a blow would use up its slack within this many sub-steps.
const TAUT_SUBSTEPS: f32 = 2.0;
/// It is not if it has more slack than this share of its reach, which would show.
const VISIBLE_SLACK: f32 = 0.5;
/// One that takes up less than this share of a blow's speed is held by its joints as they lie.
const FIRM: f32 = 0.005;
/// Radians. A sub-step cannot follow a link that turns further.
const MAX_TURN: f32 = 2.0;
/// A link whose ends would whirl this many times as fast as a blow came is levered by it.
const LEVERED: f32 = 8.0;

/// Which body of a struck pair is taut, and what holds it.
#[derive(Clone, Copy)]
pub(in crate::step) struct Taut {
    pub side: usize,
    /// How fast the other body comes at it, as seen from its mounts, in m/s.
    pub speed: f32,
    hold: Hold,
}

impl Mechanisms<'_> {
    /// Finds a body that has too little slack for `scale` times the `changes` of velocity that a
    /// blow would make.
    #[inline(never)]
    pub fn find_taut(
        &mut self,
        bodies: &mut Bodies<'_>,
        blow: &Blow,
        changes: [Twist; 2],
        scale: f32,
    ) -> Option<Taut> {
        let (contact, ends) = (&blow.contact, blow.pair.key.body_indices());
        (0..2).find_map(|side| {
            let (link, other) = (&bodies[ends[side]], &bodies[ends[1 - side]]);
            let is_own = other.is_jointed() && other.root == link.root;
            if !link.is_barrier() || is_own || !other.is_dynamic() {
                return None;
            }
            let (direction, arm) = contact.line_of_push(side);
            let (_, other_arm) = contact.line_of_push(1 - side);
            let yielding = scale * direction.dot(changes[side].at(arm));
            let coming = direction.dot(blow.velocities[1 - side].at(other_arm));
            let going = direction.dot(blow.velocities[side].at(arm)) + yielding;
            let way = min(
                min(coming, going) * TAUT_SUBSTEPS * self.tick.substep,
                VISIBLE_SLACK * link.lever,
            );
            if yielding < FIRM * blow.speed || way <= 0.0 {
                return None;
            }
            let root = link.root.into();
            let mechanism = self.with_root(bodies.records, root);
            let hold = mechanism.hold(ends[side], arm, direction, way)?;
            Some(Taut {
                side,
                speed: coming,
                hold,
            })
        })
    }

    /// Adds what holds a link against `scale` times a blow to the joints' mean forces.
    #[inline(never)]
    pub fn record_hold(&mut self, bodies: &mut Bodies<'_>, blow: &Blow, scale: f32) {
        if let Some(Taut { side, hold, .. }) = &blow.taut {
            let root = blow.pair.key.bodies_in(bodies.records)[*side].root.into();
            let push = blow.contact.push * scale / self.tick.length;
            self.with_root(bodies.records, root).record_hold(hold, push);
        }
    }
}

impl Blow {
    /// Aims the blow at a taut link as if that stood still. What was too slow to bounce off the link
    /// as it gave way may be fast enough now.
    #[inline(never)]
    pub(in crate::step) fn meet_as_wall(&mut self, world: &CollisionWorld<'_>, taut: Taut) {
        (self.taut, self.velocities[taut.side]) = (Some(taut), Twist::ZERO);
        self.speed = taut.speed;
        let mixture = world.mixture(&self.pair);
        if taut.side == 0 {
            self.velocities[0].linear = mixture.surface_velocity(self.contact.normal);
        }
        if self.speed > max(world.tick.settings.bounce_threshold, IMPACT_SPEED) {
            self.restitution = Some(mixture.restitution);
        }
    }

    /// Locks the joints if `scale` times the blow would lever a link to a spin that a sub-step cannot
    /// follow, as it can beside a hinge or near a dead point. Most of the energy would be lost with
    /// that spin. Returns whether it did.
    #[inline(never)]
    pub(in crate::step) fn lock_if_overspun(
        &mut self,
        world: &CollisionWorld<'_>,
        scale: f32,
    ) -> bool {
        let most = min(MAX_TURN / world.tick.substep, MAX_SPIN);
        let [a, b] = self.pair.key.bodies_in(world.bodies.records);
        let pace = min(self.speed, drive(world, a, b) + drive(world, b, a));
        let mut reached = (0..).map_while(|place| world.bodies.queue.get(place));
        self.is_locked = reached.any(|index| {
            let body = &world.bodies[index];
            let spin = (body.motion.velocity.angular + scale * body.scratch.angular).abs();
            // A free mechanism that is locked still gives way as a whole, so it needs no lever.
            let is_levered =
                spin * body.lever > LEVERED * pace || (spin > MAX_SPIN && !body.is_barrier());
            body.is_jointed() && spin > max(most, body.motion.velocity.angular.abs()) && is_levered
        });
        self.is_locked
    }
}

/// The speed with which a body drives a blow on an `other`, in m/s. A light link that rattles against a
/// heavy body comes far faster than that.
#[inline(never)]
fn drive(world: &CollisionWorld<'_>, body: &BodyRecord, other: &BodyRecord) -> f32 {
    if !body.is_jointed() {
        return body.extent(body.motion.velocity);
    }
    let root = &world.bodies[body.root.into()];
    let share = if other.is_dynamic() {
        min(root.mass / other.mass, 1.0)
    } else {
        1.0
    };
    share * root.extent(root.motion.velocity)
}
