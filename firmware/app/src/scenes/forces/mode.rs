//! How two buttons do the work of ten: button X changes what B and Y mean.

use tumblebox::Vec2;

use crate::input::Controls;
use crate::scene::Legends;
use crate::{Key, Keys};

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Thrust,
    Steer,
    PullSideways,
    PullUpright,
    Pick,
}

impl Mode {
    pub fn next(self) -> Self {
        match self {
            Self::Thrust => Self::Steer,
            Self::Steer => Self::PullSideways,
            Self::PullSideways => Self::PullUpright,
            Self::PullUpright => Self::Pick,
            Self::Pick => Self::Thrust,
        }
    }

    pub fn legends(self) -> Legends {
        let (b, y) = match self {
            Self::Thrust => ("Back", "Ahead"),
            Self::Steer => ("Left", "Right"),
            Self::PullSideways => ("Pull ←", "Pull →"),
            Self::PullUpright => ("Pull ↓", "Pull ↑"),
            Self::Pick => ("Pick ←", "Pick →"),
        };
        Legends { b, x: "Mode", y }
    }

    /// What fires each of the picked block's thrusters.
    pub fn thruster_keys(self) -> [Keys; 4] {
        if self.pulls() {
            [Keys::NONE; 4]
        } else {
            self.ways()
        }
    }

    /// Which way the spring's free end is being moved, while any key for that is held.
    pub fn pull(self, controls: &Controls) -> Option<Vec2> {
        let [up, down, left, right] = self.ways();
        let pulling = self.pulls() && controls.held(up | down | left | right);
        pulling.then(|| Vec2::new(controls.axis(left, right), controls.axis(down, up)))
    }

    /// By how many blocks the pick moves on.
    pub fn pick(self, controls: &Controls) -> i32 {
        match self {
            _ if controls.pressed(Key::Press) => 1,
            Self::Pick => controls.steps(Key::B, Key::Y),
            _ => 0,
        }
    }

    fn pulls(self) -> bool {
        matches!(self, Self::PullSideways | Self::PullUpright)
    }

    /// Up, down, left and right. The joystick has all four in every mode.
    fn ways(self) -> [Keys; 4] {
        let [up, down, left, right] = [Key::Up, Key::Down, Key::Left, Key::Right].map(Keys::from);
        match self {
            Self::Thrust | Self::PullUpright => [up | Key::Y, down | Key::B, left, right],
            Self::Steer | Self::PullSideways => [up, down, left | Key::B, right | Key::Y],
            Self::Pick => [up, down, left, right],
        }
    }
}
