//! From a file's bytes to its statements, forgiving whatever an editor may have done to it.

use std::io::Read;

use super::Recording;
use super::error::{RecordingError, quoted};

/// One line that says something: `keyword value`.
#[derive(Clone, Copy)]
pub struct Statement<'a> {
    /// Counted from 1.
    pub line: usize,
    pub keyword: &'a str,
    pub value: &'a str,
}

impl Statement<'_> {
    /// An error that names this line and shows how it starts.
    pub fn error(&self, cause: impl std::fmt::Display) -> RecordingError {
        let text = format!("{} {}", self.keyword, self.value);
        RecordingError::on_line(self.line, format_args!("{}: {cause}", quoted(text.trim())))
    }
}

/// The file as lower-case text, with `\n` line endings.
pub fn read(source: impl Read) -> Result<String, RecordingError> {
    let mut bytes = Vec::new();
    let mut source = source.take(Recording::MAX_BYTES as u64 + 1);
    source
        .read_to_end(&mut bytes)
        .map_err(RecordingError::in_file)?;
    if bytes.len() > Recording::MAX_BYTES {
        return Err(RecordingError::in_file(format_args!(
            "the file is over the limit of {} MiB for a recording",
            Recording::MAX_BYTES >> 20
        )));
    }
    let text = decode(&bytes).replace("\r\n", "\n").replace('\r', "\n");
    Ok(text.to_ascii_lowercase())
}

/// Decodes UTF-8, or UTF-16 with a byte order mark, as Windows tools write it. Anything else can
/// only be valid in a comment, where it does no harm to garble it.
fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    }
}

/// The statements of `text`, without its comments and blank lines.
pub fn statements(text: &str) -> impl Iterator<Item = Statement<'_>> {
    // People write `seed 1`, `seed = 1` and `seed: 1` alike.
    let is_separator = |c: char| c.is_whitespace() || c == '=' || c == ':';
    text.lines().zip(1..).filter_map(move |(text, line)| {
        let text = text
            .split_once('#')
            .map_or(text, |(before, _)| before)
            .trim();
        let (keyword, value) = text.split_once(is_separator).unwrap_or((text, ""));
        let value = value.trim_start_matches(is_separator);
        (!text.is_empty()).then_some(Statement {
            line,
            keyword,
            value,
        })
    })
}
