//! Finding the contacts of the bodies that have moved.

use super::Step;
use super::forecast::Forecast;
use crate::solver::Contact;
use crate::store::{BodyFlags, Duty, Pair, ShapeFlags, shape_list};

impl Step<'_> {
    /// Brings the cache up to date, and fills the agenda with this sub-step's impacts.
    #[inline(never)]
    pub(super) fn find_contacts(&mut self) {
        let store = &mut self.store;
        let is_tight = store.cache.vacancies() < store.bodies.len() / 4 + 4;
        if is_tight && (store.state.has_lapsed || store.state.overflowing) {
            store.cache.compact(store.bodies, store.state.overflowing);
            store.state.has_lapsed = false;
        }
        store.state.overflowing = false;

        let mut stirred = BodyFlags::empty();
        for index in 0..self.store.bodies.len() {
            let body = &mut self.store.bodies[index];
            if body.is(BodyFlags::MOVED | BodyFlags::QUICK) && body.is(BodyFlags::AWAKE) {
                stirred |= body.flags;
                if body.is(BodyFlags::MOVED) {
                    body.flags -= BodyFlags::WARY | BodyFlags::UNCACHED;
                    self.lapse_contacts(index);
                }
            }
        }
        if stirred.contains(BodyFlags::QUICK) {
            for index in 0..self.store.bodies.len() {
                let watched = BodyFlags::AWAKE | BodyFlags::QUICK | BodyFlags::MOVED;
                if self.store.bodies[index].flags & watched == watched - BodyFlags::MOVED {
                    self.watch_contacts(index, 0.0);
                }
            }
        }
        if stirred.contains(BodyFlags::MOVED) {
            self.survey_moved(0.0);
        }
    }

    pub(super) fn lapse_contacts(&mut self, body: usize) {
        let mut link = self.store.bodies[body].first_contact;
        while let Some(cached) = self.store.cache.follow(link) {
            cached.duty = Duty::LAPSED;
            link = cached.next_of(body);
        }
        self.store.state.has_lapsed = true;
        self.store.state.supports_are_stale = true;
    }

    /// Schedules the impacts that a body's cached contacts foresee.
    #[inline(never)]
    pub(super) fn watch_contacts(&mut self, body: usize, now: f32) {
        let mut link = self.store.bodies[body].first_contact;
        while let Some(cached) = self.store.cache.follow(link) {
            link = cached.next_of(body);
            if cached.duty.is_active() {
                let (pair, contact) = (cached.pair, cached.contact);
                let courses = self.courses(pair);
                let arrival = self.arrival(&contact, &courses, now, contact.load_speed());
                if arrival.impact <= self.substep {
                    self.schedule(pair, arrival.impact);
                }
            }
        }
    }

    /// Surveys every body that has moved, and those that they wake.
    pub(super) fn survey_moved(&mut self, now: f32) {
        loop {
            self.has_woken = false;
            for index in 0..self.store.bodies.len() {
                let flags = self.store.bodies[index].flags;
                if flags.contains(BodyFlags::MOVED | BodyFlags::AWAKE) {
                    self.survey(index, now);
                }
            }
            if !self.has_woken {
                break;
            }
        }
    }

    /// Examines a body's pairs, but for those that another body's survey is yet to examine.
    #[inline(never)]
    pub(super) fn survey(&mut self, body: usize, now: f32) {
        for shape in shape_list(self.store.shapes, self.store.bodies[body].first_shape) {
            let mut search = self.store.broad_phase.search_around(shape);
            while let Some(&proxy) = search.next(self.store.broad_phase.proxies) {
                let flags = self.store.bodies[usize::from(proxy.body)].flags;
                if !flags.contains(BodyFlags::MOVED | BodyFlags::AWAKE)
                    && let Some(pair) = self.pair_of([shape as u16, proxy.shape])
                {
                    self.examine(pair, now);
                }
            }
        }
        self.store.bodies[body].flags -= BodyFlags::MOVED;
    }

    /// The two shapes in their fixed order, if they collide or one senses the other.
    #[inline]
    pub(super) fn pair_of(&self, indices: [u16; 2]) -> Option<Pair> {
        let shapes = indices.map(|shape| &self.store.shapes[usize::from(shape)]);
        let owners = shapes.map(|shape| shape.body);
        if owners[0] == owners[1] || !shapes[0].accepts(shapes[1]) {
            return None;
        }
        let bodies = owners.map(|body| &self.store.bodies[usize::from(body)]);
        let dynamic = bodies.map(|body| body.is(BodyFlags::DYNAMIC));
        if dynamic == [false; 2] {
            let senses = shapes.iter().any(|shape| shape.is(ShapeFlags::SENSOR));
            if !senses || bodies.iter().all(|body| body.is_fixed()) {
                return None;
            }
        }
        #[cfg(feature = "joints")]
        if bodies.iter().all(|body| body.is(BodyFlags::JOINTED)) && self.are_joined(owners) {
            return None;
        }
        let first = usize::from((dynamic[0], indices[0]) > (dynamic[1], indices[1]));
        Some(Pair {
            shapes: [indices[first], indices[1 - first]],
            bodies: [owners[first], owners[1 - first]],
        })
    }

    /// Forecasts a pair, caches its contact and schedules its impact.
    #[inline(never)]
    pub(super) fn examine(&mut self, pair: Pair, now: f32) {
        let link = self.store.cache.find(self.store.bodies, pair);
        let earlier = self.store.cache.follow(link);
        let load_speed = earlier.map_or(0.0, |cached| {
            cached.duty = Duty::LAPSED;
            cached.contact.load_speed()
        });

        let mut contact = Contact::default();
        let forecast = self.forecast(pair, now, load_speed, &mut contact);
        #[cfg(feature = "events")]
        let forecast = self.screen(pair, now, forecast, &contact);
        let [a, b] = pair.body_indices();
        let arrival = match forecast {
            Forecast::Clear => return,
            Forecast::NearMiss => {
                self.store.bodies[a].flags |= BodyFlags::WARY;
                self.store.bodies[b].flags |= BodyFlags::WARY;
                return;
            }
            Forecast::Contact(arrival) => arrival,
        };

        for body in [a, b] {
            if self.store.bodies[body].is_asleep() {
                self.store.wake(body);
                self.has_woken = true;
            }
        }
        if arrival.impact <= self.substep {
            self.schedule(pair, arrival.impact);
        }

        let store = &mut self.store;
        let duty = Duty::toward(&store.bodies[a]);
        store.state.supports_are_stale = true;
        if let Some(cached) = store.cache.follow(link) {
            contact.inherit(&cached.contact);
            (cached.contact, cached.duty) = (contact, duty);
        } else if !store.cache.add(store.bodies, pair, duty, &contact) {
            store.leave_uncached(pair);
        }
    }
}
