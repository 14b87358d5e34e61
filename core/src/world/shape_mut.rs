//! Changing a shape.

use super::World;
use crate::material::{check_friction, check_restitution};
use crate::shape::check_density;
use crate::store::{ShapeFlags, ShapeRecord, pieces_from};
use crate::{BodyKind, Error, Material, ShapeId};

/// A shape in a world, to change. Every change but the tag's wakes what it touches.
pub struct ShapeMut<'w, 'a> {
    pub(super) world: &'w mut World<'a>,
    pub(super) first: usize,
}

impl<'a> World<'a> {
    /// The shape that `id` names, to change.
    pub fn shape_mut(&mut self, id: ShapeId) -> Result<ShapeMut<'_, 'a>, Error> {
        let first = self.find::<ShapeRecord>(id.0)?;
        Ok(ShapeMut { world: self, first })
    }
}

impl ShapeMut<'_, '_> {
    /// Sets its coefficient of friction.
    pub fn set_friction(&mut self, friction: f32) -> Result<(), Error> {
        check_friction(friction)?;
        self.change(|piece| piece.friction = friction);
        Ok(())
    }

    /// Sets how it bounces.
    pub fn set_restitution(&mut self, restitution: f32) -> Result<(), Error> {
        check_restitution(restitution)?;
        self.change(|piece| piece.restitution = restitution);
        Ok(())
    }

    /// Sets all that it is made of. A surface speed or a rolling resistance takes 16 bytes, which it
    /// shares with a tag.
    pub fn set_material(&mut self, material: Material) -> Result<(), Error> {
        material.check()?;
        self.world.change_extras(self.first, |extras| {
            extras.surface_speed = material.surface_speed;
            extras.rolling_resistance = material.rolling_resistance;
        })?;
        self.change(|piece| {
            (piece.friction, piece.restitution) = (material.friction, material.restitution)
        });
        Ok(())
    }

    /// Sets the rules by which its friction and its restitution mix with another's.
    #[cfg(feature = "materials")]
    pub fn set_mix(&mut self, friction: Option<crate::Mix>, restitution: Option<crate::Mix>) {
        self.change(|piece| {
            let flags = piece.flags.with_mix(ShapeFlags::FRICTION_MIX, friction);
            piece.flags = flags.with_mix(ShapeFlags::RESTITUTION_MIX, restitution);
        });
    }

    /// Sets its mass for each square metre, in kg. Its body's mass and centre of mass change to match,
    /// unless they were given. A sensor stays weightless.
    pub fn set_density(&mut self, density: f32) -> Result<(), Error> {
        check_density(density)?;
        let body = self.change(|piece| {
            piece.density = if piece.is(ShapeFlags::SENSOR) {
                0.0
            } else {
                density
            };
        });
        let mut store = self.world.store();
        if store.bodies[body].kind() == BodyKind::Dynamic {
            store.weigh(body);
        }
        Ok(())
    }

    /// Sets the number that tells you what it stands for. Any but zero takes 16 bytes.
    pub fn set_tag(&mut self, tag: u32) -> Result<(), Error> {
        self.world
            .change_extras(self.first, |extras| extras.tag = tag)
    }

    /// Sets the layers that it lies on, and those that it collides with.
    pub fn set_filter(&mut self, layers: u32, mask: u32) {
        self.change(|piece| (piece.layers, piece.mask) = (layers, mask));
    }

    /// Returns the index of its body.
    fn change(&mut self, change: impl FnMut(&mut ShapeRecord)) -> usize {
        let shapes = self.world.arena.all_mut::<ShapeRecord>();
        let (pieces, body) = (
            pieces_from(shapes, self.first),
            shapes[self.first].body.into(),
        );
        shapes[pieces].iter_mut().for_each(change);
        self.world.store().disturb_around(body);
        body
    }
}
