//! The two screens that may come before the program: a fault's explanation, and the test screen.

mod fault_notice;
mod test_screen;

use embedded_graphics::mono_font::ascii::FONT_7X13;
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Alignment, Baseline, Text, TextStyleBuilder};

use crate::{Board, Canvas, Handheld};

const FONT: MonoFont = FONT_7X13;
const LINE_HEIGHT: i32 = FONT.character_size.height as i32 + 2;
const GREY: Rgb565 = Rgb565::new(8, 16, 8);

static PALETTE: [Rgb565; 7] = [
    Rgb565::BLACK,
    Rgb565::WHITE,
    Rgb565::RED,
    Rgb565::GREEN,
    Rgb565::BLUE,
    Rgb565::YELLOW,
    GREY,
];

/// Shows whichever screens are called for. No press made until then reaches the program.
pub fn show(handheld: &mut Handheld, board: &Board, last_fault: Option<&str>) {
    let button_held = !handheld.keypad.down().is_empty();
    handheld.keypad.start_afresh();
    match last_fault {
        Some(message) => fault_notice::show(handheld, message),
        None if button_held => test_screen::show(handheld, board),
        None => {}
    }
    handheld.keypad.start_afresh();
}

/// Writes text that hangs from `top`.
fn write(canvas: &mut Canvas, text: &str, top: Point, alignment: Alignment, color: Rgb565) {
    let layout = TextStyleBuilder::new()
        .alignment(alignment)
        .baseline(Baseline::Top)
        .build();
    let Ok(_) =
        Text::with_text_style(text, top, MonoTextStyle::new(&FONT, color), layout).draw(canvas);
}
