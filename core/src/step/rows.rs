//! Passing a [blow](super::blow) along a *row*: dead bodies that touch side by side, and lie in no pile.
//! One may be a still link, which its joints may or may not hold.
//!
//! Only trying tells whether a row ends at a wall. If it does not, its last body would be thrown with the
//! momentum of all. So the blow is passed on again, and each body keeps its share.

use super::blow::Blow;
use super::collision_world::CollisionWorld;
use crate::math::{Vec2, min};
use crate::solver::{BodyFlags, BodyRecord, Twist};

/// A row has not taken a blow if this share of the energy of free bodies ends up beyond the struck pair.
const STRAY: f32 = 0.3;

/// What a blow takes the row to be that it meets.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Row {
    /// It has met none so far.
    None,
    /// It ends at a wall.
    Braced,
    /// It gives way as one body, by this velocity for each N s of the blow.
    Free(Vec2),
    /// It does neither, and each body is left to an impact of its own.
    Scattered,
}

#[inline]
pub(super) fn may_be_in_row(body: &BodyRecord) -> bool {
    (body.is_dynamic() && !body.is(BodyFlags::PILED | BodyFlags::JOINTED))
        || (body.is_barrier() && !body.is_lively())
}

impl Blow {
    /// Judges its row by the scratches that it has left, given twice the energy that it gives free bodies.
    /// Returns whether it must be passed on again.
    #[inline(never)]
    pub(super) fn revise_row(&mut self, world: &CollisionWorld<'_>, free_energy: f32) -> bool {
        let ends = self.pair.key.body_indices();
        let (mut stray, mut mass, mut momentum) = (0.0, 0.0, Vec2::ZERO);
        for index in (0..).map_while(|place| world.bodies.queue.get(place)) {
            let body = &world.bodies[index];
            if !ends.contains(&index) {
                stray += body.twice_energy(body.scratch);
                (mass, momentum) = (mass + body.mass, momentum + body.scratch.linear * body.mass);
            }
        }
        let struck = &world.bodies[ends[usize::from(momentum.dot(self.contact.normal) > 0.0)]];
        // A lighter shot has most of the energy, and would hide what the body that it strikes has passed on.
        let is_heavier = ends
            .iter()
            .any(|&it| world.bodies[it].motion.inverse_mass > struck.motion.inverse_mass);
        let mut whole = free_energy;
        if is_heavier && struck.is_dynamic() {
            whole = min(
                whole,
                2.0 * self.contact.push * self.contact.push * struck.motion.inverse_mass,
            );
        }
        let is_stray = stray > STRAY * whole;
        self.row = match self.row {
            Row::Braced if is_stray && struck.is_dynamic() => {
                Row::Free(momentum * (1.0 / ((mass + struck.mass) * self.contact.push)))
            }
            Row::Braced | Row::Free(_) if is_stray => Row::Scattered,
            _ => return false,
        };
        true
    }

    /// The part of its scratch that a body keeps, since its row gives way.
    #[inline]
    pub(super) fn drift_of(&self, body: &BodyRecord) -> Twist {
        match self.row {
            Row::Free(drift) if drift.dot(body.scratch.linear) > 0.0 => {
                Twist::new(drift * self.contact.push, 0.0)
            }
            _ => Twist::ZERO,
        }
    }
}
