//! The ST7789: waking it, and writing runs of pixels into its memory.

use embedded_hal::delay::DelayNs;
use embedded_hal::digital::PinState;
use mipidsi::models::ST7789;
use mipidsi::options::{
    self, ColorInversion, ColorOrder, HorizontalRefreshOrder, Orientation, RefreshOrder,
    VerticalRefreshOrder,
};

use super::MOST_COLORS;
use super::link::Link;
use crate::chip::pins::{self, Output};
use crate::{Board, PanelRotation};

const SET_COLUMNS: u8 = 0x2a;
const SET_ROWS: u8 = 0x2b;
const WRITE_MEMORY: u8 = 0x2c;

/// A place in the panel's memory, from its first to its last column, on one row.
#[derive(Clone, Copy, PartialEq)]
struct Run {
    columns: [u16; 2],
    row: u16,
}

pub struct Panel {
    link: Link,
    /// Off until the first frame has replaced whatever the panel's memory held.
    backlight: Option<Output>,
    left: u16,
    top: u16,
    last_row: u16,
    /// The last run of this frame so far.
    last_run: Option<Run>,
    /// The row that a write starts on, as the panel was last told in this frame.
    start_row: Option<u16>,
}

impl Panel {
    /// Resets the panel and sets it up, which takes about 0.3 s.
    pub fn wake(board: &Board, mut link: Link, delay: &mut impl DelayNs) -> Self {
        let backlight = board
            .pins
            .backlight
            .map(|pin| pins::output(pin, PinState::Low));
        let builder = mipidsi::Builder::new(ST7789, &mut link)
            .orientation(Orientation::new().rotate(mipidsi_rotation(board.rotation)))
            .invert_colors(if board.inverted {
                ColorInversion::Inverted
            } else {
                ColorInversion::Normal
            })
            .color_order(if board.bgr {
                ColorOrder::Bgr
            } else {
                ColorOrder::Rgb
            })
            .refresh_order(RefreshOrder::new(
                if board.tuning.refreshes_upwards {
                    VerticalRefreshOrder::BottomToTop
                } else {
                    VerticalRefreshOrder::TopToBottom
                },
                HorizontalRefreshOrder::LeftToRight,
            ));
        let accepted = match board.pins.reset {
            Some(pin) => builder
                .reset_pin(pins::output(pin, PinState::High))
                .init(delay)
                .is_ok(),
            None => builder.init(delay).is_ok(),
        };
        assert!(accepted, "mipidsi refused the panel's settings");
        for &(command, arguments) in board.tuning.commands {
            link.command(command, arguments);
        }
        link.release();

        let (left, top) = (board.offset.x as u16, board.offset.y as u16);
        let last_row = top + board.size.height as u16 - 1;
        Self {
            link,
            backlight,
            left,
            top,
            last_row,
            last_run: None,
            start_row: None,
        }
    }

    /// Starts sending the pixels from `x` onwards on row `y` of the picture.
    #[inline(always)]
    pub fn send_run(&mut self, x: usize, y: usize, indices: &[u8], colors: &[u16; MOST_COLORS]) {
        // Looked up while the previous run is still on the wire.
        for (pixel, &index) in self.link.next_pixels().iter_mut().zip(indices) {
            *pixel = colors[usize::from(index)];
        }
        let first = self.left + x as u16;
        self.move_to(Run {
            columns: [first, first + indices.len() as u16 - 1],
            row: self.top + y as u16,
        });
        self.link.send_next_pixels(indices.len());
    }

    /// Waits for the frame's last pixel to arrive.
    #[inline(always)]
    pub fn end_frame(&mut self) {
        self.link.release();
        // Each frame addresses the panel afresh, so noise on the wire cannot mislead later ones.
        (self.last_run, self.start_row) = (None, None);
        if let Some(backlight) = &mut self.backlight {
            pins::set(backlight, PinState::High);
        }
    }

    /// Sends only those commands that the panel needs to put the next pixels at `run`.
    #[inline(always)]
    fn move_to(&mut self, run: Run) {
        let previous = self.last_run.replace(run);
        // At the end of a run the panel moves to the same columns of the next row by itself.
        if previous.is_some_and(|above| {
            Run {
                row: above.row + 1,
                ..above
            } == run
        }) {
            return;
        }
        if previous.is_none_or(|previous| previous.columns != run.columns) {
            self.link.command(SET_COLUMNS, &limits(run.columns));
        }
        if self.start_row.replace(run.row) != Some(run.row) {
            self.link
                .command(SET_ROWS, &limits([run.row, self.last_row]));
        }
        self.link.command(WRITE_MEMORY, &[]);
    }
}

#[inline(always)]
fn limits([first, last]: [u16; 2]) -> [u8; 4] {
    (u32::from(first) << 16 | u32::from(last)).to_be_bytes()
}

fn mipidsi_rotation(rotation: PanelRotation) -> options::Rotation {
    match rotation {
        PanelRotation::Deg0 => options::Rotation::Deg0,
        PanelRotation::Deg90 => options::Rotation::Deg90,
        PanelRotation::Deg180 => options::Rotation::Deg180,
        PanelRotation::Deg270 => options::Rotation::Deg270,
    }
}
