//! When the points of a contact meet.

use super::Step;
use super::flight::Course;
use crate::math::{max, min};
use crate::solver::{Contact, Motion};
use crate::store::{BodyFlags, Pair};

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
        let mut index = 0;
        while let Some((pair, contact)) = self.next_closing(&mut index) {
            self.watch(pair, &contact, 0.0);
        }
    }

    /// The next contact from `index` on that may have an impact in this sub-step.
    #[inline]
    fn next_closing(&mut self, index: &mut usize) -> Option<(Pair, Contact)> {
        let (bodies, motions) = (&*self.store.bodies, &*self.store.motions);
        let (substep, closing) = (self.substep, self.closing());
        for cached in self.store.cache.all().get(*index..)? {
            *index += 1;
            let [a, b] = cached.pair.body_indices();
            if cached.duty.is_active()
                && (bodies[a].flags | bodies[b].flags).contains(BodyFlags::QUICK)
                && is_closing(
                    &cached.contact,
                    [&motions[a], &motions[b]],
                    closing,
                    substep,
                )
            {
                return Some((cached.pair, cached.contact));
            }
        }
        None
    }

    /// Schedules the impacts that one body's cached contacts foresee after `now`.
    #[inline(never)]
    pub(super) fn watch_contacts(&mut self, body: usize, now: f32) {
        let closing = self.closing();
        let mut link = self.store.bodies[body].first_contact;
        while let Some(cached) = self.store.cache.follow(link) {
            link = cached.next_of(body);
            let motions = cached.pair.bodies_in(self.store.motions);
            if cached.duty.is_active()
                && is_closing(&cached.contact, motions, closing, self.substep)
            {
                let (pair, contact) = (cached.pair, cached.contact);
                self.watch(pair, &contact, now);
            }
        }
    }

    fn closing(&self) -> Closing {
        Closing {
            threshold: self.settings.bounce_threshold,
            gain: self.most_gain,
        }
    }

    pub(super) fn watch(&mut self, pair: Pair, contact: &Contact, now: f32) {
        let impact = self.arrival(contact, &self.courses(pair), now).impact;
        if impact <= self.substep {
            self.schedule(pair, impact);
        }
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

/// In m/s.
#[derive(Clone, Copy)]
struct Closing {
    threshold: f32,
    /// The most that forces add to an approach within a sub-step.
    gain: f32,
}

/// A cheap test that every contact with an impact in this sub-step passes, and few others.
#[inline(always)]
fn is_closing(contact: &Contact, [a, b]: [&Motion; 2], closing: Closing, substep: f32) -> bool {
    let approach = contact
        .at_points(a.velocity, b.velocity)
        .map(|speed| closing.gain - speed);
    if max(approach[0], approach[1]) <= closing.threshold {
        return false;
    }
    let gaps = contact.gaps(a.drift, b.drift);
    gaps[0] < approach[0] * substep || gaps[1] < approach[1] * substep
}
