//! Reading a shape.

use super::{BodyRef, World};
use crate::geometry::{Geometry, Placed, Run, RunScratch};
use crate::math::Aabb;
#[cfg(any(feature = "events", feature = "materials"))]
use crate::store::ShapeFlags;
use crate::store::{Map, ShapeRecord};
use crate::{Cell, Error, Material, ShapeId};

/// A shape in a world, to read from; or one segment of a chain, one convex part of a concave shape, or
/// one cell of a tile map.
#[derive(Clone, Copy)]
pub struct ShapeRef<'w> {
    pub(super) world: &'w World<'w>,
    pub(super) index: usize,
    pub(super) record: &'w ShapeRecord,
}

impl World<'_> {
    /// The shape that `id` names; of a chain or a concave shape, the first piece.
    pub fn shape(&self, id: ShapeId) -> Result<ShapeRef<'_>, Error> {
        Ok(self.shape_at(self.find::<ShapeRecord>(id.0)?))
    }

    /// All shapes, in the order in which they were added. A chain or a concave shape comes once for
    /// each piece, always with the same id. A tile map comes once.
    pub fn shapes(&self) -> impl DoubleEndedIterator<Item = ShapeRef<'_>> + ExactSizeIterator {
        (0..self.arena.all::<ShapeRecord>().len()).map(|index| self.shape_at(index))
    }

    pub(super) fn shape_at(&self, index: usize) -> ShapeRef<'_> {
        let record = self.arena.all().get(index);
        ShapeRef {
            world: self,
            index,
            record: record.unwrap_or_else(|| self.stored_shapes().record(index)),
        }
    }
}

impl<'w> ShapeRef<'w> {
    /// Its handle.
    pub fn id(&self) -> ShapeId {
        ShapeId(crate::handle::Handle::new(self.record.serial, self.index))
    }

    /// The body that it belongs to.
    pub fn body(&self) -> BodyRef<'w> {
        self.world.body_at(self.record.body.into())
    }

    /// Its outline in its body's frame.
    pub fn geometry(&self) -> Geometry<'w> {
        match self.map() {
            None => self.record.piece.geometry(self.world.arena.all()),
            Some((Map { grid, .. }, Some(cell))) => Geometry::Tile {
                bounds: grid.bounds(&cell),
                tile: cell.tile,
            },
            Some((Map { header, .. }, None)) => Geometry::TileMap {
                bounds: self.record.placed(&[], crate::Pose::IDENTITY).bounds(),
                columns: header.columns,
                rows: header.rows,
                cell_size: header.cell_size,
            },
        }
    }

    /// The smallest upright box around it, in the world.
    pub fn bounds(&self) -> Aabb {
        self.placed(&mut None).bounds()
    }

    /// Which cell of its tile map it is, if a query found it as one.
    pub fn cell(&self) -> Option<Cell> {
        let run = self.map()?.1?;
        Some(Cell::from((run.column as u16, run.row as u16)))
    }

    /// What it is made of.
    pub fn material(&self) -> Material {
        self.world.stored_shapes().material(self.index)
    }

    /// Its coefficient of friction.
    pub fn friction(&self) -> f32 {
        self.material().friction
    }

    /// How it bounces.
    pub fn restitution(&self) -> f32 {
        self.material().restitution
    }

    /// Its mass for each square metre, in kg; zero for a sensor.
    pub fn density(&self) -> f32 {
        self.record.density
    }

    /// The number that you gave it.
    pub fn tag(&self) -> u32 {
        self.world.stored_shapes().tag(self.index)
    }

    /// The layers that it lies on.
    pub fn layers(&self) -> u32 {
        self.record.layers
    }

    /// The layers that it collides with.
    pub fn mask(&self) -> u32 {
        self.record.mask
    }

    /// If it is a map or a cell: that map, and the cell.
    pub(crate) fn map(&self) -> Option<(Map<'w>, Option<Run>)> {
        let map = self
            .record
            .is_map()
            .then(|| self.world.stored_shapes().maps.with(self.index))??;
        let number = self.index.checked_sub(map.first);
        Some((
            map,
            number.map(|number| map.grid.cell_by_cell().run(number)),
        ))
    }

    /// All pieces of its shape, if it is concave and has several.
    #[cfg(feature = "draw")]
    pub(crate) fn convex_parts(&self) -> Option<impl Iterator<Item = Geometry<'w>> + Clone> {
        let shapes = self.world.stored_shapes();
        let is_part = |index: usize| {
            shapes
                .records
                .get(index)
                .is_some_and(|it| it.serial == self.record.serial)
        };
        if self.record.piece.is_link()
            || !(is_part(self.index + 1) || is_part(self.index.wrapping_sub(1)))
        {
            return None;
        }
        let pieces = crate::store::pieces_from(shapes.records, self.id().0.find(shapes.records)?);
        Some(pieces.map(move |piece| shapes[piece].piece.geometry(shapes.points)))
    }

    pub(super) fn placed<'s>(&self, scratch: &'s mut RunScratch) -> Placed<'s>
    where
        'w: 's,
    {
        match self.map() {
            Some((map, Some(cell))) => map.grid.placed(&cell, self.body().pose(), scratch),
            _ => self
                .record
                .placed(self.world.arena.all(), self.body().pose()),
        }
    }
}

#[cfg(feature = "materials")]
impl ShapeRef<'_> {
    /// The rule that it names for [frictions](crate::Shape::friction_mix), if any.
    pub fn friction_mix(&self) -> Option<crate::Mix> {
        self.record.flags.mix(ShapeFlags::FRICTION_MIX)
    }

    /// The rule that it names for [restitutions](crate::Shape::restitution_mix), if any.
    pub fn restitution_mix(&self) -> Option<crate::Mix> {
        self.record.flags.mix(ShapeFlags::RESTITUTION_MIX)
    }
}

#[cfg(feature = "events")]
impl ShapeRef<'_> {
    /// Whether it is a [`sensor`](crate::Shape::sensor).
    pub fn is_sensor(&self) -> bool {
        self.record.is(ShapeFlags::SENSOR)
    }

    /// Whether it is a [`one_way`](crate::Shape::one_way) platform, or such a tile.
    pub fn is_one_way(&self) -> bool {
        self.world
            .stored_shapes()
            .is(self.index, ShapeFlags::ONE_WAY)
    }

    /// If it is one-way: the side from which it is solid, in its body's frame, to half a degree.
    pub fn solid_side(&self) -> Option<crate::Vec2> {
        self.is_one_way().then(|| self.record.up())
    }

    /// Whether it asked for [`events`](crate::Shape::events).
    pub fn has_events(&self) -> bool {
        self.record.is(ShapeFlags::EVENTS)
    }

    /// Whether it is [`hooked`](crate::Shape::hooked).
    pub fn is_hooked(&self) -> bool {
        self.record.is(ShapeFlags::HOOKED)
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
