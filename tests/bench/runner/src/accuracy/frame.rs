//! Vectors and frames of reference, in double precision.

use bench_common::record::Pose;

pub type Vector = [f64; 2];

pub fn widen(vector: [f32; 2]) -> Vector {
    vector.map(f64::from)
}

pub fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1]
}

pub fn difference(a: Vector, b: Vector) -> Vector {
    [a[0] - b[0], a[1] - b[1]]
}

pub fn length(vector: Vector) -> f64 {
    dot(vector, vector).sqrt()
}

pub struct Frame {
    pub origin: Vector,
    angle: f64,
    pub axes: [Vector; 2],
}

impl Frame {
    fn new(origin: Vector, angle: f64) -> Self {
        let (sin, cos) = angle.sin_cos();
        let axes = [[cos, sin], [-sin, cos]];
        Self {
            origin,
            angle,
            axes,
        }
    }

    pub fn of(pose: &Pose) -> Self {
        Self::new(
            widen([pose.x, pose.y]),
            f64::from(pose.sin).atan2(pose.cos.into()),
        )
    }

    /// The frame that has this origin and angle within `self`.
    pub fn child(&self, origin: Vector, angle: f64) -> Self {
        Self::new(self.to_world(origin), self.angle + angle)
    }

    pub fn to_world(&self, [x, y]: Vector) -> Vector {
        [0, 1].map(|k| self.origin[k] + x * self.axes[0][k] + y * self.axes[1][k])
    }

    pub fn to_local(&self, point: Vector) -> Vector {
        self.axes
            .map(|axis| dot(axis, difference(point, self.origin)))
    }
}
