//! Bodies that touch are solved as well as they would be alone, whatever happens elsewhere.

use tumblebox::{Body, Settings, Shape, Vec2, World};

use crate::readings::{Reading, at_most, check_seeds, highest};
use crate::rig::*;

/// Adds a closed room, far away, in which three boxes never stop bouncing.
fn add_riot(world: &mut World<'_>, dice: &mut Dice) {
    let center = Vec2::new(40.0, 10.0);
    add_walls(world, center, Vec2::new(3.0, 3.0), |wall| wall);
    for x in [-1.0, 0.0, 1.0] {
        let body = Body::dynamic()
            .at(center + Vec2::X * x)
            .angle(dice.angle())
            .velocity(dice.direction() * dice.between(10.0, 30.0));
        let shape = Shape::square(SIDE).friction(0.0).restitution(1.0);
        world.add_body(body.mass(1.0), &[shape]).unwrap();
    }
}

/// Compares how the bodies of `alone` settle there, and in a copy with a riot.
fn compare(mut alone: World<'_>, dice: &mut Dice) -> [Reading; 3] {
    let starts: Vec<_> = dynamic_bodies(&alone)
        .map(|it| (it.id(), it.position()))
        .collect();
    let mut beside_riot = cramped(&alone, 64 << 10);
    add_riot(&mut beside_riot, dice);

    let settle = |world: &mut World<'_>| {
        let mut time = 0.0;
        highest(world, 8.0, |world| {
            time += TICK;
            let [mut sink, mut sway, mut awake] = [0.0_f32; 3];
            for &(id, start) in &starts {
                let body = world.body(id).unwrap();
                sink = sink.max(start.y - body.position().y);
                sway = sway.max((start.x - body.position().x).abs());
                awake = if body.is_asleep() { awake } else { time };
            }
            [sink, sway, awake]
        })
    };
    let (calm, [sink, sway, awake]) = (settle(&mut alone), settle(&mut beside_riot));
    // The order of solving may differ, which is worth the slop, and one wait for sleep.
    let Settings {
        slop, sleep_delay, ..
    } = alone.settings();
    [
        at_most("the sink in m", sink, calm[0] + slop),
        at_most("the sway in m", sway, calm[1] + slop),
        at_most("the time awake in s", awake, calm[2] + sleep_delay),
    ]
}

#[test]
fn a_column_stands_as_well_with_a_riot_far_away() {
    check_seeds(6, |dice| {
        let mut world = world(Settings::default());
        add_floor(&mut world, wooden);
        for level in 0..dice.count(5, 20) {
            let place = (dice.between(-0.005, 0.005), SIDE * (level as f32 + 0.5));
            add_square(&mut world, Body::dynamic().at(place));
        }
        compare(world, dice)
    });
}

#[test]
fn a_pyramid_stands_as_well_with_a_riot_far_away() {
    check_seeds(4, |dice| {
        let mut world = world(Settings::default());
        add_floor(&mut world, wooden);
        add_pyramid(&mut world, dice.count(6, 14) as u8);
        compare(world, dice)
    });
}
