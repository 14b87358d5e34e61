//! Nothing leaves a cage of thin walls, whatever is done to it and whatever it weighs.

use tumblebox::limits::MIN_SIZE;
use tumblebox::{Body, BodyId, Joint, Shape, Vec2, World};

use super::{
    Buffer, add, add_ground, check_in_any_buffer, check_in_any_buffer_for, join, position,
};
use crate::readings::{Reading, at_most, highest, larger};
use crate::rig::{Dice, TICK, dynamic_bodies};

const SEEDS: u64 = 8;
/// From the middle of the cage to the outside of each wall, in metres.
const HALF: f32 = 1.5;

/// From a gram to a tonne.
fn any_mass(dice: &mut Dice) -> f32 {
    dice.magnitude(0.001, 1000.0)
}

/// A square cage about the origin, with some loose pieces in it.
struct Cage {
    walls: BodyId,
    pieces: Vec<BodyId>,
}

impl Cage {
    /// One that stays where it is, with two rows of pieces.
    fn still(world: &mut World<'_>, dice: &mut Dice) -> Self {
        let body = dice.pick(&[Body::fixed(), Body::kinematic()]);
        Self::new(world, dice, body, 2)
    }

    /// The pieces start apart, in `rows` of five from the floor up. Two rows end below y = -0.3.
    fn new(world: &mut World<'_>, dice: &mut Dice, body: Body, rows: u8) -> Self {
        let normals = [Vec2::X, Vec2::Y, -Vec2::X, -Vec2::Y];
        let corners = normals.map(|out| (out + out.perp()) * HALF);
        let segments =
            normals.map(|out| Shape::segment((out - out.perp()) * HALF, (out + out.perp()) * HALF));
        let sheets = normals.map(|out| {
            let sheet = Shape::rectangle(MIN_SIZE, 2.0 * HALF).angle(out.y.atan2(out.x));
            sheet.offset(out * (HALF - 0.5 * MIN_SIZE))
        });
        let kinds: [&[Shape<'_>]; 3] = [&[Shape::chain_loop(&corners)], &segments, &sheets];
        let walls = world.add_body(body, dice.pick(&kinds)).unwrap();
        let pieces = (0..5 * rows).map(|index| {
            let cell = Vec2::new(f32::from(index % 5), f32::from(index / 5));
            add_piece(world, dice, cell * 0.6 - Vec2::new(1.2, 1.2))
        });
        Self {
            walls,
            pieces: pieces.collect(),
        }
    }

    /// How far the centre of any dynamic body is outside, in metres.
    fn escape(&self, world: &World<'_>) -> f32 {
        let pose = world.body(self.walls).unwrap().pose();
        let places = dynamic_bodies(world).map(|it| pose.to_local(it.center_of_mass()));
        places
            .map(|it| larger(it.x.abs(), it.y.abs()) - HALF)
            .fold(f32::MIN, larger)
    }

    /// Runs for two seconds, with `drive` called after each tick with the number of that tick.
    fn keeps_all(
        &self,
        mut world: World<'_>,
        mut drive: impl FnMut(&mut World<'_>, usize),
    ) -> [Reading; 1] {
        let mut ticks = 0..;
        let [escape] = highest(&mut world, 2.0, |world| {
            drive(world, ticks.next().unwrap());
            [self.escape(world)]
        });
        [at_most("the furthest escape in m", escape, 0.0)]
    }
}

/// Adds a body of any shape, material and mass, which reaches at most 0.25 m from `place`.
fn add_piece(world: &mut World<'_>, dice: &mut Dice, place: Vec2) -> BodyId {
    let (reach, thickness) = (dice.between(0.03, 0.22), dice.magnitude(0.005, 0.05));
    let corners = [(1.0, 0.0), (-0.5, 0.8), (-0.5, -0.8)].map(|it| Vec2::from(it) * reach);
    let shape = dice.pick(&[
        Shape::square(1.4 * reach),
        Shape::rectangle(2.0 * reach, thickness),
        Shape::circle(reach),
        Shape::capsule((-reach, 0.0), (reach, 0.0), 0.5 * thickness),
        Shape::polygon(&corners),
    ]);
    let shape = shape
        .friction(dice.between(0.0, 1.0))
        .restitution(dice.pick(&[0.0, 0.3, 1.0]));
    let body = Body::dynamic().at(place).angle(dice.angle());
    add(world, body.mass(any_mass(dice)), shape)
}

#[test]
fn nothing_is_shot_out() {
    check_in_any_buffer(SEEDS, |world, dice, buffer| {
        let cage = Cage::still(world, dice);
        cage.keeps_all(buffer.holding(world), |world, tick| {
            if tick % 20 == 0 {
                let mut shot = world.body_mut(dice.pick(&cage.pieces)).unwrap();
                shot.set_velocity(dice.direction() * dice.magnitude(10.0, 300.0))
                    .unwrap();
                shot.set_spin(dice.between(-100.0, 100.0)).unwrap();
            }
        })
    });
}

fn drag_at_the_walls(world: &mut World<'_>, dice: &mut Dice, buffer: Buffer) -> [Reading; 1] {
    let cage = Cage::still(world, dice);
    let piece = dice.pick(&cage.pieces);
    let grip = position(world, piece) + dice.vector(0.02);
    let drag = join(world, Joint::drag(piece, grip));
    cage.keeps_all(buffer.holding(world), |world, tick| {
        if tick % 30 == 0 {
            let outside = dice.direction() * dice.between(2.5, 10.0);
            world.joint_mut(drag).unwrap().set_target(outside).unwrap();
        }
    })
}

#[test]
fn nothing_is_dragged_out() {
    check_in_any_buffer(SEEDS, drag_at_the_walls);
}

#[test]
fn nor_is_what_rides_on_a_dragged_body_into_a_corner() {
    check_in_any_buffer_for(&[151], drag_at_the_walls);
}

#[test]
fn nothing_is_swung_out() {
    check_in_any_buffer(SEEDS, |world, dice, buffer| {
        let cage = Cage::still(world, dice);
        // A flail that is too long for the cage, on a motor that could lift it a hundred times.
        let (mut previous, mut weight, mut hinges) = (add_ground(world), 0.0, Vec::new());
        for x in [-1.2, -0.6, 0.0, 0.6] {
            let mass = any_mass(dice);
            let link = Body::dynamic().at((x + 0.3, 0.0)).mass(mass);
            let link = add(
                world,
                link,
                Shape::rectangle(0.58, dice.magnitude(0.01, 0.1)),
            );
            hinges.push(join(world, Joint::hinge(previous, link, (x, 0.0))));
            (previous, weight) = (link, weight + 9.81 * mass);
        }
        cage.keeps_all(buffer.holding(world), |world, tick| {
            if tick % 30 == 0 {
                let mut shoulder = world.joint_mut(hinges[0]).unwrap();
                shoulder
                    .set_motor(dice.between(-40.0, 40.0), 100.0 * weight)
                    .unwrap();
            }
        })
    });
}

/// Lowers a kinematic `plate`, whose underside is at its origin, until that is `gap` metres above
/// the floor. Nothing may leave the cage, or get above the plate, which is `thickness` metres thick.
fn press(
    world: &mut World<'_>,
    dice: &mut Dice,
    buffer: Buffer,
    (thickness, gap): (f32, f32),
) -> [Reading; 2] {
    let body = dice.pick(&[Body::fixed(), Body::kinematic()]);
    let cage = Cage::new(world, dice, body, 1);
    let ticks = dice.magnitude(2.0, 90.0) as usize;
    let speed = (HALF - gap) / (ticks as f32 * TICK);
    let plate = Shape::rectangle(4.0, thickness).offset((0.0, 0.5 * thickness));
    let plate = add(world, Body::kinematic().velocity((0.0, -speed)), plate);

    let mut above = f32::MIN;
    let [escape] = cage.keeps_all(buffer.holding(world), |world, tick| {
        if tick + 1 == ticks {
            world
                .body_mut(plate)
                .unwrap()
                .set_velocity(Vec2::ZERO)
                .unwrap();
        }
        let top = position(world, plate).y + thickness;
        above = dynamic_bodies(world)
            .map(|it| it.center_of_mass().y - top)
            .fold(above, larger);
    });
    [
        escape,
        at_most("the furthest way above the press in m", above, 0.0),
    ]
}

/// There is no room for the pieces, so they have to overlap the press.
#[test]
fn nothing_is_crushed_out() {
    check_in_any_buffer(SEEDS, |world, dice, buffer| {
        let gap = dice.between(0.02, 0.1);
        press(world, dice, buffer, (1.0, gap))
    });
}

/// The larger pieces overlap it, but each has room for its centre below it.
#[test]
fn nothing_gets_past_a_thin_press() {
    check_in_any_buffer(SEEDS, |world, dice, buffer| {
        press(world, dice, buffer, (MIN_SIZE, 0.3))
    });
}

fn strike(world: &mut World<'_>, dice: &mut Dice, buffer: Buffer) -> [Reading; 1] {
    let cage = Cage::still(world, dice);
    let hammer = Body::dynamic().at(Vec2::Y).gravity_scale(0.0);
    let head = dice.pick(&[Shape::circle(0.2), Shape::square(0.4)]);
    let hammer = add(world, hammer.mass(dice.magnitude(10.0, 10_000.0)), head);
    cage.keeps_all(buffer.holding(world), |world, tick| {
        // The pieces have landed by the first blow.
        if tick >= 45 && tick % 15 == 0 {
            let aim = position(world, dice.pick(&cage.pieces)) - position(world, hammer);
            let blow = aim.normalized().unwrap_or(-Vec2::Y) * dice.magnitude(5.0, 100.0);
            world.body_mut(hammer).unwrap().set_velocity(blow).unwrap();
        }
    })
}

#[test]
fn nothing_is_struck_out() {
    check_in_any_buffer(SEEDS, strike);
    // In this, a piece that is deep in a wall is pushed just clear of its far side.
    check_in_any_buffer_for(&[146], strike);
}

fn shake(world: &mut World<'_>, dice: &mut Dice, buffer: Buffer) -> [Reading; 1] {
    let cage = Cage::new(world, dice, Body::kinematic(), 2);
    let (period, vigour) = (dice.count(2, 15), dice.between(2.0, 20.0));
    cage.keeps_all(buffer.holding(world), |world, tick| {
        if tick % period == 0 {
            let mut walls = world.body_mut(cage.walls).unwrap();
            walls.set_velocity(dice.vector(vigour)).unwrap();
            walls.set_spin(dice.between(-0.5, 0.5) * vigour).unwrap();
        }
    })
}

#[test]
fn nothing_is_shaken_out() {
    check_in_any_buffer(SEEDS, shake);
}

#[test]
fn nor_does_what_is_crushed_against_a_wall_creep_out_as_that_turns() {
    check_in_any_buffer_for(&[1011], shake);
}
