//! Changing a number: by digit, by its arrows, by the wheel and by typing.

use super::{Rig, Setup, assert_near};
use crate::Key;

/// The middle of the adjuster's two arrows, on the default screen.
const LESS: (i32, i32) = (47, 202);
const MORE: (i32, i32) = (273, 202);

fn tuning(scene: &str, setting: &str) -> Rig {
    let mut rig = Rig::new(scene);
    rig.choose(setting);
    rig
}

fn press(rig: &mut Rig, buttons: &str) {
    for button in buttons.split(' ') {
        rig.tap(Key::from_name(button).unwrap());
    }
}

fn type_in(rig: &mut Rig, text: &str) {
    text.chars()
        .for_each(|character| rig.app.type_character(character));
}

#[test]
fn the_gravity_of_any_world_is_a_few_presses_away() {
    for (buttons, gravity) in [
        ("x x y", "10"),
        ("x y x y x x b b", "9.81"),
        ("x y y x x y y x b b b b", "1.62"),
        ("x y x x y y y y x b b b", "3.71"),
    ] {
        let mut rig = tuning("forces", "gravity");
        press(&mut rig, buttons);
        assert_eq!(rig.setting("gravity"), gravity);
    }
}

#[test]
fn an_angle_moves_in_degrees_and_can_stop_at_the_toppling_tilt() {
    let mut rig = tuning("rocking", "tilt");
    press(&mut rig, "y y y y y x y y y y x y y y y y");
    assert_near(rig.setting("tilt").parse().unwrap(), 0.245, 5e-5);
}

#[test]
fn auto_lies_below_the_range() {
    let mut rig = tuning("rocking", "impact");
    press(&mut rig, "b");
    assert_eq!(rig.setting("impact"), "1");
    press(&mut rig, "left b b");
    assert_eq!(rig.setting("impact"), "auto");
}

#[test]
fn the_arrows_and_the_wheel_change_the_value_and_leave_the_adjuster_open() {
    let mut rig = tuning("forces", "gravity");
    rig.hold(Rig::pointer(MORE), 32);
    rig.wait(1);
    rig.tap(Rig::pointer(LESS));
    rig.app.scroll(5);
    assert_eq!(rig.setting("gravity"), "0.8");
    rig.tap(Rig::pointer((160, 60)));
    assert!(!rig.app.can_type('1'), "a click beside it closes it");
}

#[test]
fn a_typed_value_counts_when_it_is_entered() {
    let mut rig = tuning("forces", "gravity");
    assert!(!rig.app.can_type('x') && !rig.app.can_type('\n'));
    type_in(&mut rig, "9,82\x081 m/s²");
    assert_eq!(rig.setting("gravity"), "0");
    type_in(&mut rig, "\n5\x1b\n");
    assert_eq!(rig.app.world().gravity().y, -9.81);
    type_in(&mut rig, "1.62");
    rig.tap(Key::A);
    assert_eq!(rig.setting("gravity"), "1.62");
}

#[test]
fn a_typed_angle_is_in_degrees_unless_it_says_otherwise() {
    let mut rig = tuning("rocking", "tilt");
    type_in(&mut rig, "−10\n");
    assert_eq!(rig.setting("tilt"), "-0.17453292");
    type_in(&mut rig, "0.245 rad\n");
    assert_eq!(rig.setting("tilt"), "0.245");
}

#[test]
fn a_refused_value_is_explained_and_stays_to_be_mended() {
    for size in [(160, 128), (320, 240)] {
        let mut rig = Setup::new("bridge").screen(size).start();
        rig.choose("strength");
        type_in(&mut rig, "7,000");
        let typed = rig.frame();
        type_in(&mut rig, "\n");
        assert!(rig.frame() != typed && rig.setting("strength") == "6000");
        type_in(&mut rig, "\x08\x08\x08\x08000\n");
        assert_eq!(rig.setting("strength"), "7000");
    }
}

#[test]
fn a_change_that_restarts_leaves_the_run_at_time_zero() {
    let mut rig = tuning("pendulum", "length");
    rig.wait(5);
    rig.hold(Key::Y, 1);
    assert_eq!((rig.app.runs(), rig.app.ticks()), (2, 0));
}
