//! The map of the registers: those of the shim's peripherals, and the emulator's own for the rest.

use tumblebox_uf2::FLASH_START;

use super::bus::{Peripherals, RAM_START};
use super::i2c::I2c;
use super::{Bus, clocks, flash, spi, uart};

const SYSTEM_CONFIGURATION: u32 = 0x4000_8000;
const RESETS: u32 = 0x4002_0000;
const IO_BANK0: u32 = 0x4002_8000;
const PADS_BANK0: u32 = 0x4003_8000;
const UART0: u32 = 0x4007_0000;
const SPI0: u32 = 0x4008_0000;
const SPI1: u32 = 0x4008_8000;
const I2C0: u32 = 0x4009_0000;
const I2C1: u32 = 0x4009_8000;
const TIMER0: u32 = 0x400b_0000;
const FLASH_INTERFACE: u32 = 0x400d_0000;
const WATCHDOG: u32 = 0x400d_8000;
const DMA: u32 = 0x5000_0000;
const SIO: u32 = 0xd000_0000;

/// Each modelled peripheral, and its bit of the reset register.
const RESET_BITS: [(u32, u32); 10] = [
    (DMA, 2),
    (I2C0, 4),
    (I2C1, 5),
    (IO_BANK0, 6),
    (PADS_BANK0, 9),
    (SPI0, 18),
    (SPI1, 19),
    (SYSTEM_CONFIGURATION, 20),
    (TIMER0, 23),
    (UART0, 26),
];

const AUXILIARY_CONTROL: u32 = 0x14;

const DMA_TRIGGER: u32 = 0x0c;
const DMA_BUSY: u32 = 1 << 26;

const GPIO_IN: u32 = 0x04;
const GPIO_OUT: u32 = 0x10;
const GPIO_ENABLE: u32 = 0x30;
const GPIO_END: u32 = 0x50;

/// The slow peripheral bus adds about this many cycles to an access.
const PERIPHERAL_WAIT: u32 = 3;

/// A register read again within this many cycles is being waited for in a loop.
const SPIN_CYCLES: u64 = 16;

impl Bus {
    #[inline(never)]
    pub(super) fn read_register(&mut self, address: u32, width: usize, core: u8) -> u32 {
        if let Some(value) = self.read_uncached_flash(address, width) {
            return value;
        }
        if width < 4 {
            // The firmware reads no register in part, so this is a stray access.
            self.emulator.atomics.set_bus_fault(core.into(), address);
            return 0;
        }
        let (block, offset) = self.locate(address);
        if block == IO_BANK0 && offset % 8 == 0 {
            return self.pin_status(offset as usize / 8);
        }
        let micros = self.micros();
        let Peripherals {
            gpio,
            spi,
            i2c,
            uart,
            timer,
            clock_control,
            auxiliary_control,
            ..
        } = &mut self.peripherals;
        let (value, changes_at) = match (block, offset) {
            (IO_BANK0, _) => (gpio.control(offset).map_or(0, |control| *control), None),
            (PADS_BANK0, _) => (gpio.pad(offset).map_or(0, |pad| *pad), None),
            (UART0, _) => (
                uart.read(offset),
                uart.byte_ends().filter(|_| offset == uart::FLAGS),
            ),
            (SPI0 | SPI1, _) => (
                spi.read(offset),
                (offset == spi::STATUS).then_some(spi.byte_ends),
            ),
            (DMA, DMA_TRIGGER) => (spi.dma_ends().map_or(0, |_| DMA_BUSY), spi.dma_ends()),
            (I2C0 | I2C1, _) => (i2c.read(offset), None),
            (FLASH_INTERFACE, _) => (*self.flash.register(offset), None),
            (SYSTEM_CONFIGURATION, AUXILIARY_CONTROL) => (*auxiliary_control, None),
            (TIMER0, _) => (timer.read(offset, micros), None),
            (clocks::SYSTEM_PLL | clocks::USB_PLL, 0) => {
                (clocks::pll_status(&mut self.emulator, block), None)
            }
            (clocks::CLOCKS, clocks::PERIPHERAL_CONTROL) => (*clock_control, None),
            (WATCHDOG, _) => (self.watchdog.read(offset), None),
            (SIO, GPIO_IN) => (gpio.inputs(self.grounded), None),
            (SIO, GPIO_OUT) => (gpio.levels, None),
            (SIO, GPIO_ENABLE) => (gpio.driven, None),
            (DMA, _) => panic!("reading {address:#x} is not modelled"),
            _ => (self.emulator.read32(address, core), None),
        };
        self.skip_spinning(address, changes_at);
        value
    }

    fn read_uncached_flash(&mut self, address: u32, width: usize) -> Option<u32> {
        let offset = address.checked_sub(flash::UNCACHED_START)?;
        let value = self
            .peek(FLASH_START + offset, width)
            .filter(|_| address < RAM_START)?;
        self.flash.read_uncached(address, self.now);
        Some(value)
    }

    /// Spares the host a loop that waits for a register, by letting one turn of it take as long.
    fn skip_spinning(&mut self, address: u32, changes_at: Option<u64>) {
        let (last_address, last_time) = std::mem::replace(&mut self.last_read, (address, self.now));
        let spinning = address == last_address && self.now.abs_diff(last_time) <= SPIN_CYCLES;
        if let Some(changes_at) = changes_at.filter(|_| spinning) {
            self.core.wait_cycles += changes_at.saturating_sub(self.now + SPIN_CYCLES / 2) as u32;
        }
    }

    #[inline(never)]
    pub(super) fn write_register(&mut self, address: u32, width: usize, value: u32, core: u8) {
        assert!(
            width == 4,
            "a write of {width} bytes at {address:#x} is not modelled"
        );
        let (block, offset) = self.locate(address);
        let micros = self.micros();
        let Peripherals {
            gpio,
            spi,
            i2c,
            uart,
            timer,
            dma,
            clock_control,
            auxiliary_control,
        } = &mut self.peripherals;
        let peripheral_hz = || clocks::peripheral_hz(*clock_control, &mut self.emulator);
        // Peripherals have aliases that flip, set or clear bits; the pins' registers have neighbours.
        let modify =
            |old: u32| [value, old ^ value, old | value, old & !value][address as usize >> 12 & 3];
        let modify_pins = |old: u32| {
            [value, old | value, old & !value, old ^ value][(offset as usize / 8 + 2) % 4]
        };
        match (block, offset) {
            (IO_BANK0, _) => {
                if let Some(control) = gpio.control(offset) {
                    *control = modify(*control);
                }
                self.follow_pins();
            }
            (PADS_BANK0, _) => gpio
                .pad(offset)
                .into_iter()
                .for_each(|pad| *pad = modify(*pad)),
            (UART0, _) => uart.write(offset, modify(uart.read(offset)), self.now, peripheral_hz),
            (SPI0 | SPI1, _) => {
                spi.write(offset, modify(spi.read(offset)), self.now, peripheral_hz)
            }
            (I2C0 | I2C1, _) => i2c.write(offset, value, self.now),
            (FLASH_INTERFACE, _) => *self.flash.register(offset) = value,
            (SYSTEM_CONFIGURATION, AUXILIARY_CONTROL) => {
                *auxiliary_control = modify(*auxiliary_control)
            }
            (RESETS, 0) => {
                self.emulator.write32(address, value, core);
                if self
                    .wired_i2c()
                    .is_some_and(|block| self.is_held_in_reset(block))
                {
                    self.peripherals.i2c = I2c::new();
                }
            }
            (TIMER0, _) => timer.write(offset, modify(timer.read(offset, micros)), micros),
            (DMA, DMA_TRIGGER) => self.start_dma(value),
            (DMA, ..DMA_TRIGGER) => dma[offset as usize / 4] = value,
            (clocks::CLOCKS, clocks::PERIPHERAL_CONTROL) => *clock_control = modify(*clock_control),
            (WATCHDOG, _) => {
                self.watchdog
                    .write(offset, modify(self.watchdog.read(offset)), self.now)
            }
            (SIO, GPIO_OUT..GPIO_END) if offset % 8 == 0 => {
                let pins = if offset < GPIO_ENABLE {
                    &mut gpio.levels
                } else {
                    &mut gpio.driven
                };
                *pins = modify_pins(*pins);
                self.follow_pins();
            }
            (DMA, _) => panic!("writing {address:#x} is not modelled"),
            _ => self.emulator.write32(address, value, core),
        }
    }

    /// Does what every access to a register needs, and splits its address into block and offset.
    fn locate(&mut self, address: u32) -> (u32, u32) {
        let block = address & !0x3fff;
        assert!(!self.is_held_in_reset(block), "{block:#x} is held in reset");
        if matches!(block, I2C0 | I2C1) {
            assert_eq!(Some(block), self.wired_i2c(), "no sensor is on that I2C");
        }
        if matches!(block, SPI0 | SPI1) {
            assert_eq!(
                block,
                self.wired_spi(),
                "the panel is on the other SPI controller"
            );
        }
        if block < DMA {
            self.core.wait_cycles += PERIPHERAL_WAIT;
        }
        self.emulator.reset_extra_wait_states();
        self.advance_wires();
        (block, address & 0xfff)
    }

    /// Only one kind of transfer is modelled: bytes from RAM to the panel's SPI, at its pace.
    fn start_dma(&mut self, control: u32) {
        const ENABLED_AND_STEPPING_THROUGH_BYTES: u32 = 1 << 4 | 1;
        let paced_by_spi = (24 + 2 * self.wiring.spi as u32) << 17;
        let [source, destination, count] = self.peripherals.dma;
        assert_eq!(
            control,
            ENABLED_AND_STEPPING_THROUGH_BYTES | paced_by_spi,
            "DMA control"
        );
        assert_eq!(destination, self.wired_spi() + spi::DATA, "DMA destination");
        self.peripherals.spi.start_dma(source..source + count);
        self.advance_wires();
    }

    fn is_held_in_reset(&mut self, block: u32) -> bool {
        let bit = RESET_BITS.into_iter().find(|&(base, _)| base == block);
        bit.is_some_and(|(_, bit)| self.emulator.read32(RESETS, 0) >> bit & 1 != 0)
    }

    fn wired_i2c(&self) -> Option<u32> {
        Some([I2C0, I2C1][self.wiring.sensors.as_ref()?.i2c])
    }

    fn wired_spi(&self) -> u32 {
        [SPI0, SPI1][self.wiring.spi]
    }
}
