//! Restitution is the material's, whatever the struck body rests on: random blows on stacks.

use tumblebox::{Body, Shape, Vec2};

use super::blows::{ball, hits_add_up, step_for_hits};
use super::{G, Trial, add, check_law, check_law_for, position, velocity};
use crate::readings::{Reading, at_most, highest};
use crate::rig::{add_floor, run};

/// Stands up to `most` boxes with no restitution on a floor. Returns the height of their top.
fn add_stack(trial: &mut Trial, most: usize) -> f32 {
    add_floor(&mut trial.world, |floor| floor);
    let mut top = 0.0;
    for level in 0..trial.dice.count(1, most) {
        let body = Body::dynamic()
            .at((0.0, 0.25 + 0.5 * level as f32))
            .mass(trial.mass());
        add(&mut trial.world, body, Shape::square(0.5));
        top += 0.5;
    }
    // It may be struck awake or asleep.
    run(&mut trial.world, trial.dice.pick(&[0.3, 2.0]));
    top
}

/// A dead blow rebounds at under a tenth of its `speed`.
pub fn is_dead(rebound: f32, speed: f32) -> Reading {
    at_most("the rebound as a share of its speed", rebound / speed, 0.1)
}

fn strike_stack(trial: &mut Trial) -> [Reading; 1] {
    let (top, speed) = (add_stack(trial, 8), trial.dice.between(3.0, 10.0));
    let weight = Body::dynamic().at((0.0, top + 0.27)).mass(trial.mass());
    let world = &mut trial.world;
    let weight = add(world, weight.velocity((0.0, -speed)), Shape::square(0.5));
    let [rebound] = highest(world, 1.5, |world| [velocity(world, weight).y]);
    [is_dead(rebound, speed)]
}

#[test]
fn a_dead_blow_on_any_stack_rebounds_at_under_a_tenth_of_its_speed() {
    check_law(20, strike_stack);
    // In these, the stack leans a little.
    check_law_for(&[1526, 1731], strike_stack);
}

#[test]
fn a_slow_dead_blow_on_a_stack_of_like_boxes_rebounds_at_under_a_tenth_of_its_speed() {
    check_law(20, |trial| {
        let (mass, Trial { world, dice, .. }) = (trial.mass(), trial);
        add_floor(world, |floor| floor);
        let at = |level: usize| Body::dynamic().at((0.0, 0.25 + 0.5 * level as f32));
        let (levels, speed) = (dice.count(4, 10), dice.between(0.3, 1.0));
        for level in 0..levels {
            add(world, at(level).mass(1.0), Shape::square(0.5));
        }
        run(world, 2.0);
        let weight = at(levels).velocity((0.0, -speed)).mass(mass);
        let weight = add(world, weight, Shape::square(0.5));
        let [rebound] = highest(world, 1.5, |world| [velocity(world, weight).y]);
        [is_dead(rebound, speed)]
    });
}

#[test]
fn a_ball_bounces_off_a_stack_as_it_would_off_the_floor() {
    check_law(20, |trial| {
        let (top, speed) = (add_stack(trial, 4), trial.dice.between(5.0, 10.0));
        let (touching, restitution) = (top + 0.1, trial.dice.between(0.3, 1.0));
        let body = Body::dynamic()
            .at((0.0, touching + 0.01))
            .mass(trial.mass());
        let world = &mut trial.world;
        let ball = add(world, body.velocity((0.0, -speed)), ball(restitution));
        // The speed at which it left, from that at its height now.
        let [rebound] = highest(world, 0.2, |world| {
            let (rise, rising) = (position(world, ball).y - touching, velocity(world, ball).y);
            [(rising.max(0.0).powi(2) + 2.0 * G * rise.max(0.0)).sqrt()]
        });
        let error = (rebound / speed - restitution).abs();
        [at_most("the error as a share of its speed", error, 0.1)]
    });
}

#[test]
fn the_hits_of_a_blow_on_any_stack_add_up_to_the_change_of_momentum() {
    check_law(30, |trial| {
        trial.remove_gravity();
        let (top, mass) = (add_stack(trial, 4), trial.mass());
        let Trial { world, dice, .. } = trial;
        let before = Vec2::Y * -dice.between(10.0, 20.0);
        let body = Body::dynamic()
            .at((0.0, top + dice.between(0.2, 1.0)))
            .mass(mass);
        let ball = add(
            world,
            body.velocity(before),
            ball(dice.pick(&[0.0, 0.5, 1.0])),
        );
        let hits = (0..30).fold(Vec2::ZERO, |sum, _| sum + step_for_hits(world, ball));
        [hits_add_up(hits, (velocity(world, ball) - before) * mass)]
    });
}

#[test]
fn a_dead_blow_on_a_stack_that_rides_on_a_platform_rebounds_at_under_a_tenth_of_its_speed() {
    check_law(20, |trial| {
        let (mass, Trial { world, dice, .. }) = (trial.mass(), trial);
        let (pace, levels) = (dice.vector(1.0), dice.count(1, 6));
        let platform = Body::kinematic().at((0.0, -0.5)).velocity(pace);
        add(world, platform, Shape::rectangle(60.0, 1.0));
        let place = |level: usize| Vec2::Y * (0.25 + 0.5 * level as f32);
        for level in 0..levels {
            let body = Body::dynamic().at(place(level)).velocity(pace);
            add(world, body.mass(1.0), Shape::square(0.5));
        }
        run(world, 1.0);
        let speed = dice.between(2.0, 10.0);
        let weight = Body::dynamic().at(pace + place(levels) + Vec2::Y * 0.01);
        let weight = weight.velocity(pace - Vec2::Y * speed).mass(mass);
        let weight = add(world, weight, Shape::square(0.5));
        let [rebound] = highest(world, 0.5, |world| [(velocity(world, weight) - pace).y]);
        [is_dead(rebound, speed)]
    });
}
