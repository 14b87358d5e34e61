//! The example, through mipidsi's real drivers, on a wire that decodes what they send.

use std::cell::{Cell, RefCell};
use std::convert::Infallible;

use embedded_graphics::mono_font::{MonoTextStyle, ascii::FONT_7X13};
use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::{mock_display::MockDisplay, prelude::*, text::Text};
use embedded_hal::delay::DelayNs;
use embedded_hal::digital::{ErrorType, InputPin};
use mipidsi::Builder;
use mipidsi::interface::{Interface, InterfaceKind, InterfacePixelFormat};
use mipidsi::models::{ILI9486Rgb666, Model, ST7735s};
use tumblebox::draw::{Camera, Style};
use tumblebox::{Body, Shape, World};
use tumblebox_any_board::{bands::draw_in_bands, play};

/// For each frame that has been sent: how many pixels it had, and how many of them were not black.
#[derive(Default)]
struct Frames(RefCell<Vec<(usize, usize)>>);

impl Interface for &Frames {
    type Word = u8;
    type Error = Infallible;

    const KIND: InterfaceKind = InterfaceKind::Serial4Line;

    fn send_command(&mut self, command: u8, arguments: &[u8]) -> Result<(), Infallible> {
        const SET_ROWS: u8 = 0x2b;
        if let (SET_ROWS, [0, 0, ..]) = (command, arguments) {
            self.0.borrow_mut().push((0, 0));
        }
        Ok(())
    }

    fn send_pixels<const N: usize>(
        &mut self,
        pixels: impl IntoIterator<Item = [u8; N]>,
    ) -> Result<(), Infallible> {
        let mut frames = self.0.borrow_mut();
        let (sent, lit) = frames.last_mut().unwrap();
        for pixel in pixels {
            (*sent, *lit) = (*sent + 1, *lit + usize::from(pixel != [0; N]));
        }
        Ok(())
    }

    fn send_repeated_pixel<const N: usize>(
        &mut self,
        pixel: [u8; N],
        count: u32,
    ) -> Result<(), Infallible> {
        self.send_pixels(std::iter::repeat_n(pixel, count as usize))
    }
}

struct NoDelay;

impl DelayNs for NoDelay {
    fn delay_ns(&mut self, _: u32) {}
}

/// Pressed for a fifth of a second in every seven tenths, after the first half second.
struct Player<'a>(&'a Cell<u32>);

impl ErrorType for Player<'_> {
    type Error = Infallible;
}

impl InputPin for Player<'_> {
    fn is_low(&mut self) -> Result<bool, Infallible> {
        Ok(self.0.get() % 700_000 >= 500_000)
    }

    fn is_high(&mut self) -> Result<bool, Infallible> {
        self.is_low().map(|low| !low)
    }
}

fn plays_to_the_end<M: Model<ColorFormat: InterfacePixelFormat<u8> + From<Rgb888>>>(model: M) {
    let (frames, clock) = (Frames::default(), Cell::new(0));
    let mut panel = Builder::new(model, &frames).init(&mut NoDelay).unwrap();
    frames.0.borrow_mut().clear();
    let twenty_frames_a_second = || {
        assert!(clock.get() < 30_000_000, "the game never ended");
        clock.replace(clock.get() + 50_000)
    };
    let Ok(score) = play(&mut panel, &mut Player(&clock), twenty_frames_a_second);

    let (width, height) = M::FRAMEBUFFER_SIZE;
    let frames = frames.0.take();
    assert!(
        frames
            .iter()
            .all(|&(sent, _)| sent == usize::from(width) * usize::from(height))
    );
    // The post is a metre square, and each box a quarter of that.
    let (post, fullest) = (
        frames[0].1,
        frames.iter().map(|frame| frame.1).max().unwrap(),
    );
    let boxes_seen = (4.0 * (fullest - post) as f32 / post as f32).round() as u32;
    assert!(score >= 2 && boxes_seen == score, "{boxes_seen} of {score}");
}

#[test]
fn the_game_plays_on_a_small_panel_of_16_bit_colour() {
    plays_to_the_end(ST7735s);
}

#[test]
fn the_game_plays_on_a_large_panel_of_18_bit_colour() {
    plays_to_the_end(ILI9486Rgb666);
}

fn paint<D: DrawTarget<Color = Rgb565>>(screen: &mut D) -> Result<(), D::Error> {
    let mut arena = [0; 4096];
    let mut world = World::new(&mut arena);
    let shapes = [
        Shape::rectangle(7.0, 1.0),
        Shape::circle(1.0).offset((1.0, 1.0)),
    ];
    world.add_body(Body::dynamic().angle(0.5), &shapes).unwrap();
    screen.clear(Rgb565::BLUE)?;
    world.draw(
        screen,
        &Camera::new((0.0, 0.0), 12.0, screen.bounding_box()),
        &Style::color(),
    )?;
    let style = MonoTextStyle::new(&FONT_7X13, Rgb565::WHITE);
    Text::new("over the edge", Point::new(-3, 60), style).draw(screen)?;
    Ok(())
}

#[test]
fn bands_of_any_height_make_the_picture_that_one_frame_would() {
    let mut whole = MockDisplay::new();
    whole.set_allow_overdraw(true);
    whole.set_allow_out_of_bounds_drawing(true);
    paint(&mut whole).unwrap();
    for pixels in [64, 100, 5 * 64, 63 * 64, 100 * 64] {
        // This one panics if a pixel is sent twice.
        let mut banded = MockDisplay::new();
        draw_in_bands(&mut banded, &mut vec![Rgb565::RED; pixels], |band| {
            paint(band)
        })
        .unwrap();
        assert!(banded == whole, "with a buffer of {pixels} pixels");
    }
}

#[test]
fn the_manual_shows_this_example() {
    let manual = include_str!("../../../docs/hardware.md").replace('\r', "");
    let example = include_str!("../src/lib.rs").replace('\r', "");
    assert!(manual.contains(&format!("```rust\n{example}```")));
}
