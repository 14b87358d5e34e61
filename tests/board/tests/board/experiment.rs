//! An experiment of the user's own, built into the firmware.

use std::fs;

use tumblebox_board_tests::{Board, Firmware, LOOSE_MODULE, PIMORONI, WAVESHARE, WAVESHARE_TOUCH};

const FALLING_BALL: &str = r#"
format = 1
name = "Falling ball"
tilt = true
view = { center = [0, -2], width = 8, height = 6 }

[[body]]
name = "ball"
circle = 0.2
"#;

/// The ball's mean acceleration between two rows that are half a second or so apart, in m/s².
fn acceleration(board: &mut Board, header: &str) -> [f32; 2] {
    let mut next_row = || loop {
        let line = board.run_until_line("");
        if !line.starts_with('#') {
            break ["time", "ball_vx", "ball_vy"].map(|name| {
                let mut cells = header.split(',').zip(line.split(','));
                let (_, cell) = cells.find(|&(column, _)| column == name).unwrap();
                cell.parse::<f32>().unwrap()
            });
        }
    };
    // The first rows are from before the board was last moved.
    let rows: Vec<[f32; 3]> = (0..50).map(|_| next_row()).collect();
    let (first, last) = (rows[20], rows[49]);
    [1, 2].map(|column| (last[column] - first[column]) / (last[0] - first[0]))
}

#[test]
fn an_experiment_file_runs_on_the_board_follows_its_tilt_and_sends_its_data() {
    // Going back to the plain lab would compile the app once more.
    for wiring in [&PIMORONI, &WAVESHARE, &WAVESHARE_TOUCH, &LOOSE_MODULE] {
        Firmware::lab(wiring.name);
    }
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("my ball.toml"), FALLING_BALL).unwrap();
    let (firmware, uf2) =
        Firmware::lab_with_experiment(WAVESHARE_TOUCH.name, folder.path(), "my ball.toml");
    assert!(uf2.ends_with("tumblebox-waveshare_touch-my ball.uf2") && uf2.exists());

    let mut board = Board::new(&firmware, &WAVESHARE_TOUCH);
    let header = board.run_until_line("time,");
    let (upright, on_right_edge) = ([0.0, 1.0, 0.0], [-1.0, 0.0, 0.0]);
    for (reading, [across, up]) in [(upright, [0.0, -9.81]), (on_right_edge, [9.81, 0.0])] {
        board.tilt_sensor().feel(move |_| reading);
        let [x, y] = acceleration(&mut board, &header);
        assert!((x - across).abs() < 0.1 && (y - up).abs() < 0.1, "{x}, {y}");
    }
}
