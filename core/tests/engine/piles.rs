//! Many bodies in lasting contact: piles and stacks.

use tumblebox::{Body, Settings, Shape, Vec2, World};

use crate::rig::*;

/// Drops a square at a random place that is clear of the others, from 2.3 m or above.
fn drop_square(world: &mut World<'_>, dice: &mut Dice) {
    loop {
        let (x, angle) = (dice.between(-2.5, 2.5), dice.angle());
        let is_clear = |place: &Vec2| {
            dynamic_bodies(world).all(|body| (body.position() - *place).length() > 0.53)
        };
        if let Some(place) = (0..32)
            .map(|rung| Vec2::new(x, 2.3 + 0.05 * rung as f32))
            .find(is_clear)
        {
            add_square(world, Body::dynamic().at(place).angle(angle));
            return;
        }
    }
}

/// Drops `count` squares into the room, waits 10 s, and returns the deepest overlap on the way.
fn pile_up(world: &mut World<'_>, dice: &mut Dice, count: usize) -> f32 {
    add_room(world);
    let mut deepest = 0.0_f32;
    for tick in 0..count * 15 + 600 {
        if tick % 15 == 0 && tick / 15 < count {
            drop_square(world, dice);
        }
        assert_eq!(world.step(TICK).unwrap().uncached, 0);
        deepest = deepest.max(world.deepest_overlap());
    }
    deepest
}

fn check_piles(settings: Settings, piles: u64, limit: f32) {
    let mut faults = Vec::new();
    for mut dice in seeds(piles) {
        let (seed, mut world) = (dice.0, world(settings));
        let deepest = pile_up(&mut world, &mut dice, 100);
        let (awake, at_rest) = (world.step(TICK).unwrap().awake, world.deepest_overlap());
        println!("seed {seed}: overlap {deepest} m, at rest {at_rest} m, {awake} awake");
        if deepest > limit || at_rest > 0.002 || awake > 0 {
            faults.push(seed);
        }
        assert!(dynamic_bodies(&world).all(is_in_room));
    }
    assert_eq!(faults, []);
}

#[test]
fn a_fast_pile_overlaps_little_and_falls_asleep() {
    check_piles(Settings::fast(), 4, 0.015);
}

#[test]
fn a_precise_pile_overlaps_less_and_falls_asleep() {
    check_piles(Settings::precise(), 1, 0.010);
}

#[test]
fn with_a_skin_the_true_shapes_never_overlap() {
    for mut dice in seeds(1) {
        let mut world = world(Settings::precise());
        change_settings(&mut world, |it| (it.skin, it.slop) = (0.010, 0.005));
        assert_eq!(pile_up(&mut world, &mut dice, 100), 0.0);
    }
}

/// These land as towers. Removing the overlap of each landing could keep one rocking for ever.
#[test]
fn towers_that_rock_fall_asleep() {
    for mut dice in seeds(20) {
        let (seed, mut world) = (dice.0, world(Settings::default()));
        add_room(&mut world);
        for index in 0..24 {
            let place = (0.55 * (index % 4) as f32, 0.3 + 0.55 * (index / 4) as f32);
            add_square(&mut world, Body::dynamic().at(place).angle(dice.angle()));
        }
        assert_eq!(run(&mut world, 20.0).awake, 0, "seed {seed}");
    }
}

#[test]
fn resting_boxes_show_no_gap() {
    with_presets(|mut world| {
        add_room(&mut world);
        for level in 0..4 {
            add_square(
                &mut world,
                Body::dynamic().at((0.0, 0.3 + 0.45 * level as f32)),
            );
        }
        run(&mut world, 5.0);
        let mut below = -SIDE / 2.0;
        for square in dynamic_bodies(&world) {
            assert_near(square.position().y - below, SIDE - 0.001, 0.0011);
            below = square.position().y;
        }
    });
}

#[test]
fn a_fast_box_wakes_a_pile_and_passes_through_no_box() {
    for dice in seeds(3) {
        with_presets(|mut world| {
            let mut dice = Dice(dice.0);
            pile_up(&mut world, &mut dice, 40);
            assert!(dynamic_bodies(&world).all(|body| body.is_asleep()));
            let shot = Body::dynamic()
                .at((dice.between(-1.0, 1.0), 3.8))
                .angle(dice.angle());
            add_square(
                &mut world,
                shot.velocity(
                    Vec2::new(dice.between(-0.3, 0.3), -1.0)
                        .normalized()
                        .unwrap()
                        * 50.0,
                ),
            );
            let mut most_awake = 0;
            // A tick of one sub-step, so that nothing can happen between two checks.
            for _ in 0..240 {
                most_awake = most_awake.max(world.step(TICK / 4.0).unwrap().awake);
                assert!(
                    world.deepest_overlap() < 0.05,
                    "{}",
                    world.deepest_overlap()
                );
                assert!(dynamic_bodies(&world).all(is_in_room));
            }
            assert!(most_awake > 10);
        });
    }
}

#[test]
fn columns_stand() {
    for (count, sink) in [(10, 0.012), (20, 0.030)] {
        for dice in seeds(3) {
            with_presets(|mut world| {
                let mut dice = Dice(dice.0);
                change_settings(&mut world, |it| it.sleep = false);
                add_floor(&mut world, wooden);
                let height = |level: usize| SIDE * (level as f32 + 0.5);
                for level in 0..count {
                    add_square(
                        &mut world,
                        Body::dynamic().at((dice.between(-0.005, 0.005), height(level))),
                    );
                }
                run(&mut world, 60.0);
                let top = world.bodies().last().unwrap();
                println!("{count} boxes: {top:?}");
                assert_near(top.position().y, height(count - 1), sink);
                assert_near(top.position().x, 0.0, 0.1);
            });
        }
    }
}

#[test]
fn a_light_box_bears_a_heavy_one() {
    for offset in [0.0, 0.1] {
        with_presets(|mut world| {
            world.set_gravity((0.0, -10.0)).unwrap();
            add_floor(&mut world, |floor| floor);
            let [light, heavy] = [(0.0, 0.5, 1.0), (offset, 1.5, 100.0)].map(|(x, y, mass)| {
                world
                    .add_body(Body::dynamic().at((x, y)).mass(mass), &[Shape::square(1.0)])
                    .unwrap()
            });
            for _ in 0..600 {
                world.step(TICK).unwrap();
                assert!(world.deepest_overlap() < 0.005);
            }
            assert_near(world.body(light).unwrap().position().y, 0.5, 0.005);
            assert_near(world.body(heavy).unwrap().position().y, 1.5, 0.005);
            assert_near(world.body(heavy).unwrap().position().x, offset, 0.02);
        });
    }
}

#[test]
fn bouncy_balls_in_a_bin_come_to_rest() {
    for dice in seeds(2) {
        with_presets(|mut world| {
            let mut dice = Dice(dice.0);
            world.set_gravity((0.0, -10.0)).unwrap();
            add_walls(
                &mut world,
                Vec2::new(0.0, 6.0),
                Vec2::new(5.4, 12.0),
                |wall| wall,
            );
            for index in 0..30 {
                let place = Vec2::new(
                    (index % 4) as f32 * 1.2 - 1.8,
                    (index / 4) as f32 * 1.2 + 1.0,
                );
                let ball = Shape::circle(0.5).restitution(0.8);
                world
                    .add_body(Body::dynamic().at(place + dice.vector(0.05)), &[ball])
                    .unwrap();
            }
            assert!(run(&mut world, 30.0).awake <= 1);
            // Nothing slows one that rolls along the floor by itself.
            for ball in dynamic_bodies(&world).filter(|it| !it.is_asleep()) {
                assert!(ball.velocity().x.abs() > world.settings().sleep_speed);
                assert_eq!(ball.contacts().count(), 1);
                assert_near(ball.position().y, 0.5, 0.001);
                assert_near(ball.velocity().y, 0.0, 1e-4);
                assert_near(ball.velocity().x, -0.5 * ball.spin(), 1e-4);
            }
        });
    }
}
