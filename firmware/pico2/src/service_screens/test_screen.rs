//! Colours, orientation, buttons, tilt and touch, for checking a new board.
//!
//! None of it relies on a working panel: it is reached by holding a button at power-up, the LED
//! blinks while it runs, and the UART names each press and touch, and gives the tilt.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{PrimitiveStyle, Rectangle, RoundedRectangle};
use embedded_graphics::text::Alignment;
use heapless::String;

use super::sensor_view::{Hundredths, Readings};
use super::{FONT, GREY, LINE_HEIGHT, PALETTE, write};
use crate::{Board, Buttons, Canvas, Handheld};

const HOLD_TO_LEAVE_MICROS: u64 = 2_000_000;
const BLINK_MICROS: u64 = 250_000;
const TILT_LOG_MICROS: u64 = 500_000;

/// Each bar's name, colour, and a colour that can be read on it.
const COLOR_BARS: [(&str, Rgb565, Rgb565); 4] = [
    ("red", Rgb565::RED, Rgb565::WHITE),
    ("green", Rgb565::GREEN, Rgb565::BLACK),
    ("blue", Rgb565::BLUE, Rgb565::WHITE),
    ("white", Rgb565::WHITE, Rgb565::BLACK),
];

const MARGIN: i32 = 4;
const KEYS_PER_ROW: usize = 5;

/// Shows the test screen until a button is held for a while, or the power key is tapped. A stuck
/// button does not count.
pub fn show(handheld: &mut Handheld) {
    let (board, fitted) = (handheld.board, handheld.keypad.fitted());
    handheld.log(format_args!("test screen: {}", way_out(&board)));
    handheld.power_key_tapped = false;
    let mut shown: Option<(Buttons, Readings)> = None;
    let (mut last_change, mut next_tilt_log) = (0, 0);
    loop {
        let (now, down) = (handheld.micros(), handheld.keypad.down());
        let readings = Readings::take(handheld);
        let before = shown.replace((down, readings));
        if before.map(|(down, _)| down) != Some(down) {
            last_change = now;
            handheld.log(format_args!("down: {down:?}"));
        }
        if let (None, Some(Point { x, y })) =
            (before.and_then(|(_, old)| old.touch), readings.touch)
        {
            handheld.log(format_args!("touch: {x}, {y}"));
        }
        if let Some(tilt) = readings.tilt.filter(|_| now >= next_tilt_log) {
            next_tilt_log = now + TILT_LOG_MICROS;
            let [right, up, out] = tilt.map(Hundredths);
            handheld.log(format_args!("tilt: right {right}, up {up}, out {out}"));
        }
        if before != shown {
            handheld.draw(&PALETTE, |canvas| {
                paint(canvas, &board, fitted, down, readings)
            });
        }

        let held = !handheld.buttons().is_empty() && now - last_change >= HOLD_TO_LEAVE_MICROS;
        let leaving = held || handheld.power_key_tapped;
        handheld.light_led(leaving || (now / BLINK_MICROS).is_multiple_of(2));
        if leaving {
            return;
        }
        handheld.nap();
    }
}

fn way_out(board: &Board) -> &'static str {
    match board.power {
        Some(_) => "Press PWR to leave",
        None => "Hold a button to leave",
    }
}

fn paint(canvas: &mut Canvas, board: &Board, fitted: Buttons, down: Buttons, readings: Readings) {
    let Ok(()) = canvas.clear(Rgb565::BLACK);
    paint_border(canvas, board.corner_radius);

    let inside = canvas.bounding_box().offset(-MARGIN - board.inset());
    let (has_keys, has_sensors) = (!fitted.is_empty(), board.sensors.is_some());
    // The shares of the height: heading, colours, keys, sensors and the way out.
    let shares = [2, 2, 2 * u32::from(has_keys), 4 * u32::from(has_sensors), 1];
    let [heading, colors, keys, sensors, foot] = bands(inside, shares);

    let corner = heading.top_left;
    write(canvas, "top left", corner, Alignment::Left, Rgb565::YELLOW);
    let name_area = cell(heading, (0, 1), (1, 2));
    // The maker's name goes first if there is no room for all.
    let name = match board.name.split_once(' ') {
        Some((_, model)) if text_width(board.name) > inside.size.width => model,
        _ => board.name,
    };
    label(canvas, name_area, name, Rgb565::BLACK, Rgb565::WHITE);
    for (column, (name, color, ink)) in COLOR_BARS.into_iter().enumerate() {
        let bar = cell(colors, (column, COLOR_BARS.len()), (0, 1));
        label(canvas, bar, name, color, ink);
    }
    paint_keys(canvas, keys, fitted, down);
    label(canvas, foot, way_out(board), Rgb565::BLACK, Rgb565::WHITE);
    if has_sensors {
        readings.paint(canvas, sensors.offset(-MARGIN));
        readings.paint_cross(canvas);
    }
}

/// A missing side of this line shows a wrong size or offset.
fn paint_border(canvas: &mut Canvas, corner_radius: u32) {
    let (whole, line) = (
        canvas.bounding_box(),
        PrimitiveStyle::with_stroke(Rgb565::YELLOW, 1),
    );
    let Ok(()) = RoundedRectangle::with_equal_corners(whole, Size::new_equal(corner_radius))
        .into_styled(line)
        .draw(canvas);
}

fn text_width(text: &str) -> u32 {
    text.chars().count() as u32 * FONT.character_size.width
}

/// Cuts `area` from top to bottom, in proportion to `shares`.
fn bands<const N: usize>(area: Rectangle, shares: [u32; N]) -> [Rectangle; N] {
    let (unit, mut top) = (area.size.height / shares.iter().sum::<u32>(), area.top_left);
    shares.map(|share| {
        let band = Rectangle::new(top, Size::new(area.size.width, share * unit));
        top.y += band.size.height as i32;
        band
    })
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
