//! Pairs that do not fit in the cache. Each sweep finds their contacts again, and forgets them.

use super::Step;
use super::sweeps::correct;
use crate::rolled::Rolled;
use crate::store::{BodyFlags, Duty, Pair, shape_list};

impl Step<'_> {
    /// Solves the velocities, or corrects the positions, of the uncached pairs with this duty.
    /// Returns how many it acted on.
    #[cold]
    #[inline(never)]
    pub(super) fn sweep_uncached(&mut self, duty: Duty, positions: bool) -> u32 {
        let mut count = 0;
        for index in (0..self.store.bodies.len()).rolled() {
            let body = &self.store.bodies[index];
            if !body.flags.contains(BodyFlags::UNCACHED | BodyFlags::AWAKE) {
                continue;
            }
            for shape in shape_list(self.store.shapes, body.first_shape) {
                let mut search = self.store.broad_phase.search_around(shape);
                while let Some(&proxy) = search.next(self.store.broad_phase.proxies) {
                    let other = &self.store.bodies[usize::from(proxy.body)];
                    if Duty::toward(other) == duty
                        && !other.is_asleep()
                        && let Some(pair) = self.pair_of(shape as u16, proxy.shape)
                        && usize::from(pair.bodies[1]) == index
                        && !self.is_cached(pair)
                    {
                        count += u32::from(self.solve_uncached(pair, duty, positions));
                    }
                }
            }
        }
        count
    }

    fn is_cached(&mut self, pair: Pair) -> bool {
        let link = self.store.cache.find(self.store.bodies, pair);
        self.store
            .cache
            .follow(link)
            .is_some_and(|cached| cached.duty.is_active())
    }

    #[inline(never)]
    fn solve_uncached(&mut self, pair: Pair, duty: Duty, positions: bool) -> bool {
        let drifts = self.drifts(pair);
        let sight = if positions {
            self.look(pair, drifts, 0.0)
        } else {
            self.forecast(pair, 0.0)
        };
        if sight.manifold.count == 0 || self.is_seam(pair, &sight) {
            return false;
        }
        let mut contact = self.contact_for(pair, &sight);
        #[cfg(feature = "events")]
        if self.is_sensed(pair) || self.is_passing(pair, &contact) {
            return false;
        }
        let Ok([a, b]) = self.store.motions.get_disjoint_mut(pair.body_indices()) else {
            return false;
        };
        if positions {
            return correct(&contact, a, b, duty, self.settings.slop);
        }
        contact.solve_allowing(a, b, contact.allowed(a, b, 1.0 / self.substep));
        true
    }
}
