//! Measurements as tables that open as they are. docs/simulator.md describes the files.

use alloc::format;
use alloc::string::String;
use alloc::vec::Vec;
use core::fmt::Write;

use tumblebox_app::{App, Setting, Settings, TICKS_PER_SECOND, Value};

use crate::Setup;

const DATA: &str = "";
const UNITS: &str = ".units";
const SETTINGS: &str = ".settings";
const POSES: &str = ".poses";
/// The columns of the poses after `time` and `body`.
const POSE_COLUMNS: [&str; 6] = ["x", "y", "angle", "vx", "vy", "spin"];

/// Follows an app, and gives each of its runs a table, with its units and settings beside it.
///
/// The text goes to a function that appends it to the file of a given name. All names of a run
/// start with its number, and once a later run has begun its files are whole.
pub struct Tables {
    seed: u64,
    with_poses: bool,
    next_number: u64,
    /// The files of a run that is still at time 0, where its settings may yet change.
    opening: Option<Opening>,
    /// What the names of the current run's files start with, once it has any.
    stem: Option<String>,
    /// The app's run, tick and settings when it was last seen.
    seen: Option<(u64, u64, Settings)>,
}

struct Opening {
    scene: &'static str,
    files: Vec<(&'static str, String)>,
}

impl Tables {
    /// Tables for an app that starts from `setup`. The first run is number 1.
    pub fn new(setup: &Setup) -> Self {
        Self {
            seed: setup.seed,
            with_poses: false,
            next_number: 1,
            opening: None,
            stem: None,
            seen: None,
        }
    }

    /// Numbers the runs from here instead.
    #[must_use]
    pub fn numbered_from(mut self, number: u64) -> Self {
        self.next_number = number;
        self
    }

    /// Adds a table with a row for each moving body at each time.
    #[must_use]
    pub fn with_poses(mut self) -> Self {
        self.with_poses = true;
        self
    }

    /// Call this when the app has started, and after each step.
    pub fn observe(&mut self, app: &App, append: &mut impl FnMut(&str, &str)) {
        let now = (app.runs(), app.ticks(), *app.settings());
        let before = self.seen.replace(now);
        if before == Some(now) {
            return;
        }
        let is_running = app.fault().is_none() && app.settings().check().is_ok();
        if app.ticks() == 0 {
            self.opening = is_running.then(|| self.open(app));
            return;
        }
        let Some((_, last_tick, last_settings)) = before.filter(|_| is_running) else {
            return;
        };

        self.write_opening(append);
        let mut append = |kind: &str, text: String| {
            if let Some(stem) = self.stem.as_ref().filter(|_| !text.is_empty()) {
                append(&format!("{stem}{kind}.csv"), &text);
            }
        };
        let pairs = app.settings().iter().zip(last_settings.iter());
        let changed = pairs.filter(|((_, new), (_, old))| new != old);
        append(
            SETTINGS,
            setting_rows(last_tick, changed.map(|(new, _)| new)),
        );
        if app.ticks() != last_tick {
            append(DATA, data_row(app));
            if self.with_poses {
                append(POSES, pose_rows(app));
            }
        }
    }

    /// Ends the tables. A run that never left time 0 is written only if it is the only one.
    pub fn finish(mut self, append: &mut impl FnMut(&str, &str)) {
        if self.stem.is_none() {
            self.write_opening(append);
        }
    }

    fn open(&self, app: &App) -> Opening {
        let scene = app.settings().scene();
        let (mut header, mut units) = (String::new(), String::from("column,unit\n"));
        app.write_csv_header(&mut header).ok();
        app.report(|column, _| units += &format!("{column},{}\n", plain(scene.unit_of(column))));
        let mut settings = String::from("time,setting,value,unit\n");
        settings += &setting_rows(0, app.settings().iter());
        if scene.source().is_none() {
            settings += &format!("0,seed,{},\n", self.seed);
        }

        let mut files = Vec::from([(DATA, header + &data_row(app)), (SETTINGS, settings)]);
        if self.with_poses {
            let header = format!("time,body,{}\n", POSE_COLUMNS.join(","));
            files.push((POSES, header + &pose_rows(app)));
            for column in POSE_COLUMNS {
                let row = format!("\n{column},{}\n", scene.unit_of(column));
                if !units.contains(&row) {
                    units += row.trim_start();
                }
            }
        }
        files.push((UNITS, units));
        Opening {
            scene: scene.name(),
            files,
        }
    }

    fn write_opening(&mut self, append: &mut impl FnMut(&str, &str)) {
        let Some(Opening { scene, files }) = self.opening.take() else {
            return;
        };
        let stem = (self.stem).insert(format!("{:03}-{scene}", self.next_number));
        self.next_number = self.next_number.saturating_add(1);
        for (kind, text) in files {
            // Without this mark Excel takes UTF-8 for a local encoding.
            let mark = if text.is_ascii() { "" } else { "\u{feff}" };
            append(&format!("{stem}{kind}.csv"), &format!("{mark}{text}"));
        }
    }
}

fn seconds(ticks: u64) -> f32 {
    ticks as f32 / TICKS_PER_SECOND as f32
}

/// A unit in ASCII.
fn plain(unit: &str) -> String {
    unit.replace('²', "^2")
}

fn data_row(app: &App) -> String {
    let mut row = String::new();
    app.write_csv_row(&mut row).ok();
    row
}

fn setting_rows(tick: u64, values: impl Iterator<Item = (&'static Setting, Value)>) -> String {
    let row = |(setting, value): (&Setting, _)| {
        let (time, name, unit) = (seconds(tick), setting.name(), plain(setting.unit()));
        format!("{time},{name},{value},{unit}\n")
    };
    values.map(row).collect()
}

/// Bodies count from 1, in the order in which they were added.
fn pose_rows(app: &App) -> String {
    let (mut rows, time) = (String::new(), seconds(app.ticks()));
    let moving = (app.world().bodies()).filter(|body| body.kind() != tumblebox::BodyKind::Fixed);
    for (number, body) in (1..).zip(moving) {
        let (at, velocity) = (body.position(), body.velocity());
        // Adding zero turns -0 into 0.
        let [x, y, angle, vx, vy, spin] = [
            at.x,
            at.y,
            body.angle(),
            velocity.x,
            velocity.y,
            body.spin(),
        ]
        .map(|it| it + 0.0);
        writeln!(rows, "{time},{number},{x},{y},{angle},{vx},{vy},{spin}").ok();
    }
    rows
}
