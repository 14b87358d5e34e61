//! The scenes. To add one, write its module and give it a line in the list at the end.

use tumblebox::Error;

use crate::SceneInfo;
use crate::scene::{Lab, Scene};
use crate::settings::MAX_SETTINGS;

macro_rules! scenes {
    ($($module:ident::$scene:ident,)*) => {
        /// Every scene, in the picker's order.
        pub static SCENES: &[&SceneInfo] = &[$(&$module::INFO),*];

        $(const _: () = assert!($module::INFO.settings.len() <= MAX_SETTINGS);)*

        /// Room for whichever scene is running.
        #[allow(clippy::large_enum_variant, reason = "there is one, and no heap to box it in")]
        pub enum AnyScene {
            $($scene($module::$scene),)*
        }

        impl AnyScene {
            /// Starts the scene that the lab's settings belong to.
            pub fn start(lab: &mut Lab) -> Result<Self, Error> {
                match lab.settings.scene() {
                    $(info if *info == $module::INFO => Scene::start(lab).map(Self::$scene),)*
                    _ => unreachable!("every `SceneInfo` is in this list"),
                }
            }

            pub fn get(&self) -> &dyn Scene {
                match self {
                    $(Self::$scene(scene) => scene,)*
                }
            }

            pub fn get_mut(&mut self) -> &mut dyn Scene {
                match self {
                    $(Self::$scene(scene) => scene,)*
                }
            }
        }
    };
}

// Declared outside the macro, where rustfmt can find them.
mod boxes;
mod forces;
mod playground;
mod rocking;
mod tumbling;

use playground::{bridge, car, cradle, slingshot};

scenes! {
    boxes::Boxes,
    forces::Forces,
    rocking::Rocking,
    tumbling::Tumbling,
    cradle::Cradle,
    bridge::Bridge,
    car::Car,
    slingshot::Slingshot,
}
