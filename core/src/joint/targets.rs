//! The speed that each of a joint's rows asks for at the end of a sub-step, and how softly.

use super::dynamics::{SNAP_FOLLOWING, SNAPPED};
use super::geometry::Field;
use super::rows::{Drive, Stop};
use super::{Flags, JointKind, JointRecord};
use crate::math::{inverse_or_zero, max};
use crate::solver::{BodyRecord, Twist};

/// How fast an elastic joint yields to an impulse, as a share of how fast its bodies would part
/// without it. A straight chain between two walls would otherwise need endless tension to carry any
/// weight. Between two bodies of 1 kg and at 240 Hz, it stretches by 0.05 mm under 1000 N.
const ELASTICITY: f32 = 1.5e-4;
/// Metres. An elastic joint hardens under load, so that it never stretches this far.
const MAX_STRETCH: f32 = 0.003;
/// Metres. An elastic joint resists turning as it would with its stretch at this arm.
const TURNING_ARM: f32 = 1.0;
/// The share of its impulse by which an elastic joint's load follows in each sub-step. The lag damps
/// its stretching.
pub(super) const FOLLOWING: f32 = 0.1;
/// The rate at which a dragged body's swing about the pointer dies down, in 1/s.
const SWING_DAMPING: f32 = 4.0;
/// Tension pulls a rod's ends into line like a spring. Beyond this (ω h)² it is damped instead.
const MAX_SWAY: f32 = 0.5;

/// A speed that changes by this many times the sum of its two values has turned round.
const TURNED: f32 = 1.2;
/// In m/s or rad/s. In a loop, a greater change counts as ringing too, since closing could pump it.
const VIOLENT: f32 = 0.1;
/// A row that yields this many times as readily as free bodies is limp.
const LIMP: f32 = 100.0;

/// What a row asks for: `speed + softness × (impulse - bias) = target`, at the end of the sub-step.
#[derive(Clone, Copy)]
pub(super) struct Row {
    pub target: f32,
    pub softness: f32,
    pub bias: f32,
}

impl JointRecord {
    /// Whether its freedom is as good as a held row, and has been for a sub-step.
    #[inline]
    pub(super) fn reflects_freedom(&self) -> bool {
        let is_taut =
            self.stop() != Stop::Clear && self.in_rows(self.load)[self.freedom_row()] != 0.0;
        self.freedom.is_locked() || self.is_stiff() || is_taut
    }

    #[inline(always)]
    pub(super) fn reflection(&self) -> f32 {
        f32::from(self.reflection) * (1.0 / f32::from(u16::MAX))
    }

    /// The same for its spring. A stiff one may bear a load that makes it slow, so it is calmed only while it
    /// rings.
    #[inline]
    fn spring_reflection(&self) -> f32 {
        if self.is_stiff() && (self.is_ringing() || self.reflection == SNAPPED) {
            self.reflection()
        } else {
            1.0
        }
    }

    /// Keeps where its stiff spring is at the end of the sub-step, and whether it has turned round.
    #[inline(never)]
    pub(super) fn follow_stiff_spring(&mut self, ends: [&BodyRecord; 2], substep: f32) {
        self.freedom.position = self.reckon(ends, substep);
        let [before, after] = [
            self.relative(ends, BodyRecord::start_velocity),
            self.relative(ends, |body| body.motion.velocity),
        ]
        .map(|it| self.in_rows(it)[self.freedom_row()]);
        let change = (after - before).abs();
        let is_ringing = change > TURNED * (after + before).abs()
            || (self.is(Flags::ELASTIC) && change > VIOLENT);
        self.set_ringing(is_ringing);
    }

    /// The row of its spring, which was moving at `speed`.
    #[inline]
    pub(super) fn spring(&self, speed: f32, substep: f32) -> Row {
        let freedom = &self.freedom;
        let reflection = self.spring_reflection();
        let drag =
            substep * (freedom.damping + (1.0 - 0.5 * reflection) * substep * freedom.stiffness);
        Row {
            target: -reflection * speed,
            softness: (1.0 + reflection) / drag,
            bias: -substep * freedom.stiffness * (freedom.position - freedom.rest),
        }
    }

    /// Where its stiff spring is at the end of the sub-step.
    #[inline(never)]
    pub(super) fn reckon(&self, ends: [&BodyRecord; 2], substep: f32) -> f32 {
        let reflection = self.spring_reflection();
        let sum = self.relative(ends, |body| {
            body.motion.velocity + body.start_velocity() * reflection
        });
        self.freedom.position + self.in_rows(sum)[self.freedom_row()] * substep / (1.0 + reflection)
    }

    /// The mean speed that takes its freedom to the limit that holds it.
    #[inline]
    pub(super) fn stop_speed(&self, substep: f32) -> f32 {
        match self.stop() {
            Stop::Clear => 0.0,
            Stop::Lower => self.freedom.allowed_speeds(substep)[0],
            Stop::Upper => self.freedom.allowed_speeds(substep)[1],
        }
    }

    /// Whether it is a hinge with nothing acting on its angle, as most joints mostly are.
    #[inline(always)]
    pub(super) fn is_bare_hinge(&self) -> bool {
        self.states == JointKind::Hinge as u8
            && !self.freedom.has_spring()
            && !self.freedom.is_locked()
    }

    /// Whether nothing acts on its angle.
    #[inline(never)]
    pub(super) fn turns_freely(&self) -> bool {
        let is_driven = self.motor_row() == 2 && self.drive() != Drive::Off;
        self.is_bare_hinge()
            || !(self.is_pin() || self.is_drag() || self.held_rows()[2] || is_driven)
    }

    #[inline(always)]
    pub(super) fn softness(&self, ends: [&BodyRecord; 2], substep: f32) -> [f32; 3] {
        if self.is_bare_hinge() {
            [
                self.elasticity(ends, substep),
                self.elasticity(ends, substep),
                f32::INFINITY,
            ]
        } else {
            self.rows(ends, substep).map(|row| row.softness)
        }
    }

    /// Gives each row that takes no part the impulse that it has regardless: none, or a motor's. A
    /// limp one starts from that too, or its huge residual would swamp the row beside it.
    #[inline(always)]
    pub(super) fn set_loose_rows(&mut self, bodies: &mut [BodyRecord], substep: f32) {
        let total = self.load * substep + self.impulse;
        if self.is_bare_hinge() && total.angular == 0.0 {
            return;
        }
        let (rows, totals) = (self.rows(self.ends(bodies), substep), self.in_rows(total));
        let [a, b] = self.ends(bodies);
        let limp = LIMP * (a.motion.inverse_mass + b.motion.inverse_mass);
        let more = [0, 1, 2].map(|row| {
            if rows[row].softness >= if row < 2 { limp } else { f32::INFINITY } {
                rows[row].bias - totals[row]
            } else {
                0.0
            }
        });
        let more = self.in_world(more);
        self.impulse += more;
        self.push(bodies, Field::Velocity, more);
    }

    #[inline(always)]
    pub(super) fn residual(&self, ends: [&BodyRecord; 2], substep: f32) -> Twist {
        if self.is_bare_hinge() {
            let reflection = self.reflection();
            let sum = self.relative(ends, |body| {
                body.motion.velocity + body.start_velocity() * reflection
            });
            return sum - Twist::new(self.calming(ends, self.inward(ends), substep), 0.0)
                + self.impulse * self.elasticity(ends, substep);
        }
        let (rows, totals) = (
            self.rows(ends, substep),
            self.in_rows(self.load * substep + self.impulse),
        );
        let speeds = self.in_rows(self.relative(ends, |body| body.motion.velocity));
        self.in_world([0, 1, 2].map(|index| {
            let row = rows[index];
            if row.softness == f32::INFINITY {
                0.0
            } else {
                speeds[index] - row.target + row.softness * (totals[index] - row.bias)
            }
        }))
    }

    /// How fast an elastic joint's rigid rows yield to a unit impulse under no load, and how many
    /// times stiffer than that it is on average up to its load now.
    #[inline(always)]
    fn compliance(&self, [a, b]: [&BodyRecord; 2], substep: f32) -> (f32, f32) {
        if !self.is(Flags::ELASTIC) {
            return (0.0, 1.0);
        }
        let slack = ELASTICITY * (a.motion.inverse_mass + b.motion.inverse_mass);
        let linear_stretch =
            slack * self.load.linear.length_bound() * substep * substep / FOLLOWING;
        (slack, 1.0 + linear_stretch / MAX_STRETCH)
    }

    /// How fast they yield to a unit impulse on top of its load.
    #[inline(always)]
    pub(super) fn elasticity(&self, ends: [&BodyRecord; 2], substep: f32) -> f32 {
        let (slack, hardening) = self.compliance(ends, substep);
        // Its load tells how far it has stretched, so it yields less where that follows less.
        let following = if self.reflection == SNAPPED {
            SNAP_FOLLOWING / FOLLOWING
        } else {
            1.0
        };
        slack * following / (hardening * hardening)
    }

    /// The same for its angle, which a loop may hold twice over.
    #[inline]
    fn turning_elasticity(&self, ends: [&BodyRecord; 2], substep: f32) -> f32 {
        self.elasticity(ends, substep) / (TURNING_ARM * TURNING_ARM)
    }

    /// How far an elastic joint has stretched under its load, in metres.
    #[inline]
    pub(super) fn stretch(&self, ends: [&BodyRecord; 2], substep: f32) -> f32 {
        MAX_STRETCH * (1.0 - 1.0 / self.compliance(ends, substep).1)
    }

    #[inline(never)]
    fn rows(&self, ends: [&BodyRecord; 2], substep: f32) -> [Row; 3] {
        let (speeds, loads) = (
            self.in_rows(self.relative(ends, BodyRecord::start_velocity)),
            self.in_rows(self.load),
        );
        let loose = Row {
            target: 0.0,
            softness: f32::INFINITY,
            bias: 0.0,
        };
        let damper = |drag: f32| Row {
            softness: 1.0 / drag,
            ..loose
        };
        let rigid = |row: usize, target: f32| Row {
            target,
            softness: if row < 2 {
                self.elasticity(ends, substep)
            } else {
                self.turning_elasticity(ends, substep)
            },
            bias: loads[row] * substep,
        };
        if self.is_drag() {
            return self.drag_rows(ends[1], substep, damper);
        }
        let (held, reflection) = (self.held_rows(), self.reflection());
        let mut rows = [0, 1, 2].map(|row| {
            if held[row] {
                rigid(row, -reflection * speeds[row])
            } else {
                loose
            }
        });
        if self.is_pin() {
            let calming = self.calming(ends, self.inward(ends), substep);
            rows[0].target += calming.x;
            rows[1].target += calming.y;
        } else if self.has_track() {
            let coriolis = self.axis.perp() * (2.0 * ends[0].start_velocity().angular * speeds[0]);
            rows[1].target +=
                self.axis
                    .cross(self.calming(ends, self.inward(ends) + coriolis, substep));
        }
        let row = self.freedom_row();
        if self.freedom.has_spring() {
            rows[row] = self.spring(speeds[row], substep);
        }
        match self.drive() {
            Drive::Off => {}
            Drive::Holding => {
                let speed = self.motor.speed - self.motor_curve(ends, substep);
                rows[self.motor_row()] = rigid(self.motor_row(), speed);
            }
            _ => rows[self.motor_row()].bias += self.thrust(substep),
        }
        if self.is_stopped() {
            rows[row] = rigid(
                row,
                self.stop_speed(substep) + self.stop_reflection(ends, substep),
            );
        }
        if !held[1] {
            let shoving = ends[0].motion.inverse_mass + ends[1].motion.inverse_mass;
            let sway = -loads[0] * substep * substep * inverse_or_zero(self.freedom.position);
            rows[1] = damper(max(sway - MAX_SWAY / shoving, 0.0));
        }
        rows
    }

    /// A drag's spring is fully implicit, because a light corner of a heavy body may be what is held.
    fn drag_rows(&self, body: &BodyRecord, substep: f32, damper: impl Fn(f32) -> Row) -> [Row; 3] {
        let (stiffness, pulled) = (
            self.freedom.stiffness * substep,
            self.load * substep + self.impulse,
        );
        let row = |stretch: f32, pulled: f32| match self.drive() {
            Drive::Off => Row {
                bias: -stiffness * stretch,
                ..damper(substep * (self.freedom.damping + stiffness))
            },
            _ => Row {
                bias: pulled,
                ..damper(0.0)
            },
        };
        let inertia = body.inertia + body.mass * self.arms[1].length_squared();
        [
            row(self.local_axis.x, pulled.linear.x),
            row(self.local_axis.y, pulled.linear.y),
            damper(SWING_DAMPING * substep * inertia),
        ]
    }
}
