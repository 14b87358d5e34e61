//! The size of the display, which the layout follows.

use core::fmt;

/// A display's size in pixels. The default is 320 × 240.
///
/// The legends expect A top left, B bottom left, X top right and Y bottom right. On a square screen
/// with room for it, they run along the bottom instead, in the order A, B, X, Y.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Screen {
    width: u32,
    height: u32,
    corner_radius: u32,
    touch_only: bool,
}

impl Screen {
    const MIN_WIDTH: u32 = 160;
    const MIN_HEIGHT: u32 = 128;
    const MAX_SIDE: u32 = 2048;

    /// A screen of 160 × 128 to 2048 × 2048 pixels.
    pub const fn new(width: u32, height: u32) -> Result<Self, ScreenError> {
        let too_small = width < Self::MIN_WIDTH || height < Self::MIN_HEIGHT;
        if too_small || width > Self::MAX_SIDE || height > Self::MAX_SIDE {
            return Err(ScreenError {
                width,
                height,
                too_small,
            });
        }
        Ok(Self {
            width,
            height,
            corner_radius: 0,
            touch_only: false,
        })
    }

    /// The same screen with corners rounded to `radius` pixels, which the layout keeps clear of.
    /// A radius over a fifth of the shorter side counts as that.
    #[must_use]
    pub const fn with_corner_radius(mut self, radius: u32) -> Self {
        let is_wide = self.width > self.height;
        let most = if is_wide { self.height } else { self.width } / 5;
        self.corner_radius = if radius < most { radius } else { most };
        self
    }

    /// The same screen on a device with no buttons. The legends become buttons to touch.
    #[must_use]
    pub const fn with_touch_only(mut self) -> Self {
        self.touch_only = true;
        self
    }

    /// In pixels; 0 if the corners are square.
    pub const fn corner_radius(self) -> u32 {
        self.corner_radius
    }

    /// Whether the device has no buttons.
    pub const fn is_touch_only(self) -> bool {
        self.touch_only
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
}

impl Default for Screen {
    fn default() -> Self {
        Self {
            width: 320,
            height: 240,
            corner_radius: 0,
            touch_only: false,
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
