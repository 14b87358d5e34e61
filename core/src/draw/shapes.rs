//! Drawing each kind of geometry.

use embedded_graphics::prelude::DrawTarget;

use super::camera::mirrored;
use super::spans::{Canvas, Vertices};
use super::{Camera, Paint};
use crate::geometry::ALL_SHAPES;
use crate::math::{max, min};
use crate::{Aabb, Geometry, Pose, Tile, Vec2};

/// Pixels from a shape's middle to its nearest side, under which a spin mark would fill it.
const ROOM_FOR_A_MARK: f32 = 2.75;
/// The same, under which a round mark would look ragged.
const ROOM_FOR_A_ROUND_MARK: f32 = 12.0;

impl Geometry<'_> {
    /// Draws this as part of a body at `pose`, which need not be in any world.
    ///
    /// ```
    /// use embedded_graphics::{mock_display::MockDisplay, pixelcolor::BinaryColor, prelude::*};
    /// use tumblebox::draw::{Camera, Paint};
    /// use tumblebox::{Geometry, Pose, Vec2};
    ///
    /// let mut display = MockDisplay::new();
    /// let camera = Camera::new((3.2, -3.2), 10.0, display.bounding_box());
    /// let plank = Geometry::Rectangle { pose: Pose::IDENTITY, size: Vec2::new(0.6, 0.2) };
    /// plank.draw(&mut display, &camera, Pose::new((0.4, -0.1), 0.0), Paint::new(BinaryColor::On))?;
    /// display.assert_pattern(&[" ######", " ######"]);
    /// # Ok::<(), core::convert::Infallible>(())
    /// ```
    pub fn draw<D: DrawTarget>(
        &self,
        target: &mut D,
        camera: &Camera,
        pose: Pose,
        paint: Paint<D::Color>,
    ) -> Result<(), D::Error> {
        Painter::new(target, camera).geometry(self, pose, paint)
    }
}

/// Draws things given in metres.
pub(super) struct Painter<'a, D> {
    pub canvas: Canvas<'a, D>,
    pub camera: &'a Camera,
}

impl<'a, D: DrawTarget> Painter<'a, D> {
    pub fn new(target: &'a mut D, camera: &'a Camera) -> Self {
        let area = if camera.scale() > 0.0 {
            camera.screen()
        } else {
            Default::default()
        };
        let canvas = Canvas::new(target, area);
        Self { canvas, camera }
    }

    pub fn geometry(
        &mut self,
        geometry: &Geometry,
        body: Pose,
        paint: Paint<D::Color>,
    ) -> Result<(), D::Error> {
        match *geometry {
            Geometry::Rectangle { pose, size } => self.rectangle(body.carrying(pose), size, paint),
            _ if !ALL_SHAPES => Ok(()),
            Geometry::Circle { center, radius } => self.rounded(&[center], radius, body, paint),
            Geometry::Capsule { start, end, radius } => {
                self.rounded(&[start, end], radius, body, paint)
            }
            Geometry::Polygon { vertices, rounding } => {
                self.rounded(vertices, rounding, body, paint)
            }
            // Only its shape has its cells.
            Geometry::TileMap { .. } => Ok(()),
            Geometry::Tile { bounds, tile } => {
                let (corners, count) = tile_corners(bounds, tile);
                self.rounded(
                    &corners[..count],
                    0.0,
                    body,
                    Paint {
                        mark: None,
                        ..paint
                    },
                )
            }
            Geometry::Segment { start, end } => {
                let color = paint.outline.unwrap_or(paint.fill);
                self.line(body.to_world(start), body.to_world(end), color)
            }
        }
    }

    /// Convex parts that make one whole. Its outline lies around it, so that the fill covers the seams.
    pub fn whole<'g>(
        &mut self,
        parts: impl Iterator<Item = Geometry<'g>> + Clone,
        pose: Pose,
        paint: Paint<D::Color>,
    ) -> Result<(), D::Error> {
        let layers = paint.outline.map(|color| (true, color)).into_iter();
        for (is_rim, color) in layers.chain([(false, paint.fill)]) {
            for part in parts.clone() {
                let corners;
                let vertices = match part {
                    Geometry::Polygon { vertices, .. } => vertices,
                    Geometry::Tile { bounds, tile } => {
                        corners = tile_corners(bounds, tile);
                        &corners.0[..corners.1]
                    }
                    _ => continue,
                };
                let (camera, inset) = (self.camera, 0.0);
                let core = Core {
                    vertices,
                    pose,
                    camera,
                    inset,
                };
                if is_rim {
                    self.rim(&core, 1.0, color)?;
                } else {
                    self.canvas.polygon(&core, color)?;
                }
            }
        }
        Ok(())
    }

    pub fn line(&mut self, start: Vec2, end: Vec2, color: D::Color) -> Result<(), D::Error> {
        let [start, end] = [start, end].map(|point| self.camera.to_screen(point));
        self.canvas.line(start, end, color)
    }

    fn rectangle(
        &mut self,
        pose: Pose,
        size: Vec2,
        paint: Paint<D::Color>,
    ) -> Result<(), D::Error> {
        let center = self.camera.to_screen(pose.position);
        let (x_axis, y_axis) = (
            mirrored(pose.rotation.x_axis()),
            mirrored(pose.rotation.y_axis()),
        );
        // What is thinner than a pixel is still drawn one pixel thick.
        let half = (size * (0.5 * self.camera.scale())).max(Vec2::new(0.5, 0.5));
        let room = min(half.x, half.y);
        for (inset, color) in layers(paint, room) {
            let (along, across) = (x_axis * (half.x - inset), y_axis * (half.y - inset));
            self.canvas
                .strip(center - along, center + along, across, color)?;
        }
        // A pixel of fill stays between the mark and the outline.
        let margin = max(0.6 * room, 2.5);
        let toward_corner = x_axis * (half.x - margin) + y_axis * (half.y - margin);
        self.mark(center + toward_corner, room, paint)
    }

    /// A core of one or more vertices, with `radius` around it.
    fn rounded(
        &mut self,
        vertices: &[Vec2],
        radius: f32,
        pose: Pose,
        paint: Paint<D::Color>,
    ) -> Result<(), D::Error> {
        let Some(&last) = vertices.last() else {
            return Ok(());
        };
        let (camera, count) = (self.camera, vertices.len());
        let middle = vertices
            .iter()
            .fold(Vec2::ZERO, |sum, &vertex| sum + vertex)
            / count as f32;
        let core = Core {
            vertices,
            pose,
            camera,
            inset: 0.0,
        };
        // A disc of this many pixels always covers the centre of one.
        let thinnest = if count < 3 { 0.75 } else { 0.0 };
        let radius = max(radius * camera.scale(), thinnest);
        let room = radius + core.depth_of(middle) * camera.scale();
        for (inset, color) in layers(paint, room) {
            let inset_core = Core {
                inset: max(0.0, inset - radius) / camera.scale(),
                ..core
            };
            self.canvas.polygon(&inset_core, color)?;
            if radius > inset {
                self.rim(&core, radius - inset, color)?;
            }
        }
        let [middle, corner] = [middle, last].map(|point| camera.to_screen(pose.to_world(point)));
        let mark = match count {
            1 => middle + mirrored(pose.rotation.x_axis()) * (0.5 * radius),
            2 => corner,
            _ => middle + (corner - middle) * 0.45,
        };
        self.mark(mark, room, paint)
    }

    /// All that is within `radius` pixels of the edges of `core`.
    fn rim(&mut self, core: &Core, radius: f32, color: D::Color) -> Result<(), D::Error> {
        let mut previous = core.at(core.count() - 1);
        for index in 0..core.count() {
            let vertex = core.at(index);
            self.canvas.disc(vertex, radius, color)?;
            if let Some(along) = (vertex - previous).normalized() {
                self.canvas
                    .strip(previous, vertex, along.perp() * radius, color)?;
            }
            previous = vertex;
        }
        Ok(())
    }

    fn mark(&mut self, at: Vec2, room: f32, paint: Paint<D::Color>) -> Result<(), D::Error> {
        match paint.mark {
            Some(color) if room >= ROOM_FOR_A_ROUND_MARK => self.canvas.disc(at, 0.2 * room, color),
            // A small mark is whole pixels wide, or it would change shape as it moves.
            Some(color) if room >= ROOM_FOR_A_MARK => {
                self.canvas.dot(at, (0.4 * room) as u32 as f32, color)
            }
            _ => Ok(()),
        }
    }
}

/// The corners of a tile that is stretched over `bounds`, and how many there are.
fn tile_corners(bounds: Aabb, tile: Tile) -> ([Vec2; 4], usize) {
    let mut corners = [Vec2::ZERO; 4];
    // Both ends are exact, so that neighbours leave no gap.
    let between = |low: f32, high: f32, share: f32| low * (1.0 - share) + high * share;
    for (corner, Vec2 { x, y }) in corners.iter_mut().zip(tile.corners()) {
        *corner = Vec2::new(
            between(bounds.min.x, bounds.max.x, x),
            between(bounds.min.y, bounds.max.y, y),
        );
    }
    (corners, tile.corners().len())
}

/// The pixels to shrink a shape by and the colour to fill it with, from the bottom layer up.
/// `room` is the pixels from its middle to its nearest side.
fn layers<C: Copy>(paint: Paint<C>, room: f32) -> impl Iterator<Item = (f32, C)> {
    let inside = (paint.outline.is_some() && room > 1.0).then_some((1.0, paint.fill));
    core::iter::once((0.0, paint.outline.unwrap_or(paint.fill))).chain(inside)
}

/// A polygon of a body, seen on the screen with each side moved in by `inset` metres.
#[derive(Clone, Copy)]
struct Core<'a> {
    vertices: &'a [Vec2],
    pose: Pose,
    camera: &'a Camera,
    inset: f32,
}

impl Core<'_> {
    /// The inward normal of the side that ends at vertex `index`.
    fn inward(&self, index: usize) -> Vec2 {
        let count = self.count();
        let side = self.vertices[index % count] - self.vertices[(index + count - 1) % count];
        side.perp().normalized().unwrap_or_default()
    }

    /// Metres from `point` to the nearest side; zero for a core without area.
    fn depth_of(&self, point: Vec2) -> f32 {
        if self.count() < 3 {
            return 0.0;
        }
        let depths = (0..self.count()).map(|i| self.inward(i).dot(point - self.vertices[i]));
        depths.fold(f32::MAX, min)
    }
}

impl Vertices for Core<'_> {
    fn count(&self) -> usize {
        self.vertices.len()
    }

    fn at(&self, index: usize) -> Vec2 {
        let mut vertex = self.vertices[index];
        if self.inset > 0.0 {
            let (before, after) = (self.inward(index), self.inward(index + 1));
            vertex += (before + after) * (self.inset / (1.0 + before.dot(after)));
        }
        self.camera.to_screen(self.pose.to_world(vertex))
    }
}
