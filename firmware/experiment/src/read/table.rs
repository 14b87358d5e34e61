//! TOML's values, each with its key and line, so that whatever is wrong with one can be pointed at.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Display;

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::error::{instead, quoted};
use super::{ExperimentError, Read, TOP_KEYS};

/// Parses TOML, and gives its root.
pub fn parse(text: &str) -> Read<Spanned<DeValue<'_>>> {
    let root = DeTable::parse(text).map_err(|error| {
        let number = line_at(text, error.span().unwrap_or_default().start);
        let line = text.lines().nth(number - 1).unwrap_or_default().trim();
        let (shown, cause, hint) = (quoted(line), error.message(), syntax_hint(line));
        ExperimentError::new(Some(number), format_args!("{shown}: {cause}{hint}"))
    })?;
    Ok(Spanned::new(0..0, DeValue::Table(root.into_inner())))
}

/// Help with the slips that TOML's own messages do not explain.
fn syntax_hint(line: &str) -> &'static str {
    let value = line.split_once('=').map_or("", |(_, value)| value.trim());
    let is_decimal_comma = |three: &[u8]| matches!(three, [b'0'..=b'9', b',', b'0'..=b'9']);
    let is_unit = |c: char| c.is_alphabetic() || "°%/*".contains(c);
    let starts_as_number = |part: &str| part.starts_with(|c: char| c.is_ascii_digit() || c == '-');
    let mut parts = value.split(['=', '[', ',']).map(str::trim);
    if parts.any(|part| starts_as_number(part) && part.contains(is_unit)) {
        "; put a number with a unit, or a formula, in quotes: \"2 kg\""
    } else if value.as_bytes().windows(3).any(is_decimal_comma) {
        "; write decimals with a point, as in 9.81"
    } else if value.starts_with(char::is_alphabetic) && !["true", "false"].contains(&value) {
        "; put a word in quotes"
    } else {
        ""
    }
}

fn line_at(text: &str, offset: usize) -> usize {
    // The end of the file belongs to its last line.
    let before = text.trim_end().bytes().take(offset);
    1 + before.filter(|&byte| byte == b'\n').count()
}

/// A value, and where it stands.
#[derive(Clone, Copy)]
pub struct Item<'t> {
    pub key: &'t str,
    pub value: &'t DeValue<'t>,
    offset: usize,
    file: &'t str,
}

impl<'t> Item<'t> {
    pub fn root(value: &'t Spanned<DeValue<'t>>, file: &'t str) -> Self {
        Self {
            key: "",
            value: value.get_ref(),
            offset: 0,
            file,
        }
    }

    /// An error on its line.
    pub fn error(self, cause: impl Display) -> ExperimentError {
        ExperimentError::new(Some(line_at(self.file, self.offset)), cause)
    }

    /// An error on its line, which starts with its key.
    pub fn refuse(self, cause: impl Display) -> ExperimentError {
        self.error(format_args!("{}: {cause}", quoted(self.key)))
    }

    /// The error for a `word` that is none of the `valid` ones.
    pub fn unknown<'v>(
        self,
        what: &str,
        word: &str,
        valid: impl IntoIterator<Item = &'v str>,
    ) -> ExperimentError {
        let (shown, advice) = (quoted(word), instead(word, valid));
        self.error(format_args!("{shown} is not {what}; {advice}"))
    }

    pub fn text(self) -> Read<&'t str> {
        let text = self.value.as_str().map(str::trim);
        text.ok_or_else(|| self.refuse("expected text in quotes"))
    }

    /// Text for one line of the screen, of up to `most` characters.
    pub fn line(self, most: usize) -> Read<String> {
        let text = self.text()?;
        if text.chars().count() > most {
            return Err(self.refuse(format_args!("the limit is {most} characters")));
        }
        Ok(text.replace(char::is_control, " "))
    }

    pub fn flag(self) -> Read<bool> {
        let flag = self.value.as_bool();
        flag.ok_or_else(|| self.refuse("expected true or false, without quotes"))
    }

    /// What its text stands for among `choices`, in any letter case.
    pub fn choice<T: Copy>(self, what: &str, choices: &[(&str, T)]) -> Read<T> {
        let word = self.text()?;
        let found = (choices.iter()).find(|(name, _)| name.eq_ignore_ascii_case(word));
        let names = choices.iter().map(|&(name, _)| name);
        let meaning = found.map(|&(_, meaning)| meaning);
        meaning.ok_or_else(|| self.unknown(what, word, names))
    }

    /// Its elements, of which there may be up to `most`. What is not an array is its one element.
    pub fn list(self, most: usize) -> Read<Vec<Self>> {
        let Some(array) = self.value.as_array() else {
            return Ok([self].into());
        };
        let element = |value: &'t Spanned<DeValue<'t>>| Self {
            value: value.get_ref(),
            offset: value.span().start,
            ..self
        };
        match array.get(most).map(element) {
            Some(extra) => Err(extra.refuse(format_args!("there may be at most {most}"))),
            None => Ok(array.iter().map(element).collect()),
        }
    }

    /// Its two elements. `form` shows how they are written.
    pub fn two(self, form: &str) -> Read<[Self; 2]> {
        self.list(usize::MAX)?
            .try_into()
            .map_err(|found: Vec<Self>| {
                let has_commas =
                    found.len() > 2 && found.iter().all(|item| item.value.is_integer());
                let hint = match has_commas {
                    true => "; write decimals with a point, as in 0.5",
                    false => "",
                };
                self.refuse(format_args!("expected two values, as {form}{hint}"))
            })
    }

    /// Its entries in the order of the file, whatever their keys.
    pub fn entries(self) -> Read<Table<'t>> {
        let table = self.value.as_table();
        let table = table.ok_or_else(|| self.refuse("expected keys and values, as { key = 1 }"))?;
        let entry = |(key, value): (&'t Spanned<_>, &'t Spanned<DeValue<'t>>)| Self {
            key: AsRef::as_ref(key.get_ref()),
            value: value.get_ref(),
            offset: key.span().start,
            ..self
        };
        let mut items: Vec<_> = table.iter().map(entry).collect();
        items.sort_by_key(|item| item.offset);
        Ok(Table { whole: self, items })
    }

    /// Its entries, which must be among the `keys` of `what`.
    pub fn table(self, what: &str, keys: &[&str]) -> Read<Table<'t>> {
        let table = self.entries()?;
        table.allow(what, keys)?;
        Ok(table)
    }

    /// The error for a key of the file's top that has strayed under a heading.
    pub fn strayed(self) -> ExperimentError {
        self.refuse("this belongs at the top of the file, above the first [heading]")
    }
}

/// Keys and their values.
pub struct Table<'t> {
    pub whole: Item<'t>,
    pub items: Vec<Item<'t>>,
}

impl<'t> Table<'t> {
    pub fn get(&self, key: &str) -> Option<Item<'t>> {
        let mut items = self.items.iter().copied();
        items.find(|item| item.key.eq_ignore_ascii_case(key))
    }

    /// Reads the value of `key`, if it is given.
    pub fn read<T>(&self, key: &str, read: impl FnOnce(Item<'t>) -> Read<T>) -> Read<Option<T>> {
        self.get(key).map(read).transpose()
    }

    /// The value of a key that must be given, as in `example`.
    pub fn require(&self, key: &str, example: &str) -> Read<Item<'t>> {
        let missing = || format!("`{key}` is missing; add it, as in {key} = {example}");
        self.get(key).ok_or_else(|| self.whole.error(missing()))
    }

    /// Refuses the first key that is not one of `keys`.
    pub fn allow(&self, what: &str, keys: &[&str]) -> Read<()> {
        let is_in = |keys: &[&str], item: &Item| {
            (keys.iter()).any(|key| key.eq_ignore_ascii_case(item.key))
        };
        match self.items.iter().find(|item| !is_in(keys, item)) {
            None => Ok(()),
            Some(item) if is_in(TOP_KEYS, item) && item.key != "name" => Err(item.strayed()),
            Some(item) => {
                Err(item.unknown(&format!("a key of {what}"), item.key, keys.iter().copied()))
            }
        }
    }

    /// Refuses the first of `keys` that is given, since it would have no effect.
    pub fn forbid(&self, keys: &[&str], reason: impl Display) -> Read<()> {
        match keys.iter().find_map(|key| self.get(key)) {
            Some(item) => Err(item.refuse(reason)),
            None => Ok(()),
        }
    }
}
