//! Pairs that do not fit in the cache. Each sweep finds their contacts again, and forgets them.

use super::Step;
use super::forecast::Sight;
use super::overlap::correct;
use crate::math::max;
use crate::rolled::Rolled;
use crate::solver::Contact;
use crate::store::{BodyFlags, Duty, Pair};

impl Step<'_> {
    /// Solves the velocities of the uncached pairs with this duty. Returns how many there are.
    pub(super) fn solve_uncached(&mut self, duty: Duty) -> u32 {
        let mut count = 0;
        self.for_each_uncached(duty, &mut |step, pair| {
            if let Some(mut contact) = step.solid_contact(pair, &step.forecast(pair, 0.0))
                && let Ok([a, b]) = step.store.motions.get_disjoint_mut(pair.body_indices())
            {
                contact.solve_outlined(a, b, 1.0 / step.substep);
                count += 1;
            }
        });
        count
    }

    /// Corrects their positions. Returns the deepest overlap that it corrected.
    pub(super) fn correct_uncached(&mut self, duty: Duty) -> f32 {
        let mut deepest = 0.0;
        self.for_each_uncached(duty, &mut |step, pair| {
            if let Some(contact) =
                step.solid_contact(pair, &step.look(pair, step.drifts(pair), 0.0))
                && let Ok(motions) = step.store.motions.get_disjoint_mut(pair.body_indices())
                && let Some(depth) = correct(&contact, motions, duty, step.settings.slop)
            {
                deepest = max(deepest, depth);
            }
        });
        deepest
    }

    #[inline(never)]
    fn for_each_uncached(&mut self, duty: Duty, act: &mut dyn FnMut(&mut Self, Pair)) {
        for index in (0..self.store.bodies.len()).rolled() {
            if self.store.bodies[index]
                .flags
                .contains(BodyFlags::UNCACHED | BodyFlags::AWAKE)
            {
                self.for_each_pair(index, &mut |step, pair| {
                    let [a, _] = pair.bodies_in(step.store.bodies);
                    let is_due = usize::from(pair.bodies[1]) == index
                        && Duty::toward(a) == duty
                        && !a.is_asleep();
                    if is_due && !step.is_cached(pair) {
                        act(step, pair);
                    }
                });
            }
        }
    }

    fn is_cached(&mut self, pair: Pair) -> bool {
        let link = self.store.cache.find(self.store.bodies, pair);
        self.store
            .cache
            .follow(link)
            .is_some_and(|cached| cached.duty.is_active())
    }

    fn solid_contact(&self, pair: Pair, sight: &Sight) -> Option<Contact> {
        if sight.manifold.count == 0 || self.is_seam(pair, sight) {
            return None;
        }
        let contact = self.contact_for(pair, sight);
        #[cfg(feature = "events")]
        if self.is_sensed(pair) || self.is_passing(pair, &contact) {
            return None;
        }
        Some(contact)
    }
}
