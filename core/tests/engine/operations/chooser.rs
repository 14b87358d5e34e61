//! Turns bytes into choices, so that a seeded generator and a fuzzer drive the same code.

use tumblebox::{Body, BodyKind, Settings, Shape, Vec2, limits};

/// Values at, and beyond, the edge of one supported range or another.
const EXTREMES: [f32; 16] = [
    f32::NAN,
    f32::INFINITY,
    f32::MAX,
    f32::MIN_POSITIVE,
    0.0,
    1e-12,
    1.0,
    limits::MIN_MASS,
    limits::MIN_SIZE,
    limits::MAX_FRICTION,
    limits::MAX_SPEED,
    limits::MAX_SIZE,
    limits::MAX_DISTANCE,
    limits::MAX_DENSITY,
    limits::MAX_MASS,
    limits::MAX_FORCE,
];

pub struct Chooser<'a> {
    bytes: std::slice::Iter<'a, u8>,
    /// Of 256 numbers, how many are extreme.
    wildness: u8,
}

impl<'a> Chooser<'a> {
    pub fn new(bytes: &'a [u8], wildness: u8) -> Self {
        Self {
            bytes: bytes.iter(),
            wildness,
        }
    }

    pub fn is_spent(&self) -> bool {
        self.bytes.len() == 0
    }

    pub fn byte(&mut self) -> u8 {
        self.bytes.next().copied().unwrap_or(u8::MAX)
    }

    pub fn below(&mut self, count: usize) -> usize {
        usize::from(self.byte()) % count
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> Option<T> {
        (!choices.is_empty()).then(|| choices[self.below(choices.len())])
    }

    /// Usually one from `low` to `high`. The grid is coarse, so that exact ties come up.
    pub fn number(&mut self, low: f32, high: f32) -> f32 {
        let byte = self.byte();
        if byte < self.wildness {
            let sign = if self.one_in(4) { -1.0 } else { 1.0 };
            return sign * EXTREMES[self.below(EXTREMES.len())];
        }
        low + (high - low) * f32::from(byte % 65) / 64.0
    }

    pub fn signed(&mut self, limit: f32) -> f32 {
        self.number(-limit, limit)
    }

    pub fn vector(&mut self, limit: f32) -> Vec2 {
        Vec2::new(self.signed(limit), self.signed(limit))
    }

    /// Sometimes applies one more builder call.
    pub fn maybe<T>(
        &mut self,
        one_in: usize,
        value: T,
        change: impl FnOnce(T, &mut Self) -> T,
    ) -> T {
        if self.one_in(one_in) {
            change(value, self)
        } else {
            value
        }
    }

    pub fn body(&mut self) -> (BodyKind, Body) {
        let (kind, mut body) = match self.below(10) {
            0 => (BodyKind::Fixed, Body::fixed()),
            1 => (BodyKind::Kinematic, Body::kinematic()),
            _ => (BodyKind::Dynamic, Body::dynamic()),
        };
        body = body.at(self.vector(2.0));
        body = self.maybe(2, body, |body, choose| body.angle(choose.signed(4.0)));
        body = self.maybe(3, body, |body, choose| body.velocity(choose.vector(8.0)));
        body = self.maybe(4, body, |body, choose| body.spin(choose.signed(8.0)));
        body = self.maybe(4, body, |body, choose| body.mass(choose.number(0.1, 20.0)));
        body = self.maybe(8, body, |body, choose| {
            body.inertia(choose.number(0.01, 2.0))
        });
        body = self.maybe(8, body, |body, choose| {
            body.center_of_mass(choose.vector(0.2))
        });
        body = self.maybe(8, body, |body, choose| {
            body.linear_damping(choose.number(0.0, 4.0))
        });
        body = self.maybe(8, body, |body, choose| {
            body.angular_damping(choose.number(0.0, 4.0))
        });
        body = self.maybe(8, body, |body, choose| {
            body.gravity_scale(choose.signed(2.0))
        });
        (kind, self.maybe(8, body, |body, _| body.lock_rotation()))
    }

    pub fn points(&mut self) -> Vec<Vec2> {
        (0..self.below(8)).map(|_| self.vector(0.4)).collect()
    }

    /// A shape with an area, which reaches at most 0.7 m from its origin.
    pub fn solid<'p>(&mut self, points: &'p [Vec2]) -> Shape<'p> {
        let shape = match self.below(6) {
            0 => Shape::circle(self.number(0.1, 0.5)),
            1 => Shape::capsule(self.vector(0.3), self.vector(0.3), self.number(0.05, 0.25)),
            2 => Shape::polygon(points),
            3 => Shape::rounded_polygon(points, self.number(0.0, 0.1)),
            4 => Shape::square(self.number(0.1, 0.9)),
            _ => Shape::rectangle(self.number(0.1, 0.9), self.number(0.1, 0.9)),
        };
        let shape = self.maybe(3, shape, |shape, choose| {
            shape.friction(choose.number(0.0, 1.0))
        });
        let shape = self.maybe(3, shape, |shape, choose| {
            shape.restitution(choose.number(0.0, 1.0))
        });
        self.maybe(4, shape, |shape, choose| {
            shape.density(choose.number(0.5, 8.0))
        })
    }

    pub fn shape<'p>(&mut self, points: &'p [Vec2]) -> Shape<'p> {
        let mut shape = match self.below(12) {
            0 => Shape::segment(self.vector(1.0), self.vector(1.0)),
            1 => Shape::chain(points),
            2 => Shape::chain_loop(points),
            3 => Shape::concave(points),
            _ => self.solid(points),
        };
        shape = self.maybe(4, shape, |shape, choose| shape.offset(choose.vector(0.5)));
        shape = self.maybe(4, shape, |shape, choose| shape.angle(choose.signed(4.0)));
        shape = self.maybe(8, shape, |shape, choose| {
            shape.surface_speed(choose.signed(3.0))
        });
        shape = self.maybe(8, shape, |shape, choose| {
            shape.rolling_resistance(choose.number(0.0, 0.3))
        });
        self.watched(shape)
    }

    /// Sometimes filters a shape, or has its pairs watched.
    pub fn watched<'p>(&mut self, mut shape: Shape<'p>) -> Shape<'p> {
        shape = self.maybe(3, shape, |shape, choose| shape.tag(choose.byte().into()));
        shape = self.maybe(8, shape, |shape, _| shape.hooked());
        shape = self.maybe(8, shape, |shape, choose| {
            shape
                .layers(choose.byte().into())
                .mask(choose.byte().into())
        });
        shape = self.maybe(3, shape, |shape, _| shape.events());
        shape = self.maybe(10, shape, |shape, _| shape.sensor());
        self.maybe(10, shape, |shape, _| shape.one_way())
    }

    pub fn preset(&mut self) -> Settings {
        let mut settings = if self.one_in(3) {
            Settings::precise()
        } else {
            Settings::fast()
        };
        settings.sleep = !self.one_in(4);
        settings
    }

    pub fn settings(&mut self) -> Settings {
        let mut settings = self.preset();
        match self.below(12) {
            // Tiny sub-steps are left out only because they take long.
            0 => settings.max_substep = self.number(0.002, 0.05).max(0.002),
            1 => settings.velocity_sweeps = self.below(8) as u8,
            2 => settings.position_sweeps = self.below(8) as u8,
            3 => settings.max_impacts = self.below(8) as u8,
            4 => settings.reuse_contacts ^= true,
            5 => settings.bounce_threshold = self.number(0.0, 2.0),
            6 => settings.slop = self.number(0.0, 0.01),
            7 => settings.skin = self.number(0.0, 0.02),
            8 => settings.sleep_speed = self.number(0.0, 5.0),
            9 => settings.sleep_spin = self.number(0.0, 5.0),
            10 => settings.sleep_delay = self.number(0.0, 0.1),
            _ => {}
        }
        settings
    }
}
