//! The joints' part in each phase of a tick: finding the mechanisms that are concerned.

mod audit;
mod barriers;
mod bearings;
mod blows;
mod coupling;
mod crossing;
mod exchange;
mod footing;
mod leeway;
mod levers;
mod lifts;
mod rebound;
mod riders;
mod unyielding;
mod wedges;
mod winding;
mod work;

use super::Tick;
use super::advance::keep_tame;
use super::collision_world::CollisionWorld;
use super::convergence::Convergence;
use super::overlap::RESTLESS;
use super::walls;
use crate::arena::view_mut;
use crate::joint::{JointRecord, Mechanism, Progress};
use crate::math::{Vec2, max};
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::store::{Bodies, JointKey, Joints, State};
pub(super) use leeway::add_leeway;
pub(super) use lifts::{charge_for_lift, keep_orbit, note_lift};
pub(super) use unyielding::Taut;

/// The most steps that close a mechanism's gaps at one time.
const CLOSING_STEPS: usize = 24;
/// What solving a joint costs, in the units of the budget.
const JOINT_COST: usize = 4;

pub(super) struct Mechanisms<'t> {
    joints: &'t mut [JointRecord],
    order: &'t [u32],
    /// Where in that order the latest mechanism lay.
    last: core::ops::Range<usize>,
    /// How many of the awake bodies have been entered for the [`audit`].
    entered: usize,
    /// Whether any body is [`BodyFlags::CARRIED`].
    has_riders: bool,
    tick: &'t Tick,
}

impl<'t> Mechanisms<'t> {
    /// Also returns the sorted keys of the bodies that must not collide.
    #[inline(never)]
    pub fn new(
        mut joints: Joints<'t>,
        bodies: &mut Bodies<'_>,
        state: &mut State,
        tick: &'t Tick,
    ) -> (Self, &'t [JointKey]) {
        if core::mem::take(&mut state.are_joints_rearranged) {
            joints.arrange(bodies.records);
        }
        let Joints {
            records,
            keys,
            order,
        } = joints;
        let order = view_mut(order);
        (
            Self {
                joints: records,
                order,
                last: 0..0,
                entered: 0,
                has_riders: false,
                tick,
            },
            keys,
        )
    }

    #[inline(always)]
    fn with_root<'m>(&'m mut self, bodies: &'m mut [BodyRecord], root: usize) -> Mechanism<'m> {
        let mechanism = Mechanism::new(self.joints, self.order, bodies, root, self.last.clone());
        self.last = mechanism.range();
        mechanism
    }

    #[inline(always)]
    fn for_each_awake(&mut self, bodies: &mut Bodies<'_>, act: &mut dyn FnMut(&mut Mechanism<'_>)) {
        if !self.order.is_empty() {
            self.for_each_root(bodies, act);
        }
    }

    #[inline(never)]
    fn for_each_root(&mut self, bodies: &mut Bodies<'_>, act: &mut dyn FnMut(&mut Mechanism<'_>)) {
        let (awake, records, _) = bodies.split();
        for body in awake {
            if is_root(records, body) {
                act(&mut self.with_root(records, body));
            }
        }
    }

    pub fn for_each_awake_joint(
        &mut self,
        awake: impl Iterator<Item = usize>,
        bodies: &mut [BodyRecord],
        act: &mut dyn FnMut(&mut [BodyRecord], &JointRecord),
    ) {
        for body in awake {
            if is_root(bodies, body) {
                self.with_root(bodies, body)
                    .for_each_joint(|joint, bodies| act(bodies, joint));
            }
        }
    }

    pub fn begin_tick(&mut self, bodies: &mut Bodies<'_>) {
        self.for_each_awake(bodies, &mut |it| it.begin_tick());
    }

    pub fn end_tick(&mut self, bodies: &mut Bodies<'_>) {
        self.for_each_awake(bodies, &mut |it| it.end_tick());
    }

    pub fn begin_substep(&mut self, bodies: &mut Bodies<'_>) {
        let substep = self.tick.substep;
        self.for_each_awake(bodies, &mut |it| it.begin_substep(substep));
    }

    /// Solves all awake mechanisms, or only those that were pushed since they last were. Returns
    /// what that cost, in the units of the budget.
    pub fn solve(
        &mut self,
        bodies: &mut Bodies<'_>,
        all: bool,
        convergence: &mut Convergence,
    ) -> usize {
        let (substep, mut cost) = (self.tick.substep, 0);
        self.for_each_awake(bodies, &mut |it| {
            if settle(it) || all {
                it.solve_velocities(substep);
                cost += JOINT_COST * it.joint_count();
            }
            if all && it.is_driven() {
                // Its contacts were solved before its motors had their say.
                it.for_each_body(|link, _| {
                    if link.is_spurred() {
                        convergence.heat(link)
                    }
                });
            }
        });
        cost
    }

    /// The root of the next awake mechanism, from a `place` in the awake list on.
    #[inline(never)]
    fn next_root(&self, bodies: &Bodies<'_>, place: &mut usize) -> Option<usize> {
        while !self.order.is_empty()
            && let Some(body) = bodies.awake_at(*place)
        {
            *place += 1;
            if is_root(bodies.records, body) {
                return Some(body);
            }
        }
        None
    }

    #[inline(never)]
    fn for_each_link(
        &mut self,
        world: &mut CollisionWorld<'_>,
        root: usize,
        act: &mut dyn FnMut(&mut CollisionWorld<'_>, usize),
    ) {
        let order = self.with_root(world.bodies.records, root).range();
        act(world, root);
        for &joint in &self.order[order] {
            if let Some(child) = self.joints[joint as usize].child() {
                act(world, child);
            }
        }
    }

    /// Closes the gaps of all awake mechanisms, or only of those that are torn.
    #[inline]
    pub fn close_gaps(&mut self, world: &mut CollisionWorld<'_>, all: bool) {
        let mut place = 0;
        while !self.order.is_empty()
            && let Some(root) = self.next_root(&world.bodies, &mut place)
        {
            if all {
                self.charge_for_shifts(world, root);
            }
            // A barrier may be taken back to where it began the next sub-step. A loop that whirls is
            // guarded, and is closed with the check of that.
            let is_barrier = world.bodies[root].is_barrier();
            let mechanism = self.with_root(world.bodies.records, root);
            let is_due = all
                || (is_barrier
                    && !mechanism.is_closed()
                    && mechanism.is_whirling(world.tick.substep));
            self.close(world, root, is_due);
        }
    }

    /// Closes a mechanism's gaps, if that `is_due` or it is torn. If it runs out of steps, returns
    /// how far the last moved a link, or twice the gap that it has stalled at, in metres, and else zero.
    #[inline(never)]
    fn close(&mut self, world: &mut CollisionWorld<'_>, root: usize, is_due: bool) -> f32 {
        let (tick, mut furthest) = (self.tick, 0.0);
        let (mut balance, mut progress) = (None, Progress::NONE);
        for step in 0..CLOSING_STEPS {
            furthest = 0.0;
            let mut mechanism = self.with_root(world.bodies.records, root);
            if !(is_due || mechanism.is_torn())
                || !mechanism.find_closing(&mut progress, tick.gravity, tick.substep)
            {
                break;
            }
            if step == 0 {
                balance = mechanism.balance_for_closing(tick.gravity);
            }
            let queue = &mut world.bodies.queue;
            mechanism.for_each_body(|body, index| _ = queue.push(body, index));
            while let Some(body) = world.bodies.queue.pop(world.bodies.records) {
                furthest = max(furthest, shift_link(world, body));
            }
        }
        if furthest > 0.0 {
            furthest = max(furthest, 2.0 * progress.gap);
        }
        let mut mechanism = self.with_root(world.bodies.records, root);
        mechanism.for_each_body(|body, _| body.flags -= BodyFlags::SHIFTED | BodyFlags::BLOCKED);
        if let Some(balance) = balance {
            let unpaid = mechanism.settle_closing(balance);
            if unpaid > 0.0 {
                mechanism.owe(unpaid);
            }
            mechanism.for_each_body(|body, _| keep_tame(body));
        }
        furthest
    }
}

/// Moves a link by its scratch, as far as the walls allow. Returns how far it was to go, in metres.
#[inline(always)]
fn shift_link(world: &mut CollisionWorld<'_>, index: usize) -> f32 {
    let body = &mut world.bodies[index];
    let (shift, distance) = (body.scratch, body.extent(body.scratch));
    body.flags -= BodyFlags::FLYING;
    let moved = walls::shift(world, index, shift).or_else(|normal| {
        // It can still slide and turn, and the next steps bring the others to it.
        world.bodies[index].flags |= BodyFlags::BLOCKED;
        let along = shift.linear - normal * normal.dot(shift.linear);
        walls::shift(world, index, Twist::new(along, shift.angular))
            .or_else(|_| walls::shift(world, index, Twist::new(Vec2::ZERO, shift.angular)))
    });
    if moved.unwrap_or(0.0) > RESTLESS * world.tick.settings.slop {
        world.bodies[index].rest_time = 0.0;
    }
    distance
}

#[inline]
fn is_root(bodies: &[BodyRecord], body: usize) -> bool {
    bodies[body].is_jointed() && usize::from(bodies[body].root) == body
}

/// Whether a mechanism has ended the sub-step. It does so early for another to reclaim from it.
#[inline]
fn has_ended(root: &BodyRecord) -> bool {
    !root.is(BodyFlags::STIFFENED)
}

/// Takes note that a mechanism is about to be solved. Returns whether any of its bodies was pushed.
fn settle(mechanism: &mut Mechanism<'_>) -> bool {
    let mut was_pushed = false;
    mechanism.for_each_body(|body, _| {
        was_pushed |= body.is(BodyFlags::UNSETTLED);
        body.flags -= BodyFlags::UNSETTLED;
    });
    was_pushed
}
