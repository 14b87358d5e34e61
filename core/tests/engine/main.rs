//! The engine, tested through its public API.

mod events;
mod forces;
mod impacts;
mod piles;
mod rig;
mod rocking;
mod sleeping;
mod sliding;
mod tumbling;
