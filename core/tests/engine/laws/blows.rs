//! Restitution is the material's, whatever the struck body is joined to: random blows.

use tumblebox::{Body, BodyId, EventKind, Joint, Shape, Vec2, World};

use super::mechanism::{LOSSLESS, Link, Mechanism};
use super::spins::keeps;
use super::{Trial, add, add_ground, check_law, check_law_for, join, position, velocity};
use crate::readings::{Reading, at_least, at_most, highest};
use crate::rig::{TICK, change_settings, run};

/// A ball without friction, whose hits are reported.
pub fn ball(restitution: f32) -> Shape<'static> {
    Shape::circle(0.1)
        .friction(0.0)
        .restitution(restitution)
        .events()
}

/// Steps once, and returns the sum of the hits on `body`, in N s.
pub fn step_for_hits(world: &mut World<'_>, body: BodyId) -> Vec2 {
    let mut events = Vec::new();
    world.step_with_events(TICK, |it| events.push(it)).unwrap();
    let hits = events.iter().filter(|it| it.kind == EventKind::Hit);
    hits.fold(Vec2::ZERO, |sum, hit| {
        let sign = if hit.bodies[1] == body { 1.0 } else { -1.0 };
        sum + hit.normal * (sign * hit.impulse)
    })
}

/// Steps a weightless world to the end of the tick in which `ball` strikes. Returns its hits.
fn step_to_blow(world: &mut World<'_>, ball: BodyId) -> Vec2 {
    let before = velocity(world, ball);
    let mut hits = Vec2::ZERO;
    for _ in 0..600 {
        hits += step_for_hits(world, ball);
        if velocity(world, ball) != before {
            break;
        }
    }
    hits
}

/// Shoots an elastic ball at a bar, from outside the mechanism. It is fast, so that a second touch
/// that is too slow to bounce takes under 1 % of its energy.
fn shoot_at(trial: &mut Trial, mechanism: &Mechanism) -> BodyId {
    shoot_from(trial, mechanism, 1.0, [10.0, 15.0])
}

/// The same from so many metres `beyond` its furthest tip, at between two `speeds`.
fn shoot_from(trial: &mut Trial, mechanism: &Mechanism, beyond: f32, speeds: [f32; 2]) -> BodyId {
    trial.remove_gravity();
    let mass = trial.mass();
    let Trial { world, dice, .. } = trial;
    let (bar, tip) = dice.pick(&mechanism.tips[1..]);
    let target = tip + (position(world, bar) - tip) * dice.between(0.1, 1.9);
    let distances = mechanism.tips.iter().map(|it| (it.1 - target).length());
    let (clear, heading) = (distances.fold(0.0, f32::max) + beyond, dice.direction());
    let body = Body::dynamic().at(target - heading * clear).mass(mass);
    add(
        world,
        body.velocity(heading * dice.between(speeds[0], speeds[1])),
        ball(1.0),
    )
}

fn lossless(trial: &mut Trial, root: Mechanism) -> Mechanism {
    let tree = root.with_tree(trial, LOSSLESS);
    if trial.dice.pick(&[false, true]) {
        tree.with_loops(trial, LOSSLESS)
    } else {
        tree
    }
}

/// Lets `ball` strike, which must leave the energy as it was.
fn strike_elastically(world: &mut World<'_>, ball: BodyId) -> [Reading; 2] {
    let (energy, before) = (world.energy().total(), velocity(world, ball));
    step_to_blow(world, ball);
    let blow = (velocity(world, ball) - before).length();
    let change = (world.energy().total() / energy - 1.0).abs();
    [
        at_least("the ball's change of velocity in m/s", blow, f32::EPSILON),
        at_most("the share of energy gained or lost", change, 0.01),
    ]
}

fn strike_mounted(trial: &mut Trial) -> [Reading; 2] {
    let post = Mechanism::post(trial);
    let mechanism = lossless(trial, post);
    let ball = shoot_at(trial, &mechanism);
    strike_elastically(&mut trial.world, ball)
}

fn strike_free(trial: &mut Trial) -> [Reading; 4] {
    let hub = Mechanism::hub(trial);
    let mechanism = lossless(trial, hub);
    let ball = shoot_at(trial, &mechanism);
    let world = &mut trial.world;
    let (linear, angular) = (world.momentum(), world.angular_momentum());
    let [struck, energy] = strike_elastically(world, ball);
    let lost = (world.momentum() - linear).length() / linear.length();
    // A shot at the origin has next to none about it, so the arm counts as at least 1 m.
    let turned = (world.angular_momentum() - angular) / angular.abs().max(linear.length());
    [
        struck,
        energy,
        at_most("the share of momentum changed", lost, 0.01),
        at_most("the share of angular momentum changed", turned.abs(), 0.01),
    ]
}

#[test]
fn an_elastic_blow_on_a_mounted_mechanism_keeps_the_energy() {
    check_law(60, strike_mounted);
}

#[test]
fn an_elastic_blow_on_a_free_mechanism_keeps_the_energy_and_both_momenta() {
    check_law(60, strike_free);
}

#[test]
fn a_link_that_whirls_into_the_ball_again_keeps_them_too() {
    check_law_for(&[1107, 3362, 4049, 5167, 3478, 4356, 1528], strike_free);
    check_law_for(&[3161, 3139, 2634, 3093], strike_mounted);
}

#[test]
fn a_link_that_is_levered_past_the_greatest_spin_keeps_them_too() {
    check_law_for(&[3371, 4733], strike_free);
    check_law_for(&[1834, 1857, 1960, 2126, 2586], strike_mounted);
}

#[test]
fn a_link_that_its_joints_throw_against_the_ball_keeps_them_too() {
    check_law_for(&[1861, 4146, 7720, 10662], strike_free);
}

#[test]
fn a_link_that_presses_on_the_ball_too_slowly_to_bounce_keeps_them_too() {
    check_law_for(&[3344], strike_free);
    check_law_for(&[3571, 4945], strike_mounted);
}

#[test]
fn a_free_loop_that_whirls_deep_into_the_ball_keeps_them_too() {
    check_law_for(&[4043], strike_free);
}

#[test]
fn a_free_loop_that_rattles_at_a_dead_point_after_the_blow_keeps_its_energy() {
    check_law_for(&[113, 545, 1499, 1710], |trial| {
        change_settings(&mut trial.world, |it| it.sleep = false);
        let tree = Mechanism::hub(trial).with_tree(trial, LOSSLESS);
        let mechanism = tree.with_loops(trial, LOSSLESS);
        shoot_from(trial, &mechanism, 0.5, [5.0, 12.0]);
        keeps(&mut trial.world, 0.7, |it| it.energy().total())
    });
}

#[test]
fn a_loop_that_is_struck_near_a_dead_point_keeps_its_energy_with_short_substeps() {
    check_law_for(&[161, 269, 327, 338, 355, 922, 2885], |trial| {
        let mut settings = trial.world.settings();
        settings.max_substep /= 8.0;
        trial.world.set_settings(settings).unwrap();
        strike_mounted(trial)
    });
}

/// Runs an elastic world for `seconds`. Its parts strike each other many times, and some of those are
/// slow, so all speeds bounce, and nothing sleeps.
pub fn keeps_its_energy(world: &mut World<'_>, seconds: f32) -> [Reading; 1] {
    change_settings(world, |it| (it.bounce_threshold, it.sleep) = (0.0, false));
    let start = world.energy();
    let [change] = highest(world, seconds, |it| {
        [(it.energy().total() - start.total()).abs()]
    });
    let share = change / (start.translational + start.rotational);
    [at_most("the share of energy gained or lost", share, 0.01)]
}

/// Those that keep a mechanism within reach.
const TETHERED: &[Link] = &[Link::Hinge, Link::Weld, Link::Rod];

/// In m/s. With all of a heavy body's energy, the lightest link then stays within the greatest spin.
fn moderate_speed(trial: &mut Trial) -> f32 {
    trial.dice.between(25.0, 75.0) / trial.heaviest.sqrt()
}

#[test]
fn a_mechanism_that_bounces_off_a_wall_keeps_its_energy() {
    check_law(20, |trial| {
        trial.remove_gravity();
        let mechanism = Mechanism::hub(trial).with_tree(trial, TETHERED);
        let (speed, world) = (moderate_speed(trial), &mut trial.world);
        for (id, _) in mechanism.tips {
            world
                .body_mut(id)
                .unwrap()
                .set_velocity((0.0, -speed))
                .unwrap();
        }
        let lowest = world
            .shapes()
            .map(|it| it.bounds().min.y)
            .fold(0.0, f32::min);
        let wall = Shape::rectangle(100.0, 1.0).restitution(1.0).friction(0.0);
        add(world, Body::fixed().at((0.0, lowest - 0.7)), wall);
        keeps_its_energy(world, 8.0 / speed)
    });
}

fn collide_mechanisms(trial: &mut Trial) -> [Reading; 1] {
    trial.remove_gravity();
    let mechanism = Mechanism::post(trial).with_tree(trial, TETHERED);
    let (speed, masses) = (moderate_speed(trial), [trial.mass(), trial.mass()]);
    let Trial { world, dice, .. } = trial;
    let (target, heading) = (
        position(world, dice.pick(&mechanism.tips[1..]).0),
        dice.direction(),
    );
    let first = target - heading * 7.0;
    let [p, q] = [first, first + (heading.perp() - heading) * 0.4];
    let [a, b] = [(p, masses[0]), (q, masses[1])].map(|(place, mass)| {
        let body = Body::dynamic().at(place).velocity(heading * speed);
        add(world, body.mass(mass), ball(1.0))
    });
    let ties = [
        Joint::weld(a, b, p),
        Joint::hinge(a, b, (p + q) * 0.5),
        Joint::distance(a, b, p, q),
    ];
    join(world, dice.pick(&ties));
    keeps_its_energy(world, 15.0 / speed)
}

#[test]
fn two_mechanisms_that_collide_keep_their_energy() {
    check_law(20, collide_mechanisms);
    check_law_for(
        &[423, 1288, 1796, 2108, 2177, 2387, 2429, 3689, 5858],
        collide_mechanisms,
    );
}

#[test]
fn a_ball_leaves_a_mounted_plank_as_newton_says_and_its_hits_add_up() {
    check_law(60, |trial| {
        trial.remove_gravity();
        let (mass, plank_mass) = (trial.mass(), trial.mass());
        let Trial { world, dice, .. } = trial;
        let post = add_ground(world);
        let plank = Body::dynamic().at(Vec2::Y).mass(plank_mass);
        let plank = add(world, plank, Shape::rectangle(0.1, 2.0));
        let (height, speed) = (dice.between(0.5, 1.8), dice.between(3.0, 10.0));

        let hinge = |y| Joint::hinge(post, plank, (0.0, y));
        let slider = |axis| Joint::slider(post, plank, Vec2::Y, axis);
        let inertia = world.body(plank).unwrap().inertia() + plank_mass;
        // Each with the inverse of the mass that the ball meets, in 1/kg.
        let mounts: [(&[Joint], f32); 6] = [
            (&[hinge(0.0)], height * height / inertia),
            (&[slider(Vec2::X)], 1.0 / plank_mass),
            (&[slider(Vec2::Y)], 0.0),
            (&[hinge(0.0), hinge(2.0)], 0.0),
            (&[hinge(0.0).limits(0.0, 1.0)], 0.0),
            (&[Joint::weld(post, plank, Vec2::ZERO)], 0.0),
        ];
        let (joints, give) = dice.pick(&mounts);
        for &joint in joints {
            join(world, joint);
        }

        let restitution = dice.between(0.2, 1.2).min(1.0);
        let body = Body::dynamic()
            .at((dice.between(-3.0, -0.2), height))
            .mass(mass);
        let ball = add(world, body.velocity((speed, 0.0)), ball(restitution));
        let hits = step_to_blow(world, ball);
        let change = velocity(world, ball).x - speed;
        let right = -(1.0 + restitution) * speed / (1.0 + mass * give);
        [
            at_most(
                "the error as a share of its speed",
                (change - right).abs() / speed,
                0.01,
            ),
            hits_add_up(hits, Vec2::X * (mass * change)),
        ]
    });
}

/// A heavy see-saw passes a fast blow on at less than the bounce threshold.
#[test]
fn an_elastic_blow_that_a_seesaw_passes_on_keeps_the_energy() {
    check_law(40, |trial| {
        trial.remove_gravity();
        let masses = [trial.mass(), trial.mass(), trial.mass()];
        let Trial { world, dice, .. } = trial;
        let plank = Shape::rectangle(3.0, 0.1).friction(0.0);
        let (post, plank) = (
            add_ground(world),
            add(world, Body::dynamic().mass(masses[0]), plank),
        );
        join(world, Joint::hinge(post, plank, Vec2::ZERO));
        let load = Body::dynamic().at((-dice.between(0.4, 1.3), 0.15));
        add(world, load.mass(masses[1]), ball(1.0));
        let shot = Body::dynamic().at((dice.between(0.4, 1.3), 0.4));
        let shot = shot.velocity((0.0, -dice.between(4.0, 10.0)));
        let shot = add(world, shot.mass(masses[2]), ball(1.0));
        strike_elastically(world, shot)
    });
}

#[test]
fn a_blow_under_the_bounce_threshold_bounces_nowhere_in_a_mechanism() {
    check_law(10, |trial| {
        trial.remove_gravity();
        let Trial { world, dice, .. } = trial;
        change_settings(world, |it| it.bounce_threshold = 20.0);
        let (post, speed) = (add_ground(world), dice.between(4.0, 10.0));
        let [_, middle, last] = [(-0.3, speed), (0.0, 0.0), (0.2, 0.0)].map(|(x, speed)| {
            let body = Body::dynamic().at((x, 0.0)).velocity((speed, 0.0));
            add(world, body.mass(1.0), ball(1.0))
        });
        join(world, Joint::slider(post, middle, Vec2::ZERO, Vec2::X));
        run(world, 0.2);
        let error = (velocity(world, last).x / speed - 1.0 / 3.0).abs();
        [at_most("the error as a share of its speed", error, 0.1)]
    });
}

#[test]
fn a_heavy_ball_pushes_a_light_flap_aside_and_goes_on() {
    check_law(30, |trial| {
        trial.remove_gravity();
        let (mass, Trial { world, dice, .. }) = (trial.heaviest, trial);
        let (post, length) = (add_ground(world), dice.between(0.3, 2.0));
        let flap = Body::dynamic().at(Vec2::Y * (0.5 * length)).mass(1.0);
        let flap = add(world, flap, Shape::rectangle(0.04, length));
        join(world, Joint::hinge(post, flap, Vec2::ZERO));
        let (height, speed) = (length * dice.between(0.6, 1.0), dice.magnitude(2.0, 50.0));
        let body = Body::dynamic().at((-0.5, height)).velocity((speed, 0.0));
        let ball = add(world, body.mass(mass), ball(dice.between(0.0, 1.0)));
        run(world, 3.0 / speed);
        let kept = velocity(world, ball).x / speed;
        [at_least("the share of its speed that it keeps", kept, 0.5)]
    });
}

pub fn hits_add_up(hits: Vec2, change: Vec2) -> Reading {
    let missed = (hits - change).length() / change.length();
    at_most("the share of the blow that its hits miss", missed, 0.1)
}
