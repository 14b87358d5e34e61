//! The cells of a tile map, and the convex pieces that they make.

use super::wrap::outward_normal;
use super::{Cell, Piece, Placed, Tile};
use crate::math::{clamp, min};
use crate::{Aabb, Pose, Rotation, Vec2};

/// The most cells in a run. Runs end at multiples of this, so a change to a cell stays local.
pub(crate) const LONGEST_RUN: usize = 8;

/// Square cells in a body's frame.
#[derive(Clone, Copy)]
pub(crate) struct Grid<'a> {
    /// Its lower left corner.
    pub origin: Vec2,
    /// The side of a cell, in metres.
    pub size: f32,
    pub columns: usize,
    pub rows: usize,
    /// Row by row, from the bottom.
    pub tiles: &'a [u8],
    /// [`LONGEST_RUN`], or 1 if each cell is to stand alone.
    pub longest_run: usize,
}

/// Like tiles side by side, which collide as one piece.
#[derive(Clone, Copy)]
pub(crate) struct Run {
    pub column: usize,
    pub row: usize,
    pub length: usize,
    pub tile: Tile,
}

/// Room for the piece of a run, with its pool.
pub(crate) type RunScratch = Option<(Piece, [Vec2; 8])>;

impl Grid<'_> {
    /// The same cells, each of them a run.
    pub fn cell_by_cell(mut self) -> Self {
        self.longest_run = 1;
        self
    }

    /// What lies outside is empty.
    #[inline]
    pub fn tile(&self, column: usize, row: usize) -> Tile {
        if column < self.columns && row < self.rows {
            Tile::from_bits(self.tiles[row * self.columns + column])
        } else {
            Tile::EMPTY
        }
    }

    /// The number of a run's first cell.
    pub fn number_of(&self, run: &Run) -> usize {
        run.row * self.columns + run.column
    }

    /// The run that the cell with this number is in.
    #[inline]
    pub fn run(&self, number: usize) -> Run {
        self.run_at(number % self.columns, number / self.columns)
    }

    #[inline(never)]
    fn run_at(&self, column: usize, row: usize) -> Run {
        let tiles = &self.tiles[row * self.columns..][..self.columns];
        let (bits, mut start, mut end) = (tiles[column], column, column + 1);
        let (tile, within) = (Tile::from_bits(bits), self.longest_run - 1);
        if tile.is_box() {
            while start & within != 0 && tiles[start - 1] == bits {
                start -= 1;
            }
            while end & within != 0 && tiles.get(end) == Some(&bits) {
                end += 1;
            }
        }
        Run {
            column: start,
            row,
            length: end - start,
            tile,
        }
    }

    /// The cells of a run, in the body's frame.
    pub fn bounds(&self, run: &Run) -> Aabb {
        let corner = |column: usize, row: usize| {
            self.origin + Vec2::new(column as f32, row as f32) * self.size
        };
        Aabb {
            min: corner(run.column, run.row),
            max: corner(run.column + run.length, run.row + 1),
        }
    }

    /// The cell of a run that is nearest to a point of the body's frame.
    pub fn cell_near(&self, run: &Run, point: Vec2) -> Cell {
        let along = (point.x - self.bounds(run).min.x) / self.size;
        let column = run.column + (along as usize).min(run.length - 1);
        Cell::from((column as u16, run.row as u16))
    }

    /// A run on a body at `pose`. Its frame begins at its lower left corner.
    #[inline(never)]
    pub fn placed<'s>(&self, run: &Run, pose: Pose, scratch: &'s mut RunScratch) -> Placed<'s> {
        let (corners, count) = run.tile.outline(run.length as f32);
        let (piece, pool) = scratch.insert((Piece::point(), [Vec2::ZERO; 8]));
        let mut used = 0;
        if count == 0 || run.tile.is_box() {
            let bounds = Aabb::new(corners[0] * self.size, corners[2] * self.size);
            let mut middle = Pose::IDENTITY;
            middle.position = bounds.center();
            *piece = Piece::rectangle(bounds.size() * 0.5, middle);
        } else {
            for index in 0..count {
                pool[index] = corners[index] * self.size;
                pool[count + index] = outward_normal(corners[index], corners[(index + 1) % count]);
            }
            used = 2 * count;
            *piece = Piece::polygon(0..used, 0.0);
        }
        let position = pose.to_world(self.bounds(run).min);
        Placed {
            piece,
            pool: &pool[..used],
            pose: Pose { position, ..pose },
        }
    }

    /// The tile at a point that counts in cells from a run's corner, if it covers that point.
    #[inline(never)]
    pub fn covering(&self, run: &Run, point: Vec2) -> Option<Tile> {
        let [x, y] = [point.x, point.y].map(|it| isize::from(it as i16) - isize::from(it < 0.0));
        let tile = self.tile(
            run.column.wrapping_add_signed(x),
            run.row.wrapping_add_signed(y),
        );
        let within = point - Vec2::new(x as f32, y as f32);
        tile.covers(within).then_some(tile)
    }

    /// The cells that an area of the world reaches into, on a body at `pose`.
    #[inline(never)]
    pub fn window(&self, pose: Pose, area: Aabb) -> Window {
        let mut unturned = Pose::IDENTITY;
        unturned.rotation = Rotation::IDENTITY.relative_to(pose.rotation);
        let local = area.shifted(-pose.position).placed_at(unturned);
        let [low, high] = [local.min, local.max].map(|it| (it - self.origin) / self.size);
        let span = |low: f32, high: f32, count: usize| {
            [min(low, count as f32), clamp(high + 1.0, 0.0, count as f32)].map(|it| it as u16)
        };
        let columns = span(low.x, high.x, self.columns);
        Window {
            columns,
            rows: span(low.y, high.y, self.rows),
            column: columns[0],
        }
    }
}

/// A block of cells, and a walk over its runs. It borrows nothing.
#[derive(Clone, Copy)]
pub(crate) struct Window {
    /// The first, and the one after the last. Rows that have been walked are left out.
    columns: [u16; 2],
    rows: [u16; 2],
    column: u16,
}

impl Window {
    pub fn meets(&self, run: &Run) -> bool {
        let ([left, right], [bottom, top]) =
            (self.columns.map(usize::from), self.rows.map(usize::from));
        (bottom..top).contains(&run.row)
            && left.max(run.column) < right.min(run.column + run.length)
    }

    /// The next run that is not empty.
    #[inline(never)]
    pub fn next_run(&mut self, grid: &Grid) -> Option<Run> {
        while self.rows[0] < self.rows[1] {
            let (column, row) = (usize::from(self.column), usize::from(self.rows[0]));
            if self.column >= self.columns[1] {
                (self.column, self.rows[0]) = (self.columns[0], self.rows[0] + 1);
            } else if grid.tile(column, row).is_empty() {
                self.column += 1;
            } else {
                let run = grid.run_at(column, row);
                self.column = (run.column + run.length) as u16;
                return Some(run);
            }
        }
        None
    }
}
