//! What must be remembered about two shapes. These records lie sorted at the top of the arena, and
//! take their room from the cache if they have to.

use bytemuck::{Pod, Zeroable};

use super::{PairKey, Pairs, ShapeRecord};
use crate::arena::{WORD, view, view_mut};
use crate::solver::BodyRecord;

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
    #[inline(never)]
    pub fn new(
        key: PairKey,
        relation: Relation,
        shapes: &[ShapeRecord],
        bodies: &[BodyRecord],
    ) -> Self {
        Self {
            shapes: key.shapes_in(shapes).map(|shape| shape.serial),
            bodies: key.bodies_in(bodies).map(|body| body.serial),
            relation,
        }
    }

    /// The newest shapes come first, where adding a record moves the fewest others.
    fn rank(&self) -> (u32, u32, u32) {
        (!self.shapes[1], !self.shapes[0], self.relation.0)
    }
}

impl Pairs<'_> {
    pub fn tracked(&self) -> &[Tracked] {
        view(&self.room.words[self.room.words.len() - *self.room.top..])
    }

    /// Where a record is, or else where it would go.
    #[inline(never)]
    pub fn place_of(&self, record: &Tracked) -> Result<usize, usize> {
        self.tracked()
            .binary_search_by_key(&record.rank(), Tracked::rank)
    }

    /// Adds a record at its place. Returns whether there was room. Every link may change.
    pub fn track(&mut self, bodies: &mut [BodyRecord], record: Tracked, index: usize) -> bool {
        let Some(start) = (self.room.words.len() - *self.room.top).checked_sub(WORDS) else {
            return false;
        };
        if *self.room.cache > start {
            self.repack(bodies, None, start);
        }
        *self.room.top += WORDS;
        let records: &mut [Tracked] = view_mut(&mut self.room.words[start..]);
        records.copy_within(1..=index, 0);
        records[index] = record;
        true
    }

    /// Forgets the record at `index`, which moves those after it down by one.
    pub fn untrack(&mut self, index: usize) {
        let room = &mut self.room;
        let start = room.words.len() - *room.top;
        room.words[start..].copy_within(..index * WORDS, WORDS);
        *room.top -= WORDS;
    }
}
