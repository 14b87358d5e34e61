//! Worlds, parts and checks that the tests share.

use tumblebox::{Body, BodyId, BodyKind, BodyRef, Settings, Shape, StepReport, Vec2, World};

pub const TICK: f32 = 1.0 / 60.0;
/// The side of the lab's squares, in metres.
pub const SIDE: f32 = 0.35;

/// An empty world with ample room. Its buffer is leaked, so that helpers can return it.
pub fn world(settings: Settings) -> World<'static> {
    let mut world = World::new(vec![0; 128 << 10].leak());
    world.set_settings(settings).unwrap();
    world
}

/// A copy of `world` in a buffer with only `spare` bytes left for its contacts.
pub fn cramped(world: &World<'_>, spare: usize) -> World<'static> {
    let words = vec![0_u32; (world.memory().used + spare) / 4].leak();
    world.copy_into(bytemuck::cast_slice_mut(words)).unwrap()
}

/// Runs `test` on an empty world with each preset.
pub fn with_presets(test: impl Fn(World<'static>)) {
    for (name, settings) in [("fast", Settings::fast()), ("precise", Settings::precise())] {
        println!("with the preset {name}");
        test(world(settings));
    }
}

pub fn change_settings(world: &mut World<'_>, change: impl FnOnce(&mut Settings)) {
    let mut settings = world.settings();
    change(&mut settings);
    world.set_settings(settings).unwrap();
}

/// Steps for `seconds`, and returns the last report.
pub fn run(world: &mut World<'_>, seconds: f32) -> StepReport {
    let ticks = (seconds / TICK).round() as usize;
    (0..ticks).fold(StepReport::default(), |_, _| world.step(TICK).unwrap())
}

/// The lab's material.
pub fn wooden(shape: Shape<'_>) -> Shape<'_> {
    shape.friction(0.6).restitution(0.25)
}

/// Adds one of the lab's squares.
pub fn add_square(world: &mut World<'_>, body: Body) -> BodyId {
    world
        .add_body(body.mass(1.0), &[wooden(Shape::square(SIDE))])
        .unwrap()
}

/// Adds a pyramid of the lab's squares, 1 cm apart, on y = 0. The last is its top.
pub fn add_pyramid(world: &mut World<'_>, rows: u8) {
    for row in 0..rows {
        let count = rows - row;
        for column in 0..count {
            let x = (SIDE + 0.01) * (f32::from(column) - 0.5 * f32::from(count - 1));
            add_square(
                world,
                Body::dynamic().at((x, SIDE * (f32::from(row) + 0.5))),
            );
        }
    }
}

/// Adds a wide floor whose top is at y = 0.
pub fn add_floor(world: &mut World<'_>, material: impl Fn(Shape<'_>) -> Shape<'_>) -> BodyId {
    let floor = material(Shape::rectangle(200.0, 1.0));
    world
        .add_body(Body::fixed().at((0.0, -0.5)), &[floor])
        .unwrap()
}

/// Adds four walls, half a metre thick, around a space of `size`.
pub fn add_walls(
    world: &mut World<'_>,
    center: Vec2,
    size: Vec2,
    material: impl Fn(Shape<'_>) -> Shape<'_>,
) {
    for side in [-1.0, 1.0] {
        let wall = Body::fixed().at(center + Vec2::X * (side * (size.x / 2.0 + 0.25)));
        world
            .add_body(wall, &[material(Shape::rectangle(0.5, size.y + 1.0))])
            .unwrap();
        let deck = Body::fixed().at(center + Vec2::Y * (side * (size.y / 2.0 + 0.25)));
        world
            .add_body(deck, &[material(Shape::rectangle(size.x + 1.0, 0.5))])
            .unwrap();
    }
}

/// Adds the lab's room: x from -2.8 to 2.8, and y from 0 to 4.2.
pub fn add_room(world: &mut World<'_>) {
    add_walls(world, Vec2::new(0.0, 2.1), Vec2::new(5.6, 4.2), wooden);
}

pub fn is_in_room(body: BodyRef<'_>) -> bool {
    let Vec2 { x, y } = body.center_of_mass();
    x.abs() < 2.8 && y > 0.0 && y < 4.2
}

pub fn dynamic_bodies<'w>(world: &'w World<'_>) -> impl Iterator<Item = BodyRef<'w>> {
    world
        .bodies()
        .filter(|body| body.kind() == BodyKind::Dynamic)
}

/// The vector of length 1 at `angle`.
pub fn toward(angle: f32) -> Vec2 {
    Vec2::new(angle.cos(), angle.sin())
}

#[track_caller]
pub fn assert_near(actual: f32, expected: f32, tolerance: f32) {
    assert!(
        (actual - expected).abs() <= tolerance,
        "{actual} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
pub fn assert_within_share(actual: f32, expected: f32, share: f32) {
    assert_near(actual, expected, share * expected.abs());
}

/// Seeded random numbers (SplitMix64).
pub struct Dice(pub u64);

impl Dice {
    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = (self.0 ^ (self.0 >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (high - low) * ((bits >> 40) as f32 / (1 << 24) as f32)
    }

    /// Like [`between`](Self::between), with every order of magnitude as likely as the next.
    pub fn magnitude(&mut self, low: f32, high: f32) -> f32 {
        self.between(low.ln(), high.ln()).exp()
    }

    /// A whole number from `low` to `high`, both included.
    pub fn count(&mut self, low: usize, high: usize) -> usize {
        low + self.between(0.0, (high - low + 1) as f32) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.count(0, choices.len() - 1)]
    }

    /// A vector of length 1.
    pub fn direction(&mut self) -> Vec2 {
        toward(self.angle())
    }

    pub fn angle(&mut self) -> f32 {
        self.between(0.0, std::f32::consts::TAU)
    }

    /// A vector whose components are each within `limit` of zero.
    pub fn vector(&mut self, limit: f32) -> Vec2 {
        Vec2::new(self.between(-limit, limit), self.between(-limit, limit))
    }
}

/// The seeds for a test: `count` of them, times `TUMBLEBOX_THOROUGH` if that is set. To look into a
/// failure, `TUMBLEBOX_SEED` picks just one.
pub fn seeds(count: u64) -> impl Iterator<Item = Dice> {
    let number = |name| {
        std::env::var(name)
            .ok()
            .map(|it| it.parse::<u64>().unwrap())
    };
    let all = 0..count * number("TUMBLEBOX_THOROUGH").unwrap_or(1);
    number("TUMBLEBOX_SEED")
        .map_or(all, |seed| seed..seed + 1)
        .map(Dice)
}
