//! What tumbles or wedges itself in a drum on an axle gets no energy from that, and stays in it.

use std::f32::consts::{FRAC_PI_2, PI, TAU};

use tumblebox::{Body, BodyId, Joint, Shape, Vec2};

use super::spins::keeps;
use super::{G, Trial, add, add_ground, check_law, join, total_mass};
use crate::readings::{Reading, at_most, highest, larger};
use crate::rig::{dynamic_bodies, run, toward};

/// A regular polygon about the origin. It and its load are of one material.
struct Drum {
    sides: usize,
    /// To the middle of a side, in metres.
    radius: f32,
    spin: f32,
    friction: f32,
    restitution: f32,
}

impl Drum {
    /// One with sharp corners and a firm grip, in which a ball locks itself.
    fn wedging(trial: &mut Trial) -> Self {
        let dice = &mut trial.dice;
        Self {
            sides: dice.count(3, 4),
            radius: dice.magnitude(0.3, 2.0),
            spin: dice.magnitude(0.3, 8.0),
            friction: dice.between(0.6, 2.0),
            restitution: dice.pick(&[0.0, 0.5, 1.0]),
        }
    }

    fn lined<'p>(&self, shape: Shape<'p>) -> Shape<'p> {
        shape.friction(self.friction).restitution(self.restitution)
    }

    /// A body that turns with it.
    fn body_at(&self, place: Vec2, mass: f32) -> Body {
        let body = Body::dynamic().at(place).mass(mass);
        body.velocity(place.perp() * self.spin).spin(self.spin)
    }

    /// Adds it as one body, or as walls that are welded to a hub. Returns that, and its axle to be added.
    fn add_to(&self, trial: &mut Trial, is_welded: bool) -> (BodyId, Joint) {
        let (mass, world) = (trial.mass(), &mut trial.world);
        let length = 2.2 * self.radius * (PI / self.sides as f32).tan();
        let wall = self.lined(
            Shape::rectangle(0.1 * self.radius, length)
                .layers(2)
                .mask(1),
        );
        let angles = (0..self.sides).map(|side| TAU * side as f32 / self.sides as f32);
        let (post, middle) = (add_ground(world), self.body_at(Vec2::ZERO, mass));
        let drum = if is_welded {
            let hub = add(world, middle, Shape::circle(self.radius).mask(0));
            for angle in angles {
                let place = toward(angle) * self.radius;
                let side = add(world, self.body_at(place, mass).angle(angle), wall);
                join(world, Joint::weld(hub, side, place));
            }
            hub
        } else {
            let walls = angles.map(|angle| wall.angle(angle).offset(toward(angle) * self.radius));
            world.add_body(middle, &walls.collect::<Vec<_>>()).unwrap()
        };
        (drum, Joint::hinge(post, drum, Vec2::ZERO))
    }

    /// Adds up to four balls.
    fn load(&self, trial: &mut Trial, count: usize) {
        for quarter in 0..count {
            let place = toward(FRAC_PI_2 * quarter as f32) * (0.6 * self.radius);
            let body = self.body_at(place, trial.mass());
            let ball = self.lined(Shape::circle(0.15 * self.radius));
            add(&mut trial.world, body, ball);
        }
    }
}

fn wedge_and_coast(trial: &mut Trial, is_welded: bool) -> [Reading; 1] {
    let (drum, balls) = (Drum::wedging(trial), trial.dice.count(1, 2));
    let (_, axle) = drum.add_to(trial, is_welded);
    drum.load(trial, balls);
    let world = &mut trial.world;
    join(world, axle);
    let start = world.energy();
    let in_play = start.translational + start.rotational + total_mass(world) * G * drum.radius;
    let [gain] = highest(world, 8.0, |it| [it.energy().total() - start.total()]);
    [at_most("the share of energy gained", gain / in_play, 0.02)]
}

#[test]
fn a_ball_that_wedges_itself_in_a_drum_gets_no_energy() {
    check_law(20, |trial| wedge_and_coast(trial, false));
}

#[test]
fn a_ball_that_wedges_itself_between_welded_walls_gets_no_energy() {
    check_law(20, |trial| wedge_and_coast(trial, true));
}

#[test]
fn a_strong_motor_keeps_its_speed_under_a_ball_that_tumbles_or_wedges() {
    check_law(20, |trial| {
        let drum = Drum::wedging(trial);
        let (hub, axle) = drum.add_to(trial, false);
        drum.load(trial, 1);
        let world = &mut trial.world;
        join(world, axle.motor(drum.spin, 1e8));
        let [error] = highest(world, 8.0, |it| {
            [(it.body(hub).unwrap().spin() / drum.spin - 1.0).abs()]
        });
        [at_most("the share by which its spin is off", error, 0.1)]
    });
}

#[test]
fn slippery_balls_that_a_drum_presses_together_are_not_spun_up() {
    check_law(5, |trial| {
        trial.remove_gravity();
        let drum = Drum {
            sides: trial.dice.count(5, 8),
            spin: trial.dice.between(10.0, 20.0),
            friction: 0.0,
            ..Drum::wedging(trial)
        };
        let (hub, axle) = drum.add_to(trial, false);
        drum.load(trial, 4);
        let world = &mut trial.world;
        join(world, axle);
        // This sets the balls moving against it.
        world.body_mut(hub).unwrap().set_spin(0.0).unwrap();
        let [gain] = highest(world, 4.0, |world| {
            let balls = dynamic_bodies(world).filter(|it| it.id() != hub);
            let gains = balls.map(|it| it.spin().abs() / drum.spin - 1.0);
            [gains.fold(0.0, larger)]
        });
        [at_most("the share of spin gained", gain, 0.01)]
    });
}

fn coast_with_a_load(trial: &mut Trial, is_welded: bool) -> [Reading; 1] {
    trial.remove_gravity();
    let drum = Drum {
        sides: trial.dice.count(4, 12),
        friction: trial.dice.pick(&[0.0, 0.3, 0.8]),
        restitution: 0.0,
        ..Drum::wedging(trial)
    };
    let (_, axle) = drum.add_to(trial, is_welded);
    drum.load(trial, 1);
    let world = &mut trial.world;
    join(world, axle);
    keeps(world, 3.0, |it| it.angular_momentum())
}

#[test]
fn a_drum_that_coasts_with_a_load_keeps_its_angular_momentum() {
    check_law(10, |trial| coast_with_a_load(trial, false));
}

#[test]
fn a_drum_of_welded_walls_that_coasts_with_a_load_keeps_its_angular_momentum() {
    check_law(10, |trial| coast_with_a_load(trial, true));
}

#[test]
fn a_cup_that_whirls_a_load_on_an_arm_keeps_its_angular_momentum() {
    check_law(10, |trial| {
        trial.remove_gravity();
        let masses = [trial.mass(), trial.mass()];
        let Trial { world, dice, .. } = trial;
        let (place, spin) = (Vec2::X * dice.between(0.5, 2.0), dice.between(1.0, 8.0));
        let friction = dice.pick(&[0.0, 0.3, 0.8]);
        let whirled = Body::dynamic()
            .at(place)
            .velocity(place.perp() * spin)
            .spin(spin);
        let sides = [-FRAC_PI_2, 0.0, FRAC_PI_2].map(|angle| {
            let side = Shape::rectangle(0.05, 0.5).angle(angle);
            side.offset(toward(angle) * 0.225).friction(friction)
        });
        let cup = world.add_body(whirled.mass(masses[0]), &sides).unwrap();
        let post = add_ground(world);
        join(world, Joint::hinge(post, cup, Vec2::ZERO));
        let load = dice.pick(&[Shape::circle(0.15), Shape::square(0.3)]);
        add(world, whirled.mass(masses[1]), load.friction(friction));
        // The hinge first takes what the cup's velocity has against it.
        run(world, 0.1);
        keeps(world, 5.0, |it| it.angular_momentum())
    });
}

#[test]
fn nothing_is_squeezed_through_the_welded_walls_of_a_centrifuge() {
    check_law(5, |trial| {
        let drum = Drum {
            spin: trial.dice.between(10.0, 20.0),
            friction: trial.dice.between(0.0, 1.0),
            ..Drum::wedging(trial)
        };
        let (hub, axle) = drum.add_to(trial, true);
        let first = dynamic_bodies(&trial.world).count();
        drum.load(trial, 4);
        let world = &mut trial.world;
        join(world, axle.motor(drum.spin, 1e8));
        let [furthest] = highest(world, 3.0, |world| {
            let angle = world.body(hub).unwrap().angle();
            let outwards =
                (0..drum.sides).map(|side| toward(angle + TAU * side as f32 / drum.sides as f32));
            let balls = dynamic_bodies(world).skip(first).map(|it| it.position());
            let reaches = balls.flat_map(|place| outwards.clone().map(move |out| out.dot(place)));
            [reaches.fold(0.0, larger) / drum.radius]
        });
        [at_most(
            "the furthest way out as a share of the radius",
            furthest,
            1.0,
        )]
    });
}
