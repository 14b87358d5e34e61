//! Whether a shape has run deep into a [barrier](super::barriers) in the latest sub-step.

use crate::broad_phase::{Bounds, Search};
use crate::geometry::{Piece, Placed};
use crate::math::{Aabb, Pose, Rotation, Vec2, max};
use crate::solver::{BodyFlags, BodyRecord, Twist};
use crate::step::collision_world::CollisionWorld;
use crate::step::search::PairSearch;
use crate::step::thresholds::{IMPACT_SPEED, MISMATCH};
use crate::store::{Pair, PairFlags};

/// Radians. A way is followed in pieces over which the link turns by about this much.
const PIECE_TURN: f32 = 0.1;
const MAX_PIECES: u32 = 24;
/// A link's contacts can sweep a body along that is this many times as heavy.
const SWEEPABLE: f32 = 30.0;

/// The way that a shape's *core* took in this sub-step. That is a square about its centre, which
/// reaches half way to its surface: the contacts see to overlap that is shallower.
pub(super) struct Way {
    shape: usize,
    /// The side of the core, in metres.
    size: f32,
    from: Vec2,
    to: Vec2,
}

/// Where a core first ran into a barrier.
pub(super) struct Crossing {
    /// Of its mechanism.
    pub root: usize,
    /// The share of the way that was done.
    fraction: f32,
    /// Out of the barrier.
    pub normal: Vec2,
    /// How far the core has gone on from there, against the barrier.
    pub beyond: Vec2,
    /// How far the barrier has gone there.
    pub carried: Vec2,
    pub restitution: f32,
    /// Whether to slow the body would only be to drag on the mechanism.
    pub is_swept_along: bool,
}

impl Way {
    #[inline(never)]
    pub fn of(world: &CollisionWorld<'_>, shape: usize) -> Self {
        let (record, points) = (&world.collider.shapes[shape], world.collider.shapes.points);
        let (body, piece) = (&world.bodies[usize::from(record.body)], &record.piece);
        let (centroid, mut size) = (piece.centroid(points), body.tolerance());
        if piece.has_area() {
            size = max(size, piece.inner_radius(points, centroid));
        }
        let [from, to] =
            [Twist::ZERO, body.motion.offset].map(|it| body.pose_at(it).to_world(centroid));
        Self {
            shape,
            size,
            from,
            to,
        }
    }

    /// Among barriers that have moved by at most `travel` metres.
    #[inline(never)]
    pub fn first_crossing(&self, world: &CollisionWorld<'_>, travel: f32) -> Option<Crossing> {
        let proxies = &*world.broad_phase.proxies;
        // A link that has swept past the core lies beyond it by no more than it has moved.
        let bounds = Aabb::new(self.from, self.to).grown(self.size + travel);
        let search = Search::new(world.broad_phase.levels, proxies, Bounds::around(bounds));
        let (mut search, mut first) = (PairSearch::within(self.shape, search), None::<Crossing>);
        while let Some(pair) = search.next(&world.collider, world.bodies.records, proxies) {
            if let Some(crossing) = self.cross(world, &pair)
                && first
                    .as_ref()
                    .is_none_or(|it| crossing.fraction < it.fraction)
            {
                first = Some(crossing);
            }
        }
        first
    }

    /// Follows the way in the frame of the other body of a pair, if that is a barrier.
    ///
    /// Each point of the link is taken to move in a straight line. Unlike turning, that keeps the
    /// joints closed all the way, so nothing slips between two links.
    #[inline(never)]
    fn cross(&self, world: &CollisionWorld<'_>, pair: &Pair) -> Option<Crossing> {
        let side = usize::from(usize::from(pair.key.shapes[0]) == self.shape);
        let bodies = pair.key.bodies_in(world.bodies.records);
        let (link, body) = (bodies[side], bodies[1 - side]);
        let is_own = body.is_jointed() && body.root == link.root;
        let goes_along = goes_along(body, &world.bodies[link.root.into()]);
        // Then a link's contacts are enough to sweep it aside, unless the link is far too light for that.
        let needs_no_joints = goes_along && link.mass > body.mass / SWEEPABLE;
        if !link.is_barrier() || !link.is(BodyFlags::GUARDED) || is_own || needs_no_joints {
            return None;
        }
        // A far heavier link is not to be stopped by it either.
        let is_swept_along = goes_along || link.mass > MISMATCH * body.mass;
        let [start, end] = [Twist::ZERO, link.motion.offset].map(|it| link.pose_at(it));
        let local = |share: f32| {
            let between = |from: Vec2, to: Vec2| from + (to - from) * share;
            let axis = between(start.rotation.x_axis(), end.rotation.x_axis());
            let arm = between(self.from - start.position, self.to - end.position);
            Vec2::new(axis.dot(arm), axis.cross(arm)) * (1.0 / max(axis.length_squared(), 1e-3))
        };
        let shapes = &world.collider.shapes;
        let barrier = shapes[pair.key.shape_indices()[side]].placed(shapes.points, Pose::IDENTITY);
        let core = &Piece::upright(Vec2::new(self.size, self.size));
        let pieces =
            ((link.motion.offset.angular.abs() / PIECE_TURN) as u32).min(MAX_PIECES - 1) + 1;
        let (done, touch, place) = (0..pieces).find_map(|done| {
            let [position, to] = [done, done + 1].map(|it| local(it as f32 / pieces as f32));
            let pose = Pose {
                position,
                rotation: Rotation::IDENTITY,
            };
            let touch = Placed {
                piece: core,
                pool: &[],
                pose,
            }
            .cast(to - position, &barrier)?;
            Some((done, touch, position + (to - position) * touch.fraction))
        })?;
        let (normal, place_now) = (end.rotation.rotate(touch.normal), end.to_world(place));
        let blocks = || world.moving_pair(pair).blocks(normal * [1.0, -1.0][side]);
        (!pair.is(PairFlags::WATCHED) || blocks()).then(|| Crossing {
            root: link.root.into(),
            fraction: (done as f32 + touch.fraction) / pieces as f32,
            normal,
            restitution: world.mixture(pair).restitution,
            is_swept_along,
            beyond: self.to - place_now,
            carried: place_now - start.to_world(place),
        })
    }
}

/// Whether a body only goes along with a far heavier `root`, as on a wrecking ball's chain.
fn goes_along(body: &BodyRecord, root: &BodyRecord) -> bool {
    let [speed, swing] = [body, root].map(|it| it.motion.velocity.linear.length_bound());
    root.mass > MISMATCH * body.mass && swing > IMPACT_SPEED && MISMATCH * swing > speed
}
