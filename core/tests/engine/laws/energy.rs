//! A world that nothing drives never gains over 2 % of the energy in play.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use tumblebox::limits::MAX_FORCE;
use tumblebox::{Body, Joint, Shape, Vec2, World};

use super::mechanism::{LOSSLESS, Link, Mechanism, RIGID, SPRUNG};
use super::{G, Trial, add, add_ground, check_law, check_law_for, join, on_earth, total_mass};
use crate::readings::{Reading, at_most, highest};
use crate::rig::{SIDE, add_room, assert_near, change_settings, toward};

/// Runs for `seconds`. The energy in play is that of the motion at the start, and the most that
/// gravity has released since. For a world that hardly moves it is that of a fall of 5 cm, of which
/// 2 % is a millimetre of height.
pub fn gains_nothing(world: &mut World<'_>, seconds: f32) -> [Reading; 1] {
    let start = world.energy();
    let [gain, released] = highest(world, seconds, |world| {
        let now = world.energy();
        [now.total() - start.total(), start.potential - now.potential]
    });
    let least = 0.05 * world.gravity().length() * total_mass(world);
    let in_play = start.translational + start.rotational + released.max(least);
    [at_most("the share of energy gained", gain / in_play, 0.02)]
}

#[test]
fn an_untouched_windmill_stays_still() {
    let mut world = on_earth();
    let post = add_ground(&mut world);
    let hub = add(&mut world, Body::dynamic(), Shape::circle(0.5));
    join(&mut world, Joint::hinge(post, hub, Vec2::ZERO));
    for angle in [0.0, FRAC_PI_2, PI, -FRAC_PI_2] {
        let blade = Body::dynamic().at(toward(angle) * 2.5).angle(angle);
        let blade = add(&mut world, blade, Shape::rectangle(4.0, 0.5).mask(0));
        join(&mut world, Joint::weld(hub, blade, toward(angle) * 0.5));
    }
    let [most] = highest(&mut world, 10.0, |world| [world.energy().total()]);
    assert_near(most, 0.0, 0.1);
}

#[test]
fn a_beam_on_stiff_springs_gains_nothing() {
    let mut world = on_earth();
    let mut last = add_ground(&mut world);
    for x in [0.0, 1.0, 2.0] {
        let link = Body::dynamic().at((x + 0.5, 0.0)).mass(1.0);
        let link = add(&mut world, link, Shape::rectangle(1.0, 0.2));
        join(
            &mut world,
            Joint::weld(last, link, (x, 0.0)).spring(60.0, 0.7),
        );
        last = link;
    }
    let [most] = highest(&mut world, 10.0, |world| [world.energy().total()]);
    assert!(most < 0.1, "it gained {most} J");
}

#[test]
fn a_welded_pendulum_keeps_its_swing_for_ten_minutes() {
    let mut world = on_earth();
    let post = add_ground(&mut world);
    let [upper, lower] = [(0.25, 1.0), (0.75, 5.0)].map(|(x, mass)| {
        let bar = Body::dynamic().at((x, 0.0)).mass(mass);
        add(&mut world, bar, Shape::rectangle(0.45, 0.08))
    });
    join(&mut world, Joint::hinge(post, upper, Vec2::ZERO));
    join(&mut world, Joint::weld(upper, lower, (0.5, 0.0)));
    let [drift] = highest(&mut world, 600.0, |world| [world.energy().total().abs()]);
    // The swing holds 39 J.
    assert_near(drift, 0.0, 0.8);
}

#[test]
fn any_pendulum_keeps_its_swing_for_ten_minutes() {
    check_law(3, |trial| {
        // The seeds take turns at no weld, one and two.
        let welds = trial.dice.0 as usize % 3;
        let from_plumb = trial.dice.between(0.3, 2.0);
        let mut pendulum = Mechanism::post(trial);
        for &link in &[Link::Hinge, Link::Weld, Link::Weld][..=welds] {
            let run = toward(from_plumb - FRAC_PI_2) * trial.dice.between(0.3, 1.0);
            let mass = trial.mass();
            pendulum.grow(trial, pendulum.last(), link, run, mass);
        }
        let world = &mut trial.world;
        let start = world.energy().total();
        let moment: f32 = world
            .bodies()
            .map(|it| it.mass() * it.position().length())
            .sum();
        let swing = G * moment * (1.0 - from_plumb.cos());
        let [drift] = highest(world, 600.0, |it| [(it.energy().total() - start).abs()]);
        [at_most(
            "the share of the swing gained or lost",
            drift / swing,
            0.02,
        )]
    });
}

#[test]
fn a_balanced_wheel_of_welded_spokes_gains_nothing() {
    check_law(10, |trial| {
        let mut wheel = Mechanism::hub(trial);
        let ((hub, axle), post) = (wheel.last(), add_ground(&mut trial.world));
        join(&mut trial.world, Joint::hinge(post, hub, axle));
        let (spokes, length) = (trial.dice.count(2, 6), trial.dice.between(0.5, 4.0));
        let mass = trial.mass();
        for spoke in 0..spokes {
            let outward = toward(TAU * spoke as f32 / spokes as f32);
            wheel.grow(
                trial,
                (hub, outward * 0.2),
                Link::Weld,
                outward * length,
                mass,
            );
        }
        gains_nothing(&mut trial.world, 10.0)
    });
}

#[test]
fn trees_of_rigid_joints_and_limits_gain_nothing() {
    check_law(20, |trial| {
        Mechanism::post(trial).with_tree(trial, RIGID);
        gains_nothing(&mut trial.world, 10.0)
    });
}

fn swing_rigid_loops(trial: &mut Trial) -> [Reading; 1] {
    Mechanism::post(trial)
        .with_tree(trial, RIGID)
        .with_loops(trial, RIGID);
    gains_nothing(&mut trial.world, 10.0)
}

#[test]
fn loops_of_rigid_joints_and_limits_gain_nothing() {
    check_law(15, swing_rigid_loops);
    // These sink into a dead point, stretch, and spring back.
    check_law_for(&[218, 346], swing_rigid_loops);
}

fn swing_sprung_tree(trial: &mut Trial) -> [Reading; 1] {
    Mechanism::post(trial).with_tree(trial, SPRUNG);
    gains_nothing(&mut trial.world, 10.0)
}

#[test]
fn trees_on_springs_of_any_stiffness_gain_nothing() {
    check_law(20, swing_sprung_tree);
    check_law_for(&[560, 2108], swing_sprung_tree);
}

fn swing_sprung_loops(trial: &mut Trial) -> [Reading; 1] {
    Mechanism::post(trial)
        .with_tree(trial, SPRUNG)
        .with_loops(trial, SPRUNG);
    gains_nothing(&mut trial.world, 10.0)
}

#[test]
fn loops_on_springs_of_any_stiffness_gain_nothing() {
    check_law(15, swing_sprung_loops);
    check_law_for(&[519, 1695, 1920], swing_sprung_loops);
}

fn hang_from_pointer(trial: &mut Trial) -> [Reading; 1] {
    let (bar, tip) = Mechanism::hub(trial).with_tree(trial, RIGID).last();
    // A drag that slips would be credited with energy that its spring never held.
    join(&mut trial.world, Joint::drag(bar, tip).max_force(MAX_FORCE));
    gains_nothing(&mut trial.world, 10.0)
}

#[test]
fn a_tree_that_hangs_from_a_still_pointer_gains_nothing() {
    check_law(10, hang_from_pointer);
    check_law_for(&[202], hang_from_pointer);
}

#[test]
fn a_mechanism_that_tumbles_in_space_gains_nothing() {
    check_law(15, |trial| {
        trial.remove_gravity();
        let mechanism = Mechanism::hub(trial)
            .with_tree(trial, LOSSLESS)
            .with_loops(trial, RIGID);
        // Turning as one body, it starts with no joint strained.
        let spin = trial.dice.between(1.0, 8.0);
        for (id, _) in mechanism.tips {
            let arm = trial.world.body(id).unwrap().center_of_mass();
            let mut body = trial.world.body_mut(id).unwrap();
            body.set_velocity(arm.perp() * spin).unwrap();
            body.set_spin(spin).unwrap();
        }
        gains_nothing(&mut trial.world, 10.0)
    });
}

#[test]
fn a_mechanism_that_falls_on_the_floor_gains_nothing() {
    check_law(15, |trial| {
        let links = trial.dice.pick(&[RIGID, SPRUNG]);
        Mechanism::hub(trial).with_tree(trial, links);
        let Trial { world, dice, .. } = trial;
        let lowest = world
            .shapes()
            .map(|it| it.bounds().min.y)
            .fold(0.0, f32::min);
        let floor = Body::fixed().at((0.0, lowest - 0.5 - dice.between(0.1, 2.0)));
        let slab = Shape::rectangle(200.0, 1.0).friction(dice.between(0.0, 1.0));
        add(world, floor, slab.restitution(dice.pick(&[0.0, 0.5, 1.0])));
        gains_nothing(world, 5.0)
    });
}

#[test]
fn loose_bodies_that_bounce_in_a_room_gain_nothing() {
    check_law(8, |trial| {
        add_room(&mut trial.world);
        let friction = trial.dice.pick(&[0.0, 0.6]);
        for index in 0..8_u8 {
            let place = (f32::from(index % 4) - 1.5, f32::from(index / 4) + 1.0);
            let body = Body::dynamic().at(place).mass(trial.mass());
            let body = body
                .angle(trial.dice.angle())
                .velocity(trial.dice.vector(3.0));
            let shape = trial.dice.pick(&[Shape::square(SIDE), Shape::circle(0.2)]);
            add(
                &mut trial.world,
                body,
                shape.friction(friction).restitution(1.0),
            );
        }
        gains_nothing(&mut trial.world, 10.0)
    });
}

#[test]
fn a_chaotic_mechanism_gains_nothing_in_five_minutes() {
    check_law(2, |trial| {
        change_settings(&mut trial.world, |it| it.sleep = false);
        Mechanism::post(trial).with_tree(trial, &[Link::Hinge, Link::Weld, Link::Rod]);
        gains_nothing(&mut trial.world, 300.0)
    });
}
