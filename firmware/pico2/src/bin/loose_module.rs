//! The physics lab on a loose 1.9-inch ST7789 module of 170 × 320 pixels, with four switches.

#![no_std]
#![no_main]

use tumblebox_pico2::{Board, Button, PanelPins, PanelRotation, entry, lab};

const PANEL: PanelPins = PanelPins {
    clock: 2,
    data: 3,
    data_command: 4,
    chip_select: Some(5),
    reset: Some(6),
    backlight: Some(7),
};

const BOARD: Board = Board::new("1.9-inch ST7789 module", PANEL, PanelRotation::Deg90)
    // The glass covers the middle 170 of the controller's 240 rows.
    .visible(0, 35, 320, 170)
    .inverted()
    // Jumper wires do not carry the full 62.5 MHz well.
    .spi_limit(32_000_000)
    .button(Button::A, 10)
    .button(Button::B, 11)
    .button(Button::X, 12)
    .button(Button::Y, 13);

#[entry]
fn main() -> ! {
    lab::run(&BOARD)
}
