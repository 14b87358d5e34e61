//! The record of two shapes whose bounds overlap.

use bytemuck::{Pod, Zeroable};

use crate::arena::WORD;
use crate::math::Vec2;
use crate::solver::{BodyFlags, BodyRecord, Contact, Twist};

/// Where a pair's record starts, in words from the start of the cache.
pub(crate) type PairLink = u32;
/// Ends a list of pairs.
pub(crate) const NO_PAIR: PairLink = u32::MAX;
/// Links are below this, since a pair stores them in three bytes, with a sign for [`NO_PAIR`].
pub(super) const LINK_LIMIT: usize = 0x7F_FFFF;

/// Two shapes, a and b, and their bodies. Body b *owns* the pair: it is dynamic if either is, and
/// never fixed. Only a can be a cell of a map.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct PairKey {
    pub shapes: [u16; 2],
    pub bodies: [u16; 2],
}

impl PairKey {
    #[inline]
    pub fn body_indices(self) -> [usize; 2] {
        self.bodies.map(usize::from)
    }

    #[inline]
    pub fn shape_indices(self) -> [usize; 2] {
        self.shapes.map(usize::from)
    }

    #[inline]
    pub fn owner(self) -> usize {
        self.bodies[1].into()
    }

    /// 0 if `body` is a, and 1 if it is b.
    #[inline]
    pub fn side_of(self, body: usize) -> usize {
        usize::from(self.owner() == body)
    }

    #[inline(always)]
    pub fn bodies_in(self, records: &[BodyRecord]) -> [&BodyRecord; 2] {
        self.body_indices().map(|body| &records[body])
    }

    #[inline(always)]
    pub fn bodies_in_mut(self, records: &mut [BodyRecord]) -> Option<[&mut BodyRecord; 2]> {
        records.get_disjoint_mut(self.body_indices()).ok()
    }

    /// Takes note that the pair's impulse has changed outside the sweeps.
    #[inline(never)]
    pub fn outdate_supports(self, records: &mut [BodyRecord]) {
        for body in self.body_indices() {
            records[body].flags |= BodyFlags::STALE;
        }
    }
}

/// What follows a pair's record.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Detail {
    /// Nothing: the shapes are apart, or let each other through.
    None,
    /// The impulse on body b, as a [`Twist`]: all that short memory leaves of a contact.
    Impulse,
    /// A [`Contact`].
    Contact,
}

impl Detail {
    /// The length of a record with this detail.
    #[inline]
    pub fn words(self) -> usize {
        Pair::WORDS
            + match self {
                Self::None => 0,
                Self::Impulse => size_of::<Twist>() / WORD,
                Self::Contact => size_of::<Contact>() / WORD,
            }
    }

    pub(super) fn flags(self) -> PairFlags {
        PairFlags(self as u8)
    }
}

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct PairFlags(u8);

bitflags::bitflags! {
    impl PairFlags: u8 {
        /// At most one of these two is set, as its [`Detail`] says.
        const IMPULSE = 1;
        const CONTACT = 1 << 1;
        /// The latest sweeps met an approach that may call for an impact.
        const IMPACT_DUE = 1 << 2;
        /// A shape is a sensor or a one-way platform, or asks for events or the hook.
        const WATCHED = 1 << 3;
        /// A touch or a passage may be tracked for it, so it lasts until that is seen to end.
        const TRACKED = 1 << 4;
        /// When it was last collided, even a slow approach would have called for an impact, or its
        /// surfaces ran or resisted rolling.
        const DELICATE = 1 << 5;
        /// At most one of these two is set, as body a's kind says. Neither means dynamic.
        const AGAINST_KINEMATIC = 1 << 6;
        const AGAINST_FIXED = 1 << 7;
    }
}

/// A direction from a to b, to the nearest seventh in x and y, in one byte.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Axis(i8);

impl Axis {
    /// Motion in any direction counts.
    pub const NONE: Self = Self(0);
    const STEPS: f32 = 7.0;

    #[inline]
    pub fn near(unit: Vec2) -> Self {
        let [x, y] = [unit.x, unit.y].map(|it| (it * Self::STEPS + 8.5) as i32 - 8);
        Self((x << 4 | y & 15) as i8)
    }

    /// The most that b's `velocity` against a closes a gap along the true direction, in m/s.
    #[inline(always)]
    pub fn closing(self, velocity: Vec2) -> f32 {
        let speed = velocity.length_bound();
        if self == Self::NONE {
            return speed;
        }
        let steps = Vec2::new(f32::from(self.0 >> 4), f32::from(self.0 << 4 >> 4));
        (0.5 * speed - steps.dot(velocity)) * (1.0 / Self::STEPS)
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Pair {
    pub key: PairKey,
    /// Along which the budget of a pair that is apart was measured.
    pub axis: Axis,
    /// The next pair in the owner's list.
    next_of_owner: [u8; 3],
    pub flags: PairFlags,
    /// The next in body a's list.
    next_of_a: [u8; 3],
    /// How much further the shapes may move against each other before they are collided again, in
    /// metres.
    pub budget: f32,
}

impl Pair {
    pub const WORDS: usize = size_of::<Self>() / WORD;

    /// A pair that is due to be collided.
    pub fn new(key: PairKey, flags: PairFlags) -> Self {
        Self {
            key,
            flags,
            budget: -1.0,
            ..Self::zeroed()
        }
    }

    /// Whether it has any of `flags`.
    #[inline]
    pub fn is(&self, flags: PairFlags) -> bool {
        self.flags.intersects(flags)
    }

    /// Whether it is on a free list, and is no pair.
    #[inline]
    pub(super) fn is_free(&self) -> bool {
        self.key.bodies[0] == self.key.bodies[1]
    }

    /// Makes it no pair. It then leads to `next` on its free list.
    pub(super) fn free(&mut self, next: PairLink) {
        self.key.bodies = [0; 2];
        self.set_next_of(0, next);
    }

    /// Whether it has a contact, or what short memory leaves of one.
    #[inline]
    pub fn touches(&self) -> bool {
        self.is(PairFlags::CONTACT | PairFlags::IMPULSE)
    }

    /// Whether body a is fixed or kinematic.
    #[inline]
    pub fn is_against_wall(&self) -> bool {
        self.is(PairFlags::AGAINST_KINEMATIC | PairFlags::AGAINST_FIXED)
    }

    #[inline]
    pub fn detail(&self) -> Detail {
        if self.is(PairFlags::CONTACT) {
            Detail::Contact
        } else if self.is(PairFlags::IMPULSE) {
            Detail::Impulse
        } else {
            Detail::None
        }
    }

    pub(super) fn set_detail(&mut self, detail: Detail) {
        self.flags = (self.flags - PairFlags::IMPULSE - PairFlags::CONTACT) | detail.flags();
    }

    /// The next pair in the owner's list.
    #[inline(always)]
    pub fn next_of_owner(&self) -> PairLink {
        self.link(0)
    }

    /// The next pair in the list of either of its bodies.
    #[inline(always)]
    pub fn next_of(&self, body: usize) -> PairLink {
        self.link(usize::from(self.key.owner() != body))
    }

    /// Reads a link with the byte before it, which is one load and one shift.
    #[inline(always)]
    fn link(&self, which: usize) -> PairLink {
        let words: &[i32; Self::WORDS] = bytemuck::cast_ref(self);
        (i32::from_le(words[2 + which]) >> 8) as PairLink
    }

    #[inline]
    pub(super) fn set_next_of(&mut self, body: usize, next: PairLink) {
        let [low, middle, high, _] = next.to_le_bytes();
        if self.key.owner() == body {
            self.next_of_owner = [low, middle, high];
        } else {
            self.next_of_a = [low, middle, high];
        }
    }

    /// Where it comes in a body's list: first the contacts that the body owns, with dynamic,
    /// kinematic and then fixed bodies; then the other pairs that it owns; then the rest. So no order
    /// depends on history, or on how much room there is.
    #[inline]
    pub fn rank_in(&self, body: usize) -> u64 {
        let group = if self.key.owner() != body {
            4
        } else if !self.touches() {
            3
        } else {
            self.flags.0 >> 6
        };
        let [a, b] = self.key.shapes.map(u32::from);
        u64::from(group) << 32 | u64::from(a | b << 16)
    }
}

/// A record of any length, with room for the longest.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct Longest {
    pub pair: Pair,
    pub contact: Contact,
}
