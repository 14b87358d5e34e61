//! The plug-on displays that are supported as they come.

mod pimoroni;
mod waveshare;

pub use pimoroni::PIMORONI;
pub use waveshare::WAVESHARE;
