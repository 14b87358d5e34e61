//! Tumblebox, with its default settings. Runs in the guest, and on the host to size the arena.

use tumblebox::{BodyId, Error, Settings, World};

use crate::command::{Body, BodyKind, Hinge, Material, Outline, Setup, Shape, TICK, Vector};
use crate::engine::Engine;
use crate::record::{Activity, Failure, Pose};

/// A program of only boxes adds bodies, sets gravity, steps and reads poses. Its size is a target,
/// so it refuses all other calls, and links none of them.
const BOXES_ONLY: bool = cfg!(not(feature = "tumblebox"));

pub struct Tumblebox<'a> {
    world: World<'a>,
    material: Material,
    activity: Activity,
    always_cached: bool,
    /// How the character last moved.
    #[cfg(feature = "games")]
    moved: tumblebox::Movement,
}

impl<'a> Tumblebox<'a> {
    pub fn new(setup: &Setup, arena: &'a mut [u8]) -> Result<Self, Failure> {
        let mut settings = if setup.precise {
            Settings::precise()
        } else {
            Settings::fast()
        };
        settings.sleep = setup.sleep;
        let mut world = World::new(arena);
        world.set_settings(settings)?;
        world.set_gravity((0.0, -setup.gravity))?;
        Ok(Self {
            world,
            material: setup.material,
            activity: Activity::default(),
            always_cached: true,
            #[cfg(feature = "games")]
            moved: Default::default(),
        })
    }

    /// Whether every contact of every step so far had room in the cache.
    pub fn always_cached(&self) -> bool {
        self.always_cached
    }

    /// The bytes of the arena that its bodies, shapes and joints take.
    pub fn used_memory(&self) -> usize {
        self.world.memory().used
    }

    fn shape(&self, shape: &Shape) -> Result<tumblebox::Shape<'static>, Failure> {
        let [x, y] = shape.extent;
        let outline = match shape.outline {
            Outline::Rectangle => tumblebox::Shape::rectangle(2.0 * x, 2.0 * y),
            #[cfg(feature = "tumblebox")]
            Outline::Circle => tumblebox::Shape::circle(shape.radius),
            #[cfg(feature = "tumblebox")]
            Outline::Capsule => tumblebox::Shape::capsule((-x, -y), (x, y), shape.radius),
            #[cfg(not(feature = "tumblebox"))]
            _ => return Err(Failure::Refused),
        };
        #[cfg(feature = "tumblebox")]
        let outline = if shape.events {
            outline.events()
        } else {
            outline
        };
        Ok(outline
            .offset(shape.center)
            .friction(self.material.friction)
            .restitution(self.material.restitution))
    }
}

impl Engine for Tumblebox<'_> {
    type Id = BodyId;

    fn add_body(&mut self, body: &Body, shape: &Shape) -> Result<BodyId, Failure> {
        let builder = match body.kind {
            BodyKind::Fixed => tumblebox::Body::fixed(),
            BodyKind::Kinematic => tumblebox::Body::kinematic(),
            BodyKind::Dynamic => tumblebox::Body::dynamic().mass(body.mass),
        };
        let placed = builder.at(body.position).angle(body.angle);
        let moving = placed.velocity(body.velocity).spin(body.spin);
        Ok(self.world.add_body(moving, &[self.shape(shape)?])?)
    }

    fn add_shape(&mut self, body: BodyId, shape: &Shape) -> Result<(), Failure> {
        if BOXES_ONLY {
            return Err(Failure::Refused);
        }
        self.world.add_shape(body, self.shape(shape)?)?;
        Ok(())
    }

    #[cfg(feature = "tumblebox")]
    fn add_hinge(&mut self, [first, second]: [BodyId; 2], hinge: &Hinge) -> Result<(), Failure> {
        let joint = tumblebox::Joint::hinge(first, second, hinge.pin);
        self.world.add_joint(match hinge.limits {
            Some([lower, upper]) => joint.limits(lower, upper),
            None => joint,
        })?;
        Ok(())
    }

    #[cfg(not(feature = "tumblebox"))]
    fn add_hinge(&mut self, _: [BodyId; 2], _: &Hinge) -> Result<(), Failure> {
        Err(Failure::Refused)
    }

    fn set_gravity(&mut self, gravity: Vector) -> Result<(), Failure> {
        Ok(self.world.set_gravity(gravity)?)
    }

    fn set_velocity(&mut self, body: BodyId, velocity: Vector) -> Result<(), Failure> {
        if BOXES_ONLY {
            return Err(Failure::Refused);
        }
        Ok(self.world.body_mut(body)?.set_velocity(velocity)?)
    }

    fn step(&mut self) {
        let Ok(report) = self.world.step(TICK) else {
            unreachable!("a tick is a valid time step");
        };
        self.always_cached &= report.uncached == 0;
        self.activity = Activity {
            awake: report.awake,
            contacts: report.contacts,
            impacts: report.impacts,
            uncached: report.uncached,
        };
    }

    fn pose(&self, body: BodyId) -> Pose {
        let Ok(body) = self.world.body(body) else {
            unreachable!("no body is ever removed");
        };
        let (position, axis) = (body.position(), body.rotation().x_axis());
        Pose {
            x: position.x,
            y: position.y,
            cos: axis.x,
            sin: axis.y,
        }
    }

    fn activity(&self) -> Activity {
        self.activity
    }

    fn peak_memory(&self) -> usize {
        size_of::<World>()
    }

    #[cfg(feature = "games")]
    fn cast(&self, cast: &crate::command::Cast) -> Result<(), Failure> {
        use tumblebox::{Pose, QueryFilter, Shape};

        let filter = QueryFilter::new();
        let hit = match cast.side {
            None => self.world.cast_ray(cast.origin, cast.travel, filter)?,
            Some(side) => {
                let (square, start) = (Shape::square(side), Pose::new(cast.origin, 0.0));
                self.world.cast_shape(&square, start, cast.travel, filter)?
            }
        };
        // Keeps the compiler from dropping the work that only the hit's fields need.
        core::hint::black_box(hit)
            .map(drop)
            .ok_or(Failure::CastMisses)
    }

    #[cfg(feature = "games")]
    #[inline(never)]
    fn edit_map(&mut self, edit: &crate::command::MapEdit) -> Result<(), Failure> {
        use crate::command::MapEdit;
        use tumblebox::{Body, Shape, Tile, TileMap};

        match *edit {
            MapEdit::Add([columns, rows], size) => {
                let map = TileMap::new(columns, rows, size);
                let shape = Shape::tile_map(&map).friction(self.material.friction);
                self.world.add_body(
                    Body::fixed(),
                    &[shape.restitution(self.material.restitution)],
                )?;
            }
            MapEdit::Fill([first, row], count, bits) => {
                let map = self.world.shapes().next().ok_or(Failure::Refused)?.id();
                for column in first..first + count {
                    self.world
                        .shape_mut(map)?
                        .set_tile((column, row), Tile::from_bits(bits))?;
                }
            }
        }
        Ok(())
    }

    #[cfg(feature = "games")]
    fn walk(&mut self, body: BodyId, [speed, jump]: Vector) -> Result<(), Failure> {
        let fall = self.moved.velocity.y + self.world.gravity().y * TICK;
        let jumps = jump > 0.0 && self.moved.floor.is_some();
        let velocity = (speed, if jumps { jump } else { fall });
        self.moved = self
            .world
            .move_character(tumblebox::Character::new(body), velocity, TICK)?;
        Ok(())
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::OutOfMemory { .. } => Self::DoesNotFit,
            _ => Self::Refused,
        }
    }
}
