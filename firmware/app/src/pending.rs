//! Stands in for the engine's world until the engine has one.

/// A world with nothing in it.
pub struct World<'a>(core::marker::PhantomData<&'a ()>);

impl<'a> World<'a> {
    pub(crate) fn new(_: &'a mut [u8]) -> Self {
        Self(core::marker::PhantomData)
    }

    pub(crate) fn reset(&mut self) {}

    pub(crate) fn state_hash(&self) -> u64 {
        0
    }
}
