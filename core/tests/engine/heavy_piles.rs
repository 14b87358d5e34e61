//! Piles under great loads, with the default settings.

use tumblebox::{Body, Settings, Shape, Vec2, World};

use crate::readings::{Reading, at_most, check_seeds, highest, larger};
use crate::rig::*;

/// Dumps 300 boxes into a bin of some `width`, in metres. Each is `placed` by its column and its row.
fn dump(dice: &mut Dice, width: f32, placed: fn(&mut Dice, f32, u8) -> Body) -> [Reading; 2] {
    let mut buffer = vec![0; 512 << 10];
    let mut world = World::new(&mut buffer);
    add_walls(
        &mut world,
        Vec2::new(0.0, 10.0),
        Vec2::new(width, 20.0),
        wooden,
    );
    let mut falling = Vec::new();
    for row in 0..30_u8 {
        for column in 0..10_u8 {
            falling.push(add_square(&mut world, placed(dice, column.into(), row)));
        }
    }

    // The top row falls for under 2 s, so the run outlasts the time allowed.
    let (mut time, mut last_landing) = (0.0, 0.0);
    let [overlap, unrest] = highest(&mut world, 13.0, |world| {
        time += TICK;
        if !falling.is_empty() {
            last_landing = time;
        }
        let free_fall = world.gravity() * time;
        falling.retain(|&id| (world.body(id).unwrap().velocity() - free_fall).length() < 0.1);
        if dynamic_bodies(world).all(|body| body.is_asleep()) {
            return [0.0; 2];
        }
        [world.deepest_overlap(), time - last_landing]
    });
    [
        at_most("the deepest overlap in m", overlap, 0.015),
        at_most("the time awake after the last landing in s", unrest, 10.0),
    ]
}

#[test]
fn three_hundred_boxes_dumped_thirty_deep_overlap_little_and_fall_asleep() {
    check_seeds(1, |dice| {
        dump(dice, 5.6, |dice, column, row| {
            let stagger = if row % 2 == 1 { 0.13 } else { -0.13 };
            let x = -2.34 + 0.52 * column + stagger;
            Body::dynamic()
                .at((x, 0.3 + 0.52 * f32::from(row)))
                .angle(dice.angle())
        })
    });
}

#[test]
fn three_hundred_boxes_that_land_in_columns_overlap_little_and_fall_asleep() {
    check_seeds(1, |dice| {
        dump(dice, 3.9, |dice, column, row| {
            let x = 0.385 * (column - 4.5) + dice.between(-0.01, 0.01);
            Body::dynamic()
                .at((x, 0.35 + 0.42 * f32::from(row)))
                .angle(dice.between(-0.05, 0.05))
        })
    });
}

#[test]
fn a_box_a_hundred_times_as_heavy_stays_on_top_of_the_pyramid_that_it_is_dropped_on() {
    let mut world = world(Settings::default());
    add_floor(&mut world, wooden);
    add_pyramid(&mut world, 10);
    run(&mut world, 2.0);
    let on_top = Vec2::new(0.0, 10.5 * SIDE);
    let heavy = Body::dynamic().at(on_top + Vec2::Y).mass(100.0);
    let heavy = world
        .add_body(heavy, &[wooden(Shape::square(SIDE))])
        .unwrap();
    run(&mut world, 10.0);
    // Any further, and it is off the top box, or in that box's row.
    let place = world.body(heavy).unwrap().position();
    assert!((place - on_top).length() < 0.5 * SIDE, "it is at {place:?}");
}

#[test]
fn a_tower_that_creeps_along_on_ice_keeps_its_momentum() {
    check_seeds(10, |dice| {
        let mut world = world(Settings::default());
        add_floor(&mut world, |floor| floor.friction(0.0));
        let speed = dice.between(0.02, 0.1);
        for level in 0..dice.count(2, 8) {
            let place = (dice.between(-0.01, 0.01), SIDE * (0.5 + level as f32));
            add_square(&mut world, Body::dynamic().at(place).velocity((speed, 0.0)));
        }
        let before = world.momentum().x;
        run(&mut world, 10.0);
        let change = (world.momentum().x / before - 1.0).abs();
        [at_most(
            "the share of momentum gained or lost",
            change,
            0.03,
        )]
    });
}

#[test]
fn a_short_tower_stops_swaying_on_a_slow_platform() {
    check_seeds(5, |dice| {
        let mut world = world(Settings::default());
        let speed = dice.between(0.01, 0.1);
        let platform = Body::kinematic().at((0.0, -0.05)).velocity((speed, 0.0));
        world
            .add_body(platform, &[wooden(Shape::rectangle(2.0, 0.1))])
            .unwrap();
        for level in 0..dice.count(3, 5) {
            let place = (dice.between(-0.01, 0.01), SIDE * (0.5 + level as f32));
            add_square(&mut world, Body::dynamic().at(place));
        }
        run(&mut world, 10.0);
        let [sway] = highest(&mut world, 2.0, |world| {
            let sways = dynamic_bodies(world).map(|it| (it.velocity().x - speed).abs());
            [sways.fold(0.0, larger)]
        });
        [at_most("its sway in m/s", sway, 0.01)]
    });
}
