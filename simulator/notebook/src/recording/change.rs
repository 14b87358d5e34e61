//! The `at` lines of a recording: `at 90 x up1 pointer 160,120 tilt -500,866`.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt;

use embedded_graphics::prelude::Point;
use tumblebox_app::{Input, Key, Screen, Tilt};
use tumblebox_experiment::read::quoted;

use super::Recording;
use crate::parse::whole;

/// From `tick` until the next change, the input is `input`.
pub struct Change {
    pub tick: u64,
    pub input: Input,
}

impl Change {
    /// Parses what follows the keyword.
    pub fn parse(text: &str, screen: Screen) -> Result<Self, String> {
        let mut words = text
            .split(|c: char| c.is_whitespace() || c == ',')
            .filter(|word| !word.is_empty())
            .peekable();
        let tick = whole(words.next().unwrap_or_default(), 0..=Recording::MAX_TICKS)
            .map_err(|expected| expected + " for the tick")?;
        if words.peek().is_none() {
            return Err("expected what is held from this tick on, or `none`".into());
        }

        let mut input = Input::default();
        while let Some(word) = words.next() {
            match word {
                "none" if input == Input::default() && words.peek().is_none() => {}
                "none" => return Err("`none` must stand alone".into()),
                "pointer" if input.pointer.is_some() => {
                    return Err("there is only one pointer".into());
                }
                "pointer" => {
                    let x = parse_coordinate(words.next(), "x", screen.width())?;
                    let y = parse_coordinate(words.next(), "y", screen.height())?;
                    input.pointer = Some(Point::new(x, y));
                }
                "tilt" if input.tilt.is_some() => return Err("there is only one tilt".into()),
                "tilt" => {
                    let x = parse_reading(words.next(), "x")?;
                    input.tilt = Some(Tilt::new(x, parse_reading(words.next(), "y")?));
                }
                name => input.keys = input.keys.with(parse_key(name)?),
            }
        }
        Ok(Self { tick, input })
    }
}

fn parse_coordinate(word: Option<&str>, axis: &str, pixels: u32) -> Result<i32, String> {
    whole(word.unwrap_or_default(), 0..=pixels as i32 - 1)
        .map_err(|expected| format!("{expected} for the pointer's {axis}"))
}

fn parse_reading(word: Option<&str>, axis: &str) -> Result<i16, String> {
    whole(word.unwrap_or_default(), i16::MIN..=i16::MAX)
        .map_err(|expected| format!("{expected} for the tilt's {axis}, in thousandths of g"))
}

fn parse_key(name: &str) -> Result<Key, String> {
    Key::from_name(name).ok_or_else(|| {
        let names: Vec<_> = Key::ALL.iter().map(|key| key.name()).collect();
        let keys = names.join(", ");
        format!(
            "{} is not an input; expected `none`, `pointer X,Y`, `tilt X,Y` or any of {keys}",
            quoted(name)
        )
    })
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "at {}", self.tick)?;
        for key in self.input.keys.iter() {
            write!(f, " {}", key.name())?;
        }
        if let Some(tilt) = self.input.tilt {
            write!(f, " tilt {},{}", tilt.x(), tilt.y())?;
        }
        match self.input.pointer {
            Some(Point { x, y }) => write!(f, " pointer {x},{y}"),
            None if self.input == Input::default() => f.write_str(" none"),
            None => Ok(()),
        }
    }
}
