//! Reading and changing a shape.

use super::{BodyRef, World};
use crate::geometry::{Geometry, Placed};
use crate::handle::Handle;
use crate::math::Aabb;
use crate::shape::{check_friction, check_restitution};
use crate::store::{ShapeRecord, pieces_from};
use crate::{Error, ShapeId};

/// A shape in a world, or one segment of a chain, to read from.
#[derive(Clone, Copy)]
pub struct ShapeRef<'w> {
    world: &'w World<'w>,
    index: usize,
    pub(super) record: &'w ShapeRecord,
}

/// A shape in a world, to change. Every change wakes what it touches.
pub struct ShapeMut<'w, 'a> {
    world: &'w mut World<'a>,
    first: usize,
}

impl<'a> World<'a> {
    /// The shape that `id` names; of a chain, the first segment.
    pub fn shape(&self, id: ShapeId) -> Result<ShapeRef<'_>, Error> {
        Ok(self.shape_at(self.find::<ShapeRecord>(id.0)?))
    }

    /// The shape that `id` names, to change.
    pub fn shape_mut(&mut self, id: ShapeId) -> Result<ShapeMut<'_, 'a>, Error> {
        let first = self.find::<ShapeRecord>(id.0)?;
        Ok(ShapeMut { world: self, first })
    }

    /// All shapes, in the order in which they were added. A chain comes once for each segment,
    /// always with the same id.
    pub fn shapes(&self) -> impl DoubleEndedIterator<Item = ShapeRef<'_>> + ExactSizeIterator {
        (0..self.arena.all::<ShapeRecord>().len()).map(|index| self.shape_at(index))
    }

    pub(super) fn shape_at(&self, index: usize) -> ShapeRef<'_> {
        ShapeRef {
            world: self,
            index,
            record: &self.arena.all()[index],
        }
    }
}

impl<'w> ShapeRef<'w> {
    /// Its handle.
    pub fn id(&self) -> ShapeId {
        ShapeId(Handle::new(self.record.serial, self.index))
    }

    /// The body that it belongs to.
    pub fn body(&self) -> BodyRef<'w> {
        self.world.body_at(self.record.body.into())
    }

    /// Its outline in its body's frame.
    pub fn geometry(&self) -> Geometry<'w> {
        self.record.piece.geometry(self.world.arena.all())
    }

    /// The smallest upright box around it, in the world.
    pub fn bounds(&self) -> Aabb {
        self.placed().bounds()
    }

    /// Its coefficient of friction.
    pub fn friction(&self) -> f32 {
        self.record.friction
    }

    /// How it bounces.
    pub fn restitution(&self) -> f32 {
        self.record.restitution
    }

    /// The layers that it lies on.
    pub fn layers(&self) -> u32 {
        self.record.layers
    }

    /// The layers that it collides with.
    pub fn mask(&self) -> u32 {
        self.record.mask
    }

    /// Whether it is a [`sensor`](crate::Shape::sensor).
    #[cfg(feature = "events")]
    pub fn is_sensor(&self) -> bool {
        self.record.is(crate::store::ShapeFlags::SENSOR)
    }

    /// Whether it is a [`one_way`](crate::Shape::one_way) platform.
    #[cfg(feature = "events")]
    pub fn is_one_way(&self) -> bool {
        self.record.is(crate::store::ShapeFlags::ONE_WAY)
    }

    pub(super) fn placed(&self) -> Placed<'w> {
        self.record
            .placed(self.world.arena.all(), self.body().pose())
    }
}

impl core::fmt::Debug for ShapeRef<'_> {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_struct("ShapeRef")
            .field("id", &self.id())
            .field("geometry", &self.geometry())
            .finish_non_exhaustive()
    }
}

impl ShapeMut<'_, '_> {
    /// Sets its coefficient of friction.
    pub fn set_friction(&mut self, friction: f32) -> Result<(), Error> {
        check_friction(friction)?;
        self.change(|piece| piece.friction = friction);
        Ok(())
    }

    /// Sets how it bounces, from 0 to 1.
    pub fn set_restitution(&mut self, restitution: f32) -> Result<(), Error> {
        check_restitution(restitution)?;
        self.change(|piece| piece.restitution = restitution);
        Ok(())
    }

    /// Sets the layers that it lies on, and those that it collides with.
    pub fn set_filter(&mut self, layers: u32, mask: u32) {
        self.change(|piece| (piece.layers, piece.mask) = (layers, mask));
    }

    fn change(&mut self, change: impl FnMut(&mut ShapeRecord)) {
        let shapes = self.world.arena.all_mut::<ShapeRecord>();
        let (pieces, body) = (pieces_from(shapes, self.first), shapes[self.first].body);
        shapes[pieces].iter_mut().for_each(change);
        self.world.store().disturb_around(body.into());
    }
}
