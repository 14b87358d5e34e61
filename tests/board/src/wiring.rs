//! What is plugged into the Pico 2.
//!
//! These facts are kept apart from the firmware's own, so that a slip in either fails a test.

use embedded_graphics::prelude::{Point, Size};
use embedded_graphics::primitives::Rectangle;
use tumblebox_app::{Key, Screen};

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
    /// The MADCTL that puts the picture the right way up.
    pub address_mode: u8,
    /// The part of the controller's memory that is behind the glass, in that mode.
    pub glass: Rectangle,
    /// In pixels.
    pub corner_radius: u32,
    /// A green LED, active high.
    pub led: Option<usize>,
    /// Pins that may have an RGB LED on them, active low.
    pub rgb_led: &'static [usize],
    /// What is on the I2C bus.
    pub sensors: Option<SensorWiring>,
    /// What switches a battery.
    pub power: Option<PowerWiring>,
}

/// A QMI8658, and perhaps a CST816 on the same bus.
pub struct SensorWiring {
    /// Which I2C controller its pins belong to.
    pub i2c: usize,
    /// SDA.
    pub data: usize,
    /// SCL.
    pub clock: usize,
    /// The QMI8658's.
    pub tilt_address: u8,
    /// Where its X, Y and Z point: to the right of the picture, to its top, and out of the glass.
    pub tilt_axes: [[f64; 3]; 3],
    /// The CST816's reset, active low.
    pub touch_reset: Option<usize>,
}

/// A key that connects the battery while it is held, and an output that can take over.
pub struct PowerWiring {
    /// Grounded by the key.
    pub key: usize,
    /// Active high.
    pub latch: usize,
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
    address_mode: 0x70,
    glass: Rectangle::new(Point::zero(), Size::new(320, 240)),
    corner_radius: 0,
    led: Some(25),
    rgb_led: &[6, 7, 8, 26, 27, 28],
    sensors: None,
    power: None,
};

/// The same, with the sensor of the `added_sensor` example lying face down behind it.
pub const PIMORONI_WITH_SENSOR: Wiring = Wiring {
    sensors: Some(SensorWiring {
        i2c: 0,
        data: 4,
        clock: 5,
        tilt_address: 0x6a,
        tilt_axes: [[-1.0, 0.0, 0.0], [0.0, 1.0, 0.0], [0.0, 0.0, -1.0]],
        touch_reset: None,
    }),
    ..PIMORONI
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
    rgb_led: &[],
    ..PIMORONI
};

/// Waveshare RP2350-Touch-LCD-1.69.
pub const WAVESHARE_TOUCH: Wiring = Wiring {
    name: "waveshare_touch",
    spi: 1,
    clock: 10,
    data: 11,
    data_command: 8,
    chip_select: 9,
    reset: Some(13),
    backlight: 25,
    buttons: &[],
    address_mode: 0x00,
    glass: Rectangle::new(Point::new(0, 20), Size::new(240, 280)),
    corner_radius: 44,
    led: None,
    rgb_led: &[],
    sensors: Some(SensorWiring {
        i2c: 1,
        data: 6,
        clock: 7,
        tilt_address: 0x6b,
        tilt_axes: [[0.0, 1.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, -1.0]],
        touch_reset: Some(22),
    }),
    power: Some(PowerWiring { key: 14, latch: 15 }),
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
    rgb_led: &[],
    ..PIMORONI
};

impl Wiring {
    /// The screen that the lab should lay itself out for.
    pub fn screen(&self) -> Screen {
        let screen = Screen::new(self.glass.size.width, self.glass.size.height)
            .expect("the panel is large enough")
            .with_corner_radius(self.corner_radius);
        match self.buttons {
            [] => screen.with_touch_only(),
            _ => screen,
        }
    }

    /// The pin of one of its buttons.
    pub fn pin_of(&self, key: Key) -> usize {
        let button = self.buttons.iter().find(|&&(fitted, _)| fitted == key);
        button
            .unwrap_or_else(|| panic!("{} has no {key:?}", self.name))
            .1
    }
}
