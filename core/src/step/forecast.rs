//! What becomes of one pair of shapes in the rest of the sub-step.
//!
//! A contact is a linear model: its gaps change in proportion to the bodies' drifts. That holds
//! for a short way only, so a fast pair is looked at several times along its course, skipping
//! ahead as far as its gap allows (conservative advancement, after Mirtich).

use super::Step;
use super::flight::Course;
use crate::geometry::{Manifold, collide};
use crate::math::{Pose, Vec2, max, min};
use crate::solver::{Contact, Twist};
use crate::store::{BodyFlags, Pair};

/// How far a contact's linear model is trusted, in tolerances of the larger body.
const TRUST: f32 = 4.0;
/// The most looks that one pair gets. Only a large body at an extreme spin needs more.
const MAX_LOOKS: usize = 48;
/// Metres. A shape slides past a corner that stands no further than this in its way, so that the
/// seams between flush tiles catch nothing.
const GRAZE: f32 = 0.0015;
/// The same in tolerances, which is less for tiny bodies.
const GRAZE_TOLERANCES: f32 = 5.0;
/// In m/s. Slower approach is rounding error, even where everything bounces.
const MIN_IMPACT_SPEED: f32 = 1e-4;

/// A pair's geometry at one instant. Positions count from b's anchor, where f32 is finest.
pub(super) struct Sight {
    /// With the skins taken off its gaps.
    pub manifold: Manifold,
    centers: [Vec2; 2],
    drifts: [Twist; 2],
}

/// When a pair's points arrive, in seconds into the sub-step; infinite for never.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    /// The first at any speed.
    pub touch: f32,
    /// The first that is fast enough to bounce.
    pub impact: f32,
}

pub(super) enum Forecast {
    /// Nothing can happen before one of them moves enough to be surveyed again.
    Clear,
    /// They are close, but have no contact to keep them apart.
    NearMiss,
    /// Their contact is written to the caller's.
    Contact(Arrival),
}

impl Step<'_> {
    #[inline]
    pub(super) fn courses(&self, pair: Pair) -> [Course; 2] {
        let [a, b] = pair.body_indices();
        [self.course(a), self.course(b)]
    }

    /// Collides a pair as it is after `drifts`. Points further apart than `reach` are left out.
    #[inline(never)]
    pub(super) fn look(&self, pair: Pair, drifts: [Twist; 2], reach: f32) -> Sight {
        let store = &self.store;
        let [a, b] = pair.body_indices().map(|body| &store.bodies[body]);
        let centers = [
            (a.anchor.position - b.anchor.position) + drifts[0].linear,
            drifts[1].linear,
        ];
        let [shape_a, shape_b] = [(a, 0), (b, 1)].map(|(body, side)| {
            let center = Pose {
                position: centers[side],
                rotation: body.anchor.rotation.turned(drifts[side].angular),
            };
            store.shapes[usize::from(pair.shapes[side])]
                .placed(store.points, body.origin_at(center))
        });
        let skins = 2.0 * self.settings.skin;
        let graze = graze(max(a.tolerance, b.tolerance));
        let mut manifold = collide(&shape_a, &shape_b, reach + skins, graze);
        manifold.gap -= skins;
        manifold.points[0].separation -= skins;
        manifold.points[1].separation -= skins;
        Sight {
            manifold,
            centers,
            drifts,
        }
    }

    /// The contact for a sight that has a point.
    #[inline(never)]
    pub(super) fn contact_for(&self, pair: Pair, sight: &Sight) -> Contact {
        let [a, b] = pair.shape_indices().map(|shape| &self.store.shapes[shape]);
        let motions = pair.body_indices().map(|body| &self.store.motions[body]);
        let friction = a.friction_with(b);
        Contact::new(
            &sight.manifold,
            sight.centers,
            sight.drifts,
            motions,
            friction,
        )
    }

    /// Follows a pair from `now` to the end of the sub-step, or until it meets.
    ///
    /// `load_speed` is that of the pair's cached contact, or zero.
    #[inline(never)]
    pub(super) fn forecast(
        &self,
        pair: Pair,
        now: f32,
        load_speed: f32,
        contact: &mut Contact,
    ) -> Forecast {
        let [a, b] = pair.body_indices().map(|body| &self.store.bodies[body]);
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
        // As far as the two can drift towards each other without either being surveyed again.
        let drifted = a.extent(courses[0].drift_at(0.0)) + b.extent(courses[1].drift_at(0.0));
        let margin = a.tolerance + b.tolerance + min(drifted, tolerance);

        let mut time = now;
        let mut outcome = Forecast::Clear;
        for _ in 0..MAX_LOOKS {
            let left = self.substep - time;
            let drifts = [courses[0].drift_at(time), courses[1].drift_at(time)];
            let sight = self.look(pair, drifts, margin + min(speed * left, trust));
            let manifold = &sight.manifold;
            let closing = max(swerve - velocity.dot(manifold.normal), 0.0);
            if manifold.gap - closing * left > margin {
                return Forecast::Clear;
            }

            let is_seam = !a.is(BodyFlags::DYNAMIC)
                && manifold.corner_radius > 0.0
                && load_speed == 0.0
                && rolls_past(manifold, velocity, graze(tolerance));
            let mut touch = f32::INFINITY;
            outcome = if manifold.count == 0 || is_seam {
                Forecast::NearMiss
            } else {
                *contact = self.contact_for(pair, &sight);
                let arrival = self.arrival(contact, &courses, time, load_speed);
                touch = arrival.touch;
                Forecast::Contact(arrival)
            };

            if speed * left <= trust || manifold.gap >= closing * left || closing == 0.0 {
                break;
            }
            let trusted = trust / speed;
            if touch <= time + trusted {
                break;
            }
            time += max(trusted, manifold.gap / closing);
        }
        outcome
    }

    /// When a contact's points arrive, if that is after `now` and within the sub-step.
    #[inline]
    pub(super) fn arrival(
        &self,
        contact: &Contact,
        [a, b]: &[Course; 2],
        now: f32,
        load_speed: f32,
    ) -> Arrival {
        let mut arrival = Arrival {
            touch: f32::INFINITY,
            impact: f32::INFINITY,
        };
        let end = self.substep;
        let gaps_at_end = contact.gaps(a.drift_at(end), b.drift_at(end));
        if gaps_at_end[0] >= 0.0 && gaps_at_end[1] >= 0.0 {
            return arrival;
        }
        let speeds = contact.at_points(a.velocity_at(now), b.velocity_at(now));
        let acceleration = contact.normal.dot(b.acceleration - a.acceleration);
        let left = end - now;
        for (gap_at_end, speed) in gaps_at_end.into_iter().zip(speeds) {
            let closed = -(speed + 0.5 * acceleration * left) * left;
            if gap_at_end < 0.0 && closed > 0.0 {
                let wait = left * max(1.0 + gap_at_end / closed, 0.0);
                arrival.touch = min(arrival.touch, now + wait);
                if -(speed + acceleration * wait) > self.impact_speed(load_speed) {
                    arrival.impact = min(arrival.impact, now + wait);
                }
            }
        }
        arrival
    }

    /// The approach speed above which a pair bounces. What a loaded contact has left over from the
    /// sweeps is no impact, however low the threshold is set.
    #[inline]
    pub(super) fn impact_speed(&self, load_speed: f32) -> f32 {
        let leftover = min(2.0 * load_speed, 1.0) + MIN_IMPACT_SPEED;
        max(self.settings.bounce_threshold, leftover)
    }
}

#[inline]
fn graze(tolerance: f32) -> f32 {
    min(GRAZE, GRAZE_TOLERANCES * tolerance)
}

/// Whether a round shape, going straight on, would cut no deeper than `graze` into the corner
/// that it is approaching.
#[inline(never)]
fn rolls_past(manifold: &Manifold, velocity: Vec2, graze: f32) -> bool {
    let radius = manifold.corner_radius;
    let miss = (radius + manifold.gap) * velocity.cross(manifold.normal);
    let clearance = max(radius - graze, 0.9 * radius);
    velocity.dot(manifold.normal) < 0.0
        && miss * miss > clearance * clearance * velocity.length_squared()
}
