//! The `do` lines of a recording: `do 90 set gravity=1.62`.

use alloc::format;
use alloc::string::String;
use core::fmt;

use tumblebox_app::{SCENES, SceneInfo};

use super::text::Statement;
use super::{Recording, RecordingError};
use crate::{Command, parse};

/// The commands that are only words.
const PLAIN: [(&str, Command); 6] = [
    ("restart", Command::Restart),
    ("pause", Command::Pause(true)),
    ("resume", Command::Pause(false)),
    ("slow", Command::SlowMotion(true)),
    ("normal", Command::SlowMotion(false)),
    ("step", Command::SingleStep),
];
const NAMED_CHARACTERS: [(&str, char); 4] = [
    ("enter", '\n'),
    ("backspace", '\x08'),
    ("escape", '\x1b'),
    ("space", ' '),
];
/// What stands for a scene's name where its experiment file follows.
const FILE: &str = "file";

/// Just before tick number `tick`, `command` is given.
pub struct Order {
    pub tick: u64,
    pub command: Command,
}

impl Order {
    pub fn parse(statement: &Statement) -> Result<Self, RecordingError> {
        let wrong = |cause: String| statement.error(cause);
        let (tick, rest) = first_word(statement.value);
        let tick = parse::whole(tick, 0..=Recording::MAX_TICKS)
            .map_err(|expected| wrong(expected + " for the tick"))?;
        let command = match first_word(rest) {
            ("set", text) => Command::Set(parse::assignment(text).map_err(wrong)?),
            ("open", name) => Command::Open(parse_scene(statement, name)?),
            ("scroll", text) => Command::Scroll(parse::whole(text, -128..=127).map_err(wrong)?),
            ("type", text) => Command::Type(parse_character(text).map_err(wrong)?),
            _ => (PLAIN.into_iter().find(|&(word, _)| word == rest))
                .map(|(_, command)| command)
                .ok_or_else(|| {
                    let words = PLAIN.map(|(word, _)| word).join(", ");
                    wrong(format!("expected one of set, open, scroll, type, {words}"))
                })?,
        };
        Ok(Self { tick, command })
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}

fn parse_character(text: &str) -> Result<char, String> {
    let named = NAMED_CHARACTERS.iter().find(|&&(name, _)| name == text);
    let coded = || char::from_u32(u32::from_str_radix(text.strip_prefix("u+")?, 16).ok()?);
    (named
        .map(|&(_, character)| character)
        .or(text.parse().ok())
        .or_else(coded))
    .ok_or_else(|| {
        "expected one character, a code such as u+4e, or enter, backspace, escape or space".into()
    })
}

/// The scene of this `name`, or the experiment that is attached to the statement.
pub fn parse_scene(
    statement: &Statement,
    name: &str,
) -> Result<&'static SceneInfo, RecordingError> {
    if name != FILE {
        return parse::scene(name).map_err(|cause| statement.error(cause));
    }
    SceneInfo::from_experiment(statement.attached.join("\n").as_bytes())
        .map_err(|error| statement.error(format_args!("in the experiment below, {error}")))
}

/// A scene's name or, if it is not one that every copy of the lab has, its file.
pub struct SceneText(pub &'static SceneInfo);

impl fmt::Display for SceneText {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Some(source) = self.0.source().filter(|_| !SCENES.contains(&self.0)) else {
            return f.write_str(self.0.name());
        };
        f.write_str(FILE)?;
        source.split('\n').try_for_each(|line| match line {
            "" => f.write_str("\n|"),
            _ => write!(f, "\n| {line}"),
        })
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "do {} ", self.tick)?;
        match &self.command {
            Command::Set(assignment) => write!(f, "set {assignment}"),
            Command::Open(scene) => write!(f, "open {}", SceneText(scene)),
            Command::Scroll(notches) => write!(f, "scroll {notches}"),
            Command::Type(typed) => match NAMED_CHARACTERS.iter().find(|(_, it)| it == typed) {
                Some((name, _)) => write!(f, "type {name}"),
                None if matches!(typed, 'a'..='z' | '+'..='9') => write!(f, "type {typed}"),
                None => write!(f, "type u+{:x}", u32::from(*typed)),
            },
            plain => {
                let found = PLAIN.iter().find(|(_, command)| command == plain);
                f.write_str(found.map_or("", |(word, _)| word))
            }
        }
    }
}
