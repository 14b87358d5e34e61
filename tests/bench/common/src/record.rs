//! What the guest writes to its standard output: a [`Count`] for each counted command, followed
//! after a tick by a [`Pose`] per body; then one [`Summary`].

use bytemuck::{Pod, Zeroable};

/// The length of the loop that checks the timer, in instructions.
pub const CALIBRATION_INSTRUCTIONS: u32 = 200_000;
/// How many instructions pass for each count of the timer.
pub const TIMER_RESOLUTION: u32 = 50;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Count {
    pub instructions: u32,
    pub activity: Activity,
}

/// Figures from a step's report. The peers give only `awake`.
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Activity {
    pub awake: u32,
    pub contacts: u32,
    pub impacts: u32,
    pub uncached: u32,
}

#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
#[repr(C)]
pub struct Pose {
    pub x: f32,
    pub y: f32,
    pub cos: f32,
    pub sin: f32,
}

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub struct Summary {
    /// What the timer made of [`CALIBRATION_INSTRUCTIONS`].
    pub calibration: u32,
    /// The deepest stack of any step, in bytes.
    pub stack: u32,
    /// See [`Engine::peak_memory`](crate::engine::Engine::peak_memory).
    pub memory: u32,
}

/// Why a run ended early. The value is the guest's exit code.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Failure {
    DoesNotFit = 10,
    NeverSleeps = 11,
    Refused = 12,
    CastMisses = 13,
}

impl Failure {
    pub fn from_exit_code(code: i32) -> Option<Self> {
        let all = [
            Self::DoesNotFit,
            Self::NeverSleeps,
            Self::Refused,
            Self::CastMisses,
        ];
        all.into_iter().find(|&failure| failure as i32 == code)
    }

    pub fn reason(self) -> &'static str {
        match self {
            Self::DoesNotFit => "does not fit in 2 MB",
            Self::NeverSleeps => "still awake after 60 s",
            Self::Refused => "refuses the scene",
            Self::CastMisses => "a cast hits nothing",
        }
    }
}
