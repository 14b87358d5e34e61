//! The cache of pairs in a saved world.
//!
//! Its records come back where they were, gaps and all, since their order decides which give way when
//! room is short. None of what is read is trusted.

use bytemuck::Zeroable;

use super::pair::{Detail, Longest, NO_PAIR, Pair, PairFlags, PairLink};
use super::{Ledger, Pairs, Shapes};
use crate::arena::WORD;
use crate::solver::BodyRecord;
use crate::wire::Wire;

impl Ledger {
    /// Writes or reads its flags, and the heads of its free lists.
    fn transfer(&mut self, wire: &mut dyn Wire) {
        self.free = self.free.map(|link| wire.number(link));
        for flag in [
            &mut self.fell_short,
            &mut self.has_new_sleepers,
            &mut self.has_unlisted,
            &mut self.has_orphans,
            &mut self.has_watched,
            &mut self.has_expired,
        ] {
            wire.flag(flag);
        }
    }

    /// Writes it, with the words of its cache.
    pub fn save(mut self, cache: &[u32], wire: &mut dyn Wire) {
        self.transfer(wire);
        wire.number(cache.len() as u32);
        cache.iter().for_each(|&word| _ = wire.number(word));
    }
}

impl Pairs<'_> {
    /// Fills an empty cache with what [`Ledger::save`] wrote, or with as much of that as fits.
    pub fn load(&mut self, bodies: &mut [BodyRecord], shapes: &Shapes<'_>, wire: &mut dyn Wire) {
        let mut saved = Ledger::EMPTY;
        saved.transfer(wire);
        *self.ledger = Ledger {
            free: [NO_PAIR; 3],
            ..saved
        };
        let (length, mut read) = (wire.number(0) as usize, 0);
        let fits = length <= self.capacity();
        while read < length && wire.is_sound() {
            let mut record = [0; size_of::<Longest>() / WORD];
            record[..Pair::WORDS].fill_with(|| wire.number(0));
            let mut pair = bytemuck::cast::<_, Longest>(record).pair;
            let words = pair.detail().words();
            record[Pair::WORDS..words].fill_with(|| wire.number(0));
            read += words;
            let is_sound = || {
                let mut numbers = record[Pair::WORDS - 1..].iter();
                !numbers.any(|&bits| f32::from_bits(bits).is_nan())
                    && is_possible(&pair, bodies, shapes)
            };
            wire.require(
                read <= length
                    && (pair.is_free() || (is_sound() && self.find(bodies, pair.key) == NO_PAIR)),
            );
            if !wire.is_sound() {
                return;
            }

            let mut link = NO_PAIR;
            if fits {
                if pair.is_free() {
                    pair.key.shapes = Zeroable::zeroed();
                }
                link = core::mem::replace(self.room.cache, read) as PairLink;
                _ = self.get(link).map(|stored| *stored = pair);
                if !pair.is_free() {
                    self.ledger.counts[pair.detail() as usize] += 1;
                    self.splice(bodies, link, true);
                }
            } else if !pair.is_free() {
                link = self.insert(bodies, pair, pair.detail());
                if link == NO_PAIR {
                    pair.key.outdate_supports(bodies);
                    self.note_unlisted(bodies, &pair);
                }
            }
            if link != NO_PAIR {
                self.room.words[link as usize..][Pair::WORDS..words]
                    .copy_from_slice(&record[Pair::WORDS..words]);
            }
        }
        self.ledger.has_expired = saved.has_expired;
        if fits {
            self.ledger.free = saved.free;
            wire.require(self.are_free_lists_whole());
        }
    }

    /// Whether they hold each free record once, and nothing else. Those that they hold are marked, so if as
    /// many are marked as are free, and no free one is left out, then no link leads anywhere else.
    fn are_free_lists_whole(&mut self) -> bool {
        const MARK: [u16; 2] = [1; 2];
        let (mut marked, length) = (0, *self.room.cache);
        for detail in [Detail::None, Detail::Impulse, Detail::Contact] {
            let mut link = self.ledger.free[detail as usize];
            while link != NO_PAIR {
                match self.get(link) {
                    Some(pair)
                        if (link as usize) < length
                            && pair.is_free()
                            && pair.key.shapes != MARK
                            && pair.detail() == detail =>
                    {
                        (pair.key.shapes, link, marked) = (MARK, pair.next_of_owner(), marked + 1);
                    }
                    _ => return false,
                }
            }
        }
        let mut link = 0;
        while link < length
            && let Some(pair) = self.peek(link as PairLink)
        {
            if pair.is_free() && pair.key.shapes != MARK {
                return false;
            }
            (link, marked) = (
                link + pair.detail().words(),
                marked - isize::from(pair.is_free()),
            );
        }
        marked == 0
    }
}

/// Whether the step could have made a pair, if only before the latest edits.
fn is_possible(pair: &Pair, bodies: &[BodyRecord], shapes: &Shapes<'_>) -> bool {
    let [first, second] = pair.key.shape_indices();
    let is_piece = |shape: usize| shapes.records.get(shape).is_some_and(|it| !it.is_map());
    let is_cell =
        shapes.is_cell(first) && shapes.maps.iter().any(|map| map.indices().contains(&first));
    if !(is_cell || is_piece(first))
        || !is_piece(second)
        || pair.key.bodies != [shapes.record(first).body, shapes[second].body]
    {
        return false;
    }
    let [a, b] = pair.key.bodies_in(bodies);
    let is_kinematic = !a.is_dynamic() && !a.is_fixed();
    (b.is_dynamic() || !(b.is_fixed() || a.is_dynamic() || pair.touches()))
        && !a.is_disabled()
        && pair.is(PairFlags::AGAINST_FIXED) == a.is_fixed()
        && pair.is(PairFlags::AGAINST_KINEMATIC) == is_kinematic
        && !pair.flags.contains(PairFlags::CONTACT | PairFlags::IMPULSE)
}
