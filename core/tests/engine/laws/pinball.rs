//! A pinball table at its real size: a steel ball of 27 mm and 80 g, and flippers of 10 g.

use std::f32::consts::PI;

use tumblebox::{Body, BodyId, Joint, JointId, Shape, Vec2, World};

use super::{G, MAX_GAP, MAX_TWIST, add, add_ground, join, on_earth, position, weightless};
use crate::readings::{at_least, at_most, check_seeds, highest, larger};
use crate::rig::{Dice, TICK, run, toward};

// In metres, from the point midway between the flippers' pivots.
const BALL_RADIUS: f32 = 0.0135;
const HALF_WIDTH: f32 = 0.25;
/// The centre of the half circle that closes the top.
const ARCH: Vec2 = Vec2::new(0.0, 0.7);
const BOTTOM: f32 = -0.3;
/// A ball below this is out of the flippers' reach, and is served again.
const DRAIN: f32 = -0.1;
/// Far enough apart that the flippers cannot pinch the ball between their tips.
const PIVOT: f32 = 0.1;
const BLADE: f32 = 0.07;
/// How far a flipper turns to either side of level, in radians.
const THROW: f32 = 0.5;

fn add_table(world: &mut World<'_>) -> BodyId {
    world
        .set_gravity((0.0, -G * 6.5_f32.to_radians().sin()))
        .unwrap();
    let mut rim = vec![
        Vec2::new(-HALF_WIDTH, BOTTOM),
        Vec2::new(HALF_WIDTH, BOTTOM),
    ];
    rim.extend((0..=32_u8).map(|it| ARCH + toward(PI * f32::from(it) / 32.0) * HALF_WIDTH));
    let mut shapes = vec![Shape::chain_loop(&rim).friction(0.1)];
    for side in [-1.0, 1.0] {
        let inlane = Shape::segment((side * HALF_WIDTH, 0.1), (side * PIVOT, 0.012));
        shapes.push(inlane.friction(0.1));
    }
    for place in [(-0.09, 0.62), (0.09, 0.62), (0.0, 0.48)] {
        shapes.push(Shape::circle(0.03).offset(place).restitution(0.9));
    }
    world.add_body(Body::fixed(), &shapes).unwrap()
}

/// How far the centre of a ball is outside the rim, in metres.
fn escape(place: Vec2) -> f32 {
    let from_axis = Vec2::new(place.x, (place.y - ARCH.y).max(0.0));
    larger(from_axis.length() - HALF_WIDTH, BOTTOM - place.y)
}

/// Sends the ball up the right wall, as the plunger does.
fn serve(world: &mut World<'_>, ball: BodyId, dice: &mut Dice) {
    let mut ball = world.body_mut(ball).unwrap();
    ball.teleport((HALF_WIDTH - BALL_RADIUS - 0.001, 0.2), 0.0)
        .unwrap();
    ball.set_velocity((0.0, dice.between(1.5, 8.0))).unwrap();
    ball.set_spin(0.0).unwrap();
}

struct Flipper {
    body: BodyId,
    hinge: JointId,
    /// The way that it turns to rise: 1 for the left one, and -1 for the right.
    rising: f32,
    is_up: bool,
    ticks_left: usize,
    /// The closest that this stroke has come to its stop, in radians. A hard shot may knock it back.
    miss: f32,
}

impl Flipper {
    fn new(world: &mut World<'_>, table: BodyId, rising: f32) -> Self {
        let pivot = Vec2::X * (-rising * PIVOT);
        let blade = Shape::capsule(Vec2::ZERO, (rising * BLADE, 0.0), 0.01).restitution(0.6);
        let body = add(world, Body::dynamic().at(pivot).mass(0.01), blade);
        let hinge = join(
            world,
            Joint::hinge(table, body, pivot).limits(-THROW, THROW),
        );
        let mut flipper = Self {
            body,
            hinge,
            rising,
            is_up: true,
            ticks_left: 0,
            miss: 0.0,
        };
        flipper.switch(world, 30);
        flipper
    }

    /// 1 while it is driven counter-clockwise, and otherwise -1.
    fn way(&self) -> f32 {
        if self.is_up {
            self.rising
        } else {
            -self.rising
        }
    }

    /// Presses or releases its button for `ticks`. The stroke takes two.
    fn switch(&mut self, world: &mut World<'_>, ticks: usize) {
        (self.is_up, self.ticks_left, self.miss) = (!self.is_up, ticks, f32::MAX);
        let mut hinge = world.joint_mut(self.hinge).unwrap();
        hinge.set_motor(30.0 * self.way(), 2.0).unwrap();
    }

    /// Plays one tick. If a stroke ends, returns by how much it missed its stop.
    fn play(&mut self, world: &mut World<'_>, dice: &mut Dice) -> f32 {
        let angle = world.joint(self.hinge).unwrap().angle();
        let miss = self.miss.min((angle - self.way() * THROW).abs());
        (self.miss, self.ticks_left) = (miss, self.ticks_left - 1);
        if self.ticks_left > 0 {
            return 0.0;
        }
        self.switch(world, dice.count(6, 30));
        miss
    }

    /// How far the ball is above the blade's axis, in metres, if it is close over or under it.
    fn clearance(&self, world: &World<'_>, ball: BodyId) -> Option<f32> {
        let local = world
            .body(self.body)
            .unwrap()
            .pose()
            .to_local(position(world, ball));
        (self.rising * local.x > 0.0 && local.length() < BLADE).then_some(local.y)
    }
}

#[test]
fn a_light_flipper_drives_a_ball_on_as_fast_as_its_motor_can() {
    check_seeds(10, |dice| {
        let mut world = weightless();
        let post = add_ground(&mut world);
        let mut flipper = Flipper::new(&mut world, post, 1.0);
        // It begins level, and is driven down on to the ball.
        let arm = BLADE * dice.between(0.7, 0.95);
        let place = (arm - PIVOT, -0.012 - BALL_RADIUS);
        let steel = Shape::circle(BALL_RADIUS).friction(0.2).restitution(0.3);
        add(&mut world, Body::dynamic().at(place).mass(0.08), steel);
        run(&mut world, 2.0 * TICK);
        flipper.play(&mut world, dice);
        [at_most(
            "its miss of the stop after two ticks in rad",
            flipper.miss,
            MAX_TWIST,
        )]
    });
}

#[test]
fn a_table_plays_for_ten_minutes_with_no_escape_and_no_dead_flipper() {
    check_seeds(2, |dice| {
        let mut world = on_earth();
        let table = add_table(&mut world);
        let mut flippers = [1.0, -1.0].map(|rising| Flipper::new(&mut world, table, rising));
        let steel = Shape::circle(BALL_RADIUS).friction(0.2).restitution(0.3);
        let ball = add(&mut world, Body::dynamic().mass(0.08), steel);
        serve(&mut world, ball, dice);

        let (mut serves, mut passes, mut clearances) = (0.0, 0.0, [None; 2]);
        let [escape, miss, gap] = highest(&mut world, 600.0, |world| {
            let (place, mut miss) = (position(world, ball), 0.0);
            for (flipper, before) in flippers.iter_mut().zip(&mut clearances) {
                let now = flipper.clearance(world, ball);
                if now
                    .zip(*before)
                    .is_some_and(|(now, before)| now * before < 0.0)
                {
                    passes += 1.0;
                }
                *before = now;
                miss = larger(miss, flipper.play(world, dice));
            }
            if place.y < DRAIN {
                serve(world, ball, dice);
                serves += 1.0;
            }
            let gap = world.joints().map(|it| it.translation()).fold(0.0, larger);
            [escape(place), miss, gap]
        });
        [
            at_most("the furthest escape in m", escape, 0.0),
            at_most("the number of passes through a flipper", passes, 0.0),
            at_most("a flipper's worst miss of its stop in rad", miss, MAX_TWIST),
            at_most("the widest gap at a pivot in m", gap, MAX_GAP),
            // A ball that stuck somewhere would pass all of the above.
            at_least("the number of balls played", serves, 20.0),
        ]
    });
}
