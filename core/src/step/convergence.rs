//! How many sweeps a sub-step takes, and whose contacts each visits.
//!
//! The first sweeps visit all contacts, and later ones only those of bodies that want more. A
//! contact's *residual* is the change of speed that its latest solution made. A large one makes its
//! bodies *hot* for the rest of the sub-step. A *settling* body is kept hot for a fixed number of
//! sweeps whatever its residuals, since those of a swaying stack are too faint to tell.

use super::budget::Account;
use super::contacts;
use super::thresholds::mass_ratio;
use crate::solver::{BodyFlags, BodyRecord};

/// In m/s. A residual above this is hot, between loose bodies of one mass.
pub(super) const HOT: f32 = 0.6;
/// The share of that for a contact that starts from no impulse, since it has no record.
const WHEN_UNLISTED: f32 = 0.008;
/// The share for a jointed body, which may have any mass behind it.
const WHEN_JOINTED: f32 = 0.2;
/// The share for a body that bears one [`OVERBURDEN`] times as heavy.
const WHEN_OVERBURDENED: f32 = 0.05;
const OVERBURDEN: f32 = 10.0;
/// Each further sweep asks for this many times that residual, so that a faint one costs few.
const PATIENCE: f32 = 1.2;
/// The sweeps that settling bodies get. A number that varied would pump energy into a stack.
pub(super) const SETTLING_SWEEPS: u32 = 4;
/// The most further sweeps for hot bodies.
const FURTHER_SWEEPS: u32 = 4;
/// The same once a contact is hot at under a quarter of the usual residual: it converges slowly.
const STUBBORN_SWEEPS: u32 = 12;
/// A mechanism that stays hot is solved with its contacts again after this many sweeps.
#[cfg(feature = "joints")]
const COUPLING_PERIOD: u32 = 3;

pub(super) struct Convergence {
    /// How many sweeps visit all contacts.
    full: u32,
    has_settling: bool,
    /// How many sweeps were begun: in all, and for hot bodies alone.
    begun: u32,
    further: u32,
    most_further: u32,
    /// The residual that is hot in this sweep, in m/s.
    hot: f32,
    /// Whether this sweep has found any residual hot.
    is_hot: bool,
    /// Whether it is the last, so that what it finds hot is [`BodyFlags::QUEUED`] as well.
    is_last: bool,
    /// [`BodyFlags::SETTLING`] once a body is found overburdened. What bears that passes the weight on
    /// in steps too faint to be hot, so settling bodies are then treated as hot.
    burdened: BodyFlags,
    /// What the latest further sweep cost, in the units of the budget.
    cost: usize,
}

impl Convergence {
    pub fn new(full: u32, has_settling: bool) -> Self {
        Self {
            full,
            has_settling,
            begun: 0,
            further: 0,
            most_further: FURTHER_SWEEPS,
            hot: HOT,
            is_hot: false,
            is_last: false,
            burdened: BodyFlags::empty(),
            cost: 0,
        }
    }

    pub fn is_first(&self) -> bool {
        self.begun == 1
    }

    /// Whether mechanisms are to be solved with their contacts after this sweep.
    #[cfg(feature = "joints")]
    #[inline]
    pub fn is_coupling_due(&self) -> bool {
        let is_stalled = self.is_hot && self.begun.is_multiple_of(COUPLING_PERIOD);
        (self.is_first() || is_stalled) && !self.is_last
    }

    /// Begins another sweep, if one is due. It visits the bodies with any of the flags returned.
    #[inline]
    pub fn begin_sweep(&mut self, budget: &Account) -> Option<BodyFlags> {
        // A stack that bears a great weight buckles unless it gets many more.
        let effort = if self.burdened.is_empty() {
            1
        } else {
            2 * self.full - 1
        };
        let settling = u32::from(self.has_settling && self.full > 0) * SETTLING_SWEEPS * effort;
        let wanted = if self.is_last {
            return None;
        } else if self.begun < self.full {
            BodyFlags::DYNAMIC
        } else if self.begun < settling {
            BodyFlags::HOT | BodyFlags::SETTLING
        } else if self.is_hot {
            (self.hot, self.further) = (self.hot * PATIENCE, self.further + 1);
            BodyFlags::HOT | self.burdened
        } else {
            return None;
        };
        (self.begun, self.is_hot) = (self.begun + 1, false);
        self.is_last = self.further >= self.most_further
            || (self.begun >= self.full.max(settling) && !budget.covers(self.cost));
        Some(wanted)
    }

    /// Ends a sweep that took so much `work`.
    #[inline]
    pub fn end_sweep(&mut self, budget: &mut Account, work: usize) {
        if self.further > 0 {
            self.cost = work;
            budget.spend(work);
        }
    }

    /// Once the sweeps are over: the flags of the bodies that may still sink, if any may.
    #[inline]
    pub fn unconverged(&self, budget: &mut Account) -> Option<BodyFlags> {
        budget.refusals += u32::from(self.is_hot && self.further < self.most_further);
        self.is_hot.then_some(BodyFlags::QUEUED | self.burdened)
    }

    /// Has the next sweep visit a body's contacts, if there can be one.
    #[cfg(feature = "joints")]
    #[inline]
    pub fn heat(&mut self, body: &mut BodyRecord) {
        if body.is_dynamic() && self.begun > 0 && !self.is_last {
            (body.flags, self.is_hot) = (body.flags | BodyFlags::HOT, true);
        }
    }

    /// Takes note of a contact's residual, in m/s.
    #[inline(always)]
    pub fn judge(&mut self, [a, b]: [&mut BodyRecord; 2], residual: f32) {
        // A light body's residual hardly shows how far the heavy one has yet to go.
        let mut share = mass_ratio([a, b]);
        if (a.flags | b.flags).contains(BodyFlags::UNLISTED) {
            share *= WHEN_UNLISTED;
        } else if share * OVERBURDEN < 1.0 {
            share *= WHEN_OVERBURDENED;
            (b.flags, self.burdened) = (b.flags | BodyFlags::SETTLING, BodyFlags::SETTLING);
        }
        if a.is_jointed() || b.is_jointed() {
            share *= WHEN_JOINTED;
        }
        if residual > share * self.hot {
            let mut flags = BodyFlags::HOT;
            flags.set(BodyFlags::QUEUED, self.is_last);
            contacts::mark([a, b], flags);
            self.is_hot = true;
            if share < 0.25 && !self.is_last {
                self.most_further = STUBBORN_SWEEPS;
            }
        }
    }
}
