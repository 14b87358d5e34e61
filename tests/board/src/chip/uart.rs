//! A UART that takes real time to send each byte.

use std::collections::VecDeque;

use super::CYCLES_PER_SECOND;

const DATA: u32 = 0x00;
pub const FLAGS: u32 = 0x18;
const WHOLE_DIVISOR: u32 = 0x24;
const DIVISOR_64THS: u32 = 0x28;
const CONTROL: u32 = 0x30;

const BUSY: u32 = 1 << 3;
const FULL: u32 = 1 << 5;
const SENDING_ENABLED: u32 = 1 << 8 | 1;

/// The queue, and the byte on the wire.
const ROOM: usize = 33;

/// With the start and stop bits.
const BITS_PER_BYTE: u64 = 10;

#[derive(Default)]
pub struct Uart {
    registers: [u32; 19],
    /// Set when the UART is enabled.
    pub baud: u64,
    /// Each byte, and when it will have gone.
    queue: VecDeque<(u8, u64)>,
}

impl Uart {
    pub fn read(&self, offset: u32) -> u32 {
        match (offset, self.queue.len()) {
            (FLAGS, 0) => 0,
            (FLAGS, ROOM) => BUSY | FULL,
            (FLAGS, _) => BUSY,
            _ => self.registers[offset as usize / 4],
        }
    }

    pub fn write(
        &mut self,
        offset: u32,
        value: u32,
        now: u64,
        peripheral_hz: impl FnOnce() -> u64,
    ) {
        self.registers[offset as usize / 4] = value;
        if offset == CONTROL && value & SENDING_ENABLED == SENDING_ENABLED {
            let divisor_64ths = 64 * self.read(WHOLE_DIVISOR) + self.read(DIVISOR_64THS);
            // The UART takes 16 of its divided clocks for a bit.
            self.baud = 64 * peripheral_hz() / u64::from(divisor_64ths) / 16;
        } else if offset == DATA {
            assert!(
                self.baud > 0 && self.queue.len() < ROOM,
                "the UART is off or full"
            );
            let start = self.queue.back().map_or(now, |&(_, end)| end);
            self.queue.push_back((
                value as u8,
                start + BITS_PER_BYTE * CYCLES_PER_SECOND / self.baud,
            ));
        }
    }

    /// When the byte on the wire will have gone.
    pub fn byte_ends(&self) -> Option<u64> {
        self.queue.front().map(|&(_, end)| end)
    }

    /// Lets time pass until `now`, and hands over each byte as its last bit leaves.
    pub fn advance(&mut self, now: u64, mut deliver: impl FnMut(u8)) {
        while let Some(&(byte, end)) = self.queue.front()
            && end <= now
        {
            self.queue.pop_front();
            deliver(byte);
        }
    }
}
