//! The colours that things are drawn in.

use embedded_graphics::pixelcolor::PixelColor;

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
