//! The command line.

use tumblebox_app::{ARENA_BYTES, SCENES};

use crate::support::Folder;

#[test]
fn help_lists_every_flag_scene_setting_and_key() {
    let help = Folder::new().run("--help").succeeds();
    let flags =
        "set seed memory screen scale record replay headless seconds csv data poses png gif";
    let mut expected: Vec<_> = flags.split(' ').map(|flag| format!("--{flag} ")).collect();
    expected.extend(["A B X Y", "Space", "joystick", "Esc"].map(String::from));
    expected.push(ARENA_BYTES.to_string());
    for scene in SCENES {
        expected.push(format!("{}: {}", scene.name(), scene.summary()));
        expected.extend(
            scene
                .settings()
                .iter()
                .map(|setting| format!("--set {}=", setting.name())),
        );
        expected.extend(scene.keys().iter().map(|(key, _)| key.to_string()));
    }
    for text in expected {
        assert!(help.contains(&text), "no {text:?} in:\n{help}");
    }
}

#[test]
fn a_wrong_argument_exits_2_naming_it_and_what_is_allowed() {
    let cases = [
        ("bxoes", ["bxoes", "boxes"]),
        ("--frobnicate", ["--frobnicate", "Usage"]),
        ("--set count", ["--set", "NAME=VALUE"]),
        ("--set colour=red", ["colour", "friction"]),
        ("--set friction=nan", ["friction", " to "]),
        ("--set size=inf", ["size", " to "]),
        ("--set size=-1", ["size", " to "]),
        ("--set count=1.5", ["count", " to "]),
        ("--set count=", ["count", " to "]),
        ("--set solver=slow", ["solver", "precise"]),
        ("--set count=6,000", ["count", "ambiguous"]),
        (
            "rocking --set inertia=1",
            ["inertia", "1.0625 kg m² is impossible"],
        ),
        ("--screen 240x280,round", ["--screen", "corners=RADIUS"]),
        ("--poses", ["--data", "required"]),
        ("--data -", ["--data", "folder"]),
        ("--seed -1", ["--seed", "from 0 to"]),
        (
            "--seed 18446744073709551616",
            ["--seed", "18446744073709551615"],
        ),
        ("--memory lots", ["--memory", "bytes"]),
        ("--memory 99999999999", ["--memory", "1073741824"]),
        ("--memory 0", ["--memory", "bytes"]),
        ("--memory 40", ["--memory", "bytes"]),
        ("--screen 240", ["--screen", "WIDTHxHEIGHT"]),
        ("--screen 128x64", ["--screen", "160"]),
        ("--screen 99999x99999", ["--screen", "2048"]),
        ("--scale 0", ["--scale", "1 to 8"]),
        ("--scale 9", ["--scale", "1 to 8"]),
        ("--seconds -1", ["--seconds", "from 0 to"]),
        ("--seconds nan", ["--seconds", "from 0 to"]),
        ("--seconds inf", ["--seconds", "from 0 to"]),
        ("--seconds", ["--seconds", "required"]),
        ("--record a --replay b", ["--record", "--replay"]),
        ("--replay a --seed 1", ["--seed", "--replay"]),
        ("--replay absent.txt", ["absent.txt", "No such file"]),
        ("--replay .", ["--replay", "directory"]),
        ("--csv a --png ./a", ["--csv", "same file"]),
        ("--csv - --gif -", ["--csv", "same file"]),
    ];
    let folder = Folder::new();
    for (arguments, phrases) in cases {
        folder
            .run(&format!("--headless {arguments}"))
            .exits(2, &phrases);
    }
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_preset_does_not_undo_a_setting_given_before_it() {
    let run = |arguments| {
        Folder::new()
            .run(&format!("rocking --headless --seconds 1 {arguments}"))
            .succeeds()
    };
    let refined = run("--set spin=0.2 --set preset=classroom");
    assert_eq!(refined, run("--set preset=classroom --set spin=0.2"));
    assert_ne!(refined, run("--set preset=classroom"));
}

#[test]
fn too_little_memory_is_told_exactly_how_much_would_do() {
    let folder = Folder::new();
    for scene in ["boxes", "forces"] {
        let run = |bytes| folder.run(&format!("{scene} --headless --seconds 1 --memory {bytes}"));
        let message = run(0).stderr;
        let least: usize = message.split(' ').nth_back(1).unwrap().parse().unwrap();
        run(least - 1).exits(2, &[&format!("needs at least {least} bytes")]);
        run(least).succeeds();
    }
}

#[test]
fn the_seed_decides_the_run() {
    let folder = Folder::new();
    let run = |seed| {
        folder
            .run(&format!(
                "--headless --seconds 1 --set count=3 --seed {seed}"
            ))
            .succeeds()
    };
    assert!(run(1).starts_with("boxes: 1.00 s simulated, state hash "));
    assert_eq!(run(1), run(1));
    assert_ne!(run(1), run(2));
}

#[test]
fn names_may_be_in_any_case_and_the_last_value_wins() {
    let run = |arguments| {
        Folder::new()
            .run(&format!("--headless --seconds 1 {arguments}"))
            .succeeds()
    };
    assert_eq!(
        run("BOXES --set Count=1 --set SOLVER=Precise --set count=3"),
        run("boxes --set count=3 --set solver=precise")
    );
}

#[test]
#[cfg(target_os = "linux")]
fn with_no_display_it_points_to_headless_and_writes_nothing() {
    let folder = Folder::new();
    let mut simulator = folder.simulator("--seconds 1 --png out.png");
    crate::support::Outcome::of(&mut simulator).exits(1, &["no display", "--headless"]);
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn a_blind_video_driver_is_used_only_on_request_and_with_a_warning() {
    let outcome = Folder::new().shell("SDL_VIDEODRIVER=dummy $SIM --seconds 0.1");
    outcome.exits(0, &["warning", "dummy", "--headless"]);
}
