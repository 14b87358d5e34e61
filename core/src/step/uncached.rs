//! Pairs that do not fit in the cache. Each sweep finds their contacts again, and forgets them.

use super::Step;
use super::forecast::Forecast;
use super::sweeps::{correct, with_motions};
use crate::solver::Contact;
use crate::store::{BodyFlags, Duty, Pair, shape_list};

impl Step<'_> {
    /// Solves the velocities, or corrects the positions, of the uncached pairs with this duty.
    /// Returns how many it acted on.
    #[cold]
    #[inline(never)]
    pub(super) fn sweep_uncached(&mut self, duty: Duty, positions: bool) -> u32 {
        let mut count = 0;
        for index in 0..self.store.bodies.len() {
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
                        && let Some(pair) = self.pair_of([shape as u16, proxy.shape])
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
        let mut contact = Contact::default();
        let now = 0.0;
        let forecast = if positions {
            self.overlap_now(pair, &mut contact)
        } else {
            self.forecast(pair, now, 0.0, &mut contact)
        };
        #[cfg(feature = "events")]
        if self.is_sensed(pair) || self.is_passing(pair, &contact) {
            return false;
        }
        let mut acted = matches!(forecast, Forecast::Contact(_));
        if acted {
            with_motions(self.store.motions, pair, |a, b| {
                if positions {
                    acted = correct(&contact, a, b, duty, self.settings.slop);
                } else {
                    contact.solve(a, b, 1.0 / self.substep);
                }
            });
        }
        acted
    }

    /// The contact of a pair as it is after the bodies have advanced, if it overlaps.
    fn overlap_now(&self, pair: Pair, contact: &mut Contact) -> Forecast {
        let drifts = pair
            .body_indices()
            .map(|body| self.store.motions[body].drift);
        let sight = self.look(pair, drifts, 0.0);
        if sight.manifold.count == 0 {
            return Forecast::Clear;
        }
        *contact = self.contact_for(pair, &sight);
        Forecast::Contact(super::forecast::Arrival {
            touch: 0.0,
            impact: f32::INFINITY,
        })
    }
}
