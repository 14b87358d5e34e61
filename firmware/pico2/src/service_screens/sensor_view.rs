//! The test screen's picture of the sensors: a ball that rolls downhill, and a cross under the finger.

use core::fmt;

use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::{Circle, PrimitiveStyle, Rectangle};
use embedded_graphics::text::Alignment;
use heapless::String;

use super::{FONT, GREY, LINE_HEIGHT, write};
use crate::sensors::{self, Health, Sensor};
use crate::{Canvas, Handheld};

const BALL_DIAMETER: u32 = 11;

/// Long enough to show round a fingertip.
const CROSS_LENGTH: u32 = 121;

/// The longest line of the readout.
const READOUT_COLUMNS: u32 = "touch no answer".len() as u32;
const GAP: u32 = 12;

#[derive(Clone, Copy, PartialEq)]
pub struct Readings {
    /// In hundredths of g, so that the last digit is not noise.
    pub tilt: Option<[i16; 3]>,
    pub touch: Option<Point>,
    touch_health: Health,
}

impl Readings {
    pub fn take(handheld: &mut Handheld) -> Self {
        let round = |thousandths: i16| (thousandths + 5).div_euclid(10);
        Self {
            tilt: handheld.tilt().map(|tilt| tilt.map(round)),
            touch: handheld.touch(),
            touch_health: sensors::health(Sensor::Touch),
        }
    }

    /// Paints a dial in `area`, with the figures beside it.
    pub fn paint(&self, canvas: &mut Canvas, area: Rectangle) {
        let text_width = READOUT_COLUMNS * FONT.character_size.width;
        let diameter = (area.size.height.saturating_sub(4))
            .min(area.size.width.saturating_sub(text_width + GAP));
        let left = area.center().x - (diameter + GAP + text_width) as i32 / 2;
        let centre = Point::new(left + diameter as i32 / 2, area.center().y);
        self.paint_dial(canvas, Circle::with_center(centre, diameter));

        let lines = if self.touch_health == Health::NotFitted {
            3
        } else {
            4
        };
        let top = Point::new(
            left + (diameter + GAP) as i32,
            centre.y - lines * LINE_HEIGHT / 2,
        );
        self.paint_figures(canvas, top);
    }

    /// Paints over everything else.
    pub fn paint_cross(&self, canvas: &mut Canvas) {
        let Some(finger) = self.touch else { return };
        for size in [Size::new(CROSS_LENGTH, 1), Size::new(1, CROSS_LENGTH)] {
            let arm = Rectangle::with_center(finger, size);
            let Ok(()) = canvas.fill_solid(&arm, Rgb565::MAGENTA);
        }
    }

    fn paint_dial(&self, canvas: &mut Canvas, dial: Circle) {
        let Ok(()) = dial
            .into_styled(PrimitiveStyle::with_fill(GREY))
            .draw(canvas);
        if let Some([right, up, _]) = self.tilt {
            let reach = dial.diameter.saturating_sub(BALL_DIAMETER) as i32 / 2;
            let downhill = |hundredths: i16| i32::from(hundredths.clamp(-100, 100)) * reach / 100;
            let place = dial.center() + Point::new(-downhill(right), downhill(up));
            let Ok(()) = Circle::with_center(place, BALL_DIAMETER)
                .into_styled(PrimitiveStyle::with_fill(Rgb565::CYAN))
                .draw(canvas);
        }
    }

    fn paint_figures(&self, canvas: &mut Canvas, mut top: Point) {
        let mut line = |text: fmt::Arguments, color| {
            let text: String<20> = heapless::format!("{text}").unwrap_or_default();
            write(canvas, &text, top, Alignment::Left, color);
            top.y += LINE_HEIGHT;
        };
        match self.tilt {
            Some(tilt) => {
                for (way, value) in ["right", "up   ", "out  "].into_iter().zip(tilt) {
                    line(format_args!("{way} {} g", Hundredths(value)), Rgb565::WHITE);
                }
            }
            None => line(format_args!("tilt  no answer"), Rgb565::RED),
        }
        match (self.touch_health, self.touch) {
            (Health::NotFitted, _) => {}
            (Health::Silent, _) => line(format_args!("touch no answer"), Rgb565::RED),
            (_, None) => line(format_args!("touch none"), Rgb565::WHITE),
            (_, Some(Point { x, y })) => line(format_args!("touch {x}, {y}"), Rgb565::WHITE),
        }
    }
}

/// Shown with a sign and two decimals. Formatting a float would cost every game 10 kB of flash.
pub struct Hundredths(pub i16);

impl fmt::Display for Hundredths {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let (sign, size) = (if self.0 < 0 { '-' } else { '+' }, self.0.unsigned_abs());
        write!(formatter, "{sign}{}.{:02}", size / 100, size % 100)
    }
}
