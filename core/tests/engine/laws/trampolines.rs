//! A chain between two posts throws a ball back as its material says.

use tumblebox::{Body, BodyId, Joint, Shape, Vec2, World};

use super::blows::keeps_its_energy;
use super::nets::{HALF_SPAN, Links, sagging};
use super::{G, Trial, add, add_ground, check_law, check_law_for, join, position, velocity};
use crate::readings::{Reading, at_least, at_most, highest};
use crate::rig::{TICK, run};

const RADIUS: f32 = 0.16;
const PLANKS: Links = Links {
    mass: 1.0,
    thickness: 0.06,
};

/// Hangs 2 to 20 links of 1 kg between two posts at y = 0.
fn add_chain(trial: &mut Trial, sag: f32) {
    let Trial { world, dice, .. } = trial;
    let (ground, count) = (add_ground(world), dice.count(2, 20));
    let pin = sagging(count, sag);
    let (_, last) = PLANKS.hinge(world, ground, count, &pin);
    join(world, Joint::hinge(last, ground, pin(count)));
}

/// Adds a ball without friction above the chain, which falls at `speed`.
fn add_ball(trial: &mut Trial, speed: f32, restitution: f32) -> BodyId {
    let place = (trial.dice.between(-2.0, 2.0), 0.5);
    let ball = Body::dynamic().at(place).mass(trial.mass());
    let shape = Shape::circle(RADIUS).restitution(restitution).friction(0.0);
    add(&mut trial.world, ball.velocity((0.0, -speed)), shape)
}

/// Steps to the end of the tick in which the ball turns round.
fn step_to_bounce(world: &mut World<'_>, ball: BodyId) {
    for _ in 0..60 {
        if velocity(world, ball).y < 0.0 {
            world.step(TICK).unwrap();
        }
    }
}

#[test]
fn a_ball_leaves_a_taut_chain_as_it_would_a_wall_and_the_posts_take_the_blow() {
    check_law(20, |trial| {
        trial.remove_gravity();
        add_chain(trial, 0.0);
        let speed = trial.dice.magnitude(2.0, 50.0);
        let restitution = trial.dice.between(0.2, 1.2).min(1.0);
        let ball = add_ball(trial, speed, restitution);
        let world = &mut trial.world;
        step_to_bounce(world, ball);
        let [left, right] =
            [world.joints().next(), world.joints().last()].map(|it| it.unwrap().reaction_force());
        let blow = world.body(ball).unwrap().mass() * (1.0 + restitution) * speed;
        let missed = ((left - right) * (TICK / blow) - Vec2::Y).length();
        let error = (velocity(world, ball).y / speed - restitution).abs();
        [
            at_most("the error as a share of its speed", error, 0.01),
            at_most("the share of the blow that the posts miss", missed, 0.01),
            at_least("the pull on a post in N", -left.x, blow / TICK),
        ]
    });
}

#[test]
fn planks_that_are_tied_with_rods_or_ropes_throw_an_elastic_ball_back() {
    check_law(20, |trial| {
        trial.remove_gravity();
        let Trial { world, dice, .. } = trial;
        let (post, count, half_gap) = (add_ground(world), dice.count(3, 14), Vec2::X * 0.03);
        let is_rope = dice.pick(&[false, true]);
        let tie = if is_rope {
            Joint::rope
        } else {
            Joint::distance
        };
        let length = 2.0 * HALF_SPAN / count as f32;
        let gap = |index: usize| Vec2::X * (length * index as f32 - HALF_SPAN);
        let mut bodies = vec![post; count + 2];
        for index in 0..count {
            let plank = Body::dynamic().at(gap(index) + Vec2::X * (0.5 * length));
            let shape = Shape::rectangle(length - 2.0 * half_gap.x, 0.06);
            bodies[index + 1] = add(world, plank.mass(1.0), shape);
        }
        for (index, pair) in bodies.windows(2).enumerate() {
            join(
                world,
                tie(
                    pair[0],
                    pair[1],
                    gap(index) - half_gap,
                    gap(index) + half_gap,
                ),
            );
        }
        let ball = add_ball(trial, 8.0, 1.0);
        run(&mut trial.world, 0.2);
        let error = (velocity(&trial.world, ball).length() / 8.0 - 1.0).abs();
        [at_most("the error as a share of its speed", error, 0.01)]
    });
}

#[test]
fn a_ball_that_is_dropped_on_a_taut_bridge_bounces_as_it_would_off_the_floor() {
    check_law(10, |trial| {
        add_chain(trial, 0.0);
        run(&mut trial.world, trial.dice.pick(&[2.0, 10.0]));
        let (speed, restitution) = (trial.dice.between(3.0, 10.0), trial.dice.between(0.3, 1.0));
        let ball = add_ball(trial, speed, restitution);
        let world = &mut trial.world;
        step_to_bounce(world, ball);
        // Both speeds as they would be at the height of a deck that does not sag.
        let at_deck =
            |speed: f32, height: f32| (speed * speed + 2.0 * G * (height - RADIUS)).sqrt();
        let rebound = at_deck(velocity(world, ball).length(), position(world, ball).y);
        let error = (rebound / at_deck(speed, 0.5) - restitution).abs();
        [at_most("the error as a share of its speed", error, 0.1)]
    });
}

#[test]
fn a_slack_chain_gives_way_before_it_throws_an_elastic_ball_back() {
    check_law(10, |trial| {
        trial.remove_gravity();
        // It is an arch, with twice that to give.
        let rise = trial.dice.between(0.15, 0.3);
        add_chain(trial, -rise);
        let ball = Body::dynamic().at((0.3, 1.0)).mass(trial.heaviest);
        let shape = Shape::circle(RADIUS).restitution(1.0).friction(0.0);
        let world = &mut trial.world;
        let ball = add(world, ball.velocity((0.0, -5.0)), shape);
        // Two links are a rigid triangle, and three nearly so.
        let is_slack = world.joints().count() > 4;
        let [depth] = highest(world, 1.0, |it| [RADIUS - position(it, ball).y]);
        let least = if is_slack { 0.0 } else { -rise - 0.1 };
        [at_least("the depth that it sinks to in m", depth, least)]
    });
}

fn snap_taut(trial: &mut Trial) -> [Reading; 1] {
    trial.remove_gravity();
    let (sag, speed) = (trial.dice.between(0.0, 1.0), trial.dice.between(5.0, 15.0));
    add_chain(trial, sag);
    add_ball(trial, speed, 1.0);
    keeps_its_energy(&mut trial.world, 0.6)
}

#[test]
fn an_elastic_ball_and_a_chain_that_it_snaps_taut_keep_their_energy() {
    check_law(20, snap_taut);
    check_law_for(&[237, 465, 780, 1076, 1727], snap_taut);
}
