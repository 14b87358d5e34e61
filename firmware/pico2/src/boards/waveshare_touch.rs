use crate::power::PowerPins;
use crate::screen::tuning::{Tuning, command::*};
use crate::{Board, PanelPins, PanelRotation, SensorAxis};

const PANEL: PanelPins = PanelPins {
    clock: 10,
    data: 11,
    data_command: 8,
    chip_select: Some(9),
    reset: Some(13),
    backlight: Some(25),
};

/// The values of Waveshare's `LCD_1in69.c`, as the h0urg1ass project reports them.
#[rustfmt::skip]
const TUNING: Tuning = Tuning {
    refreshes_upwards: false,
    commands: &[
        (PORCTRL, &[0x0b, 0x0b, 0x00, 0x33, 0x35]),
        (GCTRL, &[0x11]),
        (VCOMS, &[0x35]),
        (LCMCTRL, &[0x2c]),
        (VDVVRHEN, &[0x01]),
        (VRHS, &[0x0d]),
        (VDVS, &[0x20]),
        (FRCTRL2, &[0x13]),
        (PWCTRL1, &[0xa4, 0xa1]),
        (UNLISTED_D6, &[0xa1]),
        (PVGAMCTRL, &[0xf0, 0x06, 0x0b, 0x0a, 0x09, 0x26, 0x29, 0x33, 0x41, 0x18, 0x16, 0x15, 0x29, 0x2d]),
        (NVGAMCTRL, &[0xf0, 0x04, 0x08, 0x08, 0x07, 0x03, 0x28, 0x32, 0x40, 0x3b, 0x19, 0x18, 0x2a, 0x2e]),
        (GATECTRL, &[0x25, 0x00, 0x00]),
    ],
};

const NAME: &str = "Waveshare RP2350-Touch-LCD-1.69";

/// Waveshare RP2350-Touch-LCD-1.69: 240 × 280 with rounded corners, a touch screen and a motion
/// sensor. It has no buttons.
pub const WAVESHARE_TOUCH: Board = Board::on_bare_chip(NAME, PANEL, PanelRotation::Deg0)
    .visible(0, 20, 240, 280)
    .rounded_corners(44)
    .inverted()
    .tuned(TUNING)
    .tilt_sensor(6, 7, SensorAxis::Y, SensorAxis::X)
    .touch_screen(22)
    .power_key(PowerPins { key: 14, latch: 15 });
