//! The constraint between two shapes that touch, or soon may.
//!
//! Two pushes at two points are the same as one push at a reference point plus a moment. The
//! reference is chosen so that the push does not turn the bodies against each other. The 2 × 2
//! block then falls apart into two scalar rows, and all that is left of it is to keep the centre
//! of pressure, moment / push, between the two points.

use bytemuck::{Pod, Zeroable};

use super::{Motion, Twist};
use crate::geometry::Manifold;
use crate::math::{Vec2, clamp, inverse_or_zero, max, min};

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
    pub(super) arms: [f32; 2],
    /// What each point adds to those arms, ascending. Both are zero if there is one point.
    pub(super) spreads: [f32; 2],
    /// Each point's gap with both bodies at their base poses, in metres.
    pub(super) separations: [f32; 2],
    /// The mass that a push meets, in kg.
    pub(super) normal_mass: f32,
    /// The impulse along the normal in the last sub-step, in N s.
    pub push: f32,
    /// The angular impulse about the reference point, in N m s.
    pub(super) moment: f32,
    /// Each body's lever arm for friction, of which one row serves both points.
    pub(super) tangent_arms: [f32; 2],
    pub(super) tangent_mass: f32,
    /// The impulse along the tangent, in N s.
    pub(super) friction_impulse: f32,
    pub(super) friction: f32,
}

impl Contact {
    /// The contact for a manifold with a point or two, found when the bodies' centres of mass were
    /// at `centers`, which is at `offsets` from their bases.
    #[inline]
    pub fn new(
        manifold: &Manifold,
        centers: [Vec2; 2],
        offsets: [Twist; 2],
        [a, b]: [&Motion; 2],
        friction: f32,
    ) -> Self {
        let normal = manifold.normal;
        let [mut first, mut second] = manifold.points;
        let mut width = 0.0;
        if manifold.count == 2 {
            width = (second.position - first.position).cross(normal);
            let is_single = width.abs() < MIN_WIDTH || a.inverse_inertia + b.inverse_inertia == 0.0;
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
        if width == 0.0 {
            second = first;
        }

        let levers = centers.map(|center| first.position - center);
        let mut contact = Self {
            normal,
            arms: levers.map(|lever| lever.cross(normal)),
            spreads: [0.0, width],
            tangent_arms: levers.map(|lever| lever.dot(normal)),
            friction,
            ..Self::default()
        };
        contact.weigh(a, b);
        let moved = contact.at_points(offsets[0], offsets[1]);
        contact.separations = [first.separation - moved[0], second.separation - moved[1]];
        contact
    }

    /// Finds the reference point and the masses for two bodies.
    #[inline(always)]
    fn weigh(&mut self, a: &Motion, b: &Motion) {
        if self.spreads[0] != self.spreads[1] {
            let turning = a.inverse_inertia * self.arms[0] + b.inverse_inertia * self.arms[1];
            let roll_response = a.inverse_inertia + b.inverse_inertia;
            let shift = turning * inverse_or_zero(roll_response);
            self.spreads = self.spreads.map(|spread| spread + shift);
            self.arms = self.arms.map(|arm| arm - shift);
        }
        let mass_at = |[arm_a, arm_b]: [f32; 2]| {
            let turning = a.inverse_inertia * arm_a * arm_a + b.inverse_inertia * arm_b * arm_b;
            1.0 / (a.inverse_mass + b.inverse_mass + turning)
        };
        (self.normal_mass, self.tangent_mass) = (mass_at(self.arms), mass_at(self.tangent_arms));
    }

    /// The same points between bodies of other masses, with no impulses yet.
    #[inline(never)]
    pub fn between(&self, a: &Motion, b: &Motion) -> Self {
        let mut contact = *self;
        (contact.push, contact.moment, contact.friction_impulse) = (0.0, 0.0, 0.0);
        contact.weigh(a, b);
        if contact.spreads[0] != contact.spreads[1] && a.inverse_inertia + b.inverse_inertia == 0.0
        {
            // Nothing turns, so one point is as good as two.
            let nearer = usize::from(self.separations[1] < self.separations[0]);
            contact.arms = contact.arms.map(|arm| arm + contact.spreads[nearer]);
            (contact.spreads, contact.separations) = ([0.0; 2], [self.separations[nearer]; 2]);
        }
        contact
    }

    /// Keeps the gaps the same when one body's base has `moved`.
    #[inline]
    pub fn follow_base(&mut self, side: usize, moved: Twist) {
        let moved = moved * [-1.0, 1.0][side];
        let along_normal = self.normal.dot(moved.linear) + self.arms[side] * moved.angular;
        self.separations[0] += along_normal + self.spreads[0] * moved.angular;
        self.separations[1] += along_normal + self.spreads[1] * moved.angular;
    }

    /// Gives one body the lever arms that it has when the `span` from a's centre to b's is this. It has
    /// `turned` by so many radians from its base, and the gaps stay the same.
    #[cfg(feature = "joints")]
    #[inline]
    pub fn set_span(&mut self, side: usize, span: Vec2, turned: f32) {
        let sign = [1.0, -1.0][side];
        let arm = self.arms[1 - side] + sign * span.cross(self.normal);
        let widening = sign * (arm - core::mem::replace(&mut self.arms[side], arm)) * turned;
        self.separations = self.separations.map(|it| it + widening);
        self.tangent_arms[side] = self.tangent_arms[1 - side] + sign * span.dot(self.normal);
    }

    /// Starts from the impulses that `old` ended with, if that was much the same contact.
    #[inline]
    pub fn inherit(&mut self, old: &Self) {
        if old.normal.dot(self.normal) > SAME_NORMAL {
            let moment = old.moment + (old.arms[1] - self.arms[1]) * old.push;
            let [least, most] = self.spreads.map(|spread| spread * old.push);
            (self.push, self.friction_impulse) = (old.push, old.friction_impulse);
            self.moment = clamp(moment, least, most);
        }
    }

    /// Takes only the gaps of `fresh`, if the bodies lie firmly on each other and hardly differently
    /// from before: by less than `tolerance` metres. Returns whether it did.
    ///
    /// One sweep leaves a stack springy, and a tall one would buckle if its lever arms followed its
    /// sway. This is Erin Catto's contact recycling.
    #[inline]
    pub fn recycle(&mut self, fresh: &Self, offsets: [Twist; 2], tolerance: f32) -> bool {
        let [least, most] = self.spreads.map(|spread| spread * self.push);
        let is_alike = least < self.moment
            && self.moment < most
            && self.friction_impulse.abs() < FIRM * self.friction * self.push
            && self.normal.cross(fresh.normal).abs() < SWAY
            && (self.arms[0] - fresh.arms[0]).abs()
                + (self.arms[1] - fresh.arms[1]).abs()
                + (self.spreads[0] - fresh.spreads[0]).abs()
                + (self.spreads[1] - fresh.spreads[1]).abs()
                < tolerance
            && self.friction == fresh.friction;
        if is_alike {
            let gaps = fresh.gaps(offsets[0], offsets[1]);
            let moved = self.at_points(offsets[0], offsets[1]);
            self.separations = [gaps[0] - moved[0], gaps[1] - moved[1]];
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
        self.friction_impulse *= ratio;
    }

    /// The impulse on one body, and its moment about that body's centre of mass.
    #[inline]
    pub fn impulse_on(&self, side: usize) -> Twist {
        self.impulse_about(side) * [-1.0, 1.0][side]
    }

    /// The same for both bodies, which is cheaper than one at a time.
    #[inline(always)]
    pub fn impulses(&self) -> [Twist; 2] {
        [-self.impulse_about(0), self.impulse_about(1)]
    }

    /// The impulse on b, and its moment about one body's centre of mass.
    #[inline(always)]
    fn impulse_about(&self, side: usize) -> Twist {
        let linear = self.normal * self.push + self.normal.perp() * self.friction_impulse;
        let angular = self.arms[side] * self.push
            + self.moment
            + self.tangent_arms[side] * self.friction_impulse;
        Twist::new(linear, angular)
    }

    /// Takes over an impulse that b has had already.
    #[inline(never)]
    pub fn adopt(&mut self, impulse: Twist) {
        self.push = self.normal.dot(impulse.linear);
        self.friction_impulse = self.normal.cross(impulse.linear);
        self.moment = impulse.angular
            - self.arms[1] * self.push
            - self.tangent_arms[1] * self.friction_impulse;
    }

    /// The approach speed that the contact's load takes away in each sub-step, in m/s.
    pub fn load_speed(&self) -> f32 {
        self.push / self.normal_mass
    }

    /// How the bodies part at the reference point, and how they roll against each other.
    #[inline]
    pub(super) fn parting(&self, a: Twist, b: Twist) -> (f32, f32) {
        let turning = self.arms[1] * b.angular - self.arms[0] * a.angular;
        let along_normal = self.normal.dot(b.linear - a.linear) + turning;
        (along_normal, b.angular - a.angular)
    }

    /// How the bodies part at each point: speeds for velocities, distances for offsets.
    #[inline]
    pub fn at_points(&self, a: Twist, b: Twist) -> [f32; 2] {
        let (along_normal, roll) = self.parting(a, b);
        self.spreads.map(|spread| along_normal + spread * roll)
    }

    /// Each point's gap now, and how fast it opens.
    #[inline(never)]
    pub fn gaps_and_speeds(&self, a: &Motion, b: &Motion) -> ([f32; 2], [f32; 2]) {
        (
            self.gaps(a.offset, b.offset),
            self.at_points(a.velocity, b.velocity),
        )
    }

    /// Each point's gap at these offsets, in metres.
    #[inline]
    pub fn gaps(&self, a: Twist, b: Twist) -> [f32; 2] {
        let [first, second] = self.at_points(a, b);
        [self.separations[0] + first, self.separations[1] + second]
    }

    /// How fast the surfaces slide past each other.
    #[inline]
    pub fn slip(&self, a: Twist, b: Twist) -> f32 {
        self.normal.cross(b.linear - a.linear)
            + (self.tangent_arms[1] * b.angular - self.tangent_arms[0] * a.angular)
    }

    /// One sweep's work, unless its residual would be more than `mild` m/s. Returns whether it did
    /// that. A point with a gap may close it within the sub-step, of which there are `rate` to the
    /// second; one without may not approach.
    #[inline(always)]
    pub fn solve_if_mild(&mut self, a: &mut Motion, b: &mut Motion, rate: f32, mild: f32) -> bool {
        let (parting, moved) = (
            self.parting(a.velocity, b.velocity),
            self.parting(a.offset, b.offset),
        );
        let allowed = |gap: f32| max(gap, 0.0) * rate;
        let (push, moment) = if self.spreads[0] == self.spreads[1] {
            let spare = parting.0 + allowed(self.separations[0] + moved.0);
            if self.push == 0.0 && (spare >= 0.0 || parting.0 < -mild) {
                return spare >= 0.0;
            }
            (max(self.push - self.normal_mass * spare, 0.0), 0.0)
        } else {
            let allowed = [0, 1]
                .map(|it| allowed(self.separations[it] + (moved.0 + self.spreads[it] * moved.1)));
            if self.push == 0.0 {
                let speeds = self.spreads.map(|spread| parting.0 + spread * parting.1);
                let is_clear = min(speeds[0] + allowed[0], speeds[1] + allowed[1]) >= 0.0;
                if is_clear || min(speeds[0], speeds[1]) < -mild {
                    return is_clear;
                }
            }
            self.block(
                (self.push, self.moment),
                parting,
                allowed,
                a.inverse_inertia + b.inverse_inertia,
            )
        };
        let residual = (push - self.push).abs() * (a.inverse_mass + b.inverse_mass);
        if residual <= mild {
            self.settle_on(a, b, push, moment);
        }
        residual <= mild
    }

    /// Pushes until neither point approaches faster than `allowed`, then applies friction. Returns
    /// the residual: by how much that changed the bodies' speeds, in m/s.
    #[inline(never)]
    pub fn solve(&mut self, a: &mut Motion, b: &mut Motion, allowed: [f32; 2]) -> f32 {
        let (push, moment) = self.block_outlined(
            (self.push, self.moment),
            self.parting(a.velocity, b.velocity),
            allowed,
            a.inverse_inertia + b.inverse_inertia,
        );
        let (before_a, before_b) = (a.velocity, b.velocity);
        self.settle_on(a, b, push, moment);
        let change = (b.velocity - before_b) - (a.velocity - before_a);
        change.linear.length_bound()
            + change.angular.abs() * 0.5 * (self.spreads[1] - self.spreads[0])
    }

    /// Makes these its push and moment, with the friction that then holds.
    #[inline(always)]
    fn settle_on(&mut self, a: &mut Motion, b: &mut Motion, push: f32, moment: f32) {
        let (more_push, more_moment) = (push - self.push, moment - self.moment);
        let spin_a =
            a.velocity.angular - a.inverse_inertia * (self.arms[0] * more_push + more_moment);
        let spin_b =
            b.velocity.angular + b.inverse_inertia * (self.arms[1] * more_push + more_moment);

        let tangent = self.normal.perp();
        let slip = tangent.dot(b.velocity.linear - a.velocity.linear)
            + (self.tangent_arms[1] * spin_b - self.tangent_arms[0] * spin_a);
        let limit = self.friction * push;
        let rub = clamp(
            self.friction_impulse - self.tangent_mass * slip,
            -limit,
            limit,
        );
        let more_rub = rub - self.friction_impulse;

        let impulse = self.normal * more_push + tangent * more_rub;
        a.velocity.linear -= impulse * a.inverse_mass;
        b.velocity.linear += impulse * b.inverse_mass;
        a.velocity.angular = spin_a - a.inverse_inertia * self.tangent_arms[0] * more_rub;
        b.velocity.angular = spin_b + b.inverse_inertia * self.tangent_arms[1] * more_rub;
        (self.push, self.moment, self.friction_impulse) = (push, moment, rub);
    }

    #[inline(never)]
    pub(super) fn block_outlined(
        &self,
        held: (f32, f32),
        parting: (f32, f32),
        allowed: [f32; 2],
        roll_response: f32,
    ) -> (f32, f32) {
        if self.spreads[0] == self.spreads[1] {
            return (
                max(held.0 - self.normal_mass * (parting.0 + allowed[0]), 0.0),
                0.0,
            );
        }
        self.block(held, parting, allowed, roll_response)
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
        let [first, second] = self.spreads;
        let wanted_roll = (allowed[0] - allowed[1]) / (second - first);
        let push = push - self.normal_mass * (parting + allowed[0] + first * wanted_roll);
        let moment = moment + (wanted_roll - roll) / roll_response;
        let second_pulls = moment < first * push;
        if !second_pulls && moment <= second * push {
            return (push, moment);
        }

        // One point would have to pull, so the other acts alone, if at all.
        let coupling = roll_response * self.normal_mass;
        let wanted_at = |spread: f32| push + coupling * spread * moment;
        let spread = if second_pulls && wanted_at(first) > 0.0 {
            first
        } else {
            second
        };
        let push = max(wanted_at(spread), 0.0) / (1.0 + coupling * spread * spread);
        (push, spread * push)
    }

    /// Moves the bodies so that each point's gap grows by at least `wanted`, adding no velocity.
    /// Returns the push that did it, in kg m.
    #[inline(never)]
    pub fn separate(&self, a: &mut Motion, b: &mut Motion, wanted: [f32; 2]) -> f32 {
        let roll_response = a.inverse_inertia + b.inverse_inertia;
        let allowed = wanted.map(|distance| -distance);
        let (push, moment) = self.block_outlined((0.0, 0.0), (0.0, 0.0), allowed, roll_response);
        a.offset -= a.response(self.normal * push, self.arms[0] * push + moment);
        b.offset += b.response(self.normal * push, self.arms[1] * push + moment);
        push
    }
}
