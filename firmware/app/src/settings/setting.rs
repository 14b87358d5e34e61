//! One setting: its range, and how its values are read and written.

use core::fmt;
use core::ops::RangeInclusive;

use tumblebox_experiment::plan;
use tumblebox_experiment::quantity::{self, Misread};

use super::Settings;
use super::error::Refusal;
use crate::paint::Trimmed;

/// Values that one choice gives to other settings.
type Preset = &'static [(&'static Setting, f32)];

const OFF_ON: &[&str] = &["off", "on"];
const AUTO: &str = "auto";

/// Something about a scene that can be changed.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    name: &'static str,
    /// Empty if the name will do.
    label: &'static str,
    about: &'static str,
    unit: &'static str,
    /// Empty for a number.
    choices: &'static [&'static str],
    pub(super) min: f32,
    pub(super) max: f32,
    pub(super) default: f32,
    /// The menu's finest notch, in the unit that it shows: an angle's is in degrees.
    pub(super) notch: f32,
    pub(super) whole: bool,
    pub(super) auto: bool,
    /// The least that is possible, given the other settings.
    pub(super) least: Option<fn(&Settings) -> f32>,
    pub(super) presets: &'static [Preset],
    pub(crate) restarts: bool,
}

impl Setting {
    /// A number that the menu moves by `notch`, and by more once it is twenty notches from zero.
    pub(crate) const fn number(
        name: &'static str,
        range: RangeInclusive<f32>,
        default: f32,
        notch: f32,
    ) -> Self {
        Self {
            name,
            label: "",
            about: "",
            unit: "",
            choices: &[],
            min: *range.start(),
            max: *range.end(),
            default,
            notch,
            whole: false,
            auto: false,
            least: None,
            presets: &[],
            restarts: false,
        }
    }

    pub(crate) const fn whole(
        name: &'static str,
        range: RangeInclusive<u16>,
        default: u16,
    ) -> Self {
        let range = *range.start() as f32..=*range.end() as f32;
        Self {
            whole: true,
            ..Self::number(name, range, default as f32, 1.0)
        }
    }

    /// One of some names, of which the first is the default.
    pub(crate) const fn choice(name: &'static str, choices: &'static [&'static str]) -> Self {
        Self {
            choices,
            ..Self::whole(name, 0..=choices.len() as u16 - 1, 0)
        }
    }

    pub(crate) const fn switch(name: &'static str, default: bool) -> Self {
        Self {
            default: default as u8 as f32,
            ..Self::choice(name, OFF_ON)
        }
    }

    /// A setting of an experiment.
    pub(crate) const fn declared(plan: &plan::Setting<'static>) -> Self {
        Self::number(plan.name, plan.min..=plan.max, plan.value, plan.notch)
            .labelled(plan.label)
            .described(plan.about)
            .measured_in(plan.unit)
            .restarting()
    }

    pub(crate) const fn labelled(self, label: &'static str) -> Self {
        Self { label, ..self }
    }

    /// Keeps the scene from running while the value is below what `least` gives.
    pub(crate) const fn at_least(self, least: fn(&Settings) -> f32) -> Self {
        Self {
            least: Some(least),
            ..self
        }
    }

    pub(crate) const fn described(self, about: &'static str) -> Self {
        Self { about, ..self }
    }

    pub(crate) const fn measured_in(self, unit: &'static str) -> Self {
        Self { unit, ..self }
    }

    /// Makes `auto` the default, for the scene to work out. The menu goes from there to the number
    /// that was given as the default.
    pub(crate) const fn or_auto(self) -> Self {
        Self { auto: true, ..self }
    }

    /// Marks a setting of the starting state: changing it restarts the scene.
    pub(crate) const fn restarting(self) -> Self {
        Self {
            restarts: true,
            ..self
        }
    }

    /// Gives each choice its values for other settings, which must be declared after this one.
    pub(crate) const fn presetting(self, presets: &'static [Preset]) -> Self {
        Self { presets, ..self }
    }

    /// The name that [`Settings::set`] takes, and that recordings hold.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Its name in words, as the menu shows it.
    pub fn label(&self) -> impl fmt::Display {
        Label(self)
    }

    /// What the setting does, in a few words.
    pub fn about(&self) -> &'static str {
        self.about
    }

    /// The SI unit, or nothing.
    pub fn unit(&self) -> &'static str {
        self.unit
    }

    /// The values it takes, in words: "from 0.1 to 1 m", or "fast or precise".
    pub fn allowed(&self) -> impl fmt::Display {
        Allowed(self)
    }

    /// The least and the greatest number that it takes, in its [`unit`](Self::unit).
    pub fn range(&self) -> RangeInclusive<f32> {
        self.min..=self.max
    }

    /// The words that it takes, or none if it is a number.
    pub fn choices(&self) -> &'static [&'static str] {
        self.choices
    }

    /// The value it has until it is set.
    pub fn default_value(&self) -> Value {
        self.value((!self.auto).then_some(self.default))
    }

    pub(crate) fn is_choice(&self) -> bool {
        !self.choices.is_empty()
    }

    pub(super) fn value(&self, number: Option<f32>) -> Value {
        Value {
            choices: self.choices,
            number,
        }
    }

    /// Whether `text` is its name or its label, in any letter case.
    pub(super) fn is_called(&self, text: &str) -> bool {
        fn plain(text: &str) -> impl Iterator<Item = char> {
            let letters = text.chars().flat_map(char::to_lowercase);
            letters.map(|letter| if letter == ' ' { '_' } else { letter })
        }
        let mut names = [self.name, self.label].into_iter();
        !text.is_empty() && names.any(|name| plain(name).eq(plain(text)))
    }

    pub(super) fn parse(&self, text: &str) -> Result<Value, Refusal> {
        let text = quantity::unquoted(text);
        let among = |words: &[&str]| {
            let index = words
                .iter()
                .position(|word| word.eq_ignore_ascii_case(text));
            index.ok_or(Refusal::NotAllowed)
        };
        if self.auto && among(&[AUTO]).is_ok() {
            return Ok(self.value(None));
        }
        let number = if self.choices == OFF_ON {
            (among(&["off", "on", "false", "true", "no", "yes", "0", "1"])? % 2) as f32
        } else if self.is_choice() {
            among(self.choices)? as f32
        } else {
            self.read_number(text)?
        };
        let is_allowed = self.range().contains(&number) && (!self.whole || number % 1.0 == 0.0);
        (is_allowed.then(|| self.value(Some(number)))).ok_or(Refusal::NotAllowed)
    }

    fn read_number(&self, text: &str) -> Result<f32, Refusal> {
        match quantity::read(text) {
            Ok(read) if read.unit.is_none_or(|unit| unit == self.unit) => Ok(read.value),
            Ok(_) | Err(Misread::UnknownUnit(_)) => Err(Refusal::Unit),
            Err(Misread::Ambiguous) => Err(Refusal::Ambiguous),
            Err(Misread::NotANumber) => Err(Refusal::NotAllowed),
        }
    }
}

/// Unless a label is given, `energy_bar` is "Energy bar". A symbol such as `g` stays as it is.
struct Label<'a>(&'a Setting);

impl fmt::Display for Label<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Setting { name, label, .. } = self.0;
        if !label.is_empty() {
            return f.write_str(label);
        }
        name.char_indices().try_for_each(|letter| match letter {
            (0, first) if name.len() > 2 => first.to_ascii_uppercase().fmt(f),
            (_, '_') => ' '.fmt(f),
            (_, other) => other.fmt(f),
        })
    }
}

/// The value of a [`Setting`]. Its text, without a unit, reads back to the same bits.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Value {
    choices: &'static [&'static str],
    pub(crate) number: Option<f32>,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.number {
            None => f.pad(AUTO),
            Some(number) => match self.choices.get(number as usize) {
                Some(choice) => f.pad(choice),
                None => number.fmt(f),
            },
        }
    }
}

struct Allowed<'a>(&'a Setting);

impl fmt::Display for Allowed<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let setting = self.0;
        if setting.is_choice() {
            return write_list(f, setting.choices.iter().copied(), "or");
        }
        if setting.auto {
            write!(f, "{AUTO}, or ")?;
        }
        if setting.whole {
            f.write_str("a whole number ")?;
        }
        if setting.is_angle() {
            let [min, max] = [setting.min, setting.max].map(|end| Trimmed(end, 4));
            return write!(f, "from {min} to {max} rad, or {}", setting.shown_range());
        }
        write!(f, "from {} to {}", setting.min, setting.max)?;
        if !setting.unit.is_empty() {
            write!(f, " {}", setting.unit)?;
        }
        Ok(())
    }
}

/// Writes "a, b or c".
pub(super) fn write_list<'a>(
    f: &mut fmt::Formatter<'_>,
    items: impl ExactSizeIterator<Item = &'a str>,
    conjunction: &str,
) -> fmt::Result {
    let count = items.len();
    for (index, item) in items.enumerate() {
        match index {
            0 => f.write_str(item)?,
            _ if index + 1 == count => write!(f, " {conjunction} {item}")?,
            _ => write!(f, ", {item}")?,
        }
    }
    Ok(())
}
