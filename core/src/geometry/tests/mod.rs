//! The geometry against brute force, which knows only vertices and radii.

extern crate std;

mod casts;
mod chains;
mod contacts;
mod outlines;

use std::vec::Vec;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::{Geometry, Manifold, Outline, Piece, Placed, collide};
use crate::{Pose, Vec2};

const GRAZE: f32 = 0.0015;

pub fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        max_global_rejects: cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// An outline, stored and placed as a world would.
#[derive(Clone, Debug)]
pub struct Solid {
    pieces: Vec<Piece>,
    pool: Vec<Vec2>,
    pub pose: Pose,
}

impl Solid {
    fn new(outline: Outline) -> Self {
        let footprint = outline.footprint().unwrap();
        let mut pool = std::vec![Vec2::ZERO; footprint.points];
        outline.write_points(&mut pool);
        Self {
            pieces: (0..footprint.pieces).map(|i| outline.piece(i, 0)).collect(),
            pool,
            pose: Pose::IDENTITY,
        }
    }

    fn at(self, position: impl Into<Vec2>, angle: f32) -> Self {
        let pose = Pose::new(position, angle);
        Self { pose, ..self }
    }

    fn placed(&self, index: usize) -> Placed<'_> {
        Placed {
            piece: &self.pieces[index],
            pool: &self.pool,
            pose: self.pose,
        }
    }

    /// The manifold of each of this solid's pieces with the first of `other`.
    fn against(&self, other: &Self, reach: f32, graze: f32) -> Vec<Manifold> {
        let manifold = |i| collide(&self.placed(i), &other.placed(0), reach, graze);
        (0..self.pieces.len()).map(manifold).collect()
    }

    pub fn geometry(&self) -> Geometry<'_> {
        self.pieces[0].geometry(&self.pool)
    }

    /// How far the centroid lies beneath the surface.
    fn half_thickness(&self) -> f32 {
        let centroid = self.pieces[0].mass_data(&self.pool).centroid;
        -self.brute().distance(self.pose.to_world(centroid))
    }

    pub fn brute(&self) -> Brute {
        let (vertices, radius) = match self.geometry() {
            Geometry::Rectangle { pose, size } => {
                let signs = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)];
                let corners = signs.map(|(x, y)| pose.to_world((x * size.x, y * size.y)));
                (corners.to_vec(), 0.0)
            }
            Geometry::Circle { center, radius } => ([center].to_vec(), radius),
            Geometry::Capsule { start, end, radius } => ([start, end].to_vec(), radius),
            Geometry::Polygon { vertices, rounding } => (vertices.to_vec(), rounding),
            Geometry::Segment { start, end } => ([start, end].to_vec(), 0.0),
            Geometry::TileMap { .. } | Geometry::Tile { .. } => unreachable!("no piece is one"),
        };
        let vertices = vertices.iter().map(|&v| self.pose.to_world(v)).collect();
        Brute { vertices, radius }
    }
}

/// A convex shape in the world.
pub struct Brute {
    vertices: Vec<Vec2>,
    radius: f32,
}

impl Brute {
    fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let following = self.vertices.iter().cycle().skip(1);
        self.vertices.iter().copied().zip(following.copied())
    }

    /// From the surface to `point`; negative inside.
    pub fn distance(&self, point: Vec2) -> f32 {
        let to_edge = |(start, end): (Vec2, Vec2)| {
            let edge = end - start;
            let share = (point - start).dot(edge) / edge.length_squared().max(1e-20);
            (start + edge * share.clamp(0.0, 1.0) - point).length()
        };
        let distance = self.edges().map(to_edge).fold(f32::MAX, f32::min);
        let inside =
            self.vertices.len() > 2 && self.edges().all(|(s, e)| (e - s).cross(point - s) > 0.0);
        (if inside { -distance } else { distance }) - self.radius
    }

    fn support(&self, direction: Vec2) -> f32 {
        let heights = self.vertices.iter().map(|v| v.dot(direction));
        heights.fold(f32::MIN, f32::max) + self.radius
    }

    fn gap_along(&self, other: &Self, normal: Vec2) -> f32 {
        -other.support(-normal) - self.support(normal)
    }

    /// Every axis that could be the one to separate the two best.
    fn axes(&self, other: &Self) -> std::vec::IntoIter<Vec2> {
        let normals = self
            .edges()
            .chain(other.edges())
            .map(|(s, e)| (e - s).perp());
        let joins = self
            .vertices
            .iter()
            .flat_map(|&p| other.vertices.iter().map(move |&q| q - p));
        let axes = normals
            .chain(joins)
            .chain([Vec2::Y])
            .filter_map(Vec2::normalized);
        axes.flat_map(|axis| [axis, -axis])
            .collect::<Vec<_>>()
            .into_iter()
    }

    /// The distance, or minus the depth.
    fn separation(&self, other: &Self) -> f32 {
        let gaps = self.axes(other).map(|axis| self.gap_along(other, axis));
        gaps.fold(f32::MIN, f32::max)
    }
}

/// Any number in the range, but often a round one, so that exact ties and flush faces turn up.
fn number(low: f32, high: f32) -> impl Strategy<Value = f32> {
    let round = move |x: f32| ((x * 4.0).round() / 4.0).max(low);
    prop_oneof![low..high, (low..high).prop_map(round)]
}

pub fn point(limit: f32) -> impl Strategy<Value = Vec2> {
    (number(-limit, limit), number(-limit, limit)).prop_map(Vec2::from)
}

fn angle() -> impl Strategy<Value = f32> {
    let quarters = (0..4).prop_map(|n| n as f32 * core::f32::consts::FRAC_PI_2);
    prop_oneof![-3.2f32..3.2, -0.02f32..0.02, quarters]
}

/// A shape of any kind with one piece, somewhere near the origin.
pub fn solid() -> impl Strategy<Value = Solid> {
    let sizes = (number(0.05, 1.5), number(0.05, 0.6));
    let points = prop::collection::vec(point(0.75), 3..10);
    let local = prop::option::of((point(0.5), angle()));
    (0..8, sizes, points, local, point(0.75), angle()).prop_filter_map(
        "the outline is refused",
        |(kind, (length, radius), points, local, position, angle)| {
            let outline = match kind {
                0 | 1 => Outline::rectangle(length, 2.0 * radius),
                2 => Outline::circle(radius),
                3 => Outline::capsule(points[0], points[1], radius),
                4 => Outline::segment(points[0], points[1]),
                5 => Outline::chain(&points[..2], false),
                6 => Outline::polygon(&points, 0.0),
                _ => Outline::polygon(&points, 0.5 * radius),
            };
            let (offset, turn) = local.unwrap_or_default();
            let outline = outline.offset(offset).angle(turn);
            outline.footprint().ok()?;
            Some(Solid::new(outline).at(position, angle))
        },
    )
}
