//! The accelerometer of a QMI8658: its range, rate, filter, noise and byte order.

use super::Target;
use crate::CYCLES_PER_SECOND;
use crate::wiring::SensorWiring;

const WHO_AM_I: u8 = 0x00;
const CTRL1: u8 = 0x02;
const CTRL2: u8 = 0x03;
const CTRL5: u8 = 0x06;
const CTRL7: u8 = 0x08;
const STATUS0: u8 = 0x2e;
const AX_L: u8 = 0x35;
const AZ_H: u8 = 0x3a;

const STEPS_THROUGH_REGISTERS: u8 = 1 << 6;
const BIG_ENDIAN: u8 = 1 << 5;

/// It answers this long after it gets power, in cycles.
const TURN_ON: u64 = CYCLES_PER_SECOND * 150 / 1000;

/// In g per root hertz.
const NOISE_DENSITY: f64 = 200e-6;

/// The low-pass filter's four bandwidths, as shares of the sample rate.
const BANDWIDTHS: [f64; 4] = [0.0266, 0.0363, 0.0539, 0.1337];

/// What a perfect sensor would read at a time in seconds: g to the right of the picture, to its top,
/// and out of the glass.
type Motion = Box<dyn Fn(f64) -> [f64; 3]>;

/// A motion sensor behind the panel.
pub struct Qmi8658 {
    /// 0x6a or 0x6b, as its SA0 pin is wired.
    pub address: u8,
    axes: [[f64; 3]; 3],
    motion: Motion,
    answers_from: u64,
    registers: [u8; 0x40],
    next_sample: u64,
    filtered: Option<[f64; 3]>,
    random: u64,
}

impl Qmi8658 {
    /// One that gets power at the cycle `now`, behind a picture that is upright and still.
    pub fn new(wiring: &SensorWiring, now: u64) -> Self {
        let mut registers = [0; 0x40];
        (
            registers[usize::from(WHO_AM_I)],
            registers[usize::from(CTRL1)],
        ) = (0x05, BIG_ENDIAN);
        Self {
            address: wiring.tilt_address,
            axes: wiring.tilt_axes,
            motion: Box::new(|_| [0.0, 1.0, 0.0]),
            answers_from: now + TURN_ON,
            registers,
            next_sample: 0,
            filtered: None,
            random: 1,
        }
    }

    /// Moves the board so that at each time, in seconds from power-up, a perfect sensor would read
    /// this: g to the right of the picture, to its top, and out of the glass.
    pub fn feel(&mut self, motion: impl Fn(f64) -> [f64; 3] + 'static) {
        self.motion = Box::new(motion);
    }

    /// Forgets its settings, as after a dip in its supply that was too short for the bus to see.
    pub fn brown_out(&mut self) {
        self.registers[usize::from(CTRL1)..].fill(0);
        self.registers[usize::from(CTRL1)] = BIG_ENDIAN;
    }

    fn get(&self, register: u8) -> u8 {
        self.registers[usize::from(register)]
    }

    fn sample_rate(&self) -> f64 {
        match self.get(CTRL2) & 0xf {
            code @ 3..=8 => 8000.0 / f64::from(1 << code),
            code => panic!("the QMI8658's rate {code} is not modelled"),
        }
    }

    fn period(&self) -> u64 {
        (CYCLES_PER_SECOND as f64 / self.sample_rate()) as u64
    }

    fn take_samples_until(&mut self, now: u64) {
        while self.get(CTRL7) & 1 != 0 && self.next_sample <= now {
            self.take_sample(self.next_sample as f64 / CYCLES_PER_SECOND as f64);
            self.next_sample += self.period();
        }
    }

    fn take_sample(&mut self, seconds: f64) {
        let felt = (self.motion)(seconds);
        let deviation = NOISE_DENSITY * (self.sample_rate() / 2.0).sqrt();
        let along = |axis: [f64; 3]| (0..3).map(|way| axis[way] * felt[way]).sum::<f64>();
        let raw = self.axes.map(|axis| along(axis) + deviation * self.noise());

        let filter = self.get(CTRL5);
        let bandwidth = BANDWIDTHS[usize::from(filter >> 1 & 3)];
        let share = match filter & 1 {
            0 => 1.0,
            _ => 1.0 - (-std::f64::consts::TAU * bandwidth).exp(),
        };
        let last = self.filtered.unwrap_or(raw);
        let filtered = [0, 1, 2].map(|axis| last[axis] + share * (raw[axis] - last[axis]));
        self.filtered = Some(filtered);

        let counts_per_g = f64::from(16_384 >> (self.get(CTRL2) >> 4 & 3));
        let order = match self.get(CTRL1) & BIG_ENDIAN {
            0 => i16::to_le_bytes,
            _ => i16::to_be_bytes,
        };
        let bytes = filtered.map(|g| order((g * counts_per_g).round() as i16));
        self.registers[usize::from(AX_L)..=usize::from(AZ_H)].copy_from_slice(bytes.as_flattened());
        self.registers[usize::from(STATUS0)] |= 1;
    }

    /// Evenly spread, with a standard deviation of 1.
    fn noise(&mut self) -> f64 {
        self.random = (self.random.wrapping_mul(6_364_136_223_846_793_005)).wrapping_add(1);
        ((self.random >> 11) as f64 / (1u64 << 53) as f64 - 0.5) * 12f64.sqrt()
    }
}

impl Target for Qmi8658 {
    fn acknowledges(&mut self, address: u8, now: u64) -> bool {
        address == self.address && now >= self.answers_from
    }

    fn read(&mut self, register: u8, now: u64) -> u8 {
        // A sample's six bytes are kept together while they are read.
        if register <= AX_L {
            self.take_samples_until(now);
        }
        if register == AZ_H {
            self.registers[usize::from(STATUS0)] &= !1;
        }
        self.get(register)
    }

    fn write(&mut self, register: u8, value: u8, now: u64) {
        assert!(
            [CTRL1, CTRL2, CTRL5, CTRL7].contains(&register),
            "writing the QMI8658's register {register:#x} is not modelled"
        );
        self.take_samples_until(now);
        self.registers[usize::from(register)] = value;
        if register == CTRL7 && value & 1 != 0 {
            // The first sample takes three periods to settle.
            self.next_sample = now + 3 * self.period();
        }
    }

    fn steps(&self) -> bool {
        self.get(CTRL1) & STEPS_THROUGH_REGISTERS != 0
    }
}
