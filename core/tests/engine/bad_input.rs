//! Each mistake gets an error that names its cause, and leaves the world as it was.

use tumblebox::limits::*;
use tumblebox::{
    Aabb, Body, BodyId, Error, Joint, JointId, Pose, QueryFilter, Settings, Shape, ShapeId,
    SpringId, ThrusterId, Vec2, World,
};

use crate::rig::{self, TICK};

const ZERO: Vec2 = Vec2::ZERO;
const ANY: QueryFilter = QueryFilter::new();

/// One of everything.
#[derive(Clone, Copy)]
struct Ids {
    floor: BodyId,
    body: BodyId,
    shape: ShapeId,
    hinge: JointId,
    distance: JointId,
    drag: JointId,
    thruster: ThrusterId,
    spring: SpringId,
}

fn furnish(world: &mut World<'_>) -> Result<Ids, Error> {
    let floor = rig::add_floor(world, rig::wooden);
    let body = world.add_body(Body::dynamic().at((0.0, 0.5)).mass(1.0), &[])?;
    let dragged = world.add_body(Body::dynamic().gravity_scale(0.0), &[])?;
    Ok(Ids {
        floor,
        body,
        shape: world.add_shape(body, Shape::square(1.0))?,
        hinge: world.add_joint(Joint::hinge(floor, body, (0.0, 0.5)))?,
        distance: world.add_joint(Joint::distance(floor, body, (0.0, 2.0), (0.0, 0.5)))?,
        drag: world.add_joint(Joint::drag(dragged, ZERO))?,
        thruster: world.add_thruster(body, ZERO, Vec2::X)?,
        spring: world.add_spring(body, ZERO, (0.0, 0.5), 1.0)?,
    })
}

/// The body sleeps, so that even a needless waking shows.
fn furnished() -> (World<'static>, Ids) {
    let mut world = rig::world(Settings::fast());
    let ids = furnish(&mut world).unwrap();
    rig::run(&mut world, 1.0);
    assert!(world.body(ids.body).unwrap().is_asleep());
    (world, ids)
}

/// Makes a call that must fail, and checks that the world then behaves as if it had not been made.
#[track_caller]
fn refusal(world: &mut World<'_>, call: impl FnOnce(&mut World<'_>) -> Result<(), Error>) -> Error {
    let mut buffer = [0; 4096];
    let mut before = world.copy_into(&mut buffer).unwrap();
    let error = call(world).expect_err("it was accepted");
    let state = |world: &mut World<'_>| {
        let unstepped = (
            world.state_hash(),
            world.memory().used,
            world.settings(),
            world.gravity(),
        );
        (
            unstepped,
            world.step(TICK),
            world.state_hash(),
            world.energy(),
        )
    };
    assert_eq!(state(world), state(&mut before), "after: {error}");
    error
}

fn add(world: &mut World<'_>, body: Body) -> Result<(), Error> {
    world.add_body(body, &[Shape::square(1.0)]).map(drop)
}

/// As the second shape of a body, so that the first would be left behind.
fn add_shape(world: &mut World<'_>, shape: Shape<'_>) -> Result<(), Error> {
    world
        .add_body(Body::dynamic(), &[Shape::square(1.0), shape])
        .map(drop)
}

fn join(world: &mut World<'_>, joint: Joint) -> Result<(), Error> {
    world.add_joint(joint).map(drop)
}

fn configure(world: &mut World<'_>, change: impl FnOnce(&mut Settings)) -> Result<(), Error> {
    let mut settings = world.settings();
    change(&mut settings);
    world.set_settings(settings)
}

fn triangle(x: f32) -> [Vec2; 3] {
    [(x, -1.0), (1.0, 0.0), (0.0, 1.0)].map(Vec2::from)
}

/// The word that the error must contain, values to refuse besides NaN and the infinities, and the
/// call.
type NumberCase = (
    &'static str,
    &'static [f32],
    fn(&mut World<'_>, Ids, f32) -> Result<(), Error>,
);

const FAR: &[f32] = &[MAX_DISTANCE.next_up(), -MAX_DISTANCE.next_up()];
const FAST: &[f32] = &[MAX_SPEED.next_up(), -MAX_SPEED.next_up()];
const WHIRLING: &[f32] = &[MAX_SPIN.next_up(), -MAX_SPIN.next_up()];
const STRONG: &[f32] = &[MAX_FORCE.next_up(), -MAX_FORCE.next_up()];
const STRENGTHS: &[f32] = &[-1.0, MAX_FORCE.next_up()];
const SIZES: &[f32] = &[0.0, -1.0, MIN_SIZE.next_down(), MAX_SIZE.next_up()];
const MASSES: &[f32] = &[0.0, -1.0, MIN_MASS.next_down(), MAX_MASS.next_up()];
const DAMPINGS: &[f32] = &[-1.0, MAX_DAMPING.next_up()];
const SCALES: &[f32] = &[MAX_GRAVITY_SCALE.next_up(), -MAX_GRAVITY_SCALE.next_up()];
const FRICTIONS: &[f32] = &[-0.1, MAX_FRICTION.next_up()];
const SHARES: &[f32] = &[-0.1, 1.0_f32.next_up()];
const RESTITUTIONS: &[f32] = &[-0.1, MAX_RESTITUTION.next_up()];
const STEPS: &[f32] = &[0.0, -TICK, MIN_STEP.next_down(), MAX_STEP.next_up()];
const NEGATIVE: &[f32] = &[-1.0];
const HUGE: &[f32] = &[f32::MAX, f32::MIN];

#[rustfmt::skip]
const NUMBERS: &[NumberCase] = &[
    ("time step", STEPS, |w, _, x| w.step(x).map(drop)),
    ("time step", STEPS, |w, _, x| w.step_with_events(x, |_| {}).map(drop)),
    ("gravity", &[MAX_GRAVITY.next_up()], |w, _, x| w.set_gravity((0.0, x))),
    ("max_substep", STEPS, |w, _, x| configure(w, |it| it.max_substep = x)),
    ("bounce_threshold", NEGATIVE, |w, _, x| configure(w, |it| it.bounce_threshold = x)),
    ("slop", NEGATIVE, |w, _, x| configure(w, |it| it.slop = x)),
    ("skin", NEGATIVE, |w, _, x| configure(w, |it| it.skin = x)),
    ("sleep_speed", NEGATIVE, |w, _, x| configure(w, |it| it.sleep_speed = x)),
    ("sleep_spin", NEGATIVE, |w, _, x| configure(w, |it| it.sleep_spin = x)),
    ("sleep_delay", NEGATIVE, |w, _, x| configure(w, |it| it.sleep_delay = x)),

    ("position", FAR, |w, _, x| add(w, Body::fixed().at((x, 0.0)))),
    ("angle", HUGE, |w, _, x| add(w, Body::fixed().angle(x))),
    ("velocity", FAST, |w, _, x| add(w, Body::kinematic().velocity((0.0, x)))),
    ("spin", WHIRLING, |w, _, x| add(w, Body::dynamic().spin(x))),
    ("mass", MASSES, |w, _, x| add(w, Body::dynamic().mass(x))),
    ("inertia", &[0.0, -1.0], |w, _, x| add(w, Body::dynamic().inertia(x))),
    ("center_of_mass", FAR, |w, _, x| add(w, Body::dynamic().center_of_mass((x, 0.0)))),
    ("linear_damping", DAMPINGS, |w, _, x| add(w, Body::dynamic().linear_damping(x))),
    ("angular_damping", DAMPINGS, |w, _, x| add(w, Body::dynamic().angular_damping(x))),
    ("gravity_scale", SCALES, |w, _, x| add(w, Body::dynamic().gravity_scale(x))),

    ("width", SIZES, |w, _, x| add_shape(w, Shape::rectangle(x, 1.0))),
    ("height", SIZES, |w, _, x| add_shape(w, Shape::rectangle(1.0, x))),
    ("width", SIZES, |w, id, x| w.add_shape(id.body, Shape::square(x)).map(drop)),
    ("radius", SIZES, |w, _, x| add_shape(w, Shape::circle(x))),
    ("radius", SIZES, |w, _, x| add_shape(w, Shape::capsule(ZERO, Vec2::X, x))),
    ("point", FAR, |w, _, x| add_shape(w, Shape::capsule(ZERO, (x, 0.0), 1.0))),
    ("point", FAR, |w, _, x| add_shape(w, Shape::segment((0.0, x), ZERO))),
    ("point", FAR, |w, _, x| add_shape(w, Shape::polygon(&triangle(x)))),
    ("point", FAR, |w, _, x| add_shape(w, Shape::chain(&triangle(x)))),
    ("point", FAR, |w, _, x| add_shape(w, Shape::chain_loop(&triangle(x)))),
    ("rounding", NEGATIVE, |w, _, x| add_shape(w, Shape::rounded_polygon(&triangle(0.0), x))),
    ("offset", FAR, |w, _, x| add_shape(w, Shape::square(1.0).offset((x, 0.0)))),
    ("angle", HUGE, |w, _, x| add_shape(w, Shape::square(1.0).angle(x))),
    ("density", &[-1.0, MAX_DENSITY.next_up()], |w, _, x| add_shape(w, Shape::square(1.0).density(x))),
    ("friction", FRICTIONS, |w, _, x| add_shape(w, Shape::square(1.0).friction(x))),
    ("restitution", RESTITUTIONS, |w, _, x| add_shape(w, Shape::square(1.0).restitution(x))),
    ("friction", FRICTIONS, |w, id, x| w.shape_mut(id.shape)?.set_friction(x)),
    ("restitution", RESTITUTIONS, |w, id, x| w.shape_mut(id.shape)?.set_restitution(x)),

    ("position", FAR, |w, id, x| w.body_mut(id.body)?.teleport((0.0, x), 0.0)),
    ("angle", HUGE, |w, id, x| w.body_mut(id.body)?.teleport(ZERO, x)),
    ("velocity", FAST, |w, id, x| w.body_mut(id.body)?.set_velocity((x, 0.0))),
    ("spin", WHIRLING, |w, id, x| w.body_mut(id.body)?.set_spin(x)),
    ("mass", MASSES, |w, id, x| w.body_mut(id.body)?.set_mass(x)),
    ("linear_damping", DAMPINGS, |w, id, x| w.body_mut(id.body)?.set_linear_damping(x)),
    ("angular_damping", DAMPINGS, |w, id, x| w.body_mut(id.body)?.set_angular_damping(x)),
    ("gravity_scale", SCALES, |w, id, x| w.body_mut(id.body)?.set_gravity_scale(x)),
    ("force", STRONG, |w, id, x| w.body_mut(id.body)?.apply_force((x, 0.0))),
    ("force", STRONG, |w, id, x| w.body_mut(id.body)?.apply_force_at((x, 0.0), ZERO)),
    ("point", HUGE, |w, id, x| w.body_mut(id.body)?.apply_force_at(Vec2::X, (x, 0.0))),
    ("torque", STRONG, |w, id, x| w.body_mut(id.body)?.apply_torque(x)),
    ("impulse", STRONG, |w, id, x| w.body_mut(id.body)?.apply_impulse((0.0, x))),
    ("impulse", STRONG, |w, id, x| w.body_mut(id.body)?.apply_impulse_at((0.0, x), ZERO)),
    ("point", HUGE, |w, id, x| w.body_mut(id.body)?.apply_impulse_at(Vec2::X, (0.0, x))),
    ("impulse", STRONG, |w, id, x| w.body_mut(id.body)?.apply_angular_impulse(x)),

    ("point", FAR, |w, id, x| w.add_thruster(id.body, (x, 0.0), ZERO).map(drop)),
    ("force", STRONG, |w, id, x| w.add_thruster(id.body, ZERO, (x, 0.0)).map(drop)),
    ("throttle", SHARES, |w, id, x| w.set_throttle(id.thruster, x)),
    ("point", FAR, |w, id, x| w.add_spring(id.body, (x, 0.0), ZERO, 1.0).map(drop)),
    ("anchor", FAR, |w, id, x| w.add_spring(id.body, ZERO, (x, 0.0), 1.0).map(drop)),
    ("stiffness", STRENGTHS, |w, id, x| w.add_spring(id.body, ZERO, ZERO, x).map(drop)),
    ("anchor", FAR, |w, id, x| w.move_spring(id.spring, (x, 0.0))),

    ("anchor", FAR, |w, id, x| join(w, Joint::hinge(id.floor, id.body, (x, 0.0)))),
    ("anchor", FAR, |w, id, x| join(w, Joint::weld(id.floor, id.body, (x, 0.0)))),
    ("anchor", FAR, |w, id, x| join(w, Joint::distance(id.floor, id.body, (x, 0.0), ZERO))),
    ("anchor", FAR, |w, id, x| join(w, Joint::rope(id.floor, id.body, ZERO, (x, 0.0)))),
    ("anchor", FAR, |w, id, x| join(w, Joint::drag(id.body, (x, 0.0)))),
    ("axis", &[0.0], |w, id, x| join(w, Joint::slider(id.floor, id.body, ZERO, (x, 0.0)))),
    ("axis", &[0.0], |w, id, x| join(w, Joint::wheel(id.floor, id.body, ZERO, (0.0, x)))),
    ("length", SIZES, |w, id, x| join(w, Joint::rope(id.floor, id.body, ZERO, Vec2::Y).length(x))),
    ("lower limit", HUGE, |w, id, x| join(w, hinge(id).limits(x, 1.0))),
    ("upper limit", NEGATIVE, |w, id, x| join(w, hinge(id).limits(0.0, x))),
    ("motor speed", WHIRLING, |w, id, x| join(w, hinge(id).motor(x, 1.0))),
    ("motor strength", STRENGTHS, |w, id, x| join(w, hinge(id).motor(1.0, x))),
    ("frequency", NEGATIVE, |w, id, x| join(w, hinge(id).spring(x, 1.0))),
    ("damping ratio", NEGATIVE, |w, id, x| join(w, hinge(id).spring(1.0, x))),
    ("stiffness", STRENGTHS, |w, id, x| join(w, hinge(id).stiffness(x, 1.0))),
    ("damping", STRENGTHS, |w, id, x| join(w, hinge(id).stiffness(1.0, x))),
    ("force", STRENGTHS, |w, id, x| join(w, Joint::drag(id.body, ZERO).max_force(x))),
    ("motor speed", WHIRLING, |w, id, x| w.joint_mut(id.hinge)?.set_motor(x, 1.0)),
    ("motor strength", STRENGTHS, |w, id, x| w.joint_mut(id.hinge)?.set_motor(1.0, x)),
    ("lower limit", HUGE, |w, id, x| w.joint_mut(id.hinge)?.set_limits(x, 1.0)),
    ("upper limit", NEGATIVE, |w, id, x| w.joint_mut(id.hinge)?.set_limits(0.5, x)),
    ("length", SIZES, |w, id, x| w.joint_mut(id.distance)?.set_length(x)),
    ("stiffness", STRENGTHS, |w, id, x| w.joint_mut(id.distance)?.set_stiffness(x, 1.0)),
    ("damping", STRENGTHS, |w, id, x| w.joint_mut(id.distance)?.set_stiffness(1.0, x)),
    ("target", FAR, |w, id, x| w.joint_mut(id.drag)?.set_target((x, 0.0))),

    ("position", FAR, |w, _, x| w.overlap_point((x, 0.0), ANY).map(drop)),
    ("position", FAR, |w, _, x| w.overlap_aabb(Aabb::new((x, 0.0), ZERO), ANY).map(drop)),
    ("position", FAR, |w, _, x| w.overlap_aabb(Aabb::new(ZERO, (0.0, x)), ANY).map(drop)),
    ("radius", SIZES, |w, _, x| w.overlap_shape(&Shape::circle(x), Pose::IDENTITY, ANY).map(drop)),
    ("angle", &[], |w, _, x| w.overlap_shape(&Shape::square(1.0), Pose::new(ZERO, x), ANY).map(drop)),
    ("position", FAR, |w, _, x| w.cast_ray((x, 0.0), Vec2::X, ANY).map(drop)),
    ("travel", HUGE, |w, _, x| w.cast_ray(ZERO, (x, 0.0), ANY).map(drop)),
    ("position", FAR, |w, _, x| w.cast_shape(&Shape::square(1.0), Pose::new((x, 0.0), 0.0), Vec2::X, ANY).map(drop)),
    ("travel", HUGE, |w, _, x| w.cast_shape(&Shape::square(1.0), Pose::IDENTITY, (0.0, x), ANY).map(drop)),
];

fn hinge(ids: Ids) -> Joint {
    Joint::hinge(ids.floor, ids.body, ZERO)
}

#[test]
fn a_bad_number_is_refused_by_its_name() {
    let (mut world, ids) = furnished();
    for (case, (name, values, call)) in NUMBERS.iter().enumerate() {
        for &value in values
            .iter()
            .chain(&[f32::NAN, f32::INFINITY, f32::NEG_INFINITY])
        {
            println!("case {case}: {name} = {value}");
            let message = refusal(&mut world, |world| call(world, ids, value)).to_string();
            assert!(message.contains(name), "{message}");
        }
    }
}

type Call = fn(&mut World<'_>, Ids) -> Result<(), Error>;

#[rustfmt::skip]
const MISTAKES: &[(&str, Call)] = &[
    ("velocity_sweeps", |w, _| configure(w, |it| it.velocity_sweeps = 0)),
    ("no area", |w, _| add_shape(w, Shape::polygon(&[]))),
    ("no area", |w, _| add_shape(w, Shape::polygon(&[ZERO, Vec2::X]))),
    ("no area", |w, _| add_shape(w, Shape::polygon(&[Vec2::X; 5]))),
    ("no area", |w, _| add_shape(w, Shape::polygon(&[(0.0, 0.0), (1.0, 2.0), (2.0, 4.0)].map(Vec2::from)))),
    ("thickness", |w, _| add_shape(w, Shape::polygon(&[(0.0, 0.0), (1.0, 0.001), (2.0, 0.0)].map(Vec2::from)))),
    ("length", |w, _| add_shape(w, Shape::segment(Vec2::X, Vec2::X))),
    ("length", |w, _| add_shape(w, Shape::chain(&[ZERO, Vec2::X, Vec2::X]))),
    ("two points", |w, _| add_shape(w, Shape::chain(&[ZERO]))),
    ("a loop three", |w, _| add_shape(w, Shape::chain_loop(&[ZERO, Vec2::X]))),
    ("fixed body", |w, _| add(w, Body::fixed().velocity(Vec2::X))),
    ("fixed body", |w, id| w.body_mut(id.floor)?.set_spin(1.0)),
    ("dynamic", |w, id| w.body_mut(id.floor)?.set_mass(1.0)),
    ("dynamic", |w, id| w.body_mut(id.floor)?.apply_force(Vec2::X)),
    ("dynamic", |w, id| w.body_mut(id.floor)?.apply_impulse(Vec2::X)),
    ("dynamic", |w, id| w.add_thruster(id.floor, ZERO, Vec2::X).map(drop)),
    ("dynamic", |w, id| w.add_spring(id.floor, ZERO, ZERO, 1.0).map(drop)),
    ("dynamic", |w, id| join(w, Joint::drag(id.floor, ZERO))),
    ("velocity", |w, id| w.body_mut(id.body)?.apply_impulse((2.0 * MAX_SPEED, 0.0))),
    ("spin", |w, id| w.body_mut(id.body)?.apply_angular_impulse(MAX_SPIN)),
    ("two different bodies", |w, id| join(w, Joint::hinge(id.body, id.body, ZERO))),
    ("motor", |w, id| w.joint_mut(id.distance)?.set_motor(1.0, 1.0)),
    ("limits", |w, id| w.joint_mut(id.drag)?.set_limits(0.0, 1.0)),
    ("length", |w, id| w.joint_mut(id.hinge)?.set_length(1.0)),
    ("target", |w, id| w.joint_mut(id.hinge)?.set_target(ZERO)),
];

#[test]
fn a_call_that_makes_no_sense_is_refused_with_the_reason() {
    let (mut world, ids) = furnished();
    for (words, call) in MISTAKES {
        println!("expecting: {words}");
        let message = refusal(&mut world, |world| call(world, ids)).to_string();
        assert!(message.contains(words), "{message}");
    }
}

const USES_OF_HANDLES: &[Call] = &[
    |w, id| w.body(id.body).map(drop),
    |w, id| w.body_mut(id.body).map(drop),
    |w, id| w.remove_body(id.body),
    |w, id| w.add_shape(id.body, Shape::square(1.0)).map(drop),
    |w, id| w.shape(id.shape).map(drop),
    |w, id| w.shape_mut(id.shape).map(drop),
    |w, id| w.remove_shape(id.shape),
    |w, id| join(w, hinge(id)),
    |w, id| w.joint(id.hinge).map(drop),
    |w, id| w.joint_mut(id.hinge).map(drop),
    |w, id| w.remove_joint(id.hinge),
    |w, id| w.add_thruster(id.body, ZERO, ZERO).map(drop),
    |w, id| w.set_throttle(id.thruster, 1.0),
    |w, id| w.remove_thruster(id.thruster),
    |w, id| w.add_spring(id.body, ZERO, ZERO, 1.0).map(drop),
    |w, id| w.move_spring(id.spring, ZERO),
    |w, id| w.remove_spring(id.spring),
];

#[test]
fn a_stale_handle_never_names_what_took_its_place() {
    let removals: [fn(&mut World<'_>, Ids); 3] = [
        |world, ids| world.remove_body(ids.body).unwrap(),
        |world, _| world.clear(),
        |world, _| world.reset(),
    ];
    for remove in removals {
        let (mut world, stale) = furnished();
        remove(&mut world, stale);
        furnish(&mut world).unwrap();
        for call in USES_OF_HANDLES {
            assert_eq!(
                refusal(&mut world, |world| call(world, stale)),
                Error::StaleHandle
            );
        }
    }
}

#[test]
fn a_handle_that_this_world_never_gave_out_is_foreign() {
    let ((mut world, _), (mut other, _)) = (furnished(), furnished());
    let foreign = furnish(&mut other).unwrap();
    for call in USES_OF_HANDLES {
        assert_eq!(
            refusal(&mut world, |world| call(world, foreign)),
            Error::ForeignHandle
        );
    }
}

#[test]
fn a_world_too_small_for_a_copy_keeps_what_it_had() {
    let mut buffer = [0; 600];
    let mut small = World::new(&mut buffer);
    rig::add_square(&mut small, Body::dynamic());
    let error = refusal(&mut small, |small| small.copy_from(&furnished().0));
    assert!(matches!(error, Error::OutOfMemory { .. }), "{error}");
}
