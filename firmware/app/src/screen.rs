//! The facts about a display that the layout follows.

use core::fmt;

/// Where the four buttons are, and so where their legends go.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ButtonLayout {
    /// A top left, B bottom left, X top right, Y bottom right.
    Corners,
    /// A, B, X and Y from top to bottom, on the right. A screen too small for legends down its
    /// side has them in the corners.
    Column,
}

/// A display's size in pixels, and the place of its buttons. The default is 320 × 240.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    width: u32,
    height: u32,
    buttons: ButtonLayout,
}

impl Screen {
    const MIN_WIDTH: u32 = 160;
    const MIN_HEIGHT: u32 = 128;
    const MAX_SIDE: u32 = 2048;

    /// A screen of 160 × 128 to 2048 × 2048 pixels. A square one has its buttons in a column, and
    /// any other at the corners.
    pub const fn new(width: u32, height: u32) -> Result<Self, ScreenError> {
        let too_small = width < Self::MIN_WIDTH || height < Self::MIN_HEIGHT;
        if too_small || width > Self::MAX_SIDE || height > Self::MAX_SIDE {
            return Err(ScreenError {
                width,
                height,
                too_small,
            });
        }
        let buttons = if width == height {
            ButtonLayout::Column
        } else {
            ButtonLayout::Corners
        };
        Ok(Self {
            width,
            height,
            buttons,
        })
    }

    /// The same screen with its buttons elsewhere.
    #[must_use]
    pub const fn with_buttons(self, buttons: ButtonLayout) -> Self {
        Self { buttons, ..self }
    }

    /// Pixels in a row.
    pub const fn width(self) -> u32 {
        self.width
    }

    /// The number of rows.
    pub const fn height(self) -> u32 {
        self.height
    }

    /// The length of a frame for this screen.
    pub const fn pixels(self) -> usize {
        (self.width * self.height) as usize
    }

    /// Where the buttons are.
    pub const fn buttons(self) -> ButtonLayout {
        self.buttons
    }
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            width: 320,
            height: 240,
            buttons: ButtonLayout::Corners,
        }
    }
}

/// A screen size that the app cannot lay itself out on.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ScreenError {
    width: u32,
    height: u32,
    too_small: bool,
}

impl fmt::Display for ScreenError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "a screen of {}x{} is too {}: it must be from {}x{} to {max}x{max}",
            self.width,
            self.height,
            if self.too_small { "small" } else { "large" },
            Screen::MIN_WIDTH,
            Screen::MIN_HEIGHT,
            max = Screen::MAX_SIDE,
        )
    }
}

impl core::error::Error for ScreenError {}
