//! What one impact does to all that it reaches.
//!
//! A struck body is seldom free: it has joints, or rests on others. Its share of the impulse is
//! passed on through those, as a [wave](super::wave). That yields a change of velocity for every body
//! reached, and so the mass that the impact really meets. All of it is then scaled, so that the struck pair
//! parts as its material says and no energy is gained. A mechanism may prove unable to give way like that,
//! and the blow is then aimed again: see `mechanisms::unyielding`.
//!
//! None of this is stored in the contacts. A blow is not a load, and warm-starting it would throw
//! it back.

use super::Mechanisms;
use super::collision_world::CollisionWorld;
use super::rows::Row;
use super::wave::energies;
use crate::math::{max, min};
use crate::rolled::Rolled;
use crate::solver::{BodyRecord, Contact, Motion, Twist};
use crate::store::Pair;

/// How often a first blow is aimed again at most, as one limit after another takes hold.
const MAX_REVISIONS: usize = 8;
/// The same for a later one, or for any other reason.
const FEW_REVISIONS: usize = 3;
/// If the masses turn out this many times greater than those of the free bodies, the impulse is
/// aimed again with what is then known.
const MISJUDGED: f32 = 2.5;
/// If energy allows this many times less impulse than parting needs, a body is firm along the normal
/// and gives way sideways. Friction would only fling it, and is left out.
const SLIPPING: f32 = 8.0;
/// Supports can only lessen a blow's energy. If they seem to multiply it by this much, one is light
/// and has nothing behind it, and they are left to impacts of their own.
const OVERSHOT: f32 = 1.2;
/// No finite impulse parts bodies that give way this little, as a share of how free ones would.
const JAMMED: f32 = 1e-6;
/// Bodies that merely touch pass a blow on one impact at a time if they are at least this elastic,
/// as the balls of Newton's cradle do.
pub(super) const ELASTIC_RESTITUTION: f32 = 0.5;

/// An impact that is yet to be resolved.
pub(super) struct Blow {
    pub pair: Pair,
    /// As the pair lies at that instant.
    pub contact: Contact,
    pub velocities: [Twist; 2],
    /// How fast its fastest point approaches, in m/s.
    pub speed: f32,
    /// None if it is too slow to bounce, and so is no hit either.
    pub restitution: Option<f32>,
    /// Whether it is passed on to supports.
    pub leans: bool,
    pub row: Row,
    /// The seconds left in the sub-step.
    pub left: f32,
    /// What passing it on has cost so far, in the units of the budget.
    pub cost: usize,
    /// The work that its supports would do on bodies that kept their velocities, in joules, if it is elastic or
    /// has a ram.
    pub support_work: f32,
    /// Whether it has been found to reach a body that is far heavier than the next.
    pub has_ram: bool,
    #[cfg(feature = "joints")]
    pub taut: Option<super::mechanisms::Taut>,
    /// Whether the mechanisms that it reaches take it as rigid bodies.
    #[cfg(feature = "joints")]
    pub is_locked: bool,
    #[cfg(feature = "events")]
    pub point: crate::Vec2,
}

/// What a blow's impulse does to all that it reaches. Its energies are doubled.
struct Response {
    /// Of the struck pair's velocities.
    #[cfg(feature = "joints")]
    changes: [Twist; 2],
    /// How readily each of the two gives way, as a share of how it would if it were free.
    shares: [f32; 2],
    /// What it would give bodies at rest, the part of that which goes into springs, and what it would give the
    /// two if they were free.
    energy: f32,
    in_springs: f32,
    free_energy: f32,
    /// The multiples of the impulse that would take the most energy, and that would just stop the pair.
    by_energy: f32,
    by_speed: f32,
}

impl Blow {
    /// Fills the queue with the bodies that the blow reaches, and leaves a change of velocity in the
    /// scratch of each. Returns by how much to scale those, or nothing if the pair is jammed.
    #[inline(never)]
    pub fn spread(
        &mut self,
        world: &mut CollisionWorld<'_>,
        mechanisms: &mut Mechanisms<'_>,
    ) -> Option<f32> {
        let mut shares = [1.0; 2];
        for attempt in (0..=MAX_REVISIONS).rolled() {
            self.aim(world, core::mem::replace(&mut shares, [1.0; 2]));
            if !self.pass_on(world, mechanisms, &mut |_, _, _| {}) {
                return Some(1.0);
            }
            let response = self.measure(world, mechanisms);
            if response.energy < JAMMED * response.free_energy {
                return None;
            } else if attempt < FEW_REVISIONS && self.revise_supports(world, &response) {
                continue;
            }
            let scale = self.scale_for(world, &response);
            #[cfg(feature = "joints")]
            if attempt == 0
                && let Some(taut) =
                    mechanisms.find_taut(&mut world.bodies, self, response.changes, scale)
            {
                self.meet_as_wall(world, taut);
                continue;
            }
            let slips = response.by_speed > SLIPPING * response.by_energy;
            if attempt < FEW_REVISIONS && slips && self.contact.set_friction(0.0) > 0.0 {
                continue;
            }
            #[cfg(feature = "joints")]
            if attempt == 0 && scale > MISJUDGED && self.is_first(world) {
                // A motor that is too weak for all of it gives what it has before it lets go.
                let most = mechanisms.motors_can_give(&mut world.bodies);
                if (MISJUDGED..scale).contains(&most) {
                    return Some(most);
                }
            }
            #[cfg(feature = "joints")]
            if (attempt < FEW_REVISIONS || (attempt < MAX_REVISIONS && self.is_first(world)))
                && !self.is_locked
                && (mechanisms.revise_for_blow(
                    &mut world.bodies,
                    scale,
                    self.left,
                    attempt + 1 < FEW_REVISIONS,
                ) || self.lock_if_overspun(world, scale))
            {
                continue;
            }
            if attempt > 0 || scale < MISJUDGED {
                return (scale > 0.0 && scale.is_finite()).then_some(scale);
            }
            shares = response.shares;
        }
        None
    }

    /// Gives the contact the impulse that would part its bodies, if they gave way by these `shares` of how free
    /// ones would.
    #[inline(always)]
    fn aim(&mut self, world: &CollisionWorld<'_>, shares: [f32; 2]) {
        let [mut a, mut b] = [0, 1].map(|side| Motion {
            velocity: self.velocities[side],
            ..self.motion(world, side).yielding(shares[side])
        });
        self.contact = self.contact.between(&a, &b);
        self.contact
            .bounce(&mut a, &mut b, self.restitution.unwrap_or(0.0));
    }

    /// Reads off the scratches what that impulse does, once it has been passed on.
    #[inline(always)]
    fn measure(&self, world: &mut CollisionWorld<'_>, mechanisms: &mut Mechanisms<'_>) -> Response {
        let mut changes = self
            .pair
            .key
            .body_indices()
            .map(|end| world.bodies[end].scratch);
        if let Some(side) = self.taut_side() {
            changes[side] = Twist::ZERO;
        }
        let [joint_work, in_springs] = mechanisms.work_of_blow(&mut world.bodies, self.left);
        let energy = energies(world).0 + in_springs;
        let approach = -self
            .contact
            .normal_work(self.velocities[0], self.velocities[1]);
        let parting = self.contact.normal_work(changes[0], changes[1]);
        // A dead blow only gets less for that: it stops a heavy body at rest, and not at the pace of
        // light ones that rattle before it.
        let least = if self.is_elastic() { f32::MIN } else { 0.0 };
        let work = -self.work(world) - joint_work - max(self.support_work, least);
        let (mut free_energy, mut shares) = (0.0, [1.0; 2]);
        for side in (0..2).rolled() {
            let (impulse, motion) = (self.contact.impulse_on(side), self.motion(world, side));
            let free = impulse.dot(motion.response(impulse.linear, impulse.angular));
            shares[side] = max(min(impulse.dot(changes[side]) / free, 1.0), JAMMED);
            free_energy += free;
        }
        Response {
            #[cfg(feature = "joints")]
            changes,
            shares,
            energy,
            in_springs,
            free_energy,
            by_energy: work / energy,
            by_speed: approach / max(parting, 0.0),
        }
    }

    /// Changes which supports it counts on, if the `response` shows them to be wrong. Returns whether it did.
    #[inline(always)]
    fn revise_supports(&mut self, world: &mut CollisionWorld<'_>, response: &Response) -> bool {
        let has_overshot = response.energy - response.in_springs > OVERSHOT * response.free_energy;
        (self.row != Row::None && self.revise_row(world, response.free_energy))
            || (has_overshot && core::mem::take(&mut self.leans))
    }

    /// Newton's law, unless that would leave more energy than the same law does for one point.
    #[inline(always)]
    fn scale_for(&self, world: &CollisionWorld<'_>, response: &Response) -> f32 {
        let restitution = self.restitution.unwrap_or(0.0);
        let mut scale = min(response.by_energy, response.by_speed);
        if !self.contact.has_friction() && self.has_link(world) {
            // Then only the errors of a mechanism's solution set the two apart.
            scale += min(restitution, 1.0) * (response.by_energy - scale);
        }
        scale * (1.0 + restitution)
    }

    #[inline]
    pub fn bounces(&self) -> bool {
        self.restitution > Some(0.0)
    }

    #[inline]
    pub fn is_elastic(&self) -> bool {
        self.restitution >= Some(ELASTIC_RESTITUTION)
    }

    /// Which of its bodies takes it as a wall would, for lack of slack.
    #[inline]
    pub fn taut_side(&self) -> Option<usize> {
        #[cfg(feature = "joints")]
        return self.taut.map(|taut| taut.side);
        #[cfg(not(feature = "joints"))]
        None
    }

    /// Whether it is the first that its bodies have had in this sub-step.
    #[cfg(feature = "joints")]
    #[inline]
    fn is_first(&self, world: &CollisionWorld<'_>) -> bool {
        let [a, b] = self.pair.key.bodies_in(world.bodies.records);
        a.impacts == 0 && b.impacts == 0
    }

    /// How readily one of its bodies gives way by itself.
    #[inline]
    fn motion(&self, world: &CollisionWorld<'_>, side: usize) -> Motion {
        if self.taut_side() == Some(side) {
            Motion::default()
        } else {
            world.bodies[self.pair.key.body_indices()[side]].motion
        }
    }

    /// The work that the blow would do on bodies that kept their velocities, in joules.
    #[inline(never)]
    fn work(&self, world: &CollisionWorld<'_>) -> f32 {
        let [a, b] = [0, 1].map(|side| {
            let body = &world.bodies[self.pair.key.body_indices()[side]];
            if body.is_dynamic() && self.taut_side() != Some(side) && self.has_link(world) {
                self.working_velocity(world, body)
            } else {
                self.velocities[side]
            }
        });
        self.contact.work(a, b)
    }

    /// The velocity on which the blow does work. What joints have added since the impact stays. Beside a
    /// link, the blow also pays for the height that it gives a body in the time left.
    #[inline(never)]
    pub(super) fn working_velocity(&self, world: &CollisionWorld<'_>, body: &BodyRecord) -> Twist {
        let mut velocity = body.motion.velocity;
        if body.is_dynamic() && self.has_link(world) {
            velocity -= body.steady_acceleration(world.tick.gravity) * self.left;
        }
        velocity
    }

    #[inline]
    fn has_link(&self, world: &CollisionWorld<'_>) -> bool {
        let [a, b] = self.pair.key.bodies_in(world.bodies.records);
        a.is_jointed() || b.is_jointed()
    }

    /// Sends the hits of the blow, and of each support that took a part of it.
    #[cfg(feature = "events")]
    #[inline(never)]
    pub fn report(
        &mut self,
        world: &mut CollisionWorld<'_>,
        mechanisms: &mut Mechanisms<'_>,
        output: &mut super::Output<'_>,
        scale: f32,
    ) {
        use super::hits::{hit, hit_support};
        use crate::solver::BodyFlags;
        use crate::store::PairFlags;

        let [a, b] = self.pair.key.bodies_in(world.bodies.records);
        let is_aftershock = b.impacts > 0 && (a.impacts > 0 || !a.is_dynamic());
        if self.restitution.is_none() && !is_aftershock {
            return;
        }
        if self.pair.is(PairFlags::WATCHED) {
            hit(
                world,
                output,
                &self.pair,
                &self.contact,
                self.point,
                scale,
                self.speed,
            );
        }
        let mut queued = (0..).map_while(|place| world.bodies.queue.get(place));
        if queued.any(|body| world.bodies[body].is(BodyFlags::WATCHED)) {
            let speed = self.speed;
            self.pass_on(world, mechanisms, &mut |world, pair, contact| {
                if pair.is(PairFlags::WATCHED) {
                    hit_support(world, output, pair, contact, scale, speed);
                }
            });
        }
    }
}
