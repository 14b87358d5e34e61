//! The benchmark's scenes, and what the guest under QEMU tells the runner on the host.

#![no_std]
#![forbid(unsafe_code)]

pub mod engine;
pub mod record;
pub mod scene;
#[cfg(feature = "boxes-only")]
pub mod tumblebox;
