//! From statements to a recording, or to the line that is wrong and why.

use alloc::borrow::ToOwned;
use alloc::collections::BTreeMap;
use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use tumblebox_app::{Screen, Settings};

use super::change::Change;
use super::order::{self, Order};
use super::text::{self, Statement};
use super::{FORMAT, Recording, RecordingError};
use crate::{Assignment, Setup, parse};

type Parsed<T> = Result<T, RecordingError>;

const KEYWORDS: [&str; 11] = [
    "format", "engine", "scene", "set", "seed", "memory", "screen", "at", "do", "ticks", "hash",
];

pub fn recording(text: &str) -> Parsed<Recording> {
    let lower = text.to_ascii_lowercase();
    let file = File(text::statements(text, &lower));
    // The version comes first: a later format's new keywords are not spelling mistakes.
    file.required("format")?.read(parse_format)?;
    file.check_keywords()?;

    let setup = file.setup()?;
    let ticks = file.required("ticks")?.read(parse_ticks)?;
    Ok(Recording {
        engine: file.optional("engine", parse_version)?,
        hash: file.optional("hash", parse_hash)?,
        changes: file.changes(setup.screen, ticks)?,
        commands: file.orders(ticks)?,
        ticks,
        ..Recording::new(setup)
    })
}

struct File<'a>(Vec<Statement<'a>>);

impl File<'_> {
    fn all(&self, keyword: &str) -> impl Iterator<Item = &Statement<'_>> {
        self.0
            .iter()
            .filter(move |statement| statement.keyword == keyword)
    }

    fn check_keywords(&self) -> Parsed<()> {
        match self
            .0
            .iter()
            .find(|statement| !KEYWORDS.contains(&statement.keyword))
        {
            None => Ok(()),
            Some(unknown) => Err(unknown.error(format_args!(
                "a line starts with one of {}, or with # for a comment",
                KEYWORDS.join(", ")
            ))),
        }
    }

    /// A statement that may appear once.
    fn only(&self, keyword: &str) -> Parsed<Option<&Statement<'_>>> {
        let mut statements = self.all(keyword);
        match (statements.next(), statements.next()) {
            (Some(first), Some(second)) => Err(repeated(first, second)),
            (only, _) => Ok(only),
        }
    }

    fn optional<T>(
        &self,
        keyword: &str,
        parse: fn(&str) -> Result<T, String>,
    ) -> Parsed<Option<T>> {
        self.only(keyword)?.map(|only| only.read(parse)).transpose()
    }

    fn required(&self, keyword: &str) -> Parsed<&Statement<'_>> {
        if let Some(statement) = self.only(keyword)? {
            return Ok(statement);
        }
        // If it is there but misspelt, that line is the one to point at.
        let Some(last) = self.0.last() else {
            return Err(RecordingError::in_file(
                "the file is empty, or has only comments",
            ));
        };
        self.check_keywords()?;
        let cause = format!("the recording ends here, and has no `{keyword}` line");
        Err(RecordingError::on_line(last.line, cause))
    }

    fn setup(&self) -> Parsed<Setup> {
        let scene = self.required("scene")?;
        let mut setup = Setup::new(Settings::new(order::parse_scene(scene, scene.value)?));
        let lines: Vec<_> = self.all("set").collect();
        let assignments = lines.iter().map(|line| line.read(parse::assignment));
        let assignments = assignments.collect::<Parsed<Vec<_>>>()?;
        (setup.assign(&assignments)).map_err(|(index, cause)| lines[index].error(cause))?;
        let mut given = BTreeMap::new();
        for (Assignment { name, .. }, line) in assignments.iter().zip(lines) {
            if let Some(first) = given.insert(name, line) {
                return Err(repeated(first, line));
            }
        }

        setup.seed = self.optional("seed", parse::seed)?.unwrap_or(setup.seed);
        setup.memory = (self.optional("memory", parse::memory)?).unwrap_or(setup.memory);
        setup.screen = (self.optional("screen", parse::screen)?).unwrap_or(setup.screen);
        Ok(setup)
    }

    fn orders(&self, ticks: u64) -> Parsed<Vec<Order>> {
        let mut orders: Vec<Order> = Vec::new();
        for statement in self.all("do") {
            let order = Order::parse(statement)?;
            if let Some(Order { tick, .. }) = orders.last().filter(|last| last.tick > order.tick) {
                let cause = format!("ticks must not fall, and an earlier line is at {tick}");
                return Err(statement.error(cause));
            }
            check_within(statement, order.tick, ticks)?;
            orders.push(order);
        }
        Ok(orders)
    }

    fn changes(&self, screen: Screen, ticks: u64) -> Parsed<Vec<Change>> {
        let mut changes: Vec<Change> = Vec::new();
        for statement in self.all("at") {
            let change =
                Change::parse(statement.value, screen).map_err(|cause| statement.error(cause))?;
            if let Some(Change { tick, .. }) =
                changes.last().filter(|last| last.tick >= change.tick)
            {
                let cause = format!("ticks must rise, and an earlier line is at {tick}");
                return Err(statement.error(cause));
            }
            check_within(statement, change.tick, ticks)?;
            changes.push(change);
        }
        Ok(changes)
    }
}

/// The tick after the last is allowed: letting go as the run ends is natural to write.
fn check_within(statement: &Statement, tick: u64, ticks: u64) -> Parsed<()> {
    let late = || {
        statement.error(format_args!(
            "this is after the end, which is `ticks {ticks}`"
        ))
    };
    (tick <= ticks).then_some(()).ok_or_else(late)
}

fn repeated(first: &Statement, second: &Statement) -> RecordingError {
    second.error(format_args!(
        "this was already given on line {}",
        first.line
    ))
}

fn parse_format(text: &str) -> Result<(), String> {
    match text.parse::<u32>() {
        Ok(1..=FORMAT) => Ok(()),
        Ok(later) if later > FORMAT => Err(format!(
            "this needs a newer tumblebox-sim; this one reads up to format {FORMAT}"
        )),
        _ => Err(format!("expected format {FORMAT}")),
    }
}

fn parse_version(text: &str) -> Result<String, String> {
    let allowed = |c: char| c.is_ascii_alphanumeric() || ".-+".contains(c);
    if (1..=64).contains(&text.len()) && text.chars().all(allowed) {
        Ok(text.to_owned())
    } else {
        Err(format!(
            "expected a version, such as {}",
            tumblebox::VERSION
        ))
    }
}

fn parse_ticks(text: &str) -> Result<u64, String> {
    parse::whole(text, 0..=Recording::MAX_TICKS).map_err(|expected| expected + " (24 hours)")
}

fn parse_hash(text: &str) -> Result<u64, String> {
    let digits = text.strip_prefix("0x").unwrap_or(text);
    u64::from_str_radix(digits, 16)
        .ok()
        .filter(|_| digits.len() == 16)
        .ok_or_else(|| "expected 16 hexadecimal digits".into())
}
