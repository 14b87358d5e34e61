//! The engine, tested through its public API.

mod rocking;
mod tumbling;
