//! What a body touches.

use tumblebox::{Contact, EventKind};

use super::*;
use crate::rig::*;

fn contacts(world: &World<'_>, body: BodyId) -> Vec<Contact> {
    world.body(body).unwrap().contacts().collect()
}

#[test]
fn a_stack_bears_its_weight_asleep_or_awake_in_any_buffer() {
    let mut built = earth();
    let floor = add_floor(&mut built, wooden);
    let stack =
        [0.5, 1.5, 2.5].map(|row| add_square(&mut built, Body::dynamic().at((0.0, row * SIDE))));
    for (spare, seconds) in [0, 24, 100, 4000]
        .into_iter()
        .flat_map(|it| [(it, 0.4), (it, 3.0)])
    {
        println!("{spare} bytes, {seconds} s");
        let mut world = cramped(&built, spare);
        run(&mut world, seconds);
        let mut found = contacts(&world, stack[0]);
        found.sort_by_key(|it| it.other);
        let [below, above] = found[..] else {
            panic!("{found:?}")
        };
        assert_eq!((below.other, above.other), (floor, stack[1]));
        for (contact, boxes, y) in [(below, 3.0, 0.0), (above, -2.0, SIDE)] {
            assert_near(contact.normal.y, f32::signum(boxes), 1e-3);
            assert_within_share(contact.force.y, boxes * G, 0.02);
            assert_within_share(contact.impulse, boxes.abs() * G * TICK, 0.02);
            assert_near((contact.point - Vec2::new(0.0, y)).length(), 0.0, 0.01);
            assert!(contact.is_estimate == (spare == 0) || (1..4000).contains(&spare));
        }
        assert!(
            contacts(&world, floor)
                .iter()
                .map(|it| it.force)
                .eq([-below.force])
        );
    }
}

#[test]
fn the_force_on_a_slope_has_its_friction_and_acts_beneath_the_centre() {
    with_presets(|mut world| {
        add(
            &mut world,
            Body::fixed().angle(0.4),
            Shape::rectangle(8.0, 1.0),
        );
        let block = add_square(
            &mut world,
            Body::dynamic()
                .at(toward(0.4).perp() * (0.5 + 0.5 * SIDE))
                .angle(0.4),
        );
        run(&mut world, 2.0);
        let [contact] = contacts(&world, block)[..] else {
            panic!()
        };
        assert_near((contact.force - Vec2::Y * G).length(), 0.0, 0.01);
        assert_near(contact.point.x, position(&world, block).x, 0.002);
        assert_within_share(contact.impulse, G * 0.4_f32.cos() * TICK, 0.005);
    });
}

#[test]
fn a_box_that_is_pressed_against_a_wall_of_tiles_finds_no_ground() {
    let [mut bodies, mut map] = [earth(), earth()];
    add_map(&mut map, &["#"; 20]);
    for row in 0..20 {
        add(
            &mut bodies,
            Body::fixed().at((0.25, CELL * row as f32)),
            Shape::square(CELL),
        );
    }
    for mut world in [bodies, map] {
        let hero = add(
            &mut world,
            Body::dynamic().at((0.8, 8.0)).lock_rotation(),
            Shape::rectangle(0.6, 1.2).friction(0.0),
        );
        for _ in 0..70 {
            world
                .body_mut(hero)
                .unwrap()
                .apply_force((-30.0, 0.0))
                .unwrap();
            world.step(TICK).unwrap();
            let found = contacts(&world, hero);
            assert!(
                !found.is_empty() && found.iter().all(|it| it.normal.x > 0.999),
                "{found:?}"
            );
        }
    }
}

#[test]
fn what_lets_a_body_through_is_no_contact() {
    let mut world = earth();
    add(
        &mut world,
        Body::fixed().at((0.0, 1.0)),
        Shape::rectangle(4.0, 0.2).one_way(),
    );
    add(&mut world, Body::fixed(), Shape::square(9.0).sensor());
    let jumper = add(
        &mut world,
        Body::dynamic().velocity((0.0, 6.0)),
        Shape::square(0.4),
    );
    while velocity(&world, jumper).y > 0.0 {
        assert_eq!(contacts(&world, jumper), []);
        world.step(TICK).unwrap();
    }
    run(&mut world, 1.0);
    assert_eq!(contacts(&world, jumper).len(), 1);
}

#[test]
fn events_have_the_tags_even_of_what_was_removed() {
    let mut world = earth();
    let coin = add(
        &mut world,
        Body::fixed().tag(1),
        Shape::circle(1.0).sensor().tag(2),
    );
    add(
        &mut world,
        Body::dynamic().gravity_scale(0.0).tag(3),
        Shape::square(0.2).tag(4),
    );
    let mut events = events_in(&mut world, 0.1);
    world.remove_body(coin).unwrap();
    events.extend(events_in(&mut world, 0.1));
    let tags = events
        .iter()
        .map(|it| (it.kind, it.body_tags, it.shape_tags));
    assert!(tags.eq([EventKind::Begin, EventKind::End].map(|kind| (kind, [1, 3], [2, 4]))));
    assert_eq!(world.memory().used, 148 + 80 + 16);
}

#[test]
fn the_tag_of_what_was_removed_keeps_nothing_from_fitting() {
    let mut built = earth();
    let (body, shape) = (Body::fixed().tag(1), Shape::circle(1.0).sensor());
    let coin = add(&mut built, body, shape);
    add(
        &mut built,
        Body::dynamic().gravity_scale(0.0),
        Shape::square(0.2),
    );
    run(&mut built, 0.1);
    let mut world = cramped(&built, 0);
    world.remove_body(coin).unwrap();
    assert!(world.add_body(body, &[shape]).is_ok());
}
