//! The frame that a program paints.

use core::convert::Infallible;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

/// A frame in RAM, which starts as the previous frame left it.
///
/// As a [`DrawTarget`] it takes any colour, and paints the nearest one of the frame's palette.
pub struct Canvas<'a> {
    indices: &'a mut [u8],
    size: Size,
    palette: &'a [Rgb565],
    /// Shapes are many pixels of one colour, so the last search of the palette is kept.
    last_match: (Rgb565, u8),
}

impl<'a> Canvas<'a> {
    pub(super) fn new(memory: &'a mut [u8], size: Size, palette: &'a [Rgb565]) -> Self {
        let indices = &mut memory[..(size.width * size.height) as usize];
        Self {
            indices,
            size,
            palette,
            last_match: (palette[0], 0),
        }
    }

    /// The pixels as indices into the palette, row by row from the top left.
    /// An index beyond the palette shows as black.
    pub fn indices_mut(&mut self) -> &mut [u8] {
        self.indices
    }

    fn index_of(&mut self, color: Rgb565) -> u8 {
        if self.last_match.0 != color {
            let nearest = self
                .palette
                .iter()
                .enumerate()
                .min_by_key(|&(_, &entry)| difference(entry, color));
            self.last_match = (color, nearest.map_or(0, |(index, _)| index as u8));
        }
        self.last_match.1
    }

    /// Where a point on the canvas is among the indices.
    fn position(&self, point: Point) -> usize {
        point.y as usize * self.size.width as usize + point.x as usize
    }
}

/// In steps of green, which are half as large as those of red and blue.
fn difference(a: Rgb565, b: Rgb565) -> u8 {
    2 * a.r().abs_diff(b.r()) + a.g().abs_diff(b.g()) + 2 * a.b().abs_diff(b.b())
}

impl OriginDimensions for Canvas<'_> {
    fn size(&self) -> Size {
        self.size
    }
}

impl DrawTarget for Canvas<'_> {
    type Color = Rgb565;
    type Error = Infallible;

    fn draw_iter<I>(&mut self, pixels: I) -> Result<(), Infallible>
    where
        I: IntoIterator<Item = Pixel<Rgb565>>,
    {
        for Pixel(point, color) in pixels {
            if (point.x as u32) < self.size.width && (point.y as u32) < self.size.height {
                self.indices[self.position(point)] = self.index_of(color);
            }
        }
        Ok(())
    }

    fn fill_solid(&mut self, area: &Rectangle, color: Rgb565) -> Result<(), Infallible> {
        let area = area.intersection(&self.bounding_box());
        if !area.is_zero_sized() {
            let index = self.index_of(color);
            for y in area.rows() {
                let start = self.position(Point::new(area.top_left.x, y));
                self.indices[start..][..area.size.width as usize].fill(index);
            }
        }
        Ok(())
    }
}
