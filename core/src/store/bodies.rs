//! The bodies, with the list of those that are awake and a queue for the phases to work from.

use core::ops::{Index, IndexMut};

use bytemuck::{Pod, Zeroable};

use crate::arena::{Record, Region, view_mut};
use crate::handle::Named;
use crate::rolled::Rolled;
use crate::solver::{BodyFlags, BodyRecord};
use crate::sort::sort_by_key;

impl Record for BodyRecord {
    const REGION: Region = Region::Bodies;
}

impl Named for BodyRecord {
    fn serial(&self) -> u32 {
        self.serial
    }
}

/// What each body adds to the region that holds the awake list and then the queue: a place in both.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct ListRoom(u32);

impl Record for ListRoom {
    const REGION: Region = Region::Lists;
}

/// How many bodies are in each state.
#[derive(Clone, Copy, Default)]
pub(crate) struct Census {
    /// Kinematic bodies that move count too.
    pub awake: usize,
    pub asleep: usize,
    /// Some kinematic body has been awake.
    pub has_kinematic: bool,
    /// Some have woken since the list was last put in order.
    is_unsorted: bool,
}

pub(crate) struct Bodies<'t> {
    pub records: &'t mut [BodyRecord],
    awake: &'t mut [u16],
    pub census: &'t mut Census,
    pub queue: Queue<'t>,
}

impl<'t> Bodies<'t> {
    #[inline]
    pub fn new(
        records: &'t mut [BodyRecord],
        lists: &'t mut [ListRoom],
        census: &'t mut Census,
    ) -> Self {
        let (awake, queued) = view_mut(lists).split_at_mut(records.len());
        Self {
            records,
            awake,
            census,
            queue: Queue {
                ring: queued,
                first: 0,
                len: 0,
            },
        }
    }

    /// The body at a place in the awake list, which only grows at its end within a tick.
    #[inline]
    pub fn awake_at(&self, place: usize) -> Option<usize> {
        (place < self.census.awake).then(|| self.awake[place].into())
    }

    /// The awake list, beside all that a phase may change while it walks that.
    #[inline]
    pub fn split(
        &mut self,
    ) -> (
        impl DoubleEndedIterator<Item = usize> + Clone,
        &mut [BodyRecord],
        &mut Queue<'t>,
    ) {
        let awake = self.awake[..self.census.awake].iter();
        let indices = awake.map(|&body| usize::from(body));
        (indices, self.records, &mut self.queue)
    }

    #[inline(always)]
    pub fn for_each_awake(&mut self, mut visit: impl FnMut(&mut BodyRecord)) {
        let (awake, records, _) = self.split();
        for body in awake.rolled() {
            visit(&mut records[body]);
        }
    }

    /// Lines up the awake bodies that have any of `flags` for [`Queue::take_last`], oldest first.
    #[inline(never)]
    pub fn queue_flagged(&mut self, flags: BodyFlags) {
        let (awake, records, queue) = self.split();
        for body in awake.rev().rolled() {
            if records[body].is(flags) {
                queue.push_any(body);
            }
        }
    }

    /// Adds a body to the queue, unless it is not dynamic or is there already.
    #[inline]
    pub fn enqueue(&mut self, body: usize) {
        self.queue.push(&mut self.records[body], body);
    }

    /// Puts a body that is not awake on the list.
    #[inline(never)]
    pub fn enlist(&mut self, body: usize) {
        self.records[body].flags |= BodyFlags::AWAKE | BodyFlags::BESIDE_SLEEPER | BodyFlags::STALE;
        self.records[body].rest_time = 0.0;
        self.awake[self.census.awake] = body as u16;
        self.census.awake += 1;
        self.census.has_kinematic |= !self.records[body].is_dynamic();
        self.census.is_unsorted = true;
    }

    /// Takes those off the list that have lost their flag.
    #[inline(never)]
    pub fn delist(&mut self) {
        let mut kept = 0;
        for place in (0..self.census.awake).rolled() {
            let body = self.awake[place];
            self.awake[kept] = body;
            kept += usize::from(self.records[usize::from(body)].is(BodyFlags::AWAKE));
        }
        self.census.awake = kept;
    }

    /// Makes the list afresh from the flags, after the bodies' indices have changed.
    pub fn relist(&mut self) {
        (self.census.awake, self.census.asleep) = (0, 0);
        for (index, body) in self.records.iter().enumerate().rolled() {
            self.awake[self.census.awake] = index as u16;
            self.census.awake += usize::from(body.is(BodyFlags::AWAKE));
            self.census.asleep += usize::from(body.is_asleep());
        }
    }

    /// Puts the list in the order in which the bodies were added, whichever woke first.
    pub fn sort(&mut self) {
        if core::mem::take(&mut self.census.is_unsorted) {
            sort_by_key(&mut self.awake[..self.census.awake], |&body| body);
        }
    }
}

impl Index<usize> for Bodies<'_> {
    type Output = BodyRecord;
    #[inline(always)]
    fn index(&self, body: usize) -> &BodyRecord {
        &self.records[body]
    }
}

impl IndexMut<usize> for Bodies<'_> {
    #[inline(always)]
    fn index_mut(&mut self, body: usize) -> &mut BodyRecord {
        &mut self.records[body]
    }
}

/// Dynamic bodies that wait their turn, first come first served. None is in it twice.
pub(crate) struct Queue<'t> {
    ring: &'t mut [u16],
    first: usize,
    len: usize,
}

impl Queue<'_> {
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Adds a body, unless it is not dynamic or is there already. Returns whether it did.
    #[inline(never)]
    pub fn push(&mut self, record: &mut BodyRecord, body: usize) -> bool {
        let is_new = record.flags & (BodyFlags::DYNAMIC | BodyFlags::QUEUED) == BodyFlags::DYNAMIC;
        if is_new {
            record.flags |= BodyFlags::QUEUED;
            self.push_any(body);
        }
        is_new
    }

    /// Adds a body of any kind, which must not be there already.
    #[inline]
    pub fn push_any(&mut self, body: usize) {
        self.ring[self.wrapped(self.len)] = body as u16;
        self.len += 1;
    }

    /// Takes the latest of those out again.
    #[inline]
    pub fn take_last(&mut self) -> Option<usize> {
        self.len = self.len.checked_sub(1)?;
        Some(self.ring[self.wrapped(self.len)].into())
    }

    #[inline(never)]
    pub fn pop(&mut self, records: &mut [BodyRecord]) -> Option<usize> {
        let body = self.get(0)?;
        (self.first, self.len) = (self.wrapped(1), self.len - 1);
        records[body].flags -= BodyFlags::QUEUED | BodyFlags::PASSED_ON;
        Some(body)
    }

    pub fn clear(&mut self, records: &mut [BodyRecord]) {
        while self.pop(records).is_some() {}
    }

    #[inline]
    pub fn get(&self, place: usize) -> Option<usize> {
        (place < self.len).then(|| self.ring[self.wrapped(place)].into())
    }

    #[inline]
    fn wrapped(&self, place: usize) -> usize {
        let index = self.first + place;
        index.checked_sub(self.ring.len()).unwrap_or(index)
    }
}
