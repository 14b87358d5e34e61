use super::std::string::ToString;
use super::std::vec::Vec;
use super::{Rig, assert_near};
use crate::Key;
use crate::paint::text;

/// The times at which the tilt changes sign, and the largest tilt between each and the next.
fn impacts_and_peaks(rig: &mut Rig, seconds: u32) -> (Vec<f32>, Vec<f32>) {
    let (mut impacts, mut peaks) = (Vec::new(), Vec::<f32>::new());
    for _ in 0..60 * seconds {
        let [time, tilt, spin, acceleration] =
            ["time", "tilt", "spin", "acceleration"].map(|name| rig.column(name));
        rig.wait(1);
        let now = rig.column("tilt");
        if tilt * now < 0.0 {
            let straight = -tilt / spin;
            impacts.push(time - tilt / (spin + 0.5 * acceleration * straight));
            peaks.push(0.0);
        }
        if let Some(peak) = peaks.last_mut() {
            *peak = peak.max(now.abs());
        }
    }
    (impacts, peaks)
}

#[test]
fn the_default_block_rocks_as_housner_says_whatever_the_step() {
    for step in ["0.01", "0.0007", "0.03"] {
        let (impacts, peaks) = impacts_and_peaks(&mut Rig::new(&text!("rocking step={step}")), 3);
        for (index, (time, peak)) in [
            (0.59994, 0.112_342),
            (1.51781, 0.087_729),
            (2.27767, 0.069_864),
        ]
        .into_iter()
        .enumerate()
        {
            assert_near(impacts[index], time, 1e-3);
            assert_near(peaks[index], peak, 1e-3 * peak);
        }
    }
}

#[test]
fn the_classroom_preset_takes_eulers_steps_and_gains_energy() {
    let mut rig = Rig::new("rocking");
    rig.choose("preset");
    rig.hold(Key::A, 1);
    let energy = rig.column("energy");
    rig.wait_seconds(1);
    assert_near(rig.column("tilt"), 0.052_676, 1e-5);
    assert_near(rig.column("spin"), 0.005_298_6, 1e-5);
    rig.wait_seconds(4);
    assert_near(rig.column("tilt"), 0.048_954, 1e-5);
    assert_near(rig.column("spin"), 0.034_937, 1e-5);
    assert!(rig.column("energy") > energy + 0.01);
}

#[test]
fn the_same_block_keeps_its_energy_with_rk4() {
    let mut rig = Rig::new("rocking preset=classroom integrator=rk4");
    let (impacts, peaks) = impacts_and_peaks(&mut rig, 5);
    assert_near(impacts[0], 2.11421, 1e-4);
    assert_near(impacts[1], 4.22841, 1e-4);
    assert_near(peaks[0], 0.052_363, 1e-5);
    assert_near(rig.column("energy"), 9.81 + 0.5, 1e-4);
}

#[test]
fn a_lossy_block_comes_to_rest_and_its_picture_with_it() {
    let mut rig = Rig::new("rocking");
    rig.wait_seconds(20);
    assert_eq!(
        ["tilt", "spin", "awake"].map(|name| rig.column(name)),
        [0.0; 3]
    );
    let still = rig.frame();
    rig.wait(45);
    assert!(rig.frame() == still);
}

#[test]
fn buttons_joystick_and_clicks_nudge_it_either_way() {
    let (left_of_it, right_of_it) = (Rig::pointer((10, 150)), Rig::pointer((120, 150)));
    for (input, leftward) in [
        (Key::B.into(), 1.0),
        (Key::Left.into(), 1.0),
        (right_of_it, 1.0),
        (Key::Y.into(), -1.0),
        (Key::Right.into(), -1.0),
        (left_of_it, -1.0),
    ] {
        let mut rig = Rig::new("rocking tilt=0");
        rig.hold(input, 3);
        assert!(rig.column("tilt") * leftward > 0.0);
    }
}

#[test]
fn pushed_hard_it_ends_on_its_side_until_let_go_again() {
    let mut rig = Rig::new("rocking");
    rig.taps(&[Key::B; 4]);
    rig.wait_seconds(5);
    assert_eq!(rig.column("tilt"), core::f32::consts::FRAC_PI_2);
    assert_near(rig.column("energy"), 9.81 * 0.25, 1e-4);
    rig.hold(Key::X, 1);
    assert_near(rig.column("tilt"), 0.15, 1e-3);
}

#[test]
fn the_spin_that_an_impact_keeps_follows_the_inertia() {
    for (line, kept) in [
        ("rocking", 0.911_765),
        ("rocking inertia=5", 0.975),
        ("rocking preset=classroom impact=auto integrator=rk4", 0.98),
    ] {
        let mut rig = Rig::new(line);
        let (upright, before) = (9.81, rig.column("energy"));
        rig.wait(1);
        let side = rig.column("tilt");
        while rig.column("tilt") * side > 0.0 {
            rig.wait(1);
        }
        let energy_kept = (rig.column("energy") - upright) / (before - upright);
        assert_near(libm::sqrtf(energy_kept), kept, 2e-4);
    }
}

#[test]
fn an_impossible_inertia_is_named_and_the_block_waits_until_it_is_mended() {
    let mut rig = Rig::new("rocking inertia=1");
    assert_eq!(
        rig.app.settings().check().unwrap_err().to_string(),
        "inertia cannot be `1`: with the other settings as they are, less than 1.0625 kg m² is \
         impossible"
    );
    assert!(!rig.app.tick(crate::Input::default()));
    assert!(rig.frame() != Rig::new("rocking").frame());
    rig.app.set("inertia", "1.0625").unwrap();
    assert!(rig.app.tick(crate::Input::default()));
    rig.app.set("mass", "2").unwrap();
    assert!(!rig.app.tick(crate::Input::default()));
}

#[test]
fn the_torque_is_the_weight_times_its_arm_and_drives_the_block() {
    let rig = Rig::new("rocking inertia=5");
    let arm = 0.25 * libm::cosf(0.15) - libm::sinf(0.15);
    assert_near(rig.column("arm"), arm, 1e-6);
    assert_near(rig.column("torque"), -9.81 * arm, 1e-5);
    assert_near(rig.column("torque"), 5.0 * rig.column("acceleration"), 1e-5);
}
