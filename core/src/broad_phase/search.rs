//! A walk over the cells that may hold what overlaps a box.

use super::bounds::{Bounds, Cell};
use super::{END, Levels, Proxy};

/// Looking into a cell costs about as much as testing this many shapes.
const CELL_COST: u32 = 6;

/// A search under way. It borrows nothing, so all but the grid can change between its results.
pub(crate) struct Search {
    bounds: Bounds,
    /// The cell that is being looked into, or none if every shape is simply tested in turn.
    cell: Option<Cell>,
    /// A bit for each level that is yet to be begun.
    levels: u32,
    next: usize,
}

impl Search {
    #[inline(never)]
    pub fn new(levels: &Levels, proxies: &[Proxy], bounds: Bounds) -> Self {
        let (mut rest, mut cells) = (levels.in_use, 0_u32);
        while rest != 0 {
            let level = rest.trailing_zeros();
            let across = |axis: usize| (bounds.max[axis] >> level) - first(bounds, axis, level) + 1;
            cells = cells.saturating_add((across(0) as u32).saturating_mul(across(1) as u32));
            rest &= rest - 1;
        }
        let scans = cells >= proxies.len() as u32 / CELL_COST;
        // Past the end of a level, so that the first move begins the finest.
        let start = Cell {
            level: 0,
            x: bounds.max[0],
            y: bounds.max[1],
        };
        Self {
            bounds,
            cell: (!scans).then_some(start),
            levels: levels.in_use,
            next: if scans { 0 } else { END.into() },
        }
    }

    pub fn bounds(&self) -> Bounds {
        self.bounds
    }

    /// The next shape whose bounds overlap. Each comes once.
    #[inline(never)]
    pub fn next(&mut self, proxies: &[Proxy]) -> Option<usize> {
        let bounds = self.bounds;
        let Some(cell) = &mut self.cell else {
            self.next = proxies.len() - scan(proxies.get(self.next..)?, &bounds)?;
            return Some(self.next - 1);
        };
        loop {
            while let Some(proxy) = proxies.get(self.next) {
                let shape = core::mem::replace(&mut self.next, proxy.next.into());
                if proxy.bounds.overlaps(&bounds) && proxy.bounds.cell() == *cell {
                    return Some(shape);
                }
            }
            if cell.x < bounds.max[0] >> cell.level {
                cell.x += 1;
            } else {
                if cell.y < bounds.max[1] >> cell.level {
                    cell.y += 1;
                } else if self.levels != 0 {
                    cell.level = self.levels.trailing_zeros();
                    self.levels &= self.levels - 1;
                    cell.y = first(bounds, 1, cell.level);
                } else {
                    return None;
                }
                cell.x = first(bounds, 0, cell.level);
            }
            self.next = proxies.get(cell.bucket(proxies.len()))?.bucket.into();
        }
    }
}

/// The first column or row whose shapes can reach `bounds`: they stick out by less than a cell.
#[inline]
fn first(bounds: Bounds, axis: usize, level: u32) -> i32 {
    (bounds.min[axis] >> level) - 1
}

/// How many proxies are left after the first that overlaps `bounds`.
#[inline(never)]
fn scan(proxies: &[Proxy], bounds: &Bounds) -> Option<usize> {
    let (bounds, mut rest) = (*bounds, proxies.iter());
    rest.find(|proxy| proxy.bounds.overlaps(&bounds))?;
    Some(rest.len())
}
