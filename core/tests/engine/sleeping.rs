//! What puts bodies to sleep, and what wakes them.

use tumblebox::{Body, BodyId, Settings, Shape, World};

use crate::rig::*;

/// A floor and a sleeping stack of unit boxes at `x`, with g = 10.
fn add_stack<const N: usize>(world: &mut World<'_>, x: f32) -> [BodyId; N] {
    world.set_gravity((0.0, -10.0)).unwrap();
    if world.body_count() == 0 {
        add_floor(world, |floor| floor);
    }
    let stack = std::array::from_fn(|level| {
        world
            .add_body(
                Body::dynamic().at((x, level as f32 + 0.5)),
                &[Shape::square(1.0)],
            )
            .unwrap()
    });
    assert_eq!(run(world, 2.0).awake, 0);
    stack
}

fn height(world: &World<'_>, id: BodyId) -> f32 {
    world.body(id).unwrap().position().y
}

#[test]
fn a_body_sleeps_after_half_a_second_and_keeps_its_mass() {
    with_presets(|mut world| {
        add_floor(&mut world, wooden);
        let id = add_square(&mut world, Body::dynamic().at((0.0, SIDE / 2.0)));
        assert_eq!(run(&mut world, 0.45).awake, 1);
        assert_eq!(run(&mut world, 0.1).awake, 0);
        assert_eq!(world.body(id).unwrap().mass(), 1.0);
    });
}

#[test]
fn an_island_wakes_as_a_whole_and_alone() {
    with_presets(|mut world| {
        let [.., top] = add_stack::<3>(&mut world, 0.0);
        let [other] = add_stack(&mut world, 3.0);
        world
            .body_mut(top)
            .unwrap()
            .apply_impulse((0.1, 0.0))
            .unwrap();
        assert_eq!(world.step(TICK).unwrap().awake, 3);
        assert!(world.body(other).unwrap().is_asleep());
    });
}

#[test]
fn boxes_fall_at_once_when_their_support_goes() {
    type Removal = fn(&mut World<'_>, BodyId);
    let removals: [Removal; 4] = [
        |world, id| world.remove_body(id).unwrap(),
        |world, id| {
            world
                .body_mut(id)
                .unwrap()
                .teleport((5.0, 0.5), 0.0)
                .unwrap()
        },
        |world, id| {
            let shape = world.body(id).unwrap().shapes().next().unwrap().id();
            world.remove_shape(shape).unwrap();
        },
        |world, id| {
            let shape = world.body(id).unwrap().shapes().next().unwrap().id();
            world.shape_mut(shape).unwrap().set_filter(1, 0);
        },
    ];
    for (remove, takes_floor) in removals
        .into_iter()
        .flat_map(|it| [(it, false), (it, true)])
    {
        with_presets(|mut world| {
            let [lowest, middle, top] = add_stack(&mut world, 200.0 / 2.0 - 1.0);
            let support = if takes_floor {
                world.bodies().next().unwrap().id()
            } else {
                lowest
            };
            remove(&mut world, support);
            if takes_floor
                && world
                    .body(support)
                    .is_ok_and(|floor| floor.position().y > 0.0)
            {
                world
                    .body_mut(support)
                    .unwrap()
                    .teleport((0.0, -9.0), 0.0)
                    .unwrap();
            }
            run(&mut world, 0.3);
            assert_near(height(&world, middle), 1.5 - 0.45, 0.005);
            assert_near(height(&world, top), 2.5 - 0.45, 0.005);
        });
    }
}

#[test]
fn reversed_gravity_lifts_a_sleeper() {
    with_presets(|mut world| {
        let [id] = add_stack(&mut world, 0.0);
        world.set_gravity((0.0, 10.0)).unwrap();
        run(&mut world, 0.5);
        assert_within_share(height(&world, id) - 0.5, 1.25, 0.02);
    });
}

#[test]
fn a_kinematic_body_pushes_a_sleeper() {
    for speed in [0.005, 0.5, 20.0] {
        with_presets(|mut world| {
            let [id] = add_stack(&mut world, 0.0);
            let pusher = Body::kinematic().at((-1.0 - speed, 0.6));
            let pusher = world.add_body(pusher, &[Shape::square(1.0)]).unwrap();
            run(&mut world, 1.0);
            world
                .body_mut(pusher)
                .unwrap()
                .set_velocity((speed, 0.0))
                .unwrap();
            run(&mut world, 3.0);
            assert_near(
                world.body(pusher).unwrap().position().x,
                2.0 * speed - 1.0,
                1e-3,
            );
            assert!(world.body(id).unwrap().position().x > 2.0 * speed - 0.002);
        });
    }
}

#[test]
fn a_lift_that_starts_takes_its_sleeping_load_along() {
    for speed in [0.5, -0.5] {
        with_presets(|mut world| {
            let lift = world
                .add_body(Body::kinematic(), &[Shape::rectangle(3.0, 1.0)])
                .unwrap();
            let load = world
                .add_body(Body::dynamic().at((0.0, 1.0)), &[Shape::square(1.0)])
                .unwrap();
            assert_eq!(run(&mut world, 1.0).awake, 0);
            world
                .body_mut(lift)
                .unwrap()
                .set_velocity((0.0, speed))
                .unwrap();
            run(&mut world, 2.0);
            assert_near(height(&world, load), 1.0 + 2.0 * speed, 0.002);
        });
    }
}

#[test]
fn islands_stay_apart_when_other_bodies_are_removed() {
    let mut world = world(Settings::fast());
    let [first] = add_stack(&mut world, -6.0);
    let stacks = [-3.0, 0.0, 3.0].map(|x| add_stack::<2>(&mut world, x));
    world.remove_body(first).unwrap();
    for (woken, [_, top]) in stacks.into_iter().enumerate() {
        world.body_mut(top).unwrap().wake();
        assert_eq!(world.step(TICK).unwrap().awake as usize, 2 * woken + 2);
    }
}
