//! Colours, orientation and buttons, for checking a new board.
//!
//! None of it relies on a working panel: it is reached by holding a button at power-up, the LED
//! blinks while it runs, and the UART names each press.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{PrimitiveStyle, Rectangle};
use embedded_graphics::text::Alignment;
use heapless::String;

use super::{GREY, LINE_HEIGHT, PALETTE, write};
use crate::chip::pins;
use crate::{Board, Buttons, Canvas, Handheld};

const HOLD_TO_LEAVE_MICROS: u64 = 2_000_000;
const BLINK_MICROS: u64 = 250_000;

/// Each bar's name, colour, and a colour that can be read on it.
const COLOR_BARS: [(&str, Rgb565, Rgb565); 4] = [
    ("red", Rgb565::RED, Rgb565::WHITE),
    ("green", Rgb565::GREEN, Rgb565::BLACK),
    ("blue", Rgb565::BLUE, Rgb565::WHITE),
    ("white", Rgb565::WHITE, Rgb565::BLACK),
];

const MARGIN: i32 = 4;
const KEYS_PER_ROW: usize = 5;

/// Shows the test screen until a button is held for a while. A stuck button does not count.
pub fn show(handheld: &mut Handheld, board: &Board) {
    handheld.log(format_args!("test screen: hold a button for 2 s to leave"));
    let fitted = handheld.keypad.fitted();
    let mut shown = None;
    let mut last_change = 0;
    loop {
        let (now, down) = (handheld.micros(), handheld.keypad.down());
        if shown.replace(down) != Some(down) {
            last_change = now;
            handheld.log(format_args!("down: {down:?}"));
            handheld.draw(&PALETTE, |canvas| paint(canvas, board.name, fitted, down));
        }
        let leaving = !handheld.buttons().is_empty() && now - last_change >= HOLD_TO_LEAVE_MICROS;
        pins::set(
            &mut handheld.led,
            (leaving || (now / BLINK_MICROS).is_multiple_of(2)).into(),
        );
        if leaving {
            return;
        }
        handheld.nap();
    }
}

fn paint(canvas: &mut Canvas, board_name: &str, fitted: Buttons, down: Buttons) {
    let whole = canvas.bounding_box();
    let Ok(()) = canvas.clear(Rgb565::BLACK);
    // A missing side of this line shows a wrong size or offset.
    let Ok(()) = whole
        .into_styled(PrimitiveStyle::with_stroke(Rgb565::YELLOW, 1))
        .draw(canvas);

    let inside = whole.offset(-MARGIN);
    let band = |row| cell(inside, (0, 1), (row, 4));
    write(
        canvas,
        "top left",
        inside.top_left,
        Alignment::Left,
        Rgb565::YELLOW,
    );
    label(
        canvas,
        cell(band(0), (0, 1), (1, 2)),
        board_name,
        Rgb565::BLACK,
        Rgb565::WHITE,
    );
    for (column, (name, color, ink)) in COLOR_BARS.into_iter().enumerate() {
        label(
            canvas,
            cell(band(1), (column, COLOR_BARS.len()), (0, 1)),
            name,
            color,
            ink,
        );
    }
    paint_keys(canvas, band(2), fitted, down);
    label(
        canvas,
        band(3),
        "Hold a button to leave",
        Rgb565::BLACK,
        Rgb565::WHITE,
    );
}

fn paint_keys(canvas: &mut Canvas, area: Rectangle, fitted: Buttons, down: Buttons) {
    // Buttons on one row, and the joystick's five ways on another.
    let count = fitted.iter().count();
    let rows = count.div_ceil(KEYS_PER_ROW);
    let on_first_row = count - rows.saturating_sub(1) * KEYS_PER_ROW;
    for (index, button) in fitted.iter().enumerate() {
        let key = match index.checked_sub(on_first_row) {
            None => cell(area, (index, on_first_row), (0, rows)),
            Some(column) => cell(area, (column, KEYS_PER_ROW), (1, rows)),
        };
        let name: String<8> = heapless::format!("{button:?}").unwrap_or_default();
        let (paper, ink) = if down.contains(button) {
            (Rgb565::YELLOW, Rgb565::BLACK)
        } else {
            (GREY, Rgb565::WHITE)
        };
        label(canvas, key.offset(-2), &name, paper, ink);
    }
}

/// One cell of a grid laid over `area`. Each pair is an index and a count.
fn cell(
    area: Rectangle,
    (column, columns): (usize, usize),
    (row, rows): (usize, usize),
) -> Rectangle {
    let size = area
        .size
        .component_div(Size::new(columns as u32, rows as u32));
    Rectangle::new(
        area.top_left + size.component_mul(Size::new(column as u32, row as u32)),
        size,
    )
}

fn label(canvas: &mut Canvas, area: Rectangle, text: &str, paper: Rgb565, ink: Rgb565) {
    let Ok(()) = canvas.fill_solid(&area, paper);
    write(
        canvas,
        text,
        area.center() - Point::new(0, LINE_HEIGHT / 2 - 2),
        Alignment::Center,
        ink,
    );
}
