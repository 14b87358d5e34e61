//! From a file's bytes to plain TOML, undoing what editors and word processors do to it.

use alloc::string::String;
use alloc::vec::Vec;

use super::ExperimentError;
use crate::quantity::MINUSES;

const DOUBLE_QUOTES: [char; 6] = ['"', '“', '”', '„', '«', '»'];
const SINGLE_QUOTES: [char; 4] = ['\'', '‘', '’', '‚'];

/// Decodes UTF-8, or UTF-16 with a byte order mark, and ends every line with `\n`. What is neither
/// comes out as U+FFFD, which does no harm in a comment.
pub fn decode(bytes: &[u8]) -> String {
    let utf16 = |bytes: &[u8], unit: fn([u8; 2]) -> u16| {
        let units: Vec<_> = bytes.as_chunks().0.iter().copied().map(unit).collect();
        String::from_utf16_lossy(&units)
    };
    let text = match bytes {
        [0xFF, 0xFE, rest @ ..] => utf16(rest, u16::from_le_bytes),
        [0xFE, 0xFF, rest @ ..] => utf16(rest, u16::from_be_bytes),
        [0xEF, 0xBB, 0xBF, rest @ ..] | rest => String::from_utf8_lossy(rest).into_owned(),
    };
    text.replace("\r\n", "\n").replace('\r', "\n")
}

/// The same lines without comments and, outside strings, in lower case and with plain quotes,
/// spaces and minus signs.
pub(super) fn tidy(text: &str) -> Result<String, ExperimentError> {
    let (mut tidy, mut rest) = (String::new(), text);
    while let Some(next) = rest.chars().next() {
        let after = &rest[next.len_utf8()..];
        rest = match next {
            '#' => after.trim_start_matches(|c| c != '\n'),
            _ if DOUBLE_QUOTES.contains(&next) => copy_string(rest, &DOUBLE_QUOTES, &mut tidy),
            _ if SINGLE_QUOTES.contains(&next) => copy_string(rest, &SINGLE_QUOTES, &mut tidy),
            _ => {
                tidy.push(match next {
                    '\n' => next,
                    '\u{feff}' | '\u{200b}' => ' ',
                    _ if next.is_whitespace() => ' ',
                    _ if MINUSES.contains(&next) => '-',
                    _ => next.to_ascii_lowercase(),
                });
                after
            }
        };
    }
    match (tidy.lines()).position(|line| line.contains([char::REPLACEMENT_CHARACTER, '\0'])) {
        None => Ok(tidy),
        Some(index) => Err(ExperimentError::new(
            Some(index + 1),
            "this is not UTF-8 text; save the file as plain text, with the encoding UTF-8",
        )),
    }
}

/// Copies the string that `text` starts with, and returns what follows it. The first of `quotes`
/// is the plain one.
fn copy_string<'t>(text: &'t str, quotes: &[char], tidy: &mut String) -> &'t str {
    let is_long = text.chars().take_while(|c| quotes.contains(c)).count() >= 3;
    let marks = if is_long { 3 } else { 1 };
    let inside = skip(text, marks);
    let line_end = inside.find('\n').filter(|_| !is_long);
    let within = &inside[..line_end.unwrap_or(inside.len())];

    // A string that opens with a plain quote may hold curly ones as text. It is the curly one that
    // ends it only if the plain one is followed by what TOML does not allow there.
    let may_follow = |&end: &usize| {
        let next = skip(&within[end..], marks).trim_start().chars().next();
        is_long || next.is_none_or(|next| ",]}#=.".contains(next))
    };
    let opens_plainly = text.starts_with(quotes[0]);
    let plain_end = opens_plainly.then(|| find_end(within, &quotes[..1], marks));
    let end = (plain_end.flatten().filter(may_follow)).or_else(|| find_end(within, quotes, marks));
    let plain = core::iter::repeat_n(quotes[0], marks);
    tidy.extend(plain.clone());
    tidy.push_str(&within[..end.unwrap_or(within.len())]);
    match end {
        Some(end) => {
            tidy.extend(plain);
            skip(&inside[end..], marks)
        }
        None => &inside[within.len()..],
    }
}

/// Where a string's closing `marks` quotes begin. Only double quotes can be escaped.
fn find_end(text: &str, quotes: &[char], marks: usize) -> Option<usize> {
    let mut characters = text.char_indices();
    while let Some((at, character)) = characters.next() {
        // A long string may end with up to two quotes of its own.
        let ahead = text[at..].chars().take(2 * marks - 1);
        let run = ahead.take_while(|c| quotes.contains(c)).count();
        if run >= marks {
            return Some(text.len() - skip(&text[at..], run - marks).len());
        }
        if character == '\\' && quotes[0] == '"' {
            characters.next();
        }
    }
    None
}

fn skip(text: &str, characters: usize) -> &str {
    let found = text.char_indices().nth(characters);
    found.map_or("", |(at, _)| &text[at..])
}
