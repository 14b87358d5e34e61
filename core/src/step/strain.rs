//! Extra sweeps for a light body that touches a much heavier one.
//!
//! Each sweep passes on only the light body's share of the heavy one's load, so a hundredfold mass
//! would sink in by centimetres. Only the light body's own contacts are swept again.

use super::Step;
use super::overlap::correct;
use crate::rolled::Rolled;
use crate::store::{BodyFlags, Pair};

/// The ratio of two masses beyond which the lighter body is strained.
const MISMATCH: f32 = 8.0;
/// The sweeps that a strained body's contacts get, for each that the others get.
const STRAINED_SWEEPS: u8 = 12;

/// What a sweep solves.
#[derive(Clone, Copy)]
pub(super) enum Level {
    Velocities,
    Positions,
}

impl Step<'_> {
    /// Flags the lighter of two dynamic bodies that have a contact, if it is much lighter.
    #[inline]
    pub(super) fn note_strain(&mut self, pair: Pair) {
        let [a, b] = pair.bodies_in(self.store.bodies).map(|body| body.mass);
        if a > MISMATCH * b || b > MISMATCH * a {
            self.store.bodies[usize::from(pair.bodies[usize::from(a > b)])].flags |=
                BodyFlags::STRAINED;
            self.any_body |= BodyFlags::STRAINED;
        }
    }

    #[inline(never)]
    pub(super) fn relieve_strain(&mut self, level: Level) {
        if !self.any_body.contains(BodyFlags::STRAINED) {
            return;
        }
        let (store, rate) = (&mut self.store, 1.0 / self.substep);
        let sweeps = STRAINED_SWEEPS / self.settings.velocity_sweeps;
        for (index, body) in store.bodies.iter().enumerate().rolled() {
            if !body.flags.contains(BodyFlags::STRAINED | BodyFlags::AWAKE) {
                continue;
            }
            for _ in (0..sweeps).rolled() {
                let mut link = body.first_contact;
                while let Some(cached) = store.cache.follow(link) {
                    link = cached.next_of(index);
                    let contact = &mut cached.contact;
                    if cached.duty.is_active()
                        && let Ok([a, b]) =
                            store.motions.get_disjoint_mut(cached.pair.body_indices())
                    {
                        match level {
                            Level::Velocities => contact.solve_outlined(a, b, rate),
                            Level::Positions => {
                                _ = correct(contact, [a, b], cached.duty, self.settings.slop)
                            }
                        }
                    }
                }
            }
        }
    }
}
