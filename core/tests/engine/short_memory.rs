//! Short memory refuses additions whole, and costs a step time and accuracy but never a body.

use tumblebox::{Body, BodyId, Error, Joint, Settings, Shape, Vec2, World};

use crate::rig::{self, SIDE, TICK};

const AMPLE: usize = 32 * 1024;
const BODIES: usize = 12;

/// The `index`th addition of a scene. Each makes one call.
type Scene = fn(&mut World<'_>, usize) -> Result<(), Error>;

const SCENES: [(&str, Scene, usize); 4] = [
    ("pile", pile, 1 + BODIES),
    ("heap", heap, 1 + BODIES),
    ("necklace", necklace, 1 + 2 * BODIES),
    ("assortment", assortment, 1 + 2 * BODIES),
];

/// The lab's room as one body, so that it is all there or not at all.
fn room(world: &mut World<'_>) -> Result<(), Error> {
    let deck = |y| Shape::rectangle(6.6, 0.5).offset((0.0, y));
    let wall = |x| Shape::rectangle(0.5, 5.2).offset((x, 2.1));
    world
        .add_body(
            Body::fixed(),
            &[deck(-0.25), deck(4.45), wall(-3.05), wall(3.05)],
        )
        .map(drop)
}

fn add(world: &mut World<'_>, body: Body, shape: Shape<'_>) -> Result<(), Error> {
    world
        .add_body(body.mass(1.0), &[rig::wooden(shape)])
        .map(drop)
}

/// A body in a grid three wide, against the left wall.
fn in_grid(index: usize) -> Body {
    let (column, row) = ((index % 3) as f32, (index / 3) as f32);
    Body::dynamic()
        .at((-2.5 + 0.52 * column + 0.05 * row, 0.3 + 0.52 * row))
        .angle(0.37 * index as f32)
}

fn newest<const N: usize>(world: &World<'_>) -> [(BodyId, Vec2); N] {
    let mut bodies = world
        .bodies()
        .rev()
        .map(|body| (body.id(), body.position()));
    [(); N].map(|()| bodies.next().unwrap())
}

fn pile(world: &mut World<'_>, index: usize) -> Result<(), Error> {
    match index {
        0 => room(world),
        _ => add(world, in_grid(index - 1), Shape::square(SIDE)),
    }
}

/// Squares all but on top of each other, in a corner.
fn heap(world: &mut World<'_>, index: usize) -> Result<(), Error> {
    let body = Body::dynamic()
        .at((-2.6 + 0.01 * (index % 3) as f32, 0.2))
        .angle(0.2 * (index / 2) as f32);
    match index {
        0 => room(world),
        _ => add(world, body, Shape::square(SIDE)),
    }
}

/// Squares hinged in a row that swings from the left wall to the floor.
fn necklace(world: &mut World<'_>, index: usize) -> Result<(), Error> {
    match index {
        0 => room(world),
        _ if index % 2 == 1 => add(
            world,
            Body::dynamic().at((-2.7 + 0.2 * index as f32, 1.0)),
            Shape::square(SIDE),
        ),
        _ => {
            let [(last, place), (previous, _)] = newest(world);
            // The first is hinged to the room, whose walls must still stop it.
            let hinge = Joint::hinge(previous, last, place - Vec2::X * 0.2);
            world
                .add_joint(if index == 2 { hinge.collide() } else { hinge })
                .map(drop)
        }
    }
}

/// Every other kind of record, and pairs that have to be tracked for their events.
fn assortment(world: &mut World<'_>, index: usize) -> Result<(), Error> {
    let triangle = [(-0.2, -0.1), (0.2, -0.1), (0.0, 0.2)].map(Vec2::from);
    let shapes = [
        Shape::circle(0.2),
        Shape::polygon(&triangle),
        Shape::capsule((-0.1, 0.0), (0.1, 0.0), 0.1),
    ];
    match index {
        0 => room(world),
        _ if index % 2 == 1 => add(world, in_grid(index / 2), shapes[index % 3].events()),
        _ => {
            let [(body, place)] = newest(world);
            match index / 2 % 4 {
                0 => world.add_shape(body, Shape::circle(0.3).sensor()).map(drop),
                1 => world.add_shape(body, Shape::chain(&triangle)).map(drop),
                2 => world.add_thruster(body, Vec2::ZERO, Vec2::Y).map(drop),
                _ => world.add_spring(body, Vec2::ZERO, place, 1.0).map(drop),
            }
        }
    }
}

/// Makes additions until one is refused, which must change nothing. Returns how many were made,
/// and the bytes that the next one missed.
fn fill(world: &mut World<'_>, scene: Scene, additions: usize) -> (usize, Option<usize>) {
    let contents = |world: &World<'_>| {
        (
            world.state_hash(),
            world.memory(),
            world.shapes().count(),
            world.joints().count(),
        )
    };
    for index in 0..additions {
        let before = contents(world);
        match scene(world, index) {
            Ok(()) => {}
            Err(Error::OutOfMemory { missing }) => {
                assert_eq!(contents(world), before);
                return (index, Some(missing));
            }
            Err(error) => panic!("{error}"),
        }
    }
    (additions, None)
}

#[test]
fn a_refusal_names_exactly_the_missing_bytes_at_every_size_and_alignment() {
    let mut buffer = vec![0xA5; AMPLE];
    for (name, scene, additions) in SCENES {
        for offset in 0..8 {
            // The size at which the addition last refused was promised to fit.
            let mut promise = (0, None);
            for size in 0.. {
                let (made, missing) = fill(
                    &mut World::new(&mut buffer[offset..][..size]),
                    scene,
                    additions,
                );
                let now = (made, missing.map(|missing| size + missing));
                match promise {
                    (before, Some(enough)) if size == enough => {
                        assert!(made > before, "{name}, {offset} + {size}")
                    }
                    (_, Some(_)) => assert_eq!(now, promise, "{name}, {offset} + {size}"),
                    _ => {}
                }
                promise = now;
                if missing.is_none() {
                    break;
                }
            }
        }
    }
}

/// Runs a scene for a second and a half. Returns whether all of it fitted, contacts included, and
/// its hash.
fn run(
    buffer: &mut [u8],
    settings: Settings,
    (name, scene, additions): (&str, Scene, usize),
) -> (bool, u64) {
    let size = buffer.len();
    let mut world = World::new(buffer);
    world.set_settings(settings).unwrap();
    let (_, missing) = fill(&mut world, scene, additions);
    let (bodies, mut fits) = (world.body_count(), missing.is_none());
    for tick in 0..90 {
        let report = world.step(TICK).unwrap();
        fits &= report.uncached == 0 && report.untracked == 0;
        assert!(
            rig::dynamic_bodies(&world).all(rig::is_in_room),
            "{name} in {size} bytes, tick {tick}"
        );
    }
    assert_eq!(world.body_count(), bodies);
    (fits, world.state_hash())
}

#[test]
fn every_body_stays_in_the_room_and_the_report_tells_of_any_shortage() {
    let mut buffer = vec![0xA5; AMPLE];
    // Strides coprime with the word, so that every alignment comes up.
    for (settings, stride) in [(Settings::fast(), 67), (Settings::precise(), 611)] {
        for scene in SCENES {
            let (fits, ample_hash) = run(&mut buffer, settings, scene);
            assert!(fits, "{} does not fit at all", scene.0);
            for size in (0..AMPLE - 8).step_by(stride) {
                let (fits, hash) = run(&mut buffer[size % 8..][..size], settings, scene);
                if fits {
                    assert_eq!(
                        hash, ample_hash,
                        "{} in {size} bytes differs, and no report said why",
                        scene.0
                    );
                    break;
                }
            }
        }
    }
}

#[test]
fn a_pile_comes_to_rest_with_no_room_for_any_contact() {
    let mut roomy = rig::world(Settings::fast());
    fill(&mut roomy, pile, 1 + BODIES);
    let mut words = vec![0_u32; roomy.memory().used / 4];
    let mut world = roomy
        .copy_into(bytemuck::cast_slice_mut(&mut words))
        .unwrap();

    let report = rig::run(&mut world, 1.0);
    assert!(report.uncached > 0 && report.contacts == 0, "{report:?}");
    rig::run(&mut world, 7.0);
    assert!(rig::dynamic_bodies(&world).all(rig::is_in_room));
    assert!(
        world.deepest_overlap() < 0.015,
        "{}",
        world.deepest_overlap()
    );
    assert!(world.energy().translational < 0.01, "{:?}", world.energy());
}

#[test]
fn an_emptied_world_holds_as_much_as_a_new_one() {
    for mut dice in rig::seeds(12) {
        let size = dice.between(1000.0, 5000.0) as usize;
        let (mut buffer, mut spare) = (vec![0; size], vec![0; size]);
        let mut world = World::new(&mut buffer);
        for (_, scene, additions) in SCENES.into_iter().cycle().take(8) {
            assert_eq!(
                fill(&mut world, scene, additions),
                fill(&mut World::new(&mut spare), scene, additions)
            );
            rig::run(&mut world, 0.2);
            while world.body_count() > 0 {
                let chosen = world
                    .bodies()
                    .nth(dice.between(0.0, world.body_count() as f32) as usize);
                world.remove_body(chosen.unwrap().id()).unwrap();
                world.step(TICK).unwrap();
            }
            assert_eq!((world.memory().used, world.memory().cache), (0, 0));
        }
    }
}

#[test]
fn a_copy_needs_exactly_the_bytes_that_its_refusal_names() {
    let mut world = rig::world(Settings::fast());
    fill(&mut world, assortment, 1 + 2 * BODIES);
    rig::run(&mut world, 1.0);
    let mut buffer = vec![0; AMPLE];
    for (offset, size) in (0..4).flat_map(|offset| [0, 1, 2, 3, 1000].map(|size| (offset, size))) {
        let buffer = &mut buffer[offset..];
        let Err(Error::OutOfMemory { missing }) = world.copy_into(&mut buffer[..size]) else {
            panic!("{size} bytes held the world");
        };
        assert_eq!(
            world.copy_into(&mut buffer[..size + missing - 1]).err(),
            Some(Error::OutOfMemory { missing: 1 })
        );
        let mut copy = world.copy_into(&mut buffer[..size + missing]).unwrap();
        assert_eq!(copy.state_hash(), world.state_hash());
        rig::run(&mut copy, 0.1);
        assert!(rig::dynamic_bodies(&copy).all(rig::is_in_room));
    }
}

#[test]
fn a_copy_continues_bit_for_bit_in_a_larger_or_smaller_buffer() {
    for (name, scene, additions) in SCENES {
        rig::with_presets(|mut world| {
            fill(&mut world, scene, additions);
            rig::run(&mut world, 0.4);
            let (mut smaller, mut larger) = (vec![0xFF; AMPLE], vec![0xFF; 8 * AMPLE]);
            let mut copies = [&mut smaller[1..], &mut larger[2..]]
                .map(|buffer| world.copy_into(buffer).unwrap());
            for _ in 0..120 {
                let report = world.step(TICK);
                for copy in &mut copies {
                    assert_eq!(
                        (copy.step(TICK), copy.state_hash()),
                        (report, world.state_hash()),
                        "{name}"
                    );
                }
            }
        });
    }
}
