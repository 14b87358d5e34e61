//! Asking what is in the way.

use super::{QueryFilter, Runs, check_point, check_pose, check_travel, unturned};
use crate::geometry::{Piece, Placed, Probe, RunScratch, Touch};
use crate::math::{max, min};
use crate::store::Shapes;
use crate::{BodyId, Cell, Error, Pose, Shape, ShapeId, Vec2, World};

/// Metres by which a cast shape stops short, so that it can slide along what it met.
const CLEARANCE: f32 = 0.0005;
/// How much longer each stretch of a cast is than the last, so that an empty way is soon searched.
const STRIDE_GROWTH: f32 = 1.5;

/// The first thing that a ray or a cast shape meets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct CastHit {
    /// The shape that was met.
    pub shape: ShapeId,
    /// Its body.
    pub body: BodyId,
    /// If the shape is a tile map: the cell.
    pub cell: Option<Cell>,
    /// Where it was met, in the world.
    pub point: Vec2,
    /// The unit direction out of its surface there.
    pub normal: Vec2,
    /// The share of the travel that is free, from 0 to 1.
    pub fraction: f32,
}

impl World<'_> {
    /// The first shape on the way from `origin` to `origin + travel`. Shapes that the ray starts
    /// inside are passed through.
    ///
    /// No ray or cast hits a seam: the side of a shape that lies flush against another of the same body,
    /// or against another that is not dynamic if it is not either.
    ///
    /// ```
    /// # use tumblebox::{Body, QueryFilter, Shape, Vec2, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// world.add_body(Body::fixed().at((0.0, -0.5)), &[Shape::rectangle(10.0, 1.0)])?;
    /// let hit = world.cast_ray((1.0, 2.0), (0.0, -8.0), QueryFilter::new())?.unwrap();
    /// assert_eq!((hit.point, hit.normal, hit.fraction), (Vec2::X, Vec2::Y, 0.25));
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn cast_ray(
        &self,
        origin: impl Into<Vec2>,
        travel: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<Option<CastHit>, Error> {
        Ok(self.cast_ray_all(origin, travel, filter)?.next())
    }

    /// Every shape that a ray enters, nearest first. Each is sought only when it is asked for.
    ///
    /// ```
    /// # use tumblebox::{Body, QueryFilter, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// for x in [3.0, 1.0, 2.0] {
    ///     world.add_body(Body::dynamic().at((x, 0.0)), &[Shape::square(0.5)])?;
    /// }
    /// let pierced = world.cast_ray_all((0.0, 0.0), (4.0, 0.0), QueryFilter::new())?;
    /// assert!(pierced.map(|hit| hit.point.x).eq([0.75, 1.75, 2.75]));
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn cast_ray_all(
        &self,
        origin: impl Into<Vec2>,
        travel: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<impl Iterator<Item = CastHit>, Error> {
        let (origin, travel) = (check_point(origin.into())?, check_travel(travel.into())?);
        let mut last = None::<(Rank, CastHit)>;
        Ok(core::iter::from_fn(move || {
            let point = Piece::point();
            let (ray, before) = (
                Cast::new(self, unturned(&point, origin), travel, filter, true),
                last,
            );
            loop {
                let (rank, hit) = ray.first_hit(last.map(|(rank, _)| rank))?;
                last = Some((rank, hit));
                // Where two pieces of a shape meet, the ray enters both at once.
                let is_repeat = |(_, before): (Rank, CastHit)| {
                    before.shape == hit.shape
                        && (hit.point - before.point).length_bound() < CLEARANCE
                };
                if !before.is_some_and(is_repeat) {
                    return Some(hit);
                }
            }
        }))
    }

    /// The first shape that `shape` meets as it slides by `travel` from `pose`, without turning.
    ///
    /// The hit's `fraction` stops it half a millimetre short, so it can be cast again from there.
    /// What it overlaps from the start is a hit, at fraction 0, only if the travel leads deeper.
    /// Only the outline of `shape` counts. It may have up to
    /// [`MAX_QUERY_SIDES`](crate::limits::MAX_QUERY_SIDES) sides.
    ///
    /// ```
    /// # use tumblebox::{Body, Pose, QueryFilter, Shape, Vec2, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// world.add_body(Body::fixed().at((0.0, -0.5)), &[Shape::rectangle(10.0, 1.0)])?;
    /// let (start, fall) = (Pose::new((0.0, 3.0), 0.0), Vec2::new(0.0, -5.0));
    /// let hit = world.cast_shape(&Shape::square(1.0), start, fall, QueryFilter::new())?.unwrap();
    /// let landing = start.position + fall * hit.fraction;
    /// assert!((landing.y - 0.5).abs() < 0.001);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn cast_shape(
        &self,
        shape: &Shape<'_>,
        pose: Pose,
        travel: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<Option<CastHit>, Error> {
        let (probe, travel) = (
            Probe::new(shape.query_outline()?, check_pose(pose)?)?,
            check_travel(travel.into())?,
        );
        let hits =
            probe.each(|piece| Cast::new(self, piece, travel, filter, false).first_hit(None));
        let hit = hits
            .flatten()
            .reduce(|first, hit| if hit.0 < first.0 { hit } else { first });
        Ok(hit.map(|(_, hit)| CastHit {
            fraction: max(hit.fraction - CLEARANCE / travel.length(), 0.0),
            ..hit
        }))
    }
}

/// A piece on its way through a world.
#[derive(Clone, Copy)]
struct Cast<'c> {
    world: &'c World<'c>,
    shapes: Shapes<'c>,
    mover: Placed<'c>,
    travel: Vec2,
    filter: QueryFilter,
    is_ray: bool,
}

/// What orders hits: the share of the travel and then, wherever the broad phase keeps them, the index.
type Rank = (f32, usize);

impl<'c> Cast<'c> {
    fn new(
        world: &'c World<'c>,
        mover: Placed<'c>,
        travel: Vec2,
        filter: QueryFilter,
        is_ray: bool,
    ) -> Self {
        let shapes = world.stored_shapes();
        Self {
            world,
            shapes,
            mover,
            travel,
            filter,
            is_ray,
        }
    }

    fn placed<'s>(&'s self, index: usize, scratch: &'s mut RunScratch) -> Placed<'s> {
        self.shapes
            .placed(index, self.world.shape_at(index).body().pose(), scratch)
    }

    /// Searches the way one stretch at a time, up to the first hit that comes `after` another.
    fn first_hit(&self, after: Option<Rank>) -> Option<(Rank, CastHit)> {
        let (bounds, travel) = (self.mover.bounds(), self.travel);
        let finest = self
            .shapes
            .maps
            .iter()
            .map(|map| map.grid.size)
            .fold(self.world.books.levels.finest_width(), min);
        let mut stride = max(finest, bounds.size().length_bound()) / travel.length_bound();
        let (mut done, mut first) = (after.map_or(0.0, |rank| rank.0), None::<(Rank, Touch)>);
        loop {
            let end = min(done + stride, 1.0);
            let stretch = bounds
                .shifted(travel * done)
                .union(bounds.shifted(travel * end));
            for index in self.world.candidates(stretch, self.filter, Runs::Whole) {
                if let Some(touch) = self.mover.cast(travel, &self.placed(index, &mut None))
                    && after.is_none_or(|after| after < (touch.fraction, index))
                    && first.is_none_or(|(rank, _)| (touch.fraction, index) < rank)
                    && self.counts(index, &touch)
                {
                    first = Some(((touch.fraction, index), touch));
                }
            }
            (done, stride) = (end, stride * STRIDE_GROWTH);
            if done >= first.map_or(1.0, |(rank, _)| rank.0) {
                return first.map(|(rank, touch)| (rank, self.hit(rank.1, &touch)));
            }
        }
    }

    fn hit(&self, index: usize, touch: &Touch) -> CastHit {
        let body = self.world.shape_at(index).body();
        CastHit {
            shape: self.shapes.id(index),
            body: body.id(),
            cell: self
                .shapes
                .is_cell(index)
                .then(|| self.shapes.cell_near(index, body.pose(), touch.point))
                .flatten(),
            point: touch.point,
            normal: touch.normal,
            fraction: touch.fraction,
        }
    }

    #[inline(never)]
    fn counts(&self, index: usize, touch: &Touch) -> bool {
        let is_refused = (self.is_ray && touch.began_inside()) || self.is_let_through(index, touch);
        !is_refused && !self.is_seam(index, touch)
    }

    fn is_one_way(&self, index: usize) -> bool {
        self.filter.respects_one_way && self.shapes.is(index, crate::store::ShapeFlags::ONE_WAY)
    }

    fn is_let_through(&self, index: usize, touch: &Touch) -> bool {
        let up = || {
            self.world
                .shape_at(index)
                .body()
                .rotation()
                .rotate(self.shapes.record(index).up())
        };
        self.is_one_way(index) && !crate::step::is_landing(touch.normal, up(), touch.depth)
    }

    /// Whether a hit is on a side that lies flush against more of the same body, or of the scenery.
    fn is_seam(&self, index: usize, touch: &Touch) -> bool {
        let (scratch, point, body) = (&mut None, Piece::point(), self.world.shape_at(index).body());
        let target = self.placed(index, scratch);
        let mut mover = self.mover;
        mover.pose.position += self.travel * touch.fraction;
        let hair = 2.0 * mover.flush_length();
        let mut is_covered = [false; 2];
        for other in
            self.world
                .candidates(mover.bounds().grown(2.0 * hair), self.filter, Runs::Whole)
        {
            let (shape, scratch) = (self.world.shape_at(other), &mut None);
            let is_kin = shape.body().index == body.index
                || !(shape.body().is_dynamic() || body.is_dynamic());
            if other == index || !is_kin || shape.record.is(crate::store::ShapeFlags::SENSOR) {
                continue;
            }
            let cover = self.placed(other, scratch);
            if cover.shields(&target, &mover, self.travel) {
                return true;
            }
            if self.is_ray && !self.is_one_way(other) {
                // Both sides of the ray are looked at, so that one which skims a floor still hits a wall.
                for (is_covered, side) in is_covered.iter_mut().zip([-hair, hair]) {
                    let beside = touch.point + touch.normal.perp() * side;
                    let is_within =
                        |depth| unturned(&point, beside + touch.normal * depth).overlaps(&cover);
                    *is_covered |= is_within(hair) && !is_within(-hair);
                }
            }
        }
        is_covered == [true; 2]
    }
}
