//! Solving all constraints together: velocities first, and overlap separately.

use super::Step;
use crate::rolled::Rolled;
use crate::math::{Vec2, min};
use crate::solver::{Contact, Motion};
use crate::store::{BodyFlags, Duty};

/// The least sweeps when some contacts are uncached, since those start from nothing.
const COLD_SWEEPS: u8 = 4;
/// The share of its overlap that one sweep takes from a pair of dynamic bodies.
const MUTUAL_CORRECTION: f32 = 0.5;
/// Correction aims at this share of the slop, so that it ends rather than only approaching it.
const AIM: f32 = 0.75;
/// The furthest that one correction shifts a body, in its tolerances. Further on, there may be
/// things that it has no contact with yet.
const MAX_SHIFT: f32 = 3.0;
/// A body that one correction shifts by this share of the slop is not at rest.
const RESTLESS: f32 = 0.2;
/// Seconds. Shapes that will have parted by themselves this soon are not moved, since lifting them
/// would add energy.
const SOON: f32 = 0.02;

impl Step<'_> {
    #[inline(never)]
    pub(super) fn solve_velocities(&mut self) {
        let overflowing = self.store.state.overflowing;
        if core::mem::replace(&mut self.supports_are_stale, overflowing) {
            self.warm_start();
        }
        let mut sweeps = self.settings.velocity_sweeps;
        if overflowing {
            sweeps = sweeps.max(COLD_SWEEPS);
        }
        for _ in 0..sweeps {
            #[cfg(feature = "joints")]
            self.solve_joints();
            let mut uncached = 0;
            for duty in [Duty::MUTUAL, Duty::BRACED] {
                self.sweep_velocities(duty);
                if overflowing {
                    uncached += self.sweep_uncached(duty, false);
                }
            }
            self.report.uncached = self.report.uncached.max(uncached);
        }
    }

    /// Applies the impulses of the last sub-step again, one constraint at a time.
    #[inline(never)]
    fn warm_start(&mut self) {
        #[cfg(feature = "joints")]
        self.warm_start_joints();
        let motions = &mut *self.store.motions;
        for cached in self.store.cache.all().iter_mut().rolled() {
            if cached.duty.is_active()
                && cached.contact.is_loaded()
                && let Ok([a, b]) = motions.get_disjoint_mut(cached.pair.body_indices())
            {
                cached.contact.warm_start(a, b);
            }
        }
    }

    #[inline(never)]
    fn sweep_velocities(&mut self, duty: Duty) {
        let (rate, motions) = (1.0 / self.substep, &mut *self.store.motions);
        for cached in self.store.cache.all().iter_mut().rolled() {
            if cached.duty == duty
                && let Ok([a, b]) = motions.get_disjoint_mut(cached.pair.body_indices())
            {
                cached.contact.solve(a, b, rate);
            }
        }
    }

    /// Removes overlap, and the error of joints, by moving bodies without changing their velocity.
    #[inline(never)]
    pub(super) fn correct_positions(&mut self) {
        let starts: &mut [Vec2] = bytemuck::cast_slice_mut(self.store.scratch);
        for (start, motion) in starts.iter_mut().zip(self.store.motions.iter()).rolled() {
            *start = motion.drift.linear;
        }
        for _ in 0..self.settings.position_sweeps {
            let mut corrected = false;
            #[cfg(feature = "joints")]
            {
                corrected |= self.correct_joints();
            }
            for duty in [Duty::MUTUAL, Duty::BRACED] {
                corrected |= self.sweep_positions(duty);
                if self.store.state.overflowing {
                    corrected |= self.sweep_uncached(duty, true) > 0;
                }
            }
            if !corrected {
                break;
            }
        }
        self.limit_shifts();
    }

    #[inline(never)]
    fn sweep_positions(&mut self, duty: Duty) -> bool {
        let (slop, motions) = (self.settings.slop, &mut *self.store.motions);
        let mut corrected = false;
        for cached in self.store.cache.all().iter_mut().rolled() {
            if cached.duty == duty
                && let Ok([a, b]) = motions.get_disjoint_mut(cached.pair.body_indices())
            {
                corrected |= correct(&cached.contact, a, b, duty, slop);
            }
        }
        corrected
    }

    /// Limits how far correction has moved each body, and keeps those that it moves awake.
    fn limit_shifts(&mut self) {
        let store = &mut self.store;
        let starts: &[Vec2] = bytemuck::cast_slice(store.scratch);
        let restless = RESTLESS * self.settings.slop;
        for ((body, motion), &start) in store
            .bodies
            .iter_mut()
            .zip(store.motions.iter_mut())
            .zip(starts).rolled() {
            let shift = motion.drift.linear - start;
            let distance = shift.length_bound();
            if distance > restless {
                body.rest_time = 0.0;
                let limit = MAX_SHIFT * body.tolerance;
                if distance > limit && !body.is(BodyFlags::JOINTED) {
                    motion.drift.linear = start + shift * (limit / distance);
                }
                if body.extent(motion.drift) > body.slack {
                    body.flags |= BodyFlags::DISTURBED;
                    self.any_body |= BodyFlags::DISTURBED;
                }
            }
        }
    }
}

/// Takes some of a contact's overlap away. Returns whether it had more than `slop`.
#[inline(always)]
pub(super) fn correct(
    contact: &Contact,
    a: &mut Motion,
    b: &mut Motion,
    duty: Duty,
    slop: f32,
) -> bool {
    let mut gaps = contact.gaps(a.drift, b.drift);
    if min(gaps[0], gaps[1]) >= -slop {
        return false;
    }
    if !contact.is_loaded() {
        let speeds = contact.at_points(a.velocity, b.velocity);
        gaps = [0, 1].map(|point| gaps[point] + crate::math::max(speeds[point], 0.0) * SOON);
    }
    // What cannot give way has the last word.
    let share = if duty == Duty::BRACED {
        1.0
    } else {
        MUTUAL_CORRECTION
    };
    contact.separate(a, b, gaps.map(|gap| -share * (gap + AIM * slop)));
    true
}
