//! Saved worlds. The seeded sequences of operations also save and load all the time, and check that the
//! loaded world plays on bit for bit.

use tumblebox::{BodyKind, Error, EventKind, Joint, Mix, StorageError};

use super::forgery::{forge, sealed};
use super::*;
use crate::rig::*;

/// [`workshop`], as the first release that could save wrote it. Never write it again.
const FORMAT_1: &[u8] = include_bytes!("../../worlds/format-1.tbx");

/// One of everything, two seconds in, and just after a coin was taken from under a ball.
fn workshop() -> World<'static> {
    let mut world = earth();
    change_settings(&mut world, |settings| settings.bounce_threshold = 0.5);
    let picture = ["#     ==      #", "#\\         ab##", "####~~>>#######"];
    add_map_on(
        &mut world,
        Body::fixed().at((-4.0, -CELL)).tag(1),
        &picture,
        |it| it.tag(2),
    );
    add_pyramid(&mut world, 2);
    let hill = [(5.0, 1.0), (6.0, 0.0), (7.0, 0.0), (8.0, 1.0)].map(Vec2::from);
    let dent = [(0.0, 0.0), (0.4, 0.2), (0.0, 0.4), (0.2, 0.2)].map(Vec2::from);
    let gate = Shape::segment((9.0, 0.0), (10.0, 0.0)).angle(0.3).one_way();
    let ground = world
        .add_body(
            Body::fixed(),
            &[Shape::chain(&hill).friction_mix(Mix::Max), gate],
        )
        .unwrap();
    let rider = add(
        &mut world,
        Body::dynamic().at((6.2, 0.5)).linear_damping(0.1),
        Shape::concave(&dent),
    );
    world
        .add_spring(rider, Vec2::ZERO, (6.5, 0.0), 0.1)
        .unwrap();
    let arm = add(
        &mut world,
        Body::dynamic().at((0.0, 5.0)),
        Shape::capsule(Vec2::ZERO, Vec2::X, 0.1),
    );
    let hand = add(
        &mut world,
        Body::dynamic().at((1.5, 5.0)),
        Shape::rounded_polygon(&dent, 0.05),
    );
    world
        .add_joint(Joint::hinge(ground, arm, (0.0, 5.0)).motor(4.0, 10.0))
        .unwrap();
    world
        .add_joint(Joint::slider(arm, hand, (1.5, 5.0), Vec2::X).limits(0.0, 0.5))
        .unwrap();
    add(
        &mut world,
        Body::kinematic().at((20.0, 0.0)).spin(1.0),
        Shape::rectangle(2.0, 0.2).angle(0.1),
    );
    let spare = add(
        &mut world,
        Body::dynamic().velocity((1.0, 2.0)),
        Shape::circle(0.1).rolling_resistance(0.1),
    );
    world.body_mut(spare).unwrap().set_enabled(false);
    add(
        &mut world,
        Body::dynamic().at((-9.0, 0.0)).gravity_scale(0.0),
        Shape::circle(0.2).tag(3),
    );
    let coin = add(
        &mut world,
        Body::fixed().at((-9.0, 0.0)).tag(4),
        Shape::circle(0.1).sensor().tag(5),
    );
    run(&mut world, 2.0);
    world.remove_body(coin).unwrap();
    world
}

fn saved(world: &World<'_>) -> Vec<u8> {
    let mut bytes = vec![0; world.saved_size()];
    assert_eq!(world.save(&mut bytes), Ok(bytes.len()));
    bytes
}

fn loaded(bytes: &[u8]) -> World<'static> {
    let mut world = earth();
    world.load(bytes).unwrap();
    world
}

/// The same bytes as another release would have saved them: with a solver state that is not this one's.
fn of_another_release(bytes: &[u8]) -> Vec<u8> {
    let stamp = sealed([tumblebox::VERSION.as_bytes(), &[0; 4]].concat());
    let place = bytes.windows(4).position(|word| stamp.ends_with(word));
    let mut bytes = bytes.to_vec();
    place.inspect(|&place| bytes[place] ^= 1);
    sealed(bytes)
}

/// Tries to load bytes into a world that must stay as it was.
fn refusal(world: &mut World<'_>, bytes: &[u8]) -> Error {
    let before = saved(world);
    let error = world.load(bytes).expect_err("it was loaded");
    assert!(saved(world) == before, "after: {error}");
    error
}

#[test]
fn a_loaded_world_plays_on_bit_for_bit_in_any_buffer() {
    for spare in [0, 100, 500, 20_000] {
        let mut world = cramped(&workshop(), spare);
        run(&mut world, 0.2);
        let mut copy = cramped(&world, world.memory().capacity - world.memory().used);
        copy.reset();
        copy.load(&saved(&world)).unwrap();
        for world in [&mut world, &mut copy] {
            world.set_gravity((3.0, -G)).unwrap();
        }
        assert_eq!(events_in(&mut world, 3.0), events_in(&mut copy, 3.0));
        assert!(saved(&world) == saved(&copy), "with {spare} bytes to spare");
    }
}

#[test]
fn the_first_format_opens_whole() {
    for bytes in [FORMAT_1.to_vec(), of_another_release(FORMAT_1)] {
        let (mut world, made) = (loaded(&bytes), workshop());
        assert_eq!(
            (world.settings(), world.gravity()),
            (made.settings(), made.gravity())
        );
        let bodies = |world: &World<'_>| -> Vec<_> {
            world
                .bodies()
                .map(|it| (it.id(), it.kind(), it.tag(), it.is_enabled(), it.mass()))
                .collect()
        };
        assert_eq!(bodies(&world), bodies(&made));
        let shapes = |world: &World<'_>| -> Vec<_> {
            world
                .shapes()
                .map(|it| {
                    format!(
                        "{:?}",
                        (
                            it,
                            it.body().id(),
                            it.material(),
                            it.tag(),
                            it.friction_mix(),
                            it.solid_side()
                        )
                    )
                })
                .collect()
        };
        assert_eq!(shapes(&world), shapes(&made));
        let joints = |world: &World<'_>| -> Vec<_> {
            world
                .joints()
                .map(|it| (it.id(), it.kind(), it.bodies(), it.limits(), it.motor()))
                .collect()
        };
        assert_eq!(joints(&world), joints(&made));
        assert_eq!(world.shapes().next().unwrap().tile((6, 0)), Ok(legend('>')));

        let motor = world.joints().next().unwrap().id();
        assert_near(world.joint(motor).unwrap().angle(), 7.256, 0.001);
        let events = events_in(&mut world, 1.0);
        assert!(
            events
                .iter()
                .map(|it| (it.kind, it.body_tags, it.shape_tags))
                .eq([(EventKind::End, [4, 0], [5, 3])])
        );
        assert_near(world.joint(motor).unwrap().angle(), 11.256, 0.1);
        assert!(dynamic_bodies(&world).all(|body| body.position().y > -0.1));
        let paddle = world
            .bodies()
            .find(|body| body.kind() == BodyKind::Kinematic)
            .unwrap();
        assert_near(paddle.angle(), 3.0, 1e-3);
    }
}

#[test]
fn another_release_starts_every_body_awake() {
    let bytes = saved(&workshop());
    assert!(loaded(&bytes).bodies().any(|body| body.is_asleep()));
    assert!(
        !loaded(&of_another_release(&bytes))
            .bodies()
            .any(|body| body.is_asleep())
    );
}

#[test]
fn pages_of_any_size_make_the_same_bytes() {
    let world = workshop();
    for size in [1, 7, 256, 100_000] {
        let (mut flash, mut page, mut copy) = (Vec::new(), vec![0; size], earth());
        let written = world.save_pages(&mut page, |offset, bytes| {
            assert!(offset == flash.len() && offset % size == 0);
            flash.extend_from_slice(bytes);
            Ok::<_, ()>(())
        });
        assert!(written == Ok(flash.len()) && flash == saved(&world));

        flash.resize(flash.len().next_multiple_of(size), 0xFF);
        let read = copy.load_pages(&mut page, |offset, page| {
            page.copy_from_slice(&flash[offset..][..size]);
            Ok::<_, ()>(size)
        });
        assert!(read.is_ok() && saved(&copy) == saved(&world));
    }
}

#[test]
fn failing_storage_is_reported() {
    let (mut world, page) = (workshop(), &mut [0; 64]);
    let bytes = saved(&world);
    assert_eq!(
        world.save_pages(page, |_, _| Err("full")),
        Err(StorageError::Storage("full"))
    );
    assert_eq!(
        world.load_pages(page, |_, _| Err("gone")),
        Err(StorageError::Storage("gone"))
    );
    assert!(matches!(
        world.save_pages(&mut [], |_, _| Ok::<_, ()>(())),
        Err(StorageError::World(_))
    ));
    assert_eq!(
        world.save(&mut vec![0; bytes.len() - 5]),
        Err(Error::OutOfMemory { missing: 5 })
    );
    assert!(saved(&world) == bytes);
}

#[test]
fn bad_bytes_are_refused_and_change_nothing() {
    let mut world = earth();
    add_pyramid(&mut world, 2);
    for length in 0..FORMAT_1.len() {
        assert!(matches!(
            refusal(&mut world, &FORMAT_1[..length]),
            Error::Truncated { .. }
        ));
    }
    for place in 0..FORMAT_1.len() {
        let mut bytes = FORMAT_1.to_vec();
        bytes[place] ^= 1 << (place % 8);
        match (place, refusal(&mut world, &bytes)) {
            (0..8, Error::NotASavedWorld)
            | (8.., Error::Damaged { .. })
            | (12..16, Error::Truncated { .. }) => {}
            (_, error) => panic!("byte {place}: {error}"),
        }
    }
    assert_eq!(refusal(&mut world, &[0xFF; 256]), Error::NotASavedWorld);
    let mut later = FORMAT_1.to_vec();
    later[8] = 200;
    assert!(matches!(
        refusal(&mut world, &sealed(later)),
        Error::NewerFormat { version: 200, .. }
    ));
}

#[test]
fn a_buffer_that_is_too_small_is_refused_with_the_bytes_missing() {
    let (bytes, needed) = (saved(&workshop()), workshop().memory().used);
    assert_eq!(
        refusal(&mut cramped(&earth(), needed - 40), &bytes),
        Error::OutOfMemory { missing: 40 }
    );
    let mut world = cramped(&earth(), needed);
    world.load(&bytes).unwrap();
    run(&mut world, 1.0);
    assert!(dynamic_bodies(&world).all(|body| body.position().y > -0.1));
}

#[test]
fn ids_from_after_the_save_stay_stale() {
    let mut world = earth();
    let bytes = saved(&world);
    let lost = add_square(&mut world, Body::dynamic());
    world.load(&bytes).unwrap();
    add_square(&mut world, Body::dynamic());
    assert_eq!(world.body(lost).err(), Some(Error::StaleHandle));
}

#[test]
fn forged_bytes_with_a_true_checksum_do_no_harm() {
    for mut dice in seeds(1500) {
        let (seed, edits) = (
            dice.0,
            (0..2 + 4 * dice.count(1, 3))
                .map(|_| dice.count(0, 255) as u8)
                .collect::<Vec<_>>(),
        );
        assert!(
            std::panic::catch_unwind(|| forge(&edits)).is_ok(),
            "with seed {seed}"
        );
    }
}
