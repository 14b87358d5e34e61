//! Changes between ticks, to bodies at rest and to the tick itself.

use tumblebox::{Body, Shape, World};

use crate::rig::*;

/// Steps by each of `ticks`, and returns the highest speed of any body on the way.
fn top_speed(world: &mut World<'_>, ticks: impl Iterator<Item = f32>) -> f32 {
    ticks.fold(0.0, |top, tick| {
        world.step(tick).unwrap();
        dynamic_bodies(world).fold(top, |top, body| top.max(body.velocity().length()))
    })
}

#[test]
fn a_resting_body_that_loses_its_ballast_stays_put() {
    with_presets(|mut world| {
        add_floor(&mut world, wooden);
        let hull = world
            .add_body(Body::dynamic().at((0.0, 0.25)), &[Shape::square(0.5)])
            .unwrap();
        let ballast = world
            .add_shape(hull, Shape::square(0.4).density(100.0))
            .unwrap();
        run(&mut world, 1.0);
        world.remove_shape(ballast).unwrap();
        let speed = top_speed(&mut world, [TICK; 60].into_iter());
        assert!(speed < 0.01, "{speed} m/s");
    });
}

#[test]
fn very_short_ticks_among_long_ones_do_not_blow_up_a_pile() {
    for short in [1e-6, 1e-4, 1e-3] {
        with_presets(|mut world| {
            let mut dice = Dice(1);
            add_room(&mut world);
            for index in 0..24 {
                let place = (0.55 * (index % 4) as f32, 0.3 + 0.55 * (index / 4) as f32);
                add_square(&mut world, Body::dynamic().at(place).angle(dice.angle()));
            }
            let mut ticks = [TICK, TICK, TICK, TICK, short].into_iter().cycle();
            // A leaning column may take seven seconds to topple, but no tick may feed it on the way.
            let mut lowest = world.energy().total();
            for tick in ticks.by_ref().take(900) {
                world.step(tick).unwrap();
                let energy = world.energy().total();
                assert!(
                    energy < 1.02 * lowest,
                    "{lowest} J rose to {energy} with ticks of {short} s"
                );
                lowest = lowest.min(energy);
            }
            let speed = top_speed(&mut world, ticks.take(60));
            assert!(speed < 0.2, "{speed} m/s with ticks of {short} s");
        });
    }
}

#[test]
fn a_stack_is_not_thrown_when_gravity_is_switched_off() {
    with_presets(|mut world| {
        add_floor(&mut world, wooden);
        for level in 0..6 {
            let height = SIDE * (level as f32 + 0.5);
            add_square(&mut world, Body::dynamic().at((0.0, height)));
        }
        run(&mut world, 4.0);
        world.set_gravity((0.0, 0.0)).unwrap();
        let speed = top_speed(&mut world, [TICK; 30].into_iter());
        assert!(speed < 0.01, "{speed} m/s");
    });
}

#[test]
fn a_load_sleeps_on_a_platform_that_is_told_in_every_tick_to_stand_still() {
    with_presets(|mut world| {
        let deck = Shape::rectangle(2.0, 0.2).offset((0.0, -0.1));
        let platform = world.add_body(Body::kinematic(), &[deck]).unwrap();
        let load = add_square(&mut world, Body::dynamic().at((0.0, 0.5 * SIDE)));
        run(&mut world, 1.0);
        for _ in 0..60 {
            let mut platform = world.body_mut(platform).unwrap();
            platform.set_velocity((0.0, 0.0)).unwrap();
            world.step(TICK).unwrap();
            assert!(world.body(load).unwrap().is_asleep());
        }
    });
}
