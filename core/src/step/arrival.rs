//! When the points of a contact meet.

use super::Step;
use super::flight::Course;
use crate::arena::Record;
use crate::math::{max, min};
use crate::solver::{Contact, Motion};
use crate::store::{BodyFlags, CachedContact, Pair};

/// In m/s. Slower approach is rounding error, even where everything bounces.
const MIN_IMPACT_SPEED: f32 = 1e-4;
/// In m/s. Faster approach is not left over from the sweeps, whatever load a contact bears.
const MAX_LEFTOVER: f32 = 1.0;

/// When a pair's points arrive, in seconds into the sub-step; infinite for not within it.
#[derive(Clone, Copy)]
pub(super) struct Arrival {
    /// The first at any speed.
    pub touch: f32,
    /// The first that is fast enough to bounce.
    pub impact: f32,
}

impl Step<'_> {
    /// Schedules the impacts that the cached contacts foresee.
    #[inline(never)]
    pub(super) fn watch_all_contacts(&mut self) {
        let (closing, mut link) = (self.closing(), 0);
        while let Some(found) = self.store.cache.search(link, |cached| {
            let [a, b] = cached.pair.bodies_in(self.store.bodies);
            (a.flags | b.flags).contains(BodyFlags::QUICK)
                && closing.admits(cached, self.store.motions)
        }) {
            self.watch_cached(found, 0.0);
            link = found + CachedContact::WORDS as u32;
        }
    }

    /// Schedules the impacts that one body's cached contacts foresee after `now`.
    #[inline(never)]
    pub(super) fn watch_contacts(&mut self, body: usize, now: f32) {
        let (closing, mut link) = (self.closing(), self.store.bodies[body].first_contact);
        while let Some(cached) = self.store.cache.get(link) {
            let next = cached.next_of(body);
            if closing.admits(cached, self.store.motions) {
                self.watch_cached(link, now);
            }
            link = next;
        }
    }

    fn closing(&self) -> Closing {
        Closing {
            threshold: self.settings.bounce_threshold,
            gain: self.most_gain,
            substep: self.substep,
        }
    }

    #[inline(never)]
    pub(super) fn watch_cached(&mut self, link: u32, now: f32) {
        if let Some(cached) = self.store.cache.get(link)
            && cached.duty.is_active()
        {
            self.schedule(
                cached.pair,
                self.impact_time(cached.pair, &cached.contact, now),
            );
        }
    }

    #[inline]
    pub(super) fn impact_time(&self, pair: Pair, contact: &Contact, now: f32) -> f32 {
        self.arrival(contact, &self.courses(pair), now).impact
    }

    /// When a contact's points arrive, if that is after `now`.
    #[inline(never)]
    pub(super) fn arrival(&self, contact: &Contact, [a, b]: &[Course; 2], now: f32) -> Arrival {
        let mut arrival = Arrival {
            touch: f32::INFINITY,
            impact: f32::INFINITY,
        };
        let (end, left) = (self.substep, self.substep - now);
        let gaps_at_end = contact.gaps(a.drift_at(end), b.drift_at(end));
        let speeds = contact.at_points(a.velocity_at(now), b.velocity_at(now));
        let acceleration = contact.normal.dot(b.acceleration - a.acceleration);
        for (gap_at_end, speed) in gaps_at_end.into_iter().zip(speeds) {
            let closed = -(speed + 0.5 * acceleration * left) * left;
            if gap_at_end < 0.0 && closed > 0.0 {
                let wait = left * max(1.0 + gap_at_end / closed, 0.0);
                arrival.touch = min(arrival.touch, now + wait);
                if -(speed + acceleration * wait) > self.impact_speed(contact) {
                    arrival.impact = min(arrival.impact, now + wait);
                }
            }
        }
        arrival
    }

    /// The approach speed above which a pair bounces. What a loaded contact has left over from the
    /// sweeps is no impact, however low the threshold is set.
    #[inline]
    pub(super) fn impact_speed(&self, contact: &Contact) -> f32 {
        let leftover = min(2.0 * contact.load_speed(), MAX_LEFTOVER) + MIN_IMPACT_SPEED;
        max(self.settings.bounce_threshold, leftover)
    }
}

/// A cheap test that every contact with an impact in this sub-step passes, and few others.
#[derive(Clone, Copy)]
struct Closing {
    /// In m/s.
    threshold: f32,
    /// The most that forces add to an approach within a sub-step, in m/s.
    gain: f32,
    substep: f32,
}

impl Closing {
    #[inline(always)]
    fn admits(self, cached: &CachedContact, motions: &[Motion]) -> bool {
        let (contact, [a, b]) = (&cached.contact, cached.pair.bodies_in(motions));
        let approach = contact
            .at_points(a.velocity, b.velocity)
            .map(|speed| self.gain - speed);
        if max(approach[0], approach[1]) <= self.threshold {
            return false;
        }
        let gaps = contact.gaps(a.drift, b.drift);
        gaps[0] < approach[0] * self.substep || gaps[1] < approach[1] * self.substep
    }
}
