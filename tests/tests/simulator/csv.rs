//! `--csv`.

use tumblebox_app::{Input, SCENES};

use crate::support::table::{Row, last_row, rows};
use crate::support::{Folder, reference_app};

#[test]
fn every_scene_gives_time_zero_then_a_row_per_tick_at_full_precision() {
    for scene in SCENES.iter().map(|scene| scene.name()) {
        let arguments = format!("{scene} --headless --seed 7 --seconds 0.5 --csv -");
        let rows = rows(&Folder::new().run(&arguments).succeeds());
        assert_eq!(rows.len(), 31, "{scene}");

        let mut app = reference_app(scene, &[], 7);
        for (tick, row) in rows.into_iter().enumerate() {
            let mut expected = Vec::new();
            app.report(|name, value| expected.push((name.to_owned(), value)));
            assert!((row["time"] - tick as f32 / 60.0).abs() < 1e-6);
            assert_eq!(row, Row(expected), "{scene}");
            app.tick(Input::default());
        }
    }
}

#[test]
fn a_falling_box_turns_height_into_speed() {
    let csv = Folder::new()
        .run("--headless --set count=1 --seconds 0.5 --csv -")
        .succeeds();
    let common = "time,bodies,awake,potential,translational,rotational,energy,momentum_x,momentum_y,angular_momentum";
    assert!(csv.starts_with(common), "{csv}");

    let row = last_row(&csv);
    assert_eq!(
        (row["bodies"], row["awake"], row["rotational"]),
        (1.0, 1.0, 0.0)
    );
    assert!(row["momentum_y"] < -2.0);
    assert!((row["translational"] - row["momentum_y"].powi(2) / 2.0).abs() < 1e-4);
    assert!((row["energy"] / (9.81 * 2.3) - 1.0).abs() < 0.01);
}

#[test]
fn a_file_holds_what_standard_output_would() {
    let folder = Folder::new();
    folder
        .run("--headless --set count=2 --csv out.csv")
        .succeeds();
    let piped = folder.run("--headless --set count=2 --csv -").succeeds();
    assert_eq!(folder.text("out.csv"), piped);
    assert_eq!(last_row(&piped)["time"], 10.0);
}

#[test]
fn a_small_arena_holds_fewer_boxes_and_keeps_running() {
    let arguments = "--headless --memory 3000 --set count=40 --seconds 11 --csv -";
    let row = last_row(&Folder::new().run(arguments).succeeds());
    assert_eq!(row["time"], 11.0);
    assert!((1.0..40.0).contains(&row["bodies"]), "{row:?}");
}

#[test]
fn a_closed_pipe_ends_an_endless_run_quietly() {
    let script = "set -o pipefail; $SIM --headless --seconds 30000000 --csv - | head -n 3";
    assert_eq!(rows(&Folder::new().shell(script).succeeds()).len(), 2);
}

#[test]
fn a_closed_pipe_does_not_cost_the_other_outputs() {
    let folder = Folder::new();
    // More rows than a pipe holds, so that the simulator is sure to find it closed.
    let script =
        "set -o pipefail; $SIM --headless --seconds 100 --csv - --record run.txt | head -n 1";
    folder.shell(script).succeeds();
    assert!(folder.text("run.txt").contains("\nticks 6000\n"));
}

/// The CSV of a run in which `buttons` are tapped one after another, from tick 10 on.
fn csv_after_tapping(buttons: &str) -> String {
    let mut recording = String::from("format 1\nscene boxes\nticks 40\n");
    for (button, tick) in buttons.split(' ').zip((10..).step_by(2)) {
        recording += &format!("at {tick} {button}\nat {} none\n", tick + 1);
    }
    let folder = Folder::new();
    folder.write("run.txt", recording);
    folder.run("--headless --replay run.txt --csv -").stdout
}

#[test]
fn time_spent_paused_gives_no_rows() {
    let open_menu_and_pause = "a x";
    assert_eq!(rows(&csv_after_tapping(open_menu_and_pause)).len(), 11);
}

#[test]
fn picking_another_scene_starts_a_new_table() {
    let open_menu_and_pick_the_next_scene = "a b x y x";
    let csv = csv_after_tapping(open_menu_and_pick_the_next_scene);
    let (boxes, next) = csv.split_once("\n\n").unwrap();
    assert_eq!(rows(boxes).len(), 11);
    assert!(rows(next).len() > 15);
    assert_ne!(boxes.lines().next(), next.lines().next());
}
