//! A number with a unit, as people type it: `9,81`, `9.81 m/s²`, `10°`, `−0.1` or `1/240`.

pub mod units;

use core::fmt;

/// The hyphen, the true minus, and the dashes that word processors put in their place.
pub const MINUSES: [char; 4] = ['-', '−', '–', '‐'];
const QUOTES: [char; 10] = ['"', '\'', '“', '”', '„', '‘', '’', '‚', '«', '»'];
/// What may set thousands apart, besides a comma or a point.
const THIN_SPACES: [char; 6] = [' ', '\u{a0}', '\u{2009}', '\u{202f}', '\'', '’'];

/// A number as Rust reads it. There is room for any `f32` written out in full.
type Digits = heapless::String<64>;

/// What a text says.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Quantity {
    /// In SI units and radians.
    pub value: f32,
    /// The SI unit of its kind, if it was given a unit.
    pub unit: Option<&'static str>,
}

/// Why a text is not a quantity.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Misread {
    NotANumber,
    /// Its comma may be a decimal mark, or may set thousands apart.
    Ambiguous,
    /// What follows the number, from this byte of the [`unquoted`] text, is no unit.
    UnknownUnit(usize),
}

/// `text` without the spaces and quotation marks around it.
pub fn unquoted(text: &str) -> &str {
    text.trim_matches(|c: char| c.is_whitespace() || QUOTES.contains(&c))
}

pub fn read(text: &str) -> Result<Quantity, Misread> {
    let text = unquoted(text);
    let mut rest = text;
    let numerator = take_number(&mut rest)?;
    let denominator = match rest.trim_start().strip_prefix('/').map(str::trim_start) {
        Some(after) if after.starts_with(|c: char| c.is_ascii_digit()) => {
            rest = after;
            Some(take_number(&mut rest)?)
        }
        _ => None,
    };
    let rest = rest.trim_start();
    let unit = match rest {
        "" => None,
        _ => Some(units::find(rest).ok_or(Misread::UnknownUnit(text.len() - rest.len()))?),
    };

    let size = unit.map_or(1.0, |(_, size)| size);
    let wide = |digits: &Digits| digits.parse().unwrap_or(f64::NAN);
    let value = match denominator {
        // Rounded only once, so that a printed value reads back to the same bits.
        None if size == 1.0 => numerator.parse().unwrap_or(f32::NAN),
        _ => (wide(&numerator) / denominator.as_ref().map_or(1.0, wide) * size) as f32,
    };
    let quantity = Quantity {
        // Adding zero turns -0 into 0.
        value: value + 0.0,
        unit: unit.map(|(si, _)| si),
    };
    (value.is_finite().then_some(quantity)).ok_or(Misread::NotANumber)
}

/// Takes a sign, digits and an exponent off the front of `rest`.
fn take_number(rest: &mut &str) -> Result<Digits, Misread> {
    let sign = take_sign(rest);
    *rest = rest.trim_start();
    let (whole, fraction) = split_at_decimal_mark(take_mantissa(rest))?;
    let mut groups = whole.split(|c: char| !c.is_ascii_digit());
    let first = groups.next().unwrap_or_default();
    let is_thousands = |group: &str| group.len() == 3 && (1..=3).contains(&first.len());
    if !groups.all(is_thousands) || leading_digits(fraction) != fraction.len() {
        return Err(Misread::NotANumber);
    }

    let (exponent_sign, exponent) = take_exponent(rest).unwrap_or(("", "0"));
    let mut digits = Digits::new();
    let written = [sign]
        .into_iter()
        .chain(whole.split(|c: char| !c.is_ascii_digit()))
        .chain([".", fraction, "e", exponent_sign, exponent])
        .try_for_each(|part| digits.push_str(part));
    let has_digits = !(whole.is_empty() && fraction.is_empty());
    (written.is_ok() && has_digits)
        .then_some(digits)
        .ok_or(Misread::NotANumber)
}

fn take_sign(rest: &mut &str) -> &'static str {
    let sign = if rest.starts_with(MINUSES) { "-" } else { "" };
    let unsigned = rest.strip_prefix(MINUSES).or(rest.strip_prefix('+'));
    *rest = unsigned.unwrap_or(rest);
    sign
}

/// Takes digits, with the marks among them.
fn take_mantissa<'t>(rest: &mut &'t str) -> &'t str {
    let belongs = |&(at, c): &(usize, char)| {
        let before_thousands = || leading_digits(&rest[at + c.len_utf8()..]) == 3;
        matches!(c, '0'..='9' | '.' | ',') || THIN_SPACES.contains(&c) && before_thousands()
    };
    let end = rest.char_indices().find(|found| !belongs(found));
    let (mantissa, after) = rest.split_at(end.map_or(rest.len(), |(at, _)| at));
    *rest = after;
    mantissa
}

fn take_exponent<'t>(rest: &mut &'t str) -> Option<(&'static str, &'t str)> {
    let mut after = rest.strip_prefix(['e', 'E'])?;
    let sign = take_sign(&mut after);
    let (digits, after) = after.split_at(leading_digits(after));
    (!digits.is_empty()).then(|| {
        *rest = after;
        (sign, digits)
    })
}

/// The decimal mark is the last point or comma, unless the same mark also comes earlier.
fn split_at_decimal_mark(mantissa: &str) -> Result<(&str, &str), Misread> {
    let Some(at) = mantissa.rfind(['.', ',']) else {
        return Ok((mantissa, ""));
    };
    let (whole, mark, fraction) = (&mantissa[..at], &mantissa[at..=at], &mantissa[at + 1..]);
    if whole.contains(mark) {
        return Ok((mantissa, ""));
    }
    let could_be_thousands = (1..=3).contains(&whole.len()) && !whole.starts_with('0');
    if mark == "," && could_be_thousands && fraction.len() == 3 {
        return Err(Misread::Ambiguous);
    }
    Ok((whole, fraction))
}

fn leading_digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// Says what is wrong with an [ambiguous](Misread::Ambiguous) text, and the two ways to mend it.
pub struct Ambiguity<'t>(pub &'t str);

impl fmt::Display for Ambiguity<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (before, after) = unquoted(self.0).rsplit_once(',').unwrap_or_default();
        write!(
            f,
            "the comma is ambiguous; write {before}{after} or {before}.{after}"
        )
    }
}
