//! Sorting the joints into mechanisms, each a tree with its leaves first and its loops last.

use bytemuck::{Pod, Zeroable};

use super::tree::ROOT;
use super::{Flags, JointRecord};
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::sort::sort_by_key;

/// What a body's scratch holds meanwhile.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Node {
    /// How many joints of the tree it is in that have no place yet.
    degree: u32,
    /// Their indices, combined by exclusive or: with one left, the joint that it hangs by.
    joints: u32,
    /// For a root, how many joints tie its mechanism to the ground or close a loop.
    closures: u32,
}

fn node(bodies: &mut [BodyRecord], body: usize) -> &mut Node {
    bytemuck::cast_mut(&mut bodies[body].scratch)
}

/// Marks the bodies that are jointed, gives each its root, and fills in `order`.
pub(crate) fn arrange(joints: &mut [JointRecord], order: &mut [u32], bodies: &mut [BodyRecord]) {
    for (index, body) in bodies.iter_mut().enumerate() {
        body.flags = (body.flags - BodyFlags::JOINTED - BodyFlags::KICKED) | BodyFlags::STALE;
        if body.is_dynamic() {
            body.flags -= BodyFlags::BRACED;
        }
        (body.root, body.scratch) = (index as u16, Twist::ZERO);
    }
    // Rods and ropes come last, so that they are the ones that close loops: they have fewest rows.
    for is_line in [false, true] {
        for (index, joint) in joints.iter_mut().enumerate() {
            if is_line != (joint.is_pin() || joint.has_track()) {
                connect(joint, index as u32, bodies);
            }
        }
    }
    for body in 0..bodies.len() {
        bodies[body].root = root_of(bodies, body) as u16;
    }

    // Each joint's place is kept in `parent` until the order is sorted.
    for joint in joints.iter_mut() {
        joint.parent = if joint.is(Flags::LOOP) { u32::MAX } else { 0 };
        let is_closure =
            joint.is(Flags::GROUNDED | Flags::LOOP) && !joint.is_drag() && !joint.is_idle(bodies);
        node(bodies, joint.root(bodies)).closures +=
            u32::from(is_closure) << u32::from(joint.is(Flags::LOOP));
    }
    let mut places = 1..;
    for mut leaf in 0..bodies.len() {
        while node(bodies, leaf).degree == 1 && usize::from(bodies[leaf].root) != leaf {
            let index = node(bodies, leaf).joints;
            let joint = &mut joints[index as usize];
            joint
                .flags
                .set(Flags::CHILD_IS_SECOND, usize::from(joint.bodies[1]) == leaf);
            joint.parent = places.next().unwrap_or_default();
            node(bodies, leaf).degree = 0;
            leaf = joint.bodies[1 - joint.child_side()].into();
            let parent = node(bodies, leaf);
            (parent.degree, parent.joints) = (parent.degree - 1, parent.joints ^ index);
        }
    }
    for (index, entry) in order.iter_mut().enumerate() {
        *entry = index as u32;
    }
    sort_by_key(order, |&index| {
        let joint = &joints[index as usize];
        (joint.root(bodies), joint.parent, index)
    });

    for joint in joints {
        let (parent, root) = (
            usize::from(joint.bodies[1 - joint.child_side()]),
            joint.root(bodies),
        );
        joint.parent = if parent == root {
            ROOT
        } else {
            node(bodies, parent).joints
        };
        joint
            .flags
            .set(Flags::ELASTIC, node(bodies, root).closures > 1);
        if node(bodies, root).closures > 0 {
            for end in joint.bodies {
                bodies[usize::from(end)].flags |= BodyFlags::BRACED;
            }
        }
        (joint.pending, joint.mean_spin) = (
            Twist::ZERO,
            joint
                .child()
                .map_or(0.0, |child| bodies[child].motion.velocity.angular),
        );
    }
}

/// Unites the mechanisms of a joint's bodies, or finds that it is grounded or closes a loop.
fn connect(joint: &mut JointRecord, index: u32, bodies: &mut [BodyRecord]) {
    let ends = joint.bodies.map(usize::from);
    joint.flags -= Flags::GROUNDED | Flags::LOOP | Flags::CHILD_IS_SECOND;
    if joint.is_idle(bodies) {
        // Its parent is a body that is never awake as a root, so nothing solves it.
        joint.flags |= Flags::GROUNDED;
        joint
            .flags
            .set(Flags::CHILD_IS_SECOND, !bodies[ends[0]].is_dynamic());
        (joint.load, joint.reaction) = (Twist::ZERO, Twist::ZERO);
        return;
    }
    let [is_first_dynamic, is_second_dynamic] = ends.map(|end| bodies[end].is_dynamic());
    for end in ends.into_iter() {
        let is_dynamic = bodies[end].is_dynamic();
        bodies[end]
            .flags
            .set(BodyFlags::JOINTED | BodyFlags::KICKED, is_dynamic);
    }
    let [first, second] = ends.map(|end| root_of(bodies, end));
    if !is_first_dynamic || !is_second_dynamic || joint.is_drag() {
        joint.flags |= Flags::GROUNDED;
        joint.flags.set(Flags::CHILD_IS_SECOND, !is_second_dynamic);
    } else if first == second {
        joint.flags |= Flags::LOOP;
    } else {
        // The heaviest body becomes the root.
        let is_second_heavier = bodies[second].mass > bodies[first].mass;
        let (root, other) = if is_second_heavier {
            (second, first)
        } else {
            (first, second)
        };
        bodies[other].root = root as u16;
        for end in ends {
            let node = node(bodies, end);
            (node.degree, node.joints) = (node.degree + 1, node.joints ^ index);
        }
    }
}

fn root_of(bodies: &mut [BodyRecord], mut body: usize) -> usize {
    while usize::from(bodies[body].root) != body {
        // Halving the path keeps later walks short.
        let parent = usize::from(bodies[body].root);
        (bodies[body].root, body) = (bodies[parent].root, parent);
    }
    body
}

impl JointRecord {
    /// Whether it does nothing for now, because a body is disabled or neither is dynamic.
    pub fn is_idle(&self, bodies: &[BodyRecord]) -> bool {
        let [a, b] = self.bodies.map(|body| &bodies[usize::from(body)]);
        a.is_disabled() || b.is_disabled() || !(a.is_dynamic() || b.is_dynamic())
    }

    /// The body at the root of its mechanism.
    #[inline]
    pub(super) fn root(&self, bodies: &[BodyRecord]) -> usize {
        bodies[usize::from(self.bodies[1 - self.child_side()])]
            .root
            .into()
    }
}
