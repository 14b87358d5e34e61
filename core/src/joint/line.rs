//! Sliders, wheels, rods and ropes: the freedom is a distance along a line.
//!
//! The held rows are, in this order, moving across the line and turning.

use super::block::{Block, Symmetric};
use super::pair::{Pair, followed};
use super::{
    ANGULAR_PLAY, Flags, JointFrame, JointKind, JointRecord, LINEAR_PLAY, STRAIN, beyond, gap,
};
use crate::Vec2;
use crate::math::{inverse_or_zero, max};
use crate::solver::{Motion, Twist};

/// Beyond this [`Pair::straightening`], a spin changes too much from one sub-step to the next for
/// the bend to be foreseen, and trying to would feed it energy.
const MAX_FOLLOWED_STRAIGHTENING: f32 = 0.1;
/// The share of a rod's length by which one correction may swing its ends. Any further, and the
/// rod would point elsewhere.
const MAX_ROD_SWING: f32 = 0.1;

/// Where a joint's line lies.
pub(super) struct Line {
    pub arms: [Vec2; 2],
    pub axis: Vec2,
    /// How far the second anchor is from the first, along the axis.
    pub along: f32,
    across: f32,
}

impl JointRecord {
    pub(super) fn line(&self, frames: &[JointFrame; 2]) -> Line {
        let mut arms = self.arms_in(frames);
        let gap = gap(frames, arms);
        let axis = if self.has_track() {
            // The track is pushed where the second body now sits on it.
            arms[0] += gap;
            frames[0].center.rotation.rotate(self.local_axis)
        } else {
            gap.normalized().unwrap_or(Vec2::X)
        };
        Line {
            arms,
            axis,
            along: axis.dot(gap),
            across: axis.cross(gap),
        }
    }

    #[inline(never)]
    pub(super) fn prepare_line(&mut self, frames: &[JointFrame; 2], motions: &[Motion]) {
        let line = self.line(frames);
        (self.arms, self.axis, self.freedom.position) = (line.arms, line.axis, line.along);
        let pair = self.pair(motions);
        let velocity = pair.velocity();
        // The line itself turns during the sub-step, which bends the path that it sees.
        let swerve = if self.has_track() {
            velocity.linear.perp() * -followed(pair.first_spin(), self.substep)
        } else {
            let sideways = line.axis.cross(velocity.linear);
            let spin = followed(sideways * inverse_or_zero(line.along), self.substep);
            line.axis * (0.5 * spin * spin * line.along)
        };
        self.bend = pair.bend(self.substep) + swerve * self.substep;
        let straightening = pair.straightening(self.line_impulse().linear, self.substep);
        if straightening > MAX_FOLLOWED_STRAIGHTENING {
            self.bend = Vec2::ZERO;
        }
        if !self.has_track() {
            self.prepare_rod(line.axis.dot(velocity.linear + self.bend));
        }
        if !self.is_tied() {
            let error = self.freedom.overshoot(line.along).abs() + line.across.abs();
            self.flags
                .set(Flags::OVERSHOT, error > STRAIN * LINEAR_PLAY);
        }
        self.count_turns(frames, velocity.angular);
    }

    #[inline(never)]
    pub(super) fn solve_line(&mut self, motions: &mut [Motion]) {
        let is_wheel = self.kind() == JointKind::Wheel;
        if is_wheel {
            self.solve_wheel_motor(motions);
        }
        let pair = self.pair(motions);
        let block = self.line_block(&pair, self.axis);
        let velocity = pair.velocity();
        let linear = velocity.linear + self.bend;
        let held = Vec2::new(self.axis.cross(linear), velocity.angular);
        let speed = block.free_once_held(held, self.axis.dot(linear));
        let motor = (!is_wheel).then_some(&mut self.motor);
        let along = self
            .freedom
            .solve(motor, speed, block.free_mass, self.substep);
        let held = block.held_impulse(held, along);
        self.impulse += held;
        pair.push(in_world(self.axis, held, along), motions);
    }

    fn solve_wheel_motor(&mut self, motions: &mut [Motion]) {
        let pair = self.pair(motions);
        let inertia = inverse_or_zero(pair.angular_response().angular);
        let spin = pair.velocity().angular;
        let turn = self.motor.solve(spin, inertia, self.substep);
        pair.push(Twist::new(Vec2::ZERO, turn), motions);
    }

    #[inline(never)]
    pub(super) fn correct_line(&self, frames: &[JointFrame; 2], motions: &mut [Motion]) -> bool {
        let line = self.line(frames);
        let twist = match self.kind() {
            JointKind::Slider => beyond(self.wrapped_angle(frames), ANGULAR_PLAY),
            _ => 0.0,
        };
        let held = Vec2::new(beyond(line.across, LINEAR_PLAY), twist);
        let play = if self.is_tied() {
            LINEAR_PLAY + self.own_stretch(self.bend).length()
        } else {
            LINEAR_PLAY
        };
        let overshoot = beyond(self.freedom.overshoot(line.along), play);
        if held == Vec2::ZERO && overshoot == 0.0 {
            return true;
        }
        let error = held.x.abs() + overshoot.abs();
        let pair = Pair::new(self.bodies, line.arms, motions);
        let (held, along) = self
            .line_block(&pair, line.axis)
            .correction(held, overshoot);
        let mut impulse = in_world(line.axis, held, along);
        if !self.has_track() {
            let allowed = max(MAX_ROD_SWING * line.along, error);
            impulse = impulse * (allowed / max(pair.swing(impulse), allowed));
        }
        pair.shift(impulse, motions);
        error <= LINEAR_PLAY && twist.abs() <= ANGULAR_PLAY
    }

    pub(super) fn line_impulse(&self) -> Twist {
        let (mut held, mut along) = (self.impulse, self.freedom.impulse());
        match self.kind() {
            JointKind::Wheel => held.y += self.motor.impulse,
            _ => along += self.motor.impulse,
        }
        in_world(self.axis, held, along)
    }

    pub(super) fn line_block(&self, pair: &Pair, axis: Vec2) -> Block {
        let (linear, angular) = (pair.linear_response(), pair.angular_response());
        let (normal, lengthwise) = (axis.perp(), linear.times(axis));
        let mut held = Symmetric::default();
        if self.has_track() {
            held.xx = normal.dot(linear.times(normal));
        }
        if self.kind() == JointKind::Slider {
            (held.xy, held.yy) = (normal.dot(angular.linear), angular.angular);
        }
        let cross = Vec2::new(normal.dot(lengthwise), axis.dot(angular.linear));
        Block::new(held, cross, axis.dot(lengthwise))
    }

    /// Whether the line is fixed in the first body, instead of running from anchor to anchor.
    pub(super) fn has_track(&self) -> bool {
        matches!(self.kind(), JointKind::Slider | JointKind::Wheel)
    }
}

fn in_world(axis: Vec2, held: Vec2, along: f32) -> Twist {
    Twist::new(axis * along + axis.perp() * held.x, held.y)
}
