//! Counts the misses of the 16 kB cache in front of the flash. They are not charged as time.

const LINE_BYTES: u32 = 8;

/// Each set has two lines.
const SETS: usize = 1024;

pub struct FlashCache {
    /// The lines in each set, the more recently used first.
    sets: Box<[[u32; 2]; SETS]>,
    pub misses: u64,
}

impl FlashCache {
    pub fn new() -> Self {
        Self {
            sets: Box::new([[0; 2]; SETS]),
            misses: 0,
        }
    }

    /// Notes a read of `address`, if that is in flash.
    #[inline(always)]
    pub fn touch(&mut self, address: u32) {
        let line = address / LINE_BYTES;
        let set = &mut self.sets[line as usize % SETS];
        if address < super::RAM_START && set[0] != line {
            self.misses += u64::from(set[1] != line);
            *set = [line, set[0]];
        }
    }
}
