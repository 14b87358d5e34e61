//! Buttons as they really are: bouncing, stuck, pressed together, and quicker than a frame.

use tumblebox_app::{Key, Keys};
use tumblebox_board_tests::{Board, Lab, PIMORONI, WAVESHARE};

/// Longer than debouncing and a frame together, in milliseconds.
const SETTLED: u64 = 40;

/// The sets of keys that the lab's ticks have gone through, leaving out the empty one at the start.
fn changes(lab: &Lab) -> Vec<Keys> {
    let mut inputs = lab.inputs();
    inputs.dedup();
    assert_eq!(inputs.remove(0), Keys::NONE);
    inputs
}

/// Closes or opens contacts that chatter for 10 ms first, never resting for more than 3 ms.
fn bounce(board: &mut Board, key: Key, down: bool) {
    for micros in [200, 700, 1100, 3000] {
        for level in [down, !down] {
            board.set(key, level);
            board.run_for_micros(micros);
        }
    }
    board.set(key, down);
}

/// Makes core 0 wait, as a slow frame does. Its interrupt still runs.
fn during_a_slow_frame(lab: &mut Lab, press: impl FnOnce(&mut Board)) {
    lab.board.run_until_stopped(1);
    lab.board.run_for(SETTLED);
    let ticks = lab.ticks().count();
    press(&mut lab.board);
    assert_eq!(lab.ticks().count(), ticks);
    lab.board.resume(1);
    lab.run_frames(20);
}

fn tap(board: &mut Board, key: Key) {
    for down in [true, false] {
        board.set(key, down);
        board.run_for(12);
    }
}

#[test]
fn every_button_reaches_the_lab_as_itself() {
    for wiring in [&PIMORONI, &WAVESHARE] {
        let mut lab = Lab::start(wiring);
        let keys = wiring.buttons.iter().map(|&(key, _)| key);
        keys.clone().for_each(|key| lab.tap(key));
        let expected: Vec<_> = keys.flat_map(|key| [key.into(), Keys::NONE]).collect();
        assert_eq!(changes(&lab), expected);
    }
}

#[test]
fn a_bouncing_press_counts_once() {
    let mut lab = Lab::start(&PIMORONI);
    for down in [true, false, true, false] {
        bounce(&mut lab.board, Key::B, down);
        lab.board.run_for(SETTLED);
    }
    assert_eq!(changes(&lab), [Key::B.into(), Keys::NONE].repeat(2));
}

#[test]
fn a_glitch_is_neither_a_press_nor_a_release() {
    let mut lab = Lab::start(&PIMORONI);
    for resting in [false, true] {
        lab.set(Key::B, resting);
        lab.board.set(Key::B, !resting);
        lab.board.run_for(5);
        lab.board.set(Key::B, resting);
        lab.board.run_for(SETTLED);
    }
    assert_eq!(changes(&lab), [Key::B.into()]);
}

#[test]
fn buttons_pressed_together_arrive_together() {
    let mut lab = Lab::start(&WAVESHARE);
    let all: Keys = WAVESHARE.buttons.iter().map(|&(key, _)| key).collect();
    for down in [true, false] {
        all.iter().for_each(|key| lab.board.set(key, down));
        lab.board.run_for(SETTLED);
    }
    assert_eq!(changes(&lab), [all, Keys::NONE]);
    lab.assert_same_picture("all-buttons-at-once");
}

#[test]
fn taps_during_a_slow_frame_all_arrive_in_order() {
    let mut lab = Lab::start(&PIMORONI);
    during_a_slow_frame(&mut lab, |board| {
        [Key::B, Key::B, Key::Y]
            .into_iter()
            .for_each(|key| tap(board, key))
    });
    let (b, y) = (Key::B.into(), Key::Y.into());
    assert_eq!(changes(&lab), [b, Keys::NONE, b, y, Keys::NONE]);
}

#[test]
fn more_taps_than_can_be_kept_leave_no_button_down() {
    let mut lab = Lab::start(&PIMORONI);
    during_a_slow_frame(&mut lab, |board| (0..20).for_each(|_| tap(board, Key::B)));
    assert_eq!(changes(&lab), [Key::B.into(), Keys::NONE].repeat(8));
}

#[test]
fn a_button_stuck_from_power_up_is_ignored_until_it_comes_free() {
    let mut lab = Lab::start_after(&PIMORONI, |board| {
        board.set(Key::X, true);
        board.run_until_line("down: [X]");
        board.run_for(3000);
        assert!(
            !board.terminal().contains("ready"),
            "the stuck button closed the test screen"
        );
        board.set(Key::A, true);
        board.run_until_line("ready");
        board.set(Key::A, false);
    });
    lab.tap(Key::B);
    lab.board.set(Key::X, false);
    lab.board.run_for(SETTLED);
    lab.tap(Key::X);
    assert_eq!(
        changes(&lab),
        [Key::B.into(), Keys::NONE, Key::X.into(), Keys::NONE]
    );
}

#[test]
fn a_button_that_sticks_later_does_not_block_the_others() {
    let mut lab = Lab::start(&PIMORONI);
    lab.set(Key::B, true);
    lab.tap(Key::Y);
    let stuck = Keys::from(Key::B);
    assert_eq!(changes(&lab), [stuck, stuck.with(Key::Y), stuck]);
}
