//! Reading a joint.

use crate::handle::Handle;
use crate::joint::{JointKind, JointRecord};
use crate::{BodyId, JointId, Vec2, World};

/// A joint in a world, to read from.
#[derive(Clone, Copy)]
pub struct JointRef<'w> {
    world: &'w World<'w>,
    index: usize,
    record: &'w JointRecord,
}

impl<'w> JointRef<'w> {
    pub(super) fn new(world: &'w World<'w>, index: usize) -> Self {
        Self {
            world,
            index,
            record: &world.arena.all()[index],
        }
    }

    /// Its handle.
    pub fn id(&self) -> JointId {
        JointId(Handle::new(self.record.serial, self.index))
    }

    /// What it does.
    pub fn kind(&self) -> JointKind {
        self.record.kind()
    }

    /// The first body and the second. A drag has the same one twice.
    pub fn bodies(&self) -> [BodyId; 2] {
        let id = |index: u16| self.world.body_at(index.into()).id();
        self.record.bodies.map(id)
    }

    /// Where it holds each body now, in the world. The first point of a drag is its target.
    pub fn anchors(&self) -> [Vec2; 2] {
        self.record.world_anchors(self.world.arena.all())
    }

    /// Whether it has a spring or a damper.
    pub fn has_spring(&self) -> bool {
        self.record.has_spring()
    }

    /// How far the second body has turned against the first since they were joined, in radians.
    /// Whole turns count, so a motor's angle goes on rising.
    pub fn angle(&self) -> f32 {
        self.record.angle(self.world.arena.all())
    }

    /// In metres: how far a slider or a wheel has travelled along its axis, and for any other
    /// joint how far apart its anchors are.
    pub fn translation(&self) -> f32 {
        self.record.translation(self.world.arena.all())
    }

    /// The length that a distance or a rope was given, in metres. Zero for any other joint.
    pub fn length(&self) -> f32 {
        self.record.length()
    }

    /// Its lower and upper [limit](crate::Joint::limits), if it has any. A rigid rod's are both its
    /// length, and a rigid wheel's both zero.
    pub fn limits(&self) -> Option<(f32, f32)> {
        self.record.limits()
    }

    /// The speed and the strength of its [motor](crate::Joint::motor), if that is on.
    pub fn motor(&self) -> Option<(f32, f32)> {
        self.record.motor()
    }

    /// The [stiffness](crate::Joint::stiffness) of its spring; zero without one.
    pub fn stiffness(&self) -> f32 {
        self.record.stiffness_and_damping().0
    }

    /// The damping of its spring; zero without one.
    pub fn damping(&self) -> f32 {
        self.record.stiffness_and_damping().1
    }

    /// The unit axis of a slider or a wheel as it lies now, in the world.
    pub fn axis(&self) -> Option<Vec2> {
        self.record.world_axis(self.world.arena.all())
    }

    /// The target of a drag.
    pub fn target(&self) -> Option<Vec2> {
        (self.kind() == JointKind::Drag).then(|| self.anchors()[0])
    }

    /// The [hardest](crate::Joint::max_force) that a drag pulls, in newtons.
    pub fn max_force(&self) -> Option<f32> {
        self.record.max_force()
    }

    /// Whether its bodies [collide](crate::Joint::collide) with each other.
    pub fn collides(&self) -> bool {
        self.record.collides()
    }

    /// Whether it does its work, as it does unless a body is disabled or neither is dynamic.
    pub fn is_active(&self) -> bool {
        !self.record.is_idle(self.world.arena.all())
    }

    /// The force on the second body at its anchor, in newtons, with that of a motor, a spring and
    /// limits. The first body feels the opposite.
    ///
    /// It is the mean over the last tick in which the bodies were awake, so no brief jerk is missed.
    pub fn reaction_force(&self) -> Vec2 {
        self.record.reaction().linear
    }

    /// Likewise the torque on the second body about its anchor, in newton metres.
    pub fn reaction_torque(&self) -> f32 {
        self.record.reaction().angular
    }

    /// The energy in its spring, in joules.
    pub(in crate::world) fn spring_energy(&self) -> f32 {
        self.record.spring_energy(self.world.arena.all())
    }
}

impl core::fmt::Debug for JointRef<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("JointRef")
            .field("id", &self.id())
            .field("kind", &self.kind())
            .field("bodies", &self.bodies())
            .finish_non_exhaustive()
    }
}
