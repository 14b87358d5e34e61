//! A box falls on a floor and is drawn. Any `DrawTarget` can take the place of the mock display.

use embedded_graphics::{mock_display::MockDisplay, prelude::*};
use tumblebox::draw::{Camera, Style};
use tumblebox::{Body, Shape, World};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut buffer = [0; 1024];
    let mut world = World::new(&mut buffer);
    world.add_body(Body::fixed(), &[Shape::rectangle(4.0, 0.2)])?;
    let tilted = Body::dynamic().at((0.0, 2.0)).angle(0.5);
    world.add_body(tilted, &[Shape::square(1.0)])?;
    for _ in 0..120 {
        world.step(1.0 / 60.0)?;
    }
    let mut display = MockDisplay::new();
    display.set_allow_overdraw(true);
    let camera = Camera::new((0.0, -1.5), 10.0, display.bounding_box());
    world.draw(&mut display, &camera, &Style::monochrome())?;
    println!("{display:?}");
    Ok(())
}
