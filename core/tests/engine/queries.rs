//! Queries against brute force: walking the way in small steps, and looking at every shape.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use tumblebox::limits::MAX_QUERY_SIDES;
use tumblebox::{
    Aabb, Body, Error, Geometry, Pose, QueryFilter, Shape, ShapeId, ShapeRef, Vec2, World,
};

const ALL: QueryFilter = QueryFilter::new();
const TRIANGLE: [Vec2; 3] = [
    Vec2::new(-0.3, -0.2),
    Vec2::new(0.4, -0.1),
    Vec2::new(0.0, 0.3),
];
/// Metres within which brute force may disagree.
const DOUBT: f32 = 1e-3;

/// The distance from a point to a shape; zero or less inside.
fn distance(shape: &ShapeRef, point: Vec2) -> f32 {
    let point = shape.body().pose().to_local(point);
    let to_line = |start: Vec2, end: Vec2| {
        let share = (point - start).dot(end - start) / (end - start).length_squared();
        (start + (end - start) * share.clamp(0.0, 1.0) - point).length()
    };
    match shape.geometry() {
        Geometry::Rectangle { pose, size } => {
            let local = pose.to_local(point);
            let beyond = Vec2::new(local.x.abs(), local.y.abs()) - size * 0.5;
            beyond.x.max(0.0).hypot(beyond.y.max(0.0)) + beyond.x.max(beyond.y).min(0.0)
        }
        Geometry::Circle { center, radius } => (point - center).length() - radius,
        Geometry::Capsule { start, end, radius } => to_line(start, end) - radius,
        Geometry::Segment { start, end } => to_line(start, end),
        Geometry::Polygon { vertices, rounding } => {
            let edges = || vertices.iter().zip(vertices.iter().cycle().skip(1));
            let nearest = edges()
                .map(|(&s, &e)| to_line(s, e))
                .fold(f32::MAX, f32::min);
            let inside = edges().all(|(&s, &e)| (e - s).cross(point - s) > 0.0);
            (if inside { -nearest } else { nearest }) - rounding
        }
        other => panic!("{other:?}"),
    }
}

/// Bodies of every kind over a chain, some way into their fall.
fn littered<'a>(buffer: &'a mut [u8], litter: &[(Vec2, f32)], ticks: u32) -> World<'a> {
    let mut world = World::new(buffer);
    let valley = [
        (-6.0, 4.0),
        (-4.0, -4.0),
        (0.0, -4.5),
        (4.0, -4.0),
        (6.0, 4.0),
    ]
    .map(Vec2::from);
    world
        .add_body(Body::fixed(), &[Shape::chain(&valley)])
        .unwrap();
    let shapes = [
        Shape::rectangle(0.8, 0.3).offset((0.2, 0.0)).angle(0.5),
        Shape::circle(0.3),
        Shape::capsule((-0.3, 0.0), (0.3, 0.1), 0.15),
        Shape::polygon(&TRIANGLE),
        Shape::rounded_polygon(&TRIANGLE, 0.1),
    ];
    for (&(at, angle), shape) in litter.iter().zip(shapes.iter().cycle()) {
        world
            .add_body(Body::dynamic().at(at).angle(angle).spin(angle), &[*shape])
            .unwrap();
    }
    for _ in 0..ticks {
        world.step(1.0 / 60.0).unwrap();
    }
    world
}

fn point(limit: f32) -> impl Strategy<Value = Vec2> {
    (-limit..limit, -limit..limit).prop_map(Vec2::from)
}

fn ids<'w>(shapes: impl Iterator<Item = ShapeRef<'w>>) -> Vec<ShapeId> {
    shapes.map(|shape| shape.id()).collect()
}

/// Checks `found` against each shape's gap to what was asked about.
fn assert_found(world: &World, found: &[ShapeId], gap: impl Fn(&ShapeRef) -> f32) {
    let within = |limit: f32| ids(world.shapes().filter(|shape| gap(shape) < limit));
    let (surely, maybe) = (within(-DOUBT), within(DOUBT));
    assert!(
        surely.iter().all(|id| found.contains(id)),
        "{found:?} lacks some of {surely:?}"
    );
    assert!(
        found.iter().all(|id| maybe.contains(id)),
        "{found:?} is more than {maybe:?}"
    );
}

/// The share of `travel` after which a disc first touches a shape that it did not start in.
fn walk(world: &World, start: Vec2, travel: Vec2, radius: f32) -> f32 {
    let shapes: Vec<_> = world
        .shapes()
        .filter(|shape| distance(shape, start) > radius)
        .collect();
    let mut fraction = 0.0;
    while fraction < 1.0 {
        let gaps = shapes
            .iter()
            .map(|shape| distance(shape, start + travel * fraction) - radius);
        match gaps.fold(f32::MAX, f32::min) {
            ..1e-5 => break,
            gap => fraction += gap / travel.length(),
        }
    }
    fraction.min(1.0)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn queries_find_what_brute_force_finds(
        litter in prop::collection::vec((point(3.5), -3f32..3.0), 30),
        ticks in 0u32..120,
        asked in prop::collection::vec((point(5.0), point(6.0), 0.05f32..1.0), 60),
    ) {
        let mut buffer = vec![0; 32_000];
        let world = littered(&mut buffer, &litter, ticks);
        for (at, travel, radius) in asked {
            let (disc, pose) = (Shape::circle(radius), Pose::new(at, radius));
            assert_found(&world, &ids(world.overlap_point(at, ALL)?), |shape| distance(shape, at));
            let under_disc = ids(world.overlap_shape(&disc, pose, ALL)?);
            assert_found(&world, &under_disc, |shape| distance(shape, at) - radius);

            let in_box = ids(world.overlap_aabb(Aabb::new(at, at).grown(radius), ALL)?);
            let in_square = ids(world.overlap_shape(&Shape::square(2.0 * radius), Pose::new(at, 0.0), ALL)?);
            prop_assert!(under_disc.iter().all(|id| in_box.contains(id)));
            prop_assert_eq!(in_box, in_square);

            // From a surface, rounding decides whether a ray starts inside, and either is right.
            let mut casts = vec![];
            if world.shapes().all(|shape| distance(&shape, at).abs() > 2e-5) {
                casts.push((world.cast_ray(at, travel, ALL)?, 0.0));
            }
            if under_disc.is_empty() {
                casts.push((world.cast_shape(&disc, pose, travel, ALL)?, radius));
            }
            for (hit, radius) in casts {
                let miss = hit.map_or(1.0, |hit| hit.fraction) - walk(&world, at, travel, radius);
                prop_assert!(miss.abs() * travel.length() < DOUBT, "{hit:?} is {miss} out");
                if let Some(hit) = hit {
                    let center = at + travel * hit.fraction;
                    prop_assert!((hit.point + hit.normal * radius - center).length() < DOUBT);
                    let mut pieces = world.body(hit.body)?.shapes();
                    prop_assert!(pieces.any(|it| it.id() == hit.shape && distance(&it, hit.point).abs() < DOUBT));
                }
            }
        }
    }
}

#[test]
fn filters_choose_by_layer_body_and_sensor() -> Result<(), Error> {
    let mut buffer = [0; 2048];
    let mut world = World::new(&mut buffer);
    let square = Shape::square(1.0);
    let sensor = world.add_body(Body::fixed().at((2.0, 0.0)), &[square.sensor()])?;
    let near = world.add_body(Body::fixed().at((4.0, 0.0)), &[square])?;
    let far = world.add_body(Body::fixed().at((6.0, 0.0)), &[square.layers(0b110)])?;
    for (filter, first, count) in [
        (ALL, Some(near), 2),
        (ALL.with_sensors(), Some(sensor), 3),
        (ALL.ignore(near), Some(far), 1),
        (ALL.mask(0b10), Some(far), 1),
        (ALL.mask(0b1000), None, 0),
    ] {
        assert_eq!(
            world
                .cast_ray(Vec2::ZERO, (9.0, 0.0), filter)?
                .map(|hit| hit.body),
            first
        );
        assert_eq!(
            world
                .overlap_aabb(Aabb::new((9.0, 1.0), Vec2::ZERO), filter)?
                .count(),
            count
        );
    }
    Ok(())
}

#[test]
fn queries_follow_a_teleport_and_a_removal_at_once() -> Result<(), Error> {
    let mut buffer = [0; 2048];
    let mut world = World::new(&mut buffer);
    let body = world.add_body(Body::dynamic(), &[Shape::circle(0.5)])?;
    world.body_mut(body)?.teleport((50.0, 0.0), 0.0)?;
    assert_eq!(world.overlap_point((0.0, 0.0), ALL)?.count(), 0);
    assert_eq!(world.overlap_point((50.0, 0.0), ALL)?.count(), 1);
    world.remove_body(body)?;
    assert_eq!(world.overlap_point((50.0, 0.0), ALL)?.count(), 0);
    Ok(())
}

#[test]
fn a_shape_cast_onto_tiles_can_then_slide_along_them() -> Result<(), Error> {
    let mut buffer = [0; 4096];
    let mut world = World::new(&mut buffer);
    for tile in 0..8 {
        world.add_body(Body::fixed().at((tile as f32, -0.5)), &[Shape::square(1.0)])?;
    }
    let zigzag = [(-0.5, 0.0), (0.0, -0.5), (0.5, 0.0)].map(Vec2::from);
    for shape in [
        Shape::square(1.0),
        Shape::circle(0.5),
        Shape::chain(&zigzag),
    ] {
        let mut pose = Pose::new((0.0, 2.0), 0.0);
        let fall = Vec2::new(1.0, -3.0);
        pose.position += fall * world.cast_shape(&shape, pose, fall, ALL)?.unwrap().fraction;
        assert!((0.5..0.501).contains(&pose.position.y));
        assert_eq!(world.cast_shape(&shape, pose, (6.0, 0.0), ALL)?, None);
    }
    Ok(())
}

#[test]
fn no_ray_slips_through_the_vertex_of_a_chain() -> Result<(), Error> {
    let mut buffer = [0; 2048];
    let mut world = World::new(&mut buffer);
    let pose = Pose::new((700.3, -90.1), 0.4);
    world.add_body(
        Body::fixed().at(pose.position).angle(0.4),
        &[Shape::chain_loop(&TRIANGLE)],
    )?;
    for step in 0..300 {
        let origin = pose.position + Pose::new(Vec2::ZERO, step as f32).to_world((0.1, 0.0));
        let travel = (pose.to_world(TRIANGLE[step % 3]) - origin) * 30.0;
        assert!(world.cast_ray(origin, travel, ALL)?.is_some(), "ray {step}");
    }
    Ok(())
}

#[test]
fn a_cast_that_goes_nowhere_meets_nothing() -> Result<(), Error> {
    let mut buffer = [0; 1024];
    let mut world = World::new(&mut buffer);
    world.add_body(Body::fixed(), &[Shape::square(1.0)])?;
    for x in [0.0, 0.5, 2.0] {
        assert_eq!(world.cast_ray((x, 0.0), Vec2::ZERO, ALL)?, None);
        assert_eq!(
            world.cast_shape(
                &Shape::circle(0.1),
                Pose::new((x, 0.0), 0.0),
                Vec2::ZERO,
                ALL
            )?,
            None
        );
    }
    Ok(())
}

#[test]
fn bad_queries_are_refused_by_name() {
    let world = World::new(&mut []);
    let (bad, square, here) = (Vec2::new(0.0, f32::NAN), Shape::square(1.0), Pose::IDENTITY);
    let corner = |index| Pose::new(Vec2::ZERO, index as f32 * 0.1).to_world(Vec2::X);
    let arc: Vec<_> = (0..=MAX_QUERY_SIDES).map(corner).collect();
    assert!(
        world
            .overlap_shape(&Shape::polygon(&arc[1..]), here, ALL)
            .is_ok()
    );
    assert!(world.overlap_shape(&Shape::chain(&arc), here, ALL).is_ok());
    for (error, cause) in [
        (world.overlap_point(bad, ALL).err(), "position"),
        (
            world.overlap_aabb(Aabb::new(bad, Vec2::X), ALL).err(),
            "position",
        ),
        (
            world
                .overlap_shape(&square, Pose::new(Vec2::X, f32::NAN), ALL)
                .err(),
            "angle",
        ),
        (
            world.overlap_shape(&Shape::circle(-1.0), here, ALL).err(),
            "radius",
        ),
        (
            world.overlap_shape(&Shape::polygon(&arc), here, ALL).err(),
            "sides",
        ),
        (
            world
                .overlap_shape(&Shape::chain_loop(&arc), here, ALL)
                .err(),
            "sides",
        ),
        (world.cast_ray(bad, Vec2::X, ALL).err(), "position"),
        (
            world.cast_ray(Vec2::X, (f32::INFINITY, 0.0), ALL).err(),
            "travel",
        ),
        (world.cast_shape(&square, here, bad, ALL).err(), "travel"),
    ] {
        assert!(error.unwrap().to_string().contains(cause), "{error:?}");
    }
}
