//! A circle against anything. The circle is `b`, given as its centre and radius.

use crate::Vec2;
use crate::geometry::Manifold;
use crate::geometry::hull::Hull;
use crate::geometry::piece::Rectangle;

type Circle = (Vec2, f32);

/// Also serves for a corner, which is a circle of the hull's radius.
#[inline(always)]
pub(super) fn against_circle(a: Circle, b: Circle, reach: f32) -> Manifold {
    let (between, radii) = (b.0 - a.0, a.1 + b.1);
    let distance = between.length();
    // Centres that coincide have no direction between them, so any will do.
    let normal = if distance > 1e-12 {
        between * (1.0 / distance)
    } else {
        Vec2::Y
    };
    Manifold {
        corner_radius: radii,
        ..Manifold::single(normal, distance - radii, a.0 + normal * a.1, reach)
    }
}

#[inline]
pub(super) fn against_rectangle(a: Rectangle, (center, radius): Circle, reach: f32) -> Manifold {
    let local = a.pose.to_local(center);
    let beyond = Vec2::new(local.x.abs(), local.y.abs()) - a.half;
    let (axis, offset, height, sideways) = if beyond.x > beyond.y {
        (a.pose.rotation.x_axis(), local.x, beyond.x, beyond.y)
    } else {
        (a.pose.rotation.y_axis(), local.y, beyond.y, beyond.x)
    };
    let (normal, distance, corner_radius) = if sideways > 0.0 && height - radius <= reach {
        let from_corner = Vec2::new(beyond.x.copysign(local.x), beyond.y.copysign(local.y));
        let distance = from_corner.length();
        let normal = a.pose.rotation.rotate(from_corner * (1.0 / distance));
        (normal, distance, radius)
    } else {
        (if offset < 0.0 { -axis } else { axis }, height, 0.0)
    };
    Manifold {
        corner_radius,
        ..Manifold::single(normal, distance - radius, center - normal * distance, reach)
    }
}

pub(super) fn against_hull(a: &Hull, (center, radius): Circle, reach: f32) -> Manifold {
    let (local, radii) = (a.pose.to_local(center), a.radius + radius);
    let (index, height) = a.best_face(reach + radii, |vertex, normal| normal.dot(local - vertex));
    let face = a.face(index);
    let outside = height > 0.0 || a.vertices.len() == 2;
    match face.corner_nearest(center) {
        Some(corner) if outside && height <= reach + radii && corner != center => {
            against_circle((corner, a.radius), (center, radius), reach)
        }
        _ => {
            let surface = center - face.normal * (height - a.radius);
            Manifold::single(face.normal, height - radii, surface, reach)
        }
    }
}
