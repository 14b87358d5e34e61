//! A contact as a single blow.

use super::{Contact, Motion};

/// Friction changes the speed along the normal, so the two are solved in turn this many times.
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
        self.solve_allowing(a, b, allowed);
        if !self.has_friction() {
            return;
        }
        for _ in 1..FRICTION_ROUNDS {
            self.solve_allowing(a, b, allowed);
        }

        // With friction, Newton's law can create energy (Kane's paradox). The gain is quadratic
        // in the blow, so it is easy to find the share of it that creates none.
        let work_before = self.work(before.0, before.1);
        let work_after = self.work(a.velocity, b.velocity);
        if work_before + work_after > 0.0 && work_before < 0.0 {
            let share = 2.0 * work_before / (work_before - work_after);
            self.push *= share;
            a.velocity = before.0 + (a.velocity - before.0) * share;
            b.velocity = before.1 + (b.velocity - before.1) * share;
        }
    }
}
