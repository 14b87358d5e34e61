//! What a motion sensor reads, and the gravity that follows from it.

use tumblebox::Vec2;

/// The share of each reading that goes into the running mean. A shake of 5 Hz passes almost whole.
const SMOOTHING: f32 = 0.5;
/// A change under this many g is taken for noise. It is a turn of about 2°.
const NOISE: f32 = 0.035;
/// Under this many g in its plane, the screen lies too flat to tell which way is down.
const FLAT: f32 = 0.2;
/// Ticks for which gravity goes on following after the last real change, to settle on its end.
const SETTLING_TICKS: u8 = 20;
/// No turn of the screen reads more than 1 g, so this many g are a shake.
const SHAKE: f32 = 1.4;
/// A scene is metres wide and a hand moves by centimetres, so a shake at its true size would hardly
/// show. It counts this many times over, up to [`STRONGEST`] g.
const SHAKE_GAIN: f32 = 4.0;
const STRONGEST: f32 = 8.0;
/// Ticks for which a shake counts after its last hard stroke.
const SHAKE_TICKS: u8 = 20;
/// The share of each reading that goes into a mean so slow that a shake cancels out of it.
const SLOW_SMOOTHING: f32 = 0.03;

/// The acceleration that a motion sensor reads in the plane of the screen, in thousandths of g.
///
/// x is to the right of the picture and y is towards its top. A sensor at rest reads 1 g *away*
/// from the ground, so an upright screen gives (0, 1000), one that stands on its right edge gives
/// (-1000, 0), and one that lies flat gives (0, 0).
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tilt {
    x: i16,
    y: i16,
}

impl Tilt {
    /// A screen that stands upright and still.
    pub const UPRIGHT: Self = Self::new(0, 1000);

    /// A reading, in thousandths of g.
    pub const fn new(x: i16, y: i16) -> Self {
        Self { x, y }
    }

    /// Towards the right of the picture, in thousandths of g.
    pub const fn x(self) -> i16 {
        self.x
    }

    /// Towards the top of the picture, in thousandths of g.
    pub const fn y(self) -> i16 {
        self.y
    }

    /// The way that loose things fall, in g.
    fn down(self) -> Vec2 {
        Vec2::ZERO - Vec2::new(f32::from(self.x) / 1000.0, f32::from(self.y) / 1000.0)
    }
}

/// Which way is down, and how strongly, in g.
///
/// Any change of gravity wakes every body, so this holds perfectly still while the sensor only
/// trembles. While the screen lies flat it keeps its last direction, so that a pile stays a pile.
#[derive(Clone, Copy)]
pub struct Plumb {
    mean: Vec2,
    slow_mean: Vec2,
    down: Vec2,
    settling: u8,
    shaking: u8,
}

impl Plumb {
    pub fn new() -> Self {
        let down = Tilt::UPRIGHT.down();
        Self {
            mean: down,
            slow_mean: down,
            down,
            settling: 0,
            shaking: 0,
        }
    }

    /// Takes one tick's reading. With no sensor, down is the bottom of the screen.
    pub fn follow(&mut self, tilt: Option<Tilt>) {
        let Some(reading) = tilt.map(Tilt::down) else {
            *self = Self::new();
            return;
        };
        self.slow_mean += (reading - self.slow_mean) * SLOW_SMOOTHING;
        self.shaking = match reading.length_squared() > SHAKE * SHAKE {
            true => SHAKE_TICKS,
            false => self.shaking.saturating_sub(1),
        };
        if reading.length_squared() < FLAT * FLAT {
            self.settling = 0;
            return;
        }
        self.mean += (reading - self.mean) * SMOOTHING;
        if (self.mean - self.down).length_squared() > NOISE * NOISE {
            self.settling = SETTLING_TICKS;
        }
        if self.settling > 0 && self.mean.length_squared() >= FLAT * FLAT {
            self.settling -= 1;
            self.down = self.mean;
        }
    }

    /// The acceleration of free fall, where an upright screen would have `g`.
    pub fn gravity(&self, g: f32) -> Vec2 {
        if self.shaking == 0 {
            return self.down * g;
        }
        let thrown = self.slow_mean + (self.down - self.slow_mean) * SHAKE_GAIN;
        thrown * (g * STRONGEST / thrown.length().max(STRONGEST))
    }
}
