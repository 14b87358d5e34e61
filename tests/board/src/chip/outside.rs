//! What the chip's pins do to the things that are wired to them.

use super::bus::Peripherals;
use super::{Bus, PinSetup, RAM_START};

const DRIVEN_HIGH: u32 = 1 << 9;
const READS_HIGH: u32 = 1 << 17;

impl Bus {
    /// Brings the wires up to the present. A byte goes by the pins as they are when it ends.
    pub fn advance_wires(&mut self) {
        let Self {
            peripherals:
                Peripherals {
                    gpio,
                    spi,
                    i2c,
                    uart,
                    ..
                },
            wiring,
            panel,
            ram,
            ..
        } = self;
        uart.advance(self.now, |byte| {
            assert_eq!(gpio.setup(0), PinSetup::Uart, "the UART has no pin");
            self.terminal.push(byte.into());
        });
        let memory = |address| ram[(address - RAM_START) as usize];
        spi.advance(self.now, memory, |byte| {
            use PinSetup::{Floating, Output, Spi};
            let pins = [
                wiring.clock,
                wiring.data,
                wiring.chip_select,
                wiring.data_command,
            ];
            match pins.map(|pin| gpio.setup(pin)) {
                [Spi, Spi, Output(false), Output(false)] => panel.receive_command(byte),
                [Spi, Spi, Output(false), Output(true)] => panel.receive_data(byte),
                // The firmware has let go of a shorted pin.
                setups if setups.contains(&Floating) => panel.lose_byte(),
                setups => panic!("a byte missed the panel: pins {pins:?} are {setups:?}"),
            }
        });
        if let Some(wires) = wiring.sensors.as_ref().filter(|_| i2c.is_busy()) {
            let setups = [wires.data, wires.clock].map(|pin| gpio.setup(pin));
            assert_eq!(setups, [PinSetup::I2c; 2], "the I2C lacks its pins");
            i2c.advance(self.now, &mut self.sensors);
        }
    }

    /// Call it whenever a pin may have changed.
    pub(super) fn follow_pins(&mut self) {
        let gpio = &self.peripherals.gpio;
        let is_low = |pin| gpio.setup(pin) == PinSetup::Output(false);
        self.panel.select(is_low(self.wiring.chip_select), self.now);
        if self.wiring.reset.is_some_and(is_low) {
            self.panel.reset();
        }
        let Some(wires) = &self.wiring.sensors else {
            return;
        };
        let was_pulled = std::mem::replace(&mut self.clock_pulled, is_low(wires.clock));
        if was_pulled && !self.clock_pulled {
            self.sensors.pulse_clock();
        }
        if let (Some(pin), Some(touch)) = (wires.touch_reset, &mut self.sensors.touch) {
            touch.follow_reset(gpio.setup(pin) == PinSetup::Output(true), self.now);
        }
    }

    /// Whether the chip is driving a pin high at this moment.
    pub fn drives_high(&self, pin: usize) -> bool {
        let (clock, data) = self.peripherals.spi.lines(self.now);
        match self.peripherals.gpio.setup(pin) {
            PinSetup::Output(high) => high,
            PinSetup::Spi if pin == self.wiring.clock => clock,
            PinSetup::Spi => data,
            _ => false,
        }
    }

    /// A pin's status register.
    pub(super) fn pin_status(&self, pin: usize) -> u32 {
        let driven_high = self.drives_high(pin);
        let pulled_up = self.peripherals.gpio.setup(pin) == PinSetup::PulledUp;
        let reads_high = (driven_high || pulled_up) && self.grounded >> pin & 1 == 0;
        (u32::from(driven_high) * DRIVEN_HIGH) | (u32::from(reads_high) * READS_HIGH)
    }
}
