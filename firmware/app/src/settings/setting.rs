//! One setting: its range, and how its values are read, written and stepped through.

use core::fmt;
use core::ops::RangeInclusive;

/// Values that one choice gives to other settings.
type Preset = &'static [(&'static Setting, f32)];

const OFF_ON: &[&str] = &["off", "on"];
const AUTO: &str = "auto";
/// The menu counts in these parts of one, so that every notch is a short decimal.
const PARTS: f32 = 10_000.0;

/// Something about a scene that can be changed.
#[derive(Clone, Copy, Debug)]
pub struct Setting {
    name: &'static str,
    about: &'static str,
    unit: &'static str,
    /// Empty for a number.
    choices: &'static [&'static str],
    min: f32,
    max: f32,
    default: f32,
    /// The menu's finest notch.
    notch: f32,
    whole: bool,
    auto: bool,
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
            about: "",
            unit: "",
            choices: &[],
            min: *range.start(),
            max: *range.end(),
            default,
            notch,
            whole: false,
            auto: false,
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

    /// The name that the menu shows and [`Settings::set`](super::Settings::set) takes.
    pub fn name(&self) -> &'static str {
        self.name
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

    pub(super) fn parse(&self, text: &str) -> Option<Value> {
        let is_text = |name: &&str| name.eq_ignore_ascii_case(text);
        if self.auto && is_text(&AUTO) {
            return Some(self.value(None));
        }
        let number = if self.choices == OFF_ON {
            let words = ["off", "on", "false", "true", "no", "yes", "0", "1"];
            (words.iter().position(is_text)? % 2) as f32
        } else if self.is_choice() {
            self.choices.iter().position(is_text)? as f32
        } else {
            // Adding zero turns -0 into 0.
            text.parse::<f32>().ok()? + 0.0
        };
        let in_range = (self.min..=self.max).contains(&number);
        let allowed = in_range && (!self.whole || number == libm::truncf(number));
        allowed.then(|| self.value(Some(number)))
    }

    /// The value one notch up or down from `number`.
    pub(super) fn next(&self, number: Option<f32>, up: bool) -> Option<f32> {
        let Some(number) = number else {
            return Some(self.default);
        };
        if self.is_choice() {
            let count = self.choices.len();
            let forward = if up { 1 } else { count - 1 };
            return Some(((number as usize + forward) % count) as f32);
        }
        if self.auto && !up && number <= self.min {
            return None;
        }
        let in_parts = |value: f32| libm::roundf(value * PARTS) as i32;
        let sign = if up { 1 } else { -1 };
        let next = sign * notch_above(sign * in_parts(number), in_parts(self.notch));
        Some((next as f32 / PARTS).clamp(self.min, self.max))
    }
}

/// The first notch above `value`. Notches widen fivefold and twofold in turn, away from zero.
fn notch_above(value: i32, finest: i32) -> i32 {
    let distance = if value < 0 { -value - 1 } else { value };
    let mut notch = finest;
    for factor in [5, 2].into_iter().cycle() {
        if distance / 20 < notch {
            break;
        }
        notch *= factor;
    }
    (value.div_euclid(notch) + 1) * notch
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
