//! Measures the panel's frame rate when the whole screen changes, and reports it on the UART.
//!
//! Stripes flash on and off, further apart each time. Close together they make the most
//! pixels to send, and further apart the most moves of the panel's cursor.

#![no_std]
#![no_main]

use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
use tumblebox_pico2::{Handheld, boards, entry};

static PALETTE: [Rgb565; 2] = [Rgb565::BLACK, Rgb565::CSS_DIM_GRAY];

/// Even, so that each pattern ends on a black screen.
const FRAMES: u8 = 4;

#[entry]
fn main() -> ! {
    let mut handheld = Handheld::start(&boards::PIMORONI);
    for spacing in [1, 2, 11, 12, 13, 40] {
        // The first pass fills the pipeline between the cores.
        flash(&mut handheld, spacing);
        let start = handheld.micros();
        flash(&mut handheld, spacing);
        let rate = u64::from(FRAMES) * 1_000_000 / (handheld.micros() - start);
        handheld.log(format_args!("spacing {spacing}: {rate} fps"));
    }
    handheld.log(format_args!("done"));
    loop {
        handheld.nap();
    }
}

fn flash(handheld: &mut Handheld, spacing: usize) {
    let width = handheld.size().width as usize;
    for frame in 1..=FRAMES {
        handheld.draw(&PALETTE, |canvas| {
            for row in canvas.indices_mut().chunks_mut(width) {
                row.iter_mut()
                    .step_by(spacing)
                    .for_each(|index| *index = frame % 2);
            }
        });
    }
}
