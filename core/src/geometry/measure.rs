//! The mass, size and bounds of a piece.

use core::f32::consts::PI;

use super::hull::{Hull, Scratch};
use super::piece::{Form, Piece, Placed, Rectangle};
use crate::math::{inverse_or_zero, max};
use crate::{Aabb, Pose, Vec2};

/// How a piece of unit density is spread.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct MassData {
    /// In m².
    pub area: f32,
    /// In the body's frame.
    pub centroid: Vec2,
    /// About the centroid, in m⁴.
    pub inertia: f32,
}

impl Piece {
    /// Exact, rounding included. A segment has a centroid, but no area or inertia.
    pub fn mass_data(&self, pool: &[Vec2]) -> MassData {
        match self.form(pool) {
            Form::Rectangle(Rectangle { pose, half }) => {
                let area = 4.0 * half.x * half.y;
                MassData {
                    area,
                    centroid: pose.position,
                    inertia: area * half.length_squared() / 3.0,
                }
            }
            Form::Circle { center, radius } => {
                let area = PI * radius * radius;
                MassData {
                    area,
                    centroid: center,
                    inertia: 0.5 * area * radius * radius,
                }
            }
            _ => self.hull(pool, &mut Scratch::default()).mass_data(),
        }
    }

    /// The distance from `center` to the farthest vertex of the core: what a turn about `center`
    /// can move the surface by, per radian.
    pub fn lever(&self, pool: &[Vec2], center: Vec2) -> f32 {
        if let Form::Rectangle(Rectangle { pose, half }) = self.form(pool) {
            let offset = pose.to_local(center);
            return (half + Vec2::new(offset.x.abs(), offset.y.abs())).length();
        }
        let scratch = &mut Scratch::default();
        let hull = self.hull(pool, scratch);
        let center = hull.pose.to_local(center);
        let squares = hull.vertices.iter().map(|&v| (v - center).length_squared());
        libm::sqrtf(squares.fold(0.0, max))
    }

    /// In the body's frame.
    #[inline]
    pub fn centroid(&self, pool: &[Vec2]) -> Vec2 {
        match self.form(pool) {
            Form::Rectangle(rectangle) => rectangle.pose.position,
            _ => self.mass_data(pool).centroid,
        }
    }

    /// How deep its centroid lies beneath its surface. Zero for a segment.
    pub fn inner_radius(&self, pool: &[Vec2], centroid: Vec2) -> f32 {
        let scratch = &mut Scratch::default();
        let hull = self.hull(pool, scratch);
        if hull.vertices.len() <= 2 {
            return hull.radius;
        }
        let centroid = hull.pose.to_local(centroid);
        let (_, height) = hull.best_face(f32::MAX, |vertex, normal| normal.dot(centroid - vertex));
        hull.radius - height
    }

    fn hull<'a>(&'a self, pool: &'a [Vec2], scratch: &'a mut Scratch) -> Hull<'a> {
        let placed = Placed {
            piece: self,
            pool,
            pose: Pose::IDENTITY,
        };
        Hull::new(&placed, Vec2::ZERO, scratch)
    }
}

impl Hull<'_> {
    /// Sums a triangle of the core, a strip along each face and a sector at each corner.
    fn mass_data(&self) -> MassData {
        let radius = self.radius;
        // Moments are taken about a point inside, so that little cancels at the end.
        let origin = bounds_of(self.vertices.iter().copied()).center();
        let (mut area, mut moment, mut inertia) = (0.0, Vec2::ZERO, 0.0);
        let mut add = |part: f32, about: Vec2, own_moment: Vec2, own_inertia: f32| {
            area += part;
            moment += about * part + own_moment;
            inertia += own_inertia + about.dot(about * part + own_moment * 2.0);
        };
        for (index, &normal) in self.normals.iter().enumerate() {
            let next = self.next(index);
            let (start, end) = (self.vertices[index] - origin, self.vertices[next] - origin);
            if self.vertices.len() > 2 {
                let triangle = 0.5 * start.cross(end);
                let spread = (start.dot(start) + start.dot(end) + end.dot(end)) / 6.0;
                let own_moment = (start + end) * (triangle / 3.0);
                add(triangle, Vec2::ZERO, own_moment, triangle * spread);
            }
            if radius > 0.0 {
                let length = normal.cross(end - start);
                let (strip, middle) = (length * radius, (start + end + normal * radius) * 0.5);
                let spread = (length * length + radius * radius) / 12.0;
                add(strip, middle, Vec2::ZERO, strip * spread);

                let (after, square) = (self.normals[next], radius * radius);
                let angle = libm::atan2f(normal.cross(after).abs(), normal.dot(after));
                let sector = 0.5 * angle * square;
                let own_moment = (normal - after).perp() * (square * radius / 3.0);
                add(sector, end, own_moment, 0.5 * sector * square);
            }
        }
        let shift = moment * inverse_or_zero(area);
        MassData {
            area,
            centroid: origin + shift,
            inertia: inertia - area * shift.length_squared(),
        }
    }
}

impl Placed<'_> {
    /// The smallest box along the world's axes that holds the piece.
    #[inline]
    pub fn bounds(&self) -> Aabb {
        let (center, reach) = if let Some(Rectangle { pose, half }) = self.rectangle() {
            let (cos, sin) = (pose.rotation.cos.abs(), pose.rotation.sin.abs());
            let reach = Vec2::new(cos * half.x + sin * half.y, sin * half.x + cos * half.y);
            (pose.position, reach)
        } else if let Some((center, radius)) = self.circle() {
            (center, Vec2::new(radius, radius))
        } else {
            return self.bounds_by_vertices();
        };
        Aabb {
            min: center - reach,
            max: center + reach,
        }
    }

    #[inline(never)]
    fn bounds_by_vertices(&self) -> Aabb {
        let around = |vertices: &[Vec2], radius| {
            bounds_of(vertices.iter().map(|&vertex| self.pose.to_world(vertex))).grown(radius)
        };
        match self.form() {
            Form::Capsule { ends, radius } => around(&ends, radius),
            Form::Link { ends, .. } => around(&ends, 0.0),
            Form::Polygon {
                vertices, radius, ..
            } => around(vertices, radius),
            Form::Circle { center, radius } => around(&[center], radius),
            Form::Rectangle(it) => around(&it.corners().map(|p| it.pose.to_world(p)), 0.0),
        }
    }
}

/// The smallest box that holds all of `points`.
pub(super) fn bounds_of(points: impl Iterator<Item = Vec2>) -> Aabb {
    let boxes = points.map(|p| Aabb { min: p, max: p });
    boxes.reduce(Aabb::union).unwrap_or_default()
}
