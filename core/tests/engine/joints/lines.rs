//! Sliders, rods, springs, ropes and drags.

use std::f32::consts::TAU;

use tumblebox::{Body, BodyId, Joint, JointId, Vec2, World};

use super::{G, add_bar, add_ground, add_weight, join, peak, period, trace};
use crate::rig::{TICK, assert_near, assert_within_share, change_settings, run, with_presets};

/// Puts a weight of 3 kg on rails that rise at 30°, and holds it off its centre.
fn on_rails(world: &mut World<'_>, finish: impl Fn(Joint) -> Joint) -> JointId {
    let (ground, cart) = (add_ground(world), add_weight(world, Body::dynamic(), 3.0));
    join(
        world,
        finish(Joint::slider(
            ground,
            cart,
            (0.2, 0.4),
            (3.0_f32.sqrt(), 1.0),
        )),
    )
}

/// Hangs a weight from the origin, at `at`.
fn hang(
    world: &mut World<'_>,
    at: (f32, f32),
    mass: f32,
    joint: impl Fn(BodyId, BodyId, Vec2, Vec2) -> Joint,
) -> (BodyId, JointId) {
    let (ground, weight) = (
        add_ground(world),
        add_weight(world, Body::dynamic().at(at), mass),
    );
    (
        weight,
        join(world, joint(ground, weight, Vec2::ZERO, at.into())),
    )
}

fn travels(world: &mut World<'_>, joint: JointId, seconds: f32) -> Vec<f32> {
    trace(world, seconds, |world| {
        world.joint(joint).unwrap().translation()
    })
}

#[test]
fn a_slider_runs_down_its_slope_without_turning() {
    with_presets(|mut world| {
        let slider = on_rails(&mut world, |slider| slider);
        run(&mut world, 2.0);
        let slider = world.joint(slider).unwrap();
        assert_within_share(slider.translation(), -G, 0.003);
        assert_near(slider.angle(), 0.0, 1e-3);
        assert_within_share(
            slider.reaction_force().length(),
            1.5 * 3.0_f32.sqrt() * G,
            0.002,
        );
    });
}

#[test]
fn a_slider_stops_at_each_limit_and_its_motor_turns_round() {
    with_presets(|mut world| {
        let slider = on_rails(&mut world, |slider| slider.limits(-0.5, 1.0));
        assert_near(peak(&travels(&mut world, slider, 2.0)), 0.5, 0.001);
        assert_eq!(run(&mut world, TICK).awake, 0);

        world
            .joint_mut(slider)
            .unwrap()
            .set_motor(1.0, 1e4)
            .unwrap();
        let climb = travels(&mut world, slider, 2.0);
        assert_near(climb[59], 0.5, 0.001);
        assert_near(peak(&climb), 1.0, 0.001);

        world.joint_mut(slider).unwrap().clear_limits().unwrap();
        assert_near(travels(&mut world, slider, 1.0)[59], 2.0, 0.001);
    });
}

#[test]
fn a_bead_on_a_turning_rod_flies_out_as_cosh() {
    with_presets(|mut world| {
        world.set_gravity(Vec2::ZERO).unwrap();
        let rod = world.add_body(Body::kinematic().spin(2.0), &[]).unwrap();
        let bead = Body::dynamic()
            .at((0.1, 0.0))
            .velocity((0.0, 0.2))
            .spin(2.0);
        let bead = add_weight(&mut world, bead, 1.0);
        let slider = join(&mut world, Joint::slider(rod, bead, (0.1, 0.0), Vec2::X));
        let travel = travels(&mut world, slider, 1.5)[89];
        assert_within_share(0.1 + travel, 0.1 * 3.0_f32.cosh(), 0.006);
    });
}

#[test]
fn a_rod_and_a_rope_swing_as_a_simple_pendulum() {
    for joint in [Joint::distance, Joint::rope] {
        with_presets(|mut world| {
            let (bob, _) = hang(&mut world, (1.0, -(3.0_f32.sqrt())), 5.0, joint);
            let swing = trace(&mut world, 30.0, |world| {
                world.body(bob).unwrap().position().x
            });
            // A swing of 30° takes 1.01741 times as long as a small one.
            assert_within_share(period(&swing), 1.017_41 * TAU * (2.0 / G).sqrt(), 0.001);
            assert_within_share(peak(&swing[1600..]), 1.0, 0.005);
        });
    }
}

#[test]
fn a_rod_pushes_and_a_rope_does_not() {
    with_presets(|mut world| {
        let (held, rod) = hang(&mut world, (0.0, 1.0), 2.0, Joint::distance);
        let (dropped, rope) = hang(&mut world, (0.0, 1.0), 2.0, Joint::rope);
        run(&mut world, 0.5);
        assert_near(
            world.body(dropped).unwrap().position().y,
            1.0 - G / 8.0,
            0.02,
        );
        assert_eq!(world.joint(rope).unwrap().reaction_force(), Vec2::ZERO);

        assert!(peak(&travels(&mut world, rope, 2.0)) < 1.001);
        for (body, joint, height) in [(held, rod, 1.0), (dropped, rope, -1.0)] {
            assert_near(world.body(body).unwrap().position().y, height, 0.001);
            assert_within_share(
                world.joint(joint).unwrap().reaction_force().y,
                2.0 * G,
                0.001,
            );
        }
    });
}

#[test]
fn a_winch_lifts_a_tonne() {
    with_presets(|mut world| {
        let (load, rope) = hang(&mut world, (0.0, -3.0), 1000.0, Joint::rope);
        for tick in 1..=120 {
            let length = 3.0 - tick as f32 * TICK;
            world.joint_mut(rope).unwrap().set_length(length).unwrap();
            world.step(TICK).unwrap();
            assert_near(world.body(load).unwrap().position().y, -length, 0.005);
        }
    });
}

#[test]
fn a_spring_has_its_period_and_its_damping() {
    for (frequency, ratio, mass) in [(0.5, 0.1, 0.01), (2.0, 0.0, 1.0), (4.0, 0.03, 500.0)] {
        with_presets(|mut world| {
            world.set_gravity(Vec2::ZERO).unwrap();
            let (_, spring) = hang(&mut world, (1.3, 0.0), mass, |a, b, start, end| {
                Joint::distance(a, b, start, end)
                    .length(1.0)
                    .spring(frequency, ratio)
            });
            let expected = 1.0 / (frequency * f32::sqrt(1.0 - ratio * ratio));
            let travels = travels(&mut world, spring, 3.3 * expected);
            let stretch: Vec<_> = travels.iter().map(|it| it - 1.0).collect();
            assert_within_share(period(&stretch), expected, 0.003);
            let third_peak = peak(&stretch[(2.8 * expected / TICK) as usize..]);
            let decay = (-3.0 * expected * TAU * frequency * ratio).exp();
            assert_within_share(third_peak, 0.3 * decay, 0.01);
        });
    }
}

#[test]
fn a_spring_of_any_stiffness_settles_where_hooke_says() {
    for stiffness in [50.0, 1e4, 1e9] {
        with_presets(|mut world| {
            change_settings(&mut world, |settings| settings.sleep = false);
            let (_, spring) = hang(&mut world, (0.0, -1.0), 2.0, |a, b, start, end| {
                Joint::distance(a, b, start, end).stiffness(stiffness, 20.0)
            });
            let stretch = 2.0 * G / stiffness;
            assert_near(
                travels(&mut world, spring, 4.0)[239],
                1.0 + stretch,
                1e-3 * stretch + 1e-6,
            );
            assert_near(
                world.energy().spring,
                G * stretch,
                0.01 * G * stretch + 1e-4,
            );
        });
    }
}

#[test]
fn a_drag_carries_a_body_by_its_corner_until_it_hangs_still() {
    with_presets(|mut world| {
        let bar = add_bar(&mut world, Vec2::ZERO, Vec2::X, 50.0);
        let drag = join(&mut world, Joint::drag(bar, Vec2::X));
        world
            .joint_mut(drag)
            .unwrap()
            .set_target((3.0, 2.0))
            .unwrap();
        assert_eq!(run(&mut world, 8.0).awake, 1);
        let sag = G / (5.0 * TAU).powi(2);
        let hanging = Vec2::new(3.0, 1.5 - sag);
        assert!((world.body(bar).unwrap().position() - hanging).length() < 1e-3);
        let drag = world.joint(drag).unwrap();
        assert_eq!(drag.anchors()[0], Vec2::new(3.0, 2.0));
        assert_within_share(drag.reaction_force().y, 50.0 * G, 0.001);
    });
}

#[test]
fn a_drag_pulls_no_harder_than_it_may() {
    with_presets(|mut world| {
        world.set_gravity(Vec2::ZERO).unwrap();
        let weight = add_weight(&mut world, Body::dynamic(), 2.0);
        let drag = join(&mut world, Joint::drag(weight, Vec2::ZERO).max_force(6.0));
        world
            .joint_mut(drag)
            .unwrap()
            .set_target((60.0, 80.0))
            .unwrap();
        run(&mut world, 1.0);
        assert_within_share(world.body(weight).unwrap().velocity().length(), 3.0, 1e-3);
    });
}
