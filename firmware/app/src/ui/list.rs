//! A scrolling list with one row selected, as in the menu and the picker.

use crate::input::Controls;
use crate::paint::{Canvas, Color, Rect, Style};
use crate::scene::Legends;
use crate::{Key, Keys};

/// The legends of a list, given what X does to the selected row.
pub fn legends(x: &'static str) -> Legends {
    Legends {
        b: "Up",
        x,
        y: "Down",
    }
}

/// Where a list's rows go.
pub struct List {
    pub area: Rect,
    pub row_height: i32,
    pub len: usize,
}

/// The selected row, and how far the list has scrolled.
#[derive(Clone, Copy, Default)]
pub struct Cursor {
    pub row: usize,
    first: usize,
    /// Pixels of a swipe that do not yet make a row.
    swiped: i32,
}

impl Cursor {
    pub fn at(row: usize) -> Self {
        Self {
            row,
            ..Self::default()
        }
    }
}

impl List {
    /// Moves the cursor as the controls ask, and returns whether its row was chosen.
    ///
    /// A finger chooses as it lifts, since until then it may be the start of a swipe.
    pub fn navigate(&self, cursor: &mut Cursor, controls: &Controls, style: &Style) -> bool {
        self.follow_swipe(cursor, controls);
        if let Some(at) = if style.touch {
            controls.tap()
        } else {
            controls.click()
        } && let Some((row, _)) = self.rows(*cursor).find(|(_, area)| area.contains(at))
        {
            cursor.row = row;
            return true;
        }
        let steps = controls.steps(Keys::UP | Key::B, Keys::DOWN | Key::Y);
        cursor.row = (cursor.row as i32 + steps).rem_euclid(self.len as i32) as usize;
        controls.pressed(Keys::ACTION)
    }

    /// Lets the rows follow a pointer that is dragged up or down.
    pub fn follow_swipe(&self, cursor: &mut Cursor, controls: &Controls) {
        let swiped = if controls.has_moved() {
            cursor.swiped + controls.swipe()
        } else {
            0
        };
        self.scroll(cursor, -swiped / self.row_height);
        cursor.swiped = swiped % self.row_height;
    }

    /// Shows later rows, or earlier ones if negative. The cursor stays in view.
    pub fn scroll(&self, cursor: &mut Cursor, rows: i32) {
        let first = self
            .first_shown(*cursor)
            .saturating_add_signed(rows as isize);
        cursor.first = first.min(self.len - self.shown());
        cursor.row = (cursor.row).clamp(cursor.first, cursor.first + self.shown() - 1);
    }

    /// Moves the cursor down, or up if negative, as far as the list goes.
    pub fn advance(&self, cursor: &mut Cursor, rows: i32) {
        cursor.row = (cursor.row.saturating_add_signed(rows as isize)).min(self.len - 1);
    }

    /// The rows in view, each with its place.
    pub fn rows(&self, cursor: Cursor) -> impl Iterator<Item = (usize, Rect)> {
        let first = self.first_shown(cursor);
        let mut area = self.area;
        let height = area.height() / self.shown() as i32;
        (first..first + self.shown()).map(move |row| (row, area.cut_top(height)))
    }

    /// Paints a scroll bar just to the right of the rows, unless they are all in view.
    pub fn draw_scroll_bar(&self, canvas: &mut Canvas, cursor: Cursor, style: &Style) {
        let (area, len) = (self.area, self.len as i32);
        if self.shown() < self.len {
            let mut track = Rect::new(
                area.right + style.unit,
                area.top,
                style.gap / 2,
                area.height(),
            );
            canvas.fill(track, Color::SLATE.shade(3));
            track.cut_top(area.height() * self.first_shown(cursor) as i32 / len);
            let thumb = track.cut_top(area.height() * self.shown() as i32 / len);
            canvas.fill(thumb, Color::SLATE.shade(9));
        }
    }

    /// How many rows are in view.
    pub fn shown(&self) -> usize {
        ((self.area.height() / self.row_height) as usize).clamp(1, self.len)
    }

    /// Scrolls as little as keeps the selected row in view.
    fn first_shown(&self, cursor: Cursor) -> usize {
        let lowest = (cursor.row + 1).saturating_sub(self.shown());
        cursor.first.clamp(lowest, cursor.row)
    }
}
