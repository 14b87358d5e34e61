//! What a panel shows.

use std::fs;
use std::path::PathBuf;

use embedded_graphics::pixelcolor::{Rgb565, Rgb888};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use crate::firmware::repository;

/// An image, row by row.
#[derive(Clone, PartialEq)]
pub struct Picture {
    /// In pixels.
    pub size: Size,
    /// From the top left.
    pub pixels: Vec<Rgb565>,
}

impl Picture {
    /// Where the pixels of one colour are.
    pub fn points_of(&self, color: Rgb565) -> impl Iterator<Item = Point> {
        self.points()
            .filter(move |&(_, found)| found == color)
            .map(|(point, _)| point)
    }

    /// Where it differs from another picture of the same size.
    pub fn differences(&self, other: &Self) -> Vec<Point> {
        assert_eq!(self.size, other.size);
        let pairs = self.points().zip(&other.pixels);
        pairs
            .filter(|((_, ours), theirs)| ours != *theirs)
            .map(|((point, _), _)| point)
            .collect()
    }

    /// Writes it to `target/panels/NAME.ppm`, for a person to look at.
    pub fn save(&self, name: &str) -> PathBuf {
        let folder = repository().join("target/panels");
        let path = folder.join(name).with_extension("ppm");
        let mut file = format!("P6 {} {} 255\n", self.size.width, self.size.height).into_bytes();
        let colors = self.pixels.iter().map(|&color| Rgb888::from(color));
        file.extend(colors.flat_map(|color| [color.r(), color.g(), color.b()]));
        fs::create_dir_all(folder)
            .and_then(|()| fs::write(&path, file))
            .expect("target is writable");
        path
    }

    fn points(&self) -> impl Iterator<Item = (Point, Rgb565)> {
        Rectangle::new(Point::zero(), self.size)
            .points()
            .zip(self.pixels.iter().copied())
    }
}
