//! The menu: the clock, the scene's actions and settings, and the way to every other page.

use super::list::{self, Cursor, List};
use super::{Caption, Help, Page, Picker, Tuner, play};
use crate::input::Controls;
use crate::paint::{Align, Canvas, Color, Rect, Text, text};
use crate::session::Session;
use crate::{Key, Keys, SceneInfo, Setting, Settings};

#[derive(Clone, Copy)]
enum Entry {
    Pause,
    SingleStep,
    SlowMotion,
    Restart,
    Action(usize),
    Setting(&'static Setting),
    Defaults,
    Help,
    Scenes,
}

impl Entry {
    /// "Scenes" comes last because the list wraps: it is one press up from the top.
    fn all(scene: &'static SceneInfo) -> impl Iterator<Item = Self> {
        [
            Self::Pause,
            Self::SingleStep,
            Self::SlowMotion,
            Self::Restart,
        ]
        .into_iter()
        .chain((0..scene.actions.len()).map(Self::Action))
        .chain(scene.settings.iter().map(Self::Setting))
        .chain((!scene.settings.is_empty()).then_some(Self::Defaults))
        .chain([Self::Help, Self::Scenes])
    }

    fn at(row: usize, session: &Session) -> Self {
        Self::all(session.info()).nth(row).unwrap_or(Self::Scenes)
    }

    /// The entry's name, and a line about it.
    fn words(self, session: &Session) -> (Text, &'static str) {
        let (name, about) = match self {
            Self::Pause if session.paused => ("Resume", "Let time run again"),
            Self::Pause => ("Pause", "Stop time"),
            Self::SingleStep => ("Single step", "Pause, and advance by 1/60 s"),
            Self::SlowMotion => ("Slow motion", "Run at a quarter of the speed"),
            Self::Restart => ("Restart", "Start again with these settings"),
            Self::Action(index) => session.info().actions[index],
            Self::Setting(setting) => return (text!("{}", setting.label()), setting.about()),
            Self::Defaults => ("Default settings", "Put every setting back"),
            Self::Help => ("Help", "What to try, and what to watch"),
            Self::Scenes => ("Scenes", "Choose another scene"),
        };
        (text!("{name}"), about)
    }

    fn value(self, session: &Session) -> Text {
        match self {
            Self::SlowMotion => text!("{}", if session.slow_motion { "on" } else { "off" }),
            Self::Setting(setting) => match session.lab.settings.unless_auto(setting) {
                Some(number) if !setting.is_choice() => text!("{}", setting.with_unit(number)),
                _ => text!("{}", session.lab.settings.value(setting)),
            },
            Self::Help | Self::Scenes => text!("→"),
            _ => Text::new(),
        }
    }
}

/// The world stands still while the menu is open.
#[derive(Clone, Copy, Default)]
pub struct Menu {
    cursor: Cursor,
}

struct Layout {
    panel: Rect,
    list: List,
    footer: Rect,
}

impl Layout {
    fn new(session: &Session) -> Self {
        let (stage, style) = (session.lab.stage, &session.lab.style);
        let len = Entry::all(session.info()).count();
        let room = stage.inset(style.gap, style.gap / 2);
        let tallest = (len as i32 + 2) * style.target_height();
        let panel = room.centered(
            room.width().min(212 * style.unit),
            room.height().min(tallest),
        );
        let mut area = panel.inset(style.gap, 0);
        area.cut_top(style.gap);
        let footer = area.cut_bottom(style.row_height() + style.unit);
        let list = List {
            area,
            row_height: style.target_height(),
            len,
        };
        Self {
            panel,
            list,
            footer,
        }
    }
}

impl Menu {
    pub fn tick(&mut self, controls: Controls, session: &mut Session) -> Option<Page> {
        let Layout { panel, list, .. } = Layout::new(session);
        if controls.pressed(Key::A) || controls.click().is_some_and(|at| !panel.contains(at)) {
            return Some(Page::Scene);
        }
        let chosen = list.navigate(&mut self.cursor, &controls, &session.lab.style);
        let entry = Entry::at(self.cursor.row, session);
        let sideways = controls.steps(Keys::LEFT, Keys::RIGHT);
        match entry {
            _ if chosen => return self.choose(entry, session),
            Entry::Setting(setting) if sideways != 0 => session.adjust(setting, sideways > 0),
            _ => {}
        }
        None
    }

    pub fn scroll(&mut self, rows: i32, session: &Session) {
        Layout::new(session).list.advance(&mut self.cursor, rows);
    }

    fn choose(self, entry: Entry, session: &mut Session) -> Option<Page> {
        match entry {
            Entry::Pause => session.paused = !session.paused,
            Entry::SingleStep => session.single_step(),
            Entry::Defaults => session.apply(Settings::new(session.info())),
            Entry::Restart => session.restart(),
            Entry::Action(index) => session.act(index),
            Entry::SlowMotion => {
                session.slow_motion = !session.slow_motion;
                return None;
            }
            Entry::Setting(setting) if setting.is_choice() => {
                session.adjust(setting, true);
                return None;
            }
            Entry::Setting(setting) => return Some(Page::Tuner(Tuner::new(setting, self))),
            Entry::Help => return Some(Page::Help(Help::new(self))),
            Entry::Scenes => return Some(Page::Picker(Picker::new(session, self))),
        }
        Some(Page::Scene)
    }

    pub fn draw(&self, canvas: &mut Canvas, session: &Session) -> Caption {
        let style = &session.lab.style;
        let layout = Layout::new(session);
        play::draw_scene(canvas, session);
        canvas.dim(session.lab.stage);
        canvas.rounded(layout.panel, 2 * style.unit, Color::PANEL);

        for (row, area) in layout.list.rows(self.cursor) {
            let entry = Entry::at(row, session);
            let (name_color, value_color) = match entry {
                _ if row == self.cursor.row => {
                    canvas.rounded(area, style.unit, Color::ACCENT);
                    (Color::INK, Color::INK)
                }
                Entry::Setting(_) => (Color::SKY.shade(13), Color::TEXT),
                _ => (Color::TEXT, Color::SLATE.shade(12)),
            };
            let mut area = area.inset(style.gap, 0);
            let (name, value) = (entry.words(session).0, entry.value(session));
            let width = canvas.text(area, Align::Right, style.body, value_color, &value);
            area.cut_right(width + style.gap);
            canvas.text(area, Align::Left, style.body, name_color, &name);
        }
        layout.list.draw_scroll_bar(canvas, self.cursor, style);

        let selected = Entry::at(self.cursor.row, session);
        let about = selected.words(session).1;
        canvas.text(
            layout.footer,
            Align::Center,
            style.body,
            Color::SLATE,
            about,
        );
        let x = match selected {
            Entry::Setting(_) | Entry::SlowMotion => "Change",
            _ => "Select",
        };
        Caption::new(session.info().title, "Close", list::legends(x))
    }
}
