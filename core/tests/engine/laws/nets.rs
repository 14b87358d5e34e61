//! Nothing passes through a chain of light links that is held at both ends, however heavy and fast.

use tumblebox::{Body, BodyId, Joint, JointId, Shape, Vec2, World};

use super::{
    Buffer, G, add, add_ground, check_in_any_buffer, check_in_any_buffer_for, join, position,
};
use crate::readings::{Reading, at_most, highest};
use crate::rig::Dice;

/// From the middle to each end, in metres.
pub const HALF_SPAN: f32 = 2.5;
/// The layer of the links, which the walls ignore.
pub const LINKS: u32 = 1 << 1;

/// What a chain is made of. Its links collide with all but each other.
#[derive(Clone, Copy)]
pub struct Links {
    /// Of each, in kg.
    pub mass: f32,
    /// Metres.
    pub thickness: f32,
}

impl Links {
    pub fn add(self, world: &mut World<'_>, start: Vec2, end: Vec2) -> BodyId {
        let run = end - start;
        let body = Body::dynamic().at(start + run * 0.5).mass(self.mass);
        let shape = Shape::rectangle(run.length(), self.thickness).layers(LINKS);
        add(world, body.angle(run.y.atan2(run.x)), shape.mask(!LINKS))
    }

    /// Hinges so many in a row from a `holder`, from each `pin` to the next. Returns their hinges in
    /// order, and the last link.
    pub fn hinge(
        self,
        world: &mut World<'_>,
        holder: BodyId,
        count: usize,
        pin: impl Fn(usize) -> Vec2,
    ) -> (Vec<JointId>, BodyId) {
        let mut hinges = Vec::new();
        let last = (0..count).fold(holder, |previous, index| {
            let link = self.add(world, pin(index), pin(index + 1));
            hinges.push(join(world, Joint::hinge(previous, link, pin(index))));
            link
        });
        (hinges, last)
    }
}

/// The pins of so many links that sag across the span.
pub fn sagging(count: usize, sag: f32) -> impl Fn(usize) -> Vec2 {
    move |index| {
        let along = 2.0 * index as f32 / count as f32 - 1.0;
        Vec2::new(HALF_SPAN * along, sag * (along * along - 1.0))
    }
}

/// Lays a chain from a post on the left. Returns its hinges in order, and its last link.
pub fn add_chain(world: &mut World<'_>, dice: &mut Dice, sag: f32) -> (Vec<JointId>, BodyId) {
    let count = dice.count(4, 20);
    let (mass, thickness) = (dice.magnitude(0.01, 1.0), dice.between(0.02, 0.1));
    let ground = add_ground(world);
    Links { mass, thickness }.hinge(world, ground, count, sagging(count, sag))
}

/// Hangs one between two tall walls, from straight to well sagging. Returns its hinges in order.
fn add_net(world: &mut World<'_>, dice: &mut Dice) -> Vec<JointId> {
    for side in [-1.0, 1.0] {
        let wall = Body::fixed().at((side * (HALF_SPAN + 0.45), 0.0));
        add(world, wall, Shape::rectangle(1.0, 1000.0).mask(!LINKS));
    }
    let sag = dice.between(-1.0, 1.0).max(0.0);
    let ((mut hinges, last), post) = (add_chain(world, dice, sag), add_ground(world));
    hinges.push(join(world, Joint::hinge(last, post, Vec2::X * HALF_SPAN)));
    hinges
}

/// Whether the way straight up from a body crosses the net an odd number of times.
fn is_beneath(world: &World<'_>, net: &[JointId], body: BodyId) -> bool {
    let place = position(world, body);
    let pins = net
        .iter()
        .map(|&hinge| world.joint(hinge).unwrap().anchors()[0] - place);
    let crosses =
        |(a, b): &(Vec2, Vec2)| (a.x < 0.0) != (b.x < 0.0) && (a.cross(*b) < 0.0) == (a.x < 0.0);
    pins.clone().zip(pins.skip(1)).filter(crosses).count() % 2 == 1
}

/// Adds a ball or a box of any size, mass and restitution.
fn add_shot(world: &mut World<'_>, dice: &mut Dice, place: Vec2, velocity: Vec2) -> BodyId {
    let body = Body::dynamic()
        .at(place)
        .angle(dice.angle())
        .velocity(velocity);
    let (mass, size) = (dice.magnitude(1.0, 1000.0), dice.between(0.05, 0.5));
    let shape = dice.pick(&[Shape::circle(0.5 * size), Shape::square(size)]);
    add(
        world,
        body.mass(mass),
        shape.restitution(dice.between(0.0, 1.0)),
    )
}

#[test]
fn a_net_stops_any_shot() {
    check_in_any_buffer(10, |world, dice, buffer| {
        world
            .set_gravity(world.gravity() * dice.pick(&[0.0, 1.0]))
            .unwrap();
        let net = add_net(world, dice);
        let place = Vec2::new(dice.between(-1.5, 1.5), 1.0);
        let velocity = Vec2::new(dice.between(-0.3, 0.3), -1.0) * dice.magnitude(2.0, 200.0);
        let shot = add_shot(world, dice, place, velocity);
        let [beneath] = highest(&mut buffer.holding(world), 1.0, |world| {
            [is_beneath(world, &net, shot).into()]
        });
        [at_most("whether it was ever beneath", beneath, 0.0)]
    });
}

fn shoot_weighted_chain(world: &mut World<'_>, dice: &mut Dice, buffer: Buffer) -> [Reading; 1] {
    // It hangs to the right, so that it lies like a net.
    world.set_gravity((G, 0.0)).unwrap();
    let (mut net, last) = add_chain(world, dice, 0.0);
    let end = Vec2::X * HALF_SPAN;
    let weight = add(
        world,
        Body::dynamic().at(end).mass(1e5),
        Shape::square(0.5).mask(0),
    );
    net.push(join(world, Joint::hinge(last, weight, end)));
    let place = Vec2::new(dice.between(-1.0, 0.0), 0.5);
    let velocity = Vec2::Y * -dice.magnitude(5.0, 200.0);
    let shot = add_shot(world, dice, place, velocity);
    let [beneath] = highest(&mut buffer.holding(world), 0.2, |world| {
        // It may slide along the chain, and off it beyond the post.
        let is_along = position(world, shot).x > -HALF_SPAN;
        [(is_along && is_beneath(world, &net, shot)).into()]
    });
    [at_most("whether it was ever beneath", beneath, 0.0)]
}

#[test]
fn a_chain_with_a_great_weight_on_its_end_stops_any_shot() {
    check_in_any_buffer(10, shoot_weighted_chain);
    // In this, the weight's sinking could whirl the links round the shot.
    check_in_any_buffer_for(&[215], shoot_weighted_chain);
}
