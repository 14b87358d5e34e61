//! The scene's help page.

use super::list::{self, Cursor, List};
use super::{Caption, Menu, Page};
use crate::input::Controls;
use crate::paint::{Align, Canvas, Color, Rect, Style, wrap};
use crate::scenes::experiment;
use crate::session::Session;
use crate::{Key, Keys};

/// Lines scrolled by one press.
const SCROLL: i32 = 3;
/// The help pages name the buttons by letters that a touch screen does not show.
const TOUCH_HELP: &str = "\
# Buttons
A is at the top left and B below it. X is at the top right and Y below it.";

pub struct Help {
    cursor: Cursor,
    menu: Menu,
}

impl Help {
    pub fn new(menu: Menu) -> Self {
        Self {
            cursor: Cursor::default(),
            menu,
        }
    }

    pub fn tick(&mut self, controls: Controls, session: &Session) -> Option<Page> {
        if controls.pressed(Key::A) {
            return Some(Page::Menu(self.menu));
        }
        layout(session).follow_swipe(&mut self.cursor, &controls);
        self.scroll(
            controls.steps(Keys::UP | Key::B, Keys::DOWN | Key::Y),
            session,
        );
        controls.pressed(Keys::ACTION).then_some(Page::Scene)
    }

    pub fn scroll(&mut self, steps: i32, session: &Session) {
        layout(session).scroll(&mut self.cursor, steps * SCROLL);
    }

    pub fn draw(&self, canvas: &mut Canvas, session: &Session) -> Caption {
        let style = &session.lab.style;
        canvas.fill(session.lab.stage, Color::AIR);
        let (list, cursor) = (layout(session), self.cursor);
        let first = list.rows(cursor).next().map_or(0, |(row, _)| row);
        for ((_, area), line) in list.rows(cursor).zip(lines(session).skip(first)) {
            line.draw(canvas, area, style);
        }
        list.draw_scroll_bar(canvas, cursor, style);
        let mut legends = list::legends("Try it");
        if list.shown() == list.len {
            (legends.b, legends.y) = ("", "");
        }
        Caption::new("Help", "Back", legends)
    }
}

fn text_area(session: &Session) -> Rect {
    let gap = session.lab.style.gap;
    session.lab.stage.inset(2 * gap, gap)
}

/// One line of the page. A paragraph is set in from the left, with a bullet on its first line.
enum Line {
    Blank,
    Heading(&'static str),
    First(&'static str),
    Later(&'static str),
}

impl Line {
    fn draw(&self, canvas: &mut Canvas, mut area: Rect, style: &Style) {
        match *self {
            Self::Blank => {}
            Self::Heading(text) => {
                _ = canvas.text(area, Align::Left, style.heading, Color::ACCENT, text)
            }
            Self::First(text) | Self::Later(text) => {
                let margin = area.cut_left(indent(style));
                if let Self::First(_) = self {
                    canvas.text(margin, Align::Left, style.body, Color::ACCENT, "·");
                }
                canvas.text(area, Align::Left, style.body, Color::TEXT, text);
            }
        }
    }
}

fn indent(style: &Style) -> i32 {
    2 * style.gap
}

fn lines(session: &Session) -> impl Iterator<Item = Line> + use<> {
    let style = session.lab.style;
    let width = text_area(session).width() - indent(&style);
    let more = match session.info().experiment {
        Some(_) => experiment::HELP,
        None if style.touch => TOUCH_HELP,
        None => "",
    };
    let paragraphs = (session.info().help.lines().chain(more.lines())).enumerate();
    paragraphs.flat_map(move |(index, paragraph)| {
        let heading = paragraph.strip_prefix("# ");
        let space = (heading.is_some() && index > 0).then_some(Line::Blank);
        let wrapped = wrap(heading.unwrap_or(paragraph), style.body, width).enumerate();
        space
            .into_iter()
            .chain(wrapped.map(move |(index, text)| match index {
                _ if heading.is_some() => Line::Heading(text),
                0 => Line::First(text),
                _ => Line::Later(text),
            }))
    })
}

fn layout(session: &Session) -> List {
    let (mut area, len) = (text_area(session), lines(session).count());
    let row_height = session.lab.style.body.line_height();
    List {
        area: area.cut_top(area.height().min(row_height * len as i32)),
        row_height,
        len,
    }
}
