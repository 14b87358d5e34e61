//! Any text is refused, or gives a value that is in range and reads back to itself.
#![no_main]

use tumblebox_app::{SCENES, Settings};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for scene in SCENES {
        for setting in scene.settings() {
            let mut settings = Settings::new(scene);
            if let Err(error) = settings.set(setting.name(), text) {
                assert!(error.to_string().starts_with(setting.name()));
                continue;
            }
            let mut copy = Settings::new(scene);
            for (setting, value) in settings.iter() {
                copy.set(setting.name(), &value.to_string()).unwrap();
            }
            assert_eq!(copy, settings);
        }
    }
});
