//! The overlap of two true shapes.

use bench_common::command::{Outline, Shape};

use super::frame::{Frame, Vector, difference, dot, length, widen};

/// All within `radius` of a rectangle, its core. A capsule's core has no height, and a circle's
/// has no size.
pub struct Solid {
    frame: Frame,
    half_size: Vector,
    radius: f64,
    /// Of the circle that holds it all.
    outer_radius: f64,
}

impl Solid {
    pub fn new(shape: &Shape, body: &Frame) -> Self {
        let (extent, radius) = (widen(shape.extent), f64::from(shape.radius));
        let (half_size, angle) = match shape.outline {
            Outline::Rectangle | Outline::Circle => (extent, 0.0),
            Outline::Capsule => ([length(extent), 0.0], extent[1].atan2(extent[0])),
        };
        Self {
            frame: body.child(widen(shape.center), angle),
            half_size,
            radius,
            outer_radius: length(extent) + radius,
        }
    }

    /// A quick test that every overlapping pair passes.
    pub fn is_near(&self, other: &Self) -> bool {
        let offset = difference(other.frame.origin, self.frame.origin);
        dot(offset, offset) < (self.outer_radius + other.outer_radius).powi(2)
    }

    /// The shortest move that would part the two; negative if they are apart.
    pub fn overlap(&self, other: &Self) -> f64 {
        let offset = difference(other.frame.origin, self.frame.origin);
        let axes = self.frame.axes.into_iter().chain(other.frame.axes);
        let depths =
            axes.map(|axis| self.reach(axis) + other.reach(axis) - dot(offset, axis).abs());
        let depth = depths.fold(f64::INFINITY, f64::min);
        // Cores that are apart come closest at a corner of one of them.
        let cores = match depth > 0.0 {
            true => depth,
            false => -self
                .distance_to_corners(other)
                .min(other.distance_to_corners(self)),
        };
        cores + self.radius + other.radius
    }

    /// How far the core reaches from its centre along a unit `direction`.
    fn reach(&self, direction: Vector) -> f64 {
        dot(
            self.half_size,
            self.frame.axes.map(|axis| dot(axis, direction).abs()),
        )
    }

    /// From this core to the nearest corner of the other's.
    fn distance_to_corners(&self, other: &Self) -> f64 {
        let [x, y] = other.half_size;
        let distances = [[x, y], [x, -y], [-x, y], [-x, -y]].map(|corner| {
            let point = self.frame.to_local(other.frame.to_world(corner));
            length([0, 1].map(|k| (point[k].abs() - self.half_size[k]).max(0.0)))
        });
        distances.into_iter().fold(f64::INFINITY, f64::min)
    }
}

#[cfg(test)]
mod tests {
    use bench_common::record::Pose;

    use super::*;

    fn solid(shape: Shape, [x, y]: [f32; 2], degrees: f32) -> Solid {
        let (sin, cos) = degrees.to_radians().sin_cos();
        Solid::new(&shape, &Frame::of(&Pose { x, y, cos, sin }))
    }

    #[test]
    fn depths_match_their_closed_forms() {
        let (block, rod) = (Shape::square(2.0), Shape::capsule([1.0, 0.0], 0.2));
        let [square, circle, capsule] =
            [block, Shape::circle(1.0), rod].map(|shape| solid(shape, [0.0; 2], 0.0));
        let cases = [
            (&square, solid(block, [1.9, 0.5], 0.0), 0.1),
            (&square, solid(block, [2.4, 0.0], 45.0), 2f64.sqrt() - 1.4),
            (&square, solid(Shape::circle(0.6), [1.3, 1.4], 0.0), 0.1),
            (&square, solid(Shape::circle(0.5), [0.8, 0.0], 0.0), 0.7),
            (&circle, solid(Shape::circle(4.5), [3.0, 4.0], 0.0), 0.5),
            (&circle, solid(Shape::circle(1.0), [3.0, 0.0], 0.0), -1.0),
            (&square, solid(rod, [0.0, 2.1], 90.0), 0.1),
            (&square, solid(rod, [0.0, 0.9], 0.0), 0.3),
            (
                &square,
                solid(Shape::capsule([1.0, -1.0], 0.2), [1.1, 1.1], 0.0),
                0.2 - 0.02f64.sqrt(),
            ),
            (&capsule, solid(rod, [2.18, 0.24], 0.0), 0.1),
            (&capsule, solid(rod, [0.0, 0.9], 90.0), 0.5),
            // A wall of a drum that has made a quarter turn.
            (&circle, solid(block.at([0.0, -1.9]), [0.0; 2], 90.0), 0.1),
        ];
        for (a, b, depth) in cases {
            assert!((a.overlap(&b) - depth).abs() < 1e-6, "{depth}");
            assert!((b.overlap(a) - depth).abs() < 1e-6, "{depth}, swapped");
            assert!(a.is_near(&b) || depth < 0.0, "{depth}, near");
        }
    }
}
