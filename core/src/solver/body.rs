//! A body's record.
//!
//! Its pose is kept in two parts: a *base*, and a small *offset* from that. Gaps are linear in the
//! offsets, and f32 resolves an offset as finely 10 km from the origin as at it.

use bytemuck::{Pod, Zeroable};

use super::{BodyFlags, Motion, Twist};
use crate::limits::MAX_SPEED;
use crate::math::{Pose, Vec2, clamp, inverse_or_zero};
use crate::{BodyKind, Error};

/// Metres in one unit of a stored tolerance.
const TOLERANCE_UNIT: f32 = 25e-6;
/// In rad/s or m/s. A faster link is lively.
pub(crate) const SLOW: f32 = 0.5;
/// In m/s. A driven link that gains more in a sub-step may be driven into what it touches.
const SPURT: f32 = 0.1;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct BodyRecord {
    pub motion: Motion,
    pub flags: BodyFlags,
    /// The head of its list of pairs. A fixed body keeps none.
    pub first_pair: u32,
    /// How far its surface has gone since its pairs were last counted down, beyond what its
    /// velocity says of the latest sub-step, in metres. Zero unless it is awake.
    pub swing: f32,
    /// Between sub-steps, its *support*: the change of velocity that its contacts' impulses add up
    /// to. A phase that borrows it as working room makes it [`BodyFlags::STALE`].
    pub scratch: Twist,
    /// The end of its ring of shapes, which links on to the first.
    pub last_shape: u16,
    /// While it sleeps, the next in the ring of bodies that wake together.
    pub island: u16,
    /// If it is jointed, the body at the root of its mechanism.
    pub root: u16,
    /// How often its trajectory has changed in this sub-step.
    pub impacts: u8,
    /// See [`Self::tolerance`].
    pub tolerance_units: u8,
    /// The centre of mass and the rotation from which [`Motion::offset`] counts.
    pub base: Pose,
    /// The centre of mass in the body's frame.
    pub local_center: Vec2,
    /// The most that any surface moves for each radian that the body turns, in metres.
    pub lever: f32,
    /// How far it can go before a shape may leave its bounds in the broad phase, in metres.
    pub room: f32,
    /// The force and torque that the caller applied for this tick. A kinematic body has none, and keeps
    /// a character's footing here. In a world with joints, any other keeps its centre and its energy here
    /// during a tick, for the audit.
    pub load: Twist,
    pub gravity_scale: f32,
    /// 1/s.
    pub linear_damping: f32,
    /// 1/s.
    pub angular_damping: f32,
    /// Seconds for which it has been at rest.
    pub rest_time: f32,
    /// This and the inertia mean nothing while it is not dynamic.
    pub mass: f32,
    pub inertia: f32,
    pub serial: u32,
    pub tag: u32,
}

impl BodyRecord {
    /// The rest time of a body that a motor or a drag keeps awake in this tick.
    pub const MOTORED: f32 = -1.0;

    /// Whether it has any of `flags`.
    #[inline]
    pub fn is(&self, flags: BodyFlags) -> bool {
        self.flags.intersects(flags)
    }

    #[inline]
    pub fn is_dynamic(&self) -> bool {
        self.is(BodyFlags::DYNAMIC)
    }

    #[inline]
    pub fn is_fixed(&self) -> bool {
        !self.is(BodyFlags::DYNAMIC | BodyFlags::KINEMATIC)
    }

    #[inline]
    pub fn is_asleep(&self) -> bool {
        self.flags & (BodyFlags::DYNAMIC | BodyFlags::AWAKE) == BodyFlags::DYNAMIC
    }

    #[inline]
    pub fn is_jointed(&self) -> bool {
        cfg!(feature = "joints") && self.is(BodyFlags::JOINTED)
    }

    /// Whether it is loose, and moves with a link that it rides on.
    #[inline]
    pub fn is_carried(&self) -> bool {
        cfg!(feature = "joints") && self.is(BodyFlags::CARRIED) && !self.is_jointed()
    }

    /// The joules of potential energy that a `shift` gives it.
    #[cfg(feature = "joints")]
    #[inline]
    pub fn energy_of_lift(&self, shift: Vec2, gravity: Vec2) -> f32 {
        -self.mass * self.gravity_scale * gravity.dot(shift)
    }

    /// Slows it by so many `joules`, as far as its speed goes. Returns the rest. A negative number makes it
    /// faster, if it has more than that already.
    #[cfg(feature = "joints")]
    #[inline(never)]
    pub fn pay(&mut self, joules: f32) -> f32 {
        let velocity = &mut self.motion.velocity.linear;
        let kinetic = 0.5 * self.mass * velocity.length_squared();
        if joules > -kinetic && kinetic > 0.0 {
            *velocity *= libm::sqrtf(crate::math::max(1.0 - joules / kinetic, 0.0));
        }
        joules - kinetic
    }

    /// Whether it is a link that turns too fast for anything to be at rest on it.
    #[inline]
    pub fn is_swinging(&self) -> bool {
        self.is_jointed() && self.motion.velocity.angular.abs() > SLOW
    }

    /// Whether it is a link that turns or travels too fast to be coming to rest.
    #[inline]
    pub fn is_lively(&self) -> bool {
        self.is_jointed() && self.motion.velocity.vigour() > SLOW
    }

    /// The velocity that it began the sub-step with, while the velocities are being solved. That of a loose
    /// body counts its weight too.
    #[inline(always)]
    pub fn start_velocity(&self) -> Twist {
        if self.is_dynamic() {
            self.scratch
        } else {
            self.motion.velocity
        }
    }

    /// Whether it is a link that a motor or a drag has sped up at once, in the sub-step that is being solved.
    #[inline]
    pub fn is_spurred(&self) -> bool {
        self.rest_time <= Self::MOTORED
            && self.extent(self.motion.velocity) > self.extent(self.scratch) + SPURT
    }

    /// Whether it is a link of a mechanism that may be taut, and so must let nothing through.
    #[inline]
    pub fn is_barrier(&self) -> bool {
        self.is_jointed() && self.is(BodyFlags::BRACED)
    }

    #[inline]
    pub fn is_disabled(&self) -> bool {
        self.is_fixed() && self.is(BodyFlags::DISABLED)
    }

    /// Its kind as the caller sees it, disabled or not.
    #[inline(never)]
    pub fn kind(&self) -> BodyKind {
        let was = |flags| self.is_fixed() && self.flags.contains(flags);
        if self.is_dynamic() || was(BodyFlags::DISABLED_DYNAMIC) {
            BodyKind::Dynamic
        } else if !self.is_fixed() || was(BodyFlags::DISABLED_KINEMATIC) {
            BodyKind::Kinematic
        } else {
            BodyKind::Fixed
        }
    }

    /// Works out how readily it gives way.
    pub fn invert_mass(&mut self) {
        let is_dynamic = self.kind() == BodyKind::Dynamic;
        let turns = is_dynamic && !self.is(BodyFlags::LOCKED_ROTATION);
        self.motion.inverse_mass = if is_dynamic { 1.0 / self.mass } else { 0.0 };
        self.motion.inverse_inertia = if turns {
            inverse_or_zero(self.inertia)
        } else {
            0.0
        };
    }

    pub fn require_dynamic(&self) -> Result<(), Error> {
        if self.kind() == BodyKind::Dynamic {
            Ok(())
        } else {
            Err(Error::NotApplicable {
                reason: "only a dynamic body has mass and feels forces",
            })
        }
    }

    /// A length that is small for a body of its size, in metres. The step's lengths scale with it.
    #[inline]
    pub fn tolerance(&self) -> f32 {
        f32::from(self.tolerance_units) * TOLERANCE_UNIT
    }

    /// Holds it from 0.1 mm, which f32 still resolves a kilometre out, to 6 mm, since overlap shows
    /// in pixels however large the body is.
    pub fn set_tolerance(&mut self, metres: f32) {
        self.tolerance_units = clamp(metres / TOLERANCE_UNIT, 4.0, 240.0) as u8;
    }

    /// The centre of mass and the rotation at `offset`.
    #[inline]
    pub fn center_at(&self, offset: Twist) -> Pose {
        Pose {
            position: self.base.position + offset.linear,
            rotation: self.base.rotation.turned(offset.angular),
        }
    }

    /// The body's own frame when its centre of mass is at `center`.
    #[inline]
    pub fn frame_about(&self, center: Pose) -> Pose {
        Pose {
            position: center.position - center.rotation.rotate(self.local_center),
            rotation: center.rotation,
        }
    }

    /// The body's own frame now.
    #[inline]
    pub fn pose(&self) -> Pose {
        self.pose_at(self.motion.offset)
    }

    #[inline(never)]
    pub fn pose_at(&self, offset: Twist) -> Pose {
        self.frame_about(self.center_at(offset))
    }

    /// From this body's centre of mass to the other's, each at an offset.
    #[inline]
    pub fn span_to(&self, other: &Self, [own, others]: [Vec2; 2]) -> Vec2 {
        (other.base.position - self.base.position) + (others - own)
    }

    /// The impulse on this body that keeps both momenta when the other gets `impulse`.
    #[inline]
    pub fn reaction_to(&self, other: &Self, impulse: Twist) -> Twist {
        let span = self.span_to(
            other,
            [self.motion.offset.linear, other.motion.offset.linear],
        );
        -Twist::new(impulse.linear, impulse.angular + span.cross(impulse.linear))
    }

    /// Moves the base by `offset` but not the body, and returns by how much it did. What f32 cannot
    /// resolve there stays in the body's offset, so that slow motion far out is not rounded away.
    #[inline(never)]
    pub fn move_base(&mut self, offset: Twist) -> Twist {
        let center = self.center_at(offset);
        let moved = Twist::new(center.position - self.base.position, offset.angular);
        self.base = center;
        self.base.rotation = center.rotation.renormalized();
        self.motion.offset -= moved;
        moved
    }

    /// Puts its base where it is, and its centre of mass at a point of its frame. The frame stays as it
    /// is, and moves as it did.
    pub fn move_center(&mut self, center: Vec2) {
        self.move_base(self.motion.offset);
        let shift = self.base.rotation.rotate(center - self.local_center);
        self.base.position += shift;
        let Vec2 { x, y } = self.motion.velocity.at(shift);
        self.motion.velocity.linear = [x, y].map(|it| clamp(it, -MAX_SPEED, MAX_SPEED)).into();
        self.local_center = center;
    }

    /// Where its centre of mass is now.
    #[inline]
    pub fn center(&self) -> Vec2 {
        self.base.position + self.motion.offset.linear
    }

    /// A bound on how far a displacement, or how fast a velocity, takes any of its surface.
    #[inline]
    pub fn extent(&self, twist: Twist) -> f32 {
        twist.linear.length_bound() + twist.angular.abs() * self.lever
    }

    /// The acceleration that gravity and the caller's load cause.
    #[inline]
    pub fn steady_acceleration(&self, gravity: Vec2) -> Twist {
        let mut acceleration = Twist::new(gravity * self.gravity_scale, 0.0);
        if self.is(BodyFlags::LOADED) {
            acceleration += self.motion.response(self.load.linear, self.load.angular);
        }
        acceleration
    }

    /// Takes note that its joints, if it has any, have yet to feel a push.
    #[inline]
    pub fn unsettle(&mut self) {
        if self.is_jointed() {
            self.flags |= BodyFlags::UNSETTLED | BodyFlags::STALE;
        }
    }

    /// Takes note that its contacts' impulses have changed by `impulse` between two sub-steps.
    #[inline]
    pub fn add_to_support(&mut self, impulse: Twist) {
        if !self.is(BodyFlags::STALE) {
            self.scratch += self.motion.response(impulse.linear, impulse.angular);
        }
    }

    /// Takes note that its velocity or place was set without regard to its joints, if it has any.
    #[inline]
    pub fn kick(&mut self) {
        if self.is_jointed() {
            self.flags |= BodyFlags::KICKED;
        }
    }

    /// Readies its scratch for another use.
    #[inline]
    pub fn clear_scratch(&mut self) {
        (self.scratch, self.flags) = (Twist::ZERO, self.flags | BodyFlags::STALE);
        if self.is_jointed() {
            self.flags -= BodyFlags::FLYING;
        } else if self.is_carried() {
            self.flags -= BodyFlags::CARRIED;
        }
    }

    /// Twice its kinetic energy at `velocity`, in joules.
    #[inline]
    pub fn twice_energy(&self, velocity: Twist) -> f32 {
        self.mass * velocity.linear.length_squared()
            + self.inertia * velocity.angular * velocity.angular
    }
}
