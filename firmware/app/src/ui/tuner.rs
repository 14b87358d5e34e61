//! Changing one number while the scene runs, to watch what it does.

use super::{Caption, Menu, Page, notice, play};
use crate::input::Controls;
use crate::paint::{Align, Canvas, Color, Text, text};
use crate::scene::Legends;
use crate::session::Session;
use crate::{Key, Keys, Setting};

pub struct Tuner {
    setting: &'static Setting,
    menu: Menu,
}

impl Tuner {
    pub fn new(setting: &'static Setting, menu: Menu) -> Self {
        Self { setting, menu }
    }

    pub fn tick(&mut self, controls: Controls, session: &mut Session) -> Option<Page> {
        if controls.pressed(Keys::ACTION | Key::A) || controls.click().is_some() {
            return Some(Page::Menu(self.menu));
        }
        let steps = controls.steps(Keys::B_OR_LEFT | Keys::DOWN, Keys::Y_OR_RIGHT | Keys::UP);
        if steps != 0 {
            session.adjust(self.setting, steps > 0);
        }
        session.play(Controls::default());
        None
    }

    pub fn draw(&self, canvas: &mut Canvas, session: &Session) -> Caption {
        play::draw_scene(canvas, session);
        let style = &session.lab.style;
        let value = value_with_unit(self.setting, session);
        let label = text!("← {}  {value} →", self.setting.name());
        let mut room = notice::overlay_area(&session.lab).inset(style.unit, style.gap);
        let width = (style.body.width(&label) + 4 * style.gap).min(room.width());
        let height = style.row_height();
        let strip = room.cut_bottom(height).centered(width, height);
        canvas.rounded(
            strip.inset(-style.unit, -style.unit),
            2 * style.unit,
            Color::INK,
        );
        canvas.rounded(strip, style.unit, Color::ACCENT);
        canvas.text(strip, Align::Center, style.body, Color::INK, &label);
        let legends = Legends {
            b: "Less",
            x: "Done",
            y: "More",
        };
        play::caption(session, "Back", legends)
    }
}

pub fn value_with_unit(setting: &Setting, session: &Session) -> Text {
    let value = session.lab.settings.value(setting);
    if value.number.is_none() || setting.unit().is_empty() {
        text!("{value}")
    } else {
        text!("{value} {}", setting.unit())
    }
}
