//! A number as the menu shows and changes it: in decimal digits, and an angle in degrees.

use core::fmt;

use tumblebox_experiment::quantity::units::DEGREE;

use super::Setting;
use crate::paint::Trimmed;

/// The most digits on a dial: about as many as an `f32` has.
const MOST_DIGITS: u32 = 7;

/// Counts in units of its last digit, so that every value that it reaches is a short decimal.
#[derive(Clone, Copy)]
pub struct Dial {
    setting: &'static Setting,
    pub digits: u32,
    /// How many of the digits follow the point.
    pub decimals: u32,
}

impl Dial {
    pub fn new(setting: &'static Setting) -> Self {
        let largest = setting.shown(setting.min.abs().max(setting.max.abs()));
        let whole_digits = (largest as u32).max(1).ilog10() + 1;
        let notch_decimals =
            5_u32.saturating_sub(((setting.notch * 1.001e5) as u64).max(1).ilog10());
        let decimals = match setting.whole || setting.notch >= 10.0 {
            true => 0,
            false => (notch_decimals + 1).max(2),
        };
        let decimals = decimals.min(MOST_DIGITS.saturating_sub(whole_digits));
        Self {
            setting,
            digits: whole_digits + decimals,
            decimals,
        }
    }

    pub fn is_signed(self) -> bool {
        self.setting.min < 0.0
    }

    /// The digit to begin with, counted from the right: the first whose step is at least a notch.
    pub fn usual_place(self) -> u32 {
        (10 * self.notch() - 1).ilog10().min(self.digits - 1)
    }

    /// The digits of `number`, without their point.
    pub fn count(self, number: f32) -> i64 {
        libm::round(f64::from(number) / self.size() * self.one()) as i64
    }

    /// The value after `steps` of the digit at `place`.
    pub fn turned(self, number: Option<f32>, place: u32, steps: i32) -> Option<f32> {
        self.moved(number, |count| count + i64::from(steps) * 10_i64.pow(place))
    }

    /// The value one notch up or down.
    pub fn nudged(self, number: Option<f32>, up: bool) -> Option<f32> {
        let sign = if up { 1 } else { -1 };
        self.moved(number, |count| {
            sign * notch_above(sign * count, self.notch())
        })
    }

    /// `auto` lies just below the range, and leads back to the default.
    fn moved(self, number: Option<f32>, change: impl Fn(i64) -> i64) -> Option<f32> {
        let Setting { min, max, .. } = *self.setting;
        let Some(number) = number else {
            return Some(self.setting.default);
        };
        let moved = (change(self.count(number)) as f64 / self.one() * self.size()) as f32;
        let is_auto = self.setting.auto && number <= min && moved < min;
        (!is_auto).then_some(moved.clamp(min, max))
    }

    fn notch(self) -> i64 {
        (libm::round(f64::from(self.setting.notch) * self.one()) as i64).max(1)
    }

    fn one(self) -> f64 {
        10_u32.pow(self.decimals).into()
    }

    /// The size of the unit that is shown, in SI.
    fn size(self) -> f64 {
        if self.setting.is_angle() { DEGREE } else { 1.0 }
    }
}

/// The first notch above `value`. Notches widen fivefold and twofold in turn, away from zero.
fn notch_above(value: i64, finest: i64) -> i64 {
    let distance = if value < 0 { -value - 1 } else { value };
    let mut notch = finest;
    for factor in [5, 2].into_iter().cycle() {
        if distance / 20 < notch {
            break;
        }
        notch *= factor;
    }
    (value.div_euclid(notch) + 1) * notch
}

impl Setting {
    /// The numbers that the menu steps through, from the least to the greatest, for a slider to
    /// stop at. They are round, and lie further apart away from zero.
    pub fn notches(&'static self) -> impl Iterator<Item = f32> {
        let dial = Dial::new(self);
        core::iter::successors(Some(self.min), move |&number| {
            (dial.nudged(Some(number), true)).filter(|&next| next > number)
        })
    }

    pub(crate) fn is_angle(&self) -> bool {
        self.unit() == "rad"
    }

    pub(crate) fn shown_unit(&self) -> &'static str {
        if self.is_angle() { "°" } else { self.unit() }
    }

    /// `number` with its unit, as the menu shows it.
    pub(crate) fn with_unit(&self, number: f32) -> impl fmt::Display {
        Shown(self, None, number)
    }

    /// "0 to 30 m/s²".
    pub(crate) fn shown_range(&self) -> impl fmt::Display {
        Shown(self, Some(self.min), self.max)
    }

    fn shown(&self, number: f32) -> f32 {
        match self.is_angle() {
            true => number.to_degrees(),
            false => number,
        }
    }
}

/// A value of a setting, after the start of its range if that is given.
struct Shown<'a>(&'a Setting, Option<f32>, f32);

impl fmt::Display for Shown<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(setting, start, number) = *self;
        let decimals = if setting.is_angle() { 2 } else { 6 };
        let digits = |number| Trimmed(setting.shown(number), decimals);
        if let Some(start) = start {
            write!(f, "{} to ", digits(start))?;
        }
        let unit = setting.shown_unit();
        let space = if matches!(unit, "" | "°") { "" } else { " " };
        write!(f, "{}{space}{unit}", digits(number))
    }
}
