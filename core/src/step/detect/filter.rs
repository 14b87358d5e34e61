//! Why shapes that are near may still need no contact.

use super::Detector;
use super::pairs::{Finding, NEAR};
use crate::geometry::{ALL_SHAPES, Manifold};
use crate::math::min;
use crate::step::collider::{Snapshot, tolerance};
#[cfg(feature = "events")]
use crate::step::time_of_impact::{Gate, LINEAR_RANGE};
#[cfg(feature = "events")]
use crate::store::PairFlags;
use crate::store::{Axis, Pair, PairKey, wake};

impl Detector<'_> {
    /// Whether shapes that are near need a contact after all: they may let each other through, be at
    /// a seam, or one may sleep.
    #[inline(never)]
    pub(super) fn filter_contact(&mut self, pair: &Pair, end: &Snapshot, left: f32) -> Finding {
        let (bodies, manifold) = (pair.key.bodies_in(self.world.bodies.records), &end.manifold);
        let tolerance = tolerance(bodies);
        #[cfg(feature = "events")]
        if pair.is(PairFlags::WATCHED) {
            let moving = self.world.moving_pair(pair);
            if moving.gate == Gate::Open {
                return Finding::Apart(LINEAR_RANGE * tolerance, Axis::NONE);
            } else if !moving.is_solid(manifold) {
                if manifold.gap > 0.0 || left < 0.0 {
                    return Finding::Apart(manifold.gap, Axis::NONE);
                }
                self.schedule(pair.key, 0.0);
                return Finding::Met;
            }
        }
        #[cfg(not(feature = "events"))]
        let _ = left;
        let has_sleeper = bodies.iter().any(|body| body.is_asleep());
        if (has_sleeper && manifold.gap > NEAR * tolerance)
            || self.world.collider.is_seam(bodies, manifold)
            || self.is_hidden(pair, manifold)
        {
            return Finding::Apart(manifold.gap, Axis::NONE);
        }
        #[cfg(feature = "events")]
        if pair.is(PairFlags::WATCHED)
            && crate::step::hook::consult(&mut self.world, &mut self.hook_caller, pair, 0.0)
        {
            return Finding::Judged;
        }
        if has_sleeper {
            self.wake_both(pair.key);
        }
        Finding::Near
    }

    /// Whether a round shape is on the corner of a wall only because it is leaving that for the next,
    /// which is flush with it.
    fn is_hidden(&self, pair: &Pair, manifold: &Manifold) -> bool {
        let body = &self.world.bodies[pair.key.owner()];
        let mut link = body.first_pair;
        while ALL_SHAPES
            && manifold.corner_radius > 0.0
            && pair.is_against_wall()
            && let Some((other, contact)) = self.world.pairs.peek_contact(link)
            && other.key.owner() == pair.key.owner()
        {
            let wall = &self.world.bodies[usize::from(other.key.bodies[0])];
            let ([first, second], _) = contact.gaps_and_speeds(&wall.motion, &body.motion);
            let is_flush = other.is_against_wall() && contact.normal.dot(manifold.normal) > 0.99;
            if is_flush && other.key != pair.key && min(first, second) <= manifold.gap + 1e-5 {
                return true;
            }
            link = other.next_of_owner();
        }
        false
    }

    #[inline(never)]
    pub fn wake_both(&mut self, key: PairKey) {
        for body in key.body_indices() {
            if self.world.bodies[body].is_asleep() {
                wake(
                    &mut self.world.bodies,
                    &mut self.world.pairs,
                    self.state,
                    body,
                );
            }
        }
    }
}
