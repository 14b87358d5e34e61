//! A picture that shows at a glance whether a panel and its buttons are set up right.

use super::chrome::BUTTONS;
use super::{Caption, Page};
use crate::input::Controls;
use crate::paint::{Align, Canvas, Color, Rect, Style};
use crate::scene::{Lab, Legends};
use crate::{Key, Keys, TICKS_PER_SECOND};

const BLACK: Color = Color::primary(0);
const WHITE: Color = Color::primary(7);
/// Each bar has its name on it, so swapped or inverted colours give themselves away.
const BARS: [(&str, Color, Color); 5] = [
    ("red", Color::primary(1), WHITE),
    ("green", Color::primary(2), BLACK),
    ("blue", Color::primary(4), WHITE),
    ("white", WHITE, BLACK),
    ("black", BLACK, WHITE),
];
const JOYSTICK: [(Keys, &str); 5] = [
    (Keys::LEFT, "←"),
    (Keys::UP, "↑"),
    (Keys::DOWN, "↓"),
    (Keys::RIGHT, "→"),
    (Keys::NONE.with(Key::Press), "·"),
];

#[derive(Default)]
pub struct TestScreen {
    controls: Controls,
    /// For how many ticks A has been down since it was pressed here. A tap only lights its lamp.
    leaving: u32,
}

impl TestScreen {
    pub fn tick(&mut self, controls: Controls) -> Option<Page> {
        self.controls = controls;
        self.leaving = if controls.held(Key::A) {
            self.leaving + 1
        } else {
            0
        };
        (self.leaving >= TICKS_PER_SECOND).then_some(Page::Scene)
    }

    pub fn draw(&self, canvas: &mut Canvas, lab: &Lab) -> Caption {
        let style = &lab.style;
        canvas.fill(lab.stage, WHITE);
        canvas.fill(lab.stage.inset(style.unit, style.unit), Color::AIR);
        let mut area = lab.stage.inset(2 * style.gap, style.gap);
        let line = style.row_height();
        let mut write = |area, align, text| canvas.text(area, align, style.body, Color::TEXT, text);
        write(area.cut_top(line), Align::Left, "↑ top left");
        write(area.cut_bottom(line), Align::Right, "bottom right ↓");
        write(area.cut_bottom(line), Align::Center, "Hold A to leave");
        self.draw_lamps(canvas, area.cut_bottom(line + 2 * style.gap), style);

        let mut ramp = area.cut_bottom(line / 2);
        let width = area.width() / BARS.len() as i32;
        for (name, color, ink) in BARS {
            let bar = area.cut_left(width);
            canvas.fill(bar, color);
            canvas.text(bar, Align::Center, style.body, ink, name);
        }
        ramp.right = area.left;
        for shade in 0..16 {
            let step = ramp.cut_left(ramp.width() / i32::from(16 - shade));
            canvas.fill(step, Color::SLATE.shade(shade));
        }
        let legends = Legends {
            b: "Test",
            x: "Test",
            y: "Test",
        };
        Caption::new("Test screen", "Leave", legends)
    }

    fn draw_lamps(&self, canvas: &mut Canvas, mut area: Rect, style: &Style) {
        let buttons = BUTTONS.map(|(key, name)| (key.into(), name));
        let width = area.width() / (BUTTONS.len() + JOYSTICK.len()) as i32;
        for (keys, name) in buttons.into_iter().chain(JOYSTICK) {
            let lamp = area.cut_left(width).inset(style.unit, style.gap);
            let (color, ink) = if self.controls.held(keys) {
                (Color::ACCENT, Color::INK)
            } else {
                (Color::SLATE.shade(4), Color::TEXT)
            };
            canvas.rounded(lamp, style.unit, color);
            canvas.text(lamp, Align::Center, style.body, ink, name);
        }
    }
}
