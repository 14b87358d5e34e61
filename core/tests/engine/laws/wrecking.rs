//! A very heavy body ploughs through light ones, even when there are too many for each to get an impact.

use tumblebox::{Body, BodyId, Joint, Shape, Vec2, World};

use super::energy::gains_nothing;
use super::nets::{HALF_SPAN, LINKS, add_chain};
use super::{add, join, on_earth, position};
use crate::readings::{at_least, at_most, check_cases, check_seeds, highest, larger};
use crate::rig::{Dice, dynamic_bodies, run};

/// Adds a cloud of weightless sticks, of under 40 kg in all, 4 m below the left post.
fn add_sticks(world: &mut World<'_>, dice: &mut Dice) {
    for _ in 0..40 {
        let place = Vec2::new(-HALF_SPAN, -4.0) + dice.vector(1.0);
        let stick = Body::dynamic().at(place).angle(dice.angle());
        let stick = stick.mass(dice.magnitude(0.1, 1.0)).gravity_scale(0.0);
        add(world, stick, Shape::rectangle(0.4, 0.02));
    }
}

/// Adds a ball on a level chain, with sticks in its way. It starts at 0 m and dips to -5 m.
fn add_wrecking_ball(world: &mut World<'_>, dice: &mut Dice) -> BodyId {
    let ((_, last), end) = (add_chain(world, dice, 0.0), Vec2::X * HALF_SPAN);
    let ball = Body::dynamic().at(end).mass(500.0);
    let ball = add(world, ball, Shape::circle(0.4).layers(LINKS).mask(!LINKS));
    join(world, Joint::hinge(last, ball, end));
    add_sticks(world, dice);
    ball
}

#[test]
fn a_wrecking_ball_is_not_stopped_by_the_sticks_that_it_and_its_chain_strike() {
    let swing = |dice: &mut Dice| {
        let world = &mut on_earth();
        let ball = add_wrecking_ball(world, dice);
        run(world, 2.0);
        let [height] = highest(world, 1.5, |world| [position(world, ball).y]);
        [at_least(
            "the height that it swings back up to in m",
            height,
            -1.0,
        )]
    };
    check_seeds(20, swing);
    // In these, the sticks that the chain leans on respond with little but rounding.
    check_cases([69, 788].map(|seed| (format!("seed {seed}"), swing(&mut Dice(seed)))));
}

#[test]
fn a_wrecking_ball_gains_nothing_from_being_held_up_by_sticks() {
    check_seeds(4, |dice| {
        let world = &mut on_earth();
        add_wrecking_ball(world, dice);
        gains_nothing(world, 2.5)
    });
}

#[test]
fn a_falling_boulder_gains_nothing_from_being_held_up_by_sticks() {
    check_seeds(4, |dice| {
        let world = &mut on_earth();
        let boulder = Body::dynamic().at((-HALF_SPAN, dice.between(-2.0, 2.0)));
        add(world, boulder.mass(500.0), Shape::circle(0.4));
        add_sticks(world, dice);
        gains_nothing(world, 1.5)
    });
}

#[test]
fn a_wrecking_ball_crushes_no_stick_through_a_thin_wall() {
    check_seeds(6, |dice| {
        let world = &mut on_earth();
        add_wrecking_ball(world, dice);
        let wall = -HALF_SPAN - dice.between(1.3, 2.0);
        add(
            world,
            Body::fixed().at((wall, 0.0)),
            Shape::rectangle(0.05, 4000.0),
        );
        let [beyond] = highest(world, 3.0, |world| {
            let beyond = dynamic_bodies(world).map(|it| wall - it.position().x);
            [beyond.fold(f32::MIN, larger)]
        });
        [at_most("the furthest beyond the wall in m", beyond, 0.0)]
    });
}
