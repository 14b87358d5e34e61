//! A contact between surfaces that run, or that resist rolling.

use super::{Contact, Motion};
use crate::math::{Vec2, clamp, inverse_or_zero};

impl Contact {
    /// Like [`solve`](Self::solve), as if a moved faster by `surface_velocity`.
    ///
    /// A single point has no use for its moment, so that holds the resistance to rolling: it shifts the
    /// centre of pressure by up to `rolling_arm` metres.
    #[inline(never)]
    pub fn solve_with_surfaces(
        &mut self,
        a: &mut Motion,
        b: &mut Motion,
        allowed: [f32; 2],
        surface_velocity: Vec2,
        rolling_arm: f32,
    ) -> f32 {
        let rolls = rolling_arm > 0.0 && self.spreads[0] == self.spreads[1];
        let held = if rolls {
            core::mem::take(&mut self.moment)
        } else {
            0.0
        };
        let (mut running, start) = (*a, a.velocity.linear + surface_velocity);
        running.velocity.linear = start;
        let residual = self.solve(&mut running, b, allowed);
        a.velocity.linear += running.velocity.linear - start;
        a.velocity.angular = running.velocity.angular;
        if rolls {
            let (roll, limit) = (
                b.velocity.angular - a.velocity.angular,
                rolling_arm * self.push,
            );
            let inertia = inverse_or_zero(a.inverse_inertia + b.inverse_inertia);
            self.moment = clamp(held - roll * inertia, -limit, limit);
            a.velocity.angular -= a.inverse_inertia * (self.moment - held);
            b.velocity.angular += b.inverse_inertia * (self.moment - held);
        }
        residual
    }
}
