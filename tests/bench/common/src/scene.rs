//! Every scene, described once for all engines.

/// Downward acceleration, in m/s².
pub const GRAVITY: f32 = 9.81;
/// Friction between any two pieces.
pub const FRICTION: f32 = 0.6;
/// Restitution between any two pieces.
pub const RESTITUTION: f32 = 0.25;
/// The mass of every moving piece, in kg.
pub const MASS: f32 = 1.0;
/// The length of a tick, in seconds.
pub const TICK: f32 = 1.0 / 60.0;
/// How many ticks are counted.
pub const TICKS: usize = 300;
/// The most pieces in any scene.
pub const MAX_PIECES: usize = 704;

const SIDE: f32 = 0.35;
const WALL: f32 = 0.5;
const ROOM_HALF_WIDTH: f32 = 2.8;
const ROOM_HEIGHT: f32 = 4.2;
const PLANKS: usize = 20;

/// A body with one shape: a rectangle, or a circle if it has a radius. Lengths are in metres.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct Piece {
    pub x: f32,
    pub y: f32,
    pub angle: f32,
    pub width: f32,
    pub height: f32,
    pub radius: f32,
    pub fixed: bool,
}

impl Piece {
    pub fn is_circle(&self) -> bool {
        self.radius > 0.0
    }

    fn rectangle(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            x,
            y,
            width,
            height,
            ..Self::default()
        }
    }

    fn wall(x: f32, y: f32, width: f32, height: f32) -> Self {
        Self {
            fixed: true,
            ..Self::rectangle(x, y, width, height)
        }
    }
}

/// A pin through two pieces, which then do not collide with each other.
#[derive(Clone, Copy, Debug)]
pub struct Hinge {
    /// Indices into [`Layout::pieces`].
    pub pieces: [usize; 2],
    /// Where the pin starts, in the world.
    pub pin: [f32; 2],
}

/// What a scene holds at the start.
#[derive(Default)]
pub struct Layout {
    pub pieces: heapless::Vec<Piece, MAX_PIECES>,
    pub hinges: heapless::Vec<Hinge, { PLANKS + 1 }>,
}

/// One case of the benchmark.
#[derive(Clone, Copy)]
pub struct Scene {
    pub name: &'static str,
    /// Whether bodies may sleep. If so, counting starts once all of them do.
    pub sleep: bool,
    /// Whether Tumblebox uses its `precise` preset. The peers have none, and skip such a scene.
    pub precise: bool,
    build: fn(&mut Layout),
}

/// All scenes, in the order of the table.
pub const SCENES: [Scene; 8] = [
    Scene::new("pile20", |layout| {
        layout.room(ROOM_HALF_WIDTH).pile(20, 10, 0.0)
    }),
    Scene::new("pile70", pile70),
    Scene {
        precise: true,
        ..Scene::new("pile70-precise", pile70)
    },
    Scene::new("pile700", |layout| layout.room(49.6).pile(700, 100, 0.0)),
    Scene::new("pyramid", |layout| layout.pyramid(20)),
    Scene::new("balls", |layout| {
        layout.room(ROOM_HALF_WIDTH).balls(140, 14)
    }),
    Scene::new("bridge", |layout| {
        layout.room(ROOM_HALF_WIDTH).bridge().pile(20, 10, 2.0)
    }),
    Scene {
        sleep: true,
        ..Scene::new("asleep", pile70)
    },
];

fn pile70(layout: &mut Layout) {
    layout.room(ROOM_HALF_WIDTH).pile(70, 10, 0.0);
}

impl Scene {
    const fn new(name: &'static str, build: fn(&mut Layout)) -> Self {
        Self {
            name,
            sleep: false,
            precise: false,
            build,
        }
    }

    pub fn named(name: &str) -> Option<Self> {
        SCENES.into_iter().find(|scene| scene.name == name)
    }

    pub fn layout(&self) -> Layout {
        let mut layout = Layout::default();
        (self.build)(&mut layout);
        layout
    }
}

impl Layout {
    fn add(&mut self, piece: Piece) -> usize {
        assert!(self.pieces.push(piece).is_ok(), "MAX_PIECES is too small");
        self.pieces.len() - 1
    }

    fn hinge(&mut self, pieces: [usize; 2], pin: [f32; 2]) {
        assert!(
            self.hinges.push(Hinge { pieces, pin }).is_ok(),
            "too many hinges"
        );
    }

    /// Floor, ceiling and walls, with the right wall's face at x = `right`.
    fn room(&mut self, right: f32) -> &mut Self {
        let left = -ROOM_HALF_WIDTH;
        for y in [-0.5 * WALL, ROOM_HEIGHT + 0.5 * WALL] {
            self.add(Piece::wall(
                0.5 * (left + right),
                y,
                right - left + 2.0 * WALL,
                WALL,
            ));
        }
        for x in [left - 0.5 * WALL, right + 0.5 * WALL] {
            self.add(Piece::wall(x, 0.5 * ROOM_HEIGHT, WALL, ROOM_HEIGHT));
        }
        self
    }

    fn pile(&mut self, count: usize, columns: usize, raised_by: f32) {
        for index in 0..count {
            let (x, y) = staggered(index, columns, 0.52);
            let square = Piece::rectangle(x, y + raised_by, SIDE, SIDE);
            self.add(Piece {
                angle: 0.37 * index as f32,
                ..square
            });
        }
    }

    fn balls(&mut self, count: usize, columns: usize) {
        for index in 0..count {
            let (x, y) = staggered(index, columns, 0.36);
            self.add(Piece {
                x,
                y,
                radius: 0.12,
                ..Piece::default()
            });
        }
    }

    /// Rows of squares 0.36 m apart, each resting on the one below, on an open floor.
    fn pyramid(&mut self, base: usize) {
        self.add(Piece::wall(0.0, -0.5 * WALL, 40.0, WALL));
        for row in 0..base {
            let count = base - row;
            for column in 0..count {
                let x = 0.36 * (column as f32 - 0.5 * (count - 1) as f32);
                self.add(Piece::rectangle(x, SIDE * (row as f32 + 0.5), SIDE, SIDE));
            }
        }
    }

    /// Planks hinged end to end. The two ends are pinned to the room's floor, which is piece 0.
    fn bridge(&mut self) -> &mut Self {
        let (floor, left, y, length) = (0, -2.5, 1.5, 0.25);
        let mut previous = floor;
        for index in 0..PLANKS {
            let start = left + length * index as f32;
            let plank = self.add(Piece::rectangle(start + 0.5 * length, y, length, 0.06));
            self.hinge([previous, plank], [start, y]);
            previous = plank;
        }
        self.hinge([previous, floor], [-left, y]);
        self
    }
}

/// A place in a grid whose rows are shifted a quarter of the pitch left and right in turn.
fn staggered(index: usize, columns: usize, pitch: f32) -> (f32, f32) {
    let (column, row) = (index % columns, index / columns);
    let shift = if row % 2 == 1 { 0.25 } else { -0.25 } * pitch;
    (
        -2.34 + pitch * column as f32 + shift,
        0.30 + pitch * row as f32,
    )
}
