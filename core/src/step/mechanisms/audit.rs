//! The invariant that a world which nothing drives ends a tick with no more energy than it began it with.
//!
//! Each mechanism keeps its own [books](super::work), but those end at its contacts, and at what a light
//! link can pay. So all is added up once more. What a mechanism and the bodies around it have gained
//! between them is taken out of the motion of them all, which keeps that true to their joints and contacts.
//!
//! Such a *circle* may rightly have gained, from a body that has since flown off. It therefore gives up no
//! more than the whole world has gained, and nothing if that is driven.

use super::{Mechanisms, is_root};
use crate::math::{Vec2, inverse_or_zero, max, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::step::advance::keep_tame;
use crate::step::collision_world::CollisionWorld;
use crate::store::Bodies;

/// The share of their kinetic and spring energy that bodies may gain in a tick. Not all move by the same
/// rule, so their sum wavers, and to take each rise would drain them.
const WAVERING: f32 = 1e-3;
/// Metres that they may rise for nothing, for the same reason.
const FREE_RISE: f32 = 1e-4;
/// The relative error of a place.
const ROUNDING: f32 = 2e-7;

/// The energy of some bodies, in joules.
#[derive(Clone, Copy, Default)]
struct Tally {
    /// In this tick.
    gain: f32,
    /// A smaller gain may be none.
    doubt: f32,
}

/// A circle as one body. Places count from its first body.
#[derive(Default)]
struct Circle {
    tally: Tally,
    /// Whether a mount or a wall can change its momenta.
    is_anchored: bool,
    mass: f32,
    moment: Vec2,
    inertia: f32,
    momentum: Twist,
    twice_energy: f32,
}

impl Mechanisms<'_> {
    /// Enters the bodies that have woken since it last did, before they move.
    #[inline]
    pub fn enter_woken(&mut self, bodies: &mut Bodies<'_>) {
        if !self.order.is_empty() && self.entered < bodies.census.awake {
            self.enter_some(bodies);
        }
    }

    #[inline(never)]
    fn enter_some(&mut self, bodies: &mut Bodies<'_>) {
        while let Some(index) = bodies.awake_at(self.entered) {
            self.entered += 1;
            if has_entry(&bodies[index]) {
                let energy = self.held_energy(bodies.records, index);
                bodies[index].load = Twist::new(bodies[index].center(), energy);
            }
        }
    }

    /// Takes away what the circles have gained, and clears the entries. A world `has_actuators` if it has
    /// thrusters, or springs to its own points.
    #[inline]
    pub fn audit(&mut self, world: &mut CollisionWorld<'_>, has_actuators: bool) {
        if !self.order.is_empty() {
            self.audit_some(world, has_actuators);
        }
    }

    #[inline(never)]
    fn audit_some(&mut self, world: &mut CollisionWorld<'_>, has_actuators: bool) {
        self.enter_woken(&mut world.bodies);
        let (mut whole, mut is_driven) = (Tally::default(), has_actuators);
        let (awake, records, _) = world.bodies.split();
        for index in awake.rolled() {
            if has_entry(&records[index]) {
                whole.add(self.tally(records, index));
            } else {
                is_driven = true;
            }
        }
        if whole.gain > whole.doubt && !is_driven {
            self.collect(world, whole.gain);
        }
        world.bodies.for_each_awake(|body| {
            // Joints have changed velocities since the bodies last moved.
            keep_tame(body);
            if has_entry(body) {
                body.load = Twist::ZERO;
            }
        });
    }

    /// Takes up to so many `joules` from the circles that have gained, unless something has given them that.
    #[cold]
    fn collect(&mut self, world: &mut CollisionWorld<'_>, mut joules: f32) {
        let (mut place, mut is_motored) = (0, false);
        let (awake, records, _) = world.bodies.split();
        self.for_each_awake_joint(awake, records, &mut |_, it| is_motored |= it.is_driving());
        if is_motored || world.collider.shapes.has_driving_material() {
            return;
        }
        while let Some(root) = self.next_root(&world.bodies, &mut place) {
            let first = world.bodies.queue.len();
            let circle = self.enqueue_circle(world, root);
            let gain = min(circle.tally.gain, joules);
            if gain > circle.tally.doubt {
                joules -= gain;
                let unpaid = circle.slow_down(&mut world.bodies, first, gain);
                if unpaid > 0.0 {
                    self.with_root(world.bodies.records, root).owe(unpaid);
                }
            }
        }
        world.bodies.queue.clear(world.bodies.records);
    }

    /// Adds a mechanism's circle to the queue, unless it is there: what it touches, what is near it and
    /// has not kept its energy, and the same for each of those.
    #[inline(always)]
    fn enqueue_circle(&mut self, world: &mut CollisionWorld<'_>, root: usize) -> Circle {
        let (mut circle, mut place) = (Circle::default(), world.bodies.queue.len());
        let origin = world.bodies[root].center();
        world.bodies.enqueue(root);
        while let Some(index) = world.bodies.queue.get(place) {
            place += 1;
            circle.tally.add(self.tally(world.bodies.records, index));
            circle.add(&world.bodies[index], origin);
            if is_root(world.bodies.records, index) {
                circle.is_anchored |= self.with_root(world.bodies.records, index).is_mounted();
                self.for_each_link(world, index, &mut |world, link| world.bodies.enqueue(link));
            } else if world.bodies[index].is_jointed() {
                world.bodies.enqueue(world.bodies[index].root.into());
            }
            let mut link = world.bodies[index].first_pair;
            while let Some(&pair) = world.pairs.peek(link) {
                link = pair.next_of(index);
                let other = pair.key.body_indices()[1 - pair.key.side_of(index)];
                if !world.bodies[other].is(BodyFlags::AWAKE) {
                    circle.is_anchored |= pair.touches();
                } else if pair.touches() || self.tally(world.bodies.records, other).has_changed() {
                    world.bodies.enqueue(other);
                }
            }
        }
        circle
    }

    /// A body's kinetic energy, and for a root that of its mechanism's springs too, in joules.
    #[inline(always)]
    fn held_energy(&mut self, bodies: &mut [BodyRecord], index: usize) -> f32 {
        let mut energy = 0.5 * bodies[index].twice_energy(bodies[index].motion.velocity);
        if is_root(bodies, index) {
            energy += self.with_root(bodies, index).energy_in_springs();
        }
        energy
    }

    #[inline(never)]
    fn tally(&mut self, bodies: &mut [BodyRecord], index: usize) -> Tally {
        let (energy, body) = (self.held_energy(bodies, index), &bodies[index]);
        let weight = self.tick.gravity * (body.mass * body.gravity_scale);
        let rise = FREE_RISE + ROUNDING * body.load.linear.length_bound();
        Tally {
            gain: energy - body.load.angular - weight.dot(body.center() - body.load.linear),
            doubt: WAVERING * energy + rise * weight.length_bound(),
        }
    }
}

/// Whether an awake body keeps its entry in place of a load. Any other drives the world.
#[inline]
fn has_entry(body: &BodyRecord) -> bool {
    !body.is(BodyFlags::KINEMATIC | BodyFlags::LOADED)
}

impl Tally {
    #[inline]
    fn add(&mut self, other: Self) {
        (self.gain, self.doubt) = (self.gain + other.gain, self.doubt + other.doubt);
    }

    fn has_changed(self) -> bool {
        self.gain.abs() > self.doubt
    }
}

impl Circle {
    #[inline(always)]
    fn add(&mut self, body: &BodyRecord, origin: Vec2) {
        let (arm, velocity) = (body.center() - origin, body.motion.velocity);
        let momentum = velocity.linear * body.mass;
        self.mass += body.mass;
        self.moment += arm * body.mass;
        self.inertia += body.inertia + body.mass * arm.length_squared();
        self.momentum += Twist::new(
            momentum,
            body.inertia * velocity.angular + arm.cross(momentum),
        );
        self.twice_energy += body.twice_energy(velocity);
        self.is_anchored |= body.is(BodyFlags::LOCKED_ROTATION);
    }

    /// How it would move as one rigid body with the momenta that it must keep, at its first body.
    #[inline(always)]
    fn drift(&self) -> Twist {
        if self.is_anchored {
            return Twist::ZERO;
        }
        let [center, velocity] = [self.moment, self.momentum.linear].map(|it| it / self.mass);
        let spin = (self.momentum.angular - center.cross(self.momentum.linear))
            * inverse_or_zero(self.inertia - center.dot(self.moment));
        Twist::new(velocity - center.perp() * spin, spin)
    }

    /// Takes so many `joules` from its bodies, which are in the queue from the `first` place on. Returns
    /// what they had not the speed for.
    #[inline(always)]
    fn slow_down(&self, bodies: &mut Bodies<'_>, first: usize, joules: f32) -> f32 {
        let drift = self.drift();
        let means = max(0.5 * (self.twice_energy - drift.dot(self.momentum)), 0.0);
        let share = libm::sqrtf(max(1.0 - joules * inverse_or_zero(means), 0.0));
        let mut origin = None;
        for place in (first..bodies.queue.len()).rolled() {
            if let Some(index) = bodies.queue.get(place) {
                let body = &mut bodies[index];
                let arm = body.center() - *origin.get_or_insert(body.center());
                let rigid = Twist::new(drift.at(arm), drift.angular);
                body.motion.velocity = rigid + (body.motion.velocity - rigid) * share;
                keep_tame(body);
            }
        }
        joules - means
    }
}
