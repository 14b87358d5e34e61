//! Loops that stay loops.

/// At `opt-level = 3`, LLVM writes each simple loop out four to seven times for a Cortex-M. In the
/// engine that is 7 kB of flash, and of a 16 kB flash cache, for about 1 % of its instructions.
pub(crate) trait Rolled: Iterator + Sized {
    /// The same items, from a loop that is not unrolled.
    #[inline(always)]
    fn rolled(self) -> impl Iterator<Item = Self::Item> {
        self.inspect(|_| core::hint::black_box(()))
    }
}

impl<I: Iterator> Rolled for I {}
