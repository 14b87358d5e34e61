use crate::{Board, Button, PanelPins, PanelRotation};

const PANEL: PanelPins = PanelPins {
    clock: 18,
    data: 19,
    data_command: 16,
    chip_select: Some(17),
    reset: None,
    backlight: Some(20),
};

/// Pimoroni Pico Display Pack 2.0 or 2.8: 320 × 240, with four buttons.
pub const PIMORONI: Board = Board::new("Pimoroni Pico Display Pack", PANEL, PanelRotation::Deg90)
    .inverted()
    .button(Button::A, 12)
    .button(Button::B, 13)
    .button(Button::X, 14)
    .button(Button::Y, 15);
