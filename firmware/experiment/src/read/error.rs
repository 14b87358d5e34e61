//! What is wrong with a file, in words for its author.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;

/// Why an experiment file could not be read. It displays as the line and the cause.
#[derive(Clone, Debug)]
pub struct ExperimentError {
    line: Option<usize>,
    cause: String,
}

impl ExperimentError {
    /// The line at fault, counted from 1. `None` if the fault is with the file as a whole.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    pub(super) fn new(line: Option<usize>, cause: impl fmt::Display) -> Self {
        // The cause repeats parts of the file, which must not be able to steer a terminal.
        let cause = cause.to_string().replace(char::is_control, " ");
        Self { line, cause }
    }
}

impl fmt::Display for ExperimentError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.cause)
    }
}

impl core::error::Error for ExperimentError {}

/// Quotes a piece of a file for a message, cut short if it is long.
pub fn quoted(text: &str) -> String {
    const SHOWN_CHARACTERS: usize = 40;
    let shown: String = text.chars().take(SHOWN_CHARACTERS).collect();
    let more = if shown.len() < text.len() { "..." } else { "" };
    format!("`{shown}{more}`")
}

/// What to write instead of `word`: the nearest of the `valid` words, and all of them too unless
/// that one is close.
pub(super) fn instead<'v>(word: &str, valid: impl IntoIterator<Item = &'v str>) -> String {
    const LONGEST_COMPARED: usize = 40;
    const LONGEST_LIST: usize = 24;
    let word: Vec<_> = word.to_lowercase().chars().take(LONGEST_COMPARED).collect();
    let valid: Vec<_> = valid.into_iter().collect();
    let distances = valid.iter().map(|other| (edits(&word, other), other));
    match distances.min_by_key(|&(edits, _)| edits) {
        None => "there are none".into(),
        Some((edits, nearest)) if edits <= word.len().div_ceil(3) || valid.len() > LONGEST_LIST => {
            format!("did you mean `{nearest}`?")
        }
        Some((_, nearest)) => format!("the nearest is `{nearest}`, of {}", valid.join(", ")),
    }
}

/// How many letters must be added, dropped or replaced to turn one word into the other.
fn edits(word: &[char], other: &str) -> usize {
    let mut row: Vec<_> = (0..=word.len()).collect();
    for theirs in other.to_lowercase().chars() {
        let mut diagonal = row[0];
        row[0] += 1;
        for (at, &ours) in word.iter().enumerate() {
            let replaced = diagonal + usize::from(ours != theirs);
            diagonal = row[at + 1];
            row[at + 1] = replaced.min(row[at] + 1).min(diagonal + 1);
        }
    }
    row[word.len()]
}
