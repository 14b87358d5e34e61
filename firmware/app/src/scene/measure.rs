//! The measurements that every scene with a world reports.

use tumblebox::{BodyKind, BodyRef, Energy, World};

use super::Row;

/// The world's energy, with heights counted from a floor at y = `floor`.
pub fn energy_above(world: &World, floor: f32) -> Energy {
    let mut energy = world.energy();
    if floor != 0.0 {
        let moving = world.bodies().filter(|body| body.is_dynamic());
        let mass: f32 = moving.map(|body| body.mass()).sum();
        energy.potential += mass * world.gravity().y * floor;
    }
    energy
}

/// Gives the columns from `bodies` to `overlap`.
pub fn report_world(world: &World, floor: f32, row: &mut Row) {
    let moving = || world.bodies().filter(|body| body.kind() != BodyKind::Fixed);
    row("bodies", moving().count() as f32);
    row(
        "awake",
        moving().filter(|body| !body.is_asleep()).count() as f32,
    );
    let energy = energy_above(world, floor);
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
