//! All that is known of the shapes, by index. An index beyond the records is that of a map's cell.

use core::ops::Index;

use super::{Extras, Map, Maps, PairKey, ShapeFlags, ShapeRecord};
use crate::ShapeId;
use crate::geometry::{Cell, Placed, Run, RunScratch, TILE_MAPS, Tile};
use crate::handle::Handle;
use crate::material::{ALL_MATERIALS, Material, Mix};
use crate::math::{Pose, Vec2, max, min};

#[derive(Clone, Copy)]
pub(crate) struct Shapes<'t> {
    pub records: &'t [ShapeRecord],
    pub points: &'t [Vec2],
    pub extras: &'t [Extras],
    pub maps: Maps<'t>,
}

/// How the materials of a pair act together.
#[derive(Clone, Copy, Default)]
pub(crate) struct Mixture {
    pub friction: f32,
    pub restitution: f32,
    /// In m/s: how fast the surfaces would run past each other if the bodies were still.
    pub surface_speed: f32,
    /// In metres: the torque that resists rolling, for each newton of load.
    pub rolling_arm: f32,
}

impl Mixture {
    /// Whether it has only friction and restitution.
    #[inline]
    pub fn is_plain(&self) -> bool {
        !ALL_MATERIALS || (self.surface_speed == 0.0 && self.rolling_arm == 0.0)
    }

    /// What to add to body a's velocity, so that the contact with this normal feels the surfaces run.
    #[inline]
    pub fn surface_velocity(&self, normal: Vec2) -> Vec2 {
        normal.perp() * -self.surface_speed
    }
}

impl<'t> Shapes<'t> {
    #[inline]
    pub fn is_cell(&self, index: usize) -> bool {
        TILE_MAPS && index >= self.records.len()
    }

    /// If the index is a cell's: its map, and its run.
    #[inline]
    pub fn run(&self, index: usize) -> Option<(Map<'t>, Run)> {
        let map = self.is_cell(index).then(|| self.maps.with(index))??;
        Some((map, map.run(index)))
    }

    /// The index of the record that stands for a shape or a cell.
    #[inline]
    pub fn record_index(&self, index: usize) -> usize {
        if self.is_cell(index) {
            self.shape_of_cell(index)
        } else {
            index
        }
    }

    #[inline(never)]
    fn shape_of_cell(&self, index: usize) -> usize {
        self.maps.with(index).map_or(0, |map| map.shape())
    }

    #[inline]
    pub fn record(&self, index: usize) -> &'t ShapeRecord {
        &self.records[self.record_index(index)]
    }

    pub fn id(&self, index: usize) -> ShapeId {
        let index = self.record_index(index);
        ShapeId(Handle::new(self.records[index].serial, index))
    }

    #[inline]
    fn tile(&self, index: usize) -> Option<(Map<'t>, Tile)> {
        let map = self.is_cell(index).then(|| self.maps.with(index))??;
        Some((map, Tile::from_bits(map.grid.tiles[index - map.first])))
    }

    /// Whether it has any of the [watched](ShapeFlags::WATCHED) `flags`, if only by its tile.
    #[inline]
    pub fn is(&self, index: usize, flags: ShapeFlags) -> bool {
        match self.tile(index) {
            None => self.records[index].is(flags),
            Some((map, tile)) => {
                self.records[map.shape()].is(flags)
                    || (tile.form() == Tile::ONE_WAY && flags.contains(ShapeFlags::ONE_WAY))
            }
        }
    }

    /// A shape, or a cell's run, on a body at `pose`.
    #[inline]
    pub fn placed<'s>(&self, index: usize, pose: Pose, scratch: &'s mut RunScratch) -> Placed<'s>
    where
        't: 's,
    {
        match self.run(index) {
            Some((map, run)) => map.grid.placed(&run, pose, scratch),
            None => self.records[index].placed(self.points, pose),
        }
    }

    /// If the index is a cell's: the cell of its run that is nearest to a point of the world.
    pub fn cell_near(&self, index: usize, pose: Pose, point: Vec2) -> Option<Cell> {
        let (map, run) = self.run(index)?;
        Some(map.grid.cell_near(&run, pose.to_local(point)))
    }

    /// The extras that were kept for a serial.
    #[inline(never)]
    pub fn extras_of(&self, serial: u32) -> Extras {
        let index = Handle::new(serial, 0).find(self.extras);
        index.map_or(
            Extras {
                serial,
                ..Extras::default()
            },
            |index| self.extras[index],
        )
    }

    pub fn tag(&self, index: usize) -> u32 {
        self.extras_of(self.record(index).serial).tag
    }

    pub fn material(&self, index: usize) -> Material {
        self.record_and_material(index).1
    }

    #[inline(never)]
    fn record_and_material(&self, index: usize) -> (&'t ShapeRecord, Material) {
        let tile = self.tile(index);
        let record = &self.records[tile.map_or(index, |(map, _)| map.shape())];
        if let Some((map, tile)) = tile
            && let Some(&values) = map
                .materials
                .get(usize::from(tile.material_number()).wrapping_sub(1))
        {
            return (record, Material::from_array(values));
        }
        let mut extras = Extras::default();
        if ALL_MATERIALS && record.flags.contains(ShapeFlags::EXTRAS) {
            extras = self.extras_of(record.serial);
        }
        let values = [
            record.friction,
            record.restitution,
            extras.surface_speed,
            extras.rolling_resistance,
        ];
        (record, Material::from_array(values))
    }

    /// Whether any shape or tile can give energy: a conveyor, or a bumper that is more than elastic.
    #[cfg(feature = "joints")]
    #[inline]
    pub fn has_driving_material(&self) -> bool {
        let is_driving = |&values| {
            let material = Material::from_array(values);
            material.restitution > 1.0 || material.surface_speed != 0.0
        };
        self.records.iter().any(|it| it.restitution > 1.0)
            || self.extras.iter().any(|it| it.surface_speed != 0.0)
            || self
                .maps
                .iter()
                .any(|it| it.materials.iter().any(is_driving))
    }

    /// Whether any pair can have a mixture that is not plain.
    #[inline]
    pub fn has_surfaces(&self) -> bool {
        ALL_MATERIALS && !(self.extras.is_empty() && self.maps.is_empty())
    }

    #[inline(always)]
    pub fn mixture(&self, key: PairKey) -> Mixture {
        const UNUSUAL: ShapeFlags = ShapeFlags::EXTRAS
            .union(ShapeFlags::FRICTION_MIX)
            .union(ShapeFlags::RESTITUTION_MIX);
        match key.shape_indices().map(|shape| self.records.get(shape)) {
            [Some(a), Some(b)] if !ALL_MATERIALS || !(a.flags | b.flags).intersects(UNUSUAL) => {
                Mixture {
                    friction: Mix::GeometricMean.of(a.friction, b.friction),
                    restitution: max(a.restitution, b.restitution),
                    ..Mixture::default()
                }
            }
            _ if ALL_MATERIALS || TILE_MAPS => self.unusual_mixture(key),
            _ => Mixture::default(),
        }
    }

    #[inline(never)]
    fn unusual_mixture(&self, key: PairKey) -> Mixture {
        let [(first, a), (second, b)] = key
            .shape_indices()
            .map(|shape| self.record_and_material(shape));
        let rule = |field, default| {
            first
                .flags
                .mix(field)
                .max(second.flags.mix(field))
                .unwrap_or(default)
        };
        // Of two round shapes, the smaller rolls on the larger.
        let radius = match [first.piece.rounding(), second.piece.rounding()] {
            [0.0, radius] | [radius, 0.0] => radius,
            [one, other] => min(one, other),
        };
        Mixture {
            friction: rule(ShapeFlags::FRICTION_MIX, Mix::GeometricMean).of(a.friction, b.friction),
            restitution: rule(ShapeFlags::RESTITUTION_MIX, Mix::Max)
                .of(a.restitution, b.restitution),
            surface_speed: a.surface_speed + b.surface_speed,
            rolling_arm: radius * max(a.rolling_resistance, b.rolling_resistance),
        }
    }
}

/// By the index of a record.
impl Index<usize> for Shapes<'_> {
    type Output = ShapeRecord;
    #[inline(always)]
    fn index(&self, shape: usize) -> &ShapeRecord {
        &self.records[shape]
    }
}
