//! Adding, changing and removing joints.

use tumblebox::{Body, Error, Joint, JointKind, Settings, Shape, Vec2, World};

use super::{add_ground, add_weight, join};
use crate::rig::{TICK, assert_near, run, with_presets, world};

#[test]
fn joined_bodies_collide_only_when_asked_or_once_parted() {
    for collides in [false, true] {
        with_presets(|mut world| {
            let table = world
                .add_body(Body::fixed(), &[Shape::rectangle(2.0, 1.0)])
                .unwrap();
            let cube = Body::dynamic().at((0.0, 1.0));
            let cube = world.add_body(cube, &[Shape::square(1.0)]).unwrap();
            run(&mut world, 1.0);
            let rails = Joint::slider(table, cube, Vec2::Y, Vec2::Y).limits(-0.2, 0.0);
            let rails = join(&mut world, if collides { rails.collide() } else { rails });
            let height = |world: &mut World<'_>| {
                run(world, 2.0);
                world.body(cube).unwrap().position().y
            };
            assert_near(height(&mut world), if collides { 1.0 } else { 0.8 }, 0.002);
            world.remove_joint(rails).unwrap();
            assert_near(height(&mut world), 1.0, 0.002);
        });
    }
}

#[test]
fn removing_a_body_removes_its_joints_and_drops_what_they_held() {
    with_presets(|mut world| {
        let empty = world.memory().used;
        let mut bodies = vec![add_ground(&mut world)];
        let joints = [0, 1, 2, 3].map(|index| {
            let at = Vec2::Y * -(index as f32);
            bodies.push(add_weight(
                &mut world,
                Body::dynamic().at(at - Vec2::Y),
                1.0,
            ));
            join(
                &mut world,
                Joint::hinge(bodies[index], bodies[index + 1], at),
            )
        });
        assert_eq!(run(&mut world, 1.0).awake, 0);
        world.remove_body(bodies.remove(2)).unwrap();
        assert!(world.joints().map(|it| it.id()).eq([joints[0], joints[3]]));
        assert_eq!(world.joint(joints[1]).unwrap_err(), Error::StaleHandle);
        assert_eq!(world.remove_joint(joints[2]), Err(Error::StaleHandle));
        assert_eq!(
            world.joint(joints[3]).unwrap().bodies(),
            [bodies[2], bodies[3]]
        );

        run(&mut world, 1.0);
        for (body, height) in bodies.iter().zip([0.0, -1.0, -7.905, -8.905]) {
            assert_near(world.body(*body).unwrap().position().y, height, 0.03);
        }
        bodies
            .iter()
            .for_each(|&body| world.remove_body(body).unwrap());
        assert_eq!(world.memory().used, empty);
    });
}

#[test]
fn a_kinematic_body_wakes_and_moves_the_sleeper_that_it_is_joined_to() {
    with_presets(|mut world| {
        let crane = world.add_body(Body::kinematic(), &[]).unwrap();
        let load = add_weight(&mut world, Body::dynamic().at((0.0, -1.0)), 1.0);
        join(
            &mut world,
            Joint::rope(crane, load, Vec2::ZERO, (0.0, -1.0)),
        );
        assert_eq!(run(&mut world, 1.0).awake, 0);
        world
            .body_mut(crane)
            .unwrap()
            .set_velocity((0.0, 0.005))
            .unwrap();
        run(&mut world, 4.0);
        assert_near(world.body(load).unwrap().position().y, -0.98, 1e-4);
    });
}

#[test]
fn only_a_real_change_wakes_the_bodies() {
    let mut world = world(Settings::fast());
    let (ground, rotor) = (
        add_ground(&mut world),
        add_weight(&mut world, Body::dynamic(), 1.0),
    );
    let hinge = join(
        &mut world,
        Joint::hinge(ground, rotor, Vec2::ZERO).motor(0.0, 1.0),
    );
    run(&mut world, 1.0);
    for (speed, awake) in [(0.0, 0), (0.001, 1)] {
        world
            .joint_mut(hinge)
            .unwrap()
            .set_motor(speed, 1.0)
            .unwrap();
        assert_eq!(run(&mut world, TICK).awake, awake);
        assert_eq!(run(&mut world, 1.0).awake, awake);
    }
}

#[test]
fn a_teleported_body_is_drawn_back_without_being_flung() {
    with_presets(|mut world| {
        world.set_gravity(Vec2::ZERO).unwrap();
        let (ground, door) = (
            add_ground(&mut world),
            add_weight(&mut world, Body::dynamic(), 1.0),
        );
        let hinge = join(&mut world, Joint::hinge(ground, door, (0.5, 0.0)));
        world
            .body_mut(door)
            .unwrap()
            .teleport((3.0, 4.0), 1.0)
            .unwrap();
        run(&mut world, 2.0);
        assert!(world.joint(hinge).unwrap().translation() < 0.001);
        assert!(world.energy().total() < 1e-4);
    });
}

#[test]
fn a_jerk_shows_in_the_reaction_whichever_sub_step_it_falls_in() {
    for slack in [0.005, 0.015, 0.025, 0.035] {
        with_presets(|mut world| {
            world.set_gravity(Vec2::ZERO).unwrap();
            let ground = add_ground(&mut world);
            let stone = add_weight(
                &mut world,
                Body::dynamic().at(Vec2::X).velocity((2.4, 0.0)),
                5.0,
            );
            let rope = Joint::rope(ground, stone, Vec2::ZERO, Vec2::X).length(1.0 + slack);
            let rope = join(&mut world, rope);
            let pull = |world: &World<'_>| world.joint(rope).unwrap().reaction_force().x * TICK;
            assert_near(
                super::trace(&mut world, 0.1, pull).iter().sum(),
                -12.0,
                0.02,
            );
        });
    }
}

#[test]
fn a_copy_swings_on_bit_for_bit() {
    with_presets(|mut world| {
        let ground = add_ground(&mut world);
        let [upper, lower] =
            [1.0, 2.0].map(|x| add_weight(&mut world, Body::dynamic().at((x, 0.0)), x));
        join(&mut world, Joint::hinge(ground, upper, Vec2::ZERO));
        let rod = join(
            &mut world,
            Joint::distance(upper, lower, Vec2::X, (2.0, 0.0)),
        );
        run(&mut world, 1.0);
        let mut buffer = [0; 2048];
        let mut copy = world.copy_into(&mut buffer).unwrap();
        run(&mut world, 5.0);
        run(&mut copy, 5.0);
        assert_eq!(copy.state_hash(), world.state_hash());
        assert_eq!(copy.joint(rod).unwrap().kind(), JointKind::Distance);
    });
}

#[test]
fn a_joint_that_does_not_fit_says_what_is_missing() {
    let attempt = |bytes: usize| {
        let mut buffer = vec![0; bytes];
        let mut world = World::new(&mut buffer);
        let ends = [Body::fixed(), Body::dynamic()].map(|body| world.add_body(body, &[]).unwrap());
        let added = world.add_joint(Joint::hinge(ends[0], ends[1], Vec2::X));
        assert_eq!(world.joints().len(), usize::from(added.is_ok()));
        added
    };
    let Err(Error::OutOfMemory { missing }) = attempt(400) else {
        panic!("two bodies and a joint fit in 400 bytes");
    };
    assert!(attempt(399 + missing).is_err() && attempt(400 + missing).is_ok());
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let mut world = world(Settings::fast());
    let (ground, wall) = (add_ground(&mut world), add_ground(&mut world));
    let [body, gone] = [0, 1].map(|_| add_weight(&mut world, Body::dynamic(), 1.0));
    world.remove_body(gone).unwrap();
    let (origin, nan) = (Vec2::ZERO, f32::NAN);
    let (hinge, drag) = (
        Joint::hinge(ground, body, origin),
        Joint::drag(body, origin),
    );
    let rope = Joint::rope(ground, body, Vec2::X, origin);
    let id = join(&mut world, hinge);
    run(&mut world, 1.0);
    let before = (world.state_hash(), world.memory().used);
    let refused = |result: Result<(), Error>, cause: &str| {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    };
    for (joint, cause) in [
        (Joint::hinge(body, body, origin), "two different bodies"),
        (Joint::weld(body, gone, origin), "removed"),
        (Joint::hinge(ground, wall, origin), "dynamic"),
        (Joint::drag(wall, origin), "dynamic"),
        (Joint::hinge(ground, body, (nan, 0.0)), "anchor"),
        (Joint::slider(ground, body, origin, origin), "axis"),
        (Joint::wheel(ground, body, origin, (nan, 1.0)), "axis"),
        (Joint::distance(ground, body, origin, origin), "length"),
        (rope.length(-1.0), "length"),
        (rope.spring(1.0, 0.0), "no spring"),
        (rope.limits(0.0, 1.0), "has limits"),
        (rope.motor(1.0, 1.0), "has a motor"),
        (hinge.length(1.0), "has a length"),
        (hinge.max_force(1.0), "only a drag"),
        (hinge.limits(1.0, -1.0), "upper limit"),
        (hinge.limits(f32::NEG_INFINITY, 0.0), "lower limit"),
        (hinge.motor(nan, 1.0), "motor speed"),
        (hinge.motor(1.0, -1.0), "motor strength"),
        (hinge.spring(0.0, 0.5), "frequency"),
        (hinge.spring(1.0, -0.5), "damping ratio"),
        (hinge.stiffness(1.0, nan), "damping"),
        (drag.stiffness(0.0, 0.0), "stiffness"),
        (drag.max_force(f32::INFINITY), "maximum force"),
    ] {
        refused(world.add_joint(joint).map(drop), cause);
    }
    let mut hinge = world.joint_mut(id).unwrap();
    refused(hinge.set_target(origin), "only a drag");
    refused(hinge.set_motor(1.0, nan), "motor strength");
    refused(hinge.set_limits(0.0, nan), "upper limit");
    assert_eq!((world.state_hash(), world.memory().used), before);
}
