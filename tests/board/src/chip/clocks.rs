//! The rates that the firmware has set up, worked out from the clock registers.

use rp2350_emu::Bus;

const CRYSTAL_HZ: u64 = 12_000_000;
pub const CLOCKS: u32 = 0x4001_0000;
pub const PERIPHERAL_CONTROL: u32 = 0x48;
pub const SYSTEM_PLL: u32 = 0x4005_0000;
pub const USB_PLL: u32 = 0x4005_8000;
const ENABLED: u32 = 1 << 11;

/// The clock of the SPI and the UART, given its control register, which the emulator does not keep.
pub fn peripheral_hz(control: u32, emulator: &mut Bus) -> u64 {
    assert!(control & ENABLED != 0, "the peripheral clock is off");
    match control >> 5 & 7 {
        0 => emulator.sys_clk_hz().into(),
        1 => pll_hz(emulator, SYSTEM_PLL),
        2 => pll_hz(emulator, USB_PLL),
        source => panic!("peripheral clock source {source} is not modelled"),
    }
}

/// A PLL's status register. It locks as soon as it has power: the emulator would time the lock by
/// its own clock, which is not running.
pub fn pll_status(emulator: &mut Bus, base: u32) -> u32 {
    const POWERED_DOWN: u32 = 0x21;
    let locked = emulator.read32(base + 4, 0) & POWERED_DOWN == 0;
    emulator.read32(base, 0) | u32::from(locked) << 31
}

fn pll_hz(emulator: &mut Bus, base: u32) -> u64 {
    let [status, _, feedback, output] =
        [0, 4, 8, 12].map(|offset| u64::from(emulator.read32(base + offset, 0)));
    CRYSTAL_HZ / (status & 0x3f) * feedback / (output >> 16 & 7) / (output >> 12 & 7)
}
