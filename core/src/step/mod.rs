//! One tick of a world.
//!
//! Each sub-step first settles the velocities, under the forces, contacts and joints of its start.
//! It then moves every body to where that takes it, and looks back along the way for what was met.
//! Each phase is a function of the parts of the world that it needs.

mod advance;
mod blow;
mod budget;
mod collider;
mod collision_world;
mod contacts;
mod convergence;
mod detect;
#[cfg(feature = "forces")]
mod drive;
#[cfg(feature = "events")]
pub(crate) mod gates;
mod halt;
#[cfg(feature = "events")]
mod hits;
#[cfg(feature = "events")]
mod hook;
mod impact_queue;
mod impacts;
#[cfg(feature = "joints")]
mod mechanisms;
mod overlap;
mod recoil;
mod rows;
mod search;
mod shock;
mod sleep;
mod support_set;
mod supports;
mod sweeps;
mod thresholds;
mod time_of_impact;
#[cfg(feature = "events")]
mod touches;
mod trajectory;
mod walls;
mod wave;

use crate::math::{Vec2, min};
use crate::report::StepReport;
use crate::rolled::Rolled;
use crate::settings::Settings;
use crate::solver::{BodyFlags, Twist};
use crate::store::{Bodies, Detail, Pairs, State, Store};
use budget::Budget;
pub(crate) use collider::{Collider, TOUCHING, is_landing};
use collision_world::CollisionWorld;
use detect::Detector;
use impact_queue::ImpactQueue;
#[cfg(feature = "joints")]
use mechanisms::Mechanisms;
pub(crate) use search::PairSearch;

/// Where a tick sends its events.
#[cfg(feature = "events")]
type Sink<'t> = &'t mut dyn FnMut(crate::Event);
#[cfg(not(feature = "events"))]
type Sink<'t> = core::marker::PhantomData<&'t ()>;

/// The thrusters and the springs to points of the world.
#[cfg(feature = "forces")]
type Actuators<'t> = &'t [crate::store::Actuator];
#[cfg(not(feature = "forces"))]
type Actuators<'t> = core::marker::PhantomData<&'t ()>;

/// What the caller has a tick call.
pub(crate) struct Listeners<'t> {
    pub sink: Sink<'t>,
    #[cfg(feature = "events")]
    pub hook: Option<hook::Hook<'t>>,
}

/// What stays the same throughout a tick.
#[derive(Clone, Copy)]
struct Tick {
    settings: Settings,
    gravity: Vec2,
    /// Its unit direction, or zero.
    down: Vec2,
    /// Seconds.
    substep: f32,
    /// Seconds.
    length: f32,
}

/// Where a tick's news goes.
struct Output<'t> {
    report: StepReport,
    #[cfg_attr(
        not(feature = "events"),
        allow(dead_code, reason = "there are no events to send")
    )]
    sink: Sink<'t>,
}

/// In place of the joints, where there can be none.
#[cfg(not(feature = "joints"))]
struct Mechanisms<'t>(core::marker::PhantomData<&'t ()>);

#[cfg(not(feature = "joints"))]
impl Mechanisms<'_> {
    fn begin_tick(&mut self, _: &mut Bodies<'_>) {}
    fn release_riders(&mut self, _: &mut Bodies<'_>) {}
    fn enter_woken(&mut self, _: &mut Bodies<'_>) {}
    fn end_tick(&mut self, _: &mut Bodies<'_>) {}
    fn audit(&mut self, _: &mut CollisionWorld<'_>, _: bool) {}
    fn begin_substep(&mut self, _: &mut Bodies<'_>) {}
    fn solve(&mut self, _: &mut Bodies<'_>, _: bool, _: &mut convergence::Convergence) -> usize {
        0
    }
    fn couple(
        &mut self,
        _: &mut CollisionWorld<'_>,
        _: &mut budget::Account,
        _: &mut convergence::Convergence,
    ) {
    }
    fn work_of_blow(&mut self, _: &mut Bodies<'_>, _: f32) -> [f32; 2] {
        [0.0; 2]
    }
    fn end_substep(&mut self, _: &mut CollisionWorld<'_>) {}
    fn pass_on_blow(&mut self, _: &mut CollisionWorld<'_>, _: &blow::Blow) -> usize {
        0
    }
    fn brace(
        &mut self,
        _: &mut CollisionWorld<'_>,
        _: &mut blow::Blow,
        _: f32,
        _: wave::Listener<'_>,
    ) {
    }
    fn align_levers(&mut self, _: &mut CollisionWorld<'_>) {}
    fn guard_barriers(&mut self, _: &mut CollisionWorld<'_>) -> bool {
        false
    }
    fn check_barriers(&mut self, _: &mut CollisionWorld<'_>) {}
    fn close_gaps(&mut self, _: &mut CollisionWorld<'_>, _: bool) {}
}

/// Runs a tick of `seconds`.
#[inline(always)]
pub(crate) fn run(
    store: Store<'_>,
    seconds: f32,
    substeps: u32,
    listeners: Listeners<'_>,
) -> StepReport {
    let tick = &Tick {
        settings: store.state.settings,
        gravity: store.state.gravity,
        down: store.state.gravity.normalized().unwrap_or_default(),
        substep: seconds / substeps as f32,
        length: seconds,
    };
    let output = &mut Output {
        report: StepReport::default(),
        sink: listeners.sink,
    };
    let collider = Collider::new(store.shapes, &tick.settings);
    #[cfg(feature = "joints")]
    let (mechanisms, collider) = {
        let mut bodies = store.bodies;
        let (mechanisms, keys) = Mechanisms::new(store.joints, &mut bodies, store.state, tick);
        ((mechanisms, bodies), collider.parting(keys))
    };
    #[cfg(not(feature = "joints"))]
    let mechanisms = (Mechanisms(core::marker::PhantomData), store.bodies);
    let (mut mechanisms, bodies) = mechanisms;
    #[cfg(feature = "forces")]
    let actuators = store.actuators;
    #[cfg(not(feature = "forces"))]
    let actuators = core::marker::PhantomData;
    let detector = &mut Detector {
        world: CollisionWorld {
            tick,
            collider,
            bodies,
            pairs: store.pairs,
            broad_phase: store.broad_phase,
            is_count_due: false,
            has_guarded: false,
            is_cut_short: false,
        },
        impacts: ImpactQueue::new(store.impacts),
        budget: Budget::owing(store.state.debt),
        state: store.state,
        #[cfg(feature = "events")]
        hook_caller: hook::HookCaller {
            hook: listeners.hook.map(|hook| hook as _),
            skipped: 0,
        },
    };
    begin_tick(detector, &mut mechanisms);
    for remaining in (0..substeps).rev().rolled() {
        substep(detector, &mut mechanisms, actuators, output, remaining == 0);
    }
    if detector.world.is_cut_short {
        correct_again(detector, &mut mechanisms);
    }
    output.report.substeps = substeps;
    end_tick(detector, &mut mechanisms, actuators, output)
}

#[inline(always)]
fn begin_tick(detector: &mut Detector<'_>, mechanisms: &mut Mechanisms<'_>) {
    let Detector {
        world,
        budget,
        state,
        ..
    } = detector;
    change_substep(
        &mut world.bodies,
        &mut world.pairs,
        state,
        world.tick.substep,
    );
    budget.renew(world.bodies.census.awake, world.tick);
    mechanisms.begin_tick(&mut world.bodies);
    detector.catch_up();
    mechanisms.enter_woken(&mut detector.world.bodies);
}

#[inline(always)]
#[cfg_attr(
    not(feature = "forces"),
    allow(unused_variables, reason = "there are no actuators")
)]
fn substep(
    detector: &mut Detector<'_>,
    mechanisms: &mut Mechanisms<'_>,
    actuators: Actuators<'_>,
    output: &mut Output<'_>,
    ends_tick: bool,
) {
    let Detector {
        world,
        impacts,
        budget,
        state,
        ..
    } = detector;
    budget.renew(world.bodies.census.awake, world.tick);
    #[cfg(feature = "forces")]
    if state.has_driven {
        drive::accelerate(world, actuators);
    }
    mechanisms.align_levers(world);
    advance::apply_forces(&mut world.bodies, &mut world.pairs, world.tick);
    let sinking = sweeps::solve_velocities(world, mechanisms, budget, state, &mut output.report);
    if let Some(sinking) = sinking {
        shock::propagate(world, impacts, &mut budget.sweeps, sinking);
    }
    mechanisms.end_substep(world);
    #[cfg(feature = "events")]
    hits::hit_in_sweeps(world, output);
    let overdue = advance::move_bodies(world, state.has_backlog);
    state.may_overlap |= overdue > 0;

    detector.update_pairs(overdue, ends_tick);
    impacts::resolve(detector, mechanisms, output);

    let Detector { world, state, .. } = detector;
    mechanisms.enter_woken(&mut world.bodies);
    let has_barriers = mechanisms.guard_barriers(world);
    walls::check_guarded(world, !has_barriers);
    let is_corrected = ends_tick || world.pairs.ledger.has_unlisted;
    if is_corrected {
        overlap::correct_positions(world, state);
    }
    mechanisms.close_gaps(world, is_corrected);
    if has_barriers {
        mechanisms.check_barriers(world);
        // A second correction would not be checked against them.
        world.is_cut_short = false;
    }
    mechanisms.release_riders(&mut world.bodies);
}

/// Removes the overlap that is left after a crash, once the bodies have found their new neighbours.
#[cold]
fn correct_again(detector: &mut Detector<'_>, mechanisms: &mut Mechanisms<'_>) {
    detector.update_all_pairs(-1.0);
    overlap::correct_positions(&mut detector.world, detector.state);
    mechanisms.close_gaps(&mut detector.world, true);
}

#[inline(always)]
fn end_tick(
    detector: &mut Detector<'_>,
    mechanisms: &mut Mechanisms<'_>,
    actuators: Actuators<'_>,
    output: &mut Output<'_>,
) -> StepReport {
    #[cfg(feature = "events")]
    {
        touches::track(&mut detector.world, output);
        output.report.untracked += detector.hook_caller.skipped;
    }
    let Detector {
        world,
        budget,
        state,
        ..
    } = detector;
    mechanisms.end_tick(&mut world.bodies);
    #[cfg(feature = "forces")]
    mechanisms.audit(world, !actuators.is_empty());
    #[cfg(not(feature = "forces"))]
    mechanisms.audit(world, false);
    let (bodies, pairs) = (&mut world.bodies, &mut world.pairs);
    let is_due = sleep::time_rests(bodies, pairs, actuators, world.tick);
    sleep::settle_islands(bodies, pairs, mechanisms, state, world.tick, is_due);
    output.report.rationed = budget.impacts.refusals + budget.sweeps.refusals;
    state.debt = budget.impacts.left.min(0);
    conclude(bodies, pairs, state, output.report)
}

/// Impulses stand for forces, so they scale with the time that they act for.
#[inline(never)]
fn change_substep(bodies: &mut Bodies<'_>, pairs: &mut Pairs<'_>, state: &mut State, substep: f32) {
    bodies.sort();
    if substep != state.substep {
        let ratio = min(substep, state.longest_substep) / state.substep;
        let (awake, records, _) = bodies.split();
        for body in awake.rolled() {
            pairs.scale_impulses(records, body, ratio, false);
        }
        state.substep = substep;
    }
}

/// Completes the report, and clears what lasts one tick.
#[inline(never)]
fn conclude(
    bodies: &mut Bodies<'_>,
    pairs: &mut Pairs<'_>,
    state: &mut State,
    mut report: StepReport,
) -> StepReport {
    report.escaped = state.escaped_sleepers;
    state.ticks = state.ticks.wrapping_add(1);
    if pairs.has_uncached() && state.ticks.is_multiple_of(8) {
        // Tighter bounds make fewer pairs.
        bodies.for_each_awake(|body| body.room = -1.0);
    }
    if state.ticks == 0 {
        // Rounding errors add up in the supports, if only slowly.
        bodies.for_each_awake(|body| body.flags |= BodyFlags::STALE);
    }
    let mut has_dropouts = false;
    bodies.for_each_awake(|body| {
        has_dropouts |= !body.is(BodyFlags::AWAKE);
        report.awake += u32::from(body.flags.contains(BodyFlags::DYNAMIC | BodyFlags::AWAKE));
        if body.is(BodyFlags::CLAMPED | BodyFlags::ESCAPED | BodyFlags::LOADED) {
            report.clamped += u32::from(body.is(BodyFlags::CLAMPED));
            report.escaped += u32::from(body.flags.contains(BodyFlags::ESCAPED | BodyFlags::AWAKE));
            body.flags -= BodyFlags::CLAMPED | BodyFlags::LOADED;
            body.load = Twist::ZERO;
        }
    });
    if has_dropouts {
        bodies.delist();
    }
    report.contacts = pairs.ledger.count(Detail::Contact);
    let fell_short = core::mem::take(&mut pairs.ledger.fell_short);
    report.uncached = report.uncached.max(fell_short.into());
    report
}
