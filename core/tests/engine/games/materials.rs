//! Conveyors, rolling resistance, bumpers and mixing rules.

use tumblebox::{Joint, Mix};

use super::*;
use crate::rig::*;

#[test]
fn a_conveyor_speeds_a_box_up_by_friction_in_any_buffer() {
    with_presets(|mut built| {
        let belt = add_floor(&mut built, |it| it.surface_speed(-3.0));
        let parcel = add(
            &mut built,
            Body::dynamic().at((0.0, 0.1)),
            Shape::rectangle(0.6, 0.2),
        );
        for spare in [0, 40, 4000] {
            let mut world = cramped(&built, spare);
            run(&mut world, 0.25);
            assert_within_share(velocity(&world, parcel).x, -0.25 * 0.6 * G, 0.02);
            run(&mut world, 2.0);
            assert_near(velocity(&world, parcel).x, -3.0, 1e-3);

            world
                .shape_mut(shape_of(&world, belt))
                .unwrap()
                .set_material(Material::new())
                .unwrap();
            run(&mut world, 1.0);
            assert_near(velocity(&world, parcel).x, 0.0, 1e-3);
        }
    });
}

#[test]
fn a_conveyor_drags_at_what_bounces_on_it_and_carries_a_mechanism() {
    let mut world = earth();
    add_floor(&mut world, |it| it.surface_speed(2.0));
    let ball = add(
        &mut world,
        Body::dynamic().at((-9.0, 1.2)).lock_rotation(),
        Shape::circle(0.2).restitution(0.8),
    );
    let [left, right] = [0.0, 1.0].map(|x| {
        add(
            &mut world,
            Body::dynamic().at((x, 0.1)),
            Shape::rectangle(0.8, 0.2),
        )
    });
    world
        .add_joint(Joint::hinge(left, right, (0.5, 0.1)))
        .unwrap();
    run(&mut world, 0.7);
    for body in [ball, left, right] {
        assert_near(velocity(&world, body).x, 2.0, 0.02);
    }
}

#[test]
fn a_tracked_vehicle_drives_itself() {
    let mut world = earth();
    add_floor(&mut world, |it| it);
    let tank = add(
        &mut world,
        Body::dynamic().at((0.0, 0.2)),
        Shape::rectangle(2.0, 0.4).surface_speed(1.0),
    );
    run(&mut world, 1.0);
    assert_near(velocity(&world, tank).x, 1.0, 1e-3);
}

#[test]
fn rolling_resistance_stops_a_disc_where_it_should() {
    for resistance in [0.02, 0.1] {
        with_presets(|mut world| {
            add_floor(&mut world, |it| it);
            let disc = Body::dynamic()
                .at((0.0, 0.2))
                .velocity((1.0, 0.0))
                .spin(-5.0);
            let disc = add(
                &mut world,
                disc,
                Shape::circle(0.2).rolling_resistance(resistance),
            );
            assert_eq!(run(&mut world, 10.0).awake, 0);
            let slowing = resistance * G / 1.5;
            assert_within_share(position(&world, disc).x, 0.5 / slowing, 0.01);
        });
    }
}

#[test]
fn a_disc_stays_on_a_slope_that_is_gentler_than_its_resistance() {
    for (angle, stays) in [(0.08_f32, true), (0.12, false)] {
        with_presets(|mut world| {
            add(
                &mut world,
                Body::fixed().angle(-angle),
                Shape::rectangle(40.0, 1.0).rolling_resistance(0.1),
            );
            let disc = add(
                &mut world,
                Body::dynamic().at(toward(-angle).perp() * 0.7),
                Shape::circle(0.2),
            );
            run(&mut world, 3.0);
            let expected = 3.0 * G * (angle.sin() - 0.1 * angle.cos()) / 1.5;
            assert_near(
                velocity(&world, disc).length(),
                if stays { 0.0 } else { expected },
                0.01,
            );
        });
    }
}

/// The speed at which a ball leaves a wall that it meets at 4 m/s, and at an angle.
fn rebound(ball: Shape<'_>, wall: Shape<'_>) -> f32 {
    let mut world = earth();
    world.set_gravity(Vec2::ZERO).unwrap();
    add(&mut world, Body::fixed(), wall);
    let ball = add(
        &mut world,
        Body::dynamic().at((0.0, 1.0)).velocity((1.0, -4.0)),
        ball,
    );
    run(&mut world, 0.5);
    velocity(&world, ball).y
}

#[test]
fn a_bumper_adds_energy() {
    assert_near(
        rebound(Shape::circle(0.1), Shape::square(1.0).restitution(1.5)),
        6.0,
        1e-3,
    );
}

#[test]
fn a_ball_between_two_bumpers_is_held_to_the_range_and_stays_between_them() {
    let mut world = earth();
    add_walls(&mut world, Vec2::ZERO, Vec2::new(2.0, 2.0), |it| {
        it.restitution(2.0)
    });
    let ball = add(
        &mut world,
        Body::dynamic().velocity((3.0, 2.0)),
        Shape::circle(0.1),
    );
    run(&mut world, 5.0);
    assert!(position(&world, ball).length() < 1.3 && velocity(&world, ball).is_finite());
}

#[test]
fn a_shape_can_choose_how_materials_mix() {
    let (ball, cushion) = (
        Shape::circle(0.1).restitution(0.95),
        Shape::square(1.0).restitution(0.7),
    );
    assert_near(rebound(ball, cushion), 4.0 * 0.95, 1e-3);
    for (rule, mixed) in [
        (Mix::Min, 0.7),
        (Mix::Average, 0.825),
        (Mix::Product, 0.665),
        (Mix::GeometricMean, 0.665_f32.sqrt()),
        (Mix::Max, 0.95),
    ] {
        assert_near(
            rebound(ball, cushion.restitution_mix(rule)),
            4.0 * mixed,
            1e-3,
        );
        assert_near(
            rebound(
                ball.restitution_mix(rule),
                cushion.restitution_mix(Mix::Average),
            ),
            4.0 * mixed,
            1e-3,
        );
    }

    let mut world = earth();
    add_floor(&mut world, |it| it.friction(0.1).friction_mix(Mix::Min));
    let block = add(
        &mut world,
        Body::dynamic().at((0.0, 0.2)).velocity((5.0, 0.0)),
        Shape::square(0.4),
    );
    run(&mut world, 1.0);
    assert_near(velocity(&world, block).x, 5.0 - 0.1 * G, 0.01);
}

#[test]
fn only_a_shape_that_has_extras_pays_for_them() {
    let mut built = earth();
    let floor = add_floor(&mut built, |it| it);
    let (shape, belt) = (shape_of(&built, floor), Material::new().surface_speed(1.0));
    let refusal = cramped(&built, 0)
        .shape_mut(shape)
        .unwrap()
        .set_material(belt);
    assert_eq!(refusal, Err(tumblebox::Error::OutOfMemory { missing: 16 }));

    let mut world = cramped(&built, 16);
    world.shape_mut(shape).unwrap().set_material(belt).unwrap();
    world.shape_mut(shape).unwrap().set_tag(7).unwrap();
    assert_eq!(
        (
            world.shape(shape).unwrap().material(),
            world.shape(shape).unwrap().tag()
        ),
        (belt, 7)
    );
}
