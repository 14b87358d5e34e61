//! What goes over the wire, and how fast, on patterns chosen to be the hardest.

use tumblebox_board_tests::{Board, Firmware, PIMORONI};

#[test]
fn any_pattern_of_changes_is_sent_whole_and_once_at_30_frames_per_second() {
    let mut board = Board::new(&Firmware::example("panel_speed"), &PIMORONI);
    for spacing in [1, 2, 11, 12, 13, 40] {
        let line = board.run_until_line(&format!("spacing {spacing}:"));
        let rate: u32 = line.split(' ').nth(2).unwrap().parse().unwrap();
        println!("{line}");
        assert!(rate >= 30, "{line}");

        let frame = *board.panel().transfers().last().unwrap();
        let stripes = 320u32.div_ceil(spacing);
        assert_eq!((frame.changed, frame.written_twice), (240 * stripes, 0));
        // A gap is sent only if that is quicker than moving the cursor across it.
        let sent_per_row = if spacing <= 11 {
            (stripes - 1) * spacing + 1
        } else {
            stripes
        };
        assert_eq!(frame.pixels, 240 * sent_per_row);
    }
}
