//! Queries among flush shapes, tiles and one-way platforms.

use std::f32::consts::FRAC_PI_2;

use tumblebox::{Aabb, Cell, Pose, QueryFilter};

use super::*;
use crate::rig::*;

const ALL: QueryFilter = QueryFilter::new();

/// A floor from x = 0 to 4 with its top at y = 0, and a wall 2 m high from x = 3 on: as separate bodies,
/// and as a map.
fn corners() -> [World<'static>; 2] {
    let picture = ["      #~", "      ~#", "      #~", "      ~#", "#~#~#~#~"];
    let [mut bodies, mut map] = [earth(), earth()];
    add_map(&mut map, &picture);
    for cell in map
        .shapes()
        .next()
        .unwrap()
        .cells_in(Aabb::new((-9.0, -9.0), (9.0, 9.0)))
    {
        add(
            &mut bodies,
            Body::fixed().at(cell.bounds().center()),
            Shape::square(CELL),
        );
    }
    [bodies, map]
}

#[test]
fn a_cast_does_not_catch_on_a_seam() {
    let mut world = earth();
    for y in [-0.5, 0.5] {
        add(&mut world, Body::fixed().at((0.5, y)), Shape::square(1.0));
    }
    let (hero, pose) = (Shape::rectangle(0.6, 1.2), Pose::new((-0.3, 0.62), 0.0));
    assert_eq!(world.cast_shape(&hero, pose, (0.0, -0.05), ALL), Ok(None));
}

#[test]
fn what_slides_along_flush_shapes_stops_only_at_the_corner() {
    for world in corners() {
        for shape in [Shape::square(0.4), Shape::circle(0.2)] {
            for sunk in [0.0, 0.0008, 0.003] {
                let along = world
                    .cast_shape(&shape, Pose::new((0.25, 0.2 - sunk), 0.0), (4.0, 0.0), ALL)
                    .unwrap()
                    .unwrap();
                assert_eq!(along.normal, -Vec2::X, "{shape:?}, sunk by {sunk}");
                assert_near(along.point.x, 3.0, 1e-4);
                let down = world
                    .cast_shape(&shape, Pose::new((2.8 + sunk, 1.75), 0.0), (0.0, -4.0), ALL)
                    .unwrap()
                    .unwrap();
                assert_eq!(down.normal, Vec2::Y, "{shape:?}, sunk by {sunk}");
                assert_near(down.point.y, 0.0, 1e-4);
            }
        }
    }
}

#[test]
fn a_ray_enters_flush_shapes_once_and_leaks_through_no_corner() {
    for world in corners() {
        let hits = |origin: (f32, f32), travel: (f32, f32)| -> Vec<_> {
            world
                .cast_ray_all(origin, travel, ALL)
                .unwrap()
                .map(|hit| hit.point)
                .collect()
        };
        assert_eq!(hits((-1.0, -0.25), (8.0, 0.0)), [Vec2::new(0.0, -0.25)]);
        assert_eq!(hits((0.25, -0.25), (8.0, 0.0)), []);
        assert_eq!(hits((0.25, 0.0), (8.0, 0.0))[0], Vec2::new(3.0, 0.0));
        assert!((hits((2.0, 1.0), (2.0, -2.0))[0] - Vec2::new(3.0, 0.0)).length() < 1e-4);
        assert!(
            hits((3.5, 4.0), (0.0, -8.0))
                .iter()
                .all(|&point| point == Vec2::new(3.5, 2.0))
        );
    }
}

#[test]
fn a_ray_from_inside_a_body_finds_the_floor_that_it_stands_on() {
    for mut world in corners() {
        add(
            &mut world,
            Body::dynamic().at((1.2, 0.5)),
            Shape::square(1.0),
        );
        let hit = world
            .cast_ray((1.2, 0.5), (0.0, -1.0), ALL)
            .unwrap()
            .unwrap();
        assert_eq!((hit.fraction, hit.normal), (0.5, Vec2::Y));
    }
}

#[test]
fn every_hit_along_a_ray_comes_in_order() {
    for mut dice in seeds(40) {
        let mut world = earth();
        for layer in 0..32 {
            let body = Body::dynamic().at(dice.vector(4.0)).angle(dice.angle());
            add(
                &mut world,
                body,
                dice.pick(&[Shape::square(1.0), Shape::circle(0.6)])
                    .layers(1 << layer),
            );
        }
        let (origin, travel) = (dice.vector(5.0), dice.vector(12.0));
        let mut one_by_one: Vec<_> = (0..32)
            .filter_map(|layer| {
                world
                    .cast_ray(origin, travel, ALL.mask(1 << layer))
                    .unwrap()
            })
            .collect();
        one_by_one.sort_by(|a, b| a.fraction.total_cmp(&b.fraction));
        assert_eq!(
            world
                .cast_ray_all(origin, travel, ALL)
                .unwrap()
                .collect::<Vec<_>>(),
            one_by_one
        );
    }
}

#[test]
fn queries_name_the_cell() {
    let mut world = earth();
    let map = add_map(&mut world, &["     /~", "#######"]);
    let hit = world
        .cast_ray((1.3, 2.0), (0.0, -4.0), ALL)
        .unwrap()
        .unwrap();
    assert_eq!((hit.shape, hit.cell), (map, Some(Cell::from((2, 0)))));
    let hit = world
        .cast_ray((0.0, 0.25), (4.0, 0.0), ALL)
        .unwrap()
        .unwrap();
    assert_eq!(hit.cell, Some(Cell::from((5, 1))));
    assert_near(hit.point.x, 2.75, 1e-4);

    assert_eq!(world.overlap_point((2.6, 0.4), ALL).unwrap().count(), 0);
    let ice = world
        .overlap_point((3.2, 0.4), ALL)
        .unwrap()
        .next()
        .unwrap();
    assert_eq!(
        (ice.id(), ice.cell(), ice.friction()),
        (map, Some(Cell::from((6, 1))), 0.0)
    );
    let area = Aabb::new((0.7, -0.1), (1.7, 0.4));
    assert!(
        world
            .overlap_aabb(area, ALL)
            .unwrap()
            .map(|it| it.cell().unwrap().column)
            .eq(1..=3)
    );
}

#[test]
fn casts_can_respect_one_way_platforms() {
    let [mut shape, mut tile] = [earth(), earth()];
    add(
        &mut shape,
        Body::fixed().at((0.25, -0.05)),
        Shape::rectangle(0.5, 0.1).one_way(),
    );
    add_map(&mut tile, &["="]);
    for world in [shape, tile] {
        let is_hit = |y: f32, way: f32, filter| {
            let cast = world.cast_shape(
                &Shape::square(0.2),
                Pose::new((0.25, y), 0.0),
                (0.0, way),
                filter,
            );
            cast.unwrap().is_some()
        };
        let respectful = ALL.respect_one_way();
        assert!(is_hit(-1.0, 2.0, ALL) && !is_hit(-1.0, 2.0, respectful));
        assert!(is_hit(1.0, -2.0, respectful) && is_hit(0.099, -0.05, respectful));
        assert!(is_hit(0.04, -0.05, ALL) && !is_hit(0.04, -0.05, respectful));
        assert_eq!(
            world.cast_ray((0.25, -1.0), (0.0, 2.0), respectful),
            Ok(None)
        );
    }
}

#[test]
fn a_one_way_gate_can_stand_upright() {
    let mut world = earth();
    world.set_gravity(Vec2::ZERO).unwrap();
    let gate = add(
        &mut world,
        Body::fixed(),
        Shape::rectangle(8.0, 0.1).angle(FRAC_PI_2).one_way(),
    );
    let [leftward, rightward] = [1.0, -1.0].map(|side| {
        add(
            &mut world,
            Body::dynamic()
                .at((side, side))
                .velocity((-3.0 * side, 0.0)),
            Shape::circle(0.2),
        )
    });
    run(&mut world, 1.0);
    assert_near(position(&world, leftward).x, -2.0, 1e-3);
    assert_near(position(&world, rightward).x, -0.25, 0.002);
    assert_eq!(
        world.shape(shape_of(&world, gate)).unwrap().solid_side(),
        Some(-Vec2::X)
    );
}
