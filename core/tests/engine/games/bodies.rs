//! Changing what a body is, moving the origin, and reading back all that can be set.

use tumblebox::{BodyKind, Error, EventKind, Joint, JointId, Mix, QueryFilter};

use super::*;
use crate::rig::*;

fn set_kind(world: &mut World<'_>, body: BodyId, kind: BodyKind) {
    world.body_mut(body).unwrap().set_kind(kind).unwrap();
}

fn set_enabled(world: &mut World<'_>, body: BodyId, is_enabled: bool) {
    world.body_mut(body).unwrap().set_enabled(is_enabled);
}

#[test]
fn a_shelf_holds_lifts_and_falls_as_its_kind_changes() {
    let mut world = earth();
    add_floor(&mut world, |it| it);
    let shelf = add(
        &mut world,
        Body::fixed().at((0.0, 2.0)).mass(3.0),
        Shape::rectangle(2.0, 0.2),
    );
    let load = add(
        &mut world,
        Body::dynamic().at((0.0, 2.3)),
        Shape::square(0.4),
    );
    assert_eq!(
        (
            run(&mut world, 1.0).awake,
            world.body(shelf).unwrap().mass()
        ),
        (0, 0.0)
    );

    set_kind(&mut world, shelf, BodyKind::Kinematic);
    world
        .body_mut(shelf)
        .unwrap()
        .set_velocity((0.0, 0.5))
        .unwrap();
    run(&mut world, 2.0);
    assert_near(position(&world, load).y, 3.3, 0.003);

    set_kind(&mut world, shelf, BodyKind::Dynamic);
    assert_eq!(
        (velocity(&world, shelf).y, world.body(shelf).unwrap().mass()),
        (0.5, 3.0)
    );
    run(&mut world, 0.5);
    set_kind(&mut world, shelf, BodyKind::Fixed);
    let frozen = position(&world, shelf).y;
    assert_eq!(run(&mut world, 2.0).awake, 0);
    assert_near(frozen, 3.25 - 0.125 * G, 0.003);
    assert_near(position(&world, load).y, frozen + 0.3, 0.003);
}

#[test]
fn a_joint_waits_while_it_has_nothing_to_hold() {
    let mut world = earth();
    let hook = world.add_body(Body::fixed(), &[]).unwrap();
    let [upper, lower] = [-1.0, -2.0].map(|y| add_square(&mut world, Body::dynamic().at((0.0, y))));
    let top = world
        .add_joint(Joint::hinge(hook, upper, Vec2::ZERO))
        .unwrap();
    let bottom = world
        .add_joint(Joint::hinge(upper, lower, (0.0, -1.0)))
        .unwrap();
    let loads = |world: &mut World<'_>| {
        run(world, 0.3);
        [top, bottom].map(|it| (world.joint(it).unwrap().reaction_force().y / G).round())
    };
    assert_eq!(loads(&mut world), [2.0, 1.0]);
    set_kind(&mut world, upper, BodyKind::Fixed);
    assert_eq!(loads(&mut world), [0.0, 1.0]);
    set_kind(&mut world, upper, BodyKind::Dynamic);
    set_enabled(&mut world, lower, false);
    assert_eq!(loads(&mut world), [1.0, 0.0]);
    set_enabled(&mut world, lower, true);
    assert_eq!(loads(&mut world), [2.0, 1.0]);
    set_enabled(&mut world, hook, false);
    run(&mut world, 1.0);
    assert_near(position(&world, lower).y, -2.0 - 0.5 * G, 0.01);
}

#[test]
fn a_disabled_body_is_out_of_the_world_and_comes_back_as_it_was() {
    let mut world = earth();
    let floor = add_floor(&mut world, |it| it.events());
    let resting = add(
        &mut world,
        Body::dynamic().at((0.0, 0.2)),
        Shape::square(0.4),
    );
    run(&mut world, 1.0);
    let shot = add(
        &mut world,
        Body::dynamic().at((5.0, 5.0)).velocity((3.0, 0.0)),
        Shape::circle(0.1),
    );
    set_enabled(&mut world, shot, false);
    set_enabled(&mut world, floor, false);
    assert!(
        events_in(&mut world, 1.0)
            .iter()
            .map(|it| it.kind)
            .eq([EventKind::End])
    );
    assert!(position(&world, resting).y < -4.0);
    assert_eq!(
        world.cast_ray((5.0, 9.0), (0.0, -20.0), QueryFilter::new()),
        Ok(None)
    );
    assert_eq!(
        (world.momentum().x, world.body(shot).unwrap().kind()),
        (0.0, BodyKind::Dynamic)
    );

    set_enabled(&mut world, shot, true);
    set_enabled(&mut world, floor, true);
    run(&mut world, 0.5);
    assert_near(position(&world, shot).x, 6.5, 1e-3);
    run(&mut world, 1.5);
    assert_near(position(&world, shot).y, 0.1, 0.002);
}

#[test]
fn inertia_and_the_centre_of_mass_can_be_set() {
    let mut world = earth();
    world.set_gravity(Vec2::ZERO).unwrap();
    let id = add(&mut world, Body::dynamic().spin(1.0), Shape::square(1.0));
    let mut body = world.body_mut(id).unwrap();
    body.set_center_of_mass((0.25, 0.0)).unwrap();
    body.set_inertia(2.0).unwrap();
    body.apply_angular_impulse(4.0).unwrap();
    assert!(body.set_inertia(0.0).is_err() && body.set_center_of_mass((f32::NAN, 0.0)).is_err());
    body.set_rotation_locked(true).unwrap();
    body.apply_angular_impulse(4.0).unwrap();

    world
        .add_shape(id, Shape::square(1.0).offset((3.0, 0.0)))
        .unwrap();
    let body = world.body(id).unwrap();
    assert_eq!(
        (body.position(), body.center_of_mass()),
        (Vec2::ZERO, Vec2::X * 0.25)
    );
    assert_eq!(
        (body.velocity(), body.spin(), body.inertia()),
        (Vec2::Y * 0.25, 3.0, 2.0)
    );
}

#[test]
fn shifting_the_origin_changes_nothing_else() {
    let mut world = earth();
    add_map_on(
        &mut world,
        Body::fixed().at((-8.0, -CELL)),
        &[&"#".repeat(60)],
        |it| it.events(),
    );
    add_pyramid(&mut world, 4);
    let [dragged, sprung] =
        [-5.0, -3.0].map(|x| add_square(&mut world, Body::dynamic().at((x, 2.0))));
    world.add_joint(Joint::drag(dragged, (-5.0, 2.0))).unwrap();
    world
        .add_spring(sprung, Vec2::ZERO, (-3.0, 3.0), 20.0)
        .unwrap();
    add(
        &mut world,
        Body::dynamic().at((3.0, 0.2)).velocity((2.0, 0.0)),
        Shape::circle(0.2),
    );
    let awake = run(&mut world, 2.0).awake;

    let (mut shifted, origin) = (cramped(&world, 8000), Vec2::new(64.0, -3.3));
    shifted.shift_origin(origin).unwrap();
    assert_eq!(events_in(&mut shifted, 2.0), []);
    let report = shifted.step(TICK).unwrap();
    assert_eq!((report.awake, report.uncached), (awake, 0));
    run(&mut world, 2.0 + TICK);
    for (body, twin) in world.bodies().zip(shifted.bodies()) {
        assert_near(
            (body.position() - origin - twin.position()).length(),
            0.0,
            0.002,
        );
    }
    shifted.set_gravity((0.0, -5.0)).unwrap();
    run(&mut shifted, 1.0);
    assert!(dynamic_bodies(&shifted).all(|body| body.position().y > 3.3));
    assert!(matches!(
        shifted.shift_origin((9999.0, 0.0)),
        Err(Error::OutOfRange { .. })
    ));
}

#[test]
fn a_road_can_go_on_past_the_edge_of_the_world() {
    let mut world = earth();
    let ball = add(
        &mut world,
        Body::dynamic().velocity((600.0, 0.0)).gravity_scale(0.0),
        Shape::circle(1.0),
    );
    for _ in 0..40 {
        assert_eq!(run(&mut world, 1.0).escaped, 0);
        world.shift_origin((600.0, 0.0)).unwrap();
    }
    assert_near(position(&world, ball).x, 0.0, 0.01);
}

#[test]
fn a_pile_sleeps_through_jitter_and_wakes_to_a_slow_tilt() {
    let (mut world, mut dice) = (earth(), Dice(3));
    add_room(&mut world);
    add_pyramid(&mut world, 4);
    let mut awake_at = |world: &mut World<'_>, tilt: f32| {
        world
            .set_gravity(toward(tilt).perp() * -G + dice.vector(0.01))
            .unwrap();
        world.step(TICK).unwrap().awake
    };
    let awake: Vec<_> = (0..600).map(|_| awake_at(&mut world, 0.0)).collect();
    assert_eq!(awake[120..], [0; 480]);
    (0..6000).for_each(|tick| _ = awake_at(&mut world, 0.7 * tick as f32 / 6000.0));
    assert!(dynamic_bodies(&world).any(|body| body.position().x > 2.6));
}

#[test]
fn ids_go_to_numbers_and_back() {
    let mut world = earth();
    let [first, second] = [0.0, 2.0].map(|x| add_square(&mut world, Body::dynamic().at((x, 0.0))));
    let joint = world
        .add_joint(Joint::hinge(first, second, Vec2::X))
        .unwrap();
    assert_eq!(
        world
            .body(BodyId::from_bits(second.to_bits()))
            .unwrap()
            .position()
            .x,
        2.0
    );
    assert_eq!(
        world
            .joint(JointId::from_bits(joint.to_bits()))
            .unwrap()
            .id(),
        joint
    );
    assert_eq!(
        world.body(BodyId::from_bits(u32::MAX)).err(),
        Some(Error::ForeignHandle)
    );
    assert_eq!(
        world.shape(ShapeId::from_bits(first.to_bits())).err(),
        Some(Error::ForeignHandle)
    );
}

#[test]
fn all_that_can_be_set_can_be_read() {
    let mut world = earth();
    let material = Material::new()
        .friction(0.1)
        .restitution(1.2)
        .surface_speed(3.0)
        .rolling_resistance(0.4);
    let shape = Shape::circle(1.0)
        .material(material)
        .density(5.0)
        .tag(6)
        .friction_mix(Mix::Min)
        .events()
        .hooked();
    let [first, second] = [
        Body::fixed(),
        Body::dynamic().lock_rotation().center_of_mass((0.1, 0.2)),
    ]
    .map(|it| add(&mut world, it, shape));
    let read = world.shape(shape_of(&world, second)).unwrap();
    assert_eq!(
        (read.material(), read.density(), read.tag()),
        (material, 5.0, 6)
    );
    assert_eq!(
        (
            read.friction_mix(),
            read.restitution_mix(),
            read.has_events(),
            read.is_hooked()
        ),
        (Some(Mix::Min), None, true, true)
    );

    world
        .body_mut(second)
        .unwrap()
        .apply_force_at((0.0, 2.0), (1.1, 0.2))
        .unwrap();
    let read = world.body(second).unwrap();
    assert_eq!(
        (read.applied_force(), read.applied_torque()),
        (Vec2::Y * 2.0, 2.0)
    );
    assert_eq!(
        (read.is_rotation_locked(), read.local_center_of_mass()),
        (true, Vec2::new(0.1, 0.2))
    );

    let slider = Joint::slider(first, second, Vec2::ZERO, (0.0, 3.0))
        .limits(-1.0, 2.0)
        .motor(3.0, 4.0)
        .stiffness(5.0, 6.0)
        .collide();
    let [slider, hinge, drag] = [
        slider,
        Joint::hinge(first, second, Vec2::ZERO),
        Joint::drag(second, Vec2::X).max_force(7.0),
    ]
    .map(|it| world.add_joint(it).unwrap());
    let [slider, hinge, drag] = [slider, hinge, drag].map(|it| world.joint(it).unwrap());
    assert_eq!(
        (slider.limits(), slider.motor(), slider.axis()),
        (Some((-1.0, 2.0)), Some((3.0, 4.0)), Some(Vec2::Y))
    );
    assert_eq!(
        (slider.stiffness(), slider.damping(), slider.collides()),
        (5.0, 6.0, true)
    );
    assert_eq!(
        (hinge.limits(), hinge.motor(), hinge.axis(), hinge.target()),
        (None, None, None, None)
    );
    assert_eq!(
        (drag.target(), drag.max_force(), drag.motor()),
        (Some(Vec2::X), Some(7.0), None)
    );

    let thruster = world.add_thruster(second, Vec2::X, Vec2::Y).unwrap();
    world.set_throttle(thruster, 0.5).unwrap();
    let read = world.thruster(thruster).unwrap();
    assert_eq!(
        (read.body, read.point, read.force, read.throttle),
        (second, Vec2::X, Vec2::Y, 0.5)
    );
    let spring = world.add_spring(second, Vec2::X, Vec2::Y, 8.0).unwrap();
    let read = world.spring(spring).unwrap();
    assert_eq!(
        (read.body, read.point, read.anchor, read.stiffness),
        (second, Vec2::X, Vec2::Y, 8.0)
    );
}
