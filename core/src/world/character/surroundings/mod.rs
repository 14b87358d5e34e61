//! What lies around a character.
//!
//! Each obstacle is convex, so a plane that once parted it from the figure stays true. Those planes are
//! kept, and an obstacle is collided again only when the figure reaches its plane. Places count from
//! where the figure's body began the tick.

mod sweep;

pub(super) use sweep::Hit;

use super::Surface;
use crate::geometry::{Manifold, Placed, RunScratch, collide_outlined};
use crate::solver::{BodyFlags, BodyRecord};
use crate::store::{ShapeFlags, ShapeRecord, Shapes};
use crate::world::query::Runs;
use crate::{Aabb, Pose, Vec2, World};

/// How many obstacles keep their planes. Any others are found and bounded again for each sweep.
const KEPT: usize = 8;

#[derive(Clone, Copy, Default)]
pub(super) struct Obstacle {
    /// Of a shape, or of a run's first cell.
    index: u16,
    body: u16,
    is_one_way: bool,
    /// With the figure at a place, the gap is at least `normal · place + offset`.
    normal: Vec2,
    offset: f32,
}

pub(super) struct Surroundings<'w> {
    world: &'w World<'w>,
    pub shapes: Shapes<'w>,
    pub bodies: &'w [BodyRecord],
    pub figure: &'w ShapeRecord,
    /// Where its body began.
    pub start: Pose,
    /// The figure's bounds there.
    bounds: Aabb,
    /// In metres.
    pub skin: f32,
    drops_through: bool,
    /// For how many seconds kinematic obstacles have gone on.
    ahead: f32,
    /// The dynamic body that it stands on, and how far that is taken to have gone.
    ridden: Option<(usize, Vec2)>,
    /// The places for which all obstacles are known.
    covered: Aabb,
    kept: [Obstacle; KEPT],
    /// How many there are, kept or not.
    count: usize,
}

impl<'w> Surroundings<'w> {
    /// None are known until they are [gathered](Self::gather).
    #[inline(always)]
    pub fn new(
        world: &'w World<'w>,
        shapes: Shapes<'w>,
        figure: usize,
        drops_through: bool,
    ) -> Self {
        let (bodies, figure) = (world.arena.all::<BodyRecord>(), &shapes.records[figure]);
        let body = &bodies[usize::from(figure.body)];
        let start = body.pose();
        let unmoved = Pose {
            position: Vec2::ZERO,
            ..start
        };
        Self {
            world,
            shapes,
            bodies,
            figure,
            start,
            bounds: figure.placed(shapes.points, unmoved).bounds(),
            skin: body.tolerance() + 2.0 * world.state.settings.skin,
            drops_through,
            ahead: 0.0,
            ridden: None,
            covered: Aabb::default(),
            kept: Default::default(),
            count: 0,
        }
    }

    /// From here on, what is kinematic lies where it will after so many seconds.
    pub fn look_ahead(&mut self, seconds: f32, ridden: Option<(usize, Vec2)>) {
        (self.ahead, self.ridden) = (seconds, ridden);
        for obstacle in self.kept.iter_mut().take(self.count) {
            if self.bodies[usize::from(obstacle.body)].is(BodyFlags::AWAKE) {
                (obstacle.normal, obstacle.offset) = (Vec2::ZERO, f32::MIN);
            }
        }
    }

    pub fn figure_at(&self, position: Vec2) -> Placed<'w> {
        self.figure.placed(
            self.shapes.points,
            Pose {
                position,
                ..self.start
            },
        )
    }

    #[inline(never)]
    fn pose_of(&self, body: usize, is_ahead: bool) -> Pose {
        let record = &self.bodies[body];
        let mut offset = record.motion.offset;
        if is_ahead && record.is(BodyFlags::KINEMATIC) {
            offset += record.motion.velocity * self.ahead;
        } else if let Some((_, way)) = self.ridden.filter(|it| is_ahead && it.0 == body) {
            offset.linear += way;
        }
        let mut pose = if offset.is_zero() {
            record.frame_about(record.base)
        } else {
            record.pose_at(offset)
        };
        pose.position -= self.start.position;
        pose
    }

    fn placed<'s>(
        &'s self,
        obstacle: &Obstacle,
        is_ahead: bool,
        scratch: &'s mut RunScratch,
    ) -> Placed<'s> {
        self.shapes.placed(
            obstacle.index.into(),
            self.pose_of(obstacle.body.into(), is_ahead),
            scratch,
        )
    }

    #[inline(never)]
    fn collide(&self, obstacle: &Obstacle, is_ahead: bool, other: &Placed) -> Manifold {
        let scratch = &mut None;
        let mut placed = self.placed(obstacle, is_ahead, scratch);
        let lone = placed.without_ghosts();
        placed.piece = &lone;
        collide_outlined(&placed, other, f32::MAX, 0.0)
    }

    /// Collides an obstacle with the figure at a place, and keeps the plane between them.
    fn look(&self, obstacle: &mut Obstacle, place: Vec2) -> Manifold {
        let manifold = self.collide(obstacle, true, &self.figure_at(place));
        (obstacle.normal, obstacle.offset) =
            (manifold.normal, manifold.gap - manifold.normal.dot(place));
        manifold
    }

    /// The indices of all that the figure can meet at the covered places.
    fn search(&self) -> impl Iterator<Item = usize> + use<'w> {
        let reach = Aabb {
            min: self.bounds.min + self.covered.min,
            max: self.bounds.max + self.covered.max,
        };
        self.world.parts_near(
            reach.grown(self.skin).shifted(self.start.position),
            Runs::Whole,
        )
    }

    /// With the plane that parts the two bounds best.
    #[inline(never)]
    fn obstacle(&self, index: usize) -> Option<Obstacle> {
        let shape = self.shapes.record(index);
        let is_solid = shape.body != self.figure.body
            && shape.accepts(self.figure)
            && !shape.is(ShapeFlags::SENSOR);
        if !is_solid || self.bodies[usize::from(shape.body)].is_disabled() {
            return None;
        }
        let mut obstacle = Obstacle {
            index: index as u16,
            body: shape.body,
            is_one_way: self.shapes.is(index, ShapeFlags::ONE_WAY),
            normal: Vec2::Y,
            offset: f32::MIN,
        };
        let bounds = self.placed(&obstacle, true, &mut None).bounds();
        let (after, before) = (self.bounds.min - bounds.max, bounds.min - self.bounds.max);
        for (normal, gap) in [
            (Vec2::Y, after.y),
            (Vec2::X, after.x),
            (-Vec2::X, before.x),
            (-Vec2::Y, before.y),
        ] {
            if gap > obstacle.offset {
                (obstacle.normal, obstacle.offset) = (normal, gap);
            }
        }
        // A one-way platform that the figure began the tick in is one that it is passing through.
        let is_passing = || {
            obstacle.offset < 0.0
                && self
                    .collide(&obstacle, false, &self.figure_at(Vec2::ZERO))
                    .gap
                    < -0.25 * self.skin
        };
        (!obstacle.is_one_way || !is_passing()).then_some(obstacle)
    }

    /// Finds the obstacles for these places, and for a floor beneath them.
    #[inline(never)]
    pub fn gather(&mut self, places: Aabb) {
        self.covered = places.grown(4.0 * self.skin + 0.5 * places.size().length_bound());
        self.count = 0;
        for index in self.search() {
            if let Some(obstacle) = self.obstacle(index) {
                _ = self.kept.get_mut(self.count).map(|room| *room = obstacle);
                self.count += 1;
            }
        }
    }

    /// Visits all that the figure can meet between two places.
    #[inline(never)]
    fn for_each(&mut self, from: Vec2, to: Vec2, visit: &mut dyn FnMut(&Self, &mut Obstacle)) {
        let places = Aabb::new(from, to);
        if self.covered.union(places) != self.covered {
            self.gather(places);
        }
        for place in 0..self.count.min(KEPT) {
            let mut obstacle = self.kept[place];
            visit(self, &mut obstacle);
            self.kept[place] = obstacle;
        }
        if self.count > KEPT {
            self.search()
                .filter_map(|index| self.obstacle(index))
                .skip(KEPT)
                .for_each(|mut obstacle| visit(self, &mut obstacle));
        }
    }

    pub fn surface(&self, hit: &Hit) -> Surface {
        let is_cell = self.shapes.is_cell(hit.index);
        Surface {
            body: self.world.body_at(hit.body).id(),
            shape: self.shapes.id(hit.index),
            cell: is_cell
                .then(|| {
                    self.shapes
                        .cell_near(hit.index, self.pose_of(hit.body, true), hit.point())
                })
                .flatten(),
            point: self.start.position + hit.point(),
            normal: hit.normal,
            material: self.shapes.material(hit.index),
        }
    }
}
