//! A free box in three dimensions, which flips when spun about its middle axis.

mod info;
mod solid;
mod view;

use core::f32::consts::TAU;

use heapless::HistoryBuf;
pub use info::INFO;
use info::{MASS, MAX_SPIN, SIZE, SPIN, TORQUE};
use tumblebox::Error;
use tumblebox::models::{Quat, TumblingBody, Vec3};

use crate::hash::StateHash;
use crate::input::Controls;
use crate::paint::Canvas;
use crate::scene::{Lab, Legends, Row, Scene};
use crate::{Keys, Setting, Settings, TICK};

const AXES: [Vec3; 3] = [Vec3::X, Vec3::Y, Vec3::Z];
const PLOT_SECONDS: u32 = 12;
/// The length of ω's trail, in ticks.
const TRAIL: usize = 80;
/// The trail is kept in whole steps of this many rad/s, which is under a pixel and halves its size.
const TRAIL_STEP: f32 = 1.0 / 256.0;

macro_rules! columns {
    ($($name:literal)*) => {
        [[$($name),*], [$(concat!("ghost_", $name)),*]]
    };
}
/// For the box, and then for its ghost.
const COLUMNS: [[&str; 10]; 2] = columns!(
    "spin_x" "spin_y" "spin_z"
    "orientation_x" "orientation_y" "orientation_z" "orientation_w"
    "angular_momentum_x" "angular_momentum_y" "angular_momentum_z"
);

pub struct Tumbling {
    body: TumblingBody,
    ghost: TumblingBody,
    /// The index of the body's axis that it was spun about, and that the torque acts about.
    axis: usize,
    /// The largest ω and L so far, to which their arrows are scaled.
    top_spin: f32,
    top_momentum: f32,
    /// Where ω has been, in the world's frame.
    trail: HistoryBuf<[i16; 3], TRAIL>,
}

impl Tumbling {
    /// Spins the box as the settings say, with `axis` upright.
    fn launch(axis: usize, lab: &mut Lab) -> Result<Self, Error> {
        let settings = &lab.settings;
        let mut body = TumblingBody::cuboid(settings.number(&MASS), triple(settings, &SIZE))?;
        // A third of a turn about the diagonal takes x to y, and y to z.
        let thirds = 1.0 - axis as f32;
        body.set_orientation(Quat::from_axis_angle((1.0, 1.0, 1.0), thirds * TAU / 3.0)?);
        body.set_body_spin(triple(settings, &SPIN))?;
        let mut scene = Self {
            body,
            ghost: body.ghost(),
            axis,
            top_spin: 1.0,
            top_momentum: body.inertia().to_array()[axis][axis],
            trail: HistoryBuf::new(),
        };
        lab.history.restart(PLOT_SECONDS);
        scene.record(lab);
        Ok(scene)
    }

    /// Starts again with the main spin about another axis. The settings follow, so they stay true.
    fn turn_to(&mut self, axis: usize, lab: &mut Lab) -> Result<(), Error> {
        let spin = triple(&lab.settings, &SPIN);
        lab.settings.store(&SPIN[axis], Some(spin[self.axis]));
        lab.settings.store(&SPIN[self.axis], Some(spin[axis]));
        lab.begin_run();
        *self = Self::launch(axis, lab)?;
        Ok(())
    }

    /// As much of `torque` as keeps the spin about the axis within the limit.
    fn limited(&self, torque: f32) -> f32 {
        let moment = self.body.inertia().to_array()[self.axis][self.axis];
        let spin = self.body.body_spin().dot(AXES[self.axis]);
        let headroom = MAX_SPIN - spin * torque.signum();
        let most = if headroom > 0.0 {
            headroom * moment / TICK
        } else {
            0.0
        };
        torque.clamp(-most, most)
    }

    fn record(&mut self, lab: &mut Lab) {
        let spin = self.body.spin();
        for (top, vector) in [
            (&mut self.top_spin, spin),
            (&mut self.top_momentum, self.body.angular_momentum()),
        ] {
            if vector.length() > *top {
                *top = vector.length();
            }
        }
        self.trail
            .write(<[f32; 3]>::from(spin).map(|part| (part / TRAIL_STEP) as i16));
        // The plot stops while the box is still.
        if spin != Vec3::ZERO || lab.history.latest() != Some([0.0; 3]) {
            lab.history.record(lab.ticks, self.body.body_spin().into());
        }
    }
}

fn triple(settings: &Settings, of: &[Setting; 3]) -> [f32; 3] {
    of.each_ref().map(|setting| settings.number(setting))
}

impl Scene for Tumbling {
    fn start(lab: &mut Lab) -> Result<Self, Error> {
        let spin = triple(&lab.settings, &SPIN).map(f32::abs);
        let faster = |best: usize, axis: usize| if spin[axis] > spin[best] { axis } else { best };
        Self::launch((1..3).fold(0, faster), lab)
    }

    fn tick(&mut self, controls: &Controls, lab: &mut Lab) -> Result<(), Error> {
        if controls.pressed(Keys::ACTION | Keys::UP) {
            return self.turn_to((self.axis + 1) % 3, lab);
        } else if controls.pressed(Keys::DOWN) {
            return self.turn_to((self.axis + 2) % 3, lab);
        }
        let way = controls.axis(Keys::B_OR_LEFT, Keys::Y_OR_RIGHT);
        let torque = self.limited(way * lab.settings.number(&TORQUE));
        if way != 0.0 && torque == 0.0 {
            lab.say("This is as fast as it spins");
        }
        self.body.apply_body_torque(AXES[self.axis] * torque)?;
        self.body.step(TICK)?;
        if torque == 0.0 {
            self.ghost.step(TICK)?;
        } else {
            self.ghost = self.body.ghost();
        }
        self.record(lab);
        Ok(())
    }

    fn legends(&self, _: &Lab) -> Legends {
        Legends {
            b: "Twist ←",
            x: "Axis",
            y: "Twist →",
        }
    }

    fn draw(&self, canvas: &mut Canvas, lab: &Lab) {
        view::draw(self, canvas, lab);
    }

    fn report(&self, _: &Lab, row: &mut Row) {
        let body = &self.body;
        row("bodies", 1.0);
        row("translational", body.translational_energy());
        row("rotational", body.rotational_energy());
        row(
            "energy",
            body.translational_energy() + body.rotational_energy(),
        );
        row("angular_momentum", body.angular_momentum().length());
        for (body, names) in [body, &self.ghost].into_iter().zip(COLUMNS) {
            let values = (<[f32; 3]>::from(body.body_spin()).into_iter())
                .chain(body.orientation().to_array())
                .chain(<[f32; 3]>::from(body.angular_momentum()));
            names
                .into_iter()
                .zip(values)
                .for_each(|(name, value)| row(name, value));
        }
    }

    fn hash(&self, hash: &mut StateHash) {
        for body in [&self.body, &self.ghost] {
            hash.floats(body.orientation().to_array());
            hash.floats(<[f32; 3]>::from(body.angular_momentum()));
        }
        hash.integer(self.axis as u8);
    }
}
