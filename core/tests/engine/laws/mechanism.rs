//! Random mechanisms of bars, and how far their joints are from what they were told to do.

use tumblebox::{Body, BodyId, Joint, JointId, Shape, Vec2, World};

use super::{MAX_GAP, MAX_TWIST, Trial, add, add_ground, join};
use crate::readings::{Reading, at_most, highest, larger};
use crate::rig::Dice;

/// A way to join a bar to its parent.
#[derive(Clone, Copy, PartialEq)]
pub enum Link {
    Hinge,
    Weld,
    Rod,
    RigidWheel,
    FreeSlider,
    Rope,
    LimitedHinge,
    LimitedSlider,
    LimitedWheel,
    LimitedRod,
    SprungHinge,
    SprungWeld,
    SprungSlider,
    SprungWheel,
    SprungRod,
}

use Link::*;

/// Those that neither store energy nor, like a limit or a rope that snaps taut, take any.
pub const LOSSLESS: &[Link] = &[Hinge, Hinge, Weld, Rod, RigidWheel, FreeSlider];
/// Those without a spring, from which nothing falls for ever.
pub const RIGID: &[Link] = &[
    Hinge,
    Hinge,
    Weld,
    Rod,
    RigidWheel,
    Rope,
    LimitedHinge,
    LimitedSlider,
    LimitedWheel,
    LimitedRod,
];
/// Every kind of spring, among some plain joints.
pub const SPRUNG: &[Link] = &[
    Hinge,
    Weld,
    SprungHinge,
    SprungWeld,
    SprungSlider,
    SprungWheel,
    SprungRod,
];

/// Bars lie on this layer and do not collide with it, so they pass through each other.
const BARS: u32 = 1 << 1;

type Range = (f32, f32);
const LOCKED: Range = (0.0, 0.0);
const FREE: Range = (f32::MIN, f32::MAX);

fn excess(value: f32, (lower, upper): Range) -> f32 {
    larger(lower - value, value - upper)
}

/// What a joint allows.
struct Promise {
    joint: JointId,
    /// Of its translation, in metres.
    travel: Range,
    /// Of its angle, in radians.
    turn: Range,
    /// The axis of a slider or a wheel, in its first body's frame.
    track: Option<Vec2>,
}

pub struct Mechanism {
    /// The root and then each bar, with the point in the world where the next may be joined to it.
    pub tips: Vec<(BodyId, Vec2)>,
    promises: Vec<Promise>,
}

impl Mechanism {
    /// Only a fixed root, at the origin.
    pub fn post(trial: &mut Trial) -> Self {
        Self::rooted_in(add_ground(&mut trial.world))
    }

    /// Only a dynamic root, at the origin.
    pub fn hub(trial: &mut Trial) -> Self {
        let hub = Body::dynamic().mass(trial.mass());
        Self::rooted_in(add(&mut trial.world, hub, part(Shape::circle(0.2))))
    }

    fn rooted_in(root: BodyId) -> Self {
        Self {
            tips: vec![(root, Vec2::ZERO)],
            promises: Vec::new(),
        }
    }

    /// Grows three to six bars, each from the last or from any other.
    pub fn with_tree(mut self, trial: &mut Trial, links: &[Link]) -> Self {
        for _ in 0..trial.dice.count(3, 6) {
            let parents = [self.last(), trial.dice.pick(&self.tips)];
            let (parent, link) = (trial.dice.pick(&parents), trial.dice.pick(links));
            let (run, mass) = (
                trial.dice.direction() * trial.dice.between(0.3, 1.0),
                trial.mass(),
            );
            self.grow(trial, parent, link, run, mass);
        }
        self
    }

    /// Closes one or two loops, each by a bar between two tips. It fits as they are now.
    pub fn with_loops(mut self, trial: &mut Trial, links: &[Link]) -> Self {
        for _ in 0..trial.dice.count(1, 2) {
            let (from, (to, end)) = loop {
                let [from, to] = [(); 2].map(|()| trial.dice.pick(&self.tips));
                if (to.1 - from.1).length() > 0.25 {
                    break (from, to);
                }
            };
            let (run, mass) = (end - from.1, trial.mass());
            let bar = self.grow(trial, from, Hinge, run, mass);
            // A rod or a rope needs some length, so it takes the bar by its middle.
            let link = trial.dice.pick(links);
            let grip = if link.has_length() {
                end - run * 0.5
            } else {
                end
            };
            self.link(trial, link, [to, bar], [end, grip]);
        }
        self
    }

    pub fn last(&self) -> (BodyId, Vec2) {
        self.tips[self.tips.len() - 1]
    }

    /// Joins a new bar, which spans `run`, to a tip.
    pub fn grow(
        &mut self,
        trial: &mut Trial,
        (parent, tip): (BodyId, Vec2),
        link: Link,
        run: Vec2,
        mass: f32,
    ) -> BodyId {
        let start = if link.has_length() {
            tip + trial.dice.direction() * 0.4
        } else {
            tip
        };
        let body = Body::dynamic()
            .at(start + run * 0.5)
            .angle(run.y.atan2(run.x));
        let shape = part(Shape::rectangle(run.length(), 0.08));
        let bar = add(&mut trial.world, body.mass(mass), shape);
        self.link(trial, link, [parent, bar], [tip, start]);
        self.tips.push((bar, start + run));
        bar
    }

    fn link(&mut self, trial: &mut Trial, link: Link, mut ends: [BodyId; 2], mut at: [Vec2; 2]) {
        let Trial { world, dice, .. } = trial;
        // Which body comes first must not matter.
        if dice.pick(&[false, true]) {
            ends.reverse();
            at.reverse();
        }
        let ([a, b], [p, q], axis) = (ends, at, dice.direction());
        let length = (q - p).length();
        let swing = (dice.between(-1.2, 0.0), dice.between(0.0, 1.2));
        let stroke = (dice.between(-0.3, 0.0), dice.between(0.0, 0.3));
        let stretch = (0.5 * length, 1.5 * length);
        let limited = |joint: Joint, (lower, upper): Range| joint.limits(lower, upper);

        let (hinge, weld) = (Joint::hinge(a, b, p), Joint::weld(a, b, p));
        let (slider, wheel) = (Joint::slider(a, b, p, axis), Joint::wheel(a, b, p, axis));
        let rod = Joint::distance(a, b, p, q);
        // A soft spring would let a heavy load fall for kilometres, so those that travel have limits.
        let (joint, travel, turn) = match link {
            Hinge => (hinge, LOCKED, FREE),
            Weld => (weld, LOCKED, LOCKED),
            Rod => (rod, (length, length), FREE),
            RigidWheel => (wheel, LOCKED, FREE),
            FreeSlider => (slider, FREE, LOCKED),
            Rope => (Joint::rope(a, b, p, q), (0.0, length), FREE),
            LimitedHinge => (limited(hinge, swing), LOCKED, swing),
            LimitedSlider => (limited(slider, stroke), stroke, LOCKED),
            LimitedWheel => (limited(wheel, stroke), stroke, FREE),
            LimitedRod => (limited(rod, stretch), stretch, FREE),
            SprungHinge => (sprung(hinge, dice), LOCKED, FREE),
            SprungWeld => (sprung(weld, dice), LOCKED, FREE),
            SprungSlider => (sprung(limited(slider, stroke), dice), stroke, LOCKED),
            SprungWheel => (sprung(limited(wheel, stroke), dice), stroke, FREE),
            SprungRod => (sprung(limited(rod, stretch), dice), stretch, FREE),
        };
        let track = link
            .has_track()
            .then(|| world.body(a).unwrap().rotation().unrotate(axis));
        let joint = join(world, joint);
        self.promises.push(Promise {
            joint,
            travel,
            turn,
            track,
        });
    }

    /// The widest gap in metres, and the worst twist in radians. Passing a limit counts as either.
    pub fn errors(&self, world: &World<'_>) -> [f32; 2] {
        self.promises
            .iter()
            .fold([0.0; 2], |[gap, twist], promise| {
                let joint = world.joint(promise.joint).unwrap();
                let off_track = promise.track.map_or(0.0, |track| {
                    let axis = world
                        .body(joint.bodies()[0])
                        .unwrap()
                        .rotation()
                        .rotate(track);
                    let [first, second] = joint.anchors();
                    axis.cross(second - first).abs()
                });
                let own_gap = larger(off_track, excess(joint.translation(), promise.travel));
                [
                    larger(gap, own_gap),
                    larger(twist, excess(joint.angle(), promise.turn)),
                ]
            })
    }

    /// Runs for `seconds`, in which no joint may give.
    pub fn holds(&self, world: &mut World<'_>, seconds: f32) -> [Reading; 2] {
        let [gap, twist] = highest(world, seconds, |world| self.errors(world));
        [
            at_most("the widest gap in m", gap, MAX_GAP),
            at_most("the worst twist in rad", twist, MAX_TWIST),
        ]
    }
}

impl Link {
    fn has_length(self) -> bool {
        matches!(self, Rod | Rope | LimitedRod | SprungRod)
    }

    fn has_track(self) -> bool {
        matches!(
            self,
            FreeSlider | LimitedSlider | SprungSlider | RigidWheel | LimitedWheel | SprungWheel
        )
    }
}

fn part(shape: Shape<'_>) -> Shape<'_> {
    shape.layers(BARS).mask(!BARS)
}

/// From floppy to far stiffer than a sub-step can follow, and half of the time undamped.
fn sprung(joint: Joint, dice: &mut Dice) -> Joint {
    let damping_ratio = dice.between(-1.0, 1.0).max(0.0);
    joint.spring(dice.magnitude(0.5, 1000.0), damping_ratio)
}
