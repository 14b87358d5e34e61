//! The touch screen, as the lab's pointer.

use embedded_graphics::prelude::*;
use tumblebox_board_tests::{Lab, WAVESHARE_TOUCH};

/// The places that the lab's ticks have seen the finger at, leaving out its absence at the start.
fn changes(lab: &Lab) -> Vec<Option<Point>> {
    let mut places: Vec<_> = lab
        .whole_inputs()
        .iter()
        .map(|input| input.pointer)
        .collect();
    places.dedup();
    assert_eq!(places.remove(0), None);
    places
}

#[test]
fn a_touch_drops_a_box_under_the_finger() {
    let mut lab = Lab::start(&WAVESHARE_TOUCH);
    lab.touch(Point::new(40, 100));
    lab.touch(Point::new(200, 100));
    let places: Vec<f32> = lab.moving_bodies().map(|body| body.position().x).collect();
    assert!(
        matches!(places[..], [left, right] if left < -0.5 && right > 0.5),
        "{places:?}"
    );
    lab.assert_same_picture("touched");
}

#[test]
fn a_drag_reaches_the_lab_pixel_for_pixel_up_to_the_edges() {
    let mut lab = Lab::start(&WAVESHARE_TOUCH);
    let path = [(120, 140), (0, 140), (239, 141), (120, 279), (121, 0)].map(|at| Some(at.into()));
    path.into_iter().for_each(|place| lab.set_finger(place));
    assert_eq!(changes(&lab), path);
}

#[test]
fn a_report_just_off_the_glass_is_its_edge_and_one_far_off_is_ignored() {
    let mut lab = Lab::start(&WAVESHARE_TOUCH);
    for reported in [(242, 140), (4095, 4095), (100, 140)] {
        lab.board.touch_screen().finger = Some(reported.into());
        lab.board.run_for(50);
    }
    assert_eq!(
        changes(&lab),
        [(239, 140), (100, 140)].map(|at| Some(at.into()))
    );
}

#[test]
fn taps_during_a_slow_frame_all_arrive_in_order() {
    let mut lab = Lab::start(&WAVESHARE_TOUCH);
    lab.board.run_until_stopped(1);
    lab.board.run_for(40);
    let taps = [
        Some(Point::new(60, 100)),
        None,
        Some(Point::new(180, 100)),
        None,
    ];
    for finger in taps {
        lab.board.touch_screen().finger = finger;
        lab.board.run_for(30);
    }
    lab.board.resume(1);
    lab.run_frames(5);
    assert_eq!(changes(&lab), taps);
}

#[test]
fn the_controller_neither_sleeps_when_left_alone_nor_resets_under_a_long_press() {
    let mut lab = Lab::start(&WAVESHARE_TOUCH);
    lab.board.run_for(2500);
    // On the title, where it does nothing.
    let finger = Some(Point::new(120, 10));
    lab.set_finger(finger);
    // The heartbeat runs on, and the test is spared the frames.
    for _ in 0..5 {
        lab.board.run_until_stopped(1);
        lab.board.run_for(2100);
        lab.board.resume(1);
        lab.run_frames(2);
    }
    assert_eq!(changes(&lab), [finger]);
    assert!(!lab.board.terminal().contains("no answer"));
}

#[test]
fn a_controller_that_hangs_lets_go_of_the_pointer_and_is_reset() {
    let mut lab = Lab::start(&WAVESHARE_TOUCH);
    let finger = Some(Point::new(120, 10));
    lab.set_finger(finger);
    lab.board.touch_screen().wedged = true;
    lab.board.run_until_line("# touch screen: no answer");
    lab.board.run_until_line("# touch screen: at 0x15");
    lab.run_frames(2);
    assert_eq!(changes(&lab), [finger, None, finger]);
    assert!(!lab.board.terminal().contains("# tilt sensor"));
}
