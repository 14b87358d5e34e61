//! Setting text.

use super::{Canvas, Color, Font, Rect, Significant, Style, text};

/// Where a line sits in a wider space.
#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Center,
    Right,
}

impl Canvas<'_> {
    /// Sets one line, with its capitals midway up `area`, and returns its width.
    ///
    /// A line that is too wide is set in the small face, and failing that is cut short.
    pub fn text(&mut self, area: Rect, align: Align, font: Font, color: Color, text: &str) -> i32 {
        let line = Line::fit(text, font, area.width());
        let left = match align {
            Align::Left => area.left,
            Align::Center => area.left + (area.width() - line.width) / 2,
            Align::Right => area.right - line.width,
        };
        let top = area.top + (area.height() - line.font.cap_height()) / 2;
        line.for_each_pixel(|x, y| self.pixel(left + x, top + y, color));
        line.width
    }

    /// Sets a value on the right, and on the left the first of `names` that leaves room for it.
    pub fn reading(
        &mut self,
        mut area: Rect,
        style: &Style,
        names: &[&str],
        color: Color,
        value: Significant,
        unit: &str,
    ) {
        let (font, space) = (style.body, if unit == "°" { "" } else { " " });
        let text = text!("{value}{space}{unit}");
        let width = self.text(area, Align::Right, font, Color::TEXT, &text);
        // Room for a sign either way keeps the name from changing with it.
        let sign = if text.starts_with('-') {
            0
        } else {
            font.width("-.") - font.width(".")
        };
        area.cut_right(width + sign + style.gap / 2);
        if let Some(name) = names.iter().find(|name| font.width(name) <= area.width()) {
            self.text(area, Align::Left, font, color, name);
        }
    }

    /// Sets as many wrapped lines as fit, cutting them off the top of `area`.
    pub fn paragraph(
        &mut self,
        area: &mut Rect,
        align: Align,
        font: Font,
        color: Color,
        text: &str,
    ) {
        for line in wrap(text, font, area.width()) {
            if area.height() < font.line_height() {
                return note_clipped(text);
            }
            self.text(area.cut_top(font.line_height()), align, font, color, line);
        }
    }
}

/// Breaks `text` into lines no wider than `width`: at newlines, at spaces, and if need be anywhere.
pub fn wrap(text: &str, font: Font, width: i32) -> impl Iterator<Item = &str> {
    text.lines().flat_map(move |paragraph| {
        let mut rest = Some(paragraph);
        core::iter::from_fn(move || {
            let text = rest.take()?;
            let fitting = fitting_bytes(text, font, width);
            if fitting == text.len() {
                return Some(text);
            }
            let mut spaces = text.match_indices(' ').map(|(at, _)| at).rev();
            let first_letter = text.chars().next().map_or(0, char::len_utf8);
            let end = spaces.find(|&at| at <= fitting).unwrap_or(fitting);
            let (line, remainder) = text.split_at(end.max(first_letter));
            rest = Some(remainder.trim_start()).filter(|rest| !rest.is_empty());
            Some(line)
        })
    })
}

/// The length of the longest start of `text` that is no wider than `width`.
fn fitting_bytes(text: &str, font: Font, width: i32) -> usize {
    let mut room = width + font.scale;
    let overflows = |character| {
        room -= font.advance(font.glyph(character));
        room < 0
    };
    text.find(overflows).unwrap_or(text.len())
}

/// Lets the crate's tests, which draw every page at many sizes, catch text that does not fit.
fn note_clipped(text: &str) {
    if cfg!(test) {
        panic!("no room for {text:?}");
    }
}

/// Text made to fit a width.
struct Line<'a> {
    text: &'a str,
    ending: &'static str,
    font: Font,
    width: i32,
}

impl<'a> Line<'a> {
    fn fit(text: &'a str, font: Font, room: i32) -> Self {
        let small = Font::small(font.scale);
        for font in [font, small] {
            let width = font.width(text);
            if width <= room {
                return Self {
                    text,
                    ending: "",
                    font,
                    width,
                };
            }
        }
        note_clipped(text);
        let ending = "…";
        let kept = fitting_bytes(text, small, room - small.width(ending) - small.scale);
        Self {
            text: &text[..kept],
            ending,
            font: small,
            width: room,
        }
    }

    /// Calls `paint` with each inked pixel, counted from the top left of the capitals.
    #[inline]
    fn for_each_pixel(&self, mut paint: impl FnMut(i32, i32)) {
        let (font, scale) = (self.font, self.font.scale);
        let mut pen = 0;
        for character in self.text.chars().chain(self.ending.chars()) {
            let glyph = font.glyph(character);
            for (y, &row) in (0..).zip(&glyph.rows) {
                let mut bits = row | row << u8::from(font.bold);
                while bits != 0 {
                    let x = bits.trailing_zeros() as i32;
                    bits &= bits - 1;
                    if scale == 1 {
                        paint(pen + x, y);
                        continue;
                    }
                    for part in 0..scale * scale {
                        paint(pen + x * scale + part % scale, y * scale + part / scale);
                    }
                }
            }
            pen += font.advance(glyph);
        }
    }
}
