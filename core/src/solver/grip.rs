//! Solving a contact's pushes and its friction together, where the surfaces grip.
//!
//! The two upset each other. Solved in turn on a box's corner, they leave over a third of the error
//! at each round. The sweeps can carry that on to the next sub-step, but a blow has only one chance.

use super::{Contact, Motion};

/// Surfaces that the pushes leave less than this share of their freedom to slide have only rounding left.
const SINGULAR: f32 = 1e-3;

impl Contact {
    /// Finishes a solution at once, if the points that push now still do and friction can hold them.
    /// Returns whether it did.
    #[inline(never)]
    pub fn grip(&mut self, a: &mut Motion, b: &mut Motion, allowed: [f32; 2]) -> bool {
        let [first, second] = self.spreads;
        let is_flat = first * self.push < self.moment && self.moment < second * self.push;
        let point = usize::from(self.moment > 0.5 * (first + second) * self.push);
        let spread = if is_flat { 0.0 } else { self.spreads[point] };
        let roll_response = a.inverse_inertia + b.inverse_inertia;
        // What a unit of friction adds to the roll, and to the parting where the push acts.
        let turns = [
            a.inverse_inertia * self.tangent_arms[0],
            b.inverse_inertia * self.tangent_arms[1],
        ];
        let rolling = turns[0] + turns[1];
        let parting = turns[0] * (self.arms[0] + spread) + turns[1] * (self.arms[1] + spread);

        // Each of these pairs is what is wanted now, and what is for each unit of further friction.
        let speeds = self.at_points(a.velocity, b.velocity);
        let spares = [speeds[0] + allowed[0], speeds[1] + allowed[1]];
        let (mut spare, mut moment) = (spares[point], [0.0; 2]);
        if is_flat {
            let roll = (spares[1] - spares[0]) / (second - first);
            spare = spares[0] - first * roll;
            moment = [roll, rolling].map(|it| -it / roll_response);
        }
        let response = 1.0 / self.normal_mass + roll_response * spread * spread;
        let push = [spare, parting].map(|it| -it / response);
        let slip = [0, 1].map(|it| parting * push[it] + rolling * moment[it]);
        let sliding = 1.0 / self.tangent_mass + slip[1];
        if sliding * self.tangent_mass < SINGULAR {
            return false;
        }
        let rub = -(self.slip(a.velocity, b.velocity) + slip[0]) / sliding;

        let mut gripping = *self;
        gripping.friction_impulse += rub;
        gripping.push += push[0] + push[1] * rub;
        gripping.moment = if is_flat {
            self.moment + moment[0] + moment[1] * rub
        } else {
            spread * gripping.push
        };
        if gripping.friction_impulse.abs() > self.friction * gripping.push {
            return false;
        }
        let [after_a, after_b] = [(0, &*a), (1, &*b)].map(|(side, body)| {
            let more = gripping.impulse_on(side) - self.impulse_on(side);
            body.velocity + body.response(more.linear, more.angular)
        });
        let holds = if is_flat {
            first * gripping.push <= gripping.moment && gripping.moment <= second * gripping.push
        } else {
            let other = self.at_points(after_a, after_b)[1 - point] + allowed[1 - point];
            gripping.push >= 0.0 && (first == second || other >= 0.0)
        };
        if holds {
            (*self, a.velocity, b.velocity) = (gripping, after_a, after_b);
        }
        holds
    }
}
