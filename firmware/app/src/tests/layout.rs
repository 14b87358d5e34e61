use embedded_graphics::geometry::Size;

use super::std::vec;
use super::{Rig, Setup};
use crate::paint::{Fixed, Style, text, wrap};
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
    for size in SCREENS {
        for scene in SCENES {
            let mut rig = Setup::new(scene.name()).screen(size).start();
            leaf_through(&mut rig, Key::X, 5);
            rig.tap(Key::A);
            leaf_through(
                &mut rig,
                Key::Y,
                7 + scene.actions.len() + scene.settings.len(),
            );
            rig.taps(&[Key::B, Key::B, Key::B, Key::X]);
            leaf_through(&mut rig, Key::Y, 8);
        }
        let mut rig = Setup::new("boxes").screen(size).start();
        rig.choose("Slow motion");
        leaf_through(&mut rig, Key::A, 1);
        rig.frame();
        rig.choose("Scenes");
        leaf_through(&mut rig, Key::Y, SCENES.len());
        rig.taps(&[Key::A, Key::B, Key::X]);
        rig.frame();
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
fn the_app_fits_a_small_stack() {
    assert!(size_of::<App>() <= 5 * 1024, "{}", size_of::<App>());
}
