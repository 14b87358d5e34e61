//! The constraint between two shapes that touch, or soon may.
//!
//! Two pushes at two points are the same as one push at a reference point plus a moment. The
//! reference is chosen so that the push does not turn the bodies against each other. The 2 × 2
//! block then falls apart into two scalar rows, and all that is left of it is to keep the centre
//! of pressure, moment / push, between the two points.

use bytemuck::{Pod, Zeroable};

use super::{Motion, Twist};
use crate::geometry::Manifold;
use crate::math::{Vec2, clamp, max, min};

/// Metres. Two points closer than this act as one, since their block is nearly singular.
const MIN_WIDTH: f32 = 0.001;
/// A contact whose normal turns further than about 25° is another contact.
const SAME_NORMAL: f32 = 0.9;
/// Radians that a recycled contact's normal may be out by.
const SWAY: f32 = 0.02;
/// A contact is firm while it uses no more than this share of its friction.
const FIRM: f32 = 0.7;

/// Pairs of values are for bodies a and b, or for the first and the second point.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Contact {
    /// From a to b.
    pub normal: Vec2,
    /// Each body's lever arm for a push at the reference point, in metres.
    arms: [f32; 2],
    /// What each point adds to those arms, ascending. Both are zero if there is one point.
    offsets: [f32; 2],
    /// Each point's gap if neither body had drifted, in metres.
    separations: [f32; 2],
    /// The mass that a push meets, in kg.
    normal_mass: f32,
    /// The impulse along the normal in the last sub-step, in N s.
    pub push: f32,
    /// The angular impulse about the reference point, in N m s.
    moment: f32,
    /// Each body's lever arm for friction, of which one row serves both points.
    tangent_arms: [f32; 2],
    tangent_mass: f32,
    /// The impulse along the tangent, in N s.
    grip: f32,
    friction: f32,
}

impl Contact {
    /// The contact for a manifold with a point or two, found when the bodies' centres of mass were
    /// at `centers` and they had drifted by `drifts`.
    #[inline]
    pub fn new(
        manifold: &Manifold,
        centers: [Vec2; 2],
        drifts: [Twist; 2],
        [a, b]: [&Motion; 2],
        friction: f32,
    ) -> Self {
        let normal = manifold.normal;
        let [mut first, mut second] = manifold.points;
        let roll_response = a.inverse_inertia + b.inverse_inertia;
        let mut width = 0.0;
        if manifold.count == 2 {
            width = (second.position - first.position).cross(normal);
            let is_single = width.abs() < MIN_WIDTH || roll_response == 0.0;
            let second_leads = if is_single {
                second.separation < first.separation
            } else {
                width < 0.0
            };
            if second_leads {
                (first, second) = (second, first);
            }
            width = if is_single { 0.0 } else { width.abs() };
        }

        let levers = centers.map(|center| first.position - center);
        let mut arms = levers.map(|lever| lever.cross(normal));
        let tangent_arms = levers.map(|lever| lever.dot(normal));
        let mut offsets = [0.0; 2];
        if width > 0.0 {
            let offset =
                (a.inverse_inertia * arms[0] + b.inverse_inertia * arms[1]) / roll_response;
            offsets = [offset, offset + width];
            arms = arms.map(|arm| arm - offset);
        } else {
            second = first;
        }

        let mass_at = |[arm_a, arm_b]: [f32; 2]| {
            let turning = a.inverse_inertia * arm_a * arm_a + b.inverse_inertia * arm_b * arm_b;
            1.0 / (a.inverse_mass + b.inverse_mass + turning)
        };
        let mut contact = Self {
            normal,
            arms,
            offsets,
            normal_mass: mass_at(arms),
            tangent_arms,
            tangent_mass: mass_at(tangent_arms),
            friction,
            ..Self::default()
        };
        let drifted = contact.at_points(drifts[0], drifts[1]);
        contact.separations = [
            first.separation - drifted[0],
            second.separation - drifted[1],
        ];
        contact
    }

    /// Becomes `fresh`, which starts from the impulses that this contact ended with.
    #[inline]
    pub fn renew(&mut self, mut fresh: Self) {
        if self.is_loaded() && self.normal.dot(fresh.normal) > SAME_NORMAL {
            let moment = self.moment + (self.arms[1] - fresh.arms[1]) * self.push;
            let [least, most] = fresh.offsets.map(|offset| offset * self.push);
            (fresh.push, fresh.grip) = (self.push, self.grip);
            fresh.moment = clamp(moment, least, most);
        }
        *self = fresh;
    }

    /// Takes only the gaps of `fresh`, if the bodies lie firmly on each other and hardly differently
    /// from before: by less than `tolerance` metres. Returns whether it did.
    ///
    /// One sweep leaves a stack springy, and a tall one would buckle if its lever arms followed its
    /// sway. This is Erin Catto's contact recycling.
    #[inline]
    pub fn recycle(&mut self, fresh: &Self, drifts: [Twist; 2], tolerance: f32) -> bool {
        let [least, most] = self.offsets.map(|offset| offset * self.push);
        let is_alike = least < self.moment
            && self.moment < most
            && self.grip.abs() < FIRM * self.friction * self.push
            && self.normal.cross(fresh.normal).abs() < SWAY
            && (self.arms[0] - fresh.arms[0]).abs()
                + (self.arms[1] - fresh.arms[1]).abs()
                + (self.offsets[0] - fresh.offsets[0]).abs()
                + (self.offsets[1] - fresh.offsets[1]).abs()
                < tolerance
            && self.friction == fresh.friction;
        if is_alike {
            let gaps = fresh.gaps(drifts[0], drifts[1]);
            let drifted = self.at_points(drifts[0], drifts[1]);
            self.separations = [gaps[0] - drifted[0], gaps[1] - drifted[1]];
        }
        is_alike
    }

    /// Whether it pushed in the last sub-step.
    #[inline]
    pub fn is_loaded(&self) -> bool {
        self.push > 0.0
    }

    pub fn scale_impulses(&mut self, ratio: f32) {
        self.push *= ratio;
        self.moment *= ratio;
        self.grip *= ratio;
    }

    /// The approach speed that the contact's load takes away in each sub-step, in m/s.
    pub fn load_speed(&self) -> f32 {
        self.push / self.normal_mass
    }

    /// How the bodies part at the reference point, and how they roll against each other.
    #[inline]
    fn parting(&self, a: Twist, b: Twist) -> (f32, f32) {
        let turning = self.arms[1] * b.angular - self.arms[0] * a.angular;
        let along_normal = self.normal.dot(b.linear - a.linear) + turning;
        (along_normal, b.angular - a.angular)
    }

    /// How the bodies part at each point: speeds for velocities, distances for drifts.
    #[inline]
    pub fn at_points(&self, a: Twist, b: Twist) -> [f32; 2] {
        let (along_normal, roll) = self.parting(a, b);
        self.offsets.map(|offset| along_normal + offset * roll)
    }

    /// Each point's gap after these drifts, in metres.
    #[inline]
    pub fn gaps(&self, a: Twist, b: Twist) -> [f32; 2] {
        let [first, second] = self.at_points(a, b);
        [self.separations[0] + first, self.separations[1] + second]
    }

    /// Applies the impulses of the last sub-step, as the first guess for this one.
    #[inline]
    pub fn warm_start(&self, a: &mut Motion, b: &mut Motion) {
        let impulse = self.normal * self.push + self.normal.perp() * self.grip;
        let torque = |side: usize| {
            self.arms[side] * self.push + self.moment + self.tangent_arms[side] * self.grip
        };
        a.velocity -= a.response(impulse, torque(0));
        b.velocity += b.response(impulse, torque(1));
    }

    /// One sweep's work. A point with a gap may close it within the sub-step, of which there are
    /// `rate` to the second; one without may not approach.
    #[inline(always)]
    pub fn solve(&mut self, a: &mut Motion, b: &mut Motion, rate: f32) {
        let allowed = self.allowed(a, b, rate);
        self.solve_inline(a, b, allowed);
    }

    /// [`Self::solve`] as a call, for all but the one hot loop.
    #[inline(never)]
    pub fn solve_outlined(&mut self, a: &mut Motion, b: &mut Motion, rate: f32) {
        self.solve_allowing(a, b, self.allowed(a, b, rate));
    }

    #[inline(always)]
    fn allowed(&self, a: &Motion, b: &Motion, rate: f32) -> [f32; 2] {
        self.gaps(a.drift, b.drift).map(|gap| max(gap, 0.0) * rate)
    }

    #[inline(never)]
    pub(super) fn solve_allowing(&mut self, a: &mut Motion, b: &mut Motion, allowed: [f32; 2]) {
        self.solve_inline(a, b, allowed);
    }

    /// Pushes until neither point approaches faster than `allowed`, then applies friction.
    #[inline(always)]
    fn solve_inline(&mut self, a: &mut Motion, b: &mut Motion, allowed: [f32; 2]) {
        let parting = self.parting(a.velocity, b.velocity);
        if !self.is_loaded() {
            let spare = |point: usize| parting.0 + self.offsets[point] * parting.1 + allowed[point];
            if min(spare(0), spare(1)) >= 0.0 {
                return;
            }
        }
        let roll_response = a.inverse_inertia + b.inverse_inertia;
        let (push, moment) = self.block((self.push, self.moment), parting, allowed, roll_response);
        let (more_push, more_moment) = (push - self.push, moment - self.moment);
        let spin_a =
            a.velocity.angular - a.inverse_inertia * (self.arms[0] * more_push + more_moment);
        let spin_b =
            b.velocity.angular + b.inverse_inertia * (self.arms[1] * more_push + more_moment);

        let tangent = self.normal.perp();
        let slip = tangent.dot(b.velocity.linear - a.velocity.linear)
            + (self.tangent_arms[1] * spin_b - self.tangent_arms[0] * spin_a);
        let limit = self.friction * push;
        let grip = clamp(self.grip - self.tangent_mass * slip, -limit, limit);
        let more_grip = grip - self.grip;

        let impulse = self.normal * more_push + tangent * more_grip;
        a.velocity.linear -= impulse * a.inverse_mass;
        b.velocity.linear += impulse * b.inverse_mass;
        a.velocity.angular = spin_a - a.inverse_inertia * self.tangent_arms[0] * more_grip;
        b.velocity.angular = spin_b + b.inverse_inertia * self.tangent_arms[1] * more_grip;
        (self.push, self.moment, self.grip) = (push, moment, grip);
    }

    /// The push and moment that solve both points together, given those applied so far.
    #[inline(always)]
    fn block(
        &self,
        (push, moment): (f32, f32),
        (parting, roll): (f32, f32),
        allowed: [f32; 2],
        roll_response: f32,
    ) -> (f32, f32) {
        let [first, second] = self.offsets;
        if first == second {
            let push = push - self.normal_mass * (parting + allowed[0]);
            return (max(push, 0.0), 0.0);
        }

        let wanted_roll = (allowed[0] - allowed[1]) / (second - first);
        let push = push - self.normal_mass * (parting + allowed[0] + first * wanted_roll);
        let moment = moment + (wanted_roll - roll) / roll_response;
        let second_pulls = moment < first * push;
        if !second_pulls && moment <= second * push {
            return (push, moment);
        }

        // One point would have to pull, so the other acts alone, if at all.
        let coupling = roll_response * self.normal_mass;
        let wanted_at = |offset: f32| push + coupling * offset * moment;
        let offset = if second_pulls && wanted_at(first) > 0.0 {
            first
        } else {
            second
        };
        let push = max(wanted_at(offset), 0.0) / (1.0 + coupling * offset * offset);
        (push, offset * push)
    }

    /// Moves the bodies so that each point's gap grows by at least `wanted`, adding no velocity.
    #[inline]
    pub fn separate(&self, a: &mut Motion, b: &mut Motion, wanted: [f32; 2]) {
        let roll_response = a.inverse_inertia + b.inverse_inertia;
        let allowed = wanted.map(|distance| -distance);
        let (push, moment) = self.block((0.0, 0.0), (0.0, 0.0), allowed, roll_response);
        a.drift -= a.response(self.normal * push, self.arms[0] * push + moment);
        b.drift += b.response(self.normal * push, self.arms[1] * push + moment);
    }

    pub(super) fn has_friction(&self) -> bool {
        self.friction > 0.0
    }

    /// The work that the impulses would do on bodies that kept these velocities, in joules.
    pub(super) fn work(&self, a: Twist, b: Twist) -> f32 {
        let (parting, roll) = self.parting(a, b);
        let slip = self.normal.perp().dot(b.linear - a.linear)
            + (self.tangent_arms[1] * b.angular - self.tangent_arms[0] * a.angular);
        self.push * parting + self.moment * roll + self.grip * slip
    }
}
