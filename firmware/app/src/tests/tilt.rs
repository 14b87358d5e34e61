use tumblebox::Vec2;

use super::{Rig, assert_near};
use crate::random::Random;
use crate::{Input, Tilt};

fn tilted(x: i16, y: i16) -> Input {
    Input::default().with_tilt(Tilt::new(x, y))
}

fn pile() -> Rig {
    let mut rig = Rig::new("boxes count=12");
    rig.wait_seconds(8);
    assert_eq!(rig.column("awake"), 0.0);
    rig
}

fn centers(rig: &Rig) -> impl Iterator<Item = Vec2> {
    let boxes = rig.app.world().bodies().filter(|body| body.is_dynamic());
    boxes.map(|body| body.position())
}

#[test]
fn an_upright_sensor_is_the_same_as_none() {
    let (mut with, mut without) = (Rig::new("boxes count=5"), Rig::new("boxes count=5"));
    with.hold(tilted(0, 1000), 200);
    without.wait(200);
    assert_eq!(with.app.state_hash(), without.app.state_hash());
}

#[test]
fn boxes_fall_to_the_edge_that_is_lowest() {
    let mut rig = pile();
    rig.hold(tilted(-1000, 0), 300);
    let gravity = rig.app.world().gravity();
    assert_near(gravity.x, 9.81, 1e-3);
    assert_near(gravity.y, 0.0, 1e-3);
    // Boxes of 0.35 m that slide there in a row may stand as one column.
    assert_eq!(rig.column("awake"), 0.0);
    for at in centers(&rig) {
        let is_beneath = |other: &Vec2| other.x > at.x && (other.y - at.y).abs() < 0.5;
        let rests_on_box = centers(&rig).filter(is_beneath).any(|it| it.x - at.x < 0.5);
        assert!(rests_on_box || at.x > 2.55, "{at:?}");
    }
    let heights: f32 = centers(&rig).map(|at| 2.8 - at.x).sum();
    assert_near(rig.column("potential"), 9.81 * heights, 0.01);
}

#[test]
fn a_shake_throws_a_sleeping_pile_about_and_loses_no_box() {
    let (mut rig, mut highest) = (pile(), 0.0_f32);
    let resting = rig.column("potential") / (12.0 * 9.81);
    for tick in 0..120 {
        let swing = libm::sinf(tick as f32 / 60.0 * 3.0 * core::f32::consts::TAU);
        rig.hold(tilted(0, 1000 + (2000.0 * swing) as i16), 1);
        highest = highest.max(centers(&rig).map(|at| at.y).sum::<f32>() / 12.0);
    }
    assert!(highest > resting + 0.35, "from {resting} to {highest} m");
    rig.hold(tilted(0, 1000), 480);
    assert_eq!(rig.column("awake"), 0.0);
    assert!(centers(&rig).all(|at| at.x.abs() < 2.8 && (0.0..4.2).contains(&at.y)));
}

#[test]
fn a_pile_sleeps_through_sensor_noise_however_the_board_lies() {
    for (x, y) in [(0, 1000), (-500, 866), (30, -20), (0, 200)] {
        let (mut rig, mut random) = (pile(), Random::new(3));
        for tick in 0..1500 {
            let [x, y] = [x, y].map(|mean| mean + random.within(15.0) as i16);
            rig.hold(tilted(x, y), 1);
            assert!(tick < 900 || rig.column("awake") == 0.0, "{x}, {y}");
        }
    }
}

#[test]
fn on_a_board_that_lies_flat_boxes_still_fall() {
    let mut rig = Rig::new("boxes count=1");
    rig.hold(tilted(10, -25), 180);
    assert!(centers(&rig).all(|at| at.y < 0.2));
}
