use super::{Quat, Vec3};
use crate::Error;
use crate::error::in_range;
use crate::limits::{MAX_MASS, MAX_SIZE, MIN_MASS, MIN_SIZE};

/// The range of a moment of inertia in kg m². It covers every cuboid of a supported mass and size.
const MOMENTS: (f32, f32) = (1e-13, 1e16);
/// How far mirrored entries may differ, as a share of the trace: rounding, and no more.
const MAX_ASYMMETRY: f32 = 1e-5;
/// Roughly the largest ratio of principal moments. Beyond it, the rounding of the large ones
/// swamps the small one.
const MAX_SPREAD: f32 = 1e7;

type Matrix = [Vec3; 3];

/// How a body's mass is spread about its centre: a symmetric, positive definite matrix in kg m².
///
/// ```
/// use tumblebox::models::InertiaTensor;
///
/// let brick = InertiaTensor::cuboid(12.0, (3.0, 2.0, 1.0))?;
/// let same = InertiaTensor::new([[5.0, 0.0, 0.0], [0.0, 10.0, 0.0], [0.0, 0.0, 13.0]])?;
/// assert_eq!(brick, same);
/// # Ok::<(), tumblebox::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "defmt", derive(defmt::Format))]
pub struct InertiaTensor {
    matrix: Matrix,
    inverse: Matrix,
}

impl InertiaTensor {
    /// The tensor with these rows, or an error if they are not symmetric and positive definite.
    pub fn new(rows: [[f32; 3]; 3]) -> Result<Self, Error> {
        let given = rows.map(Vec3::from);
        for moment in [given[0].x, given[1].y, given[2].z] {
            in_range("moment of inertia", moment, MOMENTS.0, MOMENTS.1)?;
        }
        let mirrored = transposed(given);
        for (row, column) in given.into_iter().zip(mirrored) {
            row.within("product of inertia", MOMENTS.1)?;
            if (row - column).length() > MAX_ASYMMETRY * trace(given) {
                return Err(Error::NotApplicable {
                    reason: "an inertia tensor must be symmetric",
                });
            }
        }
        let matrix = [0, 1, 2].map(|row| (given[row] + mirrored[row]) * 0.5);
        let inverse = inverse_if_positive(matrix).ok_or(Error::NotApplicable {
            reason: "an inertia tensor must be positive definite, and not nearly singular",
        })?;
        Ok(Self { matrix, inverse })
    }

    /// The tensor of a solid box of `mass` kg, whose edges along x, y and z are `size` metres.
    pub fn cuboid(mass: f32, size: impl Into<Vec3>) -> Result<Self, Error> {
        let share = in_range("mass", mass, MIN_MASS, MAX_MASS)? / 12.0;
        let edges: [f32; 3] = size.into().into();
        for edge in edges {
            in_range("size", edge, MIN_SIZE, MAX_SIZE)?;
        }
        let [x, y, z] = edges.map(|edge| share * edge * edge);
        Self::new([[y + z, 0.0, 0.0], [0.0, x + z, 0.0], [0.0, 0.0, x + y]])
    }

    /// The tensor of the same body after it is turned by `turn` within its frame: R I Rᵀ.
    #[must_use]
    pub fn rotated(self, turn: Quat) -> Self {
        let rotated = |matrix| {
            [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| turn.rotate(times(matrix, turn.unrotate(axis))))
        };
        Self {
            matrix: rotated(self.matrix),
            inverse: rotated(self.inverse),
        }
    }

    /// The rows.
    pub fn to_array(self) -> [[f32; 3]; 3] {
        self.matrix.map(Into::into)
    }

    /// The tensor of a ball whose moment is the mean of this one's.
    pub(super) fn averaged(self) -> Self {
        let moment = trace(self.matrix) / 3.0;
        let uniform = |value| [Vec3::X * value, Vec3::Y * value, Vec3::Z * value];
        Self {
            matrix: uniform(moment),
            inverse: uniform(1.0 / moment),
        }
    }

    /// L = I ω, in the body's frame.
    pub(super) fn momentum_of(&self, spin: Vec3) -> Vec3 {
        times(self.matrix, spin)
    }

    /// ω = I⁻¹ L, in the body's frame.
    #[inline]
    pub(super) fn spin_of(&self, momentum: Vec3) -> Vec3 {
        times(self.inverse, momentum)
    }

    /// A spin in rad/s that a free body with this body-frame momentum never exceeds: it has not
    /// the energy to, even about its easiest axis.
    pub(super) fn spin_bound(&self, momentum: Vec3) -> f32 {
        libm::sqrtf(self.spin_of(momentum).dot(momentum).abs() * trace(self.inverse))
    }
}

#[inline]
fn times([x, y, z]: Matrix, vector: Vec3) -> Vec3 {
    Vec3::new(x.dot(vector), y.dot(vector), z.dot(vector))
}

fn trace([x, y, z]: Matrix) -> f32 {
    x.x + y.y + z.z
}

fn transposed(matrix: Matrix) -> Matrix {
    [Vec3::X, Vec3::Y, Vec3::Z].map(|axis| times(matrix, axis))
}

/// The inverse of a symmetric matrix, if its leading minors show it to be positive definite.
fn inverse_if_positive(matrix: Matrix) -> Option<Matrix> {
    // Scaled to a trace of one, so that the determinant neither overflows nor vanishes.
    let scale = 1.0 / trace(matrix);
    let [x, y, z] = matrix.map(|row| row * scale);
    let cofactors = [y.cross(z), z.cross(x), x.cross(y)];
    let determinant = x.dot(cofactors[0]);
    let positive = cofactors[2].z > 0.0 && determinant > 0.0;
    (positive && trace(cofactors) < MAX_SPREAD * determinant)
        .then(|| cofactors.map(|row| row * (scale / determinant)))
}
