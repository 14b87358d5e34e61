//! A Pico Display Pack with a motion sensor added, which reports its readings on the UART.

#![no_std]
#![no_main]

use tumblebox_pico2::{Board, Handheld, SensorAxis, boards, entry};

// The sensor lies face down behind the panel, with its Y arrow to the top of the picture.
const BOARD: Board = boards::PIMORONI.tilt_sensor(4, 5, SensorAxis::MinusX, SensorAxis::Y);

#[entry]
fn main() -> ! {
    let mut handheld = Handheld::start(&BOARD);
    loop {
        handheld.wait_for_frame();
        if let Some([right, up, out]) = handheld.tilt() {
            handheld.log(format_args!("reading: {right} {up} {out}"));
        }
    }
}
