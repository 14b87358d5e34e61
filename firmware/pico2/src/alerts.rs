//! Tells the UART of trouble with the wiring, once for each change and without waiting for the wire.
//!
//! The lines begin with `#`, so that a reader of the lab's CSV can skip them.

use core::fmt::{self, Write};

use crate::chip::{shorts, uart};
use crate::sensors::{self, Health, Sensor};

/// What has been said so far.
pub struct Alerts {
    health: [Health; 2],
    /// A bit for each GPIO.
    shorts: u32,
}

impl Alerts {
    /// Logs how each sensor stands at the end of start-up.
    pub fn start() -> Self {
        let health = Sensor::ALL.map(sensors::health);
        for (sensor, health) in Sensor::ALL.into_iter().zip(health) {
            if health != Health::NotFitted {
                uart::log(format_args!("{}", Standing(sensor, health)));
            }
        }
        Self { health, shorts: 0 }
    }

    /// Says what is new. Whatever finds no room is said at a later call.
    pub fn update(&mut self) {
        for (sensor, said) in Sensor::ALL.into_iter().zip(&mut self.health) {
            if *said == Health::NotFitted {
                continue;
            }
            let health = sensors::health(sensor);
            if health != *said && say(format_args!("{}", Standing(sensor, health))) {
                *said = health;
            }
        }
        let unsaid = shorts::found() & !self.shorts;
        let pin = unsaid.trailing_zeros();
        let question = "is this the firmware for another display?";
        if unsaid != 0 && say(format_args!("GPIO {pin} is shorted to ground: {question}")) {
            self.shorts |= 1 << pin;
        }
    }
}

fn say(alert: fmt::Arguments) -> bool {
    uart::offer(|text| writeln!(text, "# {alert}"))
}

struct Standing(Sensor, Health);

impl fmt::Display for Standing {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let name = self.0.name();
        match self.1 {
            Health::Answering { address } => write!(formatter, "{name}: at {address:#04x}"),
            _ => write!(formatter, "{name}: no answer"),
        }
    }
}
