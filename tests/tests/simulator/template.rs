//! The game template on the desktop. The board's tests take a copy of it to the emulated board.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;

use crate::support::desktop::Desktop;
use crate::support::picture::Picture;
use crate::support::{Folder, Outcome, wait_for};

#[test]
fn the_template_draws_its_pier_under_the_sky() {
    let folder = Folder::new();
    let mut game = folder.program(env!("CARGO_BIN_EXE_template-game"));
    // With this set, the window saves its first frame and ends the program.
    Outcome::of(game.env("EG_SIMULATOR_DUMP_RAW", "frame.png")).succeeds();

    let frame = Picture::from_png(&folder.path("frame.png"));
    let [sky, sea, pier] = [(160, 120), (20, 230), (160, 230)].map(|at| frame.at(at.into()));
    assert_eq!(frame.size, Size::new(320, 240));
    assert!(sky == sea && pier != sky);
}

#[test]
fn the_templates_letter_keys_work_on_a_russian_layout() {
    /// The X server's numbers for the keys that a US keyboard calls X and A.
    const PLACES: [u8; 2] = [53, 38];
    let [sky, wood] = [Rgb565::new(2, 7, 7), Rgb565::new(31, 44, 8)].map(Into::into);
    let folder = Folder::new();
    let desktop = Desktop::start(&folder);
    desktop.set_layout("ru");
    let _game = desktop.launch(env!("CARGO_BIN_EXE_template-game"), env!("CARGO_PKG_NAME"));
    wait_for("the first frame", || desktop.shows(sky).then_some(()));
    for (place, has_crate) in PLACES.into_iter().zip([true, false]) {
        assert_ne!(desktop.shows(wood), has_crate);
        desktop.xdotool(&format!("key {place}"));
        wait_for("the key's effect", || {
            (desktop.shows(wood) == has_crate).then_some(())
        });
    }
}
