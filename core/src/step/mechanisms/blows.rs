//! The joints' part in an impact.

use super::{JOINT_COST, Mechanisms, is_root, settle};
use crate::joint::Mechanism;
use crate::math::min;
use crate::solver::BodyFlags;
use crate::step::blow::Blow;
use crate::step::collision_world::CollisionWorld;
use crate::step::trajectory::Trajectory;
use crate::step::walls;
use crate::store::Bodies;

impl Mechanisms<'_> {
    /// Straightens the trajectories in a body's mechanism from when so many seconds were `left`, if they
    /// curve. Its bodies are then in the queue.
    #[inline(never)]
    pub fn straighten(&mut self, world: &mut CollisionWorld<'_>, body: usize, left: f32) {
        let (tick, root) = (self.tick, usize::from(world.bodies[body].root));
        let is_done = world.bodies[body].is(BodyFlags::QUEUED);
        if is_done || !self.with_root(world.bodies.records, root).is_curving() {
            return;
        }
        self.for_each_link(world, root, &mut walls::guard);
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

    /// Passes a blow on through each mechanism that it has newly reached, and adds their bodies to
    /// the queue. Returns what that cost, in the units of the budget: nothing if there was none.
    #[inline(never)]
    pub fn pass_on_blow(&mut self, world: &mut CollisionWorld<'_>, blow: &Blow) -> usize {
        let (mut place, mut cost) = (0, 0);
        while !self.order.is_empty()
            && let Some(body) = world.bodies.queue.get(place)
        {
            place += 1;
            if !world.bodies[body]
                .flags
                .contains(BodyFlags::JOINTED | BodyFlags::UNSETTLED)
            {
                continue;
            }
            let root = usize::from(world.bodies[body].root);
            if !world.bodies[root].is(BodyFlags::PASSED_ON) {
                self.for_each_link(world, root, &mut walls::guard);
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
                mechanism.factor_for_blow(blow.left, blow.is_locked);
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

    /// The greatest multiple of the blow that the running motors can give.
    pub fn motors_can_give(&mut self, bodies: &mut Bodies<'_>) -> f32 {
        let (substep, mut most) = (self.tick.substep, f32::MAX);
        self.for_each_struck(bodies, &mut |it| {
            most = min(most, it.motors_can_give(substep))
        });
        most
    }

    pub fn work_of_blow(&mut self, bodies: &mut Bodies<'_>, left: f32) -> [f32; 2] {
        let (gravity, mut sums) = (self.tick.gravity, [0.0; 2]);
        self.for_each_struck(bodies, &mut |it| {
            let [work, twice_energy] = it.work_of_blow(gravity, left);
            sums = [sums[0] + work, sums[1] + twice_energy];
        });
        sums
    }

    pub fn record_blow(&mut self, bodies: &mut Bodies<'_>, scale: f32) {
        let tick = self.tick.length;
        self.for_each_struck(bodies, &mut |it| it.record_blow(scale, tick));
    }
}
