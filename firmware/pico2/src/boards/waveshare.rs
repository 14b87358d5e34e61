use crate::{Board, Button, PanelPins, PanelRotation};

const PANEL: PanelPins = PanelPins {
    clock: 10,
    data: 11,
    data_command: 8,
    chip_select: Some(9),
    reset: Some(12),
    backlight: Some(13),
};

/// Waveshare Pico-LCD-1.3: 240 × 240, with four buttons and a joystick.
pub const WAVESHARE: Board = Board::new("Waveshare Pico-LCD-1.3", PANEL, PanelRotation::Deg90)
    .visible(0, 0, 240, 240)
    .inverted()
    .button(Button::A, 15)
    .button(Button::B, 17)
    .button(Button::X, 19)
    .button(Button::Y, 21)
    .button(Button::Up, 2)
    .button(Button::Down, 18)
    .button(Button::Left, 16)
    .button(Button::Right, 20)
    .button(Button::Press, 3);
