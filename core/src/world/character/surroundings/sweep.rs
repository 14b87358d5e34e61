//! How far a character can go among its surroundings.
//!
//! The figure keeps a *skin* of room from all that it meets, and is stopped only by what it would come
//! much closer to. The corners at the seams of a floor or a wall therefore never count.

use super::{Obstacle, Surroundings};
use crate::geometry::{Manifold, Placed};
use crate::math::{clamp, max, min};
use crate::{Pose, Vec2};

/// A way is clear if it keeps this share of the skin.
const CLEAR: f32 = 0.8;
/// One that does not is followed down to this share, where the surface itself comes before any seam.
const INNER: f32 = 0.4;
/// The sine of the angle under which a way runs along a surface.
const ALONG: f32 = 1e-4;
/// Only a glancing approach to a curve takes more than a few advances.
const MAX_ADVANCES: usize = 10;

/// Where the figure meets an obstacle.
#[derive(Clone, Copy)]
pub(crate) struct Hit {
    pub index: usize,
    pub body: usize,
    /// The share of the way after which the skin is reached.
    pub fraction: f32,
    pub normal: Vec2,
    /// The ends of what touches, on the obstacle.
    pub points: [Vec2; 2],
}

impl Hit {
    pub fn point(&self) -> Vec2 {
        (self.points[0] + self.points[1]) * 0.5
    }
}

impl Surroundings<'_> {
    /// Whether an obstacle is solid where it has this normal.
    fn blocks(&self, obstacle: &Obstacle, normal: Vec2) -> bool {
        let up = || {
            let rotation = self.pose_of(obstacle.body.into(), true).rotation;
            rotation.rotate(self.shapes.record(obstacle.index.into()).up())
        };
        !obstacle.is_one_way
            || (!(self.drops_through && self.ahead > 0.0)
                && crate::step::is_landing(normal, up(), 0.0))
    }

    /// The first hit that `counts` on a way from a place.
    #[inline(never)]
    pub fn sweep(&mut self, from: Vec2, way: Vec2, counts: &dyn Fn(&Hit) -> bool) -> Option<Hit> {
        let mut first = None::<(f32, Hit)>;
        self.for_each(from, from + way, &mut |around, obstacle| {
            let latest = first.map_or(f32::MAX, |(time, _)| time);
            if let Some((time, hit)) = around.meet(obstacle, from, way, latest)
                && time < latest
                && around.blocks(obstacle, hit.normal)
                && counts(&hit)
            {
                first = Some((time, hit));
            }
        });
        first.map(|(_, hit)| hit)
    }

    /// Conservative advancement. Returns the share of the way at which the inner skin is reached, too.
    fn meet(
        &self,
        obstacle: &mut Obstacle,
        from: Vec2,
        way: Vec2,
        latest: f32,
    ) -> Option<(f32, Hit)> {
        let (skin, mut done) = (self.skin, 0.0);
        for _ in 0..MAX_ADVANCES {
            let (gap, closing) = (
                obstacle.normal.dot(from + way * done) + obstacle.offset,
                -obstacle.normal.dot(way),
            );
            if gap - max(closing, 0.0) * (1.0 - done) >= CLEAR * skin {
                return None;
            }
            if closing > 0.0 {
                done = min(done + max(gap - INNER * skin, 0.0) / closing, 1.0);
            }
            if done > max(latest, 0.0) {
                return None;
            }
            let manifold = self.look(obstacle, from + way * done);
            let (gap, closing) = (manifold.gap, -manifold.normal.dot(way));
            if closing <= ALONG * way.length_bound() {
                return None;
            }
            if gap <= 1.02 * INNER * skin || (done == 1.0 && gap < CLEAR * skin) {
                let hit = Hit {
                    fraction: clamp(done - (skin - gap) / closing, 0.0, 1.0),
                    ..self.hit(obstacle, &manifold, from + way * done)
                };
                return Some((done + (gap - INNER * skin) / closing, hit));
            }
        }
        None
    }

    fn hit(&self, obstacle: &Obstacle, manifold: &Manifold, place: Vec2) -> Hit {
        let (normal, points) = (manifold.normal, &manifold.points[..manifold.count]);
        let mut near = points
            .iter()
            .filter(|it| it.separation <= manifold.gap + 0.5 * self.skin);
        let on_obstacle =
            |it: &crate::geometry::ContactPoint| it.position - normal * (0.5 * it.separation);
        // Sharp corners that meet tip to tip have no points.
        let first = near
            .next()
            .map_or_else(|| self.figure_at(place).outermost(-normal), on_obstacle);
        Hit {
            index: obstacle.index.into(),
            body: obstacle.body.into(),
            fraction: 0.0,
            normal,
            points: [first, near.next().map_or(first, on_obstacle)],
        }
    }

    /// What has come furthest into the skin of the figure at a place, and by how many metres. A dynamic
    /// body makes way itself, so it counts only if it is the floor, or is deep in the figure.
    pub fn intruder(&mut self, place: Vec2) -> Option<(Hit, f32)> {
        let mut deepest = None::<(Hit, f32)>;
        self.for_each(place, place, &mut |around, obstacle| {
            let body = usize::from(obstacle.body);
            let is_loose =
                around.bodies[body].is_dynamic() && around.ridden.is_none_or(|it| it.0 != body);
            let [least, wanted] =
                if is_loose { [-2.0, 0.0] } else { [0.9, 1.0] }.map(|it| it * around.skin);
            if obstacle.normal.dot(place) + obstacle.offset < least {
                let manifold = around.look(obstacle, place);
                let depth = wanted - manifold.gap;
                if manifold.gap < least
                    && around.blocks(obstacle, manifold.normal)
                    && deepest.is_none_or(|it| depth > it.1)
                {
                    deepest = Some((around.hit(obstacle, &manifold, place), depth));
                }
            }
        });
        deepest
    }

    /// Whether a point beside the figure at a place is in no obstacle.
    pub fn is_free(&mut self, point: Vec2, place: Vec2) -> bool {
        let (piece, mut is_free) = (crate::geometry::Piece::point(), true);
        let pose = Pose {
            position: point,
            ..Pose::IDENTITY
        };
        let probe = Placed {
            piece: &piece,
            pool: &[],
            pose,
        };
        self.for_each(place, place, &mut |around, obstacle| {
            is_free = is_free && around.collide(obstacle, true, &probe).gap > 0.0;
        });
        is_free
    }
}
