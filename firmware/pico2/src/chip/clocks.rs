//! The clock tree: 150 MHz for the cores, and 125 MHz for the SPI and the UART.

use rp235x_hal::clocks::{Clock, ClockSource, ClocksManager};
use rp235x_hal::fugit::HertzU32;
use rp235x_hal::pll::common_configs::PLL_SYS_150MHZ;
use rp235x_hal::pll::{PLLConfig, setup_pll_blocking};
use rp235x_hal::xosc::setup_xosc_blocking;
use rp235x_hal::{Watchdog, pac};

const CRYSTAL_MHZ: u16 = 12;

/// The cores' clock.
pub const SYSTEM_HZ: u32 = 150_000_000;

/// The SPI divides its clock by an even number. From 150 MHz that gives 75 MHz, which is too fast
/// for the panel, or 37.5 MHz. From 125 MHz it gives the panel's rated 62.5 MHz.
pub const PERIPHERAL_HZ: u32 = 125_000_000;

/// USB is not in use, so its PLL is free to make the peripheral clock.
const PERIPHERAL_PLL: PLLConfig = PLLConfig {
    vco_freq: HertzU32::MHz(1500),
    refdiv: 1,
    post_div1: 6,
    post_div2: 2,
};

/// Starts the crystal, both PLLs, and the microsecond tick of the timer and the watchdog.
///
/// Returns `None` only if one of the constants above is beyond the hardware's range.
pub fn start(
    crystal: pac::XOSC,
    clocks: pac::CLOCKS,
    (system_pll, usb_pll): (pac::PLL_SYS, pac::PLL_USB),
    resets: &mut pac::RESETS,
    watchdog: &mut Watchdog,
) -> Option<ClocksManager> {
    let crystal_rate = HertzU32::MHz(CRYSTAL_MHZ.into());
    let crystal = setup_xosc_blocking(crystal, crystal_rate).ok()?;
    watchdog.enable_tick_generation(CRYSTAL_MHZ);

    let mut clocks = ClocksManager::new(clocks);
    let system = setup_pll_blocking(
        system_pll,
        crystal_rate,
        PLL_SYS_150MHZ,
        &mut clocks,
        resets,
    )
    .ok()?;
    let peripheral =
        setup_pll_blocking(usb_pll, crystal_rate, PERIPHERAL_PLL, &mut clocks, resets).ok()?;

    clocks
        .reference_clock
        .configure_clock(&crystal, crystal_rate)
        .ok()?;
    clocks
        .system_clock
        .configure_clock(&system, system.get_freq())
        .ok()?;
    clocks
        .peripheral_clock
        .configure_clock(&peripheral, peripheral.get_freq())
        .ok()?;
    Some(clocks)
}
