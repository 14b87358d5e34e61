//! Removing overlap, and the error of joints, by moving bodies without changing their velocity.

use super::Step;
use super::strain::Level;
use crate::arena::{view, view_mut};
use crate::math::{Vec2, max, min};
use crate::rolled::Rolled;
use crate::solver::{Contact, Motion};
use crate::store::{BodyFlags, Duty};

/// The share of its overlap that one sweep takes from a pair of dynamic bodies.
const MUTUAL_SHARE: f32 = 0.5;
/// Correction aims at this share of the slop, so that it ends rather than only approaching it.
const AIM: f32 = 0.75;
/// Metres beyond the slop. A calm pile that overlaps this deeply has sunk under its own weight.
const SINKING: f32 = 0.0008;
/// Metres beyond the slop. Overlap this deep would show, and earns further sweeps.
const DEEP: f32 = 0.007;
/// The most sweeps with that, as a multiple of the setting.
const DEEP_EFFORT: u32 = 3;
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
    pub(super) fn correct_positions(&mut self) {
        let starts: &mut [Vec2] = view_mut(self.store.scratch);
        for (start, motion) in starts.iter_mut().zip(self.store.motions.iter()).rolled() {
            *start = motion.drift.linear;
        }
        self.store.state.is_springy = false;
        let sweeps = u32::from(self.settings.position_sweeps);
        for done in 1..1 + sweeps * DEEP_EFFORT {
            #[cfg(feature = "joints")]
            let joints_were_out = self.correct_joints();
            #[cfg(not(feature = "joints"))]
            let joints_were_out = false;
            self.relieve_strain(Level::Positions);
            let slop = self.settings.slop + if done > sweeps { 0.5 * DEEP } else { 0.0 };
            let mut deepest = 0.0;
            for duty in [Duty::MUTUAL, Duty::BRACED].into_iter().rolled() {
                deepest = max(deepest, self.sweep_positions(duty, slop));
                if self.store.state.overflowing {
                    deepest = max(deepest, self.correct_uncached(duty));
                }
            }
            self.store.state.is_springy |= deepest > slop + SINKING;
            let goes_on = if done < sweeps {
                deepest > 0.0 || joints_were_out
            } else {
                deepest > self.settings.slop + DEEP
            };
            if !goes_on {
                break;
            }
        }
        self.limit_shifts();
    }

    /// Corrects overlap beyond `slop`, and returns the deepest.
    #[inline(never)]
    fn sweep_positions(&mut self, duty: Duty, slop: f32) -> f32 {
        let motions = &mut *self.store.motions;
        let mut deepest = 0.0;
        for cached in self.store.cache.all().iter().rolled() {
            if cached.duty == duty
                && let Ok([a, b]) = motions.get_disjoint_mut(cached.pair.body_indices())
                && let Some(depth) = correct(&cached.contact, [a, b], duty, slop)
            {
                deepest = max(deepest, depth);
            }
        }
        deepest
    }

    /// Limits how far correction has moved each body, and keeps those that it moves awake.
    fn limit_shifts(&mut self) {
        let store = &mut self.store;
        let starts: &[Vec2] = view(store.scratch);
        let restless = RESTLESS * self.settings.slop;
        for ((body, motion), &start) in store
            .bodies
            .iter_mut()
            .zip(store.motions.iter_mut())
            .zip(starts)
            .rolled()
        {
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

/// Takes some of a contact's overlap away. Returns how deep it was, if that is beyond `slop`.
#[inline(always)]
pub(super) fn correct(
    contact: &Contact,
    [a, b]: [&mut Motion; 2],
    duty: Duty,
    slop: f32,
) -> Option<f32> {
    let gaps = contact.gaps(a.drift, b.drift);
    let depth = -min(gaps[0], gaps[1]);
    (depth > slop).then(|| {
        part(contact, a, b, duty, gaps[0], gaps[1], slop);
        depth
    })
}

#[inline(never)]
fn part(
    contact: &Contact,
    a: &mut Motion,
    b: &mut Motion,
    duty: Duty,
    first: f32,
    second: f32,
    slop: f32,
) {
    let mut gaps = [first, second];
    if !contact.is_loaded() && -min(first, second) < slop + DEEP {
        let speeds = contact.at_points(a.velocity, b.velocity);
        gaps = [0, 1].map(|point| gaps[point] + max(speeds[point], 0.0) * SOON);
    }
    // What cannot give way has the last word.
    let share = if duty == Duty::BRACED {
        1.0
    } else {
        MUTUAL_SHARE
    };
    contact.separate(a, b, gaps.map(|gap| -share * (gap + AIM * slop)));
}
