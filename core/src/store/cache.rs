//! The contacts that are kept from one sub-step to the next, in whatever room is free.

use bytemuck::{Pod, Zeroable};

use super::{BodyFlags, BodyRecord, ShapeRecord};
use crate::arena::{Record, Region, Shared, view, view_mut};
use crate::rolled::Rolled;
use crate::solver::Contact;
use crate::sort::swap;

/// Ends a body's list of contacts.
pub(crate) const NO_CONTACT: u32 = u32::MAX;

/// Two shapes, a and b, and their bodies. If only one body is dynamic, it is b.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(C, align(4))]
pub(crate) struct Pair {
    pub shapes: [u16; 2],
    pub bodies: [u16; 2],
}

impl Pair {
    #[inline]
    pub fn body_indices(self) -> [usize; 2] {
        self.bodies.map(usize::from)
    }

    #[inline]
    pub fn shape_indices(self) -> [usize; 2] {
        self.shapes.map(usize::from)
    }

    /// The two bodies' entries in a region that has one for each body.
    #[inline(always)]
    pub fn bodies_in<T>(self, records: &[T]) -> [&T; 2] {
        self.body_indices().map(|body| &records[body])
    }

    #[inline(always)]
    pub fn shapes_in(self, records: &[ShapeRecord]) -> [&ShapeRecord; 2] {
        self.shape_indices().map(|shape| &records[shape])
    }
}

/// What the sweeps do with a cached contact.
#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Duty(u32);

impl Duty {
    /// Between two dynamic bodies: solved first.
    pub const MUTUAL: Self = Self(0);
    /// Against a body that cannot give way: solved last, so that nothing is pressed through it.
    pub const BRACED: Self = Self(1);
    /// Kept for its impulses.
    pub const ASLEEP: Self = Self(2);
    /// Out of date. Unless it is found again, its room will be taken back.
    pub const LAPSED: Self = Self(3);

    /// The duty of a contact whose first body is `a`.
    #[inline]
    pub fn toward(a: &BodyRecord) -> Self {
        if a.is(BodyFlags::DYNAMIC) {
            Self::MUTUAL
        } else {
            Self::BRACED
        }
    }

    #[inline]
    pub fn is_active(self) -> bool {
        self.0 <= Self::BRACED.0
    }
}

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct CachedContact {
    pub duty: Duty,
    pub pair: Pair,
    /// The next contact of body a, and of body b.
    next: [u32; 2],
    pub contact: Contact,
}

impl CachedContact {
    #[inline]
    pub fn next_of(&self, body: usize) -> u32 {
        self.next[usize::from(usize::from(self.pair.bodies[1]) == body)]
    }
}

impl Record for CachedContact {
    const REGION: Region = Region::Cache;
}

const WORDS: usize = CachedContact::WORDS;

pub(crate) struct Cache<'t> {
    pub room: Shared<'t>,
}

impl Cache<'_> {
    #[inline]
    pub fn all(&mut self) -> &mut [CachedContact] {
        view_mut(&mut self.room.words[..*self.room.cache])
    }

    /// The contact that a link leads to. A link is an offset in words, which saves a product.
    #[inline]
    pub fn follow(&mut self, link: u32) -> Option<&mut CachedContact> {
        let words = self.room.words.get_mut(link as usize..)?;
        words.first_chunk_mut::<WORDS>().map(bytemuck::cast_mut)
    }

    /// Like [`Self::follow`], to read.
    #[inline]
    pub fn get(&self, link: u32) -> Option<&CachedContact> {
        let words = self.room.words.get(link as usize..)?;
        words.first_chunk::<WORDS>().map(bytemuck::cast_ref)
    }

    /// The link to the first contact, from `link` on, that passes `test`.
    #[inline]
    pub fn search(&self, link: u32, test: impl FnMut(&CachedContact) -> bool) -> Option<u32> {
        let contacts: &[CachedContact] =
            view(self.room.words.get(link as usize..*self.room.cache)?);
        Some(link + (contacts.iter().position(test)? * WORDS) as u32)
    }

    /// The link to the contact of `pair`, whatever its duty, or [`NO_CONTACT`].
    #[inline]
    pub fn find(&self, bodies: &[BodyRecord], pair: Pair) -> u32 {
        let body = usize::from(pair.bodies[1]);
        let mut link = bodies[body].first_contact;
        while let Some(cached) = self.get(link)
            && cached.pair.shapes != pair.shapes
        {
            link = cached.next_of(body);
        }
        link
    }

    /// Adds a contact. Returns whether there was room.
    #[inline(never)]
    pub fn add(
        &mut self,
        bodies: &mut [BodyRecord],
        pair: Pair,
        duty: Duty,
        contact: &Contact,
    ) -> bool {
        let link = *self.room.cache as u32;
        if self.room.free() >= WORDS
            && let Some(cached) = self.follow(link)
        {
            (cached.pair, cached.duty, cached.contact) = (pair, duty, *contact);
            prepend(bodies, cached, link);
            *self.room.cache += WORDS;
            return true;
        }
        false
    }

    /// Drops the newest contact, which heads the lists that it is in, and returns its pair.
    #[cfg(feature = "events")]
    pub fn pop(&mut self, bodies: &mut [BodyRecord]) -> Option<Pair> {
        let newest = *self.all().last()?;
        *self.room.cache -= WORDS;
        for (body, next) in newest
            .pair
            .body_indices()
            .into_iter()
            .zip(newest.next)
            .rolled()
        {
            bodies[body].first_contact = next;
        }
        Some(newest.pair)
    }

    /// Takes back the room of lapsed contacts, and of sleeping ones if asked, and rebuilds the
    /// bodies' lists.
    #[inline(never)]
    pub fn compact(&mut self, bodies: &mut [BodyRecord], drop_sleeping: bool) {
        for body in bodies.iter_mut().rolled() {
            body.first_contact = NO_CONTACT;
        }
        let contacts = self.all();
        let (mut index, mut count) = (0, contacts.len());
        while index < count {
            let duty = contacts[index].duty;
            if duty == Duty::LAPSED || (drop_sleeping && duty == Duty::ASLEEP) {
                count -= 1;
                swap(contacts, index, count);
            } else {
                prepend(bodies, &mut contacts[index], (index * WORDS) as u32);
                index += 1;
            }
        }
        *self.room.cache = count * WORDS;
    }
}

#[inline]
fn prepend(bodies: &mut [BodyRecord], cached: &mut CachedContact, link: u32) {
    cached.next = cached
        .pair
        .body_indices()
        .map(|body| core::mem::replace(&mut bodies[body].first_contact, link));
}
