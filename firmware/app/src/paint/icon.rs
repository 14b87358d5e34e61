//! The small pictures of the scene picker, which scale to any size.

use tumblebox::Vec2;

use super::{Canvas, Color, Rect};

/// Icons are drawn on a square grid of this many steps, from the top left.
const GRID: f32 = 32.0;

/// One stroke of an icon.
#[derive(Debug)]
pub enum Mark {
    /// A convex shape with four corners.
    Quad([(i8, i8); 4], Color),
    /// A centre and a radius.
    Disc((i8, i8), i8, Color),
    /// A thin line through some points.
    Path(&'static [(i8, i8)], Color),
}

impl Canvas<'_> {
    /// Paints `marks` on a tile that fills the square `area`.
    pub fn icon(&mut self, area: Rect, marks: &[Mark]) {
        let scale = area.width() as f32 / GRID;
        let corner = Vec2::new(area.left as f32, area.top as f32);
        let place = |(x, y): (i8, i8)| corner + Vec2::new(x.into(), y.into()) * scale;
        self.rounded(area, area.width() / 16, Color::INK);
        for mark in marks {
            match *mark {
                Mark::Quad(corners, color) => self.polygon(&corners.map(place), color),
                Mark::Disc(center, radius, color) => {
                    self.disc(place(center), f32::from(radius) * scale, color);
                }
                Mark::Path(points, color) => {
                    for pair in points.windows(2) {
                        self.line(place(pair[0]), place(pair[1]), scale, color);
                    }
                }
            }
        }
    }
}
