//! What a small game needs: tile maps, a character, contacts, materials, and saved worlds.

mod bodies;
mod character;
mod concave;
mod contacts;
mod forgery;
mod hero;
mod hooks;
mod materials;
mod platforms;
mod saving;
mod seams;
mod tiles;

use tumblebox::{
    Body, BodyId, Event, Material, Settings, Shape, ShapeId, Tile, TileMap, Vec2, World,
};

use crate::rig::{TICK, world};

const G: f32 = 9.81;
/// The side of a cell, in metres.
const CELL: f32 = 0.5;

fn earth() -> World<'static> {
    world(Settings::default())
}

fn add(world: &mut World<'_>, body: Body, shape: Shape<'_>) -> BodyId {
    world.add_body(body, &[shape]).unwrap()
}

fn position(world: &World<'_>, body: BodyId) -> Vec2 {
    world.body(body).unwrap().position()
}

fn velocity(world: &World<'_>, body: BodyId) -> Vec2 {
    world.body(body).unwrap().velocity()
}

fn shape_of(world: &World<'_>, body: BodyId) -> ShapeId {
    world.body(body).unwrap().shape_ids().next().unwrap()
}

fn events_in(world: &mut World<'_>, seconds: f32) -> Vec<Event> {
    let mut events = Vec::new();
    for _ in 0..(seconds / TICK).round() as u32 {
        world
            .step_with_events(TICK, |event| events.push(event))
            .unwrap();
    }
    events
}

fn legend(letter: char) -> Tile {
    match letter {
        '#' => Tile::SOLID,
        '~' => Tile::SOLID.material(1),
        '>' => Tile::SOLID.material(2),
        '=' => Tile::ONE_WAY,
        '/' => Tile::RISING,
        '\\' => Tile::FALLING,
        'a' => Tile::RISING_LOW,
        'b' => Tile::RISING_HIGH,
        'c' => Tile::FALLING_HIGH,
        'd' => Tile::FALLING_LOW,
        _ => Tile::EMPTY,
    }
}

/// Ice, and a conveyor.
const MATERIALS: [Material; 2] = [
    Material::new().friction(0.0),
    Material::new().surface_speed(2.0),
];

/// Adds a map on a body of its own, with its lower left corner at that body's origin.
fn add_map_on(
    world: &mut World<'_>,
    body: Body,
    picture: &[&str],
    finish: impl Fn(Shape<'_>) -> Shape<'_>,
) -> ShapeId {
    let map = TileMap::from_picture(picture, CELL, legend).materials(&MATERIALS);
    let body = add(world, body, finish(Shape::tile_map(&map)));
    shape_of(world, body)
}

/// Adds a fixed map whose lowest row lies just under y = 0.
fn add_map(world: &mut World<'_>, picture: &[&str]) -> ShapeId {
    add_map_on(world, Body::fixed().at((0.0, -CELL)), picture, |shape| {
        shape
    })
}
