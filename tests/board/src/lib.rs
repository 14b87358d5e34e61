//! An emulated Pico 2 with a panel, buttons, sensors and a serial terminal attached.
//!
//! | module | job |
//! | --- | --- |
//! | `firmware` | builds the programs as a user does, and reads their ELF files |
//! | `chip` | the RP2350: rp2350-emu, and what it lacks or has wrong |
//! | `wiring`, `panel`, `sensors` | what is plugged into the chip |
//! | `board` | all of those together, as a test handles them |
//! | `lab` | plays the lab by its buttons or by touch, and follows it with the same app on the host |
//! | `load` | measures what a stretch of the lab costs |
//!
//! Anything unexpected panics, with the UART's output in the message.

mod board;
mod chip;
mod firmware;
mod lab;
mod load;
mod panel;
mod picture;
mod sensors;
mod wiring;

pub use board::{Activity, Board};
pub use chip::{CYCLES_PER_SECOND, Call, MissCost, PinSetup, RAM_START};
pub use firmware::{Firmware, repository, run};
pub use lab::Lab;
pub use load::{CYCLES_PER_FRAME, Load};
pub use panel::{Panel, Transfer};
pub use picture::Picture;
pub use sensors::{Cst816, Jam, Qmi8658, Sensors};
pub use wiring::{
    LOOSE_MODULE, PIMORONI, PIMORONI_WITH_SENSOR, PowerWiring, SensorWiring, WAVESHARE,
    WAVESHARE_TOUCH, Wiring,
};
