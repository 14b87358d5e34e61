//! Any piece seen as a convex core with a radius around it.

use super::piece::{Form, Placed};
use super::wrap::outward_normal;
use crate::math::min;
use crate::{Pose, Vec2};

/// Room for the vertices and normals of a piece that keeps none in the pool.
pub(super) type Scratch = [Vec2; 4];

const RECTANGLE_NORMALS: [Vec2; 4] = [Vec2::new(0.0, -1.0), Vec2::X, Vec2::Y, Vec2::new(-1.0, 0.0)];

/// A core and its radius. A circle's core is one vertex and has no faces; a capsule's is two
/// vertices, and has two faces back to back.
#[derive(Clone, Copy, Debug)]
pub(super) struct Hull<'a> {
    /// Counter-clockwise, in the frame of `pose`.
    pub vertices: &'a [Vec2],
    /// Normal `i` belongs to the face from vertex `i` to the next.
    pub normals: &'a [Vec2],
    pub radius: f32,
    pub pose: Pose,
}

/// A side of a core. Seen from outside, it runs from `start` to `end` along `normal.perp()`.
#[derive(Clone, Copy, Debug)]
pub(super) struct Face {
    pub start: Vec2,
    pub end: Vec2,
    pub normal: Vec2,
}

impl Face {
    /// The corner that is nearest to `point`, or `None` if `point` lies squarely over the face.
    pub fn corner_nearest(&self, point: Vec2) -> Option<Vec2> {
        if self.normal.cross(point - self.start) < 0.0 {
            Some(self.start)
        } else if self.normal.cross(point - self.end) > 0.0 {
            Some(self.end)
        } else {
            None
        }
    }
}

impl<'a> Hull<'a> {
    /// The hull of `placed`, measured from `origin`: an origin nearby keeps the digits that a
    /// distant pose would use up.
    #[inline(never)]
    pub fn new(placed: &Placed<'a>, origin: Vec2, scratch: &'a mut Scratch) -> Self {
        let mut pose = placed.pose;
        pose.position -= origin;
        let (vertices, normals, radius): (&[Vec2], &[Vec2], f32) = match placed.form() {
            Form::Rectangle(rectangle) => {
                pose = pose.carrying(rectangle.pose);
                *scratch = rectangle.corners();
                (scratch, &RECTANGLE_NORMALS, 0.0)
            }
            Form::Circle { center, radius } => {
                scratch[0] = center;
                (&scratch[..1], &[], radius)
            }
            Form::Capsule { ends, radius } => return Self::of_segment(ends, radius, pose, scratch),
            Form::Link { ends, .. } => return Self::of_segment(ends, 0.0, pose, scratch),
            Form::Polygon {
                vertices,
                normals,
                radius,
            } => (vertices, normals, radius),
        };
        Self {
            vertices,
            normals,
            radius,
            pose,
        }
    }

    fn of_segment(ends: [Vec2; 2], radius: f32, pose: Pose, scratch: &'a mut Scratch) -> Self {
        let normal = outward_normal(ends[0], ends[1]);
        *scratch = [ends[0], ends[1], normal, -normal];
        let (vertices, normals) = scratch.split_at(2);
        Self {
            vertices,
            normals,
            radius,
            pose,
        }
    }

    /// The index after `index`, going round.
    pub fn next(&self, index: usize) -> usize {
        if index + 1 < self.vertices.len() {
            index + 1
        } else {
            0
        }
    }

    pub fn face(&self, index: usize) -> Face {
        Face {
            start: self.pose.to_world(self.vertices[index]),
            end: self.pose.to_world(self.vertices[self.next(index)]),
            normal: self.pose.rotation.rotate(self.normals[index]),
        }
    }

    /// The face with the highest `score(vertex, normal)`, both in the hull's own frame, and that
    /// score. The search ends at the first that is over `enough`.
    #[inline]
    pub fn best_face(&self, enough: f32, score: impl Fn(Vec2, Vec2) -> f32) -> (usize, f32) {
        let mut best = (0, f32::MIN);
        for (index, (&vertex, &normal)) in self.vertices.iter().zip(self.normals).enumerate() {
            let score = score(vertex, normal);
            if score > best.1 {
                best = (index, score);
                if score > enough {
                    break;
                }
            }
        }
        best
    }

    /// The face that most nearly looks against `direction`. For a circle, one of no length.
    pub fn face_against(&self, direction: Vec2) -> Face {
        if self.normals.is_empty() {
            let center = self.pose.to_world(self.vertices[0]);
            return Face {
                start: center,
                end: center,
                normal: -direction,
            };
        }
        let local = self.pose.rotation.unrotate(direction);
        self.face(self.best_face(f32::MAX, |_, normal| -normal.dot(local)).0)
    }

    /// How far the surface stays above the line through `point` with this unit `normal`.
    pub fn height_above(&self, point: Vec2, normal: Vec2) -> f32 {
        let local = self.pose.rotation.unrotate(normal);
        let heights = self.vertices.iter().map(|vertex| vertex.dot(local));
        heights.fold(f32::MAX, min) + normal.dot(self.pose.position - point) - self.radius
    }

    /// The room between the two surfaces along a unit `normal` that points from this to `other`.
    pub fn gap_to(&self, other: &Hull, normal: Vec2) -> f32 {
        self.height_above(Vec2::ZERO, -normal) + other.height_above(Vec2::ZERO, normal)
    }
}
