//! Whole worlds, as pictures.

use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::pixelcolor::Rgb565;
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use tumblebox::draw::{Camera, Style};
use tumblebox::{Aabb, Body, Error, Shape, World};

/// 1.6 m by 0.7 m, at ten pixels to the metre.
fn picture<C: PixelColor>(world: &World, style: Style<C>) -> MockDisplay<C> {
    let mut display = MockDisplay::new();
    display.set_allow_overdraw(true);
    let screen = Rectangle::new(Point::zero(), Size::new(16, 7));
    let camera = Camera::fit(Aabb::new((-0.8, -0.1), (0.8, 0.6)), screen);
    let Ok(()) = world.draw(&mut display, &camera, &style);
    display
}

fn two_boxes_on_a_floor(buffer: &mut [u8]) -> Result<World<'_>, Error> {
    let mut world = World::new(buffer);
    world.add_body(
        Body::fixed().at((0.0, -0.5)),
        &[Shape::rectangle(10.0, 1.0)],
    )?;
    for x in [-0.3, 0.3] {
        world.add_body(Body::dynamic().at((x, 0.3)), &[Shape::square(0.6)])?;
    }
    Ok(world)
}

fn let_sleep(world: &mut World) -> Result<(), Error> {
    (0..60).try_for_each(|_| world.step(1.0 / 60.0).map(drop))
}

#[test]
fn touching_boxes_stay_apart_in_monochrome_and_show_their_sleep() -> Result<(), Error> {
    let mut buffer = [0; 2048];
    let mut world = two_boxes_on_a_floor(&mut buffer)?;
    picture(&world, Style::monochrome()).assert_pattern(&[
        "  ############  ",
        "  #....##....#  ",
        "  #..#.##..#.#  ",
        "  #....##....#  ",
        "  #....##....#  ",
        "  ############  ",
        "################",
    ]);
    let_sleep(&mut world)?;
    picture(&world, Style::monochrome()).assert_pattern(&[
        "  ############  ",
        "  #....##....#  ",
        "  #....##....#  ",
        "  #....##....#  ",
        "  #....##....#  ",
        "  ############  ",
        "################",
    ]);
    Ok(())
}

#[test]
fn in_colour_floor_outline_waking_and_sleeping_all_differ() -> Result<(), Error> {
    let mut buffer = [0; 2048];
    let mut world = two_boxes_on_a_floor(&mut buffer)?;
    let at =
        |world: &World, x, y| picture::<Rgb565>(world, Style::color()).get_pixel(Point::new(x, y));
    let mut colors = vec![
        at(&world, 0, 0),
        at(&world, 0, 6),
        at(&world, 2, 3),
        at(&world, 4, 3),
    ];
    let_sleep(&mut world)?;
    colors.push(at(&world, 4, 3));
    colors.sort();
    colors.dedup();
    assert_eq!(colors.len(), 5);
    Ok(())
}

#[cfg(feature = "events")]
#[test]
fn sensors_are_drawn_only_on_request() -> Result<(), Error> {
    let mut buffer = [0; 1024];
    let mut world = World::new(&mut buffer);
    world.add_body(
        Body::fixed().at((-0.6, 0.55)),
        &[Shape::rectangle(0.4, 0.1).sensor()],
    )?;
    picture(&world, Style::monochrome()).assert_pattern(&[]);
    let paint = tumblebox::draw::Paint::new(embedded_graphics::pixelcolor::BinaryColor::On);
    picture(&world, Style::monochrome().sensors(Some(paint))).assert_pattern(&["####"]);
    Ok(())
}

#[cfg(feature = "joints")]
#[test]
fn a_joint_is_a_line_between_two_dots() -> Result<(), Error> {
    let mut buffer = [0; 1024];
    let mut world = World::new(&mut buffer);
    let hook = world.add_body(Body::fixed(), &[])?;
    let bob = world.add_body(Body::dynamic().at((0.0, 9.0)), &[Shape::square(0.1)])?;
    world.add_joint(tumblebox::Joint::distance(
        hook,
        bob,
        (-0.7, 0.48),
        (0.1, 0.48),
    ))?;
    picture(&world, Style::monochrome()).assert_pattern(&[
        "##      ##", //
        "##########", //
    ]);
    picture(&world, Style::monochrome().joints(None)).assert_pattern(&[]);
    Ok(())
}

#[cfg(feature = "tiles")]
#[test]
fn a_map_and_a_concave_shape_show_no_seams_and_a_disabled_body_does_not_show() -> Result<(), Error>
{
    use tumblebox::{Tile, TileMap, Vec2};

    let mut buffer = [0; 2048];
    let mut world = World::new(&mut buffer);
    let map = TileMap::new(2, 1, 0.4).tiles(&[Tile::SOLID, Tile::FALLING]);
    world.add_body(Body::fixed().at((-0.82, -0.1)), &[Shape::tile_map(&map)])?;
    let corner = [
        (0.0, 0.0),
        (0.5, 0.0),
        (0.5, 0.2),
        (0.2, 0.2),
        (0.2, 0.5),
        (0.0, 0.5),
    ]
    .map(Vec2::from);
    world.add_body(Body::dynamic().at((0.2, 0.0)), &[Shape::concave(&corner)])?;
    let hidden = world.add_body(Body::dynamic(), &[Shape::square(1.0)])?;
    world.body_mut(hidden)?.set_enabled(false);
    picture(&world, Style::monochrome()).assert_pattern(&[
        "         ####   ",
        "         #..#   ",
        "         #..#   ",
        "####     #..####",
        "#####    #.....#",
        "######   #.....#",
        "#######  #######",
    ]);
    Ok(())
}
