//! Tells someone with no UART why the board restarted, or which sensor does not answer.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::text::Alignment;

use super::{FONT, LINE_HEIGHT, PALETTE, write};
use crate::sensors::{self, Health, Sensor};
use crate::{Canvas, Handheld};

/// Long enough to read or photograph, after which a board left alone carries on.
const FAULT_MICROS: u64 = 8_000_000;

/// Shorter, since a board that has lost its sensor for good shows it at every start.
const SILENCE_MICROS: u64 = 3_000_000;

const MARGIN: i32 = 6;

/// Shows `message`, which is ASCII.
pub fn of_fault(handheld: &mut Handheld, message: &str) {
    let text = ["The board restarted after:", message];
    show(handheld, text, FAULT_MICROS, || true);
}

/// Ends early if the sensor was only slow to start.
pub fn of_silence(handheld: &mut Handheld, sensor: Sensor) {
    let text = ["No answer from:", sensor.name()];
    let is_silent = || sensors::health(sensor) == Health::Silent;
    show(handheld, text, SILENCE_MICROS, is_silent);
}

/// Shows a heading and a message for a while, or until a button is pressed or the screen tapped.
fn show(
    handheld: &mut Handheld,
    [heading, message]: [&str; 2],
    micros: u64,
    holds: impl Fn() -> bool,
) {
    let way_out = match sensors::health(Sensor::Touch) {
        Health::Answering { .. } => "Touch the screen to go on.",
        _ if handheld.keypad.fitted().is_empty() => "",
        _ => "Press a button to go on.",
    };
    let paragraphs = [
        (heading, Rgb565::YELLOW),
        (message, Rgb565::WHITE),
        (way_out, Rgb565::YELLOW),
    ];
    let margin = MARGIN + handheld.board.inset();
    handheld.draw(&PALETTE, |canvas| paint(canvas, paragraphs, margin));

    let end = handheld.micros() + micros;
    let mut touched = false;
    while handheld.micros() < end && handheld.buttons().is_empty() && holds() {
        // It ends as the finger lifts, or the program would take that finger for its own.
        let touching = handheld.touch().is_some();
        if core::mem::replace(&mut touched, touching) && !touching {
            return;
        }
        handheld.nap();
    }
}

fn paint(canvas: &mut Canvas, paragraphs: [(&str, Rgb565); 3], margin: i32) {
    let Ok(()) = canvas.clear(Rgb565::BLACK);
    let columns = canvas.size().width.saturating_sub(2 * margin as u32) / FONT.character_size.width;
    let mut top = Point::new(margin, margin);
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
