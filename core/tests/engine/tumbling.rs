//! The free body in three dimensions, against reference figures and Jacobi's solution.

use std::f64::consts::PI;

use tumblebox::Error;
use tumblebox::models::{InertiaTensor, Quat, TumblingBody, Vec3};

const TICK: f32 = 1.0 / 60.0;
const SIZE: [f32; 3] = [0.3, 0.2, 0.1];
const SPIN: [f32; 3] = [0.1, 6.0, 0.1];

fn spinning(mass: f32, size: [f32; 3], spin: [f32; 3]) -> TumblingBody {
    let mut body = TumblingBody::cuboid(mass, size).unwrap();
    body.set_body_spin(spin).unwrap();
    body
}

/// The times at which the spin about one of the body's axes changes sign.
fn flips(body: &mut TumblingBody, axis: Vec3, step: f32, seconds: f32) -> Vec<f32> {
    let flips = (0..(seconds / step).round() as u32).filter_map(|index| {
        let before = body.body_spin().dot(axis);
        body.step(step).unwrap();
        let after = body.body_spin().dot(axis);
        let flipped = (before < 0.0) != (after < 0.0);
        flipped.then(|| (index as f32 + before / (before - after)) * step)
    });
    flips.collect()
}

#[track_caller]
fn assert_near(value: f32, expected: f32, tolerance: f32) {
    let error = (value - expected).abs();
    assert!(error <= tolerance, "{value} is {error} from {expected}");
}

#[track_caller]
fn assert_close(value: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected = expected.into();
    let error = (value - expected).length();
    assert!(error <= tolerance, "{value:?} is not {expected:?}");
}

#[test]
fn the_default_box_flips_on_time_at_any_step() {
    for step in [0.001, TICK, 0.05] {
        let mut body = spinning(1.0, SIZE, SPIN);
        assert_near(body.rotational_energy(), 0.150_075, 1e-6);
        assert_near(body.angular_momentum().length(), 0.050_013_5, 1e-7);
        let flips = flips(&mut body, Vec3::Y, step, 10.0);
        assert_eq!(flips.len(), 2);
        assert_near(flips[0], 2.3335, 0.015);
        assert_near(flips[1], 2.3335 + 3.903_55, 0.015);
    }
}

/// Seconds between the flips of a box whose edges shorten from x to z.
fn flip_interval(size: [f32; 3], spin: [f32; 3]) -> f32 {
    let [x, y, z] = size.map(|edge| f64::from(edge).powi(2));
    let (mut moments, spin) = ([y + z, x + z, x + y], spin.map(f64::from));
    let sum = |power| (0..3).map(move |i| moments[i].powi(power) * spin[i] * spin[i]);
    let (energy, momentum): (f64, f64) = (sum(1).sum(), sum(2).sum());
    if momentum < energy * moments[1] {
        moments.reverse();
    }
    let [a, b, c] = moments;
    let fast = (c - b) * (momentum - energy * a);
    let modulus = (b - a) * (energy * c - momentum) / fast;
    // The complete elliptic integral, from the arithmetic-geometric mean.
    let start = (1.0, (1.0 - modulus).sqrt());
    let (mean, _) = (0..12).fold(start, |(p, q), _| (0.5 * (p + q), f64::sqrt(p * q)));
    (PI / mean / (fast / (a * b * c)).sqrt()) as f32
}

#[test]
fn other_boxes_flip_as_the_elliptic_solution_says() {
    assert_near(flip_interval(SIZE, SPIN), 3.903_55, 1e-4);
    for (mass, size, spin) in [
        (0.001, [0.02, 0.008, 0.003], [20.0, -150.0, 5.0]),
        (5e4, [30.0, 12.0, 9.0], [0.02, 0.3, -0.1]),
        (0.2, [1.0, 0.05, 0.01], [1.0, 12.0, 3.0]),
    ] {
        let expected = flip_interval(size, spin);
        let mut body = spinning(mass, size, spin);
        let flips = flips(&mut body, Vec3::Y, expected / 100.0, 4.0 * expected);
        assert_near(flips[2] - flips[1], expected, 1e-3 * expected);
    }
}

#[test]
fn without_torque_it_keeps_its_momentum_and_energy() {
    for (spin, seconds) in [(SPIN, 3600.0), ([9.0, -20.0, 14.0], 60.0)] {
        let mut body = spinning(1.0, SIZE, spin);
        let (momentum, energy) = (body.angular_momentum(), body.rotational_energy());
        flips(&mut body, Vec3::Y, TICK, seconds);
        assert_eq!(body.angular_momentum(), momentum);
        assert_near(body.rotational_energy(), energy, 1e-4 * energy);
        let squares = body.orientation().to_array().map(|part| part * part);
        assert_near(squares.iter().sum(), 1.0, 1e-6);
    }
}

#[test]
fn a_torque_spins_it_up_however_it_is_applied() {
    type Push = fn(&mut TumblingBody) -> Result<(), Error>;
    let pushes: [Push; 3] = [
        |body| body.apply_torque((0.01, 0.0, 0.0)),
        |body| body.apply_body_torque((0.01, 0.0, 0.0)),
        |body| body.apply_force_at((0.0, 0.0, 0.1), body.position() + Vec3::Y * 0.1),
    ];
    for push in pushes {
        let mut body = spinning(1.0, SIZE, [0.0; 3]);
        for _ in 0..120 {
            push(&mut body).unwrap();
            body.step(TICK).unwrap();
        }
        assert_close(body.angular_momentum(), (0.02, 0.0, 0.0), 1e-7);
        assert_close(body.body_spin(), (4.8, 0.0, 0.0), 1e-4);
        let turned = (0.0, 4.8_f32.cos(), 4.8_f32.sin());
        assert_close(body.orientation().rotate(Vec3::Y), turned, 1e-4);
    }
}

#[test]
fn a_body_torque_turns_with_the_body() {
    let mut body = spinning(1.0, SIZE, [0.0; 3]);
    body.set_orientation(Quat::from_axis_angle(Vec3::Z, 1.0).unwrap());
    body.apply_body_torque((0.01, 0.0, 0.0)).unwrap();
    body.step(1.0).unwrap();
    assert_close(body.body_spin(), (2.4, 0.0, 0.0), 1e-4);
}

#[test]
fn a_force_acts_for_one_step() {
    let mut body = spinning(2.0, SIZE, SPIN);
    body.set_position((1.0, 0.0, 0.0)).unwrap();
    body.set_velocity((0.0, 3.0, 0.0)).unwrap();
    body.apply_force((0.0, 0.0, 8.0)).unwrap();
    body.step(1.0).unwrap();
    body.step(1.0).unwrap();
    assert_close(body.position(), (1.0, 6.0, 6.0), 1e-3);
    assert_near(body.translational_energy(), 25.0, 1e-3);
}

#[test]
fn a_rotated_tensor_gives_the_same_motion() {
    let turn = Quat::from_axis_angle((1.0, -2.0, 0.5), 0.9).unwrap();
    let mut plain = spinning(1.0, SIZE, SPIN);
    let rows = plain.inertia().rotated(turn).to_array();
    assert!(rows[0][1].abs() > 1e-4, "it is not diagonal");
    let mut skewed = TumblingBody::new(1.0, InertiaTensor::new(rows).unwrap()).unwrap();
    skewed.set_body_spin(turn.rotate(SPIN)).unwrap();
    for _ in 0..240 {
        plain.step(TICK).unwrap();
        skewed.step(TICK).unwrap();
        assert_close(turn.unrotate(skewed.body_spin()), plain.body_spin(), 0.01);
        let [seen, expected] = [
            turn.then(skewed.orientation()),
            plain.orientation().then(turn),
        ];
        assert_close(seen.rotate(SIZE), expected.rotate(SIZE), 0.002);
    }
}

#[test]
fn spin_near_the_longest_or_shortest_axis_never_flips() {
    for (spin, axis) in [([6.0, 0.1, 0.1], Vec3::X), ([0.1, 0.1, 6.0], Vec3::Z)] {
        assert_eq!(
            flips(&mut spinning(1.0, SIZE, spin), axis, TICK, 120.0),
            [0.0_f32; 0]
        );
    }
}

#[test]
fn the_ghost_keeps_its_angular_velocity_and_never_flips() {
    let mut body = spinning(1.0, SIZE, SPIN);
    body.step(1.0).unwrap();
    let mut ghost = body.ghost();
    assert_eq!(ghost.orientation(), body.orientation());
    assert_eq!(flips(&mut ghost, Vec3::Y, TICK, 60.0), [0.0_f32; 0]);
    assert_close(ghost.spin(), body.spin(), 1e-5);
}

#[test]
fn the_smallest_and_largest_boxes_tumble() {
    for (mass, edge) in [(1e-6, 0.002), (1e9, 1000.0)] {
        let mut body = spinning(mass, [3.0 * edge, 2.0 * edge, edge], SPIN);
        assert_near(flips(&mut body, Vec3::Y, TICK, 3.0)[0], 2.3335, 0.015);
    }
}

#[test]
fn bad_input_is_named_and_changes_nothing() {
    let refused = |result: Result<(), Error>, cause: &str| {
        let message = result.unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    };
    let tensor = |xy, yx| InertiaTensor::new([[1.0, xy, 0.0], [yx, 1.0, 0.0], [0.0, 0.0, 1.0]]);
    refused(tensor(0.2, 0.3).map(drop), "symmetric");
    refused(tensor(1.5, 1.5).map(drop), "positive definite");
    refused(tensor(1.0, 1.0).map(drop), "positive definite");
    refused(tensor(f32::NAN, 0.0).map(drop), "product of inertia");
    refused(TumblingBody::cuboid(0.0, SIZE).map(drop), "mass");
    refused(
        TumblingBody::cuboid(1.0, [1.0, -1.0, 1.0]).map(drop),
        "size",
    );
    refused(Quat::from_axis_angle(Vec3::ZERO, 1.0).map(drop), "axis");

    let mut body = spinning(1.0, SIZE, SPIN);
    let before = body;
    let nan = [0.0, f32::NAN, 0.0];
    refused(body.set_body_spin(nan), "spin");
    refused(body.set_angular_momentum([1e6, 0.0, 0.0]), "spin");
    refused(body.apply_force_at(Vec3::X, nan), "lever arm");
    refused(body.apply_torque(nan), "torque");
    refused(body.step(-TICK), "time step");
    for torque in [1e3, -1e3] {
        body.apply_torque([0.0, torque, 0.0]).unwrap();
        refused(body.step(TICK), "spin");
    }
    assert_eq!(body, before);
}
