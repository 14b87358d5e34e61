//! What a body's shapes make of it: mass, centre, inertia and size.

use super::{Store, shape_ring};
use crate::BodyKind;
use crate::limits::MIN_MASS;
use crate::math::{Pose, Vec2, max, min};
use crate::solver::BodyFlags;

/// Kilograms, for a dynamic body whose shapes weigh nothing.
const DEFAULT_MASS: f32 = 1.0;
/// Metres. A body with no extent turns as if it reached this far.
const DEFAULT_REACH: f32 = 0.1;
/// A body's tolerance, as a share of its size.
const TOLERANCE_SHARE: f32 = 0.02;
/// The most that its tolerance may be, as a share of the depth of a shape's centre. That keeps
/// the centre on its own side of a wall, however thin the shape.
const THICKNESS_SHARE: f32 = 0.25;

impl Store<'_> {
    /// Works out all that follows from the shapes of a body that can move. Its frame stays where it
    /// is, and its contacts and joints start from no impulse. Whoever calls this must disturb it.
    #[inline(never)]
    pub fn weigh(&mut self, index: usize) {
        // What held the old mass up would throw a lighter one.
        self.forget_impulses(index);
        let body = &mut self.bodies[index];
        let (last, pool) = (body.last_shape, self.shapes.points);
        let is_dynamic = body.kind() == BodyKind::Dynamic;
        // The heaviest body of a mechanism is its root.
        self.state.are_joints_rearranged |= body.is_jointed();
        let shapes = || shape_ring(self.shapes.records, last).map(|shape| &self.shapes[shape]);

        let (mut mass, mut centroid, mut inertia) = (0.0, Vec2::ZERO, 0.0);
        let mut thinnest = f32::MAX;
        for shape in shapes() {
            let part = shape.piece.mass_data(pool);
            if part.area > 0.0 {
                thinnest = min(thinnest, shape.piece.inner_radius(pool, part.centroid));
            }
            let part_mass = shape.density * part.area;
            if part_mass > 0.0 {
                // The parallel-axis theorem, for the sum so far and one more part.
                let (offset, share) = (part.centroid - centroid, part_mass / (mass + part_mass));
                inertia += shape.density * part.inertia + mass * share * offset.length_squared();
                centroid += offset * share;
                mass += part_mass;
            }
        }

        let is_given = !is_dynamic || body.is(BodyFlags::GIVEN_CENTER);
        body.move_center(if is_given {
            body.local_center
        } else {
            centroid
        });

        let (mut lever, mut reach) = (0.0, 0.0);
        for shape in shapes() {
            let size = shape.placed(pool, Pose::IDENTITY).bounds().size();
            let shape_lever = shape.piece.lever(pool, body.local_center);
            lever = max(lever, shape_lever);
            reach = max(reach, max(shape_lever, 0.5 * max(size.x, size.y)));
        }
        if reach == 0.0 {
            reach = DEFAULT_REACH;
        }
        body.lever = lever;
        body.set_tolerance(min(TOLERANCE_SHARE * reach, THICKNESS_SHARE * thinnest));

        if is_dynamic {
            let has_mass = mass > 0.0 && inertia > 0.0;
            if !body.is(BodyFlags::GIVEN_MASS) {
                body.mass = if has_mass {
                    max(mass, MIN_MASS)
                } else {
                    DEFAULT_MASS
                };
            }
            if !body.is(BodyFlags::GIVEN_INERTIA) {
                let per_kilogram = if has_mass {
                    inertia / mass
                } else {
                    reach * reach / 3.0
                };
                body.inertia = body.mass * per_kilogram;
            }
        }
        body.invert_mass();
    }
}
