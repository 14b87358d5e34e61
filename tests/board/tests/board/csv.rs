//! The running scene's measurements, as they arrive on the UART.

use tumblebox_app::{ARENA_BYTES, App, DEFAULT_SEED, Key, Settings};
use tumblebox_board_tests::{Lab, Load, PIMORONI};

/// The last table on the UART: its header, and for each tick its row, or `None` if that was counted
/// as skipped.
fn last_table(lab: &Lab) -> (String, Vec<Option<String>>) {
    let (whole_lines, _) = lab.board.terminal().rsplit_once("\r\n").unwrap();
    let mut lines = whole_lines.rsplit("\r\n\r\n").next().unwrap().lines();
    let header = lines.next().unwrap().to_owned();
    let rows = lines.flat_map(|line| match line.strip_prefix("# rows skipped: ") {
        Some(count) => vec![None; count.parse().unwrap()],
        None => vec![Some(line.to_owned())],
    });
    (header, rows.collect())
}

/// What the same inputs give on the host, since the scene last started.
fn table_on_the_host(lab: &Lab) -> (String, Vec<String>) {
    let mut arena = vec![0; ARENA_BYTES];
    let mut app = App::new(
        &mut arena,
        PIMORONI.screen(),
        Settings::default(),
        DEFAULT_SEED,
    );
    let row = |app: &App| {
        let mut row = String::new();
        app.write_csv_row(&mut row).unwrap();
        row.trim_end().to_owned()
    };
    let mut rows = vec![row(&app)];
    for input in lab.whole_inputs() {
        let (runs, ticks) = (app.runs(), app.ticks());
        app.tick(input);
        if app.runs() != runs {
            rows.clear();
        }
        if rows.is_empty() || app.ticks() != ticks {
            rows.push(row(&app));
        }
    }
    let mut header = String::new();
    app.write_csv_header(&mut header).unwrap();
    (header.trim_end().to_owned(), rows)
}

/// Checks that each row is the host's for its tick, so that the counts of skipped rows must be right
/// too. Returns for each tick whether its row arrived.
fn check_against_the_host(lab: &Lab) -> Vec<bool> {
    let ((header, rows), (host_header, host_rows)) = (last_table(lab), table_on_the_host(lab));
    assert_eq!(header, host_header);
    assert!(rows.len() + 12 >= host_rows.len(), "the UART is far behind");
    for (row, host_row) in rows.iter().zip(&host_rows) {
        assert!(
            row.as_ref().is_none_or(|row| row == host_row),
            "{row:?} is not {host_row}"
        );
    }
    rows.iter().map(Option::is_some).collect()
}

#[test]
fn a_light_scene_sends_a_row_for_every_tick_just_as_the_host_writes_it() {
    let mut lab = Lab::start(&PIMORONI);
    lab.tap(Key::X);
    lab.board.run_for(1200);
    let arrived = check_against_the_host(&lab);
    // The first frames are whole pictures, which take longer than a tick.
    assert!(
        arrived.len() > 70 && arrived[5..].iter().all(|&arrived| arrived),
        "{arrived:?}"
    );
}

#[test]
fn rows_too_long_for_the_wire_are_counted_and_cost_no_frame() {
    let mut lab = Lab::start(&PIMORONI);
    lab.open_scene("forces");
    lab.change_setting("count", "6");
    lab.set(Key::Y, true);
    let load = Load::measure(&mut lab, 1500);
    assert_eq!(
        (load.tick_rate.round(), load.panel_rate.round()),
        (60.0, 60.0)
    );

    let arrived = check_against_the_host(&lab);
    let sent = arrived.iter().filter(|&&arrived| arrived).count();
    assert!(sent > 20 && sent + 20 < arrived.len(), "{arrived:?}");
}

#[test]
fn frames_with_no_time_to_spare_send_no_rows_but_still_count_them() {
    let mut lab = Lab::start(&PIMORONI);
    lab.board.run_for(100);
    let before = last_table(&lab).1.len();
    for _ in 0..30 {
        // Core 0 cannot draw while core 1 is stopped.
        lab.board.run_until_stopped(1);
        lab.board.run_for(45);
        lab.board.resume(1);
        lab.board.run_for(2);
    }
    let during = &last_table(&lab).1[before..];
    assert!(
        during.iter().filter(|row| row.is_none()).count() >= 55,
        "{during:?}"
    );
    lab.board.run_for(100);
    assert_eq!(check_against_the_host(&lab).last(), Some(&true));
}

#[test]
fn a_fault_has_a_line_to_itself_after_whole_rows() {
    let mut lab = Lab::start(&PIMORONI);
    lab.open_scene("forces");
    lab.board.run_for(200);
    lab.board.jump(1, 0x3000_0000);
    lab.board.run_until_line("hard fault on core 1");
    let lines: Vec<&str> = lab.board.terminal().lines().collect();
    let commas = |line: &&str| line.matches(',').count();
    let header = lines.iter().rfind(|line| line.starts_with("time,"));
    assert_eq!(
        lines.iter().rfind(|line| line.contains(',')).map(commas),
        header.map(commas)
    );
}
