//! The real window, under Xvfb. Each test waits for what it expects, so load only slows it.

use embedded_graphics::prelude::*;
use embedded_graphics::primitives::Rectangle;

use crate::support::desktop::Desktop;
use crate::support::picture::Picture;
use crate::support::table::{Row, rows};
use crate::support::{Folder, Outcome, reference_app};

const SCREEN: Rectangle = Rectangle::new(Point::zero(), Size::new(320, 240));

#[test]
fn clicks_and_keys_drop_boxes_that_appear_and_replay() {
    let folder = Folder::new();
    let desktop = Desktop::start(&folder);
    let mut window = desktop.open("boxes --record run.txt");
    let app = reference_app("boxes", &[], 0);
    let same_screen = |a: &Picture, b: &Picture| {
        a.differences(b, SCREEN)
            .iter()
            .all(|&point| app.pace_area().contains(point))
    };
    let empty_room = Picture::of(&app);
    window.wait_for_picture("the empty room", |shown| same_screen(shown, &empty_room));

    window.point_at(Point::new(70, 100));
    window.send("click 1");
    window.wait_for_row("a box at rest", |row| {
        row["bodies"] == 1.0 && row["awake"] == 0.0
    });
    let left_floor = Rectangle::with_corners(Point::new(0, 170), Point::new(130, 225));
    let right_floor = left_floor.translate(Point::new(189, 0));
    let shown = window.wait_for_picture("a box below the click", |shown| {
        shown.differences(&empty_room, left_floor).len() > 150
    });
    assert_eq!(shown.differences(&empty_room, right_floor), []);

    for (key, bodies) in [("space", 2.0), ("Return", 3.0), ("x", 4.0), ("3", 5.0)] {
        // With no delay, the key is down for far less than a tick.
        window.send(&format!("key --delay 0 {key}"));
        let dropped = window.wait_for_row(key, |row| row["bodies"] == bodies)["time"];
        window.wait_for_row("room for the next box", |row| row["time"] > dropped + 0.5);
    }
    let settled = window.wait_for_row("a pile at rest", |row| row["awake"] == 0.0)["time"];
    // Ticks run in batches; a few rows on, the pile at rest has surely been drawn.
    window.wait_for_row("later rows", |row| row["time"] > settled + 0.5);
    let shown = window.screenshot();
    let csv = window.close();

    let replayed = folder.run("--headless --replay run.txt --csv - --png end.png --scale 1");
    assert_eq!(replayed.succeeds(), csv);
    assert!(same_screen(
        &shown,
        &Picture::from_png(&folder.path("end.png"))
    ));

    let key_list = Rectangle::with_corners(
        Point::new(0, 240),
        Point::zero() + shown.size - Point::new(1, 1),
    );
    let blank = Picture::from_fn(shown.size, |_| shown.at(key_list.top_left));
    assert!(
        shown.differences(&blank, key_list).len() > 500,
        "no keys are listed"
    );
}

#[test]
fn each_set_of_keys_flies_its_own_block() {
    let folder = Folder::new();
    let desktop = Desktop::start(&folder);
    let speed = |row: &Row, block| row[&format!("vx{block}")].hypot(row[&format!("vy{block}")]);

    for (key, flown, idle) in [("e", 1, 2), ("i", 2, 1), ("Down", 2, 1)] {
        // Damping soon takes away the blocks' starting drift.
        let mut window = desktop.open("forces --set count=2 --set damping=2 --record run.txt");
        window.wait_for_row("calm", |row| speed(row, 1).max(speed(row, 2)) < 0.1);
        window.send(&format!("keydown {key}"));
        let row = window.wait_for_row(key, |row| speed(row, flown) > 0.4);
        window.send(&format!("keyup {key}"));
        assert!(speed(&row, idle) < 0.1, "{key} also flew block {idle}");

        let csv = window.close();
        assert_eq!(
            folder.run("--headless --replay run.txt --csv -").succeeds(),
            csv
        );
    }
}

#[test]
fn the_mouse_drags_a_block() {
    let folder = Folder::new();
    let desktop = Desktop::start(&folder);
    let mut window = desktop.open("forces --set count=1 --set damping=2 --record run.txt");

    window.point_at(SCREEN.center());
    window.send("mousedown 1");
    window.point_at(Point::new(260, 120));
    window.wait_for_row("the block on the right", |row| row["x1"] > 2.0);
    window.point_at(Point::new(60, 120));
    window.wait_for_row("the block on the left", |row| row["x1"] < -2.0);
    window.send("mouseup 1");

    let csv = window.close();
    assert_eq!(
        folder.run("--headless --replay run.txt --csv -").succeeds(),
        csv
    );
}

#[test]
fn time_stands_still_while_the_window_is_hidden() {
    let folder = Folder::new();
    let desktop = Desktop::start(&folder);
    let mut window = desktop.open("boxes");
    window.send("windowunmap --sync WINDOW");
    window.wait_for_standstill();
    window.send("windowmap --sync WINDOW windowfocus --sync WINDOW key space");
    window.wait_for_row("the run going on", |row| row["bodies"] == 1.0);
    window.close();
}

#[test]
fn the_window_ends_with_seconds_or_with_its_replay() {
    let folder = Folder::new();
    let desktop = Desktop::start(&folder);
    let run = |arguments| Outcome::of(&mut desktop.simulator(arguments)).succeeds();
    let csv = run("--set count=2 --seconds 0.5 --record run.txt --csv -");
    assert_eq!(rows(&csv).len(), 31);
    assert_eq!(run("--replay run.txt --csv -"), csv);
}
