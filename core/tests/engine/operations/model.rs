//! What a world should hold, kept in the simplest way, and the check that it does.

use std::collections::BTreeSet;
use std::fmt::Debug;

use tumblebox::limits::{MAX_DISTANCE, MAX_SPEED, MAX_SPIN};
use tumblebox::{
    BodyId, BodyKind, BodyRef, Event, EventKind, JointId, ShapeId, SpringId, ThrusterId, World,
};

/// Things of one kind in the order of their adding, each with the bodies that it depends on.
#[derive(Clone)]
pub struct Ledger<Id>(Vec<(Id, [BodyId; 2])>);

impl<Id> Default for Ledger<Id> {
    fn default() -> Self {
        Self(Vec::new())
    }
}

impl<Id: Copy + PartialEq + Debug> Ledger<Id> {
    pub fn add(&mut self, id: Id, bodies: [BodyId; 2]) {
        self.0.push((id, bodies));
    }

    pub fn remove(&mut self, id: Id) {
        self.0.retain(|entry| entry.0 != id);
    }

    pub fn ids(&self) -> Vec<Id> {
        self.0.iter().map(|entry| entry.0).collect()
    }

    fn remove_body(&mut self, body: BodyId) {
        self.0.retain(|entry| !entry.1.contains(&body));
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ModelBody {
    pub id: BodyId,
    pub kind: BodyKind,
    pub tag: u32,
}

#[derive(Clone, Default)]
pub struct Model {
    pub bodies: Vec<ModelBody>,
    pub shapes: Ledger<ShapeId>,
    pub joints: Ledger<JointId>,
    pub thrusters: Ledger<ThrusterId>,
    pub springs: Ledger<SpringId>,
    /// Pairs that have had a begin event and are owed an end event.
    pub touching: BTreeSet<[ShapeId; 2]>,
}

impl Model {
    pub fn body_ids(&self) -> Vec<BodyId> {
        self.bodies.iter().map(|body| body.id).collect()
    }

    pub fn remove_body(&mut self, id: BodyId) {
        self.bodies.retain(|body| body.id != id);
        self.shapes.remove_body(id);
        self.joints.remove_body(id);
        self.thrusters.remove_body(id);
        self.springs.remove_body(id);
    }

    pub fn hear(&mut self, event: &Event) {
        let is_finite = event.point.is_finite() && event.normal.is_finite();
        assert!(
            is_finite && event.impulse.is_finite() && event.speed.is_finite(),
            "{event:?}"
        );
        let mut pair = event.shapes;
        pair.sort();
        match event.kind {
            EventKind::Begin => assert!(self.touching.insert(pair), "began twice: {event:?}"),
            EventKind::End => assert!(self.touching.remove(&pair), "never began: {event:?}"),
            _ => {}
        }
    }

    pub fn check(&self, world: &World<'_>) {
        let bodies = world.bodies().map(|body| ModelBody {
            id: body.id(),
            kind: body.kind(),
            tag: body.tag(),
        });
        assert_eq!(bodies.collect::<Vec<_>>(), self.bodies);
        let shapes = world
            .shapes()
            .map(|shape| (shape.id(), [shape.body().id(); 2]));
        let mut shapes: Vec<_> = shapes.collect();
        // A chain comes up once for each of its segments.
        shapes.dedup();
        assert_eq!(shapes, self.shapes.0);
        let joints = world.joints().map(|joint| (joint.id(), joint.bodies()));
        assert_eq!(joints.collect::<Vec<_>>(), self.joints.0);

        world.bodies().for_each(check_body);
        for joint in world.joints() {
            let (force, torque) = (joint.reaction_force(), joint.reaction_torque());
            assert!(
                force.is_finite() && torque.is_finite(),
                "{:?}: {force:?}, {torque}",
                joint.id()
            );
        }
        let memory = world.memory();
        assert!(memory.used + memory.cache <= memory.capacity, "{memory:?}");
        assert!(world.energy().total().is_finite(), "{:?}", world.energy());
        assert!(world.momentum().is_finite() && world.angular_momentum().is_finite());
    }
}

fn check_body(body: BodyRef<'_>) {
    let (id, place, velocity, spin) = (
        body.id(),
        body.center_of_mass(),
        body.velocity(),
        body.spin(),
    );
    // A centre of mass may be given, or lie, far from an origin that is in range.
    assert!(
        place.length() <= 5.0 * MAX_DISTANCE,
        "{id:?} is at {place:?}"
    );
    assert!(
        velocity.x.abs() <= MAX_SPEED && velocity.y.abs() <= MAX_SPEED,
        "{id:?} moves at {velocity:?}"
    );
    assert!(spin.abs() <= MAX_SPIN, "{id:?} spins at {spin}");
    assert!(
        (body.rotation().x_axis().length() - 1.0).abs() < 1e-3,
        "{id:?} has {:?}",
        body.rotation()
    );
}
