//! Bodies with no restitution that stand side by side have no spring in them, whatever stops or shoves them.

use tumblebox::{Body, Joint, Shape, Vec2, World};

use super::stacks::is_dead;
use super::{Trial, add, add_ground, check_law, check_law_for, join, total_mass, velocity};
use crate::readings::{Reading, at_most, highest, larger};
use crate::rig::{add_floor, dynamic_bodies, run};

const SIDE: f32 = 0.3;
/// Between neighbours, in metres.
const GAPS: [f32; 4] = [0.0, 0.003, 0.01, 0.05];

/// Stands columns of 1 kg boxes on a floor, leftwards from the origin. Returns where the next would be.
fn add_columns(trial: &mut Trial, levels: usize) -> Vec2 {
    let Trial { world, dice, .. } = trial;
    add_floor(world, |floor| floor.friction(0.3));
    let (gap, mut x) = (dice.pick(&GAPS), 0.5 * SIDE);
    for _ in 0..dice.count(2, 10) {
        x -= SIDE + gap;
        for level in 0..levels {
            let body = Body::dynamic().at((x, SIDE * (0.5 + level as f32)));
            add(world, body.mass(1.0), Shape::square(SIDE));
        }
    }
    Vec2::new(x - SIDE - gap, 0.5 * SIDE)
}

fn ram_into_wall(trial: &mut Trial, levels: usize) -> [Reading; 1] {
    let (start, mass) = (add_columns(trial, levels), trial.mass());
    let (speed, world) = (trial.dice.magnitude(0.5, 15.0), &mut trial.world);
    add(
        world,
        Body::fixed().at((0.5, 1.5)),
        Shape::rectangle(1.0, 3.0),
    );
    let ram = Body::dynamic().at(start).velocity((speed, 0.0));
    let ram = add(world, ram.mass(mass), Shape::square(SIDE));
    let [rebound] = highest(world, 2.0, |world| [-velocity(world, ram).x]);
    [is_dead(rebound, speed)]
}

#[test]
fn a_dead_blow_on_a_row_with_gaps_rebounds_at_under_a_tenth_of_its_speed() {
    let ram_row = |trial: &mut Trial| {
        if trial.dice.pick(&[false, true]) {
            trial.remove_gravity();
        }
        ram_into_wall(trial, 1)
    };
    check_law(30, ram_row);
    // In this, the row is already springing back as the blow comes.
    check_law_for(&[363], ram_row);
}

#[test]
fn a_dead_blow_on_the_side_of_a_pile_rebounds_at_under_a_tenth_of_its_speed() {
    check_law(8, |trial| ram_into_wall(trial, 3));
}

/// The larger of these have too many bodies awake for all to be looked after.
#[test]
fn a_dead_blow_on_the_side_of_a_high_pile_rebounds_at_under_a_tenth_of_its_speed() {
    check_law(8, |trial| ram_into_wall(trial, 8));
}

#[test]
fn a_pile_does_not_run_ahead_of_what_shoves_it() {
    check_law(8, |trial| {
        let levels = trial.dice.count(1, 3);
        let start = add_columns(trial, levels);
        let (speed, world) = (trial.dice.between(0.2, 2.0), &mut trial.world);
        let blade = Body::kinematic().at((start.x, 0.6)).velocity((speed, 0.0));
        add(world, blade, Shape::rectangle(0.2, 1.2));
        let pace = |world: &World<'_>| world.momentum().x / total_mass(world);
        let [fastest] = highest(world, 3.0, |world| [pace(world)]);
        [at_most("its pace over the blade's", fastest / speed, 1.1)]
    });
}

#[test]
fn a_free_row_with_gaps_ends_up_moving_as_one_body() {
    check_law(20, |trial| {
        trial.remove_gravity();
        let (mass, Trial { world, dice, .. }) = (trial.mass(), trial);
        let (count, pitch) = (dice.count(2, 16), SIDE + dice.pick(&GAPS[..3]));
        for place in 0..count {
            let body = Body::dynamic().at((pitch * place as f32, 0.0));
            add(world, body.mass(1.0), Shape::square(SIDE));
        }
        let speed = dice.magnitude(0.3, 10.0);
        let ram = Body::dynamic().at((-0.4, 0.0)).velocity((speed, 0.0));
        add(world, ram.mass(mass), Shape::square(SIDE));
        run(world, 5.0);
        let right = speed * mass / total_mass(world);
        let errors = dynamic_bodies(world).map(|it| (it.velocity().x - right).abs());
        [at_most(
            "the worst error as a share of its speed",
            errors.fold(0.0, larger) / speed,
            0.1,
        )]
    });
}

#[test]
fn a_dead_blow_on_a_row_against_a_wall_rebounds_at_under_a_tenth_of_its_speed() {
    check_law(20, |trial| {
        let (mass, Trial { world, dice, .. }) = (trial.mass(), trial);
        if dice.pick(&[false, true]) {
            world.set_gravity(Vec2::ZERO).unwrap();
        }
        add_floor(world, |floor| floor.friction(0.3));
        add(world, Body::fixed().at((0.5, 0.5)), Shape::square(1.0));
        let count = dice.count(2, 10);
        let at = |place: usize| Body::dynamic().at((-0.15 - 0.3 * place as f32, 0.15));
        for place in 0..count {
            add(world, at(place).mass(1.0), Shape::square(0.3));
        }
        let speed = dice.between(3.0, 15.0);
        let ram = at(count + 1).velocity((speed, 0.0)).mass(mass);
        let ram = add(world, ram, Shape::square(0.3));
        let [rebound] = highest(world, 1.0, |world| [-velocity(world, ram).x]);
        [is_dead(rebound, speed)]
    });
}

#[test]
fn a_free_row_takes_a_dead_blow_as_one_body() {
    check_law(20, |trial| {
        trial.remove_gravity();
        let (mass, Trial { world, dice, .. }) = (trial.mass(), trial);
        let (count, speed) = (dice.count(2, 16), dice.between(3.0, 10.0));
        let shape = dice.pick(&[Shape::square(0.3), Shape::circle(0.15)]);
        for place in 0..count {
            add(
                world,
                Body::dynamic().at((0.3 * place as f32, 0.0)).mass(1.0),
                shape,
            );
        }
        let ram = Body::dynamic().at((-0.6, 0.0)).velocity((speed, 0.0));
        add(world, ram.mass(mass), shape);
        run(world, 1.0);
        let right = Vec2::X * (speed * mass / (mass + count as f32));
        let errors = dynamic_bodies(world).map(|it| (it.velocity() - right).length());
        let lost = (world.momentum().x / (mass * speed) - 1.0).abs();
        [
            at_most(
                "the worst error as a share of its speed",
                errors.fold(0.0, larger) / speed,
                0.1,
            ),
            at_most("the share of momentum gained or lost", lost, 0.01),
        ]
    });
}

/// The last is loose, or on a track along the row, or welded to the world.
#[test]
fn a_row_of_two_takes_a_dead_blow_as_one_body_whatever_holds_the_last() {
    check_law(30, |trial| {
        trial.remove_gravity();
        let masses = [trial.mass(), trial.mass(), trial.mass()];
        let Trial { world, dice, .. } = trial;
        let (post, speed) = (add_ground(world), dice.between(4.0, 10.0));
        let [shot, _, last] = [
            (-0.4, speed, masses[0]),
            (0.0, 0.0, masses[1]),
            (SIDE, 0.0, masses[2]),
        ]
        .map(|(x, speed, mass)| {
            let body = Body::dynamic().at((x, 0.0)).velocity((speed, 0.0));
            add(world, body.mass(mass), Shape::square(SIDE))
        });
        let free = speed * masses[0] / total_mass(world);
        let (mount, right) = dice.pick(&[
            (None, free),
            (Some(Joint::slider(post, last, Vec2::ZERO, Vec2::X)), free),
            (Some(Joint::weld(post, last, Vec2::ZERO)), 0.0),
        ]);
        if let Some(mount) = mount {
            join(world, mount);
        }
        run(world, 0.3);
        let [first, last] = [shot, last].map(|it| (velocity(world, it).x - right).abs());
        [at_most(
            "the worst error as a share of its speed",
            larger(first, last) / speed,
            0.1,
        )]
    });
}
