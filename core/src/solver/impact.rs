//! A contact as a single blow.

use super::{Contact, Motion, Twist};
use crate::math::min;

/// Friction changes the speed along the normal. Unless it grips, the two are solved in turn this many times.
const FRICTION_ROUNDS: usize = 3;

impl Contact {
    /// Makes the points part at `restitution` times the speed at which they approach: Newton's
    /// law, in Moreau's form for two points. The contact must hold no impulses yet.
    #[inline(never)]
    pub fn bounce(&mut self, a: &mut Motion, b: &mut Motion, restitution: f32) {
        let before = (a.velocity, b.velocity);
        let allowed = self
            .at_points(a.velocity, b.velocity)
            .map(|speed| restitution * speed);
        self.solve(a, b, allowed);
        if !self.has_friction() {
            return;
        }
        for _ in 1..FRICTION_ROUNDS {
            if self.grip(a, b, allowed) {
                break;
            }
            self.solve(a, b, allowed);
        }

        // With friction, Newton's law can create energy (Kane's paradox). The gain is quadratic
        // in the blow, so it is easy to find the share of it that creates none.
        let work_before = self.work(before.0, before.1);
        let work_after = self.work(a.velocity, b.velocity);
        if work_before + work_after > 0.0 && work_before < 0.0 && restitution <= 1.0 {
            let share = 2.0 * work_before / (work_before - work_after);
            self.scale_impulses(share);
            a.velocity = before.0 + (a.velocity - before.0) * share;
            b.velocity = before.1 + (b.velocity - before.1) * share;
        }
    }

    #[cfg(feature = "joints")]
    pub fn friction(&self) -> f32 {
        self.friction
    }

    pub fn has_friction(&self) -> bool {
        self.friction > 0.0
    }

    /// Leaves out the points that are not to be `kept`. Returns whether any is left. Its masses are
    /// wrong from then on.
    #[inline]
    pub fn keep_points(&mut self, kept: [bool; 2]) -> bool {
        if kept[0] != kept[1] {
            let spread = self.spreads[usize::from(kept[1])];
            (self.arms, self.spreads) = (self.arms.map(|arm| arm + spread), [0.0; 2]);
        }
        kept[0] || kept[1]
    }

    /// Whether it can have an impulse in a `row`: at its first point, at its second, or along its surface.
    #[cfg(feature = "joints")]
    #[inline]
    pub fn has_point_row(&self, row: usize) -> bool {
        [
            true,
            self.spreads[0] != self.spreads[1],
            self.has_friction(),
        ][row]
    }

    /// Gives it an impulse in each of those rows.
    #[cfg(feature = "joints")]
    #[inline]
    pub fn set_point_impulses(&mut self, [first, second, rub]: [f32; 3]) {
        (self.push, self.friction_impulse) = (first + second, rub);
        self.moment = self.spreads[0] * first + self.spreads[1] * second;
    }

    /// How fast its fastest point approaches if one body alone moves, at `velocity`.
    #[inline]
    pub fn pressing(&self, side: usize, velocity: Twist) -> f32 {
        let velocity = velocity * [-1.0, 1.0][side];
        let along_normal = self.normal.dot(velocity.linear) + self.arms[side] * velocity.angular;
        -(along_normal
            + min(
                self.spreads[0] * velocity.angular,
                self.spreads[1] * velocity.angular,
            ))
    }

    /// From one body's centre of mass to the line along which it is pushed between the two points.
    #[inline]
    pub fn arm_of_middle(&self, side: usize) -> crate::Vec2 {
        self.normal.perp() * -(self.arms[side] + 0.5 * (self.spreads[0] + self.spreads[1]))
    }

    /// The direction in which one body is pushed, and the arm from its centre of mass to the nearest
    /// point on the line of that push.
    #[cfg(any(feature = "joints", feature = "events"))]
    #[inline]
    pub fn line_of_push(&self, side: usize) -> (crate::Vec2, crate::Vec2) {
        let lever = self.arms[side] + self.moment / self.push;
        (self.normal * [-1.0, 1.0][side], self.normal.perp() * -lever)
    }

    /// From b's centre of mass to where the push acts.
    #[cfg(feature = "events")]
    pub fn center_of_pressure(&self) -> crate::Vec2 {
        let (direction, arm) = self.line_of_push(1);
        direction * self.tangent_arms[1] + arm
    }

    /// Returns the old coefficient.
    pub fn set_friction(&mut self, friction: f32) -> f32 {
        core::mem::replace(&mut self.friction, friction)
    }

    /// The work that the impulses would do on bodies that kept these velocities, in joules.
    #[inline(never)]
    pub fn work(&self, a: Twist, b: Twist) -> f32 {
        self.normal_work(a, b) + self.friction_impulse * self.slip(a, b)
    }

    /// The same without friction.
    #[inline(never)]
    pub fn normal_work(&self, a: Twist, b: Twist) -> f32 {
        let (parting, roll) = self.parting(a, b);
        self.push * parting + self.moment * roll
    }
}
