//! Adding, reading, changing and removing the cells of tile maps.

use core::ops::Range;

use super::{ShapeMut, ShapeRef, World};
use crate::arena::view_mut;
use crate::broad_phase::Bounds;
use crate::geometry::{LONGEST_RUN, Piece, Run};
use crate::store::{Map, MapHeader, MapWord, ShapeFlags, ShapeRecord};
use crate::tile_map::{check_cell, check_tile};
use crate::{Aabb, Cell, Error, Pose, Shape, Tile, Vec2};

/// The header of a shape that is a map, but for its index.
pub(super) fn header_for(shape: &Shape<'_>) -> Option<MapHeader> {
    shape.map.map(|map| MapHeader {
        shape: 0,
        materials: map.materials.len() as u8,
        is_hooked: 0,
        columns: map.columns as u16,
        rows: map.rows as u16,
        origin: shape.outline.offset,
        cell_size: map.cell_size,
    })
}

impl World<'_> {
    /// Appends a shape if it is a map, and returns whether it is.
    pub(super) fn push_map_of(&mut self, shape: &Shape<'_>, record: ShapeRecord) -> bool {
        let Some((map, header)) = shape.map.zip(header_for(shape)) else {
            return false;
        };
        let (materials, tiles) = self.push_map(header, record);
        for (stored, material) in materials.iter_mut().zip(map.materials) {
            *stored = material.to_array();
        }
        map.for_each_tile(&mut |number, tile| {
            // A legend need not answer as it did when it was checked.
            if check_tile(tile, map.materials.len()).is_ok() {
                tiles[number] = tile.to_bits();
            }
        });
        true
    }

    /// Appends an empty map for which room has been made. Returns its materials and its cells.
    pub(super) fn push_map(
        &mut self,
        mut header: MapHeader,
        mut record: ShapeRecord,
    ) -> (&mut [[f32; 4]], &mut [u8]) {
        let half = Vec2::new(header.columns.into(), header.rows.into()) * (0.5 * header.cell_size);
        let mut middle = Pose::IDENTITY;
        middle.position = header.origin + half;
        (record.piece, record.flags) = (
            Piece::rectangle(half, middle),
            record.flags | ShapeFlags::MAP,
        );
        header.shape = self.arena.all::<ShapeRecord>().len() as u16;
        header.is_hooked = record.is(ShapeFlags::HOOKED).into();
        self.push_piece(record);

        let words = self.arena.extend::<MapWord>(header.words());
        words.fill(MapWord(0));
        let (start, tiles) = words.split_at_mut(header.words_before_cells());
        let (stored, materials) = start.split_at_mut(MapHeader::WORDS);
        view_mut(stored)[0] = header;
        (view_mut(materials), view_mut(tiles))
    }

    /// Takes note that some shapes are about to be removed. Returns the indices of the cells that go.
    pub(super) fn remove_map_among(&mut self, gone: &Range<usize>) -> Range<usize> {
        let map = self.stored_shapes().maps.with(gone.start);
        let (words, cells) = map.map_or((0..0, 0..0), |map| {
            (map.start..map.start + map.header.words(), map.indices())
        });
        self.arena.remove::<MapWord>(words);
        let mut rest = self.arena.all_mut::<MapWord>();
        while let Some(header) = rest.first_chunk_mut::<{ MapHeader::WORDS }>() {
            let header: &mut MapHeader = bytemuck::cast_mut(header);
            if usize::from(header.shape) >= gone.end {
                header.shape -= gone.len() as u16;
            }
            let words = header.words();
            rest = &mut rest[words..];
        }
        cells
    }

    fn map_with(&self, index: usize) -> Result<Map<'_>, Error> {
        self.stored_shapes()
            .maps
            .with(index)
            .ok_or(Error::NotApplicable {
                reason: "only a tile map has cells",
            })
    }
}

impl<'w> ShapeRef<'w> {
    /// What a cell of its tile map holds.
    pub fn tile(&self, cell: impl Into<Cell>) -> Result<Tile, Error> {
        let grid = self.world.map_with(self.index)?.grid;
        let number = check_cell(cell.into(), [grid.columns, grid.rows])?;
        Ok(Tile::from_bits(grid.tiles[number]))
    }

    /// The cell of its tile map that has a point of the world, if any does.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> Option<Cell> {
        let grid = self.world.map_with(self.index).ok()?.grid;
        let Vec2 { x, y } = (self.body().pose().to_local(point) - grid.origin) / grid.size;
        let is_within =
            (0.0..grid.columns as f32).contains(&x) && (0.0..grid.rows as f32).contains(&y);
        is_within.then(|| Cell::from((x as u16, y as u16)))
    }

    /// The cells of its tile map that are not empty and reach into an area of the world, row by row
    /// from the bottom. On a body that is turned, some beside the area come too. With a camera's view,
    /// these are the tiles to draw.
    pub fn cells_in(&self, area: Aabb) -> impl Iterator<Item = ShapeRef<'w>> + use<'w> {
        let world = self.world;
        let mut walk = world
            .map_with(self.index)
            .ok()
            .map(|map| (map, map.grid.window(self.body().pose(), area)));
        core::iter::from_fn(move || {
            let (map, window) = walk.as_mut()?;
            let run = window.next_run(&map.grid.cell_by_cell())?;
            Some(world.shape_at(map.index_of(&run)))
        })
    }
}

impl ShapeMut<'_, '_> {
    /// Changes a cell of its tile map, and wakes what is on or near that. What it walls in rises out.
    pub fn set_tile(&mut self, cell: impl Into<Cell>, tile: Tile) -> Result<(), Error> {
        let (cell, world) = (cell.into(), &mut *self.world);
        let map = world.map_with(self.first)?;
        let number = check_cell(cell, [map.grid.columns, map.grid.rows])?;
        check_tile(tile, map.materials.len())?;
        if map.grid.tiles[number] == tile.to_bits() {
            return Ok(());
        }

        // The runs beside it may part or join.
        let longest = Run {
            column: usize::from(cell.column) / LONGEST_RUN * LONGEST_RUN,
            row: cell.row.into(),
            length: LONGEST_RUN,
            tile,
        };
        let body = world.shape_at(self.first).body();
        let margin = map.grid.size + map.margin(body.record, world.state.settings.max_substep);
        let area = map
            .grid
            .bounds(&longest)
            .grown(margin)
            .placed_at(body.pose());
        let start = map.start + map.header.words_before_cells();
        view_mut(&mut world.arena.all_mut::<MapWord>()[start..])[number] = tile.to_bits();
        let mut store = world.store();
        store.disturb_within(Bounds::around(area));
        store.pairs.ledger.has_orphans = true;
        Ok(())
    }
}
