//! The game template, used as a stranger would: from a copy outside the checkout.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::{Mutex, PoisonError};

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use tumblebox_app::Key;
use tumblebox_board_tests::{Board, Firmware, PIMORONI, Picture, WAVESHARE_TOUCH, repository, run};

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
        512 * (1 + firmware.image.len().div_ceil(256))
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

    keeps_its_speed_when_frames_are_slow(&firmware);
}

/// Where the crane's hook is, in pixels from the middle of the picture. It is the lowest white thing.
fn crane_in(picture: &Picture) -> i32 {
    let white: Vec<Point> = picture.points_of(Rgb565::WHITE).collect();
    let right = white.last().unwrap();
    let left = white.iter().find(|point| point.y == right.y).unwrap();
    (left.x + right.x - picture.size.width as i32) / 2
}

fn keeps_its_speed_when_frames_are_slow(firmware: &Firmware) {
    let mut board = Board::new(firmware, &PIMORONI);
    board.run_until_line("ready");
    board.run_for(100);
    board.set(Key::Y, true);
    for _ in 0..8 {
        // Core 0 cannot draw while core 1 is stopped.
        board.run_until_stopped(1);
        board.run_for(70);
        board.resume(1);
        board.run_for(10);
    }
    board.set(Key::Y, false);
    board.run_for(100);
    // 0.64 s at 1.5 m/s and 50 pixels to the metre, give or take the ticks of one slow frame.
    let travel = crane_in(&board.run_until_shown());
    assert!((48 - 6..=48 + 6).contains(&travel), "{travel} pixels");
}

#[test]
fn the_game_is_played_by_tilt_and_touch_on_the_board_that_has_them() {
    let (_outside, game) = new_game();
    let source = fs::read_to_string(game.join("src/board.rs")).unwrap();
    let source = source.replace("= boards::PIMORONI", "= boards::WAVESHARE_TOUCH");
    fs::write(game.join("src/board.rs"), source).unwrap();
    let uf2 = PathBuf::from(run(cargo(&game).arg("uf2")).trim_end());
    let mut board = Board::new(&Firmware::read(&uf2.with_extension("")), &WAVESHARE_TOUCH);
    board.run_until_line("ready");

    board.touch_screen().finger = Some(Point::new(120, 140));
    board.run_for(50);
    board.touch_screen().finger = None;
    board.run_for(1000);
    let level = board.run_until_shown();
    let just_above_the_pier = Point::new(114, 215);
    assert!(
        level
            .points_of(WOOD)
            .any(|point| point == just_above_the_pier)
    );
    assert_eq!(crane_in(&level), 0);

    let right_side_down = [-0.5, 0.87, 0.0];
    board.tilt_sensor().feel(move |_| right_side_down);
    board.run_for(400);
    let tilted = board.run_until_shown();
    tilted.save("template-tilted");
    assert!(crane_in(&tilted) > 25);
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
    let sensor = |data, clock, up| {
        let axes = format!("SensorAxis::X, SensorAxis::{up}");
        board(2, 3) + &format!(".tilt_sensor({data}, {clock}, {axes})")
    };
    let mistakes = [
        (sensor(7, 9, "Y"), "cannot carry I2C data"),
        (sensor(8, 12, "Y"), "cannot be an I2C clock"),
        (sensor(8, 11, "Y"), "different I2C controllers"),
        (sensor(8, 9, "MinusX"), "must be different axes"),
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
    let supply_pins = [23, 24, 29].map(|pin| board(2, 3) + &format!(".button(Button::A, {pin})"));
    // A program may have had a use for the pins of the other pack's LED.
    let no_mistake = "boards::PIMORONI.button(Button::Up, 26)".to_owned();
    let (_outside, game) = new_game();
    let mut source = fs::read_to_string(game.join("src/board.rs")).unwrap();
    source += "use tumblebox_pico2::{PanelPins, PanelRotation, SensorAxis};\n";
    source.extend(
        (mistakes.iter().map(|(board, _)| board))
            .chain(&supply_pins)
            .chain([&no_mistake])
            .map(|board| format!("const _: Board = {board};\n")),
    );
    fs::write(game.join("src/board.rs"), source).unwrap();

    let errors = String::from_utf8(cargo(&game).arg("uf2").output().unwrap().stderr).unwrap();
    let failures = errors.matches("error[E0080]").count();
    assert_eq!(failures, mistakes.len() + supply_pins.len(), "{errors}");
    assert!(errors.matches("uses GPIO 23, 24 and 29 itself").count() >= supply_pins.len());
    for (_, reason) in mistakes {
        assert!(errors.contains(reason), "{reason}: {errors}");
    }
}
