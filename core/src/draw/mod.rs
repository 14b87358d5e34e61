//! Drawing on any [`embedded_graphics`] target, in colour or monochrome.
//!
//! A [`Camera`] says which part of the world is seen and where on the screen. Everything is drawn
//! as horizontal spans, clipped to the camera's part of the screen, and a pixel belongs to a shape
//! when its centre does. Nothing clears the screen: do that first.

mod camera;
mod shapes;
mod spans;
mod style;
#[cfg(all(test, feature = "shapes"))]
mod tests;
mod world;

pub use camera::Camera;
pub use spans::fill_polygon;
pub use style::{Paint, Style};
