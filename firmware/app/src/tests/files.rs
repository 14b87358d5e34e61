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
fn the_forces_on_a_body_add_up_to_its_mass_times_its_acceleration() {
    let pushed = [BLOCK_ON_A_FLOOR, "force = [15, 0]"].concat();
    for (setup, name, mass) in [
        (Setup::new("incline"), "block", 2.0),
        (Setup::new("incline slope=16°"), "block", 2.0),
        (Setup::new("pendulum angle=90°"), "bob", 1.0),
        (Setup::new("spring damping=0.2"), "weight", 0.5),
        (Setup::new("projectile"), "ball", 1.0),
        (Setup::from_file(&pushed), "block", 2.0),
    ] {
        let mut rig = setup.start();
        let velocity =
            |rig: &Rig| Vec2::from(["_vx", "_vy"].map(|it| rig.column(&[name, it].concat())));
        for _ in 0..60 {
            let before = velocity(&rig);
            rig.wait(1);
            let sum = (diagram(&rig).iter()).fold(Vec2::ZERO, |sum, force| sum + force.vector);
            let error = sum - (velocity(&rig) - before) * (60.0 * mass);
            let context = (setup.settings.scene(), rig.app.ticks());
            assert!(
                error.length() < 0.005 * 9.81 * mass,
                "{context:?}: {error:?}"
            );
        }
    }
}

#[test]
fn a_sliding_block_shows_its_weight_normal_force_and_friction() {
    let mut rig = Rig::new("incline");
    rig.wait(30);
    let forces = diagram(&rig);
    assert_eq!(forces.len(), 3);
    assert_near(size_of(Cause::Weight, &forces), 19.62, 1e-3);
    assert_near(size_of(Cause::Normal, &forces), 16.991, 0.05);
    assert_near(size_of(Cause::Friction, &forces), 5.097, 0.02);
}

#[test]
fn drag_is_the_rate_times_the_momentum_and_against_it() {
    let mut rig = Rig::new("projectile drag=0.5");
    rig.wait(30);
    let velocity = Vec2::new(rig.column("ball_vx"), rig.column("ball_vy"));
    let drag = diagram(&rig)[1];
    assert_eq!((drag.cause, drag.vector), (Cause::Drag, velocity * -0.5));
}

#[test]
fn a_bouncy_block_at_rest_stays_at_rest_and_is_in_balance() {
    let mut rig = Setup::from_file(BLOCK_ON_A_FLOOR).start();
    rig.wait_seconds(5);
    assert_near(rig.column("block_y"), 0.5, 1e-3);
    assert_near(rig.column("block_vy"), 0.0, 1e-3);
    assert_near(size_of(Cause::Normal, &diagram(&rig)), 19.62, 0.05);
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

#[test]
fn a_polygon_keeps_its_dent_and_a_belt_carries_what_lies_on_it() {
    let mut rig = Setup::from_file(
        "[[body]]\nkind = 'fixed'\nsurface_speed = 1
         polygon = [[-9, -1], [9, -1], [9, 3], [8, 3], [8, 0], [-8, 0], [-8, 3], [-9, 3]]
         [[body]]\nname = 'crate'\nat = [0, 4]\nsquare = 1",
    )
    .start();
    rig.wait_seconds(3);
    assert_near(rig.column("crate_y"), 0.5, 2e-3);
    assert_near(rig.column("crate_vx"), 1.0, 5e-3);
}
