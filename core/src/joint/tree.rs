//! A tree of joints, solved exactly and in linear time (after Baraff, 1996).
//!
//! Each joint has a *child* and a *parent*, which is nearer the root. The joints are eliminated from
//! the leaves inwards: each makes its parent that much harder to move, and takes the impulse that
//! would do if it were the last. On the way back out, it adds what the later ones call for. What is
//! known of a body so far is kept in the joint of which it is the child.

use core::ops::Range;

use super::geometry::Field;
use super::matrix::Symmetric;
use super::{Flags, JointRecord};
use crate::Vec2;
use crate::solver::{BodyRecord, Twist};

/// In place of the joint of a parent that is the root.
pub(super) const ROOT: u32 = u32::MAX;
/// The relative error of a few dozen operations. No row is taken to respond by less than this
/// share of what free bodies would, so cancellation can never make a mass negative or endless.
const ROUNDING: f32 = 2e-6;

/// How fast each row of a joint yields to a unit impulse; infinite for one that takes no part.
pub(super) type Softness<'f> = &'f dyn Fn(&JointRecord, [&BodyRecord; 2]) -> [f32; 3];
/// By how much a joint's second anchor moves too fast, along the world's axes.
pub(super) type Residual<'f> = &'f dyn Fn(&JointRecord, [&BodyRecord; 2]) -> Twist;

/// The bodies that joints connect, with those joints.
pub(crate) struct Mechanism<'m> {
    /// All of the world's.
    pub(super) joints: &'m mut [JointRecord],
    /// The indices of its own.
    pub(super) order: &'m [u32],
    start: usize,
    /// All of the world's.
    pub bodies: &'m mut [BodyRecord],
    pub(super) root: usize,
}

impl<'m> Mechanism<'m> {
    /// The mechanism with this root, given the order of all joints. It is found soonest if it lies
    /// at the `last` range, or follows that and is as long.
    #[inline(never)]
    pub fn new(
        joints: &'m mut [JointRecord],
        order: &'m [u32],
        bodies: &'m mut [BodyRecord],
        root: usize,
        last: Range<usize>,
    ) -> Self {
        let root_of = |index: &u32| joints[*index as usize].root(bodies);
        let is_own = |place: usize| order.get(place).is_some_and(|it| root_of(it) == root);
        let (start, end) = if is_own(last.start) && !last.is_empty() {
            (last.start, last.end)
        } else if is_own(last.end)
            && is_own(last.end + last.len().max(1) - 1)
            && !is_own(last.end + last.len())
        {
            (last.end, last.end + last.len())
        } else {
            let start = order.partition_point(|index| root_of(index) < root);
            (
                start,
                start + order[start..].partition_point(|index| root_of(index) == root),
            )
        };
        let order = &order[start..end];
        Self {
            joints,
            order,
            start,
            bodies,
            root,
        }
    }

    /// Where its joints lie in the order of all.
    pub fn range(&self) -> Range<usize> {
        self.start..self.start + self.order.len()
    }

    /// Whether it has a loop, if only through the ground.
    #[inline]
    pub fn is_closed(&self) -> bool {
        self.joints[self.order[0] as usize].is(Flags::ELASTIC)
    }

    pub fn joint_count(&self) -> usize {
        self.order.len()
    }

    #[inline(always)]
    pub fn for_each_joint(&mut self, mut visit: impl FnMut(&mut JointRecord, &mut [BodyRecord])) {
        for &index in self.order {
            visit(&mut self.joints[index as usize], self.bodies);
        }
    }

    /// The index of its body number `place`, which goes up to the count of its joints. Some places
    /// have none.
    #[inline(always)]
    pub fn member(&self, place: usize) -> Option<usize> {
        match self.order.get(place) {
            Some(&index) => self.joints[index as usize].child(),
            None => Some(self.root),
        }
    }

    #[inline(always)]
    pub(super) fn own_joints(&self) -> impl Iterator<Item = &JointRecord> {
        self.order.iter().map(|&index| &self.joints[index as usize])
    }

    #[inline(always)]
    pub fn members(&self) -> impl Iterator<Item = &BodyRecord> {
        (0..self.order.len() + 1).filter_map(|place| Some(&self.bodies[self.member(place)?]))
    }

    #[inline(always)]
    pub fn for_each_body(&mut self, mut visit: impl FnMut(&mut BodyRecord, usize)) {
        for place in 0..=self.order.len() {
            if let Some(body) = self.member(place) {
                visit(&mut self.bodies[body], body);
            }
        }
    }

    /// Finds the mass that each joint meets while those before it hold. All must be placed.
    #[inline(never)]
    pub(super) fn factor(&mut self, softness: Softness<'_>) {
        // Until a joint's turn comes, its `response` is that of its child.
        self.for_each_joint(|joint, bodies| {
            joint.response = joint.child().map_or_else(Symmetric::default, |child| {
                Symmetric::of(&bodies[child].motion)
            });
        });
        let mut root = Symmetric::of(&self.bodies[self.root].motion);
        for &index in self.order {
            let joint = &self.joints[index as usize];
            let (ends @ [a, b], side) = (joint.ends(self.bodies), joint.child_side());
            let softness = softness(joint, ends);
            let (parent_arm, parent) = (joint.arms[1 - side], joint.parent as usize);
            let response = self.joints.get(parent).map_or(root, |it| it.response);
            let both = if joint.is(Flags::LOOP) {
                joint.free_response(self.bodies)
            } else {
                response.at(parent_arm) + joint.response.at(joint.arms[side])
            };
            let turning = [a.motion.inverse_inertia, b.motion.inverse_inertia];
            let shoving = a.motion.inverse_mass
                + b.motion.inverse_mass
                + turning[0] * joint.arms[0].length_squared()
                + turning[1] * joint.arms[1].length_squared();
            let rounding = [shoving, shoving, turning[0] + turning[1]].map(|it| it * ROUNDING);
            let axis = (!joint.is_pin()).then_some(joint.axis);
            let mass = axis
                .map_or(both, |axis| both.in_frame(axis))
                .inverse(softness, rounding);
            let joint = &mut self.joints[index as usize];
            (joint.mass, joint.response) = (mass, response);
            if !joint.is(Flags::LOOP) {
                let held = response.held_by(&mass, parent_arm, axis);
                *self
                    .joints
                    .get_mut(parent)
                    .map_or(&mut root, |it| &mut it.response) = held;
            }
        }
    }

    /// Gives the impulses that remove every joint's residual. They add to each joint's `impulse`,
    /// and change a `field` of the bodies.
    #[inline(never)]
    pub(super) fn solve(&mut self, field: Field, residual: Residual<'_>) {
        let (tree, loops) = self.solve_but_for_loops(field, residual);
        if !loops.is_empty() {
            self.solve_loops(tree, loops, field, residual);
        }
    }

    /// The same for the joints of the tree alone. Returns those, and the ones that close loops.
    #[inline]
    pub(super) fn solve_but_for_loops(
        &mut self,
        field: Field,
        residual: Residual<'_>,
    ) -> (&'m [u32], &'m [u32]) {
        let is_loop = |index: &&u32| self.joints[**index as usize].is(Flags::LOOP);
        let loops = self.order.iter().rev().take_while(is_loop).count();
        let (tree, loops) = self.order.split_at(self.order.len() - loops);
        self.solve_tree(tree, field, residual);
        (tree, loops)
    }

    #[inline(never)]
    pub(super) fn solve_tree(&mut self, tree: &[u32], field: Field, residual: Residual<'_>) {
        let (joints, bodies) = (&mut *self.joints, &mut *self.bodies);
        let at = |twist: Twist, arm: Vec2| Twist::new(twist.at(arm), twist.angular);
        let about = |impulse: Twist, arm: Vec2| {
            Twist::new(impulse.linear, impulse.angular + arm.cross(impulse.linear))
        };

        // Inwards, what is pending for a body is its change of velocity so far.
        let mut root = Twist::ZERO;
        for &index in tree {
            let joint = &joints[index as usize];
            let (side, parent) = (joint.child_side(), joint.parent as usize);
            let (arm, parent_arm) = (joint.arms[side], joint.arms[1 - side]);
            let mut error = residual(joint, joint.ends(bodies));
            if side == 1 {
                error = -error;
            }
            let change = joints.get(parent).map_or(root, |it| it.pending);
            let impulse =
                joint.impulse_for(error + at(change, parent_arm) - at(joint.pending, arm));
            let change = change - joint.response.times(about(impulse, parent_arm));
            joints[index as usize].pending = impulse;
            *joints
                .get_mut(parent)
                .map_or(&mut root, |it| &mut it.pending) = change;
        }

        // Outwards, it is the sum of the impulses on it so far.
        root = Twist::ZERO;
        for &index in tree.iter().rev() {
            let joint = &joints[index as usize];
            let (side, parent) = (joint.child_side(), joint.parent as usize);
            let (arm, parent_arm) = (joint.arms[side], joint.arms[1 - side]);
            let later = joints.get(parent).map_or(root, |it| it.pending);
            let impulse =
                joint.pending + joint.impulse_for(at(joint.response.times(later), parent_arm));
            let joint = &mut joints[index as usize];
            joint.pending = about(impulse, arm);
            joint.impulse += if side == 1 { impulse } else { -impulse };
            *joints
                .get_mut(parent)
                .map_or(&mut root, |it| &mut it.pending) = later - about(impulse, parent_arm);
        }

        let mut apply = |body: usize, sum: Twist| {
            let change = bodies[body].motion.response(sum.linear, sum.angular);
            *field.of(&mut bodies[body]) += change;
        };
        apply(self.root, root);
        for &index in tree {
            let joint = &mut joints[index as usize];
            let sum = core::mem::take(&mut joint.pending);
            if let Some(child) = joint.child() {
                apply(child, sum);
            }
        }
    }
}
