//! Adding, finding and removing joints.

mod builder;
mod joint_mut;
mod joint_ref;

pub use builder::Joint;
pub use joint_mut::JointMut;
pub use joint_ref::JointRef;

use super::World;
use crate::arena::Record;
use crate::handle::Handle;
use crate::joint::{JointKind, JointRecord};
use crate::solver::BodyRecord;
use crate::store::{JointKey, JointOrder};
use crate::{BodyKind, Error, JointId};

pub(super) const JOINT_WORDS: usize = JointRecord::WORDS + JointKey::WORDS + JointOrder::WORDS;

impl World<'_> {
    /// Joins two bodies, of which at least one is dynamic, and wakes them.
    ///
    /// ```
    /// # use tumblebox::{Body, Joint, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// let hook = world.add_body(Body::fixed(), &[])?;
    /// let lamp = world.add_body(Body::dynamic().at((0.0, -1.0)).mass(5.0), &[Shape::square(0.3)])?;
    /// let cord = world.add_joint(Joint::rope(hook, lamp, (0.0, 0.0), (0.0, -1.0)))?;
    ///
    /// world.step(1.0 / 60.0)?;
    /// if world.joint(cord)?.reaction_force().length() > 40.0 {
    ///     world.remove_joint(cord)?; // It snaps.
    /// }
    /// assert_eq!(world.joints().len(), 0);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn add_joint(&mut self, joint: Joint) -> Result<JointId, Error> {
        let [first, second] = joint.bodies.map(|body| self.find::<BodyRecord>(body.0));
        let ends = [first?, second?];
        if ends[0] == ends[1] && joint.kind != JointKind::Drag {
            return Err(Error::SameBody);
        }
        let bodies = self.arena.all::<BodyRecord>();
        if !ends
            .iter()
            .any(|&end| bodies[end].kind() == BodyKind::Dynamic)
        {
            return Err(Error::NotApplicable {
                reason: "a joint needs a dynamic body",
            });
        }
        let mut record = joint.to_record(ends.map(|end| end as u16), bodies)?;
        self.make_room(JOINT_WORDS, 1)?;

        record.serial = self.new_serial();
        Ok(JointId(Handle::new(record.serial, self.push_joint(record))))
    }

    /// Appends a joint for which room has been made, and returns its index.
    pub(super) fn push_joint(&mut self, record: JointRecord) -> usize {
        let index = self.arena.all::<JointRecord>().len();
        self.arena.push(record);
        self.arena.push(JointKey::NONE);
        self.arena.push(JointOrder(0));
        self.store().join(index);
        index
    }

    /// Removes a joint, and wakes its bodies.
    pub fn remove_joint(&mut self, id: JointId) -> Result<(), Error> {
        let index = self.find::<JointRecord>(id.0)?;
        let mut store = self.store();
        for end in store.joints.records[index].bodies {
            store.disturb(end.into());
        }
        self.retain_joints(|joint| joint.serial != id.0.serial);
        Ok(())
    }

    /// The joint that `id` names.
    pub fn joint(&self, id: JointId) -> Result<JointRef<'_>, Error> {
        Ok(JointRef::new(self, self.find::<JointRecord>(id.0)?))
    }

    /// The joint that `id` names, to change.
    pub fn joint_mut(&mut self, id: JointId) -> Result<JointMut<'_>, Error> {
        let index = self.find::<JointRecord>(id.0)?;
        Ok(JointMut::new(self.store(), index))
    }

    /// All joints, in the order in which they were added.
    pub fn joints(&self) -> impl DoubleEndedIterator<Item = JointRef<'_>> + ExactSizeIterator {
        (0..self.arena.all::<JointRecord>().len()).map(|index| JointRef::new(self, index))
    }
}
