use super::{Rig, Setup};
use crate::{Key, SCENES, TICKS_PER_SECOND};

const DAY: u64 = 24 * 3600 * TICKS_PER_SECOND as u64;

fn aged(line: &str, ticks: u64) -> Rig {
    let mut rig = Setup::new(line).screen((160, 128)).start();
    rig.app.session.lab.ticks = ticks;
    rig
}

#[test]
fn every_scene_moves_the_same_when_its_clock_is_old_or_wraps() {
    for scene in SCENES {
        let rows = [0, 30 * DAY, u64::from(u32::MAX) - 30, u64::MAX - 30].map(|ticks| {
            let mut rig = aged(scene.name(), ticks);
            for _ in 0..6 {
                rig.hold(Key::Y, 10);
                rig.frame();
            }
            rig.row().split_off(1)
        });
        assert!(rows.iter().all(|row| *row == rows[0]), "{scene:?}");
    }
}

#[test]
fn plots_are_as_sharp_after_a_year() {
    let [young, old] = [DAY, 365 * DAY].map(|ticks| {
        let mut rig = aged("rocking impact=1", ticks);
        rig.wait_seconds(8);
        rig.frame()
    });
    let above_time_axis = 160 * 106;
    assert!(young[..above_time_axis] == old[..above_time_axis]);
    assert!(young != old, "the seconds are labelled");
}
