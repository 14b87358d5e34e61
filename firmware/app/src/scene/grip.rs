//! Holding a body with a drag joint, by buttons or by the pointer.

use tumblebox::draw::Camera;
use tumblebox::{Aabb, BodyId, Error, Joint, JointId, QueryFilter, Vec2, World};

use crate::input::Controls;
use crate::paint::{Canvas, Color};
use crate::scene::Lab;

/// In hertz: firm enough to hold a body against a spring.
const FIRMNESS: f32 = 15.0;
/// How far a click may miss a body by, in hairlines.
const REACH: f32 = 5.0;

/// A hold on one body, or on none.
#[derive(Clone, Copy, Default)]
pub struct Grip(Option<JointId>);

impl Grip {
    /// Takes hold of `body` at `point`, to pull with up to `strength` newtons. If there is no
    /// memory for that, the screen says so.
    pub fn take(&mut self, lab: &mut Lab, body: BodyId, point: Vec2, strength: f32) {
        self.release(&mut lab.world);
        let drag = Joint::drag(body, point).spring(FIRMNESS, 1.0);
        self.0 = lab.world.add_joint(drag.max_force(strength)).ok();
        if self.0.is_none() {
            lab.say("No memory to hold it");
        }
    }

    pub fn pull_to(&self, world: &mut World, target: Vec2) -> Result<(), Error> {
        match self.0.and_then(|id| world.joint_mut(id).ok()) {
            Some(mut drag) => drag.set_target(target),
            None => Ok(()),
        }
    }

    pub fn release(&mut self, world: &mut World) {
        if let Some(id) = self.0.take() {
            // This fails only if the joint has already gone, with its body.
            world.remove_joint(id).ok();
        }
    }

    pub fn body(&self, world: &World) -> Option<BodyId> {
        Some(world.joint(self.0?).ok()?.bodies()[1])
    }

    /// Takes what is clicked on, drags it within the camera's view, and lets go with the pointer.
    pub fn follow_pointer(
        &mut self,
        controls: &Controls,
        camera: &Camera,
        lab: &mut Lab,
        strength: f32,
    ) -> Result<(), Error> {
        let Some(target) = pointer(controls, camera) else {
            self.release(&mut lab.world);
            return Ok(());
        };
        if let Some((body, point)) = clicked(controls, camera, lab) {
            self.take(lab, body, point, strength);
        }
        self.pull_to(&mut lab.world, target)
    }

    /// A line from where the body is held to where it is pulled.
    pub fn draw(&self, canvas: &mut Canvas, camera: &Camera, lab: &Lab) {
        if let Some(drag) = self.0.and_then(|id| lab.world.joint(id).ok()) {
            let [target, held] = drag.anchors().map(|anchor| camera.to_screen(anchor));
            let unit = lab.style.unit as f32;
            canvas.line(held, target, unit, Color::TEXT);
            canvas.disc(held, 2.0 * unit, Color::TEXT);
        }
    }
}

/// Where the pointer is pressed, in metres, kept within the camera's view.
pub fn pointer(controls: &Controls, camera: &Camera) -> Option<Vec2> {
    let (at, Aabb { min, max }) = (camera.to_world(controls.pointer()?), camera.view());
    Some(Vec2::new(
        at.x.clamp(min.x, max.x),
        at.y.clamp(min.y, max.y),
    ))
}

/// The dynamic body that was clicked on in this tick, or else one close by, and where.
pub fn clicked(controls: &Controls, camera: &Camera, lab: &Lab) -> Option<(BodyId, Vec2)> {
    let point = camera.to_world(controls.click()?);
    let reach = REACH * lab.style.unit as f32 / camera.scale();
    [0.0, reach].into_iter().find_map(|reach| {
        let area = Aabb::new(point, point).grown(reach);
        let shapes = lab.world.overlap_aabb(area, QueryFilter::new()).ok()?;
        let bodies = shapes.map(|shape| shape.body());
        let movable = bodies.filter(|body| body.is_dynamic());
        Some((movable.map(|body| body.id()).max()?, point))
    })
}
