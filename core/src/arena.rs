//! One buffer, shared by every kind of record.
//!
//! ```text
//! | region | region | ... | cache -->        free        <-- top |
//! ```
//!
//! Each region is a packed array. Growing one slides those after it along, so freed room serves
//! any kind of record and nothing fragments. The arena counts in 32-bit words, and knows nothing
//! of what they hold.

use core::cell::Cell;
use core::ops::Range;

use bytemuck::Pod;

use crate::Error;
use crate::rolled::Rolled;

/// Bytes in a word.
pub(crate) const WORD: usize = size_of::<u32>();

/// The regions, in the order in which they lie.
#[derive(Clone, Copy)]
pub(crate) enum Region {
    Bodies,
    Lists,
    Impacts,
    Shapes,
    Proxies,
    Points,
    Extras,
    #[cfg(feature = "tiles")]
    Maps,
    #[cfg(feature = "joints")]
    Joints,
    #[cfg(feature = "joints")]
    JointKeys,
    #[cfg(feature = "joints")]
    JointOrder,
    #[cfg(feature = "forces")]
    Actuators,
    /// Gives way to all the others.
    Cache,
}

const CACHE: usize = Region::Cache as usize;

/// Something that is stored in a region of its own.
pub(crate) trait Record: Pod {
    const REGION: Region;
    const WORDS: usize = size_of::<Self>() / WORD;
}

/// Words, or records made of them, seen as records of another kind. They hold a whole number of
/// those; unlike `cast_slice`, this links no panic message for when they do not.
#[inline(always)]
pub(crate) fn view<A: Pod, B: Pod>(items: &[A]) -> &[B] {
    bytemuck::try_cast_slice(items).unwrap_or_default()
}

#[inline(always)]
pub(crate) fn view_mut<A: Pod, B: Pod>(items: &mut [A]) -> &mut [B] {
    bytemuck::try_cast_slice_mut(items).unwrap_or_default()
}

#[derive(Clone, Copy, Default)]
struct Span {
    start: usize,
    len: usize,
}

impl Span {
    fn end(self) -> usize {
        self.start + self.len
    }

    fn range(self) -> Range<usize> {
        self.start..self.end()
    }
}

pub(crate) struct Arena<'a> {
    words: &'a mut [u32],
    spans: [Span; CACHE + 1],
    /// Words in use at the far end, where records can be added in the middle of a step.
    top: usize,
    /// Whether there may be gaps between the regions.
    has_gaps: bool,
    /// Bytes to add to the buffer before it holds one more word than it does.
    bytes_to_next_word: usize,
}

impl<'a> Arena<'a> {
    pub fn new(buffer: &'a mut [u8]) -> Self {
        let padding = buffer.as_ptr().addr().wrapping_neg() % WORD;
        let len = buffer.len();
        let aligned = buffer.get_mut(padding..).unwrap_or_default();
        let whole_words = aligned.len() / WORD;
        Self {
            words: bytemuck::try_cast_slice_mut(&mut aligned[..whole_words * WORD])
                .unwrap_or_default(),
            spans: Default::default(),
            top: 0,
            has_gaps: false,
            bytes_to_next_word: padding + (whole_words + 1) * WORD - len,
        }
    }

    pub fn clear(&mut self) {
        self.spans = Default::default();
        self.top = 0;
    }

    pub fn capacity(&self) -> usize {
        self.words.len()
    }

    /// Words that hold anything but cache.
    pub fn used(&self) -> usize {
        let regions: usize = self.spans[..CACHE].iter().map(|span| span.len).sum();
        regions + self.top
    }

    pub fn cache(&self) -> &[u32] {
        &self.words[self.spans[CACHE].range()]
    }

    /// The words at the far end.
    pub fn top(&self) -> &[u32] {
        &self.words[self.capacity() - self.top..]
    }

    pub fn all<T: Record>(&self) -> &[T] {
        view(
            self.words
                .get(self.spans[T::REGION as usize].range())
                .unwrap_or_default(),
        )
    }

    pub fn all_mut<T: Record>(&mut self) -> &mut [T] {
        view_mut(
            self.words
                .get_mut(self.spans[T::REGION as usize].range())
                .unwrap_or_default(),
        )
    }

    /// The words that would be left for the cache with `words` more in use.
    pub fn room_beside(&self, words: usize) -> Result<usize, Error> {
        self.room_after(self.used().saturating_add(words))
    }

    /// The words that would be left for the cache with `needed` in use.
    pub fn room_after(&self, needed: usize) -> Result<usize, Error> {
        self.capacity().checked_sub(needed).ok_or_else(|| {
            let further_words = needed - self.capacity() - 1;
            Error::OutOfMemory {
                missing: further_words
                    .saturating_mul(WORD)
                    .saturating_add(self.bytes_to_next_word),
            }
        })
    }

    /// Appends a record for which room has been made.
    pub fn push<T: Record>(&mut self, record: T) {
        self.extend::<T>(1)[0] = record;
    }

    /// Appends `count` records for which room has been made. The caller fills them in.
    pub fn extend<T: Record>(&mut self, count: usize) -> &mut [T] {
        view_mut(self.grow(T::REGION as usize, count * T::WORDS))
    }

    #[inline(never)]
    fn grow(&mut self, region: usize, words: usize) -> &mut [u32] {
        if self.gap_after(region) < words {
            if self.gap_after(CACHE) < words {
                self.pack();
            }
            // Some slack keeps the filling of a large world from taking quadratic time.
            let slack = (self.gap_after(CACHE) - words).min(self.spans[region].len) / 8;
            let (later, shift) = (self.spans[region + 1].start, words + slack);
            slide(self.words, later..self.spans[CACHE].end(), later + shift);
            for span in self.spans[region + 1..].iter_mut().rolled() {
                span.start += shift;
            }
            self.has_gaps |= slack > 0;
        }
        let end = self.spans[region].end();
        self.spans[region].len += words;
        &mut self.words[end..end + words]
    }

    fn gap_after(&self, region: usize) -> usize {
        let next = self.spans.get(region + 1);
        next.map_or(self.capacity() - self.top, |span| span.start) - self.spans[region].end()
    }

    /// Removes some records. The others keep their order.
    pub fn remove<T: Record>(&mut self, records: Range<usize>) {
        let span = &mut self.spans[T::REGION as usize];
        let (start, end) = (records.start * T::WORDS, records.end * T::WORDS);
        slide(self.words, span.start + end..span.end(), span.start + start);
        span.len -= records.len() * T::WORDS;
        self.has_gaps = true;
    }

    /// Removes the records that `keep` rejects. The others keep their order.
    pub fn retain<T: Record>(&mut self, mut keep: impl FnMut(&mut T) -> bool) {
        let records = self.all_mut::<T>();
        let mut kept = 0;
        for index in (0..records.len()).rolled() {
            if keep(&mut records[index]) {
                records[kept] = records[index];
                kept += 1;
            }
        }
        self.spans[T::REGION as usize].len = kept * T::WORDS;
        self.has_gaps = true;
    }

    /// Closes the gaps between the regions, which gives all free room to the cache.
    pub fn pack(&mut self) {
        if !core::mem::take(&mut self.has_gaps) {
            return;
        }
        let mut start = 0;
        for span in self.spans.iter_mut().rolled() {
            if span.start != start {
                slide(self.words, span.range(), start);
                span.start = start;
            }
            start += span.len;
        }
    }

    /// Lends out all regions at once.
    pub fn split(&mut self) -> Splitter<'_> {
        let (regions, shared) = self.words.split_at_mut(self.spans[CACHE].start);
        let [spans @ .., cache] = &mut self.spans;
        Splitter {
            regions: Regions {
                rest: regions,
                offset: 0,
                spans,
            },
            shared: Shared {
                words: shared,
                cache: &mut cache.len,
                top: &mut self.top,
            },
        }
    }

    /// Takes over the contents of `source`, all but its cache.
    pub fn copy_from(&mut self, source: &Arena<'_>) -> Result<(), Error> {
        self.room_after(source.used())?;
        let mut start = 0;
        for (index, from) in source.spans.iter().enumerate().rolled() {
            let len = if index == CACHE { 0 } else { from.len };
            self.spans[index] = Span { start, len };
            self.words[start..][..len].copy_from_slice(&source.words[from.start..][..len]);
            start += len;
        }
        self.top = source.top;
        let top_start = self.capacity() - self.top;
        self.words[top_start..].copy_from_slice(source.top());
        Ok(())
    }
}

/// Does what `copy_within` does, without the 1.6 kB that `memmove` spends on unaligned bytes.
#[inline(never)]
fn slide(words: &mut [u32], from: Range<usize>, to: usize) {
    let cells = Cell::from_mut(words).as_slice_of_cells();
    let goes_up = to > from.start;
    let mut pairs = cells[to..][..from.len()].iter().zip(&cells[from]);
    let mut next = || {
        if goes_up {
            pairs.next_back()
        } else {
            pairs.next()
        }
    };
    for (target, source) in core::iter::from_fn(&mut next).rolled() {
        target.set(source.get());
    }
}

/// The whole arena, borrowed in pieces.
pub(crate) struct Splitter<'t> {
    pub regions: Regions<'t>,
    pub shared: Shared<'t>,
}

/// Hands out the regions before the cache, in their order.
pub(crate) struct Regions<'t> {
    rest: &'t mut [u32],
    offset: usize,
    spans: &'t [Span; CACHE],
}

impl<'t> Regions<'t> {
    pub fn take<T: Record>(&mut self) -> &'t mut [T] {
        if self.spans[T::REGION as usize].len == 0 {
            return &mut [];
        }
        view_mut(self.take_words(T::REGION as usize))
    }

    #[inline(never)]
    fn take_words(&mut self, region: usize) -> &'t mut [u32] {
        let span = self.spans[region];
        let (taken, rest) =
            core::mem::take(&mut self.rest)[span.start - self.offset..].split_at_mut(span.len);
        (self.rest, self.offset) = (rest, span.end());
        taken
    }
}

/// The room that the cache and the top share, and how many words of it each holds.
pub(crate) struct Shared<'t> {
    pub words: &'t mut [u32],
    pub cache: &'t mut usize,
    pub top: &'t mut usize,
}
