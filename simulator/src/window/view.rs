//! The window's picture: the app's screen, with the list of keys below it.

use anyhow::{Error, Result, ensure};
use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use sdl2::pixels::PixelFormatEnum;
use sdl2::render::{Texture, TextureCreator, WindowCanvas};
use sdl2::video::{FullscreenType, WindowContext};
use tumblebox_app::{App, PALETTE, Pace, Screen};

use super::desktop::Desktop;
use crate::keyboard::KEYS;
use crate::message;

const TITLE: &str = "Tumblebox";
const LARGEST_DEFAULT_SCALE: u32 = 3;
/// Desktop pixels kept free for the window's title bar.
const TITLE_BAR: Size = Size::new(0, 40);
/// The longest side, in desktop pixels, that graphics cards can be relied on to draw.
const LONGEST_SIDE: u32 = 8192;

/// Opens a window. Without a `scale`, it is as large as fits the desktop.
///
/// At any size it shows the whole picture, and reports the mouse in the picture's pixels.
pub fn open_window(desktop: &Desktop, screen: Screen, scale: Option<u32>) -> Result<WindowCanvas> {
    let size = keys_size(screen) + Size::new(0, screen.height());
    let fitting = desktop.size().map_or(1, |desktop| {
        let room = desktop.saturating_sub(TITLE_BAR).component_div(size);
        room.width.min(room.height).clamp(1, LARGEST_DEFAULT_SCALE)
    });
    let scale = scale.unwrap_or(fitting);
    let most = LONGEST_SIDE / size.width.max(size.height);
    ensure!(
        scale <= most,
        "--scale {scale}: a window for this screen allows 1 to {most}"
    );

    let mut builder = (desktop.video).window(TITLE, size.width * scale, size.height * scale);
    let mut canvas = builder
        .position_centered()
        .resizable()
        .build()?
        .into_canvas()
        .build()?;
    canvas.set_logical_size(size.width, size.height)?;
    Ok(canvas)
}

fn keys_size(screen: Screen) -> Size {
    Size::new(screen.width(), App::keys_height(screen.width(), KEYS))
}

pub struct View<'t> {
    canvas: WindowCanvas,
    texture: Texture<'t>,
    /// Palette indices of the screen, then of the list of keys.
    pixels: Vec<u8>,
    keys_size: Size,
    /// Shown in place of the keys.
    pub warning: Option<String>,
}

impl<'t> View<'t> {
    pub fn new(
        canvas: WindowCanvas,
        textures: &'t TextureCreator<WindowContext>,
        screen: Screen,
    ) -> Result<Self> {
        let (width, height) = canvas.logical_size();
        Ok(Self {
            canvas,
            texture: textures.create_texture_streaming(PixelFormatEnum::RGB24, width, height)?,
            pixels: vec![0; (width * height) as usize],
            keys_size: keys_size(screen),
            warning: None,
        })
    }

    pub fn show(&mut self, app: &App, pace: Pace) -> Result<()> {
        let (screen, keys) = self.pixels.split_at_mut(app.screen().pixels());
        app.draw(screen, pace);
        match &self.warning {
            Some(warning) => App::draw_warning(keys, self.keys_size, warning),
            None => app.draw_keys(keys, self.keys_size, KEYS),
        }

        let colours = PALETTE.map(Rgb888::from).map(|it| [it.r(), it.g(), it.b()]);
        let rgb: Vec<_> = (self.pixels.iter().map(|&index| colours[usize::from(index)])).collect();
        (self.texture).update(None, rgb.as_flattened(), 3 * self.keys_size.width as usize)?;
        // The bars beside the picture are as dark as its own ground.
        let [red, green, blue] = colours[0];
        self.canvas.set_draw_color((red, green, blue));
        self.canvas.clear();
        (self.canvas.copy(&self.texture, None, None)).map_err(Error::msg)?;
        self.canvas.present();
        Ok(())
    }

    pub fn is_full_screen(&self) -> bool {
        self.canvas.window().fullscreen_state() != FullscreenType::Off
    }

    pub fn set_full_screen(&mut self, full: bool) {
        let kind = if full {
            FullscreenType::Desktop
        } else {
            FullscreenType::Off
        };
        if let Err(cause) = self.canvas.window_mut().set_fullscreen(kind) {
            message::warn(format_args!(
                "cannot change to or from full screen: {cause}"
            ));
        }
    }
}
