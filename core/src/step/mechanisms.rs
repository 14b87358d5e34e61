//! The joints' part in each phase of a tick: finding the mechanisms that are concerned.

use super::Tick;
use super::advance::keep_tame;
use super::collision_world::CollisionWorld;
use super::overlap::RESTLESS;
use super::trajectory::Trajectory;
use crate::arena::view_mut;
use crate::joint::{JointRecord, Mechanism};
use crate::math::max;
use crate::solver::{BodyFlags, BodyRecord};
use crate::store::{Bodies, JointKey, Joints, Pairs, Shapes, State};

/// The most steps that close a mechanism's gaps at one time.
const CLOSING_STEPS: usize = 8;
/// What solving a joint costs, in the units of the budget.
const JOINT_COST: usize = 4;

pub(super) struct Mechanisms<'t> {
    joints: &'t mut [JointRecord],
    order: &'t [u32],
    /// Where in that order the latest mechanism lay.
    last: core::ops::Range<usize>,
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

    pub fn begin_substep(&mut self, bodies: &mut Bodies<'_>) {
        let substep = self.tick.substep;
        self.for_each_awake(bodies, &mut |it| it.begin_substep(substep));
    }

    /// Solves all awake mechanisms, or only those that were pushed since they last were. Returns
    /// what that cost, in the units of the budget.
    pub fn solve(&mut self, bodies: &mut Bodies<'_>, all: bool) -> usize {
        let (substep, mut cost) = (self.tick.substep, 0);
        self.for_each_awake(bodies, &mut |it| {
            if settle(it) || all {
                it.solve_velocities(substep);
                cost += JOINT_COST * it.joint_count();
            }
        });
        cost
    }

    pub fn end_substep(&mut self, world: &mut CollisionWorld<'_>) {
        let (tick, pairs, shapes) = (self.tick, &world.pairs, &world.collider.shapes);
        self.for_each_awake(&mut world.bodies, &mut |it| {
            it.end_substep(
                tick.gravity,
                &mut |bodies, body| work_of_contacts(pairs, shapes, bodies, body),
                tick.substep,
                tick.length,
            )
        });
    }

    /// Straightens the trajectories in a body's mechanism from when so many seconds were `left`, if they
    /// curve. Its bodies are then in the queue.
    #[inline(never)]
    pub fn straighten(&mut self, world: &mut CollisionWorld<'_>, body: usize, left: f32) {
        let (tick, root) = (self.tick, usize::from(world.bodies[body].root));
        let is_done = world.bodies[body].is(BodyFlags::QUEUED);
        if is_done || !self.with_root(world.bodies.records, root).is_curving() {
            return;
        }
        self.guard(world, root);
        let queue = &mut world.bodies.queue;
        let mut mechanism = self.with_root(world.bodies.records, root);
        mechanism.for_each_body(|body, index| {
            let bend = Trajectory::of(body, tick).acceleration * (0.5 * left * left);
            queue.push(body, index);
            body.clear_scratch();
            body.scratch = bend;
        });
        mechanism.straighten(tick.gravity, left);
    }

    /// Has all bodies of a mechanism checked against walls.
    #[inline(never)]
    fn guard(&mut self, world: &mut CollisionWorld<'_>, root: usize) {
        let order = self.with_root(world.bodies.records, root).range();
        super::walls::guard(world, root);
        for &joint in &self.order[order] {
            if let Some(child) = self.joints[joint as usize].child() {
                super::walls::guard(world, child);
            }
        }
    }

    /// Passes a blow on through each mechanism that it has newly reached, and adds their bodies to
    /// the queue. Returns what that cost, in the units of the budget: nothing if there was none.
    #[inline(never)]
    pub fn pass_on_blow(&mut self, world: &mut CollisionWorld<'_>, left: f32) -> usize {
        let (mut place, mut cost) = (0, 0);
        while !self.order.is_empty()
            && let Some(body) = world.bodies.queue.get(place)
        {
            place += 1;
            if !world.bodies[body].is(BodyFlags::UNSETTLED) {
                continue;
            }
            let root = usize::from(world.bodies[body].root);
            if !world.bodies[root].is(BodyFlags::PASSED_ON) {
                self.guard(world, root);
            }
            let bodies = &mut world.bodies;
            let (root, queue) = (usize::from(bodies[body].root), &mut bodies.queue);
            let mechanism = &mut self.with_root(bodies.records, root);
            if !mechanism.bodies[root].is(BodyFlags::PASSED_ON) {
                mechanism.for_each_body(|body, index| {
                    if queue.push(body, index) {
                        body.clear_scratch();
                    }
                });
                mechanism.bodies[root].flags |= BodyFlags::PASSED_ON;
                mechanism.factor_for_blow(left);
                cost += JOINT_COST * mechanism.joint_count();
            }
            settle(mechanism);
            mechanism.pass_on();
            cost += JOINT_COST * mechanism.joint_count();
        }
        cost
    }

    #[inline(never)]
    fn for_each_struck(
        &mut self,
        bodies: &mut Bodies<'_>,
        act: &mut dyn FnMut(&mut Mechanism<'_>),
    ) {
        let mut place = 0;
        while !self.order.is_empty()
            && let Some(body) = bodies.queue.get(place)
        {
            if is_root(bodies.records, body) {
                act(&mut self.with_root(bodies.records, body));
            }
            place += 1;
        }
    }

    /// Returns whether `scale` times the blow makes a limit or a motor take hold or let go.
    pub fn revise_for_blow(
        &mut self,
        bodies: &mut Bodies<'_>,
        scale: f32,
        left: f32,
        may_release: bool,
    ) -> bool {
        let (substep, mut is_changed) = (self.tick.substep, false);
        self.for_each_struck(bodies, &mut |it| {
            is_changed |= it.revise_for_blow(scale, left, substep, may_release)
        });
        is_changed
    }

    pub fn work_of_blow(&mut self, bodies: &mut Bodies<'_>, left: f32) -> [f32; 2] {
        let mut sums = [0.0; 2];
        self.for_each_struck(bodies, &mut |it| {
            let [work, twice_energy] = it.work_of_blow(left);
            sums = [sums[0] + work, sums[1] + twice_energy];
        });
        sums
    }

    pub fn record_blow(&mut self, bodies: &mut Bodies<'_>, scale: f32) {
        let tick = self.tick.length;
        self.for_each_struck(bodies, &mut |it| it.record_blow(scale, tick));
    }

    /// Closes the gaps of all awake mechanisms, or only of those that are torn.
    #[inline(never)]
    pub fn close_gaps(&mut self, world: &mut CollisionWorld<'_>, all: bool) {
        let (tick, mut place) = (self.tick, 0);
        while !self.order.is_empty()
            && let Some(root) = world.bodies.awake_at(place)
        {
            place += 1;
            if !is_root(world.bodies.records, root) {
                continue;
            }
            let mut balance = None;
            for step in 0..CLOSING_STEPS {
                let mut mechanism = self.with_root(world.bodies.records, root);
                if !(all || mechanism.is_torn()) || !mechanism.find_closing(step == 0, tick.substep)
                {
                    break;
                }
                if step == 0 {
                    balance = mechanism.balance_for_closing(tick.gravity);
                }
                let queue = &mut world.bodies.queue;
                mechanism.for_each_body(|body, index| _ = queue.push(body, index));
                while let Some(body) = world.bodies.queue.pop(world.bodies.records) {
                    let record = &mut world.bodies[body];
                    let shift = record.scratch;
                    record.flags -= BodyFlags::FLYING;
                    if super::walls::shift(world, body, shift) > RESTLESS * tick.settings.slop {
                        world.bodies[body].rest_time = 0.0;
                    }
                }
            }
            let mut mechanism = self.with_root(world.bodies.records, root);
            mechanism.for_each_body(|body, _| body.flags -= BodyFlags::SHIFTED);
            if let Some(balance) = balance {
                mechanism.settle_closing(balance);
                mechanism.for_each_body(|body, _| keep_tame(body));
            }
        }
    }
}

/// The work that a jointed body's contacts do on it in this sub-step, in joules, less any that they
/// create. They do if they push where the mechanism was parting from them as the sub-step began. A
/// conveyor may, since it is driven.
#[inline(never)]
fn work_of_contacts(
    pairs: &Pairs<'_>,
    shapes: &Shapes<'_>,
    bodies: &[BodyRecord],
    index: usize,
) -> f32 {
    let is_member = |body: &BodyRecord| body.is_jointed() && body.root == bodies[index].root;
    let mean = |body: &BodyRecord| {
        if is_member(body) {
            (body.motion.velocity + body.scratch) * 0.5
        } else {
            body.motion.velocity
        }
    };
    let (mut link, mut work) = (bodies[index].first_pair, 0.0);
    while let Some(pair) = pairs.peek(link) {
        if pair.touches() {
            let (ends @ [a, b], on_b) = (pair.key.bodies_in(bodies), pairs.impulse(link));
            let works = [a.reaction_to(b, on_b).dot(mean(a)), on_b.dot(mean(b))];
            let sharers = ends.into_iter().filter(|end| is_member(end)).count();
            let is_driven = shapes.has_surfaces() && shapes.mixture(pair.key).surface_speed != 0.0;
            let created = if is_driven {
                0.0
            } else {
                max(works[0] + works[1], 0.0)
            };
            work += works[pair.key.side_of(index)] - created / sharers as f32;
        }
        link = pair.next_of(index);
    }
    work
}

#[inline]
fn is_root(bodies: &[BodyRecord], body: usize) -> bool {
    bodies[body].is_jointed() && usize::from(bodies[body].root) == body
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
