//! The last frame of a run as a PNG.

use std::io;

use png::{ColorType, Encoder, EncodingError};
use tumblebox_app::App;

use super::picture::{Camera, Patch, palette_bytes};
use super::{Destination, Format};

pub struct Png {
    out: Destination,
    camera: Camera,
}

impl Png {
    pub fn new(out: Destination, camera: Camera) -> Self {
        Self { out, camera }
    }

    fn encode(&mut self, Patch { area, pixels }: Patch) -> Result<(), EncodingError> {
        let (width, height) = (area.columns.len() as u32, area.rows.len() as u32);
        let mut encoder = Encoder::new(&mut self.out, width, height);
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(palette_bytes());
        encoder.set_compression(png::Compression::Best);
        encoder.set_filter(png::FilterType::Up);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&pixels)?;
        writer.finish()
    }
}

impl Format for Png {
    fn finish(mut self: Box<Self>, app: &App) -> io::Result<()> {
        let camera = &self.camera;
        match self.encode(camera.patch(&camera.shoot(app), &camera.whole_screen())) {
            Ok(()) => self.out.commit(),
            Err(EncodingError::IoError(error)) => Err(error),
            Err(error) => Err(io::Error::other(error)),
        }
    }
}
