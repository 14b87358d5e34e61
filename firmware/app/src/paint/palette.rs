//! The colours: a few hues, each in sixteen shades from the dark of the background to near white.

use embedded_graphics::pixelcolor::raw::RawU8;
use embedded_graphics::pixelcolor::{PixelColor, Rgb565};

/// An index into [`PALETTE`]: the hue in the high four bits, and the shade in the low four.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Color(pub(super) u8);

impl Color {
    pub const SLATE: Self = Self::hue(0);
    pub const CORAL: Self = Self::hue(1);
    pub const ORANGE: Self = Self::hue(2);
    pub const AMBER: Self = Self::hue(3);
    pub const GREEN: Self = Self::hue(4);
    pub const TEAL: Self = Self::hue(5);
    pub const SKY: Self = Self::hue(6);
    pub const VIOLET: Self = Self::hue(7);
    pub const PINK: Self = Self::hue(8);

    /// Behind the legends, and around a scene.
    pub const INK: Self = Self::SLATE.shade(0);
    /// The air of a scene.
    pub const AIR: Self = Self::SLATE.shade(1);
    pub const GRID: Self = Self::SLATE.shade(2);
    pub const PANEL: Self = Self::SLATE.shade(2);
    /// Walls, ground and anything else that is fixed.
    pub const WALL: Self = Self::SLATE.shade(5);
    pub const FAINT_TEXT: Self = Self::SLATE.shade(10);
    pub const TEXT: Self = Self::SLATE.shade(15);
    /// Whatever the buttons act on.
    pub const ACCENT: Self = Self::AMBER;
    pub const WARNING: Self = Self::CORAL;

    /// The shade at which a hue is pure.
    const PURE: u8 = 11;

    const fn hue(index: u8) -> Self {
        Self(index << 4 | Self::PURE)
    }

    /// The same hue, from 0 (the background) through 11 (pure) to 15 (nearly white).
    pub const fn shade(self, shade: u8) -> Self {
        Self(self.0 & 0xf0 | if shade < 15 { shade } else { 15 })
    }

    /// Most of the way to the background.
    pub const fn dimmed(self) -> Self {
        self.shade((self.0 & 0x0f) / 4)
    }
}

impl PixelColor for Color {
    type Raw = RawU8;
}

type Rgb = [i32; 3];

const DARKEST: Rgb = [8, 12, 24];
const LIGHTEST: Rgb = [255, 252, 248];
const HUES: [Rgb; 9] = [
    [140, 166, 214],
    [255, 107, 107],
    [255, 150, 76],
    [255, 204, 84],
    [116, 218, 108],
    [52, 211, 190],
    [84, 172, 255],
    [164, 138, 255],
    [250, 126, 196],
];

/// The colour of each byte that [`App::draw`](crate::App::draw) writes.
pub static PALETTE: [Rgb565; 256] = {
    let mut palette = [to_rgb565(DARKEST); 256];
    let pure = Color::PURE as i32;
    let mut index = 0;
    while index < HUES.len() * 16 {
        let (hue, shade) = (HUES[index / 16], (index % 16) as i32);
        palette[index] = to_rgb565(if shade <= pure {
            // Shadows that kept the hue as it is would look muddy. Slate is meant to be grey.
            let deep = if index < 16 { hue } else { deepened(hue) };
            blend(DARKEST, blend(deep, hue, shade, pure), shade, pure)
        } else {
            blend(hue, LIGHTEST, (shade - pure) * 2, 9)
        });
        index += 1;
    }
    palette
};

/// More saturated: each channel cubed, which the strongest survives best.
const fn deepened([red, green, blue]: Rgb) -> Rgb {
    const fn cube(value: i32) -> i32 {
        value * value * value / (255 * 255)
    }
    [cube(red), cube(green), cube(blue)]
}

const fn blend(from: Rgb, to: Rgb, part: i32, whole: i32) -> Rgb {
    [
        from[0] + (to[0] - from[0]) * part / whole,
        from[1] + (to[1] - from[1]) * part / whole,
        from[2] + (to[2] - from[2]) * part / whole,
    ]
}

const fn to_rgb565([red, green, blue]: Rgb) -> Rgb565 {
    const fn scale(value: i32, top: i32) -> u8 {
        ((value * top + 127) / 255) as u8
    }
    Rgb565::new(scale(red, 31), scale(green, 63), scale(blue, 31))
}
