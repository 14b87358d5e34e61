//! What one cell of a tile map holds.

use crate::Vec2;

/// How thick a one-way tile is, as a share of its cell.
const LEDGE: f32 = 0.25;
/// The heights of each slope's left and right side, in half cells.
const SLOPES: [[u8; 2]; 6] = [[0, 2], [2, 0], [0, 1], [1, 2], [2, 1], [1, 0]];
const FIRST_SLOPE: u8 = 3;
const FIRST_CEILING: u8 = FIRST_SLOPE + SLOPES.len() as u8;
/// The one form that is none.
const INVALID: u8 = 15;

/// The place of a cell in a tile map. Column 0 is on the left, and row 0 at the bottom.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct Cell {
    /// Counted from the left.
    pub column: u16,
    /// Counted from the bottom.
    pub row: u16,
}

impl From<(u16, u16)> for Cell {
    fn from((column, row): (u16, u16)) -> Self {
        Self { column, row }
    }
}

/// What a cell of a tile map holds, in one byte: a form, and the number of a material.
///
/// A slope is named for the way that its surface goes from left to right. A half slope takes two
/// cells to rise by one.
///
/// ```
/// # use tumblebox::Tile;
/// const ICY_RAMP: Tile = Tile::RISING.material(1);
/// const VAULT: Tile = Tile::FALLING.upside_down();
/// assert_eq!(ICY_RAMP.form(), Tile::RISING);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[must_use]
#[repr(transparent)]
pub struct Tile(u8);

impl Tile {
    /// Nothing.
    pub const EMPTY: Self = Self(0);
    /// The whole cell.
    pub const SOLID: Self = Self(1);
    /// The top quarter of the cell, solid only for what lands on it.
    pub const ONE_WAY: Self = Self(2);
    /// A slope of 45°, from the lower left corner to the upper right.
    pub const RISING: Self = Self(FIRST_SLOPE);
    /// A slope of 45°, from the upper left corner to the lower right.
    pub const FALLING: Self = Self(FIRST_SLOPE + 1);
    /// A half slope, from the bottom up to the middle.
    pub const RISING_LOW: Self = Self(FIRST_SLOPE + 2);
    /// A half slope, from the middle up to the top.
    pub const RISING_HIGH: Self = Self(FIRST_SLOPE + 3);
    /// A half slope, from the top down to the middle.
    pub const FALLING_HIGH: Self = Self(FIRST_SLOPE + 4);
    /// A half slope, from the middle down to the bottom.
    pub const FALLING_LOW: Self = Self(FIRST_SLOPE + 5);

    /// A slope mirrored from top to bottom, for a ceiling. Any other tile stays as it is.
    pub const fn upside_down(self) -> Self {
        match self.form().0 {
            FIRST_SLOPE..FIRST_CEILING => Self(self.0 + SLOPES.len() as u8),
            FIRST_CEILING..INVALID => Self(self.0 - SLOPES.len() as u8),
            _ => self,
        }
    }

    /// The same form in another material: 0 for that of the map's shape, or from 1 on for those
    /// that the map was given. A number that the map has no material for is refused there.
    pub const fn material(self, number: u8) -> Self {
        if number > 15 {
            Self(INVALID)
        } else {
            Self(self.form().0 | number << 4)
        }
    }

    /// The number of its [`material`](Self::material).
    pub const fn material_number(self) -> u8 {
        self.0 >> 4
    }

    /// The same form in material 0, to compare with the constants.
    pub const fn form(self) -> Self {
        Self(self.0 & 15)
    }

    /// Its byte. The low four bits are its form, and the high four its material.
    pub const fn to_bits(self) -> u8 {
        self.0
    }

    /// The tile that has this byte. One that stands for no tile is refused by a map.
    pub const fn from_bits(bits: u8) -> Self {
        Self(bits)
    }

    /// Its corners, counter-clockwise, in a cell that reaches from (0, 0) to (1, 1).
    pub fn corners(self) -> impl ExactSizeIterator<Item = Vec2> {
        let (corners, count) = self.outline(1.0);
        corners.into_iter().take(count)
    }

    pub(crate) fn is_empty(self) -> bool {
        self.form() == Self::EMPTY
    }

    #[cfg(feature = "tiles")]
    pub(crate) fn is_valid(self) -> bool {
        self.form().0 != INVALID
    }

    /// Whether it is a rectangle as wide as its cell, and so can be one with its like beside it.
    #[inline]
    pub(crate) fn is_box(self) -> bool {
        matches!(self.form(), Self::SOLID | Self::ONE_WAY)
    }

    /// How far a box reaches down from the top of its cell. An empty cell is one of no height.
    #[inline]
    pub(super) fn box_height(self) -> Option<f32> {
        [0.0, 1.0, LEDGE].get(usize::from(self.form().0)).copied()
    }

    /// How high its left and right side are, and whether they hang from the top.
    #[inline]
    fn profile(self) -> ([f32; 2], bool) {
        let halves = |slope: u8| SLOPES[usize::from(slope)].map(|it| 0.5 * f32::from(it));
        match self.form().0 {
            1 => ([1.0; 2], false),
            2 => ([LEDGE; 2], true),
            form @ FIRST_SLOPE..FIRST_CEILING => (halves(form - FIRST_SLOPE), false),
            form @ FIRST_CEILING..INVALID => (halves(form - FIRST_CEILING), true),
            _ => ([0.0; 2], false),
        }
    }

    /// Its corners, if it is `length` cells long, and how many there are.
    pub(super) fn outline(self, length: f32) -> ([Vec2; 4], usize) {
        let ([left, right], hangs) = self.profile();
        let (all, sides) = if hangs {
            let all = [
                (length, 1.0),
                (0.0, 1.0),
                (0.0, 1.0 - left),
                (length, 1.0 - right),
            ];
            (all, [left, right])
        } else {
            (
                [(0.0, 0.0), (length, 0.0), (length, right), (0.0, left)],
                [right, left],
            )
        };
        let mut corners = all.map(Vec2::from);
        if sides[0] == 0.0 {
            corners[2] = corners[3];
        }
        let count = [0, 3, 4][usize::from(left > 0.0) + usize::from(right > 0.0)];
        (corners, count)
    }

    /// Whether a tile that is not empty covers a point of its cell.
    pub(super) fn covers(self, point: Vec2) -> bool {
        let ([left, right], hangs) = self.profile();
        let depth = if hangs { 1.0 - point.y } else { point.y };
        depth <= left + (right - left) * point.x
    }
}
