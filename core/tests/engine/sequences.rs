//! Seeded random sequences of public operations.

use tumblebox::{Body, BodyKind, Joint, Vec2, World};

use crate::operations::{self, chooser::Chooser};
use crate::rig::{self, Dice, TICK};

const RARE_CASES: [u64; 10] = [
    1068,   // A motor in a stray sub-step.
    1556,   // A saved platform.
    3445,   // A blow with endless grip.
    5489,   // Two barriers that push each other back without end.
    18533,  // Overlap that grows as it is corrected.
    25815,  // A stiff spring that would put its link beyond the edge of the world.
    67861,  // The same for a link that has kept within its bounds.
    39728,  // Forces that are estimated in a clump.
    116384, // An impulse on a wall that overflows.
    126040, // A link that is halted at the greatest speed.
];

fn bytes(dice: &mut Dice, count: usize) -> Vec<u8> {
    (0..count).map(|_| dice.between(0.0, 256.0) as u8).collect()
}

#[test]
fn every_operation_agrees_with_the_model() {
    for mut dice in rig::seeds(400).chain(RARE_CASES.map(Dice)) {
        let seed = dice.0;
        let bytes = bytes(&mut dice, 2000);
        assert!(
            std::panic::catch_unwind(|| operations::play(&bytes)).is_ok(),
            "with seed {seed}"
        );
    }
}

/// Between edits, nothing in these worlds does work, so their energy may only fall.
#[test]
fn no_energy_comes_from_nowhere() {
    for mut dice in rig::seeds(60) {
        let seed = dice.0;
        let bytes = bytes(&mut dice, 2000);
        let mut choose = Chooser::new(&bytes, 0);
        let mut world = rig::world(choose.preset());
        rig::add_room(&mut world);
        add_scattered_bodies(&mut world, &mut choose);
        for _ in 0..8 {
            // Removing a millimetre of overlap lifts a body without slowing it.
            let weight = rig::dynamic_bodies(&world)
                .map(|body| body.mass())
                .sum::<f32>()
                * 9.81;
            let start = world.energy().total();
            let ceiling = start + 0.005 * start.abs() + 0.001 * weight;
            for _ in 0..30 {
                world.step(TICK).unwrap();
                let energy = world.energy().total();
                assert!(
                    energy <= ceiling,
                    "{start} J became {energy} J with seed {seed}"
                );
            }
            edit(&mut world, &mut choose);
        }
    }
}

/// Bodies of every shape, apart from each other and from the walls, some of them jointed.
fn add_scattered_bodies(world: &mut World<'_>, choose: &mut Chooser<'_>) {
    let mut previous = None;
    for place in [1.0, 3.0]
        .into_iter()
        .flat_map(|y| [-2.0, -0.67, 0.67, 2.0].map(|x| Vec2::new(x, y)))
    {
        let body = Body::dynamic()
            .at(place)
            .velocity(choose.vector(5.0))
            .spin(choose.signed(5.0));
        let points = choose.points();
        let Ok(body) = world.add_body(body.mass(choose.number(0.5, 5.0)), &[choose.solid(&points)])
        else {
            continue;
        };
        if let Some((other, other_place)) = previous.replace((body, place)) {
            let middle = (place + other_place) * 0.5;
            let joint = match choose.below(16) {
                0 => Joint::hinge(other, body, middle),
                1 => Joint::weld(other, body, middle),
                2 => Joint::distance(other, body, other_place, place),
                3 => Joint::rope(other, body, other_place, place),
                _ => continue,
            };
            world.add_joint(joint.collide()).unwrap();
        }
    }
}

fn edit(world: &mut World<'_>, choose: &mut Chooser<'_>) {
    let dynamic = world
        .bodies()
        .filter(|body| body.kind() == BodyKind::Dynamic);
    let Some(body) = choose.pick(&dynamic.map(|body| body.id()).collect::<Vec<_>>()) else {
        return;
    };
    match choose.below(5) {
        0 => world.remove_body(body),
        1 => world.set_settings(choose.preset()),
        2 => world
            .body_mut(body)
            .unwrap()
            .set_mass(choose.number(0.5, 5.0)),
        3 => world.body_mut(body).unwrap().set_spin(choose.signed(10.0)),
        _ => world
            .body_mut(body)
            .unwrap()
            .set_velocity(choose.vector(8.0)),
    }
    .unwrap();
}
