//! Goes wrong on purpose, to show what the board does about it.
//!
//! A panics, B runs an undefined instruction, X overflows the stack, and Y hangs.

#![no_std]
#![no_main]

use core::hint::black_box;

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_7X13};
use embedded_graphics::{pixelcolor::Rgb565, prelude::*, text::Text};
use tumblebox_pico2::{Button, Handheld, boards, entry};

static PALETTE: [Rgb565; 2] = [Rgb565::BLACK, Rgb565::WHITE];

const CHOICES: &str = "A  panic\nB  hard fault\nX  stack overflow\nY  hang";

#[entry]
fn main() -> ! {
    let mut handheld = Handheld::start(&boards::PIMORONI);
    handheld.draw(&PALETTE, |canvas| {
        let style = MonoTextStyle::new(&FONT_7X13, Rgb565::WHITE);
        let Ok(()) = canvas.clear(Rgb565::BLACK);
        let Ok(_) = Text::new(CHOICES, Point::new(100, 100), style).draw(canvas);
    });
    loop {
        handheld.wait_for_frame();
        match handheld.buttons().iter().next() {
            Some(Button::A) => panic!("button A was pressed"),
            Some(Button::B) => cortex_m::asm::udf(),
            Some(Button::X) => recurse(&[0; 64]),
            Some(Button::Y) => loop {
                cortex_m::asm::wfi();
            },
            _ => {}
        }
    }
}

/// Every call fills some stack, and lends it to the next so that it cannot be reused.
fn recurse(above: &[u32; 64]) {
    if black_box(true) {
        recurse(black_box(&above.map(|word| word + 1)));
    }
}
