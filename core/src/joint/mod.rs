//! Joints, solved directly, on plain slices.
//!
//! Two bodies can move against each other in three ways: along an axis, across it, and by turning.
//! Those are a joint's three *rows*. It holds some, and leaves one *freedom* to limits, a spring and
//! a motor.
//!
//! | kind | along | across | turning |
//! | --- | --- | --- | --- |
//! | hinge, weld | held | held | the freedom |
//! | slider | the freedom | held | held |
//! | wheel | the freedom | held | its motor |
//! | distance, rope | the freedom | | |
//! | drag | a spring | a spring | a damper |
//!
//! Bodies that joints connect are a [`Mechanism`], and all its rows are solved at once.
//!
//! | module | holds |
//! | --- | --- |
//! | [`geometry`] | where a joint's anchors and axis lie |
//! | [`rows`], [`targets`], [`curves`] | which rows are rigid, and what each asks for |
//! | [`arrange`] | the order of a mechanism's joints |
//! | [`tree`], [`loops`], [`matrix`] | the linear solver |
//! | [`dynamics`], [`blows`], [`gaps`] | its three uses: a sub-step, an impact, and closing gaps |
//! | [`energy`], [`work`], [`springs`], [`rescale`], [`whole`] | what keeps it from gaining any |
//! | [`seizing`] | springs that are too stiff to be told from rods |
//! | [`tension`] | what keeps a taut chain steady |
//! | [`tethers`] | whether a link has any slack to give way to a blow |

mod arrange;
mod blows;
mod control;
mod curves;
mod dynamics;
mod energy;
mod gaps;
mod geometry;
mod loops;
mod matrix;
mod readout;
mod rescale;
mod rows;
mod saved;
mod seizing;
mod springs;
mod targets;
mod tension;
mod tethers;
mod tree;
mod whole;
mod work;

use bytemuck::{Pod, Zeroable};

use crate::Vec2;
use crate::solver::Twist;
pub(crate) use arrange::arrange;
pub(crate) use energy::{Cargo, Exchange};
pub(crate) use gaps::Progress;
use matrix::{Mass, Symmetric};
use rows::{Drive, Freedom, Motor, Stop};
pub(crate) use tethers::Hold;
pub(crate) use tree::Mechanism;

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

#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
struct Flags(u8);

bitflags::bitflags! {
    impl Flags: u8 {
        /// The two bodies collide with each other.
        const COLLIDES = 1;
        /// Its child, the body that is further from the root, is its second rather than its first.
        const CHILD_IS_SECOND = 1 << 1;
        /// Its child is no part of the mechanism: fixed, kinematic, or a drag's target.
        const GROUNDED = 1 << 2;
        /// It closes a loop of dynamic bodies, and so has neither child nor parent.
        const LOOP = 1 << 3;
        /// Its mechanism has a loop, if only through the ground, and may be over-constrained.
        const ELASTIC = 1 << 4;
        /// Its spring is too quick for a sub-step. Its position is then what the spring has
        /// reckoned, and the bodies are moved to agree with that.
        const STIFF = 1 << 5;
        /// Its `mass` and `response` are those of this sub-step's velocities.
        const FACTORED = 1 << 6;
        /// It was visibly open in the latest sub-step.
        const TORN = 1 << 7;
    }
}

/// The bit of a joint's states that says its stiff spring turned round in the latest sub-step.
const RINGING: u8 = 1 << 7;

/// A joint of any kind. Impulses are those on the second body at its anchor, along the world's axes.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct JointRecord {
    pub serial: u32,
    /// A drag has the same index twice.
    pub bodies: [u16; 2],
    /// A [`JointKind`], a [`Stop`], a [`Drive`] and [`RINGING`].
    states: u8,
    flags: Flags,
    /// The share of its rows' speed that this sub-step turns round, in units of 1/65535. See
    /// [`dynamics`].
    reflection: u16,
    /// Each in its own body's frame. The first of a drag is its target, in the world.
    anchors: [Vec2; 2],
    /// The unit axis of a slider or wheel, in the first body's frame.
    local_axis: Vec2,
    /// The angle between the bodies when they were joined, in radians.
    reference: f32,
    /// The angle since then, whole turns included, to within much less than half a turn.
    angle: f32,
    freedom: Freedom,
    motor: Motor,
    /// The steady part of its force, in N and N m, which each sub-step starts from.
    load: Twist,
    /// The mean force of the latest tick.
    reaction: Twist,
    /// Its child's spin over the last few sub-steps. One with no child may keep its mechanism's debt of
    /// [`energy`] here.
    mean_spin: f32,
    /// The joint of which its parent is the child, if that is not the root.
    parent: u32,

    // The rest is worked out afresh for each solution.
    /// From each centre of mass to the anchor.
    arms: [Vec2; 2],
    /// In the world. That of a hinge, a weld or a drag is the x axis.
    axis: Vec2,
    /// What it has given on top of its load.
    impulse: Twist,
    /// The mass that its rows meet, while the joints before it hold.
    mass: Mass,
    /// How its parent responds at its centre of mass, while the joints before it hold.
    response: Symmetric,
    /// Working room for its child. Zero between solutions.
    pending: Twist,
}

impl JointRecord {
    #[inline]
    pub fn kind(&self) -> JointKind {
        use JointKind::*;
        match self.states & 7 {
            0 => Hinge,
            1 => Weld,
            2 => Slider,
            3 => Wheel,
            4 => Distance,
            5 => Rope,
            _ => Drag,
        }
    }

    #[inline]
    fn stop(&self) -> Stop {
        Stop::from_bits(self.states >> 3)
    }

    #[inline]
    fn drive(&self) -> Drive {
        Drive::from_bits(self.states >> 5)
    }

    /// Returns whether that is a change.
    #[inline]
    fn set_states(&mut self, stop: Stop, drive: Drive) -> bool {
        let states = self.states & (7 | RINGING) | (stop as u8) << 3 | (drive as u8) << 5;
        states != core::mem::replace(&mut self.states, states)
    }

    #[inline]
    fn is_ringing(&self) -> bool {
        self.states & RINGING != 0
    }

    #[inline]
    fn set_ringing(&mut self, is_ringing: bool) {
        self.states = (self.states & !RINGING) | (u8::from(is_ringing) * RINGING);
    }

    #[inline]
    fn is(&self, flags: Flags) -> bool {
        self.flags.intersects(flags)
    }

    /// Whether it keeps its anchors together.
    #[inline(always)]
    fn is_pin(&self) -> bool {
        self.states & 7 <= JointKind::Weld as u8
    }

    /// Whether its axis is fixed in the first body.
    #[inline]
    fn has_track(&self) -> bool {
        matches!(self.kind(), JointKind::Slider | JointKind::Wheel)
    }

    #[inline]
    fn is_drag(&self) -> bool {
        self.bodies[0] == self.bodies[1]
    }

    pub fn collides(&self) -> bool {
        self.is(Flags::COLLIDES)
    }

    /// Starts again from no impulse, even if the last was not finite.
    pub fn forget_impulses(&mut self) {
        self.load = Twist::ZERO;
    }

    /// Takes note that it or a body was changed from outside, so that its spring is measured anew.
    pub fn remeasure(&mut self) {
        self.flags -= Flags::STIFF;
    }
}
