//! The game template on the desktop. The board's tests take a copy of it to the emulated board.

use embedded_graphics::prelude::*;

use crate::support::picture::Picture;
use crate::support::{Folder, Outcome};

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
