//! A light link that a spring presses against a heavy body gives that no more energy than it holds.

use tumblebox::{Body, Joint, Shape, Vec2};

use super::{Trial, add, add_ground, check_law, join};
use crate::readings::{Reading, at_most, highest};

fn push_past_flap(trial: &mut Trial) -> [Reading; 1] {
    trial.remove_gravity();
    let (mass, Trial { world, dice, .. }) = (trial.heaviest, trial);
    let (friction, restitution) = (dice.between(0.0, 1.0), dice.between(0.5, 1.0));
    let lined = |shape: Shape<'static>| shape.friction(friction).restitution(restitution);
    let flap = Body::dynamic().at((0.6, 0.0)).mass(1.0);
    let flap = add(world, flap, lined(Shape::rectangle(1.2, 0.08)));
    let hinge = Joint::hinge(add_ground(world), flap, Vec2::ZERO);
    join(
        world,
        hinge.stiffness(mass * dice.magnitude(1.0, 300.0), 0.0),
    );
    let weight = Body::dynamic()
        .at((dice.between(0.2, 1.0), 0.3))
        .velocity((0.0, -dice.between(1.0, 8.0)))
        .spin(dice.between(-10.0, 10.0));
    let shape = dice.pick(&[Shape::circle(0.12), Shape::square(0.25)]);
    add(world, weight.mass(mass), lined(shape));
    let start = world.energy().total();
    let [gain] = highest(world, 2.0, |it| [it.energy().total() / start - 1.0]);
    [at_most("the share of energy gained", gain, 0.02)]
}

#[test]
fn a_weight_that_pushes_past_a_sprung_flap_gains_no_energy() {
    check_law(50, push_past_flap);
}

#[test]
fn a_weight_that_a_light_plunger_chatters_against_gains_no_energy() {
    check_law(50, |trial| {
        trial.remove_gravity();
        let Trial { world, dice, .. } = trial;
        let elastic = |shape: Shape<'static>| shape.friction(0.0).restitution(1.0);
        let plunger = Body::dynamic().mass(1.0);
        let plunger = add(world, plunger, elastic(Shape::rectangle(1.2, 0.08)));
        let track = Joint::slider(add_ground(world), plunger, Vec2::ZERO, Vec2::Y);
        // It comes back within a few sub-steps of being struck.
        join(world, track.stiffness(dice.magnitude(1e4, 5e4), 0.0));
        let weight = Body::dynamic()
            .at((0.0, 0.3))
            .velocity((0.0, -dice.between(1.0, 8.0)));
        add(world, weight.mass(30.0), elastic(Shape::circle(0.12)));
        let start = world.energy().total();
        let [gain] = highest(world, 1.0, |it| [it.energy().total() / start - 1.0]);
        [at_most("the share of energy gained", gain, 0.02)]
    });
}
