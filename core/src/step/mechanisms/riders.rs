//! Keeping a loose body with the link that carries it.
//!
//! A link moves by its mean velocity over a sub-step, and a body that is pushed by its velocity at the end.
//! The two would part while they speed up or slow down together, and meet again in a dead blow: a ball
//! on a spring would lose half of its energy. So such a *rider* moves by its mean too, along the normal.

use crate::math::Vec2;
use crate::solver::{Contact, Twist};
use crate::step::Tick;
use crate::step::collision_world::CollisionWorld;
use crate::step::walls;

/// The most riders of one mechanism that are kept with it in a sub-step.
const MAX_RIDERS: usize = 4;
/// In m/s. A body whose speed changes by less in a sub-step stays with the link by itself.
const STEADY: f32 = 0.02;
/// A body rides if the link's speed has changed as its own has, to within this share.
const ALIKE: f32 = 0.5;

/// Each body, and how far it is to be moved.
#[derive(Default)]
pub(super) struct Riders {
    shifts: [(u16, Vec2); MAX_RIDERS],
    count: u8,
}

impl Riders {
    /// Takes note of the loose body on one `side` of a contact, if it rides. The `lags` are how much the
    /// two bodies' mean velocities exceed those at the end.
    #[inline(never)]
    pub fn consider(
        &mut self,
        index: usize,
        contact: &Contact,
        lags: [Twist; 2],
        side: usize,
        tick: &Tick,
    ) {
        let lag = contact.normal.dot(lags[side].linear);
        let parting = contact.normal_work(lags[0], lags[1]) / contact.push;
        let known = &self.shifts[..self.count.into()];
        if 2.0 * lag.abs() > STEADY
            && parting.abs() < ALIKE * lag.abs()
            && known.iter().all(|it| usize::from(it.0) != index)
            && let Some(entry) = self.shifts.get_mut(usize::from(self.count))
        {
            *entry = (index as u16, contact.normal * (lag * tick.substep));
            self.count += 1;
        }
    }

    #[inline]
    pub fn shift(&self, world: &mut CollisionWorld<'_>) {
        for &(body, shift) in &self.shifts[..self.count.into()] {
            _ = walls::shift(world, body.into(), Twist::new(shift, 0.0));
        }
    }
}
