//! Every scene, reached by the buttons alone, or by touch alone.

use tumblebox_app::{Key, SCENES};
use tumblebox_board_tests::{
    CYCLES_PER_FRAME, Lab, Load, PIMORONI, WAVESHARE, WAVESHARE_TOUCH, Wiring,
};

/// The share of each stack that must stay unused, for paths that these tests do not take.
const STACK_MARGIN: f64 = 0.25;

#[test]
fn forces_runs_as_on_the_host_within_the_budget() {
    check_lab("forces", ("count", "6"));
}

#[test]
fn rocking_runs_as_on_the_host_within_the_budget() {
    check_lab("rocking", ("width", "0.6"));
}

#[test]
fn tumbling_runs_as_on_the_host_within_the_budget() {
    check_lab("tumbling", ("ghost", "on"));
}

fn check_lab(name: &str, (setting, value): (&str, &str)) {
    let mut lab = Lab::start(&PIMORONI);
    lab.open_scene(name);
    assert_ne!(lab.setting(setting), value);
    lab.change_setting(setting, value);

    lab.set(Key::Y, true);
    let load = Load::measure(&mut lab, 1000);
    assert!(load.worst_frame <= CYCLES_PER_FRAME, "{load:?}");
    assert_eq!(
        (load.tick_rate.round(), load.panel_rate.round()),
        (60.0, 60.0),
        "{load:?}"
    );
    lab.assert_same_picture(name);
    assert_stack_margin(&lab);
}

#[test]
fn every_scene_starts_and_plays_on_the_pimoroni_board() {
    play_every_scene(&PIMORONI, [Key::X, Key::Y]);
}

#[test]
fn every_scene_starts_and_plays_on_the_waveshare_board() {
    play_every_scene(&WAVESHARE, [Key::Press, Key::Right]);
}

#[test]
fn every_scene_starts_and_plays_by_touch_alone() {
    play_every_scene(&WAVESHARE_TOUCH, [Key::X, Key::Y]);
}

/// The first of `keys` is the action, which in an experiment starts its time afresh.
fn play_every_scene(wiring: &'static Wiring, keys: [Key; 2]) {
    let mut lab = Lab::start(wiring);
    for scene in SCENES {
        lab.open_scene(scene.name());
        for key in keys {
            lab.set(key, true);
            lab.run_frames(10);
            lab.set(key, false);
        }
        lab.assert_same_picture(&format!("{}-{}", wiring.name, scene.name()));
        assert_eq!(lab.twin().fault(), None);
        assert!(lab.twin().ticks() > 20);
    }
    assert_stack_margin(&lab);
}

#[test]
fn the_platformer_saves_a_checkpoint_and_loads_it_as_the_host_does() {
    fn column(lab: &mut Lab, wanted: &str) -> f32 {
        let mut found = f32::NAN;
        lab.twin().report(|name, value| {
            if name == wanted {
                found = value;
            }
        });
        found
    }
    fn run_until(lab: &mut Lab, name: &str, least: f32) {
        for _ in 0..600 {
            if column(lab, name) >= least {
                return;
            }
            lab.run_frames(1);
        }
        panic!("{name} is stuck at {}", column(lab, name));
    }

    let mut lab = Lab::start(&PIMORONI);
    lab.open_scene("platformer");
    lab.set(Key::Y, true);
    // Onto the crate, up the wall, and over the lava.
    for x in [9.9, 9.9, 18.2] {
        run_until(&mut lab, "x", x);
        lab.set(Key::X, true);
        lab.run_frames(5);
        run_until(&mut lab, "on_floor", 1.0);
        lab.set(Key::X, false);
    }
    run_until(&mut lab, "falls", 1.0);
    let x = column(&mut lab, "x");
    assert!((21.0..22.0).contains(&x), "it went back to x = {x}");

    let load = Load::measure(&mut lab, 1000);
    assert!(load.worst_frame <= CYCLES_PER_FRAME, "{load:?}");
    lab.assert_same_picture("platformer");
    assert_stack_margin(&lab);
}

/// The deepest calls are those that build a new scene, with the old one and the menu beneath them.
#[test]
fn restarting_a_scene_from_a_setting_leaves_the_stack_its_margin() {
    let mut lab = Lab::start(&PIMORONI);
    lab.open_scene("tumbling");
    lab.change_setting("mass", "1.1");
    assert!(lab.twin().ticks() < 5, "the scene did not restart");
    lab.tap(Key::X);
    assert_stack_margin(&lab);
}

fn assert_stack_margin(lab: &Lab) {
    for core in [0, 1] {
        let (used, size) = (lab.board.deepest_stack(core), lab.board.stack(core).len());
        println!("core {core} used {used} of its {size} bytes of stack");
        assert!(f64::from(used) <= (1.0 - STACK_MARGIN) * size as f64);
    }
}
