//! What is known of a body in one word. Some bits have a second use in a phase that needs no first.

use bytemuck::{Pod, Zeroable};

use crate::BodyKind;

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct BodyFlags(u32);

bitflags::bitflags! {
    impl BodyFlags: u32 {
        /// Set if and only if it is on the list of awake bodies. Fixed bodies never are, and
        /// kinematic ones only while they move.
        const AWAKE = 1;
        const DYNAMIC = 1 << 1;
        const KINEMATIC = 1 << 2;
        /// It is dynamic, and is part of a mechanism.
        const JOINTED = 1 << 3;
        /// It moved on a parabola in the latest sub-step: nothing pushed on it, or it is jointed
        /// and `scratch` still holds its acceleration.
        const FLYING = 1 << 4;
        /// It has, or once had, damping, a thruster or a spring: forces that vary as it moves.
        const DRIVEN = 1 << 5;
        /// The caller has applied a force or a torque for this tick.
        const LOADED = 1 << 6;
        /// Some pair of it may have no record, so only the broad phase knows them all.
        const UNLISTED = 1 << 7;

        /// It may be body a of a pair whose owner sleeps, and must then update that pair itself.
        const BESIDE_SLEEPER = 1 << 8;
        /// It may be in a pair that is watched for events.
        const WATCHED = 1 << 9;
        /// It is awake, and was changed from outside: the next tick first finds its pairs afresh.
        const DISTURBED = 1 << 10;
        /// Its bounds hold it however it turns.
        const ROUND = 1 << 11;
        /// It waits its turn within a phase. Clear between phases.
        const QUEUED = 1 << 12;
        /// The blow that is being resolved has been passed on from it.
        const PASSED_ON = 1 << 13;
        /// It stays where it is for the rest of this sub-step, without losing its momentum.
        const HALTED = 1 << 14;
        /// Its base is where it began this sub-step, at the end of which it is checked against walls
        /// and barriers.
        const GUARDED = 1 << 15;

        /// It was held to the supported range in this tick.
        const CLAMPED = 1 << 16;
        /// It is held at the edge of the world.
        const ESCAPED = 1 << 17;
        /// If it is dynamic, its mechanism is mounted or closed. If not, it has or once had a joint.
        const BRACED = 1 << 18;
        /// It is jointed, and was pushed since its joints were last solved.
        const UNSETTLED = 1 << 19;
        /// Its inverse inertia is lowered while its mechanism is solved, because of tension. A root
        /// has this from the start of its mechanism's sub-step to the end.
        const STIFFENED = 1 << 20;

        /// Its position is being corrected, and `scratch` holds its offset from before that.
        const SHIFTED = 1 << 21;
        /// Since it last flew, it has been found pressed against another dynamic body, above or below.
        const PILED = 1 << 22;
        /// Its island is slow, and is to sleep soon, or was disturbed or overburdened and has yet to
        /// rest. It gets more sweeps.
        const SETTLING = 1 << 23;

        /// The caller gave these outright, so the shapes do not change them.
        const GIVEN_MASS = 1 << 24;
        const GIVEN_INERTIA = 1 << 25;
        const GIVEN_CENTER = 1 << 26;
        const LOCKED_ROTATION = 1 << 27;

        /// It was guarded, and has been jolted in each sub-step since. Its pairs are counted down
        /// however slow it is.
        const PINCHED = 1 << 28;
        /// Its `scratch` does not hold its support, which must be summed from its contacts.
        const STALE = 1 << 29;
        /// It is dynamic, and further sweeps visit its contacts. Clear once it has moved.
        const HOT = 1 << 30;
        /// It is jointed, and its velocity or place was set outright since the last sub-step, as
        /// when that left its mechanism short of energy and stopped it dead.
        const KICKED = 1 << 31;
    }
}

impl BodyFlags {
    /// A disabled body counts as fixed. If it is of another kind, it keeps that in a flag which no fixed
    /// body has otherwise.
    pub(super) const DISABLED: Self = Self::CLAMPED;
    pub(super) const DISABLED_DYNAMIC: Self = Self::DISABLED.union(Self::PILED);
    pub(super) const DISABLED_KINEMATIC: Self = Self::DISABLED.union(Self::PINCHED);

    /// A wall or a barrier is in its way while its joints are being closed, when no body is hot.
    #[cfg(feature = "joints")]
    pub const BLOCKED: Self = Self::HOT;

    /// Its mechanism has ended the sub-step, and has booked the work of its contacts. The sweeps are
    /// over then, and it has yet to move.
    #[cfg(feature = "joints")]
    pub const BOOKED: Self = Self::HOT;

    /// It is loose, and is being moved out of a barrier; and that barrier is lively. Neither flag has
    /// another use for such a body at that time.
    #[cfg(feature = "joints")]
    pub const LIFTED: Self = Self::PASSED_ON;
    #[cfg(feature = "joints")]
    pub const TOSSED: Self = Self::STIFFENED;

    /// It turns freely on a hinge at its centre, and the rest of its mechanism's motion is being scaled.
    #[cfg(feature = "joints")]
    pub const FREEWHEELING: Self = Self::UNSETTLED;

    /// It is loose, and moves with the link that it rides on, along a curve that its support tells.
    /// Clear between sub-steps.
    pub const CARRIED: Self = Self::UNSETTLED;

    /// It is jointed, and a blow that bounced has reached it in this sub-step. No link is pinched from when it
    /// has moved until the impacts are over.
    pub const BOUNCED: Self = Self::PINCHED;

    /// What the caller has chosen for a body, beside its kind.
    pub const CHOSEN: Self = Self::DRIVEN
        .union(Self::GIVEN_MASS)
        .union(Self::GIVEN_INERTIA)
        .union(Self::GIVEN_CENTER)
        .union(Self::LOCKED_ROTATION);

    /// Those of a body that has yet to move.
    pub fn of_kind(kind: BodyKind, is_enabled: bool) -> Self {
        match (kind, is_enabled) {
            (BodyKind::Fixed, true) => Self::empty(),
            (BodyKind::Kinematic, true) => Self::KINEMATIC,
            (BodyKind::Dynamic, true) => Self::DYNAMIC | Self::FLYING,
            (BodyKind::Fixed, false) => Self::DISABLED,
            (BodyKind::Kinematic, false) => Self::DISABLED_KINEMATIC,
            (BodyKind::Dynamic, false) => Self::DISABLED_DYNAMIC,
        }
    }
}
