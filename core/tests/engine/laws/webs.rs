//! Joints hold in mechanisms of many parts, and those gain no energy: cloth, trusses and chains.

use tumblebox::{Body, BodyId, Joint, JointKind, Shape, Vec2, World};

use super::blows::keeps_its_energy;
use super::energy::gains_nothing;
use super::nets::Links;
use super::{MAX_GAP, Trial, add, add_ground, check_law, check_law_for, join, position};
use crate::readings::{Reading, at_most, highest, larger};
use crate::rig::{SIDE, add_room, cramped, dynamic_bodies, run};

const BARS: Links = Links {
    mass: 1.0,
    thickness: 0.05,
};

fn widest_gap(world: &World<'_>) -> f32 {
    let gaps = world.joints().map(|joint| match joint.kind() {
        JointKind::Distance => (joint.translation() - joint.length()).abs(),
        JointKind::Rope => joint.translation() - joint.length(),
        JointKind::Drag => 0.0,
        _ => joint.translation(),
    });
    gaps.fold(0.0, larger)
}

/// Runs for `seconds`, with `drive` called four times in each.
fn holds(world: &mut World<'_>, seconds: f32, mut drive: impl FnMut(&mut World<'_>)) -> Reading {
    let mut ticks = 0..;
    let [gap] = highest(world, seconds, |world| {
        if ticks.next().is_some_and(|tick| tick % 15 == 0) {
            drive(world);
        }
        [widest_gap(world)]
    });
    at_most("the widest gap in m", gap, MAX_GAP)
}

fn holds_and_gains_nothing(world: &mut World<'_>, seconds: f32) -> [Reading; 2] {
    let [gain] = gains_nothing(&mut cramped(world, 32 << 10), seconds);
    [holds(world, seconds, |_| {}), gain]
}

/// Hinges so many links in a row from the origin, each spanning `run`, and a weight of any mass to the
/// last. Returns the weight.
fn add_chain(trial: &mut Trial, holder: BodyId, count: usize, run: Vec2) -> BodyId {
    let (mass, world) = (trial.mass(), &mut trial.world);
    let pin = |index: usize| run * index as f32;
    let (_, last) = BARS.hinge(world, holder, count, pin);
    let weight = Body::dynamic().at(pin(count)).mass(mass);
    let weight = add(world, weight, Shape::circle(0.2).mask(0));
    join(world, Joint::hinge(last, weight, pin(count)));
    weight
}

#[test]
fn a_long_chain_holds_as_it_falls() {
    check_law(1, |trial| {
        let (post, count) = (add_ground(&mut trial.world), trial.dice.count(20, 100));
        let run = trial.dice.direction() * 0.15;
        add_chain(trial, post, count, run);
        holds_and_gains_nothing(&mut trial.world, 5.0)
    });
}

#[test]
fn a_chain_holds_when_it_is_cracked_like_a_whip() {
    check_law(4, |trial| {
        let hand = trial.world.add_body(Body::kinematic(), &[]).unwrap();
        let count = trial.dice.count(3, 25);
        add_chain(trial, hand, count, Vec2::Y * -0.2);
        let Trial { world, dice, .. } = trial;
        [holds(world, 4.0, |world| {
            let mut hand = world.body_mut(hand).unwrap();
            hand.set_velocity(dice.vector(12.0)).unwrap();
        })]
    });
}

#[test]
fn a_chain_holds_when_it_is_dragged_beyond_its_reach() {
    check_law(4, |trial| {
        let (post, count) = (add_ground(&mut trial.world), trial.dice.count(3, 15));
        let weight = add_chain(trial, post, count, Vec2::X * 0.3);
        let Trial { world, dice, .. } = trial;
        if dice.pick(&[false, true]) {
            join(world, Joint::hinge(weight, post, position(world, weight)));
        }
        let held = dynamic_bodies(world)
            .nth(dice.count(0, count))
            .unwrap()
            .id();
        let pointer = join(world, Joint::drag(held, position(world, held)));
        [holds(world, 4.0, |world| {
            let mut pointer = world.joint_mut(pointer).unwrap();
            pointer.set_target(dice.vector(6.0)).unwrap();
        })]
    });
}

fn strike_hanging_chain(trial: &mut Trial) -> [Reading; 1] {
    let (post, count) = (add_ground(&mut trial.world), trial.dice.count(2, 8));
    add_chain(trial, post, count, Vec2::Y * -0.3);
    let mass = trial.mass();
    let Trial { world, dice, .. } = trial;
    let place = (-0.3, -0.3 * count as f32 * dice.between(0.1, 0.9));
    let ball = Body::dynamic()
        .at(place)
        .velocity((dice.between(5.0, 15.0), 0.0));
    run(world, 0.3);
    add(
        world,
        ball.mass(mass),
        Shape::circle(0.15).restitution(1.0).friction(0.0),
    );
    keeps_its_energy(world, 0.15)
}

#[test]
fn an_elastic_ball_that_strikes_a_hanging_chain_keeps_the_energy() {
    check_law(10, strike_hanging_chain);
    // In these, a heavy ball sets the links rattling, or a light one has no energy to lift the weight.
    check_law_for(
        &[
            81, 89, 128, 160, 206, 219, 265, 282, 296, 404, 521, 593, 862, 990,
        ],
        strike_hanging_chain,
    );
}

#[test]
fn cloth_with_a_heavy_corner_holds() {
    check_law(2, |trial| {
        let corner_mass = trial.mass();
        let Trial { world, dice, .. } = trial;
        let (columns, rows) = (dice.count(2, 6), dice.count(2, 5));
        let (is_rope, second_peg) = (dice.pick(&[false, true]), dice.pick(&[0, columns - 1]));
        let thread = if is_rope {
            Joint::rope
        } else {
            Joint::distance
        };
        let place =
            |knot: usize| Vec2::new((knot % columns) as f32, -((knot / columns) as f32)) * 0.3;
        let (post, mut knots) = (add_ground(world), Vec::new());
        for index in 0..columns * rows {
            let mass = if index + 1 == columns * rows {
                corner_mass
            } else {
                1.0
            };
            let knot = Body::dynamic().at(place(index)).mass(mass);
            let knot = add(world, knot, Shape::circle(0.05).mask(0));
            let left = (index % columns > 0).then(|| index - 1);
            for other in [left, index.checked_sub(columns)].into_iter().flatten() {
                join(
                    world,
                    thread(knots[other], knot, place(other), place(index)),
                );
            }
            if index == 0 || index == second_peg {
                join(world, Joint::hinge(post, knot, place(index)));
            }
            knots.push(knot);
        }
        holds_and_gains_nothing(world, 3.0)
    });
}

#[test]
fn a_truss_catches_a_box_and_sleeps() {
    check_law(2, |trial| {
        let mass = trial.mass();
        let Trial { world, dice, .. } = trial;
        let (post, bays) = (add_ground(world), dice.count(2, 6));
        let place = |node: usize| Vec2::new(0.5 * node as f32, -0.7 * (node % 2) as f32);
        // The first bar to reach a node is the one that the others are hinged to.
        let mut firsts = vec![None; 2 * bays + 1];
        (firsts[0], firsts[2 * bays]) = (Some(post), Some(post));
        let spans = (0..2 * bays).flat_map(|node| [[node, node + 1], [node, node + 2]]);
        for nodes in spans.filter(|it| it[1] <= 2 * bays) {
            let bar = BARS.add(world, place(nodes[0]), place(nodes[1]));
            for node in nodes {
                let first = *firsts[node].get_or_insert(bar);
                if first != bar {
                    join(world, Joint::hinge(first, bar, place(node)));
                }
            }
        }
        let load = Body::dynamic().at((dice.between(0.8, bays as f32 - 0.8), 2.0));
        add(world, load.mass(mass), Shape::square(SIDE));
        let [gap, gain] = holds_and_gains_nothing(world, 5.0);
        let awake = run(world, 0.1).awake as f32;
        [
            gap,
            gain,
            at_most("the number awake in the end", awake, 0.0),
        ]
    });
}

/// Drops three short chains, hung or loose, and two balls in a room. All are elastic.
fn rattle_in_room(trial: &mut Trial) -> [Reading; 2] {
    add_room(&mut trial.world);
    let (restitution, friction) = (
        trial.dice.pick(&[0.5, 0.8, 1.0]),
        trial.dice.pick(&[0.0, 0.6]),
    );
    let post = add_ground(&mut trial.world);
    for x in [0.0, 1.5, 3.0] {
        let start = Vec2::new(x - 2.2, trial.dice.between(1.0, 3.0));
        let mut previous = trial.dice.pick(&[None, Some(post)]);
        for index in 0..trial.dice.count(2, 4) {
            let pin = start + Vec2::X * (0.3 * index as f32);
            let link = Body::dynamic().at(pin + Vec2::X * 0.15).mass(trial.mass());
            let shape = Shape::rectangle(0.28, 0.1).restitution(restitution);
            let link = add(&mut trial.world, link, shape.friction(friction));
            if let Some(previous) = previous.replace(link) {
                join(&mut trial.world, Joint::hinge(previous, link, pin));
            }
        }
    }
    for x in [-1.5, 0.5] {
        let ball = Body::dynamic().at((x, 3.7)).mass(trial.mass());
        let shape = Shape::circle(0.15).restitution(restitution).friction(0.0);
        add(&mut trial.world, ball, shape);
    }
    holds_and_gains_nothing(&mut trial.world, 10.0)
}

#[test]
fn elastic_chains_that_strike_each_other_hold_and_gain_nothing() {
    check_law(4, rattle_in_room);
    // In this, a blow reaches a link that is halted.
    check_law_for(&[262], rattle_in_room);
}
