//! The physics lab on the Waveshare RP2350-Touch-LCD-1.69.

#![no_std]
#![no_main]

use tumblebox_pico2::{boards, entry, lab};

#[entry]
fn main() -> ! {
    lab::run(&boards::WAVESHARE_TOUCH)
}
