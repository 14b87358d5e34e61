//! An ST7789, as far as a picture can be told from the bytes it is sent.

use std::collections::BTreeMap;

use embedded_graphics::pixelcolor::raw::RawU16;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use crate::{Picture, Wiring};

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

/// The commands from here up set voltages, timings and gamma curves. They are only recorded.
const FIRST_TUNING_COMMAND: u8 = 0xb0;

/// The bit of the address mode that exchanges rows and columns.
const LANDSCAPE: u8 = 0x20;

const PIXELS: usize = 240 * 320;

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
    /// The settings under which the maker's panel shows its memory true and the right way up.
    /// No other address mode is modelled.
    showing: Settings,
    /// The size of the memory in that mode.
    width: usize,
    height: usize,
    tuning: BTreeMap<u8, Vec<u8>>,
    /// Set by a byte that was lost, until the panel is next selected.
    confused: bool,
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
    pub(crate) fn new(wiring: &Wiring) -> Self {
        let is_landscape = wiring.address_mode & LANDSCAPE != 0;
        let (width, height) = if is_landscape { (320, 240) } else { (240, 320) };
        Self {
            settings: Settings::default(),
            showing: Settings {
                awake: true,
                on: true,
                inverted: true,
                address_mode: wiring.address_mode,
                pixel_format: 0x55,
            },
            width,
            height,
            tuning: BTreeMap::new(),
            confused: false,
            // Memory holds noise at power-up.
            memory: (0..PIXELS).map(|index| (index * 40_503) as u16).collect(),
            written_by: vec![None; PIXELS],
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

    /// The arguments of each command for voltages, timings or gamma since the last reset.
    pub fn tuning(&self) -> &BTreeMap<u8, Vec<u8>> {
        &self.tuning
    }

    /// What a panel with this `glass` shows. Panics unless it has been set up to show anything.
    pub(crate) fn picture(&self, glass: Rectangle) -> Picture {
        assert_eq!(self.settings, self.showing, "the panel is not set up");
        let color = |point: Point| {
            RawU16::new(self.memory[point.y as usize * self.width + point.x as usize]).into()
        };
        Picture {
            size: glass.size,
            pixels: glass.points().map(color).collect(),
        }
    }

    pub(crate) fn reset(&mut self) {
        self.settings = Settings::default();
        self.tuning.clear();
    }

    /// A byte that did not arrive. What a real panel would make of the rest is not modelled.
    pub(crate) fn lose_byte(&mut self) {
        self.confused = true;
    }

    /// Follows the chip select line.
    pub(crate) fn select(&mut self, selected: bool, now: u64) {
        if selected == std::mem::replace(&mut self.selected, selected) {
            return;
        }
        self.confused &= !selected;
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
            FIRST_TUNING_COMMAND.. => _ = self.tuning.insert(command, Vec::new()),
            _ => panic!("the panel was sent the unknown command {command:#04x}"),
        }
    }

    pub(crate) fn receive_data(&mut self, byte: u8) {
        if self.confused {
            return;
        }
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
            (FIRST_TUNING_COMMAND.., all) => _ = self.tuning.insert(self.command, all.to_vec()),
            _ => {}
        }
    }

    fn write_pixel(&mut self, color: u16) {
        let (x, y) = self.cursor;
        assert!(
            x < self.width && y < self.height && y <= self.rows[1],
            "pixel ({x}, {y}) is out of bounds"
        );
        let (index, transfer) = (y * self.width + x, self.transfers.len());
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
