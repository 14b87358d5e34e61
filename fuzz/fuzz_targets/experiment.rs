//! Any bytes give an experiment that runs and draws, or a readable error.
//!
//! `firmware/app/experiments/` and `tests/experiments/` make a good first corpus. An experiment that
//! is read stays in memory, so a long run needs `-fork=1`.
#![no_main]

use tumblebox_app::{App, Input, Key, Pace, SceneInfo, Screen, Settings};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match SceneInfo::from_experiment(bytes) {
        Ok(scene) => play(scene),
        Err(error) => {
            let message = error.to_string();
            assert!(
                message.len() < 8000 && !message.contains(char::is_control),
                "{message:?}"
            );
            assert!(error.line().is_none_or(|line| line <= bytes.len() + 1));
        }
    }
});

/// Runs it, and goes on to the adjuster of its first setting.
fn play(scene: &'static SceneInfo) {
    let screen = Screen::new(160, 128).unwrap();
    let (mut arena, mut frame) = (vec![0; 32 * 1024], vec![0; screen.pixels()]);
    let mut app = App::new(&mut arena, screen, Settings::new(scene), 1);
    for key in [
        Key::B,
        Key::A,
        Key::Y,
        Key::Y,
        Key::Y,
        Key::Y,
        Key::X,
        Key::B,
    ] {
        app.tick(Input::default());
        app.draw(&mut frame, Pace::default());
        app.tick(key.into());
    }
}
