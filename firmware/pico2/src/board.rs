//! The description of a board: its pins and the facts of its panel.

use embedded_graphics::geometry::{Point, Size};

use crate::chip::{LED_PIN, UART_PIN};
use crate::input::Button;

/// The ST7789's memory when it is not turned, in pixels.
pub(crate) const PANEL_MEMORY: Size = Size::new(240, 320);

/// The fastest clock that the ST7789 is rated for.
const RATED_SPI_HZ: u32 = 62_500_000;

/// The GPIO numbers that the panel is wired to.
#[derive(Clone, Copy, Debug)]
pub struct PanelPins {
    /// SCK, SCL or CLK: GPIO 2, 6, 18 or 22 for SPI0, or 10, 14 or 26 for SPI1.
    pub clock: u8,
    /// MOSI, SDA or DIN: GPIO 3, 7 or 19 for SPI0, or 11, 15 or 27 for SPI1.
    pub data: u8,
    /// DC or RS.
    pub data_command: u8,
    /// CS, unless the module has none.
    pub chip_select: Option<u8>,
    /// RES or RST. Without it the panel is reset by a command.
    pub reset: Option<u8>,
    /// BL or BLK, lit when high, unless it is always on.
    pub backlight: Option<u8>,
}

/// How far the picture is turned clockwise from the ST7789's upright 240 × 320.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PanelRotation {
    /// Portrait.
    Deg0,
    /// Landscape.
    Deg90,
    /// Portrait, upside down.
    Deg180,
    /// Landscape, upside down.
    Deg270,
}

/// A Pico 2 with a panel and buttons wired to it.
///
/// Build it in a `const`: the methods panic on wiring that cannot work, and there that is a
/// compile error which names the mistake.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Board {
    pub(crate) name: &'static str,
    pub(crate) pins: PanelPins,
    pub(crate) rotation: PanelRotation,
    pub(crate) size: Size,
    pub(crate) offset: Point,
    pub(crate) inverted: bool,
    pub(crate) bgr: bool,
    pub(crate) spi_hz: u32,
    pub(crate) button_pins: [Option<u8>; Button::COUNT],
    /// One bit for each GPIO that has a job.
    taken_pins: u32,
}

impl Board {
    /// A board with no buttons yet, whose panel shows all of the ST7789's memory.
    pub const fn new(name: &'static str, pins: PanelPins, rotation: PanelRotation) -> Self {
        assert!(pins.clock % 4 == 2, "that pin cannot be an SPI clock");
        assert!(pins.data % 4 == 3, "that pin cannot carry SPI data out");
        assert!(
            spi_of(pins.clock) == spi_of(pins.data),
            "the clock and data pins belong to different SPI controllers"
        );
        Self {
            name,
            pins,
            rotation,
            size: turned_memory(rotation),
            offset: Point::zero(),
            inverted: false,
            bgr: false,
            spi_hz: RATED_SPI_HZ,
            button_pins: [None; Button::COUNT],
            taken_pins: 1 << UART_PIN | 1 << LED_PIN,
        }
        .take(Some(pins.clock))
        .take(Some(pins.data))
        .take(Some(pins.data_command))
        .take(pins.chip_select)
        .take(pins.reset)
        .take(pins.backlight)
    }

    /// For a smaller panel: the part of the memory that it shows, in pixels, after turning.
    pub const fn visible(mut self, left: u16, top: u16, width: u16, height: u16) -> Self {
        let memory = turned_memory(self.rotation);
        assert!(width > 0 && height > 0, "the panel has no pixels");
        assert!(
            left as u32 + width as u32 <= memory.width
                && top as u32 + height as u32 <= memory.height,
            "the visible part reaches beyond the ST7789's memory: check the rotation"
        );
        self.offset = Point::new(left as i32, top as i32);
        self.size = Size::new(width as u32, height as u32);
        self
    }

    /// For a panel that shows a negative unless its colours are inverted, as most IPS panels do.
    pub const fn inverted(mut self) -> Self {
        self.inverted = true;
        self
    }

    /// For a panel that has red and blue the other way round.
    pub const fn bgr(mut self) -> Self {
        self.bgr = true;
        self
    }

    /// Slows the SPI clock, for long wires. It runs at 62.5 MHz divided by the smallest whole
    /// number that keeps it within `hertz`.
    pub const fn spi_limit(mut self, hertz: u32) -> Self {
        assert!(
            1_000_000 <= hertz && hertz <= RATED_SPI_HZ,
            "the SPI clock must be from 1 MHz to 62.5 MHz"
        );
        self.spi_hz = hertz;
        self
    }

    /// Adds a button that connects GPIO `pin` to ground while it is held.
    pub const fn button(mut self, button: Button, pin: u8) -> Self {
        assert!(
            self.button_pins[button as usize].is_none(),
            "that button already has a pin"
        );
        self.button_pins[button as usize] = Some(pin);
        self.take(Some(pin))
    }

    /// The size of the picture, in pixels.
    pub const fn size(&self) -> Size {
        self.size
    }

    /// Which SPI controller drives the panel: 0 or 1.
    pub(crate) const fn spi(&self) -> u8 {
        spi_of(self.pins.clock)
    }

    const fn take(mut self, pin: Option<u8>) -> Self {
        if let Some(pin) = pin {
            assert!(pin < 30, "a Pico 2 has GPIO 0 to 29");
            assert!(
                self.taken_pins & 1 << pin == 0,
                "a pin has two jobs (GPIO 0 is the UART and 25 the LED)"
            );
            self.taken_pins |= 1 << pin;
        }
        self
    }
}

/// The two SPI controllers take turns, eight pins at a time.
const fn spi_of(pin: u8) -> u8 {
    pin / 8 % 2
}

const fn turned_memory(rotation: PanelRotation) -> Size {
    match rotation {
        PanelRotation::Deg0 | PanelRotation::Deg180 => PANEL_MEMORY,
        PanelRotation::Deg90 | PanelRotation::Deg270 => {
            Size::new(PANEL_MEMORY.height, PANEL_MEMORY.width)
        }
    }
}
