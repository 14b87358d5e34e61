//! What is plugged into the Pico 2.
//!
//! These facts are kept apart from the firmware's own, so that a slip in either fails a test.

use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;
use tumblebox_app::Key;

/// A display with buttons. Every number is a GPIO.
pub struct Wiring {
    /// The name that `scripts/firmware` knows it by.
    pub name: &'static str,
    /// Which SPI controller its clock and data pins belong to.
    pub spi: usize,
    /// SCK.
    pub clock: usize,
    /// MOSI.
    pub data: usize,
    /// Low for a command and high for data.
    pub data_command: usize,
    /// Active low.
    pub chip_select: usize,
    /// Active low.
    pub reset: Option<usize>,
    /// Active high.
    pub backlight: usize,
    /// Each connects its pin to ground.
    pub buttons: &'static [(Key, usize)],
    /// The part of the controller's memory that is behind the glass, seen in landscape.
    pub glass: Rectangle,
}

/// Pimoroni Pico Display Pack 2.0 and 2.8.
pub const PIMORONI: Wiring = Wiring {
    name: "pimoroni",
    spi: 0,
    clock: 18,
    data: 19,
    data_command: 16,
    chip_select: 17,
    reset: None,
    backlight: 20,
    buttons: &[(Key::A, 12), (Key::B, 13), (Key::X, 14), (Key::Y, 15)],
    glass: Rectangle::new(Point::zero(), Size::new(320, 240)),
};

/// Waveshare Pico-LCD-1.3.
pub const WAVESHARE: Wiring = Wiring {
    name: "waveshare",
    spi: 1,
    clock: 10,
    data: 11,
    data_command: 8,
    chip_select: 9,
    reset: Some(12),
    backlight: 13,
    buttons: &[
        (Key::A, 15),
        (Key::B, 17),
        (Key::X, 19),
        (Key::Y, 21),
        (Key::Up, 2),
        (Key::Down, 18),
        (Key::Left, 16),
        (Key::Right, 20),
        (Key::Press, 3),
    ],
    glass: Rectangle::new(Point::zero(), Size::new(240, 240)),
};

/// The worked port of docs/hardware.md.
pub const LOOSE_MODULE: Wiring = Wiring {
    name: "loose_module",
    spi: 0,
    clock: 2,
    data: 3,
    data_command: 4,
    chip_select: 5,
    reset: Some(6),
    backlight: 7,
    buttons: &[(Key::A, 10), (Key::B, 11), (Key::X, 12), (Key::Y, 13)],
    glass: Rectangle::new(Point::new(0, 35), Size::new(320, 170)),
};

impl Wiring {
    /// The pin of one of its buttons.
    pub fn pin_of(&self, key: Key) -> usize {
        let button = self.buttons.iter().find(|&&(fitted, _)| fitted == key);
        button
            .unwrap_or_else(|| panic!("{} has no {key:?}", self.name))
            .1
    }
}
