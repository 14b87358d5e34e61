//! The app's screen as the pixels that a canvas takes.

use alloc::vec;
use alloc::vec::Vec;
use core::mem;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::{Point, RgbColor};
use tumblebox::BodyKind;
use tumblebox_app::{App, Input, PALETTE, Pace, SceneInfo, Screen, Settings};
use tumblebox_notebook::Setup;

use crate::problem::Outcome;

const THUMBNAIL_WIDTH: u32 = 640;
const THUMBNAIL_HEIGHT: u32 = 480;
/// Long enough for things to get going, in ticks.
const THUMBNAIL_TICKS: u32 = 80;
/// For a scene that is empty until it is clicked on.
const THUMBNAIL_CLICKS: u32 = 48;

/// Red, green, blue and alpha, row by row.
#[derive(Default)]
pub struct Picture {
    pixels: Vec<[u8; 4]>,
    width: usize,
    /// The palette indices that the pixels show, and room to draw the next ones.
    shown: Vec<u8>,
    next: Vec<u8>,
}

impl Picture {
    /// Returns whether anything has changed. Most rows have not, and are left as they are.
    pub fn draw(&mut self, app: &App, pace: Pace) -> bool {
        let (width, length) = (app.screen().width() as usize, app.screen().pixels());
        let is_new = (width, length) != (self.width, self.pixels.len());
        self.width = width;
        self.pixels.resize(length, [0; 4]);
        self.shown.resize(length, 0);
        self.next.resize(length, 0);
        app.draw(&mut self.next, pace);

        let colours = PALETTE
            .map(Rgb888::from)
            .map(|it| [it.r(), it.g(), it.b(), u8::MAX]);
        let mut has_changed = false;
        let rows = self.next.chunks(width).zip(self.shown.chunks(width));
        for (pixels, (next, shown)) in self.pixels.chunks_mut(width).zip(rows) {
            if is_new || differ(next, shown) {
                has_changed = true;
                for (pixel, &index) in pixels.iter_mut().zip(next) {
                    *pixel = colours[usize::from(index)];
                }
            }
        }
        mem::swap(&mut self.shown, &mut self.next);
        has_changed
    }

    /// Shows a scene a moment after its start, without the bars above and below it.
    pub fn thumbnail(scene: &'static SceneInfo) -> Outcome<Self> {
        let mut setup = Setup::new(Settings::new(scene));
        setup.screen = Screen::new(THUMBNAIL_WIDTH, THUMBNAIL_HEIGHT)?;
        let mut arena = vec![0; setup.memory];
        let mut app = setup.start(&mut arena);
        if is_an_empty_room(&app) {
            click_about(&mut app);
        } else {
            (0..THUMBNAIL_TICKS).for_each(|_| _ = app.tick(Input::default()));
        }
        let mut picture = Self::of(&app);
        let bar = picture.width * app.pace_area().size.height as usize;
        picture.pixels.truncate(picture.pixels.len() - bar);
        picture.pixels.drain(..bar);
        Ok(picture)
    }

    /// The screen as it is now, without the frame rate.
    pub fn of(app: &App) -> Self {
        let mut picture = Self::default();
        picture.draw(app, Pace::default());
        picture
    }

    pub fn width(&self) -> usize {
        self.width
    }

    pub fn bytes(&self) -> &[u8] {
        self.pixels.as_flattened()
    }
}

/// Eight bytes at a time: in WebAssembly, `!=` on slices takes them one by one.
fn differ(one: &[u8], other: &[u8]) -> bool {
    let ((words, rest), (other_words, other_rest)) = (one.as_chunks(), other.as_chunks());
    let mut pairs = words.iter().zip(other_words);
    rest != other_rest || pairs.any(|(&a, &b)| u64::from_ne_bytes(a) != u64::from_ne_bytes(b))
}

fn is_an_empty_room(app: &App) -> bool {
    let mut bodies = app.world().bodies().peekable();
    bodies.peek().is_some() && bodies.all(|body| body.kind() == BodyKind::Fixed)
}

fn click_about(app: &mut App) {
    for click in 0..THUMBNAIL_CLICKS {
        // A stride that shares no factor with the span scatters the clicks over it.
        let x = THUMBNAIL_WIDTH / 8 + click * 97 % (THUMBNAIL_WIDTH / 2);
        let place = Point::new(x as i32, THUMBNAIL_HEIGHT as i32 / 4);
        app.tick(Input::default().with_pointer(place));
        (0..5).for_each(|_| _ = app.tick(Input::default()));
    }
}
