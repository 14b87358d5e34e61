//! One tick of a world.

mod agenda;
mod arrival;
#[cfg(feature = "forces")]
mod drive;
mod flight;
mod forecast;
mod impacts;
#[cfg(feature = "joints")]
mod joints;
mod movement;
mod overlap;
mod slack;
mod sleep;
mod strain;
mod survey;
mod sweeps;
#[cfg(feature = "events")]
mod touches;
mod uncached;

use crate::math::min;
use crate::report::StepReport;
use crate::rolled::Rolled;
use crate::settings::Settings;
use crate::solver::Twist;
use crate::store::{BodyFlags, Store};

/// Ticks after which the broad phase is rebalanced, if nothing was added sooner.
const REBALANCE_TICKS: u8 = 32;

/// Where a tick sends its events.
#[cfg(feature = "events")]
pub(crate) type Sink<'t> = &'t mut dyn FnMut(crate::Event);
#[cfg(not(feature = "events"))]
pub(crate) type Sink<'t> = core::marker::PhantomData<&'t ()>;

/// A tick under way. Each phase has a module of its own.
pub(crate) struct Step<'t> {
    store: Store<'t>,
    settings: Settings,
    /// Seconds. Times within a sub-step count from its start.
    substep: f32,
    /// How many appointments the [`agenda`] holds.
    appointments: usize,
    /// Bodies have woken that are not yet surveyed.
    has_woken: bool,
    /// The bodies' supports may differ from the sum of their contacts' impulses. Summing them afresh
    /// at least once a tick keeps rounding errors from piling up.
    supports_are_stale: bool,
    /// In this tick, a quick body has pushed on something.
    is_jostled: bool,
    /// The union of the awake bodies' flags, which lets a calm world skip whole phases.
    any_body: BodyFlags,
    /// The most that forces add to the speed between two bodies in a sub-step, in m/s.
    most_gain: f32,
    report: StepReport,
    #[cfg_attr(
        not(feature = "events"),
        allow(dead_code, reason = "there are no events to send")
    )]
    sink: Sink<'t>,
}

impl<'t> Step<'t> {
    #[inline]
    pub fn new(store: Store<'t>, seconds: f32, substeps: u32, sink: Sink<'t>) -> Self {
        Self {
            settings: store.state.settings,
            substep: seconds / substeps as f32,
            appointments: 0,
            has_woken: false,
            is_jostled: false,
            most_gain: 0.0,
            supports_are_stale: true,
            any_body: BodyFlags::all(),
            report: StepReport {
                substeps,
                ..StepReport::default()
            },
            store,
            sink,
        }
    }

    #[inline]
    pub fn run(&mut self) -> StepReport {
        self.catch_up();
        for remaining in (0..self.report.substeps).rev() {
            self.find_contacts();
            self.resolve_impacts();
            self.apply_forces();
            self.solve_velocities();
            self.advance();
            if remaining == 0 || !self.settings.reuse_contacts || self.store.state.overflowing {
                self.correct_positions();
            }
            self.renew_anchors();
        }
        #[cfg(feature = "events")]
        self.track_touches();
        self.put_to_sleep();
        self.conclude()
    }

    /// Deals with all that has changed since the last tick.
    #[inline(never)]
    fn catch_up(&mut self) {
        if self.substep != self.store.state.substep {
            self.change_substep();
        }
        #[cfg(feature = "joints")]
        self.review_joints();
        self.most_gain = self.most_gain();
        if core::mem::take(&mut self.store.state.disturbed) {
            self.renew_anchors();
        }

        let store = &mut self.store;
        let restructured = core::mem::take(&mut store.state.restructured);
        if core::mem::take(&mut store.state.has_lapsed) {
            store.cache.compact(store.bodies, false);
        }
        store.state.ticks_unbalanced += 1;
        if restructured || store.state.ticks_unbalanced >= REBALANCE_TICKS {
            store.state.ticks_unbalanced = 0;
            store.broad_phase.rebalance();
        }
    }

    /// Impulses stand for forces, so they scale with the time that they act for.
    #[cold]
    fn change_substep(&mut self) {
        let ratio = min(self.substep, self.store.state.longest_substep) / self.store.state.substep;
        for cached in self.store.cache.all().iter_mut().rolled() {
            cached.contact.scale_impulses(ratio);
        }
        #[cfg(feature = "joints")]
        for joint in self.store.joints.iter_mut() {
            joint.scale_impulses(ratio);
        }
        self.store.state.substep = self.substep;
        // The bounds cover one sub-step's travel.
        self.store.state.disturbed = true;
        for body in self.store.bodies.iter_mut().rolled() {
            body.flags |= BodyFlags::DISTURBED;
        }
    }

    /// Counts the bodies for the report, and clears what lasts one tick.
    #[inline(never)]
    fn conclude(&mut self) -> StepReport {
        let (report, mut stirring) = (&mut self.report, false);
        for body in self.store.bodies.iter_mut().rolled() {
            if body.is(BodyFlags::AWAKE) {
                stirring = true;
                report.awake += u32::from(body.is(BodyFlags::DYNAMIC));
            }
            if body.is(BodyFlags::CLAMPED | BodyFlags::ESCAPED | BodyFlags::LOADED) {
                report.clamped += u32::from(body.is(BodyFlags::CLAMPED));
                report.escaped += u32::from(body.is(BodyFlags::ESCAPED));
                body.flags -= BodyFlags::CLAMPED | BodyFlags::LOADED | BodyFlags::SHOVED;
                body.load = Twist::ZERO;
            }
        }
        report.contacts = self.store.cache.all().len() as u32;
        self.store.state.is_springy &= !self.is_jostled;
        self.store.state.stirring = stirring;
        self.store.state.escaped = report.escaped;
        self.report
    }
}
