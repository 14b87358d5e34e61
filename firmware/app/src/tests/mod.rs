//! The app as its users meet it: by buttons, pointer, pixels and CSV columns.
//!
//! In these tests, any text that does not fit its place is a panic.

extern crate std;

mod boxes;
mod experiments;
mod files;
mod forces;
mod layout;
mod long_use;
mod mashing;
mod menu;
mod pacing;
mod platformer;
mod playground;
mod rig;
mod rocking;
mod settings;
mod tilt;
mod touch;
mod tumbling;
mod tuner;

use rig::{Rig, Setup};

#[track_caller]
fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!(
        (value - expected).abs() <= tolerance,
        "{value} is not within {tolerance} of {expected}"
    );
}
