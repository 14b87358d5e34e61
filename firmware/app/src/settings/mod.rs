//! A scene declares each setting once. The menu, `--set` and `--help` all come from that.

mod error;
mod setting;

use error::Problem;
pub use error::SettingError;
pub use setting::{Setting, Value};

use crate::hash::StateHash;
use crate::{SCENES, SceneInfo};

/// The most settings that a scene may declare.
pub(crate) const MAX_SETTINGS: usize = 12;

/// A scene, and a value for each of its settings. The default is `boxes` as it comes.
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
    /// In the order of the scene's declaration. A choice is its index, and `None` is `auto`.
    values: [Option<f32>; MAX_SETTINGS],
}

impl Settings {
    /// The scene's defaults.
    pub fn new(scene: &'static SceneInfo) -> Self {
        let mut values = [None; MAX_SETTINGS];
        for (value, setting) in values.iter_mut().zip(scene.settings) {
            *value = setting.default_value().number;
        }
        Self { scene, values }
    }

    /// The scene that these settings belong to.
    pub fn scene(&self) -> &'static SceneInfo {
        self.scene
    }

    /// Sets one value from text, in any letter case. On an error nothing changes.
    pub fn set(&mut self, name: &str, value: &str) -> Result<(), SettingError> {
        let (name, value) = (name.trim(), value.trim());
        let is_named = |setting: &&Setting| setting.name().eq_ignore_ascii_case(name);
        let setting = (self.scene.settings.iter().find(is_named))
            .ok_or_else(|| SettingError::new(Problem::NoSuchSetting(self.scene), name))?;
        let parsed = (setting.parse(value))
            .ok_or_else(|| SettingError::new(Problem::NotAllowed(setting), value))?;
        self.store(setting, parsed.number);
        Ok(())
    }

    /// Each setting with its value. Setting them in this order gives the same settings again.
    pub fn iter(&self) -> impl Iterator<Item = (&'static Setting, Value)> + use<> {
        let pairs = self.scene.settings.iter().zip(self.values);
        pairs.map(|(setting, number)| (setting, setting.value(number)))
    }

    /// The value of a setting that may be left at `auto`.
    pub(crate) fn unless_auto(&self, setting: &Setting) -> Option<f32> {
        self.values[self.index_of(setting)?]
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
    pub(crate) fn adjust(&mut self, setting: &Setting, up: bool) {
        self.store(setting, setting.next(self.unless_auto(setting), up));
    }

    /// Sets a value that is known to be allowed, and whatever it presets.
    pub(crate) fn store(&mut self, setting: &Setting, number: Option<f32>) {
        if let Some(index) = self.index_of(setting) {
            self.values[index] = number;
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
        hash.floats(self.values.map(|value| value.unwrap_or(f32::MAX)));
    }

    fn index_of(&self, setting: &Setting) -> Option<usize> {
        let mut declared = self.scene.settings.iter();
        let index = declared.position(|other| other.name() == setting.name());
        debug_assert!(index.is_some(), "{} is not declared", setting.name());
        index
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self::new(SCENES[0])
    }
}
