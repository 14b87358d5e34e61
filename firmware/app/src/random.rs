//! Seeded random numbers.

/// Sebastiano Vigna's SplitMix64. It lives here because recordings depend on its every bit.
pub struct Random(u64);

impl Random {
    pub fn new(seed: u64) -> Self {
        Self(seed)
    }

    pub fn bits(&mut self) -> u64 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ (mixed >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        mixed ^ (mixed >> 31)
    }

    /// A number spread evenly from `-limit` to `limit`.
    pub fn within(&mut self, limit: f32) -> f32 {
        let zero_to_two = (self.bits() >> 40) as u32 as f32 / (1 << 23) as f32;
        (zero_to_two - 1.0) * limit
    }
}
