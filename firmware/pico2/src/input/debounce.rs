//! Turns samples of bouncing switches into clean changes, and keeps those until they are read.
//!
//! Every `u32` here is a set of switches, with a bit set for each one that is down.

use heapless::Deque;

/// How many samples in a row must agree. Contacts bounce for less; the quickest tap lasts longer.
const AGREEING_SAMPLES: usize = 8;

/// Room for eight taps between two reads.
const UNREAD_CHANGES: usize = 16;

pub struct Debouncer {
    watched: u32,
    samples: [u32; AGREEING_SAMPLES],
    oldest_sample: usize,
    down: u32,
    /// Switches that have been down ever since [`Self::start_afresh`], and may be stuck.
    ignored: u32,
    unread: Deque<u32, UNREAD_CHANGES>,
    last_read: u32,
}

impl Debouncer {
    pub const fn new() -> Self {
        Self {
            watched: 0,
            samples: [0; AGREEING_SAMPLES],
            oldest_sample: 0,
            down: 0,
            ignored: 0,
            unread: Deque::new(),
            last_read: 0,
        }
    }

    /// Adds to the switches that samples are read for.
    pub fn watch(&mut self, switches: u32) {
        self.watched |= switches;
    }

    /// Takes one sample.
    pub fn sample(&mut self, switches: u32) {
        self.samples[self.oldest_sample] = switches & self.watched;
        self.oldest_sample = (self.oldest_sample + 1) % AGREEING_SAMPLES;

        let down_in_all = self
            .samples
            .iter()
            .fold(u32::MAX, |all, sample| all & sample);
        let down_in_any = self.samples.iter().fold(0, |any, sample| any | sample);
        let down = (self.down | down_in_all) & down_in_any;
        if down != self.down {
            self.down = down;
            self.ignored &= down;
            self.remember(down & !self.ignored);
        }
    }

    /// Catches up with the changes, but by at most one for each switch. So a tap that came and went
    /// between two reads shows as down in one and up in the next.
    pub fn read(&mut self) -> u32 {
        let mut changed = 0;
        while let Some(&next) = self.unread.front() {
            let changing = next ^ self.last_read;
            if changing & changed != 0 {
                break;
            }
            changed |= changing;
            self.last_read = next;
            self.unread.pop_front();
        }
        self.last_read
    }

    /// The switches that are down at this moment, ignored ones included.
    pub fn down(&self) -> u32 {
        self.down
    }

    /// Forgets unread changes, and ignores each switch that is down until it comes up.
    pub fn start_afresh(&mut self) {
        self.ignored = self.down;
        self.unread.clear();
        self.last_read = 0;
    }

    /// With no room left the newest change is replaced, so that the reader still ends up right.
    fn remember(&mut self, switches: u32) {
        if let (Err(switches), Some(newest)) =
            (self.unread.push_back(switches), self.unread.back_mut())
        {
            *newest = switches;
        }
    }
}
