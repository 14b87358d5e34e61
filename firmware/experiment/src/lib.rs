//! Experiment files and typed values, for the Tumblebox physics lab.
//!
//! This is an inner part of `tumblebox-app`, whose `SceneInfo::from_experiment` is the way to use
//! it. It is a crate of its own so that the app's build script can read experiments too: that is
//! how they reach a board with no heap. The file format is stable; the hidden modules are not.
//!
//! ```text
//! file -> read -> plan -> a world, built for the settings of the moment
//!                   `---> Rust source, for the board's flash
//! ```
#![no_std]
#![forbid(unsafe_code)]

#[cfg(feature = "read")]
extern crate alloc;

#[doc(hidden)]
pub mod plan;
#[doc(hidden)]
pub mod quantity;
#[cfg(feature = "read")]
#[doc(hidden)]
pub mod read;

#[cfg(feature = "read")]
pub use read::ExperimentError;
