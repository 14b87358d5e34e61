//! A copy of what the panel shows, which knows which pixels the panel has yet to be sent.
//!
//! Pixels are numbered row by row. Everything here is inlined into the sender's loop in RAM.

use core::ops::Range;

use super::Pixels;

/// The pixels that one word of flags stands for.
pub const GROUP: usize = u32::BITS as usize;

/// Starting a new run takes about as long as sending this many pixels, so a run of changed pixels
/// carries on through gaps up to this long.
const LONGEST_BRIDGED_GAP: usize = 10;

pub struct Mirror {
    pixels: &'static mut Pixels,
    /// A flag for each pixel, lowest bit first.
    changed: &'static mut [u32],
}

impl Mirror {
    /// `changed` has a word for each [`GROUP`] of `pixels`.
    pub fn new(pixels: &'static mut Pixels, changed: &'static mut [u32]) -> Self {
        Self { pixels, changed }
    }

    /// Becomes a copy of `frame`, and flags exactly the pixels that this changes.
    #[inline(always)]
    pub fn update(&mut self, frame: &Pixels) {
        let (old_groups, _) = self.pixels.as_chunks_mut::<{ GROUP / 4 }>();
        let (new_groups, _) = frame.as_chunks::<{ GROUP / 4 }>();
        for ((old, new), changed) in old_groups
            .iter_mut()
            .zip(new_groups)
            .zip(&mut *self.changed)
        {
            let mut flags = 0;
            for (word, (old, &new)) in old.iter_mut().zip(new).enumerate() {
                if *old != new {
                    flags |= nonzero_bytes(*old ^ new) << (4 * word);
                    *old = new;
                }
            }
            *changed = flags;
        }
    }

    /// Flags every pixel, for when the indices no longer mean the colours that the panel shows.
    pub fn flag_all(&mut self) {
        self.changed.fill(u32::MAX);
    }

    /// The first run of pixels to send among `pixels`. It begins and ends with a changed one.
    #[inline(always)]
    pub fn first_run(&self, pixels: Range<usize>) -> Option<Range<usize>> {
        let start = self.first_with(true, pixels.clone())?;
        let mut changed = start;
        loop {
            let Some(end) = self.first_with(false, changed..pixels.end) else {
                return Some(start..pixels.end);
            };
            match self.first_with(true, end..pixels.end.min(end + LONGEST_BRIDGED_GAP + 1)) {
                Some(beyond_gap) => changed = beyond_gap,
                None => return Some(start..end),
            }
        }
    }

    /// The palette indices of some pixels.
    #[inline(always)]
    pub fn indices(&self, pixels: Range<usize>) -> &[u8] {
        &bytemuck::cast_slice(self.pixels)[pixels]
    }

    #[inline(always)]
    fn first_with(&self, flag: bool, pixels: Range<usize>) -> Option<usize> {
        let mut at = pixels.start;
        while at < pixels.end {
            let flags = self.changed[at / GROUP];
            let matches = if flag { flags } else { !flags } >> (at % GROUP);
            if matches != 0 {
                let first = at + matches.trailing_zeros() as usize;
                return (first < pixels.end).then_some(first);
            }
            at += GROUP - at % GROUP;
        }
        None
    }
}

/// Four bits, one for each byte of `word` that is not zero, lowest first.
#[inline(always)]
fn nonzero_bytes(word: u32) -> u32 {
    // Adding 0x7f carries into a byte's top bit if any of its other bits is set.
    let top_bits = (((word & 0x7f7f_7f7f) + 0x7f7f_7f7f) | word) & 0x8080_8080;
    // The product has a copy of each top bit in bits 28 to 31.
    top_bits.wrapping_mul(0x0020_4081) >> 28
}
