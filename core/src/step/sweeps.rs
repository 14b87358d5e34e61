//! Solving the velocities of all contacts and joints together: warm-started sequential impulses.
//!
//! Every contact gets [`velocity_sweeps`](crate::Settings::velocity_sweeps). A contact's *residual*
//! is the change of speed that its latest solution made. Where that was large its bodies are *hot*,
//! and further sweeps visit only the contacts of hot bodies, for as long as the budget allows.

use super::budget::Budget;
use super::contacts::{self, Visit};
use super::detect::Detector;
use super::encounter::{BRISK, SLOW, TRUST, has_impacts_left, impact_speed, mass_ratio};
use super::warm_start::warm_start;
use super::{Mechanisms, Tick, shock};
use crate::math::{max, min};
use crate::report::StepReport;
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord};
use crate::store::{Bodies, PairFlags, Pairs};

/// In m/s. A residual above this is hot, between bodies of one mass.
const HOT: f32 = 0.3;
/// The same for a contact that starts from no impulse, since it has no record.
const HOT_WHEN_UNLISTED: f32 = 0.005;
/// The same for bodies that are [`BodyFlags::SETTLING`].
const HOT_WHEN_SETTLING: f32 = 0.03;
/// Each further sweep asks for this many times that residual, so that a faint one costs few.
const PATIENCE: f32 = 2.0;
/// Seconds. A body that has rested this long has settled.
pub(super) const RESTED: f32 = 0.2;
/// The least sweeps that settling bodies get. A number that varied would pump energy into a stack.
const SETTLING_SWEEPS: u8 = 3;
/// In m/s. A residual above this passes settling on.
const UNSETTLING: f32 = 0.0005;
/// In m/s. A faster body is not settling.
pub(super) const SETTLING_SPEED: f32 = 0.3;
/// Slow bodies settle for as long as one bears another that is this many times as heavy.
const OVERBURDEN: f32 = 10.0;
/// The most further sweeps in a sub-step.
const FURTHER_SWEEPS: usize = 12;
/// What is set aside for an impact once it is foreseen, in the units of the budget.
const IMPACT_DEPOSIT: usize = 100;
/// Impulses hold corrections of velocity as well as loads, and only loads grow with time. So they
/// are scaled up for a sub-step at most this many times as long as the one they were solved for.
/// To spare them that, a stray sub-step this many times shorter uses them as they are.
const MAX_STRETCH: f32 = 2.0;

/// What every contact's solution in a sub-step has in common.
struct Sweep<'s> {
    tick: &'s Tick,
    /// Sub-steps to the second.
    rate: f32,
    /// In m/s. A smaller change is too slow for an impact.
    mild: f32,
    /// The world's, on loan.
    budget: Budget,
    /// Whether any contact has been left to an impact.
    has_impacts: bool,
    /// Whether this sub-step has had a sweep before.
    is_repeat: bool,
    /// Whether any contact of a settling body has come up.
    has_settling: bool,
    /// The residual that is hot for settling bodies in this sweep, in m/s.
    faint: f32,
}

#[inline(never)]
pub(super) fn solve_velocities(
    world: &mut Detector<'_>,
    mechanisms: &mut Mechanisms<'_>,
    report: &mut StepReport,
) {
    let (tick, has_uncached) = (world.tick, world.pairs.has_uncached());
    if !world.has_supports {
        warm_start(&mut world.bodies, &mut world.pairs);
    }
    mechanisms.begin_substep(&mut world.bodies);
    let mut sweep = Sweep {
        tick,
        rate: 1.0 / tick.substep,
        mild: min(HOT, tick.settings.bounce_threshold),
        budget: world.budget,
        has_impacts: false,
        is_repeat: false,
        has_settling: false,
        faint: HOT_WHEN_SETTLING,
    };
    let (state, mut sweeps) = (&mut *world.state, 0);
    state.grace -= tick.substep;
    if state.grace <= 0.0 || has_uncached {
        (state.grace, state.longest_substep) =
            (tick.substep / MAX_STRETCH, tick.substep * MAX_STRETCH);
        sweeps = tick.settings.velocity_sweeps;
        if world.pairs.ledger.has_unlisted {
            // Such pairs start from no impulse, so they never settle.
            sweeps = sweeps.max(SETTLING_SWEEPS);
        }
    } else {
        mechanisms.solve(&mut world.bodies, true);
    }
    for _ in (0..sweeps).rolled() {
        world.bodies.queue.clear(world.bodies.records);
        if has_uncached {
            let uncached = contacts::visit_all(world, &mut |visit| sweep.solve_hot(visit));
            report.uncached = report.uncached.max(uncached);
        } else {
            sweep.solve_cached(&mut world.bodies, &mut world.pairs);
        }
        mechanisms.solve(&mut world.bodies, !sweep.is_repeat);
        sweep.is_repeat = true;
    }
    if sweep.has_settling && !has_uncached {
        for _ in (sweeps..SETTLING_SWEEPS).rolled() {
            sweep.solve_settling(&mut world.bodies, &mut world.pairs);
            mechanisms.solve(&mut world.bodies, false);
        }
    }
    world.has_supports = !has_uncached;
    for _ in (0..FURTHER_SWEEPS).rolled() {
        if world.bodies.queue.len() == 0 || !sweep.budget.allows_sweep() {
            break;
        }
        sweep.faint *= PATIENCE;
        world.has_supports = false;
        let cost = contacts::visit_queued(world, &mut |visit| sweep.solve_hot(visit));
        sweep
            .budget
            .spend(cost + mechanisms.solve(&mut world.bodies, false));
    }
    world.budget = sweep.budget;
    shock::propagate(world);
    world.bodies.queue.clear(world.bodies.records);
    mechanisms.end_substep(&mut world.bodies);
    world.is_count_due |= sweep.has_impacts || has_uncached;
}

impl Sweep<'_> {
    #[inline(never)]
    fn solve_cached(&mut self, bodies: &mut Bodies<'_>, pairs: &mut Pairs<'_>) {
        let (rate, mild) = (self.rate, self.mild);
        contacts::visit_cached(bodies, pairs, |visit| self.solve(visit, rate, mild));
    }

    #[inline(never)]
    fn solve_settling(&mut self, bodies: &mut Bodies<'_>, pairs: &mut Pairs<'_>) {
        contacts::visit_cached(bodies, pairs, |visit| {
            if (visit.bodies[0].flags | visit.bodies[1].flags).contains(BodyFlags::SETTLING) {
                self.solve_hot(visit);
            }
        });
    }

    #[inline(never)]
    fn solve_hot(&mut self, visit: Visit<'_, '_>) {
        self.solve(visit, self.rate, self.mild);
    }

    /// Most contacts change so little that they can be due for no impact, and hot only if settling.
    #[inline(always)]
    fn solve(&mut self, mut visit: Visit<'_, '_>, rate: f32, mild: f32) {
        let [a, b] = &mut visit.bodies;
        if !visit.pair.is(PairFlags::DELICATE | PairFlags::IMPACT_DUE)
            && let Some(residual) =
                visit
                    .contact
                    .solve_if_mild(&mut a.motion, &mut b.motion, rate, mild)
        {
            if (a.flags | b.flags).intersects(BodyFlags::SETTLING | BodyFlags::UNLISTED) {
                self.has_settling = true;
                let is_known = (a.flags & b.flags).contains(BodyFlags::SETTLING)
                    && !(a.flags | b.flags).contains(BodyFlags::UNLISTED);
                if residual > if is_known { self.faint } else { UNSETTLING } {
                    self.heat_if_hot(visit, residual);
                }
            }
        } else {
            self.solve_closely(visit);
        }
    }

    #[inline(never)]
    fn heat_if_hot(&mut self, mut visit: Visit<'_, '_>, residual: f32) {
        let [a, b] = &mut visit.bodies;
        self.has_settling |= (a.flags | b.flags).contains(BodyFlags::SETTLING);
        if self.is_hot(residual, [a, b]) {
            visit.heat();
        }
    }

    /// Whether a residual calls for further sweeps. If it does so because one body is settling, then
    /// so is the other.
    #[inline]
    fn is_hot(&self, residual: f32, [a, b]: [&mut BodyRecord; 2]) -> bool {
        // A light body's residual hardly shows how far the heavy one has yet to go.
        let (ratio, flags) = (mass_ratio([a, b]), a.flags | b.flags);
        let hot = if flags.contains(BodyFlags::UNLISTED) {
            HOT_WHEN_UNLISTED
        } else {
            HOT
        };
        let is_slow =
            |body: &BodyRecord| body.motion.velocity.linear.length_bound() < SETTLING_SPEED;
        if (flags.contains(BodyFlags::SETTLING) || ratio * OVERBURDEN < 1.0)
            && is_slow(a)
            && is_slow(b)
        {
            for body in [a, b].into_iter().filter(|body| {
                residual > UNSETTLING * ratio
                    && body.is_dynamic()
                    && (body.rest_time < RESTED || self.tick.settings.sleep)
            }) {
                body.flags |= BodyFlags::SETTLING;
            }
            return residual > min(self.faint, hot) * ratio;
        }
        residual > hot * ratio
    }

    /// Solves a contact that may be hot, or have a point that is fast enough for an impact.
    #[inline(never)]
    fn solve_closely(&mut self, mut visit: Visit<'_, '_>) {
        let [a, b] = &visit.bodies;
        let (gaps, speeds) = visit.contact.gaps_and_speeds(&a.motion, &b.motion);
        let mut allowed = gaps.map(|gap| max(gap, 0.0) / self.tick.substep);
        let (approach, was_due) = (
            -min(speeds[0], speeds[1]),
            visit.pair.is(PairFlags::IMPACT_DUE),
        );
        visit.pair.flags -= PairFlags::IMPACT_DUE;
        if approach > min(SLOW, self.tick.settings.bounce_threshold) && !is_crowded(&visit) {
            let spared = self.leave_to_impact(&mut visit, gaps, speeds, was_due);
            allowed = [0, 1]
                .map(|point| allowed[point] + if spared[point] { 2.0 * approach } else { 0.0 });
        }
        let [a, b] = &mut visit.bodies;
        if visit.contact.is_loaded() || min(speeds[0] + allowed[0], speeds[1] + allowed[1]) < 0.0 {
            let residual = visit.contact.solve(&mut a.motion, &mut b.motion, allowed);
            a.unsettle();
            b.unsettle();
            self.heat_if_hot(visit, residual);
        }
    }

    /// Marks a pair that is fast enough for an impact, and returns which points to leave alone.
    ///
    /// The impact is found once the bodies have moved. If none comes of it, the pair is touching by
    /// the next sub-step and `was_due`, and is then solved like any other.
    #[inline(never)]
    fn leave_to_impact(
        &mut self,
        visit: &mut Visit<'_, '_>,
        gaps: [f32; 2],
        speeds: [f32; 2],
        was_due: bool,
    ) -> [bool; 2] {
        let (tick, bodies @ [a, b]) = (self.tick, visit.bodies.each_ref().map(|body| &**body));
        let sliding = (b.motion.velocity.linear - a.motion.velocity.linear).length_bound();
        let least = impact_speed(
            visit.contact,
            bodies,
            sliding * tick.substep > TRUST * b.tolerance(),
            tick,
        );
        let is_paid_for = was_due && self.is_repeat;
        if -min(speeds[0], speeds[1]) <= least
            || !has_impacts_left(bodies, tick)
            || !(is_paid_for || self.budget.allows())
        {
            return [false; 2];
        }
        if !is_paid_for {
            self.budget.spend(IMPACT_DEPOSIT);
        }
        visit.pair.flags |= PairFlags::IMPACT_DUE;
        self.has_impacts = true;
        // What touches already must approach faster than its load could explain.
        let blow = max(least, min(BRISK, tick.settings.bounce_threshold))
            + 2.0 * visit.contact.load_speed()
            + tick.gravity.length_bound() * tick.substep;
        // One that met just as the last sub-step ended may have been missed by rounding.
        let has_just_met = min(gaps[0], gaps[1]) > 0.01 * min(speeds[0], speeds[1]) * tick.substep;
        let is_fresh = !was_due || self.is_repeat || has_just_met;
        [0, 1].map(|point| {
            (gaps[point] > 0.0 && -speeds[point] > least) || (is_fresh && -speeds[point] > blow)
        })
    }
}

/// Whether a pair is one of like bodies within a pile. An impact there would set off many more, to
/// the same end that the sweeps reach for far less.
#[inline]
fn is_crowded(visit: &Visit<'_, '_>) -> bool {
    let [a, b] = &visit.bodies;
    a.is_dynamic()
        && (a.flags | b.flags) & (BodyFlags::PILED | BodyFlags::FLYING) == BodyFlags::PILED
        && !visit.pair.is(PairFlags::DELICATE | PairFlags::WATCHED)
}
