//! The saved form of a shape: what all its pieces share, and then its outline.

use bytemuck::Zeroable;

use super::loading::{Loader, require_feature};
use super::records::FAR;
use crate::arena::Record;
use crate::geometry::{ALL_SHAPES, Piece, TILE_MAPS};
use crate::limits::{MAX_DENSITY, MAX_SIZE, MIN_SIZE};
use crate::material::ALL_MATERIALS;
use crate::store::{Extras, ShapeFlags, ShapeRecord, pieces_from};
use crate::wire::Wire;
use crate::world::adding::PIECE_WORDS;
use crate::{Error, Geometry, Material, Mix, Pose, Vec2, World};

const RECTANGLE: usize = 0;
const CIRCLE: usize = 1;
/// A segment is a capsule without radius.
const CAPSULE: usize = 2;
/// One, or the parts of a concave shape.
const POLYGONS: usize = 3;
const CHAIN: usize = 4;
const TILE_MAP: usize = 5;

/// Writes or reads all that a shape's pieces share but its serial, in a world of so many bodies.
fn transfer_shared(
    record: &mut ShapeRecord,
    extras: &mut Extras,
    wire: &mut dyn Wire,
    bodies: usize,
) {
    wire.word(&mut extras.tag);
    record.body = wire.below(record.body.into(), bodies) as u16;
    let kinds = [
        ShapeFlags::EVENTS,
        ShapeFlags::SENSOR,
        ShapeFlags::ONE_WAY,
        ShapeFlags::HOOKED,
    ];
    for (flag, is_set) in kinds
        .into_iter()
        .zip(wire.bits(kinds.map(|flag| record.flags.contains(flag))))
    {
        record.flags.set(flag, is_set);
    }
    let mut up = record.up.map(f32::from);
    wire.floats(&mut up, 127.0);
    record.up = up.map(|it| it as i8);
    for field in [ShapeFlags::FRICTION_MIX, ShapeFlags::RESTITUTION_MIX] {
        let number = record.flags.mix(field).map_or(0, |rule| rule as usize);
        let rule = Mix::from_number(wire.below(number, Mix::Max as usize + 1) as u16);
        record.flags = record.flags.with_mix(field, rule);
    }
    wire.word(&mut record.layers);
    wire.word(&mut record.mask);
    wire.float(&mut record.density, 0.0, MAX_DENSITY);
    for value in [
        &mut record.friction,
        &mut record.restitution,
        &mut extras.surface_speed,
        &mut extras.rolling_resistance,
    ] {
        wire.floats(value, f32::MAX);
    }
}

fn check_material(values: [f32; 4]) -> Result<(), Error> {
    Material::from_array(values)
        .check()
        .map_err(|error| match error {
            Error::MissingFeature { .. } => error,
            _ => Error::Damaged { part: "material" },
        })
}

impl World<'_> {
    /// The index of each shape's first record.
    pub(super) fn first_pieces(&self) -> impl Iterator<Item = usize> {
        let shapes = self.arena.all::<ShapeRecord>();
        (0..shapes.len())
            .filter(|&index| index == 0 || shapes[index - 1].serial != shapes[index].serial)
    }

    pub(super) fn write_shape(&self, first: usize, wire: &mut dyn Wire) {
        let shapes = self.stored_shapes();
        let (mut record, pieces) = (
            shapes[first],
            &shapes.records[pieces_from(shapes.records, first)],
        );
        wire.number(record.serial);
        transfer_shared(
            &mut record,
            &mut shapes.extras_of(shapes[first].serial),
            wire,
            self.body_count(),
        );
        let mut write = |counts: &[usize], values: &[f32]| {
            counts
                .iter()
                .for_each(|&count| _ = wire.number(count as u32));
            values
                .iter()
                .for_each(|value| _ = wire.number(value.to_bits()));
        };
        let points = |piece: &Piece| crate::arena::view(&shapes.points[piece.pool_range()]);
        if let Some(map) = shapes.maps.with(first) {
            let grid = map.grid;
            write(
                &[TILE_MAP, grid.columns, grid.rows, map.materials.len()],
                &[grid.origin.x, grid.origin.y, grid.size],
            );
            write(&[], map.materials.as_flattened());
            for &tiles in crate::arena::view::<_, u32>(grid.tiles) {
                wire.number(u32::from_le(tiles));
            }
            return;
        }
        match record.piece.geometry(shapes.points) {
            _ if record.piece.is_link() => write(&[CHAIN, pieces.len()], points(&record.piece)),
            Geometry::Rectangle { pose, size } => {
                write(&[RECTANGLE], &[size.x, size.y]);
                write(&[], &bytemuck::cast::<_, [f32; 4]>(pose));
            }
            Geometry::Circle { center, radius } => write(&[CIRCLE], &[center.x, center.y, radius]),
            Geometry::Capsule { start, end, radius } => {
                write(&[CAPSULE], &[start.x, start.y, end.x, end.y, radius])
            }
            Geometry::Segment { start, end } => {
                write(&[CAPSULE], &[start.x, start.y, end.x, end.y, 0.0])
            }
            _ => {
                write(&[POLYGONS, pieces.len()], &[]);
                for ShapeRecord { piece, .. } in pieces {
                    write(&[piece.pool_range().len() / 2], &[piece.rounding()]);
                    write(&[], points(piece));
                }
            }
        }
    }
}

impl Loader<'_, '_, '_> {
    pub(super) fn read_shape(&mut self, serial: u32) -> Result<(), Error> {
        let (mut record, mut extras) = (ShapeRecord::zeroed(), Extras::default());
        (record.serial, extras.serial) = (serial, serial);
        let bodies = self.header.bodies;
        transfer_shared(&mut record, &mut extras, self.wire(), bodies);
        let form = self.wire().below(0, TILE_MAP + 1);
        self.wire().check("shape")?;
        check_material([
            record.friction,
            record.restitution,
            extras.surface_speed,
            extras.rolling_resistance,
        ])?;
        let has_mix = record
            .flags
            .intersects(ShapeFlags::FRICTION_MIX | ShapeFlags::RESTITUTION_MIX);
        require_feature("tiles", form == TILE_MAP, TILE_MAPS)?;
        require_feature("shapes", form != RECTANGLE, ALL_SHAPES)?;
        require_feature(
            "events",
            record.flags.intersects(ShapeFlags::WATCHED),
            cfg!(feature = "events"),
        )?;
        require_feature("materials", has_mix, ALL_MATERIALS)?;
        if extras.is_needed() {
            record.flags |= ShapeFlags::EXTRAS;
            self.add(Extras::WORDS, 0, |world| world.arena.push(extras))?;
        }

        let (wire, mut radius) = (self.wire(), 0.0);
        match form {
            RECTANGLE => {
                let (mut size, mut pose) = (Vec2::ZERO, Pose::IDENTITY);
                wire.float(&mut size.x, MIN_SIZE, MAX_SIZE);
                wire.float(&mut size.y, MIN_SIZE, MAX_SIZE);
                wire.floats(&mut pose.position, FAR);
                wire.unit(&mut pose.rotation);
                self.add_piece(record, Piece::rectangle(size * 0.5, pose))
            }
            CIRCLE if ALL_SHAPES => {
                let mut center = Vec2::ZERO;
                wire.floats(&mut center, FAR);
                wire.float(&mut radius, MIN_SIZE, MAX_SIZE);
                self.add_piece(record, Piece::circle(center, radius))
            }
            CAPSULE if ALL_SHAPES => {
                let mut ends = [Vec2::ZERO; 2];
                wire.floats(&mut ends, FAR);
                wire.float(&mut radius, 0.0, MAX_SIZE);
                self.add_piece(record, Piece::capsule(ends, radius))
            }
            POLYGONS if ALL_SHAPES => (0..self.count(1)?).try_for_each(|_| {
                let corners = self.count(3)?;
                self.wire().float(&mut radius, 0.0, MAX_SIZE);
                let start = self.read_points(corners, false)?;
                self.read_points(corners, true)?;
                self.add_piece(record, Piece::polygon(start..start + 2 * corners, radius))
            }),
            CHAIN if ALL_SHAPES => {
                let links = self.count(1)?;
                let start = self.read_points(links + 3, false)?;
                (0..links).try_for_each(|link| {
                    self.add_piece(record, Piece::link(start..start + links + 3, link))
                })
            }
            #[cfg(feature = "tiles")]
            TILE_MAP => self.read_map(record),
            _ => Ok(()),
        }
    }

    /// Reads a count, which is at least `least`.
    fn count(&mut self, least: usize) -> Result<usize, Error> {
        let (wire, most) = (self.wire(), i32::MAX as usize / 4);
        let count = wire.below(0, most);
        wire.require(count >= least);
        wire.check("shape").map(|()| count)
    }

    /// Reads points or normals into the pool, and returns where they begin there.
    fn read_points(&mut self, count: usize, are_normals: bool) -> Result<usize, Error> {
        let start = self.world.arena.all::<Vec2>().len();
        for _ in 0..count {
            let (wire, mut point) = (self.wire(), Vec2::ZERO);
            if are_normals {
                wire.unit(&mut point);
            } else {
                wire.floats(&mut point, FAR);
            }
            wire.check("shape")?;
            self.add(Vec2::WORDS, 0, |world| world.arena.push(point))?;
        }
        Ok(start)
    }

    fn add_piece(&mut self, record: ShapeRecord, piece: Piece) -> Result<(), Error> {
        self.wire().check("shape")?;
        self.add(PIECE_WORDS, 1, |world| {
            world.push_piece(ShapeRecord { piece, ..record })
        })
    }

    #[cfg(feature = "tiles")]
    fn read_map(&mut self, record: ShapeRecord) -> Result<(), Error> {
        use crate::tile_map::{check_layout, check_tile};

        let can_have_map =
            super::super::check_can_have_map(self.kind_of(record.body.into())).is_ok();
        let (wire, mut header) = (self.wire(), crate::store::MapHeader::zeroed());
        let [columns, rows, materials] =
            [0; 3].map(|count| wire.below(count, crate::limits::MAX_COUNT));
        wire.floats(&mut header.origin, FAR);
        wire.floats(&mut header.cell_size, MAX_SIZE);
        wire.require(
            can_have_map && check_layout([columns, rows], header.cell_size, materials).is_ok(),
        );
        wire.check("tile map")?;
        (header.columns, header.rows, header.materials) =
            (columns as u16, rows as u16, materials as u8);

        let is_building = self.reserve(PIECE_WORDS + header.words(), 1 + header.cells())?;
        let (stored_materials, stored_tiles) = if is_building {
            self.world.push_map(header, record)
        } else {
            Default::default()
        };
        let wire: &mut dyn Wire = self.reader;
        for number in 0..materials {
            let mut values = [0.0; 4];
            wire.floats(&mut values, f32::MAX);
            check_material(values)?;
            _ = stored_materials
                .get_mut(number)
                .map(|stored| *stored = values);
        }
        for first in (0..header.cells()).step_by(4) {
            let tiles = wire.number(0).to_le_bytes();
            wire.require(
                tiles
                    .iter()
                    .all(|&bits| check_tile(crate::Tile::from_bits(bits), materials).is_ok()),
            );
            _ = stored_tiles
                .get_mut(first..first + 4)
                .map(|stored| stored.copy_from_slice(&tiles));
        }
        wire.check("tile map")
    }
}
