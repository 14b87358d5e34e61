//! What a tick may spend on impacts and further sweeps, which is what bounds its cost.
//!
//! Work is counted in solutions of one contact, each about 150 instructions on a Cortex-M33.

use super::Tick;

/// What each awake body adds in each sub-step, for each of [`velocity_sweeps`].
///
/// [`velocity_sweeps`]: crate::Settings::velocity_sweeps
const PER_BODY: i32 = 8;
/// A small world gets the share of this many bodies, since it has the time.
const LEAST_BODIES: usize = 50;

#[derive(Clone, Copy, Default)]
pub(super) struct Budget {
    left: i32,
    /// Impacts leave this much to the sweeps, which do more for overlap at the price.
    reserve: i32,
    /// How often something was not done for lack of it.
    pub refusals: u32,
}

impl Budget {
    /// Adds a sub-step's share. What the last ones left is kept, up to a normal tick's worth.
    #[inline(never)]
    pub fn renew(&mut self, awake: usize, tick: &Tick) {
        let share = PER_BODY * awake.max(LEAST_BODIES) as i32;
        let share = share * i32::from(tick.settings.velocity_sweeps);
        self.left = (self.left + share).min(5 * share);
        self.reserve = share / 2;
    }

    #[inline]
    pub fn spend(&mut self, work: usize) {
        self.left = self.left.saturating_sub(work as i32);
    }

    /// Whether there is none left for impacts.
    #[inline]
    pub fn is_spent(&self) -> bool {
        self.left <= self.reserve
    }

    /// Whether there is any left for an impact that is wanted. If not, that is counted.
    #[inline]
    pub fn allows(&mut self) -> bool {
        self.refusals += u32::from(self.is_spent());
        !self.is_spent()
    }

    /// The same for a further sweep.
    #[inline]
    pub fn allows_sweep(&mut self) -> bool {
        self.refusals += u32::from(self.left <= 0);
        self.left > 0
    }
}
