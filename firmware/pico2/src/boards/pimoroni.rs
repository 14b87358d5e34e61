use crate::screen::tuning::{Tuning, command::*};
use crate::{Board, Button, PanelPins, PanelRotation};

const PANEL: PanelPins = PanelPins {
    clock: 18,
    data: 19,
    data_command: 16,
    chip_select: Some(17),
    reset: None,
    backlight: Some(20),
};

/// The values of Pimoroni's `st7789.cpp` for 320 × 240. Without RAMCTRL, dark greens come out grey.
#[rustfmt::skip]
const TUNING: Tuning = Tuning {
    refreshes_upwards: true,
    commands: &[
        (PORCTRL, &[0x0c, 0x0c, 0x00, 0x33, 0x33]),
        (LCMCTRL, &[0x2c]),
        (VDVVRHEN, &[0x01]),
        (VRHS, &[0x12]),
        (VDVS, &[0x20]),
        (PWCTRL1, &[0xa4, 0xa1]),
        (FRCTRL2, &[0x0f]),
        (RAMCTRL, &[0x00, 0xc0]),
        (GCTRL, &[0x35]),
        (VCOMS, &[0x1f]),
        (PVGAMCTRL, &[0xd0, 0x08, 0x11, 0x08, 0x0c, 0x15, 0x39, 0x33, 0x50, 0x36, 0x13, 0x14, 0x29, 0x2d]),
        (NVGAMCTRL, &[0xd0, 0x08, 0x10, 0x08, 0x06, 0x06, 0x39, 0x44, 0x51, 0x0b, 0x16, 0x14, 0x2f, 0x31]),
    ],
};

/// The RGB LED of the 2.0, and that of the 2.8. It is lit by a low pin.
const RGB_LED_PINS: &[u8] = &[6, 7, 8, 26, 27, 28];

/// Pimoroni Pico Display Pack 2.0 or 2.8: 320 × 240, with four buttons.
pub const PIMORONI: Board = Board::new("Pimoroni Pico Display Pack", PANEL, PanelRotation::Deg90)
    .inverted()
    .tuned(TUNING)
    .resting_high(RGB_LED_PINS)
    .button(Button::A, 12)
    .button(Button::B, 13)
    .button(Button::X, 14)
    .button(Button::Y, 15);
