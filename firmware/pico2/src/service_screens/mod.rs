//! The screens that may come before the program: notices of trouble, and the test screen.

mod notice;
mod sensor_view;
mod test_screen;

use embedded_graphics::mono_font::ascii::FONT_7X13;
use embedded_graphics::mono_font::{MonoFont, MonoTextStyle};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::text::{Alignment, Baseline, Text, TextStyleBuilder};

use crate::sensors::{self, Health, Sensor};
use crate::{Canvas, Handheld};

pub const FONT: MonoFont = FONT_7X13;
const LINE_HEIGHT: i32 = FONT.character_size.height as i32 + 2;
const GREY: Rgb565 = Rgb565::new(8, 16, 8);

static PALETTE: [Rgb565; 9] = [
    Rgb565::BLACK,
    Rgb565::WHITE,
    Rgb565::RED,
    Rgb565::GREEN,
    Rgb565::BLUE,
    Rgb565::YELLOW,
    Rgb565::CYAN,
    Rgb565::MAGENTA,
    GREY,
];

/// Shows whichever screens are called for. No press made until then reaches the program.
pub fn show(handheld: &mut Handheld, last_fault: Option<&str>) {
    let button_held = !handheld.keypad.down().is_empty();
    forget_input(handheld);
    let is_silent = |&sensor: &Sensor| sensors::health(sensor) == Health::Silent;
    match (last_fault, Sensor::ALL.into_iter().find(is_silent)) {
        (Some(message), _) => notice::of_fault(handheld, message),
        _ if button_held => test_screen::show(handheld),
        (None, Some(sensor)) => notice::of_silence(handheld, sensor),
        (None, None) => {}
    }
    forget_input(handheld);
}

/// Shows the test screen in the middle of the program, which gets none of the presses made on it.
pub fn show_test_screen(handheld: &mut Handheld) {
    test_screen::show(handheld);
    forget_input(handheld);
}

fn forget_input(handheld: &mut Handheld) {
    handheld.keypad.start_afresh();
    sensors::forget_taps();
}

/// Writes text that hangs from `top`.
pub fn write(canvas: &mut Canvas, text: &str, top: Point, alignment: Alignment, color: Rgb565) {
    let layout = TextStyleBuilder::new()
        .alignment(alignment)
        .baseline(Baseline::Top)
        .build();
    let Ok(_) =
        Text::with_text_style(text, top, MonoTextStyle::new(&FONT, color), layout).draw(canvas);
}
