use tumblebox::{BodyRef, Pose, Vec2};

use super::std::vec::Vec;
use super::{Rig, Setup, assert_near};
use crate::Key;

/// Half the side of a box, grown by the clearance.
const GROWN: f32 = 0.175 + 0.025;

fn boxes(rig: &Rig) -> impl Iterator<Item = BodyRef<'_>> {
    (rig.app.world().bodies()).filter(|body| body.is_dynamic())
}

fn poses(rig: &Rig) -> Vec<Pose> {
    boxes(rig).map(|body| body.pose()).collect()
}

fn corners(pose: Pose, half: f32) -> [Vec2; 4] {
    [(1.0, 1.0), (-1.0, 1.0), (-1.0, -1.0), (1.0, -1.0)]
        .map(|to| pose.to_world(Vec2::from(to) * half))
}

/// Whether a grown box overlaps a plain one, found from corners rather than as the app does.
fn touches(grown: Pose, other: Pose) -> bool {
    let beyond_a_side = |pose: Pose, half: f32, points: [Vec2; 4]| {
        let mut sides = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y].into_iter();
        sides.any(|side| points.iter().all(|&at| pose.to_local(at).dot(side) >= half))
    };
    !beyond_a_side(grown, GROWN, corners(other, 0.175))
        && !beyond_a_side(other, 0.175, corners(grown, GROWN))
}

#[test]
fn a_box_appears_at_rest_at_a_random_angle_and_the_drop_height() {
    let angles = [1, 2].map(|seed| {
        let mut rig = Setup::new("boxes").seed(seed).start();
        rig.choose("Pause");
        rig.choose("Drop in middle");
        let body = boxes(&rig).next().unwrap();
        assert_eq!(
            (body.position(), body.velocity()),
            (Vec2::new(0.0, 2.3), Vec2::ZERO)
        );
        assert_eq!((body.mass(), body.spin()), (1.0, 0.0));
        assert_near(body.inertia(), 0.020_416_7, 1e-7);
        assert_near(rig.column("energy"), 9.81 * 2.3, 1e-4);
        body.angle()
    });
    assert_ne!(angles[0], angles[1]);
}

#[test]
fn at_a_wall_a_box_drops_at_the_nearest_place_that_clears_it() {
    for seed in 0..20 {
        let mut rig = Setup::new("boxes").seed(seed).start();
        let (key, side) = [(Key::B, -1.0), (Key::Right, 1.0)][seed as usize % 2];
        rig.hold(key, 120);
        rig.hold(Key::X, 1);
        let reach = corners(poses(&rig)[0], GROWN).map(|corner| corner.x * side);
        assert_near(reach.into_iter().fold(0.0, f32::max), 2.7999, 1e-4);
    }
}

#[test]
fn a_click_drops_under_the_pointer_and_space_in_the_middle() {
    let mut rig = Rig::new("boxes");
    // The room's middle is at x = 135, and a metre is 47 pixels.
    rig.tap(Rig::pointer((135 + 47, 60)));
    rig.tap(Key::Space);
    assert_near(poses(&rig)[0].position.x, 1.0, 0.05);
    assert_eq!(poses(&rig)[1].position.x, 0.0);
    assert_near(poses(&rig)[0].position.y, 2.3, 0.03);
}

#[test]
fn holding_keeps_dropping_four_a_second_and_clear_takes_all_away() {
    let mut rig = Rig::new("boxes");
    let empty = rig.app.world().memory().used;
    rig.hold(Key::X, 120);
    assert_eq!(rig.column("bodies"), 8.0);
    rig.choose("Clear");
    assert_eq!(
        (rig.column("bodies"), rig.app.world().memory().used),
        (0.0, empty)
    );
    rig.tap(Key::X);
    rig.wait_seconds(4);
    assert_near(poses(&rig)[0].position.y, 0.175, 0.002);
}

#[test]
fn above_a_pile_a_box_takes_the_lowest_free_height_until_there_is_none() {
    for seed in 0..3 {
        let mut rig = Setup::new("boxes count=90").seed(seed).start();
        rig.wait_seconds(23);
        rig.choose("Pause");
        let mut raised = 0;
        loop {
            let before = poses(&rig);
            rig.choose("Drop in middle");
            let after = poses(&rig);
            assert_eq!(
                after[..before.len()],
                before,
                "no box is moved to make room"
            );
            let Some(&new) = after.get(before.len()) else {
                break;
            };
            let blocked_at = |y| {
                let mut pose = new;
                pose.position.y = y;
                before.iter().any(|&other| touches(pose, other))
            };
            assert!(!blocked_at(new.position.y));
            assert!(corners(new, GROWN).iter().all(|corner| corner.y <= 4.2));
            let lower = (0..).map(|step| 2.3 + 0.001 * step as f32);
            assert!(
                lower
                    .take_while(|&y| y < new.position.y - 0.001)
                    .all(blocked_at)
            );
            raised += u32::from(new.position.y > 2.3);
        }
        assert!(raised >= 2);
        assert_eq!(rig.message(), Some("No free spot to drop a box"));
    }
}

#[test]
fn count_drops_one_each_quarter_second_and_a_hundred_fall_asleep() {
    let mut rig = Rig::new("boxes count=100");
    rig.wait_seconds(10);
    assert_eq!(rig.column("bodies"), 40.0);
    rig.wait_seconds(30);
    assert_eq!((rig.column("bodies"), rig.column("awake")), (100.0, 0.0));
    assert!(rig.column("overlap") <= 0.002);

    let still = rig.frame();
    rig.wait(7);
    assert!(rig.frame() == still);
    rig.tap(Key::X);
    rig.wait(40);
    assert!(rig.column("awake") > 50.0, "a drop wakes the pile");
}

#[test]
fn a_full_room_refuses_and_keeps_every_box_inside() {
    let mut rig = Rig::new("boxes count=100 size=0.9");
    rig.wait_seconds(15);
    assert_eq!(rig.message(), Some("No free spot to drop a box"));
    assert!((12.0..29.0).contains(&rig.column("bodies")));
    for corner in poses(&rig).into_iter().flat_map(|pose| corners(pose, 0.45)) {
        assert!(corner.x.abs() < 2.805 && (-0.005..4.205).contains(&corner.y));
    }
}

#[test]
fn the_boards_arena_holds_hundreds_of_small_boxes() {
    let mut rig = Rig::new("boxes count=250 size=0.2 sleep=off");
    rig.wait_seconds(63);
    assert_eq!((rig.column("bodies"), rig.column("awake")), (250.0, 250.0));
}

#[test]
fn a_full_arena_says_so_and_keeps_running() {
    let mut rig = Setup::new("boxes count=100").memory(4096).start();
    rig.wait_seconds(20);
    assert_eq!(
        (rig.message(), rig.app.fault()),
        (Some("No memory for another box"), None)
    );
    assert_eq!(rig.app.ticks(), 1200);
    let held = poses(&rig);
    assert!((5..80).contains(&held.len()));
    assert!(
        held.iter()
            .all(|pose| pose.position.x.abs() < 2.8 && pose.position.y > 0.1)
    );

    rig.choose("Clear");
    rig.wait_seconds(1);
    assert!(rig.column("bodies") >= 4.0);
}

#[test]
fn sleeping_boxes_look_different() {
    let [asleep, awake] = ["on", "off"].map(|sleep| {
        let mut rig = Rig::new(&crate::paint::text!("boxes count=1 sleep={sleep}"));
        rig.wait_seconds(5);
        rig.frame()
    });
    let floor = 320 * 195..;
    let pixels = asleep[floor.clone()].iter().zip(&awake[floor]);
    assert!(pixels.filter(|(asleep, awake)| asleep != awake).count() > 200);
}

#[test]
fn settings_reach_the_boxes_already_there() {
    let mut rig = Rig::new("boxes count=3");
    rig.wait_seconds(5);
    rig.adjust("friction", -2);
    rig.adjust("solver", 1);
    rig.adjust("sleep", 1);
    assert!(
        rig.app
            .world()
            .shapes()
            .all(|shape| shape.friction() == 0.5)
    );
    assert_eq!(rig.app.world().settings().velocity_sweeps, 12);
    assert_eq!(rig.column("awake"), 3.0);
}
