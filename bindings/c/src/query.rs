//! Rays, casts and overlaps.

use core::mem::MaybeUninit;

use tumblebox::{Aabb, CastHit, Pose, QueryFilter, ShapeRef};

use crate::error::{Fault, tbResult};
use crate::geometry::tbGeometry;
use crate::pointers::{List, given};
use crate::values::*;
use crate::world::{answer, tbWorld, with_world};

/// Which shapes a query may find. Begin with tbDefaultQueryFilter, or pass NULL for that.
#[repr(C)]
pub struct tbQueryFilter {
    /// Finds only shapes that lie on one of these layers; by default, any.
    pub mask: u32,
    /// Skips the shapes of this body, such as the one that asks.
    pub ignore: tbBodyId,
    /// Finds sensors too.
    pub find_sensors: bool,
    /// Has a ray or a cast meet a one-way platform only where a body would land on it.
    pub respect_one_way: bool,
    /// Leave this alone.
    pub reserved: tbReserved,
}

/// Finds every shape that is not a sensor.
#[unsafe(no_mangle)]
pub extern "C" fn tbDefaultQueryFilter() -> tbQueryFilter {
    tbQueryFilter {
        mask: u32::MAX,
        ignore: tbBodyId::default(),
        find_sensors: false,
        respect_one_way: false,
        reserved: tbReserved::DEFAULT,
    }
}

fn to_filter(filter: Option<&tbQueryFilter>) -> Result<QueryFilter, Fault> {
    let Some(filter) = filter else {
        return Ok(QueryFilter::new());
    };
    filter.reserved.check("tbDefaultQueryFilter")?;
    Ok(QueryFilter::new()
        .mask(filter.mask)
        .ignore(filter.ignore.into())
        .when(filter.find_sensors, QueryFilter::with_sensors)
        .when(filter.respect_one_way, QueryFilter::respect_one_way))
}

/// What a ray or a cast shape meets.
#[repr(C)]
pub struct tbCastHit {
    /// Whether it met anything. If not, `fraction` is 1 and the other fields mean nothing.
    pub is_hit: bool,
    /// The shape that was met.
    pub shape: tbShapeId,
    /// Its body.
    pub body: tbBodyId,
    /// If the shape is a tile map: the cell.
    pub cell: tbCell,
    /// Where it was met, in the world.
    pub point: tbVec2,
    /// The unit direction out of its surface there.
    pub normal: tbVec2,
    /// The share of the travel that is free, from 0 to 1.
    pub fraction: f32,
    /// Room for later fields.
    pub reserved: [u32; 2],
}

impl From<Option<CastHit>> for tbCastHit {
    fn from(hit: Option<CastHit>) -> Self {
        Self {
            is_hit: hit.is_some(),
            shape: hit.map(|hit| hit.shape.into()).unwrap_or_default(),
            body: hit.map(|hit| hit.body.into()).unwrap_or_default(),
            cell: hit.and_then(|hit| hit.cell).into(),
            point: hit.map(|hit| hit.point.into()).unwrap_or_default(),
            normal: hit.map(|hit| hit.normal.into()).unwrap_or_default(),
            fraction: hit.map_or(1.0, |hit| hit.fraction),
            reserved: [0; 2],
        }
    }
}

/// A shape that an overlap query found. A tile map comes once for each cell, and a chain or a
/// concave shape once for each piece.
#[repr(C)]
pub struct tbOverlap {
    /// The shape.
    pub shape: tbShapeId,
    /// Its body.
    pub body: tbBodyId,
    /// If the shape is a tile map: the cell.
    pub cell: tbCell,
    /// Room for later fields.
    pub reserved: [u32; 2],
}

fn overlap(shape: ShapeRef) -> tbOverlap {
    tbOverlap {
        shape: shape.id().into(),
        body: shape.body().id().into(),
        cell: shape.cell().into(),
        reserved: [0; 2],
    }
}

/// Finds the first shape on the way from `origin` to `origin + travel`, but none that it starts in.
#[unsafe(no_mangle)]
pub extern "C" fn tbWorld_CastRay(
    world: Option<&tbWorld>,
    origin: tbVec2,
    travel: tbVec2,
    filter: Option<&tbQueryFilter>,
    hit: Option<&mut MaybeUninit<tbCastHit>>,
) -> tbResult {
    answer(world, (hit, "hit"), |world| {
        Ok(world.cast_ray(origin, travel, to_filter(filter)?)?.into())
    })
}

/// Lists every shape that a ray enters, nearest first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tbWorld_CastRayAll(
    world: Option<&tbWorld>,
    origin: tbVec2,
    travel: tbVec2,
    filter: Option<&tbQueryFilter>,
    hits: *mut tbCastHit,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tbResult {
    with_world(world, |world| {
        // SAFETY: C promises room for `capacity` items.
        let list = unsafe { List::new(hits, capacity, count) }?;
        let hits = world.cast_ray_all(origin, travel, to_filter(filter)?)?;
        list.fill(hits.map(|hit| Some(hit).into()))
    })
}

/// Finds the first shape that an outline of up to 32 sides meets as it slides by `travel` from
/// `position`. The hit's fraction stops it half a millimetre short.
#[unsafe(no_mangle)]
pub extern "C" fn tbWorld_CastShape(
    world: Option<&tbWorld>,
    geometry: Option<&tbGeometry>,
    position: tbVec2,
    travel: tbVec2,
    filter: Option<&tbQueryFilter>,
    hit: Option<&mut MaybeUninit<tbCastHit>>,
) -> tbResult {
    answer(world, (hit, "hit"), |world| {
        let shape = given(geometry, "geometry")?.to_shape()?;
        let pose = Pose::new(position, 0.0);
        Ok(world
            .cast_shape(&shape, pose, travel, to_filter(filter)?)?
            .into())
    })
}

/// Lists the shapes that contain a point, in no particular order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tbWorld_OverlapPoint(
    world: Option<&tbWorld>,
    point: tbVec2,
    filter: Option<&tbQueryFilter>,
    overlaps: *mut tbOverlap,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tbResult {
    with_world(world, |world| {
        // SAFETY: C promises room for `capacity` items.
        let list = unsafe { List::new(overlaps, capacity, count) }?;
        list.fill(world.overlap_point(point, to_filter(filter)?)?.map(overlap))
    })
}

/// Lists the shapes whose outlines reach into an upright box, in no particular order.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tbWorld_OverlapAABB(
    world: Option<&tbWorld>,
    area: tbAABB,
    filter: Option<&tbQueryFilter>,
    overlaps: *mut tbOverlap,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tbResult {
    with_world(world, |world| {
        // SAFETY: C promises room for `capacity` items.
        let list = unsafe { List::new(overlaps, capacity, count) }?;
        let area = Aabb::new(area.min, area.max);
        list.fill(world.overlap_aabb(area, to_filter(filter)?)?.map(overlap))
    })
}

/// Lists the shapes that an outline of up to 32 sides would overlap at `position`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn tbWorld_OverlapShape(
    world: Option<&tbWorld>,
    geometry: Option<&tbGeometry>,
    position: tbVec2,
    filter: Option<&tbQueryFilter>,
    overlaps: *mut tbOverlap,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> tbResult {
    with_world(world, |world| {
        // SAFETY: C promises room for `capacity` items.
        let list = unsafe { List::new(overlaps, capacity, count) }?;
        let shape = given(geometry, "geometry")?.to_shape()?;
        let pose = Pose::new(position, 0.0);
        list.fill(
            world
                .overlap_shape(&shape, pose, to_filter(filter)?)?
                .map(overlap),
        )
    })
}
