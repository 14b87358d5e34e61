//! The parts of the RP2350 that do not depend on what is plugged into it.

pub mod clocks;
pub mod flash;
pub mod i2c;
pub mod pins;
pub mod shorts;
pub mod time;
pub mod uart;
pub mod watchdog;

use core::sync::atomic::{AtomicBool, Ordering};

use rp235x_hal::block::ImageDef;
use rp235x_hal::{pac, sio};

/// The UART's transmit line: the first pin of the header.
pub const UART_PIN: u8 = 0;

/// Tells the boot ROM that the flash holds a program for the Arm cores.
#[expect(
    unsafe_code,
    reason = "memory.x puts this section where the boot ROM looks"
)]
#[unsafe(link_section = ".boot_block")]
#[used]
static BOOT_BLOCK: ImageDef = ImageDef::secure_exe();

/// The chip's peripherals, the first time that it is called.
#[expect(
    unsafe_code,
    reason = "a debugger's reset leaves the spinlocks as the last run had them"
)]
pub fn take() -> Option<pac::Peripherals> {
    static TAKEN: AtomicBool = AtomicBool::new(false);
    if TAKEN.swap(true, Ordering::Relaxed) {
        return None;
    }
    // SAFETY: core 1 has not been started, so no lock is really held.
    unsafe { sio::spinlock_reset() };
    pac::Peripherals::take()
}
