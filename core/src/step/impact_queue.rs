//! The pairs that meet within this sub-step, in a heap with the earliest on top.

use bytemuck::{Pod, Zeroable};

use crate::arena::view_mut;
use crate::store::ImpactRoom;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(super) struct PendingImpact {
    /// The bits of its time, which sort as the time does, with the stamp for their last byte.
    order: u32,
    pub shapes: [u16; 2],
}

impl PendingImpact {
    /// `left` is the seconds from then to the end of the sub-step. The `stamp` is any number that
    /// changes with the bodies' trajectories: an outdated impact is not sought out, but known by that.
    #[inline]
    pub fn new(shapes: [u16; 2], left: f32, stamp: u8) -> Self {
        let order = left.abs().to_bits() & !0xFF | u32::from(stamp);
        Self { order, shapes }
    }

    #[inline]
    pub fn left(self) -> f32 {
        f32::from_bits(self.order & !0xFF)
    }

    #[inline]
    pub fn stamp(self) -> u8 {
        self.order as u8
    }
}

pub(super) struct ImpactQueue<'t> {
    heap: &'t mut [PendingImpact],
    len: usize,
    /// The earliest impact that did not fit. From there on, the queue is incomplete.
    earliest_dropped: Option<PendingImpact>,
}

/// What to do next in a sub-step.
pub(super) enum Next {
    Impact(PendingImpact),
    /// Go over all pairs again.
    Refill,
    Finish,
}

impl<'t> ImpactQueue<'t> {
    pub fn new(room: &'t mut [ImpactRoom]) -> Self {
        let whole = room.len() & !1;
        Self {
            heap: view_mut(&mut room[..whole]),
            len: 0,
            earliest_dropped: None,
        }
    }

    #[inline(never)]
    pub fn push(&mut self, mut impact: PendingImpact) {
        if self.len == self.heap.len() {
            // The earliest of all is kept, so that every refill gets further.
            if let Some(last) = self.heap.last_mut()
                && last.order < impact.order
            {
                core::mem::swap(last, &mut impact);
                self.sift_up();
            }
            if self
                .earliest_dropped
                .is_none_or(|it| it.order < impact.order)
            {
                self.earliest_dropped = Some(impact);
            }
        } else {
            self.heap[self.len] = impact;
            self.len += 1;
            self.sift_up();
        }
    }

    /// While it holds no impacts, it can order bodies instead: the greatest `depth` comes first.
    /// Returns whether there was room.
    #[inline(never)]
    pub fn push_body(&mut self, body: usize, depth: f32) -> bool {
        let has_room = self.len < self.heap.len();
        if has_room {
            let bits = depth.to_bits();
            let order = bits ^ ((bits as i32 >> 31) as u32 | 1 << 31);
            self.push(PendingImpact {
                order,
                shapes: [body as u16; 2],
            });
        }
        has_room
    }

    pub fn pop_body(&mut self) -> Option<usize> {
        match self.pop() {
            Next::Impact(impact) => Some(impact.shapes[0].into()),
            Next::Refill | Next::Finish => None,
        }
    }

    fn sift_up(&mut self) {
        let mut place = self.len - 1;
        let rising = self.heap[place];
        while place > 0 && self.heap[(place - 1) / 2].order < rising.order {
            self.heap[place] = self.heap[(place - 1) / 2];
            place = (place - 1) / 2;
        }
        self.heap[place] = rising;
    }

    #[inline(never)]
    pub fn pop(&mut self) -> Next {
        let first = self.heap[..self.len].first().copied();
        if let Some(dropped) = self.earliest_dropped
            && first.is_none_or(|first| first.left() < dropped.left())
        {
            (self.len, self.earliest_dropped) = (0, None);
            return Next::Refill;
        }
        let Some(first) = first else {
            return Next::Finish;
        };
        self.len -= 1;
        let (sinking, mut place) = (self.heap[self.len], 0);
        let heap = &mut self.heap[..self.len];
        while let Some(left) = heap.get(2 * place + 1) {
            let is_right = heap
                .get(2 * place + 2)
                .is_some_and(|it| it.order > left.order);
            let child = 2 * place + 1 + usize::from(is_right);
            if heap[child].order <= sinking.order {
                break;
            }
            (heap[place], place) = (heap[child], child);
        }
        self.heap[place] = sinking;
        Next::Impact(first)
    }
}
