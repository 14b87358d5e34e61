use tumblebox::{BodyId, Vec2};

use super::{Rig, Setup, assert_near};
use crate::Key;
use crate::paint::text;
use crate::scene::{Cause, for_each_force};

/// The pixel of the room's middle on the default screen, and the pixels in a metre.
const MIDDLE: (i32, i32) = (135, 129);
const METRE: i32 = 20;

fn pointer_at(x: i32, y: i32) -> crate::Input {
    Rig::pointer((MIDDLE.0 + x * METRE, MIDDLE.1 - y * METRE))
}

/// The scene with every block brought to rest where it starts.
fn at_rest(line: &str) -> Rig {
    let mut rig = Rig::new(line);
    let world = &mut rig.app.session.lab.world;
    let blocks = world.bodies().filter(|body| body.is_dynamic());
    for id in blocks
        .map(|body| body.id())
        .collect::<heapless::Vec<BodyId, 6>>()
    {
        let mut body = world.body_mut(id).unwrap();
        body.set_velocity(Vec2::ZERO).unwrap();
        body.set_spin(0.0).unwrap();
    }
    rig
}

fn velocity(rig: &Rig, block: u32) -> Vec2 {
    Vec2::new(
        rig.column(&text!("vx{block}")),
        rig.column(&text!("vy{block}")),
    )
}

#[test]
fn blocks_start_apart_and_moving_with_columns_of_their_own() {
    for count in 1..=6 {
        let rig = Rig::new(&text!("forces count={count} mass=2"));
        assert_eq!(
            (rig.column("bodies"), rig.column("overlap")),
            (count as f32, 0.0)
        );
        assert_eq!(rig.row().last().unwrap().0, text!("spin{count}").as_str());
        let others = (2..=count).fold(0.0, |sum, block| sum + velocity(&rig, block).x);
        assert_near(
            rig.column("momentum_x"),
            2.0 * velocity(&rig, 1).x + others,
            1e-6,
        );
        assert!(rig.column("translational") > 0.0);
    }
}

#[test]
fn potential_energy_is_counted_from_the_floor() {
    let rig = Rig::new("forces count=1 mass=2 gravity=3");
    assert_near(rig.column("potential"), 2.0 * 3.0 * 4.5, 1e-4);
}

#[test]
fn an_upright_block_goes_the_way_its_key_points() {
    let ways = [(0.0, 1.5), (0.0, -1.5), (-0.6, 0.0), (0.6, 0.0)].map(Vec2::from);
    let (first, second) = (
        [Key::Up1, Key::Down1, Key::Left1, Key::Right1],
        [Key::Up2, Key::Down2, Key::Left2, Key::Right2],
    );
    let joystick = [Key::Up, Key::Down, Key::Left, Key::Right];
    for (keys, block) in [(first, 1), (second, 2), (joystick, 1)] {
        for (key, force) in keys.into_iter().zip(ways) {
            let mut rig = at_rest("forces count=2");
            rig.hold(key, 6);
            rig.wait(6);
            assert!(
                (velocity(&rig, block) - force * 0.1).length() < 2e-4,
                "{key:?}"
            );
            assert_eq!(velocity(&rig, 3 - block), Vec2::ZERO);
            let torque = -1.5 * force.x;
            assert_near(rig.column(&text!("spin{block}")), 0.1 * torque * 1.2, 1e-5);
        }
    }
}

#[test]
fn four_buttons_fire_all_four_thrusters_of_either_block() {
    for block in [1, 2] {
        for (presses, key, way) in [
            (0, Key::Y, Vec2::Y),
            (0, Key::B, -Vec2::Y),
            (1, Key::B, -Vec2::X),
            (1, Key::Y, Vec2::X),
        ] {
            let mut rig = at_rest("forces count=2");
            if block == 2 {
                rig.taps(&[Key::X, Key::X, Key::X, Key::X, Key::Y, Key::X]);
            }
            (0..presses).for_each(|_| rig.tap(Key::X));
            rig.hold(key, 10);
            assert!(velocity(&rig, block).dot(way) > 0.09);
        }
    }
}

#[test]
fn four_buttons_pull_any_block_any_way_and_let_go() {
    for (presses, key, way) in [
        (3, Key::B, -Vec2::X),
        (3, Key::Y, Vec2::X),
        (4, Key::B, -Vec2::Y),
        (4, Key::Y, Vec2::Y),
    ] {
        let mut rig = at_rest("forces count=3");
        rig.taps(&[Key::X, Key::X, Key::X, Key::X, Key::B]);
        (0..presses).for_each(|_| rig.tap(Key::X));
        rig.hold(key, 20);
        assert!(velocity(&rig, 3).dot(way) > 0.3 && rig.column("spring") > 0.0);
        rig.wait(1);
        assert_eq!(rig.column("spring"), 0.0);
    }
}

#[test]
fn the_pointer_ties_a_spring_of_three_newtons_a_metre_to_a_near_block_only() {
    let mut rig = at_rest("forces count=1");
    rig.hold(pointer_at(4, 0), 5);
    rig.hold(pointer_at(0, 0), 5);
    rig.wait(1);
    assert_eq!(rig.column("energy"), 0.0);

    rig.hold(pointer_at(0, 0), 1);
    rig.hold(pointer_at(2, 0), 1);
    assert_near(rig.column("spring"), 0.5 * 3.0 * 2.0 * 2.0, 0.3);
    let energy = rig.column("energy");
    rig.hold(pointer_at(2, 0), 50);
    assert_near(rig.column("energy"), energy, 1e-3);
    assert_near(
        rig.column("x1"),
        2.0 - 2.0 * libm::cosf(libm::sqrtf(3.0) * 51.0 / 60.0),
        0.05,
    );
}

#[test]
fn one_constant_damps_travel_by_the_mass_and_spin_by_the_inertia() {
    let mut rig = Rig::new("forces count=1");
    rig.adjust("damping", 4);
    rig.adjust("mass", 10);
    let (speed, spin) = (rig.column("vx1"), rig.column("spin1"));
    rig.wait_seconds(2);
    assert_near(
        rig.column("vx1") / speed,
        libm::expf(-0.2 * 2.0 / 2.0),
        1e-4,
    );
    assert_near(
        rig.column("spin1") / spin,
        libm::expf(-0.2 * 2.0 / (20.0 / 12.0)),
        1e-4,
    );
}

#[test]
fn six_elastic_blocks_keep_their_energy_for_a_minute() {
    for seed in 0..6 {
        for settings in ["gravity=0", "gravity=3", "gravity=9.81", "gravity=1 mass=5"] {
            let mut rig = Setup::new(&text!("forces count=6 {settings}"))
                .seed(seed)
                .start();
            let energy = rig.column("energy");
            for second in 0..60 {
                rig.wait_seconds(1);
                let drift = rig.column("energy") / energy - 1.0;
                assert!(
                    drift.abs() <= 1e-3,
                    "{drift} at {second} s, seed {seed}, {settings}"
                );
            }
        }
    }
}

#[test]
fn blocks_never_stick_at_rest_or_dragged_into_a_corner() {
    for (seed, elasticity) in (0..8).zip([0.0, 0.3, 0.8, 1.0].into_iter().cycle()) {
        let gravity = [0.0, 9.81][seed as usize / 4];
        let line = text!("forces count=6 gravity={gravity} elasticity={elasticity}");
        let mut rig = Setup::new(&line).seed(seed).start();
        rig.hold(pointer_at(0, 2), 1);
        for tick in 0..900 {
            rig.hold(pointer_at(-8, -7), 1);
            let overlap = rig.app.world().deepest_overlap();
            assert!(overlap <= 0.03, "{overlap} m at tick {tick}: {line}");
        }
        let mut farthest = f32::MIN;
        for _ in 0..600 {
            rig.hold(pointer_at(8, 7), 1);
            farthest = farthest.max(rig.column("x5"));
        }
        assert!(farthest > 0.0, "the block comes away again: {line}");
    }
}

#[test]
fn the_bar_the_momenta_and_the_arrows_can_be_hidden() {
    let shown = Rig::new("forces gravity=1").frame();
    for switch in ["energy_bar", "momentum", "arrows"] {
        assert!(Rig::new(&text!("forces gravity=1 {switch}=off")).frame() != shown);
    }
}

#[test]
fn thrust_and_stiffness_are_settings_that_can_change_in_flight() {
    let mut rig = at_rest("forces count=1");
    rig.app.set("thrust", "6 N").unwrap();
    rig.hold(Key::Up1, 6);
    assert_near(rig.column("vy1"), 0.6, 1e-5);

    rig.hold(pointer_at(0, 0), 1);
    rig.hold(pointer_at(2, 0), 1);
    let energy = rig.column("spring");
    rig.app.set("stiffness", "12 N/m").unwrap();
    assert_near(rig.column("spring"), 4.0 * energy, 1e-4);
}

#[test]
fn the_floor_balances_the_weight_of_a_resting_block() {
    let mut rig = Rig::new("forces count=1 mass=2 gravity=9.81 elasticity=0 damping=0.5");
    rig.wait_seconds(10);
    let (world, mut forces) = (rig.app.world(), heapless::Vec::<_, 4>::new());
    let block = world.bodies().last().unwrap();
    for_each_force(world, &block, |force| forces.push(force).unwrap());
    assert_eq!(
        [forces[0].cause, forces[1].cause],
        [Cause::Weight, Cause::Normal]
    );
    assert_near(forces[1].vector.y, 19.62, 0.02);
    assert_near(forces[1].point.x, block.position().x, 0.01);
}
