//! What goes round on a joint keeps its energy and its angular momentum, on a rope or a limit too.

use std::f32::consts::TAU;

use tumblebox::{Body, BodyId, Joint, Shape, Vec2, World};

use super::{Trial, add, add_bar, add_ground, check_law, join};
use crate::readings::{Reading, at_most, highest};
use crate::rig::toward;

/// Adds a weight that goes round the origin, and turns, at `spin`.
fn add_weight(trial: &mut Trial, place: Vec2, spin: f32) -> BodyId {
    let body = Body::dynamic().at(place).mass(trial.mass()).spin(spin);
    let shape = Shape::circle(0.05).mask(0);
    add(&mut trial.world, body.velocity(place.perp() * spin), shape)
}

/// Adds a disc on an axle at the origin.
fn add_turntable(trial: &mut Trial, spin: f32) -> BodyId {
    let disc = Body::dynamic().spin(spin).mass(trial.mass());
    let (post, world) = (add_ground(&mut trial.world), &mut trial.world);
    let disc = add(world, disc, Shape::circle(1.0).mask(0));
    join(world, Joint::hinge(post, disc, Vec2::ZERO));
    disc
}

/// Runs for `seconds`, in which a `quantity` must stay within 2 %.
pub fn keeps(world: &mut World<'_>, seconds: f32, quantity: fn(&World<'_>) -> f32) -> [Reading; 1] {
    let start = quantity(world);
    let [change] = highest(world, seconds, |it| [(quantity(it) / start - 1.0).abs()]);
    [at_most("the share gained or lost", change, 0.02)]
}

#[test]
fn a_ball_that_is_whirled_on_a_rope_keeps_its_speed() {
    check_law(10, |trial| {
        trial.remove_gravity();
        let (post, place) = (
            add_ground(&mut trial.world),
            Vec2::X * trial.dice.between(0.3, 2.0),
        );
        let spin = trial.dice.between(2.0, 20.0);
        let ball = add_weight(trial, place, spin);
        join(&mut trial.world, Joint::rope(post, ball, Vec2::ZERO, place));
        keeps(&mut trial.world, 60.0, |it| it.energy().total())
    });
}

#[test]
fn bolas_keep_their_angular_momentum() {
    check_law(10, |trial| {
        trial.remove_gravity();
        // The knot is pulled three ways, and a sub-step cannot follow one that is lighter still.
        let knot = Body::dynamic().mass(trial.heaviest / 30.0);
        let spin = trial.dice.between(5.0, 25.0);
        let knot = add(&mut trial.world, knot, Shape::circle(0.02).mask(0));
        for third in [0.0, 1.0, 2.0] {
            let place = toward(third * TAU / 3.0 + trial.dice.between(-0.3, 0.3)) * 0.6;
            let ball = add_weight(trial, place, spin);
            join(&mut trial.world, Joint::rope(knot, ball, Vec2::ZERO, place));
        }
        keeps(&mut trial.world, 10.0, |it| it.angular_momentum())
    });
}

#[test]
fn a_weight_on_a_limit_does_not_slow_its_turntable() {
    check_law(10, |trial| {
        trial.remove_gravity();
        let (spin, place) = (trial.dice.between(3.0, 20.0), Vec2::X * 0.9);
        let (disc, weight) = (add_turntable(trial, spin), add_weight(trial, place, spin));
        let track = Joint::slider(disc, weight, place, Vec2::X);
        join(&mut trial.world, track.limits(-0.5, 0.0));
        keeps(&mut trial.world, 20.0, |it| it.energy().total())
    });
}

#[test]
fn a_skater_who_pulls_her_arms_in_keeps_her_angular_momentum() {
    check_law(10, |trial| {
        trial.remove_gravity();
        let spin = trial.dice.between(1.0, 4.0);
        let skater = add_turntable(trial, spin);
        for side in [-Vec2::X, Vec2::X] {
            let hand = add_weight(trial, side, spin);
            let arm = Joint::slider(skater, hand, side, side).limits(-0.6, 0.0);
            join(&mut trial.world, arm.motor(-0.5, 1e7));
        }
        keeps(&mut trial.world, 3.0, |it| it.angular_momentum())
    });
}

#[test]
fn a_bar_spins_steadily_about_its_end() {
    check_law(10, |trial| {
        trial.remove_gravity();
        let (spin, world) = (trial.dice.between(5.0, 60.0), &mut trial.world);
        let (post, bar) = (add_ground(world), add_bar(world, Vec2::ZERO, Vec2::X, 1.0));
        join(world, Joint::hinge(post, bar, Vec2::ZERO));
        let mut body = world.body_mut(bar).unwrap();
        body.set_spin(spin).unwrap();
        body.set_velocity((0.0, 0.5 * spin)).unwrap();
        keeps(world, 5.0, |it| it.bodies().map(|body| body.spin()).sum())
    });
}

#[test]
fn a_frame_that_is_braced_by_very_stiff_springs_spins_on() {
    check_law(5, |trial| {
        trial.remove_gravity();
        let (spin, stiffness) = (
            trial.dice.between(1.0, 10.0),
            trial.dice.magnitude(1e7, 1e12),
        );
        let mut corners = Vec::new();
        for quarter in [0.0, 1.0, 2.0, 3.0] {
            let place = toward(quarter * TAU / 4.0);
            let corner = Body::dynamic().at(place).velocity(place.perp() * spin);
            let corner = add(
                &mut trial.world,
                corner.mass(1.0),
                Shape::circle(0.05).mask(0),
            );
            for &(other, other_place) in &corners {
                let spring = Joint::distance(other, corner, other_place, place);
                join(&mut trial.world, spring.stiffness(stiffness, 0.0));
            }
            corners.push((corner, place));
        }
        let [energy] = keeps(&mut trial.world, 5.0, |it| it.energy().total());
        let [momentum] = keeps(&mut trial.world, 5.0, |it| it.angular_momentum());
        [energy, momentum]
    });
}
