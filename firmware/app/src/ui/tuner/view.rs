//! The adjuster's panel: the setting's name and range, over its digits between two arrows.

use embedded_graphics::geometry::Point;

use super::Tuner;
use crate::paint::{Align, Canvas, Color, Font, Rect, Style, text};
use crate::scene::Lab;
use crate::settings::Dial;

pub struct Layout {
    pub panel: Rect,
    heading: Rect,
    /// Less, and more.
    arrows: [Rect; 2],
    /// All that is between the arrows.
    value: Rect,
    /// The rightmost digit. The unit follows it.
    last_digit: Rect,
    font: Font,
    dial: Dial,
}

impl Layout {
    pub fn new(tuner: &Tuner, lab: &Lab) -> Self {
        let (style, dial) = (&lab.style, tuner.dial);
        let font = style.large;
        let row_height = (font.cap_height() + 2 * style.gap).max(style.target_height());
        let height = style.row_height() + row_height + style.gap;
        let mut room = lab.stage.inset(style.gap, style.unit);
        let width = room.width().min(260 * style.unit);
        let panel = room.cut_bottom(height).centered(width, height);

        let mut value = panel.inset(style.gap, 0);
        let heading = value.cut_top(style.row_height());
        value.cut_bottom(style.gap);
        let arrows = [value.cut_left(row_height), value.cut_right(row_height)];
        let pitch = font.width("8") + style.gap;
        let cells = dial.digits as i32 + i32::from(dial.is_signed());
        let unit = style.body.width(tuner.setting.shown_unit()) + style.gap;
        let mut number =
            value.centered(cells * pitch + point_width(dial, pitch) + unit, row_height);
        number.cut_right(unit);
        Self {
            panel,
            heading,
            arrows,
            value,
            last_digit: number.cut_right(pitch),
            font,
            dial,
        }
    }

    pub fn place_at(&self, point: Point) -> Option<u32> {
        (0..self.dial.digits).find(|&place| self.digit(place).contains(point))
    }

    /// -1 or 1 on an arrow, and 0 elsewhere.
    pub fn steps_at(&self, point: Point) -> i32 {
        let [less, more] = self.arrows.map(|arrow| i32::from(arrow.contains(point)));
        more - less
    }

    /// Where a digit goes, counted from the right. The sign comes after the last.
    fn digit(&self, place: u32) -> Rect {
        let (last, pitch) = (self.last_digit, self.last_digit.width());
        let point = point_width(self.dial, pitch) * i32::from(place >= self.dial.decimals);
        let left = last.left - place as i32 * pitch - point;
        Rect::new(left, last.top, pitch, last.height())
    }
}

fn point_width(dial: Dial, pitch: i32) -> i32 {
    if dial.decimals > 0 { pitch / 2 } else { 0 }
}

pub fn draw(tuner: &Tuner, canvas: &mut Canvas, lab: &Lab) {
    let (layout, style, setting) = (Layout::new(tuner, lab), &lab.style, tuner.setting);
    let edge = layout.panel.inset(-style.unit, -style.unit);
    canvas.rounded(edge, 2 * style.unit, Color::SLATE.shade(6));
    canvas.rounded(layout.panel, style.unit, Color::PANEL);

    let (mut heading, label) = (layout.heading, text!("{}", setting.label()));
    let taken = canvas.text(heading, Align::Left, style.heading, Color::TEXT, &label);
    heading.cut_left(taken + 2 * style.gap);
    let range = text!("{}", setting.shown_range());
    if style.body.width(&range) <= heading.width() {
        canvas.text(heading, Align::Right, style.body, Color::FAINT_TEXT, &range);
    }
    for (area, arrow) in layout.arrows.into_iter().zip(["←", "→"]) {
        canvas.rounded(area, 2 * style.unit, Color::SLATE.shade(5));
        canvas.text(area, Align::Center, style.heading, Color::TEXT, arrow);
    }

    match lab.settings.unless_auto(setting) {
        _ if !tuner.typed.is_empty() => draw_typed(canvas, &layout, style, &tuner.typed),
        None => {
            _ = canvas.text(
                layout.value,
                Align::Center,
                layout.font,
                Color::ACCENT,
                "auto",
            )
        }
        Some(number) => draw_digits(tuner, canvas, &layout, style, tuner.dial.count(number)),
    }
}

fn draw_typed(canvas: &mut Canvas, layout: &Layout, style: &Style, typed: &str) {
    let field = layout.value.inset(style.gap, 0);
    canvas.fill(field, Color::INK);
    let (text, area) = (text!("{typed}_"), field.inset(style.gap, 0));
    let fits = layout.font.width(&text) <= area.width();
    let font = if fits { layout.font } else { style.body };
    canvas.text(area, Align::Left, font, Color::ACCENT, &text);
}

fn draw_digits(tuner: &Tuner, canvas: &mut Canvas, layout: &Layout, style: &Style, count: i64) {
    let (dial, font) = (tuner.dial, layout.font);
    for place in 0..dial.digits {
        let (area, upper) = (layout.digit(place), count.abs() / 10_i64.pow(place));
        let color = if place == tuner.place {
            canvas.rounded(area, style.unit, Color::ACCENT);
            Color::INK
        } else if upper == 0 && place > dial.decimals {
            Color::SLATE.shade(6)
        } else {
            Color::TEXT
        };
        canvas.text(area, Align::Center, font, color, &text!("{}", upper % 10));
    }
    if dial.decimals > 0 {
        let mut point = layout.digit(dial.decimals);
        (point.left, point.right) = (point.right, layout.digit(dial.decimals - 1).left);
        canvas.text(point, Align::Center, font, Color::TEXT, ".");
    }
    if count < 0 {
        canvas.text(
            layout.digit(dial.digits),
            Align::Center,
            font,
            Color::TEXT,
            "-",
        );
    }
    let mut unit = layout.value;
    unit.left = layout.last_digit.right + style.gap / 2;
    canvas.text(
        unit,
        Align::Left,
        style.body,
        Color::TEXT,
        tuner.setting.shown_unit(),
    );
}
