//! Hinges and welds.

use std::f32::consts::TAU;

use tumblebox::{Body, Joint, JointId, Shape, Vec2, World};

use super::{G, add_bar, add_ground, add_weight, join, peak, period, trace};
use crate::rig::{assert_near, assert_within_share, run, with_presets};

/// The inertia about its end of the bar of [`hinge_bar`].
const BAR_INERTIA: f32 = 2.0 * (0.25 + 1.04 / 12.0);

/// Hinges a level bar of 1 m and 2 kg by its left end.
fn hinge_bar(world: &mut World<'_>, finish: impl Fn(Joint) -> Joint) -> JointId {
    let (ground, bar) = (add_ground(world), add_bar(world, Vec2::ZERO, Vec2::X, 2.0));
    join(world, finish(Joint::hinge(ground, bar, Vec2::ZERO)))
}

fn angles(world: &mut World<'_>, joint: JointId, seconds: f32) -> Vec<f32> {
    trace(world, seconds, |world| world.joint(joint).unwrap().angle())
}

#[test]
#[cfg(feature = "shapes")]
fn a_hinged_disc_keeps_time_and_its_energy() {
    with_presets(|mut world| {
        world.set_gravity((0.0, -10.0)).unwrap();
        let ground = add_ground(&mut world);
        let bob = Body::dynamic()
            .at((0.2_f32.sin(), -0.2_f32.cos()))
            .mass(1.0);
        let bob = world.add_body(bob, &[Shape::circle(0.05)]).unwrap();
        join(&mut world, Joint::hinge(ground, bob, Vec2::ZERO));
        let swing_energy = |world: &World<'_>| world.energy().total() + 10.0;
        let before = swing_energy(&world);
        let swing = trace(&mut world, 19.931, |world| {
            world.body(bob).unwrap().position().x
        });
        assert_within_share(period(&swing), 1.9931, 0.0005);
        assert_within_share(swing_energy(&world), before, 0.01);
    });
}

#[test]
fn a_wide_swing_keeps_time_and_its_height() {
    with_presets(|mut world| {
        let hinge = hinge_bar(&mut world, |hinge| hinge);
        let swing: Vec<_> = angles(&mut world, hinge, 20.0)
            .iter()
            .map(|it| it + TAU / 4.0)
            .collect();
        // A swing of a quarter turn takes 1.18034 times as long as a small one.
        assert_within_share(
            period(&swing),
            1.180_34 * TAU * (BAR_INERTIA / G).sqrt(),
            0.003,
        );
        assert_within_share(peak(&swing[1080..]), TAU / 4.0, 0.02);
    });
}

#[test]
fn a_limit_stops_it_and_bears_its_weight() {
    for (lower, upper) in [(-0.5, 1.0), (0.0, 0.0), (0.3, 0.4)] {
        with_presets(|mut world| {
            let hinge = hinge_bar(&mut world, |hinge| hinge.limits(lower, upper));
            let angles = angles(&mut world, hinge, 2.0);
            assert!(angles.iter().all(|&angle| angle > lower - 0.003));
            let hinge = world.joint(hinge).unwrap();
            assert_near(hinge.angle(), lower, 0.002);
            assert_within_share(hinge.reaction_torque(), G * lower.cos(), 0.005);
            assert_near(
                (hinge.reaction_force() - Vec2::Y * (2.0 * G)).length(),
                0.0,
                0.05,
            );
        });
    }
}

#[test]
fn a_motor_accelerates_with_its_strength_and_then_holds_its_speed() {
    with_presets(|mut world| {
        world.set_gravity(Vec2::ZERO).unwrap();
        let hinge = hinge_bar(&mut world, |hinge| hinge.motor(6.0, 2.0));
        let spin = |world: &World<'_>| world.bodies().last().unwrap().spin();
        let spins = trace(&mut world, 3.0, spin);
        assert_within_share(spins[59], 2.0 / BAR_INERTIA, 0.002);
        assert_within_share(spins[179], 6.0, 1e-4);
        let force = world.joint(hinge).unwrap().reaction_force().length();
        assert_within_share(force, 2.0 * 0.5 * 36.0, 0.005);
    });
}

#[test]
fn a_brake_holds_only_what_it_is_strong_enough_for() {
    for (strength, holds) in [(1.02 * G, true), (0.9 * G, false)] {
        with_presets(|mut world| {
            let hinge = hinge_bar(&mut world, |hinge| hinge.motor(0.0, strength));
            assert_eq!(peak(&angles(&mut world, hinge, 3.0)) < 1e-4, holds);
            assert_eq!(run(&mut world, 3.0).awake, 0);
        });
    }
}

#[test]
fn the_angle_counts_whole_turns() {
    for speed in [3.0, -40.0, 500.0] {
        with_presets(|mut world| {
            let ground = add_ground(&mut world);
            let rotor = add_weight(&mut world, Body::dynamic().angle(2.0).spin(speed), 1.0);
            let hinge = join(&mut world, Joint::hinge(ground, rotor, Vec2::ZERO));
            for (tick, angle) in angles(&mut world, hinge, 10.0).into_iter().enumerate() {
                assert_within_share(angle, speed * (tick + 1) as f32 / 60.0, 1e-4);
            }
        });
    }
}

#[test]
fn a_limit_may_lie_turns_away() {
    with_presets(|mut world| {
        let hinge = hinge_bar(&mut world, |hinge| {
            hinge.motor(10.0, 100.0).limits(0.0, 20.0)
        });
        assert_near(peak(&angles(&mut world, hinge, 3.0)), 20.0, 0.002);
    });
}

#[test]
fn a_torsion_spring_rings_at_its_frequency() {
    with_presets(|mut world| {
        world.set_gravity(Vec2::ZERO).unwrap();
        let hinge = hinge_bar(&mut world, |hinge| hinge.spring(1.5, 0.0));
        let bar = world.joint(hinge).unwrap().bodies()[1];
        world
            .body_mut(bar)
            .unwrap()
            .apply_angular_impulse(1.0)
            .unwrap();
        let swing = angles(&mut world, hinge, 6.0);
        assert_within_share(period(&swing), 1.0 / 1.5, 0.002);
        assert_within_share(peak(&swing[300..]), 1.0 / (BAR_INERTIA * TAU * 1.5), 0.01);
    });
}

#[test]
fn a_weld_holds_a_beam_level() {
    with_presets(|mut world| {
        let (ground, beam) = (
            add_ground(&mut world),
            add_bar(&mut world, Vec2::ZERO, Vec2::X, 2.0),
        );
        let weld = join(&mut world, Joint::weld(ground, beam, Vec2::ZERO));
        assert!(peak(&angles(&mut world, weld, 1.0)) < 1e-4);
        assert_within_share(world.joint(weld).unwrap().reaction_torque(), G, 0.001);
    });
}

#[test]
fn a_sprung_weld_bends_by_torque_over_stiffness() {
    with_presets(|mut world| {
        let (ground, beam) = (
            add_ground(&mut world),
            add_bar(&mut world, Vec2::ZERO, Vec2::X, 2.0),
        );
        let weld = join(
            &mut world,
            Joint::weld(ground, beam, Vec2::ZERO).stiffness(200.0, 20.0),
        );
        run(&mut world, 2.0);
        assert_within_share(world.joint(weld).unwrap().angle(), -G / 200.0, 0.005);
    });
}

#[test]
fn welded_bodies_spin_on_as_one() {
    with_presets(|mut world| {
        world.set_gravity(Vec2::ZERO).unwrap();
        let [light, heavy] = [(-0.75, 1.0), (0.25, 3.0)].map(|(x, mass)| {
            let body = Body::dynamic().at((x, 0.0)).velocity((0.0, 8.0 * x));
            add_weight(&mut world, body.spin(8.0), mass)
        });
        let weld = join(&mut world, Joint::weld(light, heavy, (-0.25, 0.0)));
        let (energy, momentum) = (world.energy().total(), world.angular_momentum());
        assert!(peak(&angles(&mut world, weld, 10.0)) < 0.002);
        assert_within_share(world.energy().total(), energy, 0.01);
        assert_within_share(world.angular_momentum(), momentum, 0.005);
        assert!(world.momentum().length() < 1e-3);
    });
}
