//! Changing a body's kind, and disabling it.

use super::Store;
use crate::BodyKind;
use crate::solver::{BodyFlags, Twist};

impl Store<'_> {
    /// Makes a body one of another kind, or disables or enables it. Its pairs begin afresh, since which
    /// body owns each may change.
    pub fn recast(&mut self, index: usize, kind: BodyKind, is_enabled: bool) {
        self.disturb_around(index);
        self.pairs
            .retain(&mut |key| !key.body_indices().contains(&index));
        self.pairs.relink(self.bodies.records);

        let body = &mut self.bodies[index];
        body.flags = (body.flags & BodyFlags::CHOSEN) | BodyFlags::of_kind(kind, is_enabled);
        body.move_base(body.motion.offset);
        (body.load, body.swing, body.impacts) = (Twist::ZERO, 0.0, 0);
        body.clear_scratch();
        if kind == BodyKind::Fixed {
            (body.motion.velocity, body.lever) = (Twist::ZERO, 0.0);
            body.invert_mass();
        }
        self.bodies.delist();
        if self.bodies[index].is_dynamic() {
            self.bodies.enlist(index);
        }
        #[cfg(feature = "joints")]
        self.rejoin(index);
        if kind != BodyKind::Fixed {
            self.weigh(index);
        }
        self.bound_in_place(index);
        self.disturb_around(index);
    }

    /// Has a body's joints sorted into mechanisms afresh, and wakes all that they hold.
    #[cfg(feature = "joints")]
    fn rejoin(&mut self, index: usize) {
        for joint in 0..self.joints.records.len() {
            if self.joints.records[joint].bodies.contains(&(index as u16)) {
                self.joints.records[joint].forget_impulses();
                self.join(joint);
            }
        }
    }
}
