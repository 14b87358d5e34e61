//! The joints' part in each phase of a tick.

use super::Step;
use crate::arena::view_mut;
use crate::joint::{JointRecord, link_chains, prepare_chain, solve_chain};
use crate::math::min;
use crate::solver::Motion;
use crate::sort::sort_by_key;
use crate::store::{BodyFlags, BodyRecord, JointKey, joint_frames};

/// The least sweeps over the joints in a sub-step in which one is strained.
const STRAINED_SWEEPS: u8 = 6;

impl Step<'_> {
    /// Wakes what a motor or a moving body pulls at, and lists the pairs that must not collide.
    pub(super) fn review_joints(&mut self) {
        let store = &mut self.store;
        if store.state.restructured && !store.joints.is_empty() {
            for (key, joint) in store.joint_keys.iter_mut().zip(store.joints.iter()) {
                *key = if joint.collides() {
                    JointKey::NONE
                } else {
                    JointKey::new(joint.bodies)
                };
            }
            sort_by_key(store.joint_keys, |&key| key);
            link_chains(store.joints, store.motions, view_mut(store.scratch));
        }
        for index in 0..store.joints.len() {
            let joint = &store.joints[index];
            let (is_driving, is_awake) = (joint.is_driving(), is_awake(joint, store.bodies));
            for end in joint.bodies.map(usize::from) {
                if is_driving || (is_awake && store.bodies[end].is_asleep()) {
                    store.wake(end);
                }
            }
            store.joints[index].begin_tick();
        }
    }

    #[inline(never)]
    pub(super) fn are_joined(&self, bodies: [u16; 2]) -> bool {
        self.store
            .joint_keys
            .binary_search(&JointKey::new(bodies))
            .is_ok()
    }

    /// Prepares the joints for this sub-step, and applies their impulses from the last.
    #[inline(never)]
    pub(super) fn warm_start_joints(&mut self) {
        let (joints, bodies) = (&mut *self.store.joints, &*self.store.bodies);
        let motions = &mut *self.store.motions;
        for joint in joints.iter_mut().filter(|it| is_awake(it, bodies)) {
            if has(joint, bodies, BodyFlags::CLAMPED) {
                // What holds its body to the supported range would fight it without end.
                joint.forget_impulses();
            }
            joint.prepare(
                joint_frames(joint.bodies, bodies, motions),
                motions,
                self.substep,
            );
        }
        let mut is_trusted = true;
        for index in 0..joints.len() {
            if !is_awake(&joints[index], bodies) {
                continue;
            }
            if joints[index].starts_chain() {
                prepare_chain(joints, index, motions);
            }
            is_trusted &= joints[index].trust(motions) == 1.0;
        }
        if !is_trusted {
            fade_impulses(
                joints,
                bodies,
                motions,
                bytemuck::cast_slice_mut(self.store.scratch),
            );
        }
        // Only now, because preparing reads the velocities, and these come in opposing halves.
        for joint in joints.iter_mut().filter(|it| is_awake(it, bodies)) {
            joint.warm_start(motions);
        }
    }

    /// Sweeps once, and a few times more while joints that may be pulling at each other give way.
    #[inline(never)]
    pub(super) fn solve_joints(&mut self) {
        let (joints, bodies) = (&mut *self.store.joints, &*self.store.bodies);
        for _ in 0..STRAINED_SWEEPS.div_ceil(self.settings.velocity_sweeps) {
            let (mut parts, mut is_strained) = (0, false);
            for joint in joints.iter_mut() {
                is_strained |= joint.is_strained();
                if !joint.is_tied() && is_awake(joint, bodies) {
                    joint.solve(self.store.motions);
                    parts += 1;
                }
            }
            // Chains come last, so that a motor or a spring never leaves them stretched.
            for index in 0..joints.len() {
                if joints[index].starts_chain() && is_awake(&joints[index], bodies) {
                    solve_chain(joints, index, self.store.motions);
                    parts += 1;
                }
            }
            if !is_strained || parts < 2 {
                break;
            }
        }
    }

    /// Returns whether any joint was out by more than its tolerance.
    #[inline(never)]
    pub(super) fn correct_joints(&mut self) -> bool {
        let (bodies, motions) = (&*self.store.bodies, &mut *self.store.motions);
        let mut corrected = false;
        for joint in self.store.joints.iter() {
            if joint.may_be_amiss() && is_awake(joint, bodies) {
                corrected |= !joint.correct(joint_frames(joint.bodies, bodies, motions), motions);
            }
        }
        corrected
    }
}

/// Cuts down the impulses that are not to be trusted, and those of all joints on the same bodies:
/// two joints may be pulling hard against each other, and one alone would fling them.
#[inline(never)]
fn fade_impulses(
    joints: &mut [JointRecord],
    bodies: &[BodyRecord],
    motions: &[Motion],
    trusts: &mut [f32],
) {
    trusts.fill(1.0);
    for joint in joints.iter().filter(|it| is_awake(it, bodies)) {
        let trust = joint.trust(motions);
        for body in joint.bodies.map(usize::from) {
            if motions[body].inverse_mass > 0.0 {
                trusts[body] = min(trusts[body], trust);
            }
        }
    }
    for joint in joints {
        let [first, second] = joint.bodies.map(|body| trusts[usize::from(body)]);
        joint.scale_impulses(min(first, second));
    }
}

#[inline(always)]
fn is_awake(joint: &JointRecord, bodies: &[BodyRecord]) -> bool {
    has(joint, bodies, BodyFlags::AWAKE)
}

/// Whether either of a joint's bodies has `flag`.
#[inline(always)]
fn has(joint: &JointRecord, bodies: &[BodyRecord], flag: BodyFlags) -> bool {
    let [first, second] = joint.bodies.map(usize::from);
    bodies[second].is(flag) || bodies[first].is(flag)
}
