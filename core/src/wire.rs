//! A run of 32-bit words that is being written or read. One function lists a record's fields for both.

use bytemuck::Pod;

use crate::{Error, Vec2};

pub(crate) trait Wire {
    /// Writes `word`, or replaces it with the next one read. Past the end, that is zero.
    fn word(&mut self, word: &mut u32);

    /// Takes note that what was read cannot be.
    fn refuse(&mut self) {}

    /// Whether all that has been read so far could be.
    fn is_sound(&self) -> bool {
        true
    }
}

impl dyn Wire + '_ {
    /// Writes `value`, or reads another. Returns whichever that was.
    #[inline(never)]
    pub fn number(&mut self, mut value: u32) -> u32 {
        self.word(&mut value);
        value
    }

    /// The same for an index or a count, which must be below `limit`. If it is not, this returns zero.
    #[inline(never)]
    pub fn below(&mut self, value: usize, limit: usize) -> usize {
        let value = self.number(value as u32) as usize;
        self.require(value < limit);
        if value < limit { value } else { 0 }
    }

    pub fn flag(&mut self, flag: &mut bool) {
        *flag = self.below(usize::from(*flag), 2) == 1;
    }

    /// A number that must lie from `min` to `max`.
    #[inline(never)]
    pub fn float(&mut self, value: &mut f32, min: f32, max: f32) {
        self.word(bytemuck::cast_mut(value));
        self.require((min..=max).contains(value));
    }

    /// Anything that is made of numbers, of which each must be within `limit` of zero.
    pub fn floats<T: Pod>(&mut self, value: &mut T, limit: f32) {
        self.each_within(
            bytemuck::cast_slice_mut(core::slice::from_mut(value)),
            limit,
        );
    }

    #[inline(never)]
    fn each_within(&mut self, values: &mut [f32], limit: f32) {
        values
            .iter_mut()
            .for_each(|value| self.float(value, -limit, limit));
    }

    /// A direction or a rotation, which must have a length of 1.
    pub fn unit<T: Pod>(&mut self, value: &mut T) {
        self.floats(value, 1.01);
        self.require((bytemuck::cast::<T, Vec2>(*value).length_squared() - 1.0).abs() < 0.01);
    }

    /// A bit for each of some flags.
    pub fn bits<const N: usize>(&mut self, flags: [bool; N]) -> [bool; N] {
        let bits = flags
            .iter()
            .rev()
            .fold(0, |bits, &flag| bits << 1 | usize::from(flag));
        let bits = self.below(bits, 1 << N);
        core::array::from_fn(|bit| bits >> bit & 1 == 1)
    }

    pub fn require(&mut self, holds: bool) {
        if !holds {
            self.refuse();
        }
    }

    /// Fails if anything read so far could not be, and names the `part` that was read last.
    pub fn check(&self, part: &'static str) -> Result<(), Error> {
        self.is_sound().then_some(()).ok_or(Error::Damaged { part })
    }
}
