//! What one impact does to all that it reaches.
//!
//! A struck body is seldom free: it has joints, or rests on others. Its share of the impulse is
//! passed on through those, as an outward wave in which each body tries to give all of it to its
//! [supports](super::supports) (shock propagation, after Guendelman and others, 2003). That yields a
//! change of velocity for every body reached, and so the mass that the impact really meets. All of it
//! is then scaled, so that the struck pair parts as its material says and no energy is gained. A
//! mechanism may prove unable to give way like that, and the blow is then aimed again: see
//! `mechanisms::unyielding`.
//!
//! None of this is stored in the contacts. A blow is not a load, and warm-starting it would throw
//! it back.

use super::Mechanisms;
use super::budget::is_small_world;
use super::collision_world::CollisionWorld;
use super::rows::Row;
use crate::math::{max, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord, Contact, Motion, Twist};
use crate::store::Pair;

/// How often a blow may go from a mechanism's joints to its supports and back.
const MECHANISM_ROUNDS: usize = 3;
/// The most times in all. Each storey of mechanisms that stand on each other gets one more.
const MAX_ROUNDS: usize = 10;
/// The share of a dead blow's energy that a body may keep rather than pass on, for each body that the
/// blow has reached. It falls to nothing for an elastic one.
const KEPT: f32 = 0.03;
/// The share that it may keep beside that, of any blow.
const LEAST_KEPT: f32 = 0.002;
/// Of both shares, what is left for a blow that bounces, in a world that has the time to get that right.
const WHEN_EXACT: f32 = 0.25;
/// How often a first blow is aimed again at most, as one limit after another takes hold.
const MAX_REVISIONS: usize = 8;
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

/// Hears what each support took, on its body b.
pub(super) type Listener<'l> = &'l mut dyn FnMut(&mut CollisionWorld<'_>, &Pair, &Contact);

impl Blow {
    /// Fills the queue with the bodies that the blow reaches, and leaves a change of velocity in the
    /// scratch of each. Returns by how much to scale those, or nothing if the pair is jammed.
    #[inline(never)]
    pub fn spread(
        &mut self,
        world: &mut CollisionWorld<'_>,
        mechanisms: &mut Mechanisms<'_>,
    ) -> Option<f32> {
        let ends = self.pair.key.body_indices();
        let mut shares = [1.0; 2];
        for attempt in (0..=MAX_REVISIONS).rolled() {
            let restitution = self.restitution.unwrap_or(0.0);
            let [mut a, mut b] = [0, 1].map(|side| Motion {
                velocity: self.velocities[side],
                ..self.motion(world, side).yielding(shares[side])
            });
            self.contact = self.contact.between(&a, &b);
            self.contact.bounce(&mut a, &mut b, restitution);
            if !self.pass_on(world, mechanisms, &mut |_, _, _| {}) {
                return Some(1.0);
            }

            let mut changes = ends.map(|end| world.bodies[end].scratch);
            if let Some(side) = self.taut_side() {
                changes[side] = Twist::ZERO;
            }
            let [joint_work, in_springs] = mechanisms.work_of_blow(&mut world.bodies, self.left);
            let energy = energies(world).0 + in_springs;
            let [before_a, before_b] = self.velocities;
            let approach = -self.contact.normal_work(before_a, before_b);
            let parting = self.contact.normal_work(changes[0], changes[1]);
            // A dead blow only gets less for that: it stops a heavy body at rest, and not at the pace of
            // light ones that rattle before it.
            let least = if self.is_elastic() { f32::MIN } else { 0.0 };
            let work = -self.work(world) - joint_work - max(self.support_work, least);
            let mut free_energy = 0.0;
            for side in (0..2).rolled() {
                let (impulse, motion) = (self.contact.impulse_on(side), self.motion(world, side));
                let free = impulse.dot(motion.response(impulse.linear, impulse.angular));
                shares[side] = max(min(impulse.dot(changes[side]) / free, 1.0), JAMMED);
                free_energy += free;
            }
            if energy < JAMMED * free_energy {
                return None;
            } else if attempt < 3 && self.row != Row::None && self.revise_row(world, free_energy) {
                shares = [1.0; 2];
                continue;
            } else if energy - in_springs > OVERSHOT * free_energy && self.leans && attempt < 3 {
                (self.leans, shares) = (false, [1.0; 2]);
                continue;
            }
            // Newton's law, unless that would leave more energy than the same law does for one point.
            let (by_energy, by_speed) = (work / energy, approach / max(parting, 0.0));
            let mut scale = min(by_energy, by_speed);
            if !self.contact.has_friction() && self.has_link(world) {
                // Then only the errors of a mechanism's solution set the two apart.
                scale += min(restitution, 1.0) * (by_energy - scale);
            }
            scale *= 1.0 + restitution;
            #[cfg(feature = "joints")]
            if attempt == 0
                && let Some(taut) = mechanisms.find_taut(&mut world.bodies, self, changes, scale)
            {
                self.meet_as_wall(world, taut);
                shares = [1.0; 2];
                continue;
            }
            if attempt < 3
                && by_speed > SLIPPING * by_energy
                && self.contact.set_friction(0.0) > 0.0
            {
                shares = [1.0; 2];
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
            if (attempt < 3 || (attempt < MAX_REVISIONS && self.is_first(world)))
                && !self.is_locked
                && (mechanisms.revise_for_blow(&mut world.bodies, scale, self.left, attempt < 2)
                    || self.lock_if_overspun(world, scale))
            {
                shares = [1.0; 2];
                continue;
            }
            if attempt > 0 || scale < MISJUDGED {
                return (scale > 0.0 && scale.is_finite()).then_some(scale);
            }
        }
        None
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

    /// Applies the contact's impulse to the scratches, and passes it on. Returns whether anything
    /// but the two bodies had a part in it.
    #[inline(never)]
    fn pass_on(
        &mut self,
        world: &mut CollisionWorld<'_>,
        mechanisms: &mut Mechanisms<'_>,
        listener: Listener<'_>,
    ) -> bool {
        world.bodies.queue.clear(world.bodies.records);
        self.support_work = 0.0;
        give(world, &self.pair, &self.contact, self.taut_side());
        let (sum, least) = energies(world);
        let deadness = max(1.0 - self.restitution.unwrap_or(0.0), 0.0);
        let is_exact = self.bounces() && is_small_world(world.bodies.census.awake);
        let lax = KEPT * deadness * deadness * min(2.0 * least / sum, 1.0);
        let least = least * if is_exact { WHEN_EXACT } else { 1.0 };
        let mut is_shared = false;
        let mut last = MECHANISM_ROUNDS;
        for round in (0..=MAX_ROUNDS).rolled() {
            let cost = mechanisms.pass_on_blow(world, self);
            let is_jointed = cost > 0;
            self.cost += cost;
            is_shared |= is_jointed;
            if round == last || (round > 0 && !is_jointed) {
                break;
            }
            if is_jointed && self.leans && self.restitution.is_some() {
                let reached = world.bodies.queue.len();
                mechanisms.brace(world, self, least * LEAST_KEPT, listener);
                if world.bodies.queue.len() > reached {
                    last = (last + 1).min(MAX_ROUNDS);
                }
            }
            let mut place = 0;
            while let Some(index) = world.bodies.queue.get(place) {
                let kept = least * (LEAST_KEPT + lax * world.bodies.queue.len() as f32);
                let body = &mut world.bodies[index];
                let is_due = body.is_jointed() || !body.is(BodyFlags::PASSED_ON);
                if self.leans && is_due && body.twice_energy(body.scratch) > kept {
                    body.flags.set(
                        BodyFlags::PASSED_ON,
                        !body.is_jointed() || body.is(BodyFlags::PASSED_ON),
                    );
                    is_shared |= self.lean_on_supports(world, index, kept, listener);
                }
                place += 1;
            }
        }
        is_shared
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

/// Adds what a contact's impulse does to the scratches of its bodies, and puts those in the queue. The
/// one on a `spared` side gets nothing.
#[inline(never)]
pub(super) fn give(
    world: &mut CollisionWorld<'_>,
    pair: &Pair,
    contact: &Contact,
    spared: Option<usize>,
) {
    for (side, index) in pair.key.body_indices().into_iter().enumerate().rolled() {
        super::walls::guard(world, index);
        if cfg!(feature = "joints") && spared == Some(side) {
            continue;
        }
        let body = &mut world.bodies.records[index];
        if world.bodies.queue.push(body, index) || !body.is_dynamic() {
            body.clear_scratch();
        }
        let impulse = contact.impulse_on(side);
        body.scratch += body.motion.response(impulse.linear, impulse.angular);
        body.unsettle();
    }
}

/// Twice the kinetic energy in the scratches of the bodies in the queue: the sum, and the least.
#[inline(never)]
fn energies(world: &CollisionWorld<'_>) -> (f32, f32) {
    let (mut sum, mut least, mut place) = (0.0, f32::MAX, 0);
    while let Some(body) = world.bodies.queue.get(place) {
        let energy = world.bodies[body].twice_energy(world.bodies[body].scratch);
        (sum, least, place) = (sum + energy, min(least, energy), place + 1);
    }
    (sum, least)
}
