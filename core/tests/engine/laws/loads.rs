//! A light link that bears a heavy load through a contact neither swallows its energy nor throws it.

use tumblebox::{Body, BodyId, Joint, Shape, Vec2, World};

use super::blows::ball;
use super::{G, Trial, add, add_ground, check_law, join, position, velocity};
use crate::readings::at_most;
use crate::rig::{change_settings, run};

/// A load for a link of 1 kg, in kg.
fn load(trial: &mut Trial) -> f32 {
    trial.dice.between(5.0, 30.0)
}

/// Adds a post, and a smooth upright plate of 1 kg at the origin.
fn add_plate(world: &mut World<'_>) -> (BodyId, BodyId) {
    let plate = Shape::rectangle(0.1, 0.5).friction(0.0);
    (
        add_ground(world),
        add(world, Body::dynamic().mass(1.0), plate),
    )
}

#[test]
fn a_car_on_light_wheels_coasts_on_after_a_drop() {
    check_law(10, |trial| {
        let (mass, Trial { world, dice, .. }) = (load(trial), trial);
        let road = Body::fixed().at((0.0, -0.8 - dice.between(0.01, 0.3)));
        add(world, road, Shape::rectangle(200.0, 1.0).friction(1.0));
        let speed = dice.between(1.0, 6.0);
        let moving = Body::dynamic().velocity((speed, 0.0));
        let car = add(
            world,
            moving.at((0.0, 0.3)).mass(mass),
            Shape::rectangle(2.0, 0.3),
        );
        for x in [-0.8, 0.8] {
            let wheel = moving.at((x, 0.0)).spin(-speed / 0.3).mass(1.0);
            let wheel = add(world, wheel, Shape::circle(0.3).friction(1.0));
            join(world, Joint::hinge(car, wheel, (x, 0.0)));
        }
        run(world, 10.0);
        let change = (velocity(world, car).x / speed - 1.0).abs();
        [at_most("the share of its speed lost", change, 0.03)]
    });
}

#[test]
fn a_sprung_plate_gives_a_ball_back_what_their_dead_blow_has_left() {
    check_law(20, |trial| {
        trial.remove_gravity();
        let (mass, Trial { world, dice, .. }) = (load(trial), trial);
        let (post, plate) = add_plate(world);
        let track = Joint::slider(post, plate, Vec2::ZERO, Vec2::X);
        join(
            world,
            track.stiffness(mass * dice.between(40.0, 1500.0), 0.0),
        );
        let speed = dice.between(2.0, 6.0);
        let ball = Body::dynamic().at((-0.5, 0.0)).velocity((speed, 0.0));
        let ball = add(world, ball.mass(mass), Shape::circle(0.1));
        run(world, 1.5);
        let error = (velocity(world, ball).x / speed + mass / (mass + 1.0)).abs();
        [at_most("the error as a share of its speed", error, 0.03)]
    });
}

#[test]
fn a_cocked_spring_gives_its_energy_to_the_ball_that_lies_on_it() {
    check_law(20, |trial| {
        trial.remove_gravity();
        let (mass, Trial { world, dice, .. }) = (load(trial), trial);
        let (post, plate) = add_plate(world);
        // The plate alone would ring at up to 100 Hz, which no sub-step can follow.
        let stiffness = (mass + 1.0) * dice.magnitude(300.0, 13e3);
        let spring = Joint::distance(post, plate, -Vec2::X, Vec2::ZERO).length(1.1);
        join(world, spring.stiffness(stiffness, 0.0));
        let ball = Body::dynamic().at((0.15, 0.0)).mass(mass);
        let ball = add(world, ball, Shape::circle(0.1));
        run(world, 0.5);
        let right = 0.1 * (stiffness / (mass + 1.0)).sqrt();
        let error = (velocity(world, ball).x / right - 1.0).abs();
        [at_most("the share by which its speed is off", error, 0.05)]
    });
}

#[test]
fn a_pogo_stick_loses_only_what_its_foot_does() {
    check_law(20, |trial| {
        let (mass, Trial { world, dice, .. }) = (load(trial), trial);
        let speed = dice.between(2.5, 5.5);
        add(
            world,
            Body::fixed().at((0.0, -0.55)),
            Shape::rectangle(10.0, 1.0),
        );
        let falling = Body::dynamic().velocity((0.0, -speed)).lock_rotation();
        let foot = add(
            world,
            falling.at((0.0, 0.01)).mass(1.0),
            Shape::circle(0.05),
        );
        let rider = add(world, falling.at(Vec2::Y).mass(mass), Shape::circle(0.1));
        let leg = Joint::slider(foot, rider, Vec2::Y, Vec2::Y);
        join(
            world,
            leg.stiffness(mass * dice.between(200.0, 1500.0), 0.0),
        );
        let before = world.energy();
        run(world, 0.35);
        let lost = (before.total() - world.energy().total()) / before.translational;
        let error = (lost - 1.0 / (mass + 1.0)).abs();
        [at_most("the error as a share of its energy", error, 0.05)]
    });
}

#[test]
fn a_spring_with_a_light_pan_sags_as_its_stiffness_says() {
    check_law(20, |trial| {
        let (mass, Trial { world, dice, .. }) = (trial.mass(), trial);
        let pan = add(world, Body::dynamic().mass(1.0), Shape::rectangle(2.0, 0.1));
        let (post, sag) = (add_ground(world), dice.magnitude(0.01, 0.2));
        let stiffness = (mass + 1.0) * G / sag;
        let damping = dice.between(0.4, 2.0) * (stiffness * (mass + 1.0)).sqrt();
        let track = Joint::slider(post, pan, Vec2::ZERO, Vec2::Y);
        join(world, track.stiffness(stiffness, damping));
        let weight = Body::dynamic().at((dice.between(-0.5, 0.5), 0.25));
        let weight = add(world, weight.mass(mass), Shape::square(0.4));
        if dice.pick(&[false, true]) {
            join(world, Joint::weld(pan, weight, Vec2::ZERO));
        }
        // It would fall asleep while it still creeps.
        change_settings(world, |it| it.sleep = false);
        run(world, 6.0);
        let error = (position(world, pan).y + sag).abs();
        [at_most(
            "the error of its sag in m",
            error,
            0.001 + 0.01 * sag,
        )]
    });
}

#[test]
fn a_plate_on_a_very_stiff_spring_is_a_wall_whether_it_sleeps_or_not() {
    check_law(10, |trial| {
        trial.remove_gravity();
        let (mass, Trial { world, dice, .. }) = (trial.mass(), trial);
        let ((post, plate), stiffness) = (add_plate(world), dice.magnitude(1e8, 1e12));
        let track = Joint::slider(post, plate, Vec2::ZERO, Vec2::X);
        let track = join(world, track.stiffness(stiffness, 0.0));
        run(world, dice.pick(&[0.1, 2.0]));
        let speed = dice.between(2.0, 10.0);
        let shot = Body::dynamic().at((-0.5, 0.0)).velocity((speed, 0.0));
        let shot = add(world, shot.mass(mass), ball(1.0));
        run(world, 0.3);
        assert_eq!(world.joint(track).unwrap().stiffness(), stiffness);
        assert_eq!(world.joint(track).unwrap().limits(), None);
        let error = (velocity(world, shot).x / speed + 1.0).abs();
        [at_most("the error as a share of its speed", error, 0.005)]
    });
}

#[test]
fn a_light_seesaw_turns_under_loose_loads_as_their_inertia_says() {
    check_law(20, |trial| {
        let (mass, Trial { world, dice, .. }) = (trial.mass(), trial);
        let plank = add(world, Body::dynamic().mass(1.0), Shape::rectangle(3.0, 0.1));
        let (post, share) = (add_ground(world), dice.between(0.3, 0.8));
        join(world, Joint::hinge(post, plank, Vec2::ZERO));
        let mut inertia = world.body(plank).unwrap().inertia();
        for (x, mass) in [(-1.0, mass), (1.0, mass * share)] {
            let place = Vec2::new(x, 0.15);
            let load = add(
                world,
                Body::dynamic().at(place).mass(mass),
                Shape::rectangle(0.5, 0.2),
            );
            inertia += world.body(load).unwrap().inertia() + mass * place.length_squared();
        }
        run(world, 0.1);
        let right = 0.1 * G * mass * (1.0 - share) / inertia;
        let error = (world.body(plank).unwrap().spin() / right - 1.0).abs();
        [at_most("the share by which its spin is off", error, 0.05)]
    });
}
