//! Closing the gaps in the cache of pairs, and making it fit in less room.

use bytemuck::Zeroable;

use super::pair::{Detail, Longest, NO_PAIR, Pair, PairFlags, PairKey, PairLink};
use super::pairs::Pairs;
use crate::arena::WORD;
use crate::rolled::Rolled;
use crate::solver::{BodyRecord, Twist};

type Words = [u32; size_of::<Longest>() / WORD];

impl Pairs<'_> {
    /// Packs the records into at most `goal` words. They are this cache's own, or those of `source`,
    /// of which this has the ledger. Contacts give way first, keeping their impulses, and those of
    /// sleepers before the rest. Only then are pairs left out.
    #[inline(never)]
    pub fn repack(&mut self, bodies: &mut [BodyRecord], source: Option<&[u32]>, goal: usize) {
        if let Some(source) = source.filter(|source| source.len() <= goal) {
            // Gaps and all, since the order of the records decides which give way when room is short.
            copy(source, self.room.words);
            *self.room.cache = source.len();
            return;
        }
        let mut excess = self.ledger.words().saturating_sub(goal);
        let evicts_sleepers =
            excess > 0 && source.is_none() && core::mem::take(&mut self.ledger.has_new_sleepers);
        (self.ledger.free, self.ledger.counts) = ([NO_PAIR; 3], [0; 3]);
        let length = source.map_or(*self.room.cache, <[u32]>::len);
        let (mut from, mut to) = (0, 0);
        while from < length {
            let mut record = Longest::zeroed();
            let words = &source.unwrap_or(self.room.words)[from..];
            copy(words, bytemuck::cast_mut::<_, Words>(&mut record));
            from += record.pair.detail().words();
            if record.pair.is_free() {
                continue;
            }
            let ends = record.pair.key.body_indices();
            let is_wanted = if evicts_sleepers {
                !bodies[ends[1]].is_asleep()
            } else {
                excess == 0
            };
            if record.pair.is(PairFlags::CONTACT) && !is_wanted {
                excess = excess.saturating_sub(Detail::Contact.words() - Detail::Impulse.words());
                record.keep_only_impulse();
                self.ledger.fell_short = true;
            }
            let detail = record.pair.detail();
            for body in ends.into_iter().rolled() {
                bodies[body].first_pair = NO_PAIR;
            }
            if evicts_sleepers || to + detail.words() <= goal {
                let words = bytemuck::cast_ref::<_, Words>(&record);
                copy(words, &mut self.room.words[to..][..detail.words()]);
                to += detail.words();
                self.ledger.counts[detail as usize] += 1;
            } else {
                record.pair.key.outdate_supports(bodies);
                self.note_unlisted(bodies, &record.pair);
            }
        }
        *self.room.cache = to;
        if to > goal {
            return self.repack(bodies, None, goal);
        }
        self.for_each(&mut |pairs, link| pairs.splice(bodies, link, true));
    }

    /// Drops the pairs that `keep` rejects, which may change the others' indices. The lists are
    /// broken until the next [`relink`](Self::relink).
    pub fn retain(&mut self, keep: &mut dyn FnMut(&mut PairKey) -> bool) {
        self.for_each(&mut |pairs, link| {
            if let Some(pair) = pairs.get(link)
                && !keep(&mut pair.key)
            {
                pair.free(NO_PAIR);
                let detail = pair.detail();
                pairs.ledger.counts[detail as usize] -= 1;
            }
        });
    }

    /// Mends the lists after [`retain`](Self::retain).
    pub fn relink(&mut self, bodies: &mut [BodyRecord]) {
        for body in bodies.iter_mut().rolled() {
            body.first_pair = NO_PAIR;
        }
        self.repack(bodies, None, usize::MAX);
    }

    #[inline(never)]
    fn for_each(&mut self, visit: &mut dyn FnMut(&mut Self, PairLink)) {
        let mut link = 0;
        while (link as usize) < *self.room.cache
            && let Some(&mut pair) = self.get(link)
        {
            if !pair.is_free() {
                visit(self, link);
            }
            link += pair.detail().words() as PairLink;
        }
    }
}

impl Longest {
    fn keep_only_impulse(&mut self) {
        let impulse: [u32; 3] = bytemuck::cast::<Twist, _>(self.contact.impulse_on(1));
        self.pair.set_detail(Detail::Impulse);
        copy(
            &impulse,
            &mut bytemuck::cast_mut::<_, Words>(self)[Pair::WORDS..],
        );
    }
}

/// Copies as many words as both have.
#[inline(never)]
fn copy(from: &[u32], to: &mut [u32]) {
    for (to, from) in to.iter_mut().zip(from).rolled() {
        *to = *from;
    }
}
