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

/// The run's recording, once it has been shown to replay to `csv`.
fn replayed(folder: &Folder, csv: &str) -> String {
    let outcome = folder.run("--headless --replay run.txt --csv -");
    assert_eq!(outcome.succeeds(), csv);
    folder.text("run.txt")
}

#[test]
fn a_value_is_typed_and_the_wheel_changes_it() {
    let folder = Folder::new();
    let desktop = Desktop::start(&folder);
    let mut window = desktop.open("forces --set count=1 --record run.txt --data out");
    window.point_at(SCREEN.center());
    window.send("key a");
    window.wait_for_standstill();
    window.send("click --repeat 6 5 key x type 3,71");
    window.send("key Return click 4");
    window.wait_for_row("gravity", |row| row["potential"] > 0.0);
    window.send("key Escape key a");
    let recording = replayed(&folder, &window.close());
    let settings = folder.text("out/001-forces.settings.csv");
    let gravities = settings
        .lines()
        .filter_map(|line| line.split_once(",gravity,"));
    let gravities: Vec<_> = gravities.map(|(_, value)| value).collect();
    assert_eq!(
        gravities,
        ["0,m/s^2", "3.71,m/s^2", "3.81,m/s^2"],
        "{recording}"
    );
}

#[test]
fn a_saved_file_is_loaded_and_a_bad_save_leaves_it_running() {
    let folder = Folder::new();
    let desktop = Desktop::start(&folder);
    let file = |key, height| {
        format!("format = 1\ngravity = 0\n[[body]]\nname = 'ball'\n{key} = 1\nat = [0, {height}]")
    };
    folder.write("my.toml", file("circle", 1));
    let mut window = desktop.open("my.toml --record run.txt");
    let below_the_screen = Point::new(1, 241);
    let keys = window.wait_for_picture("the keys", |shown| shown.at(below_the_screen).b() > 0);

    folder.write("my.toml", file("cirkle", 2));
    window.wait_for_picture("a warning", |shown| {
        shown.at(below_the_screen) != keys.at(below_the_screen)
    });
    folder.write("new.toml", file("circle", 3));
    folder.shell("mv new.toml my.toml").succeeds();
    let first = window.wait_for_row("the new ball", |row| row["ball_y"] != 1.0);
    assert_eq!((first["time"], first["ball_y"]), (0.0, 3.0));
    window.wait_for_picture("the keys again", |shown| {
        shown.at(below_the_screen) == keys.at(below_the_screen)
    });

    let csv = window.close();
    folder.shell("rm my.toml").succeeds();
    replayed(&folder, &csv);
}

#[test]
fn keys_and_the_mouse_tilt_the_room() {
    let folder = Folder::new();
    let desktop = Desktop::start(&folder);
    let mut window = desktop.open("boxes --set count=1 --record run.txt");
    window.send("keydown period");
    window.wait_for_row("a slide to the right", |row| row["momentum_x"] > 1.0);
    window.send("keyup period");
    window.point_at(Point::new(10, 120));
    window.send("click 3");
    window.wait_for_row("a fall to the left", |row| row["momentum_x"] < -5.0);
    assert!(replayed(&folder, &window.close()).contains(" tilt 1000,"));
}

#[test]
fn letter_keys_work_on_a_russian_layout() {
    /// The X server's number for the key that a US keyboard calls X.
    const PLACE_OF_X: u8 = 53;
    let folder = Folder::new();
    let desktop = Desktop::start(&folder);
    desktop.set_layout("ru");
    let mut window = desktop.open("boxes");
    window.send(&format!("key {PLACE_OF_X}"));
    window.wait_for_row("a box", |row| row["bodies"] == 1.0);
    window.close();
}

#[test]
fn a_resized_window_shows_the_whole_screen_and_takes_clicks_where_they_appear() {
    let folder = Folder::new();
    let desktop = Desktop::start(&folder);
    let mut window = desktop.open("boxes --record run.txt");
    let before = window.screenshot();
    // Half as high, so the picture is drawn at half the size, with bars to its left and right.
    window.send(&format!(
        "windowsize --sync WINDOW 640 {}",
        before.size.height
    ));
    let last_key = Point::new(82, before.size.height as i32 / 2 - 2);
    window.wait_for_picture("the smaller picture", |shown| {
        shown.size.height == before.size.height / 2
            && shown.at(last_key) != shown.at(Point::new(0, last_key.y))
    });
    window.send("mousemove --window WINDOW 230 100 click 1");
    window.wait_for_row("a box", |row| row["bodies"] == 1.0);
    assert!(replayed(&folder, &window.close()).contains(" pointer 70,100"));
}
