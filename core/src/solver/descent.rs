//! A contact as three rows of a larger problem: its push, its moment and its friction.
//!
//! The right impulses are those that leave the least kinetic energy. How fast each row moves too fast is
//! the *gradient* of that energy. Friction that slides has no say in it, and follows the push.

use super::{Contact, Motion, Twist};
use crate::math::{clamp, max, min};

/// A value for each row.
pub(crate) type Rows = [f32; 3];

/// The share by which an impulse may miss its bound and yet be at it, or rounding would bar the way
/// along that.
const ROUNDING: f32 = 1e-4;

impl Contact {
    /// Its gradient at these velocities, if each point may approach as fast as is `allowed`.
    #[inline]
    pub fn gradient(&self, a: Twist, b: Twist, allowed: [f32; 2]) -> Rows {
        let ([first, second], (parting, roll)) = (self.spreads, self.parting(a, b));
        let (wanted_roll, rolling) = if first == second {
            (0.0, 0.0)
        } else {
            let wanted = (allowed[0] - allowed[1]) / (second - first);
            (wanted, roll - wanted)
        };
        let spare = parting + allowed[0] + first * wanted_roll;
        let slip = self.slip(a, b);
        let is_sliding = self.is_at_friction_limit() && slip * self.friction_impulse <= 0.0;
        [spare, rolling, if is_sliding { 0.0 } else { slip }]
    }

    /// The change of its impulses that would be right for a `gradient` if its bodies were free.
    #[inline]
    pub fn descent(&self, [spare, rolling, slip]: Rows, a: &Motion, b: &Motion) -> Rows {
        let (held, roll_response) = (
            (self.push, self.moment),
            a.inverse_inertia + b.inverse_inertia,
        );
        let (push, mut moment) =
            self.block_outlined(held, (spare, rolling), [0.0; 2], roll_response);
        if self.spreads[0] == self.spreads[1] {
            moment = self.moment;
        }
        let (rub, limit) = (self.friction_impulse, self.friction * push);
        let wanted = if slip == 0.0 && self.is_at_friction_limit() && rub != 0.0 {
            limit.copysign(rub)
        } else {
            clamp(rub - self.tangent_mass * slip, -limit, limit)
        };
        [push - self.push, moment - self.moment, wanted - rub]
    }

    #[inline]
    fn is_at_friction_limit(&self) -> bool {
        self.friction_impulse.abs() >= (1.0 - ROUNDING) * self.friction * self.push
    }

    /// The greatest multiple of a change that has no point pull, and no friction pass its limit.
    #[inline]
    pub fn room_for(&self, [push, moment, rub]: Rows) -> f32 {
        let ([first, second], mut most) = (self.spreads, f32::MAX);
        let mut bound = |slack: f32, use_of_it: f32, size: f32| {
            if use_of_it > 0.0 {
                most = min(most, (max(slack, 0.0) + ROUNDING * size) / use_of_it);
            }
        };
        bound(self.push, -push, 0.0);
        if first != second {
            let size = (second - first) * self.push;
            bound(self.moment - first * self.push, first * push - moment, size);
            bound(
                second * self.push - self.moment,
                moment - second * push,
                size,
            );
        }
        let (limit, more) = (self.friction * self.push, self.friction * push);
        bound(limit - self.friction_impulse, rub - more, limit);
        bound(limit + self.friction_impulse, -rub - more, limit);
        most
    }

    /// Adds a change to its impulses, and gives that to its bodies.
    #[inline]
    pub fn add(&mut self, a: &mut Motion, b: &mut Motion, [push, moment, rub]: Rows) {
        let more = Self {
            push: max(push, -self.push),
            moment,
            friction_impulse: rub,
            ..*self
        };
        for (body, impulse) in [a, b].into_iter().zip(more.impulses()) {
            body.velocity += body.response(impulse.linear, impulse.angular);
        }
        self.push += more.push;
        self.moment += moment;
        self.friction_impulse += rub;
    }
}
