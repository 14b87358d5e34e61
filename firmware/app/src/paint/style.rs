//! Sizes that follow the screen's.

use super::Font;
use crate::Screen;

/// The type and spacing for one size of screen.
#[derive(Clone, Copy)]
pub struct Style {
    /// Pixels in a hairline: 1, or more on a large screen.
    pub unit: i32,
    /// Whether the screen is so small that everything is set in the small face.
    pub compact: bool,
    /// Whether it is worked by a finger alone, which needs large targets.
    pub touch: bool,
    /// The space between things, in pixels.
    pub gap: i32,
    /// For words only: except on a compact screen, its digits are too small to read in the hand.
    pub small: Font,
    pub body: Font,
    pub heading: Font,
    /// For the number that is being changed.
    pub large: Font,
}

impl Style {
    pub fn for_screen(screen: Screen) -> Self {
        Self {
            touch: screen.is_touch_only(),
            ..Self::for_size(screen.width(), screen.height())
        }
    }

    pub fn for_size(width: u32, height: u32) -> Self {
        let side = width.min(height) as i32;
        let unit = (side / 240).max(1);
        let small = Font::small(unit);
        let compact = side < 240;
        let (gap, body, heading) = if compact {
            (2, small, small)
        } else {
            (4 * unit, Font::regular(unit), Font::bold(unit))
        };
        Self {
            unit,
            compact,
            touch: false,
            gap,
            small,
            body,
            heading,
            large: Font::regular(if compact { 1 } else { 2 * unit }),
        }
    }

    /// The height of a bar or a menu row that holds one line of text.
    pub fn row_height(&self) -> i32 {
        self.body.cap_height() + 2 * self.gap
    }

    /// The height of something to press.
    pub fn target_height(&self) -> i32 {
        self.row_height() + if self.touch { 4 * self.gap } else { 0 }
    }
}
