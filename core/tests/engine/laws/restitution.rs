//! Restitution is the material's, whatever the struck body is joined to or rests on: known cases.

use std::f32::consts::PI;

use tumblebox::{Body, EventKind, Joint, Shape, Vec2};

use super::{add, add_ground, join, on_earth, position, velocity, weightless};
use crate::readings::{at_most, check_cases, highest};
use crate::rig::{TICK, add_floor, assert_near, run, toward};

#[test]
fn an_elastic_ball_rebounds_from_a_plank_at_its_hinge() {
    let mut world = weightless();
    let post = add_ground(&mut world);
    let plank = add(
        &mut world,
        Body::dynamic().mass(1.0),
        Shape::rectangle(0.1, 2.0),
    );
    join(&mut world, Joint::hinge(post, plank, Vec2::ZERO));
    let ball = Body::dynamic().at((-1.0, 0.0)).velocity((5.0, 0.0));
    let ball = add(
        &mut world,
        ball.mass(1.0),
        Shape::circle(0.1).restitution(1.0),
    );
    run(&mut world, 0.5);
    assert_near(velocity(&world, ball).x, -5.0, 0.05);
}

#[test]
fn a_pinball_rebounds_from_a_light_flipper_on_its_stop() {
    let mut world = weightless();
    let post = add_ground(&mut world);
    let blade = Shape::capsule(Vec2::ZERO, (0.07, 0.0), 0.01);
    let flipper = add(&mut world, Body::dynamic().mass(0.01), blade);
    let hinge = Joint::hinge(post, flipper, Vec2::ZERO).limits(0.0, 1.0);
    join(&mut world, hinge.motor(-20.0, 10.0));
    let ball = Body::dynamic().at((0.05, 0.5)).velocity((0.0, -8.0));
    let ball = add(
        &mut world,
        ball.mass(0.08),
        Shape::circle(0.0135).restitution(0.8),
    );
    run(&mut world, 0.25);
    assert_near(velocity(&world, ball).y, 6.4, 0.3);
}

#[test]
fn two_welded_balls_bounce_as_one() {
    let mut world = on_earth();
    add_floor(&mut world, |floor| floor);
    let ball = Shape::circle(0.1).restitution(1.0).friction(0.0);
    let [lower, upper] = [1.1, 1.4].map(|y| add(&mut world, Body::dynamic().at((0.0, y)), ball));
    join(&mut world, Joint::weld(lower, upper, (0.0, 1.25)));
    run(&mut world, 0.5);
    let [height] = highest(&mut world, 0.8, |world| [position(world, lower).y]);
    assert_near(height, 1.1, 0.03);
}

#[test]
fn a_dead_blow_on_a_stack_does_not_rebound() {
    let blows = [(2_u8, 1.0, 3.0), (3, 5.0, 3.0), (8, 20.0, 8.0)];
    check_cases(blows.map(|(boxes, mass, speed)| {
        let mut world = on_earth();
        add_floor(&mut world, |floor| floor);
        for y in (0..boxes).map(|index| 0.25 + 0.5 * f32::from(index)) {
            add(
                &mut world,
                Body::dynamic().at((0.0, y)).mass(1.0),
                Shape::square(0.5),
            );
        }
        run(&mut world, 2.0);
        let weight = Body::dynamic().at((0.0, 0.27 + 0.5 * f32::from(boxes)));
        let weight = weight.mass(mass).velocity((0.0, -speed));
        let weight = add(&mut world, weight, Shape::square(0.5));
        let [rebound] = highest(&mut world, 1.5, |world| [velocity(world, weight).y]);
        (
            format!("{mass} kg on {boxes} boxes"),
            [at_most("the rebound in m/s", rebound.abs(), 0.1 * speed)],
        )
    }));
}

#[test]
fn a_curved_lane_takes_only_what_its_corners_do() {
    let mut world = weightless();
    let mut points = vec![Vec2::new(0.25, -0.5)];
    points.extend((0..=64_u8).map(|index| toward(PI * f32::from(index) / 64.0) * 0.25));
    points.push(Vec2::new(-0.25, -2.0));
    add(
        &mut world,
        Body::fixed(),
        Shape::chain(&points).friction(0.0),
    );
    let ball = Body::dynamic().at((0.2365, -0.3)).velocity((0.0, 8.0));
    let ball = add(&mut world, ball, Shape::circle(0.0135).friction(0.0));
    run(&mut world, 0.3);
    // Each of the 64 corners turns the ball by π/64, and takes the speed across the next facet.
    assert_near(velocity(&world, ball).length(), 7.42, 0.35);
}

/// A game breaks things by this figure.
#[test]
fn hits_add_up_to_the_blow() {
    let mut world = weightless();
    add_floor(&mut world, |floor| floor);
    add(
        &mut world,
        Body::dynamic().at((0.0, 0.25)).mass(1.0),
        Shape::square(0.5),
    );
    let weight = Body::dynamic().at((0.0, 2.0)).velocity((0.0, -10.0));
    add(&mut world, weight.mass(20.0), Shape::square(0.5).events());
    let mut events = Vec::new();
    for _ in 0..30 {
        world.step_with_events(TICK, |it| events.push(it)).unwrap();
    }
    let hits = events.iter().filter(|it| it.kind == EventKind::Hit);
    // The floor stops 20 kg at 10 m/s.
    assert_near(hits.map(|it| it.impulse).sum(), 200.0, 20.0);
}
