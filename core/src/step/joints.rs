//! The joints' part in each phase of a tick.

use super::Step;
use crate::joint::JointRecord;
use crate::sort::sort_by_key;
use crate::store::{BodyFlags, BodyRecord, JointKey, joint_frames};

impl Step<'_> {
    /// Wakes what a motor or a moving body pulls at, and lists the pairs that must not collide.
    pub(super) fn review_joints(&mut self) {
        let store = &mut self.store;
        if store.state.restructured {
            for (key, joint) in store.joint_keys.iter_mut().zip(store.joints.iter()) {
                *key = if joint.collides() {
                    JointKey::NONE
                } else {
                    JointKey::new(joint.bodies)
                };
            }
            sort_by_key(store.joint_keys, |&key| key);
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
        let store = &mut self.store;
        for joint in store
            .joints
            .iter_mut()
            .filter(|it| is_awake(it, store.bodies))
        {
            joint.prepare(
                joint_frames(joint.bodies, store.bodies, store.motions),
                store.motions,
                self.substep,
            );
            joint.warm_start(store.motions);
        }
    }

    #[inline(never)]
    pub(super) fn solve_joints(&mut self) {
        let store = &mut self.store;
        for joint in store
            .joints
            .iter_mut()
            .filter(|it| is_awake(it, store.bodies))
        {
            joint.solve(store.motions);
        }
    }

    /// Returns whether any joint was out by more than its tolerance.
    #[inline(never)]
    pub(super) fn correct_joints(&mut self) -> bool {
        let store = &mut self.store;
        let mut corrected = false;
        for joint in store.joints.iter().filter(|it| is_awake(it, store.bodies)) {
            corrected |= !joint.correct(
                joint_frames(joint.bodies, store.bodies, store.motions),
                store.motions,
            );
        }
        corrected
    }
}

#[inline]
fn is_awake(joint: &JointRecord, bodies: &[BodyRecord]) -> bool {
    joint
        .bodies
        .iter()
        .any(|&end| bodies[usize::from(end)].is(BodyFlags::AWAKE))
}
