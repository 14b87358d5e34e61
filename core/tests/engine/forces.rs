//! Free flight under forces, and elastic collisions.

use std::f32::consts::TAU;

use tumblebox::{Body, BodyId, Settings, Shape, Vec2, World};

use crate::rig::*;

const NOSE: (f32, f32) = (0.0, 1.5);

/// Adds a 1 × 3 block with one damping constant, `k`, for both travel and spin.
fn add_block(world: &mut World<'_>, mass: f32, k: f32, gravity: f32) -> BodyId {
    world.set_gravity((0.0, -gravity)).unwrap();
    let inertia = mass * 10.0 / 12.0;
    let body = Body::dynamic()
        .mass(mass)
        .linear_damping(k / mass)
        .angular_damping(k / inertia);
    world.add_body(body, &[Shape::rectangle(1.0, 3.0)]).unwrap()
}

fn fire_thruster(world: &mut World<'_>, block: BodyId) {
    let thruster = world.add_thruster(block, NOSE, (0.5, 0.0)).unwrap();
    world.set_throttle(thruster, 1.0).unwrap();
}

/// The largest difference from the expected x, y, angle and their rates.
fn error(world: &World<'_>, block: BodyId, expected: [f32; 6]) -> f32 {
    let block = world.body(block).unwrap();
    let (position, velocity) = (block.position(), block.velocity());
    let angle = block.angle() + ((expected[2] - block.angle()) / TAU).round() * TAU;
    let actual = [
        position.x,
        position.y,
        angle,
        velocity.x,
        velocity.y,
        block.spin(),
    ];
    (0..6)
        .map(|it| (actual[it] - expected[it]).abs())
        .fold(0.0, f32::max)
}

const PUSHED: [f32; 6] = [1.452_25, -0.880_778, -4.05, 0.338_06, -0.592_667, -2.7];
const DAMPED: [f32; 6] = [
    0.906_826, -4.377_109, -1.802_385, 0.441_724, -2.927_596, -1.133_714,
];
const SPRUNG: [f32; 6] = [
    2.807_402, -1.147_962, -0.052_443, 1.270_217, -1.716_113, -0.110_439,
];

#[test]
fn a_thruster_flies_the_reference_course() {
    for (mass, k, gravity, expected) in [(1.0, 0.0, 0.0, PUSHED), (2.0, 0.2, 1.0, DAMPED)] {
        with_presets(|mut world| {
            let block = add_block(&mut world, mass, k, gravity);
            fire_thruster(&mut world, block);
            run(&mut world, 3.0);
            assert_near(error(&world, block, expected), 0.0, 1e-3);
        });
    }
}

fn spring_error(mut world: World<'_>, step: f32) -> f32 {
    let block = add_block(&mut world, 1.0, 0.2, 1.0);
    world.add_spring(block, NOSE, (2.0, 1.0), 3.0).unwrap();
    for _ in 0..(3.0 / step).round() as usize {
        world.step(step).unwrap();
    }
    error(&world, block, SPRUNG)
}

#[test]
fn a_spring_flies_the_reference_course() {
    with_presets(|world| assert_near(spring_error(world, TICK), 0.0, 1e-3));
}

#[test]
fn halving_a_coarse_step_cuts_the_error_sixteenfold() {
    let mut coarse = Settings::fast();
    coarse.max_substep = 1.0;
    let ratio = spring_error(world(coarse), 0.1) / spring_error(world(coarse), 0.05);
    assert!((12.0..22.0).contains(&ratio), "{ratio}");
}

#[test]
fn forces_last_one_tick_and_impulses_act_at_once() {
    with_presets(|mut world| {
        let id = add_block(&mut world, 1.2, 0.0, 0.0);
        world
            .body_mut(id)
            .unwrap()
            .apply_force_at((72.0, 0.0), NOSE)
            .unwrap();
        world.body_mut(id).unwrap().apply_torque(48.0).unwrap();
        run(&mut world, 0.5);
        assert_near(world.body(id).unwrap().velocity().x, 1.0, 1e-5);
        assert_near(world.body(id).unwrap().spin(), -1.0, 1e-5);

        let above = world.body(id).unwrap().center_of_mass() + Vec2::Y;
        world
            .body_mut(id)
            .unwrap()
            .apply_impulse_at((-1.2, 0.0), above)
            .unwrap();
        assert_near(world.body(id).unwrap().velocity().x, 0.0, 1e-5);
        assert_near(world.body(id).unwrap().spin(), 0.2, 1e-5);
    });
}

#[test]
fn a_new_mass_scales_the_inertia_and_keeps_the_velocity() {
    let mut world = world(Settings::fast());
    let id = add_block(&mut world, 1.0, 0.0, 0.0);
    world
        .body_mut(id)
        .unwrap()
        .set_velocity((1.0, 2.0))
        .unwrap();
    world.body_mut(id).unwrap().set_mass(6.0).unwrap();
    assert_near(world.body(id).unwrap().inertia(), 5.0, 1e-5);
    assert_eq!(world.momentum(), Vec2::new(6.0, 12.0));
}

#[test]
fn a_faint_pull_does_not_let_a_body_sleep() {
    let mut world = world(Settings::fast());
    let id = add_block(&mut world, 1.0, 0.0, 0.001);
    run(&mut world, 5.0);
    assert_within_share(world.body(id).unwrap().velocity().y, -0.005, 0.001);
}

/// Six frictionless blocks in a 12 m by 9 m room whose floor is at y = 0.
fn add_arena(world: &mut World<'_>, dice: &mut Dice, gravity: f32, elasticity: f32) -> Vec<BodyId> {
    world.set_gravity((0.0, -gravity)).unwrap();
    change_settings(world, |it| (it.bounce_threshold, it.sleep) = (0.0, false));
    add_walls(world, Vec2::new(0.0, 4.5), Vec2::new(12.0, 9.0), |wall| {
        wall.friction(0.0)
    });
    let block = [Shape::rectangle(1.0, 3.0)
        .friction(0.0)
        .restitution(elasticity)];
    (0..6)
        .map(|index| {
            let place = (
                (index % 3) as f32 * 3.6 - 3.6,
                (index / 3) as f32 * 4.0 + 2.5,
            );
            let body = Body::dynamic().at(place).angle(dice.angle()).mass(1.0);
            let body = body
                .velocity(dice.vector(1.5))
                .spin(dice.between(-1.0, 1.0));
            world.add_body(body, &block).unwrap()
        })
        .collect()
}

#[test]
fn elastic_blocks_keep_their_energy() {
    for (dice, gravity) in seeds(3).flat_map(|dice| [0.0, 3.0, 9.81].map(|it| (dice.0, it))) {
        with_presets(|mut world| {
            add_arena(&mut world, &mut Dice(dice), gravity, 1.0);
            let (start, mut impacts, mut worst) = (world.energy().total(), 0, 0.0_f32);
            for _ in 0..3600 {
                impacts += world.step(TICK).unwrap().impacts;
                worst = worst.max((world.energy().total() / start - 1.0).abs());
            }
            println!("gravity {gravity}: {impacts} impacts, energy off by {worst}");
            assert!(impacts > 20 && worst < 0.001);
        });
    }
}

#[test]
fn blocks_dragged_into_a_corner_come_apart_again() {
    for (dice, elasticity) in seeds(2).flat_map(|dice| [0.0, 0.5, 0.9, 1.0].map(|it| (dice.0, it)))
    {
        with_presets(|mut world| {
            let blocks = add_arena(&mut world, &mut Dice(dice), 9.81, elasticity);
            let spring = world
                .add_spring(blocks[5], NOSE, (-9.0, -3.0), 3.0)
                .unwrap();
            world
                .body_mut(blocks[5])
                .unwrap()
                .set_linear_damping(0.5)
                .unwrap();
            for _ in 0..1200 {
                world.step(TICK).unwrap();
                assert!(
                    world.deepest_overlap() <= 0.03,
                    "{}",
                    world.deepest_overlap()
                );
            }
            world.move_spring(spring, (0.0, 30.0)).unwrap();
            let highest = (0..600).fold(0.0_f32, |highest, _| {
                world.step(TICK).unwrap();
                highest.max(world.body(blocks[5]).unwrap().position().y)
            });
            assert!(highest > 6.0);
        });
    }
}

#[test]
fn weak_forces_do_not_let_a_flying_body_sleep() {
    let mut world = world(Settings::fast());
    world.set_gravity((0.01, 0.0)).unwrap();
    let mut add = |y: f32, body: Body| {
        let body = body.at((0.0, y)).mass(100.0);
        world.add_body(body, &[Shape::square(1.0)]).unwrap()
    };
    let damped = add(0.0, Body::dynamic().angular_damping(0.1));
    let [pushed, tied] = [5.0, 10.0].map(|y| add(y, Body::dynamic().gravity_scale(0.0)));
    let thruster = world.add_thruster(pushed, (0.0, 0.0), (1.0, 0.0)).unwrap();
    world.set_throttle(thruster, 1.0).unwrap();
    world
        .add_spring(tied, (0.0, 0.0), (1.0, 10.0), 1.0)
        .unwrap();
    run(&mut world, 10.0);
    for (body, x) in [(damped, 0.5), (pushed, 0.5), (tied, 1.0 - 1.0_f32.cos())] {
        assert_near(world.body(body).unwrap().position().x, x, 1e-3);
    }
}

#[test]
fn a_damped_body_falls_asleep_where_its_spring_holds_it() {
    for (grip, stiffness) in [((0.0, 0.0), 5.0), ((0.2, 0.3), 20.0), ((0.5, 0.0), 2000.0)] {
        let mut world = world(Settings::fast());
        let body = Body::dynamic().linear_damping(2.0).angular_damping(2.0);
        let bob = world
            .add_body(body.mass(1.0), &[Shape::square(1.0)])
            .unwrap();
        world.add_spring(bob, grip, (0.3, 0.0), stiffness).unwrap();
        run(&mut world, 20.0);
        let bob = world.body(bob).unwrap();
        assert!(bob.is_asleep(), "on {stiffness} N/m");
        let height = bob.pose().to_world(Vec2::from(grip)).y;
        assert_near(height, -9.81 / stiffness, 0.005);
    }
}
