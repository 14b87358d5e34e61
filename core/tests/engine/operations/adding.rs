//! The turns that add and remove.

use tumblebox::{Body, BodyId, BodyKind, Joint, Shape};

use super::chooser::Chooser;
use super::model::ModelBody;
use super::{Game, issue};

/// Keeps a fuzzer's long inputs quick.
const MAX_BODIES: usize = 24;

impl Game<'_> {
    /// A floor and two walls, so that bodies meet and come to rest.
    pub(super) fn add_room(&mut self) {
        let wall = |x| Shape::rectangle(1.0, 9.0).offset((x, 0.0));
        let shapes = [
            Shape::rectangle(7.0, 1.0).offset((0.0, -3.0)),
            wall(-3.0),
            wall(3.0),
        ];
        self.add(BodyKind::Fixed, Body::fixed(), &shapes);
    }

    pub(super) fn add_body(&mut self) -> Option<()> {
        if self.model.bodies.len() >= MAX_BODIES {
            return self.remove();
        }
        let ((kind, body), points) = (self.choose.body(), self.choose.points());
        let count = self.choose.pick(&[0, 1, 1, 1, 1, 1, 2, 3])?;
        let shapes: Vec<_> = (0..count).map(|_| self.choose.shape(&points)).collect();
        self.add(kind, body, &shapes)
    }

    pub(super) fn add(&mut self, kind: BodyKind, body: Body, shapes: &[Shape<'_>]) -> Option<()> {
        let tag = self.issued.bodies.len() as u32;
        let id = self.call(true, |world| world.add_body(body.tag(tag), shapes))?;
        self.model.bodies.push(ModelBody {
            id: issue(&mut self.issued.bodies, id),
            kind,
            tag,
        });
        let mut added: Vec<_> = self
            .world
            .body(id)
            .expect("it is new")
            .shapes()
            .map(|shape| shape.id())
            .collect();

        added.sort();
        added.dedup();
        assert_eq!(added.len(), shapes.len());
        for shape in added {
            self.model
                .shapes
                .add(issue(&mut self.issued.shapes, shape), [id; 2]);
        }
        Some(())
    }

    pub(super) fn add_shape(&mut self) -> Option<()> {
        let (body, points) = (self.pick_body()?, self.choose.points());
        let shape = self.choose.shape(&points);
        let id = self.call(body.is_live, |world| world.add_shape(body.id, shape))?;
        self.model
            .shapes
            .add(issue(&mut self.issued.shapes, id), [body.id; 2]);
        Some(())
    }

    pub(super) fn add_joint(&mut self) -> Option<()> {
        let (a, b) = (self.pick_body()?, self.pick_body()?);
        let (a, joint) = match self.choose.one_in(7) {
            true => (b, drag(&mut self.choose, b.id)),
            false => (a, joint(&mut self.choose, a.id, b.id)),
        };
        let id = self.call(a.is_live && b.is_live, |world| world.add_joint(joint))?;
        self.model
            .joints
            .add(issue(&mut self.issued.joints, id), [a.id, b.id]);
        Some(())
    }

    pub(super) fn add_actuator(&mut self) -> Option<()> {
        let (body, point, vector) = (
            self.pick_body()?,
            self.choose.vector(0.5),
            self.choose.vector(3.0),
        );
        if self.choose.one_in(2) {
            let id = self.call(body.is_live, |world| {
                world.add_thruster(body.id, point, vector)
            })?;
            self.model
                .thrusters
                .add(issue(&mut self.issued.thrusters, id), [body.id; 2]);
        } else {
            let stiffness = self.choose.number(0.0, 50.0);
            let id = self.call(body.is_live, |world| {
                world.add_spring(body.id, point, vector, stiffness)
            })?;
            self.model
                .springs
                .add(issue(&mut self.issued.springs, id), [body.id; 2]);
        }
        Some(())
    }

    pub(super) fn remove(&mut self) -> Option<()> {
        match self.choose.below(7) {
            0 => {
                let shape = self.pick_shape()?;
                self.call(shape.is_live, |world| world.remove_shape(shape.id))?;
                self.model.shapes.remove(shape.id);
            }
            1 => {
                let joint = self.pick_joint()?;
                self.call(joint.is_live, |world| world.remove_joint(joint.id))?;
                self.model.joints.remove(joint.id);
            }
            2 => {
                let thruster = self.pick_thruster()?;
                self.call(thruster.is_live, |world| world.remove_thruster(thruster.id))?;
                self.model.thrusters.remove(thruster.id);
            }
            3 => {
                let spring = self.pick_spring()?;
                self.call(spring.is_live, |world| world.remove_spring(spring.id))?;
                self.model.springs.remove(spring.id);
            }
            _ => {
                let body = self.pick_body()?;
                self.call(body.is_live, |world| world.remove_body(body.id))?;
                self.model.remove_body(body.id);
            }
        }
        Some(())
    }
}

fn drag(choose: &mut Chooser<'_>, body: BodyId) -> Joint {
    let joint = Joint::drag(body, choose.vector(2.0));
    choose.maybe(2, joint, |joint, choose| {
        joint.max_force(choose.number(0.0, 100.0))
    })
}

fn joint(choose: &mut Chooser<'_>, a: BodyId, b: BodyId) -> Joint {
    let (point, other) = (choose.vector(2.0), choose.vector(2.0));
    let mut joint = match choose.below(6) {
        0 => Joint::hinge(a, b, point),
        1 => Joint::weld(a, b, point),
        2 => Joint::slider(a, b, point, other),
        3 => Joint::wheel(a, b, point, other),
        4 => Joint::distance(a, b, point, other),
        _ => Joint::rope(a, b, point, other),
    };
    joint = choose.maybe(5, joint, |joint, choose| {
        joint.limits(choose.number(-1.0, 0.2), choose.number(0.0, 1.0))
    });
    joint = choose.maybe(5, joint, |joint, choose| {
        joint.motor(choose.signed(4.0), choose.number(0.0, 20.0))
    });
    joint = choose.maybe(6, joint, |joint, choose| {
        joint.spring(choose.number(0.5, 10.0), choose.number(0.0, 1.0))
    });
    joint = choose.maybe(8, joint, |joint, choose| {
        joint.stiffness(choose.number(0.0, 100.0), choose.number(0.0, 4.0))
    });
    joint = choose.maybe(8, joint, |joint, choose| {
        joint.length(choose.number(0.1, 3.0))
    });
    choose.maybe(3, joint, |joint, _| joint.collide())
}
