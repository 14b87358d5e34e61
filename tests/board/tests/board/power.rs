//! The power key of the board that runs on a battery, and the test screen that it opens.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use tumblebox_board_tests::{Board, Firmware, Lab, Picture, PinSetup, WAVESHARE_TOUCH};

const KEY: usize = 14;
const LATCH: usize = 15;

fn switched_on_by_the_key() -> Board {
    let mut board = Board::new(&Firmware::lab(WAVESHARE_TOUCH.name), &WAVESHARE_TOUCH);
    board.ground(KEY, true);
    board
}

/// Whether the battery is connected, and whether the panel is lit.
fn state(board: &Board) -> [bool; 2] {
    [LATCH, WAVESHARE_TOUCH.backlight].map(|pin| board.pin(pin) == PinSetup::Output(true))
}

fn press(board: &mut Board, millis: u64) {
    for (down, millis) in [(true, millis), (false, 50)] {
        board.ground(KEY, down);
        board.run_for(millis);
    }
}

#[test]
fn the_battery_is_latched_at_once_and_the_press_that_did_it_does_nothing_else() {
    let mut board = switched_on_by_the_key();
    board.run_for(10);
    assert_eq!(state(&board), [true, false]);
    press(&mut board, 1600);
    assert_eq!(state(&board), [true, true]);
    assert!(!board.terminal().contains("test screen"));
}

#[test]
fn holding_the_key_switches_off_and_on_usb_a_press_switches_on_again() {
    let mut lab = Lab::start(&WAVESHARE_TOUCH);
    press(&mut lab.board, 300);
    assert_eq!(state(&lab.board), [true, true]);

    press(&mut lab.board, 1100);
    let ticks = lab.ticks().count();
    lab.board.run_for(3500);
    assert_eq!(
        (state(&lab.board), lab.ticks().count()),
        ([false, false], ticks)
    );

    press(&mut lab.board, 1100);
    assert_eq!((state(&lab.board), lab.board.restarts()), ([true, true], 0));
    lab.assert_same_picture("switched-on-again");
}

fn middle_of(picture: &Picture, color: Rgb565) -> Point {
    let points: Vec<Point> = picture.points_of(color).collect();
    points.iter().fold(Point::zero(), |sum, &point| sum + point) / points.len() as i32
}

#[test]
fn keeping_the_key_down_opens_a_test_screen_with_the_tilt_and_the_touch_point() {
    let mut board = switched_on_by_the_key();
    board.run_until_line("test screen");
    board.ground(KEY, false);
    let mut look = |reading: [f64; 3], finger| {
        board.tilt_sensor().feel(move |_| reading);
        board.touch_screen().finger = finger;
        board.run_for(600);
        board.run_until_shown()
    };
    let flat = middle_of(&look([0.0, 0.0, 1.0], None), Rgb565::CYAN);
    let finger = Point::new(170, 215);
    let leaning = look([-0.48, 0.8, 0.36], Some(finger));
    leaning.save("test-screen-waveshare_touch");

    // The right edge is lower than the left, so the ball rolls right as well as down.
    let roll = middle_of(&leaning, Rgb565::CYAN) - flat;
    assert!(
        roll.x > 10 && (roll.y * 48 - roll.x * 80).abs() < 160,
        "{roll}"
    );
    assert_eq!(middle_of(&leaning, Rgb565::MAGENTA), finger);
    board.run_until_line("touch: 170, 215");
    board.run_until_line("tilt: right -0.48, up +0.80, out +0.36");

    board.touch_screen().finger = None;
    press(&mut board, 100);
    board.run_for(100);
    assert_eq!(board.run_until_shown().points_of(Rgb565::RED).count(), 0);
    assert_eq!(state(&board), [true, true]);
}
