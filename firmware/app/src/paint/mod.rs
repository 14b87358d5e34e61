//! Painting into a frame of palette indices.
//!
//! Everything comes down to filling runs of bytes, which is what lets a microcontroller repaint
//! the whole frame each tick. Only plain IEEE arithmetic is used, so every target paints the same.

mod canvas;
mod figures;
mod font;
mod format;
mod icon;
mod palette;
mod rect;
mod square;
mod style;
mod text;

pub use canvas::Canvas;
pub use font::Font;
pub(crate) use format::text;
pub use format::{Fixed, Significant, Text, Trimmed};
pub use icon::Mark;
pub use palette::{Color, PALETTE};
pub use rect::Rect;
pub use square::Square;
pub use style::Style;
pub use text::{Align, wrap};
