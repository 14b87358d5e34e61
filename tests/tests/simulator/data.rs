//! `--data`.

use crate::support::Folder;
use crate::support::table::rows;

/// A folder whose `out` holds the data of a recording with these lines.
fn data_of(lines: &str) -> Folder {
    let folder = Folder::new();
    folder.write(
        "run.txt",
        format!("format 2\n{}", lines.replace("; ", "\n")),
    );
    (folder.run("--headless --replay run.txt --data out")).exits(0, &[]);
    folder
}

fn tables_in(folder: &Folder) -> Vec<String> {
    let names = folder.shell("ls -A out").succeeds();
    let tables = names.lines().filter(|name| name.matches('.').count() == 1);
    tables.map(String::from).collect()
}

#[test]
fn each_run_has_a_table_that_starts_at_time_zero() {
    let open_the_adjuster_of_count = "at 20 a; at 21 none; do 22 scroll -4; at 22 x; at 23 none";
    let folder = data_of(&format!(
        "scene forces; do 10 restart; {open_the_adjuster_of_count}; at 30 y; at 31 none; \
         do 40 open rocking; at 50 x; at 51 none; ticks 60"
    ));
    let names = tables_in(&folder);
    let expected = [
        "001-forces",
        "002-forces",
        "003-forces",
        "004-rocking",
        "005-rocking",
    ];
    assert_eq!(names, expected.map(|stem| format!("{stem}.csv")));
    for (name, bodies) in names.iter().zip([3.0, 3.0, 4.0, 1.0, 1.0]) {
        let rows = rows(&folder.text(&format!("out/{name}")));
        assert!(rows.len() > 5);
        for (tick, row) in rows.iter().enumerate() {
            assert_eq!(
                (row["time"], row["bodies"]),
                (tick as f32 / 60.0, bodies),
                "{name}"
            );
        }
    }
}

#[test]
fn the_settings_and_the_time_of_each_change_lie_beside_the_table() {
    let folder = data_of("scene forces; do 0 set gravity=1; do 30 set gravity=9,81; ticks 60");
    let settings = folder.text("out/001-forces.settings.csv");
    assert!(
        settings
            .starts_with("time,setting,value,unit\n0,count,3,\n0,mass,1,kg\n0,gravity,1,m/s^2\n")
    );
    assert!(
        settings.ends_with("\n0,seed,1,\n0.5,gravity,9.81,m/s^2\n"),
        "{settings}"
    );

    let rows = rows(&folder.text("out/001-forces.csv"));
    let fall = |tick: usize| 60.0 * (rows[tick]["vy1"] - rows[tick + 1]["vy1"]);
    assert!((fall(29) - 1.0).abs() < 1e-3 && (fall(30) - 9.81).abs() < 1e-3);
    assert!(
        (rows[0]["potential"] - 3.0 * 4.5).abs() < 1e-4,
        "the first row has the setting too"
    );

    let units = folder.text("out/001-forces.units.csv");
    let named = units
        .lines()
        .skip(1)
        .map(|line| line.split_once(',').unwrap().0);
    assert!(named.eq(rows[0].0.iter().map(|(column, _)| column)));
    assert!(units.contains("\nangular_momentum,kg m^2/s\n"));
}

#[test]
fn a_run_that_never_began_leaves_no_table() {
    let folder = data_of(
        "scene rocking; do 5 set tilt=0.1; do 5 set inertia=0.5; do 9 set inertia=5; do 20 restart; ticks 20",
    );
    assert_eq!(tables_in(&folder), ["001-rocking.csv", "002-rocking.csv"]);
    assert_eq!(rows(&folder.text("out/002-rocking.csv")).len(), 12);
}

#[test]
fn poses_has_a_row_for_each_box_at_each_time() {
    let folder = Folder::new();
    folder
        .run("--headless --set count=3 --seconds 1 --data out --poses")
        .succeeds();
    let [table, poses] =
        ["", ".poses"].map(|kind| rows(&folder.text(&format!("out/001-boxes{kind}.csv"))));
    for row in table {
        let boxes: Vec<_> = poses
            .iter()
            .filter(|pose| pose["time"] == row["time"])
            .collect();
        assert_eq!(boxes.len() as f32, row["bodies"]);
        let potential: f32 = boxes.iter().map(|pose| 9.81 * pose["y"]).sum();
        assert!((potential - row["potential"]).abs() < 1e-3);
    }
}

#[test]
fn earlier_data_in_the_folder_is_kept() {
    let folder = Folder::new();
    for seconds in [1, 0] {
        folder
            .run(&format!("spring --headless --seconds {seconds} --data out"))
            .succeeds();
    }
    let lengths =
        ["001", "002"].map(|run| rows(&folder.text(&format!("out/{run}-spring.csv"))).len());
    assert_eq!(lengths, [61, 1]);
    (folder.run("--headless --data out/001-spring.csv")).exits(2, &["--data", "not a directory"]);
}

#[test]
fn a_table_with_accents_is_marked_as_utf_8() {
    let folder = Folder::new();
    folder.write(
        "my.toml",
        "format = 1\n[[body]]\nname = 'Würfel'\nsquare = 1",
    );
    folder
        .run("my.toml --headless --seconds 0 --data out")
        .succeeds();
    let table = folder.text("out/001-experiment.csv");
    assert!(table.starts_with("\u{feff}time,") && table.contains(",Würfel_x,"));
}

#[test]
fn csv_warns_once_when_its_columns_change() {
    let folder = Folder::new();
    folder.write(
        "run.txt",
        "format 2\nscene boxes\ndo 1 open forces\ndo 2 open spring\nticks 3",
    );
    let outcome = folder.run("--headless --replay run.txt --csv -");
    outcome.exits(0, &["warning: --csv", "--data"]);
    assert_eq!(outcome.stderr.matches("second header").count(), 1);
}
