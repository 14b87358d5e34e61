//! From statements to a recording, or to the line that is wrong and why.

use tumblebox_app::{SceneInfo, Screen, Settings};

use super::change::Change;
use super::text::{self, Statement};
use super::{FORMAT, Recording, RecordingError};
use crate::setup::{self, Assignment, Setup};

type Parsed<T> = Result<T, RecordingError>;

const KEYWORDS: [&str; 10] = [
    "format", "engine", "scene", "set", "seed", "memory", "screen", "at", "ticks", "hash",
];

pub fn recording(text: &str) -> Parsed<Recording> {
    let file = File(text::statements(text).collect());
    // The version comes first: a later format's new keywords are not spelling mistakes.
    file.required("format", parse_format)?;
    file.check_keywords()?;

    let setup = Setup::new(
        file.settings(file.required("scene", setup::parse_scene)?)?,
        file.optional("seed", setup::parse_seed)?,
        file.optional("memory", setup::parse_memory)?,
        file.optional("screen", setup::parse_screen)?,
    );
    let ticks = file.required("ticks", parse_ticks)?;
    Ok(Recording {
        engine: file.optional("engine", parse_version)?,
        hash: file.optional("hash", parse_hash)?,
        changes: file.changes(setup.screen, ticks)?,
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

    /// The value of a statement that may appear once.
    fn optional<T>(
        &self,
        keyword: &str,
        parse: fn(&str) -> Result<T, String>,
    ) -> Parsed<Option<T>> {
        let mut statements = self.all(keyword);
        match (statements.next(), statements.next()) {
            (None, _) => Ok(None),
            (Some(only), None) => parse(only.value)
                .map(Some)
                .map_err(|cause| only.error(cause)),
            (Some(first), Some(second)) => Err(repeated(first, second)),
        }
    }

    fn required<T>(&self, keyword: &str, parse: fn(&str) -> Result<T, String>) -> Parsed<T> {
        if let Some(value) = self.optional(keyword, parse)? {
            return Ok(value);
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

    fn settings(&self, scene: &'static SceneInfo) -> Parsed<Settings> {
        let mut assignments = Vec::new();
        for statement in self.all("set") {
            let assignment = setup::parse_assignment(statement.value);
            assignments.push((
                statement,
                assignment.map_err(|cause| statement.error(cause))?,
            ));
        }
        assignments.sort_by_key(|(_, assignment)| assignment.rank(scene));

        let mut settings = Settings::new(scene);
        let mut previous = None;
        for (statement, Assignment { name, value }) in &assignments {
            settings
                .set(name, value)
                .map_err(|cause| statement.error(cause))?;
            match previous.replace((statement, name)) {
                Some((first, same)) if same == name => return Err(repeated(first, statement)),
                _ => {}
            }
        }
        Ok(settings)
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
            // Letting go as the run ends is natural to write, and changes nothing.
            if change.tick > ticks {
                let cause = format!("this is after the end, which is `ticks {ticks}`");
                return Err(statement.error(cause));
            }
            changes.push(change);
        }
        Ok(changes)
    }
}

fn repeated(first: &Statement, second: &Statement) -> RecordingError {
    second.error(format_args!(
        "this was already given on line {}",
        first.line
    ))
}

fn parse_format(text: &str) -> Result<(), String> {
    match text.parse::<u32>() {
        Ok(FORMAT) => Ok(()),
        Ok(later) if later > FORMAT => Err(format!(
            "this needs a newer tumblebox-sim; this one reads format {FORMAT}"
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
    setup::parse_whole(text, 0..=Recording::MAX_TICKS).map_err(|expected| expected + " (24 hours)")
}

fn parse_hash(text: &str) -> Result<u64, String> {
    let digits = text.strip_prefix("0x").unwrap_or(text);
    u64::from_str_radix(digits, 16)
        .ok()
        .filter(|_| digits.len() == 16)
        .ok_or_else(|| "expected 16 hexadecimal digits".into())
}
