//! The joints that close loops, solved by conjugate gradients around the tree.
//!
//! Each step tries impulses in those joints, solves the tree again, and sees what that did to them.
//! One loop is exact after three steps, whatever the masses. Many are left approximate, and go on
//! from there in the next sub-step.

use super::JointRecord;
use super::geometry::Field;
use super::tree::{Mechanism, Residual};
use crate::solver::Twist;

/// The most steps in one solution, for each loop and in all.
const STEPS_PER_LOOP: usize = 6;
const MAX_STEPS: usize = 48;
/// The solution ends once the residuals hold this share of the energy that they began with.
const CONVERGED: f32 = 1e-8;
/// In m/s. It also ends once none is above this.
const NEGLIGIBLE: f32 = 2e-5;
/// A direction that does less than this share of what it would to free bodies is one in which the
/// loops only strain each other.
const STRAINED: f32 = 1e-4;

impl JointRecord {
    /// A loop's joint has no parent, which leaves room for its residual.
    fn kept_residual(&mut self) -> &mut Twist {
        &mut bytemuck::cast_mut::<_, [Twist; 2]>(&mut self.response)[0]
    }
}

impl Mechanism<'_> {
    /// The direction of the search is kept in each joint's `pending`. The residuals are measured
    /// afresh in each step, since a long step would multiply the rounding errors of those before.
    #[inline(never)]
    pub(super) fn solve_loops(
        &mut self,
        tree: &[u32],
        loops: &[u32],
        field: Field,
        residual: Residual<'_>,
    ) {
        let (mut last_energy, mut enough) = (f32::INFINITY, 0.0);
        for done in 0..MAX_STEPS.min(STEPS_PER_LOOP * loops.len()) {
            let (mut energy, mut is_negligible) = (0.0, true);
            for &index in loops {
                let joint = &mut self.joints[index as usize];
                let error = residual(joint, joint.ends(self.bodies));
                let own_energy = joint.mass.times(error).dot(error);
                is_negligible &=
                    own_energy <= NEGLIGIBLE * NEGLIGIBLE * (joint.mass.xx + joint.mass.yy);
                (*joint.kept_residual(), energy) = (error, energy + own_energy);
            }
            if is_negligible || energy <= enough || !energy.is_finite() {
                break;
            } else if done == 0 {
                enough = CONVERGED * energy;
            }
            for &index in loops {
                let joint = &mut self.joints[index as usize];
                let error = *joint.kept_residual();
                joint.pending = joint.pending * (energy / last_energy) - joint.mass.times(error);
            }
            self.go_along(1.0, tree, loops, field, residual);
            let (mut slope, mut curvature) = (0.0, 0.0);
            for &index in loops {
                let joint = &mut self.joints[index as usize];
                let before = *joint.kept_residual();
                slope -= joint.pending.dot(before);
                curvature += joint
                    .pending
                    .dot(residual(joint, joint.ends(self.bodies)) - before);
            }
            let step = if curvature > STRAINED * energy {
                slope / curvature
            } else {
                0.0
            };
            self.go_along(step - 1.0, tree, loops, field, residual);
            if step <= 0.0 {
                break;
            }
            last_energy = energy;
        }
        for &index in loops {
            self.joints[index as usize].pending = Twist::ZERO;
        }
    }

    /// Gives the loops so many times the impulses of the search's direction, and solves the tree.
    #[inline(never)]
    fn go_along(
        &mut self,
        step: f32,
        tree: &[u32],
        loops: &[u32],
        field: Field,
        residual: Residual<'_>,
    ) {
        for &index in loops {
            let joint = &mut self.joints[index as usize];
            let impulse = joint.pending * step;
            joint.impulse += impulse;
            joint.push(self.bodies, field, impulse);
        }
        self.solve_tree(tree, field, residual);
    }
}
