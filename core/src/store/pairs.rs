//! The cache of pairs, in whatever room is free.
//!
//! Each pair is in a list of each of its bodies that can move, so a step reaches only those of the
//! awake. Records come in three lengths. A freed one waits on a free list for another of its
//! length, until [`repack`](Pairs::repack) closes the gaps.

use super::pair::{Axis, Detail, LINK_LIMIT, Longest, NO_PAIR, Pair, PairFlags, PairKey, PairLink};
use crate::arena::{Shared, WORD, view};
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord, Contact, Twist};

/// Once memory is short, this fraction of the cache is kept free of contacts. Without that slack,
/// each new pair would cost a repacking.
const RESERVE: usize = 16;

/// The cache's bookkeeping. Arrays go by [`Detail`].
#[derive(Clone, Copy)]
pub(crate) struct Ledger {
    pub(super) free: [PairLink; 3],
    pub(super) counts: [u32; 3],
    /// A record, or a part of one, was refused or evicted since the last report.
    pub fell_short: bool,
    /// Bodies have fallen asleep since the sleepers last gave up their contacts.
    pub has_new_sleepers: bool,
    /// Some awake body may be [`BodyFlags::UNLISTED`]. Each sub-step tries to list them all.
    pub has_unlisted: bool,
    /// A [`PairFlags::TRACKED`] pair is gone or was never listed, so no pair will see it end.
    pub has_orphans: bool,
    /// Some pair is, or once was, [`PairFlags::WATCHED`].
    pub has_watched: bool,
    /// Some pair may have spent its budget since the last count, by other means than a velocity.
    pub has_expired: bool,
}

impl Ledger {
    pub const EMPTY: Self = Self {
        free: [NO_PAIR; 3],
        counts: [0; 3],
        fell_short: false,
        has_new_sleepers: false,
        has_unlisted: false,
        has_orphans: false,
        has_watched: false,
        has_expired: false,
    };

    pub fn count(&self, detail: Detail) -> u32 {
        self.counts[detail as usize]
    }

    /// The words in use, without the gaps.
    #[inline(never)]
    pub fn words(&self) -> usize {
        let all = [Detail::None, Detail::Impulse, Detail::Contact];
        all.map(|detail| self.count(detail) as usize * detail.words())
            .into_iter()
            .sum()
    }
}

pub(crate) struct Pairs<'t> {
    pub room: Shared<'t>,
    pub ledger: &'t mut Ledger,
}

/// The words after a pair's record, which begin with its detail.
pub(crate) struct Tail<'p>(&'p mut [u32]);

impl<'p> Tail<'p> {
    #[inline(always)]
    pub fn contact(self) -> Option<&'p mut Contact> {
        let words = self.0.first_chunk_mut::<{ size_of::<Contact>() / WORD }>();
        words.map(bytemuck::cast_mut)
    }

    #[inline(always)]
    pub fn impulse(self) -> Option<&'p mut Twist> {
        let words = self.0.first_chunk_mut::<{ size_of::<Twist>() / WORD }>();
        words.map(bytemuck::cast_mut)
    }
}

/// The record at `link`, among `words`.
#[inline(always)]
pub(crate) fn entry_at(words: &mut [u32], link: PairLink) -> Option<(&mut Pair, Tail<'_>)> {
    let (pair, tail) = words
        .get_mut(link as usize..)?
        .split_first_chunk_mut::<{ Pair::WORDS }>()?;
    Some((bytemuck::cast_mut(pair), Tail(tail)))
}

/// The same, to read from.
#[inline(always)]
pub(crate) fn pair_at(words: &[u32], link: PairLink) -> Option<&Pair> {
    let pair = words.get(link as usize..)?.first_chunk::<{ Pair::WORDS }>();
    pair.map(bytemuck::cast_ref)
}

/// The impulse that the pair at `link` gave its owner in the latest sub-step, if there is such a pair.
#[inline(never)]
pub(crate) fn stored_impulse(words: &[u32], link: PairLink) -> Option<Twist> {
    let detail = pair_at(words, link)?.detail();
    let tail = words.get(link as usize + Pair::WORDS..link as usize + detail.words())?;
    match detail {
        Detail::None => Some(Twist::ZERO),
        Detail::Impulse => view(tail).first().copied(),
        Detail::Contact => view(tail)
            .first()
            .map(|contact: &Contact| contact.impulse_on(1)),
    }
}

/// The record at `link`, if it has a contact.
#[inline(always)]
pub(crate) fn contact_at(words: &mut [u32], link: PairLink) -> Option<(&mut Pair, &mut Contact)> {
    let record: &mut [u32; size_of::<Longest>() / WORD] =
        words.get_mut(link as usize..)?.first_chunk_mut()?;
    let Longest { pair, contact } = bytemuck::cast_mut(record);
    pair.is(PairFlags::CONTACT).then_some((pair, contact))
}

impl Pairs<'_> {
    #[inline(always)]
    pub fn entry(&mut self, link: PairLink) -> Option<(&mut Pair, Tail<'_>)> {
        entry_at(self.room.words, link)
    }

    #[inline(always)]
    pub fn get(&mut self, link: PairLink) -> Option<&mut Pair> {
        Some(self.entry(link)?.0)
    }

    #[inline(always)]
    pub fn peek(&self, link: PairLink) -> Option<&Pair> {
        pair_at(self.room.words, link)
    }

    /// The pair at `link`, if it has a contact.
    #[inline]
    pub fn peek_contact(&self, link: PairLink) -> Option<(&Pair, &Contact)> {
        let pair = self.peek(link).filter(|pair| pair.is(PairFlags::CONTACT))?;
        let words = self.room.words[link as usize + Pair::WORDS..].first_chunk();
        Some((
            pair,
            bytemuck::cast_ref::<[u32; size_of::<Contact>() / WORD], _>(words?),
        ))
    }

    /// The link to a pair, or [`NO_PAIR`].
    #[inline(never)]
    pub fn find(&mut self, bodies: &[BodyRecord], key: PairKey) -> PairLink {
        let mut link = bodies[key.owner()].first_pair;
        while let Some(pair) = self.get(link)
            && pair.key.shapes != key.shapes
        {
            link = pair.next_of(key.owner());
        }
        link
    }

    /// The impulse that the pair at `link` gave its owner in the latest sub-step.
    #[inline]
    pub fn impulse(&self, link: PairLink) -> Twist {
        stored_impulse(self.room.words, link).unwrap_or_default()
    }

    /// The sum of the impulses that a body's pairs gave it in the latest sub-step.
    #[inline(never)]
    pub fn sum_impulses(&mut self, bodies: &[BodyRecord], body: usize) -> Twist {
        let (mut link, mut sum) = (bodies[body].first_pair, Twist::ZERO);
        while let Some((pair, tail)) = self.entry(link) {
            link = pair.next_of(body);
            if !pair.touches() {
                continue;
            }
            if pair.is(PairFlags::CONTACT) {
                if let Some(contact) = tail.contact().filter(|it| it.is_loaded()) {
                    sum += contact.impulse_on(pair.key.side_of(body));
                }
            } else if let Some(&mut impulse) = tail.impulse() {
                if pair.key.owner() == body {
                    sum += impulse;
                } else {
                    let [a, b] = pair.key.bodies_in(bodies);
                    sum += a.reaction_to(b, impulse);
                }
            }
        }
        sum
    }

    /// Changes each pair that a body is in.
    #[inline(always)]
    fn change_each(&mut self, bodies: &[BodyRecord], body: usize, change: impl Fn(&mut Pair)) {
        let (mut link, mut signs) = (bodies[body].first_pair, 0);
        while let Some(pair) = self.get(link) {
            change(pair);
            if pair.budget < 0.0 {
                // It may have changed sides, so moving on must not win its budget back.
                pair.axis = Axis::NONE;
            }
            (link, signs) = (pair.next_of(body), signs | pair.budget.to_bits());
        }
        self.ledger.has_expired |= f32::from_bits(signs).is_sign_negative();
    }

    /// Takes `distance` off the budget of each pair that a body is in.
    pub fn spend(&mut self, bodies: &[BodyRecord], body: usize, distance: f32) {
        self.change_each(bodies, body, |pair| pair.budget -= distance);
    }

    /// Has a body's contacts collided again.
    pub fn expire_moved(&mut self, bodies: &[BodyRecord], body: usize) {
        self.change_each(bodies, body, |pair| {
            if pair.key.owner() == body && pair.is(PairFlags::CONTACT) {
                pair.budget = -1.0;
            }
        });
    }

    /// Has a body's watched pairs collided again.
    #[cfg(feature = "events")]
    pub fn expire_watched(&mut self, bodies: &[BodyRecord], body: usize) {
        self.change_each(bodies, body, |pair| {
            if pair.is(PairFlags::WATCHED) {
                pair.budget = crate::math::min(pair.budget, -1.0);
            }
        });
    }

    /// Scales the impulses of the pairs that a body is in, or of those that it owns. A ratio of zero
    /// clears even those that are not finite.
    #[inline(never)]
    pub fn scale_impulses(
        &mut self,
        bodies: &mut [BodyRecord],
        body: usize,
        ratio: f32,
        all: bool,
    ) {
        let mut link = bodies[body].first_pair;
        while let Some((pair, tail)) = self.entry(link)
            && (all || pair.key.owner() == body)
        {
            link = pair.next_of(body);
            pair.key.outdate_supports(bodies);
            if pair.is(PairFlags::CONTACT) {
                _ = tail.contact().map(|it| {
                    if ratio == 0.0 {
                        it.adopt(Twist::ZERO)
                    } else {
                        it.scale_impulses(ratio)
                    }
                });
            } else if pair.is(PairFlags::IMPULSE) {
                _ = tail.impulse().map(|it| {
                    *it = if ratio == 0.0 {
                        Twist::ZERO
                    } else {
                        *it * ratio
                    }
                });
            }
        }
    }

    /// Adds a pair with room for `detail`, which the caller fills in. Returns its link, or
    /// [`NO_PAIR`] if it does not fit. Every other link may change.
    #[inline(never)]
    pub fn insert(
        &mut self,
        bodies: &mut [BodyRecord],
        mut pair: Pair,
        detail: Detail,
    ) -> PairLink {
        let link = self.allocate(bodies, detail);
        pair.set_detail(detail);
        if let Some(record) = self.get(link) {
            *record = pair;
            self.ledger.counts[detail as usize] += 1;
            self.ledger.has_expired = true;
            self.splice(bodies, link, true);
        }
        link
    }

    /// Takes a pair away. No other link changes.
    #[inline(never)]
    pub fn remove(&mut self, bodies: &mut [BodyRecord], link: PairLink) {
        self.splice(bodies, link, false);
        if let Some((pair, tail)) = entry_at(self.room.words, link) {
            if pair.is(PairFlags::IMPULSE)
                || (pair.touches() && tail.contact().is_some_and(|it| it.is_loaded()))
            {
                pair.key.outdate_supports(bodies);
            }
            let detail = pair.detail() as usize;
            pair.free(core::mem::replace(&mut self.ledger.free[detail], link));
            self.ledger.counts[detail] -= 1;
        }
    }

    /// Gives the pair at `link` room for `detail`, or for as much of it as fits, which the caller
    /// fills in. Returns its new link. Every other link may change.
    #[inline(never)]
    pub fn resize(
        &mut self,
        bodies: &mut [BodyRecord],
        link: PairLink,
        mut detail: Detail,
    ) -> PairLink {
        let Some(&mut pair) = self.get(link) else {
            return link;
        };
        if detail == Detail::Contact && !self.has_room_for_contact(bodies) {
            (detail, self.ledger.fell_short) = (Detail::Impulse, true);
        }
        let link = self.find(bodies, pair.key);
        if self.get(link).is_none_or(|pair| pair.detail() == detail) {
            return link;
        }
        self.remove(bodies, link);
        let link = self.insert(bodies, pair, detail);
        if link == NO_PAIR {
            self.note_unlisted(bodies, &pair);
        }
        link
    }

    /// Whether some pair may lack its contact, or its whole record.
    #[inline]
    pub fn has_uncached(&self) -> bool {
        self.ledger.count(Detail::Impulse) > 0 || self.ledger.has_unlisted
    }

    /// Takes note that a pair has no record.
    #[inline(never)]
    pub fn note_unlisted(&mut self, bodies: &mut [BodyRecord], pair: &Pair) {
        for body in pair.key.body_indices().into_iter().rolled() {
            bodies[body].flags |= BodyFlags::UNLISTED;
        }
        (self.ledger.fell_short, self.ledger.has_unlisted) = (true, true);
        self.ledger.has_orphans |= pair.is(PairFlags::WATCHED);
    }

    /// The words that pairs may take.
    pub(super) fn capacity(&self) -> usize {
        (self.room.words.len() - *self.room.top).min(LINK_LIMIT)
    }

    fn has_room_for_contact(&mut self, bodies: &mut [BodyRecord]) -> bool {
        let capacity = self.capacity();
        let is_short = self.ledger.count(Detail::Impulse) > 0;
        let reserve = if is_short { capacity / RESERVE } else { 0 };
        let needed = Detail::Contact.words() - Detail::None.words() + reserve;
        if self.ledger.words() + needed > capacity && self.ledger.has_new_sleepers {
            self.repack(bodies, None, capacity - needed.min(capacity));
        }
        self.ledger.words() + needed <= capacity
    }

    fn allocate(&mut self, bodies: &mut [BodyRecord], detail: Detail) -> PairLink {
        let link = self.ledger.free[detail as usize];
        if let Some(free) = self.get(link) {
            self.ledger.free[detail as usize] = free.next_of_owner();
            return link;
        }
        let (words, capacity) = (detail.words(), self.capacity());
        if *self.room.cache + words > capacity {
            let used = self.ledger.words();
            let spare = Detail::Contact.words() - Detail::Impulse.words();
            let least = used - spare * self.ledger.count(Detail::Contact) as usize;
            if least + words > capacity {
                return NO_PAIR;
            }
            let mut goal = capacity - words;
            if used > goal {
                goal = goal.saturating_sub(capacity / RESERVE).max(least);
            }
            self.repack(bodies, None, goal);
        }
        *self.room.cache += words;
        (*self.room.cache - words) as PairLink
    }

    /// Puts a pair into its bodies' lists, or takes it out.
    #[inline(never)]
    pub(super) fn splice(&mut self, bodies: &mut [BodyRecord], link: PairLink, is_joining: bool) {
        let Some(&mut spliced) = self.get(link) else {
            return;
        };
        for body in spliced.key.body_indices().into_iter().rolled() {
            if bodies[body].is_fixed() {
                continue;
            }
            let rank = spliced.rank_in(body);
            let (mut before, mut after) = (NO_PAIR, bodies[body].first_pair);
            while let Some(pair) = self.get(after)
                && pair.rank_in(body) < rank
            {
                (before, after) = (after, pair.next_of(body));
            }
            let mut onward = spliced.next_of(body);
            if is_joining && let Some(pair) = self.get(link) {
                pair.set_next_of(body, after);
                onward = link;
            }
            match self.get(before) {
                Some(pair) => pair.set_next_of(body, onward),
                None => bodies[body].first_pair = onward,
            }
        }
    }
}
