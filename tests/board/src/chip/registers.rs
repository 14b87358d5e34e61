//! The map of the registers: those of the shim's peripherals, and the emulator's own for the rest.

use super::bus::Peripherals;
use super::{Bus, PinSetup, clocks, spi, uart};

const RESETS: u32 = 0x4002_0000;
const IO_BANK0: u32 = 0x4002_8000;
const PADS_BANK0: u32 = 0x4003_8000;
const UART0: u32 = 0x4007_0000;
const SPI0: u32 = 0x4008_0000;
const SPI1: u32 = 0x4008_8000;
const TIMER0: u32 = 0x400b_0000;
const WATCHDOG: u32 = 0x400d_8000;
const DMA: u32 = 0x5000_0000;
const SIO: u32 = 0xd000_0000;

/// Each modelled peripheral, and its bit of the reset register.
const RESET_BITS: [(u32, u32); 7] = [
    (DMA, 2),
    (IO_BANK0, 6),
    (PADS_BANK0, 9),
    (SPI0, 18),
    (SPI1, 19),
    (TIMER0, 23),
    (UART0, 26),
];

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
        if width < 4 {
            // The firmware reads no register in part, so this is a stray access.
            self.emulator.atomics.set_bus_fault(core.into(), address);
            return 0;
        }
        let (block, offset) = self.locate(address);
        let micros = self.micros();
        let Peripherals {
            gpio,
            spi,
            uart,
            timer,
            clock_control,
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
            uart,
            timer,
            dma,
            clock_control,
        } = &mut self.peripherals;
        let peripheral_hz = || clocks::peripheral_hz(*clock_control, &mut self.emulator);
        // Peripherals have aliases that flip, set or clear bits; the pins' registers have neighbours.
        let modify =
            |old: u32| [value, old ^ value, old | value, old & !value][address as usize >> 12 & 3];
        let modify_pins = |old: u32| {
            [value, old | value, old & !value, old ^ value][(offset as usize / 8 + 2) % 4]
        };
        match (block, offset) {
            (IO_BANK0, _) => gpio
                .control(offset)
                .into_iter()
                .for_each(|control| *control = modify(*control)),
            (PADS_BANK0, _) => gpio
                .pad(offset)
                .into_iter()
                .for_each(|pad| *pad = modify(*pad)),
            (UART0, _) => uart.write(offset, modify(uart.read(offset)), self.now, peripheral_hz),
            (SPI0 | SPI1, _) => {
                spi.write(offset, modify(spi.read(offset)), self.now, peripheral_hz)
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
        if let Some((_, bit)) = RESET_BITS.into_iter().find(|&(base, _)| base == block) {
            assert!(
                self.emulator.read32(RESETS, 0) >> bit & 1 == 0,
                "{block:#x} is held in reset"
            );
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

    fn follow_pins(&mut self) {
        let gpio = &self.peripherals.gpio;
        let selected = gpio.setup(self.wiring.chip_select) == PinSetup::Output(false);
        self.panel.select(selected, self.now);
        if self
            .wiring
            .reset
            .is_some_and(|pin| gpio.setup(pin) == PinSetup::Output(false))
        {
            self.panel.reset();
        }
    }

    fn wired_spi(&self) -> u32 {
        [SPI0, SPI1][self.wiring.spi]
    }
}
