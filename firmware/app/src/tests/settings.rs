use super::std::string::{String, ToString};
use super::std::vec::Vec;
use super::{Rig, Setup};
use crate::{SCENES, Screen, Settings};

fn refusal(scene: &str, name: &str, value: &str) -> String {
    let mut settings = Setup::new(scene).settings;
    let message = settings.set(name, value).unwrap_err().to_string();
    assert_eq!(settings, Setup::new(scene).settings);
    message
}

#[test]
fn a_refusal_names_the_setting_and_what_is_allowed() {
    assert_eq!(
        refusal("boxes", "size", "9"),
        "size cannot be `9`: it must be from 0.05 to 1.5 m"
    );
    assert_eq!(
        refusal("forces", "count", "2.5"),
        "count cannot be `2.5`: it must be a whole number from 1 to 6"
    );
    assert_eq!(
        refusal("rocking", "impact", "x"),
        "impact cannot be `x`: it must be auto, or from 0 to 1"
    );
    assert_eq!(
        refusal("boxes", "colour", "red"),
        "boxes has no setting `colour`: it has count, size, friction, restitution, solver, sleep, \
         slop and skin"
    );
    assert!(refusal("boxes", "size", &"é".repeat(500)).contains("é…`"));
}

#[test]
fn no_setting_takes_what_is_not_a_finite_number() {
    for scene in SCENES {
        for setting in scene.settings() {
            for value in ["", "NaN", "inf", "-inf", "1e30", "-1e30", "1/0", "1,2,3"] {
                assert!(refusal(scene.name(), setting.name(), value).starts_with(setting.name()));
            }
        }
    }
}

#[test]
fn values_are_read_as_people_type_them() {
    for (scene, name, typed, value) in [
        ("forces", "gravity", "9,81", 9.81),
        ("forces", "gravity", "9.81 m/s²", 9.81),
        ("forces", "gravity", "“1.62”", 1.62),
        ("forces", "mass", "2kg", 2.0),
        ("forces", "mass", "250 g", 0.25),
        ("rocking", "tilt", "10°", 0.174_532_92),
        ("rocking", "spin", "−0.1", -0.1),
        ("rocking", "step", "1/240", 1.0 / 240.0),
        ("bridge", "strength", "6 000 N", 6000.0),
    ] {
        let mut rig = Rig::new(scene);
        rig.app.set(name, typed).unwrap();
        assert_eq!(rig.setting(name).parse::<f32>(), Ok(value), "{typed}");
    }
}

#[test]
fn a_refusal_gives_the_true_cause() {
    for (scene, name, typed, cause) in [
        (
            "bridge",
            "strength",
            "6,000",
            "the comma is ambiguous; write 6000 or 6.000",
        ),
        (
            "forces",
            "gravity",
            "2 kg",
            "that unit does not convert to m/s²",
        ),
        (
            "forces",
            "mass",
            "2 stone",
            "that unit does not convert to kg",
        ),
        (
            "boxes",
            "friction",
            "1 N",
            "it is a plain number, with no unit",
        ),
        (
            "rocking",
            "tilt",
            "10",
            "it must be from -1.57 to 1.57 rad, or -89.95 to 89.95°",
        ),
    ] {
        assert_eq!(
            refusal(scene, name, typed),
            [name, " cannot be `", typed, "`: ", cause].concat()
        );
    }
}

#[test]
fn the_menu_shows_words_which_can_be_set_too() {
    for setting in SCENES.iter().flat_map(|scene| scene.settings()) {
        let label = setting.label().to_string();
        assert!(
            label.starts_with(char::is_uppercase) && !label.contains('_') && label != "Elasticity"
        );
    }
    let rig = Rig::new("forces restitution=0.5");
    assert_eq!(rig.setting("elasticity"), "0.5");
}

#[test]
fn each_scene_keeps_its_settings_until_they_are_put_back() {
    let mut rig = Rig::new("rocking preset=classroom drag=0.5");
    let (rocking, set) = (rig.app.settings().scene(), *rig.app.settings());
    for &scene in SCENES.iter().filter(|&&scene| scene != rocking) {
        rig.app.open(scene);
        assert_eq!(*rig.app.settings(), Settings::new(scene));
        rig.adjust(scene.settings()[0].name(), 1);
    }
    rig.app.open(rocking);
    assert_eq!(*rig.app.settings(), set);
    rig.choose("Default settings");
    assert_eq!(*rig.app.settings(), Settings::new(rocking));
}

#[test]
fn every_column_that_has_a_unit_names_it() {
    for (scene, column, unit) in [
        ("boxes", "time", "s"),
        ("boxes", "bodies", ""),
        ("boxes", "momentum_y", "kg m/s"),
        ("forces", "vx2", "m/s"),
        ("rocking", "acceleration", "rad/s²"),
        ("tumbling", "spin_x", "rad/s"),
        ("tumbling", "orientation_x", ""),
        ("tumbling", "ghost_angular_momentum_z", "kg m²/s"),
        ("pendulum", "bob_x", "m"),
        ("pendulum", "bob_angle", "rad"),
    ] {
        let rig = Rig::new(scene);
        assert!(rig.column(column).is_finite());
        assert_eq!(rig.app.settings().scene().unit_of(column), unit, "{column}");
    }
}

#[test]
fn names_and_words_may_be_in_any_case() {
    let rig = Rig::new("BOXES Solver=PRECISE sleep=False");
    assert_eq!(
        (
            rig.setting("solver").as_str(),
            rig.setting("sleep").as_str()
        ),
        ("precise", "off")
    );
}

#[test]
fn every_notch_of_the_menu_reads_back_and_starts_its_scene() {
    for scene in SCENES {
        for (setting, up) in scene
            .settings()
            .iter()
            .flat_map(|s| [(s, false), (s, true)])
        {
            let mut setup = Setup::new(scene.name()).memory(32 * 1024);
            for _ in 0..200 {
                setup.settings.adjust(setting, up);
                let mut copy = Settings::new(scene);
                for (setting, value) in setup.settings.iter() {
                    copy.set(setting.name(), &value.to_string()).unwrap();
                }
                assert_eq!(copy, setup.settings);
            }
            let mut rig = setup.screen((160, 128)).start();
            rig.wait(30);
            rig.frame();
            assert_eq!(rig.app.fault(), None, "{scene:?} {}", setting.name());
        }
    }
}

#[test]
fn notches_widen_with_the_value_and_are_the_same_both_ways() {
    let mut settings = Setup::new("boxes count=18").settings;
    let count = &settings.scene().settings()[0];
    let mut walk = |up| {
        let step = |_| {
            settings.adjust(count, up);
            settings.whole(count)
        };
        (0..29).map(step).collect::<Vec<_>>()
    };
    let (up, down) = (walk(true), walk(false));
    assert_eq!(up[..4], [19, 20, 25, 30]);
    assert_eq!(up[26..], [190, 200, 250]);
    assert!(down.iter().rev().skip(1).eq(&up[..28]));
}

#[test]
fn a_preset_leaves_alone_what_it_does_not_set() {
    let rig = Rig::new("rocking drag=0.5 preset=classroom step=0.02");
    let values = ["drag", "inertia", "integrator", "step"].map(|name| rig.setting(name));
    assert_eq!(values, ["0.5", "100", "euler", "0.02"]);
    assert_eq!(
        Rig::new("rocking preset=classroom preset=tall").setting("inertia"),
        "auto"
    );
}

#[test]
fn a_screen_out_of_range_is_refused() {
    assert_eq!(
        Screen::new(128, 64).unwrap_err().to_string(),
        "a screen of 128x64 is too small: it must be from 160x128 to 2048x2048"
    );
    for (width, height) in [(159, 128), (160, 127), (0, 0), (2049, 240), (320, u32::MAX)] {
        assert!(Screen::new(width, height).is_err());
    }
}

#[test]
fn a_setting_that_restarts_its_scene_says_so() {
    for setting in SCENES.iter().flat_map(|scene| scene.settings()) {
        let says_so = setting.about().ends_with("; restarts");
        assert_eq!(says_so, setting.restarts, "{}", setting.name());
    }
}
