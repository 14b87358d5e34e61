//! The engine with no optional feature. `scripts/test` runs this with `--no-default-features`.
#![cfg(not(any(
    feature = "joints",
    feature = "shapes",
    feature = "events",
    feature = "forces",
    feature = "materials"
)))]

use tumblebox::{Body, Error, Shape, World};

#[test]
fn a_saved_world_that_needs_a_feature_is_refused_and_changes_nothing() {
    let mut buffer = [0; 16_384];
    let mut world = World::new(&mut buffer);
    world
        .add_body(Body::dynamic(), &[Shape::square(1.0)])
        .unwrap();
    let before = (world.state_hash(), world.memory());
    let error = world
        .load(include_bytes!("worlds/format-1.tbx"))
        .unwrap_err();
    assert!(matches!(
        error,
        Error::MissingFeature { name: "joints", .. }
    ));
    assert_eq!((world.state_hash(), world.memory()), before);
}

#[test]
fn boxes_are_saved_and_play_on_bit_for_bit() {
    let (mut buffer, mut other, mut bytes) = ([0; 2048], [0; 2048], [0; 2048]);
    let (mut world, mut copy) = (World::new(&mut buffer), World::new(&mut other));
    world
        .add_body(Body::fixed(), &[Shape::rectangle(9.0, 1.0)])
        .unwrap();
    world
        .add_body(
            Body::dynamic().at((0.0, 1.5)).angle(0.6),
            &[Shape::square(1.0).tag(1)],
        )
        .unwrap();
    world.step(0.4).unwrap();
    world.save(&mut bytes).unwrap();
    copy.load(&bytes).unwrap();
    assert_eq!(world.step(0.3), copy.step(0.3));
    assert_eq!(world.state_hash(), copy.state_hash());
}
