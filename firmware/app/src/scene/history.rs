//! The recent past of three quantities, for plots.

use heapless::HistoryBuf;

use crate::TICKS_PER_SECOND;

pub const CHANNELS: usize = 3;
/// Steps across a plot, which has one sample more.
pub const STEPS: u32 = 180;

/// The latest samples. Time is kept in whole ticks, so it is as sharp after days as at the start.
pub struct History {
    samples: HistoryBuf<[f32; CHANNELS], { STEPS as usize + 1 }>,
    ticks_per_sample: u32,
    latest_tick: u64,
}

impl History {
    pub fn new() -> Self {
        Self {
            samples: HistoryBuf::new(),
            ticks_per_sample: 1,
            latest_tick: 0,
        }
    }

    /// Forgets all samples, and from now on spans `seconds`, rounded up to a multiple of three.
    pub fn restart(&mut self, seconds: u32) {
        self.samples.clear();
        self.ticks_per_sample = (seconds * TICKS_PER_SECOND).div_ceil(STEPS);
    }

    /// Keeps the sample if one is due. After a gap, the history starts afresh.
    pub fn record(&mut self, tick: u64, sample: [f32; CHANNELS]) {
        let since = tick.wrapping_sub(self.latest_tick);
        let due = self.ticks_per_sample.into();
        if since > due {
            self.samples.clear();
        }
        if since == due || self.samples.is_empty() {
            self.samples.write(sample);
            self.latest_tick = tick;
        }
    }

    pub fn latest(&self) -> Option<[f32; CHANNELS]> {
        self.samples.recent().copied()
    }

    /// From the oldest to the newest.
    pub fn channel(&self, channel: usize) -> impl Iterator<Item = f32> {
        (self.samples.oldest_ordered()).map(move |sample| sample[channel])
    }

    /// The time across a plot, in ticks.
    pub fn span(&self) -> u32 {
        STEPS * self.ticks_per_sample
    }

    /// Each multiple of `every` seconds that is in view, and its ticks from the plot's left edge.
    pub fn seconds(&self, every: u32) -> impl Iterator<Item = (u64, u32)> {
        let kept = self.samples.len().saturating_sub(1) as u32 * self.ticks_per_sample;
        let first_tick = self.latest_tick.wrapping_sub(kept.into());
        let period = u64::from(every * TICKS_PER_SECOND);
        let first = first_tick.div_ceil(period);
        let offset = first.wrapping_mul(period).wrapping_sub(first_tick) as u32;
        let seconds = (first..).map(move |multiple| multiple * u64::from(every));
        seconds.zip((offset..=self.span()).step_by(period as usize))
    }
}
