//! Tile maps.

use core::mem::MaybeUninit;
use core::ptr;

use tumblebox::limits::MAX_TILE_MATERIALS;
use tumblebox::{Cell, Material, Shape, Tile, TileMap};

use crate::error::{Fault, tbResult};
use crate::pointers::{array, given};
use crate::shape::{tbMaterial, tbShapeDef};
use crate::values::*;
use crate::world::{answer, create, tbWorld, with_world};

/// What a cell holds: one of the TB_TILE forms, plus TB_TILE_MATERIAL times its material's number.
pub type tbTile = u8;
/// Nothing.
pub const TB_TILE_EMPTY: tbTile = 0;
/// The whole cell.
pub const TB_TILE_SOLID: tbTile = 1;
/// The top quarter of the cell, solid only for what lands on it.
pub const TB_TILE_ONE_WAY: tbTile = 2;
/// A slope of 45 degrees, from the lower left corner to the upper right.
pub const TB_TILE_RISING: tbTile = 3;
/// A slope of 45 degrees, from the upper left corner to the lower right.
pub const TB_TILE_FALLING: tbTile = 4;
/// A half slope, from the bottom up to the middle.
pub const TB_TILE_RISING_LOW: tbTile = 5;
/// A half slope, from the middle up to the top.
pub const TB_TILE_RISING_HIGH: tbTile = 6;
/// A half slope, from the top down to the middle.
pub const TB_TILE_FALLING_HIGH: tbTile = 7;
/// A half slope, from the middle down to the bottom.
pub const TB_TILE_FALLING_LOW: tbTile = 8;
/// A ceiling: TB_TILE_RISING, mirrored from top to bottom.
pub const TB_TILE_RISING_UPSIDE_DOWN: tbTile = 9;
/// A ceiling: TB_TILE_FALLING, mirrored from top to bottom.
pub const TB_TILE_FALLING_UPSIDE_DOWN: tbTile = 10;
/// A ceiling: TB_TILE_RISING_LOW, mirrored from top to bottom.
pub const TB_TILE_RISING_LOW_UPSIDE_DOWN: tbTile = 11;
/// A ceiling: TB_TILE_RISING_HIGH, mirrored from top to bottom.
pub const TB_TILE_RISING_HIGH_UPSIDE_DOWN: tbTile = 12;
/// A ceiling: TB_TILE_FALLING_HIGH, mirrored from top to bottom.
pub const TB_TILE_FALLING_HIGH_UPSIDE_DOWN: tbTile = 13;
/// A ceiling: TB_TILE_FALLING_LOW, mirrored from top to bottom.
pub const TB_TILE_FALLING_LOW_UPSIDE_DOWN: tbTile = 14;
/// Add this to a form once for the map's first material, twice for its second, and so on.
pub const TB_TILE_MATERIAL: tbTile = 16;

// The header needs plain numbers, so they are held to the engine's here.
const _: () = {
    assert!(size_of::<Tile>() == 1);
    assert!(TB_TILE_EMPTY == Tile::EMPTY.to_bits());
    assert!(TB_TILE_SOLID == Tile::SOLID.to_bits());
    assert!(TB_TILE_ONE_WAY == Tile::ONE_WAY.to_bits());
    assert!(TB_TILE_RISING == Tile::RISING.to_bits());
    assert!(TB_TILE_FALLING == Tile::FALLING.to_bits());
    assert!(TB_TILE_RISING_LOW == Tile::RISING_LOW.to_bits());
    assert!(TB_TILE_RISING_HIGH == Tile::RISING_HIGH.to_bits());
    assert!(TB_TILE_FALLING_HIGH == Tile::FALLING_HIGH.to_bits());
    assert!(TB_TILE_FALLING_LOW == Tile::FALLING_LOW.to_bits());
    assert!(TB_TILE_RISING_UPSIDE_DOWN == Tile::RISING.upside_down().to_bits());
    assert!(TB_TILE_FALLING_UPSIDE_DOWN == Tile::FALLING.upside_down().to_bits());
    assert!(TB_TILE_RISING_LOW_UPSIDE_DOWN == Tile::RISING_LOW.upside_down().to_bits());
    assert!(TB_TILE_RISING_HIGH_UPSIDE_DOWN == Tile::RISING_HIGH.upside_down().to_bits());
    assert!(TB_TILE_FALLING_HIGH_UPSIDE_DOWN == Tile::FALLING_HIGH.upside_down().to_bits());
    assert!(TB_TILE_FALLING_LOW_UPSIDE_DOWN == Tile::FALLING_LOW.upside_down().to_bits());
    assert!(TB_TILE_SOLID + TB_TILE_MATERIAL == Tile::SOLID.material(1).to_bits());
};

/// Describes a grid of square cells. Begin with tbDefaultTileMapDef. A world copies the arrays.
#[repr(C)]
pub struct tbTileMapDef {
    /// How many cells it has from left to right.
    pub columns: u16,
    /// How many from bottom to top.
    pub rows: u16,
    /// The side of each cell, in metres. The default is 1.
    pub cell_size: f32,
    /// Where its lower left corner is, in its body's frame.
    pub offset: tbVec2,
    /// A tile for each cell, row by row from the bottom left; or NULL for empty cells.
    pub tiles: *const tbTile,
    /// The materials that tiles name by the numbers from 1 on. Number 0 is that of the shape.
    pub materials: *const tbMaterial,
    /// How many materials there are: up to 15.
    pub material_count: usize,
    /// Leave this alone.
    pub reserved: tbReserved,
}

/// A map with no cells yet.
#[unsafe(no_mangle)]
pub extern "C" fn tbDefaultTileMapDef() -> tbTileMapDef {
    tbTileMapDef {
        columns: 0,
        rows: 0,
        cell_size: 1.0,
        offset: tbVec2::default(),
        tiles: ptr::null(),
        materials: ptr::null(),
        material_count: 0,
        reserved: tbReserved::DEFAULT,
    }
}

impl tbTileMapDef {
    fn to_map<'a>(&'a self, room: &'a mut [Material]) -> Result<TileMap<'a>, Fault> {
        self.reserved.check("tbDefaultTileMapDef")?;
        let too_many = Fault::Range("a tile map has at most 15 materials");
        let materials = room.get_mut(..self.material_count).ok_or(too_many)?;
        // SAFETY: C promises so many materials.
        let wanted = unsafe { array(self.materials, self.material_count, "materials") }?;
        for (material, wanted) in materials.iter_mut().zip(wanted) {
            *material = wanted.to_material()?;
        }
        let map = TileMap::new(self.columns, self.rows, self.cell_size).materials(materials);
        if self.tiles.is_null() {
            return Ok(map);
        }
        let cells = usize::from(self.columns) * usize::from(self.rows);
        // SAFETY: C promises a byte for each cell. A `Tile` is one byte, and may be any.
        Ok(map.tiles(unsafe { array(self.tiles.cast::<Tile>(), cells, "tiles") }?))
    }
}

fn to_cell(cell: tbCell) -> Result<Cell, Fault> {
    match (u16::try_from(cell.column), u16::try_from(cell.row)) {
        (Ok(column), Ok(row)) => Ok((column, row).into()),
        _ => Err(Fault::Range("the cell lies outside the tile map")),
    }
}

/// Adds a tile map to a fixed or kinematic body, as one shape. `shape` gets its id, or zero, and
/// may be NULL.
#[unsafe(no_mangle)]
pub extern "C" fn tbCreateTileMap(
    world: Option<&tbWorld>,
    body: tbBodyId,
    def: Option<&tbShapeDef>,
    map: Option<&tbTileMapDef>,
    shape: Option<&mut MaybeUninit<tbShapeId>>,
) -> tbResult {
    create(world, shape, |world| {
        let layout = given(map, "map")?;
        let mut materials = [Material::new(); MAX_TILE_MATERIALS];
        let map = layout.to_map(&mut materials)?;
        let outline = Shape::tile_map(&map).offset(layout.offset);
        let id = world.add_shape(body.into(), given(def, "def")?.apply_to(outline)?)?;
        Ok(id.into())
    })
}

/// Reads what a cell of a tile map holds.
#[unsafe(no_mangle)]
pub extern "C" fn tbTileMap_GetTile(
    world: Option<&tbWorld>,
    map: tbShapeId,
    cell: tbCell,
    tile: Option<&mut MaybeUninit<tbTile>>,
) -> tbResult {
    answer(world, (tile, "tile"), |world| {
        Ok(world.shape(map.into())?.tile(to_cell(cell)?)?.to_bits())
    })
}

/// Changes a cell of a tile map, and wakes what is on or near it.
#[unsafe(no_mangle)]
pub extern "C" fn tbTileMap_SetTile(
    world: Option<&tbWorld>,
    map: tbShapeId,
    cell: tbCell,
    tile: tbTile,
) -> tbResult {
    with_world(world, |world| {
        let mut map = world.shape_mut(map.into())?;
        Ok(map.set_tile(to_cell(cell)?, Tile::from_bits(tile))?)
    })
}

/// Finds the cell of a tile map that has a point of the world, if any does.
#[unsafe(no_mangle)]
pub extern "C" fn tbTileMap_GetCellAt(
    world: Option<&tbWorld>,
    map: tbShapeId,
    point: tbVec2,
    cell: Option<&mut MaybeUninit<tbCell>>,
) -> tbResult {
    answer(world, (cell, "cell"), |world| {
        Ok(world.shape(map.into())?.cell_at(point).into())
    })
}
