//! Frames of the app as palette images, which is what both PNG and GIF store best.

use std::iter::repeat_n;
use std::ops::Range;

use embedded_graphics::pixelcolor::{Rgb888, RgbColor};
use tumblebox_app::{App, PALETTE, Pace, Screen};

const DEFAULT_SCALE: u32 = 2;

/// Takes pictures of the app's screen, and magnifies them.
pub struct Camera {
    screen: Screen,
    scale: usize,
}

/// A rectangle of pixels.
pub struct Area {
    pub columns: Range<usize>,
    pub rows: Range<usize>,
}

/// Palette indices for an area of the magnified picture, row by row.
pub struct Patch {
    pub area: Area,
    pub pixels: Vec<u8>,
}

impl Camera {
    pub fn new(screen: Screen, scale: Option<u32>) -> Self {
        let scale = scale.unwrap_or(DEFAULT_SCALE) as usize;
        Self { screen, scale }
    }

    /// The screen as it is now, unmagnified. It has no frame-rate readout, so that a picture depends
    /// on the input alone.
    pub fn shoot(&self, app: &App) -> Vec<u8> {
        let mut frame = vec![0; self.screen.pixels()];
        app.draw(&mut frame, Pace::default());
        frame
    }

    pub fn whole_screen(&self) -> Area {
        Area {
            columns: 0..self.screen.width() as usize,
            rows: 0..self.screen.height() as usize,
        }
    }

    /// Where an area of the screen lies in the magnified picture.
    pub fn magnified(&self, area: &Area) -> Area {
        let scaled = |range: &Range<usize>| range.start * self.scale..range.end * self.scale;
        Area {
            columns: scaled(&area.columns),
            rows: scaled(&area.rows),
        }
    }

    /// Cuts `area` out of `frame` and magnifies it.
    pub fn patch(&self, frame: &[u8], area: &Area) -> Patch {
        let width = self.screen.width() as usize;
        let rows = area
            .rows
            .clone()
            .map(|row| &frame[row * width..][area.columns.clone()]);
        let pixels = rows
            .flat_map(|row| repeat_n(row, self.scale))
            .flatten()
            .flat_map(|&pixel| repeat_n(pixel, self.scale))
            .collect();
        let area = self.magnified(area);
        Patch { area, pixels }
    }

    /// The smallest area that holds every difference between two frames, if there is any.
    pub fn changed_area(&self, before: &[u8], after: &[u8]) -> Option<Area> {
        let width = self.screen.width() as usize;
        let mut changes = (0..after.len()).filter(|&index| before[index] != after[index]);
        let first = changes.next()?;
        let (mut left, mut right, mut last) = (first % width, first % width, first);
        for index in changes {
            (left, right, last) = (left.min(index % width), right.max(index % width), index);
        }
        Some(Area {
            columns: left..right + 1,
            rows: first / width..last / width + 1,
        })
    }
}

/// The app's palette as red, green and blue bytes.
pub fn palette_bytes() -> Vec<u8> {
    let colours = PALETTE.iter().map(|&colour| Rgb888::from(colour));
    colours
        .flat_map(|colour| [colour.r(), colour.g(), colour.b()])
        .collect()
}
