//! A scene declares each setting once. The menu, `--set` and `--help` all come from that.

mod dial;
mod error;
mod setting;

pub(crate) use dial::Dial;
pub use error::SettingError;
use error::{Problem, Refusal};
pub use setting::{Setting, Value};
use tumblebox_experiment::quantity::unquoted;

use crate::hash::StateHash;
use crate::paint::text;
use crate::{SCENES, SceneInfo};

/// The most settings that a scene may declare.
pub(crate) const MAX_SETTINGS: usize = tumblebox_experiment::plan::MAX_SETTINGS;

/// The values of a scene's settings, in their order. A choice is its index, and `auto` is [`AUTO`].
pub(crate) type Numbers = [f32; MAX_SETTINGS];

/// No setting's range comes near this. It takes half the room of an `Option`.
const AUTO: f32 = f32::MAX;

/// A scene, and a value for each of its settings. The default is the first of [`SCENES`].
///
/// ```
/// # use tumblebox_app::Settings;
/// let mut settings = Settings::default();
/// assert!(settings.set("count", "100").is_ok());
/// let error = settings.set("solver", "exact").unwrap_err();
/// assert_eq!(error.to_string(), "solver cannot be `exact`: it must be fast or precise");
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Settings {
    scene: &'static SceneInfo,
    numbers: Numbers,
}

impl Settings {
    /// The scene's defaults.
    pub fn new(scene: &'static SceneInfo) -> Self {
        let defaults = scene.settings.iter().map(Setting::default_value);
        Self::from_numbers(scene, defaults.map(|value| value.number.unwrap_or(AUTO)))
    }

    /// The scene that these settings belong to.
    pub fn scene(&self) -> &'static SceneInfo {
        self.scene
    }

    /// Sets one value from text, in any letter case. On an error nothing changes.
    ///
    /// A bare number is in SI units and radians. `9,81`, `250 g`, `10°` and `1/240` are read too.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), SettingError> {
        let (name, value) = (unquoted(name), value.trim());
        let declared = || self.scene.settings.iter();
        let setting = (declared().find(|setting| setting.name() == name))
            .or_else(|| declared().find(|setting| setting.is_called(name)))
            .ok_or_else(|| SettingError::new(Problem::NoSuchSetting(self.scene), name))?;
        let parsed = (setting.parse(value))
            .map_err(|refusal| SettingError::new(Problem::Refused(setting, refusal), value))?;
        self.store(setting, parsed.number);
        Ok(())
    }

    /// Says which value is impossible, given the others. Until that is mended the scene does not
    /// run, and the screen says why.
    pub fn check(&self) -> Result<(), SettingError> {
        for (setting, value) in self.iter() {
            // The least that the message shows, rounded, must itself pass.
            if let Some((number, least)) = value.number.zip(setting.least.map(|least| least(self)))
                && number < least * 0.9999
            {
                let problem = Problem::Refused(setting, Refusal::Impossible(least));
                return Err(SettingError::new(problem, &text!("{value}")));
            }
        }
        Ok(())
    }

    /// Each setting with its value. Setting them in this order gives the same settings again.
    pub fn iter(&self) -> impl Iterator<Item = (&'static Setting, Value)> + use<> {
        let pairs = self.scene.settings.iter().zip(self.numbers);
        pairs.map(|(setting, number)| (setting, setting.value(unless_auto(number))))
    }

    /// The value of a setting that may be left at `auto`.
    pub(crate) fn unless_auto(&self, setting: &Setting) -> Option<f32> {
        unless_auto(self.numbers[self.index_of(setting)?])
    }

    pub(crate) fn number(&self, setting: &Setting) -> f32 {
        self.unless_auto(setting).unwrap_or(0.0)
    }

    /// A whole number, or the index of a choice.
    pub(crate) fn whole(&self, setting: &Setting) -> usize {
        self.number(setting) as usize
    }

    pub(crate) fn is_on(&self, setting: &Setting) -> bool {
        self.whole(setting) != 0
    }

    pub(crate) fn value(&self, setting: &Setting) -> Value {
        setting.value(self.unless_auto(setting))
    }

    /// Moves a setting one notch up or down. Choices go round.
    pub(crate) fn adjust(&mut self, setting: &'static Setting, up: bool) {
        let next = match setting.choices().len() {
            0 => Dial::new(setting).nudged(self.unless_auto(setting), up),
            count => Some(((self.whole(setting) + if up { 1 } else { count - 1 }) % count) as f32),
        };
        self.store(setting, next);
    }

    pub(crate) fn numbers(&self) -> Numbers {
        self.numbers
    }

    pub(crate) fn from_numbers(
        scene: &'static SceneInfo,
        given: impl Iterator<Item = f32>,
    ) -> Self {
        let mut numbers = [AUTO; MAX_SETTINGS];
        numbers
            .iter_mut()
            .zip(given)
            .for_each(|(number, given)| *number = given);
        Self { scene, numbers }
    }

    /// The settings for a new version of this scene. A value is kept if it is still allowed, and
    /// the setting's default is as it was: a new default is a wish to see it.
    pub(crate) fn carried_to(&self, scene: &'static SceneInfo) -> Self {
        let mut carried = Self::new(scene);
        for (old, value) in self.iter() {
            let is_alike = |new: &&Setting| {
                (new.name(), new.unit(), new.default) == (old.name(), old.unit(), old.default)
            };
            if let Some(new) = scene.settings.iter().find(is_alike)
                && value
                    .number
                    .is_some_and(|number| new.range().contains(&number))
            {
                carried.store(new, value.number);
            }
        }
        carried
    }

    /// Sets a value that is known to be allowed, and whatever it presets.
    pub(crate) fn store(&mut self, setting: &Setting, number: Option<f32>) {
        if let Some(index) = self.index_of(setting) {
            self.numbers[index] = number.unwrap_or(AUTO);
        }
        for (other, _) in setting.presets.iter().copied().flatten() {
            self.store(other, other.default_value().number);
        }
        let chosen = setting.presets.get(self.whole(setting));
        for &(other, number) in chosen.copied().unwrap_or_default() {
            self.store(other, Some(number));
        }
    }

    pub(crate) fn hash(&self, hash: &mut StateHash) {
        self.scene.name.bytes().for_each(|byte| hash.integer(byte));
        hash.floats(self.numbers);
    }

    fn index_of(&self, setting: &Setting) -> Option<usize> {
        let mut declared = self.scene.settings.iter();
        let index = declared.position(|other| other.name() == setting.name());
        debug_assert!(index.is_some(), "{} is not declared", setting.name());
        index
    }
}

fn unless_auto(number: f32) -> Option<f32> {
    (number != AUTO).then_some(number)
}

impl Default for Settings {
    fn default() -> Self {
        Self::new(SCENES[0])
    }
}
