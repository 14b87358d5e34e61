//! The engine, tested through its public API.

#[cfg(feature = "draw")]
mod drawing;
mod events;
mod forces;
mod impacts;
mod piles;
#[cfg(all(feature = "shapes", feature = "events"))]
mod queries;
mod rig;
#[cfg(feature = "joints")]
mod joints;
mod rocking;
mod sleeping;
mod sliding;
mod tumbling;
mod bad_input;
mod operations;
mod ranges;
mod sequences;
mod short_memory;
