//! Keeping the pairs up to date as bodies move.
//!
//! Nothing is looked at again until it may have changed. A body counts down the *room* in its
//! bounds, and those decide only when a pair begins and ends. A pair counts down its *budget* of
//! relative motion, and is collided again when that is spent.

mod bounds;
mod countdown;
mod pairs;

use super::Tick;
use super::agenda::Agenda;
use super::budget::Budget;
use super::collider::Collider;
use crate::broad_phase::BroadPhase;
use crate::solver::BodyFlags;
use crate::store::{Bodies, Pairs, State};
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
    /// Whether each body's scratch holds the velocity that its contacts' impulses add up to, which
    /// saves applying them one by one. Whatever changes an impulse or uses a scratch clears this.
    pub has_supports: bool,
    /// Whether the pairs are due to be counted down. While all bodies are slow, that can wait.
    pub is_count_due: bool,
    /// Whether any body is [`BodyFlags::GUARDED`].
    pub has_guarded: bool,
}

impl Detector<'_> {
    /// Brings the pairs of the bodies that were changed from outside up to date.
    #[inline(never)]
    pub fn catch_up(&mut self) {
        let mut place = 0;
        while let Some(body) = self.bodies.awake_at(place) {
            if self.bodies[body].is(BodyFlags::DISTURBED) {
                self.renew_pairs(body);
            }
            place += 1;
        }
        if self.is_count_due {
            self.bodies.for_each_awake(|body| {
                if body.is(BodyFlags::DISTURBED) && body.is_dynamic() {
                    body.flags = (body.flags - BodyFlags::PILED) | BodyFlags::SETTLING;
                }
                body.flags -= BodyFlags::DISTURBED | BodyFlags::HALTED;
            });
            self.update_pairs(-1.0);
        }
    }
}
