//! The scenes. To add one, write its module and give it a line in the list at the end.

use tumblebox::Error;

use crate::SceneInfo;
use crate::scene::{Lab, Scene};
use crate::settings::MAX_SETTINGS;

/// Every scene, in the picker's order: the labs, the experiments and the playground.
pub static SCENES: &[&SceneInfo] = &all_scenes();

const SCENE_COUNT: usize = OWN.len() + GROUPS[1].len() + SHIPPED.len() + GROUPS[3].len();

/// Of all scenes together.
pub const SETTING_COUNT: usize = {
    let (mut count, mut index) = (0, 0);
    while index < SCENE_COUNT {
        count += SCENES[index].settings.len();
        index += 1;
    }
    count
};

const fn all_scenes() -> [&'static SceneInfo; SCENE_COUNT] {
    let mut all = [&boxes::INFO; SCENE_COUNT];
    let (mut filled, mut group) = (0, 0);
    while group < GROUPS.len() {
        let mut index = 0;
        while index < GROUPS[group].len() {
            all[filled + index] = GROUPS[group][index];
            index += 1;
        }
        (filled, group) = (filled + index, group + 1);
    }
    all
}

macro_rules! scenes {
    ($($lab:ident::$lab_scene:ident,)* [experiments] $($toy:ident::$toy_scene:ident,)*) => {
        const GROUPS: [&[&SceneInfo]; 4] = [OWN, &[$(&$lab::INFO),*], SHIPPED, &[$(&$toy::INFO),*]];
        scenes!($($lab::$lab_scene,)* $($toy::$toy_scene,)*);
    };
    ($($module:ident::$scene:ident,)*) => {
        $(const _: () = assert!($module::INFO.settings.len() <= MAX_SETTINGS);)*

        /// Room for whichever scene is running.
        #[allow(clippy::large_enum_variant, reason = "there is one, and no heap to box it in")]
        pub enum AnyScene {
            $($scene($module::$scene),)*
            Experiment(Experiment),
        }

        impl AnyScene {
            /// Starts the scene that the lab's settings belong to.
            pub fn start(lab: &mut Lab) -> Result<Self, Error> {
                match lab.settings.scene() {
                    $(info if *info == $module::INFO => Scene::start(lab).map(Self::$scene),)*
                    _ => Scene::start(lab).map(Self::Experiment),
                }
            }

            pub fn get(&self) -> &dyn Scene {
                match self {
                    $(Self::$scene(scene) => scene,)*
                    Self::Experiment(scene) => scene,
                }
            }

            pub fn get_mut(&mut self) -> &mut dyn Scene {
                match self {
                    $(Self::$scene(scene) => scene,)*
                    Self::Experiment(scene) => scene,
                }
            }
        }
    };
}

// Declared outside the macro, where rustfmt can find them.
mod boxes;
pub mod experiment;
mod forces;
mod playground;
mod rocking;
mod tumbling;

use experiment::{Experiment, OWN, SHIPPED};
use playground::{bridge, car, cradle, platformer, slingshot};

scenes! {
    boxes::Boxes,
    forces::Forces,
    rocking::Rocking,
    tumbling::Tumbling,
    [experiments]
    cradle::Cradle,
    bridge::Bridge,
    car::Car,
    slingshot::Slingshot,
    platformer::Platformer,
}
