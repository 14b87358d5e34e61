//! Plays two scenes through the engine's Rust API and prints their hashes. The tests for C and for
//! MicroPython build the same scenes, and must print the same.

use tumblebox::{Body, Character, Error, Joint, Shape, Tile, TileMap, Vec2, World};

const TICK: f32 = 1.0 / 60.0;

fn main() -> Result<(), Error> {
    println!("scene {:016x}", scene()?);
    println!("pile {:016x}", pile()?);
    Ok(())
}

/// Only what the MicroPython module has on an RP2040.
fn pile() -> Result<u64, Error> {
    let mut buffer = [0; 16_384];
    let mut world = World::new(&mut buffer);
    world.add_body(
        Body::fixed().at((0.0, -0.5)),
        &[Shape::rectangle(20.0, 1.0)],
    )?;
    let shapes = [Shape::square(0.5), Shape::circle(0.25)];
    for (level, shape) in (0..6_u8).map(f32::from).zip(shapes.into_iter().cycle()) {
        let body = Body::dynamic().at((0.125 * level, 1.0 + level)).angle(0.25);
        world.add_body(body, &[shape])?;
    }
    for _ in 0..180 {
        world.step(TICK)?;
    }
    Ok(world.state_hash())
}

/// A little of everything.
fn scene() -> Result<u64, Error> {
    let mut buffer = [0; 16_384];
    let mut world = World::new(&mut buffer);
    let mut add = |body, shape| {
        let id = world.add_body(body, &[])?;
        world.add_shape(id, shape).map(|_| id)
    };

    let mut tiles = [Tile::SOLID; 32];
    tiles[16..30].fill(Tile::EMPTY);
    tiles[30] = Tile::RISING;
    let map = TileMap::new(16, 2, 1.0).tiles(&tiles);
    let ground = add(Body::fixed().at((-8.0, -1.0)), Shape::tile_map(&map))?;
    for level in [0.0, 1.0, 2.0, 3.0] {
        let body = Body::dynamic().at((0.125 * level, 1.0 + level)).angle(0.25);
        add(body, Shape::square(0.5).restitution(0.25))?;
    }
    let ball = Body::dynamic().at((3.0, 1.0)).velocity((3.0, 0.0));
    add(ball, Shape::circle(0.25))?;
    let corners = [(-0.5, 0.0), (0.5, 0.0), (0.0, 0.75)].map(Vec2::from);
    add(Body::dynamic().at((0.0, 6.0)), Shape::polygon(&corners))?;
    let rod = Shape::capsule((-0.5, 0.0), (0.5, 0.0), 0.125);
    let arm = add(Body::dynamic().at((-3.0, 3.0)), rod)?;
    let hero = add(Body::kinematic().at((-4.0, 0.5)), Shape::square(0.75))?;
    world.add_joint(Joint::hinge(ground, arm, (-3.5, 3.0)).motor(2.0, 50.0))?;
    let hammer = world.add_body(Body::dynamic().at((5.0, 4.0)).spin(3.0), &[])?;
    world.add_shape(hammer, Shape::rectangle(0.1, 1.0).offset((0.1, 0.3)))?;
    world.add_shape(hammer, Shape::rectangle(0.4, 0.2).offset((0.1, 0.9)))?;
    world.body_mut(hammer)?.set_velocity((-1.0, 0.0))?;

    for _ in 0..180 {
        world.move_character(Character::new(hero), (2.0, -1.0), TICK)?;
        world.step(TICK)?;
    }
    Ok(world.state_hash())
}
