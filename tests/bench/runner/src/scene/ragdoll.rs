//! A figure of ten capsules, 1.6 m tall, seen from the front. Units are metres and radians.

use bench_common::command::{Command, Hinge, Shape, Vector};

use super::parts::dense_body;
use crate::script::Script;

/// A capsule, measured from the ground between the feet.
#[derive(Clone, Copy)]
struct Bone {
    /// Where it is hinged to its parent.
    root: Vector,
    tip: Vector,
    radius: f32,
    /// How far it may turn against its parent.
    limits: [f32; 2],
}

const TORSO: Bone = Bone::new([0.0, 0.85], [0.0, 1.25], 0.11, [0.0; 2]);
const HEAD: Bone = Bone::new([0.0, 1.42], [0.0, 1.50], 0.10, [-0.6, 0.6]);
const ARM: [Bone; 2] = [
    Bone::new([0.17, 1.28], [0.24, 1.04], 0.045, [-0.3, 2.4]),
    Bone::new([0.24, 1.04], [0.30, 0.80], 0.04, [0.0, 2.2]),
];
const LEG: [Bone; 2] = [
    Bone::new([0.08, 0.78], [0.10, 0.43], 0.06, [-0.3, 1.2]),
    Bone::new([0.10, 0.43], [0.11, 0.05], 0.05, [-2.0, 0.0]),
];

impl Bone {
    const fn new(root: Vector, tip: Vector, radius: f32, limits: [f32; 2]) -> Self {
        Self {
            root,
            tip,
            radius,
            limits,
        }
    }

    fn mirrored(self) -> Self {
        let [root, tip] = [self.root, self.tip].map(|[x, y]| [-x, y]);
        Self::new(root, tip, self.radius, [-self.limits[1], -self.limits[0]])
    }

    fn add(self, script: &mut Script, feet: Vector, parent: Option<usize>) -> usize {
        let pin = [0, 1].map(|axis| feet[axis] + self.root[axis]);
        let extent = [0, 1].map(|axis| 0.5 * (self.tip[axis] - self.root[axis]));
        let center = [0, 1].map(|axis| pin[axis] + extent[axis]);
        let shape = Shape::capsule(extent, self.radius);
        let body = script.add(dense_body(center, &shape), shape);
        if let Some(parent) = parent {
            script.push(Command::AddHinge(Hinge {
                bodies: [parent, body],
                pin,
                limits: Some(self.limits),
            }));
        }
        body
    }
}

pub fn add_ragdoll(script: &mut Script, feet: Vector) {
    let torso = TORSO.add(script, feet, None);
    HEAD.add(script, feet, Some(torso));
    for [upper, lower] in [ARM, ARM.map(Bone::mirrored), LEG, LEG.map(Bone::mirrored)] {
        let upper = upper.add(script, feet, Some(torso));
        lower.add(script, feet, Some(upper));
    }
}
