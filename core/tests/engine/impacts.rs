//! Single impacts against their closed forms, and collision at high speed.

use tumblebox::{Body, Rotation, Shape, Vec2};

use crate::rig::*;

#[test]
fn a_square_has_the_textbook_inertia() {
    with_presets(|mut world| {
        let square = add_square(&mut world, Body::dynamic());
        assert_near(world.body(square).unwrap().inertia(), 0.020_416_7, 1e-7);
    });
}

#[test]
fn a_corner_that_hits_the_floor_gets_the_textbook_impulse() {
    let radius = SIDE / 2.0_f32.sqrt();
    let angle = (0.1 / radius).asin() - std::f32::consts::FRAC_PI_4;
    let height = (radius * radius - 0.01).sqrt();
    for clearance in [0.0, 0.001, 0.013, 0.05, 0.1] {
        with_presets(|mut world| {
            world.set_gravity(Vec2::ZERO).unwrap();
            add_floor(&mut world, |floor| floor.friction(0.0));
            let body = Body::dynamic().at((0.0, height + clearance)).angle(angle);
            let id = add_square(&mut world, body.velocity((0.0, -2.0)));
            while world.step(TICK).unwrap().impacts == 0 {
                assert_eq!(world.body(id).unwrap().velocity().y, -2.0);
            }
            let square = world.body(id).unwrap();
            assert_within_share(square.velocity().y + 2.0, 1.67808, 1e-3);
            assert_within_share(square.velocity().y, -0.32192, 1e-3);
            assert_within_share(square.spin(), 8.21918, 1e-3);
            assert_within_share(square.velocity().y + 0.1 * square.spin(), 0.5, 1e-3);
            assert_within_share(world.energy().total(), 0.74144, 1e-3);
        });
    }
}

#[test]
fn a_flat_landing_gives_no_spin() {
    for (x, height) in [(0.0, 2.3), (1.7, 0.6), (-2.0, 0.2)] {
        with_presets(|mut world| {
            add_room(&mut world);
            let id = add_square(&mut world, Body::dynamic().at((x, height)));
            for _ in 0..180 {
                world.step(TICK).unwrap();
                assert_near(world.body(id).unwrap().spin(), 0.0, 1e-4);
            }
            assert_near(world.body(id).unwrap().position().y, SIDE / 2.0, 0.001);
        });
    }
}

#[test]
fn free_fall_is_the_exact_parabola_and_does_not_turn() {
    with_presets(|mut world| {
        let id = add_square(&mut world, Body::dynamic().angle(0.7));
        run(&mut world, 1.0);
        let square = world.body(id).unwrap();
        assert_eq!(square.spin(), 0.0);
        assert_near(square.angle(), 0.7, 1e-6);
        assert_near(square.position().y, -9.81 / 2.0, 1e-4);
    });
}

#[test]
fn an_impact_keeps_both_momenta_and_adds_no_energy() {
    for mut dice in seeds(200) {
        let thrown = Body::dynamic()
            .at((-0.6, 1.0 + dice.between(-0.25, 0.25)))
            .angle(dice.angle());
        let thrown = thrown
            .velocity((dice.between(2.0, 30.0), 0.0))
            .spin(dice.between(-3.0, 3.0));
        let target = Body::dynamic()
            .at((0.0, 1.0))
            .angle(dice.angle())
            .mass(dice.between(0.3, 3.0));
        let material = Shape::square(SIDE)
            .friction(dice.between(0.0, 1.5))
            .restitution(dice.between(0.0, 1.0));
        with_presets(|mut world| {
            world.set_gravity(Vec2::ZERO).unwrap();
            add_square(&mut world, thrown);
            let target = world.add_body(target, &[material]).unwrap();
            let (momentum, angular, energy) = (
                world.momentum(),
                world.angular_momentum(),
                world.energy().total(),
            );
            while world.step(TICK).unwrap().impacts == 0 {}
            assert_ne!(world.body(target).unwrap().velocity(), Vec2::ZERO);
            assert!((world.momentum() - momentum).length() <= 1e-4 * momentum.length());
            assert_within_share(world.angular_momentum(), angular, 1e-4);
            assert!(world.energy().total() <= energy * (1.0 + 1e-6));
        });
    }
}

#[test]
fn corners_that_clip_each_other_bounce_without_loss() {
    for mut dice in seeds(1000) {
        let diamond = std::f32::consts::FRAC_PI_4;
        let [own, other] = [(); 2].map(|()| diamond + dice.between(-0.7, 0.7));
        let reach = |angle: f32| 0.5 * (angle.cos() + angle.sin());
        let place = (
            dice.between(-1.6, -1.5),
            reach(own) + reach(other) - dice.between(0.0, 0.01),
        );
        let passing = Body::dynamic()
            .at(place)
            .angle(own)
            .velocity((dice.between(1.0, 20.0), 0.0));
        with_presets(|mut world| {
            world.set_gravity(Vec2::ZERO).unwrap();
            change_settings(&mut world, |it| it.bounce_threshold = 0.0);
            let block = [Shape::square(1.0).friction(0.0).restitution(1.0)];
            world
                .add_body(Body::dynamic().angle(other), &block)
                .unwrap();
            world.add_body(passing, &block).unwrap();
            let energy = world.energy().total();
            run(&mut world, 2.0);
            assert_within_share(world.energy().total(), energy, 1e-4);
        });
    }
}

#[test]
fn boxes_that_meet_at_100_metres_a_second_bounce() {
    for start in [0.3, 1.0, 1.234, 2.5] {
        with_presets(|mut world| {
            world.set_gravity(Vec2::ZERO).unwrap();
            let [left, right] = [-1.0, 1.0].map(|side| {
                add_square(
                    &mut world,
                    Body::dynamic()
                        .at((side * start, 0.0))
                        .velocity((-100.0 * side, 0.0)),
                )
            });
            run(&mut world, 0.1);
            assert_near(world.body(left).unwrap().velocity().x, -25.0, 1e-3);
            assert_near(world.body(right).unwrap().velocity().x, 25.0, 1e-3);
        });
    }
}

#[test]
fn a_fast_or_spinning_box_stays_in_the_room() {
    for (trial, mut dice) in seeds(150).enumerate() {
        let (speed, spin) = [(100.0, 0.0), (3.0, 100.0), (100.0, -100.0)][trial % 3];
        let body = Body::dynamic()
            .at(Vec2::new(0.0, 2.1) + dice.vector(1.8))
            .angle(dice.angle());
        let body = body
            .velocity(Rotation::from_angle(dice.angle()).x_axis() * speed)
            .spin(spin);
        with_presets(|mut world| {
            add_room(&mut world);
            let id = add_square(&mut world, body);
            for _ in 0..90 {
                world.step(TICK).unwrap();
                assert!(is_in_room(world.body(id).unwrap()), "{body:?}");
                assert!(
                    world.deepest_overlap() < 0.015,
                    "{body:?}: {}",
                    world.deepest_overlap()
                );
            }
        });
    }
}

#[test]
fn a_near_miss_disturbs_neither_box() {
    let diamond = std::f32::consts::FRAC_PI_4;
    for mut dice in seeds(20) {
        let start = dice.between(-3.0, -1.0);
        for (own, other) in [
            (0.0, 0.0),
            (diamond, 0.0),
            (0.0, diamond),
            (diamond, diamond),
            (0.3, 1.1),
        ] {
            with_presets(|mut world| {
                world.set_gravity(Vec2::ZERO).unwrap();
                let reach = |angle: f32| SIDE / 2.0 * (angle.cos() + angle.sin());
                let still = add_square(&mut world, Body::dynamic().angle(other));
                run(&mut world, 1.0);
                let passing = Body::dynamic()
                    .at((start, reach(own) + reach(other) + 0.02))
                    .angle(own);
                let fast = add_square(&mut world, passing.velocity((50.0, 0.0)));
                run(&mut world, 0.2);
                let (still, fast) = (world.body(still).unwrap(), world.body(fast).unwrap());
                assert_eq!((fast.velocity(), fast.spin()), (Vec2::new(50.0, 0.0), 0.0));
                assert_eq!(
                    (still.position(), still.velocity()),
                    (Vec2::ZERO, Vec2::ZERO)
                );
                assert!(still.is_asleep());
            });
        }
    }
}

#[test]
fn a_small_fast_ball_stays_on_its_side_of_a_thin_wall() {
    for mut dice in seeds(30) {
        let ball = Body::dynamic().at((dice.between(-3.0, -0.2), 0.0));
        let ball = ball.velocity(Rotation::from_angle(dice.between(-1.0, 1.0)).x_axis() * 100.0);
        for wall in [
            Shape::rectangle(0.1, 400.0),
            Shape::segment((0.0, -200.0), (0.0, 200.0)),
        ] {
            with_presets(|mut world| {
                world.add_body(Body::fixed(), &[wall]).unwrap();
                let id = world.add_body(ball, &[Shape::circle(0.1)]).unwrap();
                for _ in 0..30 {
                    world.step(TICK).unwrap();
                    assert!(world.body(id).unwrap().position().x < -0.095);
                }
            });
        }
    }
}

#[test]
fn a_heavy_box_at_speed_presses_nothing_through_a_thin_wall() {
    for mut dice in seeds(20) {
        let (mass, speed) = (dice.between(1.0, 100.0), dice.between(5.0, 100.0));
        let angle = dice.between(-0.1, 0.1);
        with_presets(|mut world| {
            world.set_gravity(Vec2::ZERO).unwrap();
            world
                .add_body(
                    Body::fixed().at((0.05, 0.0)),
                    &[Shape::rectangle(0.1, 400.0)],
                )
                .unwrap();
            for place in 0..3 {
                add_square(
                    &mut world,
                    Body::dynamic().at((-0.25 - 0.4 * place as f32, 0.0)),
                );
            }
            let ram = Body::dynamic()
                .at((-3.0, 0.0))
                .angle(angle)
                .velocity((speed, 0.0));
            world
                .add_body(ram.mass(mass), &[Shape::square(SIDE)])
                .unwrap();
            run(&mut world, 1.0);
            assert!(
                dynamic_bodies(&world).all(|body| body.position().x < 0.0),
                "{mass} kg at {speed} m/s"
            );
        });
    }
}

/// The clearances at which a ball, dropped from 2 m, turns back down.
fn peaks(mut world: tumblebox::World<'_>, restitution: f32, rate: f32, count: usize) -> Vec<f32> {
    world.set_gravity((0.0, -10.0)).unwrap();
    add_floor(&mut world, |floor| floor);
    let ball = Shape::circle(0.5).restitution(restitution);
    let id = world
        .add_body(Body::dynamic().at((0.0, 2.5)), &[ball])
        .unwrap();
    let (mut peaks, mut was_rising) = (Vec::new(), false);
    for _ in 0..(40.0 * rate) as usize {
        world.step(1.0 / rate).unwrap();
        let ball = world.body(id).unwrap();
        let is_rising = ball.velocity().y > 0.0;
        if was_rising && !is_rising {
            peaks.push(ball.position().y - 0.5);
        }
        was_rising = is_rising;
    }
    peaks[..count].to_vec()
}

#[test]
fn an_elastic_ball_keeps_its_height() {
    for rate in [60.0, 120.0] {
        with_presets(|world| {
            for peak in peaks(world, 1.0, rate, 20) {
                assert_within_share(peak, 2.0, 0.005);
            }
        });
    }
}

#[test]
fn a_half_elastic_ball_rises_to_a_quarter() {
    for rate in [60.0, 120.0] {
        with_presets(|world| assert_within_share(peaks(world, 0.5, rate, 1)[0], 0.5, 0.02));
    }
}

#[test]
fn a_blow_passes_through_a_row_of_balls() {
    for (count, run_up) in [(5, 0.3), (5, 2.0), (30, 0.5)] {
        with_presets(|mut world| {
            world.set_gravity(Vec2::ZERO).unwrap();
            let ball = [Shape::circle(0.5).restitution(1.0)];
            for place in 0..count {
                world
                    .add_body(Body::dynamic().at((place as f32, 0.0)), &ball)
                    .unwrap();
            }
            let striker = Body::dynamic()
                .at((-1.0 - run_up, 0.0))
                .velocity((2.0, 0.0));
            world.add_body(striker, &ball).unwrap();
            run(&mut world, 1.5);
            for (place, ball) in world.bodies().enumerate() {
                assert_near(
                    ball.velocity().x,
                    if place == count - 1 { 2.0 } else { 0.0 },
                    0.02,
                );
            }
        });
    }
}

#[test]
fn a_plank_that_lands_on_one_end_does_not_swing_the_other_through_a_thin_floor() {
    with_presets(|mut world| {
        for mut dice in seeds(300) {
            world.clear();
            let floor = Shape::rectangle(200.0, 0.002);
            world.add_body(Body::fixed(), &[floor]).unwrap();
            let throw = Body::dynamic()
                .at((0.0, 0.6))
                .angle(dice.angle())
                .spin(dice.between(-15.0, 15.0))
                .velocity((dice.between(-5.0, 5.0), dice.between(-60.0, -10.0)));
            let plank = world
                .add_body(throw, &[Shape::rectangle(0.6, 0.016)])
                .unwrap();
            run(&mut world, 0.3);
            assert!(world.body(plank).unwrap().position().y > 0.0, "{throw:?}");
        }
    });
}
