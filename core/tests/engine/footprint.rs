//! How little memory is enough: for the records, and for the contacts of a pile that must stand.

use tumblebox::{Body, Joint, Settings, Shape, Vec2, World};

use crate::readings::{at_most, check_cases, highest};
use crate::rig::*;

/// The bytes that `add` takes.
fn cost<T>(world: &mut World<'_>, add: impl FnOnce(&mut World<'_>) -> T) -> (T, usize) {
    let before = world.memory().used;
    (add(world), world.memory().used - before)
}

/// Programs have sized their buffers by these figures.
#[test]
fn no_record_is_larger_than_it_was_released() {
    let mut world = world(Settings::default());
    let [first, second] = [Body::fixed(), Body::dynamic()].map(|body| {
        let (id, bytes) = cost(&mut world, |it| it.add_body(body, &[]).unwrap());
        assert!(bytes <= 148, "{body:?} takes {bytes} bytes");
        id
    });
    for shape in [
        Shape::square(1.0),
        Shape::circle(1.0),
        Shape::capsule(Vec2::ZERO, Vec2::X, 0.5),
        Shape::segment(Vec2::ZERO, Vec2::X),
    ] {
        for body in [first, second] {
            let (_, bytes) = cost(&mut world, |it| it.add_shape(body, shape).unwrap());
            assert!(bytes <= 80, "{shape:?} takes {bytes} bytes");
        }
    }
    for joint in [
        Joint::hinge(first, second, Vec2::ZERO),
        Joint::weld(first, second, Vec2::ZERO),
        Joint::slider(first, second, Vec2::ZERO, Vec2::X),
        Joint::wheel(first, second, Vec2::ZERO, Vec2::X),
        Joint::distance(first, second, Vec2::ZERO, Vec2::X),
        Joint::rope(first, second, Vec2::ZERO, Vec2::X),
        Joint::drag(second, Vec2::ZERO),
    ] {
        let (_, bytes) = cost(&mut world, |it| it.add_joint(joint).unwrap());
        assert!(bytes <= 212, "{joint:?} takes {bytes} bytes");
    }
}

#[test]
fn a_pyramid_stands_and_sleeps_with_too_little_room_for_its_contacts() {
    let mut built = world(Settings::default());
    add_floor(&mut built, wooden);
    add_pyramid(&mut built, 10);
    let [wanted] = highest(&mut cramped(&built, 64 << 10), 2.0, |it| {
        [it.memory().cache as f32]
    });
    let whole = built.memory().used as f32 + wanted;

    let shortages = [
        ("4 % too few bytes", wanted - 0.04 * whole),
        ("half the room for contacts", 0.5 * wanted),
    ];
    check_cases(shortages.map(|(name, spare)| {
        let mut world = cramped(&built, spare as usize);
        let awake = run(&mut world, 10.0).awake;
        let shifts = world.bodies().zip(built.bodies());
        let shifts = shifts.map(|(now, start)| (now.position() - start.position()).length());
        let readings = [
            at_most(
                "the furthest shift in m",
                shifts.fold(0.0, f32::max),
                0.1 * SIDE,
            ),
            at_most("the number awake", awake as f32, 0.0),
        ];
        (name.to_owned(), readings)
    }));
}

#[test]
fn sleepers_can_be_copied_into_any_room() {
    let mut built = world(Settings::default());
    add_floor(&mut built, wooden);
    add_pyramid(&mut built, 4);
    assert_eq!(run(&mut built, 2.0).awake, 0);
    for spare in (0..=built.memory().cache).step_by(4) {
        assert_eq!(cramped(&built, spare).state_hash(), built.state_hash());
    }
}
