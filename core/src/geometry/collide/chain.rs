//! Keeps things from catching on the inner vertices of a chain.
//!
//! On its own, a segment pushes back whatever meets its end. In a chain that end is covered by the
//! next segment, so a normal that points into that neighbour cannot be real. The contact is then
//! either left to the neighbour or redone along the segment's own normal. The idea of ghost
//! vertices is Erin Catto's; here it works from both sides.

use super::{AXIS_BIAS, hulls};
use crate::Vec2;
use crate::geometry::Manifold;
use crate::geometry::hull::Hull;
use crate::math::{max, min};

/// The sine of the angle under which two directions count as square to each other.
const SQUARE: f32 = 1e-4;
/// The sine of the angle under which a bend is too slight to run into.
const SLIGHT_BEND: f32 = 0.01;
/// Metres that something may have sunk through a segment and still count as lying on it.
const MAX_SINK: f32 = 0.02;

/// Mends `manifold`, which was found for `link` as a lone segment against `other`.
#[inline(never)]
pub(super) fn smooth(
    manifold: &mut Manifold,
    link: &Hull,
    ghosts: [Vec2; 2],
    other: &Hull,
    reach: f32,
) {
    if manifold.gap > reach {
        return;
    }
    let normal = manifold.normal;
    for (end, ghost) in ghosts.into_iter().enumerate() {
        let rotation = link.pose.rotation;
        let onward = rotation.rotate(ghost - link.vertices[end]);
        let outward = -rotation.rotate(link.normals[end]).perp();
        let lean = normal.dot(outward);
        if lean < -SQUARE || normal.dot(onward) <= SQUARE * onward.length_bound() {
            continue;
        }
        let joint = Joint {
            vertex: link.pose.to_world(link.vertices[end]),
            outward,
            onward,
        };
        if lean > SQUARE {
            match joint.along_own_normal(link, other, manifold.gap, reach) {
                Some(redone) => *manifold = redone,
                None => manifold.count = 0,
            }
            return;
        }
        if joint.neighbour_holds(other, normal, manifold.gap) {
            manifold.count = 0;
        }
    }
}

/// An end of a segment where the chain goes on.
struct Joint {
    vertex: Vec2,
    /// The unit direction of the segment, out through this end.
    outward: Vec2,
    /// From the vertex to the far end of the neighbour.
    onward: Vec2,
}

impl Joint {
    /// Whether `other` lies on the neighbour, rather than `gap` above the face with this `normal`.
    fn neighbour_holds(&self, other: &Hull, normal: Vec2, gap: f32) -> bool {
        let Some(across) = self.onward.perp().normalized() else {
            return false;
        };
        // The neighbour's normal on the outside of the bend.
        let outer = across * 1.0_f32.copysign(across.dot(self.outward));
        let height = other.height_above(self.vertex, outer);
        if normal.dot(self.onward) <= 0.0 {
            return height > gap + AXIS_BIAS;
        }
        // The face is inside the bend, where what has only sunk through the neighbour is not.
        let mostly_outside = height > other.height_above(self.vertex, -outer);
        mostly_outside && height > min(gap, -MAX_SINK)
    }

    /// The contact with the segment's face, if there is one. `true_gap` is that of the lone segment.
    fn along_own_normal(
        &self,
        link: &Hull,
        other: &Hull,
        true_gap: f32,
        reach: f32,
    ) -> Option<Manifold> {
        let (index, gap) = hulls::separating_face(link, other, f32::MAX);
        let mut face = link.face(index);
        if self.neighbour_holds(other, face.normal, gap) {
            return None;
        }
        // Inside a bend the face may run on beneath the neighbour, and so be seen coming.
        let bent = face.normal.dot(self.onward) > SLIGHT_BEND * self.onward.length_bound();
        let hidden = if bent {
            self.outward.dot(self.onward)
        } else {
            0.0
        };
        let extension = self.outward * max(hidden, AXIS_BIAS);
        if face.normal.cross(self.outward) > 0.0 {
            face.end += extension;
        } else {
            face.start += extension;
        }
        let points = hulls::clip(&face, 0.0, &other.face_against(face.normal), other.radius)?;
        // What dips below the face's line far from the segment says nothing about this pair.
        let nearest = min(points[0].separation, points[1].separation);
        let gap = max(gap, min(true_gap, nearest));
        (nearest <= reach).then(|| hulls::manifold_of(face.normal, gap, Some(points), reach))
    }
}
