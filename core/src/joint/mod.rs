//! Joints, solved on plain slices.
//!
//! Two bodies can move against each other in three ways. A joint forbids up to two of them
//! outright, and leaves one [`Freedom`] to limits, a motor and a spring. All three are solved as
//! one [`Block`](block::Block), so a single sweep satisfies a joint that stands alone, however
//! lopsided its bodies.
//!
//! | kind | forbidden | freedom | solved in |
//! | --- | --- | --- | --- |
//! | hinge, weld | parting at the anchor | the angle | [`pin`] |
//! | slider | leaving the axis, turning | travel along the axis | [`line`] |
//! | wheel | leaving the axis | travel along the axis | [`line`] |
//! | distance, rope | nothing | the length | [`line`] |
//! | drag | nothing | | [`drag`] |

mod block;
mod control;
mod drag;
mod freedom;
mod line;
mod pair;
mod pin;

use bytemuck::{Pod, Zeroable};

use crate::solver::{Motion, Twist};
use crate::{Pose, Rotation, Vec2};
use block::Symmetric;
use freedom::{Freedom, Motor};
use pair::Pair;

/// What a joint does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
#[non_exhaustive]
pub enum JointKind {
    /// The bodies share a point, and turn about it.
    Hinge,
    /// The bodies move as one.
    Weld,
    /// The second body slides along an axis of the first, without turning.
    Slider,
    /// The second body turns freely, and rides on a spring along an axis of the first.
    Wheel,
    /// A rod or a spring holds two points apart.
    Distance,
    /// Two points may come closer than its length, but not part further.
    Rope,
    /// A point of one body is pulled towards a target.
    Drag,
}

/// Where a body is now.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JointFrame {
    /// The centre of mass and the rotation, drift included.
    pub center: Pose,
    /// The centre of mass in the body's frame.
    pub local_center: Vec2,
}

impl JointFrame {
    /// From the centre of mass to a point given in the body's frame, along the world's axes.
    #[inline]
    fn arm(&self, anchor: Vec2) -> Vec2 {
        self.center.rotation.rotate(anchor - self.local_center)
    }
}

/// A joint of any kind.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct JointRecord {
    pub serial: u32,
    /// A drag has the same index twice.
    pub bodies: [u16; 2],
    /// A [`JointKind`].
    kind: u16,
    /// Not zero if the two bodies collide with each other.
    collides: u8,
    /// Not zero until the joint has been prepared in this tick.
    is_new_tick: u8,
    /// Each in its own body's frame. The first of a drag is its target, in the world.
    anchors: [Vec2; 2],
    /// The unit axis of a slider or wheel, in the first body's frame.
    local_axis: Vec2,
    /// The second body's rotation as the first saw it when they were joined: the angle zero.
    reference: Rotation,
    winding: pin::Winding,
    freedom: Freedom,
    motor: Motor,
    /// What the two forbidden motions took in the last sub-step.
    impulse: Vec2,
    /// The sum of the impulses in this tick's earlier sub-steps.
    carried: Twist,

    /// Seconds that the joint has been solved for in this tick.
    elapsed: f32,

    // The rest is worked out afresh in each sub-step.
    substep: f32,
    arms: [Vec2; 2],
    /// See [`Pair::bend`].
    bend: Vec2,
    /// The direction of a line, in the world.
    axis: Vec2,
    /// The effective mass of the forbidden motions.
    mass: Symmetric,
}

impl JointRecord {
    #[inline]
    pub fn kind(&self) -> JointKind {
        use JointKind::*;
        match self.kind {
            0 => Hinge,
            1 => Weld,
            2 => Slider,
            3 => Wheel,
            4 => Distance,
            5 => Rope,
            _ => Drag,
        }
    }

    pub fn collides(&self) -> bool {
        self.collides != 0
    }

    /// Whether the joint must keep its bodies awake.
    pub fn is_driving(&self) -> bool {
        self.motor.is_running() || self.kind() == JointKind::Drag
    }

    pub fn begin_tick(&mut self) {
        self.is_new_tick = 1;
    }

    /// Finds the lever arms and masses for one sub-step.
    #[inline]
    pub fn prepare(&mut self, frames: [JointFrame; 2], motions: &[Motion], substep: f32) {
        if core::mem::take(&mut self.is_new_tick) == 0 {
            self.carried += self.total_impulse();
            self.elapsed += substep;
        } else {
            (self.carried, self.elapsed) = (Twist::ZERO, substep);
        }
        self.substep = substep;
        match self.kind() {
            JointKind::Hinge | JointKind::Weld => self.prepare_pin(&frames, motions),
            JointKind::Drag => self.prepare_drag(&frames, motions),
            _ => self.prepare_line(&frames, motions),
        }
    }

    /// Applies the last sub-step's impulses again, as the first guess at this one's.
    #[inline]
    pub fn warm_start(&self, motions: &mut [Motion]) {
        self.pair(motions).push(self.total_impulse(), motions);
    }

    /// One sweep over the velocities.
    #[inline]
    pub fn solve(&mut self, motions: &mut [Motion]) {
        match self.kind() {
            JointKind::Hinge | JointKind::Weld => self.solve_pin(motions),
            JointKind::Drag => self.solve_drag(motions),
            _ => self.solve_line(motions),
        }
    }

    /// One sweep over the positions, which adds no velocity. True if the joint was as good as met.
    #[inline]
    pub fn correct(&self, frames: [JointFrame; 2], motions: &mut [Motion]) -> bool {
        match self.kind() {
            JointKind::Hinge | JointKind::Weld => self.correct_pin(&frames, motions),
            JointKind::Drag => true,
            _ => self.correct_line(&frames, motions),
        }
    }

    /// Keeps the forces the same when the sub-step becomes `ratio` times as long.
    pub fn scale_impulses(&mut self, ratio: f32) {
        self.impulse *= ratio;
        self.motor.impulse *= ratio;
        self.freedom.scale_impulses(ratio);
    }

    /// Where the anchors are in the world.
    pub fn world_anchors(&self, frames: &[JointFrame; 2]) -> [Vec2; 2] {
        let arms = self.arms_in(frames);
        let [first, second] = [0, 1].map(|end| frames[end].center.position + arms[end]);
        match self.kind() {
            JointKind::Drag => [self.anchors[0], second],
            _ => [first, second],
        }
    }

    /// How far the second anchor is from the first: along the track, if there is one.
    pub fn translation(&self, frames: &[JointFrame; 2]) -> f32 {
        if self.has_track() {
            return self.line(frames).along;
        }
        let [first, second] = self.world_anchors(frames);
        (second - first).length()
    }

    /// The length of a rod or a rope, or that at which a spring is slack.
    pub fn length(&self) -> f32 {
        self.freedom.rest
    }

    pub fn is_sprung(&self) -> bool {
        self.freedom.is_sprung()
    }

    pub fn spring_energy(&self, frames: &[JointFrame; 2]) -> f32 {
        let stretch = match self.kind() {
            JointKind::Hinge | JointKind::Weld => self.angle(frames),
            _ => self.translation(frames) - self.freedom.rest,
        };
        0.5 * self.freedom.stiffness * stretch * stretch
    }

    /// The mean force and torque on the second body, at its anchor, in the last tick.
    pub fn reaction(&self) -> Twist {
        (self.carried + self.total_impulse()) * crate::math::inverse_or_zero(self.elapsed)
    }

    /// All that the second body took at its anchor in the last sub-step.
    #[inline]
    fn total_impulse(&self) -> Twist {
        match self.kind() {
            JointKind::Hinge | JointKind::Weld | JointKind::Drag => {
                Twist::new(self.impulse, self.freedom.impulse() + self.motor.impulse)
            }
            _ => self.line_impulse(),
        }
    }

    #[inline]
    fn pair(&self, motions: &[Motion]) -> Pair {
        Pair::new(self.bodies, self.arms, motions)
    }

    #[inline]
    fn arms_in(&self, [first, second]: &[JointFrame; 2]) -> [Vec2; 2] {
        [first.arm(self.anchors[0]), second.arm(self.anchors[1])]
    }

    /// The angle between the bodies, from -π to π.
    fn wrapped_angle(&self, [first, second]: &[JointFrame; 2]) -> f32 {
        let relative = second.center.rotation.relative_to(first.center.rotation);
        relative.relative_to(self.reference).angle()
    }
}

/// From the first anchor to the second.
#[inline]
fn gap([first, second]: &[JointFrame; 2], arms: [Vec2; 2]) -> Vec2 {
    (second.center.position - first.center.position) + (arms[1] - arms[0])
}

/// Metres of error that are left alone. A chain pulled quite straight could carry no weight at
/// any tension, so a joint must have some give.
const LINEAR_PLAY: f32 = 0.000_5;
/// Radians of error that are left alone.
const ANGULAR_PLAY: f32 = 0.001;

/// The part of `error` that is more than `play` from zero.
#[inline]
fn beyond(error: f32, play: f32) -> f32 {
    error - crate::math::clamp(error, -play, play)
}
