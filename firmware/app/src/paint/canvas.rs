//! The frame, and the upright shapes that need no geometry.

use core::convert::Infallible;

use embedded_graphics::prelude::{Dimensions, DrawTarget, Pixel};
use embedded_graphics::primitives::Rectangle;

use super::{Color, Rect};

/// A frame to paint on, and the part of it that may be painted.
pub struct Canvas<'a> {
    pixels: &'a mut [u8],
    width: i32,
    clip: Rect,
}

impl<'a> Canvas<'a> {
    /// If `pixels` is too short for `height` rows, the rows that it holds are painted.
    pub fn new(pixels: &'a mut [u8], width: u32, height: u32) -> Self {
        let rows = pixels.len().checked_div(width as usize).unwrap_or(0);
        let clip = Rect::new(0, 0, width as i32, rows.min(height as usize) as i32);
        Self {
            pixels,
            width: width as i32,
            clip,
        }
    }

    /// The same frame, with everything outside `area` left alone.
    pub fn clipped(&mut self, area: Rect) -> Canvas<'_> {
        Canvas {
            pixels: self.pixels,
            width: self.width,
            clip: self.clip.intersection(area),
        }
    }

    /// The part that may be painted.
    pub fn area(&self) -> Rect {
        self.clip
    }

    #[inline]
    pub fn pixel(&mut self, x: i32, y: i32, color: Color) {
        let clip = self.clip;
        if x >= clip.left && x < clip.right && y >= clip.top && y < clip.bottom {
            self.pixels[(y * self.width + x) as usize] = color.0;
        }
    }

    /// Paints row `y` from `left` up to, but not including, `right`.
    #[inline(always)]
    pub fn span(&mut self, y: i32, left: i32, right: i32, color: Color) {
        fill_run(self.row(y, left, right), color);
    }

    pub fn fill(&mut self, area: Rect, color: Color) {
        let area = area.intersection(self.clip);
        if area.width() == 1 {
            // Grid lines and curves are a pixel wide, and worth the short cut.
            (area.top..area.bottom).for_each(|y| self.pixel(area.left, y, color));
        } else {
            (area.top..area.bottom).for_each(|y| self.span(y, area.left, area.right, color));
        }
    }

    /// Fills `area` but for its corners, which are cut by `radius` pixels.
    pub fn rounded(&mut self, area: Rect, radius: i32, color: Color) {
        for y in area.top..area.bottom {
            let cut = (radius - (y - area.top).min(area.bottom - 1 - y)).max(0);
            self.span(y, area.left + cut, area.right - cut, color);
        }
    }

    /// Fills `area` but for `hole`, which lies inside it.
    pub fn fill_around(&mut self, mut area: Rect, hole: Rect, color: Color) {
        self.fill(area.cut_top(hole.top - area.top), color);
        self.fill(area.cut_bottom(area.bottom - hole.bottom), color);
        self.fill(area.cut_left(hole.left - area.left), color);
        self.fill(area.cut_right(area.right - hole.right), color);
    }

    /// Fades what has been painted in `area`, to put something in front of it.
    pub fn dim(&mut self, area: Rect) {
        for y in area.top..area.bottom {
            for pixel in self.row(y, area.left, area.right) {
                *pixel = Color(*pixel).dimmed().0;
            }
        }
    }

    /// The paintable part of each row from `top` up to, but not including, `bottom`.
    #[inline(always)]
    pub(super) fn rows(&mut self, top: i32, bottom: i32) -> impl Iterator<Item = &mut [u8]> {
        let (clip, width) = (self.clip, self.width as usize);
        let [top, bottom] = [top.max(clip.top), bottom.min(clip.bottom)].map(|y| y.max(0) as usize);
        let band = self.pixels.get_mut(top * width..bottom * width);
        let columns = clip.left as usize..clip.right.max(0) as usize;
        let rows = band.unwrap_or_default().chunks_exact_mut(width);
        rows.map(move |row| row.get_mut(columns.clone()).unwrap_or_default())
    }

    #[inline(always)]
    fn row(&mut self, y: i32, left: i32, right: i32) -> &mut [u8] {
        let (left, right) = (left.max(self.clip.left), right.min(self.clip.right));
        if left >= right || y < self.clip.top || y >= self.clip.bottom {
            return &mut [];
        }
        let start = y * self.width;
        &mut self.pixels[(start + left) as usize..(start + right) as usize]
    }
}

/// Most runs are short, and for those two stores that overlap beat a call of `memset`.
#[inline(always)]
pub(super) fn fill_run(run: &mut [u8], Color(byte): Color) {
    #[inline(always)]
    fn fill_ends<const N: usize>(run: &mut [u8], byte: u8) {
        let last = run.len() - N;
        run[..N].copy_from_slice(&[byte; N]);
        run[last..].copy_from_slice(&[byte; N]);
    }
    match run.len() {
        17.. => run.fill(byte),
        8.. => fill_ends::<8>(run, byte),
        4.. => fill_ends::<4>(run, byte),
        2.. => fill_ends::<2>(run, byte),
        1 => run[0] = byte,
        0 => {}
    }
}

impl Dimensions for Canvas<'_> {
    fn bounding_box(&self) -> Rectangle {
        self.clip.into()
    }
}

impl DrawTarget for Canvas<'_> {
    type Color = Color;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<Color>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            self.pixel(point.x, point.y, color);
        }
        Ok(())
    }

    /// Polygons arrive here a row at a time.
    #[inline(always)]
    fn fill_solid(&mut self, area: &Rectangle, color: Color) -> Result<(), Infallible> {
        let Rectangle { top_left, size } = *area;
        if size.height == 1 {
            let right = top_left.x.wrapping_add_unsigned(size.width);
            self.span(top_left.y, top_left.x, right, color);
        } else {
            self.fill((*area).into(), color);
        }
        Ok(())
    }
}
