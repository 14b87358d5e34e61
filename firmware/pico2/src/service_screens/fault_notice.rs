//! Tells someone with no UART why the board restarted.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::text::Alignment;

use super::{FONT, LINE_HEIGHT, PALETTE, write};
use crate::{Canvas, Handheld};

/// Long enough to read or photograph, after which a board left alone carries on.
const SHOWN_FOR_MICROS: u64 = 8_000_000;

const MARGIN: i32 = 6;

/// Shows `message`, which is ASCII, for a while or until a button is pressed.
pub fn show(handheld: &mut Handheld, message: &str) {
    handheld.draw(&PALETTE, |canvas| paint(canvas, message));
    let end = handheld.micros() + SHOWN_FOR_MICROS;
    while handheld.micros() < end && handheld.buttons().is_empty() {
        handheld.nap();
    }
}

fn paint(canvas: &mut Canvas, message: &str) {
    let Ok(()) = canvas.clear(Rgb565::BLACK);
    let columns = canvas.size().width.saturating_sub(2 * MARGIN as u32) / FONT.character_size.width;
    let mut top = Point::new(MARGIN, MARGIN);
    let paragraphs = [
        ("The board restarted after:", Rgb565::YELLOW),
        (message, Rgb565::WHITE),
        ("Press a button to go on.", Rgb565::YELLOW),
    ];
    for (mut text, color) in paragraphs {
        while !text.is_empty() {
            let (line, rest) = break_line(text, columns.max(1) as usize);
            write(canvas, line, top, Alignment::Left, color);
            top.y += LINE_HEIGHT;
            text = rest.trim_start();
        }
        top.y += LINE_HEIGHT / 2;
    }
}

/// Splits off a first line of at most `columns` characters, between words if it can.
fn break_line(text: &str, columns: usize) -> (&str, &str) {
    match text.get(..=columns) {
        Some(overlong) => text.split_at(overlong.rfind(' ').unwrap_or(columns)),
        None => (text, ""),
    }
}
