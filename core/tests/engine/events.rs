//! Events, sensors, layers and one-way platforms.

use tumblebox::{Body, BodyId, Event, EventKind, Settings, Shape, Vec2, World};

use crate::rig::*;
use EventKind::{Begin, End, Hit};

fn events(world: &mut World<'_>, seconds: f32) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..(seconds / TICK).round() as usize {
        let report = world.step_with_events(TICK, |event| events.push(event));
        assert_eq!(report.unwrap().untracked, 0);
    }
    events
}

fn kinds(world: &mut World<'_>, seconds: f32) -> Vec<EventKind> {
    events(world, seconds)
        .iter()
        .map(|event| event.kind)
        .collect()
}

fn add_noisy_box(world: &mut World<'_>, body: Body) -> BodyId {
    world
        .add_body(body.mass(2.0), &[Shape::square(1.0).events()])
        .unwrap()
}

#[test]
fn a_landing_tells_its_point_normal_and_impulse() {
    with_presets(|mut world| {
        world.set_gravity((0.0, -10.0)).unwrap();
        let floor = add_floor(&mut world, |floor| floor);
        let id = add_noisy_box(&mut world, Body::dynamic().at((3.0, 1.75)));
        let [begin, hit] = events(&mut world, 3.0)[..] else {
            panic!()
        };
        assert_eq!((begin.kind, hit.kind), (Begin, Hit));
        assert_eq!(hit.other_shape(hit.shapes[0]), Some(hit.shapes[1]));
        assert_eq!(
            (hit.bodies, hit.other(id), hit.normal),
            ([floor, id], Some(floor), Vec2::Y)
        );
        assert!((hit.point - Vec2::new(3.0, 0.0)).length() < 0.001);
        assert_within_share(hit.speed, 5.0, 0.001);
        assert_within_share(hit.impulse, 10.0, 0.001);
    });
}

#[test]
fn a_bounce_within_one_tick_begins_and_ends() {
    with_presets(|mut world| {
        add_floor(&mut world, |floor| floor.restitution(1.0));
        add_noisy_box(
            &mut world,
            Body::dynamic().at((0.0, 0.6)).velocity((0.0, -20.0)),
        );
        assert_eq!(kinds(&mut world, TICK), [Begin, Hit, End]);
    });
}

#[test]
fn removing_a_touching_body_ends_the_touch_once() {
    for (removes_floor, wait) in [(false, 0.1), (false, 2.0), (true, 2.0)] {
        with_presets(|mut world| {
            let floor = add_floor(&mut world, |floor| floor);
            let id = add_noisy_box(&mut world, Body::dynamic().at((0.0, 0.5)));
            let [begin] = events(&mut world, wait)[..] else {
                panic!()
            };
            world
                .remove_body(if removes_floor { floor } else { id })
                .unwrap();
            let [end] = events(&mut world, 1.0)[..] else {
                panic!()
            };
            assert_eq!(
                (end.kind, end.shapes, end.bodies),
                (End, begin.shapes, [floor, id])
            );
        });
    }
}

#[test]
fn a_chain_is_one_shape_to_slide_along() {
    with_presets(|mut world| {
        let line: Vec<Vec2> = (0..=10).map(|x| Vec2::new(x as f32, 0.0)).collect();
        world
            .add_body(Body::fixed(), &[Shape::chain(&line).friction(0.0)])
            .unwrap();
        add_noisy_box(
            &mut world,
            Body::dynamic().at((1.0, 0.5)).velocity((5.0, 0.0)),
        );
        assert_eq!(kinds(&mut world, 1.5), [Begin]);
        assert_eq!(kinds(&mut world, 1.5), [End]);
    });
}

#[test]
fn a_sensor_notices_even_a_bullet_and_stops_nothing() {
    for speed in [2.0, 30.0, 500.0] {
        with_presets(|mut world| {
            world.set_gravity(Vec2::ZERO).unwrap();
            world
                .add_body(Body::fixed(), &[Shape::rectangle(0.05, 2.0).sensor()])
                .unwrap();
            let bullet = Body::dynamic().at((-1.0, 0.0)).velocity((speed, 0.0));
            let id = world.add_body(bullet, &[Shape::circle(0.02)]).unwrap();
            assert_eq!(kinds(&mut world, 1.0), [Begin, End]);
            assert_eq!(world.body(id).unwrap().velocity().x, speed);
        });
    }
}

#[test]
fn a_sensor_behind_a_wall_notices_nothing() {
    with_presets(|mut world| {
        world
            .add_body(Body::fixed().at((0.2, 0.0)), &[Shape::square(0.1).sensor()])
            .unwrap();
        world
            .add_body(Body::fixed(), &[Shape::rectangle(0.1, 2.0)])
            .unwrap();
        let bullet = Body::dynamic().at((-0.3, 0.0)).velocity((300.0, 0.0));
        world.add_body(bullet, &[Shape::circle(0.02)]).unwrap();
        assert_eq!(kinds(&mut world, 0.1), []);
    });
}

#[test]
fn a_sensor_holds_what_sleeps_in_it_and_notices_what_is_put_there() {
    with_presets(|mut world| {
        add_floor(&mut world, |floor| floor);
        add_square(&mut world, Body::dynamic().at((0.0, 0.2)));
        run(&mut world, 2.0);
        let zone = world
            .add_body(Body::fixed(), &[Shape::circle(2.0).sensor()])
            .unwrap();
        assert_eq!(kinds(&mut world, 2.0), [Begin]);
        assert_eq!(world.step(TICK).unwrap().awake, 0);
        world
            .body_mut(zone)
            .unwrap()
            .teleport((9.0, 0.0), 0.0)
            .unwrap();
        assert_eq!(kinds(&mut world, 1.0), [End]);
    });
}

#[test]
fn a_touch_outranks_the_cache_and_is_counted_if_it_cannot_fit() {
    let mut roomy = world(Settings::fast());
    add_floor(&mut roomy, |floor| floor);
    add_noisy_box(&mut roomy, Body::dynamic().at((0.0, 0.5)));
    for spare in (0..160).step_by(4) {
        let mut words = vec![0_u32; (roomy.memory().used + spare) / 4];
        let mut world = roomy
            .copy_into(bytemuck::cast_slice_mut(&mut words))
            .unwrap();
        let mut begins = 0;
        let report = world.step_with_events(TICK, |_| begins += 1).unwrap();
        assert_eq!(
            (begins, report.untracked > 0),
            if spare < 20 { (0, true) } else { (1, false) }
        );
    }
}

#[test]
fn shapes_collide_only_if_each_accepts_the_other() {
    for (layers, mask, lands) in [(1, 2, true), (1, 1, false), (4, 2, false), (5, 7, true)] {
        let mut world = world(Settings::fast());
        add_floor(&mut world, |floor| floor.layers(2).mask(3));
        let shape = Shape::square(1.0).layers(layers).mask(mask);
        let id = world
            .add_body(Body::dynamic().at((0.0, 1.0)), &[shape])
            .unwrap();
        run(&mut world, 1.0);
        assert_eq!(world.body(id).unwrap().position().y > 0.0, lands);
    }
}

#[test]
fn a_one_way_platform_bears_only_what_cleared_it() {
    let line = [(-3.0, 2.0), (0.0, 2.0), (3.0, 2.0)].map(Vec2::from);
    let platforms = [
        Shape::rectangle(6.0, 0.2).offset((0.0, 1.9)),
        Shape::chain(&line),
    ];
    // How high the underside of the jumper gets.
    for (apex, clears) in [
        (1.5, false),
        (1.9, false),
        (1.98, false),
        (2.05, true),
        (30.0, true),
    ] {
        for (platform, jumper) in platforms
            .into_iter()
            .flat_map(|it| [(it, Shape::square(0.6)), (it, Shape::circle(0.3))])
        {
            with_presets(|mut world| {
                add_floor(&mut world, |floor| floor);
                world
                    .add_body(Body::fixed(), &[platform.one_way()])
                    .unwrap();
                let jump = Body::dynamic()
                    .at((0.1, 0.3))
                    .velocity((0.0, f32::sqrt(2.0 * 9.81 * apex)));
                let id = world.add_body(jump, &[jumper]).unwrap();
                run(&mut world, 6.0);
                assert_near(
                    world.body(id).unwrap().position().y,
                    if clears { 2.3 } else { 0.3 },
                    0.002,
                );
            });
        }
    }
}
