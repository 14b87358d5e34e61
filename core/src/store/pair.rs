//! The record of two shapes whose bounds overlap.

use bytemuck::{Pod, Zeroable};

use super::ShapeRecord;
use crate::arena::WORD;
use crate::solver::{BodyRecord, Contact, Twist};

/// Where a pair's record starts, in words from the start of the cache.
pub(crate) type Link = u32;
/// Ends a list of pairs.
pub(crate) const NO_PAIR: Link = u32::MAX;
/// Links are below this, since some are stored in three bytes.
pub(super) const LINK_LIMIT: usize = 0xFF_FFFF;

/// Two shapes, a and b, and their bodies. Body b *owns* the pair: it is dynamic if either is, and
/// never fixed.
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

    #[inline(always)]
    pub fn shapes_in(self, records: &[ShapeRecord]) -> [&ShapeRecord; 2] {
        self.shape_indices().map(|shape| &records[shape])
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
        /// A shape is a sensor or a one-way platform, or asks for events.
        const WATCHED = 1 << 3;
        /// A touch or a passage may be tracked for it, so it lasts until that is seen to end.
        const TRACKED = 1 << 4;
        /// When it was last collided, even a slow approach would have called for an impact.
        const DELICATE = 1 << 5;
        /// At most one of these two is set, as body a's kind says. Neither means dynamic.
        const AGAINST_KINEMATIC = 1 << 6;
        const AGAINST_FIXED = 1 << 7;
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Pair {
    pub key: PairKey,
    /// The next pair in the owner's list.
    pub next_of_owner: Link,
    /// One more than the next in body a's list.
    next_of_a: [u8; 3],
    pub flags: PairFlags,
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

    pub(super) fn free(&mut self) {
        self.key.bodies = [0; 2];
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

    #[inline]
    pub fn next_of(&self, body: usize) -> Link {
        if self.key.owner() == body {
            self.next_of_owner
        } else {
            let [low, middle, high] = self.next_of_a;
            u32::from_le_bytes([low, middle, high, 0]).wrapping_sub(1)
        }
    }

    #[inline]
    pub(super) fn set_next_of(&mut self, body: usize, next: Link) {
        if self.key.owner() == body {
            self.next_of_owner = next;
        } else {
            let [low, middle, high, _] = next.wrapping_add(1).to_le_bytes();
            self.next_of_a = [low, middle, high];
        }
    }

    /// Where it comes in a body's list: first the contacts that the body owns, with dynamic,
    /// kinematic and then fixed bodies; then the other pairs that it owns; then the rest. So no order
    /// depends on history, or on how much room there is.
    #[inline]
    pub fn rank_in(&self, body: usize) -> (u8, u32) {
        let group = if self.key.owner() != body {
            4
        } else if !self.touches() {
            3
        } else {
            self.flags.0 >> 6
        };
        let [a, b] = self.key.shapes.map(u32::from);
        (group, a | b << 16)
    }
}
