//! Everything that the cores can reach: memory, the peripherals, and the wires out of the chip.

use tumblebox_uf2::FLASH_START;

use super::flash::Flash;
use super::gpio::Gpio;
use super::i2c::I2c;
use super::spi::Spi;
use super::timer::Timer;
use super::uart::Uart;
use super::watchdog::Watchdog;
use super::{CYCLES_PER_MICRO, core_bus::CoreState};
use crate::{Panel, Sensors, Wiring};

/// The address of the first byte of RAM.
pub const RAM_START: u32 = 0x2000_0000;
const RAM_BYTES: usize = 520 * 1024;

/// What a restart puts back as it was at power-up.
pub struct Peripherals {
    pub gpio: Gpio,
    pub spi: Spi,
    pub i2c: I2c,
    pub uart: Uart,
    pub(super) timer: Timer,
    /// Channel 0's source, destination and count.
    pub(super) dma: [u32; 3],
    pub(super) clock_control: u32,
    /// SYSCFG's AUXCTRL.
    pub(super) auxiliary_control: u32,
}

impl Peripherals {
    fn new() -> Self {
        Self {
            gpio: Gpio::new(),
            spi: Spi::default(),
            i2c: I2c::new(),
            uart: Uart::default(),
            timer: Timer::default(),
            dma: [0; 3],
            clock_control: 0,
            auxiliary_control: 0,
        }
    }
}

/// Everything but the cores.
pub struct Bus {
    pub emulator: rp2350_emu::Bus,
    pub peripherals: Peripherals,
    pub watchdog: Watchdog,
    pub ram: Vec<u8>,
    image: Vec<u8>,
    pub flash: Flash,
    /// The time of the core that is running.
    pub now: u64,
    /// Added to the timer's count, in microseconds.
    pub timer_head_start: u64,
    pub wiring: &'static Wiring,
    /// The pins whose buttons are closed.
    pub grounded: u32,
    pub panel: Panel,
    pub sensors: Sensors,
    /// Whether the I2C clock is being pulled low outside any transfer.
    pub(super) clock_pulled: bool,
    pub terminal: String,
    pub(super) core: CoreState,
    /// The address and time of the last read of a peripheral.
    pub(super) last_read: (u32, u64),
}

impl Bus {
    pub fn new(image: Vec<u8>, wiring: &'static Wiring) -> Self {
        Self {
            emulator: rp2350_emu::Bus::new(),
            peripherals: Peripherals::new(),
            watchdog: Watchdog::default(),
            // RAM holds noise at power-up.
            ram: (0..RAM_BYTES)
                .map(|index| (index * 151 + 89) as u8)
                .collect(),
            image,
            flash: Flash::new(),
            now: 0,
            timer_head_start: 0,
            wiring,
            grounded: 0,
            panel: Panel::new(wiring),
            sensors: Sensors::new(wiring.sensors.as_ref()),
            clock_pulled: false,
            terminal: String::new(),
            core: CoreState::new(),
            last_read: (0, 0),
        }
    }

    /// RAM, the watchdog's notes and everything outside the chip stay as they are.
    pub fn restart(&mut self) {
        assert!(
            self.peripherals.auxiliary_control & 1 != 0,
            "the watchdog reset the clocks while the power manager was running on them"
        );
        self.emulator = rp2350_emu::Bus::new();
        self.peripherals = Peripherals::new();
        self.flash = Flash::new();
        self.follow_pins();
    }

    /// Reads `width` bytes of RAM or flash, if there is any at `address`.
    #[inline(always)]
    pub fn peek(&self, address: u32, width: usize) -> Option<u32> {
        let within = |memory: &[u8], start| {
            let offset = address.wrapping_sub(start) as usize;
            let mut word = [0; 4];
            word[..width].copy_from_slice(memory.get(offset..offset + width)?);
            Some(u32::from_le_bytes(word))
        };
        within(&self.ram, RAM_START).or_else(|| within(&self.image, FLASH_START))
    }

    /// Reads `width` bytes on behalf of a core.
    #[inline(always)]
    pub fn read(&mut self, address: u32, width: usize, core: u8) -> u32 {
        self.flash.touch(address, self.now);
        self.peek(address, width)
            .unwrap_or_else(|| self.read_register(address, width, core))
    }

    /// Writes `width` bytes on behalf of a core.
    #[inline(always)]
    pub fn write(&mut self, address: u32, width: usize, value: u32, core: u8) {
        let offset = address.wrapping_sub(RAM_START) as usize;
        match self.ram.get_mut(offset..offset + width) {
            Some(bytes) => bytes.copy_from_slice(&value.to_le_bytes()[..width]),
            None => self.write_register(address, width, value, core),
        }
    }

    /// Whether the timer's interrupt line is high.
    pub fn timer_interrupts(&mut self) -> bool {
        self.peripherals.timer.interrupts(self.micros())
    }

    pub(super) fn micros(&self) -> u64 {
        self.now / CYCLES_PER_MICRO + self.timer_head_start
    }
}
