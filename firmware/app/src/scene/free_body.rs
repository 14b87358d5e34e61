//! The forces on one body, as in a free-body diagram.

use tumblebox::draw::Camera;
use tumblebox::{Aabb, BodyRef, JointKind, Vec2, World};

use crate::paint::{Canvas, Color, Style};

/// A part of a contact's force that is under this share of it is only rounding.
const NEGLIGIBLE: f32 = 1e-3;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cause {
    Weight,
    Normal,
    Friction,
    Joint,
    Spring,
    /// The pointer's hold.
    Hand,
    Applied,
    Drag,
}

impl Cause {
    pub fn name(self) -> &'static str {
        self.look().0
    }

    pub fn color(self) -> Color {
        self.look().1
    }

    fn look(self) -> (&'static str, Color) {
        match self {
            Self::Weight => ("weight", Color::SKY),
            Self::Normal => ("normal", Color::GREEN),
            Self::Friction => ("friction", Color::CORAL),
            Self::Joint => ("joint", Color::PINK),
            Self::Spring => ("spring", Color::PINK),
            Self::Hand => ("hand", Color::AMBER),
            Self::Applied => ("applied", Color::AMBER),
            Self::Drag => ("drag", Color::VIOLET),
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub struct Force {
    pub cause: Cause,
    /// Where it acts, in the world.
    pub point: Vec2,
    /// In newtons.
    pub vector: Vec2,
}

impl Force {
    pub fn new(cause: Cause, point: Vec2, vector: Vec2) -> Self {
        Self {
            cause,
            point,
            vector,
        }
    }

    /// Draws it `scale` metres long for each newton.
    pub fn draw(&self, canvas: &mut Canvas, camera: &Camera, style: &Style, scale: f32) {
        let (view, arrow) = (camera.view(), self.vector * scale);
        let beyond = |point: Vec2, axis: Vec2| {
            let along = point.dot(axis);
            (along - view.max.dot(axis)).max(view.min.dot(axis) - along)
        };
        // An arrow that would leave the picture slides back along its line, and stays whole.
        let slides =
            [Vec2::X, Vec2::Y].map(|axis| beyond(self.point + arrow, axis) / arrow.dot(axis).abs());
        let slide = slides.into_iter().fold(0.0, f32::max).min(1.0);
        let start = self.point - arrow * slide;
        let [start, tip] = [start, start + arrow].map(|end| camera.to_screen(end));
        // Each keeps to its own side, so that two which balance do not hide each other.
        let width = 0.5 * style.gap as f32;
        let apart = width * (0.5 + 3.0 * slide.min(0.5));
        let aside = (tip - start).perp().normalized().unwrap_or_default() * apart;
        canvas.arrow(start + aside, tip + aside, width, self.cause.color());
    }
}

/// Calls `visit` with each force that the world puts on `body`. An impact is not among them.
pub fn for_each_force(world: &World, body: &BodyRef, mut visit: impl FnMut(Force)) {
    let (center, mass) = (body.center_of_mass(), body.mass());
    if world.gravity() != Vec2::ZERO {
        visit(Force::new(Cause::Weight, center, world.gravity() * mass));
    }
    for contact in body.contacts() {
        let normal = contact.normal * contact.force.dot(contact.normal);
        for (cause, part) in [
            (Cause::Normal, normal),
            (Cause::Friction, contact.force - normal),
        ] {
            if part.length() > NEGLIGIBLE * contact.force.length() {
                visit(Force::new(cause, contact.point, part));
            }
        }
    }
    joint_forces(world, body).for_each(&mut visit);
    if body.linear_damping() > 0.0 {
        let drag = body.velocity() * (-mass * body.linear_damping());
        visit(Force::new(Cause::Drag, center, drag));
    }
}

fn joint_forces(world: &World, body: &BodyRef) -> impl Iterator<Item = Force> {
    world.joints().filter_map(|joint| {
        let end = joint.bodies().iter().rposition(|&id| id == body.id())?;
        let cause = match joint.kind() {
            JointKind::Drag => Cause::Hand,
            JointKind::Distance if joint.has_spring() => Cause::Spring,
            _ => Cause::Joint,
        };
        // A hinge that lies outside the body acts on it through a rod.
        let anchor = joint.anchors()[end];
        let near = Aabb::new(anchor, anchor).grown(0.001);
        let is_on_body = body.shapes().any(|shape| shape.bounds().overlaps(near));
        let point = if is_on_body {
            anchor
        } else {
            body.center_of_mass()
        };
        let on_second = joint.reaction_force();
        Some(Force::new(cause, point, [-on_second, on_second][end]))
    })
}
