//! Where tile maps are stored: one after the other, each a header, its materials and its cells.
//!
//! A cell has no record, but it has an index as if it were a shape, so that it can be in a pair. Those
//! indices count down from the highest, and never meet the shapes' own.

use core::ops::Range;

use bytemuck::{Pod, Zeroable};

use crate::arena::{WORD, view};
use crate::geometry::{Grid, LONGEST_RUN, Run, TILE_MAPS, Window};
use crate::limits::MAX_COUNT;
use crate::math::{Aabb, Vec2};
use crate::solver::BodyRecord;

/// How far a map may move before its cells are searched for new pairs, in cells.
const LEEWAY: f32 = 0.25;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct MapWord(pub u32);

#[cfg(feature = "tiles")]
impl crate::arena::Record for MapWord {
    const REGION: crate::arena::Region = crate::arena::Region::Maps;
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct MapHeader {
    /// The index of its shape.
    pub shape: u16,
    pub materials: u8,
    /// Not zero if each cell must be a run of its own, since a hook judges them one by one.
    pub is_hooked: u8,
    pub columns: u16,
    pub rows: u16,
    pub origin: Vec2,
    pub cell_size: f32,
}

impl MapHeader {
    pub const WORDS: usize = size_of::<Self>() / WORD;

    pub fn cells(&self) -> usize {
        usize::from(self.columns) * usize::from(self.rows)
    }

    /// The words before its cells.
    pub fn words_before_cells(&self) -> usize {
        Self::WORDS + 4 * usize::from(self.materials)
    }

    /// The words of the whole map.
    pub fn words(&self) -> usize {
        self.words_before_cells() + self.cells().div_ceil(WORD)
    }
}

/// A tile map, unpacked.
#[derive(Clone, Copy)]
pub(crate) struct Map<'t> {
    pub header: &'t MapHeader,
    pub grid: Grid<'t>,
    pub materials: &'t [[f32; 4]],
    /// The index of its first cell.
    pub first: usize,
    /// Where it begins among the words of all maps.
    #[cfg(feature = "tiles")]
    pub start: usize,
}

impl Map<'_> {
    pub fn shape(&self) -> usize {
        self.header.shape.into()
    }

    /// The indices of its cells.
    pub fn indices(&self) -> Range<usize> {
        self.first..self.first + self.header.cells()
    }

    /// The run that the cell with this index is in.
    pub fn run(&self, index: usize) -> Run {
        self.grid.run(index - self.first)
    }

    /// A run goes by the index of its first cell.
    pub fn index_of(&self, run: &Run) -> usize {
        self.first + self.grid.number_of(run)
    }

    /// How far its body may move before its pairs are found again, in metres.
    pub fn leeway(&self) -> f32 {
        LEEWAY * self.grid.size
    }

    /// How near to a shape's bounds its cells have pairs with that, in metres.
    pub fn margin(&self, body: &BodyRecord, substep: f32) -> f32 {
        if body.is_fixed() {
            0.0
        } else {
            self.leeway() + 2.0 * substep * body.extent(body.motion.velocity)
        }
    }

    /// The cells that have pairs with a shape that has these bounds.
    #[inline(never)]
    pub fn window(&self, body: &BodyRecord, bounds: Aabb, substep: f32) -> Window {
        if body.is_fixed() && body.motion.offset.is_zero() {
            return self.grid.window(body.frame_about(body.base), bounds);
        }
        self.grid
            .window(body.pose(), bounds.grown(self.margin(body, substep)))
    }
}

#[derive(Clone, Copy)]
pub(crate) struct Maps<'t>(pub &'t [MapWord]);

impl<'t> Maps<'t> {
    #[inline]
    pub fn is_empty(self) -> bool {
        !TILE_MAPS || self.0.is_empty()
    }

    pub fn iter(self) -> impl Iterator<Item = Map<'t>> {
        let (mut start, mut end) = (0, MAX_COUNT);
        core::iter::from_fn(move || {
            let map = self.unpack(start, end)?;
            (start, end) = (start + map.header.words(), map.first);
            Some(map)
        })
    }

    #[inline(always)]
    fn unpack(self, start: usize, end: usize) -> Option<Map<'t>> {
        let (header, rest) = self
            .0
            .get(start..)?
            .split_first_chunk::<{ MapHeader::WORDS }>()?;
        let header: &MapHeader = bytemuck::cast_ref(header);
        let (materials, tiles) = rest.split_at_checked(4 * usize::from(header.materials))?;
        let grid = Grid {
            origin: header.origin,
            size: header.cell_size,
            columns: header.columns.into(),
            rows: header.rows.into(),
            tiles: view(tiles.get(..header.cells().div_ceil(WORD))?),
            longest_run: if header.is_hooked == 0 {
                LONGEST_RUN
            } else {
                1
            },
        };
        TILE_MAPS.then_some(Map {
            header,
            grid,
            materials: view(materials),
            first: end - header.cells(),
            #[cfg(feature = "tiles")]
            start,
        })
    }

    /// The map that has this index: its shape's, or that of one of its cells.
    #[inline(never)]
    pub fn with(self, index: usize) -> Option<Map<'t>> {
        self.iter()
            .find(|map| index >= map.first || index == map.shape())
    }

    /// How many cells there are in all.
    pub fn cells(self) -> usize {
        self.iter().map(|map| map.header.cells()).sum()
    }
}
