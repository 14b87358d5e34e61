//! A pendulum on a rope, or whose joints form a loop, keeps its swing within 2 % for ten minutes, however small it is.

use std::f32::consts::FRAC_PI_2;

use tumblebox::{Body, BodyId, Joint, Shape, Vec2};

use super::{Trial, add, add_bar, add_ground, check_law, check_law_for, join};
use crate::readings::{Reading, at_most, highest};
use crate::rig::{run, toward};

/// Hangs a pendulum from a post at the origin, along `arm`. Returns its lowest bar.
type Build = fn(&mut Trial, BodyId, Vec2) -> BodyId;

fn keeps_its_swing(trial: &mut Trial, build: Build) -> [Reading; 1] {
    let from_plumb = trial.dice.magnitude(0.02, 1.4);
    let arm = toward(from_plumb - FRAC_PI_2) * trial.dice.between(0.3, 3.0);
    let post = add_ground(&mut trial.world);
    let seat = build(trial, post, arm);
    let world = &mut trial.world;
    let start = world.body(seat).unwrap().position().x;
    run(world, 580.0);
    let [out] = highest(world, 20.0, |it| [it.body(seat).unwrap().position().x]);
    let change = ((out - start) / arm.x).abs();
    [at_most(
        "the share of the swing gained or lost",
        change,
        0.02,
    )]
}

/// Adds a level seat at the end of `arm`. Returns it, and the places that it is to hang from.
fn add_seat(trial: &mut Trial, arm: Vec2) -> (BodyId, [Vec2; 2]) {
    let (width, mass) = (Vec2::X * trial.dice.between(0.3, 2.0), trial.mass());
    let seat = add_bar(&mut trial.world, arm, arm + width, mass);
    (seat, [Vec2::ZERO, width])
}

#[test]
fn a_bob_on_a_rope_keeps_its_swing() {
    check_law(2, |trial| {
        keeps_its_swing(trial, |trial, post, arm| {
            let (bob, world) = (Body::dynamic().at(arm).mass(trial.mass()), &mut trial.world);
            let bob = add(world, bob, Shape::circle(0.02));
            join(world, Joint::rope(post, bob, Vec2::ZERO, arm));
            bob
        })
    });
}

#[test]
fn a_seat_on_two_bars_keeps_its_swing() {
    check_law(2, |trial| {
        keeps_its_swing(trial, |trial, post, arm| {
            let (seat, tops) = add_seat(trial, arm);
            for top in tops {
                let (mass, world) = (trial.mass(), &mut trial.world);
                let bar = add_bar(world, top, top + arm, mass);
                join(world, Joint::hinge(post, bar, top));
                join(world, Joint::hinge(bar, seat, top + arm));
            }
            seat
        })
    });
}

#[test]
fn a_seat_on_two_rods_or_ropes_keeps_its_swing() {
    check_law(2, |trial| {
        keeps_its_swing(trial, |trial, post, arm| {
            let (seat, tops) = add_seat(trial, arm);
            for top in tops {
                let lines = [Joint::distance, Joint::rope].map(|it| it(post, seat, top, top + arm));
                join(&mut trial.world, trial.dice.pick(&lines));
            }
            seat
        })
    });
}

fn add_triangle(trial: &mut Trial, post: BodyId, arm: Vec2) -> BodyId {
    let corners = [Vec2::ZERO, arm + arm.perp() * 0.3, arm - arm.perp() * 0.3];
    let (masses, world) = ([trial.mass(), trial.mass()], &mut trial.world);
    let next = |side: usize| (side + 1) % 3;
    let bars =
        [0, 1, 2].map(|side| add_bar(world, corners[side], corners[next(side)], masses[side % 2]));
    join(world, Joint::hinge(post, bars[0], Vec2::ZERO));
    for side in 0..3 {
        let corner = corners[next(side)];
        join(world, Joint::hinge(bars[side], bars[next(side)], corner));
    }
    bars[1]
}

#[test]
fn a_hinged_triangle_keeps_its_swing() {
    check_law(2, |trial| keeps_its_swing(trial, add_triangle));
    // This one swings by under 3 mm of height, so the least creep of a joint shows.
    check_law_for(&[62], |trial| keeps_its_swing(trial, add_triangle));
}

#[test]
fn a_loose_crate_on_a_light_seat_keeps_its_swing() {
    check_law(1, |trial| {
        let (mass, Trial { world, dice, .. }) = (trial.mass(), trial);
        let arm = toward(dice.between(0.15, 0.4) - FRAC_PI_2) * 2.0;
        let seat = Body::dynamic().at(arm).mass(1.0);
        let seat = add(world, seat, Shape::rectangle(1.0, 0.1).friction(1.0));
        let post = add_ground(world);
        for top in [-0.5, 0.5].map(|x| Vec2::X * x) {
            join(world, Joint::distance(post, seat, top, top + arm));
        }
        let load = Body::dynamic().at(arm + Vec2::Y * 0.15).mass(mass);
        add(world, load, Shape::rectangle(0.6, 0.2).friction(1.0));
        run(world, 120.0);
        let [out] = highest(world, 4.0, |it| [it.body(seat).unwrap().position().x]);
        [at_most(
            "the share of the swing gained or lost",
            (out / arm.x - 1.0).abs(),
            0.02,
        )]
    });
}
