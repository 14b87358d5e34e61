//! Where joints are stored.

use bytemuck::{Pod, Zeroable};

use crate::arena::{Record, Region};
use crate::handle::Named;
use crate::joint::Joint;

impl Record for Joint {
    const REGION: Region = Region::Joints;
}

impl Named for Joint {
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
