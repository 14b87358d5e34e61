//! A body's record. Its hot part, [`Motion`], lies in a region of its own.

use bytemuck::{Pod, Zeroable};

use crate::Error;
use crate::arena::{Record, Region};
use crate::handle::Named;
use crate::math::{Pose, Vec2};
use crate::solver::{Motion, Twist};

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct BodyFlags(u16);

bitflags::bitflags! {
    impl BodyFlags: u16 {
        /// It is being advanced. Fixed bodies never are, and kinematic ones only while they move.
        const AWAKE = 1;
        /// Its contacts must be found afresh.
        const MOVED = 1 << 1;
        /// It is fast enough to cause an impact.
        const QUICK = 1 << 2;
        /// It goes too far in a sub-step for one look at a pair to be trusted.
        const SWIFT = 1 << 3;
        /// Nothing pushed on it in the last sub-step.
        const FREE = 1 << 4;
        /// It needs a new anchor and new bounds.
        const DISTURBED = 1 << 5;
        /// Some of its contacts did not fit in the cache.
        const UNCACHED = 1 << 6;
        const DYNAMIC = 1 << 7;
        const KINEMATIC = 1 << 8;
        /// It has, or once had, a joint.
        const JOINTED = 1 << 9;
        /// It has, or once had, damping, a thruster or a spring: forces that vary as it moves.
        const DRIVEN = 1 << 10;
        /// This tick's force is so large that no contact is likely to hold it back.
        const SHOVED = 1 << 11;
        /// It was held to the supported range in this tick.
        const CLAMPED = 1 << 12;
        /// It is held at the edge of the world.
        const ESCAPED = 1 << 13;
        /// The caller has applied a force or a torque for this tick.
        const LOADED = 1 << 14;
        /// It has a contact with a much heavier body.
        const STRAINED = 1 << 15;
    }
}

/// What the caller gave outright, which the shapes then do not change.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Given(u8);

bitflags::bitflags! {
    impl Given: u8 {
        const MASS = 1;
        const INERTIA = 1 << 1;
        const CENTER = 1 << 2;
        const LOCKED_ROTATION = 1 << 3;
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BodyRecord {
    pub flags: BodyFlags,
    pub given: Given,
    /// How many impacts it has had in this sub-step.
    pub impacts: u8,
    pub first_shape: u16,
    /// While it sleeps, a number that it shares with just the bodies that wake with it.
    pub island: u16,
    /// The head of its list in the cache.
    pub first_contact: u32,
    /// The centre of mass and the rotation from which [`Motion::drift`] counts.
    pub anchor: Pose,
    /// The centre of mass in the body's frame.
    pub local_center: Vec2,
    /// The most that any surface moves for each radian that the body turns, in metres.
    pub lever: f32,
    /// A length that is small for a body of its size, in metres. Zero for a fixed body.
    pub tolerance: f32,
    /// How far it may drift before its contacts are found afresh, in metres.
    pub slack: f32,
    /// The velocity that contacts and joints added in the last sub-step.
    pub support: Twist,
    /// The force and torque that the caller applied for this tick.
    pub load: Twist,
    pub gravity_scale: f32,
    /// 1/s.
    pub linear_damping: f32,
    /// 1/s.
    pub angular_damping: f32,
    /// Seconds into the sub-step at which it had its last impact.
    pub struck_at: f32,
    /// Seconds for which it has been at rest.
    pub rest_time: f32,
    pub mass: f32,
    pub inertia: f32,
    pub serial: u32,
    pub tag: u32,
}

impl BodyRecord {
    /// Whether it has any of `flags`.
    #[inline]
    pub fn is(&self, flags: BodyFlags) -> bool {
        self.flags.intersects(flags)
    }

    #[inline]
    pub fn is_fixed(&self) -> bool {
        !self.is(BodyFlags::DYNAMIC | BodyFlags::KINEMATIC)
    }

    #[inline]
    pub fn is_asleep(&self) -> bool {
        self.flags & (BodyFlags::DYNAMIC | BodyFlags::AWAKE) == BodyFlags::DYNAMIC
    }

    pub fn require_dynamic(&self) -> Result<(), Error> {
        if self.is(BodyFlags::DYNAMIC) {
            Ok(())
        } else {
            Err(Error::NotApplicable {
                reason: "only a dynamic body has mass and feels forces",
            })
        }
    }

    /// The centre of mass and the rotation after `drift`.
    #[inline]
    pub fn center_after(&self, drift: Twist) -> Pose {
        Pose {
            position: self.anchor.position + drift.linear,
            rotation: self.anchor.rotation.turned(drift.angular),
        }
    }

    /// The body's own frame when its centre of mass is at `center`.
    #[inline]
    pub fn origin_at(&self, center: Pose) -> Pose {
        Pose {
            position: center.position - center.rotation.rotate(self.local_center),
            rotation: center.rotation,
        }
    }

    /// The body's own frame now.
    #[inline]
    pub fn pose(&self, motion: &Motion) -> Pose {
        self.pose_after(motion.drift)
    }

    /// The body's own frame after `drift`.
    #[inline(never)]
    pub fn pose_after(&self, drift: Twist) -> Pose {
        self.origin_at(self.center_after(drift))
    }

    /// Moves the anchor to where the body is. What f32 cannot resolve there stays in the drift, so
    /// that slow motion far from the origin is not rounded away.
    #[inline(never)]
    pub fn drop_anchor(&mut self, motion: &mut Motion) {
        let center = self.center_after(motion.drift);
        let rest = motion.drift.linear - (center.position - self.anchor.position);
        self.anchor = center;
        self.anchor.rotation = center.rotation.renormalized();
        motion.drift = Twist::new(rest, 0.0);
    }

    /// A bound on how far a drift, or how fast a velocity, takes any of its surface.
    #[inline]
    pub fn extent(&self, twist: Twist) -> f32 {
        twist.linear.length_bound() + twist.angular.abs() * self.lever
    }

    /// The acceleration that gravity and the caller's load cause.
    #[inline]
    pub fn steady_acceleration(&self, motion: &Motion, gravity: Vec2) -> Twist {
        let mut acceleration = Twist::new(gravity * self.gravity_scale, 0.0);
        if self.is(BodyFlags::LOADED) {
            acceleration += motion.response(self.load.linear, self.load.angular);
        }
        acceleration
    }

    /// Whether it is expected to accelerate freely, rather than be held by what it touches.
    #[inline]
    pub fn is_flying(&self) -> bool {
        self.is(BodyFlags::FREE | BodyFlags::SHOVED)
    }
}

impl Record for BodyRecord {
    const REGION: Region = Region::Bodies;
}

impl Named for BodyRecord {
    fn serial(&self) -> u32 {
        self.serial
    }
}

impl Record for Motion {
    const REGION: Region = Region::Motions;
}

/// Working room for a step, of which each body brings one share.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Scratch([u32; 2]);

impl Record for Scratch {
    const REGION: Region = Region::Scratch;
}
