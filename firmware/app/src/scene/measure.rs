//! The measurements that every scene with a world reports.

use tumblebox::{BodyKind, BodyRef, Energy, Vec2, World};

use super::Row;

/// The world's energy, with heights counted from a floor at y = `floor`.
pub fn energy_above(world: &World, floor: f32) -> Energy {
    energy_from(world, Vec2::Y * floor)
}

/// The world's energy, with heights counted from the level of `datum`.
pub fn energy_from(world: &World, datum: Vec2) -> Energy {
    let (mut energy, per_kilogram) = (world.energy(), world.gravity().dot(datum));
    if per_kilogram != 0.0 {
        let moving = world.bodies().filter(|body| body.is_dynamic());
        energy.potential += per_kilogram * moving.map(|body| body.mass()).sum::<f32>();
    }
    energy
}

/// Gives the columns from `bodies` to `overlap`, with heights counted from y = `floor`.
pub fn report_world(world: &World, floor: f32, row: &mut Row) {
    report_world_from(world, Vec2::Y * floor, row);
}

/// Likewise, with heights counted from the level of `datum`.
pub fn report_world_from(world: &World, datum: Vec2, row: &mut Row) {
    let moving = || world.bodies().filter(|body| body.kind() != BodyKind::Fixed);
    row("bodies", moving().count() as f32);
    row(
        "awake",
        moving().filter(|body| !body.is_asleep()).count() as f32,
    );
    let energy = energy_from(world, datum);
    row("potential", energy.potential);
    row("translational", energy.translational);
    row("rotational", energy.rotational);
    row("energy", energy.total());
    let momentum = world.momentum();
    row("momentum_x", momentum.x);
    row("momentum_y", momentum.y);
    row("angular_momentum", world.angular_momentum());
    row("overlap", world.deepest_overlap());
}

/// Gives a body's x, y, angle, vx, vy and spin, under as many of those as have `names`.
pub fn report_body(body: &BodyRef, names: &[&'static str], row: &mut Row) {
    let (at, velocity) = (body.position(), body.velocity());
    let values = [
        at.x,
        at.y,
        body.angle(),
        velocity.x,
        velocity.y,
        body.spin(),
    ];
    for (name, value) in names.iter().zip(values) {
        row(name, value);
    }
}

/// The smallest round number, 1, 2 or 5 times a power of ten, that is at least `size`.
pub fn round_up(size: f32) -> f32 {
    let decades = [
        1e-5, 1e-4, 1e-3, 0.01, 0.1, 1.0, 10.0, 100.0, 1e3, 1e4, 1e5, 1e6,
    ];
    let mut round = (decades.iter()).flat_map(|decade| [1.0, 2.0, 5.0].map(|digit| digit * decade));
    round.find(|&bound| size <= bound).unwrap_or(size)
}
