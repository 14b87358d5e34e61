//! Finding the chains among the joints, in whatever order and direction they were added.

use bytemuck::{Pod, Zeroable};

use super::JointRecord;
use super::chain::END;
use crate::solver::Motion;

/// Working room for one body.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Junction {
    /// Its first two joints, which a chain passes between. Any others end here.
    joints: [u16; 2],
    /// The first joint of the last chain that reached it.
    chain: u32,
}

/// One end of a joint.
#[derive(Clone, Copy)]
struct End {
    joint: usize,
    side: usize,
}

impl End {
    fn opposite(self) -> Self {
        Self {
            side: 1 - self.side,
            ..self
        }
    }

    fn body(self, joints: &[JointRecord]) -> usize {
        joints[self.joint].bodies[self.side].into()
    }

    /// The end of the next joint at this end's body, unless that is in a chain already.
    fn onward(self, joints: &[JointRecord], junctions: &[Junction]) -> Option<Self> {
        let body = self.body(joints);
        let passing = junctions[body].joints;
        let this = passing
            .iter()
            .position(|&it| usize::from(it) == self.joint)?;
        let other = passing[1 - this];
        let joint = usize::from(other);
        (other != END && !joints[joint].link.is_placed()).then(|| Self {
            joint,
            side: usize::from(usize::from(joints[joint].bodies[1]) == body),
        })
    }
}

/// Sorts all ties into chains, none of which meets a dynamic body twice.
pub(crate) fn link_chains(
    joints: &mut [JointRecord],
    motions: &[Motion],
    junctions: &mut [Junction],
) {
    junctions.fill(Junction {
        joints: [END; 2],
        chain: u32::MAX,
    });
    let is_dynamic = |body: usize| motions[body].inverse_mass > 0.0;
    for (index, joint) in joints.iter_mut().enumerate() {
        joint.link.unplace();
        if !joint.can_tie() || index >= usize::from(END) {
            continue;
        }
        for body in joint.bodies.map(usize::from) {
            let free = junctions[body].joints.iter_mut().find(|it| **it == END);
            if let (Some(free), true) = (free, is_dynamic(body)) {
                *free = index as u16;
            }
        }
    }
    for joint in 0..joints.len() {
        while joints[joint].can_tie() && !joints[joint].link.is_placed() {
            let mut near = rewind(End { joint, side: 0 }, joints, junctions);
            let chain = near.joint as u32;
            joints[near.joint].link.place(END, near.side);
            junctions[near.body(joints)].chain = chain;
            while let Some(next) = near.opposite().onward(joints, junctions) {
                junctions[next.body(joints)].chain = chain;
                let beyond = next.opposite().body(joints);
                if is_dynamic(beyond) && junctions[beyond].chain == chain {
                    break;
                }
                joints[near.joint].link.next = next.joint as u16;
                joints[next.joint].link.place(near.joint as u16, next.side);
                near = next;
            }
        }
    }
}

/// Follows a chain from `start` to where it begins, or once round if it is a ring.
fn rewind(start: End, joints: &[JointRecord], junctions: &[Junction]) -> End {
    let mut end = start;
    while let Some(before) = end.onward(joints, junctions) {
        if before.joint == start.joint {
            return start;
        }
        end = before.opposite();
    }
    end
}
