//! Solving the velocities of all contacts and joints together.

use super::Step;
use super::strain::Level;
use crate::rolled::Rolled;
use crate::store::Duty;

/// The least sweeps where one is not enough. Uncached contacts start from nothing. And one sweep
/// leaves a pile springy: a deep one sinks in, and a spire on it sways and keeps it all awake. A
/// calm world has the time to spare, since it finds few contacts afresh.
const THOROUGH_SWEEPS: u8 = 4;
/// Impulses hold corrections of velocity as well as loads, and only loads grow with time. So they
/// are scaled up for a sub-step at most this many times as long as the one they were solved for.
/// To spare them that, a stray sub-step this many times shorter uses them as they are.
const MAX_STRETCH: f32 = 2.0;

impl Step<'_> {
    #[inline(never)]
    pub(super) fn solve_velocities(&mut self) {
        let overflowing = self.store.state.overflowing;
        if core::mem::replace(&mut self.supports_are_stale, overflowing) {
            self.warm_start();
        }
        let state = &mut *self.store.state;
        state.grace -= self.substep;
        if state.grace > 0.0 && !overflowing {
            return;
        }
        state.grace = self.substep / MAX_STRETCH;
        state.longest_substep = self.substep * MAX_STRETCH;

        let is_springy = self.store.state.is_springy && self.report.impacts == 0;
        let mut sweeps = self.settings.velocity_sweeps;
        if overflowing || is_springy {
            sweeps = sweeps.max(THOROUGH_SWEEPS);
        }
        for _ in 0..sweeps {
            #[cfg(feature = "joints")]
            self.solve_joints();
            self.relieve_strain(Level::Velocities);
            let mut uncached = 0;
            for duty in [Duty::MUTUAL, Duty::BRACED] {
                self.sweep_velocities(duty);
                if overflowing {
                    uncached += self.solve_uncached(duty);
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
}
