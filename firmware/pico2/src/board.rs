//! The description of a board: its pins and the facts of its panel.

use embedded_graphics::geometry::{Point, Size};

use crate::chip::UART_PIN;
use crate::chip::i2c::I2cPins;
use crate::chip::pins::GPIO_COUNT;
use crate::input::Button;
use crate::power::PowerPins;
use crate::screen::tuning::Tuning;
use crate::sensors::{Fitting, Mounting, SensorAxis};

/// The Pico 2's own green LED.
const PICO_2_LED_PIN: u8 = 25;

/// A Pico 2 sets its regulator's mode with GPIO 23, and senses its supplies with 24 and 29.
const PICO_2_SUPPLY_PINS: u32 = 1 << 23 | 1 << 24 | 1 << 29;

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

/// A Pico 2 with a panel wired to it, and perhaps buttons and a motion sensor.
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
    pub(crate) corner_radius: u32,
    pub(crate) tuning: Tuning,
    pub(crate) inverted: bool,
    pub(crate) bgr: bool,
    pub(crate) spi_hz: u32,
    pub(crate) button_pins: [Option<u8>; Button::COUNT],
    pub(crate) sensors: Option<Fitting>,
    pub(crate) power: Option<PowerPins>,
    pub(crate) led: Option<u8>,
    resting_high: &'static [u8],
    /// One bit for each GPIO that the board keeps to itself.
    supply_pins: u32,
    /// One bit for each GPIO that has a job.
    taken_pins: u32,
}

impl Board {
    /// A board with no buttons yet, whose panel shows all of the ST7789's memory.
    pub const fn new(name: &'static str, pins: PanelPins, rotation: PanelRotation) -> Self {
        let mut pico_2 = Self::blank(name, pins, rotation);
        (pico_2.led, pico_2.supply_pins) = (Some(PICO_2_LED_PIN), PICO_2_SUPPLY_PINS);
        pico_2.take(pico_2.led).take_panel_pins()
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

    /// Adds a QMI8658 motion sensor, at either of its addresses, for [`Handheld::tilt`].
    ///
    /// `data` (SDA) is an even GPIO and `clock` (SCL) an odd one of the same I2C controller, as an
    /// even pin and the next always are. `right` and `up` are the sensor's axes that point to the
    /// right of the picture and to its top.
    ///
    /// [`Handheld::tilt`]: crate::Handheld::tilt
    pub const fn tilt_sensor(
        mut self,
        data: u8,
        clock: u8,
        right: SensorAxis,
        up: SensorAxis,
    ) -> Self {
        assert!(self.sensors.is_none(), "the board already has a sensor");
        assert!(data.is_multiple_of(2), "that pin cannot carry I2C data");
        assert!(clock % 2 == 1, "that pin cannot be an I2C clock");
        assert!(
            I2cPins::controller_of(data) == I2cPins::controller_of(clock),
            "the data and clock pins belong to different I2C controllers"
        );
        self.sensors = Some(Fitting {
            pins: I2cPins { data, clock },
            mounting: Mounting::new(right, up),
            touch_reset: None,
        });
        self.take(Some(data)).take(Some(clock))
    }

    /// The size of the picture, in pixels.
    pub const fn size(&self) -> Size {
        self.size
    }
}

/// What only the boards in [`boards`](crate::boards) have.
impl Board {
    /// As [`Self::new`], for an RP2350 that is not on a Pico 2.
    pub(crate) const fn on_bare_chip(
        name: &'static str,
        pins: PanelPins,
        rotation: PanelRotation,
    ) -> Self {
        Self::blank(name, pins, rotation).take_panel_pins()
    }

    pub(crate) const fn tuned(mut self, tuning: Tuning) -> Self {
        self.tuning = tuning;
        self
    }

    /// `radius` is in pixels.
    pub(crate) const fn rounded_corners(mut self, radius: u32) -> Self {
        self.corner_radius = radius;
        self
    }

    /// Pins to pull up, unless they are given a job. The chip starts with every pin pulled down.
    pub(crate) const fn resting_high(mut self, pins: &'static [u8]) -> Self {
        self.resting_high = pins;
        self
    }

    /// Adds a CST816, on the motion sensor's bus.
    pub(crate) const fn touch_screen(mut self, reset_pin: u8) -> Self {
        assert!(
            matches!(self.rotation, PanelRotation::Deg0),
            "touches are not turned with the picture"
        );
        let fitting = self.sensors.as_mut().expect("the sensor comes first");
        fitting.touch_reset = Some(reset_pin);
        self.take(Some(reset_pin))
    }

    pub(crate) const fn power_key(mut self, pins: PowerPins) -> Self {
        self.power = Some(pins);
        self.take(Some(pins.key)).take(Some(pins.latch))
    }
}

impl Board {
    /// How far from every edge a rectangle must keep to clear the corners: 1 − 1/√2 of their radius.
    pub(crate) fn inset(&self) -> i32 {
        (3 * self.corner_radius).div_ceil(10) as i32
    }

    /// Those of [`Self::resting_high`] that have no job.
    pub(crate) fn pins_to_pull_up(&self) -> impl Iterator<Item = u8> {
        let pins = self.resting_high.iter().copied();
        pins.filter(|pin| self.taken_pins & 1 << pin == 0)
    }

    /// Which SPI controller drives the panel: 0 or 1.
    pub(crate) const fn spi(&self) -> u8 {
        spi_of(self.pins.clock)
    }

    const fn blank(name: &'static str, pins: PanelPins, rotation: PanelRotation) -> Self {
        Self {
            name,
            pins,
            rotation,
            size: turned_memory(rotation),
            offset: Point::zero(),
            corner_radius: 0,
            tuning: Tuning::NONE,
            inverted: false,
            bgr: false,
            spi_hz: RATED_SPI_HZ,
            button_pins: [None; Button::COUNT],
            sensors: None,
            power: None,
            led: None,
            resting_high: &[],
            supply_pins: 0,
            taken_pins: 1 << UART_PIN,
        }
    }

    const fn take_panel_pins(self) -> Self {
        let pins = self.pins;
        assert!(pins.clock % 4 == 2, "that pin cannot be an SPI clock");
        assert!(pins.data % 4 == 3, "that pin cannot carry SPI data out");
        assert!(
            spi_of(pins.clock) == spi_of(pins.data),
            "the clock and data pins belong to different SPI controllers"
        );
        self.take(Some(pins.clock))
            .take(Some(pins.data))
            .take(Some(pins.data_command))
            .take(pins.chip_select)
            .take(pins.reset)
            .take(pins.backlight)
    }

    const fn take(mut self, pin: Option<u8>) -> Self {
        if let Some(pin) = pin {
            assert!((pin as usize) < GPIO_COUNT, "a Pico 2 has GPIO 0 to 29");
            assert!(
                self.supply_pins & 1 << pin == 0,
                "a Pico 2 uses GPIO 23, 24 and 29 itself"
            );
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
