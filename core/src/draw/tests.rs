use embedded_graphics::mock_display::MockDisplay;
use embedded_graphics::pixelcolor::BinaryColor::{self, Off, On};
use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;
use proptest::prelude::*;

use super::*;
use crate::geometry::tests::{point, seeded, solid};
use crate::{Aabb, Geometry, Pose, Vec2};

/// A display that panics when a pixel is drawn twice or outside it.
fn strict() -> MockDisplay<BinaryColor> {
    MockDisplay::new()
}

fn layered() -> MockDisplay<BinaryColor> {
    let mut display = strict();
    display.set_allow_overdraw(true);
    display
}

/// Draws at one pixel to the metre, with the origin at `at` on the screen.
fn picture(geometry: Geometry, at: (f32, f32), angle: f32) -> MockDisplay<BinaryColor> {
    let mut display = layered();
    let camera = Camera::new((32.0, -32.0), 1.0, display.bounding_box());
    let paint = Paint::new(Off).outline(On).mark(On);
    let Ok(()) = geometry.draw(
        &mut display,
        &camera,
        Pose::new((at.0, -at.1), angle),
        paint,
    );
    display
}

#[test]
fn a_rectangle_has_an_outline_and_a_mark_that_turns() {
    let square = Geometry::Rectangle {
        pose: Pose::IDENTITY,
        size: Vec2::new(7.0, 7.0),
    };
    picture(square, (3.5, 3.5), 0.0).assert_pattern(&[
        "#######", //
        "#.....#", //
        "#...#.#", //
        "#.....#", //
        "#.....#", //
        "#.....#", //
        "#######", //
    ]);
    picture(square, (3.5, 3.5), core::f32::consts::PI).assert_pattern(&[
        "#######", //
        "#.....#", //
        "#.....#", //
        "#.....#", //
        "#.#...#", //
        "#.....#", //
        "#######", //
    ]);
}

#[test]
fn a_circle_is_round() {
    let circle = Geometry::Circle {
        center: Vec2::ZERO,
        radius: 4.5,
    };
    picture(circle, (4.5, 4.5), 0.0).assert_pattern(&[
        "  #####  ",
        " ##...## ",
        "##.....##",
        "#.......#",
        "#.....#.#",
        "#.......#",
        "##.....##",
        " ##...## ",
        "  #####  ",
    ]);
}

#[test]
fn segments_and_slivers_are_one_pixel_thick() {
    let segment = Geometry::Segment {
        start: Vec2::ZERO,
        end: Vec2::new(9.0, -3.0),
    };
    picture(segment, (0.0, 0.0), 0.0).assert_pattern(&[
        "###      ", //
        "   ###   ", //
        "      ###", //
    ]);
    let sliver = Geometry::Rectangle {
        pose: Pose::IDENTITY,
        size: Vec2::new(4.0, 0.01),
    };
    picture(sliver, (2.0, 0.9), 0.0).assert_pattern(&["####"]);
}

#[test]
fn a_camera_fits_its_view_and_maps_pixels_both_ways() {
    let screen = Rectangle::new(Point::new(10, 20), Size::new(100, 40));
    let camera = Camera::fit(Aabb::new((-1.0, 0.0), (1.0, 2.0)), screen);
    assert_eq!(camera.view(), Aabb::new((-2.5, 0.0), (2.5, 2.0)));
    assert_eq!(camera.to_screen((-1.0, 2.0)), Vec2::new(40.0, 20.0));
    for pixel in screen.offset(30).points() {
        assert_eq!(camera.to_pixel(camera.to_world(pixel)), pixel);
    }
}

#[test]
fn a_huge_polygon_fills_the_screen_and_a_broken_one_nothing() {
    let triangle = |size: f32| [(-size, -size), (size, -size), (0.0, size)].map(Vec2::from);
    for (size, width) in [(1e9, 64), (f32::INFINITY, 0), (f32::NAN, 0)] {
        let mut display = strict();
        let Ok(()) = fill_polygon(&mut display, &triangle(size), On);
        assert_eq!(display.affected_area().size, Size::new_equal(width));
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn triangles_around_a_point_cover_each_pixel_once(hub in point(30.0), cuts in point(90.0)) {
        let rim = [(-99.0, -99.0), (cuts.x, -99.0), (199.0, -99.0), (199.0, cuts.y), (199.0, 199.0), (-99.0, 199.0)];
        let mut display = strict();
        for (index, &from) in rim.iter().enumerate() {
            let mut triangle = [hub + Vec2::new(32.0, 32.0), from.into(), rim[(index + 1) % 6].into()];
            triangle.swap(0, index % 3);
            let Ok(()) = fill_polygon(&mut display, &triangle, On);
        }
        prop_assert!(display.bounding_box().points().all(|pixel| display.get_pixel(pixel).is_some()));
    }

    #[test]
    fn any_numbers_stay_on_the_screen(numbers in prop::array::uniform12(prop_oneof![prop::num::f32::ANY, -9f32..99.0])) {
        let vertices: [Vec2; 6] = bytemuck::cast(numbers);
        let mut display = layered();
        let Ok(()) = fill_polygon(&mut display, &vertices, On);
        let camera = Camera::new(vertices[0], numbers[2], display.bounding_box());
        let polygon = Geometry::Polygon { vertices: &vertices[2..], rounding: numbers[3] };
        let paint = Paint::new(Off).outline(On).mark(On);
        let Ok(()) = polygon.draw(&mut display, &camera, Pose::IDENTITY, paint);
    }

    #[test]
    fn each_pixel_shows_how_deep_its_centre_lies(solid in solid()) {
        let mut display = layered();
        let screen = Rectangle::new(Point::new(4, 8), Size::new(50, 40));
        let camera = Camera::new(Vec2::ZERO, 30.0, screen);
        let Ok(()) = solid.geometry().draw(&mut display, &camera, solid.pose, Paint::new(Off).outline(On));
        let brute = solid.brute();
        let margin = if matches!(solid.geometry(), Geometry::Segment { .. }) { 0.71 } else { 0.01 };
        for pixel in display.bounding_box().points() {
            let depth = -brute.distance(camera.to_world(pixel)) * camera.scale();
            let expected = match depth {
                _ if depth < -margin || !screen.contains(pixel) => None,
                0.01..0.99 => Some(On),
                1.01.. => Some(Off),
                _ => continue,
            };
            prop_assert_eq!(display.get_pixel(pixel), expected, "{:?} is {} deep", pixel, depth);
        }
    }
}
