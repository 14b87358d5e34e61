//! A mechanism's sub-step, which neither gains nor loses energy.
//!
//! It is the implicit midpoint rule. The joints are placed where the bodies will be half way through
//! the sub-step, and the bodies move by the mean of their velocities at its two ends. If that mean
//! keeps to the joints, their impulses do no work, however rough the guess at the middle was. A spring
//! pulls as it does at the middle, which keeps its energy at any stiffness.
//!
//! Seen from the middle, an anchor that goes round a curve starts the sub-step moving outwards, and
//! ends it moving inwards as fast: the speed of a held row is *reflected*. So would be any speed that
//! is simply wrong, as after a kick, and it would ring for ever. Hence a mechanism reflects only as
//! much as its curves account for. The rest is stopped dead, which can only lose energy.

use super::energy::{Cargo, Pushes};
use super::geometry::Field;
use super::rows::{Drive, Stop};
use super::targets::FOLLOWING;
use super::tree::Mechanism;
use super::{Flags, JointRecord};
use crate::limits::MAX_SPIN;
use crate::math::{Vec2, inverse_or_zero, min};
use crate::solver::{BodyFlags, BodyRecord, Twist};

/// How many times what its curves account for a mechanism may reflect. A blow early in the last
/// sub-step has left its speeds three times as far out.
const REFLECTION_MARGIN: f32 = 3.2;
/// How often a mechanism may be stiffened further in one sub-step.
const MAX_SNAPS: usize = 3;
/// A joint whose force changes by less than this share of its load has not snapped taut.
const SUDDEN: f32 = 0.25;
/// The share of a snap's impulse that is kept as a load. The rest was a blow.
pub(super) const SNAP_FOLLOWING: f32 = 0.05;
/// (ω h)² from which a spring is too quick for a sub-step.
const STIFF: f32 = 1.0;
/// A stiff spring whose load is under this share of its pull has just been made or let go.
const UNLOADED: f32 = 0.1;
/// How often limits and motors may be let go in one solution. After that they can only take hold.
const RELEASES: usize = 3;
/// Metres or radians by which a row may go astray in a sub-step, and be left to [`gaps`](super::gaps).
const ASTRAY: f32 = 5e-5;
/// Metres of gap at which a joint does not wait for the end of the tick to be closed.
pub(super) const TORN: f32 = 0.002;

/// In m/s. A deficit too small to give its root this speed is what the sweeps leave in a mechanism at rest.
const CREEP: f32 = 0.05;

/// In place of a reflection, in a sub-step in which the mechanism snapped taut. Nothing is reflected
/// then, and little of the impulse is kept as a load.
pub(super) const SNAPPED: u16 = 0;

impl Mechanism<'_> {
    /// Places the joints, and applies their loads. Each body's scratch must hold the velocity that
    /// it began the sub-step with.
    #[inline(never)]
    pub fn begin_substep(&mut self, substep: f32) {
        let (mut speed, mut curving, mut is_driven) = (0.0, 0.0, false);
        self.for_each_joint(|joint, bodies| {
            let (own_speed, own_curving) = joint.begin_substep(bodies, substep);
            (speed, curving) = (speed + own_speed, curving + own_curving);
            is_driven |= joint.is_driving();
        });
        if is_driven {
            self.for_each_body(|body, _| body.rest_time = BodyRecord::MOTORED);
        }
        let reflection = min(REFLECTION_MARGIN * curving * inverse_or_zero(speed), 1.0);
        self.for_each_joint(|joint, bodies| {
            joint.reflection = ((reflection * f32::from(u16::MAX)) as u16).max(SNAPPED + 1);
            joint.push(bodies, Field::Velocity, joint.load * substep);
        });
        self.steady(substep);
        self.bodies[self.root].flags |= BodyFlags::STIFFENED;
    }

    /// Makes all joints hold. It may be called again after the velocities have changed.
    #[inline(never)]
    pub fn solve_velocities(&mut self, substep: f32) {
        let mut is_factored = self.joints[self.order[0] as usize].is(Flags::FACTORED);
        // Only a first solution is checked for a snap.
        let mut snaps = if is_factored { usize::MAX } else { 0 };
        for round in 0.. {
            if !is_factored {
                self.for_each_joint(|joint, bodies| joint.set_loose_rows(bodies, substep));
                self.factor(&|joint, ends| joint.softness(ends, substep));
            }
            self.solve(Field::Velocity, &|joint, ends| {
                joint.residual(ends, substep)
            });
            let mut may_snap = false;
            is_factored = true;
            self.for_each_joint(|joint, bodies| {
                is_factored &= !joint.revise_velocities(bodies, substep, round < RELEASES);
                may_snap |= joint.impulse.linear.length_bound()
                    > SUDDEN * substep * joint.load.linear.length_bound();
            });
            if is_factored && may_snap && snaps < MAX_SNAPS && self.steady_for_snap(substep) {
                (snaps, is_factored) = (snaps + 1, false);
                self.for_each_joint(|joint, _| joint.reflection = SNAPPED);
            }
            if is_factored {
                break;
            }
        }
        self.joints[self.order[0] as usize].flags |= Flags::FACTORED;
    }

    /// Keeps the joints' forces, and leaves each body's acceleration in its scratch. Returns the joules
    /// by which it has done more work than it had energy for.
    #[inline(never)]
    pub fn end_substep(
        &mut self,
        gravity: Vec2,
        pushes: Pushes<'_>,
        bounce_threshold: f32,
        substep: f32,
        tick: f32,
        cargo: &mut Cargo,
    ) -> f32 {
        let balance =
            self.balance_for_substep(gravity, pushes, bounce_threshold, substep, cargo.energy);
        let mut is_astray = false;
        self.for_each_joint(|joint, bodies| is_astray |= joint.end_substep(bodies, substep, tick));
        if is_astray {
            // What was stopped dead was stopped at the start, and takes no part in the mean.
            self.solve_but_for_loops(Field::Scratch, &|joint, ends| {
                joint.astray(ends, substep) * 2.0
            });
        }
        self.unsteady();
        let deficit = balance.map_or(0.0, |balance| self.settle_substep(balance, substep, cargo));
        let is_stopped_dead = deficit > 0.5 * self.bodies[self.root].mass * CREEP * CREEP;
        let rate = 1.0 / substep;
        self.for_each_body(|body, _| {
            body.scratch = (body.motion.velocity - body.scratch) * rate;
            body.flags -= BodyFlags::UNSETTLED;
            body.flags.set(BodyFlags::KICKED, is_stopped_dead);
            body.flags.set(BodyFlags::BOOKED, balance.is_some());
        });
        deficit
    }

    pub(super) fn has_snapped(&self) -> bool {
        self.joints[self.order[0] as usize].reflection == SNAPPED
    }

    pub fn begin_tick(&mut self) {
        self.for_each_joint(|joint, _| joint.reaction = Twist::ZERO);
    }
}

impl JointRecord {
    /// Returns how fast its held rows move, and how much of that their curves account for, in m/s.
    #[inline(always)]
    fn begin_substep(&mut self, bodies: &mut [BodyRecord], substep: f32) -> (f32, f32) {
        let (ends @ [a, b], half) = (self.ends(bodies), 0.5 * substep);
        if (a.flags | b.flags).contains(BodyFlags::CLAMPED) {
            // What holds its body to the supported range would fight it without end.
            self.load = Twist::ZERO;
        }
        let gap = self.place(
            ends,
            ends.map(|body| body.motion.offset + body.start_velocity() * half),
        );
        let speeds = self.in_rows(self.relative(ends, BodyRecord::start_velocity));
        let spins = ends.map(|body| body.start_velocity().angular);
        let mut curving = half
            * (spins[0] * spins[0] * self.arms[0].length_bound()
                + spins[1] * spins[1] * self.arms[1].length_bound());
        self.flags -= Flags::FACTORED;
        self.impulse = Twist::ZERO;
        let (position, mut speed, open) = if self.is_pin() {
            (
                self.angle - half * speeds[2],
                speeds[0].abs() + speeds[1].abs(),
                gap.length_bound(),
            )
        } else if self.is_drag() {
            // Its spring's stretch is kept where it has no use for a track.
            self.local_axis = gap - self.relative(ends, BodyRecord::start_velocity).linear * half;
            self.set_states(Stop::Clear, Drive::Off);
            return (0.0, 0.0);
        } else if self.has_track() {
            curving += substep * (spins[0] * speeds[0]).abs();
            (
                self.axis.dot(gap) - half * (speeds[0] - 0.5 * self.curve_along(ends, substep)),
                speeds[1].abs(),
                self.axis.cross(gap).abs(),
            )
        } else {
            let length = self.axis.dot(gap);
            let sway = half * speeds[1] * speeds[1] * inverse_or_zero(length);
            curving += sway;
            (
                length - half * (speeds[0] - 0.5 * self.curve_along(ends, substep)),
                0.0,
                0.0,
            )
        };
        self.flags.set(Flags::TORN, open > TORN + substep * curving);
        if !self.is_stiff() {
            self.freedom.position = position;
        }
        if self.freedom.has_spring() {
            self.seize_if_due(ends, position, substep);
        }
        if self.freedom.has_spring() && !self.is_stiff() {
            self.judge_spring(bodies, substep);
        }
        if self.freedom.has_spring() {
            self.foresee_spring(speeds[self.freedom_row()], substep);
        }
        if !self.is_pin() && self.reflects_freedom() {
            speed += speeds[0].abs();
        }
        (speed, curving)
    }

    #[inline(never)]
    fn judge_spring(&mut self, bodies: &[BodyRecord], substep: f32) {
        let response = self.free_response(bodies);
        let response = if self.is_pin() {
            self.turning_response(bodies)
        } else {
            response.in_frame(self.axis).xx
        };
        let drag = self.freedom.stiffness * substep + 0.25 * self.freedom.damping;
        self.flags
            .set(Flags::STIFF, drag * substep * response > STIFF);
    }

    /// Makes its load what its spring will pull with, if it keeps its `speed`. The contacts are solved
    /// first, and a light link would else be driven into what it presses on. That guess is wild for a
    /// stiff spring, which gets one only when it has no load to go by.
    #[inline(never)]
    fn foresee_spring(&mut self, speed: f32, substep: f32) {
        let (freedom, row, mut loads) =
            (&self.freedom, self.freedom_row(), self.in_rows(self.load));
        let pull = -freedom.stiffness * (freedom.position - freedom.rest);
        // A limit only adds to a spring that pulls away from it. With far less load, that was held by a
        // motor that has now let go.
        let is_held = match self.stop() {
            Stop::Clear => freedom.is_locked(),
            Stop::Lower => pull <= 0.0 || loads[row] > 0.5 * pull,
            Stop::Upper => pull >= 0.0 || loads[row] < 0.5 * pull,
        };
        if is_held || (self.drive() != Drive::Off && self.motor_row() == row) {
            return;
        } else if self.has_soft_spring() {
            loads[row] = pull - (0.5 * substep * freedom.stiffness + freedom.damping) * speed;
        } else if loads[row].abs() < UNLOADED * pull.abs() {
            loads[row] = pull;
        }
        self.load = self.in_world(loads);
    }

    /// How its angle responds to a torque while its anchors are held together.
    fn turning_response(&self, bodies: &[BodyRecord]) -> f32 {
        inverse_or_zero(
            self.free_response(bodies)
                .inverse([0.0; 3], [0.0; 3])
                .pivots[2],
        )
    }

    /// Returns whether a limit or a motor has changed its state.
    #[inline(always)]
    fn revise_velocities(
        &mut self,
        bodies: &mut [BodyRecord],
        substep: f32,
        may_release: bool,
    ) -> bool {
        if !self.freedom.is_limited() && self.motor.strength == 0.0 && !self.is_drag() {
            return false;
        }
        let total = self.load * substep + self.impulse;
        if self.is_drag() {
            let (most, pull) = (self.motor.strength * substep, total.linear.length());
            if pull <= most || self.drive() != Drive::Off {
                return false;
            }
            let less = Twist::new(total.linear * (most / pull - 1.0), 0.0);
            self.impulse += less;
            self.push(bodies, Field::Velocity, less);
            return self.set_states(Stop::Clear, Drive::Forward);
        }
        let (ends, row) = (self.ends(bodies), self.freedom_row());
        let mut speeds = self.in_rows(self.relative(ends, |body| body.motion.velocity));
        let (mut impulses, mut allowed) =
            (self.in_rows(total), self.freedom.allowed_speeds(substep));
        if self.freedom.has_spring() || !self.is_pin() {
            let before = self.in_rows(self.relative(ends, BodyRecord::start_velocity))[row];
            let spring = self.spring(before, substep);
            impulses[row] -= spring.bias - (speeds[row] - spring.target) / spring.softness;
            let (reflection, curve) = (
                self.stop_reflection(ends, substep),
                self.motor_curve(ends, substep),
            );
            allowed = allowed.map(|speed| speed + reflection + curve);
            speeds[0] += curve;
        }
        self.revise(speeds, impulses, allowed, substep, may_release)
    }

    /// By how much the mean speed of its rigid rows differs from what it should be.
    #[inline(never)]
    fn astray(&self, ends: [&BodyRecord; 2], substep: f32) -> Twist {
        // An elastic joint is meant to stretch.
        let mean = self.mean_velocity(ends)
            + Twist::new(self.impulse.linear * self.elasticity(ends, substep), 0.0);
        let (mut speeds, rigid) = (self.in_rows(mean), self.rigid_rows());
        if self.is_stopped() {
            speeds[self.freedom_row()] -= self.stop_speed(substep);
        }
        if self.is_held_by_motor() {
            speeds[self.motor_row()] -= self.motor.speed;
        }
        self.in_world([0, 1, 2].map(|row| if rigid[row] { speeds[row] } else { 0.0 }))
    }

    /// Returns whether its mean speed would take it far astray.
    #[inline(always)]
    fn end_substep(&mut self, bodies: &[BodyRecord], substep: f32, tick: f32) -> bool {
        let (ends @ [a, b], rate) = (self.ends(bodies), 1.0 / substep);
        let total = self.load + self.impulse * rate;
        self.reaction += total * (substep / tick);
        let following = if self.is_drag() {
            1.0
        } else if self.reflection == SNAPPED {
            SNAP_FOLLOWING
        } else if self.is(Flags::ELASTIC) {
            FOLLOWING
        } else {
            1.0
        };
        let (load, totals) = (self.load + self.impulse * (rate * following), total);
        self.load = Twist::new(
            load.linear,
            if self.rigid_rows()[2] {
                load.angular
            } else {
                totals.angular
            },
        );
        if self.is_bare_hinge() {
            self.load.angular = 0.0;
        } else if !self.is_pin() && !self.is_drag() {
            let (rigid, mut loads, totals) = (
                self.rigid_rows(),
                self.in_rows(self.load),
                self.in_rows(total),
            );
            for row in 0..2 {
                if !rigid[row] {
                    let is_loaded =
                        row == 0 && (self.freedom.has_spring() || self.drive() != Drive::Off);
                    loads[row] = if is_loaded { totals[row] } else { 0.0 };
                }
            }
            self.load = self.in_world(loads);
        }
        if !(self.load.linear.length_bound() + self.load.angular.abs()).is_finite() {
            self.load = Twist::ZERO;
        }
        let spin = b.motion.velocity.angular - a.motion.velocity.angular;
        // The bodies are yet to be held to the supported range.
        if spin.abs() <= 2.0 * MAX_SPIN {
            self.angle += spin * substep;
        }
        if self.is_stiff() {
            self.follow_stiff_spring(ends, substep);
        }
        if self.is_bare_hinge() {
            let twice_mean = || {
                self.relative(ends, |body| body.motion.velocity + body.start_velocity())
                    .linear
            };
            return self.reflection != u16::MAX
                && twice_mean().length_bound() * substep > 2.0 * ASTRAY;
        }
        let astray = self.astray(ends, substep);
        (astray.linear.length_bound() + astray.angular.abs()) * substep > ASTRAY
    }
}
