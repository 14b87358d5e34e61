//! The hook that is asked before two shapes touch.

use tumblebox::{Approach, Cell};

use super::*;
use crate::rig::*;

/// Steps with a hook, and returns how often that was called.
fn run_with(world: &mut World<'_>, seconds: f32, mut hook: impl FnMut(&mut Approach)) -> usize {
    let mut calls = 0;
    for _ in 0..(seconds / TICK).round() as u32 {
        let count = |approach: &mut Approach| {
            calls += 1;
            hook(approach);
        };
        world.step_with_hook(TICK, count, |_| {}).unwrap();
    }
    calls
}

#[test]
fn a_bird_goes_through_the_glass_that_it_breaks_and_through_nothing_else() {
    for (speed, is_loose) in [0.3, 4.0, 7.0, 40.0, 300.0]
        .into_iter()
        .flat_map(|it| [(it, false), (it, true)])
    {
        with_presets(|mut world| {
            world.set_gravity(Vec2::ZERO).unwrap();
            let pane = if is_loose {
                Body::dynamic().mass(1000.0)
            } else {
                Body::fixed()
            };
            let pane = add(
                &mut world,
                pane,
                Shape::rectangle(0.02, 4.0).hooked().tag(9),
            );
            add(
                &mut world,
                Body::fixed().at((1.0, 0.0)),
                Shape::rectangle(0.02, 4.0),
            );
            run(&mut world, 1.0);
            let bird = add(
                &mut world,
                Body::dynamic().at((-0.5, 0.0)).velocity((speed, 0.0)),
                Shape::circle(0.1),
            );
            let breaks = speed != 4.0;
            let calls = run_with(&mut world, 6.0, |approach| {
                assert_eq!(
                    (approach.other(bird), approach.shape_tags),
                    (Some(pane), [9, 0])
                );
                assert_within_share(approach.speed, speed, 1e-3);
                if breaks {
                    approach.let_pass();
                }
            });
            assert_eq!(calls, 1, "at {speed} m/s");
            assert_near(
                position(&world, bird).x,
                if breaks { 0.89 } else { -0.11 },
                0.003,
            );
            assert!(!breaks || position(&world, pane) == Vec2::ZERO);
        });
    }
}

#[test]
fn a_near_miss_is_not_asked_about() {
    let mut world = earth();
    world.set_gravity(Vec2::ZERO).unwrap();
    add(&mut world, Body::fixed(), Shape::square(1.0).hooked());
    add(
        &mut world,
        Body::dynamic().at((-2.0, 0.61)).velocity((30.0, 0.0)),
        Shape::circle(0.1),
    );
    assert_eq!(run_with(&mut world, 0.5, |_| {}), 0);
}

#[test]
fn it_changes_friction_for_as_long_as_the_pair_touches() {
    let mut world = earth();
    add_floor(&mut world, |it| it.hooked());
    let block = add(
        &mut world,
        Body::dynamic().at((0.0, 0.2)).velocity((5.0, 0.0)),
        Shape::square(0.4),
    );
    let calls = run_with(&mut world, 2.0, |approach| {
        assert_eq!(approach.friction(), 0.6);
        assert!(approach.set_friction(f32::NAN).is_err());
        approach.set_friction(0.1).unwrap();
    });
    assert_eq!(calls, 1);
    assert_near(velocity(&world, block).x, 5.0 - 0.2 * G, 0.01);
}

#[test]
fn it_is_asked_anew_for_each_bounce() {
    let mut world = earth();
    add_floor(&mut world, |it| it);
    add(
        &mut world,
        Body::dynamic().at((0.0, 1.35)),
        Shape::circle(0.1).hooked(),
    );
    let mut speeds = Vec::new();
    run_with(&mut world, 1.8, |approach| {
        speeds.push(approach.speed);
        approach.set_restitution(0.7).unwrap();
    });
    assert_eq!(speeds.len(), 3);
    assert_within_share(speeds[2], 0.49 * speeds[0], 0.03);
}

#[test]
fn the_cells_of_a_map_are_judged_one_by_one() {
    let mut world = earth();
    add_map_on(
        &mut world,
        Body::fixed().at((0.0, -CELL)),
        &["######"],
        |it| it.hooked(),
    );
    let balls = [0.75, 1.25].map(|x| {
        add(
            &mut world,
            Body::dynamic().at((x, 1.0)),
            Shape::circle(0.15),
        )
    });
    run_with(&mut world, 2.0, |approach| {
        if approach.cell == Some(Cell::from((2, 0))) {
            approach.let_pass();
        }
    });
    assert_eq!(balls.map(|it| position(&world, it).y > 0.0), [true, false]);
}

#[test]
fn without_room_for_a_verdict_the_pair_is_solid_and_the_report_says_so() {
    let mut built = earth();
    add_floor(&mut built, |it| it.hooked());
    let ball = add(
        &mut built,
        Body::dynamic().at((0.0, 0.2)),
        Shape::circle(0.1),
    );
    let (mut tight, mut enough) = (cramped(&built, 0), cramped(&built, 20));
    assert_eq!(run_with(&mut tight, 1.0, Approach::let_pass), 0);
    assert!(
        tight
            .step_with_hook(TICK, |_| {}, |_| {})
            .unwrap()
            .untracked
            > 0
    );
    assert_eq!(run_with(&mut enough, 1.0, Approach::let_pass), 1);
    assert!(position(&tight, ball).y > 0.09 && position(&enough, ball).y < -2.0);
}
