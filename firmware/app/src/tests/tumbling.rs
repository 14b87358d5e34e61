use tumblebox::models::Vec3;

use super::std::vec::Vec;
use super::{Rig, assert_near};
use crate::Key;

/// The times at which a column changes sign.
fn flips(rig: &mut Rig, column: &str, seconds: u32) -> Vec<f32> {
    let flip = |_| {
        let before = rig.column(column);
        rig.wait(1);
        let after = rig.column(column);
        (before * after < 0.0).then(|| rig.column("time") - after / (after - before) / 60.0)
    };
    (0..60 * seconds).filter_map(flip).collect()
}

#[test]
fn the_default_box_flips_on_time_and_keeps_its_energy_and_momentum() {
    let mut rig = Rig::new("tumbling");
    assert_near(rig.column("energy"), 0.150_075, 1e-6);
    assert_near(rig.column("angular_momentum"), 0.050_013_5, 1e-7);
    let momentum = rig.column("angular_momentum");
    let times = flips(&mut rig, "spin_y", 60);
    assert_near(times[0], 2.3335, 0.015);
    assert_near(times[1], 2.3335 + 3.90355, 0.015);
    assert_eq!(rig.column("angular_momentum"), momentum);
    assert_near(rig.column("energy"), 0.150_075, 0.150_075e-4);
}

#[test]
fn the_button_moves_the_spin_to_the_other_axes_which_never_flip() {
    let mut rig = Rig::new("tumbling");
    for column in ["spin_z", "spin_x"] {
        rig.tap(Key::X);
        assert_eq!(rig.setting(column), "6");
        assert_near(rig.column(column), 6.0, 0.01);
        assert!(flips(&mut rig, column, 30).is_empty());
    }
    rig.taps(&[Key::Down, Key::Down]);
    assert_eq!(rig.app.settings(), Rig::new("tumbling").app.settings());
}

#[test]
fn a_held_button_applies_the_torque() {
    for (key, sign) in [(Key::Y, 1.0), (Key::Left, -1.0)] {
        let mut rig = Rig::new("tumbling spin_x=0 spin_y=0 spin_z=0");
        rig.hold(key, 120);
        assert_near(rig.column("angular_momentum"), 0.02, 1e-6);
        assert_near(rig.column("spin_x"), 4.8 * sign, 1e-4);
    }
}

#[test]
fn a_box_at_rest_makes_a_still_picture() {
    let mut rig = Rig::new("tumbling spin_x=0 spin_y=0 spin_z=0");
    let still = rig.frame();
    rig.wait(45);
    assert!(rig.frame() == still);
}

#[test]
fn the_torque_stops_at_the_top_speed_and_says_so() {
    let mut rig = Rig::new("tumbling spin_x=0 spin_y=0 spin_z=0 torque=10 mass=0.1");
    rig.hold(Key::Y, 30);
    assert_near(rig.column("spin_x"), 30.0, 1e-3);
    assert!(rig.message().is_some());
}

#[test]
fn the_ghost_changes_the_picture_and_not_the_motion() {
    let [with, without] = ["tumbling ghost=on", "tumbling"].map(|line| {
        let mut rig = Rig::new(line);
        rig.wait_seconds(3);
        rig
    });
    assert!(with.row() == without.row() && with.frame() != without.frame());
}

#[test]
fn the_columns_show_a_fixed_momentum_and_a_ghost_that_never_flips() {
    let mut rig = Rig::new("tumbling");
    let vector = |rig: &Rig, name: &str| {
        Vec3::from(["_x", "_y", "_z"].map(|part| rig.column(&[name, part].concat())))
    };
    let momentum = vector(&rig, "angular_momentum");
    assert!(flips(&mut rig, "ghost_spin_y", 4).is_empty());
    assert_eq!(vector(&rig, "angular_momentum"), momentum);
    assert_near(momentum.length(), rig.column("angular_momentum"), 1e-7);
    // The height of the body's y axis, from its quaternion: it started upright, and has flipped.
    let height = |turn: Vec3| 1.0 - 2.0 * (turn.x * turn.x + turn.z * turn.z);
    assert!(height(vector(&rig, "orientation")) < -0.9);
    assert!(height(vector(&rig, "ghost_orientation")) > 0.9);
}
