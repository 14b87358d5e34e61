//! Wherever a number goes, so does a number with a unit, a setting or a formula.

use alloc::format;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::f32::consts::TAU;

use toml::de::DeValue;

use super::error::{instead, quoted};
use super::slot::Slot;
use super::table::Item;
use super::{Read, Reader, formula};
use crate::plan::{Number, Pair, Term};
use crate::quantity::{self, Ambiguity, Misread, Quantity, units};

impl<'a> Reader<'a, '_> {
    /// The number that `item` gives, which must suit `slot` while the settings are as they come.
    pub(super) fn number(&mut self, item: Item, slot: Slot) -> Read<Number<'a>> {
        let terms = match item.value.as_str() {
            Some(text) if self.is_formula(text) => self.formula(item, text, slot)?,
            _ => [Term::Constant(literal_in(item, slot.unit)?)].into(),
        };
        let number = Number(self.heap.alloc_slice_copy(&terms));
        let (value, Slot { unit, min, max }) = (number.get(&self.defaults()), slot);
        if !(min..=max).contains(&value) {
            let range = format!("from {min} to {max} {unit}");
            let range = range.trim_end();
            return Err(item.refuse(format_args!("this is {value}, but must be {range}")));
        }
        Ok(number)
    }

    /// Two numbers, written as `form` shows.
    pub(super) fn pair(&mut self, item: Item, slot: Slot, form: &str) -> Read<Pair<'a>> {
        let [first, second] = item.two(form)?;
        Ok(Pair(self.number(first, slot)?, self.number(second, slot)?))
    }

    pub(super) fn points(&mut self, item: Item, most: usize) -> Read<&'a [Pair<'a>]> {
        let points = item.list(most)?.into_iter();
        let points = points.map(|point| self.pair(point, Slot::PLACE, "[x, y] for each point"));
        let points = points.collect::<Read<Vec<_>>>()?;
        Ok(self.keep(points))
    }

    fn formula(&mut self, item: Item, text: &str, slot: Slot) -> Read<Vec<Term>> {
        let names: Vec<_> = self.settings.iter().map(|setting| setting.name).collect();
        let terms = formula::parse(&quantity::unquoted(text).to_lowercase(), &names)
            .map_err(|cause| item.refuse(cause))?;
        if let [Term::Variable(index)] | [Term::Variable(index), Term::Negate] = terms[..] {
            self.settings[usize::from(index)].put_in(item, slot, terms.len() > 1)?;
        }
        Ok(terms)
    }

    /// Whether `text` is better explained as a formula than as one number with a unit.
    fn is_formula(&self, text: &str) -> bool {
        match quantity::read(text) {
            Ok(_) | Err(Misread::Ambiguous) => false,
            Err(Misread::NotANumber) => true,
            Err(Misread::UnknownUnit(at)) => {
                let unit = &quantity::unquoted(text)[at..];
                !unit.starts_with(char::is_alphabetic)
                    || unit.contains(['+', '*', '(', ' '])
                    || unit.contains(quantity::MINUSES)
                    || (self.settings.iter()).any(|it| it.name.eq_ignore_ascii_case(unit))
            }
        }
    }
}

/// A number, bare or with a unit.
pub fn literal(item: Item) -> Read<Quantity> {
    let bare = match item.value {
        DeValue::String(text) => {
            return quantity::read(text).map_err(|misread| item.refuse(explain(misread, text)));
        }
        DeValue::Integer(whole) => {
            (i64::from_str_radix(whole.as_str(), whole.radix()).ok()).map(|whole| whole as f32)
        }
        DeValue::Float(number) => number.as_str().parse().ok(),
        _ => None,
    };
    let value = bare.filter(|value| value.is_finite());
    let value = value.ok_or_else(|| item.refuse("expected one number"))? + 0.0;
    Ok(Quantity { value, unit: None })
}

/// A number that is bare, or has a unit of the same kind as `unit`.
pub fn literal_in(item: Item, unit: &str) -> Read<f32> {
    match literal(item)? {
        Quantity { value, unit: None } if unit == "rad" && value.abs() > 1.001 * TAU => Err(item
            .refuse(format_args!(
                "a bare angle is in radians, and this is over a full turn; \
                 write \"{value} deg\" or \"{value} rad\""
            ))),
        Quantity {
            unit: Some(given), ..
        } if given != unit => Err(item.refuse(mismatch("this", given, unit))),
        Quantity { value, .. } => Ok(value),
    }
}

pub fn mismatch(subject: &str, given: &str, wanted: &str) -> String {
    let [given, wanted] = [given, wanted].map(|unit| match unit {
        "" => "a plain number".into(),
        _ => format!("a value in {unit}"),
    });
    format!("{subject} is {given}, but {wanted} goes here")
}

pub fn explain(misread: Misread, text: &str) -> String {
    match misread {
        Misread::NotANumber => format!("{} is not a number", quoted(text)),
        Misread::Ambiguous if text.len() < 40 => Ambiguity(text).to_string(),
        Misread::Ambiguous => format!("the comma in {} is ambiguous", quoted(text)),
        Misread::UnknownUnit(at) => {
            let unit = &quantity::unquoted(text)[at..];
            let advice = instead(unit, units::spellings().map(|(name, ..)| name));
            format!("{} is not a unit; {advice}", quoted(unit))
        }
    }
}
