//! The displays and boards that are supported as they come.

mod pimoroni;
mod waveshare;
mod waveshare_touch;

pub use pimoroni::PIMORONI;
pub use waveshare::WAVESHARE;
pub use waveshare_touch::WAVESHARE_TOUCH;
