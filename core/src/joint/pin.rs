//! Hinges and welds: the anchors stay together, and the angle is the freedom.

use core::f32::consts::TAU;

use bytemuck::{Pod, Zeroable};

use super::block::Block;
use super::pair::Pair;
use super::{ANGULAR_PLAY, Flags, JointFrame, JointRecord, LINEAR_PLAY, STRAIN, beyond, gap};
use crate::Vec2;
use crate::solver::{Motion, Twist};

/// Radians of estimated turn after which the angle is measured. Well under half a turn, so that
/// the estimate's error cannot miscount.
const MAX_UNMEASURED_TURN: f32 = 1.0;

/// Counts a joint's whole turns, without an arc tangent in every sub-step.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Winding {
    measured: f32,
    /// The turn since then, estimated from the spin.
    unmeasured: f32,
}

impl JointRecord {
    /// The angle between the bodies, whole turns included.
    pub fn angle(&self, frames: &[JointFrame; 2]) -> f32 {
        let wrapped = self.wrapped_angle(frames);
        let turns = (self.winding.measured + self.winding.unmeasured - wrapped) * (1.0 / TAU);
        if turns.abs() < 0.5 {
            wrapped
        } else {
            wrapped + TAU * libm::roundf(turns)
        }
    }

    #[inline]
    pub(super) fn count_turns(&mut self, frames: &[JointFrame; 2], spin: f32) {
        self.winding.unmeasured += spin * self.substep;
        if self.winding.unmeasured.abs() > MAX_UNMEASURED_TURN {
            self.winding = Winding {
                measured: self.angle(frames),
                unmeasured: 0.0,
            };
        }
    }

    #[inline(always)]
    pub(super) fn prepare_pin(&mut self, frames: &[JointFrame; 2], motions: &[Motion]) {
        self.arms = self.arms_in(frames);
        let (pair, gap) = (self.pair(motions), gap(frames, self.arms));
        self.bend = pair.bend(self.substep);
        self.prepare_tie(gap);
        self.count_turns(frames, pair.velocity().angular);
        if !self.is_tied() {
            self.freedom.position = self.angle(frames);
            let overshoot = self.freedom.overshoot(self.freedom.position).abs();
            self.flags
                .set(Flags::OVERSHOT, overshoot > STRAIN * ANGULAR_PLAY);
        }
    }

    /// Solves the angle, together with the tie as if that stood alone.
    #[inline(never)]
    pub(super) fn solve_pin(&mut self, motions: &mut [Motion]) {
        let pair = self.pair(motions);
        let velocity = pair.velocity();
        let parting = velocity.linear + self.tie_bias();
        let block = pin_block(&pair, self.softness);
        let spin = block.free_once_held(parting, velocity.angular);
        let motor = Some(&mut self.motor);
        let turn = self
            .freedom
            .solve(motor, spin, block.free_mass, self.substep);
        let linear = block.held_impulse(parting, turn);
        self.impulse += linear;
        pair.push(Twist::new(linear, turn), motions);
    }

    #[inline(never)]
    pub(super) fn correct_pin(&self, frames: &[JointFrame; 2], motions: &mut [Motion]) -> bool {
        let arms = self.arms_in(frames);
        let pair = Pair::new(self.bodies, arms, motions);
        let gap = gap(frames, arms) - self.own_stretch(pair.bend(self.substep));
        let gap = Vec2::new(beyond(gap.x, LINEAR_PLAY), beyond(gap.y, LINEAR_PLAY));
        let overshoot = beyond(self.freedom.overshoot(self.angle(frames)), ANGULAR_PLAY);
        if gap == Vec2::ZERO && overshoot == 0.0 {
            return true;
        }
        let (linear, angular) = pin_block(&pair, 0.0).correction(gap, overshoot);
        pair.shift(Twist::new(linear, angular), motions);
        gap.length_bound() <= LINEAR_PLAY && overshoot.abs() <= ANGULAR_PLAY
    }

    pub(super) fn turns_freely(&self) -> bool {
        !self.freedom.is_limited() && !self.freedom.has_spring() && self.motor.strength == 0.0
    }
}

pub(super) fn pin_block(pair: &Pair, softness: f32) -> Block {
    let (linear, angular) = (pair.linear_response(), pair.angular_response());
    Block::new(linear.softened(softness), angular.linear, angular.angular)
}
