//! A shape's record. A chain or a concave shape has one for each piece, side by side and with one serial.

use bytemuck::{Pod, Zeroable};

use crate::arena::{Record, Region};
use crate::geometry::{Piece, Placed, TILE_MAPS};
use crate::handle::Named;
use crate::material::Mix;
use crate::math::{Pose, Vec2};

/// In place of the last shape of a body that has none.
pub(crate) const NO_SHAPE: u16 = u16::MAX;

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct ShapeFlags(u16);

bitflags::bitflags! {
    impl ShapeFlags: u16 {
        const EVENTS = 1;
        const SENSOR = 1 << 1;
        const ONE_WAY = 1 << 2;
        const HOOKED = 1 << 3;
        /// It is a tile map, and its piece is only the rectangle around that.
        const MAP = 1 << 4;
        /// It has [`Extras`].
        const EXTRAS = 1 << 5;
        /// Each holds the number of a [`Mix`], or zero.
        const FRICTION_MIX = 7 << 8;
        const RESTITUTION_MIX = 7 << 11;
    }
}

impl ShapeFlags {
    /// Those for which a pair must be remembered.
    pub const WATCHED: Self = Self(15);

    /// The rule in one of the two fields for that.
    pub fn mix(self, field: Self) -> Option<Mix> {
        Mix::from_number((self.0 & field.0) >> field.0.trailing_zeros())
    }

    pub const fn with_mix(self, field: Self, rule: Option<Mix>) -> Self {
        let number = match rule {
            Some(rule) => rule as u16,
            None => 0,
        };
        Self(self.0 & !field.0 | number << field.0.trailing_zeros())
    }
}

/// What few shapes have, and so only those pay for. They lie in the order of their serials.
///
/// A shape or a body that is removed while an end event is owed leaves its tag in one, until the next
/// step has sent that.
#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Extras {
    pub serial: u32,
    pub tag: u32,
    pub surface_speed: f32,
    pub rolling_resistance: f32,
}

impl Extras {
    pub fn is_needed(&self) -> bool {
        self.tag != 0 || self.surface_speed != 0.0 || self.rolling_resistance != 0.0
    }
}

impl Record for Extras {
    const REGION: Region = Region::Extras;
}

impl Named for Extras {
    fn serial(&self) -> u32 {
        self.serial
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
    /// Its own y axis, of any length. Zero stands for its body's.
    pub up: [i8; 2],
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

    #[inline]
    pub fn is_map(&self) -> bool {
        TILE_MAPS && self.flags.contains(ShapeFlags::MAP)
    }

    /// The side from which it is solid if it is one-way, as a unit vector in its body's frame.
    pub fn up(&self) -> Vec2 {
        Vec2::from(self.up.map(f32::from))
            .normalized()
            .unwrap_or(Vec2::Y)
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
