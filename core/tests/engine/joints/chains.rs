//! Many joints in a row.

use tumblebox::{Body, BodyId, Joint, Vec2, World};

use super::{G, add_bar, add_ground, add_weight, join, peak, trace};
use crate::rig::{
    Dice, add_room, add_square, assert_near, assert_within_share, dynamic_bodies, run, seeds,
    with_presets,
};

/// Hinges `count` bars of 1 kg end to end, from the origin by `step` each. Returns the last.
fn add_chain(world: &mut World<'_>, from: BodyId, start: Vec2, step: Vec2, count: u16) -> BodyId {
    (0..count).fold(from, |previous, index| {
        let at = start + step * f32::from(index);
        let link = add_bar(world, at, at + step, 1.0);
        join(world, Joint::hinge(previous, link, at));
        link
    })
}

/// The most that any joint is stretched by, in metres.
fn worst_stretch(world: &World<'_>) -> f32 {
    let stretches = world
        .joints()
        .map(|joint| joint.translation() - joint.length());
    stretches.max_by(f32::total_cmp).unwrap()
}

#[test]
fn each_link_bears_all_that_hangs_below_it_however_the_chain_was_put_together() {
    for dice in seeds(6) {
        with_presets(|mut world| {
            let mut dice = Dice(dice.0);
            let at = |index: usize| Vec2::Y * (-0.25 * index as f32);
            let mut bodies = vec![add_ground(&mut world)];
            for index in 0..12 {
                let mass = if index == 11 { 200.0 } else { 1.0 };
                bodies.push(add_bar(&mut world, at(index), at(index + 1), mass));
            }
            let mut order: Vec<_> = (0..12).map(|index| (dice.angle(), index)).collect();
            order.sort_by(|a, b| a.0.total_cmp(&b.0));
            for &(_, index) in &order {
                let flip = usize::from(dice.between(-1.0, 1.0) < 0.0);
                let [first, second] = [index + flip, index + 1 - flip].map(|it| bodies[it]);
                join(&mut world, Joint::hinge(first, second, at(index)));
            }
            assert!(peak(&trace(&mut world, 0.4, worst_stretch)) < 0.0004);
            for (joint, (_, index)) in world.joints().zip(order) {
                let weight = G * (211 - index) as f32;
                assert_within_share(joint.reaction_force().length(), weight, 0.001);
            }
        });
    }
}

#[test]
fn a_wrecking_ball_swings_on_a_chain_a_thousand_times_lighter() {
    // A heavy ball swings to within 2 % of the 2.5 m that it started from. One that weighs no more
    // than the chain bends it, and gets to 2.366 m however short the sub-step is.
    for (mass, limit, least_reach) in [
        (10.0, 0.01, 2.35),
        (100.0, 0.002, 2.45),
        (1000.0, 0.005, 2.45),
    ] {
        with_presets(|mut world| {
            let ground = add_ground(&mut world);
            let last = add_chain(&mut world, ground, Vec2::ZERO, Vec2::X * 0.25, 10);
            let ball = add_weight(&mut world, Body::dynamic().at((2.5, 0.0)), mass);
            join(&mut world, Joint::hinge(last, ball, (2.5, 0.0)));
            let reach = peak(&trace(&mut world, 1.9, |world| {
                assert!(worst_stretch(world) < limit, "{mass} kg");
                world.body(ball).unwrap().position().x.min(0.0)
            }));
            assert!(reach > least_reach, "{mass} kg swings up to {reach}");
            let gain = peak(&trace(&mut world, 8.0, |world| {
                world.energy().total().max(0.0)
            }));
            assert_eq!(gain, 0.0);
        });
    }
}

#[test]
fn a_string_of_beads_neither_stretches_nor_gains_energy() {
    for joint in [Joint::distance, Joint::rope] {
        for pendant in [0.1, 1.0, 50.0] {
            with_presets(|mut world| {
                let mut previous = add_ground(&mut world);
                for index in 1..=10_u8 {
                    let at = Vec2::X * (0.25 * f32::from(index));
                    let mass = if index == 10 { pendant } else { 0.1 };
                    let bead = add_weight(&mut world, Body::dynamic().at(at), mass);
                    join(&mut world, joint(previous, bead, at - Vec2::X * 0.25, at));
                    previous = bead;
                }
                let fall = 2.5 * G * (pendant + 0.45);
                let stretch = peak(&trace(&mut world, 10.0, |world| {
                    assert!(world.energy().total() < 0.01 * fall);
                    worst_stretch(world).max(0.0)
                }));
                assert!(stretch < 0.01, "{pendant} kg: {stretch}");
            });
        }
    }
}

#[test]
fn a_ring_and_a_net_hold_together() {
    with_presets(|mut world| {
        let ground = add_ground(&mut world);
        let knot = |column: usize, row: usize| Vec2::new(column as f32, -(row as f32)) * 0.3;
        let beads: Vec<_> = (0..25)
            .map(|it| add_weight(&mut world, Body::dynamic().at(knot(it % 5, it / 5)), 1.0))
            .collect();
        for it in 0..25 {
            let (column, row) = (it % 5, it / 5);
            for (other, is_there) in [(it + 1, column < 4), (it + 5, row < 4)] {
                if is_there {
                    let ends = (knot(column, row), knot(other % 5, other / 5));
                    join(
                        &mut world,
                        Joint::distance(beads[it], beads[other], ends.0, ends.1),
                    );
                }
            }
        }
        join(&mut world, Joint::hinge(ground, beads[0], Vec2::ZERO));

        let corners = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0), (0.0, 0.0)].map(Vec2::from);
        let sides = [0, 1, 2, 3].map(|it| add_bar(&mut world, corners[it], corners[it + 1], 1.0));
        for it in 0..4 {
            join(
                &mut world,
                Joint::hinge(sides[it], sides[(it + 1) % 4], corners[it + 1]),
            );
        }
        join(&mut world, Joint::hinge(ground, sides[0], (0.5, 0.0)));

        let before = world.energy().total();
        let stretch = peak(&trace(&mut world, 10.0, worst_stretch));
        assert!(stretch < 0.02, "{stretch}");
        assert!(world.energy().total() < before);
    });
}

#[test]
fn a_taut_bridge_catches_a_pile_and_falls_asleep_under_it() {
    with_presets(|mut world| {
        add_room(&mut world);
        let ground = add_ground(&mut world);
        let mut previous = ground;
        for index in 0..20_u8 {
            let x = -2.5 + 0.25 * f32::from(index);
            let plank = Body::dynamic().at((x + 0.125, 1.5)).mass(1.0);
            let plank = world
                .add_body(plank, &[tumblebox::Shape::rectangle(0.25, 0.06)])
                .unwrap();
            join(&mut world, Joint::hinge(previous, plank, (x, 1.5)));
            previous = plank;
            let (column, row) = (f32::from(index % 10), f32::from(index / 10));
            let at = (-2.34 + 0.52 * column + 0.26 * (row - 0.5), 2.3 + 0.52 * row);
            add_square(
                &mut world,
                Body::dynamic().at(at).angle(0.37 * f32::from(index)),
            );
        }
        join(&mut world, Joint::hinge(previous, ground, (2.5, 1.5)));

        let stretch = peak(&trace(&mut world, 10.0, worst_stretch));
        assert!(stretch < 0.01, "{stretch}");
        assert!(worst_stretch(&world) < 0.0005);
        assert_eq!(run(&mut world, 0.1).awake, 0);
        assert!(dynamic_bodies(&world).all(|body| body.position().y > 1.35));
        let [left, right] =
            [world.joints().next(), world.joints().last()].map(|it| it.unwrap().reaction_force());
        // The walls may bear a little of the boxes that lean on them.
        assert_near(left.y - right.y, 40.0 * G, G);
    });
}
