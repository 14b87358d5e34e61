//! An I2C controller that is never waited for: a transfer is begun, and looked in on later.
//!
//! The HAL's driver, and the sensor crates that would sit on it, wait for the bus with no time limit.
//! Here a whole transfer fits in the controller's queues, so a dead bus costs the cores nothing.

#![expect(
    unsafe_code,
    reason = "starting the controller means writing raw register fields"
)]

use core::task::Poll;

use heapless::Vec;
use rp235x_hal::pac::{self, i2c0::RegisterBlock};

use super::clocks::SYSTEM_HZ;
use super::pins::{self, Override};

/// The queue holds sixteen commands, and one of them names the register.
const LONGEST_READ: usize = 15;

/// One period of the clock line at 400 kHz, in cycles. The controller adds a few of its own.
const PERIOD: u32 = SYSTEM_HZ / 400_000;
/// Fast mode asks for 1.3 µs low and 0.6 µs high.
const LOW: u32 = PERIOD * 3 / 5;
/// How long data stays after the clock has fallen: 300 ns.
const DATA_HOLD: u32 = SYSTEM_HZ / 1_000_000 * 3 / 10 + 1;
/// Spikes of up to 50 ns are ignored.
const LONGEST_SPIKE: u32 = SYSTEM_HZ.div_ceil(20_000_000);

/// Flags of a command, beside its byte.
const READ: u32 = 1 << 8;
const STOP: u32 = 1 << 9;

/// The longest transfer takes half a millisecond, unless a chip holds a line low.
const LONGEST_TRANSFER_MILLIS: u8 = 3;

/// A chip that was cut off in the middle of a byte lets go of the data line within nine clock pulses.
const FREEING_EDGES: u8 = 2 * 9;

/// The GPIO numbers of a bus.
#[derive(Clone, Copy, Debug)]
pub struct I2cPins {
    pub data: u8,
    pub clock: u8,
}

impl I2cPins {
    /// The two controllers take turns, two pins at a time.
    pub const fn controller_of(pin: u8) -> u8 {
        pin / 2 % 2
    }
}

pub enum Transfer {
    Read { register: u8, length: u8 },
    Write { register: u8, value: u8 },
}

/// What a transfer read, which for a write is nothing.
pub type Reply = Vec<u8, LONGEST_READ>;

#[derive(Clone, Copy, PartialEq)]
enum State {
    Idle,
    Transferring { millis: u8 },
    Freeing { edges_left: u8 },
}

enum Controller {
    Zero(pac::I2C0),
    One(pac::I2C1),
}

pub struct I2c {
    controller: Controller,
    resets: pac::RESETS,
    clock_pin: u8,
    state: State,
}

impl I2c {
    /// Begins by freeing the bus, since a restart may have come in the middle of a transfer.
    pub fn start(
        wires: I2cPins,
        (i2c0, i2c1): (pac::I2C0, pac::I2C1),
        resets: pac::RESETS,
    ) -> Self {
        let mut bus = Self {
            controller: match I2cPins::controller_of(wires.data) {
                0 => Controller::Zero(i2c0),
                _ => Controller::One(i2c1),
            },
            resets,
            clock_pin: wires.clock,
            state: State::Idle,
        };
        bus.start_over();
        pins::connect_to_i2c(wires.data);
        pins::connect_to_i2c(wires.clock);
        bus
    }

    pub fn is_idle(&self) -> bool {
        self.state == State::Idle
    }

    /// Begins a transfer on an idle bus.
    pub fn begin(&mut self, address: u8, transfer: Transfer) {
        let registers = self.registers();
        // The address can change only while the controller is off.
        registers.ic_enable().write(|w| w.enable().disabled());
        // SAFETY: any seven bits are an address.
        registers
            .ic_tar()
            .write(|w| unsafe { w.bits(address.into()) });
        registers.ic_enable().write(|w| w.enable().enabled());
        registers.ic_clr_intr().read();

        // SAFETY: each is a byte and the flags above, and there are no more than the queue holds.
        let queue = |command| unsafe { registers.ic_data_cmd().write(|w| w.bits(command)) };
        match transfer {
            Transfer::Write { register, value } => {
                queue(register.into());
                queue(u32::from(value) | STOP);
            }
            Transfer::Read { register, length } => {
                queue(register.into());
                (1..length).for_each(|_| queue(READ));
                queue(READ | STOP);
            }
        }
        self.state = State::Transferring { millis: 0 };
    }

    /// Call it every millisecond. It is ready once for each transfer, with `None` if that failed.
    pub fn poll(&mut self) -> Poll<Option<Reply>> {
        match self.state {
            State::Idle => Poll::Pending,
            State::Transferring { millis } => self.poll_transfer(millis + 1),
            State::Freeing { edges_left } => {
                self.pulse_clock(edges_left - 1);
                Poll::Pending
            }
        }
    }

    fn poll_transfer(&mut self, millis: u8) -> Poll<Option<Reply>> {
        let registers = self.registers();
        let events = registers.ic_raw_intr_stat().read();
        if events.stop_det().bit() {
            let length = registers.ic_rxflr().read().rxflr().bits();
            let bytes = (0..length).map(|_| registers.ic_data_cmd().read().dat().bits());
            let reply = (!events.tx_abrt().bit()).then(|| bytes.take(LONGEST_READ).collect());
            self.state = State::Idle;
            Poll::Ready(reply)
        } else if millis < LONGEST_TRANSFER_MILLIS {
            self.state = State::Transferring { millis };
            Poll::Pending
        } else {
            self.start_over();
            Poll::Ready(None)
        }
    }

    fn pulse_clock(&mut self, edges_left: u8) {
        let falling = edges_left % 2 == 1;
        let level = if falling {
            Override::Low
        } else {
            Override::None
        };
        pins::overrule(self.clock_pin, level);
        self.state = match edges_left {
            0 => State::Idle,
            _ => State::Freeing { edges_left },
        };
    }

    /// Resets the controller, which is the only way to end a transfer that cannot finish.
    fn start_over(&mut self) {
        let is_zero = matches!(self.controller, Controller::Zero(_));
        for held in [true, false] {
            self.resets.reset().modify(|_, w| match is_zero {
                true => w.i2c0().bit(held),
                false => w.i2c1().bit(held),
            });
        }
        let awake = |done: pac::resets::reset_done::R| match is_zero {
            true => done.i2c0().bit(),
            false => done.i2c1().bit(),
        };
        while !awake(self.resets.reset_done().read()) {}

        // It wakes as a master in fast mode, which leaves only the times to be set.
        let registers = self.registers();
        // SAFETY: all four are counts of cycles, within their fields' ranges.
        unsafe {
            registers.ic_fs_scl_lcnt().write(|w| w.bits(LOW));
            registers.ic_fs_scl_hcnt().write(|w| w.bits(PERIOD - LOW));
            registers.ic_fs_spklen().write(|w| w.bits(LONGEST_SPIKE));
            registers.ic_sda_hold().write(|w| w.bits(DATA_HOLD));
        }
        self.state = State::Freeing {
            edges_left: FREEING_EDGES,
        };
    }

    fn registers(&self) -> &RegisterBlock {
        match &self.controller {
            Controller::Zero(controller) => controller,
            Controller::One(controller) => controller,
        }
    }
}
