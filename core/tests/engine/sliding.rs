//! Friction, rolling, and sliding over seams.

use tumblebox::{Body, Pose, Settings, Shape, Vec2, World};

use crate::rig::*;

const SLOPE: f32 = 20.0 * std::f32::consts::PI / 180.0;

/// Puts `shape`, half a metre from its centre to its underside, at rest on the slope.
fn on_slope(world: &mut World<'_>, shape: Shape<'_>, friction: f32) -> tumblebox::BodyId {
    world.set_gravity((0.0, -10.0)).unwrap();
    change_settings(world, |it| it.sleep = false);
    let ground = Shape::rectangle(100.0, 1.0).friction(friction);
    world
        .add_body(Body::fixed().angle(SLOPE), &[ground])
        .unwrap();
    let body = Body::dynamic()
        .at(Pose::new(Vec2::ZERO, SLOPE).to_world(Vec2::Y))
        .angle(SLOPE);
    world.add_body(body, &[shape.friction(friction)]).unwrap()
}

#[test]
fn a_box_does_not_creep_down_a_slope() {
    with_presets(|mut world| {
        let id = on_slope(&mut world, Shape::square(1.0), 0.5);
        let start = world.body(id).unwrap().position();
        run(&mut world, 60.0);
        assert!((world.body(id).unwrap().position() - start).length() < 0.001);
    });
}

#[test]
fn a_box_slides_as_coulomb_says() {
    with_presets(|mut world| {
        let id = on_slope(&mut world, Shape::square(1.0), 0.2);
        run(&mut world, 2.0);
        let acceleration = 10.0 * (SLOPE.sin() - 0.2 * SLOPE.cos());
        assert_within_share(
            world.body(id).unwrap().velocity().length(),
            2.0 * acceleration,
            0.01,
        );
    });
}

#[test]
fn a_disc_rolls_at_two_thirds_of_the_pull() {
    with_presets(|mut world| {
        let id = on_slope(&mut world, Shape::circle(0.5), 0.5);
        run(&mut world, 3.0);
        let disc = world.body(id).unwrap();
        assert_within_share(
            disc.velocity().length() / 3.0,
            2.0 / 3.0 * 10.0 * SLOPE.sin(),
            0.01,
        );
        assert_within_share(disc.spin() * 0.5, disc.velocity().length(), 0.001);
    });
}

#[test]
fn nothing_catches_on_the_seams_of_a_flat_floor() {
    let line: Vec<Vec2> = (0..=20).map(|x| Vec2::new(x as f32, 0.0)).collect();
    let square = [(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)].map(Vec2::from);
    let tiled = |tile: Shape<'static>| {
        (0..20)
            .map(|x| tile.offset((x as f32 + 0.5, -0.5)))
            .collect()
    };
    let floors: [Vec<Shape<'_>>; 3] = [
        tiled(Shape::square(1.0)),
        vec![Shape::chain(&line)],
        line.windows(2)
            .map(|ends| Shape::segment(ends[0], ends[1]))
            .collect(),
    ];
    let sliders = [
        Shape::square(1.0),
        Shape::polygon(&square),
        Shape::circle(0.5),
        Shape::capsule((-0.3, 0.0), (0.3, 0.0), 0.5),
    ];
    for (floor, slider) in floors
        .iter()
        .flat_map(|floor| sliders.map(|slider| (floor, slider)))
    {
        // Also sunk as deep as a resting body may be.
        for (speed, depth) in [(5.0, 0.0), (5.0, 0.0007), (0.5, 0.0007)] {
            with_presets(|mut world| {
                world.set_gravity((0.0, -10.0)).unwrap();
                for &tile in floor {
                    world.add_body(Body::fixed(), &[tile]).unwrap();
                }
                let body = Body::dynamic()
                    .at((1.5, 0.5 - depth))
                    .velocity((speed, 0.0));
                let id = world.add_body(body, &[slider.friction(0.0)]).unwrap();
                for _ in 0..180 {
                    world.step(TICK).unwrap();
                    assert_near(world.body(id).unwrap().position().y, 0.4995, 0.001);
                }
                println!("{slider:?} on {:?}", floor[0]);
                assert_within_share(world.body(id).unwrap().velocity().x, speed, 0.001);
            });
        }
    }
}

#[test]
fn a_rocking_block_loses_what_housner_says() {
    for (substeps, share) in [(240.0, 0.08), (1920.0, 0.015)] {
        let mut world = world(Settings::precise());
        change_settings(&mut world, |it| it.max_substep = 1.0 / substeps);
        add_floor(&mut world, |floor| floor.friction(1.0));
        let center = Pose::new(Vec2::ZERO, 0.15).to_world((0.25, 1.0));
        let block = Shape::rectangle(0.5, 2.0).friction(1.0);
        let id = world
            .add_body(Body::dynamic().at(center).angle(0.15), &[block])
            .unwrap();
        let peak = (0..90).fold(0.0_f32, |peak, _| {
            world.step(TICK).unwrap();
            peak.max(-world.body(id).unwrap().angle())
        });
        assert_within_share(peak, 0.112_342, share);
    }
}
