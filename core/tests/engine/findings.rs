//! What random operation sequences and the fuzzer have found, each reduced to a plain test.

use tumblebox::limits::{MAX_DISTANCE, MAX_FORCE, MAX_SPEED, MAX_SPIN};
use tumblebox::{Body, Joint, Settings, Shape};

use crate::rig::{self, TICK};

#[test]
fn a_shifted_centre_of_mass_stays_within_the_speed_limit() {
    let mut world = rig::world(Settings::fast());
    let body = rig::add_square(
        &mut world,
        Body::dynamic().velocity((MAX_SPEED, 0.0)).spin(MAX_SPIN),
    );
    world
        .add_shape(body, Shape::square(1.0).offset((0.0, -1.0)))
        .unwrap();
    assert_eq!(world.body(body).unwrap().velocity().x, MAX_SPEED);
}

#[test]
fn a_runaway_on_an_arm_across_the_world_reports_a_finite_force() {
    let mut world = rig::world(Settings::fast());
    let near = world
        .add_body(Body::dynamic().at((-2.0, 1.5)), &[])
        .unwrap();
    let [far, other] = [(-MAX_DISTANCE, 1.0), (0.5, -2.0)].map(|place| {
        world
            .add_body(Body::dynamic().at(place), &[Shape::square(0.3)])
            .unwrap()
    });
    world
        .add_joint(Joint::wheel(near, far, (1.25, -1.5), (0.5, 1.0)))
        .unwrap();
    world
        .add_joint(Joint::rope(far, other, (0.0, -0.5), (-2.0, 1.0)))
        .unwrap();
    for _ in 0..30 {
        world
            .body_mut(near)
            .unwrap()
            .apply_torque(-MAX_FORCE)
            .unwrap();
        world.step(TICK).unwrap();
        assert!(
            world
                .joints()
                .all(|joint| joint.reaction_force().is_finite())
        );
    }
}
