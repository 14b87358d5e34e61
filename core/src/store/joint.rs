//! Where joints are stored.

use bytemuck::{Pod, Zeroable};

use super::Store;
use crate::arena::{Record, Region, view_mut};
use crate::handle::Named;
use crate::joint::{JointRecord, arrange};
use crate::solver::{BodyFlags, BodyRecord};
use crate::sort::sort_by_key;

impl Record for JointRecord {
    const REGION: Region = Region::Joints;
}

impl Named for JointRecord {
    fn serial(&self) -> u32 {
        self.serial
    }
}

/// Two bodies that a joint keeps from colliding. Each joint brings one, and a step sorts them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct JointKey(u32);

impl JointKey {
    /// Matches no two bodies.
    pub const NONE: Self = Self(0);

    pub fn new([a, b]: [u16; 2]) -> Self {
        Self(u32::from(a.min(b)) << 16 | u32::from(a.max(b)))
    }
}

impl Record for JointKey {
    const REGION: Region = Region::JointKeys;
}

/// The index of a joint. These lie by mechanism, in the order in which the joints are solved.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct JointOrder(pub u32);

impl Record for JointOrder {
    const REGION: Region = Region::JointOrder;
}

/// The keys and the order are out of date while the state says that joints were rearranged.
pub(crate) struct Joints<'t> {
    pub records: &'t mut [JointRecord],
    pub keys: &'t mut [JointKey],
    pub order: &'t mut [JointOrder],
}

impl Joints<'_> {
    /// Brings the keys and the order up to date.
    pub fn arrange(&mut self, bodies: &mut [BodyRecord]) {
        for (key, joint) in self.keys.iter_mut().zip(self.records.iter()) {
            *key = if joint.collides() {
                JointKey::NONE
            } else {
                JointKey::new(joint.bodies)
            };
        }
        sort_by_key(self.keys, |&key| key);
        arrange(self.records, view_mut(self.order), bodies);
    }
}

impl Store<'_> {
    /// Takes note that a joint is new, or that a body of it is of another kind.
    pub fn join(&mut self, joint: usize) {
        self.state.are_joints_rearranged = true;
        for end in self.joints.records[joint].bodies.map(usize::from) {
            let body = &mut self.bodies[end];
            body.flags |= if body.is_dynamic() {
                BodyFlags::JOINTED
            } else {
                BodyFlags::BRACED
            };
            self.disturb(end);
        }
    }

    /// Wakes the dynamic bodies of a joint that was changed, or whose other body was.
    #[inline(never)]
    pub fn wake_joined(&mut self, joint: usize) {
        self.joints.records[joint].remeasure();
        for end in self.joints.records[joint].bodies.map(usize::from) {
            if self.bodies[end].is_dynamic() {
                self.wake(end);
            }
        }
    }

    /// Wakes all that is jointed to a body.
    pub fn wake_mounted(&mut self, body: usize) {
        self.for_each_joint_of(body, &mut Self::wake_joined);
    }

    pub fn forget_joint_impulses(&mut self, body: usize) {
        self.for_each_joint_of(body, &mut |store, joint| {
            store.joints.records[joint].forget_impulses();
        });
    }

    fn for_each_joint_of(&mut self, body: usize, act: &mut dyn FnMut(&mut Self, usize)) {
        if self.bodies[body].is(BodyFlags::JOINTED | BodyFlags::BRACED) {
            for joint in 0..self.joints.records.len() {
                if self.joints.records[joint].bodies.contains(&(body as u16)) {
                    act(self, joint);
                }
            }
        }
    }
}
