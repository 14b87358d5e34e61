//! The text form of each part of a [`Setup`](crate::Setup), as flags and recordings share it. Each
//! error says what was expected.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt::Display;
use core::ops::RangeInclusive;
use core::str::FromStr;

use tumblebox_app::{SCENES, SceneInfo, Screen};
use tumblebox_experiment::quantity::unquoted;

use crate::Assignment;

/// The largest arena, in bytes: 1 GiB, far more than a world can fill.
const MAX_MEMORY: usize = 1 << 30;

/// `NAME=VALUE`.
pub fn assignment(text: &str) -> Result<Assignment, String> {
    let (name, value) =
        (unquoted(text).split_once('=')).ok_or("expected NAME=VALUE, such as count=5")?;
    Ok(Assignment::new(name, unquoted(value)))
}

/// The name of a scene.
pub fn scene(text: &str) -> Result<&'static SceneInfo, String> {
    SceneInfo::find(text).ok_or_else(|| {
        let names: Vec<_> = SCENES.iter().map(|scene| scene.name()).collect();
        format!("the scenes are {}", names.join(", "))
    })
}

/// A seed.
pub fn seed(text: &str) -> Result<u64, String> {
    whole(text, 0..=u64::MAX)
}

/// The size of an arena, in bytes.
pub fn memory(text: &str) -> Result<usize, String> {
    whole(text, 0..=MAX_MEMORY).map_err(|expected| expected + " (bytes)")
}

/// `WIDTHxHEIGHT`, and then any of `,touch` and `,corners=RADIUS`.
pub fn screen(text: &str) -> Result<Screen, String> {
    let mut parts = text.split(',');
    let pixels = |text: &str| text.trim().parse().ok();
    let (width, height) = (parts
        .next()
        .and_then(|size| size.split_once(['x', 'X', '×'])))
    .and_then(|(width, height)| pixels(width).zip(pixels(height)))
    .ok_or("expected WIDTHxHEIGHT in pixels, such as 240x240")?;
    let plain = Screen::new(width, height).map_err(|error| error.to_string())?;
    parts.try_fold(plain, |screen, part| {
        let part = part.to_ascii_lowercase().replace(char::is_whitespace, "");
        match part.strip_prefix("corners=").and_then(pixels) {
            Some(radius) => Ok(screen.with_corner_radius(radius)),
            None if part == "touch" => Ok(screen.with_touch_only()),
            None => Err("expected `touch` or `corners=RADIUS` after the size".into()),
        }
    })
}

/// A whole number in the `allowed` range.
pub fn whole<T>(text: &str, allowed: RangeInclusive<T>) -> Result<T, String>
where
    T: FromStr + PartialOrd + Display,
{
    let number = text.parse().ok().filter(|number| allowed.contains(number));
    let (least, most) = allowed.into_inner();
    number.ok_or_else(|| format!("expected a whole number from {least} to {most}"))
}
