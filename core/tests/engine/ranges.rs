//! The edges of the supported ranges work, and what is driven past them is held there, visibly.

use tumblebox::limits::*;
use tumblebox::{Body, BodyId, Error, Settings, Shape, Vec2, World};

use crate::rig::{self, SIDE, TICK, assert_near, assert_within_share};

/// Drops a square onto a floor whose top passes through `origin`. Returns how far from there its
/// underside comes to rest.
fn resting_error(world: &mut World<'_>, origin: Vec2, side: f32, mass: f32) -> Vec2 {
    let floor = Shape::rectangle(MAX_SIZE, 1.0).offset((0.0, -0.5));
    world.add_body(Body::fixed().at(origin), &[floor]).unwrap();
    let body = Body::dynamic()
        .at(origin + Vec2::Y * (0.5 * side + 0.2))
        .mass(mass);
    let square = world.add_body(body, &[Shape::square(side)]).unwrap();
    rig::run(world, 2.0);
    let square = world.body(square).unwrap();
    assert!(
        square.is_asleep(),
        "side {side}, mass {mass}, at {origin:?}"
    );
    square.position() - origin - Vec2::Y * (0.5 * side)
}

#[test]
fn the_smallest_and_the_largest_rest_on_a_floor() {
    for side in [MIN_SIZE, 1.0, MAX_SIZE] {
        for mass in [MIN_MASS, MAX_MASS] {
            rig::with_presets(|mut world| {
                let error = resting_error(&mut world, Vec2::ZERO, side, mass);
                assert!(
                    error.length() <= 0.001,
                    "side {side}, mass {mass}: {error:?}"
                );
            });
        }
    }
}

#[test]
fn a_square_rests_in_each_far_corner() {
    for corner in [(1.0, 1.0), (1.0, -1.0), (-1.0, 1.0), (-1.0, -1.0)] {
        rig::with_presets(|mut world| {
            let error = resting_error(
                &mut world,
                Vec2::from(corner) * (MAX_DISTANCE - 1.0),
                1.0,
                1.0,
            );
            assert!(error.length() <= 0.002, "{error:?}");
        });
    }
}

#[test]
fn a_slow_body_still_moves_far_from_the_origin() {
    let mut world = rig::world(Settings::fast());
    world.set_gravity(Vec2::ZERO).unwrap();
    let start = MAX_DISTANCE - 10.0;
    let square = rig::add_square(
        &mut world,
        Body::dynamic().at((start, 0.0)).velocity((0.1, 0.0)),
    );
    rig::run(&mut world, 10.0);
    assert_within_share(world.body(square).unwrap().position().x - start, 1.0, 0.1);
}

#[test]
fn the_fastest_body_stays_in_the_room() {
    for mut dice in rig::seeds(6) {
        let direction = dice.vector(1.0);
        let velocity = direction * (MAX_SPEED / direction.x.abs().max(direction.y.abs()) * 0.9999);
        let body = Body::dynamic()
            .at((0.0, 2.0))
            .angle(dice.angle())
            .velocity(velocity)
            .spin(MAX_SPIN);
        rig::with_presets(|mut world| {
            rig::add_room(&mut world);
            let square = rig::add_square(&mut world, body);
            for _ in 0..30 {
                world.step(TICK).unwrap();
                assert!(
                    rig::is_in_room(world.body(square).unwrap()),
                    "from {velocity:?}"
                );
            }
        });
    }
}

#[test]
fn the_heaviest_cannot_press_the_lightest_through_the_floor() {
    rig::with_presets(|mut world| {
        rig::add_room(&mut world);
        for (y, mass) in [(0.5 * SIDE, MIN_MASS), (2.0 * SIDE, MAX_MASS)] {
            world
                .add_body(
                    Body::dynamic().at((0.0, y)).mass(mass),
                    &[Shape::square(SIDE)],
                )
                .unwrap();
        }
        rig::run(&mut world, 3.0);
        assert!(rig::dynamic_bodies(&world).all(rig::is_in_room));
    });
}

#[test]
fn the_shortest_and_the_longest_tick_keep_time() {
    for (seconds, ticks) in [(MIN_STEP, 10_000), (MAX_STEP, 2)] {
        rig::with_presets(|mut world| {
            let square = rig::add_square(&mut world, Body::dynamic());
            for _ in 0..ticks {
                world.step(seconds).unwrap();
            }
            let (time, square) = (seconds * ticks as f32, world.body(square).unwrap());
            assert_within_share(square.velocity().y, -9.81 * time, 0.001);
            assert_within_share(square.position().y, -0.5 * 9.81 * time * time, 0.001);
        });
    }
}

#[test]
fn a_stack_stands_through_the_longest_tick() {
    rig::with_presets(|mut world| {
        let top = add_stack(&mut world);
        for _ in 0..3 {
            world.step(MAX_STEP).unwrap();
        }
        assert_near(world.body(top).unwrap().position().y, 2.5 * SIDE, 0.005);
    });
}

#[test]
fn the_strongest_gravity_presses_nothing_through_the_floor() {
    rig::with_presets(|mut world| {
        add_stack(&mut world);
        world.set_gravity((0.0, -MAX_GRAVITY)).unwrap();
        rig::run(&mut world, 1.0);
        assert!(rig::dynamic_bodies(&world).all(rig::is_in_room));
    });
}

#[test]
fn the_strongest_damping_stops_a_body_without_reversing_it() {
    let mut world = rig::world(Settings::fast());
    world.set_gravity(Vec2::ZERO).unwrap();
    let body = Body::dynamic().velocity((MAX_SPEED, 0.0)).spin(MAX_SPIN);
    let square = rig::add_square(
        &mut world,
        body.linear_damping(MAX_DAMPING)
            .angular_damping(MAX_DAMPING),
    );
    rig::run(&mut world, 0.25);
    let square = world.body(square).unwrap();
    assert!((0.0..0.01).contains(&square.velocity().x) && (0.0..0.01).contains(&square.spin()));
}

#[test]
fn the_shape_after_the_last_is_refused() {
    let points: Vec<_> = (0..=MAX_COUNT)
        .map(|index| Vec2::new(0.1 * index as f32, 0.0))
        .collect();
    let mut buffer = vec![0; 16 << 20];
    let mut world = World::new(&mut buffer);
    world
        .add_body(Body::fixed(), &[Shape::chain(&points[1..])])
        .unwrap();
    let square = rig::add_square(&mut world, Body::dynamic().at((6000.0, 0.3)));
    assert_eq!(
        world.add_shape(square, Shape::square(1.0)),
        Err(Error::TooMany)
    );
    rig::run(&mut world, 0.3);
    assert_near(world.body(square).unwrap().position().y, 0.5 * SIDE, 0.005);
}

#[test]
fn the_body_after_the_last_is_refused() {
    let mut buffer = vec![0; 16 << 20];
    let mut world = World::new(&mut buffer);
    for _ in 1..MAX_COUNT {
        world.add_body(Body::fixed(), &[]).unwrap();
    }
    let last = rig::add_square(&mut world, Body::dynamic());
    assert_eq!(world.add_body(Body::fixed(), &[]), Err(Error::TooMany));
    world.step(TICK).unwrap();
    assert_within_share(world.body(last).unwrap().velocity().y, -9.81 * TICK, 0.001);
}

/// Three squares in the lab's room. Returns the top one.
fn add_stack(world: &mut World<'_>) -> BodyId {
    rig::add_room(world);
    [0.5, 1.5, 2.5].map(|level| rig::add_square(world, Body::dynamic().at((0.0, level * SIDE))))[2]
}

#[test]
fn a_runaway_is_held_reported_and_leaves_the_others_alone() {
    type Drive = fn(&mut World<'_>, BodyId) -> Result<(), Error>;
    let drives: [Drive; 3] = [
        |world, body| {
            world
                .body_mut(body)?
                .apply_force_at((MAX_FORCE, MAX_FORCE), (0.0, MAX_DISTANCE))
        },
        |world, body| world.body_mut(body)?.set_gravity_scale(-MAX_GRAVITY_SCALE),
        |world, body| {
            let thruster = world.add_thruster(body, Vec2::ZERO, (MAX_FORCE, 0.0))?;
            world.set_throttle(thruster, 1.0)
        },
    ];
    for drive in drives {
        rig::with_presets(|mut world| {
            rig::change_settings(&mut world, |settings| settings.sleep = false);
            add_stack(&mut world);
            let mut buffer = [0; 8192];
            let mut undisturbed = world.copy_into(&mut buffer).unwrap();
            let body = Body::dynamic().at((20.0, 20.0)).mass(MIN_MASS);
            let runaway = world.add_body(body, &[Shape::square(SIDE)]).unwrap();

            let (mut clamped, mut escaped) = (0, 0);
            for _ in 0..720 {
                drive(&mut world, runaway).unwrap();
                let report = world.step(TICK).unwrap();
                (clamped, escaped) = (clamped.max(report.clamped), report.escaped);
                undisturbed.step(TICK).unwrap();
            }
            assert_eq!((clamped, escaped), (1, 1));
            let place = world.body(runaway).unwrap().position();
            assert_near(place.x.abs().max(place.y.abs()), MAX_DISTANCE, 0.01);
            for body in undisturbed.bodies() {
                let shift = world.body(body.id()).unwrap().position() - body.position();
                assert!(shift.length() < 1e-4, "{shift:?}");
            }
        });
    }
}

#[test]
fn a_runaway_in_the_room_takes_no_body_out_of_it() {
    rig::with_presets(|mut world| {
        let top = add_stack(&mut world);
        let thruster = world
            .add_thruster(top, (0.1, 0.0), (0.0, -MAX_FORCE))
            .unwrap();
        world.set_throttle(thruster, 1.0).unwrap();
        assert_eq!(world.step(TICK).unwrap().clamped.min(1), 1);
        rig::run(&mut world, 1.0);
        assert!(world.energy().total().is_finite());
        assert!(
            rig::dynamic_bodies(&world)
                .filter(|body| body.id() != top)
                .all(rig::is_in_room)
        );
    });
}
