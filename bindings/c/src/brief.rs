//! The engine's common messages without `core`'s float formatting, which takes 18 kB: more than
//! MicroPython can spare on an RP2040.

use core::fmt::{self, Display, Formatter};

use tumblebox::Error;

use crate::error::Fault;

pub(crate) fn describe(error: Error, f: &mut Formatter<'_>) -> fmt::Result {
    match error {
        Error::OutOfMemory { missing } => write!(f, "the buffer is {missing} bytes too small"),
        Error::OutOfRange {
            name,
            value,
            min,
            max,
            ..
        } => {
            let [value, min, max] = [value, min, max].map(Rounded);
            write!(f, "{name} is {value}, but must be from {min} to {max}")
        }
        Error::DegeneratePolygon => f.write_str("the polygon's points enclose no area"),
        Error::StaleHandle => f.write_str("the handle names something that was removed"),
        Error::NotApplicable { reason, .. } => f.write_str(reason),
        _ => Fault::Plain(Fault::Engine(error).code()).fmt(f),
    }
}

/// Shows a number to five significant digits.
struct Rounded(f32);

impl Display for Rounded {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (mut size, mut exponent) = (self.0.abs(), 0_i32);
        f.write_str(if self.0 < 0.0 { "-" } else { "" })?;
        if !size.is_finite() {
            return f.write_str(if size.is_nan() { "NaN" } else { "inf" });
        }
        while size >= 1e5 {
            (size, exponent) = (size / 10.0, exponent + 1);
        }
        while size < 1e4 && size != 0.0 {
            (size, exponent) = (size * 10.0, exponent - 1);
        }
        let mut digits = (size + 0.5) as u32;
        while exponent < 0 && digits.is_multiple_of(10) {
            (digits, exponent) = (digits / 10, exponent + 1);
        }
        let places = exponent.unsigned_abs() as usize;
        if exponent >= 0 {
            return write!(f, "{digits}{:0<places$}", "");
        }
        let unit = 10_u32.saturating_pow(places as u32);
        write!(f, "{}.{:0places$}", digits / unit, digits % unit)
    }
}
