//! Why a setting was refused.

use core::fmt;

use super::Setting;
use super::setting::write_list;
use crate::SceneInfo;

/// A name or value that [`Settings::set`](super::Settings::set) refused. Its message names the
/// setting and what is allowed.
#[derive(Clone, Debug)]
pub struct SettingError {
    problem: Problem,
    /// The start of the offending text.
    given: heapless::String<40>,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Problem {
    NoSuchSetting(&'static SceneInfo),
    NotAllowed(&'static Setting),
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
}

impl fmt::Display for SettingError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let given = &self.given;
        match self.problem {
            Problem::NoSuchSetting(scene) => {
                write!(f, "{} has no setting `{given}`: it has ", scene.name)?;
                write_list(f, scene.settings.iter().map(Setting::name), "and")
            }
            Problem::NotAllowed(setting) => {
                let (name, allowed) = (setting.name(), setting.allowed());
                write!(f, "{name} cannot be `{given}`: it must be {allowed}")
            }
        }
    }
}

impl core::error::Error for SettingError {}
