//! When a pair meets within the sub-step: its time of impact.
//!
//! A contact is a linear model: its gaps change in proportion to the bodies' offsets. That holds
//! for a short way only, so a *fast* pair, which goes further in one sub-step, is collided several
//! times along its trajectory, skipping ahead as far as its gap allows (conservative advancement, after
//! Mirtich).

use super::Tick;
use super::blow::ELASTIC_RESTITUTION;
use super::collider::{Collider, Snapshot};
use super::thresholds::{ECHO_SPEED, impact_speed};
use super::trajectory::Trajectory;
use crate::geometry::Manifold;
use crate::math::{Vec2, max, min};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord, Contact};
use crate::store::PairKey;

/// How far a contact's linear model is trusted, in tolerances.
pub(super) const LINEAR_RANGE: f32 = 6.0;
/// How deep a shape may sink into a wall before that is an impact at any speed, in tolerances.
pub(super) const WALL_DEPTH: f32 = 1.0;
/// The same between dynamic bodies.
const MUTUAL_DEPTH: f32 = 3.0;
/// The same for loose bodies that can have no impact. Halts are not rationed, so they are kept few.
const HALTING_DEPTH: f32 = 5.0;
/// The most times that a pair is collided along one trajectory. Only a large body at an extreme spin
/// needs more, and is taken to meet the other there.
const MAX_ADVANCES: usize = 48;

/// What a pair lets through.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Gate {
    Nothing,
    /// Everything. Its first touch is queued like an impact, so that it can be tracked.
    #[cfg(feature = "events")]
    Sensor,
    /// As a sensor does, but only from beneath, or if this is true and it is found deep inside.
    #[cfg(feature = "events")]
    OneWay(bool),
    /// Everything, since it is tracked already.
    #[cfg(feature = "events")]
    Open,
}

/// A pair with the trajectories of its bodies.
pub(super) struct MovingPair<'e> {
    pub collider: &'e Collider<'e>,
    pub tick: &'e Tick,
    pub key: PairKey,
    pub bodies: [&'e BodyRecord; 2],
    pub trajectories: [Trajectory; 2],
    pub gate: Gate,
    /// Whether it can have an impact. If not, it meets only when it would sink too deep.
    pub may_have_impact: bool,
    /// Metres.
    pub tolerance: f32,
}

impl MovingPair<'_> {
    /// The most that turning and accelerating add to the speed of its surfaces, and the most that
    /// those move against each other in all, in m/s.
    #[inline(never)]
    pub fn speeds(&self) -> (f32, f32) {
        let ([a, b], substep) = (&self.trajectories, self.tick.substep);
        let turning = |trajectory: &Trajectory, body: &BodyRecord| {
            (trajectory.velocity.angular.abs() + trajectory.acceleration.angular.abs() * substep)
                * body.lever
        };
        let swerve = turning(a, self.bodies[0])
            + turning(b, self.bodies[1])
            + (b.acceleration.linear - a.acceleration.linear).length_bound() * substep;
        (
            swerve,
            swerve + (b.velocity.linear - a.velocity.linear).length_bound(),
        )
    }

    /// How the pair lay with so many seconds left.
    #[inline(never)]
    pub fn snapshot(&self, left: f32, reach: f32) -> Snapshot {
        let offsets = self
            .trajectories
            .each_ref()
            .map(|it| it.offset_before(left));
        self.collider
            .collide(self.key, self.bodies, &offsets, reach)
    }

    /// Whether the shapes keep each other out when they lie like this.
    #[inline]
    #[cfg_attr(
        not(feature = "events"),
        allow(unused_variables, reason = "all is solid")
    )]
    pub fn is_solid(&self, manifold: &Manifold) -> bool {
        match self.gate {
            Gate::Nothing => true,
            #[cfg(feature = "events")]
            Gate::OneWay(is_new) => {
                super::gates::lands(self.collider, self.key, self.bodies, manifold, is_new)
            }
            #[cfg(feature = "events")]
            Gate::Sensor | Gate::Open => false,
        }
    }

    /// Whether a stops a point of b that meets it where its surface has this `normal`.
    pub fn blocks(&self, normal: Vec2) -> bool {
        self.is_solid(&Manifold::without_points(normal, 0.0))
    }

    /// Metres.
    #[inline]
    fn depth_limit(&self) -> f32 {
        let [a, b] = self.bodies;
        let tolerances = if !a.is_dynamic() {
            WALL_DEPTH
        } else if self.may_have_impact || a.is_jointed() || b.is_jointed() {
            MUTUAL_DEPTH
        } else {
            HALTING_DEPTH
        };
        self.tick.settings.slop + tolerances * self.tolerance
    }

    /// The approach speed above which it bounces whatever the threshold, since it is elastic and passes on
    /// a bounce that its link has just had. A lever can make a fast blow slow at its other end.
    #[inline]
    pub fn echo_speed(&self, contact: &Contact) -> f32 {
        let is_struck = |body: &&BodyRecord| body.is_jointed() && body.is(BodyFlags::BOUNCED);
        if self.bodies.iter().any(is_struck)
            && self.collider.shapes.mixture(self.key).restitution >= ELASTIC_RESTITUTION
        {
            ECHO_SPEED + 2.0 * contact.load_speed()
        } else {
            f32::MAX
        }
    }

    /// When a contact says that the pair met, if within the last so many seconds.
    #[inline(never)]
    pub fn arrival(&self, contact: &Contact, left: f32, is_fast: bool) -> Option<f32> {
        let [a, b] = &self.trajectories;
        let gaps = contact.gaps(a.offset, b.offset);
        let speeds = contact.at_points(a.velocity, b.velocity);
        let pulls = contact.at_points(a.acceleration, b.acceleration);
        let least = if self.may_have_impact {
            min(
                impact_speed(contact, self.bodies, is_fast, self.tick),
                self.echo_speed(contact),
            )
        } else {
            f32::MAX
        };
        let mut earliest = -1.0;
        for point in (0..2).rolled() {
            let (depth, approach, gain) = (-gaps[point], -speeds[point], -pulls[point]);
            let mean = approach - 0.5 * gain * left;
            if depth >= 0.0 && mean > 0.0 {
                let (touch, excess) = (min(depth / mean, left), depth - self.depth_limit());
                if approach - gain * touch > least {
                    earliest = max(earliest, touch);
                } else if excess > 0.0 && mean * self.tick.substep > 0.1 * self.tolerance {
                    earliest = max(earliest, min(excess / mean, left));
                }
            }
        }
        (earliest >= 0.0).then_some(earliest)
    }

    /// Follows the pair from when so many seconds were left, and returns those left when it meets.
    #[inline(never)]
    pub fn time_of_impact(&self, mut left: f32) -> Option<f32> {
        let (swerve, speed) = self.speeds();
        let velocity = self.trajectories[1].velocity.linear - self.trajectories[0].velocity.linear;
        let trust = 0.5 * LINEAR_RANGE * self.tolerance;
        let (trusted, is_fast) = (
            trust / speed,
            speed * self.tick.substep > LINEAR_RANGE * self.tolerance,
        );
        for _ in (0..MAX_ADVANCES).rolled() {
            let snapshot = self.snapshot(left, trust);
            let manifold = &snapshot.manifold;
            let (closing, mut clear) = (swerve - manifold.normal.dot(velocity), manifold.gap);
            if clear >= 0.0 && clear >= closing * left {
                return None;
            }
            if manifold.count > 0 && !self.is_solid(manifold) {
                if clear <= 0.25 * self.tolerance {
                    return Some(left);
                }
                left -= clear / closing;
                continue;
            }
            if manifold.count > 0 && !self.collider.is_seam(self.bodies, manifold) {
                let contact = snapshot.contact(self.bodies, 0.0);
                let time = self.arrival(&contact, left, is_fast);
                if time.is_some_and(|time| time >= left - trusted) {
                    return time;
                }
                if !self.may_have_impact {
                    clear += self.depth_limit();
                }
            }
            left -= max(trusted, clear / closing);
            if left <= 0.0 || closing <= 0.0 {
                return None;
            }
        }
        Some(left)
    }
}
