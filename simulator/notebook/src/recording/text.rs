//! From a file's text to its statements.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;

use tumblebox_experiment::read::quoted;

use super::RecordingError;

/// One line that says something: `keyword value`.
pub struct Statement<'a> {
    /// Counted from 1.
    pub line: usize,
    pub keyword: &'a str,
    pub value: &'a str,
    /// The lines below it that start with `|`, as they are but for that.
    pub attached: Vec<&'a str>,
}

impl Statement<'_> {
    /// Its value, as `parse` reads it.
    pub fn read<T>(&self, parse: fn(&str) -> Result<T, String>) -> Result<T, RecordingError> {
        parse(self.value).map_err(|cause| self.error(cause))
    }

    /// An error that names this line and shows how it starts.
    pub fn error(&self, cause: impl core::fmt::Display) -> RecordingError {
        let text = format!("{} {}", self.keyword, self.value);
        RecordingError::on_line(self.line, format_args!("{}: {cause}", quoted(text.trim())))
    }
}

/// The statements of `text`, without its comments and blank lines. `lower` is the same text in
/// lower case.
pub fn statements<'a>(text: &'a str, lower: &'a str) -> Vec<Statement<'a>> {
    // People write `seed 1`, `seed = 1` and `seed: 1` alike.
    let is_separator = |c: char| c.is_whitespace() || c == '=' || c == ':';
    let mut statements: Vec<Statement> = Vec::new();
    for ((original, text), line) in text.lines().zip(lower.lines()).zip(1..) {
        if let Some(attached) = original.trim_start().strip_prefix('|')
            && let Some(last) = statements
                .last_mut()
                .filter(|last| last.value.ends_with("file"))
        {
            last.attached
                .push(attached.strip_prefix(' ').unwrap_or(attached));
            continue;
        }
        let text = text
            .split_once('#')
            .map_or(text, |(before, _)| before)
            .trim();
        let (keyword, value) = text.split_once(is_separator).unwrap_or((text, ""));
        statements.extend((!text.is_empty()).then(|| Statement {
            line,
            keyword,
            value: value.trim_start_matches(is_separator),
            attached: Vec::new(),
        }));
    }
    statements
}
