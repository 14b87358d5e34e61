//! `--png` and `--gif`.

use embedded_graphics::prelude::Size;
use tumblebox_app::Input;

use crate::support::picture::Picture;
use crate::support::{Folder, reference_app};

/// What the app shows at the start and after each tick, while it drops boxes.
fn screens(ticks: usize) -> Vec<Picture> {
    let mut app = reference_app("boxes", &[("count", "2")], 3);
    let mut screens = vec![Picture::of(&app)];
    screens.extend((0..ticks).map(|_| {
        app.tick(Input::default());
        Picture::of(&app)
    }));
    screens
}

const SAME_RUN: &str = "--headless --set count=2 --seed 3";

#[test]
fn the_png_is_the_last_frame_magnified() {
    let folder = Folder::new();
    let last = screens(60).pop().unwrap();
    for (flag, scale) in [("", 2), ("--scale 1", 1), ("--scale 3", 3)] {
        folder
            .run(&format!("{SAME_RUN} --seconds 1 --png out.png {flag}"))
            .succeeds();
        assert!(Picture::from_png(&folder.path("out.png")) == last.magnified(scale));
    }
}

#[test]
fn the_picture_has_the_size_of_the_screen() {
    let folder = Folder::new();
    for (width, height) in [(240, 240), (160, 128), (161, 333)] {
        let screen = format!("--screen {width}x{height} --scale 1");
        folder
            .run(&format!("--headless --seconds 0 --png out.png {screen}"))
            .succeeds();
        assert_eq!(
            Picture::from_png(&folder.path("out.png")).size,
            Size::new(width, height)
        );
    }
}

#[test]
fn the_gif_decodes_to_every_second_tick_and_ends_on_the_last() {
    let folder = Folder::new();
    folder
        .run(&format!("{SAME_RUN} --seconds 1.05 --gif out.gif"))
        .succeeds();
    let frames = Picture::from_gif(&folder.path("out.gif"));
    let screens = screens(63);
    assert!(screens[20] != screens[22]);

    let ticks: Vec<_> = (0..63).step_by(2).chain([63]).collect();
    assert_eq!(frames.len(), ticks.len());
    for ((frame, _), tick) in frames.iter().zip(ticks) {
        assert!(*frame == screens[tick].magnified(2), "tick {tick}");
    }
}

#[test]
fn a_still_gif_keeps_real_time_in_little_space() {
    let folder = Folder::new();
    folder
        .run("--headless --seconds 2 --scale 1 --gif out.gif")
        .succeeds();
    let frames = Picture::from_gif(&folder.path("out.gif"));
    assert_eq!(
        frames[..60].iter().map(|(_, delay)| delay).sum::<u16>(),
        200
    );
    assert!(folder.path("out.gif").metadata().unwrap().len() < 20_000);
}

#[test]
#[cfg(target_os = "linux")]
fn a_render_shows_its_progress_on_a_terminal() {
    let render = "$SIM --headless --set count=4 --seconds 2 --gif out.gif";
    let script = format!("TERM=xterm script --quiet --return --command '{render}' /dev/null");
    let terminal = Folder::new().shell(&script).succeeds();
    assert!(
        terminal.contains("%, ") && terminal.contains(" left"),
        "{terminal:?}"
    );
}
