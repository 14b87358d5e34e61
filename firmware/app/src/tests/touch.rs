//! A panel of 240 by 280 with rounded corners, worked by one finger.

use super::{Rig, Setup};
use crate::{Key, SCENES};

const A: (i32, i32) = (45, 16);
const B: (i32, i32) = (45, 264);
const X: (i32, i32) = (195, 16);

fn touch(rig: &mut Rig, at: (i32, i32)) {
    rig.hold(Rig::pointer(at), 4);
    rig.wait(1);
}

/// The middle of a row of the menu, counted from the first that is in view.
fn row(index: i32) -> (i32, i32) {
    (120, 57 + 37 * index)
}

fn swipe_up(rig: &mut Rig, pixels: i32) {
    for step in 0..=pixels / 10 {
        rig.hold(Rig::pointer((120, 215 - 10 * step)), 1);
    }
    rig.wait(1);
}

#[test]
fn a_swipe_scrolls_without_choosing_and_a_setting_can_be_changed_by_touch() {
    let mut rig = Setup::new("forces").touch_screen().start();
    touch(&mut rig, A);
    swipe_up(&mut rig, 140);
    assert_eq!(rig.setting("count"), "3");
    touch(&mut rig, row(2));
    let (units_digit, more) = ((96, 225), (215, 225));
    [units_digit, more, more]
        .into_iter()
        .for_each(|at| touch(&mut rig, at));
    assert_eq!(rig.setting("gravity"), "2");
    [A, A].into_iter().for_each(|at| touch(&mut rig, at));
    assert!(!rig.app.is_in_menu());
}

#[test]
fn a_finger_reaches_every_scene() {
    let mut rig = Setup::new("boxes").touch_screen().start();
    for scene in SCENES.iter().rev() {
        [A, B, X, B, X]
            .into_iter()
            .for_each(|at| touch(&mut rig, at));
        assert_eq!(rig.app.settings().scene(), *scene);
    }
}

#[test]
fn nothing_is_drawn_under_the_rounded_corners() {
    let is_cut_off = |index: usize| {
        let [x, y] = [(index % 240, 240), (index / 240, 280)]
            .map(|(at, side)| 44_usize.saturating_sub(at.min(side - 1 - at)));
        // The tip of the stage itself may lose two pixels.
        x * x + y * y > 46 * 46
    };
    for scene in SCENES {
        let mut rig = Setup::new(scene.name()).touch_screen().start();
        for key in [Key::Y, Key::A, Key::B, Key::X] {
            rig.tap(key);
            let frame = rig.frame();
            // Backgrounds are the three darkest shades.
            let mut hidden = (0..frame.len()).filter(|&index| is_cut_off(index));
            assert_eq!(
                hidden.find(|&index| frame[index] > 2),
                None,
                "{scene:?} {key:?}"
            );
        }
    }
}
