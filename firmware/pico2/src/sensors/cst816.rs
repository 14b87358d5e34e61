//! Hynitron's CST816 touch controller, and the finger that it follows.

use embedded_graphics::geometry::{Point, Size};
use heapless::Deque;

use super::device::Chip;

const FINGER_COUNT: u8 = 0x02;
const CHIP_ID: u8 = 0xa7;
const AUTO_RESET: u8 = 0xfb;
const LONG_PRESS_TIME: u8 = 0xfc;
const DISABLE_AUTO_SLEEP: u8 = 0xfe;

/// How far beyond the glass a finger on its edge may be reported, in pixels.
const OVERHANG: i32 = 16;

/// Room for four taps between two reads.
const UNREAD_CHANGES: usize = 8;

pub static CST816: Chip = Chip {
    addresses: &[0x15],
    // The S, the T and the D, any of which may be under the same glass.
    identity: (CHIP_ID, &[0xb4, 0xb5, 0xb6]),
    settings: &[
        // Otherwise it sleeps two seconds after the last touch, and then does not answer.
        (DISABLE_AUTO_SLEEP, 1),
        // Otherwise it resets itself under a finger that stays down.
        (AUTO_RESET, 0),
        (LONG_PRESS_TIME, 0),
    ],
    sample: (FINGER_COUNT, 5),
};

/// Where the finger is on an upright `glass`, if it is down. The outer `None` is for nonsense.
pub fn decode(sample: &[u8], glass: Size) -> Option<Option<Point>> {
    let coordinate = |high: u8, low, pixels| {
        // The top four bits are flags.
        let (value, last) = (
            i32::from_be_bytes([0, 0, high & 0xf, low]),
            pixels as i32 - 1,
        );
        (value <= last + OVERHANG).then_some(value.min(last))
    };
    match *sample {
        [0, ..] => Some(None),
        [1, x_high, x_low, y_high, y_low] => Some(Some(Point::new(
            coordinate(x_high, x_low, glass.width)?,
            coordinate(y_high, y_low, glass.height)?,
        ))),
        _ => None,
    }
}

/// Keeps each landing and lifting of the finger until it is read.
#[derive(Default)]
pub struct Finger {
    place: Option<Point>,
    unread: Deque<Option<Point>, UNREAD_CHANGES>,
}

impl Finger {
    pub fn follow(&mut self, place: Option<Point>) {
        if place.is_some() != self.place.is_some() {
            // With no room the change is dropped. The reader still ends up right, from `place`.
            let _ = self.unread.push_back(place);
        }
        self.place = place;
    }

    /// The oldest change not yet read, or else where the finger is now.
    pub fn read(&mut self) -> Option<Point> {
        self.unread.pop_front().unwrap_or(self.place)
    }

    pub fn forget_taps(&mut self) {
        self.unread.clear();
    }
}
