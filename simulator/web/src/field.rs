//! A setting as a form control. Like the menu, it shows an angle in degrees.

use alloc::format;
use alloc::string::{String, ToString};

use serde_json::{Value as Json, json};
use tumblebox_app::{SceneInfo, Setting, Value};

use crate::problem::{Outcome, Problem};

#[derive(Clone, Copy)]
pub struct Field(pub &'static Setting);

impl Field {
    pub fn find(scene: &SceneInfo, name: &str) -> Outcome<Self> {
        let setting = scene.settings().iter().find(|it| it.name() == name);
        (setting.map(Self)).ok_or_else(|| Problem::new(format_args!("there is no setting {name}")))
    }

    /// What the page needs to build the control, and to show `value` in it.
    pub fn describe(self, value: Value) -> Json {
        let (setting, text) = (self.0, value.to_string());
        let number = text.parse::<f32>().ok();
        json!({
            "name": setting.name(),
            "label": setting.label().to_string(),
            "about": setting.about(),
            "unit": if self.is_angle() { "°" } else { setting.unit() },
            "choices": setting.choices(),
            "canBeAuto": setting.default_value().to_string() == "auto",
            "notches": setting.notches().count(),
            "notch": number.map(|number| self.notch_nearest(number)),
            "text": number.filter(|_| self.is_angle()).map_or(text, in_degrees),
        })
    }

    /// The value that `typed` stands for: a bare number is in the unit beside the box.
    pub fn value_typed(self, typed: &str) -> String {
        let is_bare = typed
            .trim_end()
            .ends_with(|last: char| last.is_ascii_digit());
        let unit = if self.is_angle() && is_bare { "°" } else { "" };
        format!("{typed}{unit}")
    }

    /// The value at a place on the slider, counted from 0.
    pub fn value_at(self, notch: usize) -> String {
        let number = self.0.notches().nth(notch);
        number.unwrap_or(*self.0.range().end()).to_string()
    }

    fn notch_nearest(self, number: f32) -> usize {
        let distances = self.0.notches().map(|notch| (notch - number).abs());
        let nearest = distances
            .enumerate()
            .min_by(|(_, a), (_, b)| a.total_cmp(b));
        nearest.map_or(0, |(index, _)| index)
    }

    fn is_angle(self) -> bool {
        self.0.unit() == "rad"
    }
}

fn in_degrees(radians: f32) -> String {
    let digits = format!("{:.3}", radians.to_degrees() + 0.0);
    digits.trim_end_matches('0').trim_end_matches('.').into()
}

#[cfg(test)]
mod tests {
    use tumblebox_app::{SCENES, Settings};

    use super::*;

    #[test]
    fn every_slider_spans_its_range_with_values_that_are_allowed() {
        for scene in SCENES {
            for setting in scene.settings().iter().filter(|it| it.choices().is_empty()) {
                let name = setting.name();
                assert_eq!(
                    setting.notches().last(),
                    Some(*setting.range().end()),
                    "{name}"
                );
                for notch in 0..setting.notches().count() {
                    let value = Field(setting).value_at(notch);
                    Settings::new(scene).set(name, &value).unwrap();
                }
            }
        }
    }
}
