//! The panel in which a window lists its keys.

use crate::paint::{Align, Canvas, Color, Font, Rect, Style};
use crate::{SCENES, SceneInfo};

type Entry<'a> = (&'a str, &'a str);

pub fn height(width: u32, general: &[Entry]) -> u32 {
    let flow = |scene| Flow::new(width).place(general, scene, |_, _| {});
    SCENES.iter().copied().map(flow).max().unwrap_or(0) as u32
}

pub fn draw(canvas: &mut Canvas, general: &[Entry], scene: &SceneInfo) {
    let area = canvas.area();
    canvas.fill(area, Color::PANEL);
    let flow = Flow::new(area.width() as u32);
    flow.place(general, scene, |place, (key, effect)| {
        canvas.text(place, Align::Left, flow.font, Color::ACCENT, key);
        canvas.text(
            place,
            Align::Right,
            flow.font,
            Color::SLATE.shade(13),
            effect,
        );
    });
}

pub fn draw_warning(canvas: &mut Canvas, warning: &str) {
    let area = canvas.area();
    canvas.fill(area, Color::WARNING.shade(3));
    let Flow { font, space, .. } = Flow::new(area.width() as u32);
    canvas.paragraph(
        &mut area.inset(space, space / 2),
        Align::Left,
        font,
        Color::TEXT,
        warning,
    );
}

/// Sets entries one after another, like words in a paragraph.
struct Flow {
    width: i32,
    font: Font,
    space: i32,
}

impl Flow {
    fn new(width: u32) -> Self {
        let style = Style::for_size(width, width * 3 / 4);
        Self {
            width: width as i32,
            font: style.small,
            space: 4 * style.unit,
        }
    }

    /// Gives each entry its place, and returns the height of them all.
    fn place(&self, general: &[Entry], scene: &SceneInfo, mut put: impl FnMut(Rect, Entry)) -> i32 {
        let (space, line) = (self.space, self.font.line_height());
        let mut top = space;
        for group in [general, scene.keys] {
            let mut left = space;
            for &(key, effect) in group {
                let width = self.font.width(key) + space + self.font.width(effect);
                if left > space && left + width + space > self.width {
                    (left, top) = (space, top + line);
                }
                put(Rect::new(left, top, width, line), (key, effect));
                left += width + 3 * space;
            }
            top += line;
        }
        top + space
    }
}
