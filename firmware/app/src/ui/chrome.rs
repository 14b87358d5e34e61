//! The bars around the stage: a title, the frame rate, and a legend beside each button.

use embedded_graphics::geometry::Point;

use crate::paint::{Align, Canvas, Color, Rect, Style, text};
use crate::scene::Legends;
use crate::{Key, Pace, Screen};

const BUTTONS: [(Key, &str); 4] = [(Key::A, "A"), (Key::B, "B"), (Key::X, "X"), (Key::Y, "Y")];

/// What a page wants written in the bars.
pub struct Caption {
    pub title: &'static str,
    /// Whether the title is a state to take note of, such as "Paused".
    pub alert: bool,
    /// For buttons A, B, X and Y.
    pub legends: [&'static str; 4],
}

impl Caption {
    pub fn new(title: &'static str, a: &'static str, Legends { b, x, y }: Legends) -> Self {
        Self {
            title,
            alert: false,
            legends: [a, b, x, y],
        }
    }
}

/// One button's legend.
#[derive(Clone, Copy)]
struct Legend {
    /// Where a press counts. It may reach under a rounded corner.
    target: Rect,
    /// Where it is drawn.
    face: Rect,
    /// Whether its letter is on the right, next to a button on that side.
    mirrored: bool,
}

/// Where everything goes on one screen.
pub struct Chrome {
    pub style: Style,
    pub stage: Rect,
    pub pace: Rect,
    title: Rect,
    bars: [Rect; 2],
    /// In the order of [`BUTTONS`].
    legends: [Legend; 4],
}

impl Chrome {
    pub fn new(screen: Screen) -> Self {
        let style = Style::for_screen(screen);
        let mut stage = Rect::new(0, 0, screen.width() as i32, screen.height() as i32);
        // Three quarters of the way down a corner, it cuts off only a thirtieth of its radius.
        let radius = screen.corner_radius() as i32;
        let height = style.target_height().max(radius * 3 / 4);
        let bars = [stage.cut_top(height), stage.cut_bottom(height)];
        let clear = bars.map(|bar| bar.inset(radius / 2, 0));
        let legend = |target: Rect, bar: usize, mirrored| Legend {
            target,
            face: target.intersection(clear[bar]),
            mirrored,
        };

        let [mut title, mut bottom] = bars;
        let in_a_row = screen.width() == screen.height() && !style.compact && !style.touch;
        let (legends, pace) = if in_a_row {
            let pace = title.cut_right(stage.width() * 3 / 10);
            title.cut_left(pace.width());
            let next = |_| legend(bottom.cut_left(stage.width() / 4), 1, false);
            (BUTTONS.map(next), pace.intersection(clear[0]))
        } else {
            let width = stage.width() * 5 / 16;
            let legends = [
                legend(title.cut_left(width), 0, false),
                legend(bottom.cut_left(width), 1, false),
                legend(title.cut_right(width), 0, true),
                legend(bottom.cut_right(width), 1, true),
            ];
            (legends, bottom)
        };
        Self {
            style,
            stage,
            pace,
            title,
            bars,
            legends,
        }
    }

    pub fn legend_at(&self, point: Point) -> Option<Key> {
        let index = (self.legends.iter()).position(|legend| legend.target.contains(point))?;
        Some(BUTTONS[index].0)
    }

    pub fn draw(&self, canvas: &mut Canvas, caption: &Caption, pace: Pace) {
        let style = &self.style;
        for bar in self.bars {
            canvas.fill(bar, Color::INK);
        }
        let color = if caption.alert {
            Color::ACCENT
        } else {
            Color::TEXT
        };
        canvas.text(
            self.title,
            Align::Center,
            style.heading,
            color,
            caption.title,
        );
        for (index, label) in caption.legends.into_iter().enumerate() {
            self.draw_legend(canvas, index, label);
        }
        if let Some(rate) = pace.frames_per_second() {
            let (color, readout) = if pace.is_slow() {
                (Color::WARNING, text!("slow: {rate} fps"))
            } else {
                (Color::FAINT_TEXT, text!("{rate} fps"))
            };
            canvas.text(self.pace, Align::Center, style.body, color, &readout);
        }
    }

    fn draw_legend(&self, canvas: &mut Canvas, index: usize, label: &str) {
        let Style {
            unit, small, body, ..
        } = self.style;
        let Legend {
            mut face, mirrored, ..
        } = self.legends[index];
        if self.style.touch {
            if !label.is_empty() {
                let button = face.inset(unit, self.style.gap + unit);
                canvas.rounded(button, 3 * unit, Color::SLATE.shade(3));
                canvas.text(button, Align::Center, body, Color::TEXT, label);
            }
            return;
        }

        let size = small.cap_height() + self.style.gap;
        let side = size + self.style.gap + i32::from(self.style.compact);
        let (badge, align) = if mirrored {
            (face.cut_right(side), Align::Right)
        } else {
            (face.cut_left(side), Align::Left)
        };
        canvas.text(face, align, body, Color::SLATE.shade(13), label);
        let badge = badge.centered(size, size);
        let shade = if label.is_empty() { 3 } else { 10 };
        canvas.rounded(badge, unit, Color::SLATE.shade(shade));
        canvas.text(badge, Align::Center, small, Color::INK, BUTTONS[index].1);
    }
}
