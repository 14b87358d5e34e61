//! Rectangles of pixels, laid out by cutting strips off their sides.

use embedded_graphics::geometry::{Point, Size};
use embedded_graphics::primitives::Rectangle;
use tumblebox::Vec2;

/// The pixels from `left` and `top` up to, but not including, `right` and `bottom`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rect {
    pub left: i32,
    pub top: i32,
    pub right: i32,
    pub bottom: i32,
}

impl Rect {
    pub const fn new(left: i32, top: i32, width: i32, height: i32) -> Self {
        Self {
            left,
            top,
            right: left + width,
            bottom: top + height,
        }
    }

    pub fn width(self) -> i32 {
        self.right - self.left
    }

    pub fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub fn center(self) -> Vec2 {
        let twice = (self.left + self.right, self.top + self.bottom);
        Vec2::new(twice.0 as f32, twice.1 as f32) * 0.5
    }

    pub fn contains(self, point: Point) -> bool {
        (self.left..self.right).contains(&point.x) && (self.top..self.bottom).contains(&point.y)
    }

    /// Smaller by `x` on the left and right, and by `y` at the top and bottom.
    pub fn inset(self, x: i32, y: i32) -> Self {
        let (width, height) = (self.width() - 2 * x, self.height() - 2 * y);
        Self::new(self.left + x, self.top + y, width, height)
    }

    /// A rectangle of this size with the same middle.
    pub fn centered(self, width: i32, height: i32) -> Self {
        let left = self.left + (self.width() - width) / 2;
        Self::new(left, self.top + (self.height() - height) / 2, width, height)
    }

    pub fn intersection(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// Takes a strip off the top and returns it; and so on for the other three sides.
    pub fn cut_top(&mut self, height: i32) -> Self {
        self.top += height;
        Self::new(self.left, self.top - height, self.width(), height)
    }

    pub fn cut_bottom(&mut self, height: i32) -> Self {
        self.bottom -= height;
        Self::new(self.left, self.bottom, self.width(), height)
    }

    pub fn cut_left(&mut self, width: i32) -> Self {
        self.left += width;
        Self::new(self.left - width, self.top, width, self.height())
    }

    pub fn cut_right(&mut self, width: i32) -> Self {
        self.right -= width;
        Self::new(self.right, self.top, width, self.height())
    }
}

impl From<Rect> for Rectangle {
    fn from(rect: Rect) -> Self {
        let size = Size::new(rect.width().max(0) as u32, rect.height().max(0) as u32);
        Self::new(Point::new(rect.left, rect.top), size)
    }
}

impl From<Rectangle> for Rect {
    fn from(Rectangle { top_left, size }: Rectangle) -> Self {
        Self {
            left: top_left.x,
            top: top_left.y,
            right: top_left.x.saturating_add_unsigned(size.width),
            bottom: top_left.y.saturating_add_unsigned(size.height),
        }
    }
}
