//! The chips on the I2C bus, and the ways in which a test can make that bus go wrong.

mod cst816;
mod qmi8658;

pub use cst816::Cst816;
pub use qmi8658::Qmi8658;

use crate::wiring::SensorWiring;

/// A chip with eight-bit registers, as the bus sees it. Times are in cycles.
trait Target {
    fn acknowledges(&mut self, address: u8, now: u64) -> bool;
    fn read(&mut self, register: u8, now: u64) -> u8;
    fn write(&mut self, register: u8, value: u8, now: u64);
    /// Whether a transfer moves on to the next register after each byte.
    fn steps(&self) -> bool;
}

/// How a chip is keeping the bus from working.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Jam {
    /// It holds the data line, in the middle of a byte, until the clock has pulsed this often.
    UntilClocked(u8),
    /// A line is shorted to ground.
    ForGood,
}

/// Whatever is on the bus. A chip that is `None` is not there.
pub struct Sensors {
    /// The motion sensor.
    pub tilt: Option<Qmi8658>,
    /// The touch controller.
    pub touch: Option<Cst816>,
    /// What is wrong with the bus.
    pub jam: Option<Jam>,
    /// The chip that is being talked to, and the register.
    address: u8,
    register: Option<u8>,
}

impl Sensors {
    pub(crate) fn new(wiring: Option<&SensorWiring>) -> Self {
        Self {
            tilt: wiring.map(|wiring| Qmi8658::new(wiring, 0)),
            touch: wiring
                .and_then(|wiring| wiring.touch_reset)
                .map(|_| Cst816::new()),
            jam: None,
            address: 0,
            register: None,
        }
    }

    pub(crate) fn hold_the_bus(&self) -> bool {
        self.jam.is_some()
    }

    /// A pulse of the clock line outside any transfer.
    pub(crate) fn pulse_clock(&mut self) {
        self.jam = match self.jam {
            Some(Jam::UntilClocked(..=1)) => None,
            Some(Jam::UntilClocked(pulses)) => Some(Jam::UntilClocked(pulses - 1)),
            other => other,
        };
    }

    /// A start and an address. Returns whether any chip acknowledges it.
    pub(crate) fn address(&mut self, address: u8, reading: bool, now: u64) -> bool {
        self.address = address;
        // The first byte written is the register.
        self.register = self.register.filter(|_| reading);
        self.addressed(now).is_some()
    }

    /// With no chip to drive it, the line reads high.
    pub(crate) fn read(&mut self, now: u64) -> u8 {
        self.access(now, |chip, register| chip.read(register, now))
            .unwrap_or(0xff)
    }

    pub(crate) fn write(&mut self, byte: u8, now: u64) {
        match self.register {
            None => self.register = Some(byte),
            Some(_) => _ = self.access(now, |chip, register| chip.write(register, byte, now)),
        }
    }

    fn access<T>(&mut self, now: u64, act: impl FnOnce(&mut dyn Target, u8) -> T) -> Option<T> {
        let register = self.register.expect("a register to have been named");
        let chip = self.addressed(now)?;
        let result = act(chip, register);
        self.register = Some(register.wrapping_add(chip.steps().into()));
        Some(result)
    }

    fn addressed(&mut self, now: u64) -> Option<&mut dyn Target> {
        let tilt = self.tilt.as_mut().map(|chip| chip as &mut dyn Target);
        let touch = self.touch.as_mut().map(|chip| chip as &mut dyn Target);
        (tilt.into_iter().chain(touch))
            .find_map(|chip| chip.acknowledges(self.address, now).then_some(chip))
    }
}
