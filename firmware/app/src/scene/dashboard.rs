//! A scene's readouts: down its side on a wide screen, and across its top on any other.

use tumblebox::Vec2;

use super::Lab;
use crate::paint::{Align, Canvas, Color, Rect, Style};

/// A dashboard has room for at least this many readouts.
const READOUTS: i32 = 4;

/// Places readouts one after another.
pub struct Dashboard {
    area: Rect,
    rest: Rect,
    beside: bool,
    count: i32,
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
            count: READOUTS,
            style: *style,
        }
    }

    /// Makes room across the top for as many readouts as fit.
    pub fn packed(self) -> Self {
        let narrowest = self.style.body.width("88.8 m/s") + 2 * self.style.gap;
        Self {
            count: READOUTS.max(self.area.width() / narrowest),
            ..self
        }
    }

    /// Whether another readout fits across the top.
    pub fn has_room(&self) -> bool {
        self.rest.width() >= self.area.width() / self.count
    }

    pub fn clear(&self, canvas: &mut Canvas) {
        canvas.fill(self.area, Color::INK);
    }

    /// Paints the next readout. Returns the thin strip under it, for [`draw_bar`] to use.
    pub fn readout(&mut self, canvas: &mut Canvas, label: &str, value: &str, color: Color) -> Rect {
        let style = &self.style;
        let height = Self::readout_height(style);
        let mut cell = if self.beside {
            let spacing = (self.area.height() / self.count).min(height + 2 * style.gap);
            self.rest.cut_top(spacing)
        } else {
            self.rest.cut_left(self.area.width() / self.count)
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

/// Points the way down from the top left corner of `area`, unless the screen is upright.
pub fn draw_plumb(canvas: &mut Canvas, area: Rect, lab: &Lab) {
    let (style, down) = (&lab.style, lab.plumb.gravity(1.0));
    if let Some(way) = down.normalized().filter(|way| way.y > -0.9995) {
        let side = style.row_height() + 2 * style.gap;
        let (center, reach) = (
            Rect::new(area.left, area.top, side, side).center(),
            0.4 * side as f32,
        );
        let half = Vec2::new(way.x, -way.y) * (reach - style.unit as f32);
        canvas.disc(center, reach, Color::SLATE.shade(3));
        canvas.arrow(center - half, center + half, style.unit as f32, Color::TEXT);
    }
}
