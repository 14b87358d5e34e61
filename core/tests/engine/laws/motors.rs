//! A motor behind a light link moves a heavy load as it would if the two were one.

use tumblebox::{Body, BodyId, Joint, JointId, Shape, Vec2};

use super::blows::ball;
use super::{G, Trial, add, add_ground, check_law, join, position, velocity};
use crate::readings::{at_most, highest};
use crate::rig::{TICK, add_floor, run};

/// Adds a deck of 1 kg whose top is level with the origin, on an upright track with a motor.
fn add_lift(trial: &mut Trial, speed: f32, force: f32) -> (BodyId, JointId) {
    let (world, place) = (&mut trial.world, Vec2::Y * -0.05);
    let deck = Body::dynamic().at(place).mass(1.0);
    let (post, deck) = (
        add_ground(world),
        add(world, deck, Shape::rectangle(2.0, 0.1)),
    );
    let shaft = Joint::slider(post, deck, place, Vec2::Y).motor(speed, force);
    (deck, join(world, shaft))
}

#[test]
fn a_lift_that_starts_takes_its_crates_along() {
    check_law(20, |trial| {
        let (mass, count) = (trial.mass(), trial.dice.count(1, 3));
        let force = mass * trial.dice.magnitude(100.0, 1e4);
        let (_, shaft) = add_lift(trial, 0.0, force);
        let Trial { world, dice, .. } = trial;
        let x = dice.between(-0.5, 0.5);
        let crates = (0..count).map(|level| {
            let body = Body::dynamic().at((x, 0.2 + 0.4 * level as f32));
            add(world, body.mass(mass), Shape::square(0.4))
        });
        let top = *crates.collect::<Vec<_>>().last().unwrap();
        run(world, 1.0);
        let speed = dice.between(0.3, 3.0);
        let mut motor = world.joint_mut(shaft).unwrap();
        motor.set_motor(speed, force).unwrap();
        let [fastest] = highest(world, 2.0, |it| [velocity(it, top).y]);
        [
            at_most(
                "its rebound as a share of the lift's speed",
                fastest / speed - 1.0,
                0.1,
            ),
            at_most(
                "how far it has slid in m",
                (position(world, top).x - x).abs(),
                0.01,
            ),
        ]
    });
}

#[test]
fn a_weak_lift_sinks_as_its_force_says() {
    check_law(10, |trial| {
        let (mass, share) = (trial.mass(), trial.dice.between(0.5, 0.9));
        add_lift(trial, 1.0, (mass + 1.0) * G * share);
        let load = Body::dynamic().at((trial.dice.between(-0.6, 0.6), 0.2));
        let load = add(&mut trial.world, load.mass(mass), Shape::square(0.4));
        run(&mut trial.world, 1.0);
        let error = velocity(&trial.world, load).y / (G * (share - 1.0)) - 1.0;
        [at_most(
            "the share by which its speed is off",
            error.abs(),
            0.02,
        )]
    });
}

#[test]
fn a_ball_bounces_off_a_steady_piston_of_any_strength() {
    check_law(40, |trial| {
        trial.remove_gravity();
        let (speed, force) = (
            trial.dice.between(-2.0, 3.0),
            trial.dice.magnitude(100.0, 1e6),
        );
        let (deck, _) = add_lift(trial, speed, force);
        run(&mut trial.world, 0.2);
        let (mass, Trial { world, dice, .. }) = (trial.mass(), trial);
        let (restitution, approach) = (dice.between(0.3, 1.0), dice.between(4.0, 12.0));
        // They meet in the one sub-step that follows, before a weak motor can act again.
        let place = position(world, deck) + Vec2::Y * (0.15 + approach * TICK / 8.0);
        let body = Body::dynamic().at(place).velocity((0.0, speed - approach));
        let ball = add(world, body.mass(mass), ball(restitution));
        world.step(TICK / 4.0).unwrap();
        let parting = (velocity(world, ball) - velocity(world, deck)).y;
        [at_most(
            "the error of its restitution",
            (parting / approach - restitution).abs(),
            0.02,
        )]
    });
}

#[test]
fn a_press_stalls_on_its_work() {
    check_law(20, |trial| {
        let Trial { world, dice, .. } = trial;
        add_floor(world, |floor| floor);
        for y in [0.15, 0.45] {
            let work = Body::dynamic().at((dice.between(-0.02, 0.02), y));
            add(world, work.mass(1.0), Shape::rectangle(0.4, 0.3));
        }
        let ram = Body::dynamic().at(Vec2::Y).mass(dice.between(1.0, 30.0));
        let (post, ram) = (
            add_ground(world),
            add(world, ram, Shape::rectangle(1.0, 0.1)),
        );
        let guide = Joint::slider(post, ram, Vec2::Y, Vec2::Y);
        join(
            world,
            guide.motor(-dice.between(0.3, 2.0), dice.magnitude(100.0, 1e4)),
        );
        let [overlap] = highest(world, 2.5, |it| [it.deepest_overlap()]);
        [at_most("the deepest overlap in m", overlap, 0.015)]
    });
}
