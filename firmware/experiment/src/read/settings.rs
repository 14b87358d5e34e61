//! `[settings]`. What a setting leaves unsaid is learnt from the places where it is used.

use alloc::format;
use alloc::vec::Vec;
use core::f32::consts::PI;

use super::formula::is_in_name;
use super::numbers::{literal, literal_in, mismatch};
use super::slot::Slot;
use super::table::{Item, Table};
use super::{MAX_LINE, MAX_NAME, Read, Reader};
use crate::plan::{MAX_SETTINGS, Setting};
use crate::quantity::units::DEGREE;

const KEYS: &[&str] = &["value", "min", "max", "step", "label", "help"];
/// The largest size of a setting, which is what the menu has digits for.
const LARGEST: f32 = 1e6;

/// A setting whose uses are still being read.
pub struct Draft<'a, 't> {
    pub name: &'a str,
    pub value: f32,
    fields: Table<'t>,
    value_item: Item<'t>,
    /// The unit that was written with it, and that of the first place where it is used.
    given_unit: Option<&'static str>,
    used_unit: Option<&'static str>,
    /// The range that all of its uses allow.
    floor: f32,
    ceiling: f32,
}

impl<'a, 't> Reader<'a, 't> {
    pub(super) fn declare_settings(&mut self, section: Item<'t>) -> Read<()> {
        for item in section.entries()?.items {
            if self.settings.len() == MAX_SETTINGS {
                return Err(
                    item.refuse(format_args!("there may be at most {MAX_SETTINGS} settings"))
                );
            }
            let draft = Draft::new(self.heap.alloc_str(&item.key.to_lowercase()), item)?;
            if self.settings.iter().any(|other| other.name == draft.name) {
                return Err(item.refuse("another setting has this name"));
            }
            self.settings.push(draft);
        }
        Ok(())
    }

    pub(super) fn finish_setting(&self, draft: &Draft<'a, 't>) -> Read<Setting<'a>> {
        let unit = draft.given_unit.or(draft.used_unit).unwrap_or_default();
        let (min, max) = draft.range(unit)?;
        let in_menu = if unit == "rad" { DEGREE as f32 } else { 1.0 };
        let step = draft
            .fields
            .read("step", |item| match literal_in(item, unit)? {
                step if step > 0.0 => Ok(step / in_menu),
                _ => Err(item.refuse("it must be above 0")),
            })?;
        // From 15 to 150 steps span the range.
        let decade = libm::floorf(libm::log10f((max - min) / in_menu / 15.0));
        let label = draft.fields.read("label", |item| item.line(MAX_NAME))?;
        let help = draft.fields.read("help", |item| item.line(MAX_LINE))?;
        let about = format!(
            "{}; restarts",
            help.as_deref().unwrap_or("Part of the set-up")
        );
        Ok(Setting {
            name: draft.name,
            label: self.heap.alloc_str(&label.unwrap_or_default()),
            about: self.heap.alloc_str(&about),
            unit,
            value: draft.value,
            min,
            max,
            notch: step.unwrap_or(libm::exp10f(decade)).clamp(1e-5, LARGEST),
        })
    }
}

impl<'a, 't> Draft<'a, 't> {
    fn new(name: &'a str, item: Item<'t>) -> Read<Self> {
        let is_word = name.starts_with(char::is_alphabetic) && name.chars().all(is_in_name);
        if !is_word || name.chars().count() > MAX_NAME {
            return Err(item.refuse(format_args!(
                "a setting's name is a letter, then letters, digits or _, up to {MAX_NAME} in all"
            )));
        }
        let (fields, value_item) = fields_of(item).map_err(|error| match name {
            "view" | "plot" | "name" | "help" | "summary" | "solver" | "impact" => item.strayed(),
            _ => error,
        })?;
        let unit_of = |key| literal(fields.get(key)?).ok()?.unit;
        let quantity = literal(value_item)?;
        Ok(Self {
            name,
            value: quantity.value,
            given_unit: quantity.unit.or(unit_of("min")).or(unit_of("max")),
            used_unit: None,
            floor: -LARGEST,
            ceiling: LARGEST,
            value_item,
            fields,
        })
    }

    /// Where it is declared.
    pub fn place(&self) -> Item<'t> {
        self.fields.whole
    }

    /// Notes that the setting, or its negative, stands alone in `slot`.
    pub fn put_in(&mut self, place: Item, slot: Slot, negated: bool) -> Read<()> {
        if let Some(given) = self.given_unit.filter(|&given| given != slot.unit) {
            let subject = format!("the setting `{}`", self.name);
            return Err(place.refuse(mismatch(&subject, given, slot.unit)));
        }
        let (min, max) = match negated {
            true => (-slot.max, -slot.min),
            false => (slot.min, slot.max),
        };
        (self.floor, self.ceiling) = (self.floor.max(min), self.ceiling.min(max));
        self.used_unit.get_or_insert(slot.unit);
        Ok(())
    }

    /// Its least and greatest value: as given, or else around its default, and no wider than its
    /// uses allow.
    fn range(&self, unit: &str) -> Read<(f32, f32)> {
        let value = literal_in(self.value_item, unit)?;
        let reach = match unit {
            "rad" => value.abs().max(PI),
            _ if value == 0.0 => 10.0,
            _ => 10.0 * value.abs(),
        };
        let is_signed = value <= 0.0 || ["rad", "m/s", "rad/s"].contains(&unit);
        let limit = |key| self.fields.read(key, |item| literal_in(item, unit));
        let min = limit("min")?.unwrap_or(if is_signed { -reach } else { 0.0 });
        let max = limit("max")?.unwrap_or(reach);
        let (min, max) = (min.max(self.floor) + 0.0, max.min(self.ceiling) + 0.0);
        if !(min..=max).contains(&value) {
            return Err(self.value_item.error(format_args!(
                "the setting `{}` is {value}, outside its range of {min} to {max}",
                self.name
            )));
        }
        Ok((min, max))
    }
}

/// The fields of a setting, and its value. `mass = 2` is short for `mass = { value = 2 }`.
fn fields_of(item: Item) -> Read<(Table, Item)> {
    if item.value.is_table() {
        let fields = item.table("a setting", KEYS)?;
        return fields.require("value", "1").map(|value| (fields, value));
    }
    let no_fields = Table {
        whole: item,
        items: Vec::new(),
    };
    literal(item).map(|_| (no_fields, item))
}
