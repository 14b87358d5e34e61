//! The wires to the panel: commands written to the SPI directly, and pixels by DMA.
//!
//! This drives the registers itself, because the HAL wants to know the SPI controller and the pins
//! as types. It never reads: what arrives overflows the receive queue, which does no harm.

#![expect(
    unsafe_code,
    reason = "starting the SPI and the DMA means writing raw register fields"
)]

use core::convert::Infallible;
use core::sync::atomic::{Ordering, fence};

use embedded_hal::digital::PinState;
use mipidsi::interface::{Interface, InterfaceKind};
use rp235x_hal::pac::{self, dma::ch::ch_ctrl_trig::TREQ_SEL_A, spi0::RegisterBlock};
use static_cell::ConstStaticCell;

use crate::Board;
use crate::board::PANEL_MEMORY;
use crate::chip::clocks::PERIPHERAL_HZ;
use crate::chip::pins::{self, Output};

/// The least that the SPI divides the peripheral clock by.
const PRESCALE: u8 = 2;

const DMA_CHANNEL: usize = 0;

const LONGEST_ROW: usize = PANEL_MEMORY.height as usize;

type Row = [u16; LONGEST_ROW];

enum Spi {
    Zero(pac::SPI0),
    One(pac::SPI1),
}

impl Spi {
    #[inline(always)]
    fn registers(&self) -> &RegisterBlock {
        match self {
            Self::Zero(spi) => spi,
            Self::One(spi) => spi,
        }
    }
}

pub struct Link {
    spi: Spi,
    dma: pac::DMA,
    data_command: Output,
    chip_select: Option<Output>,
    /// Two rows take turns: one is filled while the DMA reads the other.
    filling: &'static mut Row,
    sending: &'static mut Row,
    hertz: u32,
}

impl Link {
    /// Starts the SPI controller that the board's pins belong to, and the DMA.
    pub fn start(
        board: &Board,
        (spi0, spi1): (pac::SPI0, pac::SPI1),
        dma: pac::DMA,
        resets: &mut pac::RESETS,
    ) -> Self {
        static ROWS: ConstStaticCell<[Row; 2]> = ConstStaticCell::new([[0; LONGEST_ROW]; 2]);

        resets
            .reset()
            .modify(|_, w| w.spi0().set_bit().spi1().set_bit().dma().set_bit());
        resets
            .reset()
            .modify(|_, w| w.spi0().clear_bit().spi1().clear_bit().dma().clear_bit());
        let awake = |done: pac::resets::reset_done::R| {
            done.spi0().bit() && done.spi1().bit() && done.dma().bit()
        };
        while !awake(resets.reset_done().read()) {}

        let spi = if board.spi() == 0 {
            Spi::Zero(spi0)
        } else {
            Spi::One(spi1)
        };
        let fastest = PERIPHERAL_HZ / u32::from(PRESCALE);
        let divisor = fastest.div_ceil(board.spi_hz);
        configure(spi.registers(), divisor);

        let chip_select = board
            .pins
            .chip_select
            .map(|pin| pins::output(pin, PinState::High));
        let data_command = pins::output(board.pins.data_command, PinState::High);
        pins::connect_to_spi(board.pins.clock);
        pins::connect_to_spi(board.pins.data);
        let [filling, sending] = ROWS.take();
        Self {
            spi,
            dma,
            data_command,
            chip_select,
            filling,
            sending,
            hertz: fastest / divisor,
        }
    }

    /// The rate of the SPI clock.
    pub fn hertz(&self) -> u32 {
        self.hertz
    }

    /// Sends a command once everything before it has gone, and selects the panel if need be.
    #[inline(always)]
    pub fn command(&mut self, command: u8, arguments: &[u8]) {
        self.wait_for_wire();
        self.select(true);
        pins::set(&mut self.data_command, PinState::Low);
        self.write(&[command]);
        self.wait_for_wire();
        pins::set(&mut self.data_command, PinState::High);
        self.write(arguments);
    }

    /// Where to put the pixels that are to be sent next.
    #[inline(always)]
    pub fn next_pixels(&mut self) -> &mut [u16] {
        self.filling
    }

    /// Starts the DMA on the first `count` of [`Self::next_pixels`], and does not wait for it.
    #[inline(always)]
    pub fn send_next_pixels(&mut self, count: usize) {
        self.wait_for_dma();
        core::mem::swap(&mut self.filling, &mut self.sending);
        let pixels = &self.sending[..count];
        let pace = match self.spi {
            Spi::Zero(_) => TREQ_SEL_A::SPI0_TX,
            Spi::One(_) => TREQ_SEL_A::SPI1_TX,
        };
        // The pixels must be in RAM before the DMA is.
        fence(Ordering::SeqCst);
        let channel = self.dma.ch(DMA_CHANNEL);
        // SAFETY: the DMA reads a static row, which is not handed out again until it has finished,
        // and writes only to the data register of our own SPI controller.
        unsafe {
            channel
                .ch_read_addr()
                .write(|w| w.bits(pixels.as_ptr() as u32));
            channel
                .ch_write_addr()
                .write(|w| w.bits(self.spi.registers().sspdr().as_ptr() as u32));
            channel
                .ch_trans_count()
                .write(|w| w.bits(size_of_val(pixels) as u32));
            channel.ch_ctrl_trig().write(|w| {
                w.data_size()
                    .size_byte()
                    .incr_read()
                    .set_bit()
                    .treq_sel()
                    .variant(pace);
                // A channel that chains to itself starts no other.
                w.chain_to().bits(DMA_CHANNEL as u8).en().set_bit()
            });
        }
    }

    /// Waits until everything has gone, and deselects the panel.
    #[inline(always)]
    pub fn release(&mut self) {
        self.wait_for_wire();
        self.select(false);
    }

    #[inline(always)]
    fn select(&mut self, selected: bool) {
        if let Some(pin) = &mut self.chip_select {
            pins::set(pin, PinState::from(!selected));
        }
    }

    #[inline(always)]
    fn write(&mut self, bytes: &[u8]) {
        let spi = self.spi.registers();
        for &byte in bytes {
            while !spi.sspsr().read().tnf().bit() {}
            // SAFETY: every byte is valid data.
            spi.sspdr().write(|w| unsafe { w.data().bits(byte.into()) });
        }
    }

    #[inline(always)]
    fn wait_for_dma(&self) {
        while self.dma.ch(DMA_CHANNEL).ch_ctrl_trig().read().busy().bit() {}
    }

    /// The DMA finishes eight bytes early, when the last one enters the SPI's queue.
    #[inline(always)]
    fn wait_for_wire(&self) {
        self.wait_for_dma();
        while self.spi.registers().sspsr().read().bsy().bit() {}
    }
}

/// Eight bits at a time in SPI mode 3. The clock then rests high, which a module with no chip select
/// needs and the others accept.
fn configure(spi: &RegisterBlock, divisor: u32) {
    // SAFETY: the prescaler is even, a `Board`'s least rate keeps the divisor under 256, and a data
    // size of 7 means eight bits.
    unsafe {
        spi.sspcpsr().write(|w| w.cpsdvsr().bits(PRESCALE));
        spi.sspcr0().write(|w| {
            w.scr()
                .bits((divisor - 1) as u8)
                .dss()
                .bits(7)
                .spo()
                .set_bit()
                .sph()
                .set_bit()
        });
    }
    spi.sspdmacr().write(|w| w.txdmae().set_bit());
    spi.sspcr1().write(|w| w.sse().set_bit());
}

/// Lets mipidsi send the start-up commands.
impl Interface for Link {
    type Word = u8;
    type Error = Infallible;

    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, arguments: &[u8]) -> Result<(), Infallible> {
        self.command(command, arguments);
        Ok(())
    }

    fn send_pixels<const N: usize>(
        &mut self,
        pixels: impl IntoIterator<Item = [u8; N]>,
    ) -> Result<(), Infallible> {
        pixels.into_iter().for_each(|pixel| self.write(&pixel));
        Ok(())
    }

    fn send_repeated_pixel<const N: usize>(
        &mut self,
        pixel: [u8; N],
        count: u32,
    ) -> Result<(), Infallible> {
        self.send_pixels(core::iter::repeat_n(pixel, count as usize))
    }
}
