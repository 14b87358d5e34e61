//! Stack crates on a narrow pier without dropping one. Replace this file with your own game.

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_7X13};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use embedded_graphics::text::{Alignment, Text};
use tumblebox::draw::{Camera, Paint, Style};
use tumblebox::{Aabb, Body, Error, Shape, Vec2, World};

/// Everything in the world lives in these bytes. The board has room for 320 kB.
pub const ARENA_BYTES: usize = 32 * 1024;

const SKY: Rgb565 = Rgb565::new(2, 7, 7);
const PIER: Rgb565 = Rgb565::new(14, 31, 18);
const WOOD: Rgb565 = Rgb565::new(31, 44, 8);
const DARK_WOOD: Rgb565 = Rgb565::new(17, 20, 2);
const TEXT: Rgb565 = Rgb565::WHITE;

/// The board shows each colour as the nearest one of these, so list all that the game uses.
#[cfg(target_os = "none")]
pub static PALETTE: [Rgb565; 5] = [SKY, PIER, WOOD, DARK_WOOD, TEXT];

/// In seconds.
const TICK: f32 = 1.0 / 60.0;

// In metres, from the middle of the top of the pier.
const CRATE_SIDE: f32 = 0.4;
const PIER_WIDTH: f32 = 1.4;
const CRANE_HEIGHT: f32 = 3.0;
const CRANE_REACH: f32 = 1.5;
const SEA_LEVEL: f32 = -1.0;

/// In metres per second.
const CRANE_SPEED: f32 = 1.5;

/// Long enough for one crate to fall clear of the next.
const RELOAD_TICKS: u32 = 30;

/// Tilting the screen by under 3° does not move the crane, and by 20° moves it at full speed. In g.
const LEAST_TILT: f32 = 0.05;
const FULL_TILT: f32 = 0.35;

/// What the player is doing during one tick.
#[derive(Clone, Copy)]
pub struct Controls {
    pub a: bool,
    pub b: bool,
    pub x: bool,
    pub y: bool,
    /// With a motion sensor: the way that loose things fall in the plane of the screen, in g.
    pub down: Option<Vec2>,
    /// With a touch screen: the pixel that is being touched.
    pub touch: Option<Point>,
}

pub struct Game<'a> {
    world: World<'a>,
    crane: f32,
    ticks_to_reload: u32,
    over: bool,
}

impl<'a> Game<'a> {
    pub fn new(arena: &'a mut [u8]) -> Result<Self, Error> {
        let mut game = Self {
            world: World::new(arena),
            crane: 0.0,
            ticks_to_reload: 0,
            over: false,
        };
        game.restart()?;
        Ok(game)
    }

    /// Lets a sixtieth of a second pass.
    pub fn tick(&mut self, held: Controls) -> Result<(), Error> {
        let touched = held.touch.is_some();
        if held.a || (self.over && touched) {
            self.restart()?;
            self.ticks_to_reload = RELOAD_TICKS;
        }
        if self.over {
            return Ok(());
        }
        let tilt = held
            .down
            .map(|down| down.x)
            .filter(|x| x.abs() > LEAST_TILT);
        let buttons = f32::from(i8::from(held.y) - i8::from(held.b));
        let steering = (buttons + tilt.unwrap_or(0.0) / FULL_TILT).clamp(-1.0, 1.0);
        self.crane = (self.crane + steering * CRANE_SPEED * TICK).clamp(-CRANE_REACH, CRANE_REACH);
        self.ticks_to_reload = self.ticks_to_reload.saturating_sub(1);
        if (held.x || touched) && self.ticks_to_reload == 0 {
            let place = Body::dynamic().at((self.crane, CRANE_HEIGHT));
            self.world.add_body(place, &[Shape::square(CRATE_SIDE)])?;
            self.ticks_to_reload = RELOAD_TICKS;
        }
        self.world.step(TICK)?;
        self.over = self
            .world
            .bodies()
            .any(|body| body.position().y < SEA_LEVEL);
        Ok(())
    }

    /// Paints the whole screen, whatever its size.
    pub fn draw<D: DrawTarget<Color = Rgb565>>(&self, screen: &mut D) -> Result<(), D::Error> {
        let area = screen.bounding_box();
        let view = Aabb::new((-2.0, SEA_LEVEL), (2.0, CRANE_HEIGHT + 0.8));
        let camera = Camera::fit(view, area);
        let wood = Paint::new(WOOD).outline(DARK_WOOD).mark(DARK_WOOD);
        screen.clear(SKY)?;
        self.world
            .draw(screen, &camera, &Style::new(wood).fixed(Paint::new(PIER)))?;

        let (hook, half) = (Vec2::new(self.crane, CRANE_HEIGHT), 0.5 * CRATE_SIDE);
        let ends =
            [(-half, half), (half, half + 0.05)].map(|end| camera.to_pixel(hook + end.into()));
        screen.fill_solid(&Rectangle::with_corners(ends[0], ends[1]), TEXT)?;

        // Both are centred, to keep clear of rounded corners.
        let (middle, bottom) = (area.center().x, area.size.height as i32);
        let crates = self.world.bodies().filter(|body| body.is_dynamic()).count() as i32;
        for count in 0..crates {
            let corner = Point::new(middle + 8 * count - 4 * crates, bottom - 12);
            screen.fill_solid(&Rectangle::new(corner, Size::new(6, 6)), WOOD)?;
        }
        let hint = if self.over {
            "Splash! A/tap starts again"
        } else {
            "Steer B/Y/tilt  Drop X/tap"
        };
        let style = MonoTextStyle::new(&FONT_7X13, TEXT);
        Text::with_alignment(hint, Point::new(middle, 17), style, Alignment::Center)
            .draw(screen)?;
        Ok(())
    }

    fn restart(&mut self) -> Result<(), Error> {
        self.world.clear();
        self.over = false;
        let pier = Shape::rectangle(PIER_WIDTH, -SEA_LEVEL);
        self.world
            .add_body(Body::fixed().at((0.0, 0.5 * SEA_LEVEL)), &[pier])?;
        Ok(())
    }
}
