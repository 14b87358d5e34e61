//! How deep the true shapes overlap. One routine judges every engine, from its poses alone.

use bench_common::record::Pose;
use bench_common::scene::{Layout, Piece};

type Vector = [f64; 2];

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

/// A rectangle, or a circle as a rectangle of no size with a radius.
struct Solid {
    center: Vector,
    axes: [Vector; 2],
    half_size: Vector,
    radius: f64,
}

impl Solid {
    fn new(piece: &Piece, pose: &Pose) -> Self {
        let (sin, cos) = f64::from(pose.sin).atan2(pose.cos.into()).sin_cos();
        Self {
            center: [pose.x.into(), pose.y.into()],
            axes: [[cos, sin], [-sin, cos]],
            half_size: [piece.width, piece.height].map(|size| 0.5 * f64::from(size)),
            radius: piece.radius.into(),
        }
    }

    /// How far the rectangle reaches from its centre along a unit `direction`.
    fn reach(&self, direction: Vector) -> f64 {
        dot(
            self.half_size,
            self.axes.map(|axis| dot(axis, direction).abs()),
        )
    }

    /// The shortest move that would part the two; negative if they are apart.
    fn overlap(&self, other: &Self) -> f64 {
        let offset = [0, 1].map(|k| other.center[k] - self.center[k]);
        if other.radius > 0.0 {
            let [x, y] = [0, 1].map(|k| dot(offset, self.axes[k]).abs() - self.half_size[k]);
            let distance = if x > 0.0 && y > 0.0 {
                x.hypot(y)
            } else {
                x.max(y)
            };
            self.radius + other.radius - distance
        } else if self.radius > 0.0 {
            other.overlap(self)
        } else {
            let axes = self.axes.into_iter().chain(other.axes);
            let depths =
                axes.map(|axis| self.reach(axis) + other.reach(axis) - dot(offset, axis).abs());
            depths.fold(f64::INFINITY, f64::min)
        }
    }
}

/// The deepest overlap, in metres, of any two pieces that are meant to collide.
pub fn deepest(layout: &Layout, poses: &[Pose]) -> f64 {
    let pieces = &layout.pieces;
    let solids: Vec<_> = pieces
        .iter()
        .zip(poses)
        .map(|(piece, pose)| Solid::new(piece, pose))
        .collect();
    let hinged = |a, b| {
        layout
            .hinges
            .iter()
            .any(|hinge| [[a, b], [b, a]].contains(&hinge.pieces))
    };
    let mut deepest = 0.0;
    for a in 0..solids.len() {
        for b in 0..a {
            let overlap = solids[a].overlap(&solids[b]);
            if overlap > deepest && !(pieces[a].fixed && pieces[b].fixed) && !hinged(a, b) {
                deepest = overlap;
            }
        }
    }
    deepest
}

#[cfg(test)]
mod tests {
    use super::*;

    fn solid(side: f32, radius: f32, [x, y]: [f32; 2], degrees: f32) -> Solid {
        let (sin, cos) = degrees.to_radians().sin_cos();
        Solid::new(
            &Piece {
                width: side,
                height: side,
                radius,
                ..Piece::default()
            },
            &Pose { x, y, cos, sin },
        )
    }

    #[test]
    fn depths_match_their_closed_forms() {
        let (square, circle) = (
            solid(2.0, 0.0, [0.0; 2], 0.0),
            solid(0.0, 1.0, [0.0; 2], 0.0),
        );
        let cases = [
            (&square, solid(2.0, 0.0, [1.9, 0.5], 0.0), 0.1),
            (
                &square,
                solid(2.0, 0.0, [2.4, 0.0], 45.0),
                2f64.sqrt() - 1.4,
            ),
            (&square, solid(0.0, 0.6, [1.3, 1.4], 0.0), 0.1),
            (&square, solid(0.0, 0.5, [0.8, 0.0], 0.0), 0.7),
            (&circle, solid(0.0, 4.5, [3.0, 4.0], 0.0), 0.5),
            (&circle, solid(0.0, 1.0, [3.0, 0.0], 0.0), -1.0),
        ];
        for (a, b, depth) in cases {
            assert!((a.overlap(&b) - depth).abs() < 1e-6, "{depth}");
            assert!((b.overlap(a) - depth).abs() < 1e-6, "{depth}, swapped");
        }
    }
}
