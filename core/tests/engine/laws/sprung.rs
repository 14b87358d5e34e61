//! A heavy body that strikes light links on undamped springs gains no energy, however they are rigged.

use tumblebox::{Body, BodyId, Joint, Shape, Vec2, World};

use super::{G, Trial, add, add_ground, check_law, check_law_for, join};
use crate::readings::{Reading, at_most, highest};
use crate::rig::Dice;

/// Of a bar, in metres.
const LENGTH: f32 = 1.2;

/// A scene in the making. All is of one material, and the weight comes down on y = 0 from x = 0 to 1.2.
struct Rig<'t> {
    world: &'t mut World<'static>,
    dice: &'t mut Dice,
    ground: BodyId,
    /// In kg.
    heavy: f32,
    /// In N/m or N m/rad.
    stiffness: f32,
    friction: f32,
    restitution: f32,
}

impl Rig<'_> {
    fn add(&mut self, body: Body, shape: Shape<'_>) -> BodyId {
        let shape = shape.friction(self.friction).restitution(self.restitution);
        add(self.world, body, shape)
    }

    /// Adds a level bar of 1 kg that runs to the right from `start`.
    fn add_bar(&mut self, start: impl Into<Vec2>, length: f32) -> BodyId {
        let body = Body::dynamic().at(start.into() + Vec2::X * (0.5 * length));
        self.add(body.mass(1.0), Shape::rectangle(length, 0.08))
    }

    /// Adds a heavy body that no other touches.
    fn add_ballast(&mut self, place: impl Into<Vec2>) -> BodyId {
        let body = Body::dynamic().at(place).mass(self.heavy);
        self.add(body, Shape::circle(0.15).mask(0))
    }

    fn add_spring(&mut self, joint: Joint) {
        join(self.world, joint.stiffness(self.stiffness, 0.0));
    }

    fn add_flap(&mut self, hinge: impl Into<Vec2> + Copy) {
        let flap = self.add_bar(hinge, LENGTH);
        self.add_spring(Joint::hinge(self.ground, flap, hinge));
    }

    fn add_plunger(&mut self) {
        let plunger = self.add_bar(Vec2::ZERO, LENGTH);
        self.add_spring(Joint::slider(self.ground, plunger, (0.6, 0.0), Vec2::Y));
    }

    /// Throws the weight down from a `height`.
    fn throw_weight(&mut self, height: f32) -> BodyId {
        let body = Body::dynamic()
            .at((self.dice.between(0.2, 1.0), height))
            .velocity((0.0, -self.dice.between(1.0, 8.0)))
            .spin(self.dice.between(-10.0, 10.0));
        let shape = self.dice.pick(&[Shape::circle(0.12), Shape::square(0.25)]);
        self.add(body.mass(self.heavy), shape)
    }

    /// For a rig that hangs on nothing, and would only fall.
    fn remove_gravity(&mut self) {
        self.world.set_gravity(Vec2::ZERO).unwrap();
    }
}

#[track_caller]
fn check_rig(build: fn(&mut Rig<'_>)) {
    check_law(20, |trial| strike(trial, build));
}

/// What is in play is the kinetic energy at the start, and the most that gravity has released since.
fn strike(trial: &mut Trial, build: fn(&mut Rig<'_>)) -> [Reading; 1] {
    let (heavy, Trial { world, dice, .. }) = (trial.heaviest, trial);
    let gravity = dice.pick(&[0.0, G]);
    world.set_gravity((0.0, -gravity)).unwrap();
    let rig = &mut Rig {
        ground: add_ground(world),
        heavy,
        stiffness: heavy * dice.magnitude(1.0, 3000.0),
        friction: dice.pick(&[0.0, 0.3, 0.6, 1.0, 1.5]),
        restitution: dice.pick(&[0.0, 0.3, 0.5, 0.8, 1.0]),
        world,
        dice,
    };
    build(rig);
    let start = world.energy();
    let mut in_play = start.translational + start.rotational;
    let [gain] = highest(world, 2.0, |world| {
        let now = world.energy();
        in_play = in_play.max(start.total() - now.potential);
        [(now.total() - start.total()) / in_play]
    });
    [at_most("the share of energy gained", gain, 0.02)]
}

#[test]
fn on_a_plunger() {
    check_rig(|rig| {
        rig.add_plunger();
        rig.throw_weight(0.3);
    });
}

#[test]
fn on_a_pole_of_welded_pieces() {
    check_rig(|rig| {
        let mut last = rig.ground;
        for x in [0.0, 0.4, 0.8] {
            let piece = rig.add_bar((x, 0.0), 0.4);
            rig.add_spring(Joint::weld(last, piece, (x, 0.0)));
            last = piece;
        }
        rig.throw_weight(0.3);
    });
}

#[test]
fn on_a_flap_with_a_knee() {
    check_rig(|rig| {
        let [inner, outer] = [0.0, 0.6].map(|x| rig.add_bar((x, 0.0), 0.6));
        rig.add_spring(Joint::hinge(rig.ground, inner, Vec2::ZERO));
        rig.add_spring(Joint::hinge(inner, outer, (0.6, 0.0)));
        rig.throw_weight(0.3);
    });
}

#[test]
fn on_the_flap_of_a_free_body() {
    let build = |rig: &mut Rig<'_>| {
        rig.remove_gravity();
        let (hub, flap) = (rig.add_ballast(Vec2::ZERO), rig.add_bar(Vec2::ZERO, LENGTH));
        rig.add_spring(Joint::hinge(hub, flap, Vec2::ZERO));
        rig.throw_weight(0.3);
    };
    check_rig(build);
    // In this, closing the hinge would wind the spring up at the end of its swing.
    check_law_for(&[1530], |trial| strike(trial, build));
}

#[test]
fn on_the_bumper_of_a_free_body() {
    check_rig(|rig| {
        rig.remove_gravity();
        let (chassis, bumper) = (
            rig.add_ballast((0.6, -1.0)),
            rig.add_bar(Vec2::ZERO, LENGTH),
        );
        rig.add_spring(Joint::slider(chassis, bumper, (0.6, 0.0), Vec2::Y));
        rig.throw_weight(0.3);
    });
}

#[test]
fn on_a_flap_with_limits() {
    check_rig(|rig| {
        let (flap, limit) = (
            rig.add_bar(Vec2::ZERO, LENGTH),
            rig.dice.magnitude(0.05, 1.0),
        );
        rig.add_spring(Joint::hinge(rig.ground, flap, Vec2::ZERO).limits(-limit, limit));
        rig.throw_weight(0.3);
    });
}

#[test]
fn on_a_flap_that_hangs_from_a_spring() {
    check_rig(|rig| {
        let flap = rig.add_bar(Vec2::ZERO, LENGTH);
        join(rig.world, Joint::hinge(rig.ground, flap, Vec2::ZERO));
        let hook = (rig.dice.between(0.0, 2.0), rig.dice.between(0.5, 1.5));
        rig.add_spring(Joint::distance(rig.ground, flap, hook, (LENGTH, 0.0)));
        rig.throw_weight(0.3);
    });
}

#[test]
fn as_a_hammer_on_a_flap() {
    check_rig(|rig| {
        rig.add_flap(Vec2::ZERO);
        let head = rig.throw_weight(0.3);
        let place = rig.world.body(head).unwrap().position();
        let handle = Joint::distance(rig.ground, head, place + Vec2::X * 1.5, place);
        join(rig.world, handle);
    });
}

#[test]
fn on_one_flap_above_another() {
    check_rig(|rig| {
        rig.add_flap(Vec2::ZERO);
        let below = (rig.dice.between(-0.3, 0.3), -rig.dice.between(0.08, 0.3));
        rig.add_flap(below);
        rig.throw_weight(0.3);
    });
}

#[test]
fn on_a_flap_above_a_floor() {
    check_rig(|rig| {
        rig.add_flap(Vec2::ZERO);
        let floor = Body::fixed().at((0.0, -rig.dice.between(0.6, 1.0)));
        rig.add(floor, Shape::rectangle(40.0, 1.0));
        rig.throw_weight(0.3);
    });
}

#[test]
fn on_light_boxes_on_a_plunger() {
    check_rig(|rig| {
        rig.add_plunger();
        let count = rig.dice.count(1, 3) as f32;
        for level in 0..count as u8 {
            let place = (0.6, 0.14 + 0.2 * f32::from(level));
            rig.add(
                Body::dynamic().at(place).mass(1.0),
                Shape::rectangle(0.9, 0.2),
            );
        }
        rig.throw_weight(0.3 + 0.2 * count);
    });
}

#[test]
fn on_a_board_that_hangs_from_two_springs() {
    check_rig(|rig| {
        let board = rig.add_bar(Vec2::ZERO, LENGTH);
        for x in [0.0, LENGTH] {
            rig.add_spring(Joint::distance(rig.ground, board, (x, 1.0), (x, 0.0)));
        }
        rig.throw_weight(0.3);
    });
}

#[test]
fn on_a_sprung_wheel() {
    check_rig(|rig| {
        let hub = (0.6, -0.5);
        let wheel = rig.add(Body::dynamic().at(hub).mass(1.0), Shape::circle(0.5));
        rig.add_spring(Joint::wheel(rig.ground, wheel, hub, Vec2::Y));
        rig.throw_weight(0.3);
    });
}

#[test]
fn on_a_net_between_springs() {
    check_rig(|rig| {
        let links = [0.0, 0.4, 0.8].map(|x| rig.add_bar((x, 0.0), 0.4));
        join(rig.world, Joint::hinge(links[0], links[1], (0.4, 0.0)));
        join(rig.world, Joint::hinge(links[1], links[2], (0.8, 0.0)));
        for (link, end, post) in [(links[0], 0.0, -0.5), (links[2], LENGTH, LENGTH + 0.5)] {
            rig.add_spring(Joint::distance(rig.ground, link, (post, 0.0), (end, 0.0)));
        }
        rig.throw_weight(0.3);
    });
}

#[test]
fn on_a_light_box_before_a_bumper() {
    let build = |rig: &mut Rig<'_>| {
        rig.remove_gravity();
        let (chassis, bumper) = (
            rig.add_ballast((0.6, -1.0)),
            rig.add_bar(Vec2::ZERO, LENGTH),
        );
        let travel = rig.dice.magnitude(0.02, 0.5);
        let track = Joint::slider(chassis, bumper, (0.6, 0.0), Vec2::Y);
        rig.add_spring(track.limits(-travel, travel));
        rig.add(
            Body::dynamic().at((0.6, 0.14)).mass(1.0),
            Shape::rectangle(0.9, 0.2),
        );
        rig.throw_weight(0.5);
    };
    check_rig(build);
    // In these, readying the bumper for a blow would wind its spring up, or moving it out of the box.
    check_law_for(&[1134, 1600], |trial| strike(trial, build));
}
