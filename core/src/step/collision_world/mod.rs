//! The bodies with their shapes, bounds and pairs: all that moving a body can change.
//!
//! A phase that takes this can move bodies and visit their contacts. It cannot wake any, cause an
//! impact or call the hook, which takes the [`Detector`](super::detect::Detector).

mod bounds;

use super::Tick;
use super::collider::{Collider, tolerance};
use super::time_of_impact::{Gate, MovingPair};
use super::trajectory::Trajectory;
use crate::Vec2;
use crate::broad_phase::BroadPhase;
use crate::solver::Twist;
use crate::store::{Bodies, Mixture, Pair, PairFlags, Pairs};

pub(super) struct CollisionWorld<'t> {
    pub tick: &'t Tick,
    pub collider: Collider<'t>,
    pub bodies: Bodies<'t>,
    pub pairs: Pairs<'t>,
    pub broad_phase: BroadPhase<'t>,
    /// Whether all pairs are due to be counted down, even those of slow bodies.
    pub is_count_due: bool,
    /// Whether any body is [`GUARDED`](crate::solver::BodyFlags::GUARDED).
    pub has_guarded: bool,
    /// Some loose body had much further to go out of an overlap than one correction allows.
    pub is_cut_short: bool,
}

impl CollisionWorld<'_> {
    /// How a pair's materials act together, with the hook's say in that.
    #[inline(always)]
    pub fn mixture(&self, pair: &Pair) -> Mixture {
        let mixture = self.collider.shapes.mixture(pair.key);
        #[cfg(feature = "events")]
        if pair.is(PairFlags::WATCHED)
            && let Some(Some([friction, restitution])) = self.relations().verdict(pair.key)
        {
            return Mixture {
                friction,
                restitution,
                ..mixture
            };
        }
        mixture
    }

    /// The `velocity` of a pair's body a, as a contact with this `normal` feels it where a surface runs.
    #[inline(always)]
    pub fn with_surfaces(&self, pair: &Pair, normal: Vec2, mut velocity: Twist) -> Twist {
        if self.collider.shapes.has_surfaces() {
            velocity.linear += self.mixture(pair).surface_velocity(normal);
        }
        velocity
    }

    #[cfg(feature = "events")]
    #[inline]
    pub fn relations(&self) -> super::gates::Relations<'_> {
        super::gates::Relations {
            collider: &self.collider,
            bodies: self.bodies.records,
            tracked: self.pairs.tracked(),
        }
    }

    /// A pair with its bodies' trajectories as they are now, and no leave to have an impact.
    #[inline(never)]
    pub fn moving_pair(&self, pair: &Pair) -> MovingPair<'_> {
        let bodies @ [a, b] = pair.key.bodies_in(self.bodies.records);
        let gate = match pair.is(PairFlags::WATCHED) {
            #[cfg(feature = "events")]
            true => self.relations().gate(pair),
            _ => Gate::Nothing,
        };
        MovingPair {
            collider: &self.collider,
            tick: self.tick,
            key: pair.key,
            bodies,
            trajectories: [Trajectory::of(a, self.tick), Trajectory::of(b, self.tick)],
            gate,
            may_have_impact: false,
            tolerance: tolerance(bodies),
        }
    }

    /// Takes `distance` off a body's room and off its pairs' budgets.
    #[inline(never)]
    pub fn spend(&mut self, body: usize, distance: f32, left: f32) {
        self.pairs.spend(self.bodies.records, body, distance);
        self.bodies[body].room -= distance;
        if self.bodies[body].room < 0.0 {
            self.fit_bounds(body, left);
        }
    }
}
