//! A shaded box and arrows from its centre, seen from far away.

use tumblebox::Vec2;
use tumblebox::models::{Quat, Vec3};

use super::AXES;
use crate::paint::{Canvas, Color};

/// The viewer's axes in the world: from 30° to the side and 20° above.
const RIGHT: Vec3 = Vec3::new(0.866_025, 0.0, -0.5);
const UP: Vec3 = Vec3::new(-0.171_010, 0.939_693, -0.296_198);
const TOWARD_VIEWER: Vec3 = Vec3::new(0.469_846, 0.342_020, 0.813_798);
/// Towards the lamp, which is over the viewer's left shoulder.
const LIGHT: Vec3 = Vec3::new(0.0, 0.6, 0.8);

pub struct Solid {
    /// The pixel of its centre.
    pub center: Vec2,
    /// Half of each edge, in pixels.
    pub half_size: [f32; 3],
    pub orientation: Quat,
}

impl Solid {
    /// Where a point, in pixels from the centre along the world's axes, is on the screen.
    pub fn project(&self, point: Vec3) -> Vec2 {
        self.center + Vec2::new(point.dot(RIGHT), -point.dot(UP))
    }

    /// Paints the faces in a hue for each axis. A patch on each positive face tells it from its
    /// opposite, which is what shows a flip.
    pub fn draw(&self, canvas: &mut Canvas, hues: [Color; 3], brightest: u8, line_width: f32) {
        let normals = AXES.map(|axis| self.orientation.rotate(axis));
        let edges = [0, 1, 2].map(|axis| normals[axis] * self.half_size[axis]);
        for (axis, hue) in hues.into_iter().enumerate() {
            let side = normals[axis].dot(TOWARD_VIEWER).signum();
            let lit = 0.68 + 0.32 * side * normals[axis].dot(LIGHT);
            let shade = (lit * f32::from(brightest) + 0.5) as u8;
            let (middle, u, v) = (
                edges[axis] * side,
                edges[(axis + 1) % 3],
                edges[(axis + 2) % 3],
            );
            let face =
                |size| [u + v, u - v, -u - v, v - u].map(|to| self.project(middle + to * size));
            let corners = face(1.0);
            canvas.polygon(&corners, hue.shade(shade));
            if side > 0.0 {
                canvas.polygon(&face(0.45), hue.shade(shade + 3));
            }
            for (&start, &end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
                canvas.line(start, end, line_width, hue.shade(brightest + 2));
            }
        }
    }

    /// Where the line from the centre to `tip` leaves the box, if it does, and whether that is
    /// through a face that can be seen.
    pub fn exit(&self, tip: Vec3) -> Option<(Vec3, bool)> {
        let (mut farthest, mut seen) = (1.0, None);
        for (axis, half) in AXES.into_iter().zip(self.half_size) {
            let normal = self.orientation.rotate(axis);
            let halves = tip.dot(normal) / half;
            if halves.abs() > farthest {
                (farthest, seen) = (halves.abs(), Some(halves * normal.dot(TOWARD_VIEWER) > 0.0));
            }
        }
        seen.map(|seen| (tip * (1.0 / farthest), seen))
    }
}
