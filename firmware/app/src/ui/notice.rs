//! Bad news, large and small.

use crate::paint::{Align, Canvas, Color, Rect, Style, wrap};
use crate::scene::Lab;

/// Fills `area` with a heading and some text.
pub fn draw_page(canvas: &mut Canvas, area: Rect, style: &Style, title: &str, text: &str) {
    canvas.fill(area, Color::AIR);
    let mut area = area.inset(3 * style.gap, style.gap);
    let lines = wrap(text, style.body, area.width()).count() as i32;
    let spare = area.height() - style.row_height() - lines * style.body.line_height();
    area.cut_top(spare.max(0) / 2);
    let heading = area.cut_top(style.row_height());
    canvas.text(heading, Align::Center, style.heading, Color::WARNING, title);
    canvas.paragraph(&mut area, Align::Center, style.body, Color::TEXT, text);
}

/// Puts one line over the scene.
pub fn draw_message(canvas: &mut Canvas, lab: &Lab, message: &str) {
    let (style, mut stage) = (&lab.style, lab.stage);
    let width = (style.body.width(message) + 4 * style.gap).min(stage.width());
    let upper = stage.cut_top(stage.height() * 2 / 3);
    let area = upper.centered(width, style.row_height() + style.gap);
    canvas.rounded(area, 2 * style.unit, Color::WARNING);
    let inside = area.inset(style.unit, style.unit);
    canvas.rounded(inside, style.unit, Color::WARNING.shade(2));
    canvas.text(inside, Align::Center, style.body, Color::TEXT, message);
}
