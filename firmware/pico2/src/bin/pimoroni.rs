//! The physics lab on the Pimoroni Pico Display Pack.

#![no_std]
#![no_main]

use tumblebox_pico2::{boards, entry, lab};

#[entry]
fn main() -> ! {
    lab::run(&boards::PIMORONI)
}
