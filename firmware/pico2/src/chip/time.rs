//! Microseconds, and waiting without keeping the core awake.

use embedded_hal::delay::DelayNs;
use rp235x_hal::timer::{CopyableTimer0, Timer};

/// The time since start-up.
#[derive(Clone, Copy)]
pub struct Time(pub Timer<CopyableTimer0>);

impl Time {
    /// Microseconds since start-up. Being 64 bits wide, the count outlasts the board.
    pub fn micros(&self) -> u64 {
        self.0.get_counter().ticks()
    }
}

/// Sleeps until the next heartbeat, which is within a millisecond.
pub fn nap() {
    cortex_m::asm::wfi();
}

impl DelayNs for Time {
    fn delay_ns(&mut self, nanos: u32) {
        let end = self.micros() + u64::from(nanos.div_ceil(1000));
        while self.micros() <= end {
            nap();
        }
    }
}
