//! Bad news, large and small.

use crate::paint::{Align, Canvas, Color, Rect, Style, wrap};
use crate::scene::{Dashboard, Lab};

/// Fills `area` with a heading and some text.
pub fn draw_page(canvas: &mut Canvas, area: Rect, style: &Style, title: &str, text: &str) {
    canvas.fill(area, Color::AIR);
    let mut area = area.inset(3 * style.gap, style.gap);
    let lines = wrap(text, style.body, area.width()).count() as i32;
    let spare = area.height() - style.row_height() - lines * style.body.line_height();
    // Above the middle, which leaves the adjuster room to mend the cause.
    area.cut_top(spare.max(0) / 4);
    let heading = area.cut_top(style.row_height());
    canvas.text(heading, Align::Center, style.heading, Color::WARNING, title);
    canvas.paragraph(&mut area, Align::Center, style.body, Color::TEXT, text);
}

/// The part of the stage to put something over. On a small screen it would cut into the readouts.
fn overlay_area(lab: &Lab) -> Rect {
    let mut area = lab.stage;
    if lab.style.compact {
        Dashboard::cut_from(&mut area, &lab.style);
    }
    area
}

/// Puts a line or two over the scene.
pub fn draw_message(canvas: &mut Canvas, lab: &Lab, message: &str) {
    let (style, mut room) = (&lab.style, overlay_area(lab));
    let (font, padding) = (style.body, 2 * style.gap);
    let lines = || wrap(message, font, room.width() - 3 * padding);
    let width = lines().map(|line| font.width(line)).max().unwrap_or(0);
    let height = lines().count() as i32 * font.line_height();
    let mut text = room.cut_top(room.height() * 2 / 3).centered(width, height);
    let inside = text.inset(-padding, -style.gap);
    canvas.rounded(
        inside.inset(-style.unit, -style.unit),
        2 * style.unit,
        Color::WARNING,
    );
    canvas.rounded(inside, style.unit, Color::WARNING.shade(2));
    canvas.paragraph(&mut text, Align::Center, font, Color::TEXT, message);
}
