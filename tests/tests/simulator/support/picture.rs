//! Pictures from the app, from files and from the X server, in one form that can be compared.

use std::fs::File;
use std::path::Path;

use embedded_graphics::pixelcolor::Rgb888;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use tumblebox_app::{App, PALETTE, Pace};

#[derive(Clone, PartialEq)]
pub struct Picture {
    pub size: Size,
    pixels: Vec<Rgb888>,
}

impl Picture {
    pub fn from_fn(size: Size, colour_at: impl Fn(Point) -> Rgb888) -> Self {
        let pixels = Rectangle::new(Point::zero(), size)
            .points()
            .map(colour_at)
            .collect();
        Self { size, pixels }
    }

    /// The app's screen, without a frame-rate readout.
    pub fn of(app: &App) -> Self {
        let mut frame = vec![0; app.screen().pixels()];
        app.draw(&mut frame, Pace::default());
        Self {
            size: Size::new(app.screen().width(), app.screen().height()),
            pixels: frame
                .iter()
                .map(|&index| PALETTE[usize::from(index)].into())
                .collect(),
        }
    }

    pub fn from_png(path: &Path) -> Self {
        let mut decoder = png::Decoder::new(File::open(path).unwrap());
        decoder.set_transformations(png::Transformations::EXPAND);
        let mut reader = decoder.read_info().unwrap();
        let mut bytes = vec![0; reader.output_buffer_size()];
        let info = reader.next_frame(&mut bytes).unwrap();
        Self {
            size: Size::new(info.width, info.height),
            pixels: bytes.chunks(3).map(rgb).collect(),
        }
    }

    /// What a viewer shows at each frame of a GIF, and for how many hundredths of a second.
    pub fn from_gif(path: &Path) -> Vec<(Self, u16)> {
        let mut options = gif::DecodeOptions::new();
        options.set_color_output(gif::ColorOutput::RGBA);
        options.check_frame_consistency(true);
        let decoder = options.read_info(File::open(path).unwrap()).unwrap();
        let size = Size::new(decoder.width().into(), decoder.height().into());
        let mut canvas = Self::from_fn(size, |_| Rgb888::MAGENTA);
        let paint = |frame: gif::Frame| {
            assert_eq!(frame.dispose, gif::DisposalMethod::Keep);
            let corner = Point::new(frame.left.into(), frame.top.into());
            let area = Rectangle::new(corner, Size::new(frame.width.into(), frame.height.into()));
            let pixels = area.points().zip(frame.buffer.chunks(4));
            for (point, rgba) in pixels.filter(|(_, rgba)| rgba[3] != 0) {
                let index = canvas.index(point);
                canvas.pixels[index] = rgb(rgba);
            }
            (canvas.clone(), frame.delay)
        };
        decoder.into_iter().map(Result::unwrap).map(paint).collect()
    }

    pub fn at(&self, point: Point) -> Rgb888 {
        self.pixels[self.index(point)]
    }

    pub fn magnified(&self, scale: u32) -> Self {
        Self::from_fn(self.size * scale, |point| self.at(point / scale as i32))
    }

    /// The pixels of `area` that differ between the two.
    pub fn differences(&self, other: &Self, area: Rectangle) -> Vec<Point> {
        area.points()
            .filter(|&point| self.at(point) != other.at(point))
            .collect()
    }

    fn index(&self, point: Point) -> usize {
        point.y as usize * self.size.width as usize + point.x as usize
    }
}

fn rgb(bytes: &[u8]) -> Rgb888 {
    Rgb888::new(bytes[0], bytes[1], bytes[2])
}
