//! An experiment as plain data, which can lie in flash. docs/experiments.md describes each field.
//!
//! Bodies are named by their index, which is also their index in the world that is built.

mod build;
mod number;

pub use build::{Failure, Part};
pub use number::{MAX_TERMS, Number, Pair, Term};
pub use tumblebox::BodyKind;

pub const MAX_SETTINGS: usize = 12;
/// The most bodies, and the most joints.
pub const MAX_PARTS: usize = 64;
/// In one polygon or chain.
pub const MAX_POINTS: usize = 64;
pub const MAX_CURVES: usize = 3;

#[derive(Debug, PartialEq)]
pub struct Experiment<'a> {
    /// The text of its file.
    pub source: &'a str,
    /// The title as one word in lower case.
    pub name: &'a str,
    pub title: &'a str,
    pub summary: &'a str,
    pub help: &'a str,
    pub gravity: Number<'a>,
    pub follows_tilt: bool,
    pub precise: bool,
    pub sleep: bool,
    pub substep: Option<Number<'a>>,
    pub view: View<'a>,
    pub curves: &'a [Curve<'a>],
    pub plot_seconds: u32,
    /// The body whose first impact is shown.
    pub impact: Option<usize>,
    pub settings: &'a [Setting<'a>],
    pub bodies: &'a [Body<'a>],
    pub joints: &'a [Joint<'a>],
}

/// What is left out is chosen to fit the bodies.
#[derive(Debug, Default, PartialEq)]
pub struct View<'a> {
    pub center: Option<Pair<'a>>,
    pub width: Option<Number<'a>>,
    pub height: Option<Number<'a>>,
    pub follow: Option<usize>,
}

#[derive(Debug, PartialEq)]
pub struct Setting<'a> {
    pub name: &'a str,
    /// Empty if the name will do.
    pub label: &'a str,
    pub about: &'a str,
    pub unit: &'static str,
    pub value: f32,
    pub min: f32,
    pub max: f32,
    /// The menu's step, in the unit that it shows: an angle's is in degrees.
    pub notch: f32,
}

#[derive(Debug, PartialEq)]
pub struct Body<'a> {
    /// May be empty.
    pub name: &'a str,
    /// Its six CSV columns, or none.
    pub columns: &'a [&'a str],
    pub kind: BodyKind,
    pub on: Option<usize>,
    pub at: Pair<'a>,
    pub angle: Number<'a>,
    pub velocity: Pair<'a>,
    pub spin: Number<'a>,
    pub outline: Option<Outline<'a>>,
    pub mass: Number<'a>,
    pub inertia: Option<Number<'a>>,
    pub friction: Number<'a>,
    pub restitution: Number<'a>,
    pub rolling_resistance: Number<'a>,
    pub surface_speed: Number<'a>,
    pub drag: Number<'a>,
    pub spin_drag: Number<'a>,
    pub force: Option<Pair<'a>>,
    pub torque: Option<Number<'a>>,
    pub collides: bool,
    pub has_trail: bool,
    pub color: Option<Hue>,
}

#[derive(Debug, PartialEq)]
pub enum Outline<'a> {
    Rectangle(Pair<'a>),
    Circle(Number<'a>),
    /// The distance between the centres of its ends, and their radius.
    Capsule(Pair<'a>),
    Polygon(&'a [Pair<'a>]),
    Chain(&'a [Pair<'a>]),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Hue {
    Grey,
    Red,
    Orange,
    Yellow,
    Green,
    Teal,
    Blue,
    Violet,
    Pink,
}

#[derive(Debug, PartialEq)]
pub struct Joint<'a> {
    pub link: Link,
    pub first: usize,
    pub second: usize,
    pub on: Option<usize>,
    /// One point or two. With none, the joint holds the bodies' origins.
    pub at: &'a [Pair<'a>],
    pub axis: Pair<'a>,
    pub length: Option<Number<'a>>,
    /// Stiffness and damping.
    pub spring: Option<Pair<'a>>,
    pub limits: Option<Pair<'a>>,
    /// Speed and strength.
    pub motor: Option<Pair<'a>>,
    pub collides: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Link {
    Distance,
    Rope,
    Hinge,
    Weld,
    Slider,
    Wheel,
}

/// One quantity that is plotted.
#[derive(Debug, PartialEq)]
pub struct Curve<'a> {
    pub label: &'a str,
    pub measure: Measure,
    /// `None` for the sum over all bodies.
    pub body: Option<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Measure {
    X,
    Y,
    Angle,
    Vx,
    Vy,
    Spin,
    Speed,
    Acceleration,
    Energy,
    Kinetic,
    Potential,
    Translational,
    Rotational,
    Spring,
    MomentumX,
    MomentumY,
    AngularMomentum,
}
