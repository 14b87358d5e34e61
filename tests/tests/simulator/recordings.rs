//! `--record` and `--replay`, and recordings that people have edited or broken.

use tumblebox_app::SCENES;
use tumblebox_sim::Recording;

use crate::support::table::{last_row, rows};
use crate::support::{Folder, Outcome};

const FORMAT_1: &str = include_str!("../../recordings/format-1.txt");
const FORMAT_2: &str = include_str!("../../recordings/format-2.txt");

fn replay(recording: impl AsRef<[u8]>) -> Outcome {
    let folder = Folder::new();
    folder.write("run.txt", recording);
    folder.run("--headless --replay run.txt --csv -")
}

/// A recording made by this very build, so that its hash is right.
fn fresh_recording() -> String {
    Folder::new()
        .run("--headless --set count=3 --seconds 1 --record -")
        .succeeds()
}

#[test]
fn every_scene_replays_to_the_same_csv_and_picture() {
    let folder = Folder::new();
    for scene in SCENES.iter().map(|scene| scene.name()) {
        let start = format!("{scene} --seed 9 --memory 100000 --screen 240x240 --seconds 1");
        let live = folder.run(&format!(
            "{start} --headless --record run.txt --csv - --png a.png"
        ));
        let replayed = folder.run("--headless --replay run.txt --csv - --png b.png");
        assert_eq!(live.succeeds(), replayed.succeeds(), "{scene}");
        folder.shell("cmp a.png b.png").succeeds();
    }
}

#[test]
fn a_recording_states_how_the_run_began() {
    let start = "--set friction=0.123456 --seed 9 --memory 50000 --screen 240x200 --seconds 2";
    let text = Folder::new()
        .run(&format!("--headless {start} --record -"))
        .succeeds();
    let engine = format!("engine {}", tumblebox::VERSION);
    let stated =
        "format 2,scene boxes,set friction=0.123456,seed 9,memory 50000,screen 240x200,ticks 120";
    for line in stated.split(',').chain([engine.as_str()]) {
        assert!(
            text.lines().any(|written| written == line),
            "no {line:?} in:\n{text}"
        );
    }
}

#[test]
fn a_format_1_recording_keeps_opening() {
    let outcome = replay(FORMAT_1);
    outcome.exits(0, &[]);
    let row = last_row(&outcome.stdout);
    assert_eq!((row["time"], row["bodies"]), (3.0, 3.0));
}

#[test]
fn a_format_2_recording_keeps_opening() {
    let folder = Folder::new();
    folder.write("run.txt", FORMAT_2);
    (folder.run("--headless --replay run.txt --data out")).exits(0, &[]);
    let typed = folder.text("out/003-forces.settings.csv");
    assert!(typed.contains(",gravity,2,m/s^2\n"), "{typed}");
    // A second of falling to the right, at the 3 m/s² that outlasted the reload.
    let row = last_row(&folder.text("out/005-drift.csv"));
    assert!(
        (row["Puck_vx"] - 3.0).abs() < 1e-3 && row["Puck_vy"].abs() < 1e-3,
        "{row:?}"
    );
}

#[test]
fn every_kind_of_line_is_written_as_it_was_read() {
    let written = Recording::read(FORMAT_2.as_bytes()).unwrap().to_string();
    let lines = |text: &str| -> Vec<String> {
        let kept = |line: &&str| {
            ["at ", "do ", "|", "screen"]
                .iter()
                .any(|it| line.starts_with(it))
        };
        let mut lines: Vec<_> = text.lines().filter(kept).map(String::from).collect();
        lines.sort();
        lines
    };
    assert_eq!(lines(&written), lines(FORMAT_2));
}

#[test]
fn a_recording_of_an_impossible_block_opens_with_a_warning() {
    replay("format 1\nscene rocking\nset inertia=1\nticks 5").exits(0, &["warning", "impossible"]);
}

#[test]
fn what_editors_and_people_do_to_a_file_changes_nothing() {
    let utf16 = |bytes: fn(u16) -> [u8; 2]| {
        "\u{feff}"
            .encode_utf16()
            .chain(FORMAT_1.encode_utf16())
            .flat_map(bytes)
            .collect()
    };
    let edits: [Vec<u8>; 13] = [
        FORMAT_1.replace('\n', "\r\n").into(),
        FORMAT_1.replace('\n', "\r").into(),
        format!("\u{feff}{FORMAT_1}").into(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
        [b"# caf\xe9, in Latin-1\n", FORMAT_1.as_bytes()].concat(),
        FORMAT_1.to_uppercase().into(),
        FORMAT_1.replace('\n', "  # a note\n\n \t").into(),
        FORMAT_1.replace(' ', "\t \u{a0}").into(),
        FORMAT_1
            .replace('=', " = ")
            .replace(',', ", ")
            .replace("320x", "320 × ")
            .into(),
        FORMAT_1
            .replace("seed ", "seed = ")
            .replace("scene ", "scene: ")
            .into(),
        format!("ticks 180\n{}", FORMAT_1.replace("ticks 180", "")).into(),
        FORMAT_1.trim_end().into(),
    ];
    let meaning = |bytes: &[u8]| Recording::read(bytes).unwrap().to_string();
    for (number, edited) in edits.iter().enumerate() {
        assert_eq!(
            meaning(edited),
            meaning(FORMAT_1.as_bytes()),
            "edit {number}"
        );
    }
}

#[test]
fn a_broken_line_is_named_with_its_cause() {
    let cases = [
        ("format 1", "format 3", "newer tumblebox-sim"),
        ("format 1", "fromat 1", "a line starts with one of format"),
        ("engine 0.1.0", "engine", "expected a version"),
        ("scene boxes", "scene boxs", "the scenes are boxes"),
        ("set size=0.35", "set size=nan", "size"),
        ("set size=0.35", "set size=1,350", "ambiguous"),
        ("set size=0.35", "set girth=1", "friction"),
        ("set size=0.35", "set size 0.35", "NAME=VALUE"),
        ("set size=0.35", "set count=4", "already given on line 5"),
        ("seed 7", "seed -7", "whole number from 0"),
        ("memory 65536", "memory 99999999999999", "1073741824"),
        ("memory 65536", "seed 8", "already given on line 11"),
        ("screen 320x240", "screen 32x24", "160"),
        ("at 11 none", "at 10 none", "ticks must rise"),
        ("at 11 none", "at soon none", "for the tick"),
        ("at 11 none", "at 11", "or `none`"),
        ("at 11 none", "at 11 x none", "must stand alone"),
        ("at 11 none", "at 11 jump", "`jump` is not an input"),
        ("at 11 none", "at 11 pointer 5", "pointer's y"),
        (
            "at 11 none",
            "at 11 pointer 320,0",
            "0 to 319 for the pointer's x",
        ),
        (
            "at 11 none",
            "at 11 pointer 1,2 pointer 3,4",
            "only one pointer",
        ),
        ("at 11 none", "at 11 tilt 0,99999", "the tilt's y"),
        ("at 11 none", "do 11 jump", "expected one of set, open"),
        ("at 11 none", "do 11 type 12", "one character"),
        ("at 11 none", "do 11 open file", "in the experiment below"),
        ("at 11 none", "do 181 pause", "after the end"),
        ("at 111 none", "at 181 none", "after the end"),
        ("ticks 180", "ticks 5184001", "24 hours"),
        (
            "hash 0123456789abcdef",
            "hash 01234",
            "16 hexadecimal digits",
        ),
    ];
    for (good, broken, cause) in cases {
        let line = FORMAT_1.lines().position(|line| line == good).unwrap() + 1;
        let text = FORMAT_1.replace(good, broken).replace('\n', "\r\n");
        replay(text).exits(2, &[&format!("run.txt: line {line}: `{broken}`"), cause]);
    }
}

#[test]
fn a_file_that_is_no_whole_recording_is_refused() {
    replay("").exits(2, &["empty"]);
    replay(b"\x89PNG\r\n\x1a\n\0\0").exits(2, &["line 1", "starts with one of"]);
    replay(FORMAT_1.split_once("at 90").unwrap().0).exits(2, &["line 20", "no `ticks` line"]);
    replay(FORMAT_1.replace("65536", "8")).exits(2, &["the recording's memory 8", "bytes"]);
}

#[test]
fn the_size_limit_is_exact_and_stops_an_endless_file() {
    let mut text = format!("{FORMAT_1}#");
    text += &"-".repeat(Recording::MAX_BYTES - text.len());
    replay(&text).exits(0, &[]);
    replay(text + "-").exits(2, &["limit of 16 MiB"]);
    Folder::new()
        .run("--headless --replay /dev/zero")
        .exits(2, &["limit of 16 MiB"]);
}

#[test]
fn a_message_never_repeats_control_codes_or_a_huge_line() {
    let huge = "z".repeat(10_000);
    for start in ["", "set ", "set count=", "at 1 ", "scene "] {
        let text = format!("{FORMAT_1}{start}\x1b[2J{huge}=1");
        let message = Recording::read(text.as_bytes()).unwrap_err().to_string();
        assert!(
            message.len() < 500 && !message.contains('\x1b'),
            "{message}"
        );
    }
}

#[test]
fn an_edit_that_changes_the_outcome_plays_with_a_warning() {
    let outcome = replay(fresh_recording().replace("count=3", "count=2"));
    outcome.exits(0, &["warning: the outcome differs"]);
    assert_eq!(last_row(&outcome.stdout)["bodies"], 2.0);
}

#[test]
fn another_engine_version_or_a_missing_hash_plays_with_a_warning() {
    let recording = fresh_recording();
    let older = replay(recording.replace(tumblebox::VERSION, "0.0.9"));
    older.exits(
        0,
        &["warning: recorded with engine 0.0.9", tumblebox::VERSION],
    );
    assert!(!older.stderr.contains("differs"));
    replay(recording.replace("hash", "# hash")).exits(0, &["warning", "no hash"]);
}

#[test]
fn seconds_cuts_a_replay_short_without_a_false_alarm() {
    let folder = Folder::new();
    folder.write("run.txt", fresh_recording());
    let csv = folder
        .run("--headless --replay run.txt --seconds 0.5 --csv -")
        .succeeds();
    assert_eq!(rows(&csv).len(), 31);
}

#[test]
fn the_recording_in_the_manual_plays_as_it_says() {
    let manual = include_str!("../../../docs/simulator.md");
    let example = manual
        .split("```")
        .find(|block| block.contains("\nformat 2"))
        .unwrap();
    let outcome = replay(example.strip_prefix("text").unwrap());
    assert_eq!(last_row(&outcome.stdout)["bodies"], 2.0);
}
