//! Where and how two pieces touch.

use crate::Vec2;

/// The cosine of the angle within which two faces lie in one plane.
const FLUSH: f32 = 0.9999;

/// One point at which two pieces touch, or soon may.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct ContactPoint {
    /// In the world, midway between the two surfaces.
    pub position: Vec2,
    /// The room between the surfaces along the normal; negative where they overlap.
    pub separation: f32,
}

/// How a piece `a` lies against a piece `b`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Manifold {
    /// A unit vector in the world, from `a` to `b`. Valid even without points.
    pub normal: Vec2,
    /// The room between the pieces along `normal`, which is never more than their distance; or,
    /// if negative, how deep they overlap. Valid even without points.
    pub gap: f32,
    /// How many of `points` are in use.
    pub count: usize,
    /// In order along `normal.perp()`, whichever piece the normal came from.
    pub points: [ContactPoint; 2],
    /// The sum of the two radii where a corner meets a corner, so that the normal swings round as
    /// they slide. Zero against a face.
    pub corner_radius: f32,
}

impl Manifold {
    #[inline(always)]
    pub fn without_points(normal: Vec2, gap: f32) -> Self {
        Self {
            normal,
            gap,
            count: 0,
            points: Default::default(),
            corner_radius: 0.0,
        }
    }

    /// A manifold with one point, if that is within `reach`. `surface` is the point on `a`.
    #[inline(always)]
    pub(super) fn single(normal: Vec2, gap: f32, surface: Vec2, reach: f32) -> Self {
        let point = ContactPoint {
            position: surface + normal * (0.5 * gap),
            separation: gap,
        };
        Self {
            count: usize::from(gap <= reach),
            points: [point, ContactPoint::default()],
            ..Self::without_points(normal, gap)
        }
    }

    /// A manifold with those of the two points that are within `reach`.
    #[inline(always)]
    pub(super) fn pair(normal: Vec2, gap: f32, mut points: [ContactPoint; 2], reach: f32) -> Self {
        let mut count = usize::from(points[1].separation <= reach);
        if points[0].separation <= reach {
            count += 1;
        } else {
            points[0] = points[1];
        }
        Self {
            count,
            points,
            ..Self::without_points(normal, gap)
        }
    }

    /// Takes in the points of a manifold that lies in the same plane, keeping the outermost two.
    #[inline]
    pub fn widen(&mut self, other: &Self) {
        if self.normal.dot(other.normal) < FLUSH {
            return;
        }
        let along = |point: &ContactPoint| self.normal.cross(point.position);
        let mut ends = [self.points[0], self.points[self.count.max(1) - 1]];
        for point in other.points.iter().take(other.count) {
            if along(point) < along(&ends[0]) {
                ends[0] = *point;
            } else if along(point) > along(&ends[1]) {
                ends[1] = *point;
            }
        }
        (self.points, self.count) = (ends, 2);
    }

    /// Exchanges the roles of `a` and `b`.
    #[inline]
    pub(super) fn flip(&mut self) {
        self.normal = -self.normal;
        if self.count == 2 {
            self.points.swap(0, 1);
        }
    }
}
