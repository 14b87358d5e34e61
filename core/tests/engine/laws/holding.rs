//! Joints hold: gaps stay under 5 mm, and locked angles under 0.01 rad.

use tumblebox::{Body, Joint, JointKind, Shape, Vec2, World};

use super::mechanism::{Link, Mechanism, RIGID, SPRUNG};
use super::{
    G, MAX_GAP, MAX_TWIST, Trial, add, add_bar, add_ground, check_law, join, on_earth, position,
    total_mass,
};
use crate::readings::{Reading, at_most, highest, larger};
use crate::rig::{TICK, assert_near, change_settings, dynamic_bodies, run, toward};

fn widest_hinge(world: &World<'_>) -> f32 {
    let hinges = world.joints().filter(|it| it.kind() == JointKind::Hinge);
    hinges.map(|it| it.translation()).fold(0.0, larger)
}

#[test]
fn hinges_hold_between_sliders_and_a_heavy_end() {
    let mut world = on_earth();
    let (mut last, mut end) = (add_ground(&mut world), Vec2::ZERO);
    let links = [
        (0.941_837, 1.0),
        (-0.507_549, 1.0),
        (0.558_076_5, 1.0),
        (0.055_747_032, 30.0),
    ];
    for (index, (angle, mass)) in links.into_iter().enumerate() {
        let half = toward(angle) * 0.25;
        let link = Body::dynamic().at(end + half).angle(angle).mass(mass);
        let link = add(&mut world, link, Shape::rectangle(0.45, 0.08).mask(0));
        let slider = Joint::slider(last, link, end, half).limits(-0.2, 0.2);
        join(
            &mut world,
            [Joint::hinge(last, link, end), slider][index % 2],
        );
        (last, end) = (link, end + half * 2.0);
    }
    let [gap] = highest(&mut world, 20.0, |world| [widest_hinge(world)]);
    assert_near(gap, 0.0, 0.01);
}

#[test]
fn any_chain_holds_through_sliders_and_a_heavy_end() {
    check_law(15, |trial| {
        let (mut chain, count) = (Mechanism::post(trial), trial.dice.count(3, 8));
        for index in 1..=count {
            let link = trial
                .dice
                .pick(&[Link::Hinge, Link::Hinge, Link::LimitedSlider]);
            let run = toward(trial.dice.between(-1.0, 1.0)) * 0.5;
            let mass = if index == count { trial.heaviest } else { 1.0 };
            chain.grow(trial, chain.last(), link, run, mass);
        }
        chain.holds(&mut trial.world, 10.0)
    });
}

#[test]
fn trees_hold() {
    check_law(20, |trial| {
        let tree = Mechanism::post(trial).with_tree(trial, RIGID);
        tree.holds(&mut trial.world, 10.0)
    });
}

#[test]
fn loops_hold() {
    check_law(15, |trial| {
        let tree = Mechanism::post(trial).with_tree(trial, RIGID);
        tree.with_loops(trial, RIGID).holds(&mut trial.world, 10.0)
    });
}

#[test]
fn sprung_joints_give_only_where_their_springs_are() {
    check_law(15, |trial| {
        let tree = Mechanism::post(trial).with_tree(trial, SPRUNG);
        tree.holds(&mut trial.world, 10.0)
    });
}

#[test]
fn a_welded_pole_is_stiff() {
    let mut world = on_earth();
    let mut last = add_ground(&mut world);
    for y in (0..8_u8).map(|index| 0.5 * f32::from(index)) {
        let link = Body::dynamic().at((0.0, y + 0.25)).mass(1.0);
        let link = add(&mut world, link, Shape::rectangle(0.1, 0.5));
        join(&mut world, Joint::weld(last, link, (0.0, y)));
        last = link;
    }
    for _ in 0..60 {
        let mut top = world.body_mut(last).unwrap();
        top.apply_force((80.0, 0.0)).unwrap();
        world.step(TICK).unwrap();
        assert_near(position(&world, last).x, 0.0, 0.01);
    }
}

#[test]
fn any_welded_pole_is_stiff_under_a_push_as_strong_as_its_weight() {
    check_law(20, |trial| {
        let (mut pole, along) = (Mechanism::post(trial), trial.dice.direction());
        for _ in 0..trial.dice.count(2, 8) {
            let mass = trial.mass();
            pole.grow(trial, pole.last(), Link::Weld, along * 0.5, mass);
        }
        let (world, (top, _)) = (&mut trial.world, pole.last());
        let (start, push) = (position(world, top), along.perp() * (G * total_mass(world)));
        let [gap, twist, bend] = highest(world, 2.0, |world| {
            world.body_mut(top).unwrap().apply_force(push).unwrap();
            let [gap, twist] = pole.errors(world);
            [gap, twist, (position(world, top) - start).length()]
        });
        [
            at_most("the widest gap in m", gap, MAX_GAP),
            at_most("the worst twist in rad", twist, MAX_TWIST),
            at_most("the bend of its top in m", bend, 0.01),
        ]
    });
}

/// The torque of gravity about `point`, in N m, on the bodies from the `first` dynamic one on.
fn load(world: &World<'_>, first: usize, point: Vec2) -> f32 {
    let beyond = dynamic_bodies(world).skip(first);
    beyond
        .map(|it| (it.position() - point).cross(world.gravity() * it.mass()))
        .sum()
}

#[test]
fn a_sprung_pole_sags_as_its_stiffness_says() {
    check_law(15, |trial| {
        change_settings(&mut trial.world, |it| it.sleep = false);
        let at = |index: usize| Vec2::X * (0.5 * index as f32);
        let mut bodies = vec![add_ground(&mut trial.world)];
        for index in 0..trial.dice.count(1, 6) {
            let mass = trial.mass();
            bodies.push(add_bar(&mut trial.world, at(index), at(index + 1), mass));
        }
        let Trial { world, dice, .. } = trial;
        let mut stiffnesses = Vec::new();
        for (index, pair) in bodies.windows(2).enumerate() {
            let bend = dice.magnitude(0.002, 0.03);
            let stiffness = -load(world, index, at(index)) / bend;
            // With this damping, every way of swinging dies down to a third in about 0.3 s.
            let weld = Joint::weld(pair[0], pair[1], at(index));
            join(world, weld.stiffness(stiffness, 0.3 * stiffness));
            stiffnesses.push(stiffness);
        }
        run(world, 5.0);
        let errors = world.joints().enumerate().map(|(index, weld)| {
            let right = load(world, index, weld.anchors()[1]) / stiffnesses[index];
            (weld.angle() / right - 1.0).abs()
        });
        [at_most(
            "the share by which a bend is off",
            errors.fold(0.0, larger),
            0.02,
        )]
    });
}

#[test]
fn a_chain_follows_its_teleported_anchor() {
    let mut world = on_earth();
    let post = add_ground(&mut world);
    let mut last = post;
    for y in (0..40_u8).map(|index| -f32::from(index)) {
        let link = Body::dynamic().at((0.0, y - 0.5)).mass(1.0);
        let link = add(&mut world, link, Shape::rectangle(0.2, 1.0).mask(0));
        join(&mut world, Joint::hinge(last, link, (0.0, y)));
        last = link;
    }
    world
        .body_mut(post)
        .unwrap()
        .teleport((0.0, 2.0), 0.0)
        .unwrap();
    run(&mut world, 1.0);
    assert_near(widest_hinge(&world), 0.0, 0.01);
}

/// Teleports any one body of a mechanism at rest by up to 2 m, and looks a second later. Without
/// gravity, all motion is from the closing, which needs no more speed than the tear in that second.
fn closes(trial: &mut Trial, mechanism: &Mechanism) -> [Reading; 3] {
    trial.remove_gravity();
    let Trial { world, dice, .. } = trial;
    run(world, dice.pick(&[TICK, 1.0]));
    let ((id, _), tear) = (dice.pick(&mechanism.tips), dice.between(0.2, 2.0));
    let (place, angle) = (position(world, id), world.body(id).unwrap().angle());
    let mut torn = world.body_mut(id).unwrap();
    torn.teleport(place + dice.direction() * tear, angle)
        .unwrap();

    run(world, 1.0);
    let [gap, twist] = mechanism.errors(world);
    let speed = (2.0 * world.energy().total() / total_mass(world)).sqrt();
    [
        at_most("the widest gap in m", gap, MAX_GAP),
        at_most("the worst twist in rad", twist, MAX_TWIST),
        at_most("the root mean square speed in m/s", speed, tear),
    ]
}

#[test]
fn a_torn_tree_closes_within_a_second_and_is_not_flung() {
    check_law(30, |trial| {
        let tree = Mechanism::post(trial).with_tree(trial, RIGID);
        closes(trial, &tree)
    });
}

#[test]
fn a_torn_loop_closes_within_a_second_and_is_not_flung() {
    check_law(20, |trial| {
        // Limits could trap a loop that the tear has folded the other way.
        let links = [Link::Hinge, Link::Hinge, Link::Rod, Link::Rope];
        let loops = Mechanism::post(trial)
            .with_tree(trial, &links)
            .with_loops(trial, &links);
        closes(trial, &loops)
    });
}

#[test]
fn a_car_whose_chassis_is_teleported_keeps_its_wheels_on_the_road() {
    check_law(10, |trial| {
        let (mass, Trial { world, dice, .. }) = (trial.mass(), trial);
        add(
            world,
            Body::fixed(),
            Shape::segment((-50.0, 0.0), (50.0, 0.0)),
        );
        let chassis = Body::dynamic().at((0.0, 0.75)).mass(mass);
        let chassis = add(world, chassis, Shape::rectangle(2.0, 0.1));
        for axle in [-0.8, 0.8].map(|x| Vec2::new(x, 0.3)) {
            let wheel = add(
                world,
                Body::dynamic().at(axle).mass(1.0),
                Shape::circle(0.3),
            );
            let strut = Joint::wheel(chassis, wheel, axle, Vec2::Y);
            join(world, strut.stiffness(180.0 * mass, 11.0 * mass));
        }
        run(world, 2.0);
        let place = position(world, chassis) + Vec2::X * dice.between(1.0, 10.0);
        world
            .body_mut(chassis)
            .unwrap()
            .teleport(place, 0.0)
            .unwrap();
        let [overlap, speed] = highest(world, 1.0, |it| {
            [
                it.deepest_overlap(),
                it.momentum().length() / total_mass(it),
            ]
        });
        [
            at_most("the deepest overlap in m", overlap, 0.015),
            at_most("its speed in m/s", speed, 0.5),
        ]
    });
}
