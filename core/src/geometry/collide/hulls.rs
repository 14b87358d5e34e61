//! Any two hulls that have faces: a separating-axis test, then clipping.

use super::AXIS_BIAS;
use crate::Vec2;
use crate::geometry::hull::{Face, Hull};
use crate::geometry::{ContactPoint, Manifold};
use crate::math::{max, min};

pub(super) fn collide(a: &Hull, b: &Hull, reach: f32, graze: f32) -> Manifold {
    let (index_a, gap_a) = separating_face(a, b, reach);
    if gap_a > reach {
        return Manifold::without_points(a.face(index_a).normal, gap_a);
    }
    let (index_b, gap_b) = separating_face(b, a, reach);
    if gap_b > reach {
        return Manifold::without_points(-b.face(index_b).normal, gap_b);
    }
    if gap_b > gap_a + AXIS_BIAS {
        let mut manifold = against_face(b, index_b, a, gap_b, reach, graze);
        manifold.flip();
        manifold
    } else {
        against_face(a, index_a, b, gap_a, reach, graze)
    }
}

/// The face of `own` that leaves the widest gap to `other`, or the first to leave over `reach`.
#[inline(never)]
pub(super) fn separating_face(own: &Hull, other: &Hull, reach: f32) -> (usize, f32) {
    let mut other = *other;
    other.pose.position = own.pose.to_local(other.pose.position);
    other.pose.rotation = other.pose.rotation.relative_to(own.pose.rotation);
    own.best_face(reach, |vertex, normal| {
        other.height_above(vertex, normal) - own.radius
    })
}

/// The manifold of `own` and `other`, given the face that separates them best.
#[inline(never)]
fn against_face(
    own: &Hull,
    index: usize,
    other: &Hull,
    gap: f32,
    reach: f32,
    graze: f32,
) -> Manifold {
    let mut face = own.face(index);
    if graze < 0.0 && own.radius + other.radius == 0.0 {
        let overhang = face.normal.perp() * -graze;
        (face.start, face.end) = (face.start - overhang, face.end + overhang);
    }
    let opposite = other.face_against(face.normal);
    let radii = own.radius + other.radius;
    let clipped = clip(&face, own.radius, &opposite, other.radius);

    // Where clipping cut off the nearest part, the cores are nearest corner to corner. Sharp
    // corners get no point from that, since they are far likelier to pass than to meet.
    let nearest = clipped.map_or(f32::MAX, |[p, q]| min(p.separation, q.separation));
    let cores_apart = gap + radii > -2.0 * AXIS_BIAS;
    if clipped.is_none() || (radii > 0.0 && cores_apart && nearest > gap + AXIS_BIAS) {
        let bridge = Bridge::between(&face, &opposite);
        let (separation, bridge_gap) = (bridge.length - radii, own.gap_to(other, bridge.normal));
        if radii > 0.0 && nearest > separation + AXIS_BIAS {
            let surface = bridge.start + bridge.normal * own.radius;
            return Manifold {
                gap: bridge_gap,
                corner_radius: if bridge.joins_corners { radii } else { 0.0 },
                ..Manifold::single(bridge.normal, separation, surface, reach)
            };
        }
        if clipped.is_none() && bridge_gap > gap {
            return Manifold::without_points(bridge.normal, bridge_gap);
        }
    }

    let tangent = face.normal.perp();
    let grazes = |[p, q]: &[ContactPoint; 2]| {
        tangent.dot(q.position - p.position) < graze
            && max(own.gap_to(other, tangent), own.gap_to(other, -tangent)) > -graze
    };
    manifold_of(face.normal, gap, clipped.filter(|p| !grazes(p)), reach)
}

/// The ends of the part of `opposite` that lies over `face`, in order along `face`.
#[inline(never)]
pub(super) fn clip(
    face: &Face,
    radius: f32,
    opposite: &Face,
    opposite_radius: f32,
) -> Option<[ContactPoint; 2]> {
    // In the face's frame x is the height above it, and y runs along it from its start.
    let normal = face.normal;
    let in_frame = |p: Vec2| Vec2::new(normal.dot(p - face.start), normal.cross(p - face.start));
    let length = normal.cross(face.end - face.start);
    let (mut low, mut high) = (in_frame(opposite.end), in_frame(opposite.start));
    if low.y > high.y {
        (low, high) = (high, low);
    }
    if high.y < 0.0 || low.y > length {
        return None;
    }
    let (from, span) = (low, high - low);
    let cut = |y: f32| Vec2::new(from.x + span.x * ((y - from.y) / span.y), y);
    if low.y < 0.0 {
        low = cut(0.0);
    }
    if high.y > length {
        high = cut(length);
    }
    Some([low, high].map(|Vec2 { x, y }| ContactPoint {
        position: face.start + normal * (0.5 * (x + radius - opposite_radius)) + normal.perp() * y,
        separation: x - radius - opposite_radius,
    }))
}

/// The manifold for what [`clip`] found. Points one above the other count as one.
pub(super) fn manifold_of(
    normal: Vec2,
    gap: f32,
    clipped: Option<[ContactPoint; 2]>,
    reach: f32,
) -> Manifold {
    let Some(mut points) = clipped else {
        return Manifold::without_points(normal, gap);
    };
    if normal.cross(points[1].position - points[0].position) < AXIS_BIAS {
        let higher = usize::from(points[1].separation >= points[0].separation);
        points[higher].separation = f32::INFINITY;
    }
    Manifold::pair(normal, gap, points, min(reach, f32::MAX))
}

/// The shortest way from one face to another that it does not cross.
struct Bridge {
    start: Vec2,
    normal: Vec2,
    length: f32,
    joins_corners: bool,
}

impl Bridge {
    #[inline(never)]
    fn between(from: &Face, to: &Face) -> Self {
        let mut best = (f32::MAX, from.start, to.start, None);
        for (face, ends, forwards) in [(from, to, true), (to, from, false)] {
            for point in [ends.start, ends.end] {
                let corner = face.corner_nearest(point);
                let height = face.normal.dot(point - face.start);
                let foot = corner.unwrap_or(point - face.normal * height);
                let square = (point - foot).length_squared();
                if square < best.0 {
                    // Over a face its own normal is exact, where a difference would be noisy.
                    let sign = if (height >= 0.0) == forwards {
                        1.0
                    } else {
                        -1.0
                    };
                    let normal = corner.is_none().then(|| face.normal * sign);
                    let (start, end) = if forwards {
                        (foot, point)
                    } else {
                        (point, foot)
                    };
                    best = (square, start, end, normal);
                }
            }
        }
        let (_, start, end, face_normal) = best;
        let normal = face_normal.or_else(|| (end - start).normalized());
        let normal = normal.unwrap_or(from.normal);
        Self {
            start,
            normal,
            length: normal.dot(end - start),
            joins_corners: face_normal.is_none(),
        }
    }
}
