//! Nothing passes through a thin floor, or a light body that is held by joints.

use tumblebox::{Body, Joint, Shape, Vec2, World};

use super::{add, add_ground, check_in_any_buffer, join, on_earth, position, weightless};
use crate::readings::{at_most, check_cases, highest};
use crate::rig::{dynamic_bodies, run};

fn on_thin_floor() -> World<'static> {
    let mut world = on_earth();
    let ends = [(-20.0, 0.0), (20.0, 0.0)].map(Vec2::from);
    add(&mut world, Body::fixed(), Shape::chain(&ends));
    world
}

#[track_caller]
fn assert_all_above_ground(world: &World<'_>) {
    for place in dynamic_bodies(world).map(|body| body.position()) {
        assert!(place.y > 0.0, "one is at {place:?}");
    }
}

#[test]
fn a_plank_is_not_dragged_through_the_floor() {
    let mut world = on_thin_floor();
    let plank = Body::dynamic().at((0.0, 0.3)).angle(0.5);
    let plank = add(&mut world, plank, Shape::rectangle(0.35, 0.03));
    let drag = join(&mut world, Joint::drag(plank, (0.0, 0.3)));
    world
        .joint_mut(drag)
        .unwrap()
        .set_target((0.0, -2.0))
        .unwrap();
    run(&mut world, 1.0);
    assert_all_above_ground(&world);
}

/// The press stops 0.1 m above the ground. The box may overlap the press, or be squeezed out.
#[test]
fn a_box_is_not_pressed_through_the_floor() {
    let mut world = on_thin_floor();
    add(
        &mut world,
        Body::dynamic().at((0.0, 0.25)).angle(0.3),
        Shape::square(0.25),
    );
    let press = Body::kinematic().at((0.0, 0.85)).velocity((0.0, -0.5));
    let press = add(&mut world, press, Shape::rectangle(4.0, 0.5));
    run(&mut world, 1.0);
    world
        .body_mut(press)
        .unwrap()
        .set_velocity(Vec2::ZERO)
        .unwrap();
    run(&mut world, 2.0);
    assert_all_above_ground(&world);
}

#[test]
fn a_sheet_under_a_box_is_not_struck_through_the_floor() {
    let mut world = on_thin_floor();
    add(
        &mut world,
        Body::dynamic().at((0.0, 0.005)),
        Shape::rectangle(0.35, 0.01),
    );
    add(
        &mut world,
        Body::dynamic().at((0.0, 0.135)),
        Shape::square(0.25),
    );
    run(&mut world, 1.0);
    let hammer = Body::dynamic().at((0.15, 1.0)).velocity((0.0, -5.0));
    add(&mut world, hammer, Shape::circle(0.15).density(100.0));
    run(&mut world, 1.5);
    assert_all_above_ground(&world);
}

#[test]
fn a_light_plate_hinged_at_both_ends_stops_a_shot() {
    check_cases((0..40_u8).map(f32::from).map(|shot| {
        let mut world = weightless();
        let post = add_ground(&mut world);
        let plate = add(
            &mut world,
            Body::dynamic().mass(0.2),
            Shape::rectangle(0.04, 2.0),
        );
        for y in [-1.0, 1.0] {
            join(&mut world, Joint::hinge(post, plate, (0.0, y)));
        }
        let ball = Body::dynamic().at((-1.5, 0.02 * shot - 0.4)).mass(2.0);
        let ball = add(
            &mut world,
            ball.velocity((10.0 + shot, 0.0)),
            Shape::circle(0.04),
        );
        let [reach] = highest(&mut world, 0.5, |world| [position(world, ball).x]);
        (
            format!("shot {shot}"),
            [at_most("its furthest x in m", reach, 0.0)],
        )
    }));
}

#[test]
fn a_light_plate_stops_any_shot_however_it_is_held() {
    check_in_any_buffer(40, |world, dice, buffer| {
        world.set_gravity(Vec2::ZERO).unwrap();
        let post = add_ground(world);
        let plate = Body::dynamic().mass(dice.magnitude(0.001, 1.0));
        let plate = add(
            world,
            plate,
            Shape::rectangle(dice.magnitude(0.004, 0.1), 2.0),
        );
        let hinge = |y| Joint::hinge(post, plate, (0.0, y));
        let mounts: [&[Joint]; 6] = [
            &[hinge(-1.0), hinge(1.0)],
            &[Joint::weld(post, plate, -Vec2::Y)],
            &[Joint::slider(post, plate, Vec2::ZERO, Vec2::Y).limits(-0.1, 0.1)],
            &[hinge(-1.0).limits(0.0, 0.1)],
            &[
                hinge(-1.0),
                Joint::distance(post, plate, (1.0, 1.0), Vec2::Y),
            ],
            &[hinge(-1.0), Joint::rope(post, plate, (-1.0, 1.0), Vec2::Y)],
        ];
        for &joint in dice.pick(&mounts) {
            join(world, joint);
        }
        let shot = Body::dynamic()
            .at((dice.between(-1.5, -0.5), dice.between(-0.4, 0.4)))
            .velocity((dice.magnitude(10.0, 200.0), 0.0))
            .mass(dice.magnitude(1.0, 1000.0));
        let shot = add(
            world,
            shot,
            Shape::circle(dice.between(0.01, 0.1)).restitution(dice.between(0.0, 1.0)),
        );

        // In the plate's frame, since joints may stretch under such a load.
        let [beyond] = highest(&mut buffer.holding(world), 0.25, |world| {
            let local = world
                .body(plate)
                .unwrap()
                .pose()
                .to_local(position(world, shot));
            [if local.y.abs() > 1.0 { 0.0 } else { local.x }]
        });
        [at_most("its way beyond the plate in m", beyond, 0.0)]
    });
}
