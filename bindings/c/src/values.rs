//! The small values that all parts of the API share.

use tumblebox::{BodyId, Cell, ShapeId, Vec2};

use crate::error::Fault;

/// A point or a direction in the plane.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tbVec2 {
    /// Positive to the right.
    pub x: f32,
    /// Positive upwards.
    pub y: f32,
}

/// A box whose sides run along the axes.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tbAABB {
    /// The lower left corner.
    pub min: tbVec2,
    /// The upper right corner.
    pub max: tbVec2,
}

/// The place of a cell in a tile map. Where there is no cell, both numbers are -1.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tbCell {
    /// Counted from 0 on the left.
    pub column: i32,
    /// Counted from 0 at the bottom.
    pub row: i32,
}

/// Names a body of one world, and of its copies and saves. It never comes to name another.
/// Once the body is destroyed it is stale, unless a load or a copy brings the body back.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tbBodyId {
    /// Compare ids by this. It is Rust's `to_bits()` plus one, so that zero names nothing.
    pub bits: u32,
}

/// Names a shape, as a tbBodyId names a body.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tbShapeId {
    /// Compare ids by this. It is Rust's `to_bits()` plus one, so that zero names nothing.
    pub bits: u32,
}

/// Names a joint, as a tbBodyId names a body.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct tbJointId {
    /// Compare ids by this. It is Rust's `to_bits()` plus one, so that zero names nothing.
    pub bits: u32,
}

/// The end of a definition: proof that it began with its defaults, and room for later fields.
#[repr(C)]
#[derive(Clone, Copy)]
pub struct tbReserved {
    /// Not for you to read or change.
    pub words: [u32; 5],
}

impl tbReserved {
    pub(crate) const DEFAULT: Self = Self {
        words: [u32::from_le_bytes(*b"tbx1"), 0, 0, 0, 0],
    };

    /// Fails, with the name of the function that was left out, unless it is as that leaves it.
    pub(crate) fn check(&self, maker: &'static str) -> Result<(), Fault> {
        if self.words == Self::DEFAULT.words {
            Ok(())
        } else {
            Err(Fault::Definition(maker))
        }
    }
}

impl From<Vec2> for tbVec2 {
    fn from(Vec2 { x, y }: Vec2) -> Self {
        Self { x, y }
    }
}

impl From<tbVec2> for Vec2 {
    fn from(tbVec2 { x, y }: tbVec2) -> Self {
        Self { x, y }
    }
}

impl From<Option<Cell>> for tbCell {
    fn from(cell: Option<Cell>) -> Self {
        let (column, row) = cell.map_or((-1, -1), |cell| (cell.column.into(), cell.row.into()));
        Self { column, row }
    }
}

/// The engine counts from zero and never reaches `u32::MAX`, so adding one frees zero for "none".
macro_rules! convert_ids {
    ($($ours:ident = $engines:ty),*) => {$(
        impl From<$engines> for $ours {
            fn from(id: $engines) -> Self {
                Self { bits: id.to_bits().wrapping_add(1) }
            }
        }

        impl From<$ours> for $engines {
            fn from(id: $ours) -> Self {
                Self::from_bits(id.bits.wrapping_sub(1))
            }
        }
    )*};
}

convert_ids!(tbBodyId = BodyId, tbShapeId = ShapeId);
#[cfg(feature = "joints")]
convert_ids!(tbJointId = tumblebox::JointId);

/// What a number stands for, given all that it can stand for in order.
pub(crate) fn choice<T: Copy>(number: u32, all: &[T], name: &'static str) -> Result<T, Fault> {
    let chosen = all.get(number as usize);
    chosen.copied().ok_or(Fault::Enum(name, number))
}

/// The reverse of [`choice`].
pub(crate) fn number_of<T: PartialEq>(value: T, all: &[T]) -> u32 {
    all.iter().take_while(|&other| *other != value).count() as u32
}

/// A field in which zero leaves the choice to the engine.
pub(crate) fn unless_zero(value: f32) -> Option<f32> {
    (value != 0.0).then_some(value)
}

/// Applies the steps of a builder that a definition asks for.
pub(crate) trait Optionally: Sized {
    fn when(self, is_wanted: bool, step: impl FnOnce(Self) -> Self) -> Self {
        if is_wanted { step(self) } else { self }
    }

    fn with<T>(self, value: Option<T>, step: impl FnOnce(Self, T) -> Self) -> Self {
        match value {
            Some(value) => step(self, value),
            None => self,
        }
    }
}

impl<Builder> Optionally for Builder {}
