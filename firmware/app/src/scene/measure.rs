//! The measurements that every scene with a world reports.

use tumblebox::{BodyKind, Energy, World};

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
