//! Tile maps in the step.

use tumblebox::{Cell, Error, EventKind, Geometry};

use super::*;
use crate::readings::{at_most, check_seeds, highest};
use crate::rig::*;

const WEDGE: [Vec2; 3] = [
    Vec2::new(0.0, -0.2),
    Vec2::new(0.2, 0.2),
    Vec2::new(-0.2, 0.2),
];

/// Shapes that reach 0.2 m below their origin.
fn sliders() -> [Shape<'static>; 4] {
    [
        Shape::square(0.4),
        Shape::circle(0.2),
        Shape::capsule((-0.3, 0.0), (0.3, 0.0), 0.2),
        Shape::polygon(&WEDGE),
    ]
}

#[test]
fn a_cell_takes_one_byte() {
    let bytes = |columns, rows| {
        let mut world = earth();
        add(
            &mut world,
            Body::fixed(),
            Shape::tile_map(&TileMap::new(columns, rows, CELL)),
        );
        world.memory().used
    };
    assert_eq!(bytes(200, 30) - bytes(4, 1), 200 * 30 - 4);
    assert_eq!(bytes(4, 1), 148 + 100 + 4);
}

#[test]
fn nothing_catches_on_a_seam() {
    // Like cells collide as one, so these change material or form at each.
    for row in ["#~".repeat(30), "#=".repeat(30), "#".repeat(60)] {
        for (shape, speed) in sliders()
            .into_iter()
            .flat_map(|it| [0.05, 0.5, 4.0, 25.0].map(|speed| (it, speed)))
        {
            with_presets(|mut world| {
                add_map(&mut world, &[&row]);
                let body = Body::dynamic()
                    .at((3.9, 0.2))
                    .velocity((speed, 0.0))
                    .lock_rotation();
                let body = add(&mut world, body, shape.friction(0.0));
                let [lost, off] = highest(&mut world, (20.0 / speed).min(4.0), |it| {
                    [
                        (velocity(it, body).x - speed).abs(),
                        (position(it, body).y - 0.2).abs(),
                    ]
                });
                assert!(
                    lost < 0.005 && off < 0.002,
                    "{shape:?} at {speed} m/s on {row}: {lost} m/s, {off} m"
                );
            });
        }
    }
}

#[test]
fn what_has_sunk_in_deeply_still_slides_across() {
    for shape in sliders() {
        let mut world = earth();
        change_settings(&mut world, |settings| settings.slop = 0.015);
        add_map(&mut world, &[&"#~".repeat(20)]);
        let body = Body::dynamic()
            .at((1.2, 0.19))
            .velocity((2.0, 0.0))
            .lock_rotation();
        let body = add(&mut world, body, shape.friction(0.0));
        run(&mut world, 4.0);
        assert_near(velocity(&world, body).x, 2.0, 0.005);
        assert_near(position(&world, body).y, 0.19, 0.005);
    }
}

#[test]
fn a_box_that_is_pressed_against_a_wall_slides_down_it() {
    let mut world = earth();
    add_map(&mut world, &["#"; 40]);
    world.set_gravity((-20.0, -G)).unwrap();
    let body = add(
        &mut world,
        Body::dynamic().at((0.7, 19.0)),
        Shape::square(0.4).friction(0.0),
    );
    run(&mut world, 1.5);
    assert_within_share(velocity(&world, body).y, -1.5 * G, 0.001);
}

#[test]
fn a_disc_rolls_down_each_slope_as_down_a_plank() {
    let steep: Vec<_> = (0..12).map(|row| "#".repeat(row) + "\\").collect();
    let half: Vec<_> = (0..12).map(|row| "##".repeat(row) + "cd").collect();
    for (picture, tangent) in [(steep, 1.0_f32), (half, 0.5)] {
        let (mut world, angle) = (earth(), tangent.atan());
        add_map_on(
            &mut world,
            Body::fixed(),
            &picture.iter().map(String::as_str).collect::<Vec<_>>(),
            |it| it,
        );
        let start = Vec2::new(0.2, 6.0 - 0.2 * tangent) + toward(-angle).perp() * 0.2;
        let disc = add(&mut world, Body::dynamic().at(start), Shape::circle(0.2));
        run(&mut world, 1.5);
        let expected = toward(-angle) * (1.5 * 2.0 / 3.0 * G * angle.sin());
        assert_near((velocity(&world, disc) - expected).length(), 0.0, 0.02);
    }
}

#[test]
fn each_cell_has_its_material() {
    let mut world = earth();
    add_map(&mut world, &["####~~~~~~~~>>>>>>>>"]);
    let [rough, icy, carried] = [0.5, 2.5, 6.5].map(|x| {
        add(
            &mut world,
            Body::dynamic().at((x, 0.2)).velocity((1.0, 0.0)),
            Shape::square(0.4),
        )
    });
    run(&mut world, 1.0);
    assert_near(velocity(&world, rough).x, 0.0, 1e-3);
    assert_near(velocity(&world, icy).x, 1.0, 1e-3);
    assert_near(velocity(&world, carried).x, 2.0, 1e-3);
}

#[test]
fn one_way_cells_let_a_tall_body_through_while_it_stands_on_others() {
    let mut world = earth();
    add_map(&mut world, &["====", "", "====", "", "", "####"]);
    let body = Body::dynamic()
        .at((1.0, 0.6))
        .velocity((0.0, 6.0))
        .lock_rotation();
    let body = add(&mut world, body, Shape::rectangle(0.4, 1.2));
    run(&mut world, 3.0);
    assert_near(position(&world, body).y, 1.5 + 0.6, 0.002);
}

#[test]
fn changing_a_cell_wakes_what_rests_there_and_nothing_far_off() {
    let mut world = earth();
    let map = add_map(&mut world, &[&"#".repeat(40), "", &"#".repeat(40)]);
    let [over, beside, far] = [1.25, 2.25, 15.25]
        .map(|x| add(&mut world, Body::dynamic().at((x, 1.2)), Shape::square(0.4)));
    assert_eq!(run(&mut world, 1.0).awake, 0);
    world
        .shape_mut(map)
        .unwrap()
        .set_tile((2, 2), Tile::EMPTY)
        .unwrap();
    assert!(world.body(far).unwrap().is_asleep());
    run(&mut world, 2.0);
    assert_near(position(&world, over).y, 0.2, 0.002);
    assert_near(position(&world, beside).y, 1.2, 0.002);
}

#[test]
fn what_is_walled_in_rises_out() {
    let mut world = earth();
    let map = add_map(&mut world, &["     ", "## ##", "## ##", "#####"]);
    let ball = add(
        &mut world,
        Body::dynamic().at((1.25, 0.2)),
        Shape::circle(0.2),
    );
    run(&mut world, 1.0);
    for row in [1, 2] {
        world
            .shape_mut(map)
            .unwrap()
            .set_tile((2, row), Tile::SOLID)
            .unwrap();
    }
    run(&mut world, 4.0);
    assert_near(position(&world, ball).y, 1.2, 0.002);
}

#[test]
fn events_and_contacts_name_the_cell() {
    let mut world = earth();
    let map = add_map_on(
        &mut world,
        Body::fixed().at((0.0, -CELL)),
        &[&"#".repeat(30)],
        |it| it.events(),
    );
    let ball = add(
        &mut world,
        Body::dynamic().at((2.75, 1.0)),
        Shape::circle(0.2),
    );
    let events = events_in(&mut world, 2.0);
    let cell = Some(Cell::from((5, 0)));
    assert!(
        events
            .iter()
            .map(|it| (it.kind, it.cell))
            .eq([(EventKind::Begin, cell), (EventKind::Hit, cell)])
    );
    assert!(
        world
            .body(ball)
            .unwrap()
            .contacts()
            .map(|it| (it.other_shape, it.cell))
            .eq([(map, cell)])
    );

    // Rolling on is one touch, however many cells it crosses.
    world
        .body_mut(ball)
        .unwrap()
        .set_velocity((4.0, 0.0))
        .unwrap();
    assert_eq!(events_in(&mut world, 3.0), []);
    assert!(
        events_in(&mut world, 3.0)
            .iter()
            .map(|it| it.kind)
            .eq([EventKind::End])
    );
}

#[test]
fn a_kinematic_map_carries_and_strikes() {
    let mut world = earth();
    add_floor(&mut world, |it| it);
    let sleeper = add(
        &mut world,
        Body::dynamic().at((8.0, 0.4)),
        Shape::square(0.8),
    );
    run(&mut world, 1.0);
    let barge = Body::kinematic().at((0.0, 0.1)).velocity((1.0, 0.0));
    add_map_on(&mut world, barge, &["########            "], |it| it);
    let rider = add(
        &mut world,
        Body::dynamic().at((1.0, 0.8)).velocity((1.0, 0.0)),
        Shape::square(0.4),
    );
    run(&mut world, 6.0);
    assert_near(
        (position(&world, rider) - Vec2::new(7.0, 0.8)).length(),
        0.0,
        0.01,
    );
    assert_near(position(&world, sleeper).x, 10.4, 0.01);
}

#[test]
fn nothing_leaves_a_cave_at_any_speed_in_any_buffer() {
    const CAVE: [&str; 8] = [
        "##########",
        "#        #",
        "#   ==   #",
        "#        #",
        "#\\      /#",
        "##\\    /##",
        "###cdab###",
        "##########",
    ];
    check_seeds(24, |dice| {
        let mut built = earth();
        let spin = dice.pick(&[0.0, 0.0, 1.0]);
        let body = if spin == 0.0 {
            Body::fixed()
        } else {
            Body::kinematic().spin(spin)
        };
        let map = add_map_on(&mut built, body.angle(dice.angle()), &CAVE, |it| {
            it.offset((-2.5, -2.0))
        });
        let pose = built.shape(map).unwrap().body().pose();
        for x in [-1.3, -0.45, 0.45, 1.3] {
            let body = Body::dynamic()
                .at(pose.to_world((x, 0.2)))
                .velocity(dice.direction() * dice.magnitude(1.0, 200.0));
            add(
                &mut built,
                body.mass(dice.magnitude(0.1, 100.0)),
                dice.pick(&sliders()).restitution(dice.between(0.0, 1.0)),
            );
        }
        let mut world = cramped(&built, dice.pick(&[0, 200, 8000]));
        let [escaped] = highest(&mut world, 3.0, |it| {
            let (map, filter) = (it.shape(map).unwrap(), tumblebox::QueryFilter::new());
            let is_out = |center: Vec2| {
                let mut cells = it.overlap_point(center, filter).unwrap();
                map.cell_at(center).is_none()
                    || cells.any(|cell| cell.cell().is_some() && !cell.is_one_way())
            };
            [dynamic_bodies(it)
                .filter(|body| is_out(body.center_of_mass()))
                .count() as f32]
        });
        [at_most("bodies in the rock or beyond", escaped, 0.0)]
    });
}

#[test]
fn a_pyramid_stands_and_sleeps_on_a_map() {
    let mut world = earth();
    add_map_on(
        &mut world,
        Body::fixed().at((-5.1, -CELL)),
        &[&"#".repeat(20)],
        wooden,
    );
    add_pyramid(&mut world, 8);
    assert_eq!(run(&mut world, 3.0).awake, 0);
    assert_near(
        world.bodies().last().unwrap().position().y,
        7.5 * SIDE,
        0.01,
    );
}

#[test]
fn removing_one_map_leaves_the_others_whole() {
    let mut world = earth();
    let maps = [0.0, 10.0, 20.0]
        .map(|x| add_map_on(&mut world, Body::fixed().at((x, -CELL)), &["#~##"], |it| it));
    let boxes = [1.0, 11.0, 21.0]
        .map(|x| add(&mut world, Body::dynamic().at((x, 0.2)), Shape::square(0.4)));
    run(&mut world, 0.2);
    world.remove_shape(maps[1]).unwrap();
    run(&mut world, 1.0);
    assert_eq!(
        boxes.map(|it| position(&world, it).y > 0.19),
        [true, false, true]
    );
    assert_eq!(world.shape(maps[2]).unwrap().tile((1, 0)), Ok(legend('~')));
    assert!(matches!(
        world.shape(maps[2]).unwrap().geometry(),
        Geometry::TileMap {
            columns: 4,
            rows: 1,
            ..
        }
    ));
}

#[test]
fn mistakes_are_named() {
    let mut world = earth();
    let map = add_map(&mut world, &["##"]);
    let mut refusal = |body: Body, map: TileMap| {
        world
            .add_body(body, &[Shape::tile_map(&map)])
            .unwrap_err()
            .to_string()
    };
    let (fixed, small) = (Body::fixed(), TileMap::new(1, 1, CELL));
    assert!(refusal(Body::dynamic(), small).contains("fixed or kinematic"));
    assert!(refusal(fixed, TileMap::new(0, 3, CELL)).contains("number of cells"));
    assert!(refusal(fixed, TileMap::new(300, 300, CELL)).contains("number of cells"));
    assert!(refusal(fixed, TileMap::new(1, 1, f32::NAN)).contains("cell size"));
    assert!(refusal(fixed, small.tiles(&[Tile::SOLID; 2])).contains("as many tiles"));
    assert!(refusal(fixed, small.tiles(&[Tile::SOLID.material(1)])).contains("tile material"));
    assert!(refusal(fixed, small.tiles(&[Tile::SOLID.material(16)])).contains("over 15"));
    assert!(
        refusal(fixed, small.materials(&[Material::new().friction(-1.0)])).contains("friction")
    );

    let outside = world.shape_mut(map).unwrap().set_tile((2, 0), Tile::SOLID);
    assert!(matches!(
        outside,
        Err(Error::OutOfRange { name: "column", .. })
    ));
    let body = world.shape(map).unwrap().body().id();
    assert!(
        world
            .body_mut(body)
            .unwrap()
            .set_kind(tumblebox::BodyKind::Dynamic)
            .is_err()
    );
    let plain = world.add_shape(body, Shape::square(1.0)).unwrap();
    assert!(matches!(
        world.shape(plain).unwrap().tile((0, 0)),
        Err(Error::NotApplicable { .. })
    ));
}
