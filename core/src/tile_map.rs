//! The description of a tile map that is yet to be added.

use crate::error::{Error, in_range};
use crate::geometry::{Cell, Tile};
use crate::limits::{MAX_COUNT, MAX_SIZE, MAX_TILE_MATERIALS, MIN_SIZE};
use crate::{Material, Vec2};

/// Describes a grid of square cells, for [`Shape::tile_map`](crate::Shape::tile_map). The world
/// keeps a byte for each cell, and nothing catches on the seams between them.
///
/// Its lower left corner lies at the origin of its body, which must be fixed or kinematic.
///
/// ```
/// use tumblebox::{Body, Material, Shape, Tile, TileMap, World};
///
/// let legend = |letter| match letter {
///     '#' => Tile::SOLID,
///     '/' => Tile::RISING,
///     '~' => Tile::SOLID.material(1),
///     _ => Tile::EMPTY,
/// };
/// let ice = [Material::new().friction(0.0)];
/// let picture = [
///     "     /##",
///     "##~~####",
/// ];
/// let map = TileMap::from_picture(&picture, 0.5, legend).materials(&ice);
///
/// let mut buffer = [0; 1024];
/// let mut world = World::new(&mut buffer);
/// let ground = world.add_body(Body::fixed(), &[])?;
/// let level = world.add_shape(ground, Shape::tile_map(&map))?;
///
/// world.shape_mut(level)?.set_tile((7, 1), Tile::EMPTY)?;
/// assert_eq!(world.shape(level)?.tile((5, 1))?, Tile::RISING);
/// # Ok::<(), tumblebox::Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct TileMap<'p> {
    pub(crate) columns: usize,
    pub(crate) rows: usize,
    pub(crate) cell_size: f32,
    pub(crate) materials: &'p [Material],
    source: Source<'p>,
}

#[derive(Clone, Copy, Debug)]
enum Source<'p> {
    Empty,
    Tiles(&'p [Tile]),
    Picture(&'p [&'p str], fn(char) -> Tile),
}

impl<'p> TileMap<'p> {
    /// Empty cells, each `cell_size` metres wide and high.
    pub const fn new(columns: u16, rows: u16, cell_size: f32) -> Self {
        Self {
            columns: columns as usize,
            rows: rows as usize,
            cell_size,
            materials: &[],
            source: Source::Empty,
        }
    }

    /// A cell for each character of some lines of text, of which the first is the top row. A line
    /// that is shorter than the others ends in empty cells.
    pub fn from_picture(lines: &'p [&'p str], cell_size: f32, legend: fn(char) -> Tile) -> Self {
        Self {
            columns: lines
                .iter()
                .map(|line| line.chars().count())
                .max()
                .unwrap_or(0),
            rows: lines.len(),
            source: Source::Picture(lines, legend),
            ..Self::new(0, 0, cell_size)
        }
    }

    /// Fills its cells with one tile for each: row by row, from the bottom left.
    pub const fn tiles(mut self, tiles: &'p [Tile]) -> Self {
        self.source = Source::Tiles(tiles);
        self
    }

    /// The materials that its tiles name by the numbers from 1 on. Number 0 is that of its shape.
    pub const fn materials(mut self, materials: &'p [Material]) -> Self {
        self.materials = materials;
        self
    }

    /// Its width and height, in metres.
    pub(crate) fn size(&self) -> Vec2 {
        Vec2::new(self.columns as f32, self.rows as f32) * self.cell_size
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        check_layout(
            [self.columns, self.rows],
            self.cell_size,
            self.materials.len(),
        )?;
        if matches!(self.source, Source::Tiles(tiles) if tiles.len() != self.columns * self.rows) {
            return Err(Error::NotApplicable {
                reason: "a tile map needs as many tiles as it has columns times rows",
            });
        }
        self.materials.iter().try_for_each(Material::check)?;
        let mut outcome = Ok(());
        self.for_each_tile(&mut |_, tile| {
            outcome = outcome.and(check_tile(tile, self.materials.len()))
        });
        outcome
    }

    /// Visits the cells that may not be empty, by their numbers.
    pub(crate) fn for_each_tile(&self, visit: &mut dyn FnMut(usize, Tile)) {
        match self.source {
            Source::Empty => {}
            Source::Tiles(tiles) => tiles
                .iter()
                .enumerate()
                .for_each(|(number, &tile)| visit(number, tile)),
            Source::Picture(lines, legend) => {
                for (row, line) in lines.iter().rev().enumerate() {
                    for (column, letter) in line.chars().enumerate() {
                        visit(row * self.columns + column, legend(letter));
                    }
                }
            }
        }
    }
}

pub(crate) fn check_layout(
    [columns, rows]: [usize; 2],
    cell_size: f32,
    materials: usize,
) -> Result<(), Error> {
    let most = (MAX_COUNT - 1) as f32;
    in_range("number of cells", columns as f32 * rows as f32, 1.0, most)?;
    in_range(
        "cell size",
        cell_size,
        4.0 * MIN_SIZE,
        MAX_SIZE / columns.max(rows) as f32,
    )?;
    in_range(
        "number of materials",
        materials as f32,
        0.0,
        MAX_TILE_MATERIALS as f32,
    )
    .map(drop)
}

pub(crate) fn check_tile(tile: Tile, materials: usize) -> Result<(), Error> {
    if !tile.is_valid() {
        return Err(Error::NotApplicable {
            reason: "a tile has no valid form, or a material number over 15",
        });
    }
    in_range(
        "tile material",
        tile.material_number().into(),
        0.0,
        materials as f32,
    )
    .map(drop)
}

pub(crate) fn check_cell(cell: Cell, [columns, rows]: [usize; 2]) -> Result<usize, Error> {
    in_range("column", cell.column.into(), 0.0, (columns - 1) as f32)?;
    in_range("row", cell.row.into(), 0.0, (rows - 1) as f32)?;
    Ok(usize::from(cell.row) * columns + usize::from(cell.column))
}
