//! Asking what is at a place, or in the way.

use super::{ShapeRef, World};
use crate::error::{vector_within, within};
use crate::geometry::{Piece, Placed, Probe, Touch};
use crate::limits::MAX_DISTANCE;
use crate::math::{max, min};
use crate::store::ShapeFlags;
use crate::{Aabb, BodyId, Error, Pose, Rotation, Shape, ShapeId, Vec2};

/// Metres by which a cast shape stops short, so that it can slide along what it met.
const CLEARANCE: f32 = 0.0005;
/// How much longer each stretch of a cast is than the last, so that an empty way is soon searched.
const STRIDE_GROWTH: f32 = 1.5;

/// Which shapes a query may find. By default: all but sensors.
///
/// Queries see the true outlines, without [`skin`](crate::Settings::skin), and one-way platforms
/// from both sides.
///
/// ```
/// # use tumblebox::{Body, QueryFilter, Shape, World};
/// # let mut buffer = [0; 1024];
/// # let mut world = World::new(&mut buffer);
/// const SCENERY: u32 = 1 << 1;
/// let player = world.add_body(Body::dynamic(), &[Shape::square(1.0)])?;
/// for filter in [QueryFilter::new().ignore(player), QueryFilter::new().mask(SCENERY)] {
///     assert_eq!(world.overlap_point((0.0, 0.0), filter)?.count(), 0);
/// }
/// # Ok::<(), tumblebox::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct QueryFilter {
    mask: u32,
    ignored: Option<BodyId>,
    finds_sensors: bool,
}

impl QueryFilter {
    /// Finds every shape that lies on any layer and is not a sensor.
    pub const fn new() -> Self {
        Self {
            mask: u32::MAX,
            ignored: None,
            finds_sensors: false,
        }
    }

    /// Finds only shapes that lie on one of these [`layers`](Shape::layers).
    pub const fn mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Skips the shapes of one body, such as the one that asks. It may have been removed since.
    pub const fn ignore(mut self, body: BodyId) -> Self {
        self.ignored = Some(body);
        self
    }

    /// Finds sensors too.
    #[cfg(feature = "events")]
    pub const fn with_sensors(mut self) -> Self {
        self.finds_sensors = true;
        self
    }

    fn accepts(&self, shape: &ShapeRef) -> bool {
        shape.layers() & self.mask != 0
            && (self.finds_sensors || !shape.record.is(ShapeFlags::SENSOR))
            && self.ignored.is_none_or(|body| body != shape.body().id())
    }
}

impl Default for QueryFilter {
    fn default() -> Self {
        Self::new()
    }
}

/// The first thing that a ray or a cast shape meets.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub struct CastHit {
    /// The shape that was met.
    pub shape: ShapeId,
    /// Its body.
    pub body: BodyId,
    /// Where it was met, in the world.
    pub point: Vec2,
    /// The unit direction out of its surface there.
    pub normal: Vec2,
    /// The share of the travel that is free, from 0 to 1.
    pub fraction: f32,
}

impl World<'_> {
    /// The shapes that contain a point, in no particular order.
    ///
    /// ```
    /// # use tumblebox::{Body, QueryFilter, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// let lid = world.add_body(Body::dynamic().at((2.0, 1.0)), &[Shape::square(0.5)])?;
    /// let picked = world.overlap_point((2.1, 1.2), QueryFilter::new())?.next();
    /// assert_eq!(picked.map(|shape| shape.body().id()), Some(lid));
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn overlap_point(
        &self,
        point: impl Into<Vec2>,
        filter: QueryFilter,
    ) -> Result<impl Iterator<Item = ShapeRef<'_>>, Error> {
        let point = check_point(point.into())?;
        Ok(self.overlap_upright(point, Vec2::ZERO, filter))
    }

    /// The shapes whose outlines, not merely their bounds, reach into an upright box. They come in
    /// no particular order, and a chain comes once for each segment that does.
    ///
    /// ```
    /// # use tumblebox::{Aabb, Body, QueryFilter, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// world.add_body(Body::dynamic().at((2.2, 1.0)), &[Shape::square(0.5)])?;
    /// let goal = Aabb::new((0.0, 0.0), (2.0, 2.0));
    /// assert_eq!(world.overlap_aabb(goal, QueryFilter::new())?.count(), 1);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn overlap_aabb(
        &self,
        area: Aabb,
        filter: QueryFilter,
    ) -> Result<impl Iterator<Item = ShapeRef<'_>>, Error> {
        let area = Aabb::new(check_point(area.min)?, check_point(area.max)?);
        Ok(self.overlap_upright(area.center(), area.size(), filter))
    }

    /// The shapes that `shape` would overlap on a body at `pose`. They come in no particular
    /// order, and a chain comes once for each segment that is overlapped.
    ///
    /// Only the outline of `shape` counts. It may have up to
    /// [`MAX_QUERY_SIDES`](crate::limits::MAX_QUERY_SIDES) sides.
    ///
    /// ```
    /// # use tumblebox::{Body, Pose, QueryFilter, Shape, World};
    /// # let mut buffer = [0; 1024];
    /// # let mut world = World::new(&mut buffer);
    /// world.add_body(Body::fixed(), &[Shape::square(1.0)])?;
    /// let is_free = |angle| -> Result<bool, tumblebox::Error> {
    ///     let (shape, pose) = (Shape::square(1.0), Pose::new((1.1, 0.0), angle));
    ///     Ok(world.overlap_shape(&shape, pose, QueryFilter::new())?.next().is_none())
    /// };
    /// assert!(is_free(0.0)? && !is_free(0.7)?);
    /// # Ok::<(), tumblebox::Error>(())
    /// ```
    pub fn overlap_shape<'w>(
        &'w self,
        shape: &Shape<'_>,
        pose: Pose,
        filter: QueryFilter,
    ) -> Result<impl Iterator<Item = ShapeRef<'w>> + use<'w>, Error> {
        let probe = Probe::new(&shape.outline, check_pose(pose)?)?;
        let world: &'w World<'w> = self;
        let near = world.candidates(probe.bounds(), filter);
        Ok(near.filter(move |shape| probe.overlaps(&shape.placed())))
    }

    /// The first shape on the way from `origin` to `origin + travel`. Shapes that the ray starts
    /// inside are passed through.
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
        let (origin, travel) = (check_point(origin.into())?, check_travel(travel.into())?);
        let point = Piece::point();
        let ray = unturned(&point, origin);
        Ok(self.first_hit(ray.bounds(), travel, filter, |target| {
            ray.cast(travel, target).filter(|touch| !touch.began_inside)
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
            Probe::new(&shape.outline, check_pose(pose)?)?,
            check_travel(travel.into())?,
        );
        let hit = self.first_hit(probe.bounds(), travel, filter, |target| {
            probe.cast(travel, target)
        });
        Ok(hit.map(|hit| CastHit {
            fraction: max(hit.fraction - CLEARANCE / travel.length(), 0.0),
            ..hit
        }))
    }

    fn candidates(&self, bounds: Aabb, filter: QueryFilter) -> impl Iterator<Item = ShapeRef<'_>> {
        self.shapes_near(bounds)
            .filter(move |shape| filter.accepts(shape))
    }

    fn overlap_upright(
        &self,
        center: Vec2,
        size: Vec2,
        filter: QueryFilter,
    ) -> impl Iterator<Item = ShapeRef<'_>> {
        let piece = Piece::upright(size);
        self.candidates(unturned(&piece, center).bounds(), filter)
            .filter(move |shape| unturned(&piece, center).overlaps(&shape.placed()))
    }

    /// Searches the way of what starts in `bounds` one stretch at a time, up to the first hit.
    fn first_hit(
        &self,
        bounds: Aabb,
        travel: Vec2,
        filter: QueryFilter,
        cast: impl Fn(&Placed) -> Option<Touch>,
    ) -> Option<CastHit> {
        let width = max(
            self.books.levels.finest_width(),
            bounds.size().length_bound(),
        );
        let (mut done, mut stride) = (0.0, width / travel.length_bound());
        let mut first = None::<CastHit>;
        while done < first.map_or(1.0, |hit| hit.fraction) {
            let end = min(done + stride, 1.0);
            let [from, to] = [done, end].map(|share| Aabb {
                min: bounds.min + travel * share,
                max: bounds.max + travel * share,
            });
            for shape in self.candidates(from.union(to), filter) {
                // Of shapes met at once the oldest counts, wherever the broad phase keeps them.
                if let Some(touch) = cast(&shape.placed())
                    && first
                        .is_none_or(|hit| (touch.fraction, shape.id()) < (hit.fraction, hit.shape))
                {
                    first = Some(CastHit {
                        shape: shape.id(),
                        body: shape.body().id(),
                        point: touch.point,
                        normal: touch.normal,
                        fraction: touch.fraction,
                    });
                }
            }
            (done, stride) = (end, stride * STRIDE_GROWTH);
        }
        first
    }
}

fn unturned(piece: &Piece, position: Vec2) -> Placed<'_> {
    let rotation = Rotation::IDENTITY;
    Placed {
        piece,
        pool: &[],
        pose: Pose { position, rotation },
    }
}

fn check_point(point: Vec2) -> Result<Vec2, Error> {
    vector_within("query position", point, MAX_DISTANCE)
}

fn check_travel(travel: Vec2) -> Result<Vec2, Error> {
    vector_within("query travel", travel, 2.0 * MAX_DISTANCE)
}

fn check_pose(pose: Pose) -> Result<Pose, Error> {
    check_point(pose.position)?;
    within("cosine of the query's angle", pose.rotation.cos, 1.001)?;
    Ok(pose)
}
