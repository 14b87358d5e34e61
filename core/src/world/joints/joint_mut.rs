//! Changing a joint.

use crate::joint::JointRecord;
use crate::store::Store;
use crate::{Error, Vec2};

/// A joint in a world, to change. [`Joint`](crate::Joint) says what applies to which kind.
///
/// A change wakes the bodies. Setting what is already set does not, so a game can set a motor from
/// its buttons in every tick.
pub struct JointMut<'w> {
    store: Store<'w>,
    index: usize,
}

impl<'w> JointMut<'w> {
    pub(super) fn new(store: Store<'w>, index: usize) -> Self {
        Self { store, index }
    }

    /// Sets the [motor](crate::Joint::motor). A `strength` of zero switches it off.
    pub fn set_motor(&mut self, speed: f32, strength: f32) -> Result<(), Error> {
        self.change(|joint| joint.set_motor(speed, strength))
    }

    /// Sets the [limits](crate::Joint::limits). A joint that is beyond them is moved back.
    pub fn set_limits(&mut self, lower: f32, upper: f32) -> Result<(), Error> {
        self.change(|joint| joint.set_limits(lower, upper))
    }

    /// Takes the limits away.
    pub fn clear_limits(&mut self) -> Result<(), Error> {
        self.change(JointRecord::clear_limits)
    }

    /// Sets the [length](crate::Joint::length), as a winch would.
    pub fn set_length(&mut self, length: f32) -> Result<(), Error> {
        self.change(|joint| joint.set_length(length))
    }

    /// Sets the spring's [stiffness and damping](crate::Joint::stiffness).
    pub fn set_stiffness(&mut self, stiffness: f32, damping: f32) -> Result<(), Error> {
        self.change(|joint| joint.set_stiffness(stiffness, damping))
    }

    /// Moves the target of a [drag](crate::Joint::drag) to a point of the world.
    pub fn set_target(&mut self, target: impl Into<Vec2>) -> Result<(), Error> {
        self.change(|joint| joint.set_target(target.into()))
    }

    fn change(
        &mut self,
        change: impl FnOnce(&mut JointRecord) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let joint = &mut self.store.joints.records[self.index];
        let before = *joint;
        change(joint)?;
        if bytemuck::bytes_of(joint) != bytemuck::bytes_of(&before) {
            self.store.wake_joined(self.index);
        }
        Ok(())
    }
}

impl core::fmt::Debug for JointMut<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("JointMut").finish_non_exhaustive()
    }
}
