//! The turns that change what is there.

use tumblebox::World;

use super::Game;
use super::model::Model;

impl Game<'_> {
    pub(super) fn change_body(&mut self) -> Option<()> {
        let (body, change) = (self.pick_body()?, self.choose.below(18));
        let (vector, point) = (self.choose.vector(8.0), self.choose.vector(2.0));
        let (signed, positive) = (self.choose.signed(4.0), self.choose.number(0.1, 10.0));
        if change == 14 {
            let tag = signed.to_bits();
            self.call(body.is_live, |world| {
                world.body_mut(body.id).map(|mut body| body.set_tag(tag))
            })?;
            self.model
                .bodies
                .iter_mut()
                .find(|it| it.id == body.id)?
                .tag = tag;
            return Some(());
        }
        self.call(body.is_live, |world| {
            let mut body = world.body_mut(body.id)?;
            match change {
                0 => body.teleport(point, signed)?,
                1 => body.set_velocity(vector)?,
                2 => body.set_spin(signed)?,
                3 => body.set_mass(positive)?,
                4 => body.set_linear_damping(positive)?,
                5 => body.set_angular_damping(positive)?,
                6 => body.set_gravity_scale(signed)?,
                7 => body.apply_force(vector)?,
                8 => body.apply_force_at(vector, point)?,
                9 => body.apply_torque(signed)?,
                10 => body.apply_impulse(vector)?,
                11 => body.apply_impulse_at(vector, point)?,
                12 => body.apply_angular_impulse(signed)?,
                15 => body.set_inertia(positive)?,
                16 => body.set_center_of_mass(point * 0.1)?,
                17 => body.set_rotation_locked(signed > 0.0)?,
                _ => body.wake(),
            }
            Ok(())
        })
    }

    pub(super) fn change_shape(&mut self) -> Option<()> {
        let (shape, change, value) = (
            self.pick_shape()?,
            self.choose.below(6),
            self.choose.number(0.0, 1.0),
        );
        let (layers, mask) = (self.choose.byte().into(), self.choose.byte().into());
        self.call(shape.is_live, |world| {
            let mut shape = world.shape_mut(shape.id)?;
            match change {
                0 => shape.set_friction(value)?,
                1 => shape.set_restitution(value)?,
                2 => shape.set_density(8.0 * value)?,
                3 => shape.set_tag(layers % 2)?,
                4 => shape.set_material(tumblebox::Material::new().surface_speed(value))?,
                _ => shape.set_filter(layers, mask),
            }
            Ok(())
        })
    }

    pub(super) fn change_joint(&mut self) -> Option<()> {
        let (joint, change, target) = (
            self.pick_joint()?,
            self.choose.below(6),
            self.choose.vector(2.0),
        );
        let (first, second) = (self.choose.number(-1.0, 3.0), self.choose.number(0.0, 10.0));
        self.call(joint.is_live, |world| {
            let mut joint = world.joint_mut(joint.id)?;
            match change {
                0 => joint.set_motor(first, second),
                1 => joint.set_limits(first, second),
                2 => joint.clear_limits(),
                3 => joint.set_length(first),
                4 => joint.set_stiffness(second, first),
                _ => joint.set_target(target),
            }
        })
    }

    pub(super) fn change_actuator(&mut self) -> Option<()> {
        if self.choose.one_in(2) {
            let (thruster, throttle) = (self.pick_thruster()?, self.choose.number(0.0, 1.0));
            self.call(thruster.is_live, |world| {
                world.set_throttle(thruster.id, throttle)
            })
        } else {
            let (spring, anchor) = (self.pick_spring()?, self.choose.vector(3.0));
            self.call(spring.is_live, |world| world.move_spring(spring.id, anchor))
        }
    }

    pub(super) fn change_world(&mut self) -> Option<()> {
        match self.choose.below(16) {
            0 => self.start_over(|world| world.clear()),
            1 => self.start_over(|world| world.reset()),
            8..=9 => {
                let origin = self.choose.vector(1.0);
                self.call(true, |world| world.shift_origin(origin))?;
            }
            2..=7 => {
                let gravity = self.choose.vector(10.0);
                self.call(true, |world| world.set_gravity(gravity))?;
                assert_eq!(self.world.gravity(), gravity);
            }
            _ => {
                let settings = self.choose.settings();
                self.call(true, |world| world.set_settings(settings))?;
                assert_eq!(self.world.settings(), settings);
            }
        }
        Some(())
    }

    fn start_over(&mut self, wipe: fn(&mut World<'_>)) {
        wipe(&mut self.world);
        wipe(&mut self.twin);
        self.model = Model::default();
        self.add_room();
    }
}
