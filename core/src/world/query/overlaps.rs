//! Asking what is at a place.

use super::{QueryFilter, Runs, check_point, check_pose, unturned};
use crate::geometry::{Piece, Probe};
use crate::{Aabb, Error, Pose, Shape, ShapeRef, Vec2, World};

impl World<'_> {
    /// The shapes that contain a point, in no particular order. Here and in the other overlap queries, a
    /// tile map comes as its [cells](ShapeRef::cell), and a chain or a concave shape as its pieces.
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
    /// no particular order.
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
    /// order.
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
        let probe = Probe::new(shape.query_outline()?, check_pose(pose)?)?;
        let world: &'w World<'w> = self;
        let near = world.shapes_near(probe.bounds(), filter);
        Ok(near.filter(move |shape| probe.overlaps(&shape.placed(&mut None))))
    }

    fn overlap_upright(
        &self,
        center: Vec2,
        size: Vec2,
        filter: QueryFilter,
    ) -> impl Iterator<Item = ShapeRef<'_>> {
        let piece = Piece::upright(size);
        self.shapes_near(unturned(&piece, center).bounds(), filter)
            .filter(move |shape| unturned(&piece, center).overlaps(&shape.placed(&mut None)))
    }

    fn shapes_near(&self, bounds: Aabb, filter: QueryFilter) -> impl Iterator<Item = ShapeRef<'_>> {
        self.candidates(bounds, filter, Runs::CellByCell)
            .map(|index| self.shape_at(index))
    }
}
