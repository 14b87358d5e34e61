//! What each of a joint's rows asks for: to be held, a spring, a limit or a motor.
//!
//! A limit or a motor is either a rigid row or no row at all. Which it is, is taken over from the
//! last sub-step, and put right after the solution if that shows it to be wrong.
//!
//! Units here are metres, newtons and kilograms for a travel or a length, and radians, newton
//! metres and kg m² for an angle.

use bytemuck::{Pod, Zeroable};

use super::{Flags, JointKind, JointRecord};
use crate::math::{clamp, max, min};

/// The speed by which a freedom may be too fast for a limit, so that rounding takes no hold of it.
const PLAY: f32 = 1e-3;

/// Drives towards a speed, with a bounded force.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Motor {
    pub speed: f32,
    /// Zero is no motor. A drag keeps its greatest force here.
    pub strength: f32,
}

/// The limits and the spring.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Freedom {
    /// At the start of the sub-step.
    pub position: f32,
    /// Infinite where there is no limit, and equal for a rigid joint.
    pub limits: [f32; 2],
    /// Where the spring is slack.
    pub rest: f32,
    pub stiffness: f32,
    pub damping: f32,
}

/// Which limit holds the freedom.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Stop {
    Clear,
    Lower,
    Upper,
}

/// What the motor does.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Drive {
    Off,
    /// It has its speed.
    Holding,
    /// It gives all that it has, one way or the other.
    Forward,
    Backward,
}

impl Stop {
    #[inline]
    pub fn from_bits(bits: u8) -> Self {
        [Self::Clear, Self::Lower, Self::Upper, Self::Clear][usize::from(bits & 3)]
    }
}

impl Drive {
    #[inline]
    pub fn from_bits(bits: u8) -> Self {
        [Self::Off, Self::Holding, Self::Forward, Self::Backward][usize::from(bits & 3)]
    }
}

impl Freedom {
    #[inline]
    pub fn is_limited(&self) -> bool {
        self.limits[1] < f32::INFINITY
    }

    #[inline]
    pub fn is_locked(&self) -> bool {
        self.limits[0] == self.limits[1]
    }

    #[inline]
    pub fn has_spring(&self) -> bool {
        self.stiffness > 0.0 || self.damping > 0.0
    }

    /// The energy in its spring at `position`, in joules.
    #[inline]
    pub fn energy_at(&self, position: f32) -> f32 {
        0.5 * self.stiffness * (position - self.rest) * (position - self.rest)
    }

    /// How far `position` is past a limit: negative below the lower one.
    #[inline]
    pub fn overshoot(&self, position: f32) -> f32 {
        position - clamp(position, self.limits[0], self.limits[1])
    }

    /// The speeds that just reach each limit in so many seconds.
    #[inline]
    pub fn allowed_speeds(&self, seconds: f32) -> [f32; 2] {
        let [lower, upper] = self.limits.map(|limit| (limit - self.position) / seconds);
        [min(lower, 0.0), max(upper, 0.0)]
    }
}

impl JointRecord {
    /// Which rows it always holds.
    #[inline]
    pub(super) fn held_rows(&self) -> [bool; 3] {
        match self.kind() {
            JointKind::Hinge | JointKind::Weld => [true, true, false],
            JointKind::Slider => [false, true, true],
            JointKind::Wheel => [false, true, false],
            _ => [false; 3],
        }
    }

    #[inline]
    pub(super) fn freedom_row(&self) -> usize {
        if self.is_pin() { 2 } else { 0 }
    }

    #[inline]
    pub(super) fn motor_row(&self) -> usize {
        if self.kind() == JointKind::Slider {
            0
        } else {
            2
        }
    }

    /// Whether its freedom is rigid just now, for whatever reason.
    #[inline]
    pub(super) fn is_stopped(&self) -> bool {
        self.stop() != Stop::Clear || self.freedom.is_locked()
    }

    /// Whether its motor keeps a row at its speed just now.
    #[inline]
    pub(super) fn is_held_by_motor(&self) -> bool {
        self.drive() == Drive::Holding
            && !(self.is_stopped() && self.motor_row() == self.freedom_row())
    }

    /// The same for a motor that is no mere brake.
    #[inline]
    pub(super) fn is_running(&self) -> bool {
        self.motor.speed != 0.0 && self.is_held_by_motor()
    }

    /// Which rows are rigid just now.
    #[inline(always)]
    pub(super) fn rigid_rows(&self) -> [bool; 3] {
        let is_holding = self.drive() == Drive::Holding;
        if self.is_pin() {
            return [true, true, self.is_stopped() || is_holding];
        }
        let mut rows = self.held_rows();
        rows[0] = self.is_stopped();
        rows[self.motor_row()] |= is_holding;
        rows
    }

    /// The impulse of a motor that gives all it has for so many seconds.
    #[inline]
    pub(super) fn thrust(&self, seconds: f32) -> f32 {
        match self.drive() {
            Drive::Off | Drive::Holding => 0.0,
            Drive::Forward => self.motor.strength * seconds,
            Drive::Backward => -self.motor.strength * seconds,
        }
    }

    /// Whether the joint must keep its bodies awake.
    #[inline]
    pub fn is_driving(&self) -> bool {
        (self.motor.speed != 0.0 && self.motor.strength > 0.0) || self.is_drag()
    }

    /// Puts its limit and its motor right for a solution that gave its rows these `speeds`, and
    /// these `impulses` beside its spring's. The limits allow the speeds in `allowed`. Unless it
    /// `may_release`, a row can only become rigid. Returns whether anything changed.
    #[inline(always)]
    pub(super) fn revise(
        &mut self,
        speeds: [f32; 3],
        impulses: [f32; 3],
        allowed: [f32; 2],
        substep: f32,
        may_release: bool,
    ) -> bool {
        let (mut stop, mut drive) = (self.stop(), self.drive());
        let (row, motor_row) = (self.freedom_row(), self.motor_row());
        let (most, wanted) = (self.motor.strength * substep, self.motor.speed);
        let is_driven = drive != Drive::Off && row == motor_row;
        let is_overspeeding = match drive {
            Drive::Forward => speeds[motor_row] > wanted,
            Drive::Backward => speeds[motor_row] < wanted,
            _ => false,
        };
        if self.freedom.is_locked() {
            stop = Stop::Clear;
        } else if stop == Stop::Clear {
            if is_overspeeding {
                // At the motor's own speed, it may not reach a limit at all.
                return self.set_states(stop, Drive::Holding);
            }
            if speeds[row] < allowed[0] - PLAY {
                stop = Stop::Lower;
            } else if speeds[row] > allowed[1] + PLAY {
                stop = Stop::Upper;
            }
        } else if may_release {
            // A motor that is held from its speed gives all it has, and the limit gives the rest.
            let (outward, limit) = if stop == Stop::Lower {
                (1.0, allowed[0])
            } else {
                (-1.0, allowed[1])
            };
            let pulls_away = outward * (wanted - limit) > 0.0;
            let thrust = if pulls_away { most } else { -most };
            if outward * impulses[row] < if is_driven { thrust } else { 0.0 } {
                stop = Stop::Clear;
                if is_driven {
                    drive = if (outward > 0.0) == pulls_away {
                        Drive::Forward
                    } else {
                        Drive::Backward
                    };
                }
                return self.set_states(stop, drive);
            }
        }
        if !is_driven || (stop == Stop::Clear && !self.freedom.is_locked()) {
            drive = match drive {
                Drive::Holding if may_release && impulses[motor_row] > most => Drive::Forward,
                Drive::Holding if may_release && impulses[motor_row] < -most => Drive::Backward,
                _ if is_overspeeding => Drive::Holding,
                same => same,
            };
        }
        self.set_states(stop, drive)
    }

    /// Whether it has a spring whose stretch is measured.
    #[inline]
    pub(super) fn has_soft_spring(&self) -> bool {
        self.freedom.stiffness > 0.0 && !self.is_stiff() && !self.is_drag()
    }

    /// Whether its spring acts by what it has reckoned, not by what is measured.
    #[inline]
    pub(super) fn is_stiff(&self) -> bool {
        self.is(Flags::STIFF)
    }
}
