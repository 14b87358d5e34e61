//! A scene's readouts: down its side on a wide screen, and across its top on any other.

use crate::paint::{Align, Canvas, Color, Rect, Style};

/// A dashboard has room for this many readouts.
const READOUTS: i32 = 4;

/// Places readouts one after another.
pub struct Dashboard {
    area: Rect,
    rest: Rect,
    beside: bool,
    style: Style,
}

impl Dashboard {
    /// Takes its place out of `stage`.
    pub fn cut_from(stage: &mut Rect, style: &Style) -> Self {
        Self::cut(stage, style, stage.width() * 4 > stage.height() * 5)
    }

    /// Takes its place across the top, for a scene that needs all the width.
    pub fn cut_across(stage: &mut Rect, style: &Style) -> Self {
        Self::cut(stage, style, false)
    }

    fn cut(stage: &mut Rect, style: &Style, beside: bool) -> Self {
        let area = if beside {
            stage.cut_right(style.body.width("-888.88 J") + style.gap)
        } else {
            stage.cut_top(Self::readout_height(style) + style.gap)
        };
        Self {
            area,
            rest: area.inset(0, style.gap / 2),
            beside,
            style: *style,
        }
    }

    pub fn clear(&self, canvas: &mut Canvas) {
        canvas.fill(self.area, Color::INK);
    }

    /// Paints the next readout. Returns the thin strip under it, for [`draw_bar`] to use.
    pub fn readout(&mut self, canvas: &mut Canvas, label: &str, value: &str, color: Color) -> Rect {
        let style = &self.style;
        let height = Self::readout_height(style);
        let mut cell = if self.beside {
            let spacing = (self.area.height() / READOUTS).min(height + 2 * style.gap);
            self.rest.cut_top(spacing)
        } else {
            self.rest.cut_left(self.area.width() / READOUTS)
        };
        cell.cut_left(style.gap);
        let above = cell.cut_top(style.small.line_height());
        canvas.text(above, Align::Left, style.small, Color::FAINT_TEXT, label);
        let line = cell.cut_top(style.heading.line_height());
        canvas.text(line, Align::Left, style.body, color, value);
        cell.cut_right(style.gap);
        cell.cut_top(style.unit);
        cell.cut_top(style.gap - style.unit)
    }

    fn readout_height(style: &Style) -> i32 {
        style.small.line_height() + style.heading.line_height() + style.gap
    }
}

/// Paints a bar in which each part takes its share of `whole`, from the left.
pub fn draw_bar(canvas: &mut Canvas, area: Rect, whole: f32, parts: &[(f32, Color)]) {
    canvas.fill(area, Color::SLATE.shade(3));
    let (mut rest, mut sum) = (area, 0.0);
    for &(part, color) in parts {
        sum += part;
        let end = (sum / whole * area.width() as f32 + 0.5) as i32;
        let width = (area.left.saturating_add(end) - rest.left).clamp(0, rest.width());
        canvas.fill(rest.cut_left(width), color);
    }
}
