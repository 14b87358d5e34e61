//! Joints hold when their bodies are shot at.

use tumblebox::{Body, BodyId, Joint, Shape, Vec2, World};

use super::mechanism::{Mechanism, RIGID};
use super::{MAX_GAP, MAX_TWIST, Trial, add, add_ground, check_law, check_law_for, join, position};
use crate::readings::{Reading, at_most, highest, larger};
use crate::rig::{add_floor, add_walls, wooden};

/// How far a ragdoll's joints turn, in radians.
const SWING: (f32, f32) = (-1.0, 0.8);

/// Adds a ball or a box of any restitution, 3 m from `target` and flying at it along `heading`.
fn shoot(trial: &mut Trial, target: Vec2, heading: Vec2) {
    let mass = trial.mass();
    let Trial { world, dice, .. } = trial;
    let body = Body::dynamic().at(target - heading * 3.0).mass(mass);
    let size = dice.between(0.05, 0.4);
    let shape = dice.pick(&[Shape::circle(0.5 * size), Shape::square(size)]);
    add(
        world,
        body.velocity(heading * dice.between(5.0, 100.0)),
        shape.restitution(dice.between(0.0, 1.0)),
    );
}

/// Stands a figure of ten parts on y = 0, and returns those. The lightest has 1 kg.
fn add_ragdoll(world: &mut World<'_>, collides: bool) -> Vec<BodyId> {
    let mut parts = Vec::new();
    let mut part = |parent: Option<BodyId>, top: Vec2, run: Vec2, width: f32, mass: f32| {
        let shape = wooden(Shape::rectangle(run.length(), width)).layers(2);
        let body = Body::dynamic().at(top + run * 0.5).mass(mass);
        let part = add(
            world,
            body.angle(run.y.atan2(run.x)),
            shape.mask(if collides { 3 } else { 1 }),
        );
        if let Some(parent) = parent {
            join(
                world,
                Joint::hinge(parent, part, top).limits(SWING.0, SWING.1),
            );
        }
        parts.push(part);
        Some(part)
    };
    let neck = Vec2::new(0.0, 1.5);
    let torso = part(None, neck, Vec2::Y * -0.6, 0.22, 30.0);
    part(torso, neck, Vec2::Y * 0.25, 0.2, 5.0);
    for side in [-1.0, 1.0] {
        for (top, run, mass) in [
            ((0.17, 1.4), (0.1, -0.28), 2.0),
            ((0.07, 0.9), (0.03, -0.44), 8.0),
        ] {
            let [top, run] = [top, run].map(|(x, y)| Vec2::new(side * x, y));
            let upper = part(torso, top, run, 0.08, mass);
            part(upper, top + run, run, 0.08, 0.5 * mass);
        }
    }
    parts
}

fn shoot_ragdoll(trial: &mut Trial) -> [Reading; 2] {
    let Trial { world, dice, .. } = trial;
    if dice.pick(&[false, true]) {
        add_floor(world, wooden);
    } else {
        add_walls(world, Vec2::Y * 3.0, Vec2::new(8.0, 6.0), wooden);
    }
    let parts = add_ragdoll(world, dice.pick(&[false, true]));
    let target = position(world, dice.pick(&parts)) + dice.vector(0.1);
    let heading = Vec2::new(dice.pick(&[-1.0, 1.0]), dice.between(-0.5, 0.0));
    shoot(trial, target, heading.normalized().unwrap());
    let [gap, twist] = highest(&mut trial.world, 1.5, |world| {
        world.joints().fold([0.0; 2], |[gap, twist], joint| {
            let beyond = larger(SWING.0 - joint.angle(), joint.angle() - SWING.1);
            [larger(gap, joint.translation()), larger(twist, beyond)]
        })
    });
    [
        at_most("the widest gap in m", gap, MAX_GAP),
        at_most("the worst twist in rad", twist, MAX_TWIST),
    ]
}

/// Throws one down on a chain of light links between two posts.
fn throw_ragdoll_on_chain(trial: &mut Trial) -> [Reading; 1] {
    let Trial { world, dice, .. } = trial;
    let velocity = Vec2::new(dice.between(-0.3, 0.3), -1.0) * dice.between(3.0, 30.0);
    for part in add_ragdoll(world, false) {
        world
            .body_mut(part)
            .unwrap()
            .set_velocity(velocity)
            .unwrap();
    }
    let (post, count) = (add_ground(world), dice.count(4, 20));
    let pin = |index: usize| Vec2::new(5.0 * index as f32 / count as f32 - 2.5, -0.3);
    let last = (0..count).fold(post, |previous, index| {
        let link = Body::dynamic().at((pin(index) + pin(index + 1)) * 0.5);
        let link = add(
            world,
            link.mass(1.0),
            Shape::rectangle(5.0 / count as f32, 0.06),
        );
        join(world, Joint::hinge(previous, link, pin(index)));
        link
    });
    join(world, Joint::hinge(last, post, pin(count)));
    let [gap] = highest(world, 1.0, |world| {
        [world.joints().map(|it| it.translation()).fold(0.0, larger)]
    });
    [at_most("the widest gap in m", gap, MAX_GAP)]
}

#[test]
fn a_ragdoll_and_a_bridge_that_it_is_thrown_on_both_hold() {
    check_law(10, throw_ragdoll_on_chain);
}

fn shoot_mechanism(trial: &mut Trial, mechanism: &Mechanism) -> [Reading; 2] {
    let (bar, _) = trial.dice.pick(&mechanism.tips[1..]);
    let (target, heading) = (position(&trial.world, bar), trial.dice.direction());
    shoot(trial, target, heading);
    mechanism.holds(&mut trial.world, 1.5)
}

fn any_tree(trial: &mut Trial) -> Mechanism {
    let root = trial.dice.pick(&[Mechanism::post, Mechanism::hub]);
    root(trial).with_tree(trial, RIGID)
}

#[test]
fn a_ragdoll_holds_under_any_shot() {
    check_law(20, shoot_ragdoll);
    // In these, a limb whirls past its limit, or parts are driven deep into walls.
    check_law_for(&[145, 381, 429, 595, 651, 731, 1611, 1763], shoot_ragdoll);
}

fn shoot_tree(trial: &mut Trial) -> [Reading; 2] {
    let tree = any_tree(trial);
    shoot_mechanism(trial, &tree)
}

#[test]
fn trees_hold_under_any_shot() {
    check_law(20, shoot_tree);
    check_law_for(&[336, 987, 3998], shoot_tree);
}

fn shoot_loops(trial: &mut Trial) -> [Reading; 2] {
    let loops = any_tree(trial).with_loops(trial, RIGID);
    shoot_mechanism(trial, &loops)
}

#[test]
fn loops_hold_under_any_shot() {
    check_law(20, shoot_loops);
    check_law_for(&[1964, 2007, 2273, 2286], shoot_loops);
}

#[test]
fn no_shot_passes_a_light_plate_that_it_drives_on_to_its_limit() {
    check_law(40, |trial| {
        trial.remove_gravity();
        let (mass, Trial { world, dice, .. }) = (trial.mass(), trial);
        let plate = add(
            world,
            Body::dynamic().mass(1.0),
            Shape::rectangle(0.02, 2.0),
        );
        let (post, travel) = (add_ground(world), dice.between(0.05, 0.5));
        join(
            world,
            Joint::slider(post, plate, Vec2::ZERO, Vec2::X).limits(0.0, travel),
        );
        let shot = Body::dynamic()
            .at((-2.0, dice.between(-0.8, 0.8)))
            .mass(mass);
        let shot = shot.velocity((dice.between(30.0, 300.0), 0.0));
        let shot = add(world, shot, Shape::circle(dice.between(0.04, 0.15)));
        let [beyond] = highest(world, 0.4, |it| [position(it, shot).x - travel]);
        [at_most("the furthest beyond its limit in m", beyond, 0.0)]
    });
}
