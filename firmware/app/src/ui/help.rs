//! The scene's help page.

use super::list::{self, Cursor, List};
use super::{Caption, Menu, Page};
use crate::input::Controls;
use crate::paint::{Align, Canvas, Color, Rect, wrap};
use crate::session::Session;
use crate::{Key, Keys};

/// Lines scrolled by one press.
const SCROLL: isize = 3;

pub struct Help {
    first_line: usize,
    menu: Menu,
}

impl Help {
    pub fn new(menu: Menu) -> Self {
        Self {
            first_line: 0,
            menu,
        }
    }

    pub fn tick(&mut self, controls: Controls, session: &Session) -> Option<Page> {
        if controls.pressed(Key::A) {
            return Some(Page::Menu(self.menu));
        }
        let steps = controls.steps(Keys::UP | Key::B, Keys::DOWN | Key::Y) as isize;
        let list = layout(session);
        let scrolled = self.first_line.saturating_add_signed(steps * SCROLL);
        self.first_line = scrolled.min(list.len - list.shown());
        controls.pressed(Keys::ACTION).then_some(Page::Scene)
    }

    pub fn draw(&self, canvas: &mut Canvas, session: &Session) -> Caption {
        let style = &session.lab.style;
        canvas.fill(session.lab.stage, Color::AIR);
        let (list, cursor) = (layout(session), Cursor::scrolled_to(self.first_line));
        for ((_, area), line) in list.rows(cursor).zip(lines(session).skip(self.first_line)) {
            match line.strip_prefix("# ") {
                Some(heading) => {
                    canvas.text(area, Align::Left, style.heading, Color::ACCENT, heading)
                }
                None => canvas.text(area, Align::Left, style.body, Color::TEXT, line),
            };
        }
        list.draw_scroll_bar(canvas, cursor, style);
        Caption::new("Help", "Back", list::legends("Try it"))
    }
}

fn text_area(session: &Session) -> Rect {
    let gap = session.lab.style.gap;
    session.lab.stage.inset(2 * gap, gap)
}

fn lines(session: &Session) -> impl Iterator<Item = &'static str> + use<> {
    let style = &session.lab.style;
    wrap(
        session.info().help,
        style.body,
        text_area(session).width() - style.gap,
    )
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
