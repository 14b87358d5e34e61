//! Live plots against time. Quantities with the same unit share a plot.
//!
//! Names, readings and scales all lie outside the curves' area, so nothing covers them.

use heapless::Vec;

use super::history::{CHANNELS, History, STEPS};
use super::{Lab, round_up};
use crate::TICKS_PER_SECOND;
use crate::paint::{Align, Canvas, Color, Rect, Significant, Style, Text, Trimmed, text};

/// One channel of the lab's [`History`].
pub struct Trace<'a> {
    /// From the longest to the shortest. The first that fits is used.
    pub names: [&'a str; 3],
    pub unit: &'static str,
    pub color: Color,
    pub reading: f32,
}

/// Paints all of `area` with as many plots as fit, one above the other over one time axis.
pub fn draw_stacked(canvas: &mut Canvas, area: Rect, lab: &Lab, traces: &[Trace]) {
    let (style, mut plots) = (&lab.style, Plot::all(lab, traces));
    canvas.fill(area, Color::INK);
    let mut area = area.inset(style.gap, 0);
    let axis = area.cut_bottom(line_height(style));
    let spare = |plots: &[Plot]| {
        let headings = plots.iter().map(|plot| plot.heading_height(area.width()));
        area.height() - headings.sum::<i32>()
    };
    while plots.len() > 1 && spare(&plots) < plots.len() as i32 * 3 * line_height(style) / 2 {
        plots.pop();
    }
    let height = spare(&plots) / plots.len().max(1) as i32;
    let gutter = plots.iter().map(Plot::gutter).max().unwrap_or(0);
    for plot in &plots {
        let place = area.cut_top(plot.heading_height(area.width()) + height);
        plot.draw(canvas, place, gutter);
    }
    draw_time_axis(canvas, axis, gutter, lab);
}

/// Paints all of `area` with as many plots as fit side by side.
pub fn draw_abreast(canvas: &mut Canvas, mut area: Rect, lab: &Lab, traces: &[Trace]) {
    let (style, mut plots) = (&lab.style, Plot::all(lab, traces));
    canvas.fill(area, Color::INK);
    let narrowest = style.body.width("speed -8.88 rad/s") + 2 * style.gap;
    plots.truncate((area.width() / narrowest).max(1) as usize);
    // A wider plot may get its heading on one line, and so have room for its curves.
    let is_squashed = |plot: &Plot, count: usize| {
        let heading = plot.heading_height(area.width() / count as i32 - 2 * style.gap);
        area.height() - heading < 5 * line_height(style) / 2
    };
    while plots.len() > 1 && plots.iter().any(|plot| is_squashed(plot, plots.len())) {
        plots.pop();
    }
    let width = area.width() / plots.len().max(1) as i32;
    for plot in &plots {
        let mut place = area.cut_left(width).inset(style.gap, 0);
        draw_time_axis(
            canvas,
            place.cut_bottom(line_height(style)),
            plot.gutter(),
            lab,
        );
        plot.draw(canvas, place, plot.gutter());
    }
}

fn line_height(style: &Style) -> i32 {
    style.body.line_height() + style.unit * i32::from(style.compact)
}

/// The seconds from one upright line to the next, on a plot of this width.
fn grid_seconds(lab: &Lab, width: i32) -> u32 {
    let seconds = (lab.history.span() / TICKS_PER_SECOND) as f32;
    round_up(seconds * 10.0 * lab.style.unit as f32 / width.max(1) as f32).max(1.0) as u32
}

fn column(history: &History, area: Rect, offset: u32) -> i32 {
    area.left + offset as i32 * (area.width() - 1) / history.span() as i32
}

/// Labels the seconds, leaving out any that would crowd.
fn draw_time_axis(canvas: &mut Canvas, mut area: Rect, gutter: i32, lab: &Lab) {
    let (history, font, color) = (&lab.history, lab.style.body, Color::FAINT_TEXT);
    let left = area.left;
    area.cut_left(gutter);
    let (plot, grid) = (area, grid_seconds(lab, area.width()));
    canvas.text(
        area.cut_right(font.width(" s")),
        Align::Right,
        font,
        color,
        "s",
    );

    let last = history.seconds(grid).last().map_or(0, |(second, _)| second);
    let pitch = column(history, plot, grid * TICKS_PER_SECOND) - plot.left;
    let lines = (font.width(&text!("{last}")) + 2 * lab.style.gap) / pitch.max(1) + 1;
    for (second, offset) in history.seconds(grid * lines as u32) {
        let label = text!("{second}");
        let (x, width) = (column(history, plot, offset), font.width(&label));
        let place = Rect::new(x - width / 2, area.top, width, area.height());
        if place.left >= left && place.right <= area.right {
            canvas.text(place, Align::Left, font, color, &label);
        }
    }
}

/// The traces that have one unit, each with its channel.
struct Plot<'a> {
    lab: &'a Lab<'a>,
    traces: Vec<(usize, &'a Trace<'a>), CHANNELS>,
    top: f32,
    bottom: f32,
}

impl<'a> Plot<'a> {
    fn all(lab: &'a Lab, traces: &'a [Trace]) -> Vec<Self, CHANNELS> {
        let numbered = || traces.iter().enumerate();
        let sharing = |unit| numbered().filter(move |(_, trace)| trace.unit == unit);
        let firsts = numbered()
            .filter(|&(channel, trace)| sharing(trace.unit).all(|(other, _)| other >= channel));
        (firsts.map(|(_, trace)| Self::new(lab, sharing(trace.unit).collect()))).collect()
    }

    /// The scale runs from zero to a round number, or to either side if the values do.
    fn new(lab: &'a Lab, traces: Vec<(usize, &'a Trace), CHANNELS>) -> Self {
        let (mut above, mut below) = (0.0, 0.0);
        for value in (traces.iter()).flat_map(|&(channel, _)| lab.history.channel(channel)) {
            above = if value > above { value } else { above };
            below = if -value > below { -value } else { below };
        }
        // A little over is let pass, or a start at exactly 0.1 would halve the plot.
        let size = round_up(above.max(below).max(0.01) / 1.02);
        let [rises, falls] = [above, below].map(|extent| extent > 0.02 * size);
        Self {
            lab,
            traces,
            top: if rises || !falls { size } else { 0.0 },
            bottom: if falls { -size } else { 0.0 },
        }
    }

    fn scale_labels(&self) -> [Text; 2] {
        [self.top, self.bottom].map(|end| text!("{}", Trimmed(end, 2)))
    }

    /// The width of the scale, to the left of the curves.
    fn gutter(&self) -> i32 {
        let style = &self.lab.style;
        let [top, bottom] = self.scale_labels().map(|label| style.body.width(&label));
        top.max(bottom).max(style.body.width("-8")) + style.gap / 2 + style.unit
    }

    /// The index of the longest names with which all readings and the unit fit on one line.
    fn names_for_one_line(&self, width: i32) -> Option<usize> {
        let (font, count) = (self.lab.style.body, self.traces.len() as i32);
        let room = (width - font.width(self.traces[0].1.unit)) / count - font.width(" -8.88 ");
        (0..3)
            .find(|&level| (self.traces.iter()).all(|(_, it)| font.width(it.names[level]) <= room))
    }

    fn heading_height(&self, width: i32) -> i32 {
        let lines = self
            .names_for_one_line(width)
            .map_or(self.traces.len(), |_| 1);
        lines as i32 * line_height(&self.lab.style) + self.lab.style.gap / 2
    }

    fn draw(&self, canvas: &mut Canvas, mut area: Rect, gutter: i32) {
        self.draw_heading(canvas, area.cut_top(self.heading_height(area.width())));
        self.draw_scale(canvas, area.cut_left(gutter));
        canvas.fill(area, Color::AIR);
        let history = &self.lab.history;
        for (_, offset) in history.seconds(grid_seconds(self.lab, area.width())) {
            let x = column(history, area, offset);
            canvas.fill(Rect::new(x, area.top, 1, area.height()), Color::GRID);
        }
        canvas.span(
            self.row(area, 0.0),
            area.left,
            area.right,
            Color::SLATE.shade(4),
        );
        for &(channel, trace) in &self.traces {
            self.draw_curve(&mut canvas.clipped(area), area, channel, trace.color);
        }
    }

    fn draw_heading(&self, canvas: &mut Canvas, mut area: Rect) {
        let (style, unit) = (&self.lab.style, self.traces[0].1.unit);
        let font = style.body;
        area.cut_top(style.gap / 2);
        let Some(level) = self
            .names_for_one_line(area.width())
            .filter(|_| self.traces.len() > 1)
        else {
            let digits = if area.width() < font.width("spin -8.888 rad/s²") {
                3
            } else {
                4
            };
            for (_, trace) in &self.traces {
                let line = area.cut_top(line_height(style));
                let reading = Significant(trace.reading, digits);
                canvas.reading(line, style, &trace.names, trace.color, reading, unit);
            }
            return;
        };
        canvas.text(
            area.cut_right(font.width(unit)),
            Align::Right,
            font,
            Color::TEXT,
            unit,
        );
        let width = area.width() / self.traces.len() as i32;
        for (_, trace) in &self.traces {
            let text = text!("{} {}", trace.names[level], Significant(trace.reading, 3));
            canvas.text(area.cut_left(width), Align::Left, font, trace.color, &text);
        }
    }

    fn draw_scale(&self, canvas: &mut Canvas, mut area: Rect) {
        let (style, [top, bottom]) = (&self.lab.style, self.scale_labels());
        let height = style.body.cap_height();
        area.cut_right(style.gap / 2 + style.unit);
        canvas.text(
            area.cut_top(height),
            Align::Right,
            style.body,
            Color::FAINT_TEXT,
            &top,
        );
        if area.height() > height {
            let place = area.cut_bottom(height);
            canvas.text(place, Align::Right, style.body, Color::FAINT_TEXT, &bottom);
        }
    }

    fn draw_curve(&self, canvas: &mut Canvas, area: Rect, channel: usize, color: Color) {
        let (thickness, mut pen) = (self.lab.style.unit, None);
        for (index, value) in (0..).zip(self.lab.history.channel(channel)) {
            let x = area.left + index * (area.width() - 1) / STEPS as i32;
            let y = self.row(area, value);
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

    fn row(&self, area: Rect, value: f32) -> i32 {
        let rows = (area.height() - self.lab.style.unit).max(0);
        let down = (self.top - value) / (self.top - self.bottom) * rows as f32;
        area.top + ((down + 0.5) as i32).clamp(0, rows)
    }
}
