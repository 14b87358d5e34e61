//! Impacts, resolved one at a time in the order in which they happen.
//!
//! No body is advanced to its impact. Instead its drift is moved back along its new velocity, so
//! that its course passes through the same place at that instant. From then on, the course holds
//! as if the body had been on it all along.

use super::Step;
use crate::math::{max, min};
use crate::rolled::Rolled;
use crate::store::{BodyFlags, Duty, Pair};

/// Metres. Points no further apart than this take part in an impact.
pub(super) const TOUCHING: f32 = 0.001;
/// A struck body may go this many tolerances beyond its slack before it is worth a survey in the
/// middle of a sub-step.
const SHORT_WAY: f32 = 1.0;

impl Step<'_> {
    #[inline(never)]
    pub(super) fn resolve_impacts(&mut self) {
        while let Some((pair, time)) = self.next_appointment() {
            #[cfg(feature = "events")]
            if self.is_sensed(pair) {
                self.sense(pair, time);
                continue;
            }
            if !self.count_impact(pair) {
                continue;
            }
            if self.strike(pair, time) {
                self.follow_up(pair, time);
            } else {
                self.look_again(pair, time);
            }
        }
    }

    /// Mends the contact of a pair whose linear model foresaw an impact too early, or wrongly.
    #[inline(never)]
    fn look_again(&mut self, pair: Pair, now: f32) {
        let link = self.store.cache.find(self.store.bodies, pair);
        if let Some(cached) = self.store.cache.follow(link) {
            cached.duty = Duty::LAPSED;
        }
        (self.store.state.has_lapsed, self.supports_are_stale) = (true, true);
        // Before the time of its sight, a contact may hold points that do not exist yet.
        let sight = self.chase(pair, now);
        self.examine(pair, &sight);
        self.watch_cached(link, sight.time);
    }

    /// Returns whether both bodies may have another impact.
    fn count_impact(&mut self, pair: Pair) -> bool {
        let (bodies, indices) = (&mut *self.store.bodies, pair.body_indices());
        if indices
            .iter()
            .any(|&it| bodies[it].impacts >= self.settings.max_impacts)
        {
            return false;
        }
        for index in indices {
            if bodies[index].is(BodyFlags::DYNAMIC) {
                bodies[index].impacts += 1;
            }
        }
        true
    }

    /// Bounces a pair at `time`. Returns whether it does meet then.
    #[inline(never)]
    fn strike(&mut self, pair: Pair, time: f32) -> bool {
        let indices = pair.body_indices();
        let courses = self.courses(pair);
        let tolerances = indices.map(|body| self.store.bodies[body].tolerance);
        let reach = min(TOUCHING, max(tolerances[0], tolerances[1]));
        let sight = self.look(pair, courses.map(|course| course.drift_at(time)), reach);
        if sight.manifold.count == 0 {
            return false;
        }
        let mut contact = self.contact_for(pair, &sight);
        let before = courses.map(|course| course.velocity_at(time));
        let [first, second] = contact.at_points(before[0], before[1]);
        let speed = -min(first, second);
        if speed <= self.impact_speed(&contact) {
            return false;
        }

        let [shape_a, shape_b] = pair.shapes_in(self.store.shapes);
        let [mut a, mut b] = indices.map(|body| self.store.motions[body]);
        [a.velocity, b.velocity] = before;
        contact.bounce(
            &mut a,
            &mut b,
            max(shape_a.restitution, shape_b.restitution),
        );
        for (index, change) in indices
            .into_iter()
            .zip([a.velocity - before[0], b.velocity - before[1]])
        {
            let motion = &mut self.store.motions[index];
            motion.velocity += change;
            motion.drift -= change * time;
            self.store.bodies[index].struck_at = time;
        }

        self.report.impacts += 1;
        #[cfg(feature = "events")]
        self.report_hit(pair, &sight, contact.push, speed);
        true
    }

    /// Finds what the bodies of an impact meet next.
    #[inline(never)]
    fn follow_up(&mut self, pair: Pair, now: f32) {
        let [a, b] = pair.body_indices();
        let struck = &[a, b][usize::from(!self.store.bodies[a].is(BodyFlags::DYNAMIC))..];
        let mut needs_survey = [false; 2];
        for (&index, needs) in struck.iter().zip(&mut needs_survey).rolled() {
            *needs = self.change_course(index, now);
        }
        for (&index, needs) in struck.iter().zip(needs_survey).rolled() {
            if needs {
                self.survey(index, now);
            }
        }
        if self.has_woken {
            self.survey_moved(now);
        }
        for &index in struck.iter().rolled() {
            self.watch_contacts(index, now);
        }
    }

    /// Takes note that a body was struck. Returns whether it has left what was surveyed for it.
    #[inline(never)]
    fn change_course(&mut self, index: usize, now: f32) -> bool {
        self.cancel_appointments(index);
        let body = &mut self.store.bodies[index];
        let way = body.extent(self.store.motions[index].velocity) * (self.substep - now);
        let is_short = way <= body.slack + SHORT_WAY * body.tolerance;
        if is_short && self.settings.reuse_contacts && !self.store.state.overflowing {
            return false;
        }
        body.flags |= BodyFlags::DISTURBED;
        self.prepare_survey(index, now);
        self.lapse_contacts(index);
        true
    }
}
