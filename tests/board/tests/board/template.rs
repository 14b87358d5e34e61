//! The game template, used as a stranger would: from a copy outside the checkout.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use embedded_graphics::pixelcolor::Rgb565;
use tumblebox_app::Key;
use tumblebox_board_tests::{Board, Firmware, PIMORONI, Picture, repository, run};

/// The colour of the template's crates, and about how many pixels of it one shows.
const WOOD: Rgb565 = Rgb565::new(31, 44, 8);
const CRATE_PIXELS: usize = 300;

/// A new game in a folder with a space in its name, which lasts as long as the first value.
///
/// There is one at a time. The copies share a build folder, where cargo would take a copy that is
/// older than another's build to be built already.
fn new_game() -> (impl Sized, PathBuf) {
    static TURN: Mutex<()> = Mutex::new(());
    let turn = TURN.lock().unwrap_or_else(PoisonError::into_inner);
    let outside = tempfile::tempdir().unwrap();
    let game = outside.path().join("my game");
    run(Command::new(repository().join("scripts/new-game")).arg(&game));
    ((outside, turn), game)
}

/// Cargo in the game's folder. It lints as it compiles, and reuses the checkout's compiled crates.
fn cargo(game: &Path) -> Command {
    let mut cargo = Command::new(env!("CARGO"));
    cargo
        .current_dir(game)
        .env("CARGO_TARGET_DIR", repository().join("target"));
    cargo
        .env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver")
        .env("CLIPPY_ARGS", "-Dwarnings");
    cargo
}

fn crates_in(picture: &Picture) -> usize {
    (picture.points_of(WOOD).count() + CRATE_PIXELS / 2) / CRATE_PIXELS
}

#[test]
fn the_game_builds_to_a_uf2_and_plays_on_the_board() {
    let (_outside, game) = new_game();
    let uf2 = PathBuf::from(run(cargo(&game).arg("uf2")).trim_end());
    let firmware = Firmware::read(&uf2.with_extension(""));
    assert_eq!(
        fs::read(&uf2).unwrap().len(),
        512 * firmware.image.len().div_ceil(256)
    );
    assert!(
        !firmware
            .symbols()
            .any(|(name, _)| name.contains("tumblebox_app"))
    );

    let mut board = Board::new(&firmware, &PIMORONI);
    board.run_until_line("ready");
    let mut play = |key, millis| {
        for (down, millis) in [(true, millis), (false, 1000)] {
            board.set(key, down);
            board.run_for(millis);
        }
        board.run_until_shown()
    };
    assert_eq!(crates_in(&play(Key::B, 100)), 0);
    let stacked = play(Key::X, 700);
    stacked.save("template");
    assert_eq!(crates_in(&stacked), 2);
    assert_eq!(crates_in(&play(Key::A, 50)), 0);
    assert_eq!(board.restarts(), 0);
}

#[test]
fn a_new_game_never_overwrites_a_folder() {
    let (_outside, game) = new_game();
    fs::write(game.join("src/game.rs"), "mine").unwrap();
    let again = Command::new(repository().join("scripts/new-game"))
        .arg(&game)
        .output()
        .unwrap();
    assert!(!again.status.success());
    assert_eq!(fs::read(game.join("src/game.rs")).unwrap(), b"mine");
}

#[test]
fn wiring_that_cannot_work_is_a_compile_error_that_says_why() {
    let board = |clock, data| {
        let rest = "data_command: 4, chip_select: None, reset: None, backlight: None";
        format!(
            "Board::new(\"\", PanelPins {{ clock: {clock}, data: {data}, {rest} }}, PanelRotation::Deg0)"
        )
    };
    let mistakes = [
        (board(5, 3), "cannot be an SPI clock"),
        (board(2, 5), "cannot carry SPI data out"),
        (board(2, 11), "different SPI controllers"),
        (board(2, 3) + ".button(Button::A, 4)", "a pin has two jobs"),
        (board(2, 3) + ".button(Button::A, 30)", "GPIO 0 to 29"),
        (
            board(2, 3) + ".visible(0, 0, 320, 240)",
            "check the rotation",
        ),
        (
            board(2, 3) + ".spi_limit(75_000_000)",
            "from 1 MHz to 62.5 MHz",
        ),
    ];
    let (_outside, game) = new_game();
    let mut source = fs::read_to_string(game.join("src/board.rs")).unwrap();
    source += "use tumblebox_pico2::{PanelPins, PanelRotation};\n";
    source.extend(
        mistakes
            .iter()
            .map(|(board, _)| format!("const _: Board = {board};\n")),
    );
    fs::write(game.join("src/board.rs"), source).unwrap();

    let errors = String::from_utf8(cargo(&game).arg("uf2").output().unwrap().stderr).unwrap();
    for (_, reason) in mistakes {
        assert!(errors.contains(reason), "{reason}: {errors}");
    }
}
