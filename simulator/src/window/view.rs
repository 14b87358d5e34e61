//! The window's picture: the app's screen, with the list of keys below it.

use anyhow::{Result, ensure};
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics_simulator::{
    OutputSettingsBuilder, SimulatorDisplay, SimulatorEvent, Window,
};
use tumblebox_app::{App, PALETTE, Pace, Screen};

use crate::keyboard::KEYS;

const TITLE: &str = "Tumblebox";
const LARGEST_DEFAULT_SCALE: u32 = 3;
/// Desktop pixels kept free for the window's title bar.
const TITLE_BAR: Size = Size::new(0, 40);
/// The longest side, in desktop pixels, that graphics cards can be relied on to draw.
const LONGEST_SIDE: u32 = 8192;

pub struct View {
    window: Window,
    display: SimulatorDisplay<Rgb565>,
    /// Palette indices of the screen, then of the list of keys.
    pixels: Vec<u8>,
    keys_size: Size,
}

impl View {
    /// Without a `scale`, the window is as large as fits the `desktop`.
    pub fn new(screen: Screen, scale: Option<u32>, desktop: Option<Size>) -> Result<Self> {
        let keys_size = Size::new(screen.width(), App::keys_height(screen.width(), KEYS));
        let size = keys_size + Size::new(0, screen.height());
        let fitting = desktop.map_or(1, |desktop| {
            let room = desktop.saturating_sub(TITLE_BAR).component_div(size);
            room.width.min(room.height).clamp(1, LARGEST_DEFAULT_SCALE)
        });
        let scale = scale.unwrap_or(fitting);
        let most = LONGEST_SIDE / size.width.max(size.height);
        ensure!(
            scale <= most,
            "--scale {scale}: a window for this screen allows 1 to {most}"
        );

        let mut window = Window::new(TITLE, &OutputSettingsBuilder::new().scale(scale).build());
        // The app's pacer keeps time. The window's own limiter would drift against it.
        window.set_max_fps(u32::MAX);
        Ok(Self {
            window,
            display: SimulatorDisplay::new(size),
            pixels: vec![0; (size.width * size.height) as usize],
            keys_size,
        })
    }

    /// Draws a frame. The first call opens the window.
    pub fn show(&mut self, app: &App, pace: Pace) {
        let (screen, keys) = self.pixels.split_at_mut(app.screen().pixels());
        app.draw(screen, pace);
        app.draw_keys(keys, self.keys_size, KEYS);

        let colours = self.pixels.iter().map(|&index| PALETTE[usize::from(index)]);
        let Ok(()) = self
            .display
            .fill_contiguous(&self.display.bounding_box(), colours);
        self.window.update(&self.display);
    }

    /// What happened since the last call, with positions in the app's pixels.
    pub fn events(&self) -> impl Iterator<Item = SimulatorEvent> {
        self.window.events()
    }
}
