//! The engine, tested through its public API.

mod bad_input;
#[cfg(feature = "draw")]
mod drawing;
mod editing;
mod events;
mod findings;
mod forces;
mod impacts;
#[cfg(feature = "joints")]
mod joints;
mod operations;
mod piles;
#[cfg(all(feature = "shapes", feature = "events"))]
mod queries;
mod ranges;
mod rig;
mod rocking;
mod sequences;
mod short_memory;
mod sleeping;
mod sliding;
mod tumbling;
