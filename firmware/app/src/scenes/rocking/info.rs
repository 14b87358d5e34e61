//! The settings and the words of `rocking`.

use tumblebox::models::Integrator;

use crate::paint::{Color, Mark};
use crate::{SceneInfo, Setting, Settings};

pub const WIDTH: Setting = Setting::number("width", 0.05..=10.0, 0.5, 0.05)
    .measured_in("m")
    .described("Along the floor");
pub const HEIGHT: Setting = Setting::number("height", 0.05..=10.0, 2.0, 0.05)
    .measured_in("m")
    .described("When upright");
pub const MASS: Setting = Setting::number("mass", 0.01..=1000.0, 1.0, 0.01)
    .measured_in("kg")
    .described("Matters once inertia is given");
pub const INERTIA: Setting = Setting::number("inertia", 0.01..=10_000.0, 2.0, 0.01)
    .or_auto()
    .measured_in("kg m²")
    .at_least(least_inertia)
    .described("About a corner; auto is solid");
pub const TILT: Setting = Setting::number("tilt", -1.57..=1.57, 0.15, 1.0)
    .measured_in("rad")
    .described("At the start; restarts")
    .restarting();
pub const SPIN: Setting = Setting::number("spin", -20.0..=20.0, 0.0, 0.05)
    .measured_in("rad/s")
    .described("At the start; restarts")
    .restarting();
pub const DRAG: Setting = Setting::number("drag", 0.0..=10.0, 0.0, 0.01)
    .measured_in("1/s")
    .described("Spin lost between impacts");
pub const IMPACT: Setting = Setting::number("impact", 0.0..=1.0, 1.0, 0.05)
    .or_auto()
    .labelled("Spin kept")
    .described("At an impact; auto is Housner's");
pub const INTEGRATOR: Setting = Setting::choice("integrator", &["rk4", "semi-implicit", "euler"])
    .described("How each step is taken");
/// In the order of [`INTEGRATOR`]'s choices.
pub const INTEGRATORS: [Integrator; 3] =
    [Integrator::Rk4, Integrator::SemiImplicit, Integrator::Euler];
pub const STEP: Setting = Setting::number("step", 0.0001..=0.2, 0.01, 0.0001)
    .measured_in("s")
    .labelled("Time step")
    .described("The integrator's time step");

/// Even with all of its mass at its centre, a block has this much about a corner.
fn least_inertia(settings: &Settings) -> f32 {
    let [width, height, mass] = [WIDTH, HEIGHT, MASS].map(|setting| settings.number(&setting));
    0.25 * mass * (width * width + height * height)
}

const PRESET: Setting = Setting::choice("preset", &["tall", "classroom"])
    .described("Sets the rest; restarts")
    .restarting()
    .presetting(&[
        &[],
        &[
            (&WIDTH, 2.0),
            (&HEIGHT, 2.0),
            (&MASS, 1.0),
            (&INERTIA, 100.0),
            (&TILT, 0.0),
            (&SPIN, 0.1),
            (&IMPACT, 1.0),
            (&INTEGRATOR, 2.0),
            (&STEP, 0.01),
        ],
    ]);

pub static INFO: SceneInfo = SceneInfo {
    name: "rocking",
    title: "Rocking",
    summary: "A block rocks from corner to corner, or topples",
    icon: &[
        Mark::Quad([(2, 28), (30, 28), (30, 30), (2, 30)], Color::WALL),
        Mark::Quad([(7, 6), (16, 3), (23, 25), (14, 28)], Color::ORANGE),
        Mark::Disc((15, 15), 2, Color::INK),
    ],
    help: "\
# Try
Push the block with B and Y, in time with its rocking, until it topples. X lets it go again.
Choose the classroom preset, then change its integrator from euler to rk4.
# Watch
It falls back while its weight pulls inside the corner it stands on. The torque is the weight times its arm.
At each impact the tilt crosses zero, the spin drops and the acceleration flips. Smaller rocks are quicker.
With all spin kept, the energy should stay. Euler's method makes it grow.",
    keys: &[("Click", "push from that side"), ("Arrows", "push"), ("Space, Enter", "let go again")],
    actions: &[],
    settings: &[PRESET, WIDTH, HEIGHT, MASS, INERTIA, TILT, SPIN, DRAG, IMPACT, INTEGRATOR, STEP],
    experiment: None,
};
