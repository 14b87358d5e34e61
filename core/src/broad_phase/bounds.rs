//! Boxes in whole units, which compare quickly and name their cell by a shift.

use bytemuck::{Pod, Zeroable};

use crate::math::{Aabb, Vec2};

/// Units in a metre.
const SCALE: f32 = 4096.0;
/// Bounds are held to 65 km, so that no difference overflows.
const LIMIT: i32 = 1 << 28;
/// Cells of the finest level are 2⁷ units wide, which is 31 mm.
const FINEST: u32 = 7;
/// How many levels there are, counted from zero. The coarsest has cells of 262 km.
pub(super) const LEVELS: usize = 31;

#[derive(Clone, Copy, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Bounds {
    pub(super) min: [i32; 2],
    pub(super) max: [i32; 2],
}

/// A square of the grid, 2 to the power of `level` units wide.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Cell {
    pub level: u32,
    pub x: i32,
    pub y: i32,
}

impl Bounds {
    /// The smallest bounds that are sure to hold `aabb`.
    #[inline]
    pub fn around(aabb: Aabb) -> Self {
        let units = |metres: f32| ((metres * SCALE) as i32).clamp(-LIMIT, LIMIT - 1);
        Self {
            min: [units(aabb.min.x) - 1, units(aabb.min.y) - 1],
            max: [units(aabb.max.x) + 1, units(aabb.max.y) + 1],
        }
    }

    /// In metres.
    #[inline]
    pub fn to_aabb(self) -> Aabb {
        let [min, max] =
            [self.min, self.max].map(|[x, y]| Vec2::new(x as f32, y as f32) * (1.0 / SCALE));
        Aabb { min, max }
    }

    /// Whether [`around`](Self::around) could have made them.
    pub fn is_valid(&self) -> bool {
        (0..2).all(|axis| {
            -LIMIT - 1 <= self.min[axis]
                && self.min[axis] < self.max[axis]
                && self.max[axis] <= LIMIT
        })
    }

    #[inline(always)]
    pub fn overlaps(&self, other: &Self) -> bool {
        let meets = |axis: usize| {
            (other.max[axis] - self.min[axis]) | (self.max[axis] - other.min[axis]) >= 0
        };
        meets(0) && meets(1)
    }

    #[inline]
    pub fn holds(&self, other: &Self) -> bool {
        (0..2).all(|axis| self.min[axis] <= other.min[axis] && other.max[axis] <= self.max[axis])
    }

    /// Its width and its height together.
    #[inline]
    pub fn girth(&self) -> i32 {
        (self.max[0] - self.min[0]) + (self.max[1] - self.min[1])
    }

    /// How far `aabb` can move before it sticks out, in metres. Negative if it does.
    #[inline]
    pub fn room_around(&self, aabb: Aabb) -> f32 {
        let own = self.to_aabb();
        let room = (aabb.min - own.min).min(own.max - aabb.max);
        crate::math::min(room.x, room.y)
    }

    /// The cell of its lower left corner, on the finest level whose cells are wider than it.
    #[inline]
    pub(super) fn cell(&self) -> Cell {
        let size = (self.max[0] - self.min[0]) | (self.max[1] - self.min[1]);
        let level = (u32::BITS - size.leading_zeros()).clamp(FINEST, LEVELS as u32 - 1);
        Cell {
            level,
            x: self.min[0] >> level,
            y: self.min[1] >> level,
        }
    }
}

/// In metres.
pub(super) fn cell_width(level: u32) -> f32 {
    (1 << level) as f32 / SCALE
}

impl Cell {
    /// The bucket that it shares with some other cells, given how many shapes there are.
    #[inline]
    pub fn bucket(self, shapes: usize) -> usize {
        let hash = (self.x as u32)
            .wrapping_mul(0x9e37_79b1)
            .wrapping_add((self.y as u32).wrapping_mul(0x6a09_e667))
            .wrapping_add(self.level << 27);
        let buckets = 1 << (shapes | 1).ilog2();
        ((hash >> 16) as usize * buckets) >> 16
    }
}
