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

/// The edge of the screen that a button is next to.
#[derive(Clone, Copy)]
enum Edge {
    Left,
    Right,
    /// The right, with the legend running down it.
    Rail,
}

/// Where everything goes on one screen.
pub struct Chrome {
    pub style: Style,
    pub stage: Rect,
    pub pace: Rect,
    title: Rect,
    bars: [Rect; 2],
    /// In the order of [`BUTTONS`].
    legends: [(Rect, Edge); 4],
}

impl Chrome {
    pub fn new(screen: Screen) -> Self {
        let style = Style::for_size(screen.width(), screen.height());
        let whole = Rect::new(0, 0, screen.width() as i32, screen.height() as i32);
        if screen.width() == screen.height() && !style.compact {
            Self::with_rail(whole, style)
        } else {
            Self::with_corners(whole, style)
        }
    }

    fn with_corners(mut stage: Rect, style: Style) -> Self {
        let height = style.row_height();
        let bars = [stage.cut_top(height), stage.cut_bottom(height)];
        let [mut title, mut pace] = bars;
        let width = stage.width() * 5 / 16;
        let legends = [
            (title.cut_left(width), Edge::Left),
            (pace.cut_left(width), Edge::Left),
            (title.cut_right(width), Edge::Right),
            (pace.cut_right(width), Edge::Right),
        ];
        Self {
            style,
            stage,
            pace,
            title,
            bars,
            legends,
        }
    }

    fn with_rail(mut stage: Rect, style: Style) -> Self {
        let height = style.row_height();
        let bars = [stage.cut_right(height), stage.cut_top(height)];
        let [mut rail, mut title] = bars;
        let length = rail.height() / 4;
        let pace = title.cut_right(stage.width() * 3 / 10);
        title.cut_left(pace.width());
        Self {
            style,
            stage,
            pace,
            title,
            bars,
            legends: BUTTONS.map(|_| (rail.cut_top(length), Edge::Rail)),
        }
    }

    pub fn legend_at(&self, point: Point) -> Option<Key> {
        let index = (self.legends.iter()).position(|(area, _)| area.contains(point))?;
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
            canvas.text(self.pace, Align::Center, style.small, color, &readout);
        }
    }

    fn draw_legend(&self, canvas: &mut Canvas, index: usize, label: &str) {
        let Style {
            unit, small, body, ..
        } = self.style;
        let (mut area, edge) = self.legends[index];
        let side = self.style.row_height();
        let color = Color::SLATE.shade(13);
        let margin = i32::from(self.style.compact);
        let badge = match edge {
            Edge::Left => area.cut_left(side),
            Edge::Right => area.cut_right(side),
            Edge::Rail => area.cut_top(side - unit),
        };
        match edge {
            Edge::Left => _ = canvas.text(area.inset(margin, 0), Align::Left, body, color, label),
            Edge::Right => _ = canvas.text(area.inset(margin, 0), Align::Right, body, color, label),
            Edge::Rail => canvas.text_downwards(area, body, color, label),
        }

        let size = small.cap_height() + self.style.gap;
        let badge = badge.centered(size, size);
        let shade = if label.is_empty() { 3 } else { 10 };
        canvas.rounded(badge, unit, Color::SLATE.shade(shade));
        canvas.text(badge, Align::Center, small, Color::INK, BUTTONS[index].1);
    }
}
