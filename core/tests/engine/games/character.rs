//! A character among things that stand still.

use tumblebox::{Cell, Character, EventKind, Movement};

use super::hero::{Hero, SKIN, add_ground, with_heroes};
use super::*;
use crate::readings::{at_most, check_seeds};
use crate::rig::*;

/// A slope that rises from the origin for 20 m.
fn add_slope(world: &mut World<'_>, degrees: f32) {
    add_ground(world);
    let angle = degrees.to_radians();
    add(
        world,
        Body::fixed().angle(angle),
        Shape::rectangle(40.0, 1.0).offset((0.0, -0.5)),
    );
}

#[test]
fn it_walks_over_tiles_at_its_speed() {
    with_heroes(
        (1.0, 0.5),
        |world| add_map(world, &[&"#~=#".repeat(20)]),
        |mut hero, map| {
            assert_eq!(hero.walk(4.0, 5.0), 0);
            assert_near((hero.feet() - Vec2::new(21.0, SKIN)).length(), 0.0, 0.002);
            let floor = hero.moved.floor.unwrap();
            assert_eq!(
                (floor.shape, floor.cell.unwrap().row, hero.moved.wall),
                (map, 0, None)
            );
            assert_near(floor.normal.y, 1.0, 1e-3);
        },
    );
}

#[test]
fn it_walks_up_and_down_slopes_without_hopping() {
    let hills = [
        "          /##\\               ",
        "     ab#######\\   abcd  /\\   ",
        "##############################",
    ];
    for speed in [0.5, 4.0, 10.0] {
        with_heroes(
            (1.0, 0.1),
            |world| add_map(world, &hills),
            |mut hero, _| {
                let mut highest = 0.0_f32;
                for (way, goal) in [(1.0, 14.0), (-1.0, 1.0)] {
                    for _ in 0..(16.0 / speed / TICK) as u32 {
                        if (goal - hero.feet().x) * way > 0.0 {
                            hero.tick(way * speed);
                            assert!(
                                hero.moved.floor.is_some() && hero.moved.wall.is_none(),
                                "at {speed} m/s: {:?}",
                                hero.feet()
                            );
                            highest = highest.max(hero.feet().y);
                        }
                    }
                    assert_near(hero.feet().x, goal, 0.2);
                }
                assert_near(highest, 1.0 + SKIN, 0.002);
            },
        );
    }
}

#[test]
fn it_neither_creeps_down_a_slope_nor_slows_on_one() {
    for degrees in [5.0_f32, 30.0, 45.0] {
        let slope = toward(degrees.to_radians());
        with_heroes(
            (slope.x * 8.0, slope.y * 8.0 + 0.5),
            |world| add_slope(world, degrees),
            |mut hero, ()| {
                let start = hero.feet();
                assert_eq!(hero.walk(0.0, 10.0), 0);
                assert_eq!(hero.feet(), start);
                assert_eq!(hero.walk(3.0, 1.0) + hero.walk(-3.0, 2.0), 0);
                assert_near((hero.feet() - (start - slope * 3.0)).length(), 0.0, 0.003);
            },
        );
    }
}

#[test]
fn a_steep_slope_is_a_wall_that_it_slides_down() {
    with_heroes(
        (-1.0, 0.1),
        |world| add_slope(world, 50.0),
        |mut hero, ()| {
            assert_eq!(hero.walk(4.0, 2.0), 0);
            assert!(
                hero.feet().y < 0.02 && hero.moved.wall.is_some(),
                "{:?}",
                hero.feet()
            );
            hero.jump(6.0);
            hero.walk(4.0, 3.0);
            assert!(
                hero.feet().y < 0.02 && hero.moved.floor.is_some(),
                "{:?}",
                hero.feet()
            );

            hero.character = hero.character.max_slope(55_f32.to_radians());
            hero.walk(4.0, 1.0);
            assert_within_share(hero.feet().y, 4.0 * 50_f32.to_radians().sin(), 0.01);
        },
    );
}

#[test]
fn the_seams_of_a_steep_slope_give_no_foothold() {
    let picture: Vec<_> = (0..10)
        .rev()
        .map(|row| " ".repeat(4 + row) + "/" + &"#".repeat(10 - row))
        .chain(["#".repeat(15)])
        .collect();
    let picture: Vec<_> = picture.iter().map(String::as_str).collect();
    with_heroes(
        (6.0, 9.0),
        |world| add_map(world, &picture),
        |mut hero, _| {
            hero.character = hero.character.max_slope(0.5);
            for _ in 0..240 {
                hero.tick(1.0);
                assert!(
                    hero.moved.floor.is_none() || hero.feet().y < 0.02,
                    "{:?}",
                    hero.feet()
                );
            }
            assert!(hero.moved.floor.is_some());
        },
    );
}

#[test]
fn it_steps_up_and_down_ledges_to_its_step_height() {
    for (height, speed) in [0.02, 0.1, 0.25, 0.27]
        .into_iter()
        .flat_map(|it| [0.15, 3.0, 9.0].map(|speed| (it, speed)))
    {
        let build = |world: &mut World<'_>| {
            add_ground(world);
            add(
                world,
                Body::fixed().at((11.0, 0.5 * height)),
                Shape::rectangle(20.0, height),
            )
        };
        with_heroes((0.4, 0.1), build, |mut hero, ledge| {
            println!("{height} m at {speed} m/s");
            assert_eq!(hero.walk(speed, 1.5 / speed), 0);
            if height > 0.25 {
                assert_eq!(hero.moved.wall.map(|it| it.body), Some(ledge));
                assert_near(hero.feet().y, SKIN, 0.002);
            } else {
                assert_eq!(hero.moved.floor.map(|it| it.body), Some(ledge));
                assert_near(hero.feet().y, height + SKIN, 0.002);
                assert_eq!(hero.walk(-speed, 2.0 / speed), 0);
                assert_near(hero.feet().y, SKIN, 0.002);
            }
        });
    }
}

#[test]
fn it_finds_no_floor_on_a_wall_of_tiles() {
    let mut picture = vec!["    #"; 12];
    picture.push("#####");
    with_heroes(
        (1.0, 0.1),
        |world| add_map(world, &picture),
        |mut hero, _| {
            hero.walk(4.0, 0.5);
            let wall = hero.moved.wall.unwrap();
            assert_eq!(
                (wall.cell.unwrap().column, hero.moved.velocity),
                (4, Vec2::ZERO)
            );
            for speed in [4.0, 0.01] {
                hero.jump(8.0);
                let aloft = hero.walk(speed, 2.0) as f32 * TICK;
                assert_near(aloft, 2.0 * 8.0 / G, 3.0 * TICK);
                assert_near(
                    (hero.feet() - Vec2::new(1.7 - SKIN, SKIN)).length(),
                    0.0,
                    0.002,
                );
            }
        },
    );
}

#[test]
fn a_ceiling_ends_a_jump() {
    with_heroes(
        (1.25, 0.1),
        |world| add_map(world, &["##~##", "", "", "", "#####"]),
        |mut hero, _| {
            hero.jump(8.0);
            while hero.moved.ceiling.is_none() {
                hero.tick(0.0);
                assert!(hero.moved.floor.is_none());
            }
            let ceiling = hero.moved.ceiling.unwrap();
            assert_eq!(
                (
                    ceiling.normal,
                    ceiling.cell.unwrap().row,
                    hero.moved.velocity.y
                ),
                (-Vec2::Y, 4, 0.0)
            );
            assert_near(hero.feet().y, 0.3 - SKIN, 0.002);
        },
    );
}

#[test]
fn it_jumps_through_one_way_ledges_and_drops_through_one_at_a_time() {
    with_heroes(
        (1.25, 0.1),
        |world| add_map(world, &["=====", "", "=====", "", "#####"]),
        |mut hero, _| {
            hero.jump(7.0);
            hero.walk(0.0, 2.0);
            assert_eq!(hero.moved.floor.unwrap().cell, Some(Cell::from((2, 4))));
            for height in [1.0, 0.0, 0.0] {
                hero.character = hero.character.drop_through(true);
                hero.tick(0.0);
                hero.character = hero.character.drop_through(false);
                hero.walk(0.0, 1.0);
                assert_near(hero.feet().y, height + SKIN, 0.002);
            }
        },
    );
}

#[test]
fn it_sets_off_sensors_and_heeds_layers() {
    let build = |world: &mut World<'_>| {
        add_ground(world);
        add(
            world,
            Body::fixed().at((1.0, 0.5)),
            Shape::square(1.0).mask(2),
        );
        add(
            world,
            Body::fixed().at((3.0, 0.5)),
            Shape::circle(0.1).sensor(),
        )
    };
    with_heroes((0.0, 0.1), build, |mut hero, coin| {
        hero.walk(5.0, 1.0);
        let heard = hero
            .events
            .iter()
            .map(|it| (it.kind, it.other(hero.character.body())));
        assert!(heard.eq([(EventKind::Begin, Some(coin)), (EventKind::End, Some(coin))]));
    });
}

#[test]
fn up_can_be_any_way() {
    let mut world = earth();
    add_map_on(
        &mut world,
        Body::fixed().angle(2.0),
        &["       ab####", "#############"],
        |it| it,
    );
    let up = toward(2.0).perp();
    let body = add(
        &mut world,
        Body::kinematic().at(toward(2.0) + up),
        Shape::circle(0.3),
    );
    for _ in 0..60 {
        world
            .move_character(
                Character::new(body).up(up),
                toward(2.0) * 4.5 - up * 2.0,
                TICK,
            )
            .unwrap();
        world.step(TICK).unwrap();
    }
    assert_near(position(&world, body).dot(up), 1.3 + SKIN, 0.002);
}

#[test]
fn it_never_gets_into_the_rock_of_a_random_cave() {
    check_seeds(30, |dice| {
        let slopes = [
            Tile::RISING,
            Tile::FALLING,
            Tile::RISING_LOW,
            Tile::RISING_HIGH,
            Tile::FALLING_HIGH,
            Tile::FALLING_LOW,
        ];
        let size = dice.pick(&[0.1, 0.5]);
        let side = (8.0 / size) as u16;
        let mut tile = |column: u16, row: u16| match dice.count(0, (2.5 / size / size) as usize) {
            _ if [column, row].iter().any(|&it| it == 0 || it == side - 1) => Tile::SOLID,
            _ if [column, row]
                .iter()
                .all(|&it| (f32::from(it) * size - 4.0).abs() < 1.3) =>
            {
                Tile::EMPTY
            }
            0 => dice.pick(&[Tile::SOLID, Tile::SOLID, Tile::ONE_WAY]),
            1 => [dice.pick(&slopes), dice.pick(&slopes).upside_down()][dice.count(0, 1)],
            _ => Tile::EMPTY,
        };
        let tiles: Vec<_> = (0..side * side)
            .map(|it| tile(it % side, it / side))
            .collect();
        let mut world = earth();
        add(
            &mut world,
            Body::fixed(),
            Shape::tile_map(&TileMap::new(side, side, size).tiles(&tiles)),
        );
        let figure = dice.pick(&[
            Shape::rectangle(0.4, 0.7),
            Shape::capsule((0.0, -0.15), (0.0, 0.15), 0.2),
        ]);
        let body = add(&mut world, Body::kinematic().at((4.0, 4.0)), figure);
        let mut hero = Hero {
            world,
            character: Character::new(body),
            moved: Movement::default(),
            events: Vec::new(),
        };
        let (mut speed, mut touches) = (0.0, 0);
        for _ in 0..600 {
            if dice.count(0, 15) == 0 {
                speed = dice.between(-1.0, 1.0) * dice.magnitude(1.0, 60.0);
                hero.jump(dice.between(-5.0, 12.0));
            }
            hero.tick(speed);
            let (pose, filter) = (
                hero.world.body(body).unwrap().pose(),
                tumblebox::QueryFilter::new().ignore(body),
            );
            touches += hero
                .world
                .overlap_shape(&figure, pose, filter)
                .unwrap()
                .filter(|it| !it.is_one_way())
                .count();
        }
        [
            at_most("overlaps", touches as f32, 0.0),
            at_most(
                "way from the middle",
                (hero.feet() - Vec2::new(4.0, 4.0)).length(),
                5.6,
            ),
        ]
    });
}

#[test]
fn mistakes_are_named() {
    let mut world = earth();
    let [kinematic, dynamic] = [Body::kinematic(), Body::dynamic()]
        .map(|body| Character::new(add(&mut world, body, Shape::square(1.0))));
    let bare = Character::new(world.add_body(Body::kinematic(), &[]).unwrap());
    for (character, speed, seconds, cause) in [
        (dynamic, 0.0, TICK, "kinematic"),
        (bare, 0.0, TICK, "shape"),
        (kinematic, f32::NAN, TICK, "velocity"),
        (kinematic, 0.0, 0.0, "time step"),
        (kinematic.max_slope(45.0), 0.0, TICK, "max_slope"),
        (kinematic.step_height(-1.0), 0.0, TICK, "step_height"),
        (kinematic.mass(0.0), 0.0, TICK, "mass"),
        (kinematic.push_force(-1.0), 0.0, TICK, "push_force"),
        (kinematic.up(Vec2::ZERO), 0.0, TICK, "up"),
    ] {
        let error = world
            .move_character(character, (speed, 0.0), seconds)
            .unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
    }
}
