//! What a body's shapes make of it: mass, centre, inertia and size.

use super::{BodyFlags, Given, Store, shape_list};
use crate::limits::{MAX_SPEED, MIN_MASS};
use crate::math::{Pose, Vec2, clamp, inverse_or_zero, max};

/// Kilograms, for a dynamic body whose shapes weigh nothing.
const DEFAULT_MASS: f32 = 1.0;
/// Metres. A body with no extent turns as if it reached this far.
const DEFAULT_REACH: f32 = 0.1;
/// A body's tolerance, as a share of its size.
const TOLERANCE_SHARE: f32 = 0.02;
/// Metres.
const MIN_TOLERANCE: f32 = 0.0001;
/// Metres. Overlap shows in pixels, however large the body is.
const MAX_TOLERANCE: f32 = 0.006;
/// Radians. Even a ball, whose contacts do not care, moves its anchor after turning this far.
const MAX_TURN: f32 = 0.5;

impl Store<'_> {
    /// Works out all that follows from a body's shapes. Its frame stays where it is, and its
    /// contacts and joints start from no impulse.
    #[inline(never)]
    pub fn weigh(&mut self, index: usize) {
        // What held the old mass up would throw a lighter one.
        self.forget_impulses(index);
        let (body, motion) = (&mut self.bodies[index], &mut self.motions[index]);
        let (first, pool) = (body.first_shape, self.points);
        let shapes = || shape_list(self.shapes, first).map(|shape| &self.shapes[shape]);

        let (mut mass, mut centroid, mut inertia) = (0.0, Vec2::ZERO, 0.0);
        for shape in shapes() {
            let part = shape.piece.mass_data(pool);
            let part_mass = shape.density * part.area;
            if part_mass > 0.0 {
                // The parallel-axis theorem, for the sum so far and one more part.
                let (offset, share) = (part.centroid - centroid, part_mass / (mass + part_mass));
                inertia += shape.density * part.inertia + mass * share * offset.length_squared();
                centroid += offset * share;
                mass += part_mass;
            }
        }

        body.drop_anchor(motion);
        if body.is(BodyFlags::DYNAMIC) && !body.given.contains(Given::CENTER) {
            let shift = body.anchor.rotation.rotate(centroid - body.local_center);
            body.anchor.position += shift;
            let Vec2 { x, y } = motion.velocity.at(shift);
            motion.velocity.linear = [x, y].map(|it| clamp(it, -MAX_SPEED, MAX_SPEED)).into();
            body.local_center = centroid;
        }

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
        if !body.is_fixed() {
            body.tolerance = clamp(TOLERANCE_SHARE * reach, MIN_TOLERANCE, MAX_TOLERANCE);
            body.lever = max(lever, body.tolerance / MAX_TURN);
        }

        if body.is(BodyFlags::DYNAMIC) {
            let has_mass = mass > 0.0 && inertia > 0.0;
            if !body.given.contains(Given::MASS) {
                body.mass = if has_mass {
                    max(mass, MIN_MASS)
                } else {
                    DEFAULT_MASS
                };
            }
            if !body.given.contains(Given::INERTIA) {
                let per_kilogram = if has_mass {
                    inertia / mass
                } else {
                    reach * reach / 3.0
                };
                body.inertia = body.mass * per_kilogram;
            }
            motion.inverse_mass = 1.0 / body.mass;
            if !body.given.contains(Given::LOCKED_ROTATION) {
                motion.inverse_inertia = inverse_or_zero(body.inertia);
            }
        }
    }
}
