//! Words to and from storage, a page at a time.

use crc::{CRC_32_ISO_HDLC, Crc, Digest};

use crate::wire::Wire;

/// The CRC-32 of zip and PNG.
pub(super) static CHECKSUM: Crc<u32> = Crc::<u32>::new(&CRC_32_ISO_HDLC);

/// Only counts the bytes.
pub(super) struct Counter(pub usize);

impl Wire for Counter {
    fn word(&mut self, _: &mut u32) {
        self.0 += size_of::<u32>();
    }
}

pub(super) struct Writer<'w> {
    /// Not empty.
    page: &'w mut [u8],
    /// Takes bytes and where they belong.
    write: &'w mut dyn FnMut(usize, &[u8]),
    position: usize,
    digest: Digest<'static, u32>,
}

impl<'w> Writer<'w> {
    pub fn new(page: &'w mut [u8], write: &'w mut dyn FnMut(usize, &[u8])) -> Self {
        let (position, digest) = (0, CHECKSUM.digest());
        Self {
            page,
            write,
            position,
            digest,
        }
    }

    /// Adds the checksum, and writes the last page. Returns the length of it all.
    pub fn finish(mut self) -> usize {
        self.word(&mut self.digest.clone().finalize());
        let rest = self.position % self.page.len();
        if rest > 0 {
            (self.write)(self.position - rest, &self.page[..rest]);
        }
        self.position
    }
}

impl Wire for Writer<'_> {
    fn word(&mut self, word: &mut u32) {
        self.digest.update(&word.to_le_bytes());
        for byte in word.to_le_bytes() {
            let place = self.position % self.page.len();
            (self.page[place], self.position) = (byte, self.position + 1);
            if place + 1 == self.page.len() {
                (self.write)(self.position - self.page.len(), self.page);
            }
        }
    }
}

pub(super) struct Reader<'r> {
    /// Not empty.
    page: &'r mut [u8],
    /// Fills a page from an offset on, and returns with how many bytes.
    read: &'r mut dyn FnMut(usize, &mut [u8]) -> usize,
    /// The bytes that the page holds.
    held: core::ops::Range<usize>,
    pub position: usize,
    /// Nothing is read from here on.
    pub end: usize,
    pub is_sound: bool,
}

impl<'r> Reader<'r> {
    pub fn new(page: &'r mut [u8], read: &'r mut dyn FnMut(usize, &mut [u8]) -> usize) -> Self {
        Self {
            page,
            read,
            held: 0..0,
            position: 0,
            end: usize::MAX,
            is_sound: true,
        }
    }

    /// None where the storage ends.
    pub fn byte(&mut self) -> Option<u8> {
        if self.position < self.end && !self.held.contains(&self.position) {
            let start = self.position - self.position % self.page.len();
            self.held = start..start + (self.read)(start, self.page).min(self.page.len());
        }
        let is_there = self.position < self.end && self.held.contains(&self.position);
        self.position += usize::from(is_there);
        is_there.then(|| self.page[self.position - 1 - self.held.start])
    }
}

impl Wire for Reader<'_> {
    fn word(&mut self, word: &mut u32) {
        let bytes = [(); 4].map(|()| self.byte());
        self.is_sound &= bytes[3].is_some();
        *word = u32::from_le_bytes(bytes.map(Option::unwrap_or_default));
    }

    fn refuse(&mut self) {
        self.is_sound = false;
    }

    fn is_sound(&self) -> bool {
        self.is_sound
    }
}
