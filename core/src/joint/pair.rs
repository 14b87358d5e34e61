//! Two bodies, as a joint between them feels them.

use super::block::Symmetric;
use crate::Vec2;
use crate::math::max;
use crate::solver::{Motion, Twist};

/// Radians in a sub-step up to which a joint follows the curve of a turn. Anything faster loses
/// energy, which is the safe side.
const MAX_FOLLOWED_TURN: f32 = 0.2;
/// The most that one correction turns a body, in radians; further, its linear model is wrong.
const MAX_CORRECTION_TURN: f32 = 0.25;
/// The most that one correction moves a body, in metres.
const MAX_CORRECTION_SHIFT: f32 = 0.2;

/// An impulse acts on the second body at its arm, and the opposite on the first at its own.
#[derive(Clone, Copy, Debug)]
pub(super) struct Pair {
    bodies: [usize; 2],
    arms: [Vec2; 2],
    first: Motion,
    second: Motion,
}

impl Pair {
    /// If both indices are the same, the first body is the world, which nothing moves.
    #[inline(always)]
    pub fn new(bodies: [u16; 2], arms: [Vec2; 2], motions: &[Motion]) -> Self {
        let bodies = bodies.map(usize::from);
        Self {
            bodies,
            arms,
            first: if bodies[0] == bodies[1] {
                Motion::default()
            } else {
                motions[bodies[0]]
            },
            second: motions[bodies[1]],
        }
    }

    /// How the second anchor moves, less how the first does.
    #[inline(always)]
    pub fn velocity(&self) -> Twist {
        let (first, second) = (self.first.velocity, self.second.velocity);
        Twist::new(
            second.at(self.arms[1]) - first.at(self.arms[0]),
            second.angular - first.angular,
        )
    }

    /// What the anchors' mean velocity over a sub-step has on top of [`Self::velocity`], because
    /// they move on arcs.
    ///
    /// Holding the sum at zero aims each body along the chord of its arc instead of the tangent.
    /// Along the tangent, a joint would open in every sub-step, and a pendulum would run down.
    #[inline(always)]
    pub fn bend(&self, substep: f32) -> Vec2 {
        let [first, second] =
            [self.first, self.second].map(|body| followed(body.velocity.angular, substep));
        (self.arms[0] * (first * first) - self.arms[1] * (second * second)) * (0.5 * substep)
    }

    /// (ω h)² of the stiffer of the two springs that an `impulse` in each sub-step makes, by turning
    /// each body until its arm is in line.
    pub fn straightening(&self, impulse: Vec2, substep: f32) -> f32 {
        let [first, second] = self.arms.map(Vec2::length_bound);
        let turn = max(
            first * self.first.inverse_inertia,
            second * self.second.inverse_inertia,
        );
        turn * impulse.length_bound() * substep
    }

    /// How far the [shift](Self::shift) by an impulse would swing the anchors, at most.
    pub fn swing(&self, impulse: Twist) -> f32 {
        let [first, second] = self.responses(impulse).map(|shift| shift.angular.abs());
        first * self.arms[0].length_bound() + second * self.arms[1].length_bound()
    }

    #[inline]
    pub fn first_spin(&self) -> f32 {
        self.first.velocity.angular
    }

    /// How the linear part of the velocity responds to a linear impulse.
    #[inline(always)]
    pub fn linear_response(&self) -> Symmetric {
        Symmetric::response([&self.first, &self.second], self.arms)
    }

    /// How the velocity responds to an angular impulse.
    #[inline]
    pub fn angular_response(&self) -> Twist {
        let (first, second) = (self.first.inverse_inertia, self.second.inverse_inertia);
        let linear = (self.arms[0] * first + self.arms[1] * second).perp();
        Twist::new(linear, first + second)
    }

    /// Changes the bodies' velocities by an impulse.
    #[inline(always)]
    pub fn push(&self, impulse: Twist, motions: &mut [Motion]) {
        let [first, second] = self.responses(impulse);
        // In this order, so that the world, standing in for the first body, leaves no trace.
        motions[self.bodies[0]].velocity = self.first.velocity - first;
        motions[self.bodies[1]].velocity = self.second.velocity + second;
    }

    /// Moves the bodies as far as an impulse would in one second, or as far as is safe.
    #[inline]
    pub fn shift(&self, impulse: Twist, motions: &mut [Motion]) {
        let [mut first, mut second] = self.responses(impulse);
        let excess = max(excess(first), excess(second));
        if excess > 1.0 {
            [first, second] = [first, second].map(|shift| shift * (1.0 / excess));
        }
        motions[self.bodies[0]].drift -= first;
        motions[self.bodies[1]].drift += second;
    }

    #[inline(always)]
    fn responses(&self, Twist { linear, angular }: Twist) -> [Twist; 2] {
        let [first, second] = self.arms.map(|arm| arm.cross(linear) + angular);
        [
            self.first.response(linear, first),
            self.second.response(linear, second),
        ]
    }
}

/// `spin`, or zero if it is too fast for a joint to follow its curve.
#[inline(always)]
pub(super) fn followed(spin: f32, substep: f32) -> f32 {
    if (spin * substep).abs() <= MAX_FOLLOWED_TURN {
        spin
    } else {
        0.0
    }
}

/// How many times larger `shift` is than one correction may be.
#[inline]
fn excess(shift: Twist) -> f32 {
    max(
        shift.angular.abs() * (1.0 / MAX_CORRECTION_TURN),
        shift.linear.length_bound() * (1.0 / MAX_CORRECTION_SHIFT),
    )
}
