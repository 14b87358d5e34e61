//! Experiment files, from the command line.

use crate::support::Folder;
use crate::support::table::{last_row, rows};

const FORMAT_1: &str = include_str!("../../experiments/format-1.toml");

/// The blocks of a manual's page that are in this language.
fn blocks<'p>(page: &'p str, language: &'p str) -> impl Iterator<Item = &'p str> {
    (page.split("```").skip(1).step_by(2)).filter_map(move |block| block.strip_prefix(language))
}

#[test]
fn a_format_1_file_keeps_opening() {
    let folder = Folder::new();
    folder.write("old.toml", FORMAT_1);
    let row = last_row(
        &folder
            .run("old.toml --headless --seconds 2 --csv -")
            .succeeds(),
    );
    assert!((row["lift_x"] - 5.2).abs() < 1e-3);
    assert!(row["cart_x"] > 0.3 && row["pill_y"] < 2.5, "{row:?}");
}

#[test]
fn a_file_takes_settings_gives_every_output_and_replays_without_the_file() {
    let folder = Folder::new();
    folder.write("my.toml", FORMAT_1);
    let flags = "--set slope=30° --seconds 1 --record run.txt --png a.png --gif a.gif --data live";
    let csv = folder
        .run(&format!("my.toml --headless {flags} --csv -"))
        .succeeds();
    assert!((rows(&csv)[0]["bob_x"] - 5.5).abs() < 1e-5);

    folder.shell("rm my.toml").succeeds();
    let replayed = folder.run("--headless --replay run.txt --png b.png --data again --csv -");
    assert_eq!(replayed.succeeds(), csv);
    folder
        .shell("cmp a.png b.png && diff -r live again && test -s a.gif")
        .succeeds();
    assert_eq!(folder.text("live/001-every_key.csv"), csv);
}

#[test]
fn a_mistake_names_the_file_the_line_and_the_nearest_word() {
    let folder = Folder::new();
    folder.write("my.toml", "format = 1\n[[body]]\ncirkle = 1");
    let run = |arguments| folder.run(&format!("--headless {arguments}"));
    run("my.toml").exits(2, &["my.toml: line 3: `cirkle`", "did you mean `circle`?"]);
    run("absent.toml").exits(2, &["cannot read absent.toml"]);
    run("/dev/zero").exits(2, &["limit of 64 KiB"]);
}

#[test]
fn no_output_replaces_the_experiment() {
    let folder = Folder::new();
    folder.write("my.toml", FORMAT_1);
    (folder.run("my.toml --headless --csv my.toml")).exits(2, &["same file"]);
    assert_eq!(folder.text("my.toml"), FORMAT_1);
}

#[test]
fn every_experiment_in_the_manual_runs() {
    let pages = [
        include_str!("../../../docs/labs.md"),
        include_str!("../../../docs/experiments.md"),
    ];
    let files: Vec<_> = pages.iter().flat_map(|page| blocks(page, "toml")).collect();
    assert_eq!(files.len(), 3);
    for file in files {
        let folder = Folder::new();
        folder.write("my.toml", file);
        let rows = rows(
            &folder
                .run("my.toml --headless --seconds 2 --csv -")
                .succeeds(),
        );
        assert!(rows.iter().any(|row| row["translational"] > 0.01), "{file}");
    }
}

#[test]
fn the_manuals_double_pendulum_keeps_its_energy() {
    let (folder, page) = (Folder::new(), include_str!("../../../docs/labs.md"));
    folder.write("double.toml", blocks(page, "toml").next().unwrap());
    let rows = rows(
        &folder
            .run("double.toml --headless --seconds 20 --csv -")
            .succeeds(),
    );
    let most_kinetic = rows
        .iter()
        .map(|row| row["translational"])
        .fold(0.0, f32::max);
    for row in &rows {
        assert!(
            (row["energy"] - rows[0]["energy"]).abs() < 0.01 * most_kinetic,
            "{row:?}"
        );
    }
}
