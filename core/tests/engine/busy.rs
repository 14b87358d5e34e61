//! Worlds that never come to rest overlap as little as those that do.

use tumblebox::{Body, Settings, Shape, Vec2, World};

use crate::readings::{Reading, at_most, check_seeds, highest};
use crate::rig::*;

const SEEDS: u64 = 4;
const SECONDS: f32 = 6.0;

fn sleepless() -> World<'static> {
    let mut world = world(Settings::default());
    change_settings(&mut world, |it| it.sleep = false);
    world
}

fn wooden_box(side: f32) -> Shape<'static> {
    wooden(Shape::square(side))
}

/// Adds `count` pieces, 0.26 to 0.34 m across, on a grid of 0.5 m that starts 0.3 m above y = 0.
fn add_heap(
    world: &mut World<'_>,
    dice: &mut Dice,
    (count, columns): (u8, u8),
    piece: impl Fn(f32) -> Shape<'static>,
) {
    for index in 0..count {
        let column = f32::from(index % columns) - 0.5 * f32::from(columns - 1);
        let place = (0.5 * column, 0.3 + 0.5 * f32::from(index / columns));
        let body = Body::dynamic().at(place).angle(dice.angle());
        let shape = piece(dice.between(0.26, 0.34)).density(8.0);
        world.add_body(body, &[shape]).unwrap();
    }
}

fn heap_in_room(dice: &mut Dice, piece: impl Fn(f32) -> Shape<'static>) -> World<'static> {
    let mut world = sleepless();
    add_room(&mut world);
    add_heap(&mut world, dice, (70, 10), piece);
    world
}

/// The deepest overlap in `seconds`, while `drive` acts on the world between ticks, given the time.
fn overlap(
    world: &mut World<'_>,
    seconds: f32,
    limit: f32,
    drive: impl Fn(&mut World<'_>, f32),
) -> Reading {
    let mut ticks = 0_u16;
    let [deepest] = highest(world, seconds, |world| {
        ticks += 1;
        drive(world, f32::from(ticks) / 60.0);
        [world.deepest_overlap()]
    });
    at_most("the deepest overlap in m", deepest, limit)
}

/// Turns gravity at 0.8 rad/s, as a tilt sensor would.
fn tilt(world: &mut World<'_>, time: f32) {
    world
        .set_gravity(toward(0.8 * time).perp() * -9.81)
        .unwrap();
}

#[test]
fn boxes_stay_apart_while_gravity_turns() {
    check_seeds(SEEDS, |dice| {
        [overlap(
            &mut heap_in_room(dice, wooden_box),
            SECONDS,
            0.015,
            tilt,
        )]
    });
}

#[test]
fn marbles_stay_apart_while_gravity_turns() {
    check_seeds(SEEDS, |dice| {
        let mut world = heap_in_room(dice, |width| wooden(Shape::circle(0.5 * width)));
        [overlap(&mut world, SECONDS, 0.015, tilt)]
    });
}

#[test]
fn boxes_stay_apart_when_gravity_flips() {
    let flip = |world: &mut World<'_>, time: f32| {
        let pull = if time % 3.0 < 1.5 { -9.81 } else { 9.81 };
        world.set_gravity((0.0, pull)).unwrap();
    };
    check_seeds(SEEDS, |dice| {
        [overlap(
            &mut heap_in_room(dice, wooden_box),
            SECONDS,
            0.025,
            flip,
        )]
    });
}

#[test]
fn boxes_stay_apart_in_a_turning_drum() {
    check_seeds(SEEDS, |dice| {
        let mut world = sleepless();
        let walls = [-2.65, 2.65].map(|side| {
            [
                Shape::rectangle(5.8, 0.5).offset((0.0, side)),
                Shape::rectangle(0.5, 5.8).offset((side, 0.0)),
            ]
        });
        let drum = Body::kinematic().at((0.0, 2.4)).spin(0.6);
        world.add_body(drum, walls.as_flattened()).unwrap();
        add_heap(&mut world, dice, (70, 9), Shape::square);
        [overlap(&mut world, SECONDS, 0.015, |_, _| {})]
    });
}

#[test]
fn a_gas_of_boxes_hardly_overlaps() {
    fn elastic(shape: Shape<'_>) -> Shape<'_> {
        shape.friction(0.0).restitution(1.0)
    }
    check_seeds(SEEDS, |dice| {
        let mut world = sleepless();
        world.set_gravity(Vec2::ZERO).unwrap();
        add_walls(
            &mut world,
            Vec2::new(0.0, 2.1),
            Vec2::new(5.6, 4.2),
            elastic,
        );
        add_heap(&mut world, dice, (50, 10), |side| {
            elastic(Shape::square(side))
        });
        let boxes: Vec<_> = dynamic_bodies(&world).map(|body| body.id()).collect();
        for id in boxes {
            let mut body = world.body_mut(id).unwrap();
            body.set_velocity(dice.vector(3.0)).unwrap();
        }
        [overlap(&mut world, SECONDS, 0.005, |_, _| {})]
    });
}

#[test]
fn boxes_stay_apart_when_one_is_shot_into_the_heap() {
    check_seeds(SEEDS, |dice| {
        let mut world = heap_in_room(dice, wooden_box);
        let settling = overlap(&mut world, 2.8, 0.015, |_, _| {});
        let top = dynamic_bodies(&world).max_by(|a, b| a.position().y.total_cmp(&b.position().y));
        let mut top = world.body_mut(top.unwrap().id()).unwrap();
        top.set_velocity((10.0, -50.0)).unwrap();
        [settling, overlap(&mut world, 0.5, 0.015, |_, _| {})]
    });
}
