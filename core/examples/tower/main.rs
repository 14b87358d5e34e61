//! Plays [`game`] in a terminal, which stands in for a 128 by 64 monochrome panel.
//!
//! Run `cargo run -p tumblebox --example tower`. Enter is the button, and the end of the input
//! (Ctrl-D, or Ctrl-Z on Windows) quits.

mod game;

use std::convert::Infallible;
use std::io::{self, Write};
use std::sync::mpsc::{self, TryRecvError};
use std::time::{Duration, Instant};
use std::{fmt, thread};

use embedded_graphics::pixelcolor::BinaryColor;
use embedded_graphics::prelude::*;
use game::{ARENA_BYTES, TICK, Tower};
use tumblebox::draw::Style;

const WIDTH: usize = 128;
const HEIGHT: usize = 64;
const CLEAR_TERMINAL: &str = "\x1b[2J";
const CURSOR_HOME: &str = "\x1b[H";

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (sender, presses) = mpsc::channel();
    thread::spawn(move || io::stdin().lines().try_for_each(|line| sender.send(line)));

    let mut buffer = [0; ARENA_BYTES];
    let mut game = Tower::new(&mut buffer)?;
    write!(io::stdout(), "{CLEAR_TERMINAL}")?;
    loop {
        let due = Instant::now() + Duration::from_secs_f32(TICK);
        match presses.try_recv() {
            Err(TryRecvError::Disconnected) => return Ok(()),
            press => game.tick(press.is_ok())?,
        }
        let frame = format!(
            "{CURSOR_HOME}{}Enter: press   Ctrl-C: quit\n",
            Panel::of(&game)
        );
        io::stdout().write_all(frame.as_bytes())?;
        thread::sleep(due.saturating_duration_since(Instant::now()));
    }
}

/// Pixels that print as Braille characters, each of which has two by four dots.
struct Panel([[bool; WIDTH]; HEIGHT]);

impl Panel {
    fn of(game: &Tower) -> Self {
        let mut panel = Self([[false; WIDTH]; HEIGHT]);
        let Ok(()) = game.draw(&mut panel, &Style::monochrome(), BinaryColor::On);
        panel
    }
}

impl OriginDimensions for Panel {
    fn size(&self) -> Size {
        Size::new(WIDTH as u32, HEIGHT as u32)
    }
}

impl DrawTarget for Panel {
    type Color = BinaryColor;
    type Error = Infallible;

    fn draw_iter<I: IntoIterator<Item = Pixel<BinaryColor>>>(
        &mut self,
        pixels: I,
    ) -> Result<(), Infallible> {
        for Pixel(point, color) in pixels {
            if self.bounding_box().contains(point) {
                self.0[point.y as usize][point.x as usize] = color.is_on();
            }
        }
        Ok(())
    }
}

impl fmt::Display for Panel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        /// The column and row of each dot, from the character's lowest bit up.
        const DOTS: [(usize, usize); 8] = [
            (0, 0),
            (0, 1),
            (0, 2),
            (1, 0),
            (1, 1),
            (1, 2),
            (0, 3),
            (1, 3),
        ];
        for rows in self.0.chunks(4) {
            for left in (0..WIDTH).step_by(2) {
                let dots = DOTS
                    .iter()
                    .rev()
                    .map(|&(x, y)| u32::from(rows[y][left + x]));
                let bits = dots.fold(0, |bits, dot| bits << 1 | dot);
                write!(f, "{}", char::from_u32(0x2800 + bits).ok_or(fmt::Error)?)?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}
