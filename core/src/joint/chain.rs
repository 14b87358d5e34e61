//! Ties in a row, solved exactly and in linear time.
//!
//! A sweep passes a load on by just one joint, so a bridge or a weight on a chain would stretch
//! like rubber. But the equations of a chain are block tridiagonal: eliminating from its first tie
//! to its last, and substituting back, solves them all at once (Thomas's algorithm). A tie on its
//! own is a chain of one. Chains that share a body settle with each other over the sweeps.
//!
//! Of a tie's two bodies, the *near* one is towards the start of its chain.

use bytemuck::{Pod, Zeroable};

use super::JointRecord;
use super::block::Symmetric;
use crate::Vec2;
use crate::math::inverse_or_zero;
use crate::solver::{Motion, Twist};

/// In place of a joint's index, where a chain ends.
pub(super) const END: u16 = u16::MAX;

/// Tension straightens a link like a spring, which a sub-step can follow up to (ω h)² = 4. Beyond
/// this value the link is damped instead, or a taut chain would zigzag itself to pieces. This is
/// the *geometric stiffness* of Tournier and others, 2015.
const MAX_STRAIGHTENING: f32 = 1.0;

/// A joint's place in its chain.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Link {
    previous: u16,
    pub next: u16,
    /// 1 if the near body is the joint's first, -1 if it is its second, and 0 if in no chain.
    direction: f32,
    /// The impulse on the far body if the chain ended here.
    provisional: Vec2,
    /// The share of the far body's spin that the damping of a taut link leaves.
    spin_share: f32,
    /// The spin that this damping has taken so far in this sub-step.
    spin_taken: f32,
}

impl Link {
    pub fn unplace(&mut self) {
        (self.previous, self.next, self.direction) = (END, END, 0.0);
    }

    pub fn place(&mut self, previous: u16, near: usize) {
        (self.previous, self.direction) = (previous, [1.0, -1.0][near]);
    }

    #[inline]
    pub fn is_placed(&self) -> bool {
        self.direction != 0.0
    }

    #[inline(always)]
    fn near(&self) -> usize {
        self.direction.is_sign_negative().into()
    }
}

impl JointRecord {
    #[inline]
    pub fn starts_chain(&self) -> bool {
        self.link.previous == END && self.link.is_placed()
    }

    #[inline(always)]
    fn near(&self) -> (usize, Vec2) {
        let end = self.link.near();
        (self.bodies[end].into(), self.arms[end])
    }

    #[inline(always)]
    fn far(&self) -> (usize, Vec2) {
        let end = 1 - self.link.near();
        (self.bodies[end].into(), self.arms[end])
    }

    /// The far body, as hard to turn as its damping makes it.
    #[inline(always)]
    fn damped(&self, far: &Motion) -> Motion {
        Motion {
            inverse_inertia: far.inverse_inertia * self.link.spin_share,
            ..*far
        }
    }
}

/// Finds the mass that each tie feels while those before it hold. All must be prepared.
#[inline(never)]
pub(crate) fn prepare_chain(joints: &mut [JointRecord], first: usize, motions: &[Motion]) {
    let mut index = first;
    let mut near = motions[joints[first].near().0];
    let (mut mass_before, mut arm_before) = (Symmetric::default(), Vec2::ZERO);
    loop {
        let joint = &joints[index];
        let ((_, near_arm), (far, far_arm), next) = (joint.near(), joint.far(), joint.link.next);
        let spin_share = match next {
            END => 1.0,
            next => spin_share(joint, &joints[usize::from(next)], &motions[far]),
        };
        let joint = &mut joints[index];
        (joint.link.spin_share, joint.link.spin_taken) = (spin_share, 0.0);
        let far = joint.damped(&motions[far]);
        let response = Symmetric::response([&near, &far], [near_arm, far_arm]);
        let held_back = mass_before.seen_through(&near, arm_before, near_arm);
        joint.weigh_tie(response - held_back, near.inverse_mass + far.inverse_mass);
        if next == END {
            return;
        }
        (index, near, mass_before, arm_before) = (next.into(), far, joint.mass, far_arm);
    }
}

/// The share of its spin that the body between two ties keeps.
#[inline(always)]
fn spin_share(joint: &JointRecord, next: &JointRecord, body: &Motion) -> f32 {
    let ((_, arm), (_, next_arm)) = (joint.far(), next.near());
    let tension = arm.dot(joint.tie_impulse()) * joint.link.direction
        - next_arm.dot(next.tie_impulse()) * next.link.direction;
    let straightening = tension * joint.substep * body.inverse_inertia;
    if straightening <= MAX_STRAIGHTENING {
        return 1.0;
    }
    // It zigzags about the point between its anchors, where it may be far harder to turn.
    let offset = ((arm + next_arm) * 0.5).length_squared();
    let inertia = 1.0 + offset * body.inverse_inertia * inverse_or_zero(body.inverse_mass);
    1.0 / (1.0 + crate::math::max(straightening - MAX_STRAIGHTENING * inertia, 0.0))
}

/// Makes all ties of a chain hold.
#[inline(never)]
pub(crate) fn solve_chain(joints: &mut [JointRecord], first: usize, motions: &mut [Motion]) {
    loop {
        let last = eliminate(joints, first, motions);
        if substitute(joints, last, motions) {
            return;
        }
        // The others had counted on a rope that went slack. Each round has fewer ropes.
        prepare_chain(joints, first, motions);
    }
}

/// Solves each tie as if it were the last. Returns the one that is.
#[inline(always)]
fn eliminate(joints: &mut [JointRecord], mut index: usize, motions: &mut [Motion]) -> usize {
    let mut near = motions[joints[index].near().0].velocity;
    loop {
        let joint = &mut joints[index];
        let ((_, near_arm), (far, far_arm)) = (joint.near(), joint.far());
        let spin = &mut motions[far].velocity.angular;
        *spin = (*spin + joint.link.spin_taken) * joint.link.spin_share;
        let far = joint.damped(&motions[far]);
        let parting = far.velocity.at(far_arm) - near.at(near_arm);
        let error = parting + joint.tie_bias() * joint.link.direction;
        let impulse = -joint.mass.times(error);
        joint.link.provisional = impulse;
        if joint.link.next == END {
            return index;
        }
        index = joint.link.next.into();
        near = far.velocity + far.response(impulse, far_arm.cross(impulse));
    }
}

/// From the last tie back, adds what the later ties call for, and applies the result.
/// Returns whether all ties could give what was asked of them.
#[inline(always)]
fn substitute(joints: &mut [JointRecord], mut index: usize, motions: &mut [Motion]) -> bool {
    let mut all_held = true;
    // What the next tie does to the far body.
    let mut load = Twist::ZERO;
    loop {
        let joint = &mut joints[index];
        let ((near, near_arm), (far, far_arm)) = (joint.near(), joint.far());
        let body = joint.damped(&motions[far]);
        let pulled = body.response(load.linear, load.angular);
        let wanted = joint.link.provisional - joint.mass.times(pulled.at(far_arm));
        let direction = joint.link.direction;
        let (taken, held) = joint.take_tie_impulse(wanted * direction);
        let impulse = taken * direction;
        all_held &= held;
        let velocity = body.velocity + pulled + body.response(impulse, far_arm.cross(impulse));
        motions[far].velocity = velocity;
        if joint.link.spin_share < 1.0 {
            joint.link.spin_taken = velocity.angular * (1.0 / joint.link.spin_share - 1.0);
        }
        load = Twist::new(-impulse, impulse.cross(near_arm));
        if joint.link.previous == END {
            let body = &mut motions[near];
            body.velocity += body.response(load.linear, load.angular);
            return all_held;
        }
        index = joint.link.previous.into();
    }
}
