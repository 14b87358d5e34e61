//! What must be remembered about two shapes. These records lie sorted at the top of the arena, and
//! take their room from the cache if they have to.

use bytemuck::{Pod, Zeroable};

use super::{PairKey, Pairs, Shapes};
use crate::arena::{WORD, view, view_mut};
use crate::solver::BodyRecord;

#[derive(Clone, Copy, PartialEq, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct Relation(pub u16);

impl Relation {
    /// A begin event has been sent, and an end event is owed.
    pub const TOUCHING: Self = Self(0);
    /// One is on its way through the other, a one-way platform.
    pub const PASSING: Self = Self(1);
    /// The hook has been asked about them.
    pub const JUDGED: Self = Self(2);
}

/// It holds serials rather than indices, so that it outlives what it is about.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Tracked {
    pub shapes: [u32; 2],
    pub relation: Relation,
    /// Which part of a map it is about: for a passage the row, and for a verdict the cell's number.
    pub part: u16,
    /// The serials of the bodies, or the bits of a [verdict](Self::verdict).
    pub detail: [u32; 2],
}

const WORDS: usize = size_of::<Tracked>() / WORD;

impl Tracked {
    #[inline(never)]
    pub fn new(
        key: PairKey,
        relation: Relation,
        shapes: &Shapes<'_>,
        bodies: &[BodyRecord],
    ) -> Self {
        let part = shapes
            .run(key.shapes[0].into())
            .map_or(0, |(map, run)| match relation {
                Relation::TOUCHING => 0,
                Relation::PASSING => run.row,
                _ => map.grid.number_of(&run),
            });
        Self {
            shapes: key.shape_indices().map(|shape| shapes.record(shape).serial),
            relation,
            part: part as u16,
            detail: key.bodies_in(bodies).map(|body| body.serial),
        }
    }

    /// Whether it is a touch of the shape or the body with this serial.
    pub fn owes_end_to(&self, serial: u32) -> bool {
        self.relation == Relation::TOUCHING
            && (self.shapes.contains(&serial) || self.detail.contains(&serial))
    }

    /// The friction and the restitution that the hook chose, or none if it lets the pair pass.
    pub fn verdict(&self) -> Option<[f32; 2]> {
        Some(self.detail.map(f32::from_bits)).filter(|[friction, _]| *friction >= 0.0)
    }

    pub fn set_verdict(&mut self, verdict: Option<[f32; 2]>) {
        self.detail = verdict.unwrap_or([-1.0; 2]).map(f32::to_bits);
    }

    /// The newest shapes come first, where adding a record moves the fewest others.
    pub fn rank(&self) -> (u32, u32, u16, u16) {
        (!self.shapes[1], !self.shapes[0], self.relation.0, self.part)
    }

    /// Where it is among `all`, or else where it would go.
    #[inline(never)]
    pub fn place_in(&self, all: &[Self]) -> Result<usize, usize> {
        all.binary_search_by_key(&self.rank(), Self::rank)
    }
}

impl Pairs<'_> {
    pub fn tracked(&self) -> &[Tracked] {
        view(&self.room.words[self.room.words.len() - *self.room.top..])
    }

    /// Whether there is room for another record, if only at the cost of the whole cache.
    pub fn can_track(&self) -> bool {
        self.room.words.len() - *self.room.top >= WORDS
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
