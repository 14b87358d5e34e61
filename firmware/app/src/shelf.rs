//! The scenes that can be opened, each with the settings that it was left with.

use core::ops::Range;

use crate::scenes::SETTING_COUNT;
use crate::{SCENES, SceneInfo, Settings};

pub struct Shelf {
    /// The latest experiment to come from a file.
    guest: Option<Settings>,
    /// The values of every setting of every one of [`SCENES`], end to end.
    numbers: [f32; SETTING_COUNT],
}

impl Shelf {
    pub fn new(running: &Settings) -> Self {
        let mut shelf = Self {
            guest: None,
            numbers: [0.0; SETTING_COUNT],
        };
        SCENES
            .iter()
            .for_each(|scene| shelf.put(&Settings::new(scene)));
        shelf.put(running);
        shelf
    }

    /// In the picker's order.
    pub fn scenes(&self) -> impl Iterator<Item = &'static SceneInfo> + use<> {
        let guest = self.guest.map(|settings| settings.scene());
        guest.into_iter().chain(SCENES.iter().copied())
    }

    pub fn put(&mut self, settings: &Settings) {
        match place_of(settings.scene()) {
            Some(place) => {
                self.numbers[place.clone()].copy_from_slice(&settings.numbers()[..place.len()])
            }
            None => self.guest = Some(*settings),
        }
    }

    /// The settings to open `scene` with. A new experiment from a file takes the last one's place.
    pub fn take(&mut self, scene: &'static SceneInfo) -> Settings {
        if let Some(place) = place_of(scene) {
            return Settings::from_numbers(scene, self.numbers[place].iter().copied());
        }
        let earlier = self.guest.filter(|guest| guest.scene().name == scene.name);
        let settings = earlier.map_or(Settings::new(scene), |earlier| earlier.carried_to(scene));
        *self.guest.insert(settings)
    }
}

/// Where a scene's values are among the shelf's numbers, if it is one of [`SCENES`].
fn place_of(scene: &SceneInfo) -> Option<Range<usize>> {
    let before = &SCENES[..SCENES.iter().position(|&listed| listed == scene)?];
    let start = before.iter().map(|scene| scene.settings.len()).sum();
    Some(start..start + scene.settings.len())
}
