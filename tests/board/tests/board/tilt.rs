//! The motion sensor: what it does to the lab, and all the ways in which it can fail to answer.

use std::f64::consts::TAU;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use tumblebox_app::Key;
use tumblebox_board_tests::{
    Board, Firmware, Jam, Lab, Load, PIMORONI_WITH_SENSOR, Qmi8658, WAVESHARE_TOUCH,
};

const BOXES: usize = 4;

fn lab_with_boxes() -> Lab {
    let mut lab = Lab::start(&WAVESHARE_TOUCH);
    for x in [75, 105, 135, 165] {
        lab.touch(Point::new(x, 170));
    }
    assert_eq!(lab.moving_bodies().count(), BOXES);
    lab
}

fn run_until_asleep(lab: &mut Lab) {
    for _ in 0..60 {
        if lab.moving_bodies().all(|body| body.is_asleep()) {
            return;
        }
        lab.board.run_for(100);
    }
    panic!("the boxes did not fall asleep");
}

fn last_tilt(lab: &Lab) -> Option<[i16; 2]> {
    let tilt = lab.whole_inputs().last()?.tilt?;
    Some([tilt.x(), tilt.y()])
}

/// Within the sensor's noise, in thousandths of g.
fn is_near<const N: usize>(reading: [i16; N], expected: [i16; N]) -> bool {
    reading
        .iter()
        .zip(expected)
        .all(|(got, wanted)| got.abs_diff(wanted) <= 6)
}

#[test]
fn boxes_fall_to_whichever_edge_is_lowest() {
    let mut lab = lab_with_boxes();
    assert!((350_000..=400_000).contains(&lab.board.i2c_hz()));
    let on_right_edge = [-1.0, 0.0, 0.0];
    lab.board.tilt_sensor().feel(move |_| on_right_edge);
    lab.board.run_for(1500);
    assert!(lab.moving_bodies().all(|body| body.position().x > 1.0));
    lab.assert_same_picture("on-its-right-edge");

    let floor = lab
        .moving_bodies()
        .map(|body| body.position().y)
        .fold(0.0, f32::max);
    lab.board.tilt_sensor().feel(|_| [0.0, -1.0, 0.0]);
    lab.board.run_for(1200);
    assert!(
        lab.moving_bodies()
            .all(|body| body.position().y > floor + 1.0)
    );
    lab.assert_same_picture("upside-down");
}

#[test]
fn a_still_board_lets_boxes_sleep_in_spite_of_noise_and_a_shake_throws_them() {
    let mut lab = lab_with_boxes();
    run_until_asleep(&mut lab);
    for (name, still) in [("upright", [0.0, 1.0, 0.0]), ("flat", [0.0, 0.0, 1.0])] {
        lab.board.tilt_sensor().feel(move |_| still);
        lab.board.run_for(200);
        run_until_asleep(&mut lab);
        lab.board.run_for(500);
        assert_eq!(Load::measure(&mut lab, 400).pixels_sent, 0, "{name}");
    }
    let inputs = lab.whole_inputs();
    let recent = &inputs[inputs.len() - 20..];
    assert!(
        recent.iter().any(|input| input.tilt != recent[0].tilt),
        "there was no noise"
    );

    let resting = lab
        .moving_bodies()
        .map(|body| body.position().y)
        .fold(f32::MIN, f32::max);
    lab.board
        .tilt_sensor()
        .feel(|seconds| [0.0, 1.0 + 3.0 * (3.0 * TAU * seconds).sin(), 0.0]);
    let mut highest = resting;
    for _ in 0..20 {
        lab.board.run_for(50);
        highest = lab
            .moving_bodies()
            .map(|body| body.position().y)
            .fold(highest, f32::max);
    }
    assert!(highest > resting + 0.2, "from {resting} to {highest}");
    lab.assert_same_picture("shaken");
}

#[test]
fn a_sensor_on_two_spare_pins_is_read_in_the_axes_of_the_picture() {
    let mut board = Board::new(&Firmware::example("added_sensor"), &PIMORONI_WITH_SENSOR);
    assert_eq!(board.run_until_line("tilt sensor"), "tilt sensor: at 0x6a");
    for expected in [[250, -500, 830], [-7500, 3000, -1000]] {
        board
            .tilt_sensor()
            .feel(move |_| expected.map(|value| f64::from(value) / 1000.0));
        let line = (0..12)
            .map(|_| board.run_until_line("reading:"))
            .last()
            .unwrap();
        let reading: Vec<i16> = line
            .split(' ')
            .skip(1)
            .map(|word| word.parse().unwrap())
            .collect();
        assert!(is_near(reading.try_into().unwrap(), expected), "{line}");
    }
}

#[test]
fn the_test_screen_of_a_board_with_buttons_has_room_for_the_tilt() {
    let mut board = Board::new(&Firmware::example("added_sensor"), &PIMORONI_WITH_SENSOR);
    board.set(Key::B, true);
    board.run_until_line("tilt: right +0.00, up +1.00, out +0.00");
    board.run_for(50);
    let picture = board.run_until_shown();
    picture.save("test-screen-added_sensor");
    assert!(picture.points_of(Rgb565::CYAN).count() > 80);
}

#[test]
fn a_missing_sensor_is_reported_at_start_up_and_found_when_it_is_plugged_in() {
    let mut lab = Lab::start_after(&WAVESHARE_TOUCH, |board| {
        board.sensors().tilt = None;
        assert_eq!(
            board.run_until_line("tilt sensor"),
            "tilt sensor: no answer"
        );
        board.run_until_line("core 1");
        board.run_for(20);
        let notice = board.run_until_shown();
        notice.save("no-sensor");
        assert!(notice.points_of(Rgb565::WHITE).count() > 5 * "tilt sensor".len());
    });
    lab.touch(Point::new(120, 80));
    assert_no_frame_is_held_up(&mut lab);
    assert_eq!(last_tilt(&lab), None);

    let wiring = WAVESHARE_TOUCH.sensors.as_ref().unwrap();
    lab.board.sensors().tilt = Some(Qmi8658::new(wiring, lab.board.activity().elapsed));
    assert_is_found_again(&mut lab);
}

/// Every tick of the next 0.4 s begins within a heartbeat or so of its time, and is drawn.
fn assert_no_frame_is_held_up(lab: &mut Lab) {
    const LONGEST_GAP_MILLIS: u64 = 18;
    let (ticks, paintings) = (lab.ticks().count(), lab.paintings().count());
    lab.board.run_for(400);
    let starts: Vec<u64> = lab.ticks().skip(ticks).map(|tick| tick.start).collect();
    let longest_gap = starts
        .windows(2)
        .map(|pair| pair[1] - pair[0])
        .max()
        .unwrap();
    assert!(
        longest_gap <= LONGEST_GAP_MILLIS * 150_000,
        "{longest_gap} cycles"
    );
    assert!(starts.len() >= 23 && lab.paintings().count() - paintings >= 23);
}

fn assert_is_found_again(lab: &mut Lab) {
    lab.board.run_until_line("# tilt sensor: at 0x6b");
    lab.run_frames(2);
    assert!(is_near(last_tilt(lab).unwrap(), [0, 1000]));
    assert_eq!(lab.board.restarts(), 0);
}

#[test]
fn a_sensor_that_stops_answering_is_reported_and_holds_up_no_frame() {
    let mut lab = lab_with_boxes();
    let sensor = lab.board.sensors().tilt.take();
    assert_no_frame_is_held_up(&mut lab);
    lab.board.run_until_line("# tilt sensor: no answer");
    assert_eq!(last_tilt(&lab), None);

    // Nothing else on the panel fills a row from edge to edge in a strong red.
    let banner = lab.board.run_until_shown();
    banner.save("sensor-lost");
    let is_red = |pixel: &Rgb565| pixel.r() > pixel.g() / 2 + 6;
    assert!(banner.pixels.chunks(240).any(|row| row.iter().all(is_red)));

    lab.board.sensors().tilt = sensor;
    assert_is_found_again(&mut lab);
    lab.assert_same_picture("sensor-back");
}

#[test]
fn a_bus_that_is_held_low_holds_up_no_frame_and_recovers() {
    let mut lab = lab_with_boxes();
    lab.board.sensors().jam = Some(Jam::ForGood);
    assert_no_frame_is_held_up(&mut lab);
    for chip in ["tilt sensor", "touch screen"] {
        assert!(
            lab.board
                .terminal()
                .contains(&format!("# {chip}: no answer"))
        );
    }
    lab.board.sensors().jam = None;
    assert_is_found_again(&mut lab);
    lab.touch(Point::new(120, 80));
}

#[test]
fn a_chip_left_in_the_middle_of_a_byte_is_clocked_free() {
    let mut lab = Lab::start_after(&WAVESHARE_TOUCH, |board| {
        board.sensors().jam = Some(Jam::UntilClocked(9));
    });
    lab.board.sensors().jam = Some(Jam::UntilClocked(9));
    lab.board.run_for(200);
    assert_eq!(lab.board.sensors().jam, None);
    assert!(lab.whole_inputs().iter().all(|input| input.tilt.is_some()));
    assert!(!lab.board.terminal().contains("no answer"));
}

#[test]
fn a_sensor_that_forgets_its_settings_is_set_up_again_and_gives_no_false_reading() {
    let mut lab = Lab::start(&WAVESHARE_TOUCH);
    lab.board.tilt_sensor().brown_out();
    assert_is_found_again(&mut lab);
    let readings = lab
        .whole_inputs()
        .into_iter()
        .filter_map(|input| input.tilt);
    assert!(
        readings
            .into_iter()
            .all(|tilt| is_near([tilt.x(), tilt.y()], [0, 1000]))
    );
}
