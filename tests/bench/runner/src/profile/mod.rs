//! Where the instructions go: exact counts from QEMU's trace, named by the debug information.

mod report;
mod symbols;
mod trace;

pub use report::Profile;
pub use trace::Trace;
