//! Finding a chip on the bus, setting it up and reading it, and starting over when it falls silent.

use embedded_hal::digital::PinState;

use crate::chip::i2c::Transfer;
use crate::chip::pins::{self, Output};

/// How long a chip is held in reset, and how long it then has to start, in milliseconds.
const RESET_MILLIS: u16 = 20;
const BOOT_MILLIS: u16 = 100;

/// A chip that makes no progress for this many milliseconds is given up, and looked for afresh.
const PATIENCE_MILLIS: u16 = 100;

/// A kind of chip with eight-bit registers.
pub struct Chip {
    /// Where it may be on the bus, the likeliest first.
    pub addresses: &'static [u8],
    /// A register that tells it from other chips, and what that may hold.
    pub identity: (u8, &'static [u8]),
    /// Registers, and what to write to them.
    pub settings: &'static [(u8, u8)],
    /// The first register of a sample, and how many there are.
    pub sample: (u8, u8),
}

#[derive(Clone, Copy, PartialEq)]
enum Stage {
    InReset,
    Booting,
    Identifying,
    Setting(usize),
    Sampling,
}

/// One chip on the bus.
pub struct Device {
    chip: &'static Chip,
    reset: Option<Output>,
    /// Which of the chip's addresses is being tried, or has answered.
    address: usize,
    stage: Stage,
    millis_without_progress: u16,
}

impl Device {
    pub fn new(chip: &'static Chip, reset_pin: Option<u8>) -> Self {
        Self {
            chip,
            reset: reset_pin.map(|pin| pins::output(pin, PinState::Low)),
            address: 0,
            stage: Stage::InReset,
            millis_without_progress: 0,
        }
    }

    pub fn address(&self) -> u8 {
        self.chip.addresses[self.address]
    }

    /// Whether its last sample can still be believed.
    pub fn is_sampling(&self) -> bool {
        self.stage == Stage::Sampling
    }

    pub fn let_a_millisecond_pass(&mut self) {
        self.millis_without_progress += 1;
        let (limit, next) = match self.stage {
            Stage::InReset => (RESET_MILLIS, Stage::Booting),
            Stage::Booting => (BOOT_MILLIS, Stage::Identifying),
            _ => (PATIENCE_MILLIS, Stage::InReset),
        };
        if self.millis_without_progress >= limit {
            self.enter(next);
            if let Some(pin) = &mut self.reset {
                pins::set(pin, PinState::from(next != Stage::InReset));
            }
        }
    }

    /// What it needs of the bus next.
    pub fn next_transfer(&self) -> Option<Transfer> {
        let read = |(register, length)| Transfer::Read { register, length };
        match self.stage {
            Stage::InReset | Stage::Booting => None,
            Stage::Identifying => Some(read((self.chip.identity.0, 1))),
            Stage::Setting(index) => {
                let (register, value) = self.chip.settings[index];
                Some(Transfer::Write { register, value })
            }
            Stage::Sampling => Some(read(self.chip.sample)),
        }
    }

    /// Takes the outcome of that transfer. If it is a sample that `decode` can read, returns that.
    pub fn receive<T>(
        &mut self,
        reply: Option<&[u8]>,
        decode: impl FnOnce(&[u8]) -> Option<T>,
    ) -> Option<T> {
        match (self.stage, reply) {
            (Stage::Identifying, Some([identity])) if self.chip.identity.1.contains(identity) => {
                self.enter(Stage::Setting(0));
            }
            (Stage::Identifying, _) => {
                self.address = (self.address + 1) % self.chip.addresses.len()
            }
            (Stage::Setting(index), Some(_)) if index + 1 < self.chip.settings.len() => {
                self.enter(Stage::Setting(index + 1));
            }
            (Stage::Setting(_), Some(_)) => self.enter(Stage::Sampling),
            (Stage::Sampling, Some(bytes)) => {
                return decode(bytes).inspect(|_| self.millis_without_progress = 0);
            }
            _ => {}
        }
        None
    }

    fn enter(&mut self, stage: Stage) {
        (self.stage, self.millis_without_progress) = (stage, 0);
    }
}
