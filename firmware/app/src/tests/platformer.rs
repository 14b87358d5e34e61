//! The platformer, played with the four buttons.

use super::{Rig, assert_near};
use crate::{Key, Keys};

/// Holds keys until something is so, for at most ten seconds.
#[track_caller]
fn hold_until(rig: &mut Rig, keys: impl Into<Keys> + Copy, is_done: impl Fn(&Rig) -> bool) {
    for _ in 0..600 {
        if is_done(rig) {
            return;
        }
        rig.hold(keys.into(), 1);
    }
    panic!("stuck: {:?}", rig.row());
}

#[track_caller]
fn run_to(rig: &mut Rig, x: f32) {
    hold_until(rig, Key::Y, |rig| rig.column("x") >= x);
}

/// Jumps as high as it goes, runs on in the air as far as `x`, and lands.
#[track_caller]
fn leap_to(rig: &mut Rig, x: f32) {
    let has_landed = |rig: &Rig| rig.column("on_floor") == 1.0;
    rig.hold(Key::X, 1);
    hold_until(rig, Keys::from(Key::X).with(Key::Y), |rig| {
        rig.column("x") >= x || has_landed(rig)
    });
    hold_until(rig, Key::X, has_landed);
    rig.wait(1);
}

fn tagged(rig: &Rig, letter: char) -> tumblebox::BodyRef<'_> {
    rig.app
        .world()
        .bodies()
        .find(|body| body.tag() == letter as u32)
        .unwrap()
}

/// Pushes the crate to the wall, and climbs that.
fn on_the_plateau() -> Rig {
    let mut rig = Rig::new("platformer");
    run_to(&mut rig, 9.9);
    leap_to(&mut rig, 10.4);
    leap_to(&mut rig, 11.5);
    assert_near(rig.column("y"), 3.0, 0.01);
    rig
}

fn at_the_checkpoint() -> Rig {
    let mut rig = on_the_plateau();
    run_to(&mut rig, 18.3);
    leap_to(&mut rig, 21.0);
    run_to(&mut rig, 21.8);
    assert_eq!(rig.message(), Some("Checkpoint saved"));
    rig
}

#[test]
fn it_can_be_won_and_played_again() {
    let mut rig = at_the_checkpoint();
    run_to(&mut rig, 24.9);
    leap_to(&mut rig, 27.0);
    run_to(&mut rig, 29.5);
    leap_to(&mut rig, 31.5);
    run_to(&mut rig, 32.8);
    hold_until(&mut rig, Keys::NONE, |rig| {
        tagged(rig, 'L').position().y < 1.5
    });
    leap_to(&mut rig, 33.9);
    hold_until(&mut rig, Keys::NONE, |rig| rig.column("y") > 4.5);
    leap_to(&mut rig, 36.0);
    run_to(&mut rig, 36.5);
    leap_to(&mut rig, 38.6);
    run_to(&mut rig, 39.2);
    leap_to(&mut rig, 42.5);
    hold_until(&mut rig, Key::Y, |rig| rig.column("finished") == 1.0);
    assert!(
        rig.column("falls") == 0.0 && rig.column("coins") >= 2.0,
        "{:?}",
        rig.row()
    );
    rig.wait(10);
    rig.tap(Key::X);
    assert_eq!([rig.column("finished"), rig.column("coins")], [0.0; 2]);
}

#[test]
fn the_wall_is_too_high_without_the_crate() {
    let mut rig = Rig::new("platformer");
    run_to(&mut rig, 6.8);
    leap_to(&mut rig, 10.0);
    run_to(&mut rig, 10.0);
    for _ in 0..3 {
        leap_to(&mut rig, 12.0);
        assert_near(rig.column("y"), 1.0, 0.01);
    }
}

#[test]
fn both_buttons_drop_through_ledges_to_a_coin() {
    let mut rig = on_the_plateau();
    run_to(&mut rig, 13.5);
    rig.wait(20);
    let coins = rig.column("coins");
    rig.hold(Keys::from(Key::B).with(Key::Y), 60);
    assert_near(rig.column("y"), 1.0, 0.01);
    assert_eq!(rig.column("coins"), coins + 1.0);
    (0..2).for_each(|_| leap_to(&mut rig, 0.0));
    assert_near(rig.column("y"), 3.0, 0.01);
}

#[test]
fn lava_loads_the_world_of_the_last_checkpoint() {
    let mut rig = at_the_checkpoint();
    let (coins, pushed) = (rig.column("coins"), tagged(&rig, 'C').position());
    hold_until(&mut rig, Key::Y, |rig| rig.column("falls") == 1.0);
    assert_near(rig.column("x"), 21.5, 0.2);
    assert_eq!(
        (rig.column("coins"), tagged(&rig, 'C').position()),
        (coins, pushed)
    );
    assert!(pushed.x > 10.4);
}

#[test]
fn the_menu_goes_back_to_the_start_before_any_checkpoint() {
    let mut rig = on_the_plateau();
    rig.choose("Back to checkpoint");
    rig.wait(2);
    assert_near(rig.column("x"), 1.75, 0.01);
    assert_near(tagged(&rig, 'C').position().x, 8.25, 0.01);
}

#[test]
fn one_finger_runs_and_jumps() {
    let mut rig = Rig::new("platformer");
    rig.hold(Rig::pointer((300, 190)), 12);
    assert!(rig.column("x") > 2.2 && rig.column("on_floor") == 1.0);
    rig.hold(Rig::pointer((300, 70)), 20);
    assert!(
        rig.column("x") > 3.5 && rig.column("y") > 2.3,
        "{:?}",
        rig.row()
    );
}
