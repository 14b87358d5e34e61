//! Desk toys and tools whose parts strike each other: each keeps what its physics says it must.

use std::f32::consts::{FRAC_PI_4, SQRT_2};

use tumblebox::{Body, Joint, Shape, Vec2};

use super::blows::keeps_its_energy;
use super::energy::gains_nothing;
use super::nets::Links;
use super::{Trial, add, add_bar, add_ground, check_law, check_law_for, join};
use crate::readings::{Reading, at_least, at_most, highest};
use crate::rig::{TICK, add_floor, run, toward};

fn elastic(shape: Shape<'_>) -> Shape<'_> {
    shape.restitution(1.0).friction(0.0)
}

fn swing_cradle(trial: &mut Trial) -> [Reading; 1] {
    let (post, speed) = (add_ground(&mut trial.world), trial.dice.between(2.0, 6.0));
    for index in 0..trial.dice.count(2, 5) {
        let place = Vec2::X * (0.401 * index as f32);
        let velocity = Vec2::X * if index == 0 { speed } else { 0.0 };
        let ball = Body::dynamic().at(place).mass(trial.mass());
        let world = &mut trial.world;
        let ball = add(world, ball.velocity(velocity), elastic(Shape::circle(0.2)));
        join(
            world,
            Joint::distance(post, ball, place + Vec2::Y * 2.0, place),
        );
    }
    keeps_its_energy(&mut trial.world, 3.0)
}

#[test]
fn a_cradle_of_unequal_balls_keeps_its_energy() {
    check_law(20, swing_cradle);
    // In these, light balls rattle between heavy ones until their impacts run out.
    check_law_for(
        &[112, 202, 254, 260, 362, 365, 412, 454, 3819],
        swing_cradle,
    );
}

#[test]
fn a_hammer_that_bounces_on_an_anvil_gains_nothing() {
    check_law(10, |trial| {
        let masses = [trial.mass(), trial.mass()];
        let Trial { world, dice, .. } = trial;
        add_floor(world, |floor| floor);
        let anvil = Body::dynamic().at((0.0, 0.25)).mass(masses[0]);
        add(world, anvil, Shape::square(0.5));
        let (post, pivot) = (add_ground(world), Vec2::new(-2.0, 0.6));
        let place = pivot + toward(dice.between(0.05, 0.5)) * 2.0;
        let head = Body::dynamic().at(place).mass(masses[1]);
        let head = add(world, head, elastic(Shape::circle(0.1)));
        join(world, Joint::hinge(post, head, pivot));
        gains_nothing(world, 10.0)
    });
}

#[test]
fn a_wheel_on_the_end_of_a_whipping_chain_keeps_its_spin() {
    check_law(10, |trial| {
        let (mass, Trial { world, dice, .. }) = (trial.mass(), trial);
        let (post, count, run) = (add_ground(world), dice.count(3, 12), dice.direction() * 0.2);
        let links = Links {
            mass: 1.0,
            thickness: 0.05,
        };
        let (_, last) = links.hinge(world, post, count, |index| run * index as f32);
        let (end, spin) = (run * count as f32, dice.between(-20.0, 20.0));
        let wheel = Body::dynamic().at(end).spin(spin).mass(mass);
        let wheel = add(world, wheel, Shape::circle(0.2).mask(0));
        join(world, Joint::hinge(last, wheel, end));
        let [change] = highest(world, 10.0, |it| {
            [(it.body(wheel).unwrap().spin() - spin).abs()]
        });
        [at_most("the change of its spin in rad/s", change, 0.05)]
    });
}

#[test]
fn a_bullet_spins_a_small_flap_on_a_heavy_stand() {
    check_law(10, |trial| {
        trial.remove_gravity();
        let (mass, Trial { world, dice, .. }) = (trial.heaviest, trial);
        let stand = add_bar(world, -Vec2::Y, Vec2::ZERO, mass);
        let flap = Body::dynamic().at(Vec2::Y * 0.1).mass(1.0);
        let flap = add(world, flap, Shape::rectangle(0.02, 0.2));
        join(world, Joint::hinge(stand, flap, Vec2::ZERO));
        let speed = dice.between(120.0, 200.0);
        let bullet = Body::dynamic().at((-0.9 * speed * TICK, 0.18)).mass(1.0);
        let bullet = add(world, bullet.velocity((speed, 0.0)), Shape::circle(0.02));
        run(world, TICK);
        let kept = world.body(bullet).unwrap().velocity().x / speed;
        [at_least("the share of its speed that it keeps", kept, 0.6)]
    });
}

/// A box keeps its angular momentum about the corner that it lands on (Housner, 1963).
#[test]
fn a_box_that_lands_on_a_corner_and_grips_turns_about_it() {
    check_law(20, |trial| {
        trial.remove_gravity();
        let Trial { world, dice, .. } = trial;
        add_floor(world, |floor| floor.friction(5.0));
        let (side, tilt, speed) = (0.5, dice.between(0.1, 0.5), dice.between(2.0, 5.0));
        let corner = toward(tilt + FRAC_PI_4) * (side / SQRT_2);
        let body = Body::dynamic()
            .at((0.0, corner.y + 0.99 * speed * TICK))
            .angle(tilt);
        let shape = Shape::square(side).friction(5.0);
        let body = add(world, body.velocity((0.0, -speed)), shape);
        run(world, TICK);
        // Its inertia about a corner is two thirds of its mass times its side squared.
        let right = -1.5 * speed * corner.x / (side * side);
        let error = (world.body(body).unwrap().spin() / right - 1.0).abs();
        [at_most("the share by which its spin is off", error, 0.005)]
    });
}
