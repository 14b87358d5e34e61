//! A CST816T touch controller: its reset, its scans, and its habits of sleeping and resetting itself.

use embedded_graphics::prelude::Point;

use super::Target;
use crate::CYCLES_PER_SECOND;

const ADDRESS: u8 = 0x15;

const FINGER_COUNT: u8 = 0x02;
const CHIP_ID: u8 = 0xa7;
const AUTO_SLEEP_SECONDS: u8 = 0xf9;
const AUTO_RESET_SECONDS: u8 = 0xfb;
const LONG_PRESS_SECONDS: u8 = 0xfc;
const DISABLE_AUTO_SLEEP: u8 = 0xfe;

const REGISTERS_AT_RESET: [(u8, u8); 4] = [
    (CHIP_ID, 0xb5),
    (AUTO_SLEEP_SECONDS, 2),
    (AUTO_RESET_SECONDS, 5),
    (LONG_PRESS_SECONDS, 10),
];

/// The flag in the top bits of x for a finger that stays down.
const CONTACT: u8 = 0x80;

/// In cycles.
const BOOT: u64 = CYCLES_PER_SECOND / 10;
const SCAN: u64 = CYCLES_PER_SECOND / 100;

/// A touch screen over an upright panel.
pub struct Cst816 {
    /// The pixel that a finger is on. The chip notices it at its next scan.
    pub finger: Option<Point>,
    /// Whether it has stopped answering until it is reset, as this chip is known to.
    pub wedged: bool,
    /// `None` until it has been let out of reset.
    boots_at: Option<u64>,
    registers: [u8; 256],
    last_scan: u64,
    /// When the last scan that found a finger was, and the last that found none.
    last_touched: u64,
    last_untouched: u64,
}

impl Cst816 {
    pub(super) fn new() -> Self {
        Self {
            finger: None,
            wedged: false,
            boots_at: None,
            registers: [0; 256],
            last_scan: 0,
            last_touched: 0,
            last_untouched: 0,
        }
    }

    /// Follows the reset line, which is active low.
    pub(crate) fn follow_reset(&mut self, high: bool, now: u64) {
        match (high, self.boots_at) {
            (false, _) => (self.boots_at, self.wedged) = (None, false),
            (true, None) => self.boot(now),
            (true, Some(_)) => {}
        }
    }

    fn boot(&mut self, now: u64) {
        self.registers.fill(0);
        for (register, value) in REGISTERS_AT_RESET {
            self.registers[usize::from(register)] = value;
        }
        self.boots_at = Some(now + BOOT);
        [self.last_scan, self.last_touched, self.last_untouched] = [now + BOOT; 3];
    }

    fn scan(&mut self, now: u64) {
        self.last_scan = now - (now - self.last_scan) % SCAN;
        let report = &mut self.registers[usize::from(FINGER_COUNT)..][..5];
        // The last place stays in the registers after the finger has gone.
        let Some(Point { x, y }) = self.finger else {
            (report[0], self.last_untouched) = (0, now);
            return;
        };
        let ([x_high, x_low], [y_high, y_low]) =
            ((x as u16).to_be_bytes(), (y as u16).to_be_bytes());
        report.copy_from_slice(&[1, CONTACT | x_high, x_low, y_high, y_low]);
        self.last_touched = now;
        let has_run_out = |limit| self.has_passed(limit, self.last_untouched, now);
        if [AUTO_RESET_SECONDS, LONG_PRESS_SECONDS]
            .into_iter()
            .any(has_run_out)
        {
            self.boot(now);
        }
    }

    /// Whether the seconds in `register` have passed since `start`. Zero means never.
    fn has_passed(&self, register: u8, start: u64, now: u64) -> bool {
        let seconds = u64::from(self.registers[usize::from(register)]);
        seconds > 0 && now >= start + seconds * CYCLES_PER_SECOND
    }
}

impl Target for Cst816 {
    fn acknowledges(&mut self, address: u8, now: u64) -> bool {
        let is_running = self.boots_at.is_some_and(|time| now >= time) && !self.wedged;
        let is_asleep = self.registers[usize::from(DISABLE_AUTO_SLEEP)] == 0
            && self.finger.is_none()
            && self.has_passed(AUTO_SLEEP_SECONDS, self.last_touched, now);
        address == ADDRESS && is_running && !is_asleep
    }

    fn read(&mut self, register: u8, now: u64) -> u8 {
        // A report's bytes are kept together while they are read.
        if register <= FINGER_COUNT && now >= self.last_scan + SCAN {
            self.scan(now);
        }
        self.registers[usize::from(register)]
    }

    fn write(&mut self, register: u8, value: u8, _: u64) {
        assert!(
            [AUTO_RESET_SECONDS, LONG_PRESS_SECONDS, DISABLE_AUTO_SLEEP].contains(&register),
            "writing the CST816's register {register:#x} is not modelled"
        );
        self.registers[usize::from(register)] = value;
    }

    fn steps(&self) -> bool {
        true
    }
}
