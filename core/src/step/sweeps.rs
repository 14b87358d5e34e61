//! Solving the velocities of all contacts and joints together: warm-started sequential impulses.
//!
//! A sweep solves each contact in turn, and then each mechanism. A gap may close within the sub-step,
//! but no further. A point that approaches too fast for that is left to an impact.

use super::budget::Budget;
use super::collision_world::CollisionWorld;
use super::contacts::{self, Visit};
use super::convergence::{Convergence, HOT, SETTLING_SWEEPS};
use super::thresholds::{
    GRAZING_SPEED, IMPACT_SPEED, began_at_rest, chord_speed, has_impacts_left, impact_speed,
};
use super::time_of_impact::LINEAR_RANGE;
use super::{Mechanisms, Tick, recoil};
use crate::material::ALL_MATERIALS;
use crate::math::{max, min};
use crate::report::StepReport;
use crate::solver::{BodyFlags, BodyRecord, Contact, Motion};
use crate::store::{Bodies, Pair, PairFlags, Pairs, Shapes, State};

/// What is set aside for an impact once it is foreseen, in the units of the budget.
const IMPACT_DEPOSIT: usize = 60;
/// The same for bodies that rest on nothing, and so pass nothing on.
const FREE_DEPOSIT: usize = 10;
/// Impulses hold corrections of velocity as well as loads, and only loads grow with time. So they
/// are scaled up for a sub-step at most this many times as long as the one they were solved for.
/// To spare them that, a stray sub-step this many times shorter uses them as they are.
const MAX_RESCALE: f32 = 2.0;

/// What every contact's solution in a sub-step has in common.
struct Sweep<'s> {
    tick: &'s Tick,
    /// The shapes, if any pair may have more than friction and restitution.
    surfaces: Option<&'s Shapes<'s>>,
    /// Sub-steps to the second.
    rate: f32,
    /// In m/s. A smaller change is too slow for an impact.
    mild: f32,
    /// The world's, on loan.
    budget: Budget,
    /// Whether any contact has been left to an impact.
    has_impacts: bool,
    convergence: Convergence,
}

/// Returns the flags of the bodies that may still sink, if any may.
#[inline(never)]
pub(super) fn solve_velocities(
    world: &mut CollisionWorld<'_>,
    mechanisms: &mut Mechanisms<'_>,
    budget: &mut Budget,
    state: &mut State,
    report: &mut StepReport,
) -> Option<BodyFlags> {
    let shapes = &{ world.collider.shapes };
    let (tick, has_uncached) = (world.tick, world.pairs.has_uncached());
    let full = full_sweeps(state, &world.pairs, tick);
    let mut sweep = Sweep {
        tick,
        surfaces: shapes.has_surfaces().then_some(shapes),
        rate: 1.0 / tick.substep,
        mild: min(HOT, tick.settings.bounce_threshold),
        budget: *budget,
        has_impacts: false,
        convergence: Convergence::new(full, state.has_settling && !has_uncached),
    };
    mechanisms.begin_substep(&mut world.bodies);
    if full == 0 {
        mechanisms.solve(&mut world.bodies, true, &mut sweep.convergence);
    } else if world.bodies.census.awake > 1 {
        recoil::release(world);
    }
    while let Some(wanted) = sweep.convergence.begin_sweep(&sweep.budget.sweeps) {
        // Passing a body by costs about a third of solving a contact.
        let mut work = world.bodies.census.awake / 3;
        work += if has_uncached {
            let tally = contacts::sweep_any(world, wanted, &mut |it| sweep.solve_uncached(it));
            report.uncached = report.uncached.max(tally.collided as u32);
            tally.cost()
        } else {
            sweep.solve_cached(&mut world.bodies, &mut world.pairs, wanted)
        };
        work += mechanisms.solve(
            &mut world.bodies,
            sweep.convergence.is_first(),
            &mut sweep.convergence,
        );
        sweep.convergence.end_sweep(&mut sweep.budget.sweeps, work);
        mechanisms.couple(world, &mut sweep.budget.sweeps, &mut sweep.convergence);
    }
    *budget = sweep.budget;
    world.is_count_due |= sweep.has_impacts || world.pairs.ledger.has_unlisted;
    sweep.convergence.unconverged(&mut budget.sweeps)
}

/// How many sweeps visit all contacts in this sub-step. A stray short one gets none.
#[inline(always)]
fn full_sweeps(state: &mut State, pairs: &Pairs<'_>, tick: &Tick) -> u32 {
    state.grace -= tick.substep;
    if state.grace > 0.0 && !pairs.has_uncached() {
        return 0;
    }
    state.grace = tick.substep / MAX_RESCALE;
    state.longest_substep = tick.substep * MAX_RESCALE;
    // Pairs without a record start from no impulse, so they never settle.
    let least = if pairs.ledger.has_unlisted {
        SETTLING_SWEEPS
    } else {
        1
    };
    u32::from(tick.settings.velocity_sweeps).max(least)
}

impl Sweep<'_> {
    /// Returns how many contacts it solved. Most change so little that they can be due for no impact,
    /// and are not hot.
    #[inline(never)]
    fn solve_cached(
        &mut self,
        bodies: &mut Bodies<'_>,
        pairs: &mut Pairs<'_>,
        wanted: BodyFlags,
    ) -> usize {
        let (rate, mild) = (self.rate, self.mild);
        contacts::sweep_cached(bodies, pairs, wanted, |visit| self.solve(visit, rate, mild))
    }

    fn solve_uncached(&mut self, visit: Visit<'_>) {
        let [a, b] = visit.bodies;
        if (a.flags | b.flags).contains(BodyFlags::UNLISTED) {
            self.solve_closely(visit.pair, visit.contact, a, b);
        } else {
            self.solve(
                Visit {
                    bodies: [a, b],
                    ..visit
                },
                self.rate,
                self.mild,
            );
        }
    }

    #[inline(always)]
    fn solve(&mut self, visit: Visit<'_>, rate: f32, mild: f32) {
        let ([a, b], contact) = (visit.bodies, visit.contact);
        if visit.pair.is(PairFlags::DELICATE | PairFlags::IMPACT_DUE)
            || !contact.solve_if_mild(&mut a.motion, &mut b.motion, rate, mild)
        {
            self.solve_closely(visit.pair, contact, a, b);
        }
    }

    /// Solves a contact that may be hot, or have a point that is fast enough for an impact.
    #[inline(never)]
    fn solve_closely(
        &mut self,
        pair: &mut Pair,
        contact: &mut Contact,
        a: &mut BodyRecord,
        b: &mut BodyRecord,
    ) {
        let mut visit = Visit {
            pair,
            contact,
            bodies: [a, b],
        };
        let [a, b] = &visit.bodies;
        let (gaps, speeds) = visit.contact.gaps_and_speeds(&a.motion, &b.motion);
        let mut allowed = gaps.map(|gap| max(gap, 0.0) / self.tick.substep);
        #[cfg(feature = "joints")]
        super::mechanisms::add_leeway(&mut allowed, visit.contact, [a, b], self.tick);
        let (approach, was_due) = (
            -min(speeds[0], speeds[1]),
            visit.pair.is(PairFlags::IMPACT_DUE),
        );
        visit.pair.flags -= PairFlags::IMPACT_DUE;
        if approach > min(GRAZING_SPEED, self.tick.settings.bounce_threshold) && !is_crowded(&visit)
        {
            let spared = self.leave_to_impact(&mut visit, gaps, speeds, was_due);
            allowed = [0, 1]
                .map(|point| allowed[point] + if spared[point] { 2.0 * approach } else { 0.0 });
        }
        let [a, b] = &mut visit.bodies;
        if visit.contact.is_loaded() || min(speeds[0] + allowed[0], speeds[1] + allowed[1]) < 0.0 {
            let motions = [&mut a.motion, &mut b.motion];
            let residual = match self.surfaces {
                Some(shapes) if ALL_MATERIALS => {
                    solve_with_surfaces(shapes, visit.pair, visit.contact, motions, allowed)
                }
                _ => visit.contact.solve(&mut a.motion, &mut b.motion, allowed),
            };
            a.unsettle();
            b.unsettle();
            self.convergence.judge([a, b], residual);
        }
    }

    /// Marks a pair that is fast enough for an impact, and returns which points to leave alone.
    ///
    /// The impact is found once the bodies have moved. If none comes of it, the pair is touching by
    /// the next sub-step and `was_due`, and is then solved like any other.
    #[inline(never)]
    fn leave_to_impact(
        &mut self,
        visit: &mut Visit<'_>,
        gaps: [f32; 2],
        speeds: [f32; 2],
        was_due: bool,
    ) -> [bool; 2] {
        let (tick, bodies @ [a, b]) = (self.tick, visit.bodies.each_ref().map(|body| &**body));
        let sliding = (b.motion.velocity.linear - a.motion.velocity.linear).length_bound();
        let least = impact_speed(
            visit.contact,
            bodies,
            sliding * tick.substep > LINEAR_RANGE * b.tolerance(),
            tick,
        );
        if is_pressed_by_joints(visit, least, self.convergence.is_first(), tick) {
            return [false; 2];
        }
        let is_paid_for = was_due && !self.convergence.is_first();
        if -min(speeds[0], speeds[1]) <= least
            || !has_impacts_left(bodies, tick)
            || !(is_paid_for || self.budget.impacts.allows())
        {
            return [false; 2];
        }
        if !is_paid_for {
            let is_free = |body: &BodyRecord| body.is(BodyFlags::FLYING) || !body.is_dynamic();
            self.budget.impacts.spend(if is_free(a) && is_free(b) {
                FREE_DEPOSIT
            } else {
                IMPACT_DEPOSIT
            });
        }
        visit.pair.flags |= PairFlags::IMPACT_DUE;
        self.has_impacts = true;
        // What touches already must approach faster than its load could explain.
        let blow = max(least, min(IMPACT_SPEED, tick.settings.bounce_threshold))
            + 2.0 * visit.contact.load_speed()
            + tick.gravity.length_bound() * tick.substep;
        // One that met just as the last sub-step ended may have been missed by rounding.
        let has_just_met = min(gaps[0], gaps[1]) > 0.01 * min(speeds[0], speeds[1]) * tick.substep;
        let is_fresh = !was_due || !self.convergence.is_first() || has_just_met;
        [0, 1].map(|point| {
            (gaps[point] > 0.0 && -speeds[point] > least) || (is_fresh && -speeds[point] > blow)
        })
    }
}

#[inline(never)]
fn solve_with_surfaces(
    shapes: &Shapes,
    pair: &Pair,
    contact: &mut Contact,
    [a, b]: [&mut Motion; 2],
    allowed: [f32; 2],
) -> f32 {
    let mixture = shapes.mixture(pair.key);
    if mixture.is_plain() {
        return contact.solve(a, b, allowed);
    }
    let surface_velocity = mixture.surface_velocity(contact.normal);
    contact.solve_with_surfaces(a, b, allowed, surface_velocity, mixture.rolling_arm)
}

/// Whether a pair touches, and approaches only because its joints drive it on, as when a cocked spring is
/// let go or a lift starts. That is a push rather than a blow. It began slower than `least` m/s.
///
/// In the `first` sweep the joints have only applied their loads. After that, a limit or a rope may have
/// stopped a link, which is a blow, so only a motor that speeds it up counts, or a load that it swings
/// round and that pushes back.
#[inline]
fn is_pressed_by_joints(visit: &Visit<'_>, least: f32, first: bool, tick: &Tick) -> bool {
    let bodies = visit.bodies.each_ref().map(|body| &**body);
    let drives = |it: &&BodyRecord| it.is_jointed() && (first || it.is_spurred());
    (bodies.iter().any(drives) || chord_speed(bodies, tick) > 0.0)
        && began_at_rest(visit.contact, bodies, least)
}

/// Whether a pair is one of like bodies within a pile. An impact there would set off many more, to
/// the same end that the sweeps reach for far less.
#[inline]
fn is_crowded(visit: &Visit<'_>) -> bool {
    let [a, b] = &visit.bodies;
    a.is_dynamic()
        && (a.flags | b.flags) & (BodyFlags::PILED | BodyFlags::FLYING) == BodyFlags::PILED
        && !visit.pair.is(PairFlags::DELICATE | PairFlags::WATCHED)
}
