//! The turns that only ask.

use tumblebox::{Aabb, CastHit, Pose, QueryFilter, ShapeId, ShapeRef};

use super::Game;

impl Game<'_> {
    pub(super) fn query(&mut self) -> Option<()> {
        let (place, other, points) = (
            self.choose.vector(3.0),
            self.choose.vector(3.0),
            self.choose.points(),
        );
        let (shape, pose) = (
            self.choose.shape(&points),
            Pose::new(place, self.choose.signed(4.0)),
        );
        let mut filter = self.choose.maybe(4, QueryFilter::new(), |filter, choose| {
            filter.mask(choose.byte().into())
        });
        filter = self
            .choose
            .maybe(2, filter, |filter, _| filter.with_sensors());
        if let Some(body) = self.pick_body() {
            filter = filter.ignore(body.id);
        }

        filter = self
            .choose
            .maybe(2, filter, |filter, _| filter.respect_one_way());

        let query = self.choose.below(8);
        let found = self.call(true, |world| {
            Ok(match query {
                0 => ids(world.overlap_point(place, filter)?),
                1 => ids(world.overlap_aabb(Aabb::new(place, other), filter)?),
                2 => ids(world.overlap_shape(&shape, pose, filter)?),
                3 => hit_id(world.cast_ray(place, other, filter)?),
                4 => hit_id(world.cast_shape(&shape, pose, other, filter)?),
                5 => world
                    .cast_ray_all(place, other, filter)?
                    .flat_map(|hit| hit_id(Some(hit)))
                    .collect(),
                6 => {
                    let contacts = world.bodies().flat_map(|body| body.contacts());
                    contacts
                        .inspect(|it| {
                            assert!(it.point.is_finite() && it.force.is_finite(), "{it:?}")
                        })
                        .map(|it| it.other_shape)
                        .collect()
                }
                _ => {
                    assert!(world.deepest_overlap().is_finite());
                    Vec::new()
                }
            })
        })?;
        let live = self.model.shapes.ids();
        assert!(found.iter().all(|shape| live.contains(shape)), "{found:?}");
        Some(())
    }
}

fn ids<'w>(shapes: impl Iterator<Item = ShapeRef<'w>>) -> Vec<ShapeId> {
    shapes.map(|shape| shape.id()).collect()
}

fn hit_id(hit: Option<CastHit>) -> Vec<ShapeId> {
    let is_sound = |hit: CastHit| {
        (0.0..=1.0).contains(&hit.fraction) && hit.point.is_finite() && hit.normal.is_finite()
    };
    assert!(hit.is_none_or(is_sound), "{hit:?}");
    hit.iter().map(|hit| hit.shape).collect()
}
