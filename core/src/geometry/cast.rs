//! Whether two pieces overlap, and where a moving one first meets another.

use super::hull::{Hull, Scratch};
use super::piece::Form;
use super::{ALL_SHAPES, Manifold, Piece, Placed, collide_outlined};
use crate::{Pose, Vec2};

/// Metres within which two small pieces near each other count as touching.
const TOUCH: f32 = 1e-5;
/// What rounding adds to that for each metre of size and distance.
const TOUCH_PER_METRE: f32 = 4e-7;
/// Only a glancing approach to a curve takes more than a few advances, and each halves what is left.
const MAX_ADVANCES: usize = 32;

/// Metres by which two faces may differ and still be flush.
const FLUSH: f32 = 1e-4;
/// Metres. What is deeper in a surface than this does not merely lie on it.
const SUNK: f32 = 0.005;

/// Where a moving piece first touches another.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Touch {
    /// The share of the travel that was done, from 0 to 1.
    pub fraction: f32,
    pub point: Vec2,
    /// Out of the piece that was met.
    pub normal: Vec2,
    /// How deeply the two overlapped from the start, in metres. Zero if they at most touched.
    pub depth: f32,
}

impl Touch {
    pub fn began_inside(&self) -> bool {
        self.depth > 0.0
    }
}

impl Piece {
    /// The origin of the frame, with no size.
    pub fn point() -> Self {
        if ALL_SHAPES {
            Self::circle(Vec2::ZERO, 0.0)
        } else {
            Self::upright(Vec2::ZERO)
        }
    }

    /// A rectangle about the origin, which may have no size.
    pub fn upright(size: Vec2) -> Self {
        Self::rectangle(size * 0.5, Pose::IDENTITY)
    }
}

impl Placed<'_> {
    /// Whether the two share a point.
    pub fn overlaps(&self, other: &Placed) -> bool {
        manifold(self, other, 0.0).gap <= 0.0
    }

    /// Slides this piece by `travel` until it meets `target`. Pieces that touch from the start
    /// meet only if the travel leads further in.
    ///
    /// This is conservative advancement: nothing can happen before the gap along a separating axis
    /// has closed, so go that far and look again.
    pub fn cast(&self, travel: Vec2, target: &Placed) -> Option<Touch> {
        // Measuring from the target keeps the digits that a distant pose would use up.
        let origin = target.pose.position;
        let start = self.pose.position - origin;
        let (mut mover, mut target) = (*self, *target);
        (mover.pose.position, target.pose.position) = (start, Vec2::ZERO);
        let lone = [mover.without_ghosts(), target.without_ghosts()];
        [mover.piece, target.piece] = lone.each_ref();

        let extent = mover.bounds().union(target.bounds());
        let touch =
            TOUCH + TOUCH_PER_METRE * (extent.min.length_bound() + extent.max.length_bound());
        let (mut fraction, mut approach) = (0.0, None);
        let mut found = manifold(&target, &mover, f32::MAX);
        let depth = if found.gap < -touch { -found.gap } else { 0.0 };
        for _ in 0..MAX_ADVANCES {
            if found.gap <= touch {
                break;
            }
            let closing = -found.normal.dot(travel);
            if found.gap > closing * (1.0 - fraction) {
                return None;
            }
            fraction += found.gap / closing;
            approach = Some(found.normal);
            mover.pose.position = start + travel * fraction;
            found = manifold(&target, &mover, f32::MAX);
        }

        // Rounding may have carried it just through a segment, which then faces the wrong way.
        let heads_in = found.normal.dot(travel) < -TOUCH_PER_METRE * travel.length_bound();
        let normal = heads_in.then_some(found.normal).or(approach)?;
        let point = middle(&found, touch).unwrap_or_else(|| target.vertex_nearest(&mover));
        Some(Touch {
            fraction: crate::math::min(fraction, 1.0),
            point: origin + point,
            normal,
            depth,
        })
    }

    /// Whether `mover` lies on this piece and slides along it or away, while all of `target` is
    /// beneath that surface. It can then meet `target` only at a seam.
    pub fn shields(&self, target: &Placed, mover: &Placed, travel: Vec2) -> bool {
        let lone = self.without_ghosts();
        let own = Placed {
            piece: &lone,
            ..*self
        };
        let Manifold { normal, gap, .. } = manifold(&own, mover, f32::MAX);
        let extent = |placed: &Placed| {
            let scratch = &mut Scratch::default();
            -Hull::new(placed, self.pose.position, scratch).height_above(Vec2::ZERO, -normal)
        };
        let flush = self.flush_length();
        (-SUNK..=flush).contains(&gap)
            && normal.dot(travel) >= -FLUSH * travel.length_bound()
            && extent(target) <= extent(self) + flush
    }

    /// By how much its faces may miss another's and still be flush with them, in metres.
    pub fn flush_length(&self) -> f32 {
        FLUSH + TOUCH_PER_METRE * self.pose.position.length_bound()
    }

    /// A point of it that lies furthest along a unit `direction`.
    pub fn outermost(&self, direction: Vec2) -> Vec2 {
        let scratch = &mut Scratch::default();
        let hull = Hull::new(self, Vec2::ZERO, scratch);
        let face = hull.face_against(-direction);
        let is_end = direction.dot(face.end - face.start) > 0.0;
        (if is_end { face.end } else { face.start }) + direction * hull.radius
    }

    pub fn without_ghosts(&self) -> Piece {
        match self.form() {
            Form::Link { ends, .. } => Piece::capsule(ends, 0.0),
            _ => *self.piece,
        }
    }

    fn vertex_nearest(&self, other: &Placed) -> Vec2 {
        let (scratch, point) = (&mut Scratch::default(), Piece::point());
        let hull = Hull::new(self, Vec2::ZERO, scratch);
        let mut probe = Placed {
            piece: &point,
            ..*self
        };
        let mut nearest = (f32::MAX, Vec2::ZERO);
        for &vertex in hull.vertices {
            probe.pose.position = hull.pose.to_world(vertex);
            let gap = manifold(other, &probe, f32::MAX).gap;
            if gap < nearest.0 {
                nearest = (gap, probe.pose.position);
            }
        }
        nearest.1
    }
}

fn manifold(a: &Placed, b: &Placed, reach: f32) -> Manifold {
    collide_outlined(a, b, reach, 0.0)
}

/// The middle of what touches. Sharp corners that meet tip to tip have no points.
fn middle(manifold: &Manifold, touch: f32) -> Option<Vec2> {
    match manifold.points[..manifold.count] {
        [p, q] if (p.separation - q.separation).abs() <= touch => {
            Some((p.position + q.position) * 0.5)
        }
        [p, q] if q.separation < p.separation => Some(q.position),
        [p, ..] => Some(p.position),
        [] => None,
    }
}
