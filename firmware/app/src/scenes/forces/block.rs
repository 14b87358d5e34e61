//! One block and its thrusters.

use heapless::Vec;
use tumblebox::{Body, BodyId, Error, Shape, ThrusterId, Vec2, World};

use crate::Key;

/// Half a block's width and length, in metres.
pub const HALF_SIZE: Vec2 = Vec2::new(0.5, 1.5);
pub const NOSE: Vec2 = Vec2::new(0.0, HALF_SIZE.y);
const TAIL: Vec2 = Vec2::new(0.0, -HALF_SIZE.y);

/// Where each thruster is and its share of the thrust, in the block's frame: ahead, back, left, right.
pub const THRUSTERS: [(Vec2, Vec2); 4] = [
    (TAIL, Vec2::new(0.0, 1.0)),
    (NOSE, Vec2::new(0.0, -1.0)),
    (NOSE, Vec2::new(-0.4, 0.0)),
    (NOSE, Vec2::new(0.4, 0.0)),
];

/// For each block that has thrusters, the key of each.
pub const FLIGHT_KEYS: [[Key; 4]; 2] = [
    [Key::Up1, Key::Down1, Key::Left1, Key::Right1],
    [Key::Up2, Key::Down2, Key::Left2, Key::Right2],
];

pub struct Block {
    pub body: BodyId,
    /// In the order of [`THRUSTERS`], each with whether it is firing.
    pub thrusters: Vec<(ThrusterId, bool), 4>,
}

impl Block {
    pub fn add(world: &mut World, body: Body) -> Result<Self, Error> {
        let shape = Shape::rectangle(2.0 * HALF_SIZE.x, 2.0 * HALF_SIZE.y);
        Ok(Self {
            body: world.add_body(body, &[shape])?,
            thrusters: Vec::new(),
        })
    }

    /// Gives it thrusters of `thrust` newtons ahead, in place of any that it has.
    pub fn fit_thrusters(&mut self, world: &mut World, thrust: f32) -> Result<(), Error> {
        while let Some((old, _)) = self.thrusters.pop() {
            world.remove_thruster(old)?;
        }
        let fit = |(point, share): (_, Vec2)| {
            Ok((world.add_thruster(self.body, point, share * thrust)?, false))
        };
        self.thrusters = THRUSTERS
            .into_iter()
            .map(fit)
            .collect::<Result<_, Error>>()?;
        Ok(())
    }

    /// Sets the mass, and the one constant `k` of the drag force -k v and torque -k ω.
    pub fn set_mass_and_damping(&self, world: &mut World, mass: f32, k: f32) -> Result<(), Error> {
        world.body_mut(self.body)?.set_mass(mass)?;
        let inertia = world.body(self.body)?.inertia();
        let mut body = world.body_mut(self.body)?;
        body.set_linear_damping(k / mass)?;
        body.set_angular_damping(k / inertia)
    }

    /// Fires the thrusters whose index `wanted` accepts, and shuts off the others.
    pub fn fire(&mut self, world: &mut World, wanted: impl Fn(usize) -> bool) -> Result<(), Error> {
        for (index, (thruster, firing)) in self.thrusters.iter_mut().enumerate() {
            *firing = wanted(index);
            world.set_throttle(*thruster, u8::from(*firing).into())?;
        }
        Ok(())
    }

    /// Each firing thruster's point and share of the thrust, in the block's frame.
    pub fn thrusts(&self) -> impl Iterator<Item = (Vec2, Vec2)> {
        let thrusters = self.thrusters.iter().zip(THRUSTERS);
        thrusters.filter_map(|(&(_, firing), thrust)| firing.then_some(thrust))
    }
}
