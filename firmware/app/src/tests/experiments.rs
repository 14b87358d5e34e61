//! The experiments that ship, against closed forms.

use super::std::vec::Vec;
use super::{Rig, assert_near};

#[track_caller]
fn assert_within(value: f32, expected: f32, percent: f32) {
    assert_near(value, expected, expected.abs() * percent / 100.0);
}

/// A column at each tick of the next `seconds`, and at their start.
fn series(rig: &mut Rig, column: &str, seconds: u32) -> Vec<f32> {
    let mut values = Vec::from([rig.column(column)]);
    for _ in 0..60 * seconds {
        rig.wait(1);
        values.push(rig.column(column));
    }
    values
}

/// The times at which a series falls through `level`.
fn falls_through(values: &[f32], level: f32) -> Vec<f32> {
    let pairs = values.windows(2).enumerate();
    let crossings = pairs.filter(|(_, pair)| pair[0] > level && pair[1] <= level);
    (crossings.map(|(tick, pair)| (tick as f32 + (pair[0] - level) / (pair[0] - pair[1])) / 60.0))
        .collect()
}

fn period(values: &[f32]) -> f32 {
    let times = falls_through(values, 0.0);
    (times[times.len() - 1] - times[0]) / (times.len() - 1) as f32
}

fn largest(values: &[f32]) -> f32 {
    values.iter().copied().fold(f32::MIN, f32::max)
}

#[test]
fn a_head_on_collision_keeps_momentum_and_loses_what_restitution_says() {
    let mut rig = Rig::new("collision");
    assert_eq!([rig.column("momentum_x"), rig.column("energy")], [5.0, 9.5]);
    rig.wait_seconds(2);
    for (column, expected) in [
        ("left_vx", 1.0),
        ("right_vx", 3.0),
        ("momentum_x", 5.0),
        ("energy", 5.5),
    ] {
        assert_within(rig.column(column), expected, 0.5);
    }
}

#[test]
fn equal_elastic_pucks_part_at_a_right_angle_from_a_glance() {
    let mut rig = Rig::new("collision left_mass=1 right_velocity=0 restitution=1 offset=0.3");
    rig.wait_seconds(2);
    let [left, right] = ["left", "right"].map(|name| {
        libm::atan2f(
            rig.column(&[name, "_vy"].concat()),
            rig.column(&[name, "_vx"].concat()),
        )
    });
    assert_within(right.to_degrees(), 30.0, 0.5);
    assert_within(left.to_degrees(), -60.0, 0.5);
    assert_within(rig.column("energy"), 4.5, 0.5);
}

#[test]
fn the_landing_is_the_worked_corner_impact_and_shows_its_arm_and_impulse() {
    let mut rig = Rig::new("landing");
    assert_within(rig.column("energy"), 2.0, 0.1);
    while rig.column("box_spin") == 0.0 {
        rig.wait(1);
    }
    for (column, expected) in [
        ("box_vy", -0.32192),
        ("box_spin", 8.21918),
        ("energy", 0.74144),
    ] {
        assert_within(rig.column(column), expected, 0.1);
    }
    rig.wait_seconds(1);
    let impact = rig.experiment().impact.as_ref().unwrap();
    assert_within(impact.impulse.y, 1.67808, 0.1);
    assert_within(impact.arm().x, 0.1, 0.1);
    assert_near(impact.point.y, 0.0, 1e-3);
}

#[test]
fn a_flat_landing_has_no_arm_and_gives_no_spin() {
    let mut rig = Rig::new("landing angle=0");
    rig.wait_seconds(1);
    let impact = rig.experiment().impact.as_ref().unwrap();
    assert_within(impact.impulse.y, 2.5, 0.1);
    assert_near(impact.arm().length(), 0.0, 1e-4);
    assert_near(rig.column("box_spin"), 0.0, 1e-3);
}

#[test]
fn on_the_incline_the_block_slides_and_the_disc_rolls() {
    let mut rig = Rig::new("incline");
    for seconds in 1..=10 {
        rig.wait_seconds(1);
        for (name, acceleration) in [("block", 2.3563), ("disc", 3.27)] {
            let [vx, vy] = ["_vx", "_vy"].map(|part| rig.column(&[name, part].concat()));
            assert_within(libm::hypotf(vx, vy) / seconds as f32, acceleration, 0.5);
        }
    }
}

#[test]
fn at_sixteen_degrees_the_block_stays_and_at_seventeen_it_goes() {
    for (line, least, most) in [
        ("incline slope=16°", 0.0, 1e-3),
        ("incline slope=17°", 2.0, 3.0),
    ] {
        let mut rig = Rig::new(line);
        let x = series(&mut rig, "block_x", 10);
        let moved = (x[600] - x[0]).abs();
        assert!((least..most).contains(&moved), "{line}: {moved} m");
    }
}

#[test]
fn the_pendulum_keeps_its_period_and_its_swing() {
    for (line, expected) in [("pendulum", 2.0099), ("pendulum angle=90°", 2.3678)] {
        let angles = series(&mut Rig::new(line), "bob_angle", 60);
        assert_within(period(&angles), expected, 0.5);
        assert_within(largest(&angles[57 * 60..]), angles[0], 1.0);
    }
}

#[test]
fn the_spring_keeps_its_period_and_its_swing() {
    let heights = series(&mut Rig::new("spring"), "weight_y", 20);
    assert_within(period(&heights), 0.99346, 0.5);
    assert_within(largest(&heights[19 * 60..]), 0.2, 1.0);
}

#[test]
fn damping_shrinks_each_swing_of_the_spring_by_the_same_share() {
    let heights = series(&mut Rig::new("spring damping=0.2"), "weight_y", 5);
    let [first, fifth] = [0, 4].map(|second| largest(&heights[60 * second..][..60]));
    // Over four periods, at a rate of damping / (2 mass).
    assert_within(fifth / first, libm::expf(-0.2 * 4.0 * 0.99396), 1.0);
}

#[test]
fn the_projectile_flies_its_parabola() {
    let heights = series(&mut Rig::new("projectile"), "ball_y", 2);
    let time = falls_through(&heights, heights[0])[0];
    assert_within(time, 1.4416, 0.5);
    assert_within(largest(&heights) - heights[0], 2.548, 0.5);
    let places = series(&mut Rig::new("projectile"), "ball_x", 2);
    let (tick, part) = ((time * 60.0) as usize, time * 60.0 % 1.0);
    assert_within(
        places[tick] + part * (places[tick + 1] - places[tick]),
        10.194,
        0.5,
    );
}

#[test]
fn a_throw_from_the_ground_flies_the_same_and_drag_slows_it() {
    let mut rig = Rig::new("projectile height=0");
    assert_within(largest(&series(&mut rig, "ball_y", 2)), 2.548, 0.5);
    let mut rig = Rig::new("projectile drag=0.5");
    rig.wait_seconds(1);
    assert_within(rig.column("ball_vx"), 7.0711 * libm::expf(-0.5), 0.5);
}

#[test]
fn every_experiment_in_flash_is_what_its_file_says() {
    let files = crate::SCENES
        .iter()
        .filter_map(|scene| scene.source().zip(scene.experiment));
    let checked = files.map(|(source, compiled)| {
        let read = crate::SceneInfo::from_experiment(source.as_bytes()).unwrap();
        assert_eq!(read.experiment, Some(compiled));
    });
    assert_eq!(checked.count(), 6);
}
