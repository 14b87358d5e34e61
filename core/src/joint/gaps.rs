//! Closing what gaps a mechanism has, by moving its bodies without changing their velocity.

use super::blows::change;
use super::dynamics::TORN;
use super::geometry::Field;
use super::tension::MAX_STRAIGHTENING;
use super::tree::Mechanism;
use super::{Flags, JointRecord};
use crate::math::{Vec2, clamp, max, min};
use crate::solver::{BodyFlags, BodyRecord, Twist};

/// Metres of error that are left alone, so that correction comes to an end.
const LINEAR_PLAY: f32 = 0.000_2;
/// Radians of error that are left alone.
const ANGULAR_PLAY: f32 = 0.000_6;
/// The most that one step turns a body, in radians; further, its linear model is wrong. A link that
/// turns further in a sub-step *whirls*.
pub(super) const MAX_TURN: f32 = 0.25;
/// The most that one step moves a body, in metres, unless that is under half the widest gap.
const MAX_SHIFT: f32 = 0.2;
/// The most that one step moves a body, as a multiple of the widest gap. Near a dead point, the
/// linear model asks for far more.
const MAX_LEVERAGE: f32 = 10.0;
/// The share of that which is left after a step that made the widest gap wider.
const CAUTION: f32 = 0.5;
/// Metres of gap, from which a free mechanism is first brought together without turning.
const SCATTERED: f32 = 0.1;
/// How many times lighter than the root a body counts as at most.
const MAX_CONTRAST: f32 = 4.0;
/// The share of its kinetic energy that a mechanism can spare for lifting its root.
const AFFORDABLE: f32 = 0.1;
/// The most steps that spare it that. They may hardly close a chain that is nearly straight.
const THRIFTY_STEPS: u8 = 4;
/// How readily a body shifts once a wall has stopped it, as a share of how the root does.
const WHEN_BLOCKED: f32 = 0.01;
/// How readily the rows of an over-constrained mechanism give way to each other, as a share of how
/// free bodies would.
const GIVE: f32 = 1e-4;

/// How the steps of one closing have gone so far.
pub(crate) struct Progress {
    /// The worst error before the latest, in metres or radians.
    widest: f32,
    /// The widest of those that are in metres.
    pub gap: f32,
    /// The most that the next may move a body, as a multiple of the widest gap.
    leverage: f32,
    steps: u8,
}

impl Progress {
    pub const NONE: Self = Self {
        widest: f32::INFINITY,
        gap: 0.0,
        leverage: MAX_LEVERAGE,
        steps: 0,
    };
}

impl Mechanism<'_> {
    /// Whether some joint should not wait for the end of the tick.
    pub fn is_torn(&self) -> bool {
        self.order
            .iter()
            .any(|&index| self.joints[index as usize].is(Flags::TORN))
    }

    /// Whether some joint was open as the sub-step began. It must be guarded, so that its bases lie there.
    #[cold]
    pub fn began_torn(&self, substep: f32) -> bool {
        self.own_joints().copied().any(|mut joint| {
            let ends = joint.ends(self.bodies);
            // A mount that moves is not guarded, so its base may be older.
            let start = |it: &BodyRecord| {
                (it.motion.offset - it.motion.velocity * substep) * f32::from(!it.is_dynamic())
            };
            let gap = joint.place(ends, ends.map(start));
            let open = if joint.is_pin() {
                gap.length_bound()
            } else {
                joint.axis.cross(gap).abs() + joint.freedom.overshoot(joint.position(gap)).abs()
            };
            !joint.is_drag() && open > TORN + joint.stretch(ends, substep)
        })
    }

    /// Whether a link turns so fast that each sub-step opens its joints.
    #[inline(never)]
    pub fn is_whirling(&self, substep: f32) -> bool {
        self.members().any(|body| {
            // One that is flying has its acceleration in its scratch.
            let (spin, is_flying) = (body.motion.velocity.angular, body.is(BodyFlags::FLYING));
            let first = spin - f32::from(is_flying) * body.scratch.angular * substep;
            max(spin.abs(), first.abs()) * substep > MAX_TURN
        })
    }

    /// One step of Newton's method. Leaves how to move each body in its scratch, or returns false if
    /// the joints are as good as closed.
    #[inline(never)]
    pub fn find_closing(&mut self, progress: &mut Progress, gravity: Vec2, substep: f32) -> bool {
        let is_first = progress.steps == 0;
        let (mut is_open, mut widest) = (false, 0.0);
        // A free tree can close without winding a spring up, and has no room to owe for that.
        let is_left_alone = !self
            .members()
            .any(|it| it.is(BodyFlags::SHIFTED | BodyFlags::BLOCKED));
        let holds_springs = is_left_alone && !self.bodies[self.root].is_barrier();
        progress.gap = 0.0;
        self.for_each_joint(|joint, bodies| {
            if is_first {
                joint.impulse = Twist::ZERO;
            }
            let gap = joint.place_now(bodies);
            if joint.is_stiff() && joint.is(Flags::ELASTIC) && !is_first {
                // A loop may not let it go where it has reckoned.
                let (measured, rest) = (joint.position(gap), joint.freedom.rest);
                let reckoned = &mut joint.freedom.position;
                *reckoned = clamp(*reckoned, min(rest, measured), max(rest, measured));
            }
            let ends = joint.ends(bodies);
            if is_first {
                joint.count_turns(ends);
            }
            let errors = joint.errors(ends, substep, holds_springs);
            let play = if joint.is_stiff() && (is_first || !joint.is(Flags::ELASTIC)) {
                joint.spring_play()
            } else {
                joint.freedom_play()
            };
            let mut plays = [LINEAR_PLAY, LINEAR_PLAY, ANGULAR_PLAY];
            plays[joint.freedom_row()] = play;
            let [along, across, angle] = errors.map(|it| it.unwrap_or(0.0).abs());
            progress.gap = max(progress.gap, max(along, across));
            widest = max(widest, max(progress.gap, angle));
            is_open |= (0..3).any(|row| errors[row].is_some_and(|error| error.abs() > plays[row]));
        });
        if !is_open {
            return false;
        }
        if widest > progress.widest {
            progress.leverage *= CAUTION;
        }
        (progress.widest, progress.steps) = (widest, progress.steps + 1);
        // A light link would swing far to spare a heavy body a hair's breadth, and one that was just
        // moved out of an obstacle would go back in. So no body counts as much lighter than the root.
        let heaviest = self.bodies[self.root].mass;
        // That lifts the root, though. If it has too little energy for that, the true masses go first.
        let lift = heaviest * gravity.length_bound() * widest;
        let is_thrifty =
            progress.steps <= THRIFTY_STEPS && lift > AFFORDABLE * self.kinetic_energy();
        // So far apart, a free tree would turn its links wildly, and into the ground. It can do without.
        let is_gathering = progress.gap > SCATTERED && !self.bodies[self.root].is_barrier();
        self.for_each_body(|body, _| {
            if is_gathering {
                body.motion.inverse_inertia = 0.0;
                body.flags |= BodyFlags::STIFFENED;
            }
            let contrast = if body.is(BodyFlags::SHIFTED) {
                1.0
            } else if is_thrifty {
                f32::MAX
            } else {
                MAX_CONTRAST
            };
            if body.mass * contrast < heaviest {
                body.motion = body.motion.yielding(body.mass * contrast / heaviest);
                body.flags |= BodyFlags::STIFFENED;
            }
            if body.is(BodyFlags::BLOCKED) {
                body.motion.inverse_mass = WHEN_BLOCKED / heaviest;
                body.flags |= BodyFlags::STIFFENED;
            }
        });
        // The pull of the last step tells how far this one's would turn the links past straight.
        self.stiffen(
            MAX_STRAIGHTENING,
            &|joint| joint.impulse * 2.0,
            &mut |body, _, _| body.scratch = Twist::ZERO,
        );
        self.for_each_joint(|joint, _| joint.impulse = Twist::ZERO);
        let give = |joint: &JointRecord, [a, b]: [&BodyRecord; 2]| {
            if joint.is(Flags::ELASTIC) {
                let [linear, angular] = [
                    a.motion.inverse_mass + b.motion.inverse_mass,
                    a.motion.inverse_inertia + b.motion.inverse_inertia,
                ];
                [linear, linear, angular].map(|it| GIVE * it)
            } else {
                [0.0; 3]
            }
        };
        self.factor(&|joint, ends| {
            let (errors, give) = (
                joint.errors(ends, substep, holds_springs),
                give(joint, ends),
            );
            [0, 1, 2].map(|row| errors[row].map_or(f32::INFINITY, |_| give[row]))
        });
        self.solve(Field::Scratch, &|joint, ends| {
            let (errors, give, impulses) = (
                joint.errors(ends, substep, holds_springs),
                give(joint, ends),
                joint.in_rows(joint.impulse),
            );
            let errors =
                [0, 1, 2].map(|row| errors[row].unwrap_or(0.0) + give[row] * impulses[row]);
            joint.in_world(errors) + joint.relative(ends, change)
        });
        self.unsteady();
        if is_left_alone {
            self.keep_center();
        }

        let (mut excess, furthest) = (
            1.0,
            max(min(MAX_SHIFT, progress.leverage * widest), 0.5 * widest),
        );
        self.for_each_body(|body, _| {
            let Twist { linear, angular } = body.scratch;
            excess = max(
                max(angular.abs() / MAX_TURN, linear.length_bound() / furthest),
                excess,
            );
            if !(angular + linear.x + linear.y).is_finite() {
                excess = f32::INFINITY;
            }
        });
        self.for_each_body(|body, _| body.scratch = body.scratch * (1.0 / excess));
        excess.is_finite()
    }

    /// Takes the shift of its centre of mass out of the scratches, if nothing outside has a say in that.
    /// The shift comes of the altered masses, and would change its angular momentum.
    #[inline(never)]
    fn keep_center(&mut self) {
        if self.own_joints().any(|joint| joint.is(Flags::GROUNDED)) {
            return;
        }
        let (mut mass, mut moment) = (0.0, Vec2::ZERO);
        for body in self.members() {
            (mass, moment) = (mass + body.mass, moment + body.scratch.linear * body.mass);
        }
        let shift = moment * (1.0 / mass);
        self.for_each_body(|body, _| body.scratch.linear -= shift);
    }
}

impl JointRecord {
    /// Keeps the estimate of its angle from straying by half a turn. A joint that needs its angle
    /// has just measured it.
    #[inline]
    fn count_turns(&mut self, [a, b]: [&BodyRecord; 2]) {
        let spin = b.motion.velocity.angular - a.motion.velocity.angular;
        if !self.needs_angle() && spin.abs() > 1.0 {
            let rotations =
                [a, b].map(|body| body.base.rotation.turned(body.motion.offset.angular));
            self.angle = self.angle_between(rotations);
        }
    }

    #[inline]
    pub(super) fn freedom_play(&self) -> f32 {
        if self.is_pin() {
            ANGULAR_PLAY
        } else {
            LINEAR_PLAY
        }
    }

    /// A stiff spring may be out by a small share of its stretch, or by what f32 cannot resolve.
    fn spring_play(&self) -> f32 {
        clamp(
            1e-3 * (self.freedom.position - self.freedom.rest).abs(),
            5e-7,
            self.freedom_play(),
        )
    }

    /// How far out each row is that has to be right, as it was last placed. A soft spring is to stay where
    /// it is if the closing `holds_spring`.
    #[inline(never)]
    fn errors(
        &self,
        ends @ [a, b]: [&BodyRecord; 2],
        substep: f32,
        holds_spring: bool,
    ) -> [Option<f32>; 3] {
        if self.is_drag() {
            return [None; 3];
        }
        let span = a.span_to(b, [a.motion.offset.linear, b.motion.offset.linear]);
        let mut gap = span + (self.arms[1] - self.arms[0]);
        if self.has_track() {
            let rotation = a.base.rotation.turned(a.motion.offset.angular);
            gap = self.arms[0] - rotation.rotate(self.anchors[0] - a.local_center);
        }
        let stretch = self.stretch(ends, substep);
        let beyond_stretch = |error: f32| error - clamp(error, -stretch, stretch);
        let [along, across, angle] = self.in_rows(Twist::new(gap, self.angle));
        let (held, row) = (self.held_rows(), self.freedom_row());
        let errors = [beyond_stretch(along), beyond_stretch(across), angle];
        let mut errors = [0, 1, 2].map(|row| held[row].then_some(errors[row]));
        let (position, reckoned) = (self.position(gap), self.freedom.position);
        let overshoot = self.freedom.overshoot(position);
        // One that was just moved off its limit must not be held at where that left it.
        let [lower, upper] = self.freedom.limits;
        let is_at_limit =
            self.is_stopped() && min(position - lower, upper - position) <= self.freedom_play();
        if self.is_stiff() {
            errors[row] = Some(position - (reckoned - self.freedom.overshoot(reckoned)));
        } else if overshoot != 0.0 || is_at_limit {
            errors[row] = Some(if row == 0 {
                beyond_stretch(overshoot)
            } else {
                overshoot
            });
        } else if holds_spring && self.has_soft_spring() {
            errors[row] = Some(0.0);
        }
        errors
    }
}
