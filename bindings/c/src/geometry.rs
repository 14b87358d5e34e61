//! The outlines of shapes.

use core::ptr;

use tumblebox::{Shape, Vec2};

use crate::error::Fault;
use crate::pointers::array;
use crate::values::{tbReserved, tbVec2};

/// The form of a shape: one of the TB_GEOMETRY constants.
pub type tbGeometryKind = u32;
/// See tbMakeBox.
pub const TB_GEOMETRY_BOX: tbGeometryKind = 0;
/// See tbMakeCircle.
pub const TB_GEOMETRY_CIRCLE: tbGeometryKind = 1;
/// See tbMakeCapsule.
pub const TB_GEOMETRY_CAPSULE: tbGeometryKind = 2;
/// See tbMakeSegment.
pub const TB_GEOMETRY_SEGMENT: tbGeometryKind = 3;
/// See tbMakePolygon.
pub const TB_GEOMETRY_POLYGON: tbGeometryKind = 4;
/// See tbMakeConcave.
pub const TB_GEOMETRY_CONCAVE: tbGeometryKind = 5;
/// See tbMakeChain.
pub const TB_GEOMETRY_CHAIN: tbGeometryKind = 6;
/// See tbMakeLoop.
pub const TB_GEOMETRY_LOOP: tbGeometryKind = 7;

/// An outline in its body's frame, in metres. Begin with one of the tbMake functions, and then set
/// `offset` and `angle` if you need them. The values are checked where it is used.
#[repr(C)]
pub struct tbGeometry {
    /// Its form.
    pub kind: tbGeometryKind,
    /// Moves it away from the body's origin.
    pub offset: tbVec2,
    /// Turns it about its own origin, in radians, before the offset.
    pub angle: f32,
    /// The full width and height of a box.
    pub size: tbVec2,
    /// The radius of a circle or a capsule, or the rounding of a polygon.
    pub radius: f32,
    /// The ends of a capsule or a segment.
    pub ends: [tbVec2; 2],
    /// The points of any other form. A world copies them when it creates the shape.
    pub points: *const tbVec2,
    /// How many points there are.
    pub point_count: usize,
    /// Leave this alone.
    pub reserved: tbReserved,
}

impl tbGeometry {
    fn new(kind: tbGeometryKind) -> Self {
        Self::through(kind, ptr::null(), 0)
    }

    fn through(kind: tbGeometryKind, points: *const tbVec2, point_count: usize) -> Self {
        Self {
            kind,
            offset: tbVec2::default(),
            angle: 0.0,
            size: tbVec2::default(),
            radius: 0.0,
            ends: Default::default(),
            points,
            point_count,
            reserved: tbReserved::DEFAULT,
        }
    }

    pub(crate) fn to_shape(&self) -> Result<Shape<'_>, Fault> {
        self.reserved.check("a tbMake function")?;
        // SAFETY: C promises so many points, and both vectors are `repr(C)` pairs of floats.
        let points = unsafe { array(self.points.cast::<Vec2>(), self.point_count, "points") }?;
        let [start, end] = self.ends;
        let shape = match self.kind {
            TB_GEOMETRY_BOX => Shape::rectangle(self.size.x, self.size.y),
            TB_GEOMETRY_CIRCLE => Shape::circle(self.radius),
            TB_GEOMETRY_CAPSULE => Shape::capsule(start, end, self.radius),
            TB_GEOMETRY_SEGMENT => Shape::segment(start, end),
            TB_GEOMETRY_POLYGON => Shape::rounded_polygon(points, self.radius),
            TB_GEOMETRY_CONCAVE => Shape::concave(points),
            TB_GEOMETRY_CHAIN => Shape::chain(points),
            TB_GEOMETRY_LOOP => Shape::chain_loop(points),
            other => return Err(Fault::Enum("tbGeometryKind", other)),
        };
        Ok(shape.angle(self.angle).offset(self.offset))
    }
}

/// A rectangle of this full width and height, centred on the body's origin.
#[unsafe(no_mangle)]
pub extern "C" fn tbMakeBox(width: f32, height: f32) -> tbGeometry {
    tbGeometry {
        size: Vec2::new(width, height).into(),
        ..tbGeometry::new(TB_GEOMETRY_BOX)
    }
}

/// A disc centred on the body's origin.
#[unsafe(no_mangle)]
pub extern "C" fn tbMakeCircle(radius: f32) -> tbGeometry {
    tbGeometry {
        radius,
        ..tbGeometry::new(TB_GEOMETRY_CIRCLE)
    }
}

/// All that lies within `radius` of the line from `start` to `end`.
#[unsafe(no_mangle)]
pub extern "C" fn tbMakeCapsule(start: tbVec2, end: tbVec2, radius: f32) -> tbGeometry {
    tbGeometry {
        ends: [start, end],
        radius,
        ..tbGeometry::new(TB_GEOMETRY_CAPSULE)
    }
}

/// A line with no thickness and no mass, solid from both sides.
#[unsafe(no_mangle)]
pub extern "C" fn tbMakeSegment(start: tbVec2, end: tbVec2) -> tbGeometry {
    tbGeometry {
        ends: [start, end],
        ..tbGeometry::new(TB_GEOMETRY_SEGMENT)
    }
}

/// The convex hull of any number of points, grown by `rounding`, which may be zero.
#[unsafe(no_mangle)]
pub extern "C" fn tbMakePolygon(points: *const tbVec2, count: usize, rounding: f32) -> tbGeometry {
    tbGeometry {
        radius: rounding,
        ..tbGeometry::through(TB_GEOMETRY_POLYGON, points, count)
    }
}

/// All that an outline of up to 128 points encloses, which may have dents.
#[unsafe(no_mangle)]
pub extern "C" fn tbMakeConcave(points: *const tbVec2, count: usize) -> tbGeometry {
    tbGeometry::through(TB_GEOMETRY_CONCAVE, points, count)
}

/// Segments from each point to the next, for terrain. Nothing catches where they meet.
#[unsafe(no_mangle)]
pub extern "C" fn tbMakeChain(points: *const tbVec2, count: usize) -> tbGeometry {
    tbGeometry::through(TB_GEOMETRY_CHAIN, points, count)
}

/// A chain whose last point is joined to its first.
#[unsafe(no_mangle)]
pub extern "C" fn tbMakeLoop(points: *const tbVec2, count: usize) -> tbGeometry {
    tbGeometry::through(TB_GEOMETRY_LOOP, points, count)
}
