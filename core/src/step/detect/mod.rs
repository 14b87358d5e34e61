//! Keeping the pairs up to date as bodies move.
//!
//! Nothing is looked at again until it may have changed. A body counts down the *room* in its
//! bounds, and those decide only when a pair begins and ends. A pair counts down its *budget* of
//! relative motion, and is collided again when that is spent.

mod countdown;
mod filter;
mod pairs;

use super::budget::Budget;
use super::collision_world::CollisionWorld;
use super::impact_queue::ImpactQueue;
use crate::solver::BodyFlags;
use crate::store::State;
#[cfg(feature = "joints")]
pub(super) use pairs::CONTACT_BUDGET;
pub(super) use pairs::{LEAST_BUDGET, stamp};

/// The collision world, with all that colliding its pairs can set off: an impact, a sleeper's waking,
/// or a call of the hook.
pub(super) struct Detector<'t> {
    pub world: CollisionWorld<'t>,
    pub impacts: ImpactQueue<'t>,
    pub budget: Budget,
    pub state: &'t mut State,
    #[cfg(feature = "events")]
    pub hook_caller: super::hook::HookCaller<'t>,
}

impl Detector<'_> {
    /// Brings the pairs of the bodies that were changed from outside up to date.
    #[inline(never)]
    pub fn catch_up(&mut self) {
        if !core::mem::take(&mut self.state.has_disturbed) {
            return;
        }
        self.world.bodies.queue_flagged(BodyFlags::DISTURBED);
        while let Some(index) = self.world.bodies.queue.take_last() {
            self.world.renew_pairs(index);
            let body = &mut self.world.bodies[index];
            body.flags -= BodyFlags::DISTURBED | BodyFlags::HALTED | BodyFlags::PILED;
            body.flags.set(BodyFlags::SETTLING, body.is_dynamic());
        }
        (self.state.has_settling, self.state.may_overlap) = (true, true);
        self.update_all_pairs(-1.0);
    }
}
