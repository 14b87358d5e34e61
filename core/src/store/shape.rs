//! A shape's record. A chain has one for each segment, side by side and with one serial.

use bytemuck::{Pod, Zeroable};

use crate::arena::{Record, Region};
use crate::geometry::{Piece, Placed};
use crate::handle::Named;
use crate::math::{Pose, Vec2};

/// In place of the last shape of a body that has none.
pub(crate) const NO_SHAPE: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct ShapeFlags(u32);

bitflags::bitflags! {
    impl ShapeFlags: u32 {
        const EVENTS = 1;
        const SENSOR = 1 << 1;
        const ONE_WAY = 1 << 2;
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ShapeRecord {
    pub piece: Piece,
    pub body: u16,
    /// The same body's next shape, or its first if this is the last.
    pub next: u16,
    pub flags: ShapeFlags,
    pub layers: u32,
    pub mask: u32,
    pub friction: f32,
    pub restitution: f32,
    pub density: f32,
    pub serial: u32,
}

impl ShapeRecord {
    /// Whether it has any of `flags`.
    #[inline]
    pub fn is(&self, flags: ShapeFlags) -> bool {
        cfg!(feature = "events") && self.flags.intersects(flags)
    }

    /// Whether each lies on a layer that the other's mask has.
    #[inline]
    pub fn accepts(&self, other: &Self) -> bool {
        self.layers & other.mask != 0 && other.layers & self.mask != 0
    }

    /// The geometric mean of the two frictions.
    #[inline]
    pub fn friction_with(&self, other: &Self) -> f32 {
        if self.friction == other.friction {
            self.friction
        } else {
            libm::sqrtf(self.friction * other.friction)
        }
    }

    #[inline]
    pub fn placed<'a>(&'a self, pool: &'a [Vec2], pose: Pose) -> Placed<'a> {
        Placed {
            piece: &self.piece,
            pool,
            pose,
        }
    }
}

/// The indices of the shapes in the ring that ends at `last`.
pub(crate) fn shape_ring(shapes: &[ShapeRecord], last: u16) -> impl Iterator<Item = usize> {
    let mut previous = last;
    core::iter::from_fn(move || {
        let next = shapes.get(usize::from(previous))?.next;
        previous = if next == last { NO_SHAPE } else { next };
        Some(next.into())
    })
}

/// The indices of all records of the shape whose first is at `first`.
pub(crate) fn pieces_from(shapes: &[ShapeRecord], first: usize) -> core::ops::Range<usize> {
    let serial = shapes[first].serial;
    let count = shapes[first..].iter().take_while(|it| it.serial == serial);
    first..first + count.count()
}

impl Record for ShapeRecord {
    const REGION: Region = Region::Shapes;
}

impl Named for ShapeRecord {
    fn serial(&self) -> u32 {
        self.serial
    }
}

/// The pool of points that polygons and chains keep theirs in.
impl Record for Vec2 {
    const REGION: Region = Region::Points;
}
