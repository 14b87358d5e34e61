//! Bodies that graze each other lose only what the geometry and the material take.

use std::f32::consts::PI;

use tumblebox::{Body, Joint, Shape, Vec2};

use super::{Trial, add, check_law, check_law_for, join, velocity};
use crate::readings::{Reading, at_most, highest};
use crate::rig::{SIDE, TICK, change_settings, run, toward};

#[test]
fn any_curved_lane_takes_only_what_its_corners_do() {
    check_law(20, |trial| {
        trial.remove_gravity();
        let Trial { world, dice, .. } = trial;
        let (bend, facets) = (dice.magnitude(0.15, 2.0), dice.count(24, 96));
        let (radius, speed) = (bend * dice.between(0.05, 0.2), dice.between(2.0, 20.0));
        let corner = PI / facets as f32;
        let mut points = vec![Vec2::new(bend, -2.0 * bend)];
        points.extend((0..=facets).map(|index| toward(corner * index as f32) * bend));
        points.push(Vec2::new(-bend, -2.0 * bend));
        add(world, Body::fixed(), Shape::chain(&points).friction(0.0));
        let ball = Body::dynamic()
            .at((bend - radius, -bend))
            .velocity((0.0, speed));
        let ball = add(world, ball, Shape::circle(radius).friction(0.0));
        // The way to the end of the bend is under 4.2 times its radius.
        run(world, 6.0 * bend / speed + TICK);
        // The straights meet the bend at half a corner each.
        let kept = corner.cos().powi(facets as i32 - 1) * (0.5 * corner).cos().powi(2);
        let error = (velocity(world, ball).y / (-kept * speed) - 1.0).abs();
        [at_most(
            "the share by which its speed is off",
            error,
            0.35 / 7.42,
        )]
    });
}

fn scrape(trial: &mut Trial) -> [Reading; 1] {
    trial.remove_gravity();
    // A heavy box that creeps would fall asleep, and drop its momentum.
    change_settings(&mut trial.world, |it| it.sleep = false);
    let masses = [trial.mass(), trial.mass()];
    let Trial { world, dice, .. } = trial;
    // Without restitution, they stay in touch after the impact.
    let square = Shape::square(SIDE).friction(dice.between(0.0, 1.5));
    let thrown = Body::dynamic()
        .at((-0.6, 1.0 + dice.between(-0.25, 0.25)))
        .velocity((dice.between(2.0, 30.0), 0.0))
        .spin(dice.between(-10.0, 10.0));
    for (body, mass) in [thrown, Body::dynamic().at(Vec2::Y)]
        .into_iter()
        .zip(masses)
    {
        add(world, body.angle(dice.angle()).mass(mass), square);
    }
    let before = world.angular_momentum();
    let [change] = highest(world, 0.5, |it| {
        [(it.angular_momentum() / before - 1.0).abs()]
    });
    [at_most(
        "the share of angular momentum changed",
        change,
        0.001,
    )]
}

#[test]
fn boxes_that_scrape_along_each_other_keep_their_angular_momentum() {
    check_law(100, scrape);
    check_law_for(&[3373], scrape);
}

/// Throws a spinning box at two bars that are joined. Many of its blows are too slow to bounce.
#[test]
fn a_box_that_scrapes_along_a_mechanism_keeps_the_angular_momentum() {
    check_law(40, |trial| {
        trial.remove_gravity();
        change_settings(&mut trial.world, |it| it.sleep = false);
        let masses = [trial.mass(), trial.mass(), trial.mass()];
        let Trial { world, dice, .. } = trial;
        let (friction, restitution) = (dice.between(0.2, 1.0), dice.pick(&[0.0, 0.3, 0.8]));
        let lined = |shape: Shape<'static>| shape.friction(friction).restitution(restitution);
        let [a, b] = [(-0.5, masses[0]), (0.5, masses[1])].map(|(x, mass)| {
            add(
                world,
                Body::dynamic().at((x, 0.0)).mass(mass),
                lined(Shape::rectangle(0.95, 0.15)),
            )
        });
        join(
            world,
            dice.pick(&[
                Joint::weld(a, b, Vec2::ZERO),
                Joint::hinge(a, b, Vec2::ZERO),
            ]),
        );
        let heading = Vec2::new(dice.between(-1.0, 1.0), -1.0);
        let thrown = Body::dynamic()
            .at(Vec2::X * dice.between(-0.9, 0.9) - heading * 0.5)
            .velocity(heading * dice.magnitude(0.5, 8.0))
            .spin(dice.between(-20.0, 20.0));
        let thrown = add(world, thrown.mass(masses[2]), lined(Shape::square(SIDE)));
        // A throw at the origin has next to none about it, so the arm counts as at least 1 m.
        let before = world.angular_momentum();
        let in_play = before
            .abs()
            .max(masses[2] * velocity(world, thrown).length());
        let [change] = highest(world, 2.0, |it| [(it.angular_momentum() - before).abs()]);
        [at_most(
            "the share of angular momentum changed",
            change / in_play,
            0.01,
        )]
    });
}
