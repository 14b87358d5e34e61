//! The rocking-block model, against reference figures and the energy integral.

use std::f32::consts::FRAC_PI_2;

use tumblebox::models::{Integrator, RockingBlock, RockingSettings};
use tumblebox::{Error, Vec2};

const STEP: f32 = 1.0 / 240.0;

fn block(tilt: f32, spin: f32, change: impl FnOnce(&mut RockingSettings)) -> RockingBlock {
    let mut settings = RockingSettings::default();
    change(&mut settings);
    let mut block = RockingBlock::new(settings).unwrap();
    block.set_state(tilt, spin).unwrap();
    block
}

fn classroom_block(integrator: Integrator) -> RockingBlock {
    block(0.0, 0.1, |settings| {
        (settings.width, settings.height) = (2.0, 2.0);
        settings.inertia = Some(100.0);
        settings.impact = Some(1.0);
        settings.integrator = integrator;
    })
}

fn energy(block: &RockingBlock) -> f32 {
    block.potential_energy() + block.rotational_energy()
}

/// The time of each impact, and the largest tilt before it.
fn rocks(block: &mut RockingBlock, step: f32, seconds: f32) -> Vec<(f32, f32)> {
    let (mut rocks, mut peak) = (Vec::new(), 0.0_f32);
    for index in 0..(seconds / step).round() as u32 {
        if let Some(offset) = block.step(step).unwrap() {
            rocks.push((index as f32 * step + offset, std::mem::take(&mut peak)));
        }
        peak = peak.max(block.tilt().abs());
    }
    rocks
}

#[track_caller]
fn assert_near(value: f32, expected: f32, tolerance: f32) {
    let error = (value - expected).abs();
    assert!(error <= tolerance, "{value} is {error} from {expected}");
}

#[test]
fn euler_gives_the_classroom_figures() {
    let mut block = classroom_block(Integrator::Euler);
    let mut impacts = Vec::new();
    for step in 1..=500 {
        impacts.extend(block.step(0.01).unwrap().map(|_| step));
        if step == 100 {
            assert_near(block.tilt(), 0.052_676, 1e-5);
            assert_near(block.spin(), 0.005_298_6, 1e-5);
        }
    }
    assert_eq!(impacts, [213, 429]);
    assert_near(block.tilt(), 0.048_954, 1e-5);
    assert_near(block.spin(), 0.034_937, 1e-5);
    assert!(energy(&block) > 0.52, "it started with 0.5 J");
}

#[test]
fn rk4_finds_the_classroom_impacts_inside_the_step() {
    let rocks = rocks(&mut classroom_block(Integrator::Rk4), 0.01, 5.0);
    assert_eq!(rocks.len(), 2);
    for ((time, peak), expected) in rocks.into_iter().zip([2.114_21, 4.228_41]) {
        assert_near(time, expected, 1e-5);
        assert_near(peak, 0.052_363, 1e-5);
    }
}

#[test]
fn the_default_block_loses_what_housner_says() {
    for step in [0.01, STEP, 0.001] {
        let rocks = rocks(&mut block(0.15, 0.0, |_| {}), step, 3.0);
        for (index, time) in [0.599_94, 1.517_81, 2.277_67].into_iter().enumerate() {
            assert_near(rocks[index].0, time, 1e-3);
        }
        for (index, peak) in [0.112_342, 0.087_729, 0.069_864].into_iter().enumerate() {
            assert_near(rocks[index + 1].1, peak, 1e-3 * peak);
        }
    }
}

/// Seconds for a solid block to fall upright from rest at `tilt`, from its energy.
fn fall_time(width: f64, height: f64, tilt: f64) -> f32 {
    let level = |tilt: f64| 0.5 * (width * tilt.sin() + height * tilt.cos());
    let inertia = (width * width + height * height) / 3.0;
    // With θ = tilt (1 - u²), the integrand stays finite where the block is let go.
    let slices = (0..2000).map(|slice| {
        let u = (f64::from(slice) + 0.5) / 2000.0;
        let drop = level(tilt) - level(tilt * (1.0 - u * u));
        2.0 * tilt * u / (2.0 * 9.81 * drop / inertia).sqrt() / 2000.0
    });
    slices.sum::<f64>() as f32
}

#[test]
fn blocks_of_any_size_fall_in_the_time_that_their_energy_allows() {
    for (width, height, mass) in [(0.01, 0.05, 0.002), (1.0, 1.0, 40.0), (3.0, 30.0, 6e5)] {
        for (integrator, tolerance) in [(Integrator::Rk4, 1e-4), (Integrator::SemiImplicit, 5e-3)] {
            for share in [0.001, -0.4, 0.95] {
                let tilt = share * f32::atan2(width, height);
                let mut block = block(tilt, 0.0, |settings| {
                    (settings.width, settings.height) = (width, height);
                    (settings.mass, settings.integrator) = (mass, integrator);
                });
                let expected = fall_time(width.into(), height.into(), tilt.abs().into());
                let rocks = rocks(&mut block, expected / 150.5, 1.1 * expected);
                assert_near(rocks[0].0, expected, tolerance * expected);
                assert!(block.tilt() * tilt < 0.0, "the tilt crosses zero");
            }
        }
    }
}

#[test]
fn the_acceleration_follows_the_equation() {
    let block = block(-0.1, -0.3, |settings| {
        (settings.mass, settings.drag, settings.gravity) = (3.0, 0.5, 1.62);
    });
    let bracket = 0.25 * 0.1_f32.cos() - 0.1_f32.sin();
    assert_near(block.inertia(), 4.25, 1e-6);
    assert_near(block.acceleration(), 4.86 / 4.25 * bracket + 0.15, 1e-6);
}

#[test]
fn a_lossless_block_keeps_its_energy_for_an_hour() {
    for (integrator, tolerance) in [(Integrator::Rk4, 2e-4), (Integrator::SemiImplicit, 0.01)] {
        let mut block = block(0.15, 0.0, |settings| {
            (settings.impact, settings.integrator) = (Some(1.0), integrator);
        });
        let before = energy(&block);
        assert!(rocks(&mut block, STEP, 3600.0).len() > 2900);
        assert_near(energy(&block), before, tolerance * before);
    }
}

#[test]
fn a_lossy_block_comes_to_rest() {
    for integrator in [Integrator::Rk4, Integrator::SemiImplicit] {
        for step in [0.001, STEP, 0.05] {
            for (impact, drag) in [(None, 0.0), (Some(0.0), 0.0), (Some(1.0), 2.0)] {
                let mut block = block(0.15, 0.0, |settings| {
                    (settings.impact, settings.drag) = (impact, drag);
                    settings.integrator = integrator;
                });
                rocks(&mut block, step, 15.0);
                assert!(block.is_at_rest(), "{step} s: {block:?}");
                assert_eq!([block.tilt(), block.spin(), block.acceleration()], [0.0; 3]);
            }
        }
    }
}

#[test]
fn a_squat_block_stops_at_its_first_impact() {
    let mut block = block(0.3, 0.0, |settings| settings.width = 4.0);
    assert_eq!(block.impact(), 0.0);
    assert_eq!(rocks(&mut block, STEP, 2.0).len(), 1);
    assert!(block.is_at_rest());
}

#[test]
fn only_past_the_toppling_tilt_does_it_end_on_its_side() {
    for integrator in [Integrator::Rk4, Integrator::SemiImplicit, Integrator::Euler] {
        for (tilt, topples) in [(0.244, false), (0.246, true), (-0.246, true)] {
            let mut block = block(tilt, 0.0, |settings| settings.integrator = integrator);
            assert_near(block.toppling_tilt(), 0.25_f32.atan(), 1e-7);
            rocks(&mut block, STEP, 6.0);
            assert_eq!(block.has_toppled(), topples);
            if topples {
                assert_eq!(block.tilt(), FRAC_PI_2.copysign(tilt));
                let center = Vec2::new(-1.25_f32.copysign(tilt), 0.25);
                assert!((block.pose().position - center).length() < 1e-5);
            }
        }
    }
}

#[test]
fn a_nudge_rocks_it_either_way_alike() {
    let [left, right] = [0.3, -0.3].map(|spin| {
        let mut block = block(0.0, 0.0, |_| {});
        block.nudge(spin).unwrap();
        rocks(&mut block, STEP, 0.1);
        block
    });
    assert!(left.tilt() > 0.02);
    assert_eq!(left.tilt(), -right.tilt());
    assert_eq!([left.pivot().x, right.pivot().x], [-0.25, 0.25]);
}

#[test]
fn a_step_that_is_far_too_long_leaves_it_finite() {
    for integrator in [Integrator::Rk4, Integrator::SemiImplicit, Integrator::Euler] {
        let mut block = block(0.1, -900.0, |settings| {
            (settings.width, settings.height) = (0.002, 0.002);
            (settings.drag, settings.gravity) = (1000.0, 1000.0);
            (settings.inertia, settings.integrator) = (Some(1e-14), integrator);
        });
        rocks(&mut block, 1.0, 20.0);
        assert!(energy(&block).is_finite() && block.acceleration().is_finite());
    }
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    type Spoil = fn(&mut RockingSettings);
    let mut block = block(0.15, 0.1, |_| {});
    let before = block;
    let refused = |result: Result<(), Error>, cause: &str| {
        assert!(result.unwrap_err().to_string().starts_with(cause));
    };
    let cases: [(&str, Spoil); 7] = [
        ("width", |settings| settings.width = 0.0),
        ("height", |settings| settings.height = f32::INFINITY),
        ("mass", |settings| settings.mass = -1.0),
        ("inertia", |settings| settings.inertia = Some(0.0)),
        ("drag", |settings| settings.drag = f32::NAN),
        ("impact", |settings| settings.impact = Some(1.1)),
        ("gravity", |settings| settings.gravity = -1.0),
    ];
    for (cause, spoil) in cases {
        let mut settings = block.settings();
        spoil(&mut settings);
        refused(block.set_settings(settings), cause);
    }
    refused(block.set_state(2.0, 0.0), "tilt");
    refused(block.nudge(f32::NAN), "spin");
    refused(block.step(0.0).map(drop), "time step");
    assert_eq!(block, before);
}

#[test]
fn the_impact_factor_follows_a_given_inertia() {
    let mut settings = RockingSettings::default();
    settings.inertia = Some(5.0);
    assert_near(RockingBlock::new(settings).unwrap().impact(), 0.975, 1e-6);
}
