//! The engine that the crate's features pick. Each offers `create(setup, memory)`.

#[cfg_attr(feature = "c", path = "c_peer.rs")]
#[cfg_attr(feature = "rapier", path = "rapier.rs")]
#[cfg_attr(feature = "boxes-only", path = "tumblebox.rs")]
#[cfg_attr(
    not(any(feature = "c", feature = "rapier", feature = "boxes-only")),
    path = "none.rs"
)]
mod chosen;

pub use chosen::create;
