//! The list of scenes, each with a picture and what it is.

use super::list::{self, Cursor, List};
use super::{Caption, Menu, Page};
use crate::input::Controls;
use crate::paint::{Align, Canvas, Color, Rect, Style, wrap};
use crate::session::Session;
use crate::{Key, SceneInfo};

pub struct Picker {
    cursor: Cursor,
    menu: Menu,
}

impl Picker {
    pub fn new(session: &Session, menu: Menu) -> Self {
        let row = (session.shelf.scenes()).position(|scene| scene == session.info());
        Self {
            cursor: Cursor::at(row.unwrap_or(0)),
            menu,
        }
    }

    pub fn tick(&mut self, controls: Controls, session: &mut Session) -> Option<Page> {
        if controls.pressed(Key::A) {
            return Some(Page::Menu(self.menu));
        }
        let chosen = layout(session).navigate(&mut self.cursor, &controls, &session.lab.style);
        let scene = session.shelf.scenes().nth(self.cursor.row);
        session.open(scene.filter(|_| chosen)?);
        Some(Page::Scene)
    }

    pub fn scroll(&mut self, rows: i32, session: &Session) {
        layout(session).advance(&mut self.cursor, rows);
    }

    pub fn draw(&self, canvas: &mut Canvas, session: &Session) -> Caption {
        let lab = &session.lab;
        canvas.fill(lab.stage, Color::AIR);
        let list = layout(session);
        for (row, area) in list.rows(self.cursor) {
            if let Some(scene) = session.shelf.scenes().nth(row) {
                draw_row(canvas, area, &lab.style, scene, row == self.cursor.row);
            }
        }
        list.draw_scroll_bar(canvas, self.cursor, &lab.style);
        Caption::new("Scenes", "Back", list::legends("Open"))
    }
}

fn layout(session: &Session) -> List {
    let (lab, len) = (&session.lab, session.shelf.scenes().count());
    let style = &lab.style;
    let mut area = lab.stage.inset(style.gap, style.gap / 2);
    let row_height = style.heading.line_height() + 2 * style.small.line_height() + 2 * style.gap;
    let tallest = (row_height + style.gap) * len as i32;
    List {
        area: area.cut_top(area.height().min(tallest)),
        row_height,
        len,
    }
}

fn draw_row(canvas: &mut Canvas, area: Rect, style: &Style, scene: &SceneInfo, selected: bool) {
    let mut title_color = Color::TEXT;
    if selected {
        canvas.rounded(area, 2 * style.unit, Color::ACCENT);
        canvas.rounded(area.inset(style.unit, style.unit), style.unit, Color::PANEL);
        title_color = Color::ACCENT;
    }
    let mut area = area.inset(style.gap, style.gap);
    let side = area.height().min(area.width() / 5);
    canvas.icon(area.cut_left(side).centered(side, side), scene.icon);
    area.cut_left(2 * style.gap);

    let lines = |font| wrap(scene.summary, font, area.width()).count() as i32;
    let font = if area.width() >= 240 * style.unit && lines(style.body) == 1 {
        style.body
    } else {
        style.small
    };
    let height = style.heading.line_height() + lines(font) * font.line_height();
    let mut area = area.centered(area.width(), height.min(area.height()));
    let title = area.cut_top(style.heading.line_height());
    canvas.text(title, Align::Left, style.heading, title_color, scene.title);
    canvas.paragraph(
        &mut area,
        Align::Left,
        font,
        Color::SLATE.shade(12),
        scene.summary,
    );
}
