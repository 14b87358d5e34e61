//! The speed at which code is read from flash, which is what a miss of the flash cache costs.
//!
//! The boot ROM leaves a mode that suits any chip: a third of the cores' clock, and a command before
//! every read. This changes to the mode that the Pico SDK has for the Pico 2: half the clock, and
//! "continuous read", in which the chip expects an address with no command before it.

#![expect(
    unsafe_code,
    reason = "the flash cannot be read while its interface changes"
)]

use rp235x_hal::pac;

use super::clocks::SYSTEM_HZ;

/// "Fast read, quad I/O". The boot ROM has chosen it only if the chip answered to it.
const QUAD_READ: u8 = 0xeb;

/// Sent after an address, this tells the chip that the next read has no command.
const STAY_IN_QUAD_READ: u32 = 0xa0;

const CLOCK_DIVISOR: u32 = 2;

/// The chip stays selected for 64 cycles, in case the next read follows on from the last. Its data
/// is sampled one cycle late, which is the time that it takes to come back.
const TIMING: u32 = 1 << 30 | 2 << 8 | CLOCK_DIVISOR;

/// The bit of the read format that sends a command.
const SENDS_COMMAND: u32 = 1 << 12;

/// The start of flash, by a way that goes round the cache.
const UNCACHED_FLASH: u32 = 0x1400_0000;

/// Speeds up reading, unless the flash is not in the mode that the boot ROM gives a Pico 2's.
/// Core 1 and the interrupts must not have started. Returns the rate of the flash's clock.
pub fn speed_up(interface: &pac::QMI, pads: &pac::PADS_QSPI) -> u32 {
    let format = interface.m0_rfmt().read().bits();
    if interface.m0_rcmd().read().prefix().bits() == QUAD_READ && format & SENDS_COMMAND != 0 {
        // Sharper edges out, and less delay in.
        pads.gpio_qspi_sclk()
            .modify(|_, w| w.drive()._8m_a().slewfast().set_bit());
        pads.gpio_qspi_sd0().modify(|_, w| w.schmitt().clear_bit());
        pads.gpio_qspi_sd1().modify(|_, w| w.schmitt().clear_bit());
        pads.gpio_qspi_sd2().modify(|_, w| w.schmitt().clear_bit());
        pads.gpio_qspi_sd3().modify(|_, w| w.schmitt().clear_bit());
        cortex_m::interrupt::free(|_| read_continuously(pac::QMI::PTR, format));
    }
    SYSTEM_HZ / u32::from(interface.m0_timing().read().clkdiv().bits()).max(1)
}

/// In RAM, and in assembly so that no optimisation level can make it call into flash.
#[unsafe(link_section = ".data.read_continuously")]
#[inline(never)]
fn read_continuously(interface: *const pac::qmi::RegisterBlock, format: u32) {
    // SAFETY: nothing else reads the flash meanwhile, and it reads the same afterwards.
    unsafe {
        core::arch::asm!(
            // Direct mode, for as long as it takes the last read to end: the timing may change
            // only while the interface is idle.
            "ldr {saved}, [{interface}]",
            "orr {scratch}, {saved}, #1",
            "str {scratch}, [{interface}]",
            "2:",
            "ldr {scratch}, [{interface}]",
            "tst {scratch}, #2",
            "bne 2b",
            "str {timing}, [{interface}, #0x0c]",
            "str {command}, [{interface}, #0x14]",
            "str {saved}, [{interface}]",
            "dsb",
            // One last read with a command, which tells the chip to expect no more of them.
            "ldrb {scratch}, [{uncached}]",
            "dsb",
            "str {format}, [{interface}, #0x10]",
            "dsb",
            interface = in(reg) interface,
            timing = in(reg) TIMING,
            command = in(reg) STAY_IN_QUAD_READ << 8 | QUAD_READ as u32,
            uncached = in(reg) UNCACHED_FLASH,
            format = in(reg) format & !SENDS_COMMAND,
            saved = out(reg) _,
            scratch = out(reg) _,
            options(nostack),
        );
    }
}
