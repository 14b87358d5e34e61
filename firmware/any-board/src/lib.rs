//! A one-button game for any embedded-hal board with any mipidsi panel, in 16 kB of buffers or less.

#![no_std]

pub mod bands;

use embedded_graphics::{pixelcolor::Rgb888, prelude::*};
use embedded_hal::digital::{InputPin, OutputPin};
use mipidsi::interface::{Interface, InterfacePixelFormat};
use mipidsi::{Display, models::Model};
use tumblebox::draw::{Camera, Style};
use tumblebox::{Aabb, Body, Shape, World};

const TICK_MICROS: u32 = 16_667;

/// Each press of `button` drops a box on a post. The game ends when one falls off, or the arena is
/// full, and returns how many were dropped. `micros` reads a clock, which may wrap.
pub fn play<DI, M, RST>(
    panel: &mut Display<DI, M, RST>,
    button: &mut impl InputPin,
    mut micros: impl FnMut() -> u32,
) -> Result<u32, DI::Error>
where
    DI: Interface,
    M: Model<ColorFormat: InterfacePixelFormat<DI::Word> + From<Rgb888>>,
    RST: OutputPin,
{
    let (mut arena, mut band) = ([0; 8 * 1024], [M::ColorFormat::BLACK; 2048]);
    let mut world = World::new(&mut arena);
    let post = Body::fixed().at((0.0, -0.5));
    (world.add_body(post, &[Shape::square(1.0)])).expect("an empty arena has room for the post");
    let camera = Camera::fit(Aabb::new((-2.0, -1.0), (2.0, 4.0)), panel.bounding_box());

    let (mut score, mut was_down, mut owed, mut then) = (0, false, 0, micros());
    while world.bodies().all(|body| body.position().y > -1.0) {
        let is_down = button.is_low().unwrap_or(false);
        if is_down && !was_down {
            // The moment of the press decides where the box starts.
            let x = (then % 1_000_000) as f32 * 1e-6 - 0.5;
            let Ok(_) = world.add_body(Body::dynamic().at((x, 3.5)), &[Shape::square(0.5)]) else {
                break;
            };
            score += 1;
        }
        was_down = is_down;

        // The clock sets how many ticks a frame runs, so a slow panel does not slow the game.
        let now = micros();
        owed += now.wrapping_sub(then).min(6 * TICK_MICROS);
        then = now;
        while owed >= TICK_MICROS {
            owed -= TICK_MICROS;
            world.step(1.0 / 60.0).expect("1/60 s is a valid step");
        }
        bands::draw_in_bands(panel, &mut band, |screen| {
            screen.clear(RgbColor::BLACK)?;
            world.draw(screen, &camera, &Style::color())
        })?;
    }
    Ok(score)
}
