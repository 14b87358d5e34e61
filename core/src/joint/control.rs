//! Making a joint and changing it. Each call checks all of its input before it changes anything.

use core::f32::consts::TAU;

use bytemuck::Zeroable;

use super::rows::{Drive, Motor, Stop};
use super::{Flags, JointKind, JointRecord};
use crate::error::{in_range, vector_within, within};
use crate::limits::{MAX_DISTANCE, MAX_FORCE, MAX_SIZE, MAX_SPEED, MAX_SPIN, MIN_SIZE};
use crate::math::min;
use crate::solver::BodyRecord;
use crate::{Error, Vec2};

use JointKind::{Distance, Drag, Hinge, Rope, Slider, Weld, Wheel};

/// The furthest limit, in metres or radians.
const MAX_LIMIT: f32 = 10_000.0;
/// The highest frequency of a spring, in hertz.
const MAX_FREQUENCY: f32 = 10_000.0;
/// The highest damping ratio of a spring.
const MAX_DAMPING_RATIO: f32 = 1_000.0;
pub(super) const NO_LIMITS: [f32; 2] = [f32::NEG_INFINITY, f32::INFINITY];

impl JointRecord {
    /// A joint between two bodies as they are now, at `points` of the world.
    pub fn new(
        kind: JointKind,
        bodies: [u16; 2],
        records: &[BodyRecord],
        points: [Vec2; 2],
    ) -> Result<Self, Error> {
        let mut joint = Self::zeroed();
        (joint.states, joint.bodies) = (kind as u8, bodies);
        let frames = bodies.map(|body| records[usize::from(body)].pose());
        for (end, frame) in frames.iter().enumerate() {
            let point = vector_within("anchor", points[end], MAX_DISTANCE)?;
            joint.anchors[end] = frame.to_local(point);
        }
        joint.reference = frames[1].rotation.relative_to(frames[0].rotation).angle();
        if kind == Drag {
            joint.anchors[0] = points[0];
        }
        if matches!(kind, Hinge | Slider | Drag) {
            joint.freedom.limits = NO_LIMITS;
        }
        Ok(joint)
    }

    pub fn set_collides(&mut self, collides: bool) {
        self.flags.set(Flags::COLLIDES, collides);
    }

    /// Fixes a direction of the world in the first body, as the track.
    pub fn set_axis(&mut self, bodies: &[BodyRecord], axis: Vec2) -> Result<(), Error> {
        let axis = axis.normalized().ok_or(Error::NotApplicable {
            reason: "a joint's axis needs a finite length above zero",
        })?;
        self.local_axis = self.ends(bodies)[0].pose().rotation.unrotate(axis);
        Ok(())
    }

    pub fn set_length(&mut self, length: f32) -> Result<(), Error> {
        self.only(&[Distance, Rope], "only a rope or a distance has a length")?;
        self.freedom.rest = in_range("length", length, MIN_SIZE, MAX_SIZE)?;
        if self.kind() == Rope {
            self.freedom.limits = [f32::NEG_INFINITY, length];
        } else if self.freedom.is_locked() {
            self.freedom.limits = [length; 2];
        }
        Ok(())
    }

    pub fn set_limits(&mut self, lower: f32, upper: f32) -> Result<(), Error> {
        self.allow_limits()?;
        let least = if self.kind() == Distance {
            MIN_SIZE
        } else {
            -MAX_LIMIT
        };
        in_range("lower limit", lower, least, MAX_LIMIT)?;
        in_range("upper limit", upper, lower, MAX_LIMIT)?;
        self.freedom.limits = [lower, upper];
        Ok(())
    }

    pub fn clear_limits(&mut self) -> Result<(), Error> {
        self.allow_limits()?;
        self.freedom.limits = NO_LIMITS;
        self.set_states(Stop::Clear, self.drive());
        Ok(())
    }

    pub fn set_motor(&mut self, speed: f32, strength: f32) -> Result<(), Error> {
        let reason = "only a hinge, a slider or a wheel has a motor";
        self.only(&[Hinge, Slider, Wheel], reason)?;
        let fastest = if self.kind() == Slider {
            MAX_SPEED
        } else {
            MAX_SPIN
        };
        self.motor = Motor {
            speed: within("motor speed", speed, fastest)?,
            strength: in_range("motor strength", strength, 0.0, MAX_FORCE)?,
        };
        if strength == 0.0 || self.drive() == Drive::Off {
            let drive = if strength > 0.0 {
                Drive::Holding
            } else {
                Drive::Off
            };
            self.set_states(self.stop(), drive);
        }
        Ok(())
    }

    /// A spring frees a joint that is rigid by default.
    pub fn set_stiffness(&mut self, stiffness: f32, damping: f32) -> Result<(), Error> {
        in_range("stiffness", stiffness, 0.0, MAX_FORCE)?;
        in_range("damping", damping, 0.0, MAX_FORCE)?;
        let reason = "a rope has no spring; a distance has";
        self.only(&[Hinge, Weld, Slider, Wheel, Distance, Drag], reason)?;
        if self.kind() == Drag {
            in_range("stiffness", stiffness, f32::MIN_POSITIVE, MAX_FORCE)?;
        }
        (self.freedom.stiffness, self.freedom.damping) = (stiffness, damping);
        let is_rigid = self.freedom.is_locked() && !matches!(self.kind(), Hinge | Slider);
        if is_rigid && self.freedom.has_spring() {
            self.freedom.limits = NO_LIMITS;
            self.set_states(Stop::Clear, self.drive());
        }
        Ok(())
    }

    /// Sets the spring that would ring at `frequency` with just these two bodies on it.
    pub fn set_spring(
        &mut self,
        bodies: &[BodyRecord],
        frequency: f32,
        damping_ratio: f32,
    ) -> Result<(), Error> {
        let rate = TAU * in_range("frequency", frequency, 1e-3, MAX_FREQUENCY)?;
        in_range("damping ratio", damping_ratio, 0.0, MAX_DAMPING_RATIO)?;
        let mass = self.sprung_mass(bodies);
        let [stiffness, damping] = [mass * rate * rate, 2.0 * mass * rate * damping_ratio];
        self.set_stiffness(min(stiffness, MAX_FORCE), min(damping, MAX_FORCE))
    }

    pub fn set_target(&mut self, target: Vec2) -> Result<(), Error> {
        self.only(&[Drag], "only a drag has a target")?;
        self.anchors[0] = vector_within("target", target, MAX_DISTANCE)?;
        Ok(())
    }

    /// Follows the world's origin to a point.
    pub fn shift_origin(&mut self, origin: Vec2) {
        if self.is_drag() {
            self.anchors[0] -= origin;
        }
    }

    pub fn set_max_force(&mut self, force: f32) -> Result<(), Error> {
        self.only(&[Drag], "only a drag has a maximum force")?;
        self.motor.strength = in_range("maximum force", force, 0.0, MAX_FORCE)?;
        Ok(())
    }

    /// The mass that its freedom meets while its other rows hold.
    fn sprung_mass(mut self, bodies: &[BodyRecord]) -> f32 {
        if self.is_drag() {
            return self.ends(bodies)[1].mass;
        }
        self.place_now(bodies);
        let mut softness = self
            .held_rows()
            .map(|is_held| if is_held { 0.0 } else { f32::INFINITY });
        softness[self.freedom_row()] = 0.0;
        let mass = self
            .free_response(bodies)
            .in_frame(self.axis)
            .inverse(softness, [0.0; 3]);
        let row = self.freedom_row();
        mass.times([0, 1, 2].map(|it| f32::from(it == row)))[row]
    }

    fn allow_limits(&self) -> Result<(), Error> {
        let reason = "only a hinge, a slider, a wheel or a distance has limits";
        self.only(&[Hinge, Slider, Wheel, Distance], reason)
    }

    fn only(&self, kinds: &[JointKind], reason: &'static str) -> Result<(), Error> {
        if kinds.contains(&self.kind()) {
            Ok(())
        } else {
            Err(Error::NotApplicable { reason })
        }
    }
}
