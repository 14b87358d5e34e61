//! Joints, solved on plain slices.
//!
//! Two bodies can move against each other in three ways. A joint holds up to two of them, and
//! leaves one [`Freedom`] to limits, a motor and a spring. All three are solved as one
//! [`Block`](block::Block), so a single sweep satisfies a joint that stands alone, however
//! lopsided its bodies.
//!
//! | kind | holds | freedom | solved in |
//! | --- | --- | --- | --- |
//! | hinge, weld | the anchors together | the angle | [`pin`] |
//! | slider | the track, and the angle | travel along the track | [`line`](mod@line) |
//! | wheel | the track | travel along the track | [`line`](mod@line) |
//! | distance, rope | nothing | the length | [`line`](mod@line) |
//! | drag | nothing | | [`drag`] |
//!
//! Whatever keeps two anchors from parting is also a [`tie`]. [`linking`] finds the ties that lie
//! in a row, and [`chain`] solves each such row at once.

mod block;
mod chain;
mod control;
mod drag;
mod freedom;
mod line;
mod linking;
mod pair;
mod pin;
mod readout;
mod tie;

use bytemuck::{Pod, Zeroable};

use crate::solver::{Motion, Twist};
use crate::{Pose, Rotation, Vec2};
use block::Symmetric;
use chain::Link;
pub(crate) use chain::{prepare_chain, solve_chain};
use freedom::{Freedom, Motor};
pub(crate) use linking::link_chains;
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

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
struct Flags(u16);

bitflags::bitflags! {
    impl Flags: u16 {
        /// The two bodies collide with each other.
        const COLLIDES = 1;
        /// It has not been prepared in this tick yet.
        const NEW_TICK = 1 << 1;
        /// It is nothing but a [`tie`] just now, so its chain does all the solving.
        const TIED = 1 << 2;
        /// The anchors are further apart than its tie takes back.
        const TORN = 1 << 3;
        /// It is well past a limit, or off its track.
        const OVERSHOT = 1 << 4;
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
    flags: Flags,
    /// Each in its own body's frame. The first of a drag is its target, in the world.
    anchors: [Vec2; 2],
    /// The unit axis of a slider or wheel, in the first body's frame.
    local_axis: Vec2,
    /// The second body's rotation as the first saw it when they were joined: the angle zero.
    reference: Rotation,
    winding: pin::Winding,
    freedom: Freedom,
    motor: Motor,
    /// What the two held rows took in the last sub-step.
    impulse: Vec2,
    /// See [`Self::own_stretch`].
    stretch: Vec2,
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
    /// The effective mass of a tie or a drag.
    mass: Symmetric,
    /// The speed at which a tie or a drag yields to a unit impulse.
    softness: f32,
    /// The same across a rod.
    sway_softness: f32,
    link: Link,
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

    #[inline(always)]
    fn is_pin(&self) -> bool {
        self.kind <= JointKind::Weld as u16
    }

    pub fn collides(&self) -> bool {
        self.flags.contains(Flags::COLLIDES)
    }

    /// Whether the joint must keep its bodies awake.
    pub fn is_driving(&self) -> bool {
        self.motor.is_running() || self.kind() == JointKind::Drag
    }

    pub fn begin_tick(&mut self) {
        self.flags |= Flags::NEW_TICK;
        self.flags
            .set(Flags::TIED, self.is_pin() && self.turns_freely());
    }

    /// Finds the lever arms and masses for one sub-step.
    #[inline]
    pub fn prepare(&mut self, frames: [JointFrame; 2], motions: &[Motion], substep: f32) {
        if !self.flags.contains(Flags::NEW_TICK) {
            self.carried += self.total_impulse();
            self.elapsed += substep;
        } else {
            (self.carried, self.elapsed) = (Twist::ZERO, substep);
        }
        self.flags -= Flags::NEW_TICK | Flags::TORN | Flags::OVERSHOT;
        self.substep = substep;
        match self.kind() {
            JointKind::Hinge | JointKind::Weld => self.prepare_pin(&frames, motions),
            JointKind::Drag => self.prepare_drag(&frames, motions),
            _ => self.prepare_line(&frames, motions),
        }
    }

    /// The share of the last sub-step's impulses that is worth a [warm start](Self::warm_start).
    /// A guess that would spin a body past the line of its pull is worse than none.
    #[inline]
    pub fn trust(&self, motions: &[Motion]) -> f32 {
        if self.is_pin() && !self.is_strained() {
            return 1.0;
        }
        let straightening = self
            .pair(motions)
            .straightening(self.total_impulse().linear, self.substep);
        MAX_TRUSTED_STRAIGHTENING / crate::math::max(straightening, MAX_TRUSTED_STRAIGHTENING)
    }

    /// Applies the last sub-step's impulses again, as the first guess at this one's.
    #[inline]
    pub fn warm_start(&self, motions: &mut [Motion]) {
        self.pair(motions).push(self.total_impulse(), motions);
    }

    /// Whether [`solve_chain`] does all the solving.
    #[inline]
    pub fn is_tied(&self) -> bool {
        self.flags.contains(Flags::TIED)
    }

    /// Whether the joint had visibly given way when it was prepared.
    #[inline]
    pub fn is_strained(&self) -> bool {
        self.flags.intersects(Flags::TORN | Flags::OVERSHOT)
    }

    /// One sweep over the velocities, unless the joint [is tied](Self::is_tied).
    #[inline]
    pub fn solve(&mut self, motions: &mut [Motion]) {
        match self.kind() {
            JointKind::Hinge | JointKind::Weld => self.solve_pin(motions),
            JointKind::Drag => self.solve_drag(motions),
            _ => self.solve_line(motions),
        }
    }

    /// Whether [`Self::correct`] might find anything to do.
    #[inline]
    pub fn may_be_amiss(&self) -> bool {
        !self.is_pin() || self.flags.contains(Flags::TORN) || self.freedom.is_limited()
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

    /// Starts again from no impulse, even if the last was not finite.
    #[inline(never)]
    pub fn forget_impulses(&mut self) {
        (self.impulse, self.motor.impulse) = (Vec2::ZERO, 0.0);
        (self.freedom.limit_impulse, self.freedom.spring_impulse) = (0.0, 0.0);
        self.stretch = Vec2::ZERO;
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

/// Metres of error that are left alone, so that correction comes to an end.
const LINEAR_PLAY: f32 = 0.000_5;
/// Radians of error that are left alone.
const ANGULAR_PLAY: f32 = 0.001;

/// The [`Pair::straightening`] beyond which a warm start is cut down. At 4 it would run away.
const MAX_TRUSTED_STRAIGHTENING: f32 = 1.0;
/// How many times its play a joint may be out before it counts as strained.
const STRAIN: f32 = 4.0;

/// The part of `error` that is more than `play` from zero.
#[inline]
fn beyond(error: f32, play: f32) -> f32 {
    error - crate::math::clamp(error, -play, play)
}
