//! What any experiment can do: picking, dragging, tilting, and being loaded again.

use tumblebox::Vec2;

use super::std::vec::Vec;
use super::{Rig, Setup, assert_near};
use crate::scene::{Cause, Force};
use crate::{Input, Key, SceneInfo, Tilt};

const BLOCK_ON_A_FLOOR: &str = "
[[body]]
kind = 'fixed'
at = [0, -0.5]
rectangle = [8, 1]
restitution = 0.8
[[body]]
name = 'block'
at = [0, 0.5]
square = 1
mass = 2
";

/// The forces on the picked body.
fn diagram(rig: &Rig) -> Vec<Force> {
    let mut forces = Vec::new();
    (rig.experiment()).picked_forces(&rig.app.session.lab, |force| forces.push(force));
    forces
}

fn size_of(cause: Cause, forces: &[Force]) -> f32 {
    let caused = forces.iter().filter(|force| force.cause == cause);
    caused.map(|force| force.vector.length()).sum()
}

fn pointer_on(rig: &Rig, point: impl Into<Vec2>) -> Input {
    Rig::pointer(
        rig.experiment()
            .camera(&rig.app.session.lab)
            .to_pixel(point),
    )
}

#[test]
fn picking_works_while_paused_outlasts_a_restart_and_disturbs_nothing() {
    let (mut rig, mut left_alone) = (Rig::new("incline"), Rig::new("incline"));
    let disc = [rig.column("disc_x"), rig.column("disc_y")];
    rig.hold(pointer_on(&rig, disc), 10);
    left_alone.wait(10);
    assert_eq!(rig.app.state_hash(), left_alone.app.state_hash());
    assert!(rig.frame() != left_alone.frame());

    rig.app.set_paused(true);
    rig.tap(Key::B);
    assert!(diagram(&rig).is_empty(), "after the last body comes none");
    rig.taps(&[Key::B, Key::B]);
    rig.app.set("slope", "20°").unwrap();
    assert_eq!(rig.app.session.lab.pick, 1);
}

#[test]
fn a_body_can_be_dragged_and_falls_when_let_go() {
    let mut rig =
        Setup::from_file(&["view = { width = 8, height = 6 }", BLOCK_ON_A_FLOOR].concat()).start();
    rig.hold(pointer_on(&rig, (0.0, 0.5)), 1);
    rig.hold(pointer_on(&rig, (2.0, 2.0)), 120);
    assert_near(rig.column("block_x"), 2.0, 0.1);
    assert_near(rig.column("block_y"), 2.0, 0.1);
    assert_near(size_of(Cause::Hand, &diagram(&rig)), 19.62, 0.2);
    rig.wait(15);
    assert_near(rig.column("block_vy"), -9.81 / 4.0, 0.05);
}

#[test]
fn again_starts_a_new_run_at_time_zero() {
    for scene in ["pendulum", "rocking", "tumbling"] {
        let mut rig = Rig::new(scene);
        rig.wait(30);
        rig.hold(Key::X, 1);
        assert_eq!((rig.app.runs(), rig.app.ticks()), (2, 0), "{scene}");
    }
}

#[test]
fn tilt_turns_gravity_only_in_experiments_that_ask() {
    for (top, expected) in [
        ("gravity = 2\ntilt = true", [2.0, 0.0]),
        ("gravity = 2", [0.0, -2.0]),
    ] {
        let mut rig = Setup::from_file(&[top, BLOCK_ON_A_FLOOR].concat()).start();
        rig.hold(Input::default().with_tilt(Tilt::new(-1000, 0)), 60);
        assert!((rig.app.world().gravity() - expected.into()).length() < 1e-4);
    }
}

#[test]
fn a_body_on_another_starts_in_its_frame_and_moves_with_it() {
    let rig = Setup::from_file(
        "[[body]]\nname = 'cart'\nkind = 'kinematic'\nat = [1, 2]\nangle = '90 deg'\nvelocity = [5, 0]
         [[body]]\nname = 'ball'\non = 'cart'\nat = [3, 0]\nangle = 0.1\nvelocity = [1, 0]\ncircle = 1",
    )
    .start();
    for (column, expected) in [
        ("x", 1.0),
        ("y", 5.0),
        ("angle", 1.6708),
        ("vx", 5.0),
        ("vy", 1.0),
    ] {
        assert_near(rig.column(&["ball_", column].concat()), expected, 1e-4);
    }
}

#[test]
fn a_file_loaded_again_keeps_changed_settings_unless_their_default_is_new() {
    let version = |size| {
        let settings = ["name = 'Pendulum'\n[settings]\nmass = 1\nsize = ", size].concat();
        Rig::read(&[&settings, "\n[[body]]\ncircle = 'size'\nmass = 'mass'"].concat())
    };
    let mut rig = Rig::new("boxes");
    rig.app.open(version("1"));
    rig.app.set("mass", "3").unwrap();
    rig.app.set("size", "3").unwrap();
    rig.app.open(version("2"));
    assert_eq!([rig.setting("mass"), rig.setting("size")], ["3", "2"]);

    rig.app.open(SceneInfo::find("pendulum").unwrap());
    assert_eq!(
        rig.setting("mass"),
        "1",
        "a file does not replace the scene of its name"
    );
    rig.choose("Scenes");
    let rows_down = crate::SCENES
        .iter()
        .position(|scene| scene.name() == "pendulum");
    (0..=rows_down.unwrap()).for_each(|_| rig.tap(Key::B));
    rig.tap(Key::X);
    assert_eq!(rig.setting("mass"), "3", "the file is first in the list");
}

#[test]
fn a_value_that_the_engine_refuses_stops_the_scene_until_it_is_changed() {
    let mut rig = Setup::from_file("[settings]\nsize = 1\n[[body]]\ncircle = 'size / 2'").start();
    rig.app.set("size", "0").unwrap();
    assert!(rig.app.fault().is_some());
    rig.app.set("size", "2").unwrap();
    assert_eq!(rig.app.fault(), None);
}
