//! An ST7789, as far as a picture can be told from the bytes it is sent.

use std::fs;
use std::path::PathBuf;

use embedded_graphics::pixelcolor::{Rgb565, Rgb888, raw::RawU16};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use crate::firmware::repository;

const SOFTWARE_RESET: u8 = 0x01;
const SLEEP_OUT: u8 = 0x11;
const NORMAL_MODE: u8 = 0x13;
const INVERSION_ON: u8 = 0x21;
const DISPLAY_ON: u8 = 0x29;
const SET_COLUMNS: u8 = 0x2a;
const SET_ROWS: u8 = 0x2b;
const WRITE_MEMORY: u8 = 0x2c;
const ADDRESS_MODE: u8 = 0x36;
const PIXEL_FORMAT: u8 = 0x3a;

/// The memory's size in landscape, the only address mode that is modelled.
const WIDTH: usize = 320;
const HEIGHT: usize = 240;

/// The settings under which the makers' panels show their memory true and the right way up.
const SHOWING: Settings = Settings {
    awake: true,
    on: true,
    inverted: true,
    address_mode: 0x70,
    pixel_format: 0x55,
};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Settings {
    awake: bool,
    on: bool,
    inverted: bool,
    address_mode: u8,
    pixel_format: u8,
}

/// The pixels sent while the panel was selected once, which is one frame's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Transfer {
    /// The cycle at which the panel was selected.
    pub start: u64,
    /// How many pixels were written.
    pub pixels: u32,
    /// How many of those writes changed a colour.
    pub changed: u32,
    /// How many of them went to a pixel already written in this transfer.
    pub written_twice: u32,
}

/// The controller and its memory.
pub struct Panel {
    settings: Settings,
    memory: Vec<u16>,
    /// For each pixel, the number of the transfer that last wrote it.
    written_by: Vec<Option<usize>>,
    command: u8,
    arguments: Vec<u8>,
    columns: [usize; 2],
    rows: [usize; 2],
    cursor: (usize, usize),
    selected: bool,
    current: Transfer,
    transfers: Vec<Transfer>,
}

impl Panel {
    pub(crate) fn new() -> Self {
        Self {
            settings: Settings::default(),
            // Memory holds noise at power-up.
            memory: (0..WIDTH * HEIGHT)
                .map(|index| (index * 40_503) as u16)
                .collect(),
            written_by: vec![None; WIDTH * HEIGHT],
            command: 0,
            arguments: Vec::new(),
            columns: [0; 2],
            rows: [0; 2],
            cursor: (0, 0),
            selected: false,
            current: Transfer::default(),
            transfers: Vec::new(),
        }
    }

    /// Every finished transfer that had pixels, oldest first.
    pub fn transfers(&self) -> &[Transfer] {
        &self.transfers
    }

    /// What a panel with this `glass` shows. Panics unless it has been set up to show anything.
    pub(crate) fn picture(&self, glass: Rectangle) -> Picture {
        assert_eq!(self.settings, SHOWING, "the panel is not set up");
        let color = |point: Point| {
            RawU16::new(self.memory[point.y as usize * WIDTH + point.x as usize]).into()
        };
        Picture {
            size: glass.size,
            pixels: glass.points().map(color).collect(),
        }
    }

    pub(crate) fn reset(&mut self) {
        self.settings = Settings::default();
    }

    /// Follows the chip select line.
    pub(crate) fn select(&mut self, selected: bool, now: u64) {
        if selected == std::mem::replace(&mut self.selected, selected) {
            return;
        }
        let next = Transfer {
            start: now,
            ..Transfer::default()
        };
        let finished = std::mem::replace(&mut self.current, next);
        if finished.pixels > 0 {
            self.transfers.push(finished);
        }
    }

    pub(crate) fn receive_command(&mut self, command: u8) {
        self.command = command;
        self.arguments.clear();
        match command {
            SOFTWARE_RESET => self.reset(),
            SLEEP_OUT => self.settings.awake = true,
            INVERSION_ON => self.settings.inverted = true,
            DISPLAY_ON => self.settings.on = true,
            WRITE_MEMORY => self.cursor = (self.columns[0], self.rows[0]),
            NORMAL_MODE | SET_COLUMNS | SET_ROWS | ADDRESS_MODE | PIXEL_FORMAT => {}
            _ => panic!("the panel was sent the unknown command {command:#04x}"),
        }
    }

    pub(crate) fn receive_data(&mut self, byte: u8) {
        self.arguments.push(byte);
        let number = |high, low| usize::from(u16::from_be_bytes([high, low]));
        match (self.command, self.arguments.as_slice()) {
            (WRITE_MEMORY, &[high, low]) => {
                self.arguments.clear();
                self.write_pixel(u16::from_be_bytes([high, low]));
            }
            (SET_COLUMNS, &[a, b, c, d]) => self.columns = [number(a, b), number(c, d)],
            (SET_ROWS, &[a, b, c, d]) => self.rows = [number(a, b), number(c, d)],
            (ADDRESS_MODE, &[mode]) => self.settings.address_mode = mode,
            (PIXEL_FORMAT, &[format]) => self.settings.pixel_format = format,
            _ => {}
        }
    }

    fn write_pixel(&mut self, color: u16) {
        let (x, y) = self.cursor;
        assert!(
            x < WIDTH && y < HEIGHT && y <= self.rows[1],
            "pixel ({x}, {y}) is out of bounds"
        );
        let (index, transfer) = (y * WIDTH + x, self.transfers.len());
        self.current.pixels += 1;
        self.current.changed +=
            u32::from(std::mem::replace(&mut self.memory[index], color) != color);
        self.current.written_twice +=
            u32::from(self.written_by[index].replace(transfer) == Some(transfer));
        self.cursor = if x < self.columns[1] {
            (x + 1, y)
        } else {
            (self.columns[0], y + 1)
        };
    }
}

/// An image, row by row.
#[derive(Clone, PartialEq)]
pub struct Picture {
    /// In pixels.
    pub size: Size,
    /// From the top left.
    pub pixels: Vec<Rgb565>,
}

impl Picture {
    /// Where the pixels of one colour are.
    pub fn points_of(&self, color: Rgb565) -> impl Iterator<Item = Point> {
        self.points()
            .filter(move |&(_, found)| found == color)
            .map(|(point, _)| point)
    }

    /// Where it differs from another picture of the same size.
    pub fn differences(&self, other: &Self) -> Vec<Point> {
        assert_eq!(self.size, other.size);
        let pairs = self.points().zip(&other.pixels);
        pairs
            .filter(|((_, ours), theirs)| ours != *theirs)
            .map(|((point, _), _)| point)
            .collect()
    }

    /// Writes it to `target/panels/NAME.ppm`, for a person to look at.
    pub fn save(&self, name: &str) -> PathBuf {
        let folder = repository().join("target/panels");
        let path = folder.join(name).with_extension("ppm");
        let mut file = format!("P6 {} {} 255\n", self.size.width, self.size.height).into_bytes();
        let colors = self.pixels.iter().map(|&color| Rgb888::from(color));
        file.extend(colors.flat_map(|color| [color.r(), color.g(), color.b()]));
        fs::create_dir_all(folder)
            .and_then(|()| fs::write(&path, file))
            .expect("target is writable");
        path
    }

    fn points(&self) -> impl Iterator<Item = (Point, Rgb565)> {
        Rectangle::new(Point::zero(), self.size)
            .points()
            .zip(self.pixels.iter().copied())
    }
}
