//! The pins: what each is connected to inside the chip, and the level on it.

const PINS: usize = 48;

const FUNCTION_SIO: u32 = 5;
const NO_FUNCTION: u32 = 0x1f;

/// The fields of the function register that overrule the function.
const FORCED_LOW: u32 = 3 << 14 | 2 << 12;
const NOT_DRIVEN: u32 = 2 << 14;

const PAD_AT_RESET: u32 = 0x116;
const PULL_UP: u32 = 1 << 3;
const PULL_DOWN: u32 = 1 << 2;
const INPUT_ENABLED: u32 = 1 << 6;
const OUTPUT_DISABLED: u32 = 1 << 7;
const ISOLATED: u32 = 1 << 8;

/// The job that a pin has been given.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum PinSetup {
    /// Not connected to anything, as after reset.
    Unused,
    /// Driven by its SPI controller.
    Spi,
    /// Driven by its UART.
    Uart,
    /// Pulled up, and pulled low by its I2C controller.
    I2c,
    /// It has a job, but has been told to drive nothing.
    Floating,
    /// Driven by the program, high or low.
    Output(bool),
    /// Read by the program, and high unless something grounds it.
    PulledUp,
    /// Anything else.
    Other,
}

pub struct Gpio {
    controls: [u32; PINS],
    pads: [u32; PINS],
    /// The levels that the program drives, a bit for each pin.
    pub levels: u32,
    /// The pins that the program drives.
    pub driven: u32,
}

impl Gpio {
    pub fn new() -> Self {
        Self {
            controls: [NO_FUNCTION; PINS],
            pads: [PAD_AT_RESET; PINS],
            levels: 0,
            driven: 0,
        }
    }

    /// The function register at an offset into IO_BANK0.
    pub fn control(&mut self, offset: u32) -> Option<&mut u32> {
        self.controls
            .get_mut(offset as usize / 8)
            .filter(|_| offset % 8 == 4)
    }

    /// The pad register at an offset into PADS_BANK0.
    pub fn pad(&mut self, offset: u32) -> Option<&mut u32> {
        self.pads.get_mut((offset as usize / 4).checked_sub(1)?)
    }

    pub fn setup(&self, pin: usize) -> PinSetup {
        let pad = self.pads[pin];
        let pulled_up = pad & (PULL_UP | PULL_DOWN | INPUT_ENABLED) == PULL_UP | INPUT_ENABLED;
        match self.controls[pin] {
            NO_FUNCTION => PinSetup::Unused,
            _ if pad & (ISOLATED | OUTPUT_DISABLED) != 0 => PinSetup::Other,
            1 => PinSetup::Spi,
            2 => PinSetup::Uart,
            3 if pulled_up => PinSetup::I2c,
            control if control & !NO_FUNCTION == FORCED_LOW => PinSetup::Output(false),
            control if control & !NO_FUNCTION == NOT_DRIVEN => PinSetup::Floating,
            FUNCTION_SIO if self.driven >> pin & 1 != 0 => {
                PinSetup::Output(self.levels >> pin & 1 != 0)
            }
            FUNCTION_SIO if pulled_up => PinSetup::PulledUp,
            _ => PinSetup::Other,
        }
    }

    /// What the program reads while the pins in `grounded` are held low from outside.
    pub fn inputs(&self, grounded: u32) -> u32 {
        let is_high =
            |&pin: &usize| matches!(self.setup(pin), PinSetup::PulledUp | PinSetup::Output(true));
        (0..32).filter(is_high).fold(0, |high, pin| high | 1 << pin) & !grounded
    }
}
