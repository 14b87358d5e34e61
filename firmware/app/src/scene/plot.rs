//! Live plots of three quantities against time.

use heapless::HistoryBuf;

use crate::TICKS_PER_SECOND;
use crate::paint::{Align, Canvas, Color, Fixed, Rect, Style, text};

/// Samples across a plot, both ends included.
const SAMPLES: usize = 181;

/// The latest samples. Time is kept in whole ticks, so it is as sharp after days as at the start.
pub struct History {
    samples: HistoryBuf<[f32; 3], SAMPLES>,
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

    /// Forgets all samples, and from now on spans `seconds`, which is a multiple of three.
    pub fn restart(&mut self, seconds: u32) {
        self.samples.clear();
        self.ticks_per_sample = seconds * TICKS_PER_SECOND / (SAMPLES as u32 - 1);
    }

    /// Keeps the sample if one is due. After a gap, the history starts afresh.
    pub fn record(&mut self, tick: u64, sample: [f32; 3]) {
        let (since, due) = (
            tick.wrapping_sub(self.latest_tick),
            self.ticks_per_sample.into(),
        );
        if since > due {
            self.samples.clear();
        }
        if since == due || self.samples.is_empty() {
            self.samples.write(sample);
            self.latest_tick = tick;
        }
    }

    pub fn latest(&self) -> Option<[f32; 3]> {
        self.samples.recent().copied()
    }

    /// The smallest round number (1, 2 or 5 times a power of ten) that bounds these channels.
    pub fn range(&self, channels: core::ops::Range<usize>) -> f32 {
        let values = self
            .samples
            .iter()
            .flat_map(|sample| &sample[channels.clone()]);
        // The bits of floats without their signs are in the order of their sizes.
        let largest = f32::from_bits(values.map(|value| value.abs().to_bits()).max().unwrap_or(0));
        let decades = [0.001, 0.01, 0.1, 1.0, 10.0, 100.0, 1e3, 1e4, 1e5];
        let mut round =
            (decades.iter()).flat_map(|decade| [1.0, 2.0, 5.0].map(|digit| digit * decade));
        // A little over is let pass, or a start at exactly 0.1 would halve the plot.
        round
            .find(|bound| largest <= bound * 1.02)
            .unwrap_or(largest)
    }

    /// Each whole second in view, and the column of `area` that it falls on.
    fn seconds(&self, area: Rect) -> impl Iterator<Item = (u64, i32)> {
        let kept = self.samples.len().saturating_sub(1) as u32 * self.ticks_per_sample;
        let first_tick = self.latest_tick.wrapping_sub(kept.into());
        let span = (SAMPLES as u32 - 1) * self.ticks_per_sample;
        let first_second = first_tick.div_ceil(TICKS_PER_SECOND.into());
        let first_offset = first_second
            .wrapping_mul(TICKS_PER_SECOND.into())
            .wrapping_sub(first_tick);
        let offsets = (first_offset as u32..=span).step_by(TICKS_PER_SECOND as usize);
        let column = move |offset| area.left + offset as i32 * (area.width() - 1) / span as i32;
        (first_second..).zip(offsets.map(column))
    }

    /// Labels the seconds of plots that are as wide as `area`, leaving out any that would crowd.
    pub fn draw_time_axis(&self, canvas: &mut Canvas, mut area: Rect, style: &Style) {
        let (font, color) = (style.small, Color::FAINT_TEXT);
        let plots = area;
        let unit = area.cut_right(font.width(" s"));
        canvas.text(unit, Align::Right, font, color, "s");
        let second = plots.width() * TICKS_PER_SECOND as i32
            / ((SAMPLES as u32 - 1) * self.ticks_per_sample) as i32;
        let last = text!(
            "{}",
            self.seconds(plots).last().map_or(0, |(second, _)| second)
        );
        let every = (font.width(&last) + 3 * style.gap) / second.max(1) + 1;
        for (second, x) in self
            .seconds(plots)
            .filter(|(second, _)| second % every as u64 == 0)
        {
            let label = text!("{second}");
            let width = font.width(&label);
            let place = Rect::new(
                (x - width / 2).max(area.left),
                area.top,
                width,
                area.height(),
            );
            if place.right <= area.right {
                canvas.text(place, Align::Left, font, color, &label);
            }
        }
    }
}

/// One plot, from `-range` to `range`.
pub struct Plot<'a> {
    pub history: &'a History,
    pub area: Rect,
    pub range: f32,
    pub style: &'a Style,
}

impl Plot<'_> {
    /// Paints the ground, a line at each second and at zero, and the range.
    pub fn draw_axes(&self, canvas: &mut Canvas) {
        let (mut area, small) = (self.area, self.style.small);
        canvas.fill(area, Color::AIR);
        for (_, x) in self.history.seconds(area) {
            canvas.fill(Rect::new(x, area.top, 1, area.height()), Color::GRID);
        }
        canvas.span(self.row(0.0), area.left, area.right, Color::SLATE.shade(4));
        let decimals = [1.0, 0.1, 0.01]
            .iter()
            .filter(|&&size| self.range < 0.9 * size);
        let range = text!("{}", Fixed(self.range, decimals.count() as u32));
        let corner = area.cut_top(small.line_height()).inset(self.style.unit, 0);
        canvas.text(corner, Align::Right, small, Color::SLATE.shade(8), &range);
    }

    pub fn draw_curve(&self, canvas: &mut Canvas, channel: usize, color: Color) {
        let (area, thickness) = (self.area, self.style.unit);
        let mut canvas = canvas.clipped(area);
        let mut pen = None;
        for (index, sample) in (0..).zip(self.history.samples.oldest_ordered()) {
            let x = area.left + index * (area.width() - 1) / (SAMPLES as i32 - 1);
            let y = self.row(sample[channel]);
            let (from_x, from_y) = pen.replace((x, y)).unwrap_or((x, y));
            // An upright run in each column, so that a jump is drawn as one.
            let columns = (x - from_x).max(1);
            for left in 0..columns {
                let [a, b] = [left, left + 1].map(|left| y + (from_y - y) * left / columns);
                let run = Rect::new(x - left, a.min(b), thickness, (a - b).abs() + thickness);
                canvas.fill(run, color);
            }
        }
    }

    fn row(&self, value: f32) -> i32 {
        let half = (self.area.height() - self.style.unit) / 2;
        let down = (1.0 - value / self.range) * half as f32;
        self.area.top + ((down + 0.5) as i32).clamp(0, 2 * half)
    }
}
