//! The [energy](super::energy) in a mechanism's springs, and what it owes for them.

use super::rows::{Drive, Freedom};
use super::tree::Mechanism;
use crate::math::{max, min};

impl Mechanism<'_> {
    /// Has it pay so many `joules` once it moves, but never more than its springs hold. Closing could
    /// otherwise pump those, at the end of each swing.
    #[cold]
    pub fn owe(&mut self, joules: f32) {
        let most = self.energy_in_soft_springs();
        if let Some(debt) = self.debt() {
            *debt = min(*debt + joules, most);
        }
    }

    /// The joules that it owes, if it is mounted or closed. A joint with no child has room for them.
    #[inline]
    pub(super) fn debt(&mut self) -> Option<&mut f32> {
        let ends = [self.order.first()?, self.order.last()?].map(|&it| it as usize);
        let childless = ends
            .into_iter()
            .find(|&it| self.joints[it].child().is_none())?;
        Some(&mut self.joints[childless].mean_spin)
    }

    /// What the caller would read of all its springs, between ticks.
    #[inline(never)]
    pub fn energy_in_springs(&self) -> f32 {
        let sprung = self.own_joints().filter(|it| it.freedom.stiffness > 0.0);
        sprung.map(|it| it.spring_energy(self.bodies)).sum()
    }

    #[inline(never)]
    pub fn energy_in_soft_springs(&mut self) -> f32 {
        let mut energy = 0.0;
        self.for_each_joint(|joint, bodies| {
            if joint.has_soft_spring() {
                let gap = joint.place_now(bodies);
                energy += joint.freedom.energy_at(joint.position(gap));
            } else if joint.is_drag() && joint.drive() == Drive::Off {
                energy += 0.5 * joint.place_now(bodies).length_squared() * joint.freedom.stiffness;
            }
        });
        energy
    }

    /// Takes so many joules out of its stiff springs, as far as that goes, and lowers the loads to
    /// match. Loops that strain each other could otherwise wind those up without end. Returns the rest.
    #[cold]
    pub(super) fn unwind(&mut self, joules: f32) -> f32 {
        let stiff = self.own_joints().filter(|it| it.is_stiff());
        let stored: f32 = stiff
            .map(|it| it.freedom.energy_at(it.freedom.position))
            .sum();
        if stored > 0.0 {
            let share = libm::sqrtf(max(1.0 - joules / stored, 0.0));
            self.for_each_joint(|joint, _| {
                if joint.is_stiff() {
                    let Freedom { position, rest, .. } = &mut joint.freedom;
                    *position = *rest + (*position - *rest) * share;
                }
                joint.load = joint.load * share;
            });
        }
        max(joules - stored, 0.0)
    }
}
