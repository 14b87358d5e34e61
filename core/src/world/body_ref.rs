//! Reading a body.

use super::{ShapeRef, World};
use crate::handle::Handle;
use crate::math::{Pose, Rotation, Vec2};
use crate::solver::{BodyFlags, BodyRecord};
use crate::{BodyId, BodyKind, Energy, Error};

/// A body in a world, to read from.
#[derive(Clone, Copy)]
pub struct BodyRef<'w> {
    pub(super) world: &'w World<'w>,
    pub(super) index: usize,
    pub(super) record: &'w BodyRecord,
}

impl World<'_> {
    /// The body that `id` names.
    pub fn body(&self, id: BodyId) -> Result<BodyRef<'_>, Error> {
        Ok(self.body_at(self.find::<BodyRecord>(id.0)?))
    }

    /// All bodies, in the order in which they were added.
    pub fn bodies(&self) -> impl DoubleEndedIterator<Item = BodyRef<'_>> + ExactSizeIterator {
        let records = self.arena.all().iter();
        records.enumerate().map(move |(index, record)| BodyRef {
            world: self,
            index,
            record,
        })
    }

    /// How many bodies there are, of all kinds.
    pub fn body_count(&self) -> usize {
        self.arena.all::<BodyRecord>().len()
    }

    pub(super) fn body_at(&self, index: usize) -> BodyRef<'_> {
        BodyRef {
            world: self,
            index,
            record: &self.arena.all()[index],
        }
    }
}

impl<'w> BodyRef<'w> {
    /// Its handle.
    pub fn id(&self) -> BodyId {
        BodyId(Handle::new(self.record.serial, self.index))
    }

    /// What moves it.
    pub fn kind(&self) -> BodyKind {
        self.record.kind()
    }

    /// Whether its [`kind`](Self::kind) is dynamic.
    pub fn is_dynamic(&self) -> bool {
        self.record.is_dynamic() || self.kind() == BodyKind::Dynamic
    }

    /// Whether it takes part in the world, as it does unless [disabled](crate::BodyMut::set_enabled).
    pub fn is_enabled(&self) -> bool {
        !self.record.is_disabled()
    }

    /// Its frame, which maps its shapes into the world.
    pub fn pose(&self) -> Pose {
        self.record.pose()
    }

    /// Where its origin is, in metres.
    pub fn position(&self) -> Vec2 {
        self.pose().position
    }

    /// How it is turned.
    pub fn rotation(&self) -> Rotation {
        self.pose().rotation
    }

    /// How it is turned, in radians from -π to π. [`rotation`](Self::rotation) is cheaper.
    pub fn angle(&self) -> f32 {
        self.rotation().angle()
    }

    /// Where its centre of mass is, in the world.
    pub fn center_of_mass(&self) -> Vec2 {
        self.record.center()
    }

    /// Where its centre of mass is, in its own frame.
    pub fn local_center_of_mass(&self) -> Vec2 {
        self.record.local_center
    }

    /// The velocity of its centre of mass, in m/s.
    pub fn velocity(&self) -> Vec2 {
        self.record.motion.velocity.linear
    }

    /// Its angular velocity, in rad/s.
    pub fn spin(&self) -> f32 {
        self.record.motion.velocity.angular
    }

    /// The velocity of the part of it that is at a world point.
    pub fn velocity_at(&self, point: impl Into<Vec2>) -> Vec2 {
        self.record
            .motion
            .velocity
            .at(point.into() - self.center_of_mass())
    }

    /// In kg; zero unless it is dynamic.
    pub fn mass(&self) -> f32 {
        if self.is_dynamic() {
            self.record.mass
        } else {
            0.0
        }
    }

    /// About its centre of mass, in kg m²; zero unless it is dynamic.
    pub fn inertia(&self) -> f32 {
        if self.is_dynamic() {
            self.record.inertia
        } else {
            0.0
        }
    }

    /// Whether its rotation is [locked](crate::Body::lock_rotation).
    pub fn is_rotation_locked(&self) -> bool {
        self.record.is(BodyFlags::LOCKED_ROTATION)
    }

    /// The sum of the forces that you have applied for the next tick, in newtons.
    pub fn applied_force(&self) -> Vec2 {
        if self.is_dynamic() {
            self.record.load.linear
        } else {
            Vec2::ZERO
        }
    }

    /// Likewise the torque about its centre of mass, in N m.
    pub fn applied_torque(&self) -> f32 {
        if self.is_dynamic() {
            self.record.load.angular
        } else {
            0.0
        }
    }

    /// The rate at which it loses velocity, in 1/s.
    #[cfg(feature = "forces")]
    pub fn linear_damping(&self) -> f32 {
        self.record.linear_damping
    }

    /// The rate at which it loses spin, in 1/s.
    #[cfg(feature = "forces")]
    pub fn angular_damping(&self) -> f32 {
        self.record.angular_damping
    }

    /// How strongly gravity pulls at it.
    pub fn gravity_scale(&self) -> f32 {
        self.record.gravity_scale
    }

    /// The number that you gave it.
    pub fn tag(&self) -> u32 {
        self.record.tag
    }

    /// Whether it is a dynamic body that has come to rest and is not being simulated.
    pub fn is_asleep(&self) -> bool {
        self.record.is_asleep()
    }

    /// Its shapes, in the order in which they were added. A chain or a concave shape comes once for each piece,
    /// always with the same id.
    pub fn shapes(&self) -> impl Iterator<Item = ShapeRef<'w>> + use<'w> {
        let world = self.world;
        crate::store::shape_ring(world.arena.all(), self.record.last_shape)
            .map(|index| world.shape_at(index))
    }

    /// The ids of its shapes: one for each that it was given, in that order.
    ///
    /// ```
    /// # use tumblebox::{Body, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// let shapes = [Shape::rectangle(0.1, 1.0), Shape::square(0.3).offset((0.0, 0.6))];
    /// let hammer = world.add_body(Body::dynamic(), &shapes)?;
    /// let head = world.body(hammer)?.shape_ids().nth(1).unwrap();
    /// world.remove_shape(head)?;
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn shape_ids(&self) -> impl Iterator<Item = crate::ShapeId> + use<'w> {
        let mut last = None;
        self.shapes()
            .map(|shape| shape.id())
            .filter(move |&id| last.replace(id) != Some(id))
    }

    /// Its energy, without that of its springs.
    pub fn energy(&self) -> Energy {
        let weight = self.world.gravity() * (self.mass() * self.gravity_scale());
        Energy {
            potential: 0.0 - weight.dot(self.center_of_mass()),
            translational: 0.5 * self.mass() * self.velocity().length_squared(),
            rotational: 0.5 * self.inertia() * self.spin() * self.spin(),
            spring: 0.0,
        }
    }
}

impl core::fmt::Debug for BodyRef<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("BodyRef")
            .field("id", &self.id())
            .field("position", &self.position())
            .field("angle", &self.angle())
            .field("velocity", &self.velocity())
            .field("spin", &self.spin())
            .finish_non_exhaustive()
    }
}
