//! The first scene, end to end: buttons in, and boxes on the panel exactly as the host draws them.

use tumblebox_app::Key;
use tumblebox_board_tests::{Lab, Load, PIMORONI, WAVESHARE, Wiring};

// Rows of the menu.
const PAUSE: isize = 0;
const SINGLE_STEP: isize = 1;
const DROP_IN_MIDDLE: isize = 4;
const CLEAR: isize = 5;

/// A box is 0.35 m across, which on either panel covers more pixels than this.
const BOX_PIXELS: usize = 100;

#[test]
fn the_pimoroni_board_drops_pauses_steps_and_clears() {
    drops_pauses_steps_and_clears(&PIMORONI);
}

#[test]
fn the_waveshare_board_drops_pauses_steps_and_clears() {
    drops_pauses_steps_and_clears(&WAVESHARE);
}

fn drops_pauses_steps_and_clears(wiring: &'static Wiring) {
    let mut lab = Lab::start(wiring);
    let look =
        |lab: &mut Lab, moment: &str| lab.assert_same_picture(&format!("{}-{moment}", wiring.name));
    let empty = look(&mut lab, "empty");

    lab.tap(Key::X);
    lab.set(Key::Y, true);
    lab.set(Key::X, true);
    lab.board.run_for(600);
    lab.set(Key::X, false);
    lab.set(Key::Y, false);
    lab.choose(DROP_IN_MIDDLE);
    let boxes = lab.moving_bodies().count();
    let dropped = look(&mut lab, "dropped");
    assert!(boxes >= 5 && dropped.differences(&empty).len() > boxes * BOX_PIXELS);

    lab.tap(Key::A);
    look(&mut lab, "menu");
    lab.tap(Key::A);

    lab.choose(PAUSE);
    let (paused, ticks) = (look(&mut lab, "paused"), lab.twin().ticks());
    lab.run_frames(5);
    assert_eq!(lab.twin().ticks(), ticks);

    lab.choose(SINGLE_STEP);
    assert!(look(&mut lab, "stepped").differences(&paused).len() > BOX_PIXELS / 4);
    assert_eq!(lab.twin().ticks(), ticks + 1);

    lab.choose(CLEAR);
    assert_eq!(lab.moving_bodies().count(), 0);
    assert!(look(&mut lab, "cleared").differences(&paused).len() > boxes * BOX_PIXELS);
}

#[test]
fn the_joystick_moves_the_cursor_and_drops() {
    let mut lab = Lab::start(&WAVESHARE);
    for (way, millis) in [(Key::Left, 400), (Key::Right, 800)] {
        lab.set(way, true);
        lab.board.run_for(millis);
        lab.set(way, false);
        lab.tap(Key::Press);
    }
    let places: Vec<f32> = lab.moving_bodies().map(|body| body.position().x).collect();
    assert!(
        matches!(places[..], [left, right] if left < -0.5 && right > 0.5),
        "{places:?}"
    );
    lab.assert_same_picture("joystick");
}

#[test]
fn falling_boxes_send_little_at_60_frames_per_second_and_still_ones_nothing() {
    let mut lab = Lab::start(&PIMORONI);
    lab.set(Key::X, true);
    let falling = Load::measure(&mut lab, 1500);
    lab.set(Key::X, false);
    assert_eq!(
        (falling.tick_rate.round(), falling.panel_rate.round()),
        (60.0, 60.0)
    );
    assert!(falling.pixels_sent < 90 * 320 * 240 / 20, "{falling:?}");

    while !lab.moving_bodies().all(|body| body.is_asleep()) {
        assert!(
            lab.twin().ticks() < 12 * 60,
            "the boxes did not fall asleep"
        );
        lab.board.run_for(100);
    }
    lab.board.run_for(500);
    lab.assert_same_picture("asleep");
    assert_eq!(Load::measure(&mut lab, 1200).pixels_sent, 0);
}

#[test]
fn core_0_computes_while_a_frame_is_on_the_wire() {
    let mut lab = Lab::start(&PIMORONI);
    let ticks = lab.ticks().count();
    // The first frame is every pixel, which takes longer to send than a tick lasts.
    lab.board.run_until("the first frame", |board| {
        !board.panel().transfers().is_empty()
    });
    assert_eq!(
        (lab.ticks().count(), lab.paintings().count()),
        (ticks + 1, 2)
    );
    assert!(lab.board.activity().sending_while_computing > 0);
}
