//! Says on the panel, for a few seconds, that a sensor has stopped answering.

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::Alignment;
use heapless::String;

use crate::Canvas;
use crate::sensors::{self, Health, Sensor};
use crate::service_screens::{FONT, write};

const SHOWN_FOR_MICROS: u64 = 3_000_000;
const HEIGHT: u32 = 23;

pub struct Banner {
    health: [Health; 2],
    /// The sensor that is named, and until when.
    shown: Option<(Sensor, u64)>,
}

impl Banner {
    /// Start-up has already told of any sensor that is silent now.
    pub fn new() -> Self {
        Self {
            health: Sensor::ALL.map(sensors::health),
            shown: None,
        }
    }

    pub fn follow(&mut self, now: u64) {
        for (sensor, was) in Sensor::ALL.into_iter().zip(&mut self.health) {
            let health = sensors::health(sensor);
            if core::mem::replace(was, health) != health && health == Health::Silent {
                self.shown = Some((sensor, now + SHOWN_FOR_MICROS));
            }
        }
        let holds = |&(sensor, end): &(Sensor, u64)| {
            now < end && self.health[sensor as usize] == Health::Silent
        };
        self.shown = self.shown.filter(holds);
    }

    pub fn paint(&self, canvas: &mut Canvas) {
        let Some((sensor, _)) = self.shown else {
            return;
        };
        let Size { width, height } = canvas.size();
        let bar = Rectangle::new(Point::new(0, height as i32 / 4), Size::new(width, HEIGHT));
        let Ok(()) = canvas.fill_solid(&bar, Rgb565::CSS_FIRE_BRICK);
        let text: String<32> = heapless::format!("No {}", sensor.name()).unwrap_or_default();
        let top = bar.center() - Point::new(0, FONT.character_size.height as i32 / 2);
        write(canvas, &text, top, Alignment::Center, Rgb565::WHITE);
    }
}
