//! Passes ownership of one value from core to core.

use core::cell::Cell;

use critical_section::Mutex;

pub struct Mailbox<T>(Mutex<Cell<Option<T>>>);

impl<T> Mailbox<T> {
    pub const fn new() -> Self {
        Self(Mutex::new(Cell::new(None)))
    }

    /// Leaves a value, and wakes the other core.
    pub fn put(&self, value: T) {
        critical_section::with(|token| self.0.borrow(token).set(Some(value)));
        cortex_m::asm::sev();
    }

    /// Sleeps until there is a value, and takes it.
    pub fn wait(&self) -> T {
        loop {
            if let Some(value) = critical_section::with(|token| self.0.borrow(token).take()) {
                return value;
            }
            // A value left since the check has already raised the event, so this cannot oversleep.
            cortex_m::asm::wfe();
        }
    }
}
