use core::f32::consts::FRAC_PI_2;

use embedded_graphics::geometry::Size;
use tumblebox::{Rotation, Vec2};

use super::std::vec;
use super::{Rig, Setup};
use crate::paint::{Canvas, Color, Fixed, Rect, Square, Style, text, wrap};
use crate::random::Random;
use crate::{App, Key, Pace, SCENES};

/// The two panels, the smallest screen, the ends of each style's range, and odd shapes.
pub const SCREENS: [(u32, u32); 10] = [
    (320, 240),
    (240, 240),
    (160, 128),
    (160, 160),
    (240, 135),
    (239, 239),
    (240, 320),
    (160, 400),
    (480, 480),
    (640, 480),
];

/// Draws the page after each of `count` presses of `key`.
fn leaf_through(rig: &mut Rig, key: Key, count: usize) {
    for _ in 0..count {
        rig.frame();
        rig.tap(key);
    }
}

#[test]
fn all_text_fits_on_every_page_of_every_scene() {
    let setups = |scene| {
        let plain = SCREENS.map(|size| Setup::new(scene).screen(size));
        plain.into_iter().chain([Setup::new(scene).touch_screen()])
    };
    for scene in SCENES {
        for setup in setups(scene.name()) {
            let mut rig = setup.start();
            leaf_through(&mut rig, Key::X, 5);
            rig.tap(Key::A);
            leaf_through(
                &mut rig,
                Key::Y,
                7 + scene.actions.len() + scene.settings.len(),
            );
            rig.taps(&[Key::B, Key::B, Key::X]);
            leaf_through(&mut rig, Key::Y, 8);
        }
    }
    for setup in setups("boxes") {
        let mut rig = setup.start();
        rig.choose("Slow motion");
        leaf_through(&mut rig, Key::A, 1);
        rig.frame();
        rig.choose("Scenes");
        leaf_through(&mut rig, Key::Y, SCENES.len());
    }
}

#[test]
fn the_tuner_fits_the_longest_value_of_every_number_on_the_smallest_screen() {
    for scene in SCENES {
        for setting in scene.settings.iter().filter(|setting| !setting.is_choice()) {
            for key in [Key::B, Key::Y] {
                let mut rig = Setup::new(scene.name()).screen((160, 128)).start();
                rig.choose("Pause");
                rig.choose(setting.name());
                rig.hold(key, 1000);
                leaf_through(&mut rig, Key::A, 2);
            }
        }
    }
}

#[test]
fn a_short_frame_gets_the_rows_that_fit() {
    let rig = Rig::new("boxes");
    for length in [0, 319, 320 * 100 + 7] {
        let mut frame = vec![0; length];
        rig.app.draw(&mut frame, Pace::default());
        let whole_rows = length / 320 * 320;
        assert!(frame[..whole_rows] == rig.frame()[..whole_rows]);
    }
}

#[test]
fn the_key_list_wraps_and_follows_the_scene() {
    let general = [
        ("A B X Y", "the four buttons"),
        ("Arrows", "move"),
        ("Esc", "quit"),
    ];
    assert!(App::keys_height(160, &general) > App::keys_height(320, &general));
    let size = Size::new(160, App::keys_height(160, &general));
    let [boxes, forces] = ["boxes", "forces"].map(|scene| {
        let mut panel = vec![0; (size.width * size.height) as usize];
        Rig::new(scene).app.draw_keys(&mut panel, size, &general);
        panel
    });
    assert!(boxes != forces);
}

#[test]
fn lines_break_at_spaces_or_else_anywhere() {
    let font = Style::for_size(320, 240).body;
    let lines = |text, fits| wrap(text, font, font.width(fits));
    assert!(lines("one two three\n\nfour", "one two").eq(["one two", "three", "", "four"]));
    assert!(lines("ωωωωω", "ωω").eq(["ωω", "ωω", "ω"]));
    assert!(lines("ab", "").eq(["a", "b"]));
}

#[test]
fn numbers_round_and_stay_short() {
    for (value, decimals, expected) in [
        (0.150_075, 4, "0.1501"),
        (-1.005_1, 2, "-1.01"),
        (-0.001, 2, "0.00"),
        (9.999, 2, "10.00"),
        (1234.56, 3, "1234.6"),
        (99_999.6, 1, "100k"),
        (-3.0e9, 2, "-3000M"),
        (f32::NAN, 2, "-"),
    ] {
        assert_eq!(text!("{}", Fixed(value, decimals)), expected);
    }
}

#[test]
fn the_fast_square_covers_the_pixels_whose_centres_are_in_it() {
    let mut random = Random::new(7);
    for case in 0..300 {
        let angle = if case < 40 {
            case as f32 * FRAC_PI_2
        } else {
            random.within(4.0)
        };
        let square = Square {
            center: Vec2::new(20.0 + random.within(30.0), 20.0 + random.within(30.0)),
            axis: Rotation::from_angle(angle).x_axis(),
            half: 10.0 + random.within(9.5),
            outline_width: 1.0,
            fill: Color::CORAL.shade(1),
            outline: Color::CORAL.shade(2),
            mark: Color::CORAL.shade(1),
        };
        let (mut frame, clip) = ([0; 40 * 40], Rect::new(3, 4, 30, 31));
        Canvas::new(&mut frame, 40, 40)
            .clipped(clip)
            .square(&square);
        for (index, pixel) in (0..).zip(frame) {
            let (x, y) = (index % 40, index / 40);
            let from_center = Vec2::new(x as f32 + 0.5, y as f32 + 0.5) - square.center;
            let [u, v] = [square.axis, square.axis.perp()].map(|axis| from_center.dot(axis).abs());
            let depth = square.half - u.max(v);
            let expected = match depth {
                _ if !clip.contains((x, y).into()) => Some(0),
                ..-0.01 => Some(0),
                0.01..0.99 if square.half > 4.0 => Some(2),
                1.01.. => Some(1),
                _ => None,
            };
            assert!(
                expected.is_none_or(|shade| pixel & 0x0f == shade),
                "case {case} at {x}, {y}"
            );
        }
    }
}

#[test]
fn the_app_fits_a_small_stack() {
    assert!(size_of::<App>() <= 5 * 1024, "{}", size_of::<App>());
}
