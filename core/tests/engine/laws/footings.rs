//! A ball bounces off anything that stands firm as it would off the floor, whatever that stands on.

use tumblebox::{Body, BodyId, Joint, Shape, Vec2};

use super::blows::ball;
use super::{Trial, add, add_ground, check_law, join, position, velocity};
use crate::readings::{Reading, at_most, highest};
use crate::rig::{add_floor, run};

/// Of the ball, in metres.
const RADIUS: f32 = 0.1;

impl Trial {
    fn add_part(&mut self, place: impl Into<Vec2>, mass: f32, shape: Shape<'_>) -> BodyId {
        add(&mut self.world, Body::dynamic().at(place).mass(mass), shape)
    }

    /// Adds a chassis on so many wheels, which reaches 0.3 m to either side for each. Its top is at y = 0.6.
    fn add_cart(&mut self, wheels: usize) {
        let [heavy, light] = [self.mass(), self.mass()];
        let chassis = self.add_part(
            (0.0, 0.5),
            heavy,
            Shape::rectangle(0.6 * wheels as f32, 0.2),
        );
        for x in centred(wheels, 0.6) {
            let wheel = self.add_part((x, 0.25), light, Shape::circle(0.25));
            join(&mut self.world, Joint::hinge(chassis, wheel, (x, 0.25)));
        }
    }

    /// Shoots a ball of any mass and restitution at a `target` on a surface that faces `outwards`. What it
    /// strikes may be awake or asleep.
    fn bounce_off(&mut self, target: impl Into<Vec2>, outwards: Vec2) -> [Reading; 1] {
        let (mass, Trial { world, dice, .. }) = (self.mass(), self);
        run(world, dice.pick(&[0.3, 2.0]));
        let (speed, restitution) = (dice.between(4.0, 10.0), dice.pick(&[0.0, 0.3, 0.6, 1.0]));
        let touching = target.into() + outwards * RADIUS;
        let body = Body::dynamic()
            .at(touching + outwards * 0.01)
            .velocity(outwards * -speed);
        let ball = add(world, body.mass(mass), ball(restitution));
        // The speed at which it left, from that at its height now.
        let [rebound] = highest(world, 0.1, |world| {
            let rise = (position(world, ball) - touching).y * outwards.y;
            let leaving = velocity(world, ball).dot(outwards);
            [(leaving.max(0.0).powi(2) + 2.0 * world.gravity().length() * rise.max(0.0)).sqrt()]
        });
        [at_most(
            "the error as a share of its speed",
            (rebound / speed - restitution).abs(),
            0.1,
        )]
    }
}

/// So many places, a `pitch` apart, about zero.
fn centred(count: usize, pitch: f32) -> impl Iterator<Item = f32> {
    (0..count).map(move |index| pitch * (index as f32 - 0.5 * (count - 1) as f32))
}

/// Drops a ball on what `build` stands on a floor. That returns how far to either side it may land, and the
/// height of the top.
#[track_caller]
fn check_top(build: fn(&mut Trial) -> (f32, f32)) {
    check_top_for(20, build);
}

/// The same for a `count` of seeds.
#[track_caller]
fn check_top_for(count: u64, build: fn(&mut Trial) -> (f32, f32)) {
    check_law(count, |trial| {
        add_floor(&mut trial.world, |floor| floor);
        let (reach, top) = build(trial);
        let x = trial.dice.between(-reach, reach);
        trial.bounce_off((x, top), Vec2::Y)
    });
}

#[test]
fn off_a_cart() {
    check_top(|trial| {
        let wheels = trial.dice.count(2, 7);
        trial.add_cart(wheels);
        (0.25 * (wheels - 1) as f32, 0.6)
    });
}

#[test]
fn off_a_crate_on_a_cart() {
    check_top(|trial| {
        trial.add_cart(2);
        let mass = trial.mass();
        trial.add_part((0.0, 0.8), mass, Shape::square(0.4));
        (0.1, 1.0)
    });
}

#[test]
fn off_the_end_of_a_cart_that_is_parked_against_a_wall() {
    check_law(20, |trial| {
        add_floor(&mut trial.world, |floor| floor);
        add(
            &mut trial.world,
            Body::fixed().at((1.9, 1.0)),
            Shape::square(2.0),
        );
        trial.add_cart(3);
        trial.bounce_off((-0.9, 0.5), -Vec2::X)
    });
}

#[test]
fn off_a_welded_table_on_crates() {
    check_top(|trial| {
        let masses = [trial.mass(), trial.mass(), trial.mass()];
        let top = trial.add_part((0.0, 0.95), masses[0], Shape::rectangle(2.0, 0.1));
        for x in centred(2, 1.6) {
            trial.add_part((x, 0.2), masses[1], Shape::square(0.4));
            let leg = trial.add_part((x, 0.65), masses[2], Shape::rectangle(0.1, 0.5));
            join(&mut trial.world, Joint::weld(top, leg, (x, 0.9)));
        }
        (0.5, 1.0)
    });
}

#[test]
fn off_a_stack_of_welded_tables() {
    check_top(|trial| {
        let (masses, count) = ([trial.mass(), trial.mass()], trial.dice.count(2, 5));
        for floor in (0..count).map(|storey| 0.6 * storey as f32) {
            let top = trial.add_part((0.0, floor + 0.55), masses[0], Shape::rectangle(2.0, 0.1));
            for x in centred(2, 1.6) {
                let leg = trial.add_part((x, floor + 0.25), masses[1], Shape::rectangle(0.2, 0.5));
                join(&mut trial.world, Joint::weld(top, leg, (x, floor + 0.5)));
            }
        }
        (0.5, 0.6 * count as f32)
    });
}

#[test]
fn off_a_lever_whose_head_lies_on_the_floor() {
    check_top(|trial| {
        let (masses, post) = ([trial.mass(), trial.mass()], add_ground(&mut trial.world));
        let arm = trial.add_part((0.0, 0.45), masses[0], Shape::rectangle(2.0, 0.1));
        let head = trial.add_part((0.8, 0.2), masses[1], Shape::square(0.4));
        join(&mut trial.world, Joint::hinge(post, arm, (-1.0, 0.45)));
        join(&mut trial.world, Joint::weld(arm, head, (0.8, 0.4)));
        (0.7, 0.5)
    });
}

#[test]
fn off_a_stepladder_that_only_friction_keeps_from_spreading() {
    check_top_for(80, |trial| {
        let masses = [trial.mass(), trial.mass()];
        let (foot, hinge) = (Vec2::new(0.6, 0.05), Vec2::new(0.0, 1.05));
        let legs = [-1.0, 1.0].map(|side| {
            let half = (Vec2::new(side * foot.x, foot.y) - hinge) * 0.5;
            let leg = Shape::capsule(-half, half, 0.05).friction(2.0);
            trial.add_part(hinge + half, masses[0], leg.layers(2).mask(1))
        });
        let step = Shape::rectangle(0.4, 0.1).layers(2).mask(1);
        let step = trial.add_part((0.0, 1.15), masses[1], step);
        join(&mut trial.world, Joint::hinge(legs[0], legs[1], hinge));
        join(&mut trial.world, Joint::weld(legs[0], step, hinge));
        (0.0, 1.2)
    });
}

#[test]
fn off_a_cart_that_rolls_on_heavy_wheels() {
    check_law(20, |trial| {
        add_floor(&mut trial.world, |floor| floor);
        let (wheel_mass, speed) = (trial.mass().max(1.1), trial.dice.between(0.5, 1.0));
        let world = &mut trial.world;
        let rolling = |place| Body::dynamic().at(place).velocity((speed, 0.0));
        let chassis = add(
            world,
            rolling((0.0, 0.5)).mass(1.0),
            Shape::rectangle(6.0, 0.2),
        );
        for x in centred(2, 5.0) {
            let wheel = rolling((x, 0.25)).spin(-speed / 0.25).mass(wheel_mass);
            let wheel = add(world, wheel, Shape::circle(0.25));
            join(world, Joint::hinge(chassis, wheel, (x, 0.25)));
        }
        trial.bounce_off((1.0, 0.6), Vec2::Y)
    });
}

#[test]
fn off_a_plank_on_many_tiles() {
    check_top(|trial| {
        for x in centred(12, 0.25) {
            add(
                &mut trial.world,
                Body::fixed().at((x, 0.125)),
                Shape::square(0.25),
            );
        }
        let mass = trial.mass();
        trial.add_part((0.0, 0.3), mass, Shape::rectangle(2.0, 0.1));
        (0.8, 0.35)
    });
}

#[test]
fn off_a_plank_on_crates_or_rollers() {
    check_top(|trial| {
        let (masses, count) = ([trial.mass(), trial.mass()], trial.dice.count(2, 7));
        let prop = trial.dice.pick(&[Shape::square(0.4), Shape::circle(0.2)]);
        for x in centred(count, 0.5) {
            trial.add_part((x, 0.2), masses[0], prop);
        }
        trial.add_part(
            (0.0, 0.45),
            masses[1],
            Shape::rectangle(0.5 * count as f32, 0.1),
        );
        (0.2 * (count - 1) as f32, 0.5)
    });
}

#[test]
fn off_a_weightless_crate_that_touches_a_welded_wall() {
    check_law(20, |trial| {
        trial.remove_gravity();
        let (masses, post) = ([trial.mass(), trial.mass()], add_ground(&mut trial.world));
        let wall = trial.add_part((0.25, 0.0), masses[0], Shape::rectangle(0.1, 2.0));
        join(&mut trial.world, Joint::weld(post, wall, (0.25, 1.0)));
        trial.add_part(Vec2::ZERO, masses[1], Shape::square(0.4));
        trial.bounce_off((-0.2, 0.0), -Vec2::X)
    });
}

#[test]
fn off_an_arm_whose_hinges_are_all_at_their_limits() {
    check_law(20, |trial| {
        trial.remove_gravity();
        let (mut last, count) = (add_ground(&mut trial.world), trial.dice.count(2, 5));
        for x in (0..count).map(|index| 0.5 * index as f32) {
            let link = trial.add_part((x + 0.25, 0.0), trial.heaviest, Shape::rectangle(0.5, 0.1));
            join(
                &mut trial.world,
                Joint::hinge(last, link, (x, 0.0)).limits(0.0, 1.0),
            );
            last = link;
        }
        let x = 0.5 * count as f32 - trial.dice.between(0.1, 0.4);
        trial.bounce_off((x, 0.05), Vec2::Y)
    });
}

#[test]
fn off_a_pyramid() {
    check_top(|trial| {
        let (mass, rows) = (trial.mass(), trial.dice.count(2, 7));
        for row in 0..rows {
            for x in centred(rows - row, 0.41) {
                trial.add_part((x, 0.2 + 0.4 * row as f32), mass, Shape::square(0.4));
            }
        }
        (0.0, 0.4 * rows as f32)
    });
}
