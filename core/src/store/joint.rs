//! Where joints are stored.

use bytemuck::{Pod, Zeroable};

use super::{BodyRecord, Store};
use crate::arena::{Record, Region};
use crate::handle::Named;
use crate::joint::{JointFrame, JointRecord};
use crate::solver::Motion;

impl Record for JointRecord {
    const REGION: Region = Region::Joints;
}

impl Named for JointRecord {
    fn serial(&self) -> u32 {
        self.serial
    }
}

/// Where the two bodies at a joint's `ends` are now.
#[inline(always)]
pub(crate) fn joint_frames(
    ends: [u16; 2],
    bodies: &[BodyRecord],
    motions: &[Motion],
) -> [JointFrame; 2] {
    [
        frame_of(ends[0].into(), bodies, motions),
        frame_of(ends[1].into(), bodies, motions),
    ]
}

#[inline(always)]
fn frame_of(body: usize, bodies: &[BodyRecord], motions: &[Motion]) -> JointFrame {
    JointFrame {
        center: bodies[body].center_after(motions[body].drift),
        local_center: bodies[body].local_center,
    }
}

impl Store<'_> {
    /// Disturbs both bodies of a joint.
    pub fn disturb_joined(&mut self, joint: usize) {
        for end in self.joints[joint].bodies {
            self.disturb(end.into());
        }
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
