use super::Setup;
use crate::{Pace, Pacer};

fn pace_of(frame_micros: u32) -> Pace {
    let mut pacer = Pacer::new();
    for _ in 0..3_000_000 / frame_micros {
        pacer.advance(frame_micros);
    }
    pacer.pace()
}

#[test]
fn a_frame_runs_at_most_six_ticks_and_owes_nothing_for_the_rest() {
    for head_start in [0, 1, 16_666] {
        for stall in [100_000, 100_001, 5_000_000, u32::MAX] {
            let mut pacer = Pacer::new();
            pacer.advance(head_start);
            assert_eq!(pacer.advance(stall), 6);
            assert_eq!(pacer.advance(stall), 6);
            assert_eq!(pacer.advance(0), 0);
        }
    }
}

#[test]
fn ten_hours_of_uneven_frames_lose_no_tick() {
    let mut pacer = Pacer::new();
    let frames = [1, 16_667, 33_332, 50_000].into_iter().cycle();
    let ticks: u32 = frames
        .take(4 * 360_000)
        .map(|micros| pacer.advance(micros))
        .sum();
    assert_eq!(ticks, 10 * 3600 * 60);
}

#[test]
fn resting_until_the_next_tick_gives_exactly_one() {
    let mut pacer = Pacer::new();
    for _ in 0..200 {
        assert_eq!(pacer.advance(pacer.micros_to_next_tick() - 1), 0);
        assert_eq!(pacer.advance(1), 1);
    }
    assert_eq!(pacer.pace().frames_per_second(), Some(60));
}

#[test]
fn only_a_device_that_drops_time_is_slow() {
    for (micros, rate, slow) in [(16_667, 60, false), (50_000, 20, false), (200_000, 5, true)] {
        let pace = pace_of(micros);
        assert_eq!(
            (pace.frames_per_second(), pace.is_slow()),
            (Some(rate), slow)
        );
    }
}

#[test]
fn the_pace_shows_in_its_area_and_nowhere_else() {
    for size in super::layout::SCREENS {
        let rig = Setup::new("boxes").screen(size).start();
        let (plain, area) = (rig.frame(), rig.app.pace_area());
        let [steady, slow] = [16_667, 111_000].map(|micros| rig.frame_at(pace_of(micros)));
        assert!(plain != steady && steady != slow);
        for index in (0..plain.len()).filter(|&i| plain[i] != steady[i] || plain[i] != slow[i]) {
            let (x, y) = (index as u32 % size.0, index as u32 / size.0);
            assert!(area.contains((x as i32, y as i32).into()));
        }
    }
}
