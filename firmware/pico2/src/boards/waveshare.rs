use crate::screen::tuning::{Tuning, command::*};
use crate::{Board, Button, PanelPins, PanelRotation};

const PANEL: PanelPins = PanelPins {
    clock: 10,
    data: 11,
    data_command: 8,
    chip_select: Some(9),
    reset: Some(12),
    backlight: Some(13),
};

/// The values of Waveshare's `LCD_1in3.c`.
#[rustfmt::skip]
const TUNING: Tuning = Tuning {
    refreshes_upwards: true,
    commands: &[
        (PORCTRL, &[0x0c, 0x0c, 0x00, 0x33, 0x33]),
        (GCTRL, &[0x35]),
        (VCOMS, &[0x19]),
        (LCMCTRL, &[0x2c]),
        (VDVVRHEN, &[0x01]),
        (VRHS, &[0x12]),
        (VDVS, &[0x20]),
        (FRCTRL2, &[0x0f]),
        (PWCTRL1, &[0xa4, 0xa1]),
        (PVGAMCTRL, &[0xd0, 0x04, 0x0d, 0x11, 0x13, 0x2b, 0x3f, 0x54, 0x4c, 0x18, 0x0d, 0x0b, 0x1f, 0x23]),
        (NVGAMCTRL, &[0xd0, 0x04, 0x0c, 0x11, 0x13, 0x2c, 0x3f, 0x44, 0x51, 0x2f, 0x1f, 0x1f, 0x20, 0x23]),
    ],
};

/// Waveshare Pico-LCD-1.3: 240 × 240, with four buttons and a joystick.
pub const WAVESHARE: Board = Board::new("Waveshare Pico-LCD-1.3", PANEL, PanelRotation::Deg90)
    .visible(0, 0, 240, 240)
    .inverted()
    .tuned(TUNING)
    .button(Button::A, 15)
    .button(Button::B, 17)
    .button(Button::X, 19)
    .button(Button::Y, 21)
    .button(Button::Up, 2)
    .button(Button::Down, 18)
    .button(Button::Left, 16)
    .button(Button::Right, 20)
    .button(Button::Press, 3);
