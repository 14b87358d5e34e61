//! The playground's four pieces, played by buttons and by the pointer.

use super::{Rig, Setup, assert_near};
use crate::{Key, Keys, SceneInfo};

/// The values of a column after each of so many ticks.
fn watch(rig: &mut Rig, column: &str, ticks: u32) -> impl Iterator<Item = f32> + use<> {
    let values = (0..ticks).map(|_| {
        rig.wait(1);
        rig.column(column)
    });
    values.collect::<super::std::vec::Vec<_>>().into_iter()
}

fn highest(values: impl Iterator<Item = f32>) -> f32 {
    values.fold(f32::MIN, f32::max)
}

/// Presses the pointer, moves it over half a second, and holds it still for as long.
fn drag(rig: &mut Rig, from: (i32, i32), to: (i32, i32)) {
    for tick in 0..60 {
        let along = |from, to| from + (to - from) * tick.min(30) / 30;
        rig.hold(Rig::pointer((along(from.0, to.0), along(from.1, to.1))), 1);
    }
}

#[test]
fn playground_names_its_first_piece() {
    assert_eq!(SceneInfo::find("Playground"), SceneInfo::find("cradle"));
}

#[test]
fn the_cradle_swings_out_on_the_far_side_and_back() {
    for (key, near, far, outwards) in [
        (Key::B, "left_angle", "right_angle", -1.0),
        (Key::Right, "right_angle", "left_angle", 1.0),
    ] {
        let mut rig = Rig::new("cradle restitution=1");
        rig.hold(key, 90);
        assert_near(outwards * rig.column(near), 0.9, 0.002);
        let energy = rig.column("energy");
        rig.wait(45);
        assert_near(rig.column(near), 0.0, 0.002);
        assert_near(highest(watch(&mut rig, far, 60).map(f32::abs)), 0.9, 0.01);
        assert_near(highest(watch(&mut rig, near, 60).map(f32::abs)), 0.9, 0.01);
        assert_near(rig.column(far), 0.0, 0.002);
        assert_eq!(rig.column("clicks"), 2.0);
        rig.wait_seconds(20);
        assert_near(rig.column("energy"), energy, 0.05 * energy);
    }
}

#[test]
fn as_many_balls_leave_as_were_lifted() {
    for count in 1..=4 {
        let mut rig = Rig::new("cradle");
        (1..count).for_each(|_| rig.tap(Key::X));
        rig.hold(Key::B, 90);
        rig.wait(72);
        let balls = rig.app.world().bodies().skip(1);
        let raised = balls.map(|ball| ball.position().y > 0.3);
        assert!(raised.eq((0..5).map(|index| index >= 5 - count)));
    }
}

#[test]
fn a_tap_is_enough_to_start_the_cradle() {
    let mut rig = Rig::new("cradle");
    rig.tap(Key::Y);
    assert!(highest(watch(&mut rig, "left_angle", 150).map(f32::abs)) > 0.45);
}

#[test]
fn the_bridge_bears_a_load_with_the_tension_that_statics_gives() {
    let mut rig = Rig::new("bridge");
    rig.wait_seconds(3);
    // A weight W spread over a span L with sag d pulls with W L / 8 d, and at the ends with W / 2.
    let weight: f32 = 70.0 * 9.81;
    let pull = weight * 4.8 / (8.0 * rig.column("sag"));
    assert_near(rig.column("tension"), pull.hypot(0.5 * weight), 0.02 * pull);

    rig.hold(Key::B, 30);
    for _ in 0..6 {
        rig.tap(Key::X);
        rig.hold(Key::Y, 12);
        rig.wait(30);
    }
    rig.wait_seconds(15);
    assert_eq!([rig.column("load"), rig.column("broken")], [60.0, 0.0]);
    assert!(rig.column("tension") > 1.8 * pull && rig.column("sag") < 0.4);
    assert_eq!(rig.column("awake"), 0.0);
}

#[test]
fn too_great_a_load_snaps_the_bridge_and_a_press_mends_it() {
    let mut rig = Rig::new("bridge mass=40");
    let mut drops = 0;
    while rig.column("broken") == 0.0 {
        rig.tap(Key::Press);
        rig.wait(60);
        drops += 1;
        assert!(drops < 8);
    }
    assert!(drops > 1 && rig.message().unwrap().starts_with("It snapped"));
    rig.wait_seconds(5);
    assert_eq!(rig.column("bodies"), 14.0, "the loads have sunk");
    rig.tap(Key::X);
    rig.wait_seconds(2);
    assert_eq!(rig.column("broken"), 0.0);
    assert_near(rig.column("sag"), 0.3, 0.02);
}

/// Drives for up to a minute, at no more than the speed in m/s that `limit` gives for each place.
fn race(rig: &mut Rig, key: Key, limit: impl Fn(f32) -> f32) {
    for _ in 0..3600 {
        let row = rig.row();
        let column = |name| row.iter().find(|column| column.0 == name).unwrap().1;
        if column("finished") + column("wrecked") > 0.0 {
            return;
        }
        match column("speed") - limit(column("x")) {
            ..0.0 => rig.hold(key, 2),
            0.5.. => rig.hold(Key::Down, 2),
            _ => rig.wait(2),
        }
    }
}

fn with_care(x: f32) -> f32 {
    if (93.0..104.0).contains(&x) {
        4.0
    } else {
        20.0
    }
}

#[test]
fn the_car_finishes_its_course_and_starts_again() {
    for key in [Key::Y, Key::Right] {
        let mut rig = Rig::new("car");
        rig.wait(30);
        race(&mut rig, key, with_care);
        assert_eq!(rig.column("finished"), 1.0, "{:?}", rig.row());
        assert!((17.0..26.0).contains(&rig.column("clock")));
        rig.tap(Key::X);
        assert_eq!([rig.column("finished"), rig.column("clock")], [0.0; 2]);
    }
}

#[test]
fn no_one_speed_wins_the_race() {
    for speed in [3.0, 4.0, 5.0, 6.0, 7.0, 8.0, 20.0] {
        let mut rig = Rig::new("car");
        race(&mut rig, Key::Y, |_| speed);
        assert_eq!(rig.column("finished"), 0.0, "at {speed} m/s");
    }
}

#[test]
fn a_wrecked_car_starts_again_before_what_wrecked_it() {
    for (speed, cause) in [
        (4.0, "Too slow for the pond"),
        (20.0, "Too fast for the hump"),
    ] {
        let mut rig = Rig::new("car");
        race(&mut rig, Key::Y, |_| speed);
        assert_eq!(rig.message(), Some(cause));
        rig.wait(30);
        rig.tap(Key::X);
        race(&mut rig, Key::Y, with_care);
        assert_eq!(rig.column("finished"), 1.0, "{:?}", rig.row());
    }
}

#[test]
fn the_car_brakes_reverses_and_stays_on_the_course() {
    let mut rig = Rig::new("car");
    rig.hold(Key::Y, 60);
    assert!(rig.column("speed") > 3.0);
    rig.hold(Key::X, 90);
    assert!(rig.column("speed") < 0.1);
    rig.hold(Key::B, 400);
    assert!((0.0..3.0).contains(&rig.column("x")));
}

#[test]
fn an_overturned_car_is_put_back_on_its_wheels() {
    let mut rig = Rig::new("car");
    drag(&mut rig, (160, 135), (150, 50));
    drag(&mut rig, (150, 50), (30, 170));
    rig.wait_seconds(3);
    assert!(rig.column("angle").abs() > 2.0, "{:?}", rig.row());
    rig.tap(Key::X);
    rig.wait_seconds(3);
    assert_near(rig.column("angle"), 0.0, 0.05);
}

fn shoot(rig: &mut Rig) {
    rig.hold(Key::X, 70);
    rig.wait_seconds(4);
}

#[test]
fn the_slingshot_scores_and_its_towers_stand_until_then() {
    let mut rig = Rig::new("slingshot");
    rig.wait_seconds(3);
    assert_eq!(
        ["score", "awake", "gems"].map(|it| rig.column(it)),
        [0.0, 0.0, 2.0]
    );
    shoot(&mut rig);
    assert!(rig.column("score") > 50.0);
    let gems_smashed = 2.0 - rig.column("gems");
    assert!(rig.column("score") > 500.0 * gems_smashed);
    assert_eq!(rig.column("stones"), 2.0);
}

#[test]
fn clearing_a_level_leads_on_and_running_out_starts_again() {
    // How a tower falls is chaotic, so this tries one aim after another, as a player would.
    let mut attempts = (0..12).map(|ticks| {
        let mut rig = Rig::new("slingshot");
        rig.hold(Key::B, ticks);
        while rig.column("gems") > 0.0 && rig.column("stones") > 0.0 {
            shoot(&mut rig);
        }
        rig
    });
    let mut rig = attempts.find(|rig| rig.column("gems") == 0.0).unwrap();
    assert_eq!(rig.message(), Some("Level 1 cleared"));
    let score = rig.column("score");
    rig.tap(Key::X);
    assert_eq!(
        ["level", "stones", "score"].map(|it| rig.column(it)),
        [2.0, 3.0, score]
    );

    rig.hold(Key::Down, 120);
    for _ in 0..3 {
        rig.hold(Key::Left, 15);
        rig.wait_seconds(4);
    }
    assert_eq!(rig.message(), Some("Out of stones"));
    rig.tap(Key::X);
    assert_eq!(["level", "score"].map(|it| rig.column(it)), [1.0, 0.0]);
}

#[test]
fn a_tap_wastes_no_stone() {
    let mut rig = Rig::new("slingshot");
    rig.tap(Key::X);
    rig.wait_seconds(5);
    assert_eq!(rig.column("stones"), 3.0);
}

#[test]
fn each_piece_can_be_dragged() {
    let mut cradle = Rig::new("cradle");
    drag(&mut cradle, (108, 175), (50, 150));
    assert!(cradle.column("left_angle") < -0.4);

    let mut bridge = Rig::new("bridge");
    drag(&mut bridge, (160, 164), (160, 100));
    assert!(bridge.column("sag") < 0.1, "{:?}", bridge.row());

    let mut car = Rig::new("car");
    drag(&mut car, (128, 140), (128, 80));
    assert!(car.column("y") > 2.0);

    let mut slingshot = Rig::new("slingshot");
    drag(&mut slingshot, (43, 163), (5, 177));
    slingshot.wait_seconds(3);
    assert!(slingshot.column("score") > 0.0);

    for mut rig in [cradle, bridge, car] {
        let held = rig.app.world().joints().len();
        rig.hold(Keys::NONE, 1);
        assert_eq!(rig.app.world().joints().len(), held - 1);
    }
}

#[test]
fn a_full_arena_refuses_aloud_and_plays_on() {
    for (scene, key, message) in [
        ("cradle", Key::B, "No memory to hold it"),
        ("bridge", Key::X, "No memory for another load"),
        ("slingshot", Key::X, "No memory to hold it"),
    ] {
        let needed = Rig::new(scene).app.world().memory().used;
        let mut rig = Setup::new(scene).memory(needed + 16).start();
        rig.hold(key, 30);
        assert_eq!((rig.message(), rig.app.fault()), (Some(message), None));
    }
}

#[test]
fn no_piece_starts_below_the_floor_that_its_potential_counts_from() {
    for piece in ["cradle", "bridge", "car", "slingshot"] {
        assert!(Rig::new(piece).column("potential") >= 0.0, "{piece}");
    }
}
