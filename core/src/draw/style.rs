//! The colours that things are drawn in.

use embedded_graphics::pixelcolor::{BinaryColor, PixelColor, Rgb888};

use crate::{BodyKind, BodyRef};

/// The colours of one shape.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Paint<C> {
    pub(super) fill: C,
    pub(super) outline: Option<C>,
    pub(super) mark: Option<C>,
}

impl<C: PixelColor> Paint<C> {
    /// One plain colour.
    pub const fn new(fill: C) -> Self {
        Self {
            fill,
            outline: None,
            mark: None,
        }
    }

    /// Gives the outermost pixel all round another colour, which keeps touching shapes apart.
    /// Segments and chains are drawn in it.
    #[must_use]
    pub const fn outline(mut self, color: C) -> Self {
        self.outline = Some(color);
        self
    }

    /// Adds an off-centre dot that shows how the shape spins, where there is room for one.
    #[must_use]
    pub const fn mark(mut self, color: C) -> Self {
        self.mark = Some(color);
        self
    }
}

/// The colours of a whole world, for [`World::draw`](crate::World::draw).
///
/// ```
/// use embedded_graphics::{pixelcolor::Rgb565, prelude::*};
/// use tumblebox::draw::{Paint, Style};
///
/// let style = Style::color().awake(Paint::new(Rgb565::RED).outline(Rgb565::WHITE));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Style<C> {
    fixed: Paint<C>,
    kinematic: Paint<C>,
    awake: Paint<C>,
    asleep: Paint<C>,
    pub(super) joints: Option<C>,
    pub(super) sensors: Option<Paint<C>>,
}

impl Style<BinaryColor> {
    /// For a screen cleared to `Off`. Dynamic bodies are hollow, so that they stay apart when they
    /// touch, and lose their spin marks while they sleep. All others are solid.
    pub const fn monochrome() -> Self {
        let hollow = Paint::new(BinaryColor::Off).outline(BinaryColor::On);
        Self::new(Paint::new(BinaryColor::On))
            .awake(hollow.mark(BinaryColor::On))
            .asleep(hollow)
            .joints(Some(BinaryColor::On))
    }
}

impl<C: PixelColor + From<Rgb888>> Style<C> {
    /// For a dark screen: fixed bodies are grey, kinematic ones green, and dynamic ones orange
    /// while awake and blue while asleep.
    pub fn color() -> Self {
        let rgb = |red, green, blue| C::from(Rgb888::new(red, green, blue));
        let marked = |fill, dark| Paint::new(fill).outline(dark).mark(dark);
        Self::new(Paint::new(rgb(112, 122, 140)))
            .kinematic(Paint::new(rgb(96, 190, 130)))
            .awake(marked(rgb(250, 176, 64), rgb(140, 80, 16)))
            .asleep(marked(rgb(104, 150, 208), rgb(44, 72, 120)))
            .joints(Some(rgb(240, 240, 240)))
    }
}

impl<C: PixelColor> Style<C> {
    /// One paint for every body, with joints and sensors left out.
    pub const fn new(paint: Paint<C>) -> Self {
        Self {
            fixed: paint,
            kinematic: paint,
            awake: paint,
            asleep: paint,
            joints: None,
            sensors: None,
        }
    }

    /// Sets the paint of fixed bodies.
    pub const fn fixed(self, fixed: Paint<C>) -> Self {
        Self { fixed, ..self }
    }

    /// Sets the paint of kinematic bodies.
    pub const fn kinematic(self, kinematic: Paint<C>) -> Self {
        Self { kinematic, ..self }
    }

    /// Sets the paint of dynamic bodies that are awake.
    pub const fn awake(self, awake: Paint<C>) -> Self {
        Self { awake, ..self }
    }

    /// Sets the paint of dynamic bodies that sleep.
    pub const fn asleep(self, asleep: Paint<C>) -> Self {
        Self { asleep, ..self }
    }

    /// Sets the colour of joints, or leaves them out.
    pub const fn joints(self, joints: Option<C>) -> Self {
        Self { joints, ..self }
    }

    /// Sets the paint of sensors, which go beneath all else, or leaves them out as is the default.
    pub const fn sensors(self, sensors: Option<Paint<C>>) -> Self {
        Self { sensors, ..self }
    }

    pub(super) fn paint_of(&self, body: &BodyRef) -> Paint<C> {
        match body.kind() {
            BodyKind::Fixed => self.fixed,
            BodyKind::Kinematic => self.kinematic,
            BodyKind::Dynamic if body.is_asleep() => self.asleep,
            BodyKind::Dynamic => self.awake,
        }
    }
}
