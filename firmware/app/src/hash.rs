//! A hash of state that is the same on every target.

/// 64-bit FNV-1a over fixed-width, little-endian values.
pub struct StateHash(u64);

impl StateHash {
    pub fn new() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }

    pub fn integer(&mut self, value: impl Into<u64>) {
        for byte in value.into().to_le_bytes() {
            self.0 = (self.0 ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        }
    }

    pub fn floats(&mut self, values: impl IntoIterator<Item = f32>) {
        for value in values {
            self.integer(value.to_bits());
        }
    }

    pub fn finish(self) -> u64 {
        self.0
    }
}
