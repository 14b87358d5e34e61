//! Tumblebox, with its default settings. Runs in the guest, and on the host to size the arena.

use tumblebox::{Body, BodyId, Error, Settings, Shape, World};

use crate::engine::Engine;
use crate::record::{Activity, Failure, Pose};
use crate::scene::{FRICTION, GRAVITY, MASS, Piece, RESTITUTION, Scene, TICK};

pub struct Tumblebox<'a> {
    world: World<'a>,
    activity: Activity,
    always_cached: bool,
}

impl<'a> Tumblebox<'a> {
    pub fn new(scene: &Scene, arena: &'a mut [u8]) -> Result<Self, Failure> {
        let mut settings = if scene.precise {
            Settings::precise()
        } else {
            Settings::fast()
        };
        settings.sleep = scene.sleep;
        let mut world = World::new(arena);
        world.set_settings(settings)?;
        world.set_gravity((0.0, -GRAVITY))?;
        Ok(Self {
            world,
            activity: Activity::default(),
            always_cached: true,
        })
    }

    /// Whether every contact of every step so far had room in the cache.
    pub fn always_cached(&self) -> bool {
        self.always_cached
    }
}

impl Engine for Tumblebox<'_> {
    type Body = BodyId;

    fn add(&mut self, piece: &Piece) -> Result<BodyId, Failure> {
        let body = if piece.fixed {
            Body::fixed()
        } else {
            Body::dynamic().mass(MASS)
        };
        let body = body.at((piece.x, piece.y)).angle(piece.angle);
        let shape = match piece.is_circle() {
            false => Shape::rectangle(piece.width, piece.height),
            #[cfg(feature = "tumblebox")]
            true => Shape::circle(piece.radius),
            #[cfg(not(feature = "tumblebox"))]
            true => return Err(Failure::Refused),
        };
        Ok(self
            .world
            .add_body(body, &[shape.friction(FRICTION).restitution(RESTITUTION)])?)
    }

    #[cfg(feature = "tumblebox")]
    fn hinge(&mut self, [first, second]: [BodyId; 2], pin: [f32; 2]) -> Result<(), Failure> {
        self.world
            .add_joint(tumblebox::Joint::hinge(first, second, pin))?;
        Ok(())
    }

    #[cfg(not(feature = "tumblebox"))]
    fn hinge(&mut self, _: [BodyId; 2], _: [f32; 2]) -> Result<(), Failure> {
        Err(Failure::Refused)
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
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        match error {
            Error::OutOfMemory { .. } => Self::DoesNotFit,
            _ => Self::Refused,
        }
    }
}
