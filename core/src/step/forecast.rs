//! The geometry of one pair of shapes, as it matters for the rest of the sub-step.
//!
//! A contact is a linear model: its gaps change in proportion to the bodies' drifts. That holds
//! for a short way only, so a swift pair is looked at several times along its course, skipping
//! ahead as far as its gap allows (conservative advancement, after Mirtich).

use super::Step;
use super::flight::Course;
use crate::geometry::{ALL_SHAPES, Manifold, collide};
use crate::math::{Pose, Vec2, max, min};
use crate::solver::{Contact, Twist};
use crate::store::{BodyFlags, BodyRecord, Pair};

/// How far a swift pair's linear model is trusted, in tolerances of the larger body.
const TRUST: f32 = 4.0;
/// The most looks that one pair gets. Only a large body at an extreme spin needs more.
const MAX_LOOKS: usize = 48;
/// Metres by which a graze is deeper than the slop, for a corner that cannot give way.
const GRAZE: f32 = 0.0015;
/// The same between dynamic bodies, which can come to rest overlapping by a graze.
const MUTUAL_GRAZE: f32 = 0.0002;
/// The deepest graze in tolerances, which matters for tiny bodies.
const GRAZE_TOLERANCES: f32 = 5.0;

/// A pair's geometry at one instant. Positions count from b's anchor, where f32 is finest.
pub(super) struct Sight {
    /// With the skins taken off its gaps.
    pub manifold: Manifold,
    centers: [Vec2; 2],
    pub drifts: [Twist; 2],
    /// Seconds into the sub-step, if the pair was chased.
    pub time: f32,
}

impl Step<'_> {
    #[inline]
    pub(super) fn courses(&self, pair: Pair) -> [Course; 2] {
        let [a, b] = pair.body_indices();
        [self.course(a), self.course(b)]
    }

    #[inline(always)]
    pub(super) fn drifts(&self, pair: Pair) -> [Twist; 2] {
        pair.bodies_in(self.store.motions)
            .map(|motion| motion.drift)
    }

    /// Collides a pair as it is after `drifts`. Points further apart than `reach` are left out.
    #[inline(never)]
    pub(super) fn look(&self, pair: Pair, drifts: [Twist; 2], reach: f32) -> Sight {
        let store = &self.store;
        let [a, b] = pair.bodies_in(store.bodies);
        let [shape_a, shape_b] = pair.shapes_in(store.shapes);
        let centers = [
            (a.anchor.position - b.anchor.position) + drifts[0].linear,
            drifts[1].linear,
        ];
        let placed_a = shape_a.placed(store.points, frame(a, centers[0], drifts[0].angular));
        let placed_b = shape_b.placed(store.points, frame(b, centers[1], drifts[1].angular));
        let skins = 2.0 * self.settings.skin;
        let graze = self.graze(a, b) - skins;
        let mut manifold = collide(&placed_a, &placed_b, reach + skins, graze);
        manifold.gap -= skins;
        manifold.points[0].separation -= skins;
        manifold.points[1].separation -= skins;
        Sight {
            manifold,
            centers,
            drifts,
            time: 0.0,
        }
    }

    /// The contact for a sight that has a point.
    #[inline(never)]
    pub(super) fn contact_for(&self, pair: Pair, sight: &Sight) -> Contact {
        let [a, b] = pair.shapes_in(self.store.shapes);
        let motions = pair.bodies_in(self.store.motions);
        let friction = a.friction_with(b);
        Contact::new(
            &sight.manifold,
            sight.centers,
            sight.drifts,
            motions,
            friction,
        )
    }

    /// The sight from which a pair's contact is made, with the points that can meet before either
    /// body is surveyed again.
    #[inline(always)]
    pub(super) fn forecast(&self, pair: Pair, now: f32) -> Sight {
        let [a, b] = pair.bodies_in(self.store.bodies);
        if now == 0.0 && !(a.flags | b.flags).contains(BodyFlags::SWIFT) {
            self.look(pair, self.drifts(pair), a.slack + b.slack)
        } else {
            self.chase(pair, now)
        }
    }

    /// Follows a pair from `now` until it meets or the sub-step ends, and returns the last sight.
    #[inline(never)]
    pub(super) fn chase(&self, pair: Pair, now: f32) -> Sight {
        let [a, b] = pair.bodies_in(self.store.bodies);
        let slack = a.slack + b.slack;
        let courses = self.courses(pair);
        let velocity = courses[1].velocity.linear - courses[0].velocity.linear;
        let acceleration = courses[1].acceleration - courses[0].acceleration;
        // Whatever moves the surfaces, other than `velocity`, does so no faster than this.
        let swerve = courses[0].velocity.angular.abs() * a.lever
            + courses[1].velocity.angular.abs() * b.lever
            + acceleration.length_bound() * self.substep;
        let speed = velocity.length_bound() + swerve;
        let tolerance = max(a.tolerance, b.tolerance);
        let trust = TRUST * tolerance;

        let (mut time, mut looks) = (now, 0);
        loop {
            let left = self.substep - time;
            let drifts = [courses[0].drift_at(time), courses[1].drift_at(time)];
            let mut sight = self.look(pair, drifts, slack + min(speed * left, trust));
            sight.time = time;
            let closing = max(swerve - velocity.dot(sight.manifold.normal), 0.0);
            let least_gap = sight.manifold.gap - closing * left;
            if least_gap > slack {
                sight.manifold.count = 0;
                return sight;
            }
            looks += 1;
            if speed * left <= trust || least_gap >= 0.0 || closing == 0.0 || looks == MAX_LOOKS {
                return sight;
            }
            let trusted = trust / speed;
            if sight.manifold.count > 0 && !self.is_seam(pair, &sight) {
                let contact = self.contact_for(pair, &sight);
                let arrival = self.arrival(&contact, &courses, time);
                // While one corner only brushes the other shape, the next may swing into it.
                let may_swing = swerve * left > tolerance && sight.manifold.gap > -tolerance;
                let meeting = if may_swing {
                    arrival.impact
                } else {
                    arrival.touch
                };
                if meeting <= time + trusted {
                    return sight;
                }
            }
            time += max(trusted, sight.manifold.gap / closing);
        }
    }

    /// How far a corner may stand in a shape's way and be slid past, in metres. It is more than a
    /// resting shape sinks, so that the seams between flush tiles catch nothing.
    #[inline]
    fn graze(&self, a: &BodyRecord, b: &BodyRecord) -> f32 {
        let depth = if a.is(BodyFlags::DYNAMIC) {
            MUTUAL_GRAZE
        } else {
            GRAZE
        };
        min(self.settings.slop + depth, GRAZE_TOLERANCES * b.tolerance)
    }

    /// Whether a round shape, going straight on, would only graze the corner that it approaches.
    #[inline]
    pub(super) fn is_seam(&self, pair: Pair, sight: &Sight) -> bool {
        let (manifold, radius) = (&sight.manifold, sight.manifold.corner_radius);
        if !ALL_SHAPES || radius == 0.0 {
            return false;
        }
        let [a, b] = pair.bodies_in(self.store.bodies);
        let [motion_a, motion_b] = pair.bodies_in(self.store.motions);
        let velocity = motion_b.velocity.linear - motion_a.velocity.linear;
        let miss = (radius + manifold.gap) * velocity.cross(manifold.normal);
        let clearance = max(
            radius + 2.0 * self.settings.skin - self.graze(a, b),
            0.9 * radius,
        );
        !a.is(BodyFlags::DYNAMIC)
            && velocity.dot(manifold.normal) < 0.0
            && miss * miss > clearance * clearance * velocity.length_squared()
    }
}

/// A body's frame when its centre of mass is at `center` and it has turned from its anchor.
#[inline(always)]
fn frame(body: &BodyRecord, center: Vec2, turn: f32) -> Pose {
    let mut rotation = body.anchor.rotation;
    if turn != 0.0 {
        rotation = rotation.turned(turn);
    }
    body.origin_at(Pose {
        position: center,
        rotation,
    })
}
