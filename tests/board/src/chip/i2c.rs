//! An I2C controller as a master, which takes real time over each byte.

use std::collections::VecDeque;

use super::CYCLES_PER_SECOND;
use crate::sensors::Sensors;

const CONTROL: u32 = 0x00;
const TARGET: u32 = 0x04;
const DATA: u32 = 0x10;
const CLOCK_HIGH: u32 = 0x1c;
const CLOCK_LOW: u32 = 0x20;
const EVENTS: u32 = 0x34;
const CLEAR_EVENTS: u32 = 0x40;
const ENABLE: u32 = 0x6c;
const BYTES_RECEIVED: u32 = 0x78;
const DATA_HOLD: u32 = 0x7c;
const LONGEST_SPIKE: u32 = 0xa0;

/// A master in fast mode, with repeated starts.
const CONTROL_AT_RESET: u32 = 0x65;

const READ: u32 = 1 << 8;
const STOP: u32 = 1 << 9;

const ABORTED: u32 = 1 << 6;
const STOPPED: u32 = 1 << 9;

const QUEUE: usize = 16;

/// With the acknowledgement.
const BITS_PER_BYTE: u64 = 9;

/// The shortest low and high of the clock in fast mode, in cycles: 1.3 µs and 0.6 µs.
const SHORTEST_LOW_AND_HIGH: [u32; 2] = [195, 90];

pub struct I2c {
    registers: [u32; 41],
    commands: VecDeque<u32>,
    received: VecDeque<u8>,
    /// Whether the transfer in progress is reading, if there is one.
    reading: Option<bool>,
    /// When the next command's time on the wires begins.
    next_begins: u64,
}

impl I2c {
    pub fn new() -> Self {
        let mut registers = [0; 41];
        registers[CONTROL as usize / 4] = CONTROL_AT_RESET;
        Self {
            registers,
            commands: VecDeque::new(),
            received: VecDeque::new(),
            reading: None,
            next_begins: 0,
        }
    }

    /// The rate of the clock line.
    pub fn hertz(&self) -> u64 {
        CYCLES_PER_SECOND / u64::from(self.low_and_high().iter().sum::<u32>())
    }

    pub fn read(&mut self, offset: u32) -> u32 {
        match offset {
            DATA => (self.received.pop_front().map(u32::from)).expect("a byte to have arrived"),
            BYTES_RECEIVED => self.received.len() as u32,
            CLEAR_EVENTS => u32::from(std::mem::take(self.register(EVENTS)) != 0),
            EVENTS => *self.register(EVENTS),
            _ => panic!("reading the I2C register {offset:#x} is not modelled"),
        }
    }

    pub fn write(&mut self, offset: u32, value: u32, now: u64) {
        let enabled = *self.register(ENABLE) & 1 != 0;
        match offset {
            DATA => self.queue(value, enabled, now),
            ENABLE => {
                assert!(
                    self.reading.is_none(),
                    "the I2C was switched in mid-transfer"
                );
                self.commands.clear();
                self.received.clear();
                *self.register(ENABLE) = value;
            }
            TARGET | CLOCK_HIGH | CLOCK_LOW | DATA_HOLD | LONGEST_SPIKE => {
                assert!(
                    !enabled,
                    "I2C register {offset:#x} ignores writes while it is on"
                );
                *self.register(offset) = value;
            }
            _ => panic!("writing the I2C register {offset:#x} is not modelled"),
        }
    }

    pub fn is_busy(&self) -> bool {
        !self.commands.is_empty()
    }

    /// Lets time pass until `now`. Nothing moves while a chip holds a line low.
    pub fn advance(&mut self, now: u64, chips: &mut Sensors) {
        while let Some(&command) = self.commands.front() {
            if chips.hold_the_bus() {
                self.next_begins = now;
                return;
            }
            // A change of direction begins with a start and the address.
            let turns = self.reading != Some(command & READ != 0);
            let bits = BITS_PER_BYTE + u64::from(turns) * (1 + BITS_PER_BYTE);
            let end = self.next_begins + bits * CYCLES_PER_SECOND / self.hertz();
            if end > now {
                return;
            }
            self.next_begins = end;
            self.commands.pop_front();
            self.carry_out(command, turns, end, chips);
        }
    }

    fn carry_out(&mut self, command: u32, turns: bool, now: u64, chips: &mut Sensors) {
        let (address, reading) = (*self.register(TARGET) as u8, command & READ != 0);
        self.reading = Some(reading);
        if turns && !chips.address(address, reading, now) {
            self.commands.clear();
            self.received.clear();
            *self.register(EVENTS) |= ABORTED;
            return self.stop();
        }
        if reading {
            assert!(
                self.received.len() < QUEUE,
                "the I2C's received bytes overflowed"
            );
            self.received.push_back(chips.read(now));
        } else {
            chips.write(command as u8, now);
        }
        if command & STOP != 0 {
            self.stop();
        }
    }

    fn stop(&mut self) {
        self.reading = None;
        *self.register(EVENTS) |= STOPPED;
    }

    fn queue(&mut self, command: u32, enabled: bool, now: u64) {
        assert!(
            enabled && self.commands.len() < QUEUE,
            "the I2C is off or full"
        );
        let [low, high] = self.low_and_high();
        let [least_low, least_high] = SHORTEST_LOW_AND_HIGH;
        assert!(
            low >= least_low && high >= least_high,
            "the I2C clock is too fast"
        );
        // After an abort the queue stays empty until the event is cleared.
        if *self.register(EVENTS) & ABORTED == 0 {
            if self.commands.is_empty() {
                self.next_begins = now;
            }
            self.commands.push_back(command);
        }
    }

    /// In cycles, with those that the controller adds to each count.
    fn low_and_high(&self) -> [u32; 2] {
        let [low, high, spike] = [CLOCK_LOW, CLOCK_HIGH, LONGEST_SPIKE]
            .map(|offset| self.registers[offset as usize / 4]);
        [low + 1, high + spike + 7]
    }

    fn register(&mut self, offset: u32) -> &mut u32 {
        &mut self.registers[offset as usize / 4]
    }
}
