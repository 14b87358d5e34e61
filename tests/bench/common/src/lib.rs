//! What the runner on the host and the guest under QEMU tell each other, and how an engine obeys.

#![no_std]
#![forbid(unsafe_code)]

pub mod command;
pub mod engine;
pub mod player;
pub mod record;
#[cfg(feature = "boxes-only")]
pub mod tumblebox;
