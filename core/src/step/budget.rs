//! What a tick may spend on impacts and further sweeps, which is what bounds its cost.
//!
//! Work is counted in solutions of one contact, each about 150 instructions on a Cortex-M33.

use super::Tick;

/// What each awake body adds in each sub-step for impacts, and for further sweeps, for each of
/// [`velocity_sweeps`](crate::Settings::velocity_sweeps).
const FOR_IMPACTS: i32 = 2;
const FOR_SWEEPS: i32 = 2;
/// A world of fewer bodies than this also gets the time that the missing ones would take.
const SMALL_WORLD: i32 = 70;
/// That time, as a multiple of what they would add.
const WHOLE_COST: i32 = 5;
/// The most sub-steps' shares that can be saved up, or owed.
const CREDIT: i32 = 4;

/// Whether so many `awake` bodies leave the time for a further pass over all of them.
#[inline]
pub(super) fn is_small_world(awake: usize) -> bool {
    awake as i32 <= WHOLE_COST * (SMALL_WORLD - awake as i32)
}

#[derive(Clone, Copy, Default)]
pub(super) struct Budget {
    pub impacts: Account,
    pub sweeps: Account,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Account {
    /// Negative once it is overdrawn, since what was begun is finished.
    pub left: i32,
    /// How often something was not done for lack of it.
    pub refusals: u32,
}

impl Budget {
    /// One whose account for impacts was overdrawn to `debt`.
    #[inline]
    pub fn owing(debt: i32) -> Self {
        let mut budget = Self::default();
        budget.impacts.left = debt;
        budget
    }

    /// Adds a sub-step's share.
    #[inline(never)]
    pub fn renew(&mut self, awake: usize, tick: &Tick) {
        let bodies = awake as i32 + WHOLE_COST * (SMALL_WORLD - awake as i32).max(0);
        let bodies = bodies.saturating_mul(tick.settings.velocity_sweeps.into());
        for (account, each) in [
            (&mut self.impacts, FOR_IMPACTS),
            (&mut self.sweeps, FOR_SWEEPS),
        ] {
            let share = each * bodies;
            account.left = (account.left + share).clamp(-CREDIT * share, CREDIT * share);
        }
    }
}

impl Account {
    #[inline]
    pub fn spend(&mut self, work: usize) {
        self.left = self.left.saturating_sub(work as i32);
    }

    #[inline]
    pub fn is_spent(&self) -> bool {
        self.left <= 0
    }

    /// Whether any would be left after so much work.
    #[inline]
    pub fn covers(&self, work: usize) -> bool {
        self.left > work as i32
    }

    /// Whether there is any left for something that is wanted. If not, that is counted.
    #[inline]
    pub fn allows(&mut self) -> bool {
        self.refusals += u32::from(self.is_spent());
        !self.is_spent()
    }
}
