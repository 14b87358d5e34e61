//! Draws a whole picture with room for only a few rows of it.

use core::convert::Infallible;

use embedded_graphics::{prelude::*, primitives::Rectangle};

/// Looks like the whole screen to whatever draws on it, and keeps only the pixels of `area`.
pub struct Band<'a, C> {
    screen: Size,
    area: Rectangle,
    pixels: &'a mut [C],
}

/// Calls `paint` once for each band that fits in `buffer`, and sends each to `panel` when it is done.
/// No pixel is sent twice, so nothing flickers. Panics if `buffer` is shorter than a row.
pub fn draw_in_bands<D: DrawTarget>(
    panel: &mut D,
    buffer: &mut [D::Color],
    mut paint: impl FnMut(&mut Band<D::Color>) -> Result<(), Infallible>,
) -> Result<(), D::Error> {
    let screen = panel.bounding_box().size;
    let rows = buffer.len() as u32 / screen.width;
    assert!(rows > 0, "the buffer is shorter than a row of the panel");
    for top in (0..screen.height).step_by(rows as usize) {
        let size = Size::new(screen.width, rows.min(screen.height - top));
        let area = Rectangle::new(Point::new(0, top as i32), size);
        let pixels = &mut buffer[..(size.width * size.height) as usize];
        let Ok(()) = paint(&mut Band {
            screen,
            area,
            pixels,
        });
        panel.fill_contiguous(&area, pixels.iter().copied())?;
    }
    Ok(())
}

impl<C> OriginDimensions for Band<'_, C> {
    fn size(&self) -> Size {
        self.screen
    }
}

impl<C: PixelColor> DrawTarget for Band<'_, C> {
    type Color = C;
    type Error = Infallible;

    fn fill_solid(&mut self, area: &Rectangle, color: C) -> Result<(), Infallible> {
        let part = area.intersection(&self.area);
        for y in part.rows().filter(|_| !part.is_zero_sized()) {
            let start = (y - self.area.top_left.y) * self.screen.width as i32 + part.top_left.x;
            self.pixels[start as usize..][..part.size.width as usize].fill(color);
        }
        Ok(())
    }

    fn draw_iter<I: IntoIterator<Item = Pixel<C>>>(&mut self, pixels: I) -> Result<(), Infallible> {
        let dot = |at| Rectangle::new(at, Size::new(1, 1));
        (pixels.into_iter()).try_for_each(|Pixel(at, color)| self.fill_solid(&dot(at), color))
    }
}
