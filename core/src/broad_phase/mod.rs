//! Finds the shapes whose bounds overlap a box: a hierarchical hash grid (Mirtich, 1996).
//!
//! Each shape lies in just one cell, on the level whose cells are a little wider than it. Cells are
//! hashed into buckets, of which there are about as many as shapes. Adding or moving a shape takes
//! constant time, one that stays still costs nothing, and a search looks at a few cells of each
//! level that is in use.

mod bounds;
mod search;

use bytemuck::{Pod, Zeroable};

use crate::arena::{Record, Region};
use crate::rolled::Rolled;
pub(crate) use bounds::Bounds;
use bounds::LEVELS;
pub(crate) use search::Search;

/// Ends a bucket's list.
const END: u16 = u16::MAX;

/// A shape's place in the grid. Proxies lie in the order of their shapes.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Proxy {
    pub bounds: Bounds,
    /// The next shape in the same bucket.
    next: u16,
    /// The first shape in the bucket that has this proxy's number.
    bucket: u16,
}

impl Record for Proxy {
    const REGION: Region = Region::Proxies;
}

/// How many shapes lie on each level of the grid.
#[derive(Clone, Copy, Default)]
pub(crate) struct Levels {
    counts: [u16; LEVELS],
    /// A bit for each count above zero.
    in_use: u32,
}

impl Levels {
    /// How wide the finest cells in use are, in metres.
    pub fn finest_width(&self) -> f32 {
        bounds::cell_width(self.in_use.trailing_zeros().min(LEVELS as u32 - 1))
    }
}

pub(crate) struct BroadPhase<'t> {
    pub proxies: &'t mut [Proxy],
    pub levels: &'t mut Levels,
}

impl BroadPhase<'_> {
    /// Takes in the newest proxy, which has just been given room.
    pub fn admit_newest(&mut self, bounds: Bounds) {
        let newest = self.proxies.len() - 1;
        self.proxies[newest].bounds = bounds;
        if self.proxies.len().is_power_of_two() {
            self.rebuild();
        } else {
            self.link(newest);
        }
    }

    /// Gives `shape` new bounds.
    #[inline(never)]
    pub fn place(&mut self, shape: usize, bounds: Bounds) {
        let Proxy {
            bounds: old, next, ..
        } = self.proxies[shape];
        self.proxies[shape].bounds = bounds;
        let cell = old.cell();
        if cell == bounds.cell() {
            return;
        }
        let bucket = cell.bucket(self.proxies.len());
        let mut link = &mut self.proxies[bucket].bucket;
        while usize::from(*link) != shape {
            let before = usize::from(*link);
            link = &mut self.proxies[before].next;
        }
        *link = next;
        let count = &mut self.levels.counts[cell.level as usize];
        *count -= 1;
        self.levels.in_use ^= u32::from(*count == 0) << cell.level;
        self.link(shape);
    }

    /// Fills the buckets afresh, because their number or the shapes' indices have changed.
    #[inline(never)]
    pub fn rebuild(&mut self) {
        *self.levels = Levels::default();
        for proxy in self.proxies.iter_mut().rolled() {
            proxy.bucket = END;
        }
        for shape in (0..self.proxies.len()).rolled() {
            self.link(shape);
        }
    }

    #[inline(never)]
    fn link(&mut self, shape: usize) {
        let cell = self.proxies[shape].bounds.cell();
        // The newest come first, so that no order depends on history.
        let mut link = &mut self.proxies[cell.bucket(self.proxies.len())].bucket;
        while *link != END && usize::from(*link) > shape {
            let newer = usize::from(*link);
            link = &mut self.proxies[newer].next;
        }
        self.proxies[shape].next = core::mem::replace(link, shape as u16);
        self.levels.counts[cell.level as usize] += 1;
        self.levels.in_use |= 1 << cell.level;
    }
}
