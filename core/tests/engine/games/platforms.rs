//! A character among things that move.

use tumblebox::Joint;

use super::hero::{SKIN, add_ground, with_heroes};
use super::*;
use crate::rig::*;

fn add_platform(world: &mut World<'_>) -> BodyId {
    add(
        world,
        Body::kinematic(),
        Shape::rectangle(6.0, 0.2).offset((0.0, -0.1)),
    )
}

fn add_crate(world: &mut World<'_>, side: f32, mass: f32) -> BodyId {
    add_ground(world);
    add(
        world,
        Body::dynamic().at((1.5, 0.5 * side)).mass(mass),
        Shape::square(side),
    )
}

#[test]
fn it_rides_a_platform_that_darts_about() {
    with_heroes((1.0, 0.1), add_platform, |mut hero, platform| {
        let mut dice = Dice(1);
        for _ in 0..40 {
            hero.world
                .body_mut(platform)
                .unwrap()
                .set_velocity(dice.vector(12.0))
                .unwrap();
            assert_eq!(hero.walk(0.0, 0.1), 0);
            assert_near(
                (hero.feet() - position(&hero.world, platform) - Vec2::new(1.0, SKIN)).length(),
                0.0,
                0.002,
            );
        }
    });
}

#[test]
fn it_keeps_its_place_on_a_platform_that_tips() {
    with_heroes((2.0, 0.1), add_platform, |mut hero, platform| {
        for spin in [0.5, -0.5, -0.5, 0.5].repeat(3) {
            hero.world
                .body_mut(platform)
                .unwrap()
                .set_spin(spin)
                .unwrap();
            assert_eq!(hero.walk(0.0, 1.0), 0);
        }
        assert_near((hero.feet() - Vec2::new(2.0, SKIN)).length(), 0.0, 0.02);
    });
}

#[test]
fn it_leaves_a_platform_with_its_velocity() {
    with_heroes((0.0, 0.1), add_platform, |mut hero, platform| {
        hero.world
            .body_mut(platform)
            .unwrap()
            .set_velocity((3.0, 1.0))
            .unwrap();
        hero.walk(0.0, 0.5);
        hero.jump(5.0);
        hero.tick(0.0);
        assert_near(
            (hero.moved.velocity - Vec2::new(3.0, 6.0 - G * TICK)).length(),
            0.0,
            1e-3,
        );
    });
}

#[test]
fn a_conveyor_carries_it_up_to_a_wall() {
    with_heroes(
        (1.0, 0.1),
        |world| add_map(world, &["           #", ">>>>>>>>>>>>"]),
        |mut hero, _| {
            let start = hero.feet().x;
            hero.walk(0.0, 1.0);
            assert_near(hero.feet().x - start, 2.0, 0.002);
            hero.walk(-2.0, 1.0);
            assert_near(hero.feet().x - start, 2.0, 0.002);
            hero.walk(0.0, 2.0);
            assert!(hero.moved.wall.is_some() && hero.feet().x < 5.22);
        },
    );
}

#[test]
fn a_moving_wall_shoves_it_and_then_squeezes_it() {
    let build = |world: &mut World<'_>| {
        add_ground(world);
        add(
            world,
            Body::fixed().at((3.0, 1.0)),
            Shape::rectangle(0.02, 2.0),
        );
        add(
            world,
            Body::kinematic().at((-3.0, 1.0)).velocity((2.0, 0.0)),
            Shape::square(2.0),
        )
    };
    with_heroes((0.0, 0.1), build, |mut hero, ram| {
        hero.walk(0.0, 1.0);
        assert_near(
            hero.feet().x - position(&hero.world, ram).x,
            1.3 + SKIN,
            0.002,
        );
        assert!(!hero.moved.is_squeezed);
        hero.walk(0.0, 0.85);
        assert!(hero.moved.is_squeezed && hero.feet().x < 2.7);
    });
}

#[test]
fn it_pushes_a_light_crate_and_is_stopped_by_a_heavy_one() {
    with_heroes(
        (0.0, 0.1),
        |world| add_crate(world, 0.8, 30.0),
        |mut hero, light| {
            hero.walk(2.0, 3.0);
            assert_near(velocity(&hero.world, light).x, 2.0, 0.15);
            assert!(hero.feet().x > 5.0 && hero.world.body(light).unwrap().angle().abs() < 0.01);
            assert_eq!(hero.moved.wall.map(|it| it.body), Some(light));
        },
    );
    with_heroes(
        (0.0, 0.1),
        |world| add_crate(world, 0.8, 150.0),
        |mut hero, heavy| {
            hero.walk(2.0, 3.0);
            assert_near(position(&hero.world, heavy).x, 1.5, 0.002);
            assert_near(hero.feet().x, 0.8 - SKIN, 0.003);
            hero.character = hero.character.push_force(2000.0);
            hero.walk(2.0, 1.0);
            assert!(position(&hero.world, heavy).x > 2.5);
        },
    );
}

#[test]
fn it_crushes_no_crate_against_a_wall() {
    let build = |world: &mut World<'_>| {
        add(world, Body::fixed().at((4.0, 1.0)), Shape::square(2.0));
        add_crate(world, 0.8, 5.0)
    };
    with_heroes((0.0, 0.1), build, |mut hero, pushed| {
        hero.walk(6.0, 2.0);
        assert_near(position(&hero.world, pushed).x, 2.6, 0.003);
        assert_near(hero.feet().x, 1.9 - SKIN, 0.005);
    });
}

#[test]
fn it_steps_over_a_low_crate_and_leaves_that_where_it_was() {
    let build = |world: &mut World<'_>| {
        add_ground(world);
        add(
            world,
            Body::dynamic().at((2.0, 0.1)).mass(5.0),
            Shape::rectangle(2.0, 0.2),
        )
    };
    with_heroes((0.0, 0.1), build, |mut hero, pallet| {
        assert_eq!(hero.walk(3.0, 1.5), 0);
        assert!(hero.feet().x > 4.0);
        assert_near(position(&hero.world, pallet).x, 2.0, 0.01);
    });
}

#[test]
fn it_weighs_on_a_crate_that_then_sleeps() {
    with_heroes(
        (1.5, 1.5),
        |world| add_crate(world, 0.8, 30.0),
        |mut hero, under| {
            assert_eq!(hero.walk(0.0, 3.0), 0);
            let under = hero.world.body(under).unwrap();
            assert!(under.is_asleep());
            assert_within_share(under.contacts().map(|it| it.force.y).sum(), 100.0 * G, 0.01);
        },
    );
}

#[test]
fn it_tips_a_see_saw_only_against_a_lighter_load() {
    for (load, tips) in [(50.0, true), (100.0, false)] {
        let build = |world: &mut World<'_>| {
            let post = world.add_body(Body::fixed(), &[]).unwrap();
            let plank = add(
                world,
                Body::dynamic().mass(10.0),
                Shape::rectangle(5.0, 0.1),
            );
            add(
                world,
                Body::dynamic().at((-2.0, 0.3)).mass(load),
                Shape::square(0.5),
            );
            world
                .add_joint(Joint::hinge(post, plank, Vec2::ZERO).limits(-0.25, 0.0))
                .unwrap()
        };
        with_heroes((2.0, 0.1), build, |mut hero, hinge| {
            assert_eq!(hero.walk(0.0, 4.0), 0);
            assert_near(
                hero.world.joint(hinge).unwrap().angle(),
                if tips { -0.25 } else { 0.0 },
                0.01,
            );
        });
    }
}

#[test]
fn a_ball_bounces_off_it() {
    with_heroes((0.0, 0.1), add_ground, |mut hero, _| {
        let (start, ball) = (
            hero.feet(),
            Body::dynamic()
                .at((2.0, 0.6))
                .velocity((-8.0, 0.0))
                .gravity_scale(0.0),
        );
        let ball = add(&mut hero.world, ball, Shape::circle(0.1).restitution(1.0));
        hero.walk(0.0, 0.5);
        assert_near(velocity(&hero.world, ball).x, 8.0, 0.01);
        assert_eq!(hero.feet(), start);
    });
}
