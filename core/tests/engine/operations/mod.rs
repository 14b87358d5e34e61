//! Plays any bytes as a sequence of public operations, and panics if the world misbehaves.
//!
//! The seeded tests and the fuzzer share this module.

mod adding;
mod changing;
pub mod chooser;
mod games;
mod model;
mod querying;

use std::fmt::Debug;

use chooser::Chooser;
use model::Model;
use tumblebox::{Body, BodyId, Error, JointId, ShapeId, SpringId, ThrusterId, World};

const ARENA_SIZES: [usize; 8] = [0, 300, 1001, 2002, 3003, 6000, 12_000, 48_000];
const WILDNESS: [u8; 4] = [0, 0, 3, 16];

pub fn play(bytes: &[u8]) {
    let Some((&[size, wildness], bytes)) = bytes.split_first_chunk() else {
        return;
    };
    let size = ARENA_SIZES[usize::from(size) % ARENA_SIZES.len()];
    // Words, so that the buffers align alike; filled differently, since nothing may depend on that.
    let mut buffers = [0, u32::MAX, 0x5A5A_5A5A].map(|fill| vec![fill; size.div_ceil(4)]);
    let [world, twin, checkpoint] = buffers
        .each_mut()
        .map(|words| World::new(&mut bytemuck::cast_slice_mut(words)[..size]));
    let mut game = Game {
        choose: Chooser::new(bytes, WILDNESS[usize::from(wildness) % WILDNESS.len()]),
        world,
        twin,
        model: Model::default(),
        checkpoint: (checkpoint, Model::default()),
        issued: Issued::default(),
    };
    game.add_room();
    while !game.choose.is_spent() {
        game.take_turn();
        game.model.check(&game.world);
    }
    game.empty();
}

/// Every handle that the world has ever given out.
#[derive(Default)]
struct Issued {
    bodies: Vec<BodyId>,
    shapes: Vec<ShapeId>,
    joints: Vec<JointId>,
    thrusters: Vec<ThrusterId>,
    springs: Vec<SpringId>,
}

fn issue<Id: Copy + PartialEq + Debug>(issued: &mut Vec<Id>, id: Id) -> Id {
    assert!(!issued.contains(&id), "{id:?} was given out twice");
    issued.push(id);
    id
}

/// A handle, and whether the model says that it still names something.
#[derive(Clone, Copy)]
struct Pick<Id> {
    id: Id,
    is_live: bool,
}

/// Usually a live handle, and sometimes any that there ever was.
fn pick<Id: Copy + PartialEq>(
    choose: &mut Chooser<'_>,
    live: &[Id],
    issued: &[Id],
) -> Option<Pick<Id>> {
    let choices = if choose.one_in(8) { issued } else { live };
    choose.pick(choices).map(|id| Pick {
        id,
        is_live: live.contains(&id),
    })
}

struct Game<'a> {
    choose: Chooser<'a>,
    world: World<'a>,
    /// A copy that is given the same calls, and must give the same answers.
    twin: World<'a>,
    model: Model,
    checkpoint: (World<'a>, Model),
    issued: Issued,
}

impl Game<'_> {
    /// A turn whose handle or call is refused simply ends.
    fn take_turn(&mut self) -> Option<()> {
        match self.choose.below(38) {
            0..=8 => self.step(),
            9..=14 => self.add_body(),
            15 => self.add_shape(),
            16..=17 => self.add_joint(),
            18 => self.add_actuator(),
            19..=20 => self.remove(),
            21..=24 => self.change_body(),
            25 => self.change_shape(),
            26 => self.change_joint(),
            27 => self.change_actuator(),
            28 => self.change_world(),
            29 => self.copy(),
            32..=33 => self.save(),
            34 => self.recast(),
            35 => self.add_map(),
            36 => self.set_tile(),
            37 => self.move_character(),
            _ => self.query(),
        }
    }

    /// Makes a call on the world and its twin. It must find its handles stale if and only if they
    /// are, and change nothing if it fails.
    fn call<T: PartialEq + Debug>(
        &mut self,
        is_live: bool,
        call: impl Fn(&mut World<'_>) -> Result<T, Error>,
    ) -> Option<T> {
        let before = (self.world.state_hash(), self.world.memory());
        let (outcome, twins) = (call(&mut self.world), call(&mut self.twin));
        assert_eq!(
            self.world.state_hash(),
            self.twin.state_hash(),
            "the copy went its own way"
        );
        match outcome {
            Ok(value) => {
                assert!(is_live, "a stale handle was accepted");
                assert_eq!(Ok(&value), twins.as_ref());
                Some(value)
            }
            Err(error) => {
                assert_ne!(error, Error::ForeignHandle);
                assert!(
                    !is_live || error != Error::StaleHandle,
                    "a live handle was refused"
                );
                assert_eq!(
                    (self.world.state_hash(), self.world.memory()),
                    before,
                    "after: {error}"
                );
                None
            }
        }
    }

    fn pick_body(&mut self) -> Option<Pick<BodyId>> {
        pick(
            &mut self.choose,
            &self.model.body_ids(),
            &self.issued.bodies,
        )
    }

    fn pick_shape(&mut self) -> Option<Pick<ShapeId>> {
        pick(
            &mut self.choose,
            &self.model.shapes.ids(),
            &self.issued.shapes,
        )
    }

    fn pick_joint(&mut self) -> Option<Pick<JointId>> {
        pick(
            &mut self.choose,
            &self.model.joints.ids(),
            &self.issued.joints,
        )
    }

    fn pick_thruster(&mut self) -> Option<Pick<ThrusterId>> {
        pick(
            &mut self.choose,
            &self.model.thrusters.ids(),
            &self.issued.thrusters,
        )
    }

    fn pick_spring(&mut self) -> Option<Pick<SpringId>> {
        pick(
            &mut self.choose,
            &self.model.springs.ids(),
            &self.issued.springs,
        )
    }

    fn step(&mut self) -> Option<()> {
        let (seconds, ticks) = match self.choose.below(16) {
            0..=1 => (self.choose.number(0.001, 0.05), 1),
            2 => (1.0 / 60.0, 40),
            few => (1.0 / 60.0, few / 3),
        };
        (0..ticks).try_for_each(|_| self.tick(seconds))
    }

    fn tick(&mut self, seconds: f32) -> Option<()> {
        let (_, events) = self.call(true, |world| {
            let mut events = Vec::new();
            Ok((
                world.step_with_hook(seconds, games::hook, |event| events.push(event))?,
                events,
            ))
        })?;
        events.iter().for_each(|event| self.model.hear(event));
        Some(())
    }

    fn copy(&mut self) -> Option<()> {
        let (checkpoint, saved_model) = &mut self.checkpoint;
        match self.choose.below(4) {
            0 => {
                checkpoint.copy_from(&self.world).expect("it is as large");
                saved_model.clone_from(&self.model);
            }
            1 => {
                self.world.copy_from(checkpoint).expect("it is as large");
                self.model.clone_from(saved_model);
            }
            _ => {
                let mut buffer = vec![0xA5; 50 * usize::from(self.choose.byte())];
                let mut copy = self.world.copy_into(&mut buffer).ok()?;
                assert_eq!(copy.state_hash(), self.world.state_hash());
                copy.step(1.0 / 60.0).expect("a step never fails");
                self.model.check(&copy);
            }
        }
        self.twin.copy_from(&self.world).expect("it is as large");
        Some(())
    }

    /// Removes everything, after which each touch must have ended and all memory be free.
    fn empty(&mut self) {
        for body in self.model.body_ids() {
            self.world.remove_body(body).expect("it is live");
        }
        self.world
            .step_with_events(1.0 / 60.0, |event| self.model.hear(&event))
            .expect("a step never fails");
        assert_eq!(self.model.touching.first(), None, "an end event was lost");
        let memory = self.world.memory();
        assert_eq!((memory.used, memory.cache), (0, 0));
        let added = self.world.add_body(Body::dynamic(), &[]);
        assert!(added.is_ok() || memory.capacity < 1000, "{added:?}");
    }
}
