//! Solving a mechanism and its contacts together.
//!
//! A contact feels only its link's own mass. With a motor, a limit or a heavy body behind that link, each
//! sweep does a small share of what is needed: a thirtieth, for a crate of 30 kg on a lift of 1 kg. So the
//! contacts that [bear](super::bearings) on a mechanism are solved by conjugate gradients, with the joints
//! solved exactly at each step. That takes a step or two for each way in which they are slow, whatever the
//! masses.

use super::bearings::{Bearings, bears_a_few};
use super::{JOINT_COST, Mechanisms, settle};
use crate::math::{max, min};
use crate::rolled::Rolled;
use crate::solver::BodyFlags;
use crate::step::budget::Account;
use crate::step::collision_world::CollisionWorld;
use crate::step::convergence::Convergence;

/// In m/s. A smaller residual is left to the sweeps.
const NOTICEABLE: f32 = 1e-3;
/// The search ends at this share of the residual that it began with, or at this speed in m/s.
const CONVERGED: f32 = 0.01;
const NEGLIGIBLE: f32 = 1e-4;
/// The most directions in one search.
const MAX_STEPS: usize = 12;
/// The most steps along one direction, and the share of the slope that may be left after them.
const SECANTS: usize = 5;
const FLAT: f32 = 0.05;
/// The first of those steps, as a multiple of what a sweep would do. A shorter one measures mostly rounding.
const TRIAL: f32 = 4.0;
/// The most times as far as the last that one goes. In a jam, the slope stays until a motor lets go.
const GROWTH: f32 = 40.0;
/// What a step costs for each body of each contact, in the units of the budget.
const BODY_COST: usize = 1;

impl Mechanisms<'_> {
    /// Solves mechanisms with their contacts, for as long as the `account` lasts: after the first sweep all
    /// that are pushed, and later those that are hot. The next sweep goes over what that has changed.
    #[inline]
    pub fn couple(
        &mut self,
        world: &mut CollisionWorld<'_>,
        account: &mut Account,
        convergence: &mut Convergence,
    ) {
        if !self.order.is_empty() && convergence.is_coupling_due() {
            self.couple_some(world, account, convergence);
        }
    }

    #[inline(never)]
    fn couple_some(
        &mut self,
        world: &mut CollisionWorld<'_>,
        account: &mut Account,
        convergence: &mut Convergence,
    ) {
        let wanted = if convergence.is_first() {
            BodyFlags::STALE
        } else {
            BodyFlags::HOT
        };
        let mut place = 0;
        while !account.is_spent()
            && let Some(root) = self.next_root(&world.bodies, &mut place)
        {
            let mechanism = self.with_root(world.bodies.records, root);
            if !bears_a_few(&mechanism) || !mechanism.members().any(|link| link.is(wanted)) {
                continue;
            }
            let (mut bearings, mut is_whole) = (Bearings::default(), true);
            self.for_each_link(world, root, &mut |world, link| {
                is_whole = is_whole && bearings.add_contacts_of(world, link);
            });
            if is_whole && bearings.spread(world) && !bearings.has_wedge(world) {
                let cost = self.search(world, &mut bearings);
                if cost > 0 {
                    account.spend(cost);
                    bearings.for_each_body(world, &mut |world, body| {
                        convergence.heat(&mut world.bodies[body])
                    });
                }
            }
        }
    }

    /// Returns what that cost, in the units of the budget: nothing if it has changed nothing.
    #[inline(always)]
    fn search(&mut self, world: &mut CollisionWorld<'_>, bearings: &mut Bearings) -> usize {
        let (mut cost, mut goal, mut rise) = (0, NOTICEABLE, 0.0);
        bearings.measure(world);
        for done in (0..MAX_STEPS).rolled() {
            let (residual, room) = bearings.aim(world, rise);
            let first = bearings.slope();
            if !(residual > goal && first < 0.0 && room > 0.0) {
                break;
            } else if done == 0 {
                goal = max(CONVERGED * residual, NEGLIGIBLE);
            }
            let end = self.search_line(world, bearings, room, &mut cost);
            // A contact that has changed its state makes the earlier directions worthless.
            rise = f32::from(end.step < room) * (end.slope - first);
        }
        cost
    }

    /// Goes along the direction until the slope is flat, or by as much as there is `room` for.
    #[inline(always)]
    fn search_line(
        &mut self,
        world: &mut CollisionWorld<'_>,
        bearings: &mut Bearings,
        room: f32,
        cost: &mut usize,
    ) -> Sample {
        let start = Sample {
            step: 0.0,
            slope: bearings.slope(),
        };
        // The next step is where the line through these two is flat. They straddle that once they can.
        let (mut latest, mut short, mut other) = (start, start, start);
        let mut step = min(TRIAL, room);
        for _ in (0..SECANTS).rolled() {
            bearings.go(world, step - latest.step);
            bearings.for_each_body(world, &mut |world, body| {
                *cost += BODY_COST + self.solve_if_pushed(world, body)
            });
            bearings.measure(world);
            let slope = bearings.slope();
            latest = Sample { step, slope };
            if slope.abs() <= -FLAT * start.slope || (slope < 0.0 && step >= room) {
                break;
            } else if slope > 0.0 {
                other = latest;
            } else if other.slope > 0.0 {
                short = latest;
            } else {
                (other, short) = (short, latest);
            }
            let curvature = (other.slope - short.slope) / (other.step - short.step);
            step = min(room, GROWTH * max(short.step, other.step));
            if curvature > 0.0 {
                step = min(step, short.step - short.slope / curvature);
            }
        }
        latest
    }

    /// Solves a body's mechanism, if it has one that has yet to feel a push. Returns what that cost.
    #[inline(never)]
    fn solve_if_pushed(&mut self, world: &mut CollisionWorld<'_>, body: usize) -> usize {
        if !world.bodies[body].is(BodyFlags::UNSETTLED) {
            return 0;
        }
        let (root, substep) = (world.bodies[body].root.into(), self.tick.substep);
        let mechanism = &mut self.with_root(world.bodies.records, root);
        settle(mechanism);
        mechanism.solve_velocities(substep);
        JOINT_COST * mechanism.joint_count()
    }
}

/// How the kinetic energy slopes at some step along a direction.
#[derive(Clone, Copy)]
struct Sample {
    step: f32,
    slope: f32,
}
