//! Which part of the world is shown.

use tumblebox::{Aabb, Vec2, World};
use tumblebox_experiment::plan::{BodyKind, Experiment as Plan, Number};

/// The space around the bodies, as a share of the view's longer side.
const MARGIN: f32 = 0.12;
/// How far a view that fits everything grows after the bodies, in its first longer sides.
const MOST_GROWTH: f32 = 2.0;
/// A view that is given only one side is at most this share of that the other way.
const USUAL_SHAPE: f32 = 0.75;

pub struct Framing {
    home: Aabb,
    pub view: Aabb,
    grows: bool,
}

impl Framing {
    pub fn new(plan: &Plan, world: &World, settings: &[f32]) -> Self {
        let all = everything(world);
        // A formula can divide by a setting that is zero.
        let side = |given: Option<Number>| {
            let side = given?.get(settings);
            (side.is_finite() && side > 0.0).then_some(side)
        };
        let center = (plan.view.center).map(|center| center.get(settings));
        let center = center.filter(|center| center.is_finite());
        let sides = (side(plan.view.width), side(plan.view.height));
        let grows = center.is_none() && sides == (None, None) && plan.view.follow.is_none();

        let center = center.unwrap_or(all.center());
        let needed = all
            .union(Aabb::new(center * 2.0 - all.min, center * 2.0 - all.max))
            .size();
        let size = match sides {
            (Some(width), Some(height)) => Vec2::new(width, height),
            (Some(width), None) => Vec2::new(width, needed.y.min(USUAL_SHAPE * width)),
            (None, Some(height)) => Vec2::new(needed.x.min(USUAL_SHAPE * height), height),
            (None, None) => needed,
        };
        let home = around(center, size);
        let mut framing = Self {
            home,
            view: home,
            grows,
        };
        framing.follow(plan, world);
        framing
    }

    /// The view at the start.
    pub fn home(&self) -> Aabb {
        self.home
    }

    pub fn follow(&mut self, plan: &Plan, world: &World) {
        if let Some(body) = plan.view.follow.and_then(|index| world.bodies().nth(index)) {
            self.view = around(body.center_of_mass(), self.home.size());
        } else if self.grows {
            let side = longer_side(self.home);
            let limit = self.home.grown(MOST_GROWTH * side);
            for shape in (world.shapes()).filter(|shape| shape.body().kind() != BodyKind::Fixed) {
                let wanted = shape.bounds().grown(0.5 * MARGIN * side);
                if limit.union(wanted) == limit {
                    self.view = self.view.union(wanted);
                }
            }
        }
    }
}

/// All shapes and joints, with a margin.
fn everything(world: &World) -> Aabb {
    let anchors = world.joints().flat_map(|joint| joint.anchors());
    let parts = (world.shapes().map(|shape| shape.bounds()))
        .chain(anchors.map(|anchor| Aabb::new(anchor, anchor)));
    let all = (parts.reduce(Aabb::union)).unwrap_or(around(Vec2::ZERO, Vec2::new(1.0, 1.0)));
    all.grown(MARGIN * longer_side(all))
}

fn around(center: Vec2, size: Vec2) -> Aabb {
    Aabb::new(center - size * 0.5, center + size * 0.5)
}

pub fn longer_side(area: Aabb) -> f32 {
    area.size().x.max(area.size().y)
}
