use super::{Rig, Setup};
use crate::{Input, Key, SCENES};

#[test]
fn pause_holds_the_picture_and_single_step_takes_one_tick() {
    let mut rig = Rig::new("boxes count=5");
    rig.wait(20);
    rig.choose("Pause");
    let frame = rig.frame();
    assert!(!rig.app.tick(Input::default()));
    assert!(rig.app.ticks() == 20 && rig.frame() == frame);

    rig.choose("Single step");
    assert_eq!(rig.app.ticks(), 21);
    rig.tap(Key::X);
    assert_eq!((rig.app.ticks(), rig.column("bodies")), (22, 2.0));
    rig.tap(Key::Y);
    assert_eq!(rig.app.ticks(), 23);
}

#[test]
fn slow_motion_takes_the_same_ticks_at_a_quarter_of_the_rate() {
    let (mut slow, mut normal) = (Rig::new("boxes count=5"), Rig::new("boxes count=5"));
    slow.choose("Slow motion");
    slow.hold(Key::A, 1);
    slow.wait(240);
    normal.wait(60);
    assert_eq!(slow.app.state_hash(), normal.app.state_hash());
}

#[test]
fn a_tap_between_the_steps_of_slow_motion_counts() {
    for delay in 0..4 {
        let mut rig = Rig::new("boxes");
        rig.choose("Slow motion");
        rig.tap(Key::A);
        rig.wait(delay);
        rig.tap(Key::X);
        rig.wait(100);
        assert_eq!(rig.column("bodies"), 1.0);
    }
}

#[test]
fn restart_repeats_the_run_bit_for_bit() {
    for scene in SCENES {
        let (mut restarted, mut fresh) = (Rig::new(scene.name()), Rig::new(scene.name()));
        restarted.hold(Key::Y, 40);
        restarted.wait(1);
        restarted.choose("Restart");
        restarted.wait(29);
        fresh.wait(30);
        assert_eq!(
            restarted.app.state_hash(),
            fresh.app.state_hash(),
            "{scene:?}"
        );
        assert!(restarted.frame() == fresh.frame(), "{scene:?}");
    }
}

#[test]
fn the_scene_runs_while_a_number_is_tuned_and_not_under_the_list() {
    let mut rig = Rig::new("forces");
    rig.go_to("gravity");
    assert_eq!(rig.app.ticks(), 0);
    rig.taps(&[Key::X, Key::Y, Key::Y, Key::Y, Key::B]);
    assert_eq!(rig.app.ticks(), 9);
    assert_eq!(rig.app.world().gravity().y, -0.2);
}

#[test]
fn four_buttons_reach_every_scene() {
    let mut rig = Rig::new("boxes");
    for scene in SCENES.iter().cycle().skip(1).take(SCENES.len()) {
        rig.taps(&[Key::A, Key::B, Key::X, Key::Y, Key::X]);
        assert_eq!((rig.app.settings().scene(), rig.app.ticks()), (*scene, 1));
    }
}

#[test]
fn picking_the_running_scene_loses_nothing() {
    let mut rig = Rig::new("boxes size=0.5");
    rig.taps(&[Key::X, Key::A, Key::B, Key::X, Key::X]);
    assert_eq!(
        (rig.column("bodies"), rig.setting("size").as_str()),
        (1.0, "0.5")
    );
}

#[test]
fn the_press_that_leaves_the_menu_does_not_reach_the_scene() {
    let mut rig = Rig::new("boxes");
    rig.go_to("Clear");
    rig.hold(Key::X, 60);
    assert_eq!((rig.app.ticks(), rig.column("bodies")), (59, 0.0));
}

#[test]
fn a_stuck_button_leaves_the_menu_usable() {
    let mut rig = Rig::new("boxes");
    rig.hold(Key::B, 100);
    for key in [Key::A, Key::Y, Key::X] {
        rig.hold(key | Key::B, 1);
        rig.hold(Key::B, 100);
    }
    assert_eq!(rig.app.ticks(), 101, "Single step is one row down");
}

#[test]
fn a_legend_can_be_clicked_beside_its_button() {
    for (size, a, x) in [
        ((320, 240), (8, 8), (312, 8)),
        ((240, 240), (10, 232), (130, 232)),
    ] {
        let mut rig = Setup::new("boxes").screen(size).start();
        rig.tap(Rig::pointer(x));
        assert_eq!(rig.column("bodies"), 1.0);
        rig.tap(Rig::pointer(a));
        assert!(!rig.app.tick(Input::default()));
    }
}

#[test]
fn a_menu_row_can_be_clicked() {
    let mut rig = Rig::new("boxes");
    rig.tap(Key::A);
    rig.tap(Rig::pointer((160, 48)));
    rig.wait(10);
    assert_eq!(
        (rig.app.ticks(), rig.column("bodies")),
        (1, 0.0),
        "a single step"
    );
}

#[test]
fn help_offers_to_scroll_only_when_there_is_more() {
    for (size, scrolls) in [((160, 128), true), ((320, 240), false)] {
        let mut rig = Setup::new("cradle").screen(size).start();
        let last_rows = (size.0 * (size.1 - 10)) as usize;
        rig.go_to("Help");
        let up_and_down = rig.frame().split_off(last_rows);
        rig.tap(Key::X);
        assert_eq!(rig.frame()[last_rows..] == up_and_down, scrolls);
    }
}
