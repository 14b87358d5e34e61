//! The engine, tested through its public API.

mod bad_input;
#[cfg(feature = "shapes")]
mod busy;
#[cfg(feature = "draw")]
mod drawing;
mod editing;
mod events;
mod findings;
mod footprint;
mod forces;
#[cfg(all(
    feature = "tiles",
    feature = "materials",
    feature = "joints",
    feature = "forces"
))]
mod games;
mod heavy_piles;
mod impacts;
mod islands;
#[cfg(feature = "joints")]
mod joints;
#[cfg(all(feature = "joints", feature = "shapes", feature = "events"))]
mod laws;
mod operations;
mod piles;
#[cfg(all(feature = "shapes", feature = "events"))]
mod queries;
mod ranges;
mod readings;
mod rig;
mod rocking;
mod sequences;
mod short_memory;
mod sleeping;
mod sliding;
mod tumbling;
