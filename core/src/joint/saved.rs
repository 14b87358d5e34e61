//! A joint in a saved world.

use super::rows::{Drive, Stop};
use super::{Flags, JointKind, JointRecord};
use crate::limits::{MAX_DISTANCE, MAX_FORCE, MAX_SIZE, MAX_SPEED};
use crate::wire::Wire;

impl JointRecord {
    /// Writes or reads what the joint is, but for its serial, in a world of so many bodies.
    pub fn transfer(&mut self, wire: &mut dyn Wire, bodies: usize) {
        self.states = wire.below(self.kind() as usize, JointKind::Drag as usize + 1) as u8;
        self.bodies = self
            .bodies
            .map(|body| wire.below(body.into(), bodies) as u16);
        wire.require(self.is_drag() == (self.kind() == JointKind::Drag));
        let [collides] = wire.bits([self.collides()]);
        self.set_collides(collides);
        wire.floats(&mut self.anchors, 8.0 * MAX_DISTANCE);
        if self.has_track() {
            wire.unit(&mut self.local_axis);
        } else {
            wire.floats(&mut [0.0_f32; 2], 0.0);
        }
        wire.floats(&mut self.reference, 4.0);
        wire.floats(&mut self.angle, f32::MAX);
        let (freedom, motor) = (&mut self.freedom, &mut self.motor);
        let [lower, upper] = &mut freedom.limits;
        wire.float(lower, f32::NEG_INFINITY, MAX_DISTANCE);
        wire.float(upper, lower.max(-MAX_DISTANCE), f32::INFINITY);
        wire.float(&mut freedom.rest, 0.0, MAX_SIZE);
        wire.float(&mut freedom.stiffness, 0.0, MAX_FORCE);
        wire.float(&mut freedom.damping, 0.0, MAX_FORCE);
        wire.floats(&mut motor.speed, MAX_SPEED);
        wire.float(&mut motor.strength, 0.0, MAX_FORCE);
        self.reaction = self.reaction();
        wire.floats(&mut self.reaction, MAX_FORCE);
        if self.motor().is_some() {
            self.set_states(Stop::Clear, Drive::Holding);
        }
    }

    /// The same for what the solver knows of it, beyond its place in its mechanism.
    pub fn transfer_solver_state(&mut self, wire: &mut dyn Wire) {
        let [stop, drive] =
            [self.stop() as usize, self.drive() as usize].map(|it| wire.below(it, 4) as u8);
        self.set_states(Stop::from_bits(stop), Drive::from_bits(drive));
        let kept = [Flags::STIFF, Flags::FACTORED, Flags::TORN];
        let [stiff, factored, torn] = kept.map(|flag| self.is(flag));
        let [bits @ .., is_ringing] = wire.bits([stiff, factored, torn, self.is_ringing()]);
        for (flag, is_set) in kept.into_iter().zip(bits) {
            self.flags.set(flag, is_set);
        }
        self.set_ringing(is_ringing);
        self.reflection = wire.below(self.reflection.into(), 1 << 16) as u16;
        let any = f32::INFINITY;
        if self.is_drag() {
            wire.floats(&mut self.local_axis, any);
        }
        wire.floats(&mut self.freedom.position, any);
        wire.floats(&mut self.load, any);
        wire.floats(&mut self.reaction, any);
        wire.floats(&mut self.mean_spin, any);
        wire.floats(&mut self.arms, any);
        wire.floats(&mut self.axis, any);
        wire.floats(&mut self.impulse, any);
        wire.floats(&mut self.mass, any);
        wire.floats(&mut self.response, any);
    }
}
