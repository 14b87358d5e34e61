//! What the pictures share: the layout, the sky, hills and the ground.

use tumblebox::draw::{Camera, Paint};
use tumblebox::{Aabb, BodyRef, Vec2};

use crate::paint::{Canvas, Color, Rect};
use crate::scene::{Dashboard, Lab};

pub const WOOD: Color = Color::ORANGE.shade(9);
const SOIL: Color = Color::AMBER.shade(2);
const GRASS: Color = Color::GREEN.shade(8);
/// Pixels to the metre, below which an edge would leave nothing of a plank.
const OUTLINED_SCALE: f32 = 36.0;

/// The readouts, and a camera that shows all of `view` with most of any spare height above it.
pub fn layout(lab: &Lab, view: Aabb) -> (Dashboard, Camera) {
    let mut area = lab.stage;
    let dashboard = Dashboard::cut_across(&mut area, &lab.style);
    let scale = Camera::fit(view, area.into()).scale();
    let spare = area.height() as f32 / scale - view.size().y;
    let center = view.center() + Vec2::Y * (0.2 * spare);
    (dashboard, Camera::new(center, scale, area.into()))
}

/// The part of the screen that a camera looks at, painted on in metres.
pub struct Picture<'a> {
    pub canvas: Canvas<'a>,
    pub camera: Camera,
}

impl<'a> Picture<'a> {
    pub fn new(canvas: &'a mut Canvas, camera: Camera) -> Self {
        Self {
            canvas: canvas.clipped(camera.screen().into()),
            camera,
        }
    }

    /// Paints every pixel, in bands that lighten towards the horizon.
    pub fn sky(&mut self, hue: Color) {
        let mut area = self.canvas.area();
        let band = area.height() / 8;
        for shade in 2..6 {
            self.canvas.fill(area.cut_top(band), hue.shade(shade));
        }
        self.canvas.fill(area, hue.shade(6));
    }

    /// A far-off ridge, which moves at a fraction of the camera's pace.
    pub fn hills(&mut self, color: Color) {
        /// The height of each peak and dip, as a share of the picture's.
        const RIDGE: [f32; 8] = [0.42, 0.6, 0.47, 0.53, 0.36, 0.66, 0.5, 0.57];
        const PACE: f32 = 0.2;
        let area = self.canvas.area();
        let (height, bottom) = (area.height() as f32, area.bottom as f32);
        let spacing = area.width() as f32 / 6.0;
        let scrolled = self.camera.view().center().x * self.camera.scale() * PACE / spacing;
        let first = libm::floorf(scrolled) as i32;
        let peak = |index: i32| {
            let x = area.left as f32 + (index as f32 - scrolled) * spacing;
            Vec2::new(x, bottom - height * RIDGE[index.rem_euclid(8) as usize])
        };
        for index in first..first + 7 {
            self.fill_below(peak(index), peak(index + 1), color);
        }
    }

    /// Soil under a line from left to right, with grass on it.
    pub fn ground(&mut self, left: Vec2, right: Vec2) {
        let [left, right] = [left, right].map(|point| self.camera.to_screen(point));
        let turf = Vec2::Y * self.pixels(0.1);
        self.fill_below(left, right, SOIL);
        self.canvas
            .polygon(&[left, right, right + turf, left + turf], GRASS);
    }

    /// An upright box between two corners.
    pub fn block(&mut self, corner: impl Into<Vec2>, opposite: impl Into<Vec2>, color: Color) {
        let Aabb { min, max } = Aabb::new(corner, opposite);
        let [low, high] = [min, max].map(|point| self.camera.to_pixel(point));
        let area = Rect::new(low.x, high.y, high.x - low.x, low.y - high.y);
        self.canvas.fill(area, color);
    }

    /// A line `width` metres wide, but no thinner than a pixel.
    pub fn line(&mut self, start: impl Into<Vec2>, end: impl Into<Vec2>, width: f32, color: Color) {
        let (start, end) = (self.camera.to_screen(start), self.camera.to_screen(end));
        self.canvas.line(start, end, self.pixels(width), color);
    }

    pub fn polygon<const N: usize>(&mut self, corners: [Vec2; N], color: Color) {
        let corners = corners.map(|corner| self.camera.to_screen(corner));
        self.canvas.polygon(&corners, color);
    }

    pub fn disc(&mut self, center: impl Into<Vec2>, radius: f32, color: Color) {
        let center = self.camera.to_screen(center);
        self.canvas.disc(center, self.pixels(radius), color);
    }

    /// A body's shapes, with a darker edge if there is room for one.
    pub fn body(&mut self, body: &BodyRef, color: Color) {
        let mut paint = Paint::new(color);
        if self.camera.scale() >= OUTLINED_SCALE {
            paint = paint.outline(color.shade(5));
        }
        let Ok(()) = body.draw(&mut self.canvas, &self.camera, paint);
    }

    /// A square body whose side is `side` metres, as a crate with a brace across it.
    pub fn crate_body(&mut self, body: &BodyRef, side: f32, color: Color) {
        let paint = Paint::new(color).outline(color.shade(5));
        let Ok(()) = body.draw(&mut self.canvas, &self.camera, paint);
        let corner = Vec2::new(side, side) * 0.4;
        let [start, end] = [corner, -corner].map(|local| body.pose().to_world(local));
        self.line(start, end, 0.0, color.shade(6));
    }

    /// A ball of `radius` metres, lit from the upper left.
    pub fn ball(&mut self, center: Vec2, radius: f32, hue: Color) {
        let light = Vec2::new(-0.6, 0.8) * radius;
        for (shade, size, lift) in [
            (6, 1.0, 0.0),
            (10, 0.82, 0.12),
            (12, 0.52, 0.3),
            (15, 0.2, 0.5),
        ] {
            self.disc(center + light * lift, radius * size, hue.shade(shade));
        }
    }

    fn pixels(&self, metres: f32) -> f32 {
        (metres * self.camera.scale()).clamp(1.0, f32::MAX)
    }

    /// Fills from a line on the screen down to the bottom.
    fn fill_below(&mut self, left: Vec2, right: Vec2, color: Color) {
        let bottom = self.canvas.area().bottom as f32 + 1.0;
        let foot = |top: Vec2| Vec2::new(top.x, bottom.clamp(top.y, f32::MAX));
        self.canvas
            .polygon(&[left, right, foot(right), foot(left)], color);
    }
}
