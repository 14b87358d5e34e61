//! Shapes at any angle, placed in fractions of pixels.

use tumblebox::Vec2;
use tumblebox::draw::fill_polygon;

use super::{Canvas, Color};

impl Canvas<'_> {
    /// Fills a convex polygon.
    pub fn polygon(&mut self, vertices: &[Vec2], color: Color) {
        let Ok(()) = fill_polygon(self, vertices, color);
    }

    pub fn disc(&mut self, center: Vec2, radius: f32, color: Color) {
        let area = self.area();
        let top = ((center.y - radius) as i32).max(area.top);
        let bottom = ((center.y + radius + 1.0) as i32).min(area.bottom);
        for y in top..bottom {
            let rise = y as f32 + 0.5 - center.y;
            if rise.abs() < radius {
                let half = libm::sqrtf(radius * radius - rise * rise);
                let [left, right] = [-half, half].map(|side| (center.x + side + 0.5) as i32);
                self.span(y, left, right, color);
            }
        }
    }

    /// A line of `width` pixels. One of width 1 has neither gaps nor doubled pixels.
    pub fn line(&mut self, start: Vec2, end: Vec2, width: f32, color: Color) {
        let run = end - start;
        let across = match run.perp().normalized() {
            Some(normal) if width > 1.0 => normal * (0.5 * width),
            _ if run.x.abs() > run.y.abs() => Vec2::Y * 0.5,
            _ => Vec2::X * 0.5,
        };
        let corners = [start - across, end - across, end + across, start + across];
        self.polygon(&corners, color);
    }

    /// An arrow whose shaft is `width` pixels wide. The head of a short one shrinks with it.
    pub fn arrow(&mut self, start: Vec2, tip: Vec2, width: f32, color: Color) {
        let Some(along) = (tip - start).normalized() else {
            return;
        };
        let (length, full_head) = ((tip - start).length(), 3.0 + 2.5 * width);
        let head = along
            * if length < full_head {
                length
            } else {
                full_head
            };
        let (neck, barb) = (tip - head, head.perp() * 0.5);
        self.line(start, neck + head * 0.25, width, color);
        self.polygon(&[tip, neck + barb, neck - barb], color);
    }

    /// A zigzag with straight ends, in a line `width` pixels wide.
    pub fn spring(&mut self, start: Vec2, end: Vec2, width: f32, color: Color) {
        const BENDS: i32 = 12;
        let run = end - start;
        let mut side = run.perp().normalized().unwrap_or_default() * (3.0 * width);
        let mut from = start;
        for bend in 0..=BENDS {
            let on_axis = start + run * (0.15 + 0.7 * bend as f32 / BENDS as f32);
            let to = if bend % BENDS == 0 {
                on_axis
            } else {
                on_axis + side
            };
            self.line(from, to, width, color);
            (from, side) = (to, -side);
        }
        self.line(from, end, width, color);
    }
}
