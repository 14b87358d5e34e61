//! What must be remembered about a pair of shapes. These records lie sorted at the top of the
//! arena, and take their room from the cache if they have to.

use bytemuck::{Pod, Zeroable};

use super::{Pair, Store};
use crate::arena::{WORD, view, view_mut};

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Relation(u32);

impl Relation {
    /// A begin event has been sent, and an end event is owed.
    pub const TOUCHING: Self = Self(0);
    /// One is on its way through the other, a one-way platform.
    pub const PASSING: Self = Self(1);
}

/// It holds serials rather than indices, so that it outlives what it is about.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tracked {
    pub shapes: [u32; 2],
    pub relation: Relation,
    pub bodies: [u32; 2],
}

const WORDS: usize = size_of::<Tracked>() / WORD;

impl Tracked {
    fn key(&self) -> (u32, u32, u32) {
        (self.shapes[0], self.shapes[1], self.relation.0)
    }
}

impl Store<'_> {
    pub fn tracked(&self) -> &[Tracked] {
        let room = &self.cache.room;
        view(&room.words[room.words.len() - *room.top..])
    }

    pub fn is_tracked(&self, pair: Pair, relation: Relation) -> bool {
        self.place_of(&self.record_for(pair, relation)).is_ok()
    }

    /// Remembers `relation`. Returns whether there was room.
    pub fn track(&mut self, pair: Pair, relation: Relation) -> bool {
        let record = self.record_for(pair, relation);
        let Err(index) = self.place_of(&record) else {
            return true;
        };
        if self.cache.room.free() < WORDS {
            let Some(evicted) = self.cache.pop(self.bodies) else {
                return false;
            };
            self.leave_uncached(evicted);
        }
        let room = &mut self.cache.room;
        *room.top += WORDS;
        let start = room.words.len() - *room.top;
        let records: &mut [Tracked] = view_mut(&mut room.words[start..]);
        records.copy_within(1..=index, 0);
        records[index] = record;
        true
    }

    /// Forgets the record at `index`, which moves those after it down by one.
    pub fn untrack(&mut self, index: usize) {
        let room = &mut self.cache.room;
        let start = room.words.len() - *room.top;
        room.words[start..].copy_within(..index * WORDS, WORDS);
        *room.top -= WORDS;
    }

    fn record_for(&self, pair: Pair, relation: Relation) -> Tracked {
        Tracked {
            shapes: pair.shape_indices().map(|shape| self.shapes[shape].serial),
            bodies: pair.body_indices().map(|body| self.bodies[body].serial),
            relation,
        }
    }

    fn place_of(&self, record: &Tracked) -> Result<usize, usize> {
        self.tracked()
            .binary_search_by_key(&record.key(), Tracked::key)
    }
}
