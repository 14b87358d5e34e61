//! The physics lab on the Waveshare Pico-LCD-1.3.

#![no_std]
#![no_main]

use tumblebox_pico2::{boards, entry, lab};

#[entry]
fn main() -> ! {
    lab::run(&boards::WAVESHARE)
}
