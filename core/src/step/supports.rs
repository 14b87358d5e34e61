//! Passing a [blow](super::blow) on from a body to what it rests on.

use super::Tick;
use super::blow::{Blow, ELASTIC_RESTITUTION};
use super::collider::TOUCHING;
use super::collision_world::CollisionWorld;
use super::contacts;
use super::rows::{Row, may_be_in_row};
use super::support_set::{MAX_SUPPORTS, Support, SupportSet};
use super::thresholds::{LEAST_IMPACT_SPEED, is_mismatched};
use super::wave::{Listener, give};
use crate::math::{max, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord, Contact, Motion, Twist};

/// How often a body's supports are solved in turn without friction, and then again with it.
const ROUNDS: usize = 4;
/// The same under a ram, which would make much of what is left. Supports that lie close converge slowly.
const RAM_ROUNDS: usize = 64;
/// The residual that ends those rounds, as a share of the blow's speed.
const CONVERGED: f32 = 0.01;
/// Once a blow has reached this many loose bodies, further ones that are at rest take it as the ground
/// would.
const MAX_REACH: usize = 8;

impl Blow {
    /// Lets a body's supports take what they can of its scratch. Returns whether they took any.
    #[inline(never)]
    pub(super) fn lean_on_supports(
        &mut self,
        world: &mut CollisionWorld<'_>,
        body: usize,
        kept: f32,
        listener: Listener<'_>,
    ) -> bool {
        let mut supports = SupportSet::new(self.pair);
        self.find_supports(world, body, |support, _| supports.add(support));
        let supports = supports.held();
        if !supports.iter().any(|it| it.pressing > 0.0) {
            return false;
        }

        // A ram bounces off a light body by that body's speed, however little energy that has.
        let kept = if self.has_ram && self.bounces() {
            0.0
        } else {
            kept
        };
        let rounds = self.share_out(&world.bodies[body], body, supports, kept);
        self.cost += 4 + (2 + rounds) * supports.len();
        for support in supports.iter().filter(|it| it.contact.is_loaded()).rolled() {
            self.give_to_support(world, support, listener);
        }
        true
    }

    /// Tells of each support that is `found` for a body, and of its other body.
    #[inline(always)]
    pub(super) fn find_supports(
        &mut self,
        world: &mut CollisionWorld<'_>,
        body: usize,
        mut found: impl FnMut(Support, &BodyRecord),
    ) {
        let (tick, shapes) = (world.tick, world.collider.shapes);
        let is_repeat = world.bodies[self.pair.key.owner()].impacts > 0;
        let weight = tick.gravity.length_bound() * tick.substep;
        let cost = contacts::visit(world, body, &mut |visit| {
            let (pair, contact, [a, b]) =
                (&*visit.pair, &*visit.contact, visit.bodies.map(|it| &*it));
            let (sign, own, other) = if pair.key.owner() == body {
                (1.0, b, a)
            } else {
                (-1.0, a, b)
            };
            // What lies beneath is taken to be held up in its turn. So is all else, once the
            // impacts have begun to come back.
            let is_held = is_below(contact, sign, tick)
                || if may_be_in_row(other) {
                    self.row != Row::Scattered
                } else {
                    is_repeat
                };
            let is_braced = !other.is_dynamic()
                || (is_held && !other.is(BodyFlags::PASSED_ON | BodyFlags::HALTED));
            if !is_braced || pair.key.shapes == self.pair.key.shapes {
                return;
            }
            let is_loaded = weight > 0.0
                && contact.load_speed() > 0.1 * weight
                && !(a.is_swinging() || b.is_swinging());
            let (gaps, speeds) = contact.gaps_and_speeds(&a.motion, &b.motion);
            let still = max(LEAST_IMPACT_SPEED, 0.02 * self.speed);
            let is_at_rest = is_loaded && min(speeds[0], speeds[1]) > -still;
            if !is_at_rest && shapes.mixture(pair.key).restitution >= ELASTIC_RESTITUTION {
                return;
            }
            let touches = [0, 1]
                .map(|it| gaps[it] - speeds[it] * self.left <= TOUCHING && speeds[it] < still);
            let mut support = *contact;
            if support.keep_points(touches) {
                if contact.slip(a.motion.velocity, b.motion.velocity).abs()
                    > 0.02 * self.speed + weight
                {
                    support.set_friction(0.0);
                }
                let side = pair.key.side_of(body);
                let support = Support {
                    pair: *pair,
                    contact: support,
                    body,
                    point: own.center() + support.arm_of_middle(side),
                    pressing: support.pressing(side, own.scratch),
                };
                found(support, other);
            }
        });
        self.cost += cost;
    }

    /// Gives a body and its support the impulse in their contact.
    #[inline(never)]
    pub(super) fn give_to_support(
        &mut self,
        world: &mut CollisionWorld<'_>,
        support: &Support,
        listener: Listener<'_>,
    ) {
        let (body, pair, contact) = (support.body, &support.pair, &support.contact);
        give(world, pair, contact, None);
        let ends = pair.key.bodies_in(world.bodies.records);
        self.has_ram |= is_mismatched(ends);
        if self.has_ram || self.is_elastic() {
            let [a, b] = ends.map(|it| self.working_velocity(world, it));
            self.support_work += contact.work(a, b);
        }
        let other = usize::from(pair.key.bodies[1 - pair.key.side_of(body)]);
        let record = &world.bodies[other];
        let sign = [-1.0, 1.0][pair.key.side_of(body)];
        if may_be_in_row(record) && !is_below(contact, sign, world.tick) {
            if self.row == Row::None {
                self.row = Row::Braced;
            }
        } else if !record.is_jointed()
            && record.motion.velocity.linear.length_bound() < 0.1 * self.speed
            && has_reached_enough(world)
        {
            world.bodies[other].scratch = Twist::ZERO;
        }
        listener(world, pair, contact);
    }

    /// Solves a body's supports, as if they could not give way, for the velocity in its scratch.
    /// Returns how many rounds that took.
    #[inline(always)]
    fn share_out(
        &self,
        body: &BodyRecord,
        index: usize,
        supports: &mut [Support],
        kept: f32,
    ) -> usize {
        let mut own = Motion {
            velocity: body.scratch - self.drift_of(body),
            ..body.motion
        };
        // Friction comes in late. Supports would otherwise shear each other, and pass that on.
        let mut frictions = [0.0; MAX_SUPPORTS];
        for (Support { contact, .. }, friction) in supports.iter_mut().zip(&mut frictions).rolled()
        {
            *friction = contact.set_friction(0.0);
        }
        let is_alone = supports.len() == 1;
        let smooth_rounds = if is_alone {
            1
        } else if self.has_ram {
            RAM_ROUNDS
        } else {
            ROUNDS
        };
        let (mut round, mut done) = (0, 0);
        while round <= 2 * smooth_rounds {
            let mut residual = 0.0;
            for (Support { pair, contact, .. }, friction) in
                supports.iter_mut().zip(frictions).rolled()
            {
                let other = &mut Motion::default();
                let [a, b] = if pair.key.owner() == index {
                    [other, &mut own]
                } else {
                    [&mut own, other]
                };
                if round == 0 {
                    *contact = contact.between(a, b);
                }
                if round >= smooth_rounds {
                    contact.set_friction(friction);
                }
                if round == 0 || !is_alone || !contact.grip(a, b, [0.0; 2]) {
                    residual += contact.solve(a, b, [0.0; 2]);
                }
            }
            (round, done) = (round + 1, done + 1);
            let has_converged = residual < CONVERGED * self.speed;
            if body.twice_energy(own.velocity) < 0.25 * kept
                || (has_converged && round > smooth_rounds)
            {
                break;
            } else if has_converged {
                round = smooth_rounds;
            }
        }
        done
    }
}

/// Whether the queue holds over [`MAX_REACH`] loose bodies. A mechanism's links are no sign of a pile.
#[inline]
fn has_reached_enough(world: &CollisionWorld<'_>) -> bool {
    let queue = &world.bodies.queue;
    let reached = (0..).map_while(|place| queue.get(place));
    let mut loose = reached.filter(|&body| !world.bodies[body].is_jointed());
    queue.len() > MAX_REACH && (!cfg!(feature = "joints") || loose.nth(MAX_REACH).is_some())
}

/// Whether a contact's other body lies beneath. The `sign` is 1 if that is its body a, and else -1.
#[inline]
fn is_below(contact: &Contact, sign: f32, tick: &Tick) -> bool {
    -sign * contact.normal.dot(tick.gravity) > 0.2 * tick.gravity.length_bound()
}
