//! An SPI controller that takes real time to send each byte, and the DMA channel that feeds it.

use std::collections::VecDeque;

use super::CYCLES_PER_SECOND;

const FORMAT: u32 = 0x00;
const CONTROL: u32 = 0x04;
pub const DATA: u32 = 0x08;
pub const STATUS: u32 = 0x0c;
const PRESCALE: u32 = 0x10;
const DMA_CONTROL: u32 = 0x24;

/// The bits of both control registers that turn on sending.
const ENABLED: u32 = 1 << 1;

/// Eight bytes wait in the queue behind the one on the wire.
const ROOM: usize = 9;

/// A byte is 8 bits and a pause of up to 1.5. The whole pause is always charged.
const HALF_BITS_PER_BYTE: u64 = 19;

#[derive(Default)]
pub struct Spi {
    registers: [u32; 10],
    /// The rate of the clock line, set when the controller is enabled.
    pub hertz: u64,
    cycles_per_byte: u64,
    /// The first is on the wire.
    queue: VecDeque<u8>,
    /// When the byte on the wire will have gone.
    pub byte_ends: u64,
    /// The addresses that the DMA has still to read.
    dma: std::ops::Range<u32>,
}

impl Spi {
    pub fn read(&self, offset: u32) -> u32 {
        if offset != STATUS {
            return self.registers[offset as usize / 4];
        }
        let (waiting, busy) = (self.queue.len() > 1, self.is_busy());
        u32::from(!waiting) | u32::from(self.queue.len() < ROOM) << 1 | u32::from(busy) << 4
    }

    pub fn write(
        &mut self,
        offset: u32,
        value: u32,
        now: u64,
        peripheral_hz: impl FnOnce() -> u64,
    ) {
        if offset == DATA {
            return self.push(value as u8, now);
        }
        self.registers[offset as usize / 4] = value;
        if offset == CONTROL && value & ENABLED != 0 {
            let format = self.read(FORMAT);
            // The panel reads eight bits on rising edges, which is what modes 0 and 3 give.
            assert!(
                matches!(format & 0xff, 0x07 | 0xc7),
                "the panel cannot read format {format:#x}"
            );
            self.hertz = peripheral_hz() / u64::from(self.read(PRESCALE) * ((format >> 8) + 1));
            self.cycles_per_byte =
                (HALF_BITS_PER_BYTE * CYCLES_PER_SECOND).div_ceil(2 * self.hertz);
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.queue.is_empty()
    }

    /// The levels of the clock and the data line. At rest they are high and low.
    pub fn lines(&self, now: u64) -> (bool, bool) {
        let Some(byte) = self.queue.front() else {
            return (true, false);
        };
        let cycles_gone =
            self.cycles_per_byte - self.byte_ends.saturating_sub(now).min(self.cycles_per_byte);
        match cycles_gone * HALF_BITS_PER_BYTE / self.cycles_per_byte {
            half_bits @ ..16 => (half_bits % 2 == 1, byte << (half_bits / 2) & 0x80 != 0),
            _ => (true, false),
        }
    }

    /// Has the DMA copy the bytes at `addresses` into the queue, as room appears.
    pub fn start_dma(&mut self, addresses: std::ops::Range<u32>) {
        assert!(
            self.read(DMA_CONTROL) & ENABLED != 0,
            "the SPI is not set to ask the DMA for data"
        );
        assert!(self.dma.is_empty(), "the DMA was started while it was busy");
        self.dma = addresses;
    }

    /// When the DMA will have read its last byte, unless it already has.
    pub fn dma_ends(&self) -> Option<u64> {
        let after_the_next = (self.dma.len() as u64).checked_sub(1)?;
        Some(self.byte_ends + after_the_next * self.cycles_per_byte)
    }

    /// Lets time pass until `now`, and hands over each byte as its last bit leaves.
    pub fn advance(&mut self, now: u64, memory: impl Fn(u32) -> u8, mut deliver: impl FnMut(u8)) {
        loop {
            while self.queue.len() < ROOM
                && let Some(address) = self.dma.next()
            {
                self.push(memory(address), now);
            }
            if self.byte_ends > now {
                return;
            }
            let Some(byte) = self.queue.pop_front() else {
                return;
            };
            deliver(byte);
            if self.is_busy() {
                self.byte_ends += self.cycles_per_byte;
            }
        }
    }

    fn push(&mut self, byte: u8, now: u64) {
        assert!(
            self.read(CONTROL) & ENABLED != 0,
            "a byte was written to an SPI that is off"
        );
        assert!(
            self.queue.len() < ROOM,
            "a byte was written to a full SPI queue"
        );
        if !self.is_busy() {
            self.byte_ends = now + self.cycles_per_byte;
        }
        self.queue.push_back(byte);
    }
}
