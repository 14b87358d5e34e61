//! Finding the contacts of the bodies that have moved.

use super::Step;
use super::forecast::Sight;
use crate::rolled::Rolled;
use crate::store::{BodyFlags, Duty, Pair, ShapeFlags, shape_list};

/// How far a recycled contact's lever arms may be out in all, in tolerances.
const RECYCLING: f32 = 2.0;

const UNSURVEYED: BodyFlags = BodyFlags::MOVED.union(BodyFlags::AWAKE);

impl Step<'_> {
    /// Brings the cache up to date, and fills the agenda with this sub-step's impacts.
    #[inline(never)]
    pub(super) fn find_contacts(&mut self) {
        let store = &mut self.store;
        if store.state.overflowing {
            store.cache.compact(store.bodies, true);
        }
        store.state.overflowing = false;

        if self.any_body.contains(BodyFlags::MOVED) {
            for index in (0..self.store.bodies.len()).rolled() {
                if self.store.bodies[index].flags.contains(UNSURVEYED) {
                    self.store.bodies[index].flags -= BodyFlags::UNCACHED | BodyFlags::STRAINED;
                    self.lapse_contacts(index);
                }
            }
            self.survey_moved(0.0);
        }
        if self.any_body.contains(BodyFlags::QUICK) {
            self.watch_all_contacts();
        }
    }

    #[inline(never)]
    pub(super) fn lapse_contacts(&mut self, body: usize) {
        let mut link = self.store.bodies[body].first_contact;
        while let Some(cached) = self.store.cache.follow(link) {
            cached.duty = Duty::LAPSED;
            link = cached.next_of(body);
        }
        self.store.state.has_lapsed = true;
        self.supports_are_stale |= !self.store.bodies[body].is(BodyFlags::FREE);
    }

    /// Surveys every body that has moved, and those that they wake.
    #[inline(never)]
    pub(super) fn survey_moved(&mut self, now: f32) {
        loop {
            self.has_woken = false;
            for index in (0..self.store.bodies.len()).rolled() {
                if self.store.bodies[index].flags.contains(UNSURVEYED) {
                    self.survey(index, now);
                }
            }
            if !self.has_woken {
                break;
            }
        }
    }

    /// Examines a body's pairs, but for those that another body's survey is yet to examine.
    pub(super) fn survey(&mut self, body: usize, now: f32) {
        self.for_each_pair(body, &mut |step, pair| {
            step.examine(pair, &step.forecast(pair, now))
        });
        self.store.bodies[body].flags -= BodyFlags::MOVED;
    }

    /// Visits the pairs of a body's shapes with the nearby shapes of surveyed bodies.
    #[inline(never)]
    pub(super) fn for_each_pair(&mut self, body: usize, act: &mut dyn FnMut(&mut Self, Pair)) {
        for shape in shape_list(self.store.shapes, self.store.bodies[body].first_shape) {
            let mut search = self.store.broad_phase.search_around(shape);
            while let Some(proxy) = search.next(self.store.broad_phase.proxies) {
                if !self.store.bodies[usize::from(proxy.body)]
                    .flags
                    .contains(UNSURVEYED)
                    && let Some(pair) = self.pair_of(shape as u16, proxy.shape)
                {
                    act(self, pair);
                }
            }
        }
    }

    /// The two shapes in their fixed order, if they collide or one senses the other.
    #[inline(always)]
    pub(super) fn pair_of(&self, one: u16, other: u16) -> Option<Pair> {
        let (a, b) = (one.min(other), one.max(other));
        let [shape_a, shape_b] = [a, b].map(|shape| &self.store.shapes[usize::from(shape)]);
        let bodies = [shape_a.body, shape_b.body];
        if bodies[0] == bodies[1] || !shape_a.accepts(shape_b) {
            return None;
        }
        let [body_a, body_b] = bodies.map(|body| &self.store.bodies[usize::from(body)]);
        #[cfg(feature = "joints")]
        if (body_a.flags & body_b.flags).contains(BodyFlags::JOINTED) && self.are_joined(bodies) {
            return None;
        }
        let pair = Pair {
            shapes: [a, b],
            bodies,
        };
        if body_b.is(BodyFlags::DYNAMIC) {
            Some(pair)
        } else if body_a.is(BodyFlags::DYNAMIC) {
            Some(Pair {
                shapes: [b, a],
                bodies: [bodies[1], bodies[0]],
            })
        } else {
            let senses = shape_a.is(ShapeFlags::SENSOR) || shape_b.is(ShapeFlags::SENSOR);
            (senses && !(body_a.is_fixed() && body_b.is_fixed())).then_some(pair)
        }
    }

    /// Caches a pair's contact if it has one. Only if that does not fit is its impact scheduled.
    #[inline(never)]
    pub(super) fn examine(&mut self, pair: Pair, sight: &Sight) {
        if sight.manifold.count == 0 {
            return self.keep_clear(pair, sight.manifold.gap);
        }
        let link = self.store.cache.find(self.store.bodies, pair);
        let is_loaded = self
            .store
            .cache
            .follow(link)
            .is_some_and(|it| it.contact.is_loaded());
        if !is_loaded && self.is_seam(pair, sight) {
            return self.keep_clear(pair, sight.manifold.gap);
        }
        let contact = self.contact_for(pair, sight);
        #[cfg(feature = "events")]
        if self.lets_through(pair, &contact, sight.time) {
            return self.keep_clear(pair, sight.manifold.gap);
        }
        let [a, b] = pair.bodies_in(self.store.bodies);
        let (duty, tolerance) = (Duty::toward(a), RECYCLING * b.tolerance);
        if !(a.flags & b.flags).contains(BodyFlags::AWAKE)
            && (a.is_asleep() || b.is_asleep())
            && !self.rouse(pair, sight)
        {
            return self.keep_clear(pair, sight.manifold.gap);
        }

        if duty == Duty::MUTUAL {
            self.note_strain(pair);
        }

        let store = &mut self.store;
        self.supports_are_stale |= is_loaded;
        if let Some(cached) = store.cache.follow(link) {
            cached.duty = duty;
            let may_recycle = is_loaded && self.settings.reuse_contacts;
            if !(may_recycle && cached.contact.recycle(&contact, sight.drifts, tolerance)) {
                cached.contact.renew(contact);
            }
        } else if !store.cache.add(store.bodies, pair, duty, &contact) {
            store.leave_uncached(pair);
            self.schedule(pair, self.impact_time(pair, &contact, sight.time));
        }
    }

    /// Wakes a pair's sleeper if the other shape is about to reach it. Returns whether it is.
    #[cold]
    fn rouse(&mut self, pair: Pair, sight: &Sight) -> bool {
        let ends = pair.body_indices();
        let reach = ends.iter().fold(0.0, |sum, &end| {
            let body = &self.store.bodies[end];
            sum + body.tolerance + body.extent(self.store.motions[end].velocity) * self.substep
        });
        let is_reached = sight.manifold.gap <= reach;
        if is_reached {
            for end in ends {
                if self.store.bodies[end].is_asleep() {
                    self.store.wake(end);
                }
            }
            (self.has_woken, self.supports_are_stale) = (true, true);
            self.any_body = BodyFlags::all();
        }
        is_reached
    }
}
