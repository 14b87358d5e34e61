//! Everything that the cores can reach: memory, the peripherals, and the wires out of the chip.

use tumblebox_uf2::FLASH_START;

use super::flash_cache::FlashCache;
use super::gpio::{Gpio, PinSetup};
use super::spi::Spi;
use super::timer::Timer;
use super::uart::Uart;
use super::watchdog::Watchdog;
use super::{CYCLES_PER_MICRO, core_bus::CoreState};
use crate::{Panel, Wiring};

/// The address of the first byte of RAM.
pub const RAM_START: u32 = 0x2000_0000;
const RAM_BYTES: usize = 520 * 1024;

/// What a restart puts back as it was at power-up.
pub struct Peripherals {
    pub gpio: Gpio,
    pub spi: Spi,
    pub uart: Uart,
    pub(super) timer: Timer,
    /// Channel 0's source, destination and count.
    pub(super) dma: [u32; 3],
    pub(super) clock_control: u32,
}

impl Peripherals {
    fn new() -> Self {
        Self {
            gpio: Gpio::new(),
            spi: Spi::default(),
            uart: Uart::default(),
            timer: Timer::default(),
            dma: [0; 3],
            clock_control: 0,
        }
    }
}

/// Everything but the cores.
pub struct Bus {
    pub emulator: rp2350_emu::Bus,
    pub peripherals: Peripherals,
    pub watchdog: Watchdog,
    pub ram: Vec<u8>,
    flash: Vec<u8>,
    pub flash_cache: FlashCache,
    /// The time of the core that is running.
    pub now: u64,
    /// Added to the timer's count, in microseconds.
    pub timer_head_start: u64,
    pub wiring: &'static Wiring,
    /// The pins whose buttons are closed.
    pub grounded: u32,
    pub panel: Panel,
    pub terminal: String,
    pub(super) core: CoreState,
    /// The address and time of the last read of a peripheral.
    pub(super) last_read: (u32, u64),
}

impl Bus {
    pub fn new(flash: Vec<u8>, wiring: &'static Wiring) -> Self {
        Self {
            emulator: rp2350_emu::Bus::new(),
            peripherals: Peripherals::new(),
            watchdog: Watchdog::default(),
            // RAM holds noise at power-up.
            ram: (0..RAM_BYTES)
                .map(|index| (index * 151 + 89) as u8)
                .collect(),
            flash,
            flash_cache: FlashCache::new(),
            now: 0,
            timer_head_start: 0,
            wiring,
            grounded: 0,
            panel: Panel::new(),
            terminal: String::new(),
            core: CoreState::new(),
            last_read: (0, 0),
        }
    }

    /// RAM, the watchdog's notes and everything outside the chip stay as they are.
    pub fn restart(&mut self) {
        self.emulator = rp2350_emu::Bus::new();
        self.peripherals = Peripherals::new();
        self.panel.select(false, self.now);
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
        within(&self.ram, RAM_START).or_else(|| within(&self.flash, FLASH_START))
    }

    /// Reads `width` bytes on behalf of a core.
    #[inline(always)]
    pub fn read(&mut self, address: u32, width: usize, core: u8) -> u32 {
        self.flash_cache.touch(address);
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

    /// Brings the wires up to the present. A byte goes by the pins as they are when it ends.
    pub fn advance_wires(&mut self) {
        let Self {
            peripherals: Peripherals {
                gpio, spi, uart, ..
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
            use PinSetup::{Output, Spi};
            let pins = [
                wiring.clock,
                wiring.data,
                wiring.chip_select,
                wiring.data_command,
            ];
            match pins.map(|pin| gpio.setup(pin)) {
                [Spi, Spi, Output(false), Output(false)] => panel.receive_command(byte),
                [Spi, Spi, Output(false), Output(true)] => panel.receive_data(byte),
                setups => panic!("a byte missed the panel: pins {pins:?} are {setups:?}"),
            }
        });
    }
}
