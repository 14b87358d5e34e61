//! What a [barrier](super::barriers) does to the velocity of a body that has run deep into it.
//!
//! No link gets anything for what the body loses: that goes to the mounts, or to the flight of a free mechanism as a
//! whole. So an elastic body is either turned round, as by those, or left its speed for the impacts of the next
//! sub-step.

use super::Mechanisms;
use super::crossing::Crossing;
use crate::math::{Vec2, clamp, max, min};
use crate::solver::{BodyFlags, BodyRecord};
use crate::step::blow::ELASTIC_RESTITUTION;
use crate::step::collision_world::CollisionWorld;

/// A link that lags a body by this share of its speed does not give way to it.
const HELD: f32 = 0.25;

/// What has run into a barrier: a body, or all of its mechanism if that is free and is to bounce. One
/// link that was thrown by itself would lose that energy to its joints.
struct Intruder {
    body: usize,
    is_whole: bool,
    is_elastic: bool,
    mass: f32,
    velocity: Vec2,
}

impl Mechanisms<'_> {
    /// Slows a body to the pace at which the link that it has crossed really went, or throws it back.
    #[inline(never)]
    pub(super) fn slow_down(
        &mut self,
        world: &mut CollisionWorld<'_>,
        index: usize,
        crossing: &Crossing,
        restitution: f32,
    ) {
        let (intruder, normal) = (self.intruder(world, index, restitution), crossing.normal);
        let mechanism = self.with_root(world.bodies.records, crossing.root);
        let flight = (!mechanism.is_mounted()).then(|| mechanism.flight());
        let drift = flight.map_or(Vec2::ZERO, |(_, velocity)| velocity);
        let speed = normal.dot(drift - intruder.velocity);
        // The link's velocity is not how it went, since closing has moved it.
        let link_speed = normal.dot(drift) - normal.dot(crossing.carried) / world.tick.substep;
        let mut slowing = clamp(speed - link_speed, 0.0, max(speed, 0.0));
        if crossing.is_swept_along {
            slowing = 0.0;
        } else if speed > world.tick.settings.bounce_threshold {
            let elastic = if slowing > HELD * speed {
                2.0 * speed
            } else {
                0.0
            };
            slowing += restitution * (elastic - slowing);
        }
        if let Some((mass, _)) = flight {
            let recoil = slowing * intruder.mass / (intruder.mass + mass);
            self.for_each_link(world, crossing.root, &mut |world, link| {
                nudge(&mut world.bodies[link], normal * -recoil)
            });
            slowing -= recoil;
        }
        self.throw(world, &intruder, normal * slowing);
    }

    /// A dead blow between a body and a whole mechanism, whose surface has this `normal`. The body is
    /// then thrown back with as much of the energy that both lost as its `restitution` keeps.
    #[cold]
    pub(super) fn stop_on(
        &mut self,
        world: &mut CollisionWorld<'_>,
        index: usize,
        root: usize,
        normal: Vec2,
        restitution: f32,
    ) {
        let intruder = self.intruder(world, index, restitution);
        let (mass, threshold) = (intruder.mass, world.tick.settings.bounce_threshold);
        let mechanism = &mut self.with_root(world.bodies.records, root);
        let before = mechanism.kinetic_energy();
        let (velocity, inverse_mass) = mechanism.freeze(mass);
        let lost = max(before - mechanism.kinetic_energy(), 0.0);
        let approach = min(normal.dot(intruder.velocity - velocity), 0.0);
        let impulse = approach / (1.0 / mass + inverse_mass);
        mechanism.for_each_body(|link, _| {
            link.motion.velocity.linear += normal * (impulse * inverse_mass)
        });
        let coming = normal.dot(intruder.velocity);
        let mut leaving = coming - impulse / mass;
        let returned = restitution * restitution * (2.0 * lost / mass + approach * approach);
        if returned > threshold * threshold {
            leaving = libm::sqrtf(leaving * leaving + returned);
        }
        self.throw(world, &intruder, normal * (leaving - coming));
    }

    #[inline(never)]
    fn intruder(
        &mut self,
        world: &mut CollisionWorld<'_>,
        index: usize,
        restitution: f32,
    ) -> Intruder {
        let body = &world.bodies[index];
        let mut intruder = Intruder {
            body: index,
            is_whole: false,
            is_elastic: restitution >= ELASTIC_RESTITUTION,
            mass: body.mass,
            velocity: body.motion.velocity.linear,
        };
        if intruder.is_elastic && body.is_jointed() {
            let root = body.root.into();
            let mechanism = self.with_root(world.bodies.records, root);
            if !mechanism.is_mounted() {
                (intruder.mass, intruder.velocity) = mechanism.flight();
                intruder.is_whole = true;
            }
        }
        intruder
    }

    /// Gives it a `change` of velocity. What an elastic link loses of that to its joints is put back.
    #[inline(never)]
    fn throw(&mut self, world: &mut CollisionWorld<'_>, intruder: &Intruder, change: Vec2) {
        let mut throw = |world: &mut CollisionWorld<'_>, index: usize| {
            let body = &mut world.bodies[index];
            nudge(body, change);
            if !intruder.is_elastic {
                body.kick();
            }
        };
        if intruder.is_whole {
            self.for_each_link(world, world.bodies[intruder.body].root.into(), &mut throw);
        } else {
            throw(world, intruder.body);
        }
    }
}

/// Gives a body a `change` of velocity at the end of its sub-step.
#[inline]
fn nudge(body: &mut BodyRecord, change: Vec2) {
    body.motion.velocity.linear += change;
    body.flags = (body.flags - BodyFlags::FLYING) | BodyFlags::STALE;
}
