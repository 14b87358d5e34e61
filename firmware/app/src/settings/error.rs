//! Why a setting was refused.

use core::fmt;

use tumblebox_experiment::quantity::Ambiguity;

use super::Setting;
use super::setting::write_list;
use crate::SceneInfo;

/// A name or value that [`Settings::set`](super::Settings::set) refused, or values that cannot go
/// together. Its message names the setting and the cause.
#[derive(Clone, Debug)]
pub struct SettingError {
    problem: Problem,
    /// The start of the offending text.
    given: heapless::String<40>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Problem {
    NoSuchSetting(&'static SceneInfo),
    Refused(&'static Setting, Refusal),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Refusal {
    NotAllowed,
    Ambiguous,
    /// Its unit is unknown, or measures something else.
    Unit,
    /// The other settings call for at least this much.
    Impossible(f32),
}

impl SettingError {
    pub(super) fn new(problem: Problem, text: &str) -> Self {
        let mut given = heapless::String::new();
        if text.chars().try_for_each(|c| given.push(c)).is_err() {
            while given.push('…').is_err() {
                given.pop();
            }
        }
        Self { problem, given }
    }

    /// The message in the menu's words and units.
    pub(crate) fn for_the_screen(&self) -> heapless::String<200> {
        let mut text = heapless::String::new();
        let _ = match self.problem {
            Problem::Refused(setting, Refusal::NotAllowed) if !setting.whole => {
                let (label, range) = (setting.label(), setting.shown_range());
                fmt::write(
                    &mut text,
                    format_args!("{label} must be a number from {range}"),
                )
            }
            Problem::Refused(setting, refusal) => {
                let (label, cause) = (setting.label(), Cause(setting, refusal, &self.given));
                fmt::write(&mut text, format_args!("{label}: {cause}"))
            }
            Problem::NoSuchSetting(_) => fmt::write(&mut text, format_args!("{self}")),
        };
        text
    }
}

impl fmt::Display for SettingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let given = &self.given;
        match self.problem {
            Problem::NoSuchSetting(scene) if scene.settings.is_empty() => {
                write!(f, "{} has no setting `{given}`, nor any other", scene.name)
            }
            Problem::NoSuchSetting(scene) => {
                write!(f, "{} has no setting `{given}`: it has ", scene.name)?;
                write_list(f, scene.settings.iter().map(Setting::name), "and")
            }
            Problem::Refused(setting, refusal) => {
                let (name, cause) = (setting.name(), Cause(setting, refusal, given));
                write!(f, "{name} cannot be `{given}`: {cause}")
            }
        }
    }
}

impl core::error::Error for SettingError {}

struct Cause<'a>(&'a Setting, Refusal, &'a str);

impl fmt::Display for Cause<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(setting, refusal, given) = *self;
        match (refusal, setting.unit()) {
            (Refusal::NotAllowed, _) => write!(f, "it must be {}", setting.allowed()),
            (Refusal::Ambiguous, _) => Ambiguity(given).fmt(f),
            (Refusal::Unit, "") => f.write_str("it is a plain number, with no unit"),
            (Refusal::Unit, "rad") => f.write_str("that is not a unit of angle, as ° and rad are"),
            (Refusal::Unit, unit) => write!(f, "that unit does not convert to {unit}"),
            (Refusal::Impossible(least), _) => write!(
                f,
                "with the other settings as they are, less than {} is impossible",
                setting.with_unit(least)
            ),
        }
    }
}
