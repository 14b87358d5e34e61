//! The accelerometer of QST's QMI8658, and the way that it lies behind the picture.

use super::device::Chip;

const WHO_AM_I: u8 = 0x00;
const CTRL1: u8 = 0x02;
const CTRL2: u8 = 0x03;
const CTRL5: u8 = 0x06;
const CTRL7: u8 = 0x08;
const STATUS0: u8 = 0x2e;
const AX_L: u8 = 0x35;

/// In a range of ±8 g, which a hard shake stays within.
const COUNTS_PER_G: i32 = 4096;

pub static QMI8658: Chip = Chip {
    addresses: &[0x6b, 0x6a],
    identity: (WHO_AM_I, &[0x05]),
    settings: &[
        // A read steps through the registers, and the low byte comes first.
        (CTRL1, 0x40),
        // ±8 g, 250 times a second.
        (CTRL2, 0x25),
        // A low-pass filter at 13 Hz: above a shake, and below half the rate of the ticks.
        (CTRL5, 0x05),
        // The accelerometer on, and the gyroscope off.
        (CTRL7, 0x01),
    ],
    sample: (STATUS0, AX_L + 6 - STATUS0),
};

/// The acceleration along the chip's axes, in thousandths of g, if the sample is a new one.
/// A chip that lost power for a moment still answers, but has no new samples.
pub fn decode(sample: &[u8]) -> Option<[i16; 3]> {
    let &[status, .., x_low, x_high, y_low, y_high, z_low, z_high] = sample else {
        return None;
    };
    let thousandths = |bytes| (i32::from(i16::from_le_bytes(bytes)) * 1000 / COUNTS_PER_G) as i16;
    (status & 1 != 0).then(|| [[x_low, x_high], [y_low, y_high], [z_low, z_high]].map(thousandths))
}

/// A direction, in terms of the arrows that are printed beside a motion sensor.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SensorAxis {
    /// Along the X arrow.
    X,
    /// Along the Y arrow.
    Y,
    /// Out of the top of the chip.
    Z,
    /// Against the X arrow.
    MinusX,
    /// Against the Y arrow.
    MinusY,
    /// Into the top of the chip.
    MinusZ,
}

impl SensorAxis {
    const fn vector(self) -> [i16; 3] {
        let mut vector = [0; 3];
        vector[self as usize % 3] = if (self as usize) < 3 { 1 } else { -1 };
        vector
    }
}

/// The picture's right, its top and the way out of the glass, each along the chip's axes.
#[derive(Clone, Copy, Debug)]
pub struct Mounting([[i16; 3]; 3]);

impl Mounting {
    pub const fn new(right: SensorAxis, up: SensorAxis) -> Self {
        assert!(
            right as usize % 3 != up as usize % 3,
            "the sensor's right and up must be different axes"
        );
        let (a, b) = (right.vector(), up.vector());
        let out = [
            a[1] * b[2] - a[2] * b[1],
            a[2] * b[0] - a[0] * b[2],
            a[0] * b[1] - a[1] * b[0],
        ];
        Self([a, b, out])
    }

    /// Turns a reading along the chip's axes into one along the picture's.
    pub fn in_picture(&self, [x, y, z]: [i16; 3]) -> [i16; 3] {
        self.0.map(|way| way[0] * x + way[1] * y + way[2] * z)
    }
}
