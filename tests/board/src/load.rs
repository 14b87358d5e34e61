//! What a stretch of the lab costs the cores and the wire.

use tumblebox_app::TICKS_PER_SECOND;

use crate::{Activity, CYCLES_PER_SECOND, Call, Lab};

/// What core 0 can spend on a tick and its picture, and still keep up.
pub const CYCLES_PER_FRAME: u64 = CYCLES_PER_SECOND / TICKS_PER_SECOND as u64;

/// The figures of one stretch of time. Costs are in cycles of core 0, interrupts and waits for
/// the flash included.
#[derive(Clone, Copy, Debug)]
pub struct Load {
    /// The mean cost of a tick.
    pub tick: u64,
    /// The mean cost of painting a frame.
    pub painting: u64,
    /// The cost of the dearest tick together with the painting that followed it.
    pub worst_frame: u64,
    /// The mean number of misses of the flash cache in a tick.
    pub tick_misses: u64,
    /// The same for painting a frame.
    pub painting_misses: u64,
    /// How many ticks ran in a second.
    pub tick_rate: f64,
    /// How many frames with changes reached the panel in a second.
    pub panel_rate: f64,
    /// How many pixels were sent in all.
    pub pixels_sent: u32,
    /// Where the time went.
    pub activity: Activity,
}

impl Load {
    /// Runs the lab for some milliseconds.
    pub fn measure(lab: &mut Lab, millis: u64) -> Self {
        let (before, transfers) = (lab.board.activity(), lab.board.panel().transfers().len());
        lab.board.run_for(millis);

        let is_new = |call: &&Call| call.start >= before.elapsed;
        let ticks: Vec<&Call> = lab.ticks().filter(is_new).collect();
        let paintings: Vec<&Call> = lab.paintings().filter(is_new).collect();
        let frame_cost = |tick: &&Call| {
            let painting = paintings
                .iter()
                .find(|painting| painting.start > tick.start)?;
            Some(tick.cycles + painting.cycles)
        };
        let sent = &lab.board.panel().transfers()[transfers..];
        Self {
            tick: mean(&ticks, |call| call.cycles),
            tick_misses: mean(&ticks, |call| call.cache_misses),
            painting: mean(&paintings, |call| call.cycles),
            painting_misses: mean(&paintings, |call| call.cache_misses),
            worst_frame: ticks.iter().filter_map(frame_cost).max().expect("a frame"),
            tick_rate: rate(ticks.iter().map(|tick| tick.start)),
            panel_rate: rate(sent.iter().map(|transfer| transfer.start)),
            pixels_sent: sent.iter().map(|transfer| transfer.pixels).sum(),
            activity: lab.board.activity() - before,
        }
    }

    /// The mean cost of a tick and its painting.
    pub fn frame(&self) -> u64 {
        self.tick + self.painting
    }
}

fn mean(calls: &[&Call], figure: fn(&Call) -> u64) -> u64 {
    calls.iter().copied().map(figure).sum::<u64>() / calls.len() as u64
}

/// How many of these moments there are in a second, between the first and the last.
fn rate(cycles: impl Iterator<Item = u64>) -> f64 {
    match cycles.collect::<Vec<_>>()[..] {
        [first, ref between @ .., last] => {
            (between.len() + 1) as f64 * CYCLES_PER_SECOND as f64 / (last - first) as f64
        }
        _ => 0.0,
    }
}
