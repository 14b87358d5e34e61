//! Keeping the pairs up to date as bodies move.
//!
//! Nothing is looked at again until it may have changed. A body counts down the *room* in its
//! bounds, and those decide only when a pair begins and ends. A pair counts down its *budget* of
//! relative motion, and is collided again when that is spent.

mod bounds;
mod countdown;
mod pairs;
mod screen;

use super::Tick;
use super::agenda::Agenda;
use super::budget::Budget;
use super::collider::Collider;
use crate::broad_phase::BroadPhase;
use crate::solver::BodyFlags;
use crate::store::{Bodies, Mixture, Pair, Pairs, State};
pub(super) use pairs::{LEAST_BUDGET, stamp};

/// All that moving a body can change.
pub(super) struct Detector<'t> {
    pub tick: &'t Tick,
    pub collider: Collider<'t>,
    pub bodies: Bodies<'t>,
    pub pairs: Pairs<'t>,
    pub broad_phase: BroadPhase<'t>,
    pub agenda: Agenda<'t>,
    pub budget: Budget,
    pub state: &'t mut State,
    #[cfg(feature = "events")]
    pub judge: super::hook::Judge<'t>,
    /// Whether all pairs are due to be counted down, even those of slow bodies.
    pub is_count_due: bool,
    /// Whether any body is [`BodyFlags::GUARDED`].
    pub has_guarded: bool,
}

impl Detector<'_> {
    /// How a pair's materials act together, with the hook's say in that.
    #[inline(always)]
    pub fn mixture(&self, pair: &Pair) -> Mixture {
        let mixture = self.collider.shapes.mixture(pair.key);
        #[cfg(feature = "events")]
        if pair.is(crate::store::PairFlags::WATCHED)
            && let Some(Some([friction, restitution])) = self.memory().verdict(pair.key)
        {
            return Mixture {
                friction,
                restitution,
                ..mixture
            };
        }
        mixture
    }

    #[cfg(feature = "events")]
    #[inline]
    pub fn memory(&self) -> super::gates::Memory<'_> {
        super::gates::Memory {
            collider: &self.collider,
            bodies: self.bodies.records,
            tracked: self.pairs.tracked(),
        }
    }

    /// Brings the pairs of the bodies that were changed from outside up to date.
    #[inline(never)]
    pub fn catch_up(&mut self) {
        if !core::mem::take(&mut self.state.has_disturbed) {
            return;
        }
        self.bodies.queue_flagged(BodyFlags::DISTURBED);
        while let Some(index) = self.bodies.queue.take_last() {
            self.renew_pairs(index);
            let body = &mut self.bodies[index];
            body.flags -= BodyFlags::DISTURBED | BodyFlags::HALTED | BodyFlags::PILED;
            body.flags.set(BodyFlags::SETTLING, body.is_dynamic());
        }
        (self.state.has_settling, self.state.may_overlap) = (true, true);
        self.update_all_pairs(-1.0);
    }
}
