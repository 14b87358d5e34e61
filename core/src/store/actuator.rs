//! The record of a thruster or a spring.

use bytemuck::{Pod, Zeroable};

use crate::arena::{Record, Region};
use crate::handle::Named;
use crate::math::Vec2;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Actuator {
    pub serial: u32,
    pub body: u16,
    /// [`Self::THRUSTER`] or [`Self::SPRING`].
    pub kind: u16,
    /// Where it acts, in the body's frame.
    pub point: Vec2,
    /// A thruster's full force in the body's frame, or a spring's other end in the world.
    pub vector: Vec2,
    /// A thruster's throttle, or a spring's stiffness in N/m.
    pub strength: f32,
}

impl Actuator {
    pub const THRUSTER: u16 = 0;
    pub const SPRING: u16 = 1;
}

impl Record for Actuator {
    const REGION: Region = Region::Actuators;
}

impl Named for Actuator {
    fn serial(&self) -> u32 {
        self.serial
    }
}
